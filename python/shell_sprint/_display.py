"""Where a run's notices and progress go."""

import sys
import time
from collections.abc import Callable
from typing import NamedTuple

# A call that is over sooner than this shows no progress.
DELAY_SECONDS = 0.5
REDRAW_SECONDS = 0.25
WIDTH = 79


class Progress(NamedTuple):
    """How far one stage of a run has come. A comparison may stop before its `total_games`."""

    stage: str
    games: int
    total_games: int
    note: str


def printable(text: str) -> str:
    """What is quoted from files and bots cannot steer the terminal."""
    return "".join(letter if letter.isprintable() or letter in "\n\t" else "?" for letter in text)


class Display:
    """Writes to standard error, with the progress on one line that is written over."""

    def __init__(self, progress: bool | Callable[[Progress], object] | None) -> None:
        if progress is None:
            progress = sys.stderr is not None and (sys.stderr.isatty() or "ipykernel" in sys.modules)
        self._progress = progress
        self._due = time.monotonic() + DELAY_SECONDS
        self._shown = 0

    def __enter__(self) -> "Display":
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def notice(self, text: str) -> None:
        self._clear()
        print(printable(text), file=sys.stderr)

    def progress(self, stage: str, games: int, total_games: int, note: str) -> None:
        if callable(self._progress):
            self._progress(Progress(stage, games, total_games, note))
        elif self._progress and time.monotonic() >= self._due:
            self._due = time.monotonic() + REDRAW_SECONDS
            share = f" ({games / total_games:.0%})" if total_games else ""
            line = printable(f"{stage}: {games:,} games{share} {note}")[:WIDTH]
            print(f"\r{line:{self._shown}}", end="", file=sys.stderr, flush=True)
            self._shown = len(line)

    def _clear(self) -> None:
        if self._shown:
            print(f"\r{'':{self._shown}}\r", end="", file=sys.stderr, flush=True)
            self._shown = 0
