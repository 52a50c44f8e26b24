import copy
import json
import os
import pty
import random
import select
import subprocess
import sys
from pathlib import Path

import pytest

from kamchatka.cli.replay import Replay
from kamchatka.gamefile import MAX_FILE_BYTES, narrate, read_game, verify, write_game
from kamchatka.gamefile.document import _checksum
from kamchatka.rules import Mode, Phase, Refusal, Setup
from kamchatka.rules import events as ev
from kamchatka.rules.table_commands import LinkRematch
from tests.rules.random_play import random_command
from tests.rules.table import Game

KAMCHATKA = Path(sys.executable).with_name("kamchatka")


def played(mode=Mode.SECRET_MISSION):
    seats = ["orange", "[bold]Żółć 🎲", "bot"][: 2 if mode is Mode.TWO_PLAYER else 3]
    game = Game(seats, seed=3, mode=mode, setup=Setup.AUTOMATIC, round_limit=5).start()
    rng = random.Random(3)
    while game.phase is not Phase.FINISHED:
        game.play(random_command(game.view(game.waiting_for[0]), rng))
    return game


@pytest.fixture(scope="module")
def game():
    return played()


@pytest.fixture(scope="module")
def data(game):
    return write_game(game.moves)


@pytest.fixture
def file(data, tmp_path):
    (tmp_path / "game.json").write_bytes(data)
    return tmp_path / "game.json"


def refusal_of(data):
    with pytest.raises(Refusal) as refused:
        verify(read_game(data))
    return refused.value


def forged(document):
    """The document with a checksum that fits, so that only the rules and the dice can object."""
    return json.dumps(document | {"checksum": _checksum(document["moves"])}).encode()


def run(*arguments):
    return subprocess.run(
        [KAMCHATKA, *arguments], capture_output=True, text=True, stdin=subprocess.DEVNULL
    )


@pytest.mark.parametrize("mode", list(Mode)[1:])
def test_a_game_reads_back_as_it_was_played_and_verifies(mode):
    game = played(mode)
    moves = read_game(write_game(game.moves))
    assert moves == game.moves
    assert verify(moves) == game.state


def test_a_file_leaves_out_the_rematch(data):
    assert write_game(played().play(LinkRematch("NEXT")).moves) == data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"])
def test_a_reformatted_file_reads_the_same_in_any_encoding(game, data, encoding):
    document = dict(reversed(json.loads(data).items()))
    text = json.dumps(document, indent="\t", ensure_ascii=False).replace("\n", "\r\n")
    assert (
        read_game(f"\r\n {text}\r\n\r\n".replace('"seat": 1,', '"seat": 1.0,').encode(encoding))
        == game.moves
    )


def test_changing_any_one_die_or_card_fails_at_that_move(game, data):
    changed = 0
    for move in game.moves:
        for i, event in enumerate(move.events):
            forgeries = []
            if isinstance(event, ev.CardDrawn):
                forgeries.append(("card", "wild_1" if event.card != "wild_1" else "wild_2"))
            for side in ("attack", "defense", "dice"):
                dice = getattr(event, side, ())
                forgeries += [
                    (side, (*dice[:d], dice[d] % 6 + 1, *dice[d + 1 :])) for d in range(len(dice))
                ]
            for name, value in forgeries:
                forgery = copy.copy(event)
                setattr(forgery, name, value)
                wrong = copy.copy(move)
                wrong.events = (*move.events[:i], forgery, *move.events[i + 1 :])
                with pytest.raises(Refusal, match=f"at move {move.version}: .* has {name} "):
                    verify([*game.moves[: move.version - 1], wrong, *game.moves[move.version :]])
                changed += 1
    assert changed > 300


def test_changing_any_one_command_fails_at_that_move(game):
    for move in game.moves[2:]:
        wrong = copy.copy(move)
        wrong.command = next(
            m.command for m in game.moves[2:] if type(m.command) is not type(move.command)
        )
        with pytest.raises(Refusal, match=f"at move {move.version}:"):
            verify([*game.moves[: move.version - 1], wrong, *game.moves[move.version :]])


def test_a_changed_seed_fails_by_the_commitment_or_by_the_dice(game, data):
    other = Game(seed=4)
    swapped = data.replace(game.seed.encode(), other.seed.encode())
    assert (
        "the seed does not match the commitment" in refusal_of(forged(json.loads(swapped))).detail
    )
    swapped = swapped.replace(game.seed_commitment.encode(), other.seed_commitment.encode())
    assert refusal_of(forged(json.loads(swapped))).metadata["version"] == "2"


