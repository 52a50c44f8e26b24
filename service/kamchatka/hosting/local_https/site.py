"""Keeps the leaf, the announced name and the gateway's offer true to the machine's addresses."""

import ipaddress
import json
from datetime import UTC, datetime

from kamchatka.hosting import network
from kamchatka.hosting.local_https.announcer import Announcer
from kamchatka.hosting.local_https.authority import Authority
from kamchatka.hosting.local_https.certificates import is_permitted
from kamchatka.hosting.local_https.files import Files, write_whole


class Site:
    def __init__(self, files: Files, port: int) -> None:
        self.files, self.port = files, port
        self.authority = Authority(files, datetime.now(UTC))
        # The one to prefer comes first.
        self.origins: list[str] = []
        self._announcer = Announcer(self.authority.host_name, port)
        self._offered: bytes | None = None

    def follow(self, addresses: list[str]) -> None:
        """`addresses` are those that are served, likeliest for a phone first."""
        self.authority.keep_leaf_current(addresses, datetime.now(UTC))
        self._announcer.announce(next(filter(_is_announceable, addresses), None))
        hosts = [self.authority.host_name] if self._announcer.is_announcing else []
        hosts += filter(is_permitted, addresses[:1])
        self.origins = [network.origin(host, self.port, tls=True) for host in hosts]
        offer = json.dumps(
            {
                "origins": self.origins,
                "title": self.authority.title,
                "fingerprint": self.authority.fingerprint,
            }
        ).encode()
        if offer != self._offered:
            write_whole(self.files.offer, offer)
            self._offered = offer

    def close(self) -> None:
        self._announcer.announce(None)


def _is_announceable(address: str) -> bool:
    parsed = ipaddress.ip_address(address)
    return parsed.version == 4 and not parsed.is_loopback
