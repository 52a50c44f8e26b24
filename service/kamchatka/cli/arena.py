"""`kamchatka arena`."""

import json
import sys
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from dataclasses import replace
from enum import IntEnum
from pathlib import Path
from typing import Annotated, TypeVar

from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from kamchatka.boards import Drawing, built_in_board, load_board
from kamchatka.bots import BotNotLoaded, make_bot
from kamchatka.bots.arena.game import BotHung
from kamchatka.bots.arena.match import GameResult, Match
from kamchatka.bots.arena.standings import Standings
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.cli.options import flag
from kamchatka.hosting.failure import Failure
from kamchatka.rules import BOT_LEVELS, Board, CardValues, FortifyRule, Mode, Refusal, Rules, Setup
from kamchatka.rules.modes.catalog import check_teams_fit, in_force
from kamchatka.rules.refusal import counted

MOST_GAMES = 1_000_000
MOST_JOBS = 256

Choice = TypeVar("Choice", bound=IntEnum)


def arena(
    bots: Annotated[
        str, flag("bots", "A,B,...", "One for each seat: easy, normal, hard or module:Class.")
    ],
    games: Annotated[int, flag("games", "N", "How many to play.", min=1, max=MOST_GAMES)] = 100,
    mode: Annotated[
        str,
        flag("mode", "MODE", "classic, secret-mission, two-player or capitals. Default: by seats."),
    ] = "",
    seed: Annotated[int, flag("seed", "N", "The same seed plays the same games.")] = 1,
    jobs: Annotated[
        int | None, flag("jobs", "N", "Processes. Default: one a core.", min=1, max=MOST_JOBS)
    ] = None,
    as_json: Annotated[bool, flag("json", None, "Print the results as JSON.")] = False,
    setup: Annotated[str, flag("setup", "HOW", "automatic, deal or claim.")] = "automatic",
    fortify: Annotated[str, flag("fortify", "RULE", "chain or adjacent.")] = "chain",
    card_values: Annotated[str, flag("card-values", "RULE", "rising or fixed.")] = "rising",
    short_game: Annotated[bool, flag("short-game", None, "The short game of Capitals.")] = False,
    round_limit: Annotated[int, flag("round-limit", "N", "Score a game after this round.")] = 0,
    first_game: Annotated[
        int, flag("first-game", "N", "Begin at this game, to play one again.", min=1)
    ] = 1,
    save: Annotated[
        Path | None, flag("save", "DIR", "Write each game there, as a file to replay.")
    ] = None,
    board: Annotated[
        str, flag("board", "ID_OR_FILE", "A built-in board, or a map file. Default: the world.")
    ] = "",
    fog: Annotated[bool, flag("fog", None, "Fog of war.")] = False,
    team_size: Annotated[
        int, flag("team-size", "N", "Teams of 2, 3 or 4. They alternate in --bots: A,B,A,B.")
    ] = 0,
    win_percent: Annotated[
        int, flag("win-percent", "N", "The share of the territories that wins.")
    ] = 0,
) -> None:
    """Play bots against each other, and show who wins."""
    names = _entrants(bots)
    rules = Rules(
        _choice(Mode, "mode", mode),
        _choice(Setup, "setup", setup),
        _choice(FortifyRule, "fortify", fortify),
        _choice(CardValues, "card-values", card_values),
        short_game,
        round_limit=round_limit,
        fog=fog,
        team_size=team_size,
        win_percent=win_percent,
    )
    try:
        played_on, drawing = _board(board)
        rules = in_force(rules, len(names), played_on)
        check_teams_fit(rules, len(names))
    except Refusal as refusal:
        raise Failure(refusal.detail) from None
    match = Match(names, rules, seed, save is not None, played_on)
    numbers = range(first_game, first_game + games)
    began = time.perf_counter()
    standings = _play(match, numbers, jobs or usable_cores(), save, drawing)
    (_print_json if as_json else _print_table)(match, standings, time.perf_counter() - began)
    for bot in standings.bots:
        if bot.faults:
            print(
                f"{bot.bot} failed to move {bot.faults:,} times, and the compulsory move was made"
                f" for it. The first time was in {bot.first_fault}",
                file=sys.stderr,
            )


