import logging
import os
import secrets

import pytest

from kamchatka.server.logs import ScrubbingFormatter

SEED = os.urandom(32)
TOKEN = secrets.token_urlsafe(32)


def written(message, *arguments, error=None):
    info = error and (type(error), error, None)
    record = logging.LogRecord("kamchatka", logging.ERROR, "", 0, message, arguments, info)
    return ScrubbingFormatter().format(record)


@pytest.mark.parametrize("secret", [SEED, SEED.hex(), TOKEN], ids=["bytes", "hex", "token"])
def test_a_secret_is_hidden_in_a_message_and_in_any_exception(secret):
    wrapped = RuntimeError("outer")
    wrapped.__cause__ = ValueError(f"bad {secret}")
    text = written("got %s", secret, error=ExceptionGroup("tasks", [wrapped]))
    assert "got [hidden]" in text
    assert "ValueError: bad [hidden]" in text


def test_text_cannot_forge_a_line_or_steer_the_terminal():
    assert written("%s", "a\nERROR b\x1b[2J\u202e").endswith(r"a\nERROR b\x1b[2J\u202e")
