"""A tournament's table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations

from kamchatka.rules.modes.sides import count_sides
from kamchatka.tournament.outcome import Outcome
from kamchatka.tournament.ratings import Contest, Side, rate
from kamchatka.tournament.terms import Terms


@dataclass(slots=True)
class Standing:
    name: str
    bot: str
    place: int = 1
    games: int = 0
    wins: int = 0
    rating: int = 0
    rating_interval: tuple[int, int] = (0, 0)
    faults: int = 0
    forfeits: int = 0
    first_fault: str = ""


def standings(terms: Terms, outcomes: Collection[Outcome]) -> list[Standing]:
    """Best first. Entries with the same rating share a place."""
    table = {name: Standing(name, bot) for name, bot in terms.entries.items()}
    sides = count_sides(terms.seats, terms.rules.team_size)
    in_order = sorted(outcomes, key=lambda outcome: outcome.game)
    for outcome in in_order:
        _count(outcome, sides, table)
    contests = (contest for outcome in in_order for contest in _contests(outcome, sides))
    for name, rating in rate(list(table), contests).items():
        table[name].rating = round(rating.points)
        table[name].rating_interval = round(rating.low), round(rating.high)
    for entry in table.values():
        entry.place += sum(other.rating > entry.rating for other in table.values())
    return sorted(table.values(), key=lambda entry: (entry.place, -entry.wins, entry.faults))


def meetings(terms: Terms, outcomes: Collection[Outcome]) -> tuple[int, int]:
    """The fewest and the most games that any two entries have had together."""
    met = Counter(pair for game in outcomes for pair in combinations(sorted(set(game.seats)), 2))
    counts = [met[pair] for pair in combinations(sorted(terms.entries), 2)]
    return min(counts), max(counts)


def _count(outcome: Outcome, sides: int, table: dict[str, Standing]) -> None:
    for name in set(outcome.seats):
        table[name].games += 1
    if len({seat % sides for seat in outcome.winners}) == 1:
        for name in {outcome.seats[seat - 1] for seat in outcome.winners}:
            table[name].wins += 1
    for seat, (name, faults) in enumerate(zip(outcome.seats, outcome.faults, strict=True), 1):
        entry = table[name]
        entry.faults += len(faults)
        entry.forfeits += outcome.forfeited(seat)
        if faults and not entry.first_fault:
            entry.first_fault = f"game {outcome.game}, {faults[0]}"


def _contests(outcome: Outcome, sides: int) -> Iterator[tuple[Contest, float]]:
    """The winner has beaten the table, and a loser that played on has beaten one that forfeited."""
    members: dict[tuple[int, bool, bool], Side] = defaultdict(tuple)
    for seat, name in enumerate(outcome.seats, start=1):
        # Teams alternate round the table.
        members[seat % sides, seat in outcome.winners, outcome.forfeited(seat)] += (name,)
    winners = [key for key in members if key[1]]
    for winner in winners:
        others = tuple(side for key, side in members.items() if key != winner)
        yield Contest(members[winner], others), 1 / len(winners)
    played_on = [side for (_, won, forfeited), side in members.items() if not (won or forfeited)]
    for quitter in (side for (_, _, forfeited), side in members.items() if forfeited):
        for side in played_on:
            yield Contest(side, (quitter,)), 1 / len(played_on)
