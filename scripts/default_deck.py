#!/usr/bin/env python3
"""Measures the default deck, and rewrites the tables between the markers in docs/default-deck.md."""

import argparse
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "default-deck.md"

Json = dict[str, Any]
"""A result of `balance` at one table size, or a part of one."""

BOTS = ["greedy", "learned", "mc"]
EVERY_SIZE = "balance --players all --against classic --seed 1"
RUNS = {
    "greedy": f"{EVERY_SIZE} --bot greedy --games 1M",
    "learned": f"{EVERY_SIZE} --bot learned",
    "mc": f"{EVERY_SIZE} --bot mc --games 5k --trainings 3 --no-card-values",
    "confirmed": "balance --players 4 --seed 2 --confirm mc --confirm-games 6k",
}
CARDS = ["arrow++", "rainbow+", "rainbow-", "arrow+", "colour++", "colour-", "colour+"]


def play(program: list[str], folder: Path) -> dict[str, Json]:
    results = {}
    for name, line in RUNS.items():
        print(f"shell-sprint {line}", file=sys.stderr)
        command = [*program, *shlex.split(line), "--format", "json", "--out", str(folder / name), "--resume"]
        results[name] = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE, cwd=ROOT).stdout)
    return results


def written(estimate: Json, factor: int, decimals: int, sign: str = "") -> str:
    margin = max(estimate["high"] - estimate["mean"], estimate["mean"] - estimate["low"]) * factor
    mean = round(estimate["mean"] * factor, decimals)
    # The margin is rounded up, so that an interval is never shown narrower than it is.
    margin = math.ceil(margin * 10**decimals) / 10**decimals
    return f"{mean or 0:{sign if mean else ''}.{decimals}f} ±{margin:.{decimals}f}"


def percent(estimate: Json) -> str:
    return written(estimate, 100, 1)


def count(estimate: Json) -> str:
    return written(estimate, 1, 1)


def points(estimate: Json) -> str:
    return written(estimate, 1, 3, "+")


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [" | ".join(row) for row in [headings, ["---"] * len(headings), *rows]]
    return "\n".join(f"| {line} |" for line in lines)


def card(result: Json, name: str) -> Json:
    found: Json = next(entry for entry in result["cards"] + result["colour_cards"] if entry["card"] == name)
    return found


def change(result: Json, measure: str, subject: str = "game") -> Json:
    changes = result["against"]["changes"]
    difference: Json = next(it["difference"] for it in changes if (it["measure"], it["subject"]) == (measure, subject))
    return difference


def fairness(result: Json) -> list[str]:
    seats = [written(seat["edge"], 100, 1, "+") for seat in result["seats"]]
    colour = max((entry["edge"] for entry in result["colours"]), key=lambda edge: abs(edge["mean"]))
    return [*seats, *[""] * (5 - len(seats)), written(colour, 100, 1, "+")]


def pace(result: Json) -> list[str]:
    return [
        count(result["turns"]),
        f"{result['stalled']:,} of {result['games']:,}",
        written(result["reshuffles"], 1, 2),
        count(result["lead_changes"]),
        percent(result["half_time_leader_wins"]),
    ]


def luck(result: Json) -> list[str]:
    gains = [written(skill["gain"], 1, 2, "+") for skill in result["skill"]]
    return [percent(result["deal_decides"]), *gains, *[""] * (2 - len(gains))]


def against_classic(result: Json) -> list[str]:
    return [
        written(change(result, "turns"), 1, 1, "+"),
        written(change(result, "lead_changes"), 1, 1, "+"),
        written(change(result, "half_time_leader_wins"), 100, 1, "+"),
        written(change(result, "seat_win_rate", "0"), 100, 1, "+"),
        written(change(result, "skill_gain", "random"), 1, 2, "+"),
    ]


def figures(results: dict[str, Json]) -> dict[str, str]:
    """The text of each block of the page, by the name in its marker."""

    def by_size(headings: list[str], cells: Callable[[Json], list[str]]) -> str:
        sizes = zip(*(results[bot]["tables"] for bot in BOTS), strict=True)
        rows = [[str(it["players"]), f"`{it['bot']['name']}`", *cells(it)] for size in sizes for it in size]
        return table(["Players", "Bot", *headings], rows)

    def of_cards(columns: dict[str, Json], rows: Iterable[tuple[str, str, str]]) -> str:
        cells = ([label, *(points(card(it, name)[key]) for it in columns.values())] for label, name, key in rows)
        return table(["Card", *columns], cells)

    greedy, learned = results["greedy"]["tables"], results["learned"]["tables"]
    values = [(f"`{name}`", name, "value") for name in CARDS]
    whose = [("own", "own_colour"), ("another's", "another_colour")]
    by_colour = [(f"`{name}`, {label}", name, key) for name in CARDS[4:] for label, key in whose]
    at_four = {
        "`learned`": learned[2],
        "`greedy`": greedy[2],
        "`learned`, `classic`": learned[2]["against"],
        "`greedy`, `classic`": greedy[2]["against"],
    }
    checked = (it for it in results["confirmed"]["findings"] if "confirmation" in it)
    return {
        "fairness": by_size([*(f"Seat {seat}" for seat in range(5)), "Furthest colour"], fairness),
        "pace": by_size(["Turns", "Stalled", "Reshuffles", "Lead changes", "Half-time leader wins, %"], pace),
        "luck": by_size(["The deal decides, %", "Gain among `random`", "Gain among `greedy`"], luck),
        "cards": of_cards({f"{it['players']} players": it for it in learned}, values),
        "cards at four": of_cards(at_four, values + by_colour),
        "classic": by_size(["Turns", "Lead changes", "Half-time leader wins", "Seat 0 wins", "Gain"], against_classic),
        "confirmed": "\n".join(f"- {it['text']} {it['confirmation']['text']}" for it in checked),
        "commands": "\n".join(["```sh", *(f"shell-sprint {line}" for line in RUNS.values()), "```"]),
    }


def rewritten(page: str, blocks: dict[str, str]) -> str:
    for name, text in blocks.items():
        block = re.search(rf"<!-- figures: {name} -->\n(.*?)<!-- end -->", page, re.DOTALL)
        if not block:
            sys.exit(f"{PAGE} has no block `{name}`. Put its two markers back.")
        page = f"{page[: block.start(1)]}{text}\n{page[block.end(1) :]}"
    return page


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, help="a built shell-sprint. The default is `cargo run --release`")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the reports here, and go on from what is there")
    args = parser.parse_args()
    program = [str(args.binary.resolve())] if args.binary else ["cargo", "run", "--quiet", "--release", "--"]
    with tempfile.TemporaryDirectory() as scratch:
        results = play(program, args.keep.resolve() if args.keep else Path(scratch))
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8"), figures(results)), encoding="utf-8")


if __name__ == "__main__":
    main()
