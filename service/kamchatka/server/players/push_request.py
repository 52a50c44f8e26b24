"""One request to a push service (RFC 8030), and what its answer means."""

from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from hashlib import sha256
from time import time

from google.protobuf.json_format import MessageToJson

from kamchatka.server.players.accounts import Subscription
from kamchatka.server.players.subscriptions import base64url
from kamchatka.v1.player_pb2 import NOTIFICATION_KIND_STARTED, Notification

KEEP_SECONDS = 7 * 24 * 3600
_WAIT_SECONDS = 4
_REASON_BYTES = 200


@dataclass(frozen=True)
class Answer:
    # 0 if the service did not answer.
    status: int
    # The start of a refusal's body, or else the kind of failure.
    reason: str = ""
    retry_after_seconds: float | None = None

    @property
    def accepted(self) -> bool:
        return 200 <= self.status < 300

    @property
    def gone(self) -> bool:
        return self.status in (404, 410)

    @property
    def passing(self) -> bool:
        # Microsoft's service throttles with 406 and a Retry-After.
        asked_to_wait = self.retry_after_seconds is not None and not (self.accepted or self.gone)
        return asked_to_wait or self.status in (0, 408, 429) or self.status >= 500


def post(subscription: Subscription, message: Notification, authorization: str) -> Answer:
    # These cost a server time to start and memory, and many never send a notification.
    import requests
    from pywebpush import WebPusher

    def authorize(request: requests.PreparedRequest) -> requests.PreparedRequest:
        # Given as a plain header, it would lose to a default login in the host's .netrc.
        request.headers["Authorization"] = authorization
        return request

    body = MessageToJson(
        message,
        preserving_proto_field_name=True,
        always_print_fields_with_no_presence=True,
        indent=None,
        ensure_ascii=False,
    )
    keys = {"p256dh": subscription.p256dh, "auth": subscription.auth}
    sealed = WebPusher({"endpoint": subscription.endpoint, "keys": keys}).encode(body.encode())
    headers = {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEEP_SECONDS),
        "Urgency": "high",
        "Topic": _topic(subscription, subject_of(message)),
    }
    try:
        with requests.post(
            subscription.endpoint,
            data=sealed["body"],
            headers=headers,
            auth=authorize,
            timeout=_WAIT_SECONDS,
            allow_redirects=False,
            stream=True,
        ) as response:
            reason = b""
            if response.status_code >= 300:
                with suppress(requests.RequestException):
                    reason = next(response.iter_content(_REASON_BYTES), b"")[:_REASON_BYTES]
            wait = _seconds(response.headers.get("Retry-After", ""), response.headers.get("Date"))
            return Answer(response.status_code, reason.decode(errors="replace").strip(), wait)
    except (requests.RequestException, ValueError) as error:
        # Its text would show the endpoint, which is the device's secret.
        return Answer(0, type(error).__name__)


def subject_of(message: Notification) -> str:
    """A message replaces an earlier one of its subject. A late start must not replace a turn."""
    return message.game_id + (" start" if message.kind == NOTIFICATION_KIND_STARTED else "")


def _topic(subscription: Subscription, subject: str) -> str:
    """A phone that was off gets only the latest news of each topic.

    The service can read it, and a game's id is its invitation. Apple wants whole base64.
    """
    return base64url(sha256(f"{subscription.auth} {subject}".encode()).digest()[:24])


def _seconds(retry_after: str, date: str | None) -> float | None:
    """The header has seconds or a date, which is read against the service's own clock."""
    if retry_after.strip().isdecimal():
        return float(retry_after)
    with suppress(ValueError, OverflowError):
        if until := parsedate_tz(retry_after):
            now = parsedate_tz(date)
            return max(0, mktime_tz(until) - (mktime_tz(now) if now else time()))
    return None
