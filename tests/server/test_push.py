import pytest
from py_vapid import Vapid02

from kamchatka.server.players.accounts import Players, Subscription
from kamchatka.server.players.push import Push
from kamchatka.server.players.subscriptions import PushServices
from kamchatka.server.settings import PUSH_SERVICES, Settings
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_YOUR_TURN, Notification
from tests.server.push_service import MockPushService
from tests.server.rpcs import Caller, open_table, refused
from tests.stack.process import wait_until
from tests.stack.stack import Stack

PUBLIC_URL = "https://games.example"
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


class Phone:
    """One subscribed device, and a server's `Push` that can reach it."""

    @classmethod
    async def make(cls, database, service, listed=None):
        phone = cls()
        phone.players, fields = Players(database), service.subscription()
        phone.endpoint = fields["endpoint"]
        phone.player_id, token = await phone.players.create("Ada", False, "")
        caller = await phone.players.authenticate(token)
        await phone.players.subscribe(caller, Subscription(**fields, language="pl"))
        settings = Settings(redis_url="", push_services=(listed or service.origin,))
        phone.push = Push(database, phone.players, settings)
        return phone

    async def notify(self):
        """Whether it is still subscribed afterwards."""
        await self.push.notify(self.player_id, YOUR_TURN)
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
