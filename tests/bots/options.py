"""Tables with fog, teams or a win by share, drawn from all that the rules offer."""

import pytest

from kamchatka.rules import CardValues, FortifyRule, Rules
from kamchatka.rules.modes.catalog import mode_options


def numbers(quick, long):
    return [*range(quick), *(pytest.param(n, marks=pytest.mark.long) for n in range(quick, long))]


def any_options(random, board):
    """Rules with at least one of the three, and the number of seats."""
    while True:
        tables = [(t, side) for t in mode_options(len(board.territories)) for side in t.sides]
        table, side = random.choice(tables)
        fog = random.random() < 0.5
        least = side.least_win_percent
        share = random.choice([0, least, random.randint(least, 99)]) if least else 0
        if fog or side.team_size or share:
            return Rules(
                table.mode,
                random.choice(table.fog_setups if fog else table.setups),
                random.choice(list(FortifyRule)),
                random.choice(list(CardValues)),
                table.short_game and not side.team_size and random.random() < 0.5,
                fog=fog,
                team_size=side.team_size,
                win_percent=share,
            ), table.seats
