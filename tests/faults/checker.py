"""Holds what clients were told against the logs in Redis."""

from collections import defaultdict
from itertools import pairwise, zip_longest

from kamchatka.gamefile import verify
from kamchatka.rules import Refusal
from kamchatka.rules.events import ClockExtended, GameEnded, SeatTimedOut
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
        if mark not in made_by.get(request_id, ()) and mark not in testimony.at_risk:
            yield "lost", f"{game}: {request_id} was acknowledged as {mark}, which the log lacks"
    for seen in testimony.watched:
        # One that was shown an end which a failover then undid has stopped watching.
        shown = marks[: len(seen)] if seen and seen[-1] in testimony.at_risk else marks
        for saw, was in zip_longest(seen, shown):
            if saw != was and saw not in testimony.at_risk:
                yield "gap", f"{game}: a watcher saw {saw} where the log has {was}"
                break
    yield from _findings_on_time(game, [entry.move for entry in entries])
    for refusal in testimony.refusals:
        yield "refused", f"{game}: {refusal}"
    if not any(isinstance(event, GameEnded) for event in entries[-1].move.events):
        yield "stuck", f"{game}: it stands still at move {len(entries)}"
        return
    try:
        verify([entry.move for entry in entries])
    except Refusal as refusal:
        yield "unverified", f"{game}: {refusal}"


def findings_on_archive(game, before, after):
    for was, entry in zip_longest(before, after):
        if was != entry:
            yield "changed", f"{game}: archiving changed move {(was or entry).move.version}"
            return


def _findings_on_time(game, moves):
    """The turns are far longer than the players need."""
    given_until = moves[0].time
    for before, move in pairwise(moves):
        if move.time < before.time:
            yield "backwards", f"{game}: move {move.version} is older than the one before it"
        for event in move.events:
            if isinstance(event, SeatTimedOut):
                yield "timed out", f"{game}: move {move.version} took a turn away"
            elif isinstance(event, ClockExtended):
                if (event.seconds - 1) * 1000 > move.time - given_until:
                    yield "given twice", f"{game}: move {move.version} gives back too much time"
                given_until = move.time
