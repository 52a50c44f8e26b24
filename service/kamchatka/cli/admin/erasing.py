"""`kamchatka admin erase`."""

from functools import partial

from kamchatka.cli.admin.running import OWNER, AdminFlags, PlayerId
from kamchatka.hosting.leftovers import remove_leftovers
from kamchatka.server.store.database import Database
from kamchatka.server.wiring import privacy_without_server
from kamchatka.v1.admin_pb2 import ErasePlayerRequest, ErasePlayerResponse


def erase(player_id: PlayerId, flags: AdminFlags) -> None:
    """Erase a player for good. It returns once that is done."""

    async def to_the_end(database: Database) -> ErasePlayerResponse:
        leftovers = partial(remove_leftovers, flags.data_dir, flags.redis_url)
        privacy = privacy_without_server(database, leftovers)
        answer = await privacy.ErasePlayer(ErasePlayerRequest(player_id=player_id), OWNER)
        await privacy.eraser.finish(answer.player_id)
        return answer

    answer = flags.run(to_the_end)
    flags.show(answer, f"Erased {answer.player_id}. Older backups and game files keep the name.")
