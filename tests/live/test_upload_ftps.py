"""What is particular to FTPS: certificates, and the ways in which servers differ."""

import contextlib
import os
import stat
from dataclasses import replace

import pytest

import uploads
from hosts import REPO, free_port, process
from tools import make_archive, oaigen, run

ODD_NAMES = ["two words.txt", "Müller [1]*.txt", "-a", 'a "b"/ c.txt', "DELE index.html"]


@pytest.fixture
def archive(tmp_path):
    archive = tmp_path / "archive"
    make_archive(archive, "--items", 3, "--seed", 1)
    for name in ODD_NAMES:
        (archive / "static" / name).parent.mkdir(parents=True, exist_ok=True)
        (archive / "static" / name).write_bytes(name.encode() + b"\r\n\n\xff" * 40_000)
    (archive / "static/empty.txt").touch()
    oaigen("build", archive, "--offline")
    return archive


def upload(archive, account, status=0):
    said = oaigen("upload", archive, env=os.environ | account.variables(), status=status)
    assert uploads.PASSWORD not in said
    return said


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() and path.name != ".oaigen-files")
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}


@contextlib.contextmanager
def vsftpd(scratch, home, settings=""):
    """It has no MLSD, demands that TLS sessions are resumed, and hides new files from others."""
    with uploads.ftps(scratch, home) as other:
        port = free_port()
    (scratch / "empty").mkdir()
    lines = f"""listen=YES listen_address=127.0.0.1 listen_port={port} anonymous_enable=NO
        pam_service_name=other local_enable=YES write_enable=YES nopriv_user=sshd
        secure_chroot_dir={scratch}/empty
        seccomp_sandbox=NO isolate=NO isolate_network=NO ssl_enable=YES require_ssl_reuse=YES
        rsa_cert_file={scratch}/certificate.pem rsa_private_key_file={scratch}/key {settings}"""
    (scratch / "vsftpd.conf").write_text("\n".join(lines.split()) + "\n")
    env = {"LD_PRELOAD": "libnss_wrapper.so", "NSS_WRAPPER_PASSWD": scratch / "passwd"}
    env["NSS_WRAPPER_GROUP"] = "/etc/group"
    with process([REPO / ".venv/vsftpd/usr/sbin/vsftpd", scratch / "vsftpd.conf"], port, env=env):
        yield replace(other, upload_to=f"ftps://keeper@127.0.0.1:{port}/public")


SERVERS = {
    "proftpd": (uploads.ftps, ""),
    "one connection": (uploads.ftps, "MaxClientsPerUser 1"),
    "no overwriting": (uploads.ftps, "<Directory />\nAllowOverwrite off\n</Directory>"),
    "vsftpd": (vsftpd, ""),
    # Nothing listens at the address that it names.
    "behind a router": (vsftpd, "cmds_denied=EPSV pasv_address=127.0.0.2"),
}


@pytest.mark.parametrize("server", SERVERS)
def test_each_server_gets_the_site_and_its_changes(archive, tmp_path, server):
    (start, settings), site = SERVERS[server], tmp_path / "home/public"
    with start(tmp_path / "server", site.parent, settings) as account:
        upload(archive, account)
        assert files(archive / "public").items() <= files(site).items()
        assert all((site / name).stat().st_mode & stat.S_IROTH for name in files(site))

        (archive / "static" / ODD_NAMES[0]).write_text("Changed")
        for name in ODD_NAMES[1:]:
            (archive / "static" / name).unlink()
        (site / ODD_NAMES[2]).unlink()
        oaigen("build", archive, "--offline")
        upload(archive, account)
    assert files(archive / "public").items() <= files(site).items()
    assert not [name for name in files(site) if name in ODD_NAMES[1:] or name.endswith(".old")]


@pytest.mark.parametrize("fault", ["unknown issuer", "another name"])
def test_a_wrong_certificate_stops_the_upload(archive, tmp_path, fault):
    with uploads.ftps(tmp_path / "server", tmp_path / "home") as account:
        if fault == "unknown issuer":
            account.env = {}
        else:
            account.upload_to = account.upload_to.replace("127.0.0.1", "localhost")
        assert "use the server's own name" in upload(archive, account, status=2)
    assert not files(tmp_path / "home")


def test_a_server_without_tls_is_never_told_the_password(archive, tmp_path):
    log = tmp_path / "log"
    settings = f"ssl_enable=NO xferlog_enable=YES log_ftp_protocol=YES vsftpd_log_file={log}"
    with vsftpd(tmp_path / "server", tmp_path / "home", settings) as account:
        assert "Plain FTP shows your password" in upload(archive, account, status=2)
    assert '"AUTH TLS"' in log.read_text() and '"USER' not in log.read_text()
    assert '"PASS' not in log.read_text()


def test_each_mistake_in_the_account_is_named(archive, tmp_path):
    with vsftpd(tmp_path / "server", tmp_path / "home", "delay_failed_login=0") as account:
        for change, cause in [
            ({"upload_key": "wrong"}, "did not accept the password"),
            ({"upload_key": "two\nlines"}, "a password of one line"),
            ({"upload_key": ""}, "needs a password"),
            ({"upload_to": f"{account.upload_to}/absent"}, "cannot open the folder public/absent"),
        ]:
            assert cause in upload(archive, replace(account, **change), status=2)


def test_a_file_that_cannot_be_deleted_is_named(archive, tmp_path):
    with vsftpd(tmp_path / "server", tmp_path / "home") as account:
        upload(archive, account)
        (archive / "static" / ODD_NAMES[3]).unlink()
        oaigen("build", archive, "--offline")
        run("chown", "root", (tmp_path / "home/public" / ODD_NAMES[3]).parent)
        assert f"would not delete {ODD_NAMES[3]}" in upload(archive, account, status=2)


def test_a_server_with_only_tls_1_3_is_named(archive, tmp_path):
    with uploads.ftps(tmp_path / "server", tmp_path / "home", "TLSProtocol TLSv1.3") as account:
        assert "does not offer TLS 1.2" in upload(archive, account, status=2)
