"""Web Push: the server's key, and a notification's way to each of a player's devices."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from kamchatka.server import metrics
from kamchatka.server.players.accounts import Players, Subscription
from kamchatka.server.players.push_request import KEEP_SECONDS, Answer, post, subject_of
from kamchatka.server.players.subscriptions import PushServices, base64url
from kamchatka.server.players.vapid import Tokens, contact_for
from kamchatka.server.settings import Settings
from kamchatka.server.store.database import Database, StoreUnavailable
from kamchatka.server.store.keys import PUSH_KEY
from kamchatka.v1.player_pb2 import Notification

_RETRY_SECONDS = 1
_MOST_HELD = 10_000

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Letter:
    """One message for one device."""

    player_id: str
    device_id: str
    subscription: Subscription
    origin: str
    message: Notification

    @property
    def topic(self) -> tuple[str, str]:
        return self.subscription.endpoint, subject_of(self.message)


class Push:
    def __init__(self, database: Database, players: Players, settings: Settings) -> None:
        self._database = database
        self._players = players
        self._public_url = settings.public_url_now
        self._tokens = Tokens(contact_for(settings.push_contact, settings.public_url_now()))
        self._senders = ThreadPoolExecutor(32, "push")
        # By endpoint: until when its service has asked to be left alone.
        self._resting: dict[str, float] = {}
        # By endpoint and subject: the latest message, waiting for that time.
        self._held: dict[tuple[str, str], asyncio.Task[None]] = {}
        self.services = PushServices(settings.push_services)

    async def public_key(self) -> str:
        point = (await self._key()).public_key()
        return base64url(point.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    async def notify(self, player_id: str, notification: Notification) -> None:
        """A push service that fails twice loses the message: the game itself is the record."""
        member = await self._players.members.get(player_id)
        if not member or member.banned:
            return
        await asyncio.gather(
            *(
                self._deliver(player_id, device.id, device.subscription, notification)
                for device in await self._players.devices(player_id)
                if device.subscription
            )
        )

    def close(self) -> None:
        for task in self._held.values():
            task.cancel()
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
        letter = _Letter(player_id, device_id, subscription, origin, message)
        if older := self._held.pop(letter.topic, None):
            older.cancel()
        if not self._rest_left(letter):
            answer = await self._post(letter)
            if answer.passing and not self._rest_left(letter):
                await asyncio.sleep(_RETRY_SECONDS)
                answer = await self._post(letter)
            if not (answer.passing and self._rest_left(letter)):
                await self._settle(letter, answer)
                return
        self._hold(letter)

    def _hold(self, letter: _Letter) -> None:
        """In a task of its own, since the wait may outlast the lease on the notice."""
        self._held = {topic: task for topic, task in self._held.items() if not task.done()}
        if older := self._held.pop(letter.topic, None):
            older.cancel()
        if len(self._held) < _MOST_HELD:
            self._held[letter.topic] = asyncio.create_task(self._deliver_after_rest(letter))
        else:
            metrics.PUSHES.labels("failed").inc()

    async def _deliver_after_rest(self, letter: _Letter) -> None:
        # Another message may have been told to wait longer meanwhile.
        while seconds := self._rest_left(letter):  # noqa: ASYNC110
            await asyncio.sleep(seconds)
        with suppress(StoreUnavailable):
            # The device may have unsubscribed or signed out meanwhile.
            devices = await self._players.devices(letter.player_id)
            if any(device.subscription == letter.subscription for device in devices):
                await self._settle(letter, await self._post(letter))

    def _rest_left(self, letter: _Letter) -> float:
        return max(0, self._resting.get(letter.subscription.endpoint, 0) - monotonic())

    async def _post(self, letter: _Letter) -> Answer:
        authorization = self._tokens.authorization(await self._key(), letter.origin)
        answer = await asyncio.get_running_loop().run_in_executor(
            self._senders, post, letter.subscription, letter.message, authorization
        )
        if answer.passing and (seconds := answer.retry_after_seconds):
            now = monotonic()
            self._resting = {other: end for other, end in self._resting.items() if end > now}
            self._resting[letter.subscription.endpoint] = now + min(seconds, KEEP_SECONDS)
        if not (answer.accepted or answer.gone):
            said = answer.status or "nothing"
            _log.warning("The push service %s answered %s: %r", letter.origin, said, answer.reason)
        return answer

    async def _settle(self, letter: _Letter, answer: Answer) -> None:
        if answer.gone:
            metrics.PUSHES.labels("gone").inc()
            await self._players.drop_subscription(
                letter.player_id, letter.device_id, letter.subscription
            )
        else:
            metrics.PUSHES.labels("sent" if answer.accepted else "failed").inc()
