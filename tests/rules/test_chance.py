"""Holds the code to docs/dice.md, by a checker that uses nothing but that page."""

import json
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import Mode, Phase, SeededChance, Setup, State, evolve_move
from kamchatka.rules import events as ev
from kamchatka.rules.commands import Attack
from kamchatka.rules.table_commands import Start
from tests.rules.random_play import random_command
from tests.rules.table import Game, turn_start

PAGE = (Path(__file__).parents[2] / "docs/dice.md").read_text(encoding="utf-8")
PAGE_CODE = {}
exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], PAGE_CODE)
result = PAGE_CODE["result"]


def test_the_pages_vectors_are_what_its_code_and_the_rules_give():
    seed = bytes(range(32))
    rows = re.findall(
        r"^\| `(\[.*\])` \| `(\w+)` \| (\d+) \| (\d+) \| ([\d ]+) \|$", PAGE, re.MULTILINE
    )
    assert len(rows) == 8
    for entropy, purpose, first, bound, listed in rows:
        entropy, first, bound = tuple(json.loads(entropy)), int(first), int(bound)
        listed = [int(number) for number in listed.split()]
        assert [
            result(seed, entropy, purpose, first + i, bound) for i in range(len(listed))
        ] == listed
        assert SeededChance(seed, entropy).draw(purpose, first, bound, len(listed)) == listed


@pytest.mark.parametrize("mode", [Mode.CLASSIC, Mode.CAPITALS])
def test_the_page_accounts_for_every_die_deal_and_draw_of_a_game(mode):
    game, rng = (
        Game(4, seed=7, mode=mode, setup=Setup.AUTOMATIC).play(Start("tea")),
        random.Random(7),
    )
    while game.phase is not Phase.FINISHED:
        game.play(random_command(game.view(game.waiting_for[0]), rng))
    counters = Counter()

    def pick(purpose, items):
        counters[purpose] += 1
        return items[
            result(bytes.fromhex(game.seed), ["tea"], purpose, counters[purpose] - 1, len(items))
        ]

    def roll(purpose, count):
        return [pick(purpose, range(1, 7)) for _ in range(count)]

    out, discards, owners = set(), set(), {}
    for event in game.events(ev.Event):
        match event:
            case ev.OpeningRolled(seats, dice):
                assert roll("opening", len(seats)) == list(dice)
            case ev.TerritoriesDealt():
                left = list(WORLD.ids)
                for dealt in range(42):
                    left.remove(territory := pick("deal", left))
                    owners[territory] = (game.first_seat - 1 + dealt) % 4 + 1
                assert tuple(owners[t] for t in WORLD.ids) == event.owners
            case ev.TroopsPlaced(seat, troops, at_random=True):
                own = [t for t in WORLD.ids if owners[t] == seat]
                assert Counter(pick("spread", own) for _ in range(sum(troops.values()))) == troops
            case ev.DiceRolled(attack=attack, defense=defense):
                for side in (attack, defense):
                    assert sorted(roll("dice", len(side)), reverse=True) == list(side)
            case ev.CapitalsRevealed(capitals):
                out |= set(capitals)
            case ev.CardsTraded(cards=cards):
                discards |= set(cards)
            case ev.DiscardsShuffled():
                out, discards = out - discards, set()
            case ev.CardDrawn(card=card):
                assert pick("card", [c for c in WORLD.cards if c not in out]) == card
                out.add(card)
    assert counters == game.counters
    assert len(counters) == 5


def test_roll_eleven_is_the_same_after_a_rebuild_from_the_log():
    game = turn_start(orange="alaska:99", blue="kamchatka:99").reinforce("alaska")
    for _ in range(10):
        game.play(Attack("alaska", "kamchatka"))
    restarted = Game()
    restarted.engine.state = State()
    for move in game.moves:
        evolve_move(restarted.state, move.seat, move.events)
    rolls = [g.play(Attack("alaska", "kamchatka")).last(ev.DiceRolled) for g in (game, restarted)]
    assert rolls[0] == rolls[1]
