"""`kamchatka tournament`."""

import math
import sys
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from kamchatka.bots.arena.workers import usable_cores
from kamchatka.cli.game_flags import GameFlags
from kamchatka.cli.many_games import MOST_GAMES, MOST_JOBS, save_game, with_progress
from kamchatka.cli.options import flag, with_flag_groups
from kamchatka.hosting.failure import Failure
from kamchatka.rules.refusal import counted
from kamchatka.rules.turn.order import BOTS_ONLY_ROUND_LIMIT
from kamchatka.tournament.games import Games
from kamchatka.tournament.outcome import Outcome
from kamchatka.tournament.report import print_json, print_table
from kamchatka.tournament.results import ResultsFile
from kamchatka.tournament.seating import Seating
from kamchatka.tournament.terms import Terms, read_entries


@with_flag_groups
def tournament(
    entries: Annotated[
        list[str],
        typer.Argument(
            metavar="NAME=BOT...", help="BOT is a level, file.py:Class or module:Class."
        ),
    ],
    seats: Annotated[int, flag("seats", "N", "At each game.")] = 4,
    games: Annotated[int, flag("games", "N", "How many in all.", min=1, max=MOST_GAMES)] = 100,
    move_seconds: Annotated[float, flag("move-seconds", "S", "A bot's time for a move.")] = 5,
    start_seconds: Annotated[float, flag("start-seconds", "S", "A bot's time to load.")] = 20,
    results: Annotated[
        Path | None, flag("results", "FILE", "Keep the results there, and go on from them.")
    ] = None,
    as_json: Annotated[bool, flag("json", None, "Print the table as JSON.")] = False,
    seed: Annotated[
        str, flag("seed", "TEXT", "The same seed plays the same games. Default: a secret one.")
    ] = "",
    jobs: Annotated[
        int | None, flag("jobs", "N", "Games at once. Default: one a core.", min=1, max=MOST_JOBS)
    ] = None,
    save: Annotated[
        Path | None, flag("save", "DIR", "Write each game there, as a file to replay.")
    ] = None,
    logs: Annotated[Path | None, flag("logs", "DIR", "Keep there what each bot prints.")] = None,
    *,
    game: GameFlags,
) -> None:
    """Hold a contest between bots, each in a process of its own, and rate them."""
    named = read_entries(entries)
    rules, board, drawing = game.for_seats(seats)
    rules = replace(rules, round_limit=rules.round_limit or BOTS_ONLY_ROUND_LIMIT)
    terms = Terms(named, seats, rules, board, move_seconds, start_seconds, seed.strip())
    _check(terms, games)
    for folder in filter(None, (save, logs)):
        folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        file = stack.enter_context(ResultsFile(results, terms)) if results else None
        outcomes = dict(file.outcomes) if file else {}
        _check_earlier(outcomes, games, results)
        seating = Seating(list(named), seats, games, {n: o.seats for n, o in outcomes.items()})
        tables = ((n, seating.table(n)) for n in range(1, games + 1) if n not in outcomes)
        # Also after Ctrl-C or a failure, once the bots are gone.
        stack.callback(_report, terms, outcomes, games, seating.cycle, as_json)
        if len(outcomes) == games:
            return
        playing = stack.enter_context(Games(terms, jobs or usable_cores(), logs))
        for name, cause in playing.try_entries().items():
            print(f"{name} {cause}", file=sys.stderr)
        progress = stack.enter_context(
            closing(with_progress(playing.play(tables), games, len(outcomes)))
        )
        for outcome, moves in progress:
            if save:
                save_game(moves, drawing, save / f"game-{outcome.game}.json")
            if file:
                file.add(outcome)
            outcomes[outcome.game] = outcome


def _check(terms: Terms, games: int) -> None:
    for name, seconds in (("move", terms.move_seconds), ("start", terms.start_seconds)):
        if not 0 < seconds < math.inf:
            raise Failure(f"--{name}-seconds must be a number above 0, not {seconds:g}.")
    if games < (least := math.ceil(len(terms.entries) / terms.seats)):
        raise Failure(f"It takes {least} games for every entry to play once. Raise --games.")


def _check_earlier(outcomes: dict[int, Outcome], games: int, results: Path | None) -> None:
    if (last := max(outcomes, default=0)) > games:
        raise Failure(f"{results} already has game {last}. Give --games {last} or more.")
    if outcomes:
        print(f"{results} has {counted(len(outcomes), 'game')} of {games:,}.", file=sys.stderr)


def _report(
    terms: Terms, outcomes: dict[int, Outcome], games: int, cycle: int, as_json: bool
) -> None:
    if outcomes and as_json:
        print_json(terms, outcomes.values(), finished=len(outcomes) == games)
    elif outcomes:
        print_table(terms, outcomes.values(), cycle)
