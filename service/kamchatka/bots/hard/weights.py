"""What the hard bot thinks things are worth. Most are in troops."""

import json
from dataclasses import dataclass
from pathlib import Path

TUNED_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True, slots=True)
class Weights:
    """The defaults are first guesses, from which scripts/tune_bot.py starts."""

    # How steeply a lead in strength turns into the chance of winning.
    steepness: float = 2.5
    # Each territory, and each troop of income from territories.
    land: float = 0.35
    income: float = 1.0
    # A territory that is likely to be lost.
    exposure: float = 0.3
    # A troop of continent bonus: for holding it at all, and for being likely to keep it.
    continent: float = 1.5
    safe_continent: float = 2.5
    # How much of a rival's risk to discount, as it collects before the bot moves again.
    rival_safety: float = 0.5
    # A troop of bonus from a continent that is within reach.
    prospect: float = 1.5
    # How much a continent's worth falls with its number of gates.
    gates: float = 0.3
    # How readily a gate is stormed, how much each troop on it deters, how vague a threat is.
    aggression: float = 0.7
    deterrence: float = 0.05
    doubt: float = 1.0
    # Income counts for less as sets grow, since the game will soon be over.
    haste: float = 0.01
    # A card, as a share of a third of a coming set; a set that captured cards pay this turn.
    card: float = 0.9
    windfall: float = 0.3
    # What a set must gain, as a share of its troops, to be traded before it has to be.
    hoarding: float = 0.05
    # A troop away from the front; the size of the armies at the front; a troop not yet placed.
    idleness: float = 0.15
    concentration: float = 0.1
    freedom: float = 0.15
    # Being eliminated before the next turn, and being the one to take a rival's cards.
    doom: float = 0.7
    prey: float = 0.5
    # How much the cost of an elimination puts a rival off; the cost of each detached territory.
    reluctance: float = 0.5
    scatter: float = 2.0
    # Nearness to a win by mission or capitals: from afar, in the last stretch, and a rival's.
    race: float = 1.0
    sprint: float = 1.5
    rival_sprint: float = 1.0
    capital: float = 2.0


def tuned_weights() -> dict[str, Weights]:
    """By kind of game: "melee", "duel" for a single rival, "mission" and "capitals"."""
    tuned = json.loads(TUNED_FILE.read_text(encoding="utf-8"))
    return {kind: Weights(**weights) for kind, weights in tuned.items()}
