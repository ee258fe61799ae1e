"""Writes samples of the Python module's stored formats: python3 tests/formats/make_pickles.py tests/formats/NAME"""

import copy
import json
import pickle
import sys
import tempfile
from pathlib import Path

import numpy as np

import shell_sprint as ss

sys.path.append(str(Path(__file__).resolve().parents[2] / "python/tests"))
from test_moving_state import MAKERS, course, go_on

folder = Path(sys.argv[1])
folder.mkdir()
with tempfile.TemporaryDirectory() as scratch:
    log = Path(scratch) / "games.jsonl"
    ss.run("random", players=4, games=8, series=2, seed=1, log=log)
    ss.export(log, decisions=folder / "decisions.npz", games=1)
    game = ss.Game.from_log(log, game=1, turn=20)
stored = {"game": game, "view": game.view(), "bot": ss.Bot("greedy")}
expected = {"game": str(go_on(game.copy(), 99)), "view": str(game.view())}
expected["actions"] = np.load(folder / "decisions.npz")["action"].tolist()
for name in ["self-play", "tables", "single", "aec"]:
    env = stored[name] = MAKERS[name]()
    env.reset(seed=1)
    course(env, 25)
    expected[name] = [np.sum(row[1]).item() for row in course(copy.deepcopy(env), 60) if len(row) > 2]
(folder / "objects.pickle").write_bytes(pickle.dumps(stored))
(folder / "expected.json").write_text(json.dumps(expected) + "\n")
