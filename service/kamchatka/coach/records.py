"""What the coach says. coach.proto explains each field. The client gives these too."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import prod

from kamchatka.rules.named import Named


class StepKind(Named):
    UNSPECIFIED = 0
    TRADE = 1
    PLACE = 2
    ATTACK = 3
    OCCUPY = 4
    FORTIFY = 5


@dataclass(frozen=True, slots=True)
class PlanStep:
    kind: StepKind
    source: str = ""
    target: str = ""
    troops: int = 0
    staying: int = 0
    cards: tuple[str, ...] = ()
    attackers: int = 0
    defenders: int = 0
    odds: float = 0
    conquers: bool = False


class ReasonCode(Named):
    UNSPECIFIED = 0
    OPEN_TO_ELIMINATION = 1
    CONTINENT_NOT_HELD = 2
    POOR_ODDS = 3
    MISSED_ELIMINATION = 4
    NO_CARD = 5
    TROOPS_INLAND = 6
    TRADED_EARLY = 7
    TRADED_LATE = 8
    RIVAL_WOUNDED = 9
    MISSED_WIN = 10
    SPREAD_THIN = 11
    MISSED_CONTINENT = 12
    RIVAL_CONTINENT_LEFT = 13
    TROOPS_SCATTERED = 14
    STRONGER_PLAN = 15


@dataclass(frozen=True, slots=True)
class TurnReason:
    code: ReasonCode
    seat: int = 0
    source: str = ""
    territory: str = ""
    continent: str = ""
    troops: int = 0
    defenders: int = 0
    territories: int = 0
    cards: int = 0
    odds: float = 0


class Verdict(Named):
    UNSPECIFIED = 0
    GOOD = 1
    INACCURACY = 2
    MISTAKE = 3
    BLUNDER = 4


@dataclass(frozen=True, slots=True)
class TurnReview:
    start_version: int
    version: int
    round: int
    chance_before: float
    chance_after: float
    luck: float
    skill: float
    loss: float
    verdict: Verdict
    reasons: tuple[TurnReason, ...]
    played: tuple[PlanStep, ...]
    better: tuple[PlanStep, ...]
    chance_better: float
    defense_luck: float
    stand_in: bool


@dataclass(frozen=True, slots=True)
class Review:
    turns: tuple[TurnReview, ...]
    seat: int
    turn_count: int
    accuracy: float
    luck: float
    best_turn: int
    worst_turns: tuple[int, ...]


def attacks_in(steps: Iterable[PlanStep]) -> list[PlanStep]:
    return [step for step in steps if step.kind is StepKind.ATTACK]


def odds_of(steps: Iterable[PlanStep]) -> float:
    """That all their conquests are made."""
    return prod(step.odds for step in steps if step.conquers)
