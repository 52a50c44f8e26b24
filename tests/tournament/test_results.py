from dataclasses import replace

import pytest

from kamchatka.hosting.failure import Failure
from kamchatka.tournament.outcome import Outcome
from kamchatka.tournament.results import ResultsFile
from tests.tournament.entries import terms

TERMS = terms({"Åse": "easy", "bob": "hard"}, seed="open sesame")
GAMES = [Outcome(n, ("Åse", "bob"), (2,), 9, (("move 3: hung",), ())) for n in (1, 2, 3)]


@pytest.fixture
def path(tmp_path):
    with ResultsFile(tmp_path / "new/results.jsonl", TERMS) as file:
        file.add(GAMES[0])
        file.add(GAMES[1])
    return tmp_path / "new/results.jsonl"


def read(path, played_by=TERMS):
    with ResultsFile(path, played_by) as file:
        return list(file.outcomes.values())


def completed(path):
    """How many games it had, once the rest have been added and read back."""
    with ResultsFile(path, TERMS) as file:
        had = len(file.outcomes)
        for outcome in GAMES[had:]:
            file.add(outcome)
    assert read(path) == GAMES
    return had


def test_a_file_that_was_cut_off_anywhere_keeps_its_whole_games_and_takes_more(path):
    whole = path.read_bytes()
    ends = [i for i, byte in enumerate(whole) if byte == ord("\n")]
    for length in {*range(0, len(whole), 23), *(end + i for end in ends for i in (-1, 0, 1))}:
        for tail in (b"", b"\0" * 9):
            path.write_bytes(whole[:length] + tail)
            assert completed(path) == sum(length >= end for end in ends[1:])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n"])
@pytest.mark.parametrize("tail", ["", '{"game": 3, "se'])
def test_a_file_that_an_editor_has_saved_goes_on(path, encoding, line_end, tail):
    text = path.read_text().replace("\\u00c5", "Å").replace("\n", line_end)
    path.write_bytes((text + tail).encode(encoding))
    assert completed(path) == 2


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"entries": {"Åse": "easy", "bob": "normal"}}, "entries"),
        ({"seats": 3, "move_seconds": 2}, "seats, move-seconds"),
        ({"rules": replace(TERMS.rules, fog=True)}, "fog"),
        ({"rules": replace(TERMS.rules, board_id="europe")}, "board"),
        ({"seed": ""}, "seed"),
    ],
)
def test_another_tournaments_file_is_refused_and_left_as_it_is(path, change, told):
    path.write_bytes(before := path.read_bytes()[:-5])
    with pytest.raises(Failure, match=f"another tournament, which differs in: {told}\\."):
        read(path, replace(TERMS, **change))
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "content",
    [b"notes", b"[]\n", b'{"a": 1}', b"\x89PNG\xff", b"[" * 9999, bytes(1 << 20) + b"data"],
    ids=lambda content: repr(content[:8]),
)
def test_any_other_file_is_refused_and_left_as_it_is(path, content):
    path.write_bytes(content)
    with pytest.raises(Failure, match="not a tournament's results"):
        read(path)
    assert path.read_bytes() == content


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"game": 1,', '"game": 1', "Line 2 .* not a game"),
        ('"winners": [2]', '"winners": [3]', "Line 2 .* not a game"),
        ('"bob"]', '"eve"]', "Line 2 .* not a game"),
        ('"game": 1, "seats": ["\\u00c5se"', '"game": 2, "seats": ["bob"', "Line 3 .* second"),
    ],
)
def test_a_damaged_line_is_named(path, old, new, told):
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(Failure, match=told):
        read(path)


def test_two_tournaments_cannot_write_to_one_file(path):
    with ResultsFile(path, TERMS), pytest.raises(Failure, match="Another tournament is writing"):
        read(path)


def test_the_seed_is_not_in_the_file(path):
    assert TERMS.seed not in path.read_text()
