"""`kamchatka replay`."""

import sys
from bisect import bisect_left, bisect_right
from typing import Annotated

import typer
from rich.columns import Columns
from rich.console import Console, Group
from rich.table import Table
from rich.text import Text

from kamchatka.bots.geography import distances
from kamchatka.cli.verify import GameFile, open_verified
from kamchatka.engine import Game
from kamchatka.gamefile.narration import card_name, mission_text, narrate
from kamchatka.hosting.failure import Failure
from kamchatka.rules import Color, Move, State
from kamchatka.rules.board import CLASSIC_SIZE, members
from kamchatka.rules.events import TurnStarted

_CHECKPOINT_EVERY = 256
_MOST_LINES = 5
_CELL_WIDTH = 20
_STYLES = {Color.ORANGE: "dark_orange", Color.PURPLE: "medium_purple", Color.GRAY: "grey62"}
_HELP = "←/→ move   ↑/↓ turn   [/] round   g/G start/end   : go to   q quit"


class Replay:
    """A game that can be asked for its state after any move."""

    def __init__(self, moves: list[Move]) -> None:
        self.moves = moves
        self.turns: list[int] = []
        self.rounds: list[int] = []
        self._checkpoints: list[Game] = []
        game = Game()
        state = game.state
        for move in moves:
            if state.version % _CHECKPOINT_EVERY == 0:
                self._checkpoints.append(game.copy())
            round_ = state.round
            game.apply(move)
            if any(isinstance(event, TurnStarted) for event in move.events):
                self.turns.append(move.version)
            if state.round > round_:
                self.rounds.append(move.version)

    def state_at(self, version: int) -> State:
        game = self._checkpoints[(version - 1) // _CHECKPOINT_EVERY].copy()
        for move in self.moves[game.state.version : version]:
            game.apply(move)
        return game.state

    def step(self, version: int, key: str) -> int:
        """The move that a key leads to."""
        last = len(self.moves)
        match key:
            case "\x1b[C" | "\xe0M" | "l" | "n" | " " | "\r":
                return min(version + 1, last)
            case "\x1b[D" | "\xe0K" | "h" | "p":
                return max(version - 1, 1)
            case "\x1b[B" | "\xe0P" | "j" | "]":
                marks = [*(self.rounds if key == "]" else self.turns), last]
                return marks[min(bisect_right(marks, version), len(marks) - 1)]
            case "\x1b[A" | "\xe0H" | "k" | "[":
                marks = [1, *(self.rounds if key == "[" else self.turns)]
                return marks[max(bisect_left(marks, version) - 1, 0)]
        return {"g": 1, "G": last}.get(key, version)


def replay(
    file: GameFile,
    move: Annotated[
        int | None,
        typer.Option(envvar="KAMCHATKA_MOVE", help="Begin at this move; in a pipe, show only it."),
    ] = None,
) -> None:
    """Step through a game file. In a pipe, print every move in words."""
    moves, _ = open_verified(file)
    if move is not None and not 1 <= move <= len(moves):
        raise Failure(f"There is no move {move}: the game has moves 1 to {len(moves)}.")
    console = Console(highlight=False)
    if sys.stdin.isatty() and console.is_terminal:
        _browse(console, Replay(moves), move or 1)
    elif move:
        console.print(page(Replay(moves), move))
    else:
        game = Game()
        state = game.state
        for played in moves:
            game.apply(played)
            print("\n".join(f"{played.version:>5}  {line}" for line in _lines(played, state)))


def _browse(console: Console, game: Replay, version: int) -> None:
    with console.screen() as screen:
        while True:
            screen.update(page(game, version, console.size), Text(_HELP, "dim"))
            key = typer.getchar()
            if key in ("q", "\x1b"):
                return
            if key == ":":
                screen.update(Text(f"Type a move from 1 to {len(game.moves)}, then Enter."))
                typed = sys.stdin.readline().strip()
                if typed.isdecimal():
                    version = min(max(int(typed), 1), len(game.moves))
            version = game.step(version, key)


def _lines(move: Move, state: State) -> list[str]:
    lines = [line for event in move.events if (line := narrate(event, state))]
    return lines or ["Play goes on."]


def page(game: Replay, version: int, screen: tuple[int, int] | None = None) -> Group:
    """On a screen of that width and height, a large board is cut to the scene of the move."""
    moves, state = game.moves, game.state_at(version)
    lines = _lines(moves[state.version - 1], state)
    if len(lines) > _MOST_LINES:
        lines[1 : 2 - _MOST_LINES] = [f"({len(lines) - _MOST_LINES + 1} more)"]
    title = f"Move {state.version} of {len(moves)}, round {state.round}"
    padding = [""] * (_MOST_LINES - len(lines))
    shown = list(range(len(state.owners)))
    if screen and len(shown) > max(CLASSIC_SIZE, room := _room(screen, state)):
        shown = sorted(_nearest_first(game.state_at(max(version - 1, 1)), state)[:room])
        title += f" ({room} of {len(state.owners)} territories)"
    return Group(
        Text(title, "bold"), _seats(state), _board(state, shown), Text("\n".join(lines + padding))
    )


def _room(screen: tuple[int, int], state: State) -> int:
    """For territories, beside the title, the help, the story and two lines for each seat."""
    width, height = screen
    return max(1, width // _CELL_WIDTH) * max(1, height - 2 - _MOST_LINES - 2 * len(state.seats))


def _nearest_first(before: State, state: State) -> list[int]:
    """The territories, from those that the move changed, or else from the mover's."""
    territories = range(len(state.owners))
    if before.board != state.board:
        return list(territories)
    changed = [
        t
        for t in territories
        if (before.owners[t], before.troops[t]) != (state.owners[t], state.troops[t])
    ]
    steps = distances(state.board, changed or members(state.held[state.turn_seat]))
    return sorted(territories, key=steps.__getitem__)


def _style(state: State, seat: int) -> str:
    if not seat:
        return "dim"
    color = state.seats[seat - 1].color
    return _STYLES.get(color, f"bright_{color.name.lower()}")


def _seats(state: State) -> Table:
    table = Table(box=None, show_header=False, pad_edge=False)
    for seat in state.seats:
        number = seat.number
        troops = sum(t for t, o in zip(state.troops, state.owners, strict=True) if o == number)
        notes = [
            "out" * (seat.eliminated or seat.resigned),
            mission_text(seat.mission, state) if seat.mission else "",
            seat.capital and f"capital {card_name(seat.capital, state)}",
            ", ".join(card_name(card, state) for card in state.hands[number]),
        ]
        table.add_row(
            Text(f"{'>' if number == state.turn_seat else ' '}{_letter(number)} {seat.name}"),
            f"{state.held[number].bit_count()} lands, {troops} troops",
            Text("; ".join(filter(None, notes))),
            style=_style(state, number),
        )
    return table


def _letter(seat: int) -> str:
    """Colour is never the only sign of an owner."""
    return chr(ord("A") + seat - 1) if seat else "-"


def _board(state: State, shown: list[int]) -> Columns:
    cells = [
        Text(
            f"{_letter(state.owners[t])}{state.troops[t]:>3} {state.board.name(t)[:14]}",
            _style(state, state.owners[t]),
        )
        for t in shown
    ]
    return Columns(cells, column_first=True, equal=True, padding=(0, 1))
