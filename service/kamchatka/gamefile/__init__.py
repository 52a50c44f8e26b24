"""A finished game as one JSON file, and the check of its rules and dice. See docs/game-files.md."""

from kamchatka.gamefile.archive import MAX_FILE_BYTES
from kamchatka.gamefile.document import FORMAT_VERSION, read_file, read_game, write_game
from kamchatka.gamefile.narration import narrate
from kamchatka.gamefile.verification import verify

__all__ = [
    "FORMAT_VERSION",
    "MAX_FILE_BYTES",
    "narrate",
    "read_file",
    "read_game",
    "verify",
    "write_game",
]
