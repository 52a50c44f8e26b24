"""How a request is turned down."""

import re
from collections.abc import Collection
from difflib import get_close_matches


class Refusal(Exception):
    """A stable reason from error.proto, a sentence for people, and the sentence's variables."""

    def __init__(self, reason: str, detail: str, /, **metadata: object) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail
        self.metadata = {key: str(value) for key, value in metadata.items()}

    def __str__(self) -> str:
        return self.detail


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def check_range(field: str, value: int, least: int, most: int | None = None) -> None:
    if value < least or (most is not None and value > most):
        wanted = f"at least {least}" if most is None else f"from {least} to {most}"
        raise Refusal("INVALID_FIELD", f"{field} is {value}; it must be {wanted}.", field=field)


def impossible_position(field: str, detail: str) -> Refusal:
    return Refusal("IMPOSSIBLE_POSITION", detail, field=f"position.{field}")


def known_id(typed: str, ids: Collection[str], noun: str, field: str) -> str:
    """The id that was meant, whatever its case and spacing, or a refusal with the nearest one."""
    if typed in ids:
        return typed
    shown = typed[:60]
    meant = re.sub(r"[\s_-]+", "_", shown.strip().lower())
    if meant in ids:
        return meant
    if not meant:
        raise Refusal("INVALID_FIELD", f"{field} is empty; it must name a {noun}.", field=field)
    nearest = "".join(get_close_matches(meant, ids, n=1, cutoff=0.5))
    raise Refusal(
        f"UNKNOWN_{noun.upper()}",
        f"{field}: there is no {noun} {shown!r}."
        + (f" Did you mean {nearest!r}?" if nearest else ""),
        field=field,
        value=shown,
        suggestion=nearest,
    )
