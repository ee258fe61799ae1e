"""A bot that plays by its seed, and misbehaves in the ways that its arguments name."""

import json
import os
import random
import signal
import subprocess
import sys
import time

habits = set(sys.argv[1:])


def note(name, text):
    with open(name, "a") as file:
        file.write(f"{text}\n")


def say(answer):
    text = json.dumps(answer)
    sys.stdout.buffer.write((f"\ufeff {text}\r\n" if "windows" in habits else f"{text}\n").encode())
    sys.stdout.flush()


def misbehave(turn):
    print(f"seed {turn['seed']}", file=sys.stderr, flush=True)
    if "edit" in habits:
        note(__file__, "# Another version.")
    if "twice" in habits:
        sys.stdout.write(json.dumps(turn["legal"][0]) + "\n" + json.dumps(turn["legal"][0]) + "\n")
    if "exit" in habits:
        sys.exit(3)
    if "abort" in habits:
        os.kill(os.getpid(), signal.SIGKILL)
    if "close" in habits:
        os.close(1)
        time.sleep(600)
    if "sleep" in habits:
        note("asleep", os.getpid())
        time.sleep(600)
    if "chatter" in habits:
        print("thinking \x1b[2J", flush=True)
    if "illegal" in habits:
        say({"card": "red+++", "turtle": "red"})
    if "pass" in habits:
        say({"pass": True})
    while "flood" in habits:
        sys.stdout.write("x" * 65536)
    while "flood-errors" in habits:
        sys.stderr.write("x" * 65536)


note("pids", os.getpid())
print("starting up", file=sys.stderr, flush=True)
if "arguments" in habits:
    note("arguments.json", json.dumps(sys.argv[1:]))
if "children" in habits:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    note("pids", subprocess.Popen(["sleep", "600"]).pid)
if "detached" in habits:
    note("pids", subprocess.Popen(["sleep", "600"], start_new_session=True).pid)
if "deaf" in habits:
    time.sleep(600)

for line in sys.stdin:
    message = json.loads(line)
    if "record" in habits:
        note("heard", line.strip())
    if message["type"] == "hello":
        say({} if "nameless" in habits else {"name": "unruly"})
        if "stop-reading" in habits:
            time.sleep(600)
    elif message["type"] == "turn":
        if "sometimes" not in habits or message["seed"] % 40 == 0:
            misbehave(message)
        if "noisy" in habits:
            sys.stderr.write("x" * 300_000)
        if "no-passes" in habits:
            [turn["card"] for turn in message["history"]]
        if "default-track" in habits:
            message["board"][9]
        dice = random.Random(None if "unseeded" in habits else message["seed"])
        say({**dice.choice(message["legal"]), "comment": "ignored"})
    elif message["type"] == "end":
        if "sore-loser" in habits and message["points"][message["seat"]] < 3:
            sys.exit(4)
        if "answer-end" in habits:
            say({})
    elif "strict" in habits:
        sys.exit("unknown type")

if "linger" in habits or ("linger-once" in habits and not os.path.exists("lingered")):
    note("lingered", os.getpid())
    time.sleep(600)
time.sleep(0.2 if "farewell" in habits else 0)
note("farewells", os.getpid())
