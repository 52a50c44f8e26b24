"""Filling the fog with a guess, from nothing but the view."""

from collections import Counter
from dataclasses import replace

from kamchatka.bots.geography import distances, regions_of
from kamchatka.rules import HIDDEN, Seat, SeatKind, View
from kamchatka.rules.options import STARTING_TROOPS
from kamchatka.rules.seats import side_of

# Up to this round the land still lies about as it was dealt. Later, armies hold together.
_SCATTERED_ROUNDS = 2
# Of an army's spare troops, a territory at its front gets so many times the share of one inland.
_FRONT_WEIGHT = 3


def fill_fog(view: View) -> View:
    """The view with a plausible owner, troops, income and reserve wherever the fog hides one.

    All that was seen stays, and so does `legal`. Every army that is still in holds some land. The
    same view always gives the same guess, and one with nothing hidden is returned as it is.
    """
    if not view.rules.fog or not (
        HIDDEN in view.owners or any(seat.income == HIDDEN for seat in view.seats)
    ):
        return view
    friends = side_of(view.seats, view.viewer_seat)
    unknown = [s for s in view.seats if not s.eliminated and s.number not in friends]
    owners = _owners(view, unknown)
    troops = [1 if count == HIDDEN else count for count in view.troops]
    for seat in unknown:
        _man(view, seat.number, _likely_troops(view, seat, friends), owners, troops)
    seats = tuple([_with_income(view, seat, owners) for seat in view.seats])
    return replace(view, owners=tuple(owners), troops=tuple(troops), seats=seats)


def _owners(view: View, unknown: list[Seat]) -> list[int]:
    """The army with the least land takes the next territory, so that none looks easy to finish."""
    board, owners = view.board, list(view.owners)
    # The deepest in the fog come first: that is where an army that is nowhere in sight must be.
    depth = distances(board, [t for t, owner in enumerate(owners) if owner != HIDDEN])
    free = sorted((t for t, o in enumerate(owners) if o == HIDDEN), key=lambda t: -depth[t])
    land = Counter(owners)
    near: dict[int, list[int]] = {seat.number: [] for seat in unknown}
    for territory, owner in enumerate(owners):
        if owner in near:
            near[owner] += board.neighbors[territory]

    def give(territory: int, army: int) -> None:
        owners[territory] = army
        free.remove(territory)
        land[army] += 1
        near[army] += board.neighbors[territory]

    homes = {s.number: board.index[s.capital] for s in unknown if s.capital}
    for army in sorted(near, key=land.__getitem__):
        if homes.get(army) in free:
            give(homes[army], army)
        elif free and not land[army]:
            give(free[0], army)
    scattered = view.round <= _SCATTERED_ROUNDS
    for region in () if scattered else regions_of(board):
        # A continent in which only one army shows is likely all its own, at a territory a round.
        holders = {owners[t] for t in region.territories} - {HIDDEN}
        lacking = [t for t in region.territories if owners[t] == HIDDEN]
        if len(holders) == 1 and holders <= near.keys() and len(lacking) <= view.round:
            for territory in lacking:
                give(territory, *holders)
    growing = [] if scattered else list(near)
    while free and growing:
        army = min(growing, key=land.__getitem__)
        near[army] = [t for t in near[army] if owners[t] == HIDDEN]
        if near[army]:
            give(near[army][0], army)
        else:
            growing.remove(army)
    for territory in sorted(free):
        give(territory, min(near, key=land.__getitem__))
    return owners


def _likely_troops(view: View, seat: Seat, friends: tuple[int, ...]) -> float:
    """Between what an army starts with and what the viewer's side has for each of its seats."""
    playing = sum(s.kind is not SeatKind.NEUTRAL for s in view.seats)
    start = view.board.scaled(STARTING_TROOPS[playing])
    standing = [friend for friend in friends if not view.seats[friend - 1].eliminated]
    if not standing:
        return start
    ours = sum([n for n, o in zip(view.troops, view.owners, strict=True) if o in standing])
    if not view.round:
        return ours / len(standing)
    # An army that gets no new troops can only have shrunk.
    return (start + ours / len(standing)) / 2 if seat.can_win else start / (1 + view.round / 10)


def _man(view: View, army: int, total: float, owners: list[int], troops: list[int]) -> None:
    """Puts what the army seems to lack of its total on its hidden territories."""
    held = [t for t, owner in enumerate(owners) if owner == army]
    weights = {
        t: _FRONT_WEIGHT if any(owners[n] != army for n in view.board.attackers[t]) else 1
        for t in held
        if view.owners[t] == HIDDEN
    }
    spare, left = max(0, round(total) - sum([troops[t] for t in held])), sum(weights.values())
    for territory, weight in weights.items():
        share = spare * weight // left
        troops[territory] += share
        spare, left = spare - share, left - weight


def _with_income(view: View, seat: Seat, owners: list[int]) -> Seat:
    if seat.income != HIDDEN:
        return seat
    held = sum([1 << t for t, owner in enumerate(owners) if owner == seat.number])
    income = view.board.income(held) if seat.can_win else 0
    return replace(seat, income=income, reserve=0 if view.round else _own_reserve(view))


def _own_reserve(view: View) -> int:
    """In the setup, all have about as many troops left to place."""
    return max(0, view.me.reserve) if view.viewer_seat else 0
