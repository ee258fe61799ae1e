"""Plays as rider does, but at random in the share of its turns that its first argument gives.

Usage: entrant.py SHARE [HABIT...]. It needs rider.py beside it.
"""

import json
import os
import random
import sys
import time

from rider import best_moves

share = float(sys.argv[1])
habits = set(sys.argv[2:])


def misbehave(turn):
    if "hang" in habits:
        time.sleep(600)
    if "crash" in habits or ("flaky" in habits and turn["seed"] % 100 == 0):
        sys.exit("=1+1 <b>lost</b> \x1b[2J")
    if "dozy" in habits and turn["seed"] % 25 == 0:
        time.sleep(0.7)
    if "needy" in habits:
        open(os.path.join(sys.argv[-1], "table.txt")).close()
    if "chatty" in habits:
        print("thinking " * 200, file=sys.stderr)
    if "ponder" in habits:
        time.sleep(0.05)


def opinion(turn):
    if "garbled" in habits:
        return {"beliefs": "red", "values": [float("nan")]}
    if "opinions" in habits:
        return {"beliefs": {str(1 - turn["seat"]): {"red": 0.8}}, "values": list(range(len(turn["legal"])))}
    return {}


if "counted" in habits:
    open(f"../../alive/{os.getpid()}", "w").close()
if "slow" in habits:
    time.sleep(1.5)
if "chatty" in habits:
    print("Loading the model...\n[1, 2]", flush=True)

for line in sys.stdin:
    message = json.loads(line)
    if "record" in habits:
        print(line.strip(), file=sys.stderr)
    if message["type"] == "hello":
        finishers = message["rules"]["finishers"]
        print(json.dumps({"name": "entrant"}), flush=True)
    elif message["type"] == "turn":
        misbehave(message)
        dice = random.Random(message["seed"])
        legal = message["legal"]
        if "forward" in habits:
            legal = [move for move in legal if "+" in move["card"]] or legal
        if dice.random() >= share:
            legal = best_moves(message["board"], message["role"], legal, finishers)
        print(json.dumps(dice.choice(legal) | opinion(message)), flush=True)
