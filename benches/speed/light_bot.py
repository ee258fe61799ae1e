#!/usr/bin/env python3
"""Picks a move with next to no thought, so that a benchmark shows what the harness costs."""

import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print("{}", flush=True)
    elif message["type"] == "turn":
        print(json.dumps(message["legal"][message["seed"] % len(message["legal"])]), flush=True)
