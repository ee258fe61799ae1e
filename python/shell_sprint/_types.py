"""The types of the keywords, for type checkers. `shell-sprint help COMMAND` describes each as a flag."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import Any, TypeAlias, TypedDict

from ._display import Progress
from ._policy import Policy

Path: TypeAlias = str | os.PathLike[str]
Bot: TypeAlias = str | Policy
Bots: TypeAlias = Bot | Sequence[Bot]
Count: TypeAlias = int | float | str
Time: TypeAlias = float | str | timedelta
RulesGiven: TypeAlias = Path | Mapping[str, Any]
Settings: TypeAlias = Mapping[str, Any] | Sequence[str] | str
Axes: TypeAlias = Mapping[str, Iterable[Any]] | Sequence[str] | str


class Common(TypedDict, total=False):
    out: Path | None
    force: bool
    progress: bool | Callable[[Progress], object] | None
    threads: int | None
    simd: str
    move_time: Time
    start_time: Time | None
    game_time: Time | None
    sandbox: bool
    no_sandbox: bool
    memory: int | str | None
    sandbox_path: Path | Sequence[Path]


class Transcripts(TypedDict, total=False):
    log: Path | None
    records: Path | bool | None


class Playing(Common, total=False):
    rules: RulesGiven | None
    deck: Path | None
    set: Settings | None
    resume: bool


class Staged(Playing, total=False):
    on_fault: str
    same_bots: bool
    shard: str | None


class Logged(Staged, Transcripts, total=False):
    pass


class League(Playing, Transcripts, total=False):
    pass


class Merge(Common, Transcripts, total=False):
    resume: bool
    same_bots: bool
    on_fault: str


class Study(Staged, total=False):
    trainings: int | None
    min_edge: float
    no_card_values: bool
    seconds_per_turn: float


class LoggedStudy(Study, Transcripts, total=False):
    pass
