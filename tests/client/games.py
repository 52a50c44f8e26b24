"""Games to test the client on."""

from kamchatka.rules import Position, Rules, Setup
from kamchatka.rules.commands import Place, Resign

# Seat 1 is to play, and has 30 troops on Alaska.
POSITION = Position(owners=(1, 2, 3) * 14, troops=(30,) + (3,) * 41)
SHORT = Rules(setup=Setup.AUTOMATIC, round_limit=3)


def started(host):
    """A game in which the host holds every seat, as seat 1 sees it."""
    game = host.create_game(["me", "me", "me"], position=POSITION)
    return host.get_game(host.start_game(game), seat=1)


def place_one(client, game):
    return client.play(game, Place({"alaska": 1})).game


def finish(host, game):
    host.play(game.id, Resign(), seat=3)
    return host.play(game.id, Resign(), seat=2).game
