"""The real server and gateway. How fast they are under a crowd is `make bench ROWS=crowds`."""

import asyncio
import gzip

import httpx
import psutil
import pytest
from google.protobuf.json_format import MessageToDict

from kamchatka.gamefile import write_game
from kamchatka.gateway.front import FLASK_THREADS
from kamchatka.rules import Mode
from kamchatka.server.live.history import History
from kamchatka.server.scheduler.analysis_worker import AnalysisWorker
from tests.server.games.records import Record, open_store
from tests.server.games.tables import all_moves, exported
from tests.server.rpcs import Caller as GrpcCaller
from tests.stack.rest import ME, Caller, refusal


@pytest.fixture(scope="module")
def record():
    return Record("ADA", "BEN", None, round_limit=200).start().play_on()


def as_json(message):
    return MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


@pytest.mark.parametrize("asked", ["file", "page", "version", "turn"])
async def test_a_crowd_reads_the_log_as_often_as_one_caller(redis_url, record, asked, monkeypatch):
    async with open_store(redis_url) as store:
        head = await store.cache.current(await store.add(record.moves))
        start, reads, read = await store.cache.at(head, 5), [], store.log.read_stored
        monkeypatch.setattr(store.log, "read_stored", lambda *a: reads.append(a) or read(*a))

        async def reads_for(callers):
            worker = AnalysisWorker(store.log, "files_and_analyses")
            history = History(store.log, store.cache)
            ask = {
                "file": lambda: worker.on_moves("ada", head, write_game),
                "page": lambda: history.page("ada", start, head, 0, 300, False),
                "version": lambda: history.at("ada", head, 300),
                "turn": lambda: history.turn_start("ada", head, 300),
            }[asked]
            reads.clear()
            await asyncio.gather(*(ask() for _ in range(callers)))
            await ask()
            await worker.stop()
            return len(reads)

        assert await reads_for(200) == await reads_for(1) > 0


def test_a_page_that_is_kept_for_one_seat_is_not_given_to_another(stack):
    with Caller(stack.url) as ada, Caller(stack.url) as stranger:
        player = GrpcCaller(stack.grpc, ada.sign_up().token).GetPlayer().player.id
        record = Record(player, "BEN", "CLEO", mode=Mode.SECRET_MISSION).start().play_on(until=200)
        path = f"/v1/games/{record.store(stack.redis.url)}/moves"

        def missions_seen_by(caller):
            events = [e for move in caller.ok("GET", path)["moves"] for e in move["events"]]
            return sum("mission" in event.get("mission_dealt", ()) for event in events)

        assert [missions_seen_by(caller) for caller in (ada, stranger, ada)] == [1, 0, 1]


def test_long_answers_are_the_same_over_rest_as_over_grpc(stack, record):
    game_id, direct = record.store(stack.redis.url), GrpcCaller(stack.grpc)
    path, moves = f"/v1/games/{game_id}", [as_json(move) for move in all_moves(direct, game_id)]
    with Caller(stack.url) as caller:
        assert caller.ok("GET", f"{path}/moves?page_size=10000")["moves"] == moves
        assert caller.ok("GET", f"{path}/analysis") == as_json(direct.GetAnalysis(game_id=game_id))
        with caller.watch(f"{path}/stream?after_version=0") as events:
            event_id, event = next(events)
        assert (event_id, event["moves"]) == (500, moves[:500])

        file = write_game(record.moves)
        assert exported(direct, game_id) == file
        for encoding in ("gzip", "identity"):
            reply = caller.get(f"{path}/export", headers={"Accept-Encoding": encoding})
            assert reply.content == file
            assert reply.headers.get("Content-Encoding", "identity") == encoding
        reply = caller.sign_up().post("/v1/games/import", content=gzip.compress(file))
        assert reply.json()["game"]["version"] == len(moves)


async def test_while_a_crowd_waits_moves_go_on_and_a_full_queue_says_busy(own_stack):
    with Caller(own_stack.url) as ada:
        analysis = f"/v1/games/{ada.sign_up().finished_game()['id']}/analysis"
        lobby, ended = ada.create(ME, ME, ME)["id"], ada.finished_game()
        ada.ok("GET", f"/v1/games/{ended['id']}/analysis")
        (worker,) = psutil.Process(own_stack.server.pid).children()
        worker.suspend()
        limits = httpx.Limits(max_connections=None)
        async with httpx.AsyncClient(
            base_url=own_stack.url, limits=limits, timeout=120, trust_env=False
        ) as crowd:
            paths = [analysis] * 2 * FLASK_THREADS
            paths += [f"/v1/odds?attackers={3000 + n}&defenders=1" for n in range(32)]
            asked = [asyncio.create_task(crowd.get(path)) for path in paths]

            (first, *_), _ = await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)

            assert refusal(first.result()) == (503, "SERVER_BUSY")
            assert first.result().headers["Retry-After"] == "2"
            assert ada.post(f"/v1/games/{lobby}/start").is_success
            assert ada.get("/healthz").is_success and ada.get("/readyz").is_success
            worker.resume()
            replies = await asyncio.gather(*asked)
        assert {refusal(reply) for reply in replies if reply.is_error} == {(503, "SERVER_BUSY")}
        assert ada.get(analysis).is_success
