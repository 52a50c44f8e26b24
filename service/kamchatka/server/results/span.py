"""A span of dates, as a request gives it."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple, Self

from kamchatka.rules import Refusal

_DAY_MS = 24 * 3600 * 1000
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_NEVER = 2**53


class Span(NamedTuple):
    """It holds its start, and not its end."""

    start_ms: int = -_NEVER
    end_ms: int = _NEVER

    @classmethod
    def of(cls, since: str, until: str) -> Self:
        start_ms = _instant("since", since, 0) if since.strip() else -_NEVER
        end_ms = _instant("until", until, _DAY_MS) if until.strip() else _NEVER
        if end_ms <= start_ms:
            raise Refusal("INVALID_FIELD", "until must not be before since.", field="until")
        return cls(start_ms, end_ms)


def _instant(field: str, typed: str, into_day_ms: int) -> int:
    text = typed.strip().upper()
    try:
        if len(text) <= len("2027-01-31"):
            return (date.fromisoformat(text) - _EPOCH.date()).days * _DAY_MS + into_day_ms
        return (datetime.fromisoformat(text) - _EPOCH) // timedelta(milliseconds=1)
    # The second is that of a time without a zone.
    except (ValueError, TypeError):
        detail = (
            f"{field} is {typed[:40]!r}; write a date such as 2027-01-31, "
            "or a time with its zone such as 2027-01-31T18:00:00Z."
        )
        raise Refusal("INVALID_FIELD", detail, field=field) from None
