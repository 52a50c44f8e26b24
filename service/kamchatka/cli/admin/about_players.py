"""The commands about players and invitations."""

from typing import Annotated

import typer

from kamchatka.cli.admin.running import OWNER, AdminFlags, PlayerId, every_page
from kamchatka.cli.admin.wording import player_line, when, who
from kamchatka.cli.options import flag
from kamchatka.rules.refusal import counted
from kamchatka.server.limits import SIZES
from kamchatka.v1 import admin_pb2 as pb


def players(
    flags: AdminFlags,
    name: Annotated[str, typer.Argument(help="Only names that begin so.", show_default=False)] = "",
) -> None:
    """List the players, by name."""
    request = pb.ListAllPlayersRequest(name=name, page_size=500)
    answer = flags.act(lambda controls: every_page(controls.players.ListAllPlayers, request))
    flags.show(answer, *map(player_line, answer.players), counted(len(answer.players), "player"))


def ban(player_id: PlayerId, flags: AdminFlags) -> None:
    """Shut a player out, and hand its seats to stand-ins."""
    request = pb.BanPlayerRequest(player_id=player_id)
    answer = flags.act(lambda controls: controls.players.BanPlayer(request, OWNER))
    flags.show(answer, f"{who(answer.player)} is banned.")


def unban(player_id: PlayerId, flags: AdminFlags) -> None:
    """Let a banned player back in."""
    request = pb.UnbanPlayerRequest(player_id=player_id)
    answer = flags.act(lambda controls: controls.players.UnbanPlayer(request, OWNER))
    flags.show(answer, f"{who(answer.player)} is not banned.")


def make_admin(player_id: PlayerId, flags: AdminFlags) -> None:
    """Give a player these controls, on the app's page /admin."""
    request = pb.MakeAdminRequest(player_id=player_id)
    answer = flags.act(lambda controls: controls.players.MakeAdmin(request, OWNER))
    flags.show(answer, f"{who(answer.player)} is an admin.")


def unmake_admin(player_id: PlayerId, flags: AdminFlags) -> None:
    """Take them away again."""
    request = pb.UnmakeAdminRequest(player_id=player_id)
    answer = flags.act(lambda controls: controls.players.UnmakeAdmin(request, OWNER))
    flags.show(answer, f"{who(answer.player)} is no admin.")


def recover(player_id: PlayerId, flags: AdminFlags) -> None:
    """Make a code with which a player who has lost every device signs in."""
    request = pb.RecoverPlayerRequest(player_id=player_id)
    answer = flags.act(lambda controls: controls.players.RecoverPlayer(request, OWNER))
    flags.show(
        answer, answer.code, answer.link, f"It works once, until {when(answer.expire_time)}."
    )


def invite(
    flags: AdminFlags,
    uses: Annotated[
        int, flag("uses", "COUNT", "How many it lets in.", min=1, max=SIZES["invite_code_uses"])
    ] = 1,
    days: Annotated[
        int, flag("days", "COUNT", "For how long.", min=1, max=SIZES["invite_code_days"])
    ] = 14,
    admin: Annotated[bool, flag("admin", None, "Whoever uses it becomes an admin.")] = False,
) -> None:
    """Make an invitation to a server that runs with --members-only."""
    request = pb.CreateInviteCodeRequest(uses=uses, days=days, admin=admin)
    answer = flags.act(lambda controls: controls.invite_codes.CreateInviteCode(request, OWNER))
    flags.show(answer, answer.code, answer.link, f"It lets in {_terms(answer.invite)}.")


def invitations(flags: AdminFlags) -> None:
    """List the invitations that still work."""
    request = pb.ListInviteCodesRequest()
    answer = flags.act(lambda controls: controls.invite_codes.ListInviteCodes(request, OWNER))
    lines = [f"{one.id}  {_terms(one)}, from {who(one.maker)}" for one in answer.invites]
    flags.show(answer, *lines, counted(len(lines), "invitation"))


def revoke(
    invitation: Annotated[str, typer.Argument(metavar="INVITATION", help="Its id or its code.")],
    flags: AdminFlags,
) -> None:
    """Make an invitation stop working."""
    request = pb.RevokeInviteCodeRequest(invite_id=invitation)
    answer = flags.act(lambda controls: controls.invite_codes.RevokeInviteCode(request, OWNER))
    flags.show(answer, "The invitation is revoked.")


def _terms(invite: pb.InviteCode) -> str:
    whom = counted(invite.uses_left, "admin" if invite.admin else "player")
    return f"{whom} until {when(invite.expire_time)}"
