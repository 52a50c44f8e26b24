"""What the generated converters need to know about a message."""

from collections.abc import Callable
from typing import Any

from google.protobuf.descriptor import Descriptor, FieldDescriptor

TIMESTAMP = "google.protobuf.Timestamp"


def is_map(field: FieldDescriptor) -> bool:
    return field.message_type is not None and field.message_type.GetOptions().map_entry


def variants(message: Descriptor) -> dict[str, FieldDescriptor]:
    """For a wrapper such as `Command`, its alternatives by class name. Otherwise empty.

    A wrapper has no class of its own: the plain object is the alternative itself.
    """
    kind = message.oneofs_by_name.get("kind")
    return {f.message_type.name: f for f in kind.fields if f.message_type} if kind else {}


def define(
    name: str, parameters: list[str], body: list[str], scope: dict[str, Any]
) -> Callable[..., Any]:
    """Compiles a function. The source holds only names from the contract, never any input.

    Straight-line code earns its place: with a loop over the fields instead, loading a whole game
    from its log takes 18% longer, and encoding a move for a table of three 28% longer.
    """
    source = "\n    ".join([f"def {name}({', '.join(parameters)}):", *(body or ["pass"])])
    exec(compile(source, f"<kamchatka.wire.{name}>", "exec"), scope)
    function: Callable[..., Any] = scope[name]
    return function
