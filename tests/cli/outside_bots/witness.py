"""A bot that plays by its seed, and writes down the roles and its first hand in each game that its process sees."""

import json
import os
import sys

seen = None
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "hello":
        print(json.dumps({"name": "witness"}), flush=True)
    elif message["type"] == "turn":
        seen = seen or {"seat": message["seat"], "hand": sorted(message["hand"])}
        print(json.dumps(message["legal"][message["seed"] % len(message["legal"])]), flush=True)
    elif message["type"] == "end":
        with open(f"seen/{os.getpid()}", "a") as file:
            file.write(json.dumps({**seen, "roles": message["roles"]}) + "\n")
        seen = None
