"""Runs an archive's public/ under each real host, on this machine.

place = Place.new("nginx", "/sub/")
place.configure(archive)
oaigen("build", archive)
with running(archive, place): ...
"""

import contextlib
import gzip
import mimetypes
import os
import random
import signal
import socket
import subprocess
import tempfile
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import yaml

LIVE = Path(__file__).resolve().parent
REPO = LIVE.parents[1]
SHARED = Path(os.environ.get("OAIGEN_SHARED", REPO.parent / "shared"))
OAIGEN = Path(os.environ.get("OAIGEN", REPO / "target/release/oaigen")).resolve()
HOSTS = ["nginx", "apache", "php", "github-pages", "cloudflare", "netlify"]
# Other servers for a host, which `Place.new` takes as it does a host's name.
VARIANTS = {
    "cpanel": ("apache", {"override": "All", "legacy": True, "cpanel": True}),
    "php-fpm": ("php", {"override": "None", "includes": False}),
    "php-rewrites": ("php", {"override": "FileInfo", "includes": False}),
}
SETUPS = [*HOSTS, "cpanel", "php-fpm"]
MODULES = Path("/usr/lib/apache2/modules")

os.environ["PATH"] += f":{REPO}/.venv/conda/bin"
os.environ["DENO_NO_UPDATE_CHECK"] = "1"


def own_ports():
    """Ports below those that the system hands out, so that no client takes one meanwhile. None
    comes twice, and each of pytest's workers has its own."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(10_000 + worker, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return iter(random.SystemRandom().sample(ports, len(ports)))


PORTS = own_ports()


def free_port():
    for port in PORTS:
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind(("127.0.0.1", port))
            return port
    raise RuntimeError("no port is free")


@dataclass(frozen=True)
class Place:
    """Where an archive is to be served. On GitHub Pages the worker has a port of its own."""

    host: str
    path: str
    port: int
    worker_port: int
    variant: str | None = None

    @staticmethod
    def new(name, path="/"):
        host, variant = (VARIANTS[name][0], name) if name in VARIANTS else (name, None)
        return Place(host, path, free_port(), free_port(), variant)

    @property
    def site(self):
        return f"http://127.0.0.1:{self.port}{self.path}"

    @property
    def base_url(self):
        if self.host == "github-pages":
            return f"http://127.0.0.1:{self.worker_port}{self.path}"
        return f"{self.site}oai" + "/" * (self.host == "php")

    def configure(self, archive, **more):
        """Points the archive's settings here."""
        settings(archive, host=self.host, site=self.site, base_url=self.base_url, **more)


def settings(archive, **changes):
    path = Path(archive) / "oaigen.yaml"
    old = yaml.load(path.read_text(encoding="utf-8"), Loader=yaml.BaseLoader)
    new = {key: value for key, value in (old | changes).items() if value is not None}
    path.write_text(yaml.safe_dump(new, allow_unicode=True, sort_keys=False), encoding="utf-8")


@contextlib.contextmanager
def process(command, ready, **options):
    """Runs a server until the block ends. `ready` is its port, or the path of its socket."""
    with tempfile.TemporaryFile() as log:
        child = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True, **options)
        try:
            deadline = time.monotonic() + 90
            while not listens(ready):
                if child.poll() is not None or time.monotonic() > deadline:
                    log.seek(0)
                    raise RuntimeError(f"{command[0]} did not start: {log.read().decode()}")
                time.sleep(0.03)
            yield child
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()


def listens(address):
    if isinstance(address, Path):
        return address.exists()
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", address)) == 0


@contextlib.contextmanager
def web_root(archive, place):
    """A scratch folder whose `www` has public/ at the place's path."""
    public = Path(archive).resolve() / "public"
    # The servers' workers do not run as root.
    for folder in public.parents:
        if folder.stat().st_mode & 0o011 != 0o011 and folder.is_relative_to(tempfile.gettempdir()):
            folder.chmod(folder.stat().st_mode | 0o011)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        link = Path(f"{scratch}/www{place.path}")
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(public)
        yield Path(scratch)


