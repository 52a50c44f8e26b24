import subprocess
import sys

import pytest

# Ctrl-C comes as that module is imported, and the import turns it into an error of its own, as
# those of numpy and gRPC can.
PROGRAM = """
import signal, sys

class Interrupter:
    def find_spec(self, name, *_):
        if name == module:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError(name)

signal.signal(signal.SIGINT, signal.default_int_handler)
module = sys.argv.pop(1)
sys.meta_path.insert(0, Interrupter())
from kamchatka.cli.main import main
main()
"""


@pytest.mark.parametrize(
    ("module", "command"),
    [
        ("typer", "serve"),
        ("kamchatka.gamefile", "verify"),
        ("kamchatka.server.process", "server"),
        ("kamchatka.gateway.process", "gateway"),
    ],
)
def test_ctrl_c_while_a_command_loads_gives_one_line(module, command):
    ended = subprocess.run(
        [sys.executable, "-c", PROGRAM, module, command], capture_output=True, text=True
    )
    assert (ended.returncode, ended.stderr) == (130, "kamchatka: Interrupted.\n")
