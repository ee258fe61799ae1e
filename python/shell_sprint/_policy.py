"""A function as a bot."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from ._actions import as_actions
from ._native import LARGEST_BATCH, USUAL_BATCH, Move, serve

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Policy:
    """A bot for any experiment, made from a function that chooses for many games at once.

    `choose(observations)` gets the arrays "observation" and "action_mask", with a row for each of up to `batch` games,
    and returns an action for each row. It is called on the thread that called the experiment. No batch holds two
    games of one draw of cards, but the same cards come again in later ones: a function that remembers could cheat.

    name: What results call it.
    version: Saved work records it, beside the function's answers to some made-up turns, which show most changes too.
    options: Numbers that `tune` can vary, with their defaults. `choose` gets them as keywords.
    views: Whether `choose` gets a list of `View`s in place of arrays. It may then return `Move`s.
    batch: The most games in one call. A network is far quicker with 1024 or so. It changes no result.
    """

    __module__ = "shell_sprint"

    def __init__(
        self,
        name: str,
        choose: Callable[..., Any],
        *,
        version: int | None = None,
        options: Mapping[str, float] | None = None,
        views: bool = False,
        batch: int = USUAL_BATCH,
    ) -> None:
        if not isinstance(name, str) or not name.strip() or not name.isprintable() or {":", "="} & set(name):
            raise ValueError(f"a Policy cannot be named {name!r}. Give visible text on one line, without `:` or `=`.")
        if not callable(choose):
            raise ValueError(f"Policy `{name}` needs a function, and {choose!r} is none.")
        if version is not None and not (isinstance(version, int) and 0 < version < 2**32):
            raise ValueError(f"a Policy's version cannot be {version!r}. Give a whole number from 1.")
        if not (hasattr(batch, "__index__") and 0 < batch <= LARGEST_BATCH):
            raise ValueError(f"a Policy's batch cannot be {batch!r}. Give a whole number from 1 to {LARGEST_BATCH}.")
        self.name: str = name
        self.batch = int(batch)
        self.choose: Callable[..., Any] = choose
        self.version = version
        self.options = {key: float(value) for key, value in (options or {}).items()}
        self.views: bool = bool(views)

    def __repr__(self) -> str:
        return f"Policy({self.name!r})"

    def serve(self) -> None:
        """Makes this program an outside bot: it speaks the bot protocol on standard input and output, until that ends.

        Meanwhile all that is printed goes to standard error, so that it cannot pass for an answer.
        """
        sys.stdout.flush()
        with os.fdopen(os.dup(1), "w", encoding="utf-8") as answers:
            os.dup2(2, 1)
            try:
                serve(self, sys.stdin, lambda answer: print(answer, file=answers, flush=True))
            finally:
                sys.stdout.flush()
                os.dup2(answers.fileno(), 1)

    def _answer(self, turns: Any, options: list[tuple[str, float]]) -> NDArray[np.int64]:
        """The harness calls this."""
        views = list(turns) if self.views else []
        games = len(views or turns["action_mask"])
        chosen = self.choose(turns, **dict(options))
        if isinstance(chosen, list | tuple) and len(chosen) == len(views):
            pairs = zip(views, chosen, strict=True)
            chosen = [view.action_of(one) if isinstance(one, Move) else one for view, one in pairs]
        return as_actions(chosen, games, f"the actions of Policy `{self.name}`")
