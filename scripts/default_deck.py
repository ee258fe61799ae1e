#!/usr/bin/env python3
"""Measures the default deck, and rewrites the tables between the markers in docs/default-deck.md."""

from collections.abc import Callable, Iterable

from figures import Harness, Json, rewrite, table, written

BOTS = ["greedy", "learned", "neural"]
EVERY_SIZE = "balance --players all --against classic --seed 1"
RUNS = {
    "greedy": f"{EVERY_SIZE} --bot greedy --games 1M",
    "learned": f"{EVERY_SIZE} --bot learned",
    "neural": f"{EVERY_SIZE} --games 240k",
    "confirmed": "balance --players 4 --seed 2 --games 240k --confirm mc --confirm-games 3k",
}
CARDS = ["arrow++", "rainbow+", "rainbow-", "arrow+", "colour++", "colour-", "colour+"]
ENDING = ["Ended by a loser", "By chance", "Has a first arrival", "It wins", "By chance", "A loser picks the winner"]


def percent(estimate: Json) -> str:
    return written(estimate, 100, 1)


def count(estimate: Json) -> str:
    return written(estimate, 1, 1)


def points(estimate: Json) -> str:
    return written(estimate, 1, 3, "+")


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


def ending(result: Json) -> list[str]:
    keys = ["ended_by_loser", "first_arrival", "first_arrival_wins", "kingmaker"]
    loser, arrivals, arrival_wins, kingmaker = (percent(result["ending"][key]) for key in keys)
    chance = 100 * result["par"]["win_rate"]
    return [loser, f"{100 - chance:.1f}", arrivals, arrival_wins, f"{chance:.1f}", kingmaker]


def ender_places(result: Json) -> list[str]:
    places = [percent(place) for place in result["ender_places"]]
    return [str(result["players"]), *places, *[""] * (5 - len(places))]


def secrets(result: Json) -> list[str]:
    return [str(result["players"]), written(result["told_the_roles"]["gain"], 1, 2, "+"), percent(result["roles_read"])]


def against_classic(result: Json) -> list[str]:
    return [
        written(change(result, "turns"), 1, 1, "+"),
        written(change(result, "lead_changes"), 1, 1, "+"),
        written(change(result, "half_time_leader_wins"), 100, 1, "+"),
        written(change(result, "seat_win_rate", "0"), 100, 1, "+"),
        written(change(result, "skill_gain", "random"), 1, 2, "+"),
    ]


def figures(harness: Harness) -> dict[str, str]:
    results = {name: harness.results(line) for name, line in RUNS.items()}

    def by_size(headings: list[str], cells: Callable[[Json], list[str]]) -> str:
        sizes = zip(*(results[bot]["tables"] for bot in BOTS), strict=True)
        rows = [[str(it["players"]), f"`{it['bot']['name']}`", *cells(it)] for size in sizes for it in size]
        return table(["Players", "Bot", *headings], rows)

    def of_cards(columns: dict[str, Json], rows: Iterable[tuple[str, str, str]]) -> str:
        cells = ([label, *(points(card(it, name)[key]) for it in columns.values())] for label, name, key in rows)
        return table(["Card", *columns], cells)

    greedy, learned, neural = (results[bot]["tables"] for bot in BOTS)
    values = [(f"`{name}`", name, "value") for name in CARDS]
    whose = [("own", "own_colour"), ("another's", "another_colour")]
    by_colour = [(f"`{name}`, {label}", name, key) for name in CARDS[4:] for label, key in whose]
    at_four = {
        "`neural`": neural[2],
        "`learned`": learned[2],
        "`greedy`": greedy[2],
        "`neural`, `classic`": neural[2]["against"],
    }
    checked = (it for it in results["confirmed"]["findings"] if "confirmation" in it)
    return {
        "fairness": by_size([*(f"Seat {seat}" for seat in range(5)), "Furthest colour"], fairness),
        "pace": by_size(["Turns", "Stalled", "Reshuffles", "Lead changes", "Half-time leader wins, %"], pace),
        "luck": by_size(["The deal decides, %", "Gain among `random`", "Gain among `greedy`"], luck),
        "ending": by_size(ENDING, ending),
        "ender": table(["Players", "First", "Second", "Third", "Fourth", "Fifth"], map(ender_places, neural)),
        "secrets": table(
            ["Players", "Knowing the roles gains", "`neural` reads by half time, %"], map(secrets, neural)
        ),
        "cards": of_cards({f"{it['players']} players": it for it in neural}, values),
        "cards at four": of_cards(at_four, values + by_colour),
        "classic": by_size(["Turns", "Lead changes", "Half-time leader wins", "Seat 0 wins", "Gain"], against_classic),
        "confirmed": "\n".join(f"- {it['text']} {it['confirmation']['text']}" for it in checked),
        "commands": "\n".join(["```sh", *(f"shell-sprint {line}" for line in RUNS.values()), "```"]),
    }


if __name__ == "__main__":
    rewrite("docs/default-deck.md", figures)
