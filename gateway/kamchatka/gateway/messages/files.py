"""What each RPC that gives a file gives."""

from typing import NamedTuple


class FileKind(NamedTuple):
    media_type: str
    # It may name the fields of the route's path.
    name: str
    description: str


FILE_KINDS = {
    "ExportGame": FileKind("application/json", "kamchatka-{game_id}.json", "The game file."),
    "ExportPlayer": FileKind("application/json", "kamchatka-player.json", "The player's data."),
    "ExportStandings": FileKind("text/csv", "kamchatka-standings.csv", "The standings as CSV."),
}
