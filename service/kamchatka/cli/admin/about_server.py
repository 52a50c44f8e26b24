"""The commands about the server as a whole."""

from kamchatka.cli.admin.running import OWNER, AdminFlags, every_page
from kamchatka.cli.admin.wording import when, who
from kamchatka.rules.refusal import counted
from kamchatka.v1 import admin_pb2 as pb


def overview(flags: AdminFlags) -> None:
    """Show what is stored, and when the last backup was made."""
    answer = flags.act(lambda controls: controls.stored.GetOverview(pb.GetOverviewRequest(), OWNER))
    flags.show(
        answer,
        f"Players      {answer.players}",
        f"Games        {answer.games}",
        f"Boards       {answer.boards}",
        f"Redis uses   {answer.megabytes} MB",
        f"Last backup  {when(answer.backup_time) if answer.HasField('backup_time') else 'never'}",
    )


def record(flags: AdminFlags) -> None:
    """List what the owner and the admins have done, newest first."""
    request = pb.ListActsRequest(page_size=500)
    answer = flags.act(lambda controls: every_page(controls.acts.ListActs, request))
    flags.show(answer, *map(_act_line, answer.acts), counted(len(answer.acts), "act"))


def _act_line(act: pb.Act) -> str:
    kind = pb.ActKind.Name(act.kind).removeprefix("ACT_KIND_").lower().replace("_", " ")
    about = [act.game_id, act.subject, who(act.player) if act.player.id else ""]
    return f"{when(act.time)}  {kind:<17}  {' '.join(filter(None, about))}, by {who(act.admin)}"
