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
from kamchatka.gamefile.narration import card_name, mission_text, narrate
from kamchatka.hosting.failure import Failure
from kamchatka.referee import Game
from kamchatka.rules import HIDDEN, Color, Move, State, View
from kamchatka.rules.board import CLASSIC_SIZE
from kamchatka.rules.events import TurnStarted
from kamchatka.rules.refusal import counted

_CHECKPOINT_EVERY = 256
_MOST_LINES = 5
_CELL_WIDTH = 20
_STYLES = {
    Color.ORANGE: "dark_orange",
    Color.PURPLE: "medium_purple",
    Color.GRAY: "grey62",
    # One of these two would vanish on the terminal's background, so each brings its own.
    Color.WHITE: "bright_white on grey23",
    Color.BLACK: "black on grey85",
}
_HELP = "←/→ move   ↑/↓ turn   [/] round   g/G start/end   : go to   q quit"


class Replay:
    """A game that can be asked for its state after any move. A `sight` of 0 hides nothing."""

    def __init__(self, moves: list[Move], sight: int = 0) -> None:
        self.moves = moves
        self.sight = sight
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
        return self._game_at(version).state

    def seen_at(self, version: int) -> tuple[Move, View]:
        return _play(self._game_at(version - 1), self.moves[version - 1], self.sight)

    def _game_at(self, version: int) -> Game:
        game = self._checkpoints[max(version - 1, 0) // _CHECKPOINT_EVERY].copy()
        for move in self.moves[game.state.version : version]:
            game.apply(move)
        return game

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
    sight: Annotated[
        int | None,
        typer.Option(
            envvar="KAMCHATKA_SIGHT", metavar="SEAT", help="Show only what this seat could see."
        ),
    ] = None,
) -> None:
    """Step through a game file. In a pipe, print every move in words."""
    moves, end = open_verified(file)
    if move is not None and not 1 <= move <= len(moves):
        raise Failure(f"There is no move {move}: the game has moves 1 to {len(moves)}.")
    if sight is not None and not 1 <= sight <= len(end.seats):
        raise Failure(f"There is no seat {sight}: the game has seats 1 to {len(end.seats)}.")
    console, seat = Console(highlight=False), sight or 0
    if sys.stdin.isatty() and console.is_terminal:
        _browse(console, Replay(moves, seat), move or 1)
    elif move:
        console.print(page(Replay(moves, seat), move))
    else:
        game = Game()
        for played in moves:
            lines = _lines(*_play(game, played, seat))
            print("\n".join(f"{played.version:>5}  {line}" for line in lines))


def _play(game: Game, move: Move, sight: int) -> tuple[Move, View]:
    """Applies the move, and gives it and the game as they were seen."""
    before = game.copy()
    game.apply(move)
    return game.view_move(move, before, sight, reveal=not sight), game.view(sight, reveal=not sight)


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


def _lines(move: Move, view: View) -> list[str]:
    lines = [line for event in move.events if (line := narrate(event, view))]
    return lines or ["Play goes on."]


def page(game: Replay, version: int, screen: tuple[int, int] | None = None) -> Group:
    """On a screen of that width and height, a large board is cut to the scene of the move."""
    move, view = game.seen_at(version)
    lines = _lines(move, view)
    if len(lines) > _MOST_LINES:
        lines[1 : 2 - _MOST_LINES] = [f"({len(lines) - _MOST_LINES + 1} more)"]
    title = f"Move {version} of {len(game.moves)}, round {view.round}"
    title += f", as {_letter(game.sight)} saw it" * bool(game.sight)
    padding = [""] * (_MOST_LINES - len(lines))
    shown = list(range(len(view.owners)))
    if screen and len(shown) > max(CLASSIC_SIZE, room := _room(screen, view)):
        shown = sorted(_nearest_first(game.seen_at(max(version - 1, 1))[1], view)[:room])
        title += f" ({room} of {len(view.owners)} territories)"
    return Group(
        Text(title, "bold"), _seats(view), _board(view, shown), Text("\n".join(lines + padding))
    )


def _room(screen: tuple[int, int], view: View) -> int:
    """For territories, beside the title, the help, the story and two lines for each seat."""
    width, height = screen
    return max(1, width // _CELL_WIDTH) * max(1, height - 2 - _MOST_LINES - 2 * len(view.seats))


def _nearest_first(before: View, view: View) -> list[int]:
    """The territories, from those that the move changed, or else from the mover's."""
    territories = range(len(view.owners))
    if before.board != view.board:
        return list(territories)
    changed = [
        t
        for t in territories
        if (before.owners[t], before.troops[t]) != (view.owners[t], view.troops[t])
    ]
    movers = [t for t in territories if view.owners[t] == view.turn_seat]
    steps = distances(view.board, changed or movers)
    return sorted(territories, key=steps.__getitem__)


def _style(view: View, seat: int) -> str:
    if seat in (0, HIDDEN):
        return "dim"
    color = view.seats[seat - 1].color
    return _STYLES.get(color, f"bright_{color.name.lower()}")


def _seats(view: View) -> Table:
    table = Table(box=None, show_header=False, pad_edge=False)
    for seat in view.seats:
        number, held = seat.number, view.territories_of(seat)
        totals = f"{len(held)} lands, {sum(map(view.troops_on, held))} troops"
        notes = [
            f"team {seat.team}" * bool(seat.team),
            "out" * (seat.eliminated or seat.resigned),
            mission_text(seat.mission, view) if seat.mission else "",
            seat.capital and f"capital {card_name(seat.capital, view)}",
            ", ".join(card_name(card, view) for card in seat.cards)
            or counted(seat.card_count, "card") * bool(seat.card_count),
        ]
        table.add_row(
            Text(f"{'>' if number == view.turn_seat else ' '}{_letter(number)} {seat.name}"),
            totals + " in sight" * (seat.income == HIDDEN),
            Text("; ".join(filter(None, notes))),
            style=_style(view, number),
        )
    return table


def _letter(seat: int) -> str:
    """Colour is never the only sign of an owner."""
    return {0: "-", HIDDEN: "?"}.get(seat) or chr(ord("A") + seat - 1)


def _board(view: View, shown: list[int]) -> Columns:
    troops = ["?" if count == HIDDEN else count for count in view.troops]
    cells = [
        Text(
            f"{_letter(view.owners[t])}{troops[t]:>3} {view.board.name(t)[:14]}",
            _style(view, view.owners[t]),
        )
        for t in shown
    ]
    return Columns(cells, column_first=True, equal=True, padding=(0, 1))
