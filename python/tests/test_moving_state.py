"""Pickles, copies, hashes, and games that are taken up from a log."""

import copy
import json
import multiprocessing
import pickle
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from conftest import EXPANSION, ROOT, first_legal
from gymnasium.utils.env_checker import data_equivalence

import shell_sprint as ss


def pickled(thing):
    return pickle.loads(pickle.dumps(thing))


def go_on(game, turns):
    for _ in range(turns):
        if not game.is_over:
            game.play(next(iter(game.legal_moves()), None))
    return game


@pytest.mark.parametrize("changes", [{}, EXPANSION, {"roles": "open", "deck.colour-": 9, "hand": 2}])
@pytest.mark.parametrize("turns", [0, 9, 45, 2000])
def test_a_game_and_a_view_come_back_whole(changes, turns):
    real = go_on(ss.Game(3, seed=turns, set=changes), turns)
    for game in [real, go_on(real.view().sample(1), 2)]:
        view, other = game.view(1), pickled(game)
        assert len({view, pickled(view), copy.copy(view), copy.deepcopy(view), other.view(1)}) == 1
        assert pickled(view).sample(5).hands == view.sample(5).hands and view != game.view(0)
        assert (go_on(other, 50).history, other.hands) == (go_on(game.copy(), 50).history, go_on(game, 50).hands)


def test_a_pickled_view_holds_no_secret():
    view = go_on(ss.Game(seed=1), 10).view()
    assert len({pickle.dumps(view.sample(seed).view()) for seed in range(9)} | {pickle.dumps(view)}) == 1


def course(env, steps):
    """Takes the first legal actions in any of the environments."""
    rows = []
    for _ in range(steps):
        if hasattr(env, "agent_iter"):
            rows.append(env.last())
            env.reset() if rows[-1][2] else env.step(rows[-1][0]["action_mask"].argmax())
        elif isinstance(env, gymnasium.Env):
            rows.append(env.step(env.unwrapped.action_masks().argmax()))
            rows.extend([env.reset()] if rows[-1][2] else [])
        else:
            rows.append(env.step(first_legal(env.observe()))[:3])
    return rows


MAKERS = {
    "self-play": lambda: ss.SelfPlayEnv(70, series=2, threads=2, set=EXPANSION | {"max_turns": 60}),
    "tables": lambda: ss.VectorEnv(70, 3, ["greedy", "random"], autoreset_mode="NextStep"),
    "policies": lambda: ss.VectorEnv(9, opponents=[ss.Policy("old", first_legal), "neural"], series=3),
    "single": lambda: gymnasium.make("shell_sprint/ShellSprint-v0", series=2),
    "aec": lambda: ss.env(3),
}


@pytest.mark.parametrize("name", MAKERS)
def test_a_copied_environment_goes_on_as_the_original_does(name):
    env = pickled(MAKERS[name]())
    env.reset(seed=1)
    course(env, 33)
    copies = [pickled(env), copy.deepcopy(env)] + ([] if name == "single" else [copy.copy(env)])
    expected = course(env, 50), env.reset()
    assert all(data_equivalence((course(other, 50), other.reset()), expected, exact=True) for other in copies)


def test_a_pickle_needs_no_rules_file():
    Path("short.toml").write_text("stones = 3")
    stored = pickle.dumps(ss.SelfPlayEnv(2, rules="short.toml"))
    Path("short.toml").unlink()
    assert pickle.loads(stored).reset()[0]["observation"][0, ss.OBSERVATION_PARTS["cabbage"]] == 4


def send_course(env, pipe):
    pipe.send(course(env, 5))


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("method", ["spawn", "fork"] if sys.platform == "linux" else ["spawn"])
def test_a_worker_process_takes_over_an_environment_that_has_threads(method):
    env = ss.VectorEnv(8, opponents=f"onnx:{ROOT}/tests/data/tiny.onnx", threads=2 if method == "spawn" else 1)
    for games in [env, ss.SelfPlayEnv(128, threads=2)]:
        games.reset(seed=1)
        ours, theirs = multiprocessing.Pipe()
        multiprocessing.get_context(method).Process(target=send_course, args=(games, theirs), daemon=True).start()
        assert ours.poll(60) and data_equivalence(ours.recv(), course(games, 5), exact=True)


def test_the_pickles_of_version_1_open():
    folder = ROOT / "tests/formats/python-1"
    stored = pickle.loads((folder / "objects.pickle").read_bytes())
    expected = json.loads((folder / "expected.json").read_text())
    assert str(stored["view"]) == expected["view"] and stored["bot"].choose(stored["game"].view())
    assert str(go_on(stored["game"], 99)) == expected["game"]
    for name in ["self-play", "tables", "single", "aec"]:
        assert [np.sum(row[1]).item() for row in course(stored[name], 60) if len(row) > 2] == expected[name]
    with np.load(folder / "decisions.npz") as arrays:
        assert arrays["format"] == 1 and arrays["action"].tolist() == expected["actions"]


def test_a_newer_or_damaged_pickle_is_refused():
    restore, ((version, text),) = ss.Game(seed=1).__reduce__()
    for state, cause in [((2, text), "Upgrade"), ((1, text[:-9]), "damaged"), ((1, text.replace("+", "-")), "damaged")]:
        with pytest.raises(ValueError, match=cause):
            restore(state)


def test_a_game_is_taken_up_at_any_turn_of_a_log_and_draws_its_cards():
    ss.run("random", players=3, games=12, series=2, seed=1, log="log", set={"stones": 14})
    logged = json.loads(Path("log").read_text().splitlines()[8])
    whole = ss.Game.from_log("log", game=7)
    assert whole.is_over and whole.points == logged["points"] and len(whole.history) > 40
    assert ss.Game.from_log("log", 7, 1).hands == logged["hands"] and whole.series["game"] == 1
    for turn in range(1, len(whole.history) + 2):
        game = pickled(ss.Game.from_log(Path("log"), game=7, turn=turn))
        assert game.history == whole.history[: turn - 1] and sum(game.copy().play_out(turn)) == pytest.approx(6)
        for _, move in whole.history[turn - 1 :]:
            game.play(move)
        assert game.hands == whole.hands
    for arguments, cause in [(("log", 12), "from 0 to 11"), (("log", 0, 0), "turn cannot be 0"), (("none",), "none")]:
        with pytest.raises(ValueError, match=cause):
            ss.Game.from_log(*arguments)
