"""An erased player's names within free text, such as a chat message or a board's title."""

import re
from collections.abc import Iterable

ANONYMOUS = "Anonymous"

_ANONYMOUS = re.compile(rf"{ANONYMOUS}( \d+)?")
# A shorter name is too likely to be an ordinary word.
_FEWEST_CHARACTERS = 3


def is_anonymous(name: str) -> bool:
    return bool(_ANONYMOUS.fullmatch(name))


class Mentions:
    """They are whole words, in any letter case."""

    def __init__(self, names: Iterable[str]) -> None:
        telling = {n for n in names if len(n) >= _FEWEST_CHARACTERS and not is_anonymous(n)}
        # A file's name, from which a board may have its title, joins words with other signs.
        choices = "|".join(
            "[ _-]".join(map(re.escape, name.split(" ")))
            for name in sorted(telling, key=len, reverse=True)
        )
        self._pattern = re.compile(rf"(?<![^\W_])(?:{choices or '(?!)'})(?![^\W_])", re.IGNORECASE)

    def are_in(self, text: str) -> bool:
        return bool(self._pattern.search(text))

    def taken_from(self, text: str) -> str:
        return self._pattern.sub(ANONYMOUS, text)
