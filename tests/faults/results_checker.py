"""Holds the results against the logs, and the kept standings against the results."""

import asyncio
from collections import Counter, defaultdict
from dataclasses import dataclass

from openskill.models import PlackettLuce

from kamchatka.rules.events import GameEnded
from kamchatka.server.results.keys import RECORDS
from kamchatka.server.results.ledger import Ledger
from kamchatka.server.store.outbox import Outbox
from kamchatka.storage.v1.results_pb2 import Record
from tests.server.results.made_up import results_in, whole_tally


@dataclass
class Counted:
    results: list
    kept: dict
    rebuilt: dict


async def read_counted(database):
    """Once the servers have emptied the outbox."""
    async with asyncio.timeout(120):
        while await Outbox(database).oldest():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    while True:
        results, kept = await results_in(database), await whole_tally(database)
        await Ledger(database).rebuild()
        rebuilt = await whole_tally(database)
        # A server's search for earlier games may still be finding the archiving test's copies.
        if await results_in(database) == results:
            return Counted(results, kept, rebuilt)


def findings_on_results(games, counted):
    times = Counter(result.game_id for result in counted.results)
    by_id = {result.game_id: result for result in counted.results}
    for testimony, entries in games:
        game = testimony.game_id
        ends = [e for entry in entries for e in entry.move.events if isinstance(e, GameEnded)]
        if times[game] != len(ends):
            yield "miscounted", f"{game}: it ended {len(ends)} times, and counts {times[game]}"
        elif ends:
            first = [n for n, seat in enumerate(by_id[game].seats, 1) if seat.place == 1]
            if tuple(first) != ends[0].winners:
                yield "miscounted", f"{game}: its result has other winners than its log"
    if counted.kept != counted.rebuilt:
        yield "drifted", "the standings that were kept are not those that the results make"
    records = {p.decode(): Record.FromString(r) for p, r in counted.kept[RECORDS].items()}
    kept = {p: (r.mu, r.sigma) for p, r in records.items() if r.rated_games}
    if kept != _ratings_by_openskill(counted.results):
        yield "drifted", "the ratings that were kept are not OpenSkill's"


def _ratings_by_openskill(results):
    model = PlackettLuce()
    ratings = defaultdict(model.rating)
    for seats in (result.seats for result in results if result.rated):
        teams = [[ratings[seat.player_id]] for seat in seats]
        for seat, (new,) in zip(seats, model.rate(teams, [s.place for s in seats]), strict=True):
            ratings[seat.player_id] = new
    return {player: (rating.mu, rating.sigma) for player, rating in ratings.items()}
