"""From a function's arguments to a command's words, so that the two are one experiment with one set of messages."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from datetime import timedelta
from typing import Any

from . import _native
from ._display import Display
from ._policy import Policy
from ._result import Result


def is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


class Words:
    """Spells values as the command line takes them, and collects the policies among them."""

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

    def flag(self, keyword: str, value: Any) -> list[str]:
        flag = "--" + keyword.rstrip("_").replace("_", "-")
        if value is None or isinstance(value, bool):
            return [flag] if value else []
        if isinstance(value, Mapping):
            return [f"{flag}={key}={self.listed(values)}" for key, values in value.items()]
        return [f"{flag}={self.text(one)}" for one in (value if is_list(value) else [value])]


def call(command: str, arguments: Sequence[Any], keywords: Mapping[str, Any]) -> Result:
    """Carries out a command. An exception that ends it early has the games so far, if any, as its `result`."""
    flags = dict(keywords)
    if flags.get("dry_run") or flags.get("format"):
        raise ValueError("--dry-run and --format are the command line's. A result has every form.")
    spelling = Words()
    with ExitStack() as stack:
        display = stack.enter_context(Display(flags.pop("progress", None)))
        if flags.get("records") is True:
            # A run that is resumed must find the records that it began.
            folder = flags.get("out") or stack.enter_context(tempfile.TemporaryDirectory())
            flags["records"] = os.path.join(folder, "records.csv")
        words = _native.rule_flags(flags.pop("rules", None), flags.pop("deck", None), flags.pop("set", None))
        words += [word for keyword, value in flags.items() for word in spelling.flag(keyword, value)]
        named = [spelling.text(one) for given in arguments for one in (given if is_list(given) else [given])]
        words = [*words, "--", *named] if any(word.startswith("-") for word in named) else [*named, *words]

        policies = list(spelling.policies.values())
        forms, error = _native.run_command([command, *words], policies, display)
        path = flags.get("records")
        records = _native.read_records(path) if path and forms and not error and os.path.isfile(path) else None
    result = forms and Result(*forms, records)
    if error is not None:
        vars(error).setdefault("result", result)
        raise error
    assert result is not None
    return result
