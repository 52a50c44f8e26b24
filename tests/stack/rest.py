"""A player that speaks REST, and the few games that tests need."""

import json
from contextlib import contextmanager

import httpx

from tests.stack.process import wait_until

ME, OPEN = {"kind": "SEAT_KIND_PLAYER"}, {"kind": "SEAT_KIND_OPEN"}
BOT = {"kind": "SEAT_KIND_BOT", "bot": "easy"}


class Caller(httpx.Client):
    """A spectator until it signs up."""

    def __init__(self, url, verify=False, **options):
        super().__init__(base_url=url, timeout=60, trust_env=False, verify=verify, **options)

    def ok(self, verb, path, body=None, **options):
        reply = self.request(verb, path, json=body, **options)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def sign_up(self, name="Ada"):
        self.token = self.ok("POST", "/v1/players", {"name": name})["token"]
        self.headers["Authorization"] = f"Bearer {self.token}"
        return self

    def create(self, *seats, **more):
        body = {"rules": {"setup": "SETUP_AUTOMATIC"}, "seats": seats, **more}
        return self.ok("POST", "/v1/games", body)["game"]

    def start(self, *seats, **more):
        return self.ok("POST", f"/v1/games/{self.create(*seats, **more)['id']}/start")["game"]

    def game(self, game_id, **query):
        return self.ok("GET", f"/v1/games/{game_id}", params=query)["game"]

    def play(self, game_id, command, seat=0):
        return self.ok("POST", f"/v1/games/{game_id}/moves", {"command": command, "seat": seat})

    def finished_game(self):
        """Three seats of its own: two play a turn each, then resign."""
        game = self.start(ME, ME, ME)
        for _ in range(2):
            game = self.play_turn(game["id"], game["turn_seat"])
        self.play(game["id"], {"resign": {}}, 1)
        return self.play(game["id"], {"resign": {}}, 2)["game"]

    def play_turn(self, game_id, seat):
        """Waits for the seat's turn, places its troops and ends it."""
        legal = wait_until(lambda: self.game(game_id, seat=seat).get("legal"), "the seat's turn")
        troops = {legal["place"]["territories"][0]: legal["place"]["troops"]}
        self.play(game_id, {"place": {"troops": troops}}, seat)
        return self.play(game_id, {"end_turn": {}}, seat)["game"]

    @contextmanager
    def watch(self, path, **options):
        """Yields the stream's events, each as its id and its data."""
        with self.stream("GET", path, **options) as reply:
            assert reply.status_code == 200, reply.read()
            yield _events(reply)


def _events(reply):
    event_id = None
    for line in reply.iter_lines():
        name, _, value = line.partition(": ")
        if name == "id":
            event_id = int(value)
        elif name == "data":
            yield event_id, json.loads(value)
            event_id = None


def refusal(reply):
    """The status and the reason of an answer that must be a problem."""
    assert reply.headers["Content-Type"] == "application/problem+json", reply.text
    assert reply.json()["status"] == reply.status_code
    return reply.status_code, reply.json()["reason"]
