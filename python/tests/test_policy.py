import json
import threading
import traceback
from pathlib import Path
from random import Random

import numpy as np
import pytest
from conftest import command, first_legal, without_run

import shell_sprint as ss


def forward(seen, weight=1.0):
    """Likes to move its own turtle forward."""
    liking = np.zeros((3, 5, 5))
    liking[:, 0] = weight * np.array([3, 2, 1, -1, -2])
    return np.where(seen["action_mask"], liking.ravel(), -np.inf).argmax(axis=1)


def test_it_plays_the_same_legal_games_on_any_threads_and_is_called_on_the_callers():
    threads, sizes = set(), []

    def choose(seen):
        threads.add(threading.get_ident())
        sizes.append(len(seen["observation"]))
        return forward(seen)

    def run(**flags):
        return without_run(ss.run(ss.Policy("mine", choose), "greedy", "random", games=900, seed=1, **flags).to_dict())

    assert run(threads=1) == run(threads=3, log="games.jsonl")
    assert command("verify games.jsonl").returncode == 0
    assert threads == {threading.get_ident()} and np.mean(sizes) > 8


def test_it_takes_part_in_every_experiment():
    mine = ss.Policy("mine", forward, options={"weight": 1}, version=3)
    few = {"games": 200, "seed": 1}
    assert ss.compare(mine, "random", field=[mine, "greedy"], seed=1)["verdict"] == "better"
    assert "weight=1" in str(ss.tune(mine, vary={"weight": [-1, 1]}, games=2000, seed=1)).split("\n\n")[1]
    assert ss.balance(bot=mine, **few)["bot"]["version"] == "3"
    assert ss.sweep(vary={"stones": [4]}, table=[mine, "child"], **few)["variants"][0]["table"][0]["name"] == "mine"
    assert ss.search(goal={"turns": "min"}, vary={"stones": [3, 5]}, bot=mine, **few)["decks"][0]["set"]["stones"] == 3
    assert ss.series(mine, "random", **few)["points_tables"][0]["better"] == "mine"
    assert ss.league(".", with_=[mine, "random"], players=2, **few)["entrants"][0]["name"] == "mine"


def test_no_batch_holds_two_games_of_one_draw_of_cards():
    batches = []

    def choose(views):
        batches.append([(view.seat, view.role, *view.hand) for view in views if len(view.history) < 4])
        return [view.legal_moves()[0] for view in views]

    mine = ss.Policy("mine", choose, views=True)
    # With so many kinds of card, two draws never give one seat the same hand.
    cards = {
        f"deck.{target}{signs}": 3 for target in ["colour", "rainbow", "arrow"] for signs in ["+++", "++", "+", "-"]
    }
    flags = {"set": cards | {"hand": 8}, "games": 600, "seed": 1}
    ss.run(mine, players=4, **flags)
    ss.compare(mine, "greedy", field=mine, **flags)
    ss.balance(bot=mine, **flags)
    assert max(map(len, batches)) > 30 and all(len(set(batch)) == len(batch) for batch in batches)


def test_arrays_are_those_of_the_views_with_the_standings_of_a_series():
    def seen_by(views):
        rows = []

        def choose(turns):
            seen = (
                turns
                if not views
                else {
                    key: np.array([view.observation()[key] for view in turns]) for key in ["observation", "action_mask"]
                }
            )
            rows.extend(np.column_stack([seen["observation"], seen["action_mask"]]).tolist())
            return forward(seen)

        ss.run(ss.Policy("mine", choose, views=views), "greedy", "random", games=90, series=3, seed=1, log=f"{views}")
        return np.array(sorted(rows))

    rows = seen_by(views=False)
    assert np.array_equal(rows, seen_by(views=True))
    assert set(rows[:, ss.OBSERVATION_PARTS["games_left"]].ravel()) == {1, 2, 3}
    assert rows[:, ss.OBSERVATION_PARTS["points_behind"]].max() == 4
    assert json.loads(Path("True").read_text().splitlines()[1])["series"] == 0


