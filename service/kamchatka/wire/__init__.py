"""The one mapping between plain objects and protobuf messages, both ways.

A dataclass and a message correspond by their field names, so no conversion is written by hand:
`encoding` and `decoding` generate one from the descriptor and the type hints on first use.
"""

from kamchatka.wire.decoding import UnknownKind, decode, decode_command, decode_table_command
from kamchatka.wire.encoding import encode, fill, timestamp
from kamchatka.wire.pictures import add_waits, decode_game, encode_game, encode_move, encode_summary
from kamchatka.wire.plain_json import decode_json
from kamchatka.wire.requests import check_request, parse_request

__all__ = [
    "UnknownKind",
    "add_waits",
    "check_request",
    "decode",
    "decode_command",
    "decode_game",
    "decode_json",
    "decode_table_command",
    "encode",
    "encode_game",
    "encode_move",
    "encode_summary",
    "fill",
    "parse_request",
    "timestamp",
]
