#!/usr/bin/env python3
"""Studies five unlike decks with `neural` and with `mc`, and rewrites the table of how they agree in the guide."""

from itertools import permutations

from figures import Harness, Json, rewrite, table

# Each with the games that `mc` plays.
DECKS = {
    "--players 4": "2400",
    "--players 3 --set stones=3 --set hand=8": "9000",
    "--players 3 --rules classic --set deck.red-=6": "3000",
    "--players 4 --set stones=4 --set hand=2 --set deck.colour--=1": "6000",
    "--players 3 --set stones=5 --set deck.colour+=2 --set deck.rainbow+++=3 --set deck.arrow-=4": "6000",
}


def card_values(results: Json) -> dict[str, Json]:
    wild = [card for card in results["cards"] if card["card"].startswith(("rainbow", "arrow"))]
    return {card["card"]: card["value"] for card in wild + results["colour_cards"]}


def overlaps(ours: list[Json], theirs: list[Json]) -> str:
    pairs = list(zip(ours, theirs, strict=True))
    return f"{sum(a['low'] <= b['high'] and b['low'] <= a['high'] for a, b in pairs)} of {len(pairs)}"


def row(harness: Harness, flags: str, games: str) -> list[str]:
    bots = ("--games 60k", f"--bot mc --games {games} --trainings 4")
    both = [harness.results(f"balance {flags} --seed 3 {bot}") for bot in bots]
    edges = [[seat["edge"] for seat in results["seats"]] for results in both]
    ours, theirs = map(card_values, both)
    ordered = [(a, b) for a, b in permutations(ours, 2) if ours[a]["low"] > ours[b]["high"]]
    reversed_pairs = sum(theirs[a]["high"] < theirs[b]["low"] for a, b in ordered)
    return [
        f"`{flags}`",
        overlaps(*edges),
        overlaps(list(ours.values()), list(theirs.values())),
        f"{reversed_pairs} of {len(ordered)}",
    ]


def figures(harness: Harness) -> dict[str, str]:
    headings = ["Deck", "Seats agree", "Cards agree", "Pairs reversed"]
    return {"agreement": table(headings, (row(harness, *deck) for deck in DECKS.items()))}


if __name__ == "__main__":
    rewrite("docs/designers.md", figures)
