"""Odds, and the story of a finished game. analysis.proto explains each field."""

from dataclasses import dataclass


@dataclass(slots=True)
class Odds:
    win_chance: float
    expected_attacker_losses: float
    expected_defender_losses: float


@dataclass(slots=True)
class StepOdds:
    win_chance: float
    expected_troops: float


@dataclass(slots=True)
class TurnAnalysis:
    version: int
    win_chances: tuple[float, ...]
    round: int
    seat: int
    troops: tuple[int, ...]
    territories: tuple[int, ...]
    income: tuple[int, ...]
    side_chances: tuple[float, ...] = ()


@dataclass(slots=True)
class TurningPoint:
    start_version: int
    version: int
    round: int
    turn_seat: int
    seat: int
    chance_before: float
    chance_after: float


@dataclass(slots=True)
class Luck:
    rolls: int
    losses: int
    expected_losses: float
    tail_chance: float


@dataclass(slots=True)
class SeatLuck:
    seat: int
    attacking: Luck
    defending: Luck
    overall: Luck
    faces: tuple[int, ...]


@dataclass(slots=True)
class TeamLuck:
    team: int
    attacking: Luck
    defending: Luck
    overall: Luck


@dataclass(slots=True)
class Analysis:
    turns: tuple[TurnAnalysis, ...]
    turning_points: tuple[TurningPoint, ...]
    luck: tuple[SeatLuck, ...]
    team_luck: tuple[TeamLuck, ...] = ()
