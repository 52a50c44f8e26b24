"""The title and the picture that a chat app shows for a pasted link (Open Graph).

They are the same for every game. Chat apps fetch and keep what they are shown, so it has no
player's name, and does not even tell whether the game exists.
"""

import html
import re
import time
from collections.abc import Callable

PICTURE = "/icons/maskable-512.png"
ADDRESS_KEPT_SECONDS = 60

_GAME_PAGE = re.compile(r"g/[^/]+(?:/(replay|review|table))?/?")
_WORDS = {
    None: ("Join my game of Kamchatka", "Take a seat or watch, in your browser."),
    "replay": ("A game of Kamchatka, move by move", "Watch the replay in your browser."),
    "review": ("A game of Kamchatka, with the coach", "See what went well, and what was better."),
    "table": ("A game of Kamchatka, on a big screen", "Watch the whole table in your browser."),
}


class LinkPreviews:
    """The picture needs a whole address. It comes from the server, and never from a request."""

    def __init__(self, ask_public_url: Callable[[], str]) -> None:
        self._ask_public_url = ask_public_url
        self._public_url = ""
        self._ask_after = 0.0

    def tags_for(self, path: str) -> str:
        """The <meta> elements for one of the app's routes. Only a game's pages have any."""
        page = _GAME_PAGE.fullmatch(path)
        if not page:
            return ""
        title, description = _WORDS[page[1]]
        properties = {
            "type": "website",
            "site_name": "Kamchatka",
            "title": title,
            "description": description,
            "image": self._origin() + PICTURE,
            "image:alt": "A smoking volcano",
        }
        return "".join(
            f'<meta property="og:{name}" content="{html.escape(content)}">'
            for name, content in properties.items()
        )

    def _origin(self) -> str:
        if time.monotonic() >= self._ask_after:
            # Set first, so that a silent server holds up one page and not all of them.
            self._ask_after = time.monotonic() + ADDRESS_KEPT_SECONDS
            self._public_url = self._ask_public_url() or self._public_url
        return self._public_url
