#!/usr/bin/env python3
"""Writes samples of the tables that `shell-sprint play` saves: make_tables.py BINARY FOLDER"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.request import Request, urlopen


def ask(address: str, path: str, body: object = None, secret: str = "") -> Any:
    """Asks as the host, whose secret ends the address, unless a seat's is given."""
    site, _, host_secret = address.partition("#/host/")
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {secret or host_secret}"}
    with urlopen(Request(f"{site}api/{path}", None if body is None else json.dumps(body).encode(), headers)) as reply:
        return json.load(reply)


def first_move(secrets: Any) -> object:
    plays = ({"card": held["card"], "turtle": move["turtle"]} for held in secrets["hand"] for move in held["moves"])
    return next(plays, None)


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
            body["play"] = first_move(ask(address, f"{path}/secrets/{actor}"))
        table = ask(address, f"{path}/{action}", body)
    return str(table["id"])


def phones(address: str) -> str:
    """Two phones take a turn each, and then a bot gets the second seat."""
    table = ask(address, "tables", {"players": [{"person": "?"}] * 2, "games": 1, "phones": True})["id"]
    path, code = f"tables/{table}", ask(address, "lobby")["invitation"]["code"]
    seats = [{"code": code, "table": table, "player": seat, "name": name} for seat, name in enumerate(["Ann", "Боря"])]
    secrets = [ask(address, "join/seat", seat)["secret"] for seat in seats]
    for player, secret in enumerate(secrets):
        ask(address, f"{path}/ready", {"game": 0, "turn": 0, "player": player}, secret)
    for player, secret in enumerate(secrets):
        play = first_move(ask(address, f"{path}/secrets/{player}", secret=secret))
        ask(address, f"{path}/move", {"game": 0, "turn": player, "player": player, "play": play}, secret)
    for bot in [None, "greedy"]:
        ask(address, f"{path}/seat", {"player": 1, "bot": bot})
    ask(address, f"{path}/pause", {"milliseconds": 0})
    return str(table)


def main(binary: str, folder: str) -> None:
    Path(folder).mkdir()
    command = [binary, "play", "--listen", "127.0.0.1", "--port", "0", "--no-open", "--seed", "1", "--set", "stones=3"]
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "SHELL_SPRINT_DATA": data}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                assert server.stdout
                address = server.stdout.readline().strip()
                tables = {"shared-screen": shared_screen(address), "phones": phones(address)}
            finally:
                server.terminate()
        for name, table in tables.items():
            saved = Path(data, "tables", f"{table}.json").read_bytes()
            # A table names its log, and a sample should not name a temporary folder.
            Path(folder, f"{name}.json").write_bytes(saved.replace(os.fsencode(os.path.realpath(data)), b"/data"))


if __name__ == "__main__":
    main(*sys.argv[1:])
