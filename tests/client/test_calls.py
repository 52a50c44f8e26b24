import base64
import os
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from kamchatka.boards import WORLD
from kamchatka.client import (
    AgainstRules,
    AsyncClient,
    BadRequest,
    Client,
    Luck,
    MapFlaw,
    NotAllowed,
    NotFound,
    NotSignedIn,
    OverLimit,
    SeatRequest,
    StaleVersion,
    StepKind,
    TeamLuck,
    TerritoryChange,
    Verdict,
)
from kamchatka.mapmaking.limits import MAX_MAP_BYTES
from kamchatka.rules import Color, Phase, Rules, SeatKind, Setup, events
from kamchatka.rules.commands import Attack, EndTurn, Place, Resign
from kamchatka.rules.table_commands import Pause, SeatBot
from tests.api.callers import METHODS
from tests.client.games import POSITION, finish, place_one, started
from tests.server.boards.maps import broken_map, grid_map
from tests.stack.process import wait_until


@pytest.mark.parametrize("flavour", [Client, AsyncClient])
def test_every_rpc_has_a_method(flavour):
    names = {re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower() for name in METHODS}
    assert not {name for name in names if not getattr(flavour, name).__doc__}


def test_a_turn_is_played_in_territory_names_and_plain_objects(connect):
    ann = connect("Ann")
    game = started(ann)
    assert (game.board, game.my_move, game.me.program) == (WORLD, True, True)
    reserve = game.legal.place.troops
    move, game = ann.play(game, Place({"Alaska": reserve}))
    assert move.changes == (TerritoryChange("alaska", 1, 30 + reserve),)
    assert abs(move.time - datetime.now(UTC)) < timedelta(minutes=5)
    move, game = ann.play(game, Attack("alaska", game.enemies_of("alaska")[0]))
    assert isinstance(move.events[0], events.DiceRolled)
    game = ann.play(game, EndTurn()).game
    assert (game.turn_seat, game.my_move) == (2, False)
    assert ann.list_moves(game, seat=1)[-2] == move
    assert ann.get_game(game, version=move.version).phase is Phase.ATTACK


def test_a_lobby_is_filled_by_link_and_changed_by_its_host(connect):
    ann, bo = connect("Ann"), connect("Bo")
    seats = [SeatRequest(SeatKind.PLAYER, Color.RED), "Open", "open", " easy"]
    game = ann.create_game(seats, Rules(turn_seconds=3600))
    joined = bo.join_game(f"{ann.get_server().public_url}/g/{game.id.lower()}?x", name="Bob")
    assert (joined.me.number, joined.me.name) == (2, "Bob")
    game = ann.change_table(game, SeatBot(3, "easy")).game
    assert [seat.bot for seat in game.seats] == ["", "", "easy", "easy"]
    assert game.seats[0].color is Color.RED
    ann.start_game(game)
    paused = ann.change_table(game, Pause()).game
    assert paused.paused
    assert len(set(paused.entropy)) == 2

    cy = connect("Cy")
    assert cy.reclaim_seat(game, ann.create_seat_code(game, 2).code).viewer_seat == 2
    said = cy.send_chat(game, "<b>hi</b>", to_seat=1)
    assert (ann.list_chat(game), connect().list_chat(game)) == ([said], [])


def test_a_finished_game_is_analysed_exported_imported_and_played_again(connect):
    ann = connect("Ann")
    game = started(ann)
    game = ann.play(game, Place({"alaska": game.legal.place.troops})).game
    game = finish(ann, ann.play(game, EndTurn()).game)
    assert (game.finished, game.winners) == (True, (1,))
    assert len(ann.get_analysis(game).turns[0].win_chances) == 3
    copy = ann.import_game(ann.export_game(game) + b" " * 600_000)
    assert (copy.imported, copy.troops) == (True, game.troops)
    assert ann.fork_game(game, 2, ["me", "open", "open"]).origin_game_id == game.id
    assert ann.rematch(game).id == ann.get_game(game).rematch_id


