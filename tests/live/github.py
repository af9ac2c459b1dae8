"""Stands in for github.com: a bare repository, a keeper's clone, secrets, caches and its API."""

import contextlib
import json
import re
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from hosts import Place, pages
from tools import run

# What GitHub refuses of a workflow's token. The keeper's pushes have no TOKEN_MAY_WRITE.
HOOK = """#!/bin/sh
[ -n "$TOKEN_MAY_WRITE" ] || exit 0
[ "$TOKEN_MAY_WRITE" = True ] && [ ! -e protected ] && git diff --quiet "$2" "$3" -- .github
"""


class GitHub:
    repository = "riverside/archive"
    token = "workflow-token"

    def __init__(self, folder):
        self.folder, self.url = folder, None
        self.bare, self.clone, self.live = folder / "bare.git", folder / "clone", folder / "live"
        self.place = Place.new("github-pages", "/archive/")
        self.has_pages, self.releases, self.artifacts, self.deployments = True, {}, [], {}
        self.is_private, self.secrets, self.caches = False, {}, {}
        # Each is called as a deployment is under way, and may return the status that it ends with.
        self.mishaps = []
        run("git", "init", "--quiet", "--bare", "--initial-branch=main", self.bare)
        (self.bare / "hooks").mkdir(exist_ok=True)
        (self.bare / "hooks/update").write_text(HOOK)
        (self.bare / "hooks/update").chmod(0o755)
        run("git", "init", "--quiet", "--initial-branch=main", self.clone)
        self.keeper("remote", "add", "origin", self.bare.as_uri())

    def git(self, *arguments):
        return run("git", *arguments, cwd=self.bare)

    def keeper(self, *arguments):
        who = ("-c", "user.name=Keeper", "-c", "user.email=keeper@example.org")
        return run("git", *who, *arguments, cwd=self.clone)

    def pull(self):
        if self.git("branch"):
            self.keeper("pull", "--quiet", "--ff-only", "origin", "main")

    def commit(self, files=None, ref="refs/heads/main"):
        """Commits the clone as it is, with these texts or bytes in it. None deletes a file."""
        self.pull()
        for name, content in (files or {}).items():
            path = self.clone / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if content is None:
                path.unlink()
            else:
                path.write_bytes(content.encode() if isinstance(content, str) else content)
        self.keeper("add", "--all")
        self.keeper("commit", "--quiet", "--allow-empty", "--message=Edit")
        self.keeper("push", "--quiet", "origin", f"HEAD:{ref}")

    def read(self, path):
        return self.git("show", f"main:{path}")

    def files(self):
        return self.git("ls-tree", "-rz", "--name-only", "main").split("\0")[:-1]

    def deploy(self, request):
        version, site = request["pages_build_version"], self.artifacts[request["artifact_id"] - 1]
        assert request["oidc_token"] == "identity"
        ledger = (site / "oaigen/oaigen.lock").read_text()
        private_lines = r"(?m)^(unchecked|closed|reopened|used-set) .*\n"
        pushed = re.sub(private_lines, "", self.git("show", f"{version}:oaigen.lock"))
        assert pushed == ledger, "the ledger was not pushed"
        # For a commit that it has seen before, Pages repeats the outcome and keeps the old files.
        if version not in self.deployments:
            self.deployments[version] = (self.mishaps and self.mishaps.pop(0)()) or "succeed"
            if self.deployments[version] == "succeed":
                shutil.rmtree(self.live / "public", ignore_errors=True)
                shutil.copytree(site, self.live / "public")
        return {"id": version}

    def answer(self, path, authorization, body):
        """JSON or bytes, or None for 404."""
        if "/releases/download/" in path:
            return self.releases.get(path.split("/releases/download/")[1])
        assert authorization == f"Bearer {self.token}"
        match path.removeprefix(f"/api/repos/{self.repository}").split("/")[1:]:
            case []:
                return {"private": self.is_private}
            case ["identity"]:
                return {"value": "identity"}
            case ["pages"] if self.has_pages:
                return {"build_type": "workflow", "html_url": self.place.site}
            case ["pages", "deployments"]:
                return self.deploy(json.loads(body))
            case ["pages", "deployments", version] if version in self.deployments:
                return {"status": self.deployments[version]}

    @contextlib.contextmanager
    def online(self):
        github = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                reply = github.answer(self.path, self.headers.get("Authorization"), body)
                self.send_response(404 if reply is None else 200)
                self.end_headers()
                self.wfile.write(reply if isinstance(reply, bytes) else json.dumps(reply).encode())

            do_POST = do_GET

            def log_message(self, *_):
                pass

        with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server, pages(self.live, self.place):
            self.url = f"http://127.0.0.1:{server.server_port}"
            threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
            try:
                yield self
            finally:
                server.shutdown()
