"""Who is calling, and from where."""

import ipaddress
from typing import Any
from urllib.parse import unquote

import grpc

from kamchatka.rules import Refusal
from kamchatka.server.players.accounts import Caller, Players

Context = grpc.aio.ServicerContext[Any, Any]

# Before a token: it opens a members-only server, but the answer is a spectator's.
_AS_SPECTATOR = "spectator."


class Call:
    __slots__ = ("_context", "_metadata", "_players", "_trusted_address")

    def __init__(
        self, context: Context, metadata: dict[str, Any], players: Players, trusted_address: str
    ) -> None:
        """`trusted_address` is the client's, if a gateway that has the secret has named it."""
        self._context = context
        self._metadata = metadata
        self._players = players
        self._trusted_address = trusted_address

    async def holder(self) -> Caller | None:
        """Whose token the call carries, even if it is a TV's or asks as a spectator."""
        return (await self._identified())[0]

    async def viewer(self) -> Caller | None:
        """None for a spectator. A stream asks again now and then, to notice a revocation."""
        caller, only_watches = await self._identified()
        return None if only_watches else caller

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
        host = self._trusted_address
        if not host:
            host = unquote(self._context.peer()).partition(":")[2].rpartition(":")[0]
        try:
            address = ipaddress.IPv6Address(host.strip("[]"))
        except ValueError:
            return host
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))

    async def _identified(self) -> tuple[Caller | None, bool]:
        header = self._metadata.get("authorization")
        if not header:
            return None, True
        scheme, _, token = header.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal("TOKEN_INVALID", "Write the authorization as `Bearer TOKEN`.")
        token = token.strip()
        caller = await self._players.authenticate(token.removeprefix(_AS_SPECTATOR))
        if caller.banned:
            raise Refusal("BANNED", "You have been banned from this server; ask its owner.")
        return caller, caller.screen or token.startswith(_AS_SPECTATOR)
