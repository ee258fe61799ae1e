#!/usr/bin/env python3
"""Writes samples of the tables that `shell-sprint play` saves: make_tables.py BINARY FOLDER"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen


def ask(address: str, path: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{address}api/{path}", data, {"Content-Type": "application/json"})) as reply:
        return json.load(reply)


def shared_screen(address: str) -> str:
    """Plays a series of two until the fifth turn of its second game, with a hint in the second turn of each."""
    table = ask(address, "tables", {"players": [{"person": "Ann"}, {"bot": "greedy"}, {"person": "Боря"}], "games": 2})
    path = f"tables/{table['id']}"
    while (table["game"], table["turn"]) != (1, 4):
        actor = table["actor"]
        body = {"game": table["game"], "turn": table["turn"], "player": actor}
        action = {"reveal": "ready", "over": "next"}.get(table["phase"]) or ("bot" if actor == 1 else "move")
        if action == "move":
            if table["turn"] == 1:
                ask(address, f"{path}/hint/{actor}")
            hand = ask(address, f"{path}/secrets/{actor}")["hand"]
            plays = ({"card": held["card"], "turtle": move["turtle"]} for held in hand for move in held["moves"])
            body["play"] = next(plays, None)
        table = ask(address, f"{path}/{action}", body)
    return str(table["id"])


def main(binary: str, folder: str) -> None:
    Path(folder).mkdir()
    command = [binary, "play", "--port", "0", "--no-open", "--seed", "1", "--set", "stones=3"]
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "SHELL_SPRINT_DATA": data}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                table = shared_screen(server.stdout.readline().strip())
            finally:
                server.terminate()
        shutil.copyfile(Path(data, "tables", f"{table}.json"), Path(folder, "shared-screen.json"))


if __name__ == "__main__":
    main(*sys.argv[1:])
