"""After an erasure the name is in no answer and no file of `kamchatka serve`. Before, it is."""

import itertools
import json
from types import SimpleNamespace

import httpx
import pytest
import redis

from kamchatka.hosting.data_folder import DataFolder
from kamchatka.server.players.erased import ERASED_KEY
from kamchatka.server.store.keys import key
from kamchatka.v1.game_pb2 import PHASE_FINISHED, PHASE_LOBBY
from tests.api.callers import METHODS, ROUTES, GrpcCaller, Refused, request_class
from tests.server.archive.putting_away import wait_until_put_away
from tests.server.erasure.scene import NAME, SAYING, WORDS, Scene
from tests.server.erasure.traces import hiding_places, in_folder
from tests.server.games.tables import exported, imported
from tests.server.rpcs import first_with, refused
from tests.stack.process import wait_until
from tests.stack.serve import Serve

# What each call is given beside ids, so that it tells all that it can.
ASKING = {
    "GetGame": [{}, {"version": 1}, {"version": 2}, {"version": 3}],
    "WatchGame": [{"after_version": 0, "after_chat_id": "0"}],
}


def answers(serve, scene, token):
    """What every call that reads says, about every game, board and player that it can name."""
    caller = GrpcCaller(serve)
    caller.token = token
    ids = {
        "game_id": [*scene.games.values(), scene.own_import],
        "player_id": [scene.zed.id, scene.ann.id],
        "board_id": [board.id for board in scene.bob.ListBoards().boards if not board.built_in],
    }
    for name, method in METHODS.items():
        if ROUTES[name][0] != "GET":
            continue
        fields = [field for field in ids if field in method.input_type.fields_by_name]
        named = [{field: value} for field in fields for value in ids[field]]
        for given, more in itertools.product([{}, *named], ASKING.get(name, [{}])):
            try:
                if name.startswith("Export"):
                    request = request_class(name)(**given)
                    parts = caller.send(name, request.SerializeToString())
                    answer = b"".join(part.chunk for part in parts).decode()
                else:
                    answer = getattr(caller, name)(**given, **more)
                    answer = next(answer) if name.startswith("Watch") else answer
            except Refused as refusal:
                answer = vars(refusal)
            yield name, json.dumps(answer).encode()
    caller.close()
    for game_id in scene.games.values():
        yield "the game's page", httpx.get(f"{serve.url}/g/{game_id}", trust_env=False).content


def telling(serve, scene):
    found = itertools.chain(*(answers(serve, scene, p.token) for p in (scene.ann, scene.bob)))
    return {name for name, answer in found if hiding_places(answer, WORDS)}


@pytest.fixture(scope="module")
def erased(tmp_path_factory):
    serve = Serve(tmp_path_factory.mktemp("erasure"), "--no-rate-limits").start()
    try:
        folder, scene = DataFolder(serve.data_dir), Scene(serve.grpc)
        store = redis.Redis(unix_socket_path=str(folder.socket("redis")))
        store.hset(key("player", scene.ann.id), "admin", 1)
        wait_until_put_away(store, scene.games["ended"], scene.games["on its board"])
        store.bgrewriteaof()
        wait_until(lambda: not store.info()["aof_rewrite_in_progress"], "the rewrite")
        scene.zed.SendChat(game_id=scene.games["in play"], text=SAYING)
        (folder.redis / "cut-20260101-000000-x.aof").write_text(NAME)
        (folder.redis / "damaged-20260101-000000-x").mkdir()
        (folder.redis / "damaged-20260101-000000-x" / "appendonly.aof").write_text(NAME)
        before = SimpleNamespace(
            answers=telling(serve, scene),
            files=in_folder(serve.data_dir, WORDS),
            states=scene.verified(scene.ann),
        )
        watched = scene.ann.WatchGame(game_id=scene.games["ended"])
        listed = scene.ann.WatchGames()
        next(watched), next(listed)

        bearer = {"Authorization": f"Bearer {scene.zed.token}"}
        httpx.delete(
            f"{serve.url}/v1/players/me", headers=bearer, trust_env=False, timeout=120
        ).raise_for_status()
        wait_until(lambda: store.zscore(ERASED_KEY, scene.zed.id), "the erasure")
        yield SimpleNamespace(
            serve=serve, scene=scene, before=before, watched=watched, listed=listed
        )
    finally:
        serve.kill_everything()


