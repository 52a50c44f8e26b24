"""What a seat must still take to win by its mission, by capitals or by a share."""

from collections.abc import Collection, Sequence
from heapq import heapify, heappop, heappush

from kamchatka.bots.geography import Region, regions_of
from kamchatka.bots.sides import friends_of, held_by, rivals_of
from kamchatka.rules import View

# So many territories short of the share that wins, on a board of the classic size.
_NEAR_SHARE = 6


def resistance(view: View, territories: Sequence[int]) -> int:
    """Roughly the troops that it takes to conquer and man those that the viewer's side lacks."""
    friends = friends_of(view, view.viewer_seat)
    return sum(view.troops[t] + 1 for t in territories if view.owners[t] not in friends)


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
    elif view.rules.win_percent and view.round:
        wanted = _way_to_share(view)
    else:
        return []
    friends = friends_of(view, view.viewer_seat)
    return [t for t in wanted if view.owners[t] not in friends]


def short_of_share(view: View, seat: int) -> int:
    """The territories that the seat's side has yet to take. 0 in a game with no win by share."""
    if not view.rules.win_percent:
        return 0
    return view.territories_to_win - sum(map(view.owners.count, friends_of(view, seat)))


def is_near_share(view: View, seat: int) -> bool:
    return bool(view.rules.win_percent) and (
        short_of_share(view, seat) <= view.board.scaled(_NEAR_SHARE)
    )


def rivals_near_share(view: View) -> list[int]:
    """Those that must lose land now, if the game is to go on."""
    if not view.rules.win_percent:
        return []
    return [rival for rival in rivals_of(view) if is_near_share(view, rival)]


def _way_to_share(view: View) -> list[int]:
    """Enough weak territories, spreading out from the viewer's armies. Empty if it is walled in."""
    troops, friends = view.troops, friends_of(view, view.viewer_seat)

    def attacks(source: int, army: int) -> list[tuple[float, int, int]]:
        return [
            (troops[t] - min(army, 8) / 2, t, army - troops[t] - 1)
            for t in view.board.neighbors[source]
            if view.owners[t] not in friends
        ]

    queue = [attack for t in held_by(view, view.viewer_seat) for attack in attacks(t, troops[t])]
    heapify(queue)
    taken: list[int] = []
    needed = short_of_share(view, view.viewer_seat)
    while queue and len(taken) < needed:
        _, target, army = heappop(queue)
        if target not in taken:
            taken.append(target)
            for attack in attacks(target, army):
                heappush(queue, attack)
    return taken if len(taken) == needed else []
