"""What an admin can do about games and boards, and what it cannot learn by that."""

import pytest

from kamchatka.gamefile import read_game, verify
from kamchatka.rules import Ending
from kamchatka.rules.edition import EDITIONS
from kamchatka.v1 import admin_pb2
from kamchatka.v1.game_pb2 import PHASE_FINISHED
from tests.server.games.records import Record
from tests.server.rpcs import open_table, refused


def verified(player, game_id):
    return verify(read_game(b"".join(part.chunk for part in player.ExportGame(game_id=game_id))))


@pytest.mark.parametrize(("edition", "ending"), [(1, Ending.ABANDONED), (2, Ending.STOPPED)])
def test_a_game_gets_a_stand_in_is_ended_and_still_verifies(club, edition, ending):
    ann, bo, cy = club.members(3)
    record = Record(ann.id, bo.id, cy.id, edition=EDITIONS[edition])
    lobby, live = record.store(club.stack.redis.url), record.start().store(club.stack.redis.url)
    club.admin.SeatStandIn(game_id=live, seat=2)
    assert [seat.away for seat in ann.GetGame(game_id=live).game.seats] == [False, True, False]
    assert (club.last_act().player.id, club.last_act().subject) == (bo.id, "2")
    with refused("NO_CHANGE"):
        club.admin.SeatStandIn(game_id=live, seat=2)
    with refused("UNKNOWN_SEAT"):
        club.admin.SeatStandIn(game_id=live, seat=9)
    for game_id in (lobby, live):
        club.admin.EndGame(game_id=game_id)
        with refused("GAME_FINISHED"):
            club.admin.EndGame(game_id=game_id)
    assert [verified(ann, id_).ending for id_ in (lobby, live)] == [Ending.CALLED_OFF, ending]


def test_a_player_cannot_keep_a_stand_in_out_by_using_up_its_side_moves(club):
    ann, bo = club.members(2)
    game_id = open_table(ann, bo)
    with refused("LIMIT_REACHED"):
        for defense in ["DEFENSE_ONE_DIE", "DEFENSE_MOST_DICE"] * 60:
            bo.Play(game_id=game_id, command={"set_defense": {"defense": defense}})
    club.admin.SeatStandIn(game_id=game_id, seat=2)
    assert ann.GetGame(game_id=game_id).game.seats[1].away


def test_a_deleted_game_ends_its_streams_and_leaves_every_list(club):
    ann, bo = club.members(2)
    game_id = open_table(ann, bo)
    said = ann.SendChat(game_id=game_id, text="Hello").message
    bo.ReportMessage(game_id=game_id, message_id=said.id)
    stream = bo.WatchGame(game_id=game_id)
    next(stream)
    club.admin.DeleteGame(game_id=game_id)
    assert club.last_act().kind == admin_pb2.ACT_KIND_DELETE_GAME
    with refused("GAME_NOT_FOUND"):
        list(stream)
    with refused("GAME_NOT_FOUND"):
        club.admin.DeleteGame(game_id=game_id)
    assert not ann.ListGames().games
    assert game_id not in [report.game_id for report in club.admin.ListReports().reports]


def test_all_games_come_in_pages_the_last_played_first(club):
    ann = club.member()
    made = [open_table(ann, bots=1, start=False) for _ in range(11)]
    club.admin.EndGame(game_id=made[0])
    for asked in ({}, {"player_id": ann.id}):
        games, token = [], ""
        while not games or token:
            page = club.admin.ListAllGames(page_size=2, page_token=token, **asked)
            games, token = [*games, *page.games], page.next_page_token
        own = [game for game in games if game.id in made]
        times = [game.update_time.ToMilliseconds() for game in own]
        assert (sorted(game.id for game in own), times) == (sorted(made), sorted(times)[::-1])
    unfinished = club.admin.ListAllGames(unfinished=True, page_size=500).games
    assert unfinished and all(game.phase != PHASE_FINISHED for game in unfinished)
    with refused("INVALID_FIELD", field="page_token"):
        club.admin.ListAllGames(page_token="next")


def test_a_player_gets_its_account_back_but_not_from_an_admin_that_it_plays_against(club):
    lost = club.member()
    game_id = open_table(club.admin, lost)
    with refused("OWN_GAME", game_id=game_id):
        club.admin.RecoverPlayer(player_id=lost.id)
    club.admin.EndGame(game_id=game_id)
    code = club.admin.RecoverPlayer(player_id=lost.id).code
    assert club.stranger.sign_in(code).id == lost.id
    with refused("CODE_NOT_FOUND"):
        club.stranger.sign_in(code)


def test_an_admin_has_no_power_over_its_own_rated_game(club):
    seats = [{"kind": "SEAT_KIND_PLAYER"}, {"kind": "SEAT_KIND_OPEN"}]
    game = {
        "game_id": club.admin.CreateGame(
            seats=seats, rules={"turn_seconds": 3600}, rated=True
        ).game.id
    }
    club.member().JoinGame(**game)
    for rpc, more in (("EndGame", {}), ("DeleteGame", {}), ("SeatStandIn", {"seat": 2})):
        with refused("OWN_GAME"):
            getattr(club.admin, rpc)(**game, **more)


@pytest.mark.long
def test_a_removed_board_cannot_be_chosen_and_its_games_keep_their_drawing(club):
    ann = club.member()
    used, unused = (ann.GenerateBoard(territories=12, seed=seed).board.id for seed in "ab")
    game_id = open_table(ann, bots=2, board_id=used)
    first = club.admin.ListAllBoards(page_size=1)
    rest = club.admin.ListAllBoards(page_token=first.next_page_token)
    assert {board.id for board in (*first.boards, *rest.boards)} >= {used, unused}
    for board_id in (used, unused):
        club.admin.RemoveBoard(board_id=board_id.upper())
        with refused("BOARD_NOT_FOUND"):
            ann.GetBoard(board_id=board_id)
    for listing in (ann.ListBoards(), club.admin.ListAllBoards()):
        assert not {board.id for board in listing.boards} & {used, unused}
    club.admin.EndGame(game_id=game_id)
    assert verified(ann, game_id).board.id == used
    with refused("BOARD_NOT_FOUND"):
        ann.GetDrawing(board_id=unused)
    with refused("INVALID_FIELD"):
        club.admin.RemoveBoard(board_id="world")
