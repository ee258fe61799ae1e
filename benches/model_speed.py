#!/usr/bin/env python3
"""Times one small network among three `greedy`, as a `Policy` and as ONNX, against playing it in `VectorEnv`.

pip install '.[all]' torch onnxscript && python3 benches/model_speed.py [WIDTH]

All runs on one core, so it needs Linux. The network has two hidden layers of WIDTH units, 128 by default.
"""

import logging
import os
import statistics
import sys
import tempfile
from collections.abc import Callable
from time import perf_counter
from typing import Any

import torch
from numpy.typing import NDArray
from torch import nn

import shell_sprint

# Each ratio is the median of this many pairs of runs.
ROUNDS = 5
GAMES, BATCH = 50_000, 1024
WIDTH = int(sys.argv[1]) if len(sys.argv) > 1 else 128
SIZE, ACTIONS = shell_sprint.OBSERVATION_SIZE, shell_sprint.ACTIONS
NETWORK = nn.Sequential(
    nn.Linear(SIZE, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU(), nn.Linear(WIDTH, ACTIONS)
)
batches: list[int] = []


@torch.no_grad()
def choose(seen: dict[str, NDArray[Any]]) -> Any:
    batches.append(len(seen["observation"]))
    logits = NETWORK(torch.from_numpy(seen["observation"]).float())
    return logits.masked_fill(torch.from_numpy(seen["action_mask"]) == 0, -torch.inf).argmax(1).numpy()


def in_the_environment() -> int:
    envs, games = shell_sprint.VectorEnv(BATCH, players=4, opponents=["greedy"]), 0
    seen, _ = envs.reset(seed=1)
    while games < GAMES:
        seen, _, ended, _, _ = envs.step(choose(seen))
        games += int(ended.sum())
    return games


def judged(command: str, bot: str | shell_sprint.Policy) -> int:
    """Returns the games in which the bot had a seat."""
    if command == "run":
        return int(shell_sprint.run(bot, *["greedy"] * 3, games=GAMES, seed=1, threads=1)["games"])
    if command == "compare":
        flags: dict[str, Any] = {"field": "greedy", "players": 4, "margin": 1e-4}
        return int(shell_sprint.compare(bot, bot, games=GAMES, seed=1, threads=1, **flags)["games"])
    entrants = [bot, "a=greedy", "b=greedy", "c=greedy"]
    return int(shell_sprint.league(".", with_=entrants, games=GAMES, seed=1, threads=1)["games"])


def seconds_a_game(play: Callable[..., int], *arguments: object) -> float:
    batches.clear()
    start = perf_counter()
    games = play(*arguments)
    return (perf_counter() - start) / games


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    torch.set_num_threads(1)
    logging.disable(logging.WARNING)
    names: dict[str, Any] = {"input_names": ["observation"], "output_names": ["logits"]}
    example = (torch.zeros(2, SIZE),)
    torch.onnx.export(NETWORK.eval(), example, "m.onnx", dynamic_shapes=[{0: "games"}], verbose=False, **names)
    bots: dict[str, Any] = {"`Policy`": shell_sprint.Policy("m", choose, batch=BATCH), "ONNX": "m=onnx:m.onnx"}
    print(
        "| Bot | Command | µs a game | In `VectorEnv` | Ratio | Range | Games a call |\n|---|---|---|---|---|---|---|"
    )
    for name, bot in bots.items():
        for command in ["run", "compare", "league"]:
            pairs = [(seconds_a_game(in_the_environment), seconds_a_game(judged, command, bot)) for _ in range(ROUNDS)]
            ratios = sorted(ours / theirs for theirs, ours in pairs)
            theirs, ours = (1e6 * statistics.median(times) for times in zip(*pairs, strict=True))
            spread = f"{statistics.median(ratios):.2f} | {ratios[0]:.2f} to {ratios[-1]:.2f}"
            batch = f"{statistics.mean(batches):.0f}" if batches else ""
            print(f"| {name} | `{command}` | {ours:.1f} | {theirs:.1f} | {spread} | {batch} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
