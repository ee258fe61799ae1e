import subprocess
import sys
import threading
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from conftest import EXPANSION, any_legal, first_legal
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.wrappers import vector as wrappers
from pettingzoo.test import api_test, render_test, seed_test

import shell_sprint as ss

MANY_PASSES = {"deck.colour-": 12, "hand": 2, "max_turns": 40}
PARTS = ss.OBSERVATION_PARTS
SINGLE = "shell_sprint/ShellSprint-v0"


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
        (lambda: ss.VectorEnv(2, opponents=[first_legal]), "names and policies"),
        (lambda: ss.VectorEnv(2, opponents=None), "Name 1"),
        (lambda: ss.VectorEnv(2, threads=0), "threads"),
        (lambda: ss.SelfPlayEnv(2, series=0), "series"),
        (lambda: ss.SelfPlayEnv(2).reset(seed=-1), "seed"),
        (lambda: ss.SelfPlayEnv(2, rules=only_backwards).reset(), "never gets a move"),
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


@pytest.mark.parametrize("threads", [1, 2])
def test_policies_are_opponents_in_full_batches_on_the_callers_thread(threads):
    sizes, callers = [], set()

    def old(seen):
        sizes.append(len(seen["observation"]))
        callers.add(threading.get_ident())
        return first_legal(seen)

    def course(choose, **flags):
        envs = ss.VectorEnv(300, 3, [ss.Policy("old", choose, **flags), "neural"], series=2, threads=threads)
        return [step[:3] for step in play(envs, 40, first_legal)]

    assert data_equivalence(course(old, batch=100), course(first_legal, batch=7), exact=True)
    assert max(sizes) == 100 and np.mean(sizes) > 40 and callers == {threading.get_ident()}


@pytest.mark.parametrize("threads", [1, 2])
def test_an_opponents_failure_comes_back_and_a_reset_mends_the_games(threads):
    mood = ["good"]

    def choose(seen):
        if mood[0] == "nosy":
            envs.view(0)
        return {"good": first_legal(seen), "illegal": seen["action_mask"].argmin(axis=1)}[mood[0]]

    envs = ss.VectorEnv(8, opponents=ss.Policy("old", choose), threads=threads)
    for mood[0], error, cause in [
        ("bad", KeyError, "bad"),
        ("illegal", ValueError, "`old` faulted"),
        ("nosy", RuntimeError, "middle of a call"),
    ]:
        with pytest.raises(error, match=cause):
            list(play(envs, 2, first_legal))
        mood[0] = "good"
        assert len(list(play(envs, 20, first_legal))) == 20


def test_a_series_shows_its_standings_and_ends_with_its_points():
    envs, totals, wins = ss.VectorEnv(50, 3, series=3), np.zeros(50), []
    for seen, points, ended, _, info in play(envs, 200, first_legal):
        totals += points
        for game in np.flatnonzero(ended):
            final, series = info["final_info"], envs.view(game).series
            assert seen["observation"][game, PARTS["games_left"]] == 3 - series["game"]
            assert final["series_ended"][game] == (series["game"] == 0)
            if final["series_ended"][game]:
                assert final["series_points"][game] == pytest.approx(totals[game])
                wins.append(final["series_win"][game])
                totals[game] = 0
            assert series["points"][envs.view(game).seat] == pytest.approx(totals[game])
    assert {0, 1} <= set(wins)


def test_games_can_be_left_for_a_reset_to_begin():
    def course(mode):
        envs, steps = ss.VectorEnv(20, autoreset_mode=mode), []
        seen, _ = envs.reset(seed=1)
        for _ in range(40):
            seen, points, ended, _, _ = envs.step(first_legal(seen))
            seen = envs.reset(options={"reset_mask": ended})[0] if mode == "Disabled" else seen
            steps.append((seen, points))
        return steps

    assert data_equivalence(course("Disabled"), course("SameStep"), exact=True)


@pytest.mark.parametrize("imports", ["gymnasium, shell_sprint", "shell_sprint, gymnasium"])
def test_the_single_game_is_registered_whichever_is_imported_first(imports):
    script = f"import {imports}; gymnasium.make('{SINGLE}').reset(); gymnasium.make_vec('{SINGLE}', 3).reset()"
    subprocess.run([sys.executable, "-c", script], check=True)
    subprocess.run([sys.executable, "-c", "import shell_sprint, sys; assert 'numpy' not in sys.modules"], check=True)


def test_the_single_game_passes_gymnasiums_checks_and_is_the_first_of_a_vector():
    check_env(gymnasium.make(SINGLE, on_fault="forfeit", render_mode="ansi").unwrapped)
    env = gymnasium.make(SINGLE, players=3, opponents=["child"], series=2)
    seen, _ = env.reset(seed=1)
    for rows, points, ended, _, _ in play(ss.VectorEnv(5, 3, ["child"], series=2), 60, first_legal):
        assert np.array_equal(env.unwrapped.action_masks(), seen["action_mask"])
        assert seen["action_mask"][env.action_space.sample()]
        with pytest.raises(ValueError, match="not legal"):
            env.step(seen["action_mask"].argmin())
        seen, reward, is_over, _, _ = env.step(seen["action_mask"].argmax())
        seen = env.reset()[0] if is_over else seen
        assert (reward, is_over) == (points[0], ended[0]) and (seen["observation"] == rows["observation"][0]).all()
