"""`kamchatka` with a flaw put into its append, to show that the checker finds such flaws."""

import os
import re
from collections import Counter
from pathlib import Path

from kamchatka.cli.main import main
from kamchatka.server.store.log import APPENDED, GameLog

_sound_append = GameLog.append
_dropped = set()


async def forgets_request_ids(log, game_id, head_id, entries, request, effects):
    if not (request and entries[0].move.seat):
        return await _sound_append(log, game_id, head_id, entries, request, effects)
    outcome = await _sound_append(log, game_id, head_id, entries, None, effects)
    if outcome == APPENDED:
        print(f"flaw: forgot {request.id}", flush=True)
    return outcome


async def acknowledges_without_writing(log, game_id, head_id, entries, request, effects):
    # Early in a game only: later, its watchers might wait for an end that they were never shown.
    move = entries[0].move
    if request and move.seat and move.version < 15 and game_id not in _dropped:
        _dropped.add(game_id)
        print(f"flaw: dropped {request.id}", flush=True)
        return APPENDED
    return await _sound_append(log, game_id, head_id, entries, request, effects)


def harmed_requests(servers):
    """The ids of those on which a flaw has fired, by the servers' own account."""
    told = Counter(re.findall(r"flaw: (\w+) (request \d+)\n", "".join(s.log for s in servers)))
    return {request for (verb, request), times in told.items() if verb == "dropped" or times > 1}


def add_broken_server(stack, flaw, *flags):
    server = stack.add_server(*flags, env={"FLAW": flaw})
    server.command[1:3] = ["-P", str(Path(__file__))]
    return server.restart()


if __name__ == "__main__":
    GameLog.append = globals()[os.environ["FLAW"]]
    main()