def test_a_search_bot_needs_no_rules_of_its_own():
    def best(view):
        dice = Random(view.seed)

        def worth(move):
            worlds = [view.sample(dice.getrandbits(53)) for _ in range(30)]
            for world in worlds:
                world.play(move)
            return sum(world.play_out(dice.getrandbits(53))[view.seat] for world in worlds)

        return max(view.legal_moves(), key=worth)

    searcher = ss.Policy("searcher", lambda views: [best(view) for view in views], views=True)
    assert ss.compare(searcher, "random", field="random", seed=1)["verdict"] == "better"


@pytest.mark.parametrize("on_fault", ["stop", "forfeit"])
def test_its_exception_comes_back_with_its_traceback(on_fault):
    calls = []

    def clumsy(seen):
        calls.append(1)
        return first_legal(seen) if len(calls) < 50 else 1 / 0

    with pytest.raises(ZeroDivisionError) as caught:
        ss.run(ss.Policy("mine", clumsy), "greedy", games=10**9, on_fault=on_fault, out="out")
    assert traceback.extract_tb(caught.value.__traceback__)[-1].name == "clumsy" and len(calls) == 50
    resumed = ss.run(ss.Policy("mine", first_legal), "greedy", games=10**4, on_fault=on_fault, out="out", resume=True)
    assert resumed["strategies"][0]["faults"] == resumed["strategies"][1]["faults"] == 0


def test_wrong_answers_are_named_and_illegal_ones_may_forfeit():
    def run(choose, **flags):
        return ss.run(ss.Policy("mine", choose), "greedy", games=20, seed=1, **flags)

    def illegal(seen):
        return seen["action_mask"].argmin(axis=1)

    for choose, cause in [
        (lambda seen: None, "a whole number for each"),
        (lambda seen: first_legal(seen) / 1, "float64"),
        (lambda seen: seen["action_mask"], "shape"),
        (lambda seen: first_legal(seen) + 75, "there is no action"),
        (illegal, "is not legal"),
    ]:
        with pytest.raises(ValueError, match=cause):
            run(choose)
    assert run(illegal, on_fault="forfeit")["strategies"][0]["faults"] == 20


def test_names_and_versions_keep_policies_apart():
    for name in ["greedy", "exec", "a=b", "", None]:
        with pytest.raises(ValueError, match="name"):
            ss.run(ss.Policy(name, first_legal))
    with pytest.raises(ValueError, match="two policies"):
        ss.compare(ss.Policy("mine", first_legal), ss.Policy("mine", forward))
    ss.run(ss.Policy("mine", first_legal), games=10, out="out", resume=True)
    with pytest.raises(ValueError, match="how bot `mine` plays"):
        ss.run(ss.Policy("mine", forward), games=20, out="out", resume=True)
    assert ss.run(ss.Policy("mine", first_legal), games=20, out="out", resume=True)["run"]["resumed_games"] == 10
    with pytest.raises(ValueError, match="the version of bot `mine`"):
        ss.run(ss.Policy("mine", forward, version=2), games=30, out="out", resume=True)


@pytest.mark.parametrize("experiment", ["run", "logged run", "compare", "tune", "balance", "league"])
def test_batches_are_over_half_full(experiment):
    sizes = []

    def choose(seen, weight):
        sizes.append(len(seen["observation"]))
        return forward(seen, weight)

    mine, greedy = ss.Policy("mine", choose, options={"weight": 1}, batch=1024), ["greedy"] * 3
    {
        "run": lambda: ss.run(mine, *greedy, games=20_000, seed=1),
        "logged run": lambda: ss.run(mine, *greedy, games=20_000, seed=1, log="log", out="out"),
        "compare": lambda: ss.compare(mine, "random", field="greedy", players=4, seed=1),
        "tune": lambda: ss.tune(mine, vary={"weight": [1, 2]}, field="greedy", games=150_000, margin=1e-4, seed=1),
        "balance": lambda: ss.balance(bot=mine, games=20_000, seed=1),
        "league": lambda: ss.league(".", with_=[mine, "a=greedy", "b=greedy", "c=greedy"], games=40_000, threads=1),
    }[experiment]()
    # The first rounds of `tune` have fewer deals than a batch has room for.
    assert max(sizes) == 1024 and np.average(sizes, weights=sizes if experiment == "tune" else None) > 512


def test_a_batch_is_a_size_within_the_limit():
    for batch in [0, 2**16 + 1, 1.5, None]:
        with pytest.raises(ValueError, match="batch"):
            ss.Policy("mine", forward, batch=batch)
