import asyncio
from base64 import urlsafe_b64decode

import pytest
from py_vapid import Vapid02

from kamchatka.rules import MOST_NAME_LENGTH
from kamchatka.server.players.accounts import Players, Subscription
from kamchatka.server.players.push import Push
from kamchatka.server.players.subscriptions import PushServices
from kamchatka.server.settings import PUSH_SERVICES, Settings
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_YOUR_TURN, Notification
from tests.server.push_service import MockPushService
from tests.server.rpcs import Caller, open_table, refused
from tests.stack.process import wait_until
from tests.stack.stack import Stack

PUBLIC_URL = "https://games.example.org"
YOUR_TURN = Notification(kind=NOTIFICATION_KIND_YOUR_TURN, game_id="7KQ2M9XW4T")


@pytest.fixture(scope="module")
def service():
    with MockPushService() as running:
        yield running


@pytest.fixture(scope="module")
def visitor(service, tmp_path_factory, redis_flavour):
    with Stack(tmp_path_factory.mktemp("push"), redis_flavour) as stack:
        flags = "--push-service", service.origin, "--public-url", PUBLIC_URL
        yield Caller(stack.add_server(*flags).grpc)


def subscribed(visitor, service, name, language="en"):
    player, subscription = visitor.new_player(name), service.subscription()
    player.SubscribePush(**subscription, language=language)
    player.endpoint = subscription["endpoint"]
    return player


def delivered(service, player, kind):
    def find():
        wanted = (player.endpoint, f"NOTIFICATION_KIND_{kind}")
        return [d for d in service.deliveries if (d.endpoint, d.notification["kind"]) == wanted]

    return wait_until(find, kind)[0]


def test_players_are_told_of_the_start_and_the_end_with_names_intact(visitor, service):
    name = "<b>Zoë</b> & 🐻"
    host, guest = subscribed(visitor, service, name), subscribed(visitor, service, "Ben", "nb")
    game_id = open_table(host, guest, turn_seconds=86_400)

    started = delivered(service, guest, "STARTED").notification
    assert (started["game_id"], started["language"]) == (game_id, "nb")
    assert started["url"] == f"{PUBLIC_URL}/g/{game_id}"
    assert name in started["names"]

    first = host.GetGame(game_id=game_id).game.turn_seat
    leaver, stayer = (host, guest) if first == 1 else (guest, host)
    leaver.Play(game_id=game_id, command={"resign": {}})
    assert delivered(service, stayer, "ENDED").notification["won"] is True


def test_a_notification_is_signed_with_the_servers_key_and_kept_for_days(visitor, service):
    host, guest = visitor.new_player(), subscribed(visitor, service, "Ben")
    open_table(host, guest)
    delivery = delivered(service, guest, "STARTED")
    assert Vapid02.verify(delivery.headers["Authorization"])
    assert delivery.headers["Authorization"].endswith(f"k={visitor.GetServer().push_key}")
    assert (delivery.claims["aud"], delivery.claims["sub"]) == (service.origin, PUBLIC_URL)
    assert int(delivery.headers["TTL"]) >= 86_400


def test_a_device_can_unsubscribe(visitor, service):
    player = subscribed(visitor, service, "Ada")
    assert player.ListDevices().devices[0].push
    player.UnsubscribePush()
    assert not player.ListDevices().devices[0].push


def test_an_endpoint_off_the_list_is_refused_without_a_connection(visitor):
    player = visitor.new_player()
    with MockPushService() as unlisted:
        with refused("PUSH_SERVICE_REFUSED", host="127.0.0.1"):
            player.SubscribePush(**unlisted.subscription())
        assert unlisted.connections == 0
    assert not player.ListDevices().devices[0].push


@pytest.mark.parametrize(
    "fields",
    [
        {"endpoint": "not a url"},
        {"p256dh": "BA" + "A" * 85},
        {"p256dh": "ø"},
        {"auth": "AAAA"},
        {"language": "<b>"},
    ],
)
def test_a_malformed_subscription_is_refused_by_its_field(visitor, service, fields):
    with refused("INVALID_FIELD", field=next(iter(fields))):
        visitor.new_player().SubscribePush(**service.subscription() | fields)


