#!/usr/bin/env python3
"""Teaches a small network to play against three `greedy` bots, with numpy alone, and asks whether it beats them.

python3 examples/train_policy.py [STEPS]

It learns by actor-critic: after each few moves, it makes likelier those that did better than it expected.
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

import shell_sprint

Array = NDArray[Any]

GAMES = 1024
MOVES_PER_UPDATE = 4
HIDDEN = 128
PAR = 1.5
PARTS = shell_sprint.OBSERVATION_PARTS


def features(observation: Array) -> Array:
    """A network learns sooner from a 0 or 1 for each field and height than from their numbers."""
    field, height = observation[:, PARTS["field"]], observation[:, PARTS["height"]]
    together = field[:, 1:] == field[:, :1]
    parts = [
        (field[:, :, None] == np.arange(10)).reshape(-1, 50),
        (height[:, :, None] == np.arange(1, 4)).reshape(-1, 15),
        together & (height[:, 1:] < height[:, :1]),
        together & (height[:, 1:] > height[:, :1]),
        observation[:, PARTS["hand"]],
    ]
    return np.concatenate(parts, axis=1, dtype=np.float32)


class Network:
    """One hidden layer. Its outputs are a score for each action, and last the points that it expects above par."""

    def __init__(self, inputs: int, random: np.random.Generator) -> None:
        shapes = [(inputs, HIDDEN), (HIDDEN,), (HIDDEN, shell_sprint.ACTIONS + 1), (shell_sprint.ACTIONS + 1,)]
        spreads = [0.2, 0, 0.01, 0]
        self.weights = [
            random.normal(0, it, shape).astype(np.float32) for shape, it in zip(shapes, spreads, strict=True)
        ]
        self.means = [np.zeros_like(weights) for weights in self.weights]
        self.squares = [np.full_like(weights, 1e-6) for weights in self.weights]

    def forward(self, inputs: Array, mask: Array) -> tuple[Array, Array, Array]:
        """The hidden layer, each action's chance, and the value."""
        hidden = np.maximum(inputs @ self.weights[0] + self.weights[1], 0)
        outputs = hidden @ self.weights[2] + self.weights[3]
        scores = np.where(mask, outputs[:, :-1], np.float32(-1e9))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]

    def learn(self, inputs: Array, hidden: Array, chances: Array, actions: Array, surprise: Array, rate: float) -> None:
        """One step of Adam towards the actions whose `surprise` was good, and towards the values that were seen."""
        wanted = np.column_stack([-chances * surprise[:, None], surprise])
        wanted[np.arange(len(actions)), actions] += surprise
        wanted /= len(actions)
        back = (wanted @ self.weights[2].T) * (hidden > 0)
        slopes = [inputs.T @ back, back.sum(axis=0), hidden.T @ wanted, wanted.sum(axis=0)]
        for weights, mean, square, slope in zip(self.weights, self.means, self.squares, slopes, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square)
            weights += rate * mean / (np.sqrt(square) + 1e-6)


def train(steps: int) -> Network:
    random = np.random.default_rng(1)
    envs = shell_sprint.VectorEnv(GAMES, players=4, opponents=["greedy"])
    seen, _ = envs.reset(seed=1)
    network = Network(features(seen["observation"]).shape[1], random)
    updates = max(1, steps // (GAMES * MOVES_PER_UPDATE))
    scored = []
    for update in range(updates):
        moves, results = [], []
        for _ in range(MOVES_PER_UPDATE):
            inputs = features(seen["observation"])
            hidden, chances, value = network.forward(inputs, seen["action_mask"])
            sums = chances.cumsum(axis=1)
            actions = (sums > random.random((GAMES, 1)) * sums[:, -1:]).argmax(axis=1)
            seen, points, ended, _, _ = envs.step(actions)
            moves.append((inputs, hidden, chances, actions))
            results.append((value, points, ended))
            scored.append(points[ended])

        outlook = network.forward(features(seen["observation"]), seen["action_mask"])[2]
        surprises: list[Array] = []
        for value, points, ended in reversed(results):
            outlook = np.where(ended, points - PAR, outlook)
            surprises.insert(0, outlook - value)
            outlook = (outlook + value) / 2
        inputs, hidden, chances, actions = (np.concatenate(part) for part in zip(*moves, strict=True))
        network.learn(inputs, hidden, chances, actions, np.concatenate(surprises), 0.003 * (1 - update / updates))
        if 10 * (update + 1) // updates > 10 * update // updates:
            print(f"{(update + 1) / updates:4.0%}: {np.concatenate(scored).mean():.2f} points a game", flush=True)
            scored = []
    return network


def main() -> None:
    network = train(int(float(sys.argv[1])) if len(sys.argv) > 1 else 20_000_000)

    def choose(seen: dict[str, Array]) -> Any:
        return network.forward(features(seen["observation"]), seen["action_mask"])[1].argmax(axis=1)

    print(shell_sprint.compare(shell_sprint.Policy("trained", choose), "greedy", players=4, seed=2))


if __name__ == "__main__":
    main()
