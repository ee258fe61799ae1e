#!/usr/bin/env python3
"""Fails if modules of one crate import each other, directly or round a longer loop.

A name counts as imported from the file that defines it, whichever `pub use` it comes through.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
USE = re.compile(r"(\bpub(?:\([^)]*\))? )?\buse ([^;]+);")
PATH = re.compile(r"\b\w+(?:::\w+)+")
NOT_CODE = re.compile(r'//.*|pub\(in [^)]*\)|\'\\?"\'|r#"[\s\S]*?"#|"(?:\\[\s\S]|[^"\\])*"')
TESTS = re.compile(r"#\[cfg\((?:all\()?test\b.*\nmod \w+ \{[\s\S]*")

Module = tuple[str, ...]


def leaves(tree: str) -> Iterator[tuple[Module, str]]:
    """Each path of a `use` tree, and the name that it gets."""
    prefixes: list[Module] = [()]
    path: Module = ()
    name = ""
    for token in [*re.findall(r"as \w+|\w+|[{},]", tree), ","]:
        if token == "{":
            prefixes.append(prefixes[-1] + path)
            path = ()
        elif token in ",}":
            if path:
                yield prefixes[-1] + path, name
            path = ()
            if token == "}":
                prefixes.pop()
        elif token.startswith("as "):
            name = token[3:]
        else:
            path += (token,)
            name = token


def imports(source: Path) -> dict[Module, set[Module]]:
    """For each module of a crate, the others that it takes names from."""
    code: dict[Module, str] = {}
    for file in source.rglob("*.rs"):
        module = tuple(part for part in file.relative_to(source).with_suffix("").parts if part not in ("mod", "lib"))
        code[module] = NOT_CODE.sub("", TESTS.sub("", file.read_text(encoding="utf-8")))
    named = {
        module: {name: path for _, tree in USE.findall(text) for path, name in leaves(tree)}
        for module, text in code.items()
    }

    def home(module: Module, path: Module) -> Module | None:
        if path[0] not in ("crate", "super", "self") and (*module, path[0]) not in code:
            return None
        for part in path:
            if part in ("crate", "super", "self"):
                module = {"crate": (), "super": module[:-1], "self": module}[part]
            elif (*module, part) in code:
                module += (part,)
            elif part in named[module] and named[module][part] != path:
                return home(module, named[module][part])
            else:
                break
        return module

    graph: dict[Module, set[Module]] = {}
    for module, text in code.items():
        body = re.sub(r"\bmod \w+;", "", USE.sub("", text))
        written = [path.split("::") for path in PATH.findall(body)]
        paths = [(*named[module].get(first, (first,)), *rest) for first, *rest in written]
        for is_public, tree in USE.findall(text):
            paths += [path for path, name in leaves(tree) if not is_public or re.search(rf"\b{name}\b", body)]
        graph[module] = {found for path in paths if (found := home(module, path)) is not None and found != module}
    return graph


def main() -> int:
    loops = 0
    for source in sorted([ROOT / "src", *ROOT.glob("*/src")]):
        graph = imports(source)
        while True:
            try:
                graphlib.TopologicalSorter(graph).prepare()
                break
            except graphlib.CycleError as error:
                loop: list[Module] = error.args[1][::-1]
                print(f"{source.relative_to(ROOT)}: " + " imports ".join("::".join(it) or "lib" for it in loop))
                graph[loop[-2]].remove(loop[-1])
                loops += 1
    print(f"{loops} loops of imports")
    return min(loops, 1)


if __name__ == "__main__":
    sys.exit(main())
