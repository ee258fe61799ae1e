"""From a function's keywords to a job's arguments. The job has the defaults and the messages."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from . import _native
from ._display import Display
from ._policy import Policy
from ._result import Result


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def flattened(values: Iterable[Any]) -> list[Any]:
    return [one for value in values for one in (flattened(value) if is_list(value) else [value])]


class Words:
    """Spells values as a job takes them, and collects the policies among them."""

    def __init__(self) -> None:
        self.policies: dict[str, Policy] = {}

    def text(self, value: Any) -> str:
        if isinstance(value, Policy):
            if self.policies.setdefault(value.name, value) is not value:
                raise ValueError(f"two policies are named `{value.name}`. Give each a name of its own.")
            return value.name
        if isinstance(value, os.PathLike):
            return os.fsdecode(value)
        if isinstance(value, timedelta):
            return f"{value.total_seconds()}s"
        if isinstance(value, bool):
            return "on" if value else "off"
        if isinstance(value, float) and value.is_integer():
            return str(int(value))
        return f"[{self.listed(value)}]" if is_list(value) else str(value)

    def listed(self, values: Any) -> str:
        """With commas between them. A range stays one, since it may be too long to spell out."""
        if isinstance(values, range) and len(values) > 1 and values.step > 0:
            return f"{values[0]}..{values[-1]}" + (f":{values.step}" if values.step > 1 else "")
        return ",".join(map(self.text, values)) if is_list(values) else self.text(values)

    def arguments(self, keyword: str, value: Any) -> list[tuple[str, str | None]]:
        """The name with each value. A switch has none."""
        name = keyword.rstrip("_").replace("_", "-")
        if value is None or isinstance(value, bool):
            return [(name, None)] if value else []
        if isinstance(value, Mapping):
            return [(name, f"{key}={self.listed(values)}") for key, values in value.items()]
        return [(name, self.text(one)) for one in (value if is_list(value) else [value])]


def call(command: str, keywords: Mapping[str, Any], *unnamed: str) -> Result:
    """Carries out a job. An exception that ends it early has the games so far, if any, as its `result`.

    `keywords` are the `locals()` of an experiment's function, and `unnamed` says which of them have no flag.
    """
    flags = {**keywords, **keywords["flags"]}
    del flags["flags"]
    if flags.pop("dry_run", None) or flags.pop("format", None):
        raise ValueError("--dry-run and --format are the command line's. A result has every form.")
    spelling = Words()
    with ExitStack() as stack:
        display = stack.enter_context(Display(flags.pop("progress", None)))
        if flags.get("records") is True:
            # A run that is resumed must find the records that it began.
            folder = flags.get("out") or stack.enter_context(tempfile.TemporaryDirectory())
            flags["records"] = os.path.join(folder, "records.csv")
        values = flattened(map(flags.pop, unnamed))
        given: list[tuple[str, str | None]] = [("", spelling.text(value)) for value in values]
        given += _native.rule_arguments(flags.pop("rules", None), flags.pop("deck", None), flags.pop("set", None))
        given += [argument for keyword, value in flags.items() for argument in spelling.arguments(keyword, value)]
        forms, error = _native.run_job(command, given, list(spelling.policies.values()), display)
        path = flags.get("records")
        records = _native.read_records(path) if path and forms and not error and os.path.isfile(path) else None
    result = forms and Result(*forms, records)
    if error is not None:
        vars(error).setdefault("result", result)
        raise error
    assert result is not None
    return result
