#!/usr/bin/env python3
"""Trains the weights that ship in the binary, from nothing, into bots/weights. It takes about 15 minutes of one core.

Every machine writes the same bytes, so `git status` shows no change unless the training itself has changed.
"""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDER = ROOT / "bots" / "weights"
BINARY = ROOT / "target" / "release" / "shell-sprint"


def train(preset: str, players: int, start: str, games: str) -> Path:
    out = FOLDER / f"{preset}-{players}.weights"
    flags = [f"--rules={preset}", f"--players={players}", f"--from={start}", f"--games={games}", f"--seed={players}"]
    command = [str(BINARY), "train", *flags, "--threads=1", f"--out={out}", "--force"]
    print(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout, flush=True)
    return out


def train_size(players: int) -> None:
    sprint = train("sprint", players, "nothing", "2M")
    train("classic", players, str(sprint), "600k")


def main() -> None:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(train_size, (2, 3, 4, 5)))


if __name__ == "__main__":
    main()
