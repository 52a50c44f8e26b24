from dataclasses import replace

from kamchatka import wire
from kamchatka.boards import WORLD
from kamchatka.referee import Game
from kamchatka.rules import (
    Actor,
    Holdings,
    Move,
    Occupant,
    Phase,
    Position,
    SeatKind,
    State,
    Timer,
    create,
    decide,
    decide_table,
    evolve_move,
    view,
)
from kamchatka.rules.commands import Place, Resign
from kamchatka.rules.table_commands import Create, Start

ANY_MOVE = Move(3, 1, 1_900_000_000_250, (), Actor.PLAYER)


def in_the_lobby():
    hands = (Holdings(), Holdings(cards=("peru",)), Holdings())
    position = Position((1, 2, 3) * 14, (3,) * 42, holdings=hands)
    seats = (Occupant(SeatKind.PLAYER, name="Ann", player_id="ann"),) * 3
    state = State()
    evolve_move(state, 0, create("ann", Create(None, seats, position), WORLD, bytes(32)))
    return state


def in_play():
    state = in_the_lobby()
    evolve_move(state, 0, decide_table(state, "ann", Start()))
    return state


def after(state, seat, command):
    state = state.copy()
    evolve_move(state, seat, decide(state, seat, command))
    return state


def test_a_view_survives_the_wire_with_its_times():
    seen = view(in_play(), 1)
    status = Game(in_play(), Timer(deadline=1500)).status(1)
    game = wire.encode_game(seen, status, "ID", imported=False)
    assert wire.decode_game(game, WORLD) == seen
    assert (game.id, game.deadline.ToMilliseconds()) == ("ID", 1500)
    assert not game.HasField("stall_time")


def test_a_picture_has_only_what_changed():
    state = in_play()
    placed = after(state, 1, Place({"alaska": 2}))
    move = wire.encode_move(ANY_MOVE, view(state, 0), view(placed, 0))
    assert [(c.territory, c.owner, c.troops) for c in move.changes] == [("alaska", 1, 5)]
    assert [seat.number for seat in move.seats] == [1]
    assert (move.phase, move.turn_seat, move.round) == (Phase.REINFORCE, 1, 1)
    assert move.time.ToMilliseconds() == ANY_MOVE.time


def test_a_picture_from_the_lobby_has_every_seat():
    lobby = view(in_the_lobby(), 0)
    assert len(wire.encode_move(ANY_MOVE, None, lobby).seats) == 3
    assert len(wire.encode_move(ANY_MOVE, lobby, replace(lobby, version=2)).seats) == 3


def test_a_seat_counts_as_changed_only_by_what_the_viewer_may_see():
    state = in_play()
    swapped = state.copy()
    swapped.hands[2] = ("japan",)
    seats = [wire.encode_move(ANY_MOVE, view(state, s), view(swapped, s)).seats for s in (0, 1, 2)]
    assert [len(changed) for changed in seats] == [0, 0, 1]


def test_a_summary_has_no_secrets_even_after_the_end():
    game = Game(after(after(in_play(), 3, Resign()), 1, Resign()))
    ended = game.view(0)
    summary = wire.encode_summary(game.listed_view(), "ID", update_ms=2000)
    assert ended.seats[1].cards == ("peru",)
    assert (summary.seats[1].cards, summary.seats[1].card_count) == ([], 1)
    assert (summary.winners, summary.mode) == ([2], ended.rules.mode)