def _entrants(listed: str) -> tuple[str, ...]:
    typed = [name.strip() for name in listed.split(",") if name.strip()]
    names = tuple(name.lower() if name.lower() in BOT_LEVELS else name for name in typed)
    try:
        with redirect_stdout(sys.stderr):
            for name in names:
                make_bot(name)
    except BotNotLoaded as error:
        raise Failure(str(error)) from None
    return names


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
        known = ", ".join(_spelled(choice) for choice in kind if choice)
        raise Failure(f"--{option} cannot be {typed!r}. Give one of: {known}.")
    return kind[name]


def _spelled(choice: IntEnum) -> str:
    return choice.name.lower().replace("_", "-")


def _play(
    match: Match, numbers: range, jobs: int, folder: Path | None, drawing: Drawing | None
) -> Standings:
    standings = Standings(match.bots)
    console = Console(stderr=True)
    results = in_parallel(match.play, numbers, jobs)
    if console.is_terminal:
        results = iter(track(results, "Playing", len(numbers), console=console, transient=True))
    reported = time.monotonic()
    try:
        for game in results:
            standings.add(game)
            if folder:
                _save(game, drawing, folder / f"seed-{match.seed}-game-{game.number}.json")
            if not console.is_terminal and time.monotonic() - reported > 5:
                reported = time.monotonic()
                print(f"Played {standings.games:,} of {len(numbers):,} games", file=sys.stderr)
    except (BotHung, BotNotLoaded) as error:
        raise Failure(f"Stopped after {standings.games:,} games: {error}") from None
    except BrokenProcessPool:
        raise Failure("A process ended in mid-game. Run with --jobs 1 to see why.") from None
    return standings


def _save(game: GameResult, drawing: Drawing | None, path: Path) -> None:
    # Only this needs protobuf, which is slow to import.
    from kamchatka.gamefile import write_game

    now = time.time_ns() // 1_000_000
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write_game([replace(move, time=now) for move in game.moves], drawing))
    except OSError as error:
        raise Failure(f"Cannot write {path}: {error.strerror}.") from None


def _print_json(match: Match, standings: Standings, seconds: float) -> None:
    bots = standings.bots
    report = {
        "games": standings.games,
        "wins": [bot.wins for bot in bots],
        "commands": standings.commands,
        "seconds": round(seconds, 3),
        "bots": match.bots,
        "mode": _spelled(match.rules.mode),
        "seed": match.seed,
        "board": match.rules.board_id,
        "fog": match.rules.fog,
        "team_size": match.rules.team_size,
        "win_percent": match.rules.win_percent,
        "teams": match.teams,
        "win_intervals": [[round(end, 4) for end in standings.interval(bot)] for bot in bots],
        "shared_wins": standings.shared,
        "rounds": standings.rounds,
        "capped": standings.capped,
        "median_turn_ms": [round(bot.median_turn_ms, 2) for bot in bots],
        "longest_turn_ms": [round(bot.longest_turn_ms, 2) for bot in bots],
        "faults": [bot.faults for bot in bots],
    }
    print(json.dumps(report))


def _print_table(match: Match, standings: Standings, seconds: float) -> None:
    games = standings.games
    headings = ("wins", "rate", "95% interval", "median turn", "longest turn")
    table = Table("bot", *(Column(heading, justify="right") for heading in headings), box=None)
    for bot, team in zip(standings.bots, match.teams, strict=True):
        low, high = standings.interval(bot)
        table.add_row(
            f"{bot.bot} (team {team})" if team else bot.bot,
            f"{bot.wins:,}",
            f"{bot.wins / games:.1%}",
            f"{low:.1%} to {high:.1%}",
            f"{bot.median_turn_ms:.1f} ms",
            f"{bot.longest_turn_ms:.1f} ms",
        )
    Console(markup=False, emoji=False).print(table)
    print(
        f"\n{counted(games, 'game')} of {_spelled(match.rules.mode)} on {match.rules.board_id}"
        f" from seed {match.seed}, in {seconds:.1f} s ({games / seconds:.1f} a second).\n"
        f"A game took {standings.rounds / games:.1f} rounds and"
        f" {standings.commands / games:,.0f} commands on average.\n"
        f"Scored at a limit: {standings.capped:,}. Shared wins: {standings.shared:,}."
    )
