import os
import signal
import time

from kamchatka.bots import Bot
from kamchatka.rules.commands import Attack


class Raises(Bot):
    def act(self, view):
        print("what a bot prints does no harm")
        raise ZeroDivisionError


class Cheats(Bot):
    def act(self, view):
        return Attack("alaska", "madagascar")


class AnswersNonsense(Bot):
    def act(self, view):
        return "attack!"


class Hangs(Bot):
    def act(self, view):
        time.sleep(600)


class HangsDeaf(Bot):
    def act(self, view):
        signal.signal(signal.SIGALRM, signal.SIG_IGN)
        time.sleep(600)


class Crashes(Bot):
    def act(self, view):
        os._exit(1)
