#!/usr/bin/env python3
"""Measures the default deck, and rewrites the tables between the markers in docs/default-deck.md."""

from collections.abc import Callable, Iterable
from functools import partial

from figures import Harness, Json, rewrite, table, written

EVERY_SIZE = "balance --players all --against classic --seed 1"
RUNS = {
    "greedy": f"{EVERY_SIZE} --bot greedy --games 1M",
    "learned": f"{EVERY_SIZE} --bot learned",
    "neural": f"{EVERY_SIZE} --games 240k",
    "confirmed": "balance --players 4 --seed 2 --games 240k --confirm mc --confirm-games 3k",
}
CARDS = ["arrow++", "rainbow+", "rainbow-", "arrow+", "colour++", "colour-", "colour+"]
SIZES = [f"{players} players" for players in range(2, 6)]

# A row of a table is its label, and a function that gives its cell from the results at one table size.
Row = tuple[str, Callable[[Json], str]]


def percent(estimate: Json) -> str:
    return written(estimate, 100, 1)


def points(estimate: Json) -> str:
    return written(estimate, 1, 3, "+")


def gain(estimate: Json) -> str:
    return written(estimate, 1, 2, "+")


def card(result: Json, name: str) -> Json:
    found: Json = next(entry for entry in result["cards"] + result["colour_cards"] if entry["card"] == name)
    return found


def change(result: Json, measure: str, subject: str = "game") -> Json:
    changes = result["against"]["changes"]
    difference: Json = next(it["difference"] for it in changes if (it["measure"], it["subject"]) == (measure, subject))
    return difference


def card_value(name: str, result: Json) -> str:
    return points(card(result, name)["value"])


def seat_edge(seat: int, result: Json) -> str:
    return written(result["seats"][seat]["edge"], 100, 1, "+") if seat < result["players"] else ""


def furthest_colour(result: Json) -> str:
    edge = max((colour["edge"] for colour in result["colours"]), key=lambda edge: abs(edge["mean"]))
    return written(edge, 100, 1, "+")


def ending(key: str, result: Json) -> str:
    return percent(result["ending"][key])


TURNS: Row = ("Turns", lambda it: written(it["turns"], 1, 1))
HALF_TIME: Row = ("Half-time leader wins, %", lambda it: percent(it["half_time_leader_wins"]))
# The tables in which `neural` has every seat, by the name in their marker.
TABLES: dict[str, list[Row]] = {
    "fairness": [
        *((f"Seat {seat}", partial(seat_edge, seat)) for seat in range(5)),
        ("Furthest colour", furthest_colour),
    ],
    "pace": [
        TURNS,
        ("Games stalled", lambda it: f"{it['stalled']:,} of {it['games']:,}"),
        ("Reshuffles", lambda it: written(it["reshuffles"], 1, 2)),
        ("Lead changes", lambda it: written(it["lead_changes"], 1, 1)),
        HALF_TIME,
    ],
    "ending": [
        ("Ended by a loser", partial(ending, "ended_by_loser")),
        ("The same by chance", lambda it: f"{100 - 100 * it['par']['win_rate']:.1f}"),
        ("Has a first arrival", partial(ending, "first_arrival")),
        ("First arrival wins", partial(ending, "first_arrival_wins")),
        ("The same by chance", lambda it: f"{100 * it['par']['win_rate']:.1f}"),
        ("A loser picks the winner", partial(ending, "kingmaker")),
    ],
    "luck": [
        ("The deal decides, %", lambda it: percent(it["deal_decides"])),
        ("Gain among `random`", lambda it: gain(it["skill"][0]["gain"])),
        ("Gain among `greedy`", lambda it: gain(it["skill"][1]["gain"])),
        ("Knowing the roles gains", lambda it: gain(it["told_the_roles"]["gain"])),
        ("Roles read by half time, %", lambda it: percent(it["roles_read"])),
    ],
    "classic": [
        ("Turns", lambda it: written(change(it, "turns"), 1, 1, "+")),
        ("Lead changes", lambda it: written(change(it, "lead_changes"), 1, 1, "+")),
        ("Half-time leader wins, %", lambda it: written(change(it, "half_time_leader_wins"), 100, 1, "+")),
        ("Seat 0 wins, %", lambda it: written(change(it, "seat_win_rate", "0"), 100, 1, "+")),
        ("Gain among `random`", lambda it: gain(change(it, "skill_gain", "random"))),
    ],
}
# The measures that are also given for `greedy` and `learned`.
WEAKER: list[Row] = [
    ("Seat 0's edge", partial(seat_edge, 0)),
    TURNS,
    HALF_TIME,
    ("Ended by a loser, %", partial(ending, "ended_by_loser")),
    ("First arrival wins, %", partial(ending, "first_arrival_wins")),
]


def figures(harness: Harness) -> dict[str, str]:
    results = {name: harness.results(line) for name, line in RUNS.items()}
    neural = results["neural"]["tables"]

    def by_size(heading: str, rows: Iterable[Row]) -> str:
        return table([heading, *SIZES], ([label, *map(cell, neural)] for label, cell in rows))

    at_four = (card(neural[2], name) for name in CARDS if name.startswith("colour"))
    colours = ([f"`{it['card']}`", points(it["own_colour"]), points(it["another_colour"])] for it in at_four)
    weaker = (
        [label, f"`{bot}`", *map(cell, results[bot]["tables"])]
        for label, cell in WEAKER
        for bot in ("greedy", "learned")
    )
    checked = (it for it in results["confirmed"]["findings"] if "confirmation" in it)
    return {
        **{name: by_size("Measure", rows) for name, rows in TABLES.items()},
        "cards": by_size("Card", ((f"`{name}`", partial(card_value, name)) for name in CARDS)),
        "colours": table(["Card", "Own colour", "Another colour"], colours),
        "weaker": table(["Measure", "Bot", *SIZES], weaker),
        "confirmed": "\n".join(f"- {it['text']} {it['confirmation']['text']}" for it in checked),
        "commands": "\n".join(["```sh", *(f"shell-sprint {line}" for line in RUNS.values()), "```"]),
    }


if __name__ == "__main__":
    rewrite("docs/default-deck.md", figures)
