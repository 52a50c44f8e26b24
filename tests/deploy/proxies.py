"""The recipes in deploy/ as they are, run by a real Caddy and a real nginx on loopback."""

import grp
import os
import pwd
import re
import shlex
import ssl
from pathlib import Path

import grpc

from kamchatka.hosting.programs import find_or_fetch
from tests.stack.certificate import write_certificate
from tests.stack.process import Process, free_port
from tests.stack.rest import Caller
from tests.stack.stack import GATEWAY_SECRET, accepts_connections, answers

DEPLOY = Path(__file__).parents[2] / "deploy"
# No ACME, no change to the machine's trust store, and no port but the test's own.
CADDY_CONFINED = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
"""
NGINX_CONFINED = """
daemon off;
master_process off;
user {user};
pid {folder}/nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path {folder}/body;
    proxy_temp_path {folder}/proxy;
    fastcgi_temp_path {folder}/fastcgi;
    scgi_temp_path {folder}/scgi;
    uwsgi_temp_path {folder}/uwsgi;
    {inside}
}}
"""


class Proxy(Process):
    root: Path

    def __init__(self):
        self.port = free_port()
        self.address = f"127.0.0.1:{self.port}"
        self.url = f"https://{self.address}"

    def caller(self, **options):
        return Caller(self.url, verify=ssl.create_default_context(cafile=self.root), **options)

    def channel(self):
        trust = grpc.ssl_channel_credentials(self.root.read_bytes())
        return grpc.secure_channel(self.address, trust)


class Caddy(Proxy):
    """Started by the command that the drop-in gives systemd."""

    def __init__(self, folder, server, gateway):
        super().__init__()
        self.root = folder / "caddy/pki/authorities/local/root.crt"
        self.saved_config = folder / "caddy/autosave.json"
        recipe = (DEPLOY / "Caddyfile").read_text()
        (folder / "Caddyfile").write_text(recipe.replace("{\n", CADDY_CONFINED, 1))
        env = {
            "KAMCHATKA_DOMAIN": self.address,
            "KAMCHATKA_GATEWAY_SECRET": GATEWAY_SECRET,
            "HTTP_UPSTREAM": f"127.0.0.1:{gateway.port}",
            "GRPC_UPSTREAM": server.grpc,
            "XDG_DATA_HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
        }
        drop_in = (DEPLOY / "caddy-kamchatka.conf").read_text()
        [started] = re.findall(r"^ExecStart=\nExecStart=/usr/bin/caddy (.*)", drop_in, re.M)
        words = [word.replace("/etc/caddy", str(folder)) for word in shlex.split(started)]
        Process.__init__(self, [find_or_fetch("caddy"), *words], folder / "caddy.log", env)

    def is_ready(self):
        return answers(f"{self.url}/readyz")


class Nginx(Proxy):
    def __init__(self, folder, server, gateway, certificate=None, password=None):
        """`password` is "user:password", which nginx then asks every caller for."""
        super().__init__()
        self.root, key = certificate or write_certificate(folder)
        inside = (DEPLOY / "nginx.conf").read_text()
        for written, here in {
            "listen 443": f"listen {self.address}",
            "listen [::]:443": f"listen [::1]:{self.port}",
            "/etc/letsencrypt/live/${KAMCHATKA_DOMAIN}/fullchain.pem": self.root,
            "/etc/letsencrypt/live/${KAMCHATKA_DOMAIN}/privkey.pem": key,
            "${KAMCHATKA_DOMAIN}": "localhost",
            "${KAMCHATKA_GATEWAY_SECRET}": GATEWAY_SECRET,
            "127.0.0.1:8080": f"127.0.0.1:{gateway.port}",
            "127.0.0.1:50051": server.grpc,
        }.items():
            assert written in inside
            inside = inside.replace(written, str(here))
        if password:
            (folder / "users").write_text(password.replace(":", ":{PLAIN}", 1))
            inside += f"auth_basic games; auth_basic_user_file {folder}/users;"
        user = f"{pwd.getpwuid(os.getuid()).pw_name} {grp.getgrgid(os.getgid()).gr_name}"
        config = NGINX_CONFINED.format(folder=folder, user=user, inside=inside)
        (folder / "nginx.conf").write_text(config)
        command = [find_or_fetch("nginx"), "-e", "stderr", "-c", folder / "nginx.conf"]
        Process.__init__(self, command, folder / "nginx.log")

    def is_ready(self):
        return accepts_connections(self.port)
