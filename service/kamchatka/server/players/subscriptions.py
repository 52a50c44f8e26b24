"""Which push subscriptions are accepted. An endpoint is a URL that a stranger chose."""

import base64
import re
from collections.abc import Iterable

from cryptography.hazmat.primitives.asymmetric import ec

from kamchatka.rules import Refusal
from kamchatka.server.limits import check_length
from kamchatka.server.players.accounts import Subscription
from kamchatka.v1.player_pb2 import SubscribePushRequest

# So narrow that no URL parser can find another host in it than this one does.
_ENDPOINT = re.compile(
    r"(?P<origin>(?P<scheme>https?)://(?P<host>([a-z0-9-]{1,63}\.)*[a-z0-9-]{1,63})"
    r"(:(?P<port>[0-9]{1,5}))?)(/[!-\[\]-~]*)?",
    re.IGNORECASE | re.ASCII,
)
_LANGUAGE = re.compile(r"[A-Za-z0-9_-]{0,35}")


class PushServices:
    """Each is `HOST` or `*.DOMAIN`, for HTTPS on port 443, or an origin written out in full."""

    def __init__(self, listed: Iterable[str]) -> None:
        self._listed = {entry.strip().lower().rstrip("/") for entry in listed}

    def origin_of(self, endpoint: str) -> str | None:
        """None unless the endpoint is on one of them."""
        if not (url := _ENDPOINT.fullmatch(endpoint)):
            return None
        origin, host = url["origin"].lower(), url["host"].lower()
        if origin in self._listed:
            # A token's audience is this origin, which is written without the scheme's own port.
            return origin.removesuffix(":443" if origin.startswith("https:") else ":80")
        if url["scheme"].lower() != "https" or url["port"] not in (None, "443"):
            return None
        names = {host} | {f"*{host[dot:]}" for dot, c in enumerate(host) if c == "." and dot}
        return f"https://{host}" if names & self._listed else None


def checked_subscription(request: SubscribePushRequest, services: PushServices) -> Subscription:
    check_length("endpoint", request.endpoint, "push_endpoint_characters")
    endpoint = request.endpoint.strip()
    if not (url := _ENDPOINT.fullmatch(endpoint)):
        raise _invalid("endpoint", "the https:// URL of a push subscription")
    if not services.origin_of(endpoint):
        raise Refusal(
            "PUSH_SERVICE_REFUSED",
            f"{url['origin']} is not a push service that this server uses. Its host can add one "
            "with --push-service.",
            host=url["host"],
        )
    p256dh, auth = _bytes_of(request.p256dh), _bytes_of(request.auth)
    if not _is_public_key(p256dh):
        raise _invalid("p256dh", "an uncompressed P-256 public key in base64url")
    if len(auth) != 16:
        raise _invalid("auth", "16 bytes in base64url")
    if not _LANGUAGE.fullmatch(language := request.language.strip()):
        raise _invalid("language", "a language tag such as nb")
    return Subscription(endpoint, base64url(p256dh), base64url(auth), language)


def base64url(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def _bytes_of(text: str) -> bytes:
    try:
        return base64.urlsafe_b64decode(text + "==")
    except ValueError:
        return b""


def _is_public_key(data: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)
    except ValueError:
        return False
    return len(data) == 65


def _invalid(field: str, wanted: str) -> Refusal:
    return Refusal("INVALID_FIELD", f"{field} must be {wanted}.", field=field)
