"""`kamchatka` with a flaw put into its append, to show that the checker finds such flaws."""

import itertools
import os
from pathlib import Path

from kamchatka.cli.main import main
from kamchatka.server.store.log import APPENDED, GameLog

_sound_append = GameLog.append
_moves = itertools.count(1)


async def forgets_request_ids(log, game_id, head_id, entries, request, effects):
    is_play = entries[0].move.seat
    return await _sound_append(
        log, game_id, head_id, entries, None if is_play else request, effects
    )


async def acknowledges_without_writing(log, game_id, head_id, entries, request, effects):
    # Early in a game only: later, its watchers might wait for an end that they were never shown.
    move = entries[0].move
    if request and move.seat and move.version < 15 and next(_moves) % 5 == 0:
        return APPENDED
    return await _sound_append(log, game_id, head_id, entries, request, effects)


def add_broken_server(stack, flaw, *flags):
    server = stack.add_server(*flags, env={"FLAW": flaw})
    server.command[1:3] = ["-P", str(Path(__file__))]
    return server.restart()


if __name__ == "__main__":
    GameLog.append = globals()[os.environ["FLAW"]]
    main()
