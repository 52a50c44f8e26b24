"""Bots that misbehave, each in a process of its own, and the terms that they play by."""

import gc
import os
import subprocess
import sys
import time
from hashlib import sha256
from pathlib import Path

from kamchatka.boards import WORLD
from kamchatka.bots import Bot
from kamchatka.rules import Rules, Setup, State, compulsory
from kamchatka.rules.commands import Place, VoteAway
from kamchatka.rules.modes.catalog import in_force

SECRET = "correct horse"


def entry(name):
    return f"{__file__}:{name}"


def terms(entries, seats=2, move_seconds=60, start_seconds=60, seed="1", **rules):
    # Imported here, to keep a bot's process free of the referee's code.
    from kamchatka.tournament.terms import Terms

    rules = in_force(Rules(**{"setup": Setup.AUTOMATIC, "round_limit": 3} | rules), seats, WORLD)
    return Terms(entries, seats, rules, WORLD, move_seconds, start_seconds, seed)


class Noisy(Bot):
    def act(self, view):
        print('["Resign"]')
        os.write(1, b"\xff" * 100_000)
        assert sys.stdin.read() == ""
        return compulsory(view)


class Spinning(Bot):
    def act(self, view):
        # One call into C, which no signal handler or thread can interrupt.
        return sum(range(10**15))


class Exiting(Bot):
    def act(self, view):
        os._exit(7)


class Raising(Bot):
    def act(self, view):
        raise KeyError("\x1b[2J")


class RaisingTwice(Bot):
    faults = 0

    def act(self, view):
        self.faults += 1
        return compulsory(view) if self.faults > 2 else 1 / 0


class Illegal(Bot):
    def act(self, view):
        return Place({"atlantis": 1})


class Voting(Bot):
    def act(self, view):
        return VoteAway(3 - view.viewer_seat)


class SlowToStart(Bot):
    def __init__(self):
        time.sleep(4)

    def act(self, view):
        return compulsory(view)


class Spawning(Bot):
    """Plays one game, and in the next starts a process and hangs, unless it finds `awake`."""

    games = 0

    def act(self, view):
        if not hasattr(self, "counted"):
            self.counted = Spawning.games = Spawning.games + 1
        if Spawning.games > 1 and not Path("awake").exists():
            subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"])
            Path("hanging").touch()
            sum(range(10**15))
        return compulsory(view)


class Curious(Bot):
    """Raises if the tournament's secret or the game's seed is anywhere in its own process."""

    def act(self, view):
        if not hasattr(self, "looked"):
            self.looked = True
            things = gc.get_objects()
            if any(type(thing) is State and thing.seed for thing in things):
                raise LookupError("found a game's state")
            texts = {t for t in gc.get_referents(*things) if isinstance(t, str)}
            texts |= {*os.environ.values(), *sys.orig_argv}
            assert [text for text in texts if SECRET in text and text is not SECRET] == []
            assert not any(_is_seed(text, view.seed_commitment) for text in texts)
        return compulsory(view)


def _is_seed(text, commitment):
    """Either as the state holds it, or as the text that it is made from."""
    seeds = [sha256(text.encode(errors="replace")).digest()]
    if len(text) == 64 and set(text) <= set("0123456789abcdef"):
        seeds.append(bytes.fromhex(text))
    return any(sha256(seed).hexdigest() == commitment for seed in seeds)
