"""`kamchatka serve` as its users run it, with the embedded Redis, but on loopback."""

import psutil

from tests.stack.process import KAMCHATKA, Process, free_port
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
