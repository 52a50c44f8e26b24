import sys

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from kamchatka.engine import Simulation, legal_commands
from kamchatka.env import env
from kamchatka.env.actions import NOWHERE, Actions
from kamchatka.env.observations import GAME_COLUMNS, TERRITORY_COLUMNS
from kamchatka.rules import CardValues, FortifyRule, Mode, Refusal, Rules, Setup
from kamchatka.rules.commands import Attack, Fortify

# PettingZoo gives these for any masked environment that is not one of its own.
pytestmark = pytest.mark.filterwarnings(
    "error",
    "ignore:Observation is not a NumPy array",
    "ignore:Observation space for each agent probably should be",
    "ignore:Action mask numpy array is all zeros",
)

TABLES = {
    "claimed": (3, {"setup": Setup.CLAIM, "card_values": CardValues.FIXED}, {}),
    "missions": (5, {"mode": Mode.SECRET_MISSION}, {"bots": {1: "easy"}}),
    "capitals": (4, {"mode": Mode.CAPITALS, "fortify": FortifyRule.ADJACENT}, {}),
    "two players": (2, {"setup": Setup.DEAL}, {}),
    "fog and teams": (4, {"fog": True, "team_size": 2, "win_percent": 70}, {"board": "aegean"}),
}


def table(name, rounds):
    seats, rules, more = TABLES[name]
    return env(seats, Rules(round_limit=rounds, **rules), **more)


def steps(game, seed, choose=None):
    """Plays at random, and gives what `last` gave before each step."""
    game.reset(seed=seed)
    random = np.random.default_rng(seed)
    for agent in game.agent_iter():
        seen, reward, out, _, _ = game.last()
        yield agent, seen, reward, out
        game.step(None if out else (choose or random.choice)(np.flatnonzero(seen["action_mask"])))


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("rounds", [2, pytest.param(60, marks=pytest.mark.long)])
def test_it_passes_pettingzoos_own_tests(name, rounds):
    api_test(table(name, rounds), num_cycles=100 * rounds)
    seed_test(lambda: table(name, rounds), num_cycles=20 * rounds)


def test_with_no_arguments_it_is_four_seats_on_the_world():
    game = env()
    api_test(game, num_cycles=20)
    assert game.possible_agents == ["seat_1", "seat_2", "seat_3", "seat_4"]
    space = game.observation_space("seat_1")
    assert (space["observation"].shape, space["action_mask"].shape) == ((509,), (632,))
    assert game.observe("seat_1")["action_mask"].dtype == np.int8


@pytest.mark.parametrize("name", TABLES)
def test_the_mask_allows_only_legal_moves_and_reaches_every_kind_and_place(name):
    def aim(command):
        where = (command.source, command.target) if isinstance(command, Attack | Fortify) else ()
        places = command.troops if isinstance(getattr(command, "troops", 0), dict) else ()
        return type(command), *where, *places, getattr(command, "territory", "")

    def commands(view, source=NOWHERE):
        for number in np.flatnonzero(actions.mask(view.legal, source)):
            if (action := actions.all[number]).kind == "fortify_from":
                yield from commands(view, action.source)
            else:
                yield actions.command(action, view, source)

    game, phases = table(name, 2), set()
    actions = Actions(game.board)
    for agent, _, _, out in steps(game, 1):
        if not out and (view := game.view(agent)).phase not in phases:
            phases.add(view.phase)
            offered = list(commands(view))
            assert set(map(aim, offered)) == set(map(aim, legal_commands(view)))
            guess = Simulation.from_view(view)
            for command in offered:
                guess.copy().play(view.viewer_seat, command)
    assert len(phases) >= 3


