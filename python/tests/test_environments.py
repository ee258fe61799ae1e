import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from conftest import EXPANSION, any_legal, first_legal
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers import vector as wrappers
from pettingzoo.test import api_test, render_test, seed_test

import shell_sprint as ss

MANY_PASSES = {"deck.colour-": 12, "hand": 2, "max_turns": 40}
PARTS = ss.OBSERVATION_PARTS


@pytest.mark.filterwarnings("ignore:Observation")
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("changes", [{}, MANY_PASSES, EXPANSION, {"stones": 24, "hand": 8, "roles": "open"}])
def test_pettingzoos_own_tests_pass(players, changes):
    api_test(ss.env(players, set=changes), num_cycles=300)
    seed_test(lambda: ss.env(players, set=changes))


def test_agents_get_their_points_and_an_illegal_action_changes_nothing():
    render_test(lambda render_mode: ss.env(render_mode=render_mode))
    env, random, earned = ss.env(3, set=MANY_PASSES, render_mode="ansi"), np.random.default_rng(1), {}
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, earned[agent], ended, _, _ = env.last()
        before = env.render()
        with pytest.raises(ValueError):
            env.step(seen["action_mask"].argmin())
        assert env.render() == before
        env.step(None if ended else any_legal(seen, random))
    assert [earned[agent] for agent in env.possible_agents] == env.game.points
    assert any(move is None for _, move in env.game.history)


def play(envs, steps, choose, seed=1):
    seen, _ = envs.reset(seed=seed)
    for _ in range(steps):
        seen, *rest = envs.step(choose(seen))
        yield seen, *rest


@pytest.mark.parametrize("opponents", [["greedy"], ["neural", "random"]])
def test_a_learner_scores_what_it_does_in_a_run(opponents):
    steps = list(play(ss.VectorEnv(200, players=3, opponents=opponents), 600, first_legal))
    points = np.concatenate([points[ended] for _, points, ended, _, _ in steps])
    run = ss.run(ss.Policy("mine", first_legal), *(opponents * 2)[:2], games=9000, seed=1)
    expected = next(bot for bot in run["strategies"] if bot["name"] == "mine")["points"]["mean"]
    assert len(points) > 4000 and points.mean() == pytest.approx(expected, abs=0.04)
    assert all(not points[~ended].any() and not truncated.any() for _, points, ended, truncated, _ in steps)


@pytest.mark.parametrize("changes", [MANY_PASSES, EXPANSION, {"stones": 1, "finishers": 1}])
def test_games_restart_in_the_same_step_from_every_seat_and_no_mask_is_empty(changes):
    envs, random, seats, stalls = ss.VectorEnv(32, 5, set=changes), np.random.default_rng(1), set(), 0
    for seen, _, ended, _, info in play(envs, 60, lambda seen: any_legal(seen, random)):
        assert seen in envs.observation_space and seen["action_mask"].any(axis=1).all()
        seats |= set(seen["observation"][:, PARTS["seat"]].ravel())
        for game in range(32):
            assert np.array_equal(envs.view(game).observation()["observation"], seen["observation"][game])
        for game in np.flatnonzero(ended):
            assert all(seat != envs.view(game).seat or move is None for seat, move in envs.view(game).history)
            assert info["final_obs"][game] in envs.single_observation_space and info["_final_obs"][game]
            stalls += info["final_info"]["stalled"][game]
    assert len(seats) > 3 and (stalls > 0) == (changes is MANY_PASSES)


@pytest.mark.parametrize(
    ("mode", "changes"), [("SameStep", MANY_PASSES), ("NextStep", MANY_PASSES), ("SameStep", EXPANSION)]
)
def test_both_engines_give_the_same_steps(mode, changes):
    def course(simd):
        opponents, random = ["greedy", "child:mistakes=0.3", "random"], np.random.default_rng(1)
        envs = ss.VectorEnv(70, 5, opponents, set=changes, autoreset_mode=mode, simd=simd)
        steps = list(play(envs, 400, lambda seen: any_legal(seen, random)))
        assert any(step[2].any() for step in steps)
        return steps, envs.render()

    assert data_equivalence(course("auto"), course("off"), exact=True)


