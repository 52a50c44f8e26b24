"""The board and the drawing in a game file cannot be changed unseen."""

import json
from dataclasses import replace

import pytest

from kamchatka.boards import WORLD
from kamchatka.boards.identity import id_of, sealed
from kamchatka.gamefile import read_file, verify, write_game
from kamchatka.gamefile.document import _checksum
from kamchatka.mapmaking.importing import import_map
from kamchatka.referee import Game, first_move
from kamchatka.rules import Occupant, Refusal, Rules, SeatKind, Setup, compulsory
from kamchatka.rules.table_commands import Create, Start
from tests.server.boards.maps import grid_map


@pytest.fixture(scope="module")
def drawn():
    return import_map(grid_map()).drawn


def moves_on(board):
    seats = (Occupant(SeatKind.BOT),) * 3
    create = Create(Rules(setup=Setup.AUTOMATIC, round_limit=1), seats)
    game, moves = Game(), [first_move("ann", create, board, bytes(32))]
    game.apply(moves[0])
    moves.append(game.decide_table("ann", Start()))
    game.apply(moves[-1])
    while not game.finished:
        seat = game.state.waiting_for[0]
        moves.append(game.decide(seat, compulsory(game.view(seat))))
        game.apply(moves[-1])
    return moves


def document_of(board, drawing=None):
    return json.loads(write_game(moves_on(board), drawing))


def board_in(document):
    return document["moves"][0]["events"][0]["game_created"]["board"]


def cause(document):
    """Why the file is refused, although its forger has mended the checksum."""
    document["checksum"] = _checksum(document["moves"])
    with pytest.raises(Refusal) as caught:
        verify(read_file(json.dumps(document).encode()).moves)
    assert caught.value.reason == "FILE_ALTERED"
    return caught.value.detail


def test_a_file_gives_back_its_board_and_drawing(drawn):
    moves, drawing = read_file(write_game(moves_on(drawn.board), drawn.drawing))
    assert (verify(moves).board, drawing) == (drawn.board, drawn.drawing)


def test_a_game_on_the_world_has_neither_a_drawing_nor_a_new_field_in_its_board():
    document = document_of(WORLD)
    assert list(document) == ["format", "format_version", "checksum", "moves"]
    assert sorted(board_in(document)) == ["continents", "id", "territories"]
    assert board_in(document)["id"] == "world"


@pytest.mark.parametrize(
    "tamper",
    [
        lambda board: board["continents"][0].update(bonus=9),
        lambda board: board["territories"][0]["neighbors"].append("square_12"),
        lambda board: board.update(wild_cards=7),
        lambda board: board.update(title="Draughts"),
        lambda board: board.update(drawing_hash="0" * 64),
        lambda board: board.pop("drawing_hash"),
    ],
)
def test_a_changed_board_does_not_match_its_id(drawn, tamper):
    document = document_of(drawn.board, drawn.drawing)
    tamper(board_in(document))
    assert "its board does not match the board's id" in cause(document)


def test_a_board_that_cannot_be_played_is_refused_with_its_flaw(drawn):
    document = document_of(drawn.board, drawn.drawing)
    board_in(document)["territories"][0]["neighbors"].append("atlantis")
    assert "Square 1 borders a territory that the map does not have" in cause(document)


def test_a_false_world_is_refused(drawn):
    assert "GameCreated has board." in cause(
        document_of(replace(drawn.board, id="world"), drawn.drawing)
    )
    document = document_of(WORLD)
    board_in(document)["continents"][0]["bonus"] = 9
    assert "board.continents[0].bonus 9" in cause(document)


def test_a_swapped_missing_or_unreadable_drawing_is_refused(drawn):
    swapped = document_of(drawn.board, replace(drawn.drawing, credit="Someone else"))
    assert "not the one that its board names" in cause(swapped)
    assert "lacks the drawing" in cause(swapped | {"drawing": None})
    assert "drawing cannot be read" in cause(swapped | {"drawing": {"width": "wide"}})


def test_a_board_that_names_no_drawing_is_refused_since_no_screen_could_show_it(drawn):
    board = replace(drawn.board, drawing_hash="")
    assert "lacks the drawing" in cause(document_of(replace(board, id=id_of(board))))


def test_a_drawing_with_more_than_paths_in_it_is_refused_though_its_hash_is_right(drawn):
    forged = sealed(drawn.board, replace(drawn.drawing, walls='"/><script>'))
    assert "see its paths" in cause(document_of(forged.board, forged.drawing))
