"""Users' bots, good and bad, for the arena's tests."""

import time

from kamchatka.bots import Bot
from kamchatka.rules import Defense, compulsory
from kamchatka.rules.commands import Place, Resign, SetDefense


class Chatty(Bot):
    def act(self, view):
        print("thinking")
        if (place := view.legal.place) and self.random.random() < 0.5:
            return Place({self.random.choice(place.territories): place.troops})
        return compulsory(view)


class Raising(Bot):
    def act(self, view):
        return 1 / 0


class Illegal(Bot):
    def act(self, view):
        return Place({"atlantis": 1})


class Fractional(Bot):
    def act(self, view):
        return Place({view.territories_of(view.viewer_seat)[0]: 1.5})


class Silent(Bot):
    def act(self, view):
        pass


class Dithering(Bot):
    def act(self, view):
        return SetDefense(Defense.ONE_DIE if view.me.defense is Defense.ASK else Defense.ASK)


class Quitter(Bot):
    def act(self, view):
        return Resign()


class Hanging(Bot):
    def act(self, view):
        time.sleep(600)


class HangingInSeat3(Bot):
    def act(self, view):
        if view.viewer_seat == 3:
            time.sleep(600)
        return Resign()


class Unfinished(Bot):
    pass


class Stranger:
    pass
