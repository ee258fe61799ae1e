#!/usr/bin/env python3
"""Plots how long a game takes as the deck gains backward rainbows, at each table size. It needs pandas and matplotlib.

python3 examples/plot_sweep.py [PICTURE [BOT]]
"""

import sys

from matplotlib.figure import Figure

import shell_sprint

CARD = "deck.rainbow-"


def main() -> None:
    picture = sys.argv[1] if len(sys.argv) > 1 else "sweep.png"
    bot = sys.argv[2] if len(sys.argv) > 2 else "neural"
    result = shell_sprint.sweep(
        vary={CARD: range(0, 7, 2)}, players="all", bot=bot, games=10_000, no_card_values=True, seed=1
    )
    variants = result.to_frame().astype({CARD: int})

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    for players, rows in variants.groupby("players"):
        axes.plot(rows[CARD], rows["minutes"], marker="o", label=f"{players!s} players")
        axes.fill_between(rows[CARD], rows["minutes_low"], rows["minutes_high"], alpha=0.15)
    axes.set(xlabel="Copies of rainbow-", ylabel="Minutes a game", title=f"Played by {bot}, with 95% intervals")
    axes.legend()
    figure.savefig(picture)
    print(f"Wrote {picture}")


if __name__ == "__main__":
    main()
