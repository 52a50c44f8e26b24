"""Reading and writing the fixtures, and holding today's answers to them."""

import gzip
import json
from pathlib import Path

from google.protobuf.json_format import MessageToDict


def folder_of(format_):
    return Path(__file__).with_name(str(format_))


def load(folder, name):
    return json.loads(gzip.decompress((folder / f"{name}.json.gz").read_bytes()))


def write(folder, name, value):
    text = json.dumps(value, indent=1)
    (folder / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def send_to_redis(client, commands):
    """Their bytes are written as Latin-1."""
    for words in commands:
        client.execute_command(*words[:2], *(word.encode("latin-1") for word in words[2:]))


def as_dict(message):
    """With the defaults, so that a hand which was hidden cannot come to be shown unnoticed."""
    return MessageToDict(
        message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True
    )


def with_fields_of(then, now):
    """`now` without the fields that releases have added since."""
    if isinstance(then, dict) and isinstance(now, dict):
        return {name: with_fields_of(value, now.get(name)) for name, value in then.items()}
    if isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        return list(map(with_fields_of, then, now))
    return now


def assert_as_it_was(message, then):
    assert with_fields_of(then, as_dict(message)) == then


def answer(caller, rpc, **request):
    """A call that only reads, with its reply."""
    reply = as_dict(getattr(caller, rpc)(**request))
    return {"token": caller.token, "rpc": rpc, "request": request, "reply": reply}


def assert_same_answers(caller_with, answers):
    assert answers
    for then in answers:
        call = getattr(caller_with(then["token"]), then["rpc"])
        assert_as_it_was(call(**then["request"]), then["reply"])
