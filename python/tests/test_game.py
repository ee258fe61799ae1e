import copy
import hashlib
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from conftest import EXPANSION

import shell_sprint as ss

COLOURS = ["red", "green", "blue", "yellow", "purple"]
SYMBOLS = ["+++", "++", "+", "-", "--"]
RULES = [
    {},
    {"roles": "open", "deck.colour--": 1, "deck.arrow+++": 2},
    {"deck.colour-": 12, "hand": 2, "max_turns": 60},
]


def positions(players, changes, games=6):
    """Each game before each turn, and at its end."""
    for seed in range(games):
        game, dice = ss.Game(players, seed=seed, set=changes), Random(seed)
        while not game.is_over:
            yield game.copy()
            game.play(dice.choice(game.legal_moves() or [None]))
        yield game


def described(view, boards):
    """The observation, worked out from the manual's table. `boards` are those before each turn, and the last."""

    def turtle(colour):
        return (COLOURS.index(colour) - COLOURS.index(view.role)) % 5

    def cards(counts):
        """A row for each target of the standard cards, and then one for each definition."""
        names = sorted(view.rules.get("card", ()))
        rows = np.zeros((7 + len(names), 5), int)
        for card, count in counts.items():
            target, (colour, _, name) = card.rstrip("+-"), card.rpartition("_")
            if name in names:
                rows[7 + names.index(name), turtle(colour) if colour else 0] = count
            else:
                row = turtle(target) if target in COLOURS else 5 + (target == "arrow")
                rows[row, SYMBOLS.index(card[len(target) :])] = count
        return rows

    def spots(board):
        return {
            it: (field, height * (field > 0)) for field, tower in enumerate(board) for height, it in enumerate(tower)
        }

    grids = ["moved_forward", "moved_back", "carried_forward", "carried_back", "open_roles"]
    parts = {name: np.zeros((5, 5), int) for name in grids}
    parts |= {name: np.zeros(5, int) for name in ["passes", "last_action", "field", "height", "points_behind"]}
    for (seat, move), before, after in zip(view.history, map(spots, boards), map(spots, boards[1:]), strict=False):
        seat = (seat - view.seat) % view.players
        parts["passes"][seat] += move is None
        parts["last_action"][seat] = 0 if move is None else view.action_of(move) + 1
        for colour in COLOURS if move else []:
            fields = after[colour][0] - before[colour][0]
            name = ("moved" if colour == move.turtle else "carried") + ("_forward" if fields > 0 else "_back")
            parts[name][seat, turtle(colour)] += abs(fields)
    for colour, (field, height) in spots(view.board).items():
        parts["field"][turtle(colour)], parts["height"][turtle(colour)] = field, height
    for seat, role in enumerate(view.roles or []):
        parts["open_roles"][(seat - view.seat) % view.players, turtle(role)] = 1
    for name, rows in [("hand", cards(Counter(view.hand))), ("discards", cards(view.discards))]:
        parts |= {name: rows[:7], f"custom_{name}": rows[7:], "games_left": 0}
    parts |= {"colour": [colour == view.role for colour in COLOURS], "players": view.players, "seat": view.seat}
    parts |= {"round": len(view.history) // view.players, "cabbage": len(view.board) - 1}
    return np.concatenate([np.ravel(parts[name]) for name in ss.Layout(view.rules).parts])


@pytest.mark.parametrize("changes", [*RULES, EXPANSION])
def test_the_observation_and_the_mask_are_as_the_manual_says(changes):
    boards = []
    for game in positions(3, changes):
        boards = [*boards, game.board] if game.history else [game.board]
        for view in map(game.view, range(3)):
            seen = game.observation(view.seat)
            assert np.array_equal(seen["observation"], described(view, boards))
            assert sorted(map(view.move_of, np.flatnonzero(seen["action_mask"]))) == view.legal_moves()
    view = ss.Game(seed=1).view()
    following = COLOURS[(COLOURS.index(view.role) + 1) % 5]
    assert [view.move_of(action) for action in (2, 33, 51)] == [
        ss.Move(f"{view.role}+", view.role),
        ss.Move("rainbow-", following),
        ss.Move("arrow++", view.role),
    ]


def test_custom_cards_are_named_moves_with_actions_of_their_own():
    game = next(game for game in positions(2, EXPANSION) if "trip" in [move.card for move in game.legal_moves()])
    view, trip = game.view(), next(move for move in game.legal_moves() if move.card == "trip")
    assert view.move_of(75 + 5) == ss.Move(f"{view.role}_dive", view.role) and view.action_of(trip) // 5 == 15 + 2
    assert (trip.steps, pickle.loads(pickle.dumps(trip)).steps, trip) == (-2, -2, ss.Move("trip", trip.turtle))
    game.play(ss.Move("trip", trip.turtle))
    assert ss.Game(2, seed=1, rules=game.rules).rules == game.rules
    with pytest.raises(ValueError, match="trip"):
        ss.Game(seed=1).play(trip)


def test_version_1_of_the_observation_never_changes():
    digest = hashlib.sha256()
    for changes in RULES:
        game = ss.Game(4, seed=2026, set=changes)
        while not game.is_over:
            digest.update(b"".join(array.tobytes() for array in game.observation().values()))
            game.play((game.legal_moves() or [None])[0])
    assert (ss.OBSERVATION_VERSION, ss.OBSERVATION_SIZE, digest.hexdigest()[:16]) == (1, 230, "49a303a9590b345d")


@pytest.mark.parametrize("players", [2, 3, 5])
@pytest.mark.parametrize("changes", [*RULES, EXPANSION])
def test_games_that_differ_only_in_secrets_look_the_same(players, changes):
    differing = 0
    for number, game in enumerate(positions(players, changes)):
        seat = number % players
        other = game.view(seat).sample(number)
        differing += other.hands != game.hands and (other.roles != game.roles) == ("roles" not in changes)
        assert other.view(seat) == game.view(seat) and other.is_over == game.is_over
        assert other.view(seat).sample(1).hands == game.view(seat).sample(1).hands
        for key, array in game.observation(seat).items():
            assert np.array_equal(array, other.observation(seat)[key])
        assert sum(other.play_out(number)) == pytest.approx(sum(game.points))
    assert differing > 30


def test_a_seat_that_has_just_passed_is_given_no_card_that_it_could_have_played():
    passes = [game for game in positions(3, RULES[2], 30) if game.history and game.history[-1][1] is None]
    assert len(passes) > 20
    for number, game in enumerate(passes):
        hand = game.view().sample(number).hands[game.history[-1][0]]
        movable = {colour for tower in game.board[1:] for colour in tower}
        assert all(
            card[:-1] in set(COLOURS) - movable
            or (card == "rainbow-" and not movable)
            or card.rstrip("+") in game.board[-1]
            for card in hand
        )


def test_sampled_roles_are_even_unless_they_are_supposed():
    view = ss.Game(3, seed=1).view(0)
    counts = Counter(view.sample(seed).roles[1] for seed in range(2000))
    assert view.role not in counts and len(counts) == 4 and min(counts.values()) > 430
    assert {view.sample(seed, roles={2: min(counts)}).roles[2] for seed in range(20)} == {min(counts)}
    for roles in [{1: view.role}, {0: min(counts)}, {1: min(counts), 2: min(counts)}, {3: "red"}, {1: "pink"}]:
        with pytest.raises(ValueError):
            view.sample(roles=roles)


def test_copies_go_on_alone_and_illegal_turns_change_nothing():
    game = ss.Game(seed=1)
    before, twin = str(game), copy.deepcopy(game)
    for turn in [None, ss.Move("rainbow--", "red"), -1, 75]:
        with pytest.raises(ValueError):
            game.play(turn)
    twin.play_out(1)
    assert str(game) == before and twin.is_over and sum(twin.wins) == 1
    assert game.play_out(1) == twin.points and game.history == twin.history
    with pytest.raises(ValueError, match="over"):
        game.play(None)
    assert pickle.loads(pickle.dumps(game.history)) == game.history
    for make in [lambda: ss.Game(6), lambda: ss.Game(seed=-1), lambda: game.view(4), lambda: ss.Move("red+", "blue")]:
        with pytest.raises(ValueError):
            make()
