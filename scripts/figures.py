"""What the scripts share that measure the manual's figures, and write them between the markers of its pages."""

import argparse
import hashlib
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]

Json = dict[str, Any]


@dataclass
class Harness:
    binary: Path
    folder: Path

    def out(self, line: str) -> Path:
        return self.folder.resolve() / hashlib.sha256(line.encode()).hexdigest()[:16]

    def results(self, line: str) -> Json:
        """A command's results. One that has been played before is not played again."""
        print(f"shell-sprint {line}", file=sys.stderr)
        command = [
            str(self.binary.resolve()),
            *shlex.split(line),
            "--format=json",
            f"--out={self.out(line)}",
            "--resume",
        ]
        results: Json = json.loads(subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout)
        return results


def written(estimate: Json, factor: int = 1, decimals: int = 3, sign: str = "") -> str:
    margin = max(estimate["high"] - estimate["mean"], estimate["mean"] - estimate["low"]) * factor
    mean = round(estimate["mean"] * factor, decimals)
    # The margin is rounded up, so that an interval is never shown narrower than it is.
    margin = math.ceil(margin * 10**decimals) / 10**decimals
    return f"{mean or 0:{sign if mean else ''}.{decimals}f} ±{margin:.{decimals}f}"


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [" | ".join(row) for row in [headings, ["---"] * len(headings), *rows]]
    return "\n".join(f"| {line} |" for line in lines)


def rewrite(page: str, measure: Callable[[Harness], dict[str, str]]) -> None:
    """A script's whole work. `measure` gives the text of each block of the page, by the name in its marker."""
    parser = argparse.ArgumentParser(description=f"Measures the tables of {page} again.")
    parser.add_argument("--binary", type=Path, help="a built shell-sprint. The default is to build one")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the reports here, and go on from what is there")
    args = parser.parse_args()
    if not args.binary:
        subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    binary = args.binary or ROOT / "target" / "release" / "shell-sprint"
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        blocks = measure(Harness(binary.resolve(), folder.resolve()))
    text = (ROOT / page).read_text(encoding="utf-8")
    for name, figures in blocks.items():
        block = re.search(rf"<!-- figures: {name} -->\n(.*?)<!-- end -->", text, re.DOTALL)
        if not block:
            sys.exit(f"{page} has no block `{name}`. Put its two markers back.")
        text = f"{text[: block.start(1)]}{figures}\n{text[block.end(1) :]}"
    (ROOT / page).write_text(text, encoding="utf-8")
