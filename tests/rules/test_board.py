from collections import Counter

import pytest

from kamchatka.boards import WORLD, load_board
from kamchatka.rules import (
    Refusal,
)


def test_the_world_has_42_territories_in_6_continents_and_83_two_way_borders():
    borders = {(t.id, neighbor) for t in WORLD.territories for neighbor in t.neighbors}
    assert (len(WORLD.territories), len(WORLD.continents), len(borders)) == (42, 6, 2 * 83)
    assert borders == {(b, a) for a, b in borders}


def test_the_deck_has_14_of_each_symbol_and_2_wild_cards():
    assert sorted(Counter(WORLD.cards.values()).values()) == [2, 14, 14, 14]


@pytest.mark.parametrize("typed", ["north_africa", " North Africa ", "NORTH-AFRICA"])
def test_a_territory_is_found_as_people_type_it(typed):
    assert WORLD.ids[WORLD.find(typed)] == "north_africa"


def test_an_unknown_territory_suggests_the_nearest():
    with pytest.raises(Refusal, match="Did you mean 'kamchatka'") as refused:
        WORLD.find("kamtsjatka", "target")
    assert refused.value.metadata == {
        "field": "target",
        "value": "kamtsjatka",
        "suggestion": "kamchatka",
    }


def test_an_unknown_board_is_refused():
    with pytest.raises(Refusal, match="no board 'mars'"):
        load_board("mars")
