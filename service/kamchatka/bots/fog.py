"""Filling the fog with a guess, from nothing but the view."""

from collections import Counter
from dataclasses import replace
from random import Random

from kamchatka.bots.geography import distances, regions_of
from kamchatka.rules import HIDDEN, Seat, SeatKind, View
from kamchatka.rules.board import mask_of
from kamchatka.rules.options import STARTING_TROOPS
from kamchatka.rules.seats import side_of

# Up to this round the land still lies about as it was dealt. Later, armies hold together.
_SCATTERED_ROUNDS = 2
# In the arena a rival has about this share of its first troops through most of a game. A bot that
# takes its rivals to grow as it does hides in a corner, and wins less.
_USUAL_STRENGTH = 0.7
# How far a random guess at an army's troops may stray from the likely number.
_STRAY = 0.4
# How often a random guess doubts that a continent is one army's.
_DOUBT = 0.3


def fill_fog(view: View, random: Random | None = None) -> View:
    """The view with a plausible owner, troops, income and reserve wherever the fog hides one.

    All that was seen stays, and so does `legal`. Every army that is still in holds some land.
    Without `random`, the same view always gives the same guess. One with nothing hidden is
    returned as it is.
    """
    if not view.rules.fog or not (
        HIDDEN in view.owners or any(seat.income == HIDDEN for seat in view.seats)
    ):
        return view
    friends = side_of(view.seats, view.viewer_seat)
    unknown = [s for s in view.seats if not s.eliminated and s.number not in friends]
    depth = distances(view.board, [t for t, owner in enumerate(view.owners) if owner != HIDDEN])
    deepest_first = [t for t, owner in enumerate(view.owners) if owner == HIDDEN]
    if random:
        random.shuffle(unknown)
        random.shuffle(deepest_first)
    deepest_first.sort(key=lambda t: -depth[t])
    owners = _owners(view, unknown, deepest_first, random)
    troops = [1 if count == HIDDEN else count for count in view.troops]
    for seat in unknown:
        if hidden := [t for t in deepest_first if owners[t] == seat.number]:
            counted = sum([n for n, o in zip(troops, owners, strict=True) if o == seat.number])
            stray = random.uniform(-_STRAY, _STRAY) if random else 0
            spare = max(0, round(_likely_troops(view, seat) * (1 + stray)) - counted)
            troops[_main_army(view, owners, hidden)] += spare
    seats = tuple([_with_income(view, seat, owners) for seat in view.seats])
    return replace(view, owners=tuple(owners), troops=tuple(troops), seats=seats)


def _owners(
    view: View, unknown: list[Seat], deepest_first: list[int], random: Random | None
) -> list[int]:
    """The army with the least land takes the next territory, so that none looks easy to finish."""
    board, owners = view.board, list(view.owners)
    # Deep in the fog is where an army that is nowhere in sight must be.
    free = deepest_first[:]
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
        likely = len(holders) == 1 and holders <= near.keys() and len(lacking) <= view.round
        if likely and not (random and random.random() < _DOUBT):
            for territory in lacking:
                give(territory, *holders)
    growing = [] if scattered else list(near)
    while free and growing:
        army = min(growing, key=land.__getitem__)
        near[army] = [t for t in near[army] if owners[t] == HIDDEN]
        if near[army]:
            give(random.choice(near[army]) if random else near[army][0], army)
        else:
            growing.remove(army)
    for territory in sorted(free):
        give(territory, min(near, key=land.__getitem__))
    return owners


def _likely_troops(view: View, seat: Seat) -> float:
    playing = sum(s.kind is not SeatKind.NEUTRAL for s in view.seats)
    start = view.board.scaled(STARTING_TROOPS[playing])
    if not view.round:
        return start - _own_reserve(view)
    # An army that gets no new troops can only have shrunk.
    return start * _USUAL_STRENGTH if seat.can_win else start / (1 + view.round / 10)


def _main_army(view: View, owners: list[int], hidden: list[int]) -> int:
    """Most hidden territories hold one troop. An army's others are put at its farthest front."""
    attackers = view.board.attackers
    return next((t for t in hidden if any(owners[n] != owners[t] for n in attackers[t])), hidden[0])


def _with_income(view: View, seat: Seat, owners: list[int]) -> Seat:
    if seat.income != HIDDEN:
        return seat
    held = mask_of([t for t, owner in enumerate(owners) if owner == seat.number])
    income = view.board.income(held) if seat.can_win else 0
    return replace(seat, income=income, reserve=0 if view.round else _own_reserve(view))


def _own_reserve(view: View) -> int:
    """In the setup, all have about as many troops left to place."""
    return max(0, view.me.reserve) if view.viewer_seat else 0
