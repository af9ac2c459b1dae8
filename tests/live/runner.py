"""Runs a workflow's own shell steps, and this repository's action, as GitHub's runner would.

GitHub's actions are stood in for. Anything else that this file does not know is an error.
"""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import yaml

from hosts import OAIGEN, REPO
from tools import oaigen, run

ACTION = "riverside/oaigen"
EXPRESSION = re.compile(r"\$\{\{(.*?)\}\}", re.DOTALL)


def load(path):
    return yaml.load(Path(path).read_text(encoding="utf-8"), Loader=yaml.BaseLoader)


def evaluate(expression, context):
    def translate(match):
        word = match[0]
        if word.startswith("'"):
            return word
        if word.startswith("github.") and word not in context:
            raise KeyError(word)
        return {"&&": " and ", "||": " or "}.get(word) or repr(context.get(word, ""))

    return eval(re.sub(r"'[^']*'|&&|\|\||[a-z][\w.-]*", translate, expression.strip()))


def expand(mapping, context):
    def value(match):
        result = evaluate(match[1], context)
        return str(result).lower() if isinstance(result, bool) else result

    return {key: EXPRESSION.sub(value, text) for key, text in mapping.items()}


def assignments(file):
    return dict(line.split("=", 1) for line in file.read_text().splitlines())


