"""The figures of a match."""

from array import array
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, median

from kamchatka.bots.arena.match import GameResult


@dataclass(slots=True)
class Standing:
    bot: str
    wins: int = 0
    faults: int = 0
    first_fault: str = ""
    turn_seconds: "array[float]" = field(default_factory=lambda: array("f"))

    @property
    def median_turn_ms(self) -> float:
        return 1000 * median(self.turn_seconds or [0])

    @property
    def longest_turn_ms(self) -> float:
        return 1000 * max(self.turn_seconds, default=0)


class Standings:
    def __init__(self, bots: tuple[str, ...]) -> None:
        self.bots = [Standing(bot) for bot in bots]
        self.games = self.commands = self.rounds = self.capped = self.shared = 0

    def add(self, game: GameResult) -> None:
        self.games += 1
        self.commands += game.commands
        self.rounds += game.rounds
        self.capped += game.capped
        self.shared += game.shared
        for winner in () if game.shared else game.winners:
            self.bots[winner].wins += 1
        for standing, seconds, faults in zip(
            self.bots, game.turn_seconds, game.faults, strict=True
        ):
            standing.turn_seconds.extend(seconds)
            standing.faults += len(faults)
            if faults and not standing.first_fault:
                standing.first_fault = f"game {game.number}, {faults[0]}"

    def interval(self, standing: Standing) -> tuple[float, float]:
        return wilson(standing.wins, self.games)


def wilson(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate, which holds near 0 and 1 too."""
    z = NormalDist().inv_cdf(0.975)
    center = (wins + z * z / 2) / (games + z * z)
    spread = z * sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return max(0, center - spread), min(1, center + spread)
