"""Who is on whose side, and which territories face another side."""

from kamchatka.rules import View
from kamchatka.rules.seats import side_of


def friends_of(view: View, seat: int) -> tuple[int, ...]:
    """The seat and its allies."""
    return (view.rules.team_size and side_of(view.seats, seat)) or (seat,)


def rivals_of(view: View) -> list[int]:
    """The seats of other sides than the viewer's that can still win."""
    friends = friends_of(view, view.viewer_seat)
    return [seat.number for seat in view.seats if seat.can_win and seat.number not in friends]


def held_by(view: View, seat: int) -> list[int]:
    return [territory for territory, owner in enumerate(view.owners) if owner == seat]


def held_by_allies(view: View) -> list[int]:
    return [t for ally in view.allies_of(view.viewer_seat) for t in held_by(view, ally)]


def foes_of(view: View, territory: int) -> list[int]:
    """The territories of other sides that it can attack."""
    owners, friends = view.owners, friends_of(view, view.owners[territory])
    return [n for n in view.board.neighbors[territory] if owners[n] not in friends]


def threats_to(view: View, territory: int) -> list[int]:
    """The territories of other sides that can attack it: its foes, but for one-way borders."""
    owners, friends = view.owners, friends_of(view, view.owners[territory])
    return [n for n in view.board.attackers[territory] if owners[n] not in friends]


def is_inland(view: View, territory: int) -> bool:
    return not foes_of(view, territory) and not (
        view.board.has_one_way_borders and threats_to(view, territory)
    )
