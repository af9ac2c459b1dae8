"""OpenSSH and ProFTPD on loopback, each with one account, and the folder `public` in its home."""

import contextlib
import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from hosts import free_port, process
from tools import run

PASSWORD = "c0rrect $horse 'battery\" \\staple"


@dataclass
class Account:
    """The two secrets, and the environment in which a client trusts the server's certificate."""

    upload_to: str
    upload_key: str
    env: dict = field(default_factory=dict)

    @property
    def port(self):
        return urlsplit(self.upload_to).port

    def variables(self, port=None):
        """What oaigen needs to upload here, or through a relay that listens on `port`."""
        address = self.upload_to.replace(f":{self.port}/", f":{port or self.port}/")
        key = {"OAIGEN_UPLOAD_KEY": self.upload_key} if self.upload_key else {}
        return self.env | key | {"OAIGEN_UPLOAD_TO": address}


def write_users(scratch, home):
    """`keeper` is the web servers' own user, so that they can read what it uploads."""
    (home / "public").mkdir(parents=True, exist_ok=True)
    run("chown", "-R", "www-data:", home)
    for folder in home.parents[:-2]:
        folder.chmod(folder.stat().st_mode | 0o011)
    hashed = run("openssl", "passwd", "-6", "-stdin", input=PASSWORD).strip()
    users = scratch / "passwd"
    users.write_text(f"keeper:{hashed}:33:33::{home}:/bin/sh\nsshd:*:65534:65534::/:/bin/false\n")
    return users


@contextlib.contextmanager
def ssh(scratch, home, proof, shell=False, options=""):
    """As on many shared hosts, the account has no shell, and its umask hides new files.

    `options` are for its SFTP server.
    """
    scratch.mkdir()
    users, port = write_users(scratch, home), free_port()
    for name in ("host", "keeper"):
        run("ssh-keygen", "-q", "-N", "", "-t", "ed25519", "-f", scratch / name)
    (scratch / "sshd.conf").write_text(f"""
        ListenAddress 127.0.0.1:{port}
        HostKey {scratch}/host
        PidFile none
        StrictModes no
        AuthorizedKeysFile {scratch}/keeper.pub
        Subsystem sftp internal-sftp
        {"" if shell else "ForceCommand internal-sftp -u 077"} {options}""")
    Path("/run/sshd").mkdir(exist_ok=True)
    env = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_PASSWD": users}
    env["NSS_WRAPPER_GROUP"] = "/etc/group"
    server, key = f"sftp://keeper@127.0.0.1:{port}", scratch / "keeper"
    with process([shutil.which("sshd"), "-De", "-f", scratch / "sshd.conf"], port, env=env):
        if proof == "password":
            yield Account(f"{server}/~/public", PASSWORD)
        elif proof == "key":
            yield Account(f"{server}{home}/public", key.read_text().replace("\n", "\r\n"))
        else:
            agent = {"SSH_AUTH_SOCK": str(scratch / "agent")}
            with process(["ssh-agent", "-D", "-a", scratch / "agent"], scratch / "agent"):
                run("ssh-add", key, env=os.environ | agent)
                yield Account(f"{server}/~/public/", "", agent)


@contextlib.contextmanager
def ftps(scratch, home, settings=""):
    scratch.mkdir()
    users, port, certificate = write_users(scratch, home), free_port(), scratch / "certificate.pem"
    users.chmod(0o600)
    run(
        *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=loopback"),
        *("-addext", "subjectAltName=IP:127.0.0.1,IP:127.0.0.2", "-keyout", scratch / "key"),
        *("-addext", "basicConstraints=critical,CA:FALSE", "-out", certificate),
    )
    (scratch / "proftpd.conf").write_text(f"""
        ModulePath /usr/lib/proftpd
        LoadModule mod_tls.c
        DefaultAddress 127.0.0.1
        SocketBindTight on
        Port {port}
        UseIPv6 off
        UseReverseDNS off
        PidFile {scratch}/pid
        ScoreboardFile {scratch}/scoreboard
        DelayTable none
        WtmpLog off
        TransferLog none
        AuthOrder mod_auth_file.c
        AuthUserFile {users}
        DefaultRoot ~
        AllowOverwrite on
        TLSEngine on
        TLSRequired on
        TLSRSACertificateFile {certificate}
        TLSRSACertificateKeyFile {scratch}/key
        {settings}\n""")
    with process(["proftpd", "--nodaemon", "--config", scratch / "proftpd.conf"], port):
        address = f"ftps://keeper@127.0.0.1:{port}/public"
        yield Account(address, PASSWORD, {"SSL_CERT_FILE": str(certificate)})


def account(scratch, home, way):
    """`way` is ftps, or sftp and then `key`, `password`, `agent` or `plain` for no extensions."""
    scheme, _, proof = way.partition(" ")
    if scheme == "ftps":
        return ftps(scratch, home)
    if proof == "plain":
        return ssh(scratch, home, "key", options="-P posix-rename,limits")
    return ssh(scratch, home, proof)
