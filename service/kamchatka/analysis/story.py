"""How a finished game went: the chances after every turn, the turning points and the luck."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from kamchatka.analysis.chances import parts_of, side_chances
from kamchatka.analysis.horizon import last_round
from kamchatka.analysis.luck import DiceTally, SeatLuck, TeamLuck, team_luck
from kamchatka.referee import Game
from kamchatka.rules import Ending, Move, View
from kamchatka.rules.events import DiceRolled, GameEnded, TurnStarted
from kamchatka.rules.seats import side_of

TURNING_POINTS = 3
_AFTER_LAST_ROUND = (Ending.ROUND_LIMIT, Ending.AGREEMENT, Ending.MOVE_LIMIT)


@dataclass(frozen=True, slots=True)
class Turn:
    """analysis.proto explains each field, here and in the two classes below."""

    version: int
    win_chances: list[float]
    round: int
    seat: int
    troops: list[int]
    territories: list[int]
    income: list[int]
    side_chances: list[float] = field(default_factory=list)

    @property
    def chances(self) -> list[float]:
        """Each seat's chance of being among the winners, with or without teams."""
        return self.side_chances or self.win_chances


@dataclass(frozen=True, slots=True)
class TurningPoint:
    start_version: int
    version: int
    round: int
    turn_seat: int
    seat: int
    chance_before: float
    chance_after: float


@dataclass(frozen=True, slots=True)
class Analysis:
    turns: list[Turn]
    turning_points: list[TurningPoint]
    luck: list[SeatLuck]
    team_luck: list[TeamLuck]


def analyze(moves: Sequence[Move]) -> Analysis:
    """The moves are those of a finished game, with their secrets."""
    game, turns = Game(), []
    start: View | None = None
    baselines: dict[int, list[float]] = {}
    state = game.state
    tallies: dict[int, DiceTally] = defaultdict(DiceTally)
    for move in moves:
        round_, seat = state.round, state.turn_seat if state.round else 0
        turn_is_over = False
        for event in move.events:
            if isinstance(event, DiceRolled):
                # A move holds at most one battle, so the owners before it are those that fought.
                tallies[state.owners[state.board.index[event.source]]].attacked(event)
                tallies[state.owners[state.board.index[event.target]]].defended(event)
            elif isinstance(event, TurnStarted) or (isinstance(event, GameEnded) and event.winners):
                turn_is_over = True
        game.apply(move)
        if turn_is_over:
            end = game.view(0, reveal=True)
            turns.append(_turn(end, round_, seat))
            if start:
                baselines[start.version] = _baseline(start, end, turns[-2], state.ending)
            start = end
    luck = [tallies[seat.number].luck(seat.number) for seat in state.seats]
    by_team = [
        team_luck(team, [tallies[seat.number] for seat in state.seats if seat.team == team])
        for team in sorted({seat.team for seat in state.seats if seat.team})
    ]
    return Analysis(turns, turning_points(turns, baselines), luck, by_team)


def turning_points(
    turns: Sequence[Turn], baselines: Mapping[int, list[float]] | None = None
) -> list[TurningPoint]:
    """`baselines` has, by the version at which a turn starts, the chances to measure it from."""
    points = []
    for before, after in pairwise(turns):
        at_start = (baselines or {}).get(before.version, before.chances)
        changes = [b - a for a, b in zip(at_start, after.chances, strict=True)]
        # Between two sides every gain is the other's loss: name the one that played the turn.
        size, _, i = max(
            (round(abs(change), 9), i + 1 == after.seat, i) for i, change in enumerate(changes)
        )
        if size:
            chances = at_start[i], after.chances[i]
            points.append(
                TurningPoint(
                    before.version, after.version, after.round, after.seat, i + 1, *chances
                )
            )
    points.sort(key=lambda point: -abs(point.chance_after - point.chance_before))
    return sorted(points[:TURNING_POINTS], key=lambda point: point.version)


def _baseline(start: View, end: View, before: Turn, ending: Ending) -> list[float]:
    """The chances to measure a turn from, so that it is credited only with what its play did."""
    chances = before.chances
    if last_round(start) != last_round(end):
        chances = side_chances(replace(start, last_round=end.last_round))
    as_expected = end.winners == side_of(end.seats, chances.index(max(chances)) + 1)
    # Scoring takes the favourite to certainty however little happened in the turn.
    if ending in (Ending.ABANDONED, Ending.STOPPED) or (
        ending in _AFTER_LAST_ROUND and as_expected
    ):
        return side_chances(end)
    return chances


def _turn(seen: View, round_: int, turn_seat: int) -> Turn:
    troops = [0] * (len(seen.seats) + 1)
    for owner, count in zip(seen.owners, seen.troops, strict=True):
        troops[owner] += count
    chances = side_chances(seen)
    return Turn(
        seen.version,
        parts_of(seen, chances),
        round_,
        turn_seat,
        troops[1:],
        [seen.owners.count(seat.number) for seat in seen.seats],
        [seat.income for seat in seen.seats],
        chances if seen.rules.team_size else [],
    )
