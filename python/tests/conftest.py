import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMMAND = Path(sys.executable).parent / "shell-sprint"
EXPANSION = {
    **{"card.dive.target": "colour", "card.dive.steps": 1, "card.dive.land": "under", "deck.dive": 2},
    **{"card.climb.target": "rainbow", "card.climb.steps": 0, "card.climb.riders": "leave", "deck.climb": 3},
    **{"card.trip.target": "leader", "card.trip.steps": -2, "card.trip.riders": "shed", "deck.trip": 2},
    **{"stone.2.steps": 2, "stone.5.stop": True, "stone.5.land": "push", "cabbage": "locked"},
}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SHELL_SPRINT_CACHE", "off")


@pytest.fixture(autouse=True)
def ctrl_c():
    # A shell starts a background job with SIGINT ignored, and the tests of Ctrl-C would then never end.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def command(line, program=COMMAND):
    return subprocess.run([program, *shlex.split(line)], capture_output=True, text=True)


def without_run(results):
    return {key: value for key, value in results.items() if key != "run"}


def command_results(line, program=COMMAND):
    done = command(f"{line} --format json", program)
    assert done.returncode == 0, done.stderr
    return without_run(json.loads(done.stdout))


def first_legal(seen):
    return seen["action_mask"].argmax(axis=1)


def any_legal(seen, random):
    return (seen["action_mask"] * (1 + random.random(seen["action_mask"].shape))).argmax(axis=-1)
