"""Writes the fixtures of a new stored format: `python -m tests.formats.make`.

A format's fixtures stand for what its users have on their disks, so they are never made again.
"""

import asyncio
import gzip
import json
import tempfile
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from kamchatka.rules.edition import LATEST
from kamchatka.server.backup.take import take_backup
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import key
from tests.formats.playing import play_until
from tests.server.push_service import MockPushService
from tests.server.rpcs import Caller, open_table
from tests.stack.stack import Stack

GAMES = {
    "classic": {"bots": 1, "mode": "MODE_CLASSIC", "setup": "SETUP_CLAIM"},
    "secret-mission": {"bots": 2, "mode": "MODE_SECRET_MISSION", "setup": "SETUP_UNSPECIFIED"},
    "two-player": {"mode": "MODE_TWO_PLAYER", "card_values": "CARD_VALUES_FIXED"},
    "capitals": {"bots": 2, "mode": "MODE_CAPITALS", "fortify": "FORTIFY_RULE_ADJACENT"},
}
STORED_IN_ROUND = 5
ASK = {"set_defense": {"defense": "DEFENSE_ASK"}}


def as_dict(message):
    return MessageToDict(message, preserving_proto_field_name=True)


def write(path, value):
    path.write_bytes(gzip.compress(json.dumps(value, indent=1).encode(), mtime=0))


def half_played(stranger, rules):
    """The game's id and its two players."""
    while True:
        players = [stranger.new_player(name) for name in ("Åse & <b>", "Błażej 🐻")]
        game_id = open_table(*players, round_limit=STORED_IN_ROUND + 1, **rules)
        players[1].Play(game_id=game_id, command=ASK, request_id="ask")
        game = play_until(players, game_id, lambda game: game.round >= STORED_IN_ROUND)
        if game.waiting_for:
            return game_id, players


def stored(client, game_id, players):
    """The game's keys, as the commands that bring them back. Bytes are written as Latin-1."""
    log, listing = key("log", game_id), key("listing", game_id)
    commands = [["XADD", log, entry_id, *flat(fields)] for entry_id, fields in client.xrange(log)]
    commands.append(["SET", listing, client.get(listing)])
    for name in [key("requests", game_id), *(key("player", player.id) for player in players)]:
        commands.append(["HSET", name, *flat(client.hgetall(name))])
    return [[w if isinstance(w, str) else w.decode("latin-1") for w in words] for words in commands]


def flat(fields):
    return [word for pair in fields.items() for word in pair]


def served(player, game_id):
    versions = range(1, player.GetGame(game_id=game_id).game.version + 1)
    return [as_dict(player.GetGame(game_id=game_id, version=n).game) for n in versions]


async def back_up(url, path):
    database = await Database.connect(url)
    await take_backup(database, path)
    await database.close()
    await asyncio.to_thread(path.chmod, 0o644)


def make(folder, stack, push_service):
    stranger = Caller(
        stack.add_server("--no-rate-limits", "--push-service", push_service.origin).grpc
    )
    for name, rules in GAMES.items():
        game_id, players = half_played(stranger, rules)
        fixture = {
            "game_id": game_id,
            "tokens": [player.token for player in players],
            "redis": stored(stack.redis.client(), game_id, players),
            "served": served(players[0], game_id),
        }
        write(folder / f"{name}.json.gz", fixture)

    # The last game's players go on to use all else that is stored.
    host, guest = players
    finished = open_table(host, guest, bots=1, round_limit=5)
    play_until(players, finished, lambda game: False)
    export = b"".join(part.chunk for part in host.ExportGame(game_id=finished))
    (folder / "export.json").write_bytes(export)
    on_the_clock = open_table(host, guest, turn_seconds=3600)
    guest.SendChat(game_id=game_id, text="Powodzenia!")
    guest.SendChat(game_id=game_id, to_seat=1, text="Rozejm?")
    host.SubscribePush(**push_service.subscription(), language="nb")
    expected = {
        "tokens": [host.token, guest.token],
        "recovery_key": host.CreateRecoveryKey().key,
        "push_key": host.GetServer().push_key,
        "devices": as_dict(host.ListDevices()),
        "games": [game.id for game in host.ListGames().games],
        "in_play": game_id,
        "chat": as_dict(host.ListChat(game_id=game_id)),
        "on_the_clock": on_the_clock,
        "finished": as_dict(host.GetGame(game_id=finished).game),
    }
    write(folder / "backup-contents.json.gz", expected)
    asyncio.run(back_up(stack.redis.url, folder / "backup.gz"))


if __name__ == "__main__":
    target = Path(__file__).with_name(str(LATEST.format))
    if target.exists():
        raise SystemExit(
            f"The fixtures of format {LATEST.format} exist, and must stay as they are."
        )
    target.mkdir()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Stack(Path(scratch)) as own,
        MockPushService() as mock,
    ):
        make(target, own, mock)