def test_a_policy_is_shown_what_the_environment_shows_under_custom_cards():
    shapes = set()

    def last_legal(seen):
        shapes.add((seen["observation"].shape[1], seen["action_mask"].shape[1]))
        return (seen["action_mask"] * np.arange(1, 91)).argmax(axis=1)

    ss.run(ss.Policy("mine", last_legal), "random", games=50, seed=1, set=EXPANSION, log="log.jsonl")
    layout = ss.VectorEnv(1, set=EXPANSION).layout
    assert shapes == {(layout.size, layout.actions)} == {(260, 90)}
    assert '{"card":"trip"' in Path("log.jsonl").read_text()


def test_a_refused_step_changes_nothing_and_a_seed_repeats():
    envs = ss.VectorEnv(8, opponents="neural")
    with pytest.raises(RuntimeError, match="reset"):
        envs.step([0] * 8)

    def after_mistakes(seen):
        actions = first_legal(seen)
        for last in [seen["action_mask"][7].argmin(), -1, 75, 2**40]:
            with pytest.raises(ValueError, match="game 7"):
                envs.step([*actions[:7], last])
        for wrong in [actions[:7], actions / 1, None]:
            with pytest.raises(ValueError, match="each of the 8 games"):
                envs.step(wrong)
        return actions.astype(np.uint8)

    def course(choose, seed):
        return np.array([step[0]["observation"] for step in play(envs, 30, choose, seed)])

    assert np.array_equal(course(after_mistakes, 1), course(first_legal, 1))
    assert not np.array_equal(course(first_legal, 1), course(first_legal, 2))


def test_what_cannot_be_played_is_refused():
    only_backwards = {"deck": {"red-": 40}}
    for make, cause in [
        (lambda: ss.VectorEnv(0), "number of games"),
        (lambda: ss.VectorEnv(2, players=6), "2 to 5"),
        (lambda: ss.VectorEnv(2, opponents=[]), "Name 1"),
        (lambda: ss.VectorEnv(2, opponents=["gredy"]), "`greedy`"),
        (lambda: ss.VectorEnv(2, opponents=["exec:cat"]), "built-in"),
        (lambda: ss.VectorEnv(2, opponents=[ss.Policy("mine", first_legal)]), "built-in"),
        (lambda: ss.VectorEnv(2, rules=only_backwards).reset(), "never gets a move"),
        (lambda: ss.env(render_mode="rgb_array"), "ansi"),
    ]:
        with pytest.raises(ValueError, match=cause):
            make()


@pytest.mark.parametrize("mode", ["SameStep", "NextStep"])
def test_gymnasiums_wrappers_count_its_games(mode):
    inner = ss.VectorEnv(16, autoreset_mode=mode)
    envs = wrappers.RecordEpisodeStatistics(inner, buffer_length=1000)
    outer = wrappers.DictInfoToList(wrappers.NormalizeReward(wrappers.ClipReward(envs, max_reward=2)))
    infos = [info for step in play(outer, 100, first_legal) for info in step[4] if "episode" in info]
    alone = [points[ended] for _, points, ended, _, _ in play(inner, 100, first_legal)]
    assert [info["episode"]["r"] for info in infos] == list(np.concatenate(alone)) and len(infos) > 50


def test_gymnasiums_observation_wrappers_work_when_games_restart_in_the_next_step():
    envs = wrappers.FlattenObservation(ss.VectorEnv(4, autoreset_mode="NextStep"))
    steps = list(play(envs, 60, lambda flat: flat[:, : ss.ACTIONS].argmax(axis=1)))
    assert steps[-1][0].shape == (4, ss.ACTIONS + ss.OBSERVATION_SIZE) and any(step[2].any() for step in steps)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
def test_many_games_fit_a_small_memory_or_are_refused():
    script = """
import resource, shell_sprint as ss
resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
print(len(ss.VectorEnv(4096, players=2, opponents=["mc:rollouts=1"]).reset(seed=1)[0]["observation"]))
try:
    ss.VectorEnv(1 << 18, opponents=["neural"]).reset(seed=1)
except ValueError as error:
    print(error)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.startswith("4096\n") and "Ask for fewer" in printed


def test_an_older_gymnasium_is_refused():
    script = "import gymnasium, shell_sprint; gymnasium.__version__ = '1.3.0'; shell_sprint.VectorEnv"
    assert "1.4 or later" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
