"""Every plain class against its message."""

from dataclasses import fields, is_dataclass
from datetime import UTC, datetime
from enum import IntEnum
from random import Random
from types import NoneType, UnionType
from typing import get_args, get_origin, get_type_hints

import pytest
from google.protobuf import descriptor_pool, message_factory

from kamchatka import client, rules, wire
from kamchatka.rules import commands, events
from kamchatka.v1 import command_pb2, event_pb2, game_pb2

POOL = descriptor_pool.Default()
MESSAGE_NAMES = {
    client.Analysis: "GetAnalysisResponse",
    client.Code: "CreateSeatCodeResponse",
    client.ImportedBoard: "ImportBoardResponse",
    client.NewInviteCode: "CreateInviteCodeResponse",
    client.Overview: "GetOverviewResponse",
    client.SignInCode: "RecoverPlayerResponse",
    client.Odds: "GetOddsResponse",
    client.Options: "GetOptionsResponse",
    client.Record: "GetRecordResponse",
    client.Review: "GetReviewResponse",
    client.Server: "GetServerResponse",
}


def reachable(hint):
    """The dataclasses and enums that a type is made of."""
    if is_dataclass(hint):
        return {hint}.union(*map(reachable, get_type_hints(hint).values()))
    if isinstance(hint, type) and issubclass(hint, IntEnum):
        return {hint}
    return set().union(*map(reachable, get_args(hint)))


ROOTS = [rules.Move, *(getattr(client, name) for name in client.__all__)]
TYPES = sorted(set().union(*map(reachable, ROOTS)) - {client.Update}, key=repr)
CLASSES = [plain for plain in TYPES if is_dataclass(plain)]
ENUMS = [plain for plain in TYPES if not is_dataclass(plain)]


def message_class(plain):
    name = MESSAGE_NAMES.get(plain, plain.__name__)
    return message_factory.GetMessageClass(POOL.FindMessageTypeByName(f"kamchatka.v1.{name}"))


def sample(hint, random):
    if hint is rules.Mission:
        goal, kind = random.choice(list(get_type_hints(hint).items()))
        return hint(**{goal: sample(get_args(kind)[0], random) if get_args(kind) else 3})
    if is_dataclass(hint):
        return hint(**{name: sample(h, random) for name, h in get_type_hints(hint).items()})
    if isinstance(hint, UnionType):
        return sample(random.choice(get_args(hint)), random)
    if get_origin(hint) is tuple:
        return tuple(sample(get_args(hint)[0], random) for _ in range(random.randrange(3)))
    if get_origin(hint) is dict:
        key, value = get_args(hint)
        return {sample(key, random): sample(value, random) for _ in range(random.randrange(3))}
    if issubclass(hint, IntEnum):
        return random.choice(list(hint))
    values = {
        NoneType: [None],
        bool: [False, True],
        int: [0, 1, -1, 2**31 - 1],
        float: [0.0, 0.25],
        str: ["", "alaska", "Åse 🐻"],
        datetime: [datetime(2031, 5, 17, 12, 30, 1, 250_000, UTC)],
    }
    return random.choice(values[hint])


@pytest.mark.parametrize("plain", CLASSES, ids=repr)
def test_a_plain_object_survives_the_wire(plain):
    random, message = Random(1), message_class(plain)
    for _ in range(30):
        before = sample(plain, random)
        data = wire.encode(before, message).SerializeToString()
        more = {"board": before.board} if plain is client.Game else {}
        after = wire.decode(message.FromString(data), plain, **more)
        assert after == before


@pytest.mark.parametrize("plain", CLASSES, ids=repr)
def test_a_plain_class_has_the_fields_of_its_message(plain):
    names = {field.name for field in fields(plain)}
    if plain is client.Game:
        names.remove("board")
    if plain is rules.Move:
        names |= {"changes", "seats", "phase", "turn_seat", "round", "sets_traded"}
    assert names == set(message_class(plain).DESCRIPTOR.fields_by_name)


@pytest.mark.parametrize("enum", ENUMS, ids=repr)
def test_an_enum_has_the_names_and_numbers_of_the_contract(enum):
    values = POOL.FindEnumTypeByName(f"kamchatka.v1.{enum.__name__}").values
    prefix = values[0].name.removesuffix("UNSPECIFIED")
    assert {prefix + m.name: m.value for m in enum} == {v.name: v.number for v in values}


@pytest.mark.parametrize("wrapper", ["Command", "TableCommand", "ServerCommand", "Event"])
def test_a_union_has_the_alternatives_of_its_oneof(wrapper):
    kinds = POOL.FindMessageTypeByName(f"kamchatka.v1.{wrapper}").fields
    names = {plain.__name__ for plain in get_args(getattr(rules, wrapper))}
    assert names == {field.message_type.name for field in kinds}


def test_a_command_without_fields_keeps_its_kind():
    message = wire.encode(commands.EndTurn(), command_pb2.Command)
    assert wire.decode_command(command_pb2.Command.FromString(message.SerializeToString())) == (
        commands.EndTurn()
    )


def test_an_event_of_a_later_release_is_skipped_by_a_client_and_stops_a_server():
    later = event_pb2.Event.FromString(b"\xa2\x06\x00")
    move = event_pb2.Move(events=[later, {"game_paused": {}}], command={})
    read = wire.decode(move, client.Move, tolerant=True)
    assert (read.events, read.command) == ((events.GamePaused(),), None)
    with pytest.raises(wire.UnknownKind, match="Event"):
        wire.decode(move, rules.Move)


def test_an_enum_value_of_a_later_release_is_unspecified_to_a_client_and_stops_a_server():
    later = game_pb2.Rules(mode=99)
    assert wire.decode(later, rules.Rules, tolerant=True).mode is rules.Mode.UNSPECIFIED
    with pytest.raises(wire.UnknownKind, match="99 is no known Mode"):
        wire.decode(later, rules.Rules)


@pytest.mark.parametrize(
    ("command", "field"),
    [
        (commands.Attack("alaska", 7), "attack.target"),
        (commands.Occupy(2**40), "occupy.troops"),
        (commands.Place({"peru": 1.5}), "place.troops"),
    ],
)
def test_a_value_that_its_field_cannot_hold_is_refused_by_name(command, field):
    with pytest.raises(rules.Refusal) as refused:
        wire.encode(command, command_pb2.Command)
    assert refused.value.metadata == {"field": field}
