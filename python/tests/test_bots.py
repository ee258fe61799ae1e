"""Asking built-in bots, serving a policy, and exporting arrays."""

import json
import pickle
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import COMMAND, EXPANSION, ROOT, command, command_results, first_legal, without_run

import shell_sprint as ss


def log_of(bot, **flags):
    ss.run(bot, "greedy", "random", games=24, series=2, seed=1, log="log", force=True, **flags)
    return Path("log").read_text()


@pytest.mark.parametrize("name", ["greedy", "neural", "mc:rollouts=16"])
def test_a_bot_that_is_asked_plays_as_one_that_is_served(name):
    expert = pickle.loads(pickle.dumps(ss.Bot(name, players=3)))
    asked = ss.Policy("mine", lambda views: [expert.choose(view) for view in views], views=True)
    assert log_of(asked) == log_of(f"mine=exec:{COMMAND} serve {name}", vouch=True, threads=1)


def test_values_are_those_of_an_export_and_beliefs_are_chances():
    ss.run("neural", players=4, games=4, seed=1, log="log")
    ss.export("log", decisions="out.npz", judge="neural", games=1)
    expert, arrays = ss.Bot("neural"), np.load("out.npz")
    for turn, values in zip(arrays["turn"], arrays["values"], strict=True):
        view = ss.Game.from_log("log", turn=turn).view()
        assert expert.values(view) == [values[view.action_of(move)] for move in view.legal_moves()]
        beliefs = expert.beliefs(view)
        assert beliefs[view.seat][view.role] == 1
        assert [sum(chances.values()) for chances in beliefs] == pytest.approx([1] * 4, abs=1e-4)


def test_bots_finish_a_game_from_their_own_seats():
    def points(bot):
        return np.mean([ss.Game(2, seed=seed).play_out(seed, bot=bot) for seed in range(300)], axis=0)

    assert points(["neural", "random"])[0] > 2.8 and points([ss.Bot("random", 2), "neural"])[1] > 2.8
    assert np.array_equal(points("greedy"), points(ss.Bot("greedy", 2)))


def test_what_a_bot_cannot_answer_is_refused():
    game = ss.Game(seed=1)
    for ask, cause in [
        (lambda: ss.Bot("cheat"), "honest"),
        (lambda: ss.Bot("exec:cat"), "honest"),
        (lambda: ss.Bot("nueral"), "`neural`"),
        (lambda: ss.Bot("greedy", 3).choose(game.view()), "for 3 players"),
        (lambda: game.play_out(bot=ss.Bot("greedy", set={"stones": 3})), "for other rules"),
        (lambda: game.play_out(bot=["greedy"] * 3), "3 bots for 4 seats"),
        (lambda: ss.Bot("greedy").choose(game.view(1)), "not to move"),
        (lambda: ss.Bot("random").values(game.view()), "no values"),
        (lambda: ss.Bot("greedy").beliefs(game.view()), "no beliefs"),
    ]:
        with pytest.raises(ValueError, match=cause):
            ask()
    assert game.history == []


SERVED = """
import shell_sprint as ss

def choose(views):
    print("thinking")
    hands = [view.sample(view.seed).hands for view in views]
    sums = [view.observation()["observation"].sum() + len(str(it[0])) for view, it in zip(views, hands)]
    return [view.legal_moves()[int(it) % len(view.legal_moves())] for view, it in zip(views, sums)]

mine = ss.Policy("mine", choose, views=True)
if __name__ == "__main__":
    mine.serve()
"""


@pytest.mark.parametrize("changes", [{}, EXPANSION | {"roles": "open"}])
def test_a_served_policy_plays_the_same_games(changes):
    Path("bot.py").write_text(SERVED)
    exec(SERVED, names := {"__name__": "imported"})
    assert log_of(names["mine"], set=changes) == log_of(f"mine=exec:{sys.executable} bot.py", set=changes, threads=1)
    assert command_results(f"check-bot 'exec:{sys.executable} bot.py' --games 1 --players 3")["passed"]


def test_a_served_policys_exception_is_shown():
    Path("bot.py").write_text("import shell_sprint; shell_sprint.Policy('mine', lambda seen: 1 / 0).serve()")
    assert "ZeroDivisionError" in command(f"run 'exec:{sys.executable} bot.py' greedy").stderr


@pytest.mark.parametrize("changes", [{}, EXPANSION])
def test_exported_arrays_are_what_the_policy_saw_and_did(changes):
    rows = []

    def choose(seen):
        rows.extend(np.column_stack([seen["observation"], seen["action_mask"], first_legal(seen)]).tolist())
        return first_legal(seen)

    games = [json.loads(line) for line in log_of(ss.Policy("mine", choose), set=changes).splitlines()[1:]]
    assert ss.export("log", bot="mine", decisions="mine.npz")["decisions"] == len(rows)
    arrays = np.load("mine.npz")
    assert (arrays["observation"].dtype, arrays["action_mask"].dtype) == (np.uint8, np.int8)
    exported = np.column_stack([arrays[key] for key in ["observation", "action_mask", "action"]])
    assert sorted(exported.tolist()) == sorted(rows)
    points = [games[game]["points"][seat] for game, seat in zip(arrays["game"], arrays["seat"], strict=True)]
    assert list(arrays["points"]) == pytest.approx(points)


@pytest.mark.parametrize("is_trusted", [True, False] if sys.platform == "linux" else [True])
def test_a_folders_model_plays_in_a_league_that_python_runs(is_trusted):
    Path("class/model").mkdir(parents=True)
    Path("class/model/bot.onnx").write_bytes((ROOT / "tests/data/tiny.onnx").read_bytes())
    results = ss.league("class", with_="random", players=2, games=8, seed=1, no_sandbox=is_trusted).to_dict()
    assert [entrant["status"] for entrant in results["entrants"]] == ["rated", "rated"], without_run(results)
