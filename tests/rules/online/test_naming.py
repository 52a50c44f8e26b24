import pytest

from kamchatka.rules import Occupant, Refusal, SeatKind
from kamchatka.rules.table.naming import seat_name, visible_name, with_own_name, with_own_names
from kamchatka.rules.table_commands import AddSeat, EditSeat, Join, SeatBot
from tests.rules.table import FIRST_EDITION, Game

UNSEEN = ["\u3164", "\u2800 \u2800", "\uffa0", "\u115f\u1160", "\ufe0f", "\u0301", "\U000e0041"]


def names_after(game, *commands):
    for number, command in enumerate(commands):
        by = f"guest {number}" if isinstance(command, Join) else "orange"
        game.play(with_own_name(game.state, command), by=by)
    return [seat.name for seat in game.seats]


@pytest.mark.parametrize("name", UNSEEN, ids=ascii)
def test_a_name_needs_something_visible_and_one_stored_without_still_gets_a_seat(name):
    with pytest.raises(Refusal, match="nothing that can be seen"):
        visible_name(name)
    assert seat_name(name) == "Player"


@pytest.mark.parametrize("name", ["Å", "李", "🐻‍❄️", "·", "\U0001fae8", "a\u3164"], ids=ascii)
def test_any_letter_or_symbol_will_do(name):
    assert visible_name(name) == seat_name(name) == name


@pytest.mark.parametrize(
    "twin", ["Ada", "ADA", "\uff21da", "A\u200dda", "Ada\ufe0f", "Ada\u3164"], ids=ascii
)
def test_a_name_that_reads_like_another_at_the_table_gets_a_number(twin):
    assert names_after(Game(["Ada", "open", "open"]), Join(0, twin), Join(0, "ada")) == [
        "Ada",
        f"{twin} 2",
        "ada 3",
    ]


def test_a_number_fits_into_the_longest_name():
    assert names_after(Game(["x" * 32, "open"]), Join(0, "X" * 32))[1] == "X" * 30 + " 2"


def test_a_seat_may_change_the_case_of_its_own_name_but_not_take_anothers():
    assert names_after(Game(), EditSeat(1, "ORANGE"))[0] == "ORANGE"
    assert names_after(Game(), EditSeat(1, "Blue"))[0] == "Blue 2"


def test_bots_and_people_do_not_share_names():
    game = Game(["avacha", "open", "open"])
    commands = SeatBot(2), AddSeat("easy"), Join(0, "Gorely"), SeatBot(2, "hard")
    assert names_after(game, *commands) == ["avacha", "Gorely", "Gorely 2", "Opala"]


def test_a_command_for_edition_1_has_no_field_that_release_1_lacks():
    game = Game(["avacha", "open", "open"], edition=FIRST_EDITION)
    assert with_own_name(game.state, SeatBot(2, "easy", "Bo")) == SeatBot(2, "easy")


def test_the_seats_of_a_new_game_get_numbers_too():
    people = [Occupant(SeatKind.PLAYER, name=n, player_id="p") for n in ("Avacha", "AVACHA")]
    seats = with_own_names([Occupant(bot="easy"), *people, Occupant(SeatKind.OPEN)])
    assert [seat.name for seat in seats] == ["Gorely", "Avacha", "AVACHA 2", ""]
