"""The subcommands. Only the one that is run is imported, so that each starts quickly."""

from importlib import import_module
from typing import Annotated

import typer

from kamchatka.cli.options import ignore_service_links
from kamchatka.cli.windows import commands_that_run_here, replace_unprintable

MODULE_OF_COMMAND = {
    "serve": "serve",
    "server": "server",
    "gateway": "gateway",
    "bot": "bot",
    "arena": "arena",
    "tournament": "tournament",
    "verify": "verify",
    "replay": "replay",
    "map": "map",
    "admin": "admin.commands",
    "backup": "backup",
    "restore": "backup",
    "repair": "backup",
}


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"kamchatka {version('kamchatka')}")
        raise typer.Exit


def _overview(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the release and exit.")
    ] = False,
) -> None:
    """A self-hosted server and phone app that plays by the rules of the board game Risk.

    Begin with `kamchatka serve`. Every flag is also a KAMCHATKA_* variable.
    """


def build_app(names: list[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_overview,
        no_args_is_help=True,
        add_completion=False,
        # Tracebacks with local variables would show tokens and seeds.
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in names:
        command = getattr(import_module(f"kamchatka.cli.{MODULE_OF_COMMAND[name]}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def app_for(arguments: list[str]) -> typer.Typer:
    ignore_service_links()
    replace_unprintable()
    chosen = [name for name in arguments[:1] if name in MODULE_OF_COMMAND]
    return build_app(commands_that_run_here(chosen or list(MODULE_OF_COMMAND)))
