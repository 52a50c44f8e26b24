"""Web Push: the server's key, and a notification's way to each of a player's devices."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from google.protobuf.json_format import MessageToJson

from kamchatka.server import metrics
from kamchatka.server.players.accounts import Players, Subscription
from kamchatka.server.players.subscriptions import PushServices, base64url
from kamchatka.server.settings import Settings
from kamchatka.server.store.database import Database
from kamchatka.server.store.keys import PUSH_KEY
from kamchatka.v1.player_pb2 import Notification

_KEEP_SECONDS = 7 * 24 * 3600
_WAIT_SECONDS = 4
_RETRY_SECONDS = 1
_GONE = (404, 410)

_log = logging.getLogger(__name__)


class Push:
    def __init__(self, database: Database, players: Players, settings: Settings) -> None:
        self._database = database
        self._players = players
        self._public_url = settings.public_url_now
        self._contact = settings.push_contact or _default_contact(settings.public_url_now())
        self._senders = ThreadPoolExecutor(32, "push")
        self.services = PushServices(settings.push_services)

    async def public_key(self) -> str:
        point = (await self._key()).public_key()
        return base64url(point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    async def notify(self, player_id: str, notification: Notification) -> None:
        """A push service that fails twice loses the message: the game itself is the record."""
        await asyncio.gather(
            *(
                self._deliver(player_id, device.id, device.subscription, notification)
                for device in await self._players.devices(player_id)
                if device.subscription
            )
        )

    def close(self) -> None:
        self._senders.shutdown(wait=False, cancel_futures=True)

    async def _key(self) -> ec.EllipticCurvePrivateKey:
        # It is read each time, since a restore may bring another.
        while not (stored := await self._database.call("GET", PUSH_KEY)):
            fresh = ec.generate_private_key(ec.SECP256R1()).private_numbers().private_value
            await self._database.call("SET", PUSH_KEY, f"{fresh:064x}", "NX")
        return ec.derive_private_key(int(stored, 16), ec.SECP256R1())

    async def _deliver(
        self, player_id: str, device_id: str, subscription: Subscription, notification: Notification
    ) -> None:
        # The host may have taken the service off its list since the device subscribed.
        if not (origin := self.services.origin_of(subscription.endpoint)):
            metrics.PUSHES.labels("unlisted").inc()
            return
        message = Notification(language=subscription.language)
        message.MergeFrom(notification)
        message.url = f"{self._public_url()}/g/{message.game_id}"
        arguments = await self._key(), origin, subscription, message
        loop = asyncio.get_running_loop()
        status = await loop.run_in_executor(self._senders, self._post, *arguments)
        if status is None or status == 429 or status >= 500:
            await asyncio.sleep(_RETRY_SECONDS)
            status = await loop.run_in_executor(self._senders, self._post, *arguments)
        if status in _GONE:
            metrics.PUSHES.labels("gone").inc()
            await self._players.drop_subscription(player_id, device_id, subscription)
        elif status and status < 300:
            metrics.PUSHES.labels("sent").inc()
        else:
            metrics.PUSHES.labels("failed").inc()
            _log.warning("The push service %s answered %s", origin, status or "nothing")

    def _post(
        self,
        key: ec.EllipticCurvePrivateKey,
        origin: str,
        subscription: Subscription,
        message: Notification,
    ) -> int | None:
        """The HTTP status, if there was an answer."""
        # These cost a server time to start and memory, and many never send a notification.
        import requests
        from py_vapid import Vapid02
        from pywebpush import WebPusher

        body = MessageToJson(
            message,
            preserving_proto_field_name=True,
            always_print_fields_with_no_presence=True,
            indent=None,
            ensure_ascii=False,
        )
        keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
        sealed = WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(body.encode())
        headers = Vapid02(key, {"no-strict": True}).sign({"aud": origin, "sub": self._contact}) | {
            "Content-Encoding": "aes128gcm",
            "TTL": str(_KEEP_SECONDS),
            "Urgency": "high",
            # A phone that was off gets only the latest news of a game. Apple wants whole base64.
            "Topic": base64url(message.game_id.encode()),
        }
        try:
            with requests.post(
                subscription.endpoint,
                data=sealed["body"],
                headers=headers,
                timeout=_WAIT_SECONDS,
                allow_redirects=False,
                stream=True,
            ) as response:
                return int(response.status_code)
        except (requests.RequestException, ValueError):
            return None


def _default_contact(public_url: str) -> str:
    return f"https://{urlsplit(public_url).hostname or 'localhost'}"
