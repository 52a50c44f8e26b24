import re
from functools import cache

import pytest

from kamchatka.boards.identity import id_of
from kamchatka.mapmaking.limits import MOST_WARNINGS
from tests.boards.importing.maps import (
    CONQUEST,
    DOMINATION,
    GROVE,
    NAMES,
    Grid,
    causes,
    changed,
    imported,
    refused,
)

FORMATS = {"conquest": CONQUEST, "domination": DOMINATION}
ALDER = "Alder,45,45,West Wood,Birch,Elm"


@cache
def board_of(content, file_name="grove.map"):
    return imported(content, file_name).drawn.board


@pytest.mark.parametrize(("kind", "title"), [("conquest", "grove"), ("domination", "Old Grove")])
def test_a_map_becomes_the_board_that_it_lists(kind, title):
    drawn = imported(FORMATS[kind]).drawn
    board = drawn.board
    assert (board.title, drawn.drawing.credit, board.id) == (title, "The Tests", id_of(board))
    assert board.ids == tuple(name.lower() for name in NAMES)
    assert [(c.name, c.bonus) for c in board.continents] == [("West Wood", 3), ("East Wood", 2)]
    assert [t.continent for t in board.territories] == (["west_wood"] * 2 + ["east_wood"] * 2) * 3
    assert list(map(list, board.neighbors)) == [GROVE.neighbors(place) for place in GROVE.places]
    assert [t.symbol for t in board.territories] == [1, 2, 3] * 4


RESAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "DOS's end of file": lambda text: f"{text}\x1a".encode(),
    "stray spaces": lambda text: re.sub("([,=\n])", " \\1\t", text).encode(),
    "capital headings": lambda text: re.sub(r"\[\w+\]", lambda m: m[0].upper(), text).encode(),
    "comments": lambda text: text.replace("\n[", "\n; a note\n\n[").encode(),
}


@pytest.mark.parametrize("kind", FORMATS)
@pytest.mark.parametrize("how", RESAVED)
def test_the_way_that_a_map_was_saved_makes_no_difference(kind, how):
    text = FORMATS[kind].replace("Alder", "Cœur-d\u2019Alène").replace("Kelp", "Sør")
    assert board_of(RESAVED[how](text)) == board_of(text)
    assert board_of(text).name(0) == "Cœur-d\u2019Alène"


@pytest.mark.parametrize(
    ("kind", "old", "new"),
    [
        ("conquest", ALDER, "Alder,45,45,WEST  wood,birch,ELM"),
        ("conquest", ALDER, "Alder,45.0,45,West Wood,Birch,,Elm,Birch,"),
        ("conquest", ALDER, f"{ALDER}\n{ALDER}"),
        ("conquest", "wrap=no", "wrap=no\nscroll=none\n[Notes]\nanything at all"),
        ("domination", "\n1 2 5\n", "\n1 2 2 ; twice\n1 5\n"),
        ("domination", "West_Wood 3 red", "West Wood 3 #ff0000"),
        ("domination", "name Old Grove", "test\nver 2\nname Old_Grove\ncircle 20"),
    ],
)
def test_a_slip_with_one_meaning_makes_no_difference(kind, old, new):
    assert board_of(changed(FORMATS[kind], old, new)) == board_of(FORMATS[kind])


def test_dominations_numbers_need_not_be_in_order():
    text = changed(
        DOMINATION, "1 Alder 1 45 45\n2 Birch 1 75 45", "2 Birch 1 75 45\n1 Alder 1 45 45"
    )
    board = board_of(text)
    assert (board.ids[:2], board.territories[1].neighbors) == (("birch", "alder"), ("birch", "elm"))


@pytest.mark.parametrize("kind", FORMATS)
def test_namesakes_get_numbered_ids_and_keep_their_own_borders(kind):
    result = imported(FORMATS[kind].replace("Larch", "Alder").replace("Birch", "Alder"))
    board = result.drawn.board
    assert [board.ids[place] for place in (0, 1, 11)] == ["alder", "alder_2", "alder_3"]
    assert board.neighbors[4] == (0, 5, 8)
    assert board.neighbors[10] == (6, 9, 11)
    assert causes(result).count("repeated_name") == 2


def test_any_name_gives_a_sound_id_and_plain_text():
    names = ["Wild 1", "Wild", "WILD!", "Москва", "東京", "Long " * 30, "Long " * 31 + "x"]
    names += ["\x1b[31mRed\u202e", "<b>&amp;", "Territory 4"]
    text = CONQUEST
    for old, new in zip(NAMES, names, strict=False):
        text = text.replace(old, new)
    board = board_of(text)
    assert board.ids[:5] == ("wild_1_2", "wild", "wild_land_2", "territory_4", "territory_5")
    assert [board.name(place) for place in (3, 7, 8)] == ["Москва", "[31mRed", "<b>&amp;"]
    assert board.name(5) == ("Long " * 12).strip()


