"""The commands about chat and its reports."""

from typing import Annotated

import typer

from kamchatka.cli.admin.running import OWNER, AdminFlags, GameId, every_page
from kamchatka.cli.admin.wording import when, who
from kamchatka.rules.refusal import counted
from kamchatka.v1 import admin_pb2 as pb

MessageId = Annotated[
    str, typer.Argument(metavar="MESSAGE", help="As `reports` or `chat` shows it.")
]


def reports(flags: AdminFlags) -> None:
    """List the chat messages that players have reported."""
    request = pb.ListReportsRequest(page_size=500)
    answer = flags.act(lambda controls: every_page(controls.reports.ListReports, request))
    lines = []
    for report in answer.reports:
        said = report.message
        lines.append(f"{report.game_id} {said.id}  {said.name} ({said.player_id}): {said.text}")
        lines.append(f"    reported by {', '.join(map(who, report.reporters))}")
    flags.show(answer, *lines, counted(len(answer.reports), "report"))


def chat(game_id: GameId, flags: AdminFlags) -> None:
    """List a game's chat, as a spectator sees it."""
    answer = flags.act(lambda controls: controls.reports.table_talk(game_id))
    lines = [f"{said.id}  {when(said.time)}  {said.name}: {said.text}" for said in answer.messages]
    flags.show(answer, *lines, counted(len(lines), "message"))


def remove_message(game_id: GameId, message_id: MessageId, flags: AdminFlags) -> None:
    """Remove a chat message for everyone."""
    request = pb.RemoveMessageRequest(game_id=game_id, message_id=message_id)
    answer = flags.act(lambda controls: controls.reports.RemoveMessage(request, OWNER))
    flags.show(answer, "The message is removed.")


def dismiss(game_id: GameId, message_id: MessageId, flags: AdminFlags) -> None:
    """Close a message's reports, and let it stay."""
    request = pb.DismissReportRequest(game_id=game_id, message_id=message_id)
    answer = flags.act(lambda controls: controls.reports.DismissReport(request, OWNER))
    flags.show(answer, "The report is dismissed.")