@contextlib.contextmanager
def nginx(archive, place, *, http=None, server=None):
    """`http` and `server` replace the lines that include the archive's rules."""
    hosting = Path(archive).resolve() / "hosting"
    http = f"include {hosting}/nginx-http.conf;" if http is None else http
    server = f"include {hosting}/nginx-server.conf;" if server is None else server
    with web_root(archive, place) as scratch:
        # Debian's own settings, but for the paths.
        (scratch / "nginx.conf").write_text(f"""
            daemon off; pid {scratch}/pid; error_log {scratch}/error.log;
            events {{ worker_connections 768; }}
            http {{
                sendfile on; tcp_nopush on; gzip on; access_log off;
                include /etc/nginx/mime.types; default_type application/octet-stream;
                {http}
                server {{ listen 127.0.0.1:{place.port}; root {scratch}/www; {server} }}
            }}""")
        with process(["nginx", "-c", scratch / "nginx.conf"], place.port):
            yield scratch


WORDPRESS = """
RewriteEngine On
RewriteBase /
RewriteRule ^index\\.php$ - [L]
RewriteCond %{REQUEST_FILENAME} !-f
RewriteCond %{REQUEST_FILENAME} !-d
RewriteRule . /index.php [L]
"""


@contextlib.contextmanager
def apache(
    archive,
    place,
    *,
    php="fpm",
    override="FileInfo Options",
    includes=True,
    legacy=False,
    cpanel=False,
):
    """`php` is "fpm", "module" or None. A site under a sub-path is below a catch-all rewrite."""
    modules = ["authz_core", "mime", "dir", "rewrite", "headers", "filter", "deflate"]
    modules += ["mpm_prefork" if php == "module" else "mpm_event"] + ["include"] * includes
    with web_root(archive, place) as scratch, contextlib.ExitStack() as stack:
        lines = []
        if php == "fpm":
            modules += ["proxy", "proxy_fcgi"]
            stack.enter_context(php_fpm(scratch))
            handler = f"proxy:unix:{scratch}/php.sock|fcgi://localhost"
        elif php == "module":
            lines.append(f"LoadModule php_module {next(MODULES.glob('libphp*.so'))}")
            handler = "application/x-httpd-php"
        if php:
            lines.append(f'<FilesMatch "\\.php$">\nSetHandler "{handler}"\n</FilesMatch>')
        if place.path != "/":
            (scratch / "www/.htaccess").write_text(WORDPRESS)
            (scratch / "www/index.php").write_text("<?php http_response_code(404); echo 'A blog';")
        if cpanel:
            lines.append(f"AccessFileName {as_on_cpanel(archive, scratch)} .htaccess")
        loads = [f"LoadModule {name}_module {MODULES}/mod_{name}.so" for name in modules]
        (scratch / "apache.conf").write_text(
            "\n".join(loads + lines)
            + f"""
            ServerName 127.0.0.1
            Listen 127.0.0.1:{place.port}
            PidFile {scratch}/pid
            DefaultRuntimeDir {scratch}
            ErrorLog {scratch}/error.log
            User www-data
            Group www-data
            TypesConfig /etc/mime.types
            AddOutputFilterByType DEFLATE text/html text/xml
            DocumentRoot {scratch}/www
            DirectoryIndex index.php index.html
            <Directory {scratch}>
                Options FollowSymLinks
                AllowOverride {override}
                {"SSILegacyExprParser On" * legacy}
            </Directory>
            """
        )
        with process(["apache2", "-f", scratch / "apache.conf", "-DFOREGROUND"], place.port):
            yield scratch


def as_on_cpanel(archive, scratch):
    """Copies the rules that look for cPanel's folder, making them find one. Returns their name."""
    rules = Path(archive) / "public/oaigen/.htaccess"
    copy = rules.with_name(".htaccess-cpanel")
    copy.write_text(rules.read_text().replace("/usr/local/cpanel", str(scratch)))
    return copy.name


