"""Who gets as far as an RPC's handler. An RPC that is not named here needs a member."""

from collections.abc import Awaitable, Callable

from google.protobuf.descriptor import MethodDescriptor

from kamchatka.rules import Refusal
from kamchatka.server.rpc.calls import Call

Check = Callable[[Call], Awaitable[object]]

# The ways in. Those that make a token check an invitation or a code themselves.
_OPEN = frozenset({"GetServer", "CreatePlayer", "SignIn"})
_FOR_SCREENS = frozenset(
    {"GetGame", "WatchGame", "ListMoves", "GetBoard", "GetDrawing", "GetOptions"}
)


def checks_for(method: MethodDescriptor, *, members_only: bool) -> list[Check]:
    """Each raises the `Refusal` for a caller that it keeps out."""
    checks: list[Check] = []
    if members_only and method.name not in _OPEN:
        checks.append(_member_or_screen if method.name in _FOR_SCREENS else _member)
    if method.containing_service.name == "AdminService":
        checks.append(Call.admin_id)
    return checks


async def _member_or_screen(call: Call) -> None:
    if not await call.holder():
        raise _members_only()


async def _member(call: Call) -> None:
    holder = await call.holder()
    if not holder or holder.screen:
        raise _members_only()


def _members_only() -> Refusal:
    detail = "This server is for members only. Sign in, or join with an invitation."
    return Refusal("TOKEN_REQUIRED", detail, members_only="true")
