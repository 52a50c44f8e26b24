"""Learns to play from nothing, by policy gradient in self-play, and then meets random play.

python examples/learner.py [SEED]
"""

import sys
from typing import Any

import numpy as np

from kamchatka.env import env
from kamchatka.rules import Rules

BATCHES, GAMES_EACH, TRIALS = 100, 8, 200
STEP = 0.2


class Policy:
    """A softmax over the legal actions. Each kind of action weighs the same few features."""

    def __init__(self, game: Any) -> None:
        self.parts = game.parts
        kinds = sorted({(action.kind, action.share) for action in game.actions})
        self.kinds = np.array([kinds.index((a.kind, a.share)) for a in game.actions])
        self.lands = np.array([(a.source, a.target) for a in game.actions])
        # The last row stays empty, for the territory -1 of an action that has none.
        self.borders = np.zeros((len(game.board.ids) + 1, len(game.board.ids)))
        for land, neighbors in enumerate(game.board.neighbors):
            self.borders[land, list(neighbors)] = 1 / len(neighbors)
        self.weights = np.zeros((len(kinds), 5))

    def act(self, seen: dict[str, Any], random: np.random.Generator) -> tuple[int, np.ndarray]:
        """An action, and the gradient of the logarithm of its chance."""
        parts = self.parts(seen["observation"])
        troops = 4 * np.append(parts.territories[:, 0], 0)
        exposure = self.borders @ (1 - parts.owners[:, 0])
        legal = np.flatnonzero(seen["action_mask"])
        kinds, lands = self.kinds[legal], self.lands[legal]
        features = np.column_stack([np.ones(len(legal)), troops[lands], exposure[lands]])
        scores = (self.weights[kinds] * features).sum(axis=1)
        chances = np.exp(scores - scores.max())
        chances /= chances.sum()
        pick = random.choice(len(legal), p=chances)
        gradient = np.zeros_like(self.weights)
        np.add.at(gradient, kinds, -chances[:, None] * features)
        gradient[kinds[pick]] += features[pick]
        return int(legal[pick]), gradient


def train(seed: int) -> Policy:
    """All four seats learn, in short games."""
    game = env(4, Rules(round_limit=5))
    policy, random = Policy(game), np.random.default_rng(seed)
    scale = np.zeros_like(policy.weights)
    for batch in range(1, BATCHES + 1):
        slope = sum(practise(game, policy, random) for _ in range(GAMES_EACH))
        # Each weight moves at a pace of its own, as in RMSProp.
        scale += (slope**2 - scale) / min(batch, 10)
        policy.weights += STEP * slope / (np.sqrt(scale) + 1e-8)
    return policy


def practise(game: Any, policy: Policy, random: np.random.Generator) -> np.ndarray:
    """One game's gradient. A turn's reward is the land that the seat has gained by its next."""
    game.reset(seed=int(random.integers(TRIALS, 2**62)))
    slope = np.zeros_like(policy.weights)
    turns = {agent: np.zeros_like(slope) for agent in game.agents}
    held, last = dict.fromkeys(game.agents, 0.0), None
    for agent in game.agent_iter():
        seen, _, out, _, _ = game.last()
        if agent != last or out:
            land = game.parts(seen["observation"]).owners[:, 0].sum()
            slope += (land - held[agent]) * turns[agent]
            turns[agent], held[agent], last = np.zeros_like(slope), land, agent
        action = None
        if not out:
            action, gradient = policy.act(seen, random)
            turns[agent] += gradient
        game.step(action)
    return slope


def wins_against_random(policy: Policy) -> int:
    """From each seat in turn, on seeds that training never draws."""
    game, random, wins = env(4, Rules(round_limit=30)), np.random.default_rng(0), 0
    for trial in range(TRIALS):
        game.reset(seed=trial)
        learner = game.agents[trial % 4]
        for agent in game.agent_iter():
            seen, reward, out, _, _ = game.last()
            if out:
                wins += agent == learner and reward > 0
                game.step(None)
            elif agent == learner:
                game.step(policy.act(seen, random)[0])
            else:
                game.step(random.choice(np.flatnonzero(seen["action_mask"])))
    return wins


def interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    """Wilson's."""
    spread = z * (wins * (games - wins) / games + z * z / 4) ** 0.5
    middle, whole = wins + z * z / 2, games + z * z
    return (middle - spread) / whole, (middle + spread) / whole


if __name__ == "__main__":
    wins = wins_against_random(train(int(sys.argv[1]) if sys.argv[1:] else 1))
    low, high = interval(wins, TRIALS)
    print(f"Won {wins} of {TRIALS} games against three random players, where 25% is an even share.")
    print(f"95% interval: {low:.1%} to {high:.1%}")
