"""The moves a second of boardgame.io, which plays the same workload from rival/."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

from kamchatka.boards import WORLD
from tests.benchmarks.throughput import GAMES
from tests.benchmarks.workload import ATTACKS, FRONTS, POSITION
from tests.stack.process import Process, free_port
from tests.stack.stack import accepts_connections

RIVAL = Path(__file__).with_name("rival")


def rates(length):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        return {
            "flat-file store": _rate(length, folder, folder / "games"),
            "memory store": _rate(length, folder),
        }


class _RivalServer(Process):
    def __init__(self, folder, *arguments):
        self.port = free_port()
        command = ["node", RIVAL / "server.js", self.port, *arguments]
        super().__init__(command, folder / "rival.log", {"NODE_ENV": "production"})

    def is_ready(self):
        return accepts_connections(self.port)


@functools.cache
def _install_rival():
    install = ["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    subprocess.run(install, cwd=RIVAL, check=True, stdout=subprocess.DEVNULL)


def _rate(length, folder, *store):
    _install_rival()
    with _RivalServer(folder, *store) as server:
        plan = {
            "url": f"http://127.0.0.1:{server.port}",
            "games": GAMES,
            "warm_up_seconds": length.warm_up_seconds,
            "seconds": length.seconds,
            "attacks": ATTACKS,
            "fronts": [[WORLD.index[territory] for territory in front] for front in FRONTS],
            "position": {"owners": POSITION.owners, "troops": POSITION.troops, "names": WORLD.ids},
        }
        command = ["node", RIVAL / "load.js", json.dumps(plan)]
        return float(subprocess.check_output(command, timeout=120))