@pytest.mark.parametrize(
    ("file_name", "title"),
    [("C:\\Maps\\Dark_Wood.MAP", "Dark Wood"), ("Wood 1.5.map.txt", "Wood 1.5"), ("", "grove")],
)
def test_a_map_without_a_title_is_named_after_its_file_or_its_picture(file_name, title):
    assert board_of(CONQUEST, file_name).title == title


@pytest.mark.parametrize(
    ("comment", "credit"),
    [("Some Body", "Some Body"), ("Old Grove", ""), ("map made with the map maker", "")],
)
def test_dominations_first_comment_is_the_credit_if_it_is_a_name(comment, credit):
    assert (
        imported(changed(DOMINATION, "Made by The Tests", comment)).drawn.drawing.credit == credit
    )


@pytest.mark.parametrize(
    ("kind", "old", "new", "flaw"),
    [
        ("conquest", "East Wood=2", "East Wood=2\nMoor=1", ("empty_continent", 9, "Moor")),
        ("conquest", ALDER, f"{ALDER},Alder", ("self_border", 11, "Alder")),
        ("conquest", ALDER, f"{ALDER},Larch", ("one_way_borders", 11, "Alder")),
        ("domination", "East_Wood 2", "East_Wood 2\nMoor 1", ("empty_continent", 11, "Moor")),
        ("domination", "\n1 2 5\n", "\n1 1 2 5\n", ("self_border", 25, "Alder")),
        ("domination", "\n1 2 5\n", "\n1 2\n", ("one_way_borders", 29, "Elm")),
    ],
)
def test_what_can_be_played_in_spite_of_a_flaw_has_a_warning(kind, old, new, flaw):
    first = imported(changed(FORMATS[kind], old, new)).flaws[0]
    assert (first.cause, first.line, first.name) == flaw


def test_one_flaw_on_many_lines_leaves_room_for_the_others():
    moors = "".join(f"\nMoor {number}=1" for number in range(500))
    found = causes(imported(changed(CONQUEST, "East Wood=2", f"East Wood=2{moors}")))
    assert len(found) <= MOST_WARNINGS
    assert set(found) == {"empty_continent", "missing_picture"}


@pytest.mark.parametrize(
    ("kind", "old", "new", "flaw"),
    [
        ("conquest", "West Wood=3\nEast Wood=2", "", ("no_continents", 6, "")),
        ("conquest", "West Wood=3", "West Wood", ("bad_line", 7, "West Wood")),
        ("conquest", "East Wood=2", "East Wood=-2", ("bad_bonus", 8, "East Wood")),
        ("conquest", "East Wood=2", "", ("unknown_continent", 13, "East Wood")),
        (
            "conquest",
            ALDER,
            "Alder,West Wood,Birch,Elm",
            ("bad_line", 11, "Alder,West Wood,Birch,Elm"),
        ),
        ("conquest", ALDER, f"{ALDER},Oak", ("unknown_territory", 11, "Oak")),
        ("conquest", ALDER, "Alder,45,45,West Wood", ("no_way_out", 11, "Alder")),
        ("conquest", ALDER, f"{ALDER}\nOak,9,9,West Wood,Elm", ("unreachable", 12, "Oak")),
        ("conquest", CONQUEST[CONQUEST.index(ALDER) :], "", ("too_few_territories", 10, "")),
        ("domination", "East_Wood 2", "East_Wood two", ("bad_line", 10, "East_Wood two")),
        ("domination", "1 Alder 1 45 45", "1 Alder 0 45 45", ("unknown_continent", 12, "0")),
        ("domination", "1 Alder 1 45 45", "1 Alder 1 45", ("bad_line", 12, "1 Alder 1 45")),
        ("domination", "2 Birch", "1 Birch", ("bad_line", 13, "1 Birch 1 75 45")),
        ("domination", "\n1 2 5\n", "\n1 2 five\n", ("bad_line", 25, "1 2 five")),
        ("domination", "\n1 2 5\n", "\n1 2 13\n", ("unknown_territory", 25, "13")),
        ("domination", "\n1 2 5\n", "\n13 2\n", ("unknown_territory", 25, "13")),
        ("domination", "\n1 2 5\n", "\n1\n", ("no_way_out", 25, "Alder")),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_broken_map_is_refused_with_its_cause_and_line(kind, old, new, flaw):
    found = refused(changed(FORMATS[kind], old, new))
    assert (found.cause, found.line, found.name) == flaw
    assert found.sentence.startswith(f"Line {found.line}: ")


@pytest.mark.parametrize(
    ("grid", "flaw"),
    [(Grid(5, 2), ("too_few_territories", 10)), (Grid(16, 16), ("too_many_territories", 266))],
)
def test_a_map_of_the_wrong_size_is_refused(grid, flaw):
    found = refused(grid.conquest())
    assert (found.cause, found.line) == flaw


@pytest.mark.parametrize("count", [70, 255])
def test_namesakes_that_all_border_each_other_are_too_many_borders(count):
    rows = "".join(f"A,{x},0,C,A\n" for x in range(count))
    assert refused(f"[Continents]\nC=1\n[Territories]\n{rows}").cause == "too_many_borders"