def test_a_changed_board_a_missing_move_and_a_missing_end_are_named(data):
    assert (
        "at move 1: GameCreated has board.continents[4].bonus 9, where the rules give 7"
        in refusal_of(forged(json.loads(data.replace(b'"bonus":7', b'"bonus":9')))).detail
    )
    document = json.loads(data)
    assert "cut short" in refusal_of(forged(document | {"moves": document["moves"][:-1]})).detail
    del document["moves"][9]
    assert "at move 10: it is numbered 11" in refusal_of(forged(document)).detail


def test_a_change_that_breaks_no_rule_fails_by_the_checksum(data):
    assert (
        "checksum"
        in refusal_of(
            data.replace(b'"version":3}', b'"version":3,"time":"2001-01-01T00:00:00Z"}')
        ).detail
    )


@pytest.mark.parametrize(("places", "field"), [(1, "seats[0].name"), (-1, "checksum")])
def test_a_changed_name_is_named_as_the_cause(data, places, field):
    refusal = refusal_of(data.replace(b'"name":"orange"', b'"name":"lemon"', places))
    assert (refusal.reason, refusal.metadata["field"]) == ("FILE_ALTERED", field)
    assert "name" in refusal.detail


def test_a_file_cut_short_anywhere_says_so(data):
    for encoded in (data, data.decode().encode("utf-16")):
        for length in range(41, len(encoded) - 8, len(encoded) // 97):
            assert "cut short" in refusal_of(encoded[:length]).detail


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n\xff", "not text"),
        (b"<html>", "not a JSON object"),
        (b'{"moves": []}', "not a game file"),
        (b'{"a": 1,, "b": 2}', "line 1, column 9"),
        (b"[" * 100_000, "nests"),
        (b'{"format": "kamchatka-game", "format_version": 99}', "newer format, 99"),
        (b" " * (MAX_FILE_BYTES + 1), "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_any_other_file_gets_a_message_that_says_what_it_is(other, cause):
    assert cause in refusal_of(other).detail


def test_any_value_replaced_by_nonsense_is_refused_and_never_crashes(data):
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list) and key != "territories":
                yield from places(value[key])

    document = json.loads(data)
    document["moves"] = document["moves"][:5]
    rng = random.Random(1)
    for parent, key in list(places(document["moves"])):
        kept, parent[key] = parent[key], rng.choice([None, -1, 99, 2**40, "x", [], {}, [[]]])
        assert refusal_of(forged(document)).reason.startswith("FILE_")
        parent[key] = kept


def test_verify_exits_0_for_a_true_file_and_names_the_move_of_a_false_one(game, file):
    true = run("verify", file)
    assert (true.returncode, game.seed_commitment in true.stdout) == (0, True)
    file.write_bytes(file.read_bytes().replace(b'"attack":[6', b'"attack":[5', 1))
    false = run("verify", file)
    assert (false.returncode, false.stderr.count("\n")) == (1, 1)
    assert "DiceRolled has attack (5" in false.stderr
    assert "Cannot read" in run("verify", file.with_name("missing.json")).stderr


def test_replay_in_a_pipe_tells_every_move_or_draws_one(game, file):
    told = run("replay", file).stdout
    assert {int(line.split()[0]) for line in told.splitlines()} == {m.version for m in game.moves}
    assert narrate(game.moves[-1].events[-1], game.state) in told
    drawn = run("replay", file, "--move", str(game.version)).stdout
    assert f"{game.on('kamchatka')} Kamchatka" in drawn
    assert "[bold]Żółć 🎲" in drawn


def test_replay_steps_by_move_turn_and_round(game):
    replay = Replay(game.moves)
    second_round = replay.step(2, "]")
    assert (replay.state_at(second_round).round, replay.state_at(second_round - 1).round) == (2, 1)
    assert replay.step(replay.step(2, "j"), "k") == 2
    assert [replay.step(1, "p"), replay.step(1, "n"), replay.step(game.version, "j")] == [
        1,
        2,
        game.version,
    ]
    assert replay.state_at(replay.step(1, "G")) == game.state


def test_replay_in_a_terminal_follows_the_keys(game, file):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "COLUMNS": "100", "LINES": "40"}
    process = subprocess.Popen(
        [KAMCHATKA, "replay", file], stdin=theirs, stdout=theirs, env=environment
    )

    def press_until(key, seen):
        """A key that arrives before the terminal is raw is dropped, so it is pressed again."""
        shown = b""
        while seen not in shown and process.poll() is None:
            if select.select([ours], [], [], 0.2)[0]:
                shown += os.read(ours, 65536)
            else:
                os.write(ours, key)
        return shown

    try:
        assert b"Kamchatka" in press_until(b"G", f"Move {game.version} of".encode()) + press_until(
            b"g", b"Move 1 of"
        )
        press_until(b"q", b"never shown")
        assert process.returncode == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
