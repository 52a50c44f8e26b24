"""Playing a game again from its seed and its commands, to see that it gives the same events."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from itertools import zip_longest
from typing import Any

from kamchatka.boards import load_board
from kamchatka.rules import (
    SEED_BYTES,
    Actor,
    Event,
    Move,
    Phase,
    Refusal,
    SeatKind,
    State,
    commitment,
    create,
    decide,
    decide_table,
    evolve_move,
)
from kamchatka.rules import events as ev
from kamchatka.rules.options import RULES_VERSION
from kamchatka.rules.table_commands import Abandon, Create, ExtendClock, TimeOut

_BY_CHANCE = (ev.DiceRolled, ev.OpeningRolled, ev.CardDrawn, ev.TerritoriesDealt, ev.MissionDealt)


def verify(moves: Sequence[Move]) -> State:
    """The final state, or a `Refusal` that names the first move that does not hold."""
    state = State()
    for number, move in enumerate(moves, 1):
        if move.version != number:
            raise altered(number, f"it is numbered {move.version}, so one is missing or repeated")
        try:
            due = _opening(move) if number == 1 else _replayed(state, move)
        except Refusal as refusal:
            if refusal.reason.startswith("FILE_"):
                raise
            raise altered(number, f"the rules refuse it. {refusal.detail.rstrip('.')}") from None
        if due != tuple(move.events):
            raise altered(number, _difference(due, move.events))
        evolve_move(state, move.seat, due)
    if state.phase is not Phase.FINISHED:
        detail = f"The file is cut short: the game has not ended at its last move, {len(moves)}."
        raise Refusal("FILE_UNREADABLE", detail)
    return state


def altered(number: int, cause: str) -> Refusal:
    detail = f"The file was altered or is faulty at move {number}: {cause}."
    return Refusal("FILE_ALTERED", detail, version=number)


def _opening(move: Move) -> tuple[Event, ...]:
    created = move.events[0] if move.events else None
    if not isinstance(created, ev.GameCreated) or not isinstance(move.server_command, Create):
        raise altered(1, "it does not create a game")
    if created.rules_version > RULES_VERSION:
        detail = f"The game was played by newer rules, edition {created.rules_version}."
        raise Refusal("FILE_TOO_NEW", f"{detail} Upgrade Kamchatka.", format=created.rules_version)
    try:
        seed = bytes.fromhex(created.seed)
    except ValueError:
        seed = b""
    if len(seed) != SEED_BYTES or commitment(seed) != created.seed_commitment:
        raise altered(1, "the seed does not match the commitment")
    board = load_board(created.board.id if created.board else "")
    return create(move.player_id, move.server_command, board, seed)


def _replayed(state: State, move: Move) -> tuple[Event, ...]:
    given = [c for c in (move.command, move.table_command, move.server_command) if c]
    if len(given) != 1:
        raise altered(move.version, f"it has {len(given)} commands, not one")
    if not _may_act(state, move):
        raise altered(move.version, "its seat, actor and player do not go together")
    if move.command:
        return decide(state, move.seat, move.command, stand_in=move.actor is Actor.STAND_IN)
    command = move.table_command or move.server_command
    assert command
    return decide_table(state, move.player_id, command)


def _may_act(state: State, move: Move) -> bool:
    if isinstance(move.server_command, TimeOut | ExtendClock | Abandon):
        return move.actor is Actor.CLOCK and move.seat in (0, *state.waiting_for)
    if not move.command:
        return move.actor is Actor.PLAYER and not move.seat
    seat = state.seat(move.seat)
    if move.actor is Actor.PLAYER:
        return seat.kind is SeatKind.PLAYER and seat.player_id == move.player_id
    if move.actor is Actor.BOT:
        return seat.kind is SeatKind.BOT
    return move.actor is Actor.STAND_IN


def _difference(due: Sequence[Event], written: Sequence[Event]) -> str:
    right, wrong = next(pair for pair in zip_longest(due, written) if pair[0] != pair[1])
    if type(right) is not type(wrong):
        have, should = (type(e).__name__ if e else "nothing more" for e in (wrong, right))
        return f"it has {have} where the rules give {should}"
    name, have, should = _first_differing(wrong, right)
    source = "the seed and the rules give" if isinstance(right, _BY_CHANCE) else "the rules give"
    return f"{type(right).__name__} has {name} {have}, where {source} {should}"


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
