import itertools
import re
from pathlib import Path

import grpc
import pytest

from kamchatka.rules import Refusal
from kamchatka.server import limits
from kamchatka.server.limits import QUOTAS, RATES, Limits
from tests.server.rpcs import Caller, error_info, open_table, refused
from tests.stack.stack import GATEWAY_SECRET, Stack

_addresses = (f"198.51.100.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def server(tmp_path_factory, redis_flavour):
    with Stack(tmp_path_factory.mktemp("limits"), redis_flavour) as stack:
        yield stack.add_server()


def forwarded(server, address=None, secret=GATEWAY_SECRET):
    """A caller whom a gateway says is at that address. It is only a label: nothing goes there."""
    metadata = {"x-kamchatka-client": address or next(_addresses), "x-kamchatka-gateway": secret}
    return Caller(server.grpc, metadata=metadata.items())


def tries_until_limited(name, attempt):
    for number in range(20 * RATES[name]):
        try:
            attempt(number)
        except grpc.RpcError as error:
            info = error_info(error)
            if info.reason == "RATE_LIMITED":
                assert info.metadata["name"] == f"{name}_per_minute"
                assert int(info.metadata["retry_seconds"]) >= 1
                return number
    pytest.fail(f"{name} has no limit")


def test_new_players_are_limited_for_each_address(server):
    party = forwarded(server)
    assert tries_until_limited("new_players", lambda _: party.new_player()) >= RATES["new_players"]
    assert forwarded(server).new_player().id


def test_an_address_is_not_believed_without_the_gateways_secret(server):
    def claim_another(number):
        forwarded(server, f"2001:db8:{number:x}::1", secret="a guess").new_player()

    assert tries_until_limited("new_players", claim_another) >= RATES["new_players"]


def test_an_ipv6_network_counts_as_one_address(server):
    def from_the_next_host(number):
        forwarded(server, f"2001:db8::{number:x}").new_player()

    assert tries_until_limited("new_players", from_the_next_host) >= RATES["new_players"]


def test_wrong_codes_are_limited_and_right_ones_cost_nothing(server):
    visitor = forwarded(server)
    recovery = visitor.new_player().CreateRecoveryKey().key
    for _ in range(2 * RATES["wrong_codes"]):
        visitor.SignIn(code=recovery)
    tries = tries_until_limited("wrong_codes", lambda _: visitor.SignIn(code="AAAA-AAAA"))
    assert tries >= RATES["wrong_codes"]


def test_guessing_at_game_ids_is_limited_while_play_goes_on(server):
    ada = forwarded(server).new_player()
    game_id = open_table(ada, bots=2)
    tries = tries_until_limited("unknown_games", lambda n: ada.GetGame(game_id=f"{n:010}"))
    assert tries >= RATES["unknown_games"]
    assert ada.Play(game_id=game_id, command={"resign": {}}).move.version


def test_chat_is_limited_for_each_player(server):
    ada = forwarded(server).new_player()
    game_id = open_table(ada, bots=2, start=False)
    tries = tries_until_limited("chat_messages", lambda _: ada.SendChat(game_id=game_id, text="hi"))
    assert tries >= RATES["chat_messages"]


def test_new_boards_are_limited_for_each_player_however_they_are_made(server):
    ada = forwarded(server).new_player()
    assert tries_until_limited("new_boards", lambda _: ada.ImportBoard()) >= RATES["new_boards"]
    tries = tries_until_limited("new_boards", lambda _: ada.GenerateBoard(territories=12))
    assert tries < RATES["new_boards"]


def test_a_player_has_only_so_many_streams(server):
    ada = forwarded(server).new_player()
    streams = [ada.WatchGames() for _ in range(QUOTAS["streams_per_player"])]
    for stream in streams:
        next(stream)
    with refused("LIMIT_REACHED", name="streams_per_player"):
        next(ada.WatchGames())
    for stream in streams:
        stream.cancel()


def test_a_host_can_lift_the_rates_and_quotas_but_not_the_sizes(stranger):
    for _ in range(2 * RATES["new_players"]):
        stranger.new_player()
    assert dict(stranger.GetServer().limits) == limits.SIZES


def test_a_rate_comes_back_with_time(monkeypatch):
    clock, enforced = [0.0], Limits(enforced=True)
    monkeypatch.setattr(limits, "monotonic", lambda: clock[0])
    for _ in range(RATES["imports"]):
        enforced.spend("imports", "ada")
    with pytest.raises(Refusal) as caught:
        enforced.spend("imports", "ada")
    clock[0] += int(caught.value.metadata["retry_seconds"])
    enforced.spend("imports", "ada")
    with pytest.raises(Refusal):
        enforced.spend("imports", "ada")


def test_a_closed_stream_gives_its_place_back():
    enforced = Limits(enforced=True)
    for _ in range(2 * QUOTAS["streams_per_player"]):
        with pytest.raises(EOFError), enforced.hold("streams_per_player", "ada"):
            raise EOFError


def test_the_docs_state_every_limit_as_the_server_reports_it(server):
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text()
    rows = re.findall(r"^\| `(\w+)` \| ([\d,]+) \|", page, re.MULTILINE)
    documented = {name: int(number.replace(",", "")) for name, number in rows}
    assert documented == dict(Caller(server.grpc).GetServer().limits)
