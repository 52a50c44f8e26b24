"""Names as people type them."""

from kamchatka.rules.refusal import Refusal
from kamchatka.rules.text import JOINERS, clean_line

MOST_NAME_LENGTH = 32


def clean_name(typed: str, field: str = "name") -> str:
    name = clean_line(typed, MOST_NAME_LENGTH)
    if len(name) > MOST_NAME_LENGTH:
        raise Refusal(
            "TOO_LARGE",
            f"{field} has {len(name)} characters; the most is {MOST_NAME_LENGTH}.",
            field=field,
            limit=MOST_NAME_LENGTH,
        )
    if not name.strip(JOINERS + " "):
        raise Refusal("INVALID_FIELD", f"{field} is empty; give a name.", field=field)
    return name
