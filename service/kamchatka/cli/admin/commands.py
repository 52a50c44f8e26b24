"""The subcommands of `kamchatka admin`. Each calls the handler of the RPC that does the same."""

import typer

from kamchatka.cli.admin.running import AdminFlags
from kamchatka.cli.options import with_flag_groups
from kamchatka.server.owner.acts import Acts
from kamchatka.server.owner.authority import Owner
from kamchatka.v1 import admin_pb2 as pb

admin = typer.Typer(
    help="See and act as the server's owner, whether or not the server runs.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@admin.command()
@with_flag_groups
def record(flags: AdminFlags) -> None:
    """List what admins have done, newest first."""
    answer = flags.run(lambda database: Acts(database).ListActs(pb.ListActsRequest(), Owner()))
    flags.show(answer, *(pb.ActKind.Name(act.kind) for act in answer.acts))
