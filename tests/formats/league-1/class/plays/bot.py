#!/usr/bin/env python3
"""A bot to copy and improve. It moves its own turtle forward and the others back.

shell-sprint check-bot 'exec:python3 examples/starter.py'
"""

import json
import random
import sys
from typing import Any


def value(move: dict[str, str], turn: dict[str, Any]) -> float:
    steps = move["card"].count("+") - move["card"].count("-")
    return steps if move["turtle"] == turn["role"] else -steps


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"name": "starter"}), flush=True)
    elif message["type"] == "turn":
        moves = message["legal"]
        random.Random(message["seed"]).shuffle(moves)  # Ties go by the seed, so that a run can be repeated.
        print(json.dumps(max(moves, key=lambda move: value(move, message))), flush=True)
