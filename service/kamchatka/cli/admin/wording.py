"""Times, players and games as a line in the terminal."""

from datetime import UTC

from google.protobuf.timestamp_pb2 import Timestamp

from kamchatka.v1.game_pb2 import GameSummary, Phase
from kamchatka.v1.player_pb2 import Player


def when(time: Timestamp) -> str:
    return f"{time.ToDatetime(UTC).astimezone():%Y-%m-%d %H:%M}"


def who(player: Player) -> str:
    """An act with no admin is the owner's, and a player with no name has been erased."""
    return f"{player.name or 'an erased player'} ({player.id})" if player.id else "the owner"


def player_line(player: Player) -> str:
    marks = ",".join(mark for mark in ("admin", "banned", "program") if getattr(player, mark))
    return f"{player.id}  {marks or '-':<14}  {player.name}"


def game_line(game: GameSummary) -> str:
    phase = "paused" if game.paused else Phase.Name(game.phase).removeprefix("PHASE_").lower()
    seats = ", ".join(
        f"{seat.number}{'*' * (seat.number in game.waiting_for)} {seat.name or '(open)'}"
        + " (away)" * seat.away
        for seat in game.seats
    )
    return f"{game.id}  {when(game.update_time)}  {phase:<14}  {seats}"
