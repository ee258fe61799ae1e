"""The examples in short form, and the code in the manual."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

from conftest import ROOT

import shell_sprint
from shell_sprint import _experiments


def run(script, *arguments):
    done = subprocess.run([sys.executable, script, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_policy_is_trained_to_beat_greedy():
    assert "trained is better than greedy" in run(ROOT / "examples/train_policy.py", "1.5e6")


def test_self_play_gives_a_model_that_beats_greedy():
    assert "trained is better than greedy" in run(ROOT / "examples/self_play.py", "1.2e6")


def test_a_sweep_is_plotted():
    run(ROOT / "examples/plot_sweep.py", "plot.svg", "greedy")
    assert "5 players" in Path("plot.svg").read_text()


def test_the_manuals_code_runs_and_its_table_has_every_part():
    manual = (ROOT / "docs/python.md").read_text() + (ROOT / "docs/learning.md").read_text()
    Path("manual.py").write_text("\n".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)))
    assert "better" in run("manual.py")
    for name, part in shell_sprint.OBSERVATION_PARTS.items():
        assert f"| `{name}` | {part.start} |" in manual
    for module in [shell_sprint, _experiments]:
        outcome = doctest.testmod(module)
        assert outcome.attempted and not outcome.failed
