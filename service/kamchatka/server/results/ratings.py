"""What a rated game does to the ratings of its players."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from kamchatka.storage.v1.results_pb2 import Result

_MODEL = PlackettLuce()
_PROVISIONAL_SIGMA = 7
# Puts a newcomer at 1500.
_POINTS_PER_MU = 60


class Skill(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def rating(self) -> int:
        return round(self.mu * _POINTS_PER_MU)

    @property
    def provisional(self) -> bool:
        return self.sigma > _PROVISIONAL_SIGMA


def rated(result: Result, before: Mapping[str, Skill]) -> dict[str, Skill]:
    """The skill of each of its players after that game.

    Teams are rated as they sat down. A seat that left its team is rated as if all the team had
    finished in that seat's place. As a team of one it would be expected to lose, and so would lose
    less by leaving than by staying.
    """
    by_team: dict[int, dict[str, int]] = {}
    for number, seat in enumerate(result.seats, 1):
        by_team.setdefault(seat.team or -number, {})[seat.player_id] = seat.counted_place
    teams = list(by_team.values())
    team_places = [min(team.values()) for team in teams]

    def outcome(places: list[int]) -> dict[str, Skill]:
        ratings = [[_MODEL.rating(*before[player_id]) for player_id in team] for team in teams]
        return {
            player_id: Skill(rating.mu, rating.sigma)
            for team, new in zip(teams, _MODEL.rate(ratings, ranks=[*places]), strict=True)
            for player_id, rating in zip(team, new, strict=True)
        }

    after = outcome(team_places)
    for index, team in enumerate(teams):
        for player_id, place in team.items():
            if place != team_places[index]:
                alone = [*team_places[:index], place, *team_places[index + 1 :]]
                after[player_id] = outcome(alone)[player_id]
    return after