def test_the_search_finds_the_name_before_the_erasure(erased):
    assert erased.before.answers >= {
        *("GetGame", "ListMoves", "WatchGame", "ListGames", "WatchGames", "ExportGame"),
        *("ListChat", "GetBoard", "GetDrawing", "ListBoards", "ExportPlayer"),
    }
    places = {place.rpartition("/")[2] for found in erased.before.files.values() for place in found}
    assert places >= {"plain", "lzf", "archive", "zlib"}
    kinds = {name.rpartition(".")[2] for name in erased.before.files}
    assert kinds == {"rdb", "aof"}


def test_the_name_is_in_no_file_and_no_answer(erased):
    # Redis unlinks its former files in a thread of its own.
    wait_until(lambda: not in_folder(erased.serve.data_dir, WORDS), "the files to be clean", 20)
    assert telling(erased.serve, erased.scene) == set()
    assert hiding_places(erased.serve.log.encode(), WORDS) == set()


def test_the_others_games_verify_and_end_as_they_did(erased):
    states = erased.scene.verified(erased.scene.ann)
    assert len(erased.before.states) == 7
    for name, before in erased.before.states.items():
        after = states[name]
        assert (after.owners, after.troops, after.winners) == (
            before.owners,
            before.troops,
            before.winners,
        )
    assert [seat.name for seat in states["ended"].seats] == ["Ann", "Anonymous", "Bob"]
    assert states["on its board"].board.title == "Isles of Anonymous"


def test_the_player_cannot_come_back(erased):
    scene = erased.scene
    with refused("TOKEN_INVALID"):
        scene.zed.GetPlayer()
    for code in (scene.recovery_key, scene.transfer_code):
        for rpc in (scene.ann.FindCode, scene.ann.SignIn):
            with refused("CODE_NOT_FOUND"):
                rpc(code=code)
    with refused("GAME_NOT_FOUND"):
        scene.ann.GetGame(game_id=scene.own_import)


def test_its_games_go_on_without_it(erased):
    ann, games = erased.scene.ann, erased.scene.games
    playing = ann.GetGame(game_id=games["in play"]).game
    assert playing.seats[0].resigned
    assert (playing.paused, playing.waiting_for) == (False, [2])
    said = ann.ListChat(game_id=games["in play"]).messages
    assert [(m.name, m.to_name, m.text) for m in said] == [
        ("Ann", "Anonymous", "Between us"),
        ("Bob", "", "Well played, Anonymous!"),
    ]
    hosted = ann.GetGame(game_id=games["hosted"]).game
    assert (hosted.phase, hosted.host_player_id) == (PHASE_LOBBY, ann.id)
    assert ann.GetGame(game_id=games["hosted alone"]).game.phase == PHASE_FINISHED
    rematch = ann.Rematch(game_id=games["before the new name"]).game
    assert [seat.name for seat in rematch.seats] == ["Ann", "", "Bob"]


def test_open_streams_go_on_with_the_new_name(erased):
    ann, game_id = erased.scene.ann, erased.scene.games["ended"]
    told = first_with(erased.watched, lambda response: response.revision)
    assert told.game.seats[1].name == "Anonymous"
    ann.SendChat(game_id=game_id, text="Still here")
    assert first_with(erased.watched, lambda response: response.chat).chat[0].text == "Still here"
    summaries = (game for response in erased.listed for game in response.games)
    renamed = first_with(summaries, lambda game: game.id == erased.scene.games["rematch of that"])
    assert renamed.seats[1].name == "Anonymous"


def test_a_file_from_before_does_not_bring_the_name_back(erased):
    bob, file = erased.scene.bob, erased.scene.file
    assert hiding_places(file, WORDS)
    assert not hiding_places(exported(bob, imported(bob, file).id), WORDS)
