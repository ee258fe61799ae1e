"""The experiments. Each keyword is the flag of its name, and `None` leaves the flag out."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ._call import Words, call, is_list
from ._result import Result

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types as types
    from ._types import Axes, Bot, Bots, Count, Path


def run(
    *bots: Bots,
    players: int | None = None,
    games: Count | None = None,
    seed: int | None = None,
    series: int | None = None,
    vouch: bool = False,
    **flags: Unpack[types.Logged],
) -> Result:
    """Plays a tournament, and ranks the bots by win rate and points.

    >>> run("greedy", "random", games=1000, seed=1)["strategies"][0]["name"]
    'greedy'

    A bot is a name such as "mc:rollouts=512", or a `Policy`. One that is given twice has two seats. Every experiment
    takes the flags of its command as keywords, with `_` for `-`. These are the commonest:

    rules: A rules file, "sprint", "classic", or the "rules" of a result.
    deck: A deck file.
    set: Changes to the rules, such as {"stones": 10, "deck.red++": 3}.
    out, resume: A folder for the results and checkpoints, and whether to go on with the run in it.
    log, records: Files for the games. With records=True the result has them as arrays, and no file is needed.
    progress: Whether to show it, or a function to give each `Progress` to. By default terminals and notebooks do.

    Bad input raises `ValueError`, and a failure on the way `RuntimeError`. Ctrl-C raises `KeyboardInterrupt`, whose
    `result` has the games so far.
    """
    return call("run", locals(), "bots")


def compare(
    first: Bot,
    second: Bot,
    *,
    players: int | str | None = None,
    games: Count | None = None,
    seed: int | None = None,
    field: Bots | None = None,
    series: int | None = None,
    alpha: float | None = None,
    margin: float | None = None,
    vouch: bool = False,
    gauntlet: bool = False,
    **flags: Unpack[types.Logged],
) -> Result:
    """Finds out whether the first bot is better than the second, in as few games as it takes.

    The result's "verdict" is "better", "worse", "equal" (to within `margin`) or "undecided" (`games` ran out). `field`
    fills the other seats. See `run` for the other keywords.
    """
    return call("compare", locals(), "first", "second")


def tune(
    bot: Bot,
    *,
    vary: Axes,
    players: int | None = None,
    games: Count | None = None,
    seed: int | None = None,
    field: Bots | None = None,
    series: int | None = None,
    alpha: float | None = None,
    margin: float | None = None,
    vouch: bool = False,
    **flags: Unpack[types.Staged],
) -> Result:
    """Finds the best values for a bot's options, such as vary={"rounds": range(1, 4)}, by racing the candidates.

    See `run` for the other keywords.
    """
    return call("tune", locals(), "bot")


def balance(
    *,
    players: int | str | None = None,
    bot: Bot | None = None,
    table: Sequence[Bot] | None = None,
    games: Count | None = None,
    seed: int | None = None,
    against: Path | None = None,
    confirm: Bot | None = None,
    confirm_games: Count | None = None,
    from_: Path | Sequence[Path] | None = None,
    **flags: Unpack[types.LoggedStudy],
) -> Result:
    """Says whether a deck is fair, how long its games take and how they end, and what each card is worth.

    `bot` plays every seat, unless `table` names one for each. `players` may be "all". `against` names other rules to
    say what changed from. `from_` names game logs or move sheets, whose games are measured beside those of `bot`.
    See `run` for the other keywords.
    """
    return call("balance", locals())


def sweep(
    *files: Path,
    vary: Axes | None = None,
    players: int | str | None = None,
    bot: Bot | None = None,
    table: Sequence[Bot] | None = None,
    games: Count | None = None,
    seed: int | None = None,
    **flags: Unpack[types.Study],
) -> Result:
    """Gives the measures of `balance` for each variant of the rules, such as vary={"deck.rainbow-": range(7)}.

    `files` are presets, rules files and decks, each a variant too. See `run` for the other keywords.
    """
    return call("sweep", locals(), "files")


def search(
    *,
    goal: Mapping[str, float | str] | Sequence[str] | str,
    vary: Axes,
    cards: int | range | str | None = None,
    players: int | str | None = None,
    bot: Bot | None = None,
    table: Sequence[Bot] | None = None,
    games: Count | None = None,
    seed: int | None = None,
    candidates: int | None = None,
    best: int | None = None,
    **flags: Unpack[types.Study],
) -> Result:
    """Finds the decks that best meet some goals, such as goal={"minutes": "..15", "child-wins": "max"}.

    `vary` says what may change, and `cards` how many a deck must have. See `run` for the other keywords.
    """
    if isinstance(cards, range):
        cards = Words().listed(cards)
    return call("search", locals())


def series(
    *bots: Bots,
    target: float | str | None = None,
    points: Sequence[Sequence[int] | str] | Sequence[int] | str | None = None,
    longest: int | None = None,
    players: int | None = None,
    games: Count | None = None,
    seed: int | None = None,
    **flags: Unpack[types.Logged],
) -> Result:
    """Says how many games a series needs for the better player to win a `target` share of them, such as 0.8.

    There is a bot for each seat. `points` is a points table such as [5, 3, 1], or a list of them. See `run` for the
    other keywords.
    """
    if points and is_list(points) and not any(is_list(table) or isinstance(table, str) for table in points):
        points = Words().listed(points)
    return call("series", locals(), "bots")


def league(
    folder: Path,
    *,
    with_: Bots | None = None,
    players: int | None = None,
    games: Count | None = None,
    seed: int | None = None,
    series: int | None = None,
    anchor: str | None = None,
    processes: int | None = None,
    **flags: Unpack[types.League],
) -> Result:
    """Rates the bots in a folder's subfolders, and those of `with_`, into a table that lasts in `out`.

    Calling it again plays only what is missing. The folders run in a sandbox, unless `no_sandbox` is true. `anchor`
    names the entrant whose rating is 0. See `run` for the other keywords.
    """
    return call("league", locals(), "folder")


def review(
    log: Path,
    *,
    bot: Bot | None = None,
    judge: str | None = None,
    games: Count | None = None,
    **flags: Unpack[types.Common],
) -> Result:
    """Has a strong bot judge the moves of `bot` in a log: the points lost, where they go, and the worst decisions."""
    return call("review", locals(), "log")


def export(
    log: Path,
    *,
    decisions: Path,
    bot: Bot | None = None,
    judge: str | None = None,
    games: Count | None = None,
    **flags: Unpack[types.Common],
) -> Result:
    """Writes a log's moves to the file `decisions` as training data: arrays if it ends in .npz, and else JSON Lines."""
    return call("export", locals(), "log")


def merge(*shards: Path, **flags: Unpack[types.Merge]) -> Result:
    """Joins the folders of a run's shards, each played with a keyword such as shard="0/4", into the whole."""
    return call("merge", locals(), "shards")