def test_a_hint_is_followed_and_the_turn_is_reviewed_and_played_again(connect):
    ann = connect("Ann")
    game = ann.start_game(ann.create_game(["me", "easy", "easy"], position=POSITION))
    hint = ann.take_hint(game)
    place = Place({step.target: step.troops for step in hint if step.kind is StepKind.PLACE})
    ann.play(game, place)
    ann.play(game.id, Resign())
    wait_until(lambda: ann.get_game(game).finished, "the end")
    copy = ann.import_game(ann.export_game(game))
    assert copy.seats[0].helped
    (turn,) = ann.get_review(copy, 1).turns
    assert (list(turn.better), turn.verdict) == (hint, Verdict.GOOD)
    assert ann.try_turn(game, turn.start_version).move is None
    tried = ann.try_turn(game, turn.start_version, [place, EndTurn()])
    assert (tried.over, tried.move.command, tried.game.turn_seat) == (True, EndTurn(), 2)
    assert ann.grade_turn(game, turn.start_version, [place, EndTurn()]).loss > turn.loss


def test_the_analysis_of_a_team_game_has_each_teams_chance_and_luck(connect):
    ann = connect("Ann")
    rules = Rules(setup=Setup.AUTOMATIC, fog=True, team_size=4)
    game = ann.start_game(ann.create_game(["me"] * 8, rules))
    for seat in (1, 2, 4, 6, 8):
        ann.play(game.id, Resign(), seat=seat)
    analysis = ann.get_analysis(game)
    assert analysis.turns[-1].side_chances == (0, 0, 1, 0, 1, 0, 1, 0)
    assert analysis.team_luck == tuple(TeamLuck(t, *[Luck(0, 0, 0, 1)] * 3) for t in (1, 2))


def test_boards_are_imported_generated_listed_and_drawn(connect, tmp_path):
    ann = connect("Ann")
    (path := tmp_path / "Squares.map").write_bytes(grid_map().partition(b"\n")[2])
    imported, generated = ann.import_board(path), ann.generate_board(12)
    assert imported.board.title == "Squares"
    assert imported.flaws[-1] == MapFlaw("missing_picture", 2, "grid.png")
    assert [board.id for board in ann.list_boards()[-2:]] == [generated.id, imported.board.id]
    assert tuple(t.id for t in ann.get_drawing(generated.id).territories) == generated.ids
    assert ann.create_game(["me", "open"], Rules(board_id=generated.id)).board == generated