def test_an_observation_is_the_seats_own_view_counted_from_that_seat():
    game = env(4, Rules(fog=True, mode=Mode.SECRET_MISSION))
    game.reset(seed=3)
    for agent in game.agents:
        view, seen = game.view(agent), game.observe(agent)
        parts = game.parts(seen["observation"])
        columns = dict(zip(TERRITORY_COLUMNS, parts.territories.T, strict=True))
        hidden = np.array([not view.sees(territory) for territory in view.board.ids])
        assert hidden.any() and (columns["hidden"] == hidden).all()
        assert not parts.owners[hidden].any() and not columns["troops"][hidden].any()
        assert (parts.owners[:, 0] == np.equal(view.owners, view.viewer_seat)).all()
        assert (parts.owners[:, 1] == np.equal(view.owners, view.viewer_seat % 4 + 1)).all()
        troops = np.array(view.troops)[~hidden]
        assert columns["troops"][~hidden] == pytest.approx(troops / (troops + 10))
        assert parts.game[GAME_COLUMNS.index("reinforce")] == 1
        assert seen["action_mask"].any() == (agent == game.agent_selection)


def test_a_seat_that_is_out_loses_at_once_and_is_stepped_with_none():
    game = env(4, bots={2: "easy"})
    # The last legal action ends the turn, so the agents never attack.
    ends = [(r, bool(game.view(a).winners)) for a, _, r, out in steps(game, 1, max) if out]
    assert (ends[0], ends[-1], len(ends)) == ((-1, False), (-1, True), 3)
    assert game.agents == []


def test_a_seat_that_is_eliminated_wins_with_its_team():
    game = env(4, Rules(team_size=2), bots={2: "easy", 3: "normal", 4: "easy"})
    for seed in range(100):
        (reward,) = [reward for _, _, reward, out in steps(game, seed, max) if out]
        view = game.view("seat_1")
        assert reward == (1 if 3 in view.winners else -1)
        if view.me.eliminated and reward == 1:
            return
    pytest.fail("No game had the seat eliminated and its ally winning.")


def test_a_seed_decides_its_game_and_those_that_follow():
    def boards(seed):
        game = env()
        return [game.reset(seed=one) or game.view("seat_1").owners for one in (seed, None)]

    assert boards(1) == boards(np.int64(1)) != boards(2)
    assert len(set(boards(1))) == 2


@pytest.mark.parametrize(
    ("action", "told"),
    [(0, "mask of seat_. forbids"), (-1, "0 to 631"), (None, "not None"), (1.5, "not 1.5")],
)
def test_a_wrong_action_is_named_and_changes_nothing(action, told):
    game = env()
    game.reset(seed=1)
    before = game.view(game.agent_selection)
    with pytest.raises(ValueError, match=told):
        game.step(action)
    assert game.view(game.agent_selection) == before


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ({"seats": 9}, "2 to 8 seats"),
        ({"seats": 5, "rules": Rules(team_size=2)}, "do not make two or more teams"),
        ({"board": "atlantis"}, "no board 'atlantis'"),
        ({"bots": {0: "easy"}}, "the seats are 1 to 4"),
        ({"bots": {1: "brutal"}}, "no bot 'brutal'"),
        ({"seats": 2, "bots": {1: "easy", 2: "easy"}}, "Leave at least one"),
        ({"render_mode": "rgb_array"}, "'ansi', 'human' or None"),
    ],
)
def test_a_mistake_is_named_when_the_environment_is_made(given, told):
    with pytest.raises((ValueError, Refusal), match=told):
        env(**given)


def test_it_renders_what_the_selected_seat_sees():
    game = env(rules=Rules(fog=True), render_mode="ansi")
    game.reset(seed=1)
    view, shown = game.view(game.agent_selection), game.render()
    assert [t for t in view.board.ids if f" {t} " in shown] == list(
        filter(view.sees, view.board.ids)
    )


def test_without_pettingzoo_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    monkeypatch.delitem(sys.modules, "kamchatka.env")
    with pytest.raises(ModuleNotFoundError, match=r"pip install 'kamchatka\[env\]'"):
        __import__("kamchatka.env")
