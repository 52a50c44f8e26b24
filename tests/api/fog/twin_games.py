"""Two stored games that differ only in what orange, its ally, purple and a spectator cannot see.

Orange and the eliminated yellow play against blue and red, and against green, whose ally purple
has resigned. Orange sees North Africa and Central America, and it is its turn at the end.
"""

import time

from kamchatka.rules import commands as cmd
from tests.rules.table import lay
from tests.server.games.records import Record

TRADED = ("japan", "ukraine", "wild_1")
# What differs: blue's lands, its fourth card and its two stacks, purple's lands, green's placing.
SECRETS = [
    ("asia", "china", ("egypt", "east_africa"), "australia", "alaska"),
    ("europe", "wild_2", ("east_africa", "egypt"), "indonesia:4", "quebec"),
]


def records(player_ids):
    now = int(time.time() * 1000)
    return [_record(player_ids, now, *secrets) for secrets in SECRETS]


def _record(player_ids, now, lands, card, stacks, purple, placed):
    position = lay(
        seats=6,
        rest="red",
        orange="south_america:5",
        blue=f"{lands} egypt:9 east_africa:{len(card)}",
        green="north_america north_africa:9",
        purple=purple,
        cards={"blue": [*TRADED, card]},
        turn_seat=2,
    )
    position.holdings[5].resigned = True
    record = Record(*player_ids, position=position, fog=True, team_size=2)
    record.time = record.moves[0].time = now

    def reinforce(seat, territory):
        return record.play(seat, cmd.Place({territory: record.state.reserves[seat]}))

    record.start().play(2, cmd.Trade(TRADED))
    reinforce(2, stacks[0]).play(2, cmd.Attack(stacks[0], "north_africa"))
    record.play(2, cmd.EndAttack()).play(2, cmd.Fortify(*stacks, 3))
    reinforce(3, placed).play(3, cmd.EndTurn())
    return reinforce(5, stacks[1]).play(5, cmd.EndTurn())
