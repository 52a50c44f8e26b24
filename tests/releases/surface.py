"""Prints what is promised to stay and is neither in a buf image nor a Python name, one a line."""

import re

import typer

from kamchatka.cli.commands import MODULE_OF_COMMAND, build_app
from kamchatka.gateway.messages.contract import COMMENTS, PACKAGE, ROUTES
from kamchatka.v1.error_pb2 import ErrorReason


def routes():
    return sorted(f"route {route.rpc.name} {route.verb} {route.path}" for route in ROUTES)


def metadata_keys():
    for reason in ErrorReason.DESCRIPTOR.values:
        comment = COMMENTS[f"{PACKAGE}.ErrorReason.{reason.name}"]
        for braces in re.findall(r"\{(.*?)\}", comment):
            for key in re.findall(r"\w+", braces):
                yield f"metadata {reason.name.removeprefix('ERROR_REASON_')} {key}"


def command_line(words, command):
    yield words
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    for place, argument in enumerate(arguments, 1):
        yield f"{words} argument {place}: {argument.name}"
    for option in (one for one in command.params if one not in arguments):
        for flag in (*option.opts, *option.secondary_opts):
            yield f"{words} {flag}{'' if option.is_flag else ' VALUE'}"
        if option.envvar:
            yield f"{words} ${option.envvar}"
    for name, below in getattr(command, "commands", {}).items():
        yield from command_line(f"{words} {name}", below)


def surface():
    program = typer.main.get_command(build_app(list(MODULE_OF_COMMAND)))
    return [*routes(), *metadata_keys(), *command_line("kamchatka", program)]


if __name__ == "__main__":
    print(*surface(), sep="\n")
