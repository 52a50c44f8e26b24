import time

import grpc
import pytest

from kamchatka.server.codes import clean_code, digest
from kamchatka.server.limits import SIZES
from kamchatka.server.store.keys import key
from tests.server.rpcs import Caller, open_table, refused


def test_a_token_names_its_player(stranger):
    program = stranger.new_player("  Zoë \n <b>&🐻 ", program=True)
    player = program.GetPlayer().player
    assert (player.id, player.name, player.program) == (program.id, "Zoë <b>&🐻", True)


def test_a_call_without_a_token_is_told_how_to_get_one(stranger):
    with refused("TOKEN_REQUIRED") as caught:
        stranger.GetPlayer()
    assert caught.value.code() == grpc.StatusCode.UNAUTHENTICATED
    assert "CreatePlayer" in caught.value.details()


@pytest.mark.parametrize(
    "spoil", [lambda t: t[:-1], lambda t: t[:16], lambda t: t + "x", lambda t: "{b1}" + t]
)
def test_a_wrong_token_is_refused(ada, spoil):
    with refused("TOKEN_INVALID"):
        Caller(ada.address, spoil(ada.token)).GetPlayer()


def test_one_players_secret_does_not_open_another(ada, ben):
    with refused("TOKEN_INVALID"):
        Caller(ada.address, ada.token.replace(ada.id, ben.id)).GetPlayer()


def test_the_word_bearer_may_have_any_case(ada):
    caller = Caller(ada.address, metadata=[("authorization", f"bEARER  {ada.token}")])
    assert caller.GetPlayer().player.id == ada.id


def test_a_name_can_be_changed_but_not_to_nothing(ada):
    ada.GetPlayer()
    assert ada.UpdatePlayer(name=" Augusta ").player.name == "Augusta"
    with refused("INVALID_FIELD", field="name"):
        ada.UpdatePlayer(name="  ")
    assert ada.GetPlayer().player.name == "Augusta"


@pytest.mark.parametrize("field", ["name", "device_name"])
def test_a_long_name_is_refused(stranger, field):
    with refused("TOO_LARGE", field=field):
        stranger.CreatePlayer(**{"name": "Ada", field: "x" * 61})


def test_a_transfer_code_signs_one_device_in_however_it_is_typed(stranger, ada):
    code = ada.CreateTransferCode().code
    typed = " " + code.lower().replace("-", " \u2013 ").replace("0", "o").replace("1", "l") + "\r\n"
    tablet = stranger.sign_in(typed, device_name="Tablet")
    assert tablet.id == ada.id
    assert tablet.token != ada.token
    assert [(d.name, d.current) for d in tablet.ListDevices().devices] == [
        ("", False),
        ("Tablet", True),
    ]
    with refused("CODE_NOT_FOUND"):
        stranger.SignIn(code=code)


def test_a_transfer_code_expires_after_ten_minutes(stack, ada):
    made = ada.CreateTransferCode()
    stored = key("transfer", digest(clean_code(made.code)))
    assert stack.redis.client().pexpiretime(stored) == made.expire_time.ToMilliseconds()
    assert 480 < made.expire_time.seconds - time.time() <= 600


def test_a_recovery_key_works_until_another_is_made(stranger, ada):
    first = ada.CreateRecoveryKey().key
    assert stranger.sign_in(first).id == stranger.sign_in(first.lower()).id == ada.id
    second = ada.CreateRecoveryKey().key
    with refused("CODE_NOT_FOUND"):
        stranger.SignIn(code=first)
    assert stranger.sign_in(second).id == ada.id


@pytest.mark.parametrize("code", ["", "AAAA-AAAA", "A" * 24, "🐻", "A" * 100_000], ids=len)
def test_a_wrong_code_signs_nobody_in(stranger, code):
    with refused("CODE_NOT_FOUND"):
        stranger.SignIn(code=code)


def test_one_device_too_many_signs_the_oldest_out(stranger, ada):
    recovery = ada.CreateRecoveryKey().key
    names = [f"phone {number}" for number in range(SIZES["devices_per_player"])]
    phones = [stranger.sign_in(recovery, device_name=name) for name in names]
    assert {device.name for device in phones[-1].ListDevices().devices} == set(names)


def test_a_revoked_token_fails_on_every_server_and_its_stream_ends(own_stack):
    stranger = Caller(own_stack.grpc)
    ada = stranger.new_player()
    lost = stranger.sign_in(ada.CreateTransferCode().code).at(own_stack.add_server().grpc)
    game_id = open_table(ada, bots=2, start=False)
    stream = lost.WatchGame(game_id=game_id)
    next(stream)
    [device] = [device for device in lost.ListDevices().devices if device.current]

    ada.RevokeDevice(device_id=device.id)

    with refused("TOKEN_INVALID"):
        lost.GetPlayer()
    ada.StartGame(game_id=game_id)
    with refused("TOKEN_INVALID"):
        for response in stream:
            assert not response.moves
    with refused("DEVICE_NOT_FOUND"):
        ada.RevokeDevice(device_id=device.id)


def test_nobody_can_revoke_another_players_device(ada, ben):
    with refused("DEVICE_NOT_FOUND"):
        ben.RevokeDevice(device_id=ada.ListDevices().devices[0].id)


def test_redis_holds_no_token_code_or_key(stack, ada):
    codes = [clean_code(ada.CreateTransferCode().code), clean_code(ada.CreateRecoveryKey().key)]
    client = stack.redis.client()
    stored = repr([client.hgetall(key("player", ada.id)), *client.scan_iter(count=1000)])
    assert digest(ada.token) in stored
    assert not [secret for secret in [ada.token.partition(".")[2], *codes] if secret in stored]
