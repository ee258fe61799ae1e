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

GAMES = 256
MOVES_PER_UPDATE = 4
HIDDEN = 48
PAR = 1.5
PARTS = shell_sprint.OBSERVATION_PARTS
# An action is 25 × family + 5 × turtle + symbol.
FAMILIES, TURTLES, SYMBOLS = 3, 5, 5


def features(observation: Array) -> Array:
    """A row for each turtle of each game, so that what is learned about one turtle holds for all. Turtle 0 is ours."""
    field, height = (observation[:, PARTS[name], None].astype(np.int8) for name in ["field", "height"])
    ours, others = field[:, :1], field.transpose(0, 2, 1)
    parts = [
        np.arange(TURTLES)[:, None] == 0,
        field == np.arange(10),
        ours == np.arange(10),
        field - ours == np.arange(-2, 3),
        (field == ours) & (height < height[:, :1]),
        height == np.arange(1, 3),
        height[:, :1] == np.arange(1, 3),
        *((others == field + steps).sum(axis=2, keepdims=True) / 2 for steps in [-1, 0, 1, 2]),
        (others == 9).any(axis=2, keepdims=True),
    ]
    whole = [np.broadcast_to(part, (len(field), TURTLES, part.shape[-1])) for part in parts]
    return np.concatenate(whole, axis=2, dtype=np.float32).reshape(len(field) * TURTLES, -1)


class Network:
    """One hidden layer. For a turtle it gives a score for each symbol, and last its part of the points above par."""

    def __init__(self, inputs: int, random: np.random.Generator) -> None:
        shapes = [(inputs, HIDDEN), (HIDDEN,), (HIDDEN, SYMBOLS + 1), (SYMBOLS + 1,)]
        spreads = [0.3, 0, 0.01, 0]
        self.weights = [
            random.normal(0, it, shape).astype(np.float32) for shape, it in zip(shapes, spreads, strict=True)
        ]
        self.means = [np.zeros_like(weights) for weights in self.weights]
        self.squares = [np.full_like(weights, 1e-6) for weights in self.weights]

    def forward(self, inputs: Array, mask: Array) -> tuple[Array, Array, Array]:
        """The hidden layer, each action's chance, and the value."""
        hidden = np.maximum(inputs @ self.weights[0] + self.weights[1], 0)
        outputs = (hidden @ self.weights[2] + self.weights[3]).reshape(len(mask), TURTLES, -1)
        scores = np.where(mask, np.tile(outputs[:, :, :-1].reshape(len(mask), -1), FAMILIES), np.float32(-1e9))
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, :, -1].mean(axis=1)

    def learn(self, inputs: Array, hidden: Array, chances: Array, actions: Array, surprise: Array, rate: float) -> None:
        """One step of Adam towards the actions whose `surprise` was good, and towards the values that were seen."""
        by_action = -chances
        by_action[np.arange(len(actions)), actions] += 1
        by_turtle = np.ones((len(actions), TURTLES, SYMBOLS + 1), dtype=np.float32)
        by_turtle[:, :, :-1] = by_action.reshape(-1, FAMILIES, TURTLES, SYMBOLS).sum(axis=1)
        wanted = (by_turtle * surprise[:, None, None] / len(actions)).reshape(len(inputs), -1)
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
        network.learn(inputs, hidden, chances, actions, np.concatenate(surprises), 0.01 * (1 - update / updates))
        if 10 * (update + 1) // updates > 10 * update // updates:
            print(f"{(update + 1) / updates:4.0%}: {np.concatenate(scored).mean():.2f} points a game", flush=True)
            scored = []
    return network


def main() -> None:
    network = train(int(float(sys.argv[1])) if len(sys.argv) > 1 else 10_000_000)

    def choose(seen: dict[str, Array]) -> Any:
        return network.forward(features(seen["observation"]), seen["action_mask"])[1].argmax(axis=1)

    print(shell_sprint.compare(shell_sprint.Policy("trained", choose), "greedy", players=4, seed=2))


if __name__ == "__main__":
    main()
