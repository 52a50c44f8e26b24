"""How a finished game went: the chances after every turn, the turning points and the luck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from kamchatka.analysis.features import Survey
from kamchatka.analysis.luck import DiceTally, SeatLuck
from kamchatka.analysis.model import Model, chances_from
from kamchatka.engine import Game
from kamchatka.rules import Move, Phase, View
from kamchatka.rules.events import DiceRolled, GameEnded, TurnStarted

MODEL_FILE = Path(__file__).with_name("win_chances.json")
TURNING_POINTS = 3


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


def analyze(moves: Sequence[Move]) -> Analysis:
    """The moves are those of a finished game, with their secrets."""
    game, turns = Game(), []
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
            turns.append(_turn(game.view(0, reveal=True), round_, seat))
    luck = [tallies[seat.number].luck(seat.number) for seat in state.seats]
    return Analysis(turns, turning_points(turns), luck)


def win_chances(seen: View) -> list[float]:
    """In seat order, for a view of the start of a turn or of the end. All play equally well."""
    if seen.phase is Phase.FINISHED:
        return [(seat.number in seen.winners) / len(seen.winners) for seat in seen.seats]
    survey = Survey(seen, seen.turn_seat, seen.sets_traded)
    reading = survey.read_view()
    scores = _fitted_model().run(reading.features, reading.alive).scores
    chances = [0.0] * len(seen.seats)
    for seat, (chance,) in zip(survey.seats, chances_from(scores, reading.alive), strict=True):
        chances[seat.number - 1] = float(chance)
    return chances


def turning_points(turns: Sequence[Turn]) -> list[TurningPoint]:
    points = []
    for before, after in pairwise(turns):
        changes = [b - a for a, b in zip(before.win_chances, after.win_chances, strict=True)]
        # Between two seats every gain is the other's loss: name the one that played the turn.
        size, _, i = max(
            (round(abs(change), 9), i + 1 == after.seat, i) for i, change in enumerate(changes)
        )
        if size:
            chances = before.win_chances[i], after.win_chances[i]
            points.append(
                TurningPoint(
                    before.version, after.version, after.round, after.seat, i + 1, *chances
                )
            )
    points.sort(key=lambda point: -abs(point.chance_after - point.chance_before))
    return sorted(points[:TURNING_POINTS], key=lambda point: point.version)


def _turn(seen: View, round_: int, turn_seat: int) -> Turn:
    troops = [0] * (len(seen.seats) + 1)
    for owner, count in zip(seen.owners, seen.troops, strict=True):
        troops[owner] += count
    return Turn(
        seen.version,
        win_chances(seen),
        round_,
        turn_seat,
        troops[1:],
        [seen.owners.count(seat.number) for seat in seen.seats],
        [seat.income for seat in seen.seats],
    )


@cache
def _fitted_model() -> Model:
    return Model.load(MODEL_FILE)
