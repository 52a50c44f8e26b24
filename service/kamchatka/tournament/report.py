"""A tournament's table, for people and as JSON."""

import json
from collections.abc import Collection
from dataclasses import asdict

from rich.console import Console
from rich.table import Column, Table

from kamchatka.rules.refusal import counted
from kamchatka.tournament.outcome import Outcome
from kamchatka.tournament.standings import meetings, standings
from kamchatka.tournament.terms import Terms

# A narrow terminal then wraps a row, where the table would cut its names and figures.
_WIDTH = 200


def print_json(terms: Terms, outcomes: Collection[Outcome], finished: bool) -> None:
    report = {
        "standings": [asdict(entry) for entry in standings(terms, outcomes)],
        "games": len(outcomes),
        "finished": finished,
        "seats": terms.seats,
        "board": terms.rules.board_id,
        "meetings": meetings(terms, outcomes),
    }
    print(json.dumps(report))


def print_table(terms: Terms, outcomes: Collection[Outcome], cycle: int) -> None:
    entries = standings(terms, outcomes)
    headings = ("rating", "95% interval", "games", "wins", "faults", "forfeits")
    figures = (Column(heading, justify="right") for heading in headings)
    table = Table(Column("place", justify="right"), "name", *figures, box=None)
    for entry in entries:
        low, high = entry.rating_interval
        counts = (f"{n:,}" for n in (entry.games, entry.wins, entry.faults, entry.forfeits))
        table.add_row(str(entry.place), entry.name, str(entry.rating), f"{low} to {high}", *counts)
    Console(markup=False, emoji=False, width=_WIDTH).print(table)
    print(f"\n{counted(len(outcomes), 'game')} of {terms.seats} seats on {terms.rules.board_id}.")
    fewest, most = meetings(terms, outcomes)
    if fewest == most:
        print(f"Every two entries met in {counted(most, 'game')}.")
    else:
        print(f"Two entries met in {fewest:,} to {most:,} games.")
    if len(outcomes) % cycle:
        print(f"Seats and meetings come out most even when --games is a multiple of {cycle:,}.")
    for entry in entries:
        if entry.faults:
            print(f"The first fault of {entry.name} was in {entry.first_fault}")
