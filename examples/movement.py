"""The rule of movement for an outside bot, with custom cards and stones.

`after(rules, board, move)` takes the `rules` of the protocol's `hello`, the `board` of a `turn`, and one of its `legal`
moves. Copy this file beside your bot, and import it.
"""

from typing import Any

Board = list[list[str]]
Rules = dict[str, Any]


def effect(rules: Rules, card: str) -> dict[str, Any]:
    """The `steps`, `riders` and `land` of a card such as `red++`, `dive` or `red_dive`."""
    standard = {"steps": card.count("+") - card.count("-"), "riders": "carry", "land": "top"}
    return {**standard, **rules.get("card", {}).get(card.split("_")[-1], {})}


def after(rules: Rules, board: Board, move: dict[str, str]) -> Board:
    """The board after a legal move."""
    board = [list(tower) for tower in board]
    card, turtle, cabbage = effect(rules, move["card"]), move["turtle"], len(board) - 1
    field = next(place for place, tower in enumerate(board) if turtle in tower)

    def stone(place: int) -> dict[str, Any]:
        return dict(rules.get("stone", {}).get(str(place), {}))

    # Lift. On the start turtles stand apart.
    height = board[field].index(turtle)
    riders = board[field][height + 1 :] if field > 0 else []
    group = [turtle, *riders] if card["riders"] == "carry" else [turtle]
    shed = riders if card["riders"] == "shed" else []
    board[field] = [other for other in board[field] if other not in group + shed]
    board[field - 1] += shed

    # Travel, and let the stone take effect.
    land = card["land"]
    for _ in range(abs(card["steps"])):
        field = max(0, min(cabbage, field + (1 if card["steps"] > 0 else -1)))
        if stone(field).get("stop"):
            break
    if card["steps"] != 0:
        land = stone(field).get("land", land)
        field = max(0, min(cabbage, field + stone(field).get("steps", 0)))

    # Land.
    if land == "push" and 0 < field < cabbage:
        board[field - 1] += board[field]
        board[field] = []
    board[field] = group + board[field] if land == "under" else board[field] + group
    return board
