"""Registers the environments with Gymnasium, once that is imported.

To import it here would make every program that uses this module start ten times more slowly, the command among them.
"""

from __future__ import annotations

import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

NAME = "shell_sprint/ShellSprint-v0"


def register(gymnasium: ModuleType) -> None:
    if NAME not in gymnasium.registry:
        gymnasium.register(NAME, "shell_sprint._single:SingleEnv", vector_entry_point="shell_sprint:VectorEnv")


class Watcher:
    """Stands first among the finders of modules, and adds the registration to the end of Gymnasium's import."""

    def __init__(self) -> None:
        self._is_asking_others = False

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name != "gymnasium" or self._is_asking_others:
            return None
        self._is_asking_others = True
        try:
            spec: Any = importlib.util.find_spec(name)
        finally:
            self._is_asking_others = False
        if spec is None or spec.loader is None:
            return None
        load = spec.loader.exec_module

        def load_and_register(module: ModuleType) -> None:
            load(module)
            if module.__name__ == name:
                register(module)

        spec.loader.exec_module = load_and_register
        return spec  # type: ignore[no-any-return]


def register_on_import() -> None:
    if gymnasium := sys.modules.get("gymnasium"):
        register(gymnasium)
    else:
        sys.meta_path.insert(0, Watcher())
