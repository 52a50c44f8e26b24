"""Free text as people type and paste it."""

import re
import unicodedata

from kamchatka.server.limits import check_length

# Control characters, byte order marks, and what reverses the direction of the text around it.
_STEERING = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff]")


def clean_text(field: str, typed: str, limit_name: str) -> str:
    """The text on one line, safe to show in a terminal."""
    text = " ".join(_STEERING.sub("", typed).split())
    # Normalising can take long, and shortens a text to a third at most.
    if len(text) < 10_000:
        text = unicodedata.normalize("NFC", text)
    check_length(field, text, limit_name)
    return text
