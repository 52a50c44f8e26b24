"""A lobby does not hang on its host, and a guest cannot wear it out."""

import pytest

from kamchatka.rules import MOST_LOBBY_MOVES, Phase, Refusal, Rules, SeatKind
from kamchatka.rules.table_commands import (
    Accept,
    CallOff,
    ChangeRules,
    EditSeat,
    Join,
    Leave,
    LetBack,
    OpenSeat,
    RemoveSeat,
    SeatBot,
    ShuffleSeats,
    Start,
)
from tests.rules.table import FIRST_EDITION, Game

DAY = 24 * 3600


def starts(game, by, host_seen):
    try:
        return bool(game.engine.decide_table(by, Start(), game.time, host_seen=host_seen))
    except Refusal as refusal:
        assert refusal.reason == "NOT_HOST"
        return False


def test_a_seated_player_starts_once_the_host_has_not_been_connected_for_ten_minutes():
    game = Game().wait(700)
    assert [starts(game, "blue", seen) for seen in (None, 100_001, 100_000)] == [False, False, True]
    assert not starts(game, "stranger", 0)


def test_a_move_of_the_hosts_counts_as_being_there_and_one_of_a_guests_does_not():
    game = Game().wait(700).play(EditSeat(2, "Bea"), by="blue")
    assert starts(game, "blue", 0)
    assert not starts(game.play(ShuffleSeats()).wait(599), "blue", 0)


def test_a_host_who_is_there_but_never_starts_holds_a_full_lobby_for_a_day():
    game = Game(["orange", "blue", "open"]).wait(DAY).play(Join(0, "green"), by="green")
    assert not starts(game.wait(DAY - 1).play(ShuffleSeats()), "blue", None)
    assert game.wait(1).play(Start(), by="blue").phase is not Phase.LOBBY


def test_in_edition_1_only_the_host_starts():
    assert not starts(Game(edition=FIRST_EDITION).wait(9 * DAY), "blue", 0)


@pytest.mark.parametrize(
    ("edition", "host"), [({}, "blue"), ({"edition": FIRST_EDITION}, "orange")]
)
def test_when_the_host_has_left_an_empty_lobby_the_next_to_join_is_the_host(edition, host):
    game = Game(["orange", "open", "open"], **edition).play(Leave())
    game.play(Join(0, "blue"), by="blue").play(Join(0, "green"), by="green")
    assert game.host_player_id == host


def test_a_host_who_never_sat_down_stays_the_host():
    assert Game(["open"] * 3).play(Join(0, "blue"), by="blue").host_player_id == "orange"


@pytest.mark.parametrize("removal", [OpenSeat(2), RemoveSeat(2)])
def test_a_removed_guest_is_refused_until_the_host_lets_it_back(removal):
    game = Game(["orange", "blue", "open", "open"]).play(removal)
    game.refuses(Join(0, "another name"), "REMOVED_BY_HOST", by="blue")
    game.refuses(LetBack("blue"), "NOT_HOST", by="blue")
    game.play(LetBack("blue")).play(Join(0, "blue"), by="blue").refuses(
        LetBack("blue"), "NO_CHANGE"
    )


def test_nobody_is_kept_out_for_leaving_nor_the_host_for_opening_its_own_seat():
    game = Game().play(Leave(), by="blue").play(OpenSeat(1))
    assert game.play(Join(0, "blue"), by="blue").play(Join(0, "orange")).removed == ()


def test_a_guest_who_comes_and_goes_uses_up_only_its_own_changes():
    game = Game(["orange", "open", "open"])
    for _ in range(50):
        game.play(Join(0, "blue"), by="blue").play(Leave(), by="blue")
    game.refuses(Join(0, "blue"), "LIMIT_REACHED", by="blue")
    game.play(Join(0, "green"), by="green").play(SeatBot(3)).start()


def test_a_guest_can_leave_even_a_lobby_that_takes_no_more_changes():
    game = Game()
    game.state.version = MOST_LOBBY_MOVES
    game.refuses(ShuffleSeats(), "LIMIT_REACHED")
    game.play(Leave(), by="blue").play(CallOff())


def test_guests_get_a_few_seconds_to_read_changed_rules_but_a_program_can_start_at_once():
    game = Game().wait(100).play(ChangeRules(Rules()))
    assert game.engine.status(0).fair_start_time is None
    game.play(ChangeRules(Rules(turn_seconds=30)))
    assert game.engine.status(0).fair_start_time == 108_000
    assert game.start().engine.status(0).fair_start_time is None


def test_a_host_alone_need_not_wait_after_changing_the_rules():
    game = Game(["orange", "bot", "bot"]).play(ChangeRules(Rules(turn_seconds=30)))
    assert game.engine.status(0).fair_start_time is None


def test_an_invited_player_says_yes_once_and_a_bot_can_take_the_place_of_one_who_has_not():
    game = Game(["orange", "blue?", "green?"]).play(Accept(), by="blue")
    game.refuses(Accept(), "NO_CHANGE", by="blue")
    game.refuses(SeatBot(2), "SEAT_TAKEN")
    seat = game.play(SeatBot(3)).seat(3)
    assert (seat.kind, seat.player_id, seat.name, seat.invited) == (
        SeatKind.BOT,
        "",
        "Avacha",
        False,
    )


def test_a_guest_who_may_start_may_also_seat_a_bot_for_one_who_is_only_invited():
    game = Game(["orange", "blue", "green?"])
    game.refuses(SeatBot(3), "NOT_HOST", by="blue")
    game.wait(DAY).refuses(SeatBot(1), "NOT_HOST", by="blue")
    game.play(SeatBot(3), by="blue").play(Start(), by="blue")


def test_a_host_who_leaves_hands_over_to_one_who_has_said_yes():
    assert Game(["orange", "blue?", "green"]).play(Leave()).host_player_id == "green"
