"""A game under fog, from its streams to its replay."""

import pytest

from kamchatka.boards import WORLD
from kamchatka.gamefile import read_game, verify
from kamchatka.rules.commands import Resign
from kamchatka.server.live.history import SHORT_PAGE
from tests.server.games.records import Record
from tests.server.games.tables import (
    ATTACK,
    END_TURN,
    ME,
    OPEN,
    RESIGN,
    all_moves,
    exported,
    front_line,
    imported,
    watched_until,
)
from tests.server.rpcs import open_table, refused


@pytest.fixture
def game_id(ada, ben, cleo):
    return front_line(ada, ben, cleo, fog=True)


def play_to_the_end(game_id, ada, ben, cleo):
    """Yields after each move."""
    place = {"place": {"troops": {"japan": 3}}}
    for player, command in [(ada, ATTACK), (ada, END_TURN), (ben, place), (ben, RESIGN)]:
        yield player.Play(game_id=game_id, command=command)
    yield cleo.Play(game_id=game_id, command=RESIGN)


def picture(game):
    board = zip(WORLD.ids, zip(game.owners, game.troops, strict=True), strict=True)
    return dict(board) | {seat.number: seat for seat in game.seats}


def folded(before, move):
    changes = {change.territory: (change.owner, change.troops) for change in move.changes}
    return before | changes | {seat.number: seat for seat in move.seats}


def test_a_live_streams_changes_give_each_viewers_own_game(game_id, ada, ben, cleo, stranger):
    viewers = (ada, ben, cleo, stranger)
    streams = [viewer.WatchGame(game_id=game_id) for viewer in viewers]
    pictures = [picture(next(stream).game) for stream in streams]
    for played in play_to_the_end(game_id, ada, ben, cleo):
        for i, viewer in enumerate(viewers):
            (move,) = watched_until(streams[i], played.move.version)
            pictures[i] = folded(pictures[i], move)
            assert pictures[i] == picture(viewer.GetGame(game_id=game_id).game)
    assert pictures[3]["siam"] == (3, 1)


@pytest.mark.parametrize("behind", [3, SHORT_PAGE + 3])
def test_changes_give_the_whole_board_to_a_reader_who_catches_up_across_the_end(stack, ada, behind):
    record = Record(ada.id, "BEN", "CLEO", fog=True).start().play_on(until=3 + behind)
    game_id = record.play(2, Resign()).play(3, Resign()).store(stack.redis.url)
    left = picture(ada.GetGame(game_id=game_id, version=5, sight_seat=1).game)
    assert (-1, -1) in left.values()
    stream = ada.WatchGame(game_id=game_id, after_version=5)
    listed = ada.ListMoves(game_id=game_id, after_version=5).moves
    assert watched_until(stream, record.state.version) == list(listed)
    for move in listed:
        left = folded(left, move)
        if move.version < 9 or move.version == record.state.version:
            assert left == picture(ada.GetGame(game_id=game_id, version=move.version).game)


def test_a_seats_sight_is_the_bytes_that_it_got_at_the_time(game_id, ada, ben, cleo, stranger):
    players = {1: ada, 2: ben, 3: cleo}
    games, moves = [], {seat: all_moves(player, game_id) for seat, player in players.items()}
    for played in play_to_the_end(game_id, ada, ben, cleo):
        for seat, player in players.items():
            games.append(player.GetGame(game_id=game_id).game)
            if not played.game.winners:
                moves[seat] = all_moves(player, game_id)
    for game in games:
        asked = {"version": game.version, "sight_seat": game.viewer_seat}
        again = stranger.GetGame(game_id=game_id, **asked).game
        assert again.SerializeToString() == game.SerializeToString()
    for seat, then in moves.items():
        # The whole log is read first, so that its kept page could be served by mistake.
        assert all_moves(players[seat], game_id)[:-1] != then
        assert all_moves(stranger, game_id, sight_seat=seat)[:-1] == then


@pytest.mark.parametrize("rpc", ["GetGame", "ListMoves"])
def test_sight_is_for_a_seat_of_a_finished_game(rpc, game_id, ada, ben, cleo):
    with refused("GAME_NOT_FINISHED"):
        getattr(ada, rpc)(game_id=game_id, sight_seat=2)
    list(play_to_the_end(game_id, ada, ben, cleo))
    for seat in (-1, 4):
        with refused("UNKNOWN_SEAT", field="sight_seat"):
            getattr(ada, rpc)(game_id=game_id, sight_seat=seat)


def test_the_sight_of_a_seat_begins_in_a_lobby_that_did_not_have_it_yet(ada, ben):
    game_id = open_table(ada, ben, start=False, fog=True)
    for _ in range(2):
        ada.ChangeTable(game_id=game_id, command={"add_seat": {}})
        ben.JoinGame(game_id=game_id)
    ada.StartGame(game_id=game_id)
    for seat in (2, 3, 4):
        end = ben.Play(game_id=game_id, seat=seat, command=RESIGN).game
    assert len(ada.GetGame(game_id=game_id, version=1, sight_seat=4).game.seats) == 3
    assert len(all_moves(ada, game_id, sight_seat=4)) == end.version


def test_a_game_with_every_option_is_exported_imported_forked_and_played_again(ada, ben):
    rules = {"fog": True, "team_size": 4, "win_percent": 70, "setup": "SETUP_AUTOMATIC"}
    game_id = ada.CreateGame(seats=[ME] * 4 + [OPEN] * 4, rules=rules).game.id
    for _ in range(4):
        ben.JoinGame(game_id=game_id)
    for seat, team in ((2, 1), (4, 1), (5, 2), (7, 2)):
        ada.ChangeTable(game_id=game_id, command={"choose_team": {"seat": seat, "team": team}})
    ada.ChangeTable(game_id=game_id, command={"shuffle_seats": {}})
    start = ada.StartGame(game_id=game_id).game
    sides = [(ada.id, 1), (ben.id, 2)] * 4
    for seat in (2, 4, 6, 8):
        end = ben.Play(game_id=game_id, seat=seat, command=RESIGN).game
    data = exported(ben, game_id)
    assert list(verify(read_game(data)).winners) == end.winners == [1, 3, 5, 7]
    copy = imported(ben, data)
    assert all_moves(ben, copy.id, sight_seat=3) == all_moves(ben, game_id, sight_seat=3)
    again = ada.Rematch(game_id=game_id).game
    fork = ada.ForkGame(game_id=game_id, version=start.version, seats=[ME] * 8).game
    assert again.rules == fork.rules == copy.rules == end.rules
    for game in (end, again):
        assert [(seat.player_id, seat.team) for seat in game.seats] == sides
    assert [seat.team for seat in fork.seats] == [1, 2] * 4


def test_a_lobby_that_was_called_off_with_uneven_teams_has_a_rematch(ada):
    game_id = open_table(ada, bots=3, start=False, team_size=2)
    for command in ({"add_seat": {}}, {"call_off": {}}):
        ada.ChangeTable(game_id=game_id, command=command)
    assert [seat.team for seat in ada.Rematch(game_id=game_id).game.seats] == [1, 2, 3, 1, 2]
