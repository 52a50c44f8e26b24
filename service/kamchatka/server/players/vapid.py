"""How the server names itself to a push service: RFC 8292, as strictly as Apple reads it."""

import logging
import re
from time import time
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec

# Half of the most that is allowed, so that the host's clock may be hours fast or slow.
_VALID_SECONDS = 12 * 3600
# Apple asks for a new token at most once an hour.
_KEEP_SECONDS = 2 * 3600
# A wildcard in the list of services admits any number of origins.
_MOST_TOKENS = 1000

# Apple refuses a token without a contact. This domain is on the internet, and is nobody's.
NO_CONTACT = "https://example.com"
_PUBLIC_HOST = re.compile(r"([a-z0-9-]+\.)+(?P<top>[a-z][a-z0-9-]+)")
_MAILBOX = re.compile(r"[\w.+'=-]+", re.ASCII)
_PRIVATE_TOP_DOMAINS = {
    *("alt", "arpa", "example", "internal", "invalid", "local", "localhost", "onion", "test"),
    *("corp", "home", "intranet", "lan", "localdomain", "private"),
}

_log = logging.getLogger(__name__)


def contact_for(given: str, public_url: str) -> str:
    """The first that push services accept: the host's own choice, its site, or a stand-in."""
    if contact := _accepted(given):
        return contact
    contact = _accepted(f"https://{urlsplit(public_url).hostname}") or NO_CONTACT
    if given.strip():
        _log.warning(
            "--push-contact %r is no email address or https: URL at a public domain, "
            "so Apple would refuse every notification. Using %s instead.",
            *(given, contact),
        )
    return contact


def _accepted(typed: str) -> str | None:
    address = re.sub(r"(?i)^(mailto:/*|https?://)\s*", "", typed.strip()).strip("<>")
    place, slash, path = address.partition("/")
    mailbox, at, host = place.rpartition("@")
    try:
        host = host.partition(":")[0].rstrip(".").encode("idna").decode().lower()
    except UnicodeError:
        return None
    if not (name := _PUBLIC_HOST.fullmatch(host)) or name["top"] in _PRIVATE_TOP_DOMAINS:
        return None
    if at:
        return f"mailto:{mailbox}@{host}" if _MAILBOX.fullmatch(mailbox) else None
    return f"https://{host}{slash}{path}" if re.fullmatch("[!-~]*", path) else None


class Tokens:
    def __init__(self, contact: str) -> None:
        self._contact = contact
        # By key and origin: when it was signed, and the header.
        self._kept: dict[tuple[int, str], tuple[float, str]] = {}

    def authorization(self, key: ec.EllipticCurvePrivateKey, origin: str) -> str:
        # It costs a server time to start and memory, and many never send a notification.
        from py_vapid import Vapid02

        now, which = time(), (key.private_numbers().private_value, origin)
        signed, header = self._kept.get(which, (0, ""))
        # A token from before the clock was set back may expire too far ahead.
        if not header or abs(now - signed) >= _KEEP_SECONDS:
            if len(self._kept) >= _MOST_TOKENS:
                del self._kept[next(iter(self._kept))]
            claims = {"aud": origin, "sub": self._contact, "exp": int(now) + _VALID_SECONDS}
            header = Vapid02(key, {"no-strict": True}).sign(claims)["Authorization"]
            self._kept[which] = now, header
        return header
