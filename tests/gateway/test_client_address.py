"""Limits count against the client's address, which only a configured proxy may state."""

import itertools

import pytest

from tests.stack.rest import Caller, refusal
from tests.stack.stack import Stack

forwarded = (f"198.51.100.{n % 250}" for n in itertools.count())


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("limited")) as stack:
        yield stack, stack.add_server()


def guess(caller, address):
    headers = {"X-Forwarded-For": address, "X-Kamchatka-Client": next(forwarded)}
    return caller.post("/v1/players/sign-in", json={"code": "WRONG-CODE"}, headers=headers)


def first_refused_guess(caller, addresses):
    replies = (guess(caller, address) for address in itertools.islice(addresses, 200))
    return next(reply for reply in replies if reply.status_code != 404)


def test_a_forwarded_address_from_anyone_else_is_ignored(limited):
    stack, server = limited
    with Caller(stack.add_gateway(server, "--trusted-proxy", "10.0.0.0/8").url) as caller:
        refused = first_refused_guess(caller, forwarded)
    assert refusal(refused) == (429, "RATE_LIMITED")
    assert int(refused.headers["Retry-After"]) >= 1


def test_behind_a_configured_proxy_each_client_has_its_own_limit(limited):
    stack, server = limited
    with Caller(stack.add_gateway(server, "--trusted-proxy", "127.0.0.1").url) as caller:
        # Whatever the client claimed stands before the address that the proxy added.
        claims = (f"{claimed}, 203.0.113.1" for claimed in forwarded)
        assert refusal(first_refused_guess(caller, claims)) == (429, "RATE_LIMITED")
        assert refusal(guess(caller, "203.0.113.2")) == (404, "CODE_NOT_FOUND")