@pytest.mark.parametrize(
    ("endpoint", "origin"),
    [
        ("https://push.example/a?b=c", "https://push.example"),
        ("HTTPS://Push.Example:443/a", "https://push.example"),
        ("https://eu.west.notify.example/a", "https://eu.west.notify.example"),
        ("https://notify.example/a", None),
        ("https://eu..notify.example/a", None),
        ("https://notnotify.example/a", None),
        ("http://push.example/a", None),
        ("https://push.example:8443/a", None),
        ("https://push.example.other.example/a", None),
        ("https://push.example@other.example/a", None),
        ("https://other.example\\@push.example/a", None),
        ("https://other.example#.notify.example/a", None),
        ("https://push.example/a\nHost: other.example", None),
    ],
)
def test_the_list_admits_its_own_hosts_over_https_and_nothing_that_resembles_them(endpoint, origin):
    assert PushServices(["push.example", " *.Notify.example "]).origin_of(endpoint) == origin


def test_the_default_list_has_only_named_https_services(service):
    assert PushServices(PUSH_SERVICES).origin_of(service.subscription()["endpoint"]) is None


@pytest.mark.parametrize(
    "host",
    [
        "fcm.googleapis.com",
        "jmt17.google.com",
        "updates.push.services.mozilla.com",
        "web.push.apple.com",
        "wns2-par02p.notify.windows.com",
    ],
)
def test_the_default_list_has_the_service_of_each_browser(host):
    assert PushServices(PUSH_SERVICES).origin_of(f"https://{host}/a") == f"https://{host}"


@pytest.mark.parametrize(("port", "audience"), [(":443", ""), (":8443", ":8443")])
def test_an_origin_has_a_port_only_if_it_is_not_the_schemes_own(port, audience):
    listed = f"https://push.example{port}"
    assert PushServices([listed]).origin_of(f"{listed}/a") == f"https://push.example{audience}"


class Phone:
    """One subscribed device, and a server's `Push` that can reach it."""

    @classmethod
    async def make(cls, database, service, listed=None, **settings):
        phone = cls()
        phone.players, fields = Players(database), service.subscription()
        phone.endpoint = fields["endpoint"]
        phone.player_id, token = await phone.players.create("Ada", False, "")
        phone.caller = await phone.players.authenticate(token)
        await phone.players.subscribe(phone.caller, Subscription(**fields, language="pl"))
        settings = Settings(redis_url="", push_services=(listed or service.origin,), **settings)
        phone.push = Push(database, phone.players, settings)
        return phone

    async def notify(self, notification=YOUR_TURN):
        """Whether it is still subscribed afterwards."""
        await self.push.notify(self.player_id, notification)
        return (await self.players.devices(self.player_id))[0].subscription is not None


@pytest.mark.parametrize(
    ("status", "tries", "kept"), [(404, 1, False), (410, 1, False), (400, 1, True), (503, 2, True)]
)
async def test_a_dead_subscription_is_dropped_and_a_passing_fault_is_retried(
    database, status, tries, kept
):
    with MockPushService() as service:
        phone = await Phone.make(database, service)
        service.answers[phone.endpoint] = [(status, {})]
        assert (await phone.notify(), len(service.received)) == (kept, tries)


@pytest.mark.parametrize(
    "settings",
    [
        {"public_url": "https://kamchatka.local:8443"},
        {"public_url": "http://192.168.1.20:8080"},
        {"push_contact": "me@example.org"},
        {"push_contact": "mailto:me@localhost"},
    ],
)
async def test_the_longest_message_from_a_machine_at_home_is_accepted(database, service, settings):
    phone = await Phone.make(database, service, **settings)
    names = ["🐻" * MOST_NAME_LENGTH] * 6
    await phone.notify(Notification(game_id=YOUR_TURN.game_id, names=names))
    assert [d.notification["names"] for d in sent_to(phone, service)] == [names]


def sent_to(phone, service):
    return [delivery for delivery in service.deliveries if delivery.endpoint == phone.endpoint]


