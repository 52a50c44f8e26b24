import asyncio
import json

import pytest

from kamchatka.gateway import polls
from kamchatka.gateway.transport import asgi
from kamchatka.gateway.transport.slow_readers import SlowReaders
from tests.stack.rest import ME, refusal


def poll(caller, path, ticket="start"):
    """The answer's events, and its ticket."""
    reply = caller.get(path, params={"poll": ticket})
    assert reply.status_code == 200, reply.text
    lines = [line for line in reply.text.splitlines() if line.startswith("data: ")]
    return [json.loads(line[6:]) for line in lines], reply.headers.get("X-Kamchatka-Poll")


def test_polls_bring_each_move_once_and_the_caller_stays_present(ada, stranger):
    game = ada.start(ME, ME, ME)
    path = f"/v1/games/{game['id']}/stream"
    (first, *_), ticket = poll(ada, path)
    assert first["game"]["version"] == game["version"]
    with stranger.watch(path) as watched:
        versions, turn = [], game
        for _ in range(3):
            turn = ada.play_turn(game["id"], turn["turn_seat"])
            while turn["version"] not in versions:
                events, ticket = poll(ada, path, ticket)
                versions += [move["version"] for event in events for move in event["moves"]]
        assert versions == list(range(game["version"] + 1, turn["version"] + 1))
        present = []
        for _, event in watched:
            present += [event["presence"]["seats"]] if "presence" in event else []
            if event.get("game", {}).get("version") == turn["version"]:
                break
        assert present == [[1, 2, 3]]


def test_a_ticket_is_good_once_and_only_for_its_caller(ada, stranger):
    path = "/v1/games/stream"
    _, ticket = poll(ada, path)
    game = ada.create(ME, ME, ME)
    assert poll(stranger, path, ticket) == ([], None)
    assert poll(stranger.sign_up(), path, ticket) == ([], None)
    events, following = poll(ada, path, ticket)
    assert poll(ada, path, ticket) == ([], None)
    while not any(event["games"] for event in events):
        events, following = poll(ada, path, following)
    assert [listed["id"] for event in events for listed in event["games"]] == [game["id"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("poll=start&after_version=999", (409, "VERSION_AHEAD")),
        ("poll=", (400, "INVALID_FIELD")),
        ("poll=start&poll=start", (400, "INVALID_FIELD")),
    ],
)
def test_a_refused_poll_has_its_status(ada, query, expected):
    assert refusal(ada.get(f"/v1/games/{ada.start(ME, ME, ME)['id']}/stream?{query}")) == expected


def test_a_long_event_comes_whole_and_a_stream_that_is_not_polled_is_let_go(monkeypatch):
    monkeypatch.setattr(polls, "KEPT_SECONDS", 0)
    event, sent = b"data: %b\n\n" % (b"x" * 300_000), []

    async def scene():
        closed = asyncio.Event()

        async def endless(_receive, send):
            try:
                while True:
                    await SlowReaders().send(send, event)
            finally:
                closed.set()

        async def keep(part):
            sent.append(part.get("body", b""))

        scope: asgi.Scope = {"path": "/v1/games/stream", "headers": []}
        await polls.Polls(SlowReaders()).answer("start", endless, scope, asyncio.Future, keep)
        await asyncio.wait_for(closed.wait(), 60)

    asyncio.run(scene())
    assert b"".join(sent) == event
