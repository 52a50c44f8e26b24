"""The flags that choose the rules and the board, for `arena` and `tournament`."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from typing import Annotated, TypeVar

from kamchatka.boards import Drawing, built_in_board, load_board
from kamchatka.cli.options import flag
from kamchatka.hosting.failure import Failure
from kamchatka.rules import Board, CardValues, FortifyRule, Mode, Refusal, Rules, Setup
from kamchatka.rules.modes.catalog import check_teams_fit, in_force

Choice = TypeVar("Choice", bound=IntEnum)


@dataclass(frozen=True, kw_only=True)
class GameFlags:
    mode: Annotated[
        str,
        flag("mode", "MODE", "classic, secret-mission, two-player or capitals. Default: by seats."),
    ] = ""
    setup: Annotated[str, flag("setup", "HOW", "automatic, deal or claim.")] = "automatic"
    fortify: Annotated[str, flag("fortify", "RULE", "chain or adjacent.")] = "chain"
    card_values: Annotated[str, flag("card-values", "RULE", "rising or fixed.")] = "rising"
    short_game: Annotated[bool, flag("short-game", None, "The short game of Capitals.")] = False
    round_limit: Annotated[int, flag("round-limit", "N", "Score a game after this round.")] = 0
    board: Annotated[
        str, flag("board", "ID_OR_FILE", "A built-in board, or a map file. Default: the world.")
    ] = ""
    fog: Annotated[bool, flag("fog", None, "Fog of war.")] = False
    team_size: Annotated[
        int, flag("team-size", "N", "Teams of 2, 3 or 4. Their seats alternate: A,B,A,B.")
    ] = 0
    win_percent: Annotated[
        int, flag("win-percent", "N", "The share of the territories that wins.")
    ] = 0

    def for_seats(self, seats: int) -> tuple[Rules, Board, Drawing | None]:
        """The rules in force, the board, and its drawing unless it is built in."""
        rules = Rules(
            _choice(Mode, "mode", self.mode),
            _choice(Setup, "setup", self.setup),
            _choice(FortifyRule, "fortify", self.fortify),
            _choice(CardValues, "card-values", self.card_values),
            self.short_game,
            round_limit=self.round_limit,
            fog=self.fog,
            team_size=self.team_size,
            win_percent=self.win_percent,
        )
        try:
            board, drawing = _board(self.board)
            rules = in_force(rules, seats, board)
            check_teams_fit(rules, seats)
        except Refusal as refusal:
            raise Failure(refusal.detail) from None
        return rules, board, drawing


def spelled(choice: IntEnum) -> str:
    return choice.name.lower().replace("_", "-")


def _board(typed: str) -> tuple[Board, Drawing | None]:
    """The board, and its drawing unless it is built in."""
    path = Path(typed)
    try:
        if built_in_board(typed) or not (path.suffix or path.exists()):
            return load_board(typed), None
        # Its libraries for pictures and geometry are slow to import.
        from kamchatka.mapmaking.importing import import_path

        drawn = import_path(path).drawn
    except OSError as error:
        raise Failure(f"Cannot read {path}: {error.strerror}.") from None
    return drawn.board, drawn.drawing


def _choice(kind: type[Choice], option: str, typed: str) -> Choice:
    name = typed.strip().upper().replace("-", "_").replace(" ", "_").removeprefix("MODE_")
    if (name := name or "UNSPECIFIED") not in kind.__members__:
        known = ", ".join(spelled(choice) for choice in kind if choice)
        raise Failure(f"--{option} cannot be {typed!r}. Give one of: {known}.")
    return kind[name]
