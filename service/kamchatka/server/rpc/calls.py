"""Who is calling, and from where."""

import hmac
import ipaddress
from typing import Any
from urllib.parse import unquote

import grpc

from kamchatka.rules import Refusal
from kamchatka.server.players.accounts import Caller, Players

Context = grpc.aio.ServicerContext[Any, Any]


class Call:
    __slots__ = ("_context", "_gateway_secret", "_metadata", "_players")

    def __init__(
        self, context: Context, metadata: dict[str, Any], players: Players, gateway_secret: str
    ) -> None:
        self._context = context
        self._metadata = metadata
        self._players = players
        self._gateway_secret = gateway_secret

    async def viewer(self) -> Caller | None:
        """None for a spectator. A stream asks again now and then, to notice a revocation."""
        header = self._metadata.get("authorization")
        if not header:
            return None
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal("TOKEN_INVALID", "Write the authorization as `Bearer TOKEN`.")
        caller = await self._players.authenticate(token.strip())
        if caller.banned:
            raise Refusal("BANNED", "You have been banned from this server; ask its owner.")
        return caller

    async def player(self) -> Caller:
        caller = await self.viewer()
        if caller is None:
            raise Refusal(
                "TOKEN_REQUIRED",
                "This call needs `authorization: Bearer TOKEN`; CreatePlayer gives a token.",
            )
        return caller

    async def admin_id(self) -> str:
        """The caller's player id, if it is an admin."""
        caller = await self.player()
        if not caller.admin:
            raise Refusal("NOT_ADMIN", "Only an admin of this server may do that.")
        return caller.id

    async def reader_id(self, seat: int) -> str:
        """The caller's player id, or none for a spectator, who cannot ask for a seat."""
        caller = await (self.player() if seat else self.viewer())
        return caller.id if caller else ""

    @property
    def accepts_gzip(self) -> bool:
        """A gateway asks for a file as the server keeps it, and passes that on."""
        return "x-kamchatka-gzip" in self._metadata

    @property
    def address(self) -> str:
        """Whom rates count against: an IPv4 address, or an IPv6 network of one household."""
        claimed = self._metadata.get("x-kamchatka-client")
        secret = self._metadata.get("x-kamchatka-gateway", "").encode()
        if claimed and secret and hmac.compare_digest(secret, self._gateway_secret.encode()):
            host = claimed
        else:
            host = unquote(self._context.peer()).partition(":")[2].rpartition(":")[0]
        try:
            address = ipaddress.IPv6Address(host.strip("[]"))
        except ValueError:
            return str(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
