"""Writes the fixtures of a new stored format: `python -m tests.formats.make`.

A format's fixtures stand for what its users have on their disks, so they are never made again.
"""

import asyncio
import gzip
import shutil
import tempfile
from pathlib import Path

from kamchatka.rules.edition import LATEST
from kamchatka.server.backup.take import take_backup
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from tests.formats.browser import used_browser
from tests.formats.club import Club
from tests.formats.fixtures import answer, folder_of, write
from tests.formats.games import UNDER_WAY, won_by_share
from tests.server.archive.putting_away import wait_until_put_away
from tests.server.games.tables import exported
from tests.server.push_service import MockPushService
from tests.server.rpcs import Caller
from tests.stack.stack import Stack


def commands_for(client, name):
    """Those that bring the key back."""
    match client.type(name):
        case b"stream":
            return [["XADD", name, id_, *flat(fields)] for id_, fields in client.xrange(name)]
        case b"hash":
            return [["HSET", name, *flat(client.hgetall(name))]]
        case b"string":
            return [["SET", name, client.get(name)]]
    return []


def flat(fields):
    return [word for pair in fields.items() for word in pair]


def stored_game(client, game_id, players, stranger):
    """The game's keys, and what its players and a spectator are told of it."""
    game = players[0].GetGame(game_id=game_id).game
    names = [key(kind, game_id) for kind in ("log", "listing", "requests")]
    names += [key("board", game.rules.board_id), *(key("player", p.id) for p in players)]
    commands = [words for name in names for words in commands_for(client, name)]
    answers = []
    for caller in (*players, stranger):
        answers.append(answer(caller, "ListMoves", game_id=game_id, page_size=1000))
        for version in sorted({1, (game.version + 1) // 2, game.version}):
            answers.append(answer(caller, "GetGame", game_id=game_id, version=version))
    return {
        "game_id": game_id,
        "tokens": [player.token for player in players],
        "redis": [[w if isinstance(w, str) else w.decode("latin-1") for w in c] for c in commands],
        "answers": answers,
    }


def make_games(folder, stack):
    stranger, client = Caller(stack.grpc), stack.redis.client()

    def two_players():
        return [stranger.new_player(name) for name in ("Åse & <b>", "Błażej 🐻")]

    for name, play in UNDER_WAY.items():
        players = two_players()
        write(folder, name, stored_game(client, play(*players), players, stranger))

    players = two_players()
    game_id = won_by_share(*players)
    wait_until_put_away(client, game_id)
    # The link to a rematch is appended to the archive, as its tail.
    players[0].Rematch(game_id=game_id)
    write(folder, "archived", stored_game(client, game_id, players, stranger))
    (folder / "export.json.gz").write_bytes(gzip.compress(exported(stranger, game_id), mtime=0))


def make_backup(folder, stack):
    with MockPushService() as push_service:
        flags = ("--public-url", "https://club.example.org", "--push-service", push_service.origin)
        stack.server = stack.add_server("--no-rate-limits", *flags)
        club = Club(Caller(stack.grpc), stack.redis, push_service)
        write(folder, "browser", used_browser(stack.url))
        wait_until_put_away(stack.redis.client(), club.stopped)
        write(folder, "backup-contents", club.contents())
        asyncio.run(back_up(stack.redis.url, folder / "backup.gz"))


async def back_up(url, path):
    database = await Database.connect(url)
    await take_backup(database, path)
    await database.close()
    await asyncio.to_thread(path.chmod, 0o644)


def main():
    if (target := folder_of(LATEST.format)).exists():
        raise SystemExit(f"The fixtures of format {target.name} exist, and must stay as they are.")
    with tempfile.TemporaryDirectory() as scratch:
        (draft := Path(scratch, "draft")).mkdir()
        for make in (make_games, make_backup):
            with Stack(Path(scratch, make.__name__)) as stack:
                make(draft, stack)
        shutil.copytree(draft, target)


if __name__ == "__main__":
    main()
