"""Holds what clients were told against the logs in Redis."""

from collections import defaultdict
from itertools import zip_longest

from kamchatka.gamefile import verify
from kamchatka.rules import Refusal
from kamchatka.rules.events import GameEnded
from kamchatka.server.store.log import GameLog
from tests.faults.routes import mark_of


async def read_log(database, game_id):
    return await GameLog(database).read(game_id, 1, 100_000)


def findings(testimony, entries):
    """Each is (its kind, a sentence). A sound game has none."""
    game, marks = testimony.game_id, [mark_of(entry.move) for entry in entries]
    made_by = defaultdict(list)
    for entry, mark in zip(entries, marks, strict=True):
        made_by[entry.request_id].append(mark)

    for request_id, made in made_by.items():
        if request_id and len(made) > 1:
            yield "repeated", f"{game}: {request_id} made the moves {made}"
    for request_id, mark in testimony.acknowledged:
        if mark not in made_by.get(request_id, ()):
            yield "lost", f"{game}: {request_id} was acknowledged as {mark}, which the log lacks"
    for seen in testimony.watched:
        if seen != marks:
            saw, was = next(pair for pair in zip_longest(seen, marks) if pair[0] != pair[1])
            yield "gap", f"{game}: a watcher saw {saw} where the log has {was}"
    for refusal in testimony.refusals:
        yield "refused", f"{game}: {refusal}"
    if not any(isinstance(event, GameEnded) for event in entries[-1].move.events):
        yield "stuck", f"{game}: it stands still at move {len(entries)}"
        return
    try:
        verify([entry.move for entry in entries])
    except Refusal as refusal:
        yield "unverified", f"{game}: {refusal}"
