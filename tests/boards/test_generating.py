import gzip
import math
import os
import subprocess
import sys

import pytest
import shapely

from kamchatka.boards import WORLD
from kamchatka.boards.documents import to_json
from kamchatka.mapmaking.generating import generate
from kamchatka.mapmaking.generating.assembling import bonus
from kamchatka.mapmaking.generating.naming import TONGUES, Namer, is_rude
from kamchatka.mapmaking.generating.stream import Stream
from kamchatka.rules import Refusal
from kamchatka.rules.board import members
from tests.boards.agreement import assert_well_drawn
from tests.boards.paths import area_of

SIZES = [12, 13, 24, 42, 60]
MANY = [*range(12, 72), *range(75, 256, 20)]


def gates_of(board, mask):
    return sum(bool(board.neighbor_masks[territory] & ~mask) for territory in members(mask))


@pytest.mark.parametrize(
    ("size", "seed"),
    [(size, "quick") for size in SIZES]
    + [pytest.param(size, str(seed), marks=pytest.mark.long) for seed, size in enumerate(MANY)],
)
def test_a_generated_board_is_valid_well_drawn_and_open_to_play(size, seed):
    drawn = generate(size, seed)
    board, drawing = drawn.board, drawn.drawing

    assert_well_drawn(drawn)
    assert len(board.territories) == size
    assert not (drawing.walls or board.has_one_way_borders or board.missions)
    assert 2.65 <= sum(map(len, board.neighbors)) / size < 5
    assert all(math.dist(lane.curve[:2], lane.curve[4:]) < 600 for lane in drawing.lanes)
    for territory in drawing.territories:
        assert area_of(territory.path).contains(shapely.Point(territory.badge).buffer(12))
    for continent in board.continents:
        mask = board.continent_masks[continent.id]
        assert board.chain(members(mask)[0], mask) == mask
        assert mask.bit_count() >= 3
        assert continent.bonus == bonus(mask.bit_count(), gates_of(board, mask))
    names = [board.title, *(part.name for part in board.continents + board.territories)]
    assert len(set(names)) == len(names)
    assert [t.symbol for t in board.territories] == [i % 3 + 1 for i in range(size)]


def test_the_drawing_of_150_territories_is_under_60_kb():
    assert len(gzip.compress(to_json(generate(150, "weight").drawing).encode())) < 60_000


def test_letter_case_and_stray_spaces_do_not_count_in_a_seed():
    assert generate(12, "  BLÅ \t hval\u200b") == generate(12, "bla\u030a hval")
    assert generate(12, "blå hval") != generate(12, "blåhval")


def test_another_process_generates_the_same_board():
    code = "from kamchatka.mapmaking.generating import generate; print(generate(30, 'x').board.id)"
    env = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=env, text=True)
    assert printed.strip() == generate(30, "x").board.id


@pytest.mark.parametrize("seed", ["", "\ud800", "世界" * 5000], ids=["empty", "surrogate", "long"])
def test_any_text_is_a_seed(seed):
    assert len(generate(12, seed).board.territories) == 12


@pytest.mark.parametrize("size", [-1, 0, 11, 256])
def test_a_size_out_of_range_is_refused(size):
    with pytest.raises(Refusal, match="from 12 to 255") as refusal:
        generate(size, "")
    assert refusal.value.reason == "INVALID_FIELD"


def test_the_bonus_rule_gives_the_worlds_bonuses_but_for_africa():
    masks = WORLD.continent_masks
    excess = {
        c.id: bonus(masks[c.id].bit_count(), gates_of(WORLD, masks[c.id])) - c.bonus
        for c in WORLD.continents
    }
    assert {continent: more for continent, more in excess.items() if more} == {"africa": 1}


def test_every_tongue_has_names_to_spare_when_the_others_have_taken_theirs():
    namer = Namer(Stream("names"))
    names = [namer.name(tongue) for tongue in TONGUES for _ in range(100)]
    assert len(set(names)) == len(names)
    assert all(name.isalpha() and not is_rude(name) for name in names)


@pytest.mark.parametrize("word", ["Shitora", "Kurvik", "Nazir", "Dupova", "Pikkala"])
def test_rude_words_are_known(word):
    assert is_rude(word)
