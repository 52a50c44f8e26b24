"""Playing a game again from its seed and its commands, to see that it gives the same events."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from itertools import zip_longest
from typing import Any

from kamchatka.boards import BUILT_IN
from kamchatka.boards.identity import id_of
from kamchatka.boards.validation import check_board
from kamchatka.referee import Game, first_move
from kamchatka.rules import (
    SEED_BYTES,
    Actor,
    Board,
    Event,
    Move,
    Refusal,
    SeatKind,
    State,
    commitment,
)
from kamchatka.rules import events as ev
from kamchatka.rules.edition import EDITIONS, LATEST, Edition
from kamchatka.rules.table_commands import ClockCommand, Create

_BY_CHANCE = (ev.DiceRolled, ev.OpeningRolled, ev.CardDrawn, ev.TerritoriesDealt, ev.MissionDealt)


def verify(moves: Sequence[Move]) -> State:
    """The final state, or a `Refusal` that names the first move that does not hold."""
    game = Game()
    for number, move in enumerate(moves, 1):
        if move.version != number:
            raise altered(number, f"it is numbered {move.version}, so one is missing or repeated")
        try:
            due = _opening(move) if number == 1 else _replayed(game, move)
        except Refusal as refusal:
            if refusal.reason.startswith("FILE_"):
                raise
            raise altered(number, f"the rules refuse it. {refusal.detail.rstrip('.')}") from None
        if due.events != tuple(move.events):
            raise _difference(number, due.events, move.events)
        game.apply(move)
    if not game.finished:
        detail = f"The file is cut short: the game has not ended at its last move, {len(moves)}."
        raise Refusal("FILE_UNREADABLE", detail)
    return game.state


def altered(number: int, cause: str, **metadata: str) -> Refusal:
    detail = f"The file was altered or is faulty at move {number}: {cause}."
    return Refusal("FILE_ALTERED", detail, version=number, **metadata)


def edition_of(first: Move) -> Edition:
    number = _creation(first).rules_version
    if number > LATEST.number:
        detail = f"The game was played by newer rules, edition {number}. Upgrade Kamchatka."
        raise Refusal("FILE_TOO_NEW", detail, format=number)
    if number not in EDITIONS:
        raise altered(1, "it names no edition of the rules")
    return EDITIONS[number]


def _creation(first: Move) -> ev.GameCreated:
    created = first.events[0] if first.events else None
    if not isinstance(created, ev.GameCreated):
        raise altered(1, "it does not create a game")
    return created


def _opening(move: Move) -> Move:
    created, edition = _creation(move), edition_of(move)
    if not isinstance(move.server_command, Create):
        raise altered(1, "it does not create a game")
    try:
        seed = bytes.fromhex(created.seed)
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES or commitment(seed) != created.seed_commitment:
        raise altered(1, "the seed does not match the commitment")
    board = _genuine(created.board, 1)
    return first_move(move.player_id, move.server_command, board, seed, edition=edition)


def _replayed(game: Game, move: Move) -> Move:
    given = [c for c in (move.command, move.table_command, move.server_command) if c]
    if len(given) != 1:
        raise altered(move.version, f"it has {len(given)} commands, not one")
    if not _may_act(game.state, move):
        raise altered(move.version, "its seat, actor and player do not go together")
    if move.command:
        return game.decide(move.seat, move.command, stand_in=move.actor is Actor.STAND_IN)
    command = move.table_command or move.server_command
    assert command
    changed = [e.board for e in move.events if isinstance(e, ev.RulesChanged) and e.board]
    board = _genuine(changed[0], move.version) if changed else None
    return game.decide_table(move.player_id, command, board=board)


def _genuine(board: Board | None, number: int) -> Board:
    """For a built-in id this gives the real board, so that any difference from it is named."""
    if not board:
        raise altered(number, "it has no board")
    if board.id in BUILT_IN:
        return BUILT_IN[board.id]
    check_board(board)
    if board.id != id_of(board):
        raise altered(number, "its board does not match the board's id")
    return board


def _may_act(state: State, move: Move) -> bool:
    if isinstance(move.server_command, ClockCommand):
        return move.actor is Actor.CLOCK and move.seat in (0, *state.waiting_for)
    if not move.command:
        return move.actor is Actor.PLAYER and not move.seat
    seat = state.seat(move.seat)
    if move.actor is Actor.PLAYER:
        return seat.kind is SeatKind.PLAYER and seat.player_id == move.player_id
    if move.actor is Actor.BOT:
        return seat.kind is SeatKind.BOT
    return move.actor is Actor.STAND_IN


def _difference(number: int, due: Sequence[Event], written: Sequence[Event]) -> Refusal:
    right, wrong = next(pair for pair in zip_longest(due, written) if pair[0] != pair[1])
    if type(right) is not type(wrong):
        have, should = (type(e).__name__ if e else "nothing more" for e in (wrong, right))
        return altered(number, f"it has {have} where the rules give {should}")
    name, have, should = _first_differing(wrong, right)
    source = "the seed and the rules give" if isinstance(right, _BY_CHANCE) else "the rules give"
    cause = f"{type(right).__name__} has {name} {have}, where {source} {should}"
    return altered(number, cause, field=name)


def _first_differing(wrong: Any, right: Any, path: str = "") -> tuple[str, str, str]:
    """The path of the innermost field in which two values differ, and its two values as text."""
    inner: list[tuple[str, Any, Any]] = []
    if is_dataclass(right) and type(wrong) is type(right):
        inner = [
            (f".{f.name}", getattr(wrong, f.name), getattr(right, f.name)) for f in fields(right)
        ]
    elif isinstance(right, tuple) and any(map(is_dataclass, right)) and len(wrong) == len(right):
        inner = [(f"[{i}]", *pair) for i, pair in enumerate(zip(wrong, right, strict=True))]
    for step, have, should in inner:
        if have != should:
            return _first_differing(have, should, path + step)
    return path.lstrip("."), ascii(wrong)[:160], ascii(right)[:160]
