"""The subcommands of `kamchatka admin`. Each calls the handler of the RPC that does the same."""

from collections.abc import Callable

import typer

from kamchatka.cli.admin import about_chat, about_games, about_players, about_server, erasing
from kamchatka.cli.options import with_flag_groups

_COMMANDS: tuple[Callable[..., None], ...] = (
    about_server.overview,
    about_server.record,
    about_players.players,
    about_players.invite,
    about_players.invitations,
    about_players.revoke,
    about_players.ban,
    about_players.unban,
    about_players.make_admin,
    about_players.unmake_admin,
    about_players.recover,
    erasing.erase,
    about_games.games,
    about_games.stand_in,
    about_games.end,
    about_games.delete,
    about_games.boards,
    about_games.remove_board,
    about_chat.reports,
    about_chat.chat,
    about_chat.remove_message,
    about_chat.dismiss,
)

admin = typer.Typer(
    help="See and act as the server's owner, whether or not the server runs.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
for command in _COMMANDS:
    admin.command()(with_flag_groups(command))
