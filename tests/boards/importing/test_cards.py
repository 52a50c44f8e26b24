import pytest

from kamchatka.rules import Symbol
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission
from tests.boards.importing.maps import CARDS, DOMINATION_FILES, causes, changed, imported

HOLD_NINE = Mission(territories=HoldTerritories(9))


def with_cards(cards):
    return imported(DOMINATION_FILES | {"grove.cards": cards})


def test_the_deck_and_the_missions_are_the_files():
    result = with_cards(CARDS)
    board = result.drawn.board
    assert result.flaws == ()
    assert board.cards == {
        "alder": Symbol.ARTILLERY,
        "birch": Symbol.INFANTRY,
        "larch": Symbol.CAVALRY,
        "wild_1": None,
    }
    assert board.missions == (
        HOLD_NINE,
        Mission(continents=HoldContinents(("west_wood",))),
        Mission(continents=HoldContinents(("east_wood",), any_others=1)),
        Mission(territories=HoldTerritories(6, 2)),
        Mission(destroy_seat=2),
    )


def test_a_file_without_wild_cards_or_missions_gives_none():
    board = with_cards("[cards]\nCannon 1").drawn.board
    assert (list(board.cards), board.missions) == (["alder"], ())


def test_what_the_file_asks_of_a_seat_that_draws_its_own_colour_comes_first():
    missions = with_cards(changed(CARDS, "2 9 1", "2 7 1")).drawn.board.missions
    assert missions[0] == Mission(territories=HoldTerritories(7))
    assert HOLD_NINE in missions


@pytest.mark.parametrize(
    "line",
    [
        "0 13 1 0 0 0",
        "0 1 60 0 0 0",
        "0 0 0 3 0 0",
        "0 0 0 1 * *",
        "0 5 1 1 0 0",
        "7 9 1 0 0 0",
        "x",
    ],
)
def test_a_mission_that_cannot_be_used_is_left_out(line):
    result = with_cards(CARDS + line)
    (flaw,) = result.flaws
    assert (flaw.cause, flaw.name, flaw.line) == ("bad_mission", "grove.cards", 7)
    assert "its line 12" in flaw.detail
    assert len(result.drawn.board.missions) == 5


@pytest.mark.parametrize("line", ["Cannon 13", "Cavalry 1", "Dragon 3", "Cannon"])
def test_a_card_that_cannot_be_used_is_left_out(line):
    result = with_cards(changed(CARDS, "wildcard", f"wildcard\n{line}"))
    assert (causes(result), len(result.drawn.board.cards)) == (["bad_cards"], 4)


def test_without_any_usable_card_the_deck_is_the_usual_one():
    without = imported({k: v for k, v in DOMINATION_FILES.items() if k != "grove.cards"})
    useless = with_cards(b"\x89 not cards")
    assert (causes(without), causes(useless)) == (["missing_cards"], ["bad_cards"])
    assert without.drawn == useless.drawn
    assert len(without.drawn.board.cards) == 14


def test_missions_count_the_continents_as_the_file_does_when_an_empty_one_is_left_out():
    text = changed(DOMINATION_FILES["grove.map"], "East_Wood 2", "Moor 1\nEast_Wood 2")
    for x in (105, 135):
        text = changed(text, f" 2 {x} ", f" 3 {x} ")
    cards = "[cards]\nCannon 1\n[missions]\n0 0 0 2 0 0\n0 0 0 3 0 0"
    result = imported(DOMINATION_FILES | {"grove.map": text, "grove.cards": cards})
    assert result.drawn.board.missions == (Mission(continents=HoldContinents(("east_wood",))),)
