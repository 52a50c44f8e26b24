"""Whatever is done to a map, only a board or a clear refusal comes out."""

import re
from collections import Counter
from random import Random

import pytest

from kamchatka.boards.flaws import Unplayable
from kamchatka.boards.validation import check_board, check_drawing
from kamchatka.rules import Refusal
from kamchatka.rules.text import clean_line
from tests.boards.importing.maps import CONQUEST_FILES, DOMINATION_FILES, GROVE, imported, zipped

WORDS = ["", "0", "-1", "1", "12", "255", "999999999", "9" * 5000, "1e9", "nan", "²", "*", "=", ","]
WORDS += [";", "_", "[", "[borders]", "[Territories]", "wild_1", "Alder", "\x1b[2J", "\u202e", "\0"]
WORDS += ["\u0301", "\u200d", "東京", "x" * 900, "\n", "\x85", "../", ".", "/"]
CAUSES_WITHOUT_A_LINE = {"not_a_map", "bad_zip", "bad_encoding"}


def with_text_damaged(text, chance):
    lines = text.split("\n")
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(lines))
        match chance.randrange(6):
            case 0:
                lines[at] = lines[at][: chance.randrange(len(lines[at]) + 1)]
            case 1:
                lines.insert(at, chance.choice(lines))
            case 2:
                lines[at] = ""
            case _:
                words = re.split("([ ,=])", lines[at])
                words[chance.randrange(len(words))] = chance.choice(WORDS)
                lines[at] = "".join(words)
    return "\n".join(lines)


def with_bytes_damaged(data, chance):
    damaged = bytearray(data.encode() if isinstance(data, str) else data)
    for _ in range(chance.randint(1, 4)):
        reach = chance.choice([64, len(damaged)])
        damaged[chance.randrange(reach)] = chance.choice([0, 255, chance.randrange(256)])
    return bytes(damaged)


def damaged(files, chance):
    name = chance.choice(["grove.map", *files])
    match chance.randrange(8):
        case 0:
            return with_bytes_damaged(zipped(files), chance)
        case 1:
            return with_text_damaged(files["grove.map"], chance)
        case 2:
            reach = chance.choice([2, 5, 150, 10**8])
            text = GROVE.conquest(lambda _: (chance.randrange(reach), chance.randrange(reach)))
            return CONQUEST_FILES | {"grove.map": text}
        case kind if kind == 3 or isinstance(files[name], bytes):
            return files | {name: with_bytes_damaged(files[name], chance)}
    return files | {name: with_text_damaged(files[name], chance)}


def outcome_of(content):
    try:
        result = imported(content)
    except Unplayable as refusal:
        outcome, flaws = "refused", [refusal.flaw]
        assert refusal.flaw.line or refusal.flaw.cause in CAUSES_WITHOUT_A_LINE
    except Refusal as refusal:
        assert refusal.reason == "TOO_LARGE"
        return "too large"
    else:
        outcome, flaws = "board", result.flaws
        check_board(result.drawn.board)
        check_drawing(result.drawn.drawing, result.drawn.board)
    for flaw in flaws:
        assert len(flaw.detail) < 400
        assert flaw.detail == clean_line(flaw.detail, 400)
    return outcome


@pytest.mark.parametrize(
    "files", [CONQUEST_FILES, DOMINATION_FILES], ids=["conquest", "domination"]
)
@pytest.mark.parametrize("rounds", [50, pytest.param(1000, marks=pytest.mark.long)])
def test_a_damaged_map_gives_a_board_or_a_clear_refusal(files, rounds):
    outcomes = Counter(outcome_of(damaged(files, Random(seed))) for seed in range(rounds))
    assert min(outcomes["board"], outcomes["refused"]) > rounds / 10
