"""Plays as rider does, but blunders more often the further its first argument is from its second.

Usage: planted.py WEIGHT BEST BLUNDERS_FOR_EACH_STEP. It needs rider.py beside it.
"""

import json
import random
import sys

from rider import after, score

weight, best, slope = map(float, sys.argv[1:])
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        finishers = message["rules"]["finishers"]
        print(json.dumps({"name": "planted"}), flush=True)
    elif message["type"] == "turn":
        blunders = random.Random(message["seed"]).random() < abs(weight - best) * slope
        scores = [score(after(message["board"], move), message["role"], finishers) for move in message["legal"]]
        print(json.dumps(message["legal"][scores.index(min(scores) if blunders else max(scores))]), flush=True)
