"""Requests generated from the descriptors, against real games, find no fault in the server."""

import base64
from collections import Counter
from random import Random

import pytest

from tests.api.callers import METHODS, GrpcCaller, Refused, request_class, status_code
from tests.api.tables import ME, OPEN, finished, position, started

NUMBERS = [0, 1, 1, 2, 2, 3, 4, 5, 6, 7, 30, 42, 1000, 1001, -1, 10**6, 2**31 - 1, -(2**31)]
TEXTS = ["", " ", "\0", "a\r\nb", "🐻" * 40, "x" * 70_000, "{b1}", "0", "-1", "9" * 30, "²", "1-1"]
WORDS = {
    "bot": ["easy", " Easy ", "os:system"],
    "board_id": ["", "world"],
    "name": ["Ann"],
    "text": ["hello"],
    "request_id": ["", "", "", "again"],
    "continents": ["asia", "europe"],
    "page_token": [""],
    "after_chat_id": ["", "0"],
    "entropy": ["e"],
}
PLACES = ["alaska", "alberta", "kamchatka", "northwest_territory", "peru", "wild_1", " Alaska "]
FAULTS = {13, 14, 15}


class Generator:
    """Mostly plausible values, so that requests get past the first check, and some wild ones."""

    def __init__(self, seed, game_ids, file):
        self.random, self.file = Random(seed), file
        self.words = WORDS | {"game_id": game_ids}

    def fill(self, message):
        random = self.random
        chosen = [random.choice(oneof.fields) for oneof in message.DESCRIPTOR.oneofs]
        for field in message.DESCRIPTOR.fields:
            usual = field.name in ("game_id", "command", "seats") or field in chosen
            if field.containing_oneof and field not in chosen:
                continue
            if random.random() < (0.95 if usual and field.name != "expected_version" else 0.5):
                self._set(message, field)
        return message

    def _set(self, message, field):
        random, target = self.random, getattr(message, field.name)
        if field.name == "position":
            target.MergeFrom(type(target)(**position()))
        if field.name == "seats" and field.is_repeated and random.random() < 0.7:
            target.extend(type(message)(seats=[ME, OPEN, ME]).seats)
        elif field.message_type and field.message_type.GetOptions().map_entry:
            target[self._text(field)] = random.choice(NUMBERS)
        elif field.is_repeated and field.name in ("owners", "troops") and target:
            target[random.randrange(42)] = random.choice([1, 2, 3] * 9 + NUMBERS)
        elif field.is_repeated:
            for _ in range(random.choice([1, 2, 3, 3, 3, 7])):
                self.fill(target.add()) if field.message_type else target.append(self._value(field))
        elif field.message_type:
            self.fill(target).SetInParent()
        else:
            setattr(message, field.name, self._value(field))

    def _value(self, field):
        random = self.random
        if field.enum_type:
            return random.choice([*field.enum_type.values_by_number] * 4 + [99, -1])
        if field.type == field.TYPE_STRING:
            return self._text(field)
        if field.type == field.TYPE_BYTES:
            return self.damaged(self.file)
        if field.type == field.TYPE_BOOL:
            return random.random() < 0.5
        usual = [0, 0, 1] if field.name == "seat" else [0, 1, 2, 3]
        return random.choice(NUMBERS if random.random() < 0.35 else usual)

    def _text(self, field):
        usual = self.random.random() < 0.85
        return self.random.choice(self.words.get(field.name, PLACES) if usual else TEXTS)

    def damaged(self, data):
        start = self.random.randrange(len(data) + 1)
        noise = self.random.choice([b"", b"9", b"-", b"[" * 5000, self.random.randbytes(3)])
        return data[:start] + noise + data[start + self.random.choice([0, 1, 9, len(data)]) :]


def generate_against_fresh_games(players, seed, count):
    ann, bo, cy, _ = players
    ended = finished(ann, bo, cy)
    file = ann.ExportGame(game_id=ended)["chunk"]
    hands = [{"cards": ["alaska", "peru", "wild_1"]}, {}, {}]
    game_ids = [
        ended,
        ann.ImportGame(chunk=file)["game"]["id"],
        ann.CreateGame(seats=[ME, OPEN, OPEN])["game"]["id"],
        ann.CreateGame(seats=[ME, OPEN, ME], position=position())["game"]["id"],
        started(ann, bo),
        started(ann, bo, cy),
        started(ann, bo, cy, rules={"mode": "MODE_CAPITALS", "setup": "SETUP_AUTOMATIC"}),
        started(ann, bo, cy, position=position(holdings=hands)),
        attacking := started(ann, bo, cy, position=position()),
    ]
    reserve = ann.GetGame(game_id=attacking)["game"]["legal"]["place"]["troops"]
    ann.Play(game_id=attacking, command={"place": {"troops": {"alaska": reserve}}})
    generator = Generator(seed, game_ids + [attacking] * 3, base64.b64decode(file))
    random = generator.random
    names = [*METHODS, *["Play"] * 15, *["ChangeTable", "CreateGame"] * 6]
    for _ in range(count):
        name = random.choice(names)
        request = generator.fill(request_class(name)())
        body = request.SerializeToString(deterministic=True)
        if random.random() < 0.1:
            body = generator.damaged(body)
        # Only the one without a token, or the others would soon have none either.
        callers = players[-1:] if name == "DeletePlayer" else [ann, ann, *players]
        responses = random.choice(callers).send(name, body)
        try:
            next(responses)
            yield name, "OK"
        except Refused as refused:
            assert status_code(refused.reason) not in FAULTS, f"{name} {body[:2000]!r}: {refused}"
            assert 0 < len(refused.detail) < 1000
            yield name, refused.reason
        finally:
            responses.close()


@pytest.mark.parametrize("seeds", [3, pytest.param(50, marks=pytest.mark.long)])
def test_generated_requests_are_answered_or_refused_with_a_reason(own_stack, seeds):
    outcomes = Counter()
    for seed in range(seeds):
        players = [GrpcCaller(own_stack) for _ in range(4)]
        for player in players[:3]:
            player.token = player.CreatePlayer(name="Ann")["token"]
        outcomes.update(generate_against_fresh_games(players, seed, 600))
        for player in players:
            player.close()
    assert "Traceback" not in own_stack.server.log
    # The requests are good enough to reach every call, and deep into the rules.
    assert {name for name, _ in outcomes} == set(METHODS)
    assert min(outcomes[name, "OK"] for name in ("Play", "ChangeTable", "CreateGame")) > 0
    assert len({reason for _, reason in outcomes}) > 25
