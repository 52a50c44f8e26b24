"""What one result adds to a player's record."""

from kamchatka.rules import BOT_LEVELS
from kamchatka.server.results.ratings import Skill
from kamchatka.storage.v1.results_pb2 import Record, Result
from kamchatka.v1.event_pb2 import (
    ENDING_CAPITALS,
    ENDING_LAST_STANDING,
    ENDING_MISSION,
    ENDING_SHARE,
)

MOST_RATING_POINTS = 200
_OUTRIGHT = {ENDING_LAST_STANDING, ENDING_MISSION, ENDING_CAPITALS, ENDING_SHARE}


def players_of(result: Result) -> list[str]:
    return list(dict.fromkeys(seat.player_id for seat in result.seats if seat.player_id))


def has_won(result: Result, player_id: str) -> bool:
    """With every seat that it held, or a phone that is passed round would win all its games."""
    return all(seat.counted_place == 1 for seat in result.seats if seat.player_id == player_id)


def skill_of(record: Record) -> Skill:
    return Skill(record.mu, record.sigma) if record.rated_games else Skill()


def rivals_in(win: Result) -> list[str]:
    """The levels of the bots that were beaten."""
    return [seat.bot for seat in win.seats if seat.place > 1]


def add_game(record: Record, result: Result, player_id: str) -> None:
    record.games += 1
    if has_won(result, player_id):
        record.wins += 1
        _note_if_best(record, result)


def add_rating(record: Record, result: Result, player_id: str, skill: Skill) -> None:
    record.rated_games += 1
    record.rated_wins += has_won(result, player_id)
    record.mu, record.sigma = skill
    record.ratings.add(rating=skill.rating).time.FromMilliseconds(result.end_ms)
    if len(record.ratings) > MOST_RATING_POINTS:
        del record.ratings[1 : MOST_RATING_POINTS // 2 : 2]


def _note_if_best(record: Record, win: Result) -> None:
    alone = sum(bool(seat.player_id) for seat in win.seats) == 1
    if not alone or win.stand_in or win.helped or win.from_position or win.ending not in _OUTRIGHT:
        return
    level = next((level for level in BOT_LEVELS if level in rivals_in(win)), None)
    if level and (level not in record.best_wins or _merit(win) > _merit(record.best_wins[level])):
        record.best_wins[level].CopyFrom(win)


def _merit(win: Result) -> tuple[int, int]:
    return len(rivals_in(win)), -win.round
