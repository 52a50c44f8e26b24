"""Lets a test state a game in two or three lines. Seats and their players are named by colour."""

import pytest

from kamchatka import referee
from kamchatka.boards import WORLD
from kamchatka.rules import (
    Command,
    Holdings,
    Occupant,
    Phase,
    Position,
    Refusal,
    Rules,
    SeatKind,
    SeededChance,
    compulsory,
    legal,
    view,
)
from kamchatka.rules.commands import Place
from kamchatka.rules.edition import EDITIONS, LATEST
from kamchatka.rules.table_commands import (
    ClockCommand,
    Create,
    Start,
)

FIRST_EDITION = EDITIONS[1]
COLORS = ["orange", "blue", "green", "yellow", "red", "purple", "white", "black"]
SEAT = {color: number for number, color in enumerate(COLORS, 1)} | {"gray": 3, "nobody": 0}
INFANTRY, CAVALRY, ARTILLERY = (
    [t.id for t in WORLD.territories if t.symbol == s] for s in (1, 2, 3)
)


class LoadedDice:
    """Shows the given faces first, and then leaves everything to the seed."""

    def __init__(self, faces, state):
        self.faces = [int(face) - 1 for face in faces if face.isdigit()]
        self.seeded = SeededChance(bytes.fromhex(state.seed), state.entropy)

    def draw(self, purpose, counter, bound, count=1):
        if purpose not in ("dice", "opening") or not self.faces:
            return self.seeded.draw(purpose, counter, bound, count)
        assert len(self.faces) >= count, "the test gave too few dice"
        drawn, self.faces = self.faces[:count], self.faces[count:]
        return drawn


def player(name):
    color = name.rstrip("?")
    return Occupant(SeatKind.PLAYER, name=color, player_id=color, invited=color != name)


class Game:
    def __init__(self, seats=3, position=None, seed=0, edition=LATEST, board=WORLD, **rules):
        """`seats` is a number of players, or a list of colours, "bot" and "open".

        A colour with a question mark is only invited: to a rematch, or with `by_name=True` by name.
        """
        self.engine, self.moves, self.time = referee.Game(), [], 0
        kinds = {"bot": Occupant(SeatKind.BOT), "open": Occupant(SeatKind.OPEN)}
        names = COLORS[:seats] if isinstance(seats, int) else seats
        table = tuple(kinds.get(name) or player(name) for name in names)
        policy = {name: rules.pop(name, False) for name in ("listed", "rated")}
        rematch = not rules.pop("by_name", False) and any(seat.invited for seat in table)
        command = Create(Rules(**rules), table, position, "EARLIER" * rematch, **policy)
        self._record(referee.first_move("orange", command, board, seed.to_bytes(32), 0, edition))

    def __getattr__(self, name):
        return getattr(self.engine if name in ("state", "timer") else self.engine.state, name)

    def play(self, command, by=None, dice="", stand_in=False):
        """`by` defaults to the seat that must act, or to the host."""
        chance = LoadedDice(dice, self.state) if dice else None
        if isinstance(command, Command):
            seat = SEAT.get(by, by) or (*self.waiting_for, 1)[0]
            move = self.engine.decide(seat, command, self.time, stand_in=stand_in, chance=chance)
        else:
            player_id = "" if isinstance(command, ClockCommand) else by or "orange"
            move = self.engine.decide_table(player_id, command, self.time, chance=chance)
        assert not chance or not chance.faces, "the test gave too many dice"
        return self._record(move)

    def _record(self, move):
        self.before = self.engine.copy()
        self.engine.apply(move)
        self.moves.append(move)
        return self

    def refuses(self, command, reason, by=None, **options):
        before = self.state.copy()
        with pytest.raises(Refusal) as refused:
            self.play(command, by, **options)
        assert refused.value.reason == reason, refused.value.detail
        assert self.state == before
        return refused.value

    def start(self, dice=""):
        return self.play(Start(), dice=dice)

    def wait(self, seconds):
        """Lets time pass, and does what falls due as the server would."""
        until = self.time + seconds * 1000
        while (due := self.timer.due) and due[0] <= until:
            self.time = due[0]
            self.play(due[1])
        self.time = until
        return self

    def do_least(self):
        return self.play(compulsory(self.view(self.waiting_for[0])))

    def finish_setup(self):
        while not self.round:
            self.do_least()
        return self

    def end_turn(self):
        seat = self.turn_seat
        while self.turn_seat == seat:
            self.do_least()
        return self

    def reinforce(self, territory):
        return self.play(Place({territory: self.reserves[self.turn_seat]}))

    def events(self, kind, moves=None):
        return [e for move in moves or self.moves for e in move.events if isinstance(e, kind)]

    def last(self, kind):
        """The last move's events of that kind."""
        return self.events(kind, self.moves[-1:])

    def view(self, seat):
        return view(self.state, SEAT.get(seat, seat))

    def told(self, seat, kind=object):
        """The last move's events of that kind, as the seat is told of them."""
        seen = self.engine.view_move(self.moves[-1], self.before, SEAT.get(seat, seat))
        return self.events(kind, [seen])

    def legal(self, seat):
        return legal(self.state, SEAT.get(seat, seat))

    def on(self, territory):
        return self.troops[self.board.index[territory]]

    def owner(self, territory):
        return self.owners[self.board.index[territory]]

    def hand(self, color):
        return self.hands[SEAT[color]]


def lay(rest="green", seats=3, cards=None, missions=None, capitals=None, **stated):
    """A `Position`. Each colour gets territories or continents, as in "alaska:9 africa".

    A number of cards gives that many with a set among any three; `rest` holds all else.
    """
    owners, troops = [SEAT[rest]] * 42, [1] * 42
    for color in [color for color in stated if color in SEAT]:
        for item in stated.pop(color).split():
            name, _, count = item.partition(":")
            for i, territory in enumerate(WORLD.territories):
                if name in (territory.id, territory.continent):
                    owners[i], troops[i] = SEAT[color], int(count or 1)
    spare = iter(reversed(CAVALRY))
    holdings = []
    for color in COLORS[:seats]:
        hand = (cards or {}).get(color, ())
        hand = [next(spare) for _ in range(hand)] if isinstance(hand, int) else hand
        mission, capital = (missions or {}).get(color), (capitals or {}).get(color, "")
        holdings.append(Holdings(tuple(hand), mission, capital))
    return Position(tuple(owners), tuple(troops), holdings=tuple(holdings), **stated)


def turn_start(seats=3, seed=0, edition=LATEST, board=WORLD, **stated):
    """A game from `lay`'s arguments and `Rules`' fields, at the start of orange's turn."""
    rules = {name: stated.pop(name) for name in Rules.__slots__ if name in stated}
    count = seats if isinstance(seats, int) else len(seats)
    return Game(seats, lay(seats=count, **stated), seed, edition, board, **rules).start()


def position(**stated):
    """As `turn_start`, but in the attack phase, with the board as it was stated."""
    game = turn_start(**stated)
    game.state.reserves[game.turn_seat] = 0
    game.state.phase = Phase.ATTACK
    return game
