"""The ids of games and of requests."""

import os
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, Self

from kamchatka.rules import Refusal
from kamchatka.server.codes import clean_code, new_code

_GAME_ID_LENGTH = 10


def new_game_id() -> str:
    return new_code(_GAME_ID_LENGTH)


def parse_game_id(typed: str) -> str:
    game_id = clean_code(typed)
    if not typed.strip():
        raise Refusal("INVALID_FIELD", "game_id is empty; it must name a game.", field="game_id")
    if len(game_id) != _GAME_ID_LENGTH:
        raise no_such_game(typed[:40])
    return game_id


def no_such_game(game_id: str) -> Refusal:
    detail = f"There is no game {game_id!r}; check the code or the link."
    return Refusal("GAME_NOT_FOUND", detail, game_id=game_id)


@dataclass(frozen=True, slots=True)
class Request:
    """One call of one player, as the log remembers it."""

    player_id: str
    id: str
    fingerprint: bytes
    size: int

    @classmethod
    def of(cls, player_id: str, message: Any) -> Self:
        content = message.SerializeToString(deterministic=True)
        return cls.with_content(player_id, message.request_id, message.DESCRIPTOR.name, content)

    @classmethod
    def with_content(cls, player_id: str, request_id: str, name: str, content: bytes) -> Self:
        fingerprint = blake2b(content, digest_size=12, person=name.encode()[:16]).digest()
        return cls(player_id, request_id or os.urandom(9).hex(), fingerprint, len(content))

    @property
    def key(self) -> bytes:
        return blake2b(f"{self.player_id} {self.id}".encode(), digest_size=12).digest()


def bad_page_token() -> Refusal:
    detail = "page_token is not one that this call gave; leave it out for the first page."
    return Refusal("INVALID_FIELD", detail, field="page_token")
