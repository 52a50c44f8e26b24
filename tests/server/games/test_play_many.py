from queue import SimpleQueue

import pytest

from kamchatka.client import AgainstRules, Client
from kamchatka.rules import Phase
from kamchatka.rules.commands import EndAttack, Place
from kamchatka.v1.game_service_pb2 import PlayManyRequest, PlayManyResponse
from tests.server.games.tables import front_line
from tests.server.rpcs import Caller, path_of, refused

ROLL = {"attack": {"source": "alaska", "target": "kamchatka"}}


@pytest.fixture
def exchange(ada):
    """Sends one request on a stream that stays open, and gives the outcomes."""
    requests = SimpleQueue()
    stream = ada.channel.stream_stream(
        path_of("PlayMany"), PlayManyRequest.SerializeToString, PlayManyResponse.FromString
    )(iter(requests.get, None), metadata=[("authorization", f"Bearer {ada.token}")])

    def send(*plays):
        requests.put(PlayManyRequest(plays=plays))
        return next(stream).outcomes

    yield send
    requests.put(None)


def test_one_stream_carries_moves_and_refusals_in_order(ada, ben, cleo, exchange):
    first, second = ({"game_id": front_line(ada, ben, cleo), "command": ROLL} for _ in range(2))
    afar = first | {"command": {"attack": {"source": "peru", "target": "japan"}}}

    one, other, refusal, two = exchange(first, second, afar, first)

    assert two.played.move.version == one.played.move.version + 1
    assert other.played.game.id == second["game_id"]
    assert (refusal.refused.code, refusal.refused.reason) == (9, "NOT_ADJACENT")
    assert refusal.refused.metadata["target"] == "japan"
    assert exchange(second)[0].played.move.version == other.played.move.version + 1


def test_a_request_id_is_shared_with_play(ada, ben, cleo, exchange):
    move = {"game_id": front_line(ada, ben, cleo), "command": ROLL, "request_id": "once"}
    assert exchange(move)[0].played == ada.Play(**move)


def test_another_players_game_is_refused(ada, ben, cleo, exchange):
    move = {"game_id": front_line(ben, cleo, cleo), "command": ROLL}
    assert exchange(move)[0].refused.reason == "NOT_IN_GAME"


def test_too_many_moves_and_no_token_end_the_stream(stack, exchange):
    with refused("TOO_LARGE", field="plays"):
        exchange(*[{"game_id": "ANY", "command": ROLL}] * 33)
    with refused("TOKEN_REQUIRED"):
        next(Caller(stack.grpc).PlayMany())


def test_the_client_gives_refusals_among_the_results(stack, ada, ben, cleo):
    with Client(stack.grpc, token=ada.token) as client:
        game = client.get_game(front_line(ada, ben, cleo))
        commands = Place({"alaska": 1}), EndAttack()
        late, ended = client.play_many([(game.id, command) for command in commands])
    assert isinstance(late, AgainstRules)
    assert ended.game.phase is Phase.FORTIFY
