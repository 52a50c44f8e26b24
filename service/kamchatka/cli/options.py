"""How a flag is declared. Each is also a KAMCHATKA_* variable."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

import typer


def variable(name: str) -> str:
    return "KAMCHATKA_" + name.upper().replace("-", "_")


def flag(name: str, metavar: str | None, text: str, **more: Any) -> Any:
    return typer.Option(f"--{name}", envvar=variable(name), metavar=metavar, help=text, **more)


def port_flag(name: str, text: str) -> Any:
    return flag(name, "PORT", text, min=1, max=65535)


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Lets a command take a dataclass whose fields are flags, which Typer alone cannot."""
    groups: dict[str, Any] = {}
    flags: list[inspect.Parameter] = []
    for parameter in inspect.signature(command).parameters.values():
        if is_dataclass(parameter.annotation):
            groups[parameter.name] = parameter.annotation
            flags += inspect.signature(groups[parameter.name]).parameters.values()
        else:
            flags.append(parameter)

    @wraps(command)
    def run(**values: Any) -> None:
        grouped = {
            name: group(**{field.name: values.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        command(**grouped, **values)

    run.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
    run.__annotations__ = {one.name: one.annotation for one in flags}
    return run


DataDir = Annotated[
    Path | None,
    flag("data-dir", "FOLDER", "Where the embedded Redis keeps the games. Default: your own."),
]
RedisUrl = Annotated[
    str | None,
    flag(
        "redis-url", "URL", "A Redis, Valkey, Sentinel or cluster in place of the embedded Redis."
    ),
]
