"""What a seat must still take to win by its mission or by capitals."""

from collections.abc import Collection, Sequence

from kamchatka.bots.geography import Region, regions_of
from kamchatka.bots.phased import held_by
from kamchatka.rules import View


def resistance(view: View, territories: Sequence[int]) -> int:
    """Roughly the troops that it takes to conquer and man those that the viewer lacks."""
    return sum(view.troops[t] + 1 for t in territories if view.owners[t] != view.viewer_seat)


def capitals_of(view: View) -> list[int]:
    return [view.board.index[seat.capital] for seat in view.seats if seat.capital]


def posts_of(view: View, owners: Sequence[int], gains: Collection[int] = ()) -> list[int]:
    """The capitals, and the gates of the continents that the viewer holds with those gains."""
    posts = capitals_of(view)
    for region in regions_of(view.board):
        if all(owners[t] == view.viewer_seat or t in gains for t in region.territories):
            posts += region.gates
    return posts


def mission_regions(view: View) -> list[Region]:
    """The continents that the mission names, and the easiest of those that it leaves open."""
    goal = view.me.mission and view.me.mission.continents
    if not goal:
        return []
    regions = regions_of(view.board)
    others = [region for region in regions if region.id not in goal.continents]
    others.sort(key=lambda region: resistance(view, region.territories))
    return [region for region in regions if region.id in goal.continents] + others[
        : goal.any_others
    ]


def winning_targets(view: View) -> list[int]:
    """Empty where no particular territories win the game."""
    mission = view.me.mission
    if mission and mission.destroy_seat:
        wanted = held_by(view, mission.destroy_seat)
    elif mission:
        wanted = [t for region in mission_regions(view) for t in region.territories]
    elif view.capitals_to_win and view.round:
        own = view.board.index[view.me.capital]
        wanted = sorted(capitals_of(view), key=lambda t: (t != own, resistance(view, [t])))
        del wanted[view.capitals_to_win :]
    else:
        return []
    return [t for t in wanted if view.owners[t] != view.viewer_seat]