class Run:
    """One run. It is asked for when it is made, and may be started later."""

    def __init__(self, github, workflow="publish.yml", ref="refs/heads/main", **inputs):
        self.github, self.workflow, self.ref, self.inputs = github, workflow, ref, inputs
        self.sha = github.git("rev-parse", ref).strip()
        self.home = Path(tempfile.mkdtemp(dir=github.folder, prefix="run-"))
        self.workspace = self.home / "workspace"
        self.log, self.summary, self.artifacts, self.passed = "", "", {}, True
        self.restored = []
        # Called before the step of the given name, to make something happen meanwhile.
        self.before = {}
        self.context = {
            "github.ref": ref,
            "github.token": github.token,
            "github.run_attempt": "1",
            "github.event.schedule": "",
            **{f"secrets.{name}": text for name, text in github.secrets.items()},
        }
        self.env = {
            "PATH": "/usr/local/bin:/usr/bin:/bin",
            "HOME": str(self.home),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GITHUB_ACTIONS": "true",
            "GITHUB_SERVER_URL": github.url,
            "GITHUB_API_URL": f"{github.url}/api",
            "GITHUB_REPOSITORY": github.repository,
            "GITHUB_REF": ref,
            "GITHUB_REF_NAME": ref.split("/", 2)[2],
            "GITHUB_SHA": self.sha,
            "RUNNER_OS": "Linux",
            "RUNNER_ARCH": "X64",
            "RUNNER_TEMP": str(self.home / "temp"),
            "RUNNER_TOOL_CACHE": str(self.home / "tools"),
        }
        (self.home / "temp").mkdir()
        self.version = oaigen("--version").split()[1]
        self.cached = self.home / f"tools/oaigen/{self.version}/X64/bin/oaigen"
        self.cached.parent.mkdir(parents=True)
        self.cached.symlink_to(OAIGEN)

    def start(self, passes=True):
        self.run_workflow(f".github/workflows/{self.workflow}", "workflow_dispatch", self.inputs)
        assert self.passed == passes, self.log + self.summary
        return self

    @property
    def commands(self):
        """The lines of the log that the runner would obey."""
        heeded = re.sub(r"(?ms)^::stop-commands::(\w+)$.*?^::\1::$", "", self.log)
        return [line.strip() for line in heeded.splitlines() if re.search(r"^\s*::|##\[", line)]

    def run_workflow(self, path, trigger, given):
        text = self.github.git("show", f"{self.sha}:{path}")
        workflow = yaml.load(text, Loader=yaml.BaseLoader)
        declared = (workflow["on"][trigger] or {}).get("inputs", {})
        context = self.context | self.with_defaults(declared, given)
        for job in workflow["jobs"].values():
            if not evaluate(job.get("if", "'always'"), context):
                continue
            if "uses" in job:
                if job.get("secrets") != "inherit":
                    self.context = {k: v for k, v in self.context.items() if "secrets." not in k}
                self.run_workflow(job["uses"].removeprefix("./"), "workflow_call", {})
                continue
            self.permissions = job.get("permissions", workflow.get("permissions"))
            if self.permissions.get("id-token") == "write":
                self.env["ACTIONS_ID_TOKEN_REQUEST_URL"] = f"{self.github.url}/identity"
                self.env["ACTIONS_ID_TOKEN_REQUEST_TOKEN"] = self.github.token
            self.run_steps(job["steps"], context)

    def with_defaults(self, declared, given):
        assert given.keys() <= declared.keys()
        defaults = {name: entry.get("default", "") for name, entry in declared.items()}
        inputs = expand(defaults, self.context) | given
        return {f"inputs.{name}": value for name, value in inputs.items()}

    def run_steps(self, steps, context):
        for step in steps:
            if not self.passed or not evaluate(step.get("if", "'always'"), context):
                continue
            self.before.pop(step.get("name"), lambda: None)()
            if "run" in step:
                assert not EXPRESSION.search(step["run"]), "a value could become a command"
                outputs = self.shell(step["run"], expand(step.get("env", {}), context))
            else:
                outputs = self.use(step["uses"], expand(step.get("with", {}), context)) or {}
            context |= {f"steps.{step.get('id')}.outputs.{k}": v for k, v in outputs.items()}

    def shell(self, script, env):
        names = ("GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STEP_SUMMARY")
        outputs, variables, paths, summary = files = [self.home / name for name in names]
        for file in files:
            file.write_text("")
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script],
            cwd=self.workspace,
            env=self.env | env | {file.name: str(file) for file in files},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )
        self.passed = done.returncode == 0
        self.log += done.stdout
        self.summary += summary.read_text()
        self.env["PATH"] = os.pathsep.join([*paths.read_text().splitlines(), self.env["PATH"]])
        self.env |= assignments(variables)
        return assignments(outputs)

    def use(self, action, given):
        name, version = action.split("@")
        if name == "actions/checkout":
            return self.checkout(given.get("lfs") == "true")
        if name == "actions/cache/restore":
            return self.restore(self.workspace / given["path"], given)
        if name == "actions/cache/save":
            return self.save(self.workspace / given["path"], given["key"])
        if name in ("actions/upload-pages-artifact", "actions/upload-artifact"):
            return self.upload(self.workspace / given["path"], given.get("name"))
        assert name == ACTION
        definition = load(REPO / "action.yml")
        context = self.context | self.with_defaults(definition["inputs"], given)
        context |= {"github.action_repository": name, "github.action_ref": version}
        context["inputs.wait"] = "1s"
        self.env["GITHUB_ACTION_PATH"] = str(REPO)
        return self.run_steps(definition["runs"]["steps"], context)

    def checkout(self, lfs):
        run("git", "init", "--quiet", self.workspace)
        for command in (
            ["remote", "add", "origin", self.github.bare.as_uri()],
            ["fetch", "--quiet", "--depth=1", "origin", self.sha],
            ["checkout", "--quiet", "-B", "main", self.sha],
            *[["lfs", "install", "--local", "--skip-repo"], ["lfs", "pull"]] * lfs,
        ):
            run("git", *command, cwd=self.workspace, env=self.env)
        self.env["TOKEN_MAY_WRITE"] = str(self.permissions["contents"] == "write")

    def restore(self, folder, given):
        start = given.get("restore-keys")
        keys = [key for key in self.github.caches if start and key.startswith(start)]
        key = given["key"] if given["key"] in self.github.caches else [None, *keys][-1]
        if key is None:
            return {}
        self.restored.append(key)
        shutil.copytree(self.github.caches[key], folder, symlinks=True, dirs_exist_ok=True)
        return {"cache-hit": str(key == given["key"]).lower(), "cache-matched-key": key}

    def save(self, folder, key):
        assert key not in self.github.caches
        copy = self.home / f"cache-{len(self.github.caches)}"
        self.github.caches[key] = shutil.copytree(folder, copy, symlinks=True)

    def stand_in(self, program, script):
        """Puts a shell script first on the runner's PATH."""
        path = self.home / "stand-ins" / program
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/bash\n{script}\n")
        path.chmod(0o755)
        self.env["PATH"] = f"{path.parent}:{self.env['PATH']}"

    def upload(self, source, name):
        name = name or source.name
        assert name not in self.artifacts, "a run's artifacts need different names"
        copy = shutil.copytree if source.is_dir() else shutil.copy
        self.artifacts[name] = Path(copy(source, self.home / name))
        self.github.artifacts.append(self.artifacts[name])
        return {"artifact_id": str(len(self.github.artifacts))}
