from tests.stack.process import wait_until
from tests.stack.rest import BOT, ME, OPEN, Caller, refusal


def test_replies_have_the_protos_names_and_write_out_defaults(ada):
    game = ada.create(ME, OPEN, BOT)
    assert (game["phase"], game["turn_seat"], game["winners"]) == ("PHASE_LOBBY", 0, [])
    assert game["seats"][1]["player_id"] == ""
    assert "battle" not in game


def test_each_kind_of_refusal_has_its_status(ada, stranger):
    game = ada.start(ME, ME, ME)
    moves, turn = f"/v1/games/{game['id']}/moves", game["turn_seat"]
    end_turn = {"seat": turn, "command": {"end_turn": {}}}
    assert refusal(stranger.post(moves, json=end_turn)) == (401, "TOKEN_REQUIRED")
    assert refusal(stranger.sign_up().post(moves, json=end_turn)) == (403, "NOT_YOUR_SEAT")
    assert refusal(ada.get("/v1/games/0000000000")) == (404, "GAME_NOT_FOUND")
    stale = ada.post(moves, json=end_turn | {"expected_version": 1})
    assert refusal(stale) == (409, "STALE_VERSION")
    chat = ada.post(f"/v1/games/{game['id']}/chat", json={"seat": 1, "text": "a" * 5000})
    assert refusal(chat) == (413, "TOO_LARGE")
    early = ada.post(moves, json=end_turn)
    assert refusal(early) == (409, "TROOPS_TO_PLACE")
    assert early.json()["metadata"] == {"troops": str(game["seats"][turn - 1]["reserve"])}


def test_a_big_reply_is_compressed_for_those_who_ask(ada):
    moves = f"/v1/games/{ada.finished_game()['id']}/moves"
    packed, plain = ada.get(moves), ada.get(moves, headers={"Accept-Encoding": "gzip;q=0"})
    assert packed.headers["Content-Encoding"] == "gzip"
    assert "Content-Encoding" not in plain.headers
    assert packed.content == plain.content
    assert plain.headers["Cache-Control"] == "no-store"


def test_a_game_is_exported_as_a_file_and_imported_from_one(ada):
    game = ada.finished_game()
    export = ada.get(f"/v1/games/{game['id'].lower()}/export")
    assert export.headers["Content-Disposition"].endswith(f'"kamchatka-{game["id"]}.json"')
    assert export.headers["Content-Encoding"] == "gzip"
    # Large enough to travel in several messages.
    padded = export.content + b" " * 3_000_000
    first, again = (ada.ok("POST", "/v1/games/import?request_id=a", content=padded) for _ in "12")
    assert first["game"]["imported"]
    assert first["game"]["winners"] == game["winners"]
    assert first["game"]["id"] == again["game"]["id"] != game["id"]


def test_a_refused_export_or_import_has_its_status(ada, stranger):
    live = ada.get(f"/v1/games/{ada.start(ME, ME, ME)['id']}/export")
    assert refusal(live) == (409, "GAME_NOT_FINISHED")
    for content in (b"", b'{"moves": ['):
        assert refusal(ada.post("/v1/games/import", content=content)) == (400, "FILE_UNREADABLE")
    wrong = {"Authorization": "Bearer wrong"}
    big = stranger.post("/v1/games/import", content=b" " * 3_000_000, headers=wrong)
    assert refusal(big) == (401, "TOKEN_INVALID")


def test_readiness_follows_redis_and_the_server_and_recovers_unaided(own_stack):
    with Caller(own_stack.url) as caller:
        for part, reason in (
            (own_stack.redis, "STORE_UNAVAILABLE"),
            (own_stack.server, "SERVER_UNAVAILABLE"),
        ):
            part.kill()
            wait_until(lambda: caller.get("/readyz").is_error, "/readyz to notice")
            assert refusal(caller.get("/readyz")) == (503, reason)
            refused = caller.post("/v1/players", json={"name": "Ada"})
            assert refusal(refused) == (503, reason)
            assert refused.headers["Retry-After"] == "1"
            assert caller.get("/healthz").status_code == 200
            part.start()
            wait_until(lambda: caller.get("/readyz").is_success, "/readyz to recover")
            caller.sign_up()
