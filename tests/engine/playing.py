"""Tables of every kind, and careless play at them."""

from kamchatka.engine import legal_commands
from kamchatka.rules import CardValues, FortifyRule, Mode, Rules, Setup
from kamchatka.rules import commands as cmd

DEAL, AUTOMATIC = Setup.DEAL, Setup.AUTOMATIC
TABLES = {
    "classic": (3, Rules()),
    "missions": (5, Rules(Mode.SECRET_MISSION, fortify=FortifyRule.ADJACENT)),
    "capitals": (4, Rules(Mode.CAPITALS, AUTOMATIC, card_values=CardValues.FIXED, short_game=True)),
    "two players": (2, Rules()),
    "teams": (4, Rules(setup=AUTOMATIC, team_size=2, board_id="aegean")),
    "large board": (3, Rules(setup=DEAL, board_id="large_world")),
    "fog": (6, Rules(fog=True)),
    "fog and missions": (4, Rules(Mode.SECRET_MISSION, AUTOMATIC, fog=True, board_id="europe")),
    "fog and capitals": (4, Rules(Mode.CAPITALS, AUTOMATIC, fog=True, short_game=True)),
    "fog and two players": (2, Rules(fog=True)),
    "fog and a share": (4, Rules(setup=AUTOMATIC, fog=True, win_percent=40)),
    "fog and teams": (8, Rules(Mode.CAPITALS, AUTOMATIC, fog=True, team_size=2)),
}


def any_command(view, random):
    """At random, but bold enough to earn cards and to put seats out."""
    commands = legal_commands(view)
    if view.round and view.legal.place:
        whole = view.legal.place.troops
        commands = [c for c in commands if type(c) is cmd.Trade or whole in c.troops.values()]
    attacks = [c for c in commands if type(c) is cmd.Attack]
    good = [a for a in attacks if view.troops_on(a.source) > view.troops_on(a.target) + 1]
    return random.choice(good or commands)


def play_out(game, random, most=None):
    """To the end, or for so many moves."""
    while not game.finished and most != 0:
        seat = game.waiting_for[0]
        game.play(seat, any_command(game.view(seat), random))
        most = most and most - 1
    return game