async def test_a_late_start_does_not_replace_a_turn_at_the_push_service(database, service):
    phone = await Phone.make(database, service)
    await phone.notify(YOUR_TURN)
    await phone.notify(Notification(game_id=YOUR_TURN.game_id, kind="NOTIFICATION_KIND_STARTED"))
    turn, start = (delivery.headers["Topic"] for delivery in sent_to(phone, service))
    assert turn != start


async def test_messages_share_a_token_and_those_of_one_game_a_topic(database, service):
    phone = await Phone.make(database, service)
    for game_id in ("7KQ2M9XW4T", "7KQ2M9XW4T", "0000000000"):
        await phone.notify(Notification(game_id=game_id))
    first, second, other = (delivery.headers for delivery in sent_to(phone, service))
    assert first["Authorization"] == other["Authorization"]
    assert first["Topic"] == second["Topic"] != other["Topic"]
    assert b"7KQ2M9XW4T" not in urlsafe_b64decode(first["Topic"] + "==")


async def test_a_login_in_the_hosts_netrc_is_not_sent(database, service, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ada password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    phone = await Phone.make(database, service)
    await phone.notify()
    assert [d.headers["Authorization"][:6] for d in sent_to(phone, service)] == ["vapid "]


async def test_the_start_of_a_refusal_is_logged_on_one_line(database, service, caplog):
    phone = await Phone.make(database, service)
    service.answers[phone.endpoint] = [(403, {})]
    await phone.notify()
    (line,) = caplog.text.splitlines()
    assert f"{service.origin} answered 403: 'Refusal 403" in line
    assert len(line) < 400


# The service's clock is decades from the server's.
BY_DATE = {"Date": "Sun, 06 Nov 1994 08:49:37 GMT", "Retry-After": "Sun, 06 Nov 1994 08:49:39 GMT"}


async def test_a_retry_waits_as_long_as_the_service_asks(database, service):
    answers = [(429, {"Retry-After": "2"}), (406, {"Retry-After": "2"}), (503, BY_DATE)]
    phones = [await Phone.make(database, service) for _ in answers]
    for phone, answer in zip(phones, answers, strict=True):
        service.answers[phone.endpoint] = [answer]
        await phone.notify()
    for phone in phones:
        await asyncio.to_thread(wait_until, lambda p=phone: sent_to(p, service)[1:], "the retry")
        first, second = sent_to(phone, service)
        assert second.time - first.time >= 2


async def test_after_a_wait_a_device_gets_only_the_latest_and_only_if_still_subscribed(
    database, service, monkeypatch
):
    clock = [0.0]
    monkeypatch.setattr("kamchatka.server.players.push.monotonic", lambda: clock[0])
    left, stayed = [await Phone.make(database, service) for _ in range(2)]
    for phone in (left, stayed):
        service.answers[phone.endpoint] = [(429, {"Retry-After": "1"})]
        for name in ("first", "second", "third"):
            await phone.notify(Notification(game_id=YOUR_TURN.game_id, names=[name]))
    await left.players.unsubscribe(left.caller)
    clock[0] = 1
    await asyncio.gather(*left.push._held.values(), *stayed.push._held.values())
    assert [d.notification["names"] for d in sent_to(stayed, service)] == [["first"], ["third"]]
    assert len(sent_to(left, service)) == 1


async def test_a_redirect_is_not_followed(database):
    with MockPushService() as service, MockPushService() as elsewhere:
        phone = await Phone.make(database, service)
        service.answers[phone.endpoint] = [(307, {"Location": f"{elsewhere.origin}/send/0"})]
        await phone.notify()
        assert (service.connections, elsewhere.connections) == (1, 0)


async def test_a_service_taken_off_the_list_hears_no_more(database):
    with MockPushService() as service, MockPushService() as other:
        await (await Phone.make(database, service, listed=other.origin)).notify()
        assert service.connections == 0


async def test_every_server_has_the_key_that_the_first_one_made(database):
    first, second = (Push(database, Players(database), Settings(redis_url="")) for _ in range(2))
    assert await first.public_key() == await second.public_key()
