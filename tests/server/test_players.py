import time

import grpc
import pytest

from kamchatka.server.codes import clean_code, digest
from kamchatka.server.limits import SIZES
from kamchatka.server.store.keys import key
from kamchatka.v1.game_pb2 import TABLE_ACTION_RESUME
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


def test_the_earlier_key_works_until_a_new_one_is_confirmed(stranger, ada, ben):
    lost = ada.CreateRecoveryKey(keep_earlier=True).key
    assert not ada.ListDevices().has_recovery_key
    saved = ada.CreateRecoveryKey().key
    seen, late = (ada.CreateRecoveryKey(keep_earlier=True).key for _ in range(2))
    assert {stranger.sign_in(code).id for code in (saved, seen, late)} == {ada.id}
    with refused("CODE_NOT_FOUND"):
        ben.ConfirmRecoveryKey(key=seen)

    for _ in range(2):
        ada.ConfirmRecoveryKey(key=seen.lower())
    assert stranger.sign_in(seen).ListDevices().has_recovery_key
    for dead in (lost, saved, late):
        with refused("CODE_NOT_FOUND"):
            stranger.SignIn(code=dead)
        with refused("CODE_NOT_FOUND"):
            ada.ConfirmRecoveryKey(key=dead)


@pytest.mark.parametrize("kind", ["code", "key"])
def test_a_repeated_sign_in_gets_the_same_token_until_it_is_revoked(stranger, ada, kind):
    code = ada.CreateTransferCode().code if kind == "code" else ada.CreateRecoveryKey().key
    first, again = (stranger.sign_in(code, request_id="one") for _ in range(2))
    assert first.token == again.token
    _, added = again.ListDevices().devices
    ada.RevokeDevice(device_id=added.id)
    with refused("CODE_NOT_FOUND"):
        stranger.SignIn(code=code, request_id="one")


def test_a_spent_code_is_no_good_to_another_request(stranger, ada):
    code = ada.CreateTransferCode().code
    stranger.SignIn(code=code, request_id="one")
    with refused("CODE_NOT_FOUND"):
        stranger.SignIn(code=code, request_id="two")


def test_a_players_own_code_or_key_changes_nothing(stranger, ada):
    code = ada.CreateTransferCode().code
    for own in (code, ada.CreateRecoveryKey().key):
        assert stranger.sign_in(own, former_token=ada.token).token == ada.token
    assert len(ada.ListDevices().devices) == 1
    assert stranger.sign_in(code).id == ada.id


def test_signing_in_as_another_ends_the_former_token_only_if_asked(stranger, ada, ben):
    with refused("CODE_NOT_FOUND"):
        stranger.SignIn(code="AAAA-AAAA", former_token=ben.token)
    ben.SignIn(code=ada.CreateTransferCode().code)
    assert ben.GetPlayer().player.id == ben.id

    code = ada.CreateTransferCode().code
    for _ in range(2):
        assert stranger.sign_in(code, former_token=ben.token, request_id="one").id == ada.id
    with refused("TOKEN_INVALID"):
        ben.GetPlayer()


def test_a_code_says_what_it_is_for_and_stays_good(stranger, ada, ben):
    code = ada.CreateTransferCode().code
    for own in (code.lower(), ada.CreateRecoveryKey().key):
        assert stranger.FindCode(code=own).player == ada.GetPlayer().player
    game_id = open_table(ada, ben)
    seat_code = ada.CreateSeatCode(game_id=game_id, seat=2).code
    assert stranger.FindCode(code=f" {seat_code.lower()} ").game_id == game_id

    stranger.sign_in(code)
    stranger.new_player().ReclaimSeat(game_id=game_id, code=seat_code)
    for spent in (code, seat_code, ""):
        with refused("CODE_NOT_FOUND"):
            stranger.FindCode(code=spent)


def test_a_list_of_games_says_when_a_guest_may_resume(ada, ben):
    game_id = open_table(ada, ben)
    ada.ChangeTable(game_id=game_id, command={"pause": {}})
    [offer] = ben.ListGames().games[0].timed_offers
    assert (offer.action, offer.player_ids) == (TABLE_ACTION_RESUME, [ben.id])
    assert offer in ben.GetGame(game_id=game_id).game.offers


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
