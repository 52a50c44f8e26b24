"""Valid boards that nobody would draw, the same for the same seed."""

from dataclasses import replace
from itertools import product
from math import isqrt
from random import Random

from kamchatka.boards.identity import id_of
from kamchatka.boards.validation import (
    FEWEST_TERRITORIES,
    MOST_BONUS,
    MOST_BORDERS,
    MOST_MISSION_TROOPS,
    MOST_TERRITORIES,
    MOST_WILD_CARDS,
    check_board,
)
from kamchatka.rules import Board, Continent, Territory
from kamchatka.rules.board import NO_WILD_CARDS, Symbol
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission

SHAPES = ("ring", "grid", "tangle", "star", "dense")


def random_board(seed, fewest=FEWEST_TERRITORIES, most=MOST_TERRITORIES, shape="", one_way=None):
    """`one_way` is the share of borders that have no way back. What is not given is drawn."""
    random = Random(f"board/{seed}")
    size = random.choice((fewest, most, *(random.randint(fewest, most) for _ in range(4))))
    one_way = random.choice((0, 0.2, 0.5, 1)) if one_way is None else one_way
    borders = _borders(random, size, shape or random.choice(SHAPES), one_way)
    homes = _homes(random, size)
    bonuses = random.choice(([0], [0, 1, 2, 3, 5, 7], [2, 3, 5], [0, 2, 3, 5, MOST_BONUS]))
    continents = tuple(
        Continent(f"c{c}", f"Continent {c}", random.choice(bonuses)) for c in range(max(homes) + 1)
    )
    pictured = random.choice((1, 1, 0.5, 0.1, 0))
    territories = tuple(
        Territory(
            f"t{t}",
            f"Territory {t}",
            f"c{homes[t]}",
            tuple(f"t{n}" for n in random.sample(sorted(borders[t]), len(borders[t]))),
            Symbol(random.randint(1, 3) if random.random() < pictured else 0),
        )
        for t in range(size)
    )
    missions = [_mission(random, size, continents) for _ in range(random.choice((0, 0, 1, 2, 9)))]
    wild_cards = random.choice((0, 0, NO_WILD_CARDS, NO_WILD_CARDS, 1, MOST_WILD_CARDS))
    return checked(Board("", continents, territories, "Random", tuple(missions), wild_cards))


def checked(board):
    check_board(board)
    return replace(board, id=id_of(board))


def _borders(random, size, shape, one_way):
    """A round trip through all the territories keeps each within reach of every other."""
    borders = [set() for _ in range(size)]
    pairs = [(t, (t + 1) % size) for t in range(size)]
    match shape:
        case "grid":
            pairs += [(t, t + isqrt(size)) for t in range(size - isqrt(size))]
        case "tangle":
            pairs += [random.sample(range(size), 2) for _ in range(size)]
        case "star":
            pairs += [random.sample((0, t), 2) for t in range(1, size)]
        case "dense":
            others = [(a, b) for a, b in product(range(size), repeat=2) if a != b]
            pairs += random.sample(others, min(len(others), MOST_BORDERS))
    count = 0
    for a, b in pairs:
        for source, target in [(a, b)] if random.random() < one_way else [(a, b), (b, a)]:
            if count < MOST_BORDERS and target not in borders[source]:
                borders[source].add(target)
                count += 1
    return borders


def _homes(random, size):
    """Each territory's continent: one for all, one each, or something between."""
    count = random.choice((1, 2, size // 7 + 1, size // 7 + 1, size // 4, size))
    homes = sorted([*range(count), *random.choices(range(count), k=size - count)])
    if random.random() < 0.4:
        random.shuffle(homes)
    return homes


def _mission(random, size, continents):
    match random.randrange(3):
        case 0:
            named = random.sample(continents, random.randint(1, min(3, len(continents))))
            others = random.randint(0, min(2, len(continents) - len(named)))
            return Mission(continents=HoldContinents(tuple(c.id for c in named), others))
        case 1:
            troops = random.choice((1, 1, 2, MOST_MISSION_TROOPS))
            return Mission(territories=HoldTerritories(random.randint(1, size), troops))
    return Mission(destroy_seat=random.randint(1, 6))