@contextlib.contextmanager
def php_alone(archive, place, *, program="php"):
    """PHP's own server has no rewrites, includes or .htaccess. `-n` leaves out all extensions."""
    with web_root(archive, place) as scratch:
        strict = ["-n", "-d", "display_errors=1", "-d", "error_reporting=-1"]
        command = [program, *strict, "-q", "-S", f"127.0.0.1:{place.port}", "-t", scratch / "www"]
        with process(command, place.port):
            yield scratch


def php_fpm(scratch):
    (scratch / "fpm.conf").write_text(
        f"[global]\nerror_log = {scratch}/fpm.log\n[www]\nuser = www-data\ngroup = www-data\n"
        f"listen = {scratch}/php.sock\nlisten.mode = 0666\npm = static\npm.max_children = 2\n"
    )
    program = next(Path("/usr/sbin").glob("php-fpm*"))
    return process([program, "-F", "-y", scratch / "fpm.conf"], scratch / "php.sock")


@contextlib.contextmanager
def pages(archive, place, mishap=lambda: None):
    """Serves public/ as GitHub Pages does: no queries, no POST, no dotfiles, gzip on request.

    `mishap` may say of each request that its connection is lost "before" or "during" the reply.
    """
    public = Path(archive) / "public"

    class Pages(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            path = unquote(urlsplit(self.path).path)
            name = path.removeprefix(place.path)
            if (public / name.lstrip("/")).is_dir():
                name += "/index.html"
            try:
                if not path.startswith(place.path) or "/." in path:
                    raise FileNotFoundError(path)
                body = (public / name.lstrip("/")).read_bytes()
            except OSError:
                return self.reply(404, "text/html", b"<h1>404</h1>")
            kind = "application/xml" if name.endswith(".xml") else mimetypes.guess_type(name)[0]
            return self.reply(200, kind or "application/octet-stream", body)

        def do_POST(self):
            self.close_connection = True
            self.rfile.read(int(self.headers.get("Content-Length", 0)))
            self.reply(405, "text/html", b"<h1>405 Not Allowed</h1>")

        def reply(self, status, kind, body):
            lost = mishap()
            self.close_connection |= lost is not None
            if lost == "before":
                return
            self.send_response(status)
            if "gzip" in self.headers.get("Accept-Encoding", ""):
                body = gzip.compress(body, 1)
                self.send_header("Content-Encoding", "gzip")
            self.send_header("Content-Type", kind)
            self.send_header("Cache-Control", "max-age=600")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: len(body) // 2] if lost else body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", place.port), Pages) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def edge(archive, place, port):
    """The archive's worker in workerd, or its edge function in Netlify's Deno."""
    archive = Path(archive).resolve()
    if place.host == "netlify":
        deno = ["deno", "run", "--allow-all", "--no-config", "--no-lock", LIVE / "netlify.js"]
        return process([*deno, archive, str(port), place.path], port)
    return process(["node", LIVE / "workerd.js", place.host, archive, str(port)], port)


@contextlib.contextmanager
def running(archive, place, **options):
    """Serves a built archive at its place. Cloudflare's files are those there at the start."""
    with contextlib.ExitStack() as stack:
        if place.host == "github-pages":
            stack.enter_context(pages(archive, place))
            yield stack.enter_context(edge(archive, place, place.worker_port))
        elif place.host in ("cloudflare", "netlify"):
            yield stack.enter_context(edge(archive, place, place.port))
        elif place.variant:
            options = VARIANTS[place.variant][1] | options
            yield stack.enter_context(apache(archive, place, **options))
        else:
            server = {"nginx": nginx, "apache": apache, "php": php_alone}[place.host]
            yield stack.enter_context(server(archive, place, **options))


def serve(archive, port):
    """`oaigen serve`."""
    return process([OAIGEN, "serve", archive, "--port", str(port)], port)
