from kamchatka.rules import Defense
from kamchatka.rules.commands import (
    Attack,
    Resign,
    SetDefense,
    StepAway,
    VoteAway,
    VoteEnd,
)
from kamchatka.rules.table.waits import waits
from kamchatka.rules.table_commands import Accept, Join, Pause
from tests.rules.table import Game, position

STRAIT = {"orange": "alaska:9", "blue": "kamchatka:3 japan"}


def awaited(game):
    assert waits(game.view("nobody")) == waits(game.state)
    return sorted(f"{wait.player_id} {wait.reason.name}" for wait in waits(game.state))


def test_a_lobby_waits_for_its_host_once_it_is_full():
    game = Game(["orange", "blue", "open"])
    assert awaited(game) == []
    assert awaited(game.play(Join(0, "green"), by="green")) == ["orange START"]


def test_a_rematch_waits_for_those_who_are_invited_and_then_for_its_host():
    game = Game(["orange", "blue?", "bot"])
    assert awaited(game) == ["blue ACCEPT"]
    assert awaited(game.play(Accept(), by="blue")) == ["orange START"]


def test_play_waits_for_the_seat_in_turn_or_the_defender_but_not_for_one_who_is_away():
    game = position(**STRAIT).play(SetDefense(Defense.ASK), by="blue")
    assert awaited(game) == ["orange MOVE"]
    assert awaited(game.play(Attack("alaska", "kamchatka"))) == ["blue MOVE"]
    assert awaited(position(**STRAIT).play(StepAway())) == []


def test_a_pause_waits_for_the_host_or_for_the_others_if_the_host_is_out():
    game = position(**STRAIT, turn_seat=2).play(Pause())
    assert awaited(game) == ["orange RESUME"]
    assert awaited(game.play(Resign(), by="orange")) == ["blue RESUME", "green RESUME"]


def test_a_deserted_game_waits_for_all():
    game = position(seats=["orange", "blue", "bot"], **STRAIT).play(StepAway(), by="blue")
    assert awaited(game.play(StepAway())) == ["blue COME_BACK", "orange COME_BACK"]


def test_a_vote_to_mark_a_seat_away_waits_for_those_who_have_not_voted():
    game = position(**STRAIT).wait(600).play(VoteAway(1), by="blue")
    assert awaited(game) == ["green AWAY_VOTE", "orange MOVE"]


def test_a_vote_to_end_waits_for_each_other_player_until_it_agrees_or_plays_on():
    game = position(**STRAIT).play(VoteEnd(), by="blue")
    assert awaited(game) == ["green END_VOTE", "orange END_VOTE", "orange MOVE"]
    assert awaited(game.end_turn()) == ["blue MOVE", "green END_VOTE"]
    assert awaited(game.play(VoteEnd(), by="green")) == ["blue MOVE"]


def test_a_vote_to_end_lapses_when_all_who_were_for_it_are_out():
    game = position(**STRAIT).play(VoteEnd(), by="blue").play(Resign(), by="blue")
    assert awaited(game) == ["orange MOVE"]
    assert game.engine.status(0).yet_to_agree == ()


def test_a_vote_to_end_is_put_to_the_others_once_a_round():
    game = position(**STRAIT).play(VoteEnd(), by="blue").play(VoteEnd(withdraw=True), by="blue")
    assert awaited(game.play(VoteEnd(), by="blue")) == ["orange MOVE"]


def test_a_finished_game_waits_for_nobody():
    game = position(**STRAIT).play(VoteEnd()).play(Resign(), by="blue").play(Resign(), by="orange")
    assert awaited(game) == []
