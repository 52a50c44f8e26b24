"""The quick reader of JSON gives what protobuf's parser gives, or raises what it raises."""

import copy
import json
from functools import cache
from pathlib import Path
from random import Random

import pytest
from google.protobuf import json_format

from kamchatka import wire
from kamchatka.gamefile import write_game
from kamchatka.rules import Move
from kamchatka.rules.modes.catalog import MODES
from kamchatka.v1 import event_pb2
from tests.gamefile.test_game_files import played

RELEASED = Path(__file__).parents[1] / "formats/1/export.json"
ODD = [None, True, 0, -1, 2.0, 2.5, 2**31, "", "3", "é", "\ud800", "PHASE_ATTACK", [], [1], {}]
ODD += [{"a": 1}, [[]], [None], "2026-02-30T00:00:00Z", "2026-01-01T00:00:00+01:00"]
KEYS = ["surplus", "tableCommand", "command", "table_command", "destroy_seat", "end_turn", "round"]


@cache
def moves():
    files = [RELEASED.read_bytes(), *(write_game(played(mode).moves) for mode in MODES)]
    return [move for file in files for move in json.loads(file)["moves"]]


def by_protobuf(written):
    return wire.decode(json_format.ParseDict(written, event_pb2.Move()), Move)


def quickly(written):
    return wire.decode_json(written, event_pb2.Move, Move)


def outcome(read, written):
    try:
        return repr(read(written))
    except Exception as error:
        return repr(error)


def places_in(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places_in(value[key])


def test_what_the_project_writes_is_read_without_protobufs_parser(monkeypatch):
    written = moves()
    expected = [by_protobuf(move) for move in written]
    monkeypatch.delattr(json_format, "ParseDict")
    assert [quickly(move) for move in written] == expected


@pytest.mark.filterwarnings("ignore:Bool value")
@pytest.mark.parametrize("trials", [2000, pytest.param(60_000, marks=pytest.mark.long)])
def test_a_changed_move_is_read_or_refused_as_by_protobuf(trials):
    random, written = Random(trials), moves()
    for _ in range(trials):
        move = copy.deepcopy(random.choice(written))
        container, key = random.choice(list(places_in(move)))
        if random.random() < 0.2:
            del container[key]
        else:
            is_added = isinstance(container, dict) and random.random() < 0.2
            container[random.choice(KEYS) if is_added else key] = random.choice(ODD)
        assert outcome(quickly, move) == outcome(by_protobuf, move), move
