"""Games as PettingZoo's cycle of agents."""

from collections.abc import Mapping
from dataclasses import replace
from operator import index
from random import Random
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from kamchatka.boards import load_board
from kamchatka.bots import Bot, make_bot
from kamchatka.engine import Simulation
from kamchatka.env.actions import NOWHERE, Action, Actions
from kamchatka.env.observations import Floats, Observations, Parts
from kamchatka.rules import HIDDEN, Board, Rules, Setup, View
from kamchatka.rules.modes.catalog import check_teams_fit, in_force, mode_of
from kamchatka.rules.seats import side_of
from kamchatka.rules.turn.order import BOTS_ONLY_ROUND_LIMIT


class Environment(AECEnv):  # type: ignore[misc]
    """Its agents are "seat_1" and so on, without the seats that are left to bots."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "kamchatka_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        seats: int = 4,
        rules: Rules | None = None,
        board: Board | str | None = None,
        *,
        bots: Mapping[int, str] | None = None,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        rules = rules or Rules()
        self.board = board if isinstance(board, Board) else load_board(board or rules.board_id)
        self.rules = _with_defaults(rules, seats, self.board)
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode is 'ansi', 'human' or None, not {render_mode!r}.")
        self.render_mode = render_mode
        self._seat_count = seats
        self._bot_names = _checked_bots(bots or {}, seats)
        self._seats = {f"seat_{n}": n for n in range(1, seats + 1) if n not in self._bot_names}
        self.possible_agents = list(self._seats)
        self._actions = Actions(self.board)
        self._observations = Observations(self.board, seats + mode_of(self.rules).has_neutral_army)
        # Each agent has its own, since a space holds the state of its sampling.
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}
        self._random = Random()

    @property
    def actions(self) -> tuple[Action, ...]:
        """What each action's number stands for."""
        return self._actions.all

    def parts(self, observation: Floats) -> Parts:
        return self._observations.parts(observation)

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Without a seed, the game follows from the last seed that was given."""
        if seed is not None:
            self._random = Random(index(seed))
        draw = self._random.getrandbits
        self._game = Simulation.new(self._seat_count, self.rules, draw(128), board=self.board)
        self._bots: dict[int, Bot] = {
            seat: make_bot(name, draw(128)) for seat, name in self._bot_names.items()
        }
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._source = NOWHERE
        self._play_on()

    def view(self, agent: str) -> View:
        """What the observation is made from, and what a bot in that seat would get."""
        return self._game.view(self._seats[agent])

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        if agent == self._mover:
            view, source, mask = self._view, self._source, self._mask.copy()
        else:
            view, source, mask = self.view(agent), NOWHERE, self._actions.mask(None, NOWHERE)
        return {"observation": self._observations.of(view, source), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """An action that the mask does not allow is a `ValueError`, and changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        chosen = self._allowed(action)
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if chosen.kind == "fortify_from":
            self._source = chosen.source
        else:
            command = self._actions.command(chosen, self._view, self._source)
            self._game.play(self._seats[agent], command)
            self._source = NOWHERE
        self._play_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as the selected agent sees it."""
        if self.render_mode is None:
            return None
        view = self.view(self.agent_selection)
        lines = [f"Round {view.round}: {view.phase.name.lower()}, seen by {self.agent_selection}"]
        for army in view.seats:
            held = ", ".join(f"{t} {view.troops_on(t)}" for t in view.territories_of(army))
            lines.append(f"seat_{army.number}: {held}")
        if hidden := view.owners.count(HIDDEN):
            lines.append(f"hidden: {hidden} territories")
        if self.render_mode == "human":
            print(*lines, sep="\n")
            return None
        return "\n".join(lines)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, 1, (self._observations.size,), np.float32),
            action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
        )

    def _allowed(self, action: Any) -> Action:
        try:
            number = index(action)
        except TypeError:
            raise ValueError(
                f"{self._mover} must give an action's number, not {action!r}."
            ) from None
        if not 0 <= number < len(self.actions):
            raise ValueError(f"Actions are 0 to {len(self.actions) - 1}, not {number}.")
        if not self._mask[number]:
            raise ValueError(f"The action mask of {self._mover} forbids {self.actions[number]}.")
        return self.actions[number]

    def _play_on(self) -> None:
        """Lets the bots move, up to an agent's move or the end for all the agents."""
        game = self._game
        self._mover = None
        while self._settle():
            seat = game.waiting_for[0]
            view = game.view(seat)
            if seat not in self._bots:
                self._mover = self.agent_selection = f"seat_{seat}"
                self._view, self._mask = view, self._actions.mask(view.legal, self._source)
                break
            game.play(seat, self._bots[seat].act(view))
        else:
            self.agent_selection = self.agents[0]
        self._accumulate_rewards()
        self._deads_step_first()

    def _settle(self) -> bool:
        """Rewards the agents whose result is now known, and says whether any is left.

        A seat that is eliminated still wins with its team, so it waits for the team's result.
        """
        game, seats = self._game, self._game.state.seats
        for agent in self.agents:
            seat = self._seats[agent]
            in_play = any(seats[ally - 1].can_win for ally in side_of(seats, seat))
            if not self.terminations[agent] and (game.finished or not in_play):
                self.terminations[agent] = True
                self.rewards[agent] = 1.0 if seat in game.winners else -1.0
        return not all(self.terminations.values())


def _with_defaults(rules: Rules, seats: int, board: Board) -> Rules:
    """As in the arena, the setup is automatic and every game ends."""
    rules = replace(
        rules,
        setup=rules.setup or Setup.AUTOMATIC,
        round_limit=rules.round_limit or BOTS_ONLY_ROUND_LIMIT,
    )
    rules = in_force(rules, seats, board)
    check_teams_fit(rules, seats)
    return rules


def _checked_bots(bots: Mapping[int, str], seats: int) -> dict[int, str]:
    for seat, name in bots.items():
        if seat not in range(1, seats + 1):
            raise ValueError(f"bots names the seat {seat!r}, but the seats are 1 to {seats}.")
        make_bot(name)
    if len(bots) == seats:
        raise ValueError("bots names every seat. Leave at least one to an agent.")
    return dict(sorted(bots.items()))
