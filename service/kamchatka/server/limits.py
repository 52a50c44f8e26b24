"""Every limit that the server enforces. docs/limits.md is checked against these tables."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from time import monotonic

from kamchatka import rules
from kamchatka.gamefile import MAX_FILE_BYTES
from kamchatka.mapmaking.limits import MAX_MAP_BYTES
from kamchatka.rules import Refusal, side_moves
from kamchatka.rules.table.lobby import MOST_BOARD_CHANGES
from kamchatka.rules.text import clean_line

# Always in force.
SIZES = {
    "request_bytes": 1 << 20,
    "move_bytes": 16_384,
    "plays_at_once": 32,
    "file_bytes": MAX_FILE_BYTES,
    "map_bytes": MAX_MAP_BYTES,
    "file_name_characters": 255,
    "board_seed_characters": 200,
    "request_id_characters": 128,
    "name_characters": rules.MOST_NAME_LENGTH,
    "entropy_characters": rules.MOST_ENTROPY_LENGTH,
    "device_name_characters": 60,
    "chat_characters": 500,
    "push_endpoint_characters": 2048,
    "position_troops": rules.MOST_POSITION_TROOPS,
    "lobby_moves": rules.MOST_LOBBY_MOVES,
    "board_changes": MOST_BOARD_CHANGES,
    "moves_per_game": rules.LAST_MOVE,
    "side_moves_per_turn": side_moves.MOST_IN_TURN,
    "side_moves_per_game": side_moves.MOST_IN_GAME,
    "chat_messages_per_game": 10_000,
    "devices_per_player": 20,
    "muted_per_player": 1000,
    "open_invite_codes": 1000,
    "invite_code_uses": 1000,
    "invite_code_days": 365,
}

# How many one caller may have at once.
QUOTAS = {
    "games_per_player": 1000,
    "bot_games_per_player": 200,
    "listed_tables_per_player": 30,
    "unanswered_invitations_per_player": 100,
    "streams_per_player": 1000,
    "streams_per_address": 2000,
}

# How many one caller may use in a minute, all at once if it likes.
RATES = {
    "new_players": 60,
    "wrong_codes": 20,
    "unknown_games": 120,
    "new_codes": 30,
    "new_games": 600,
    "table_searches": 60,
    "invitations": 60,
    "player_searches": 240,
    "imports": 20,
    "new_boards": 20,
    "large_odds": 30,
    "coachings": 120,
    "data_downloads": 6,
    "chat_messages": 60,
    "reports": 10,
}

_MOST_BUCKETS = 100_000


def check_length(field: str, text: str, limit_name: str) -> None:
    limit = SIZES[limit_name]
    if len(text) > limit:
        raise Refusal(
            "TOO_LARGE",
            f"{field} has {len(text)} characters; it may have {limit}.",
            field=field,
            limit=limit,
        )


def clean_text(field: str, typed: str, limit_name: str) -> str:
    text = clean_line(typed, SIZES[limit_name])
    check_length(field, text, limit_name)
    return text


def limit_reached(name: str, limit: int) -> Refusal:
    return Refusal(
        "LIMIT_REACHED",
        f"The limit of {limit} {name.replace('_', ' ')} has been reached.",
        name=name,
        limit=limit,
    )


@dataclass(slots=True)
class _Bucket:
    left: float
    time: float


class Limits:
    """The quotas and rates, which a host may lift. Rates and streams count for each process."""

    def __init__(self, enforced: bool) -> None:
        self.enforced = enforced
        self._buckets: dict[tuple[str, str], _Bucket] = {}
        self._held: Counter[tuple[str, str]] = Counter()

    def in_force(self) -> dict[str, int]:
        if not self.enforced:
            return dict(SIZES)
        return SIZES | QUOTAS | {f"{name}_per_minute": rate for name, rate in RATES.items()}

    def check_quota(self, name: str, count: int) -> None:
        """Refuses one more, if the caller already has `count`."""
        if self.enforced and count >= QUOTAS[name]:
            raise limit_reached(name, QUOTAS[name])

    @contextmanager
    def hold(self, name: str, who: str) -> Iterator[None]:
        self.check_quota(name, self._held[name, who])
        self._held[name, who] += 1
        try:
            yield
        finally:
            self._held[name, who] -= 1
            if not self._held[name, who]:
                del self._held[name, who]

    def check_rate(self, name: str, who: str) -> None:
        """Refuses a caller who has used the rate up, and uses none of it."""
        if (name, who) not in self._buckets:
            return
        left = self._refilled(name, who).left
        if left < 1:
            seconds = math.ceil((1 - left) * 60 / RATES[name])
            raise Refusal(
                "RATE_LIMITED",
                f"Too many {name.replace('_', ' ')} in a short time; try again in {seconds} s.",
                name=f"{name}_per_minute",
                retry_seconds=seconds,
            )

    def spend(self, name: str, who: str) -> None:
        """Uses one of the rate, or refuses."""
        if self.enforced:
            self.check_rate(name, who)
            self._refilled(name, who).left -= 1

    @contextmanager
    def guess(self, address: str) -> Iterator[None]:
        """Around a try at a code. It is paid for first, so that a burst of tries gains nothing."""
        self.spend("wrong_codes", address)
        wrong = False
        try:
            yield
        except Refusal as refusal:
            wrong = refusal.reason == "CODE_NOT_FOUND"
            raise
        finally:
            if self.enforced and not wrong:
                self._refilled("wrong_codes", address).left += 1

    def _refilled(self, name: str, who: str) -> _Bucket:
        now, rate = monotonic(), RATES[name]
        bucket = self._buckets.get((name, who))
        if bucket is None:
            if len(self._buckets) >= _MOST_BUCKETS:
                self._forget_the_older_half()
            bucket = self._buckets[name, who] = _Bucket(rate, now)
        bucket.left = min(rate, bucket.left + (now - bucket.time) * rate / 60)
        bucket.time = now
        return bucket

    def _forget_the_older_half(self) -> None:
        by_age = sorted(self._buckets.items(), key=lambda item: item[1].time)
        self._buckets = dict(by_age[len(by_age) // 2 :])
