import numpy as np
import pytest
from conftest import EXPANSION, any_legal, first_legal
from gymnasium.utils.env_checker import data_equivalence

import shell_sprint as ss

COLOURS = ["red", "green", "blue", "yellow", "purple"]


def play(games, steps, choose):
    seen, _ = games.reset(seed=1)
    for _ in range(steps):
        seen, *rest = games.step(choose(seen))
        yield seen, *rest


def test_each_seat_scores_what_it_does_in_a_run():
    steps = list(play(ss.SelfPlayEnv(500, players=3), 800, first_legal))
    points = np.concatenate([points[ended] for _, points, ended, _ in steps])
    run = ss.run(ss.Policy("mine", first_legal, batch=500), players=3, games=30_000, seed=1, records=True).records
    expected = [run["points"][run["seat"] == seat].mean() for seat in range(3)]
    assert len(points) > 5000 and points.mean(axis=0) == pytest.approx(expected, abs=0.04)
    assert np.allclose(points.sum(axis=1), 6) and all(not points[~ended].any() for _, points, ended, _ in steps)


def test_the_points_go_to_the_seats_of_the_game_that_ended():
    games, random, checked = ss.SelfPlayEnv(16, set={"roles": "open"}, series=2), np.random.default_rng(1), 0
    seen, _ = games.reset(seed=1)
    for _ in range(200):
        actions, before = any_legal(seen, random), [games.view(game).sample() for game in range(16)]
        seen, points, ended, info = games.step(actions)
        for game in np.flatnonzero(ended):
            before[game].play(actions[game])
            assert before[game].is_over and list(points[game]) == pytest.approx(before[game].points)
            totals = np.add(before[game].series["points"], points[game]) * before[game].series["game"]
            assert list(info["series_points"][game]) == pytest.approx(totals)
            checked += 1
    assert checked > 40


@pytest.mark.parametrize("changes", [{}, {"deck.colour-": 12, "hand": 2}, EXPANSION])
def test_rows_and_secrets_are_those_of_the_movers(changes):
    games, random = ss.SelfPlayEnv(3, players=5, set=changes), np.random.default_rng(1)
    parts = [games.layout.parts[name] for name in ["hand", "custom_hand"] if name in games.layout.parts]
    roles = {}
    for seen, _, ended, _ in play(games, 150, lambda seen: any_legal(seen, random)):
        state = games.state()
        assert np.array_equal(state["hands"][:, 0], np.hstack([seen["observation"][:, part] for part in parts]))
        for game in range(3):
            view = games.view(game)
            assert data_equivalence(view.observation(), {key: seen[key][game] for key in view.observation()})
            assert view.legal_moves() and seen["seat"][game] == view.seat
            by_seat = list(np.roll((state["roles"][game] + COLOURS.index(view.role)) % 5, view.seat))
            assert ended[game] or by_seat == roles.get(game, by_seat)
            roles[game] = by_seat


def test_neither_the_threads_nor_the_engine_nor_a_refused_step_changes_a_game():
    def course(**flags):
        games, random = ss.SelfPlayEnv(200, series=3, **flags), np.random.default_rng(1)

        def choose(seen):
            actions = any_legal(seen, random)
            with pytest.raises(ValueError, match="in game 199"):
                games.step([*actions[:-1], seen["action_mask"][-1].argmin()])
            return actions

        return list(play(games, 150, choose))

    assert data_equivalence(course(), course(threads=3), exact=True)
    assert data_equivalence(course(), course(simd="off"), exact=True)
