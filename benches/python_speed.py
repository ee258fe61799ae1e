#!/usr/bin/env python3
"""Times the Python environments, Pgx and OpenSpiel against the plain baseline, in turn, on one core. Linux only.

pip install '.[all]' open_spiel pgx && python3 benches/python_speed.py

Only the calls to an environment are timed, and not the choice of the actions.
"""

import json
import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from time import perf_counter
from typing import Any

import jax
import numpy as np
import pgx
import pyspiel
from numpy.typing import NDArray
from pgx.experimental import auto_reset

import shell_sprint

BASELINE = Path(__file__).resolve().parent / "baseline" / "plain.rs"
# Each ratio is the median of this many pairs of runs.
ROUNDS = 5
SECONDS = 1.0
GAMES = 4096


def baseline(program: Path) -> float:
    output = subprocess.run([program, "4", "75000", "random"], check=True, capture_output=True).stdout
    return float(json.loads(output)["moves_per_second"])


def any_legal(mask: NDArray[Any], dice: np.random.Generator) -> Any:
    return (mask * dice.integers(1, 128, mask.shape, dtype=np.int8)).argmax(axis=1)


def vector(envs: shell_sprint.VectorEnv | shell_sprint.SelfPlayEnv) -> float:
    seen, _ = envs.reset(seed=1)
    dice = np.random.default_rng(1)
    steps, seconds = 0, 0.0
    while seconds < SECONDS:
        actions = any_legal(seen["action_mask"], dice)
        start = perf_counter()
        seen = envs.step(actions)[0]
        seconds += perf_counter() - start
        steps += envs.num_envs
    return steps / seconds


@cache
def compiled(name: str) -> tuple[Any, Any]:
    game = pgx.make(name)
    return jax.jit(jax.vmap(game.init)), jax.jit(jax.vmap(auto_reset(game.step, game.init)))


def pgx_steps(name: str) -> float:
    """As many games as ours, which begin again by themselves as ours do. Compiling is not timed."""
    begin, step = compiled(name)
    key, dice = jax.random.PRNGKey(1), np.random.default_rng(1)
    state = begin(jax.random.split(key, GAMES))
    times: list[float] = []
    while sum(times[1:]) < SECONDS:
        actions = jax.numpy.asarray(any_legal(np.asarray(state.legal_action_mask), dice))
        keys = jax.random.split(jax.random.fold_in(key, len(times)), GAMES).block_until_ready()
        start = perf_counter()
        state = step(state, actions, keys)
        state.observation.block_until_ready()
        times.append(perf_counter() - start)
    return GAMES * len(times[1:]) / sum(times[1:])


def pettingzoo() -> float:
    env = shell_sprint.env(players=4)
    env.reset(seed=1)
    steps, seconds = 0, 0.0
    while seconds < SECONDS:
        action = random.choice(env.game.legal_moves())
        number = env.game.view().action_of(action)
        start = perf_counter()
        env.last()
        env.step(number)
        if env.game.is_over:
            env.reset()
        seconds += perf_counter() - start
        steps += 1
    return steps / seconds


def open_spiel(name: str, observes: bool) -> float:
    """Every action counts, the dealer's too."""
    game = pyspiel.load_game(name)
    actions, seconds = 0, 0.0
    while seconds < SECONDS:
        # A game is chosen first, so that its replay can be timed as a whole.
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(random.choice(state.legal_actions()))
        history = state.history()
        start = perf_counter()
        state = game.new_initial_state()
        for action in history:
            state.legal_actions()
            if observes and not state.is_chance_node():
                state.observation_tensor()
            state.apply_action(action)
        seconds += perf_counter() - start
        actions += len(history)
    return actions / seconds


ROWS: dict[str, Callable[[], float]] = {
    "`SelfPlayEnv(4096)`": lambda: vector(shell_sprint.SelfPlayEnv(GAMES, players=4)),
    "`SelfPlayEnv(64)`": lambda: vector(shell_sprint.SelfPlayEnv(64, players=4)),
    "Pgx's `leduc_holdem`, 4096 games": lambda: pgx_steps("leduc_holdem"),
    "`VectorEnv(4096)` against `greedy`": lambda: vector(shell_sprint.VectorEnv(GAMES, 4, "greedy")),
    "`VectorEnv(4096)` against `neural`": lambda: vector(shell_sprint.VectorEnv(GAMES, 4, "neural")),
    "`env`": pettingzoo,
    "OpenSpiel's `leduc_poker`": lambda: open_spiel("leduc_poker", observes=True),
    "The same without observations": lambda: open_spiel("leduc_poker", observes=False),
}


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "plain"
        subprocess.run(["rustc", "-O", "--edition", "2021", "-o", program, BASELINE], check=True)
        print("| Environment | Steps a second | The baseline's moves | Ratio | Range |\n|---|---|---|---|---|")
        for name, measure in ROWS.items():
            pairs = [(baseline(program), measure()) for _ in range(ROUNDS)]
            ratios = sorted(ours / theirs for theirs, ours in pairs)
            theirs, ours = (statistics.median(speeds) for speeds in zip(*pairs, strict=True))
            spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
            print(f"| {name} | {ours:,.0f} | {theirs:,.0f} | {statistics.median(ratios):.2f} | {spread} |", flush=True)


if __name__ == "__main__":
    main()
