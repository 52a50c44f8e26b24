"""`kamchatka serve` as its users run it, with the embedded Redis, but on loopback."""

import shlex
import ssl
from urllib.parse import urlsplit

import psutil

from tests.stack.process import KAMCHATKA, Process, free_port
from tests.stack.rest import Caller
from tests.stack.stack import answers, loopback_url


class Serve(Process):
    def __init__(self, folder, *flags, env=None, program=KAMCHATKA):
        self.port, self.grpc_port = free_port(), free_port()
        self.url = loopback_url(self.port, flags)
        self.grpc = f"127.0.0.1:{self.grpc_port}"
        self.data_dir = folder / "data"
        where = ["--host", "127.0.0.1", "--port", self.port, "--grpc-port", self.grpc_port]
        super().__init__(
            [*program, "serve", *where, "--data-dir", self.data_dir, *flags],
            folder / f"serve-{self.port}.log",
            env,
        )

    def is_ready(self):
        return answers(f"{self.url}/readyz")

    def descendants(self):
        return psutil.Process(self.pid).children(recursive=True)

    def kill_everything(self):
        """SIGKILL to `serve` and every process under it, so that none can tidy up."""
        doomed = [psutil.Process(self.pid), *self.descendants()]
        for verb in (psutil.Process.suspend, psutil.Process.kill):
            for process in doomed:
                if process.is_running():
                    verb(process)
        self.stop()


class LocalHttps(Serve):
    def __init__(self, folder, *flags):
        self.https_port = free_port()
        self.https_url = f"https://127.0.0.1:{self.https_port}"
        super().__init__(folder, "--local-https", "--https-port", self.https_port, *flags)

    def is_ready(self):
        return super().is_ready() and "Ctrl-C" in self.log

    def root(self):
        with Caller(self.url) as caller:
            return caller.get("/root.crt").raise_for_status().text

    def trust(self):
        return ssl.create_default_context(cadata=self.root())

    def offer(self):
        with Caller(self.url) as caller:
            return caller.ok("GET", "/local-https.json")

    def host_name(self):
        return urlsplit(self.offer()["origins"][0]).hostname


class MakeRun(LocalHttps):
    """A `make run` as it is typed, with its usual ports, so only in a network of the test's own."""

    def __init__(self, folder, command):
        self.url = "http://127.0.0.1:8080"
        env = {"KAMCHATKA_DATA_DIR": str(folder / "data")}
        Process.__init__(self, shlex.split(command), folder / "make.log", env)
