"""Runs oaigen, and the tools of the shared folder."""

import contextlib
import http.client
import re
import subprocess
import tarfile
from urllib.parse import urlsplit

from hosts import OAIGEN, SHARED


def run(*command, status=0, **options):
    """All that the command printed. It must end with `status`."""
    done = subprocess.run(
        [*map(str, command)], check=False, capture_output=True, text=True, **options
    )
    assert done.returncode == status, (done.stdout + done.stderr)[-6000:]
    return done.stdout + done.stderr


def oaigen(*arguments, **options):
    return run(OAIGEN, *arguments, **options)


@contextlib.contextmanager
def editor(folder, **options):
    """Runs `oaigen edit` until the block ends. Gives its address with the key, and its process."""
    command = [OAIGEN, "edit", folder, "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            address = next(line for line in process.stdout if line.startswith("http://"))
            yield address.strip(), process
        finally:
            process.kill()


def make_archive(*arguments):
    return run(SHARED / "tools/make-archive", *arguments)


def conforms(url, *options):
    report = run(SHARED / "tools/oai-conformance", url, *options)
    assert report.rstrip().endswith(" 0 failed"), report
    print(report.rstrip().replace("\n", "; "))


def real_archive(name, folder):
    with tarfile.open(SHARED / f"real/{name}.tar.gz") as packed:
        packed.extractall(folder)
    return folder / name


def ask(url, query, post=False, headers=None):
    """The body of a 200. The query is sent byte for byte."""
    address = urlsplit(url)
    link = http.client.HTTPConnection(address.netloc, timeout=30)
    try:
        if post:
            form = {"Content-Type": "application/x-www-form-urlencoded"}
            link.request("POST", address.path, query.encode("latin-1"), form)
        else:
            link.request("GET", f"{address.path}?{query}", headers=headers or {})
        reply = link.getresponse()
        body = reply.read()
    finally:
        link.close()
    if reply.status != 200:
        raise Refused(reply.status, reply.getheader("Retry-After"))
    return body


class Refused(Exception):
    """An HTTP status other than 200, with its Retry-After."""


def without_envelope(answer):
    """A response without what differs from one host or moment to the next."""
    return re.sub(rb"<responseDate>[^<]*|>[^<]*</request>|<baseURL>[^<]*", b"", answer)


def ledger_entries(archive):
    """Each identifier of the ledger, and whether it is deleted."""
    lines = (archive / "oaigen.lock").read_text().splitlines()
    return {line.split()[1]: " formats=" not in line for line in lines if line.startswith("item ")}
