"""Prints the Python names that are promised to stay, one a line."""

import inspect
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import get_args

from kamchatka import bots, client, engine, rules

FROM_RULES = [
    *("Absence", "Actor", "Board", "CardValues", "Color", "Continent", "Defense", "Ending"),
    *("FortifyRule", "HoldContinents", "HoldTerritories", "Holdings", "Legal", "Mission", "Mode"),
    *("Occupant", "Phase", "PlaceOption", "Position", "Reach", "Rules", "Seat", "SeatKind"),
    *("Setup", "Symbol", "Territory", "TradeOption", "View", "compulsory"),
]
# Their other methods serve the rules, and may change.
FIELDS_ONLY = (rules.Board, rules.Seat)
INTERNAL = ("engine.Replay(moves)", "engine.Simulation(state)", "engine.Simulation.state")


def signature(function):
    bare = inspect.signature(function)
    parameters = [p.replace(annotation=p.empty) for p in bare.parameters.values()]
    return str(bare.replace(parameters=parameters, return_annotation=bare.empty))


def describe(name, thing):
    if inspect.isfunction(thing):
        yield f"{name}{signature(thing)}"
    elif issubclass(thing, Enum):
        yield f"{name}: {' '.join(thing.__members__)}"
    elif issubclass(thing, Exception):
        yield name
    else:
        own = [field.name for field in fields(thing)] if is_dataclass(thing) else []
        own = getattr(thing, "_fields", own)
        yield f"{name}: {' '.join(own)}".strip() if own else f"{name}{signature(thing)}"
        for member, value in inspect.getmembers(thing):
            if member.startswith("_") or member in own or thing in FIELDS_ONLY:
                continue
            if inspect.isfunction(value) or inspect.ismethod(value):
                yield f"{name}.{member}{signature(value)}"
            elif not callable(value):
                yield f"{name}.{member}"


def public_names():
    things = {f"client.{name}": getattr(client, name) for name in client.__all__}
    things |= {f"rules.{name}": getattr(rules, name) for name in FROM_RULES}
    for union in (rules.Command, rules.TableCommand, rules.ServerCommand, rules.Event):
        for kind in get_args(union):
            things[f"{kind.__module__.removeprefix('kamchatka.')}.{kind.__name__}"] = kind
    things |= {f"bots.{name}": getattr(bots, name) for name in bots.__all__}
    things |= {f"engine.{name}": getattr(engine, name) for name in engine.__all__}
    lines = [line for name, thing in things.items() for line in describe(name, thing)]
    return [line for line in lines if line not in INTERNAL]


if __name__ == "__main__":
    print(*public_names(), sep="\n")