def test_a_map_that_is_broken_or_too_large_is_refused_with_its_cause(connect):
    ann = connect("Ann")
    with pytest.raises(BadRequest, match="Line 34: "):
        ann.import_board(broken_map())
    for size in (MAX_MAP_BYTES + 1, MAX_MAP_BYTES * 3 // 2):
        with pytest.raises(OverLimit, match="16 MiB"):
            ann.import_board(bytes(size))


def test_lists_are_read_to_their_end(connect, monkeypatch):
    monkeypatch.setattr("kamchatka.client.reading_calls._PAGE", 2)
    ann = connect("Ann")
    lobbies = [ann.create_game(["me", "open"]).id for _ in range(4)]
    game = place_one(ann, place_one(ann, place_one(ann, started(ann))))
    said = [ann.send_chat(game, text, seat=1) for text in "abcde"]
    assert {summary.id for summary in ann.list_games()} == {game.id, *lobbies}
    assert len(ann.list_games(limit=3)) == 3
    assert [move.version for move in ann.list_moves(game)] == [1, 2, 3, 4, 5]
    assert ann.list_chat(game) == said


def test_a_player_moves_between_devices(connect):
    ann, tablet, spare = connect("Ann"), connect(), connect()
    renamed = ann.update_player("Anne")
    assert tablet.sign_in(ann.create_transfer_code().code, device_name="Tablet") == renamed
    key = ann.create_recovery_key(keep_earlier=True)
    ann.confirm_recovery_key(key)
    assert spare.find_code(key) == spare.sign_in(key) == renamed
    token = spare.token
    spare.sign_in(key, end_former=True)
    assert spare.token == token
    assert connect(token=f" {ann.token}\n").get_player() == renamed
    ann.revoke_device(next(device.id for device in ann.list_devices() if device.name == "Tablet"))
    with pytest.raises(NotSignedIn):
        tablet.get_player()
    key = base64.urlsafe_b64encode(os.urandom(16)).decode()
    with pytest.raises(BadRequest) as refused:
        ann.subscribe_push("http://127.0.0.1/", p256dh=ann.get_server().push_key, auth=key)
    assert refused.value.reason == "PUSH_SERVICE_REFUSED"
    ann.unsubscribe_push()
    assert not any(device.push for device in ann.list_devices())


def test_a_spectator_gets_the_board_and_the_odds(connect):
    assert connect().get_board() == WORLD
    assert connect().get_odds(10, 10).win_chance == pytest.approx(0.5676, abs=1e-4)
    first, second = connect().get_route_odds(10, [10, (1, 1)])
    assert first.win_chance == pytest.approx(0.5676, abs=1e-4)
    assert 0 < second.expected_troops < first.expected_troops


def test_each_kind_of_refusal_has_its_exception(connect):
    ann, bo, nobody = connect("Ann"), connect("Bo"), connect()
    stale = started(ann)
    game = place_one(ann, stale)
    cases = [
        (BadRequest, "UNKNOWN_TERRITORY", lambda: ann.play(game, Place({"alaksa": 1}))),
        (BadRequest, "INVALID_FIELD", lambda: ann.play(game, Place({"alaska": 0.5}))),
        (BadRequest, "INVALID_FIELD", lambda: ann.play(game, None)),
        (NotSignedIn, "TOKEN_REQUIRED", nobody.get_player),
        (NotSignedIn, "TOKEN_INVALID", connect(token="nøkkel").get_player),
        (NotAllowed, "NOT_YOUR_SEAT", lambda: bo.get_game(game, seat=1)),
        (NotFound, "GAME_NOT_FOUND", lambda: list(ann.watch_game("0000000000"))),
        (AgainstRules, "TROOPS_TO_PLACE", lambda: ann.play(game, EndTurn())),
        (StaleVersion, "STALE_VERSION", lambda: place_one(ann, stale)),
        (OverLimit, "TOO_LARGE", lambda: ann.send_chat(game, "a" * 5_000_000, seat=1)),
    ]
    raised = []
    for kind, reason, call in cases:
        with pytest.raises(kind) as refused:
            call()
        assert refused.value.reason == reason
        raised.append(refused.value)
    assert raised[0].metadata["suggestion"] == "alaska"
    assert "Did you mean" in str(raised[0])
    assert raised[1].metadata["field"] == "command.place.troops"


def test_a_request_id_of_the_callers_own_holds_across_clients(connect):
    ann = connect("Ann")
    again = connect(token=ann.token)
    made = [c.create_game(["me"] * 3, position=POSITION, request_id="mine") for c in (ann, again)]
    assert made[0].id == made[1].id


def test_threads_share_a_blocking_client(stack):
    with Client(stack.grpc) as ann, ThreadPoolExecutor(4) as threads:
        ann.create_player("Ann")
        games = list(threads.map(lambda _: place_one(ann, started(ann)), range(8)))
    assert len({game.id for game in games}) == 8
    with pytest.raises(RuntimeError, match="closed"):
        ann.get_player()


async def test_a_blocking_client_works_where_an_event_loop_runs_as_in_a_notebook(stack):
    with Client(stack.grpc) as ann:
        ann.create_player("Ann")
        game = started(ann)
        assert next(ann.watch_game(game)).game.version == game.version
