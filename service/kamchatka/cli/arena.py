"""`kamchatka arena`."""

import json
import sys
import time
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.table import Column, Table

from kamchatka.boards import Drawing
from kamchatka.bots import BotNotLoaded, make_bot
from kamchatka.bots.arena.game import BotHung
from kamchatka.bots.arena.match import Match
from kamchatka.bots.arena.standings import Standings
from kamchatka.bots.arena.workers import in_parallel, usable_cores
from kamchatka.cli.game_flags import GameFlags, spelled
from kamchatka.cli.many_games import MOST_GAMES, MOST_JOBS, save_game, with_progress
from kamchatka.cli.options import flag, with_flag_groups
from kamchatka.hosting.failure import Failure
from kamchatka.rules import BOT_LEVELS
from kamchatka.rules.refusal import counted


@with_flag_groups
def arena(
    bots: Annotated[str, flag("bots", "A,B,...", "One for each seat: a level, or module:Class.")],
    games: Annotated[int, flag("games", "N", "How many to play.", min=1, max=MOST_GAMES)] = 100,
    seed: Annotated[int, flag("seed", "N", "The same seed plays the same games.")] = 1,
    jobs: Annotated[
        int | None, flag("jobs", "N", "Processes. Default: one a core.", min=1, max=MOST_JOBS)
    ] = None,
    as_json: Annotated[bool, flag("json", None, "Print the results as JSON.")] = False,
    first_game: Annotated[
        int, flag("first-game", "N", "Begin at this game, to play one again.", min=1)
    ] = 1,
    save: Annotated[
        Path | None, flag("save", "DIR", "Write each game there, as a file to replay.")
    ] = None,
    *,
    game: GameFlags,
) -> None:
    """Play bots against each other, and show who wins."""
    names = _entrants(bots)
    rules, board, drawing = game.for_seats(len(names))
    match = Match(names, rules, seed, save is not None, board)
    numbers = range(first_game, first_game + games)
    standings = Standings(names)
    began = time.perf_counter()
    try:
        _play(match, numbers, standings, jobs or usable_cores(), save, drawing)
    finally:
        if standings.games:
            seconds = time.perf_counter() - began
            (_print_json if as_json else _print_table)(match, standings, seconds)
            _print_faults(standings)


def _print_faults(standings: Standings) -> None:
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


def _play(
    match: Match,
    numbers: range,
    standings: Standings,
    jobs: int,
    folder: Path | None,
    drawing: Drawing | None,
) -> None:
    try:
        for game in with_progress(in_parallel(match.play, numbers, jobs), len(numbers)):
            if folder:
                save_game(
                    game.moves, drawing, folder / f"seed-{match.seed}-game-{game.number}.json"
                )
            standings.add(game)
    except (BotHung, BotNotLoaded) as error:
        raise Failure(f"Stopped after {counted(standings.games, 'game')}: {error}") from None
    except BrokenProcessPool:
        raise Failure("A process ended in mid-game. Run with --jobs 1 to see why.") from None


def _print_json(match: Match, standings: Standings, seconds: float) -> None:
    bots = standings.bots
    report = {
        "games": standings.games,
        "wins": [bot.wins for bot in bots],
        "commands": standings.commands,
        "seconds": round(seconds, 3),
        "bots": match.bots,
        "mode": spelled(match.rules.mode),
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
        f"\n{counted(games, 'game')} of {spelled(match.rules.mode)} on {match.rules.board_id}"
        f" from seed {match.seed}, in {seconds:.1f} s ({games / seconds:.1f} a second).\n"
        f"A game took {standings.rounds / games:.1f} rounds and"
        f" {standings.commands / games:,.0f} commands on average.\n"
        f"Scored at a limit: {standings.capped:,}. Shared wins: {standings.shared:,}."
    )
