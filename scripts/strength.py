#!/usr/bin/env python3
"""Measures the bots, and rewrites the tables of docs/bots.md."""

from figures import Harness, Json, rewrite, table, written

# No bot was tuned on this seed.
SEED = 20261225
SIZES = (2, 3, 4, 5)
PAIRS = {
    ("learned", "greedy"): "2M",
    ("neural", "greedy"): "100k",
    ("mc", "greedy"): "12k",
    ("cheat", "greedy"): "6k",
    ("neural", "learned"): "100k",
    ("mc", "learned"): "6k",
    ("mc:guide=table", "neural"): "6k",
    ("mc", "neural"): "15k",
    ("neural", "random"): "30k",
    ("mc", "random"): "2k",
}
FAR_RULES = [
    "--rules classic",
    "--set deck.red+=12 --set deck.red++=4 --set deck.blue-=6",
    "--set stones=20 --set deck.colour+++=2 --set deck.rainbow++=3",
    "--set stones=3 --set hand=8",
    "--set finishers=3 --set stone_order=top",
    "--set stones=4 --set hand=2 --set deck.colour--=1 --set deck.arrow-=3 --set stone_order=top",
    "--rules benches/speed/six-cards.toml",
]
RIVALS = [("neural", 2, "500k"), ("neural", 4, "500k"), ("mc", 2, "15k"), ("mc", 4, "6k")]


def among(harness: Harness, bot: str, opponent: str, players: int, games: str, flags: str = "") -> Json:
    line = f"run hero={bot} {f'{opponent} ' * (players - 1)}--games {games} --seed {SEED} {flags}"
    hero: Json = harness.results(line)["strategies"][0]
    return hero


def true_at_80(results: Json) -> str:
    claims = next(group for group in results["inference"][-1]["calibration"] if group["about"] == 0.8)
    return written(claims["came_true"], 100, 0) + "%"


def strength_and_calibration(harness: Harness) -> dict[str, str]:
    results = {pair: [among(harness, *pair, players, games) for players in SIZES] for pair, games in PAIRS.items()}
    headings = ["Bot", "Among", *(f"{players} players" for players in SIZES)]
    points = [[*map("`{}`".format, pair), *(written(one["points"]) for one in row)] for pair, row in results.items()]
    readers = [pair for pair in PAIRS if pair[0] == "mc" or pair == ("neural", "learned")]
    claims = [[*map("`{}`".format, pair), *map(true_at_80, results[pair])] for pair in readers]
    return {
        "strength": table(headings, [["par", "", "2.5", "2", "1.5", "1.2"], *points]),
        "calibration": table(headings, claims),
    }


def hiding(harness: Harness) -> str:
    def row(bot: str, players: int) -> list[str]:
        points = (written(among(harness, bot, other, players, "100k")["points"]) for other in ("greedy", "neural"))
        named = among(harness, "neural", bot, players, "10k")["inference"][-1]["accuracy"]
        return [str(players), f"`{bot}`", *points, written(named, 100, 0) + "%"]

    rows = [row(bot, players) for players in (2, 3, 4) for bot in ("neural", "neural:hide=off")]
    rows += [row(bot, 3) for bot in ("learned", "learned:hide=on")]
    return table(["Players", "Bot", "Among `greedy`", "Among `neural`", "Role named by `neural`"], rows)


def other_rules(harness: Harness) -> str:
    bots = {"neural": "20k", "mc": "2k"}

    def row(flags: str) -> list[str]:
        results = (among(harness, bot, "learned", 4, games, flags) for bot, games in bots.items())
        return [f"`{flags}`", *(written(one["points"], 1, 2) for one in results)]

    return table(["Rules", *(f"`{bot}`" for bot in bots)], map(row, FAR_RULES))


def foils(harness: Harness) -> str:
    def row(rival: str, players: int, games: str) -> list[str]:
        results = harness.results(f"train --against {rival} --players {players} --games {games} --seed {SEED}")
        ends = (written(results["curve"][end]["points"]) for end in (0, -1))
        return [f"`{rival}`", str(players), games, f"{results['par']['points']:g}", *ends]

    return table(["Against", "Players", "Games", "Par", "Before", "After"], (row(*rival) for rival in RIVALS))


def figures(harness: Harness) -> dict[str, str]:
    tables = strength_and_calibration(harness)
    return {**tables, "hiding": hiding(harness), "rules": other_rules(harness), "foils": foils(harness)}


if __name__ == "__main__":
    rewrite("docs/bots.md", figures)
