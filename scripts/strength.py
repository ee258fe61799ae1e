#!/usr/bin/env python3
"""Measures the bots, and rewrites the tables of docs/bots.md. It takes about five minutes of one core."""

import json
import math
import re
import subprocess
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs" / "bots.md"
# No bot was tuned on this seed.
SEED = 20261225
SIZES = (2, 3, 4, 5)
HIDER = "learned:hide=on"
SEARCH_GAMES = "6k"

Json = dict[str, Any]


def run(*arguments: str) -> Json:
    """The results of the first bot named."""
    command = [str(ROOT / "target" / "release" / "shell-sprint"), "run", *arguments, f"--seed={SEED}", "--format=json"]
    strategies: list[Json] = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)[
        "strategies"
    ]
    return strategies[0]


def among(bot: str, field: str, players: int, *flags: str) -> Json:
    searches = any(name.startswith(("mc", "cheat")) for name in (bot, field))
    return run(f"hero={bot}", *[field] * (players - 1), "--games", SEARCH_GAMES if searches else "2M", *flags)


def shown(estimate: Json, factor: float = 1, decimals: int = 3) -> str:
    margin = max(estimate["high"] - estimate["mean"], estimate["mean"] - estimate["low"])
    rounded_up = math.ceil(margin * factor * 10**decimals) / 10**decimals
    return f"{estimate['mean'] * factor:.{decimals}f} ±{rounded_up:.{decimals}f}"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows])


def true_at_80(results: Json) -> str:
    claims = next(group for group in results["inference"][-1]["calibration"] if group["about"] == 0.8)
    return shown(claims["came_true"], 100, 0) + "%"


def strength_and_calibration() -> dict[str, str]:
    fields = ["greedy", "learned", HIDER, "random"]
    pairs = [(bot, "greedy") for bot in ("learned", "mc:infer=off", "mc", "mc:rollouts=1024", "cheat")]
    pairs += [("mc", "learned"), ("mc", HIDER), ("learned", "random"), ("mc", "random")]
    results = {pair: [among(*pair, players) for players in SIZES] for pair in pairs}
    sizes = [f"{players} players" for players in SIZES]
    points = [
        [f"`{bot}`", f"`{field}`", *(shown(one["points"]) for one in row)] for (bot, field), row in results.items()
    ]
    claims = [[f"`{field}`", *map(true_at_80, results["mc", field])] for field in fields]
    claims.append(["one of each", "", "", "", true_at_80(run("mc", *fields, "--games", SEARCH_GAMES))])
    return {
        "strength": table(["Bot", "Among", *sizes], [["par", "", "2.5", "2", "1.5", "1.2"], *points]),
        "calibration": table(["Opponents", *sizes], claims),
    }


def hiding() -> str:
    rows = []
    for bot in ("learned", HIDER, "learned:hide=3"):
        reader = among("mc", bot, 3)
        named = reader["inference"][-1]["accuracy"]
        against = [among(bot, field, 3)["points"] for field in ("learned", "mc")]
        rows.append([f"`{bot}`", *map(shown, against), shown(named, 100, 1) + "%"])
    return table(["Bot", "Among `learned`", "Among `mc`", "Role named by `mc`"], rows)


def other_rules() -> str:
    variants = [
        "--rules classic",
        "--set stones=20 --set deck.colour+++=2 --set deck.rainbow++=3",
        "--set stones=4 --set hand=2 --set deck.colour--=1 --set deck.arrow-=3 --set stone_order=top",
        "--set deck.colour+=0 --set deck.colour++=0 --set deck.rainbow+=20 --set deck.arrow+=10 --set finishers=3",
    ]
    pairs = [("learned", "greedy"), ("mc", "learned")]
    rows = [[f"`{flags}`", *(shown(among(*pair, 4, *flags.split())["points"]) for pair in pairs)] for flags in variants]
    return table(["Rules", *(f"`{bot}` among `{field}`" for bot, field in pairs)], rows)


def main() -> None:
    subprocess.run(["cargo", "build", "--release"], cwd=ROOT, check=True)
    tables = {**strength_and_calibration(), "hiding": hiding(), "rules": other_rules()}
    page = PAGE.read_text(encoding="utf-8")
    block = re.compile(r"<!-- (\w+) -->\n.*?<!-- end -->", re.DOTALL)
    PAGE.write_text(block.sub(lambda old: f"<!-- {old[1]} -->\n{tables[old[1]]}<!-- end -->", page), encoding="utf-8")


if __name__ == "__main__":
    main()
