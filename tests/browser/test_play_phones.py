"""`shell-sprint play --listen` over loopback: the host's screen, and a browser of its own for each phone."""

import json
import re
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playing import CUT_SHORT, DESKTOP, ON_OFFER, PHONE, Screen, board_of, places_of, verified_games
from playwright.sync_api import expect
from relay import Relay

PAGE = Path(__file__).resolve().parents[2] / "play" / "page"
SEED = "8765432109876"
TURTLE_OR_CARD = re.compile("red|green|blue|yellow|purple|rainbow|arrow")
PATIENCE = {"timeout": 60_000}


class Party:
    """A server that listens for phones, its host's screen, and the phones."""

    def __init__(self, binary, browser, log):
        self.binary, self.browser, self.log = binary, browser, log
        self.port, self.screens, self.relays = 0, [], []
        self.serve()
        self.host = self.open(self.address, DESKTOP)

    def serve(self):
        flags = ["--listen", "127.0.0.1", "--port", str(self.port), "--no-open", "--seed", SEED, "--set", "stones=3"]
        command = [self.binary, "play", *flags, "--log", self.log]
        self.server = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8")
        self.address, self.link = (self.server.stdout.readline().split()[-1] for _ in range(2))
        self.port = urlsplit(self.address).port

    def kill(self):
        self.server.kill()
        self.server.communicate()

    def open(self, address, device, **settings):
        self.screens.append(Screen(self.browser, address, device, **settings))
        self.screens[-1].page.select_option(".bar select", "instant")
        return self.screens[-1]

    def phone(self, address=None, **settings):
        self.relays.append(Relay(self.port))
        return self.open(address or self.link, PHONE, proxy=self.relays[-1].proxy, **settings)

    def close(self):
        for screen in self.screens:
            screen.context.close()
        self.kill()
        for relay in self.relays:
            relay.close()


@pytest.fixture
def party(binary, browser, tmp_path):
    party = Party(binary, browser, tmp_path / "games.jsonl")
    yield party
    party.close()
    for screen in party.screens:
        assert [error for error in screen.errors if not error.startswith("Failed to load resource")] == []
        assert all(urlsplit(url).netloc == f"127.0.0.1:{party.port}" for url in screen.requests)


def sit(phone, name, seat):
    phone.page.locator("[autocomplete=nickname]").fill(name)
    phone.press(f"[data-key=take-{seat}]")
    phone.page.wait_for_selector(".tray .prompt", state="attached")


def play_until(phones, is_done):
    """Each phone presses the first thing on offer, except a button at a game's end."""
    deadline = time.monotonic() + 180
    while not is_done():
        assert time.monotonic() < deadline
        for phone in phones:
            # Bots move meanwhile, so what is on offer may already be the turn to stop at.
            if phone.page.locator(ON_OFFER).count() and not phone.page.locator(".places").count() and not is_done():
                phone.press(ON_OFFER)


def shows(selector, screens):
    return lambda: all(screen.page.locator(selector).count() for screen in screens)


def own_secrets(phone):
    phone.page.wait_for_selector(".tray .role[data-role]")
    cards = phone.page.locator(".tray .hand .card").evaluate_all("all => all.map((card) => card.ariaLabel)")
    return phone.page.locator(".tray .role").get_attribute("data-role"), [card.split(".")[0] for card in cards]


def hand_at(game, seat, turn):
    hand = list(game["hands"][seat])
    for move in game["moves"][seat : turn : len(game["roles"])]:
        if "card" in move:
            hand.remove(move["card"])
            hand += [move["drew"]] if move.get("drew") else []
    return sorted(hand)


def take_public(table, games):
    """Checks what everybody may know against the log, and takes it out of the reply."""
    game = games[table["game"]]
    played = [{"card": move["card"], "turtle": move["turtle"]} if "card" in move else None for move in game["moves"]]
    assert [turn.pop("play") for turn in table["history"]] == played[: table["turn"]]
    assert len(table.pop("results")) == table["game"] + (table["turn"] == len(played))
    assert sorted(turtle for tower in table.pop("board") for turtle in tower) == sorted(game["roles"])
    for group in table["motion"]:
        del group["turtles"], group["onto"], group["under"]


def count_own_secrets(relay, player, games):
    """Reads all that a phone was sent. Beyond what is public or its own, no reply may name a turtle or a card."""
    files, own = {path.read_bytes() for path in PAGE.rglob("*") if path.is_file()}, 0
    for reply in (json.loads(body) for body in relay.bodies() if body not in files):
        if reply and "instance" in reply:
            assert reply.pop("rules")["stones"] == 3 and reply["log"] is None and reply["invitation"] is None
        elif reply and "history" in reply:
            take_public(reply, games)
        elif reply and "version" in reply:
            table, secrets = reply["table"], reply.pop("secrets")
            game = games[table["game"]]
            seat = game["entrants"].index(player)
            take_public(table, games)
            if secrets:
                assert secrets.pop("role") == game["roles"][seat]
                assert sorted(held["card"] for held in secrets.pop("hand")) == hand_at(game, seat, table["turn"])
                assert secrets == {"player": player}
                own += 1
        assert not TURTLE_OR_CARD.search(json.dumps(reply)), reply
    return own


def test_three_phones_and_two_bots_play_a_series_through_a_reload_and_a_kill(party):
    host, names = party.host, ["Ada", "<b>Бен</b>", "Cleo"]
    phones = [party.phone(), party.phone(locale="ru-RU"), party.phone()]
    expect(phones[0].page.locator(".panel")).to_contain_text("Waiting for the host")
    host.start_table(seats=5, people=4, games=2)
    expect(host.page.locator(".qr")).to_be_visible()
    assert host.page.locator(".code").inner_text().replace(" ", "") == party.link.split("/")[-1]
    assert "host" not in host.page.url
    for seat, (phone, name) in enumerate(zip(phones, names, strict=True)):
        sit(phone, name, seat)
    expect(host.page.locator(".seating .name")).to_have_text([*names, "Seat 4 is empty", "greedy"])
    host.page.select_option(".seating select", "random")

    play_until(phones, shows(".seat:last-child .last .face", phones[:1]))
    for screen in party.screens:
        screen.page.wait_for_selector(".seat:last-child .last .face", state="attached")
    phones[0].page.wait_for_selector(".playable")
    before = [own_secrets(phone) for phone in phones]
    phones[1].page.reload()
    assert own_secrets(phones[1]) == before[1]

    board = host.shown_board()
    party.kill()
    for screen in party.screens:
        expect(screen.page.locator(".offline")).to_be_visible(**PATIENCE)
        screen.page.locator(".stage").evaluate("stage => stage.classList.add('earlier')")
    party.serve()
    for screen in party.screens:
        # Each page draws itself again once it has noticed the new server.
        expect(screen.page.locator(".stage:not(.earlier)")).to_be_visible(**PATIENCE)
        expect(screen.page.locator(".offline")).to_be_hidden(**PATIENCE)
    expect(host.page.locator(".code")).to_contain_text(party.link[-4:], **PATIENCE)
    assert [own_secrets(phone) for phone in phones] == before
    assert all(screen.shown_board() == board for screen in party.screens)

    # The third phone loses its connection for a turn.
    phones[2].context.set_offline(True)
    play_until(phones[:1], shows(".playable", phones[1:2]))
    expect(phones[2].page.locator(".offline")).to_be_visible(**PATIENCE)
    phones[2].context.set_offline(False)
    expect(phones[2].page.locator(".offline")).to_be_hidden(**PATIENCE)
    expect(phones[2].page.locator(".seat[aria-current] .name")).to_have_text(names[1], **PATIENCE)

    for number in range(2):
        play_until(phones, shows(".places", party.screens))
        game = verified_games(party.binary, party.log)[number]
        for screen in party.screens:
            assert (screen.shown_places(), screen.shown_board()) == (places_of(game), board_of(game))
        if number == 0:
            for phone in phones:
                phone.press(".side footer .primary")
            for screen in party.screens:
                expect(screen.page.locator(".places")).to_have_count(0, **PATIENCE)
            assert host.page.locator("[data-role], .hand").count() == 0

    games = verified_games(party.binary, party.log)
    assert (games[0]["bots"], games[0]["people"]) == ([*names, "random", "greedy"], [0, 1, 2])
    assert games[0]["move_ms"][5] is None and games[0]["move_ms"][6] > 0
    stored = [phone.page.evaluate("localStorage['shell-sprint.1.seat']") for phone in phones]
    seat_secrets = [json.loads(seat)["secret"] for seat in stored]
    for player, relay in enumerate(party.relays):
        assert count_own_secrets(relay, player, games) > 10
        received = b"".join(relay.received).decode()
        assert [secret in received for secret in seat_secrets] == [other == player for other in range(3)]
        for secret in [party.address.split("/")[-1], SEED, *(game["dice"] for game in games)]:
            assert secret not in received


def test_a_typed_code_a_lost_phone_and_playing_again(party):
    host, bare_address = party.host, party.link.split("#")[0]
    host.start_table(seats=2, people=1)
    lost = party.phone(bare_address)
    for code, answer in [("WRONG", "That is not the code"), (party.link.split("/")[-1].lower(), "Take seat 1")]:
        lost.page.locator("form input").fill(code)
        lost.press("form .primary")
        expect(lost.page.locator(".panel")).to_contain_text(answer)
    lost.page.locator("[autocomplete=nickname]").focus()
    with lost.page.expect_response("**/api/join"):
        lost.skip(1500)
    lost.elapse()
    expect(lost.page.locator("[autocomplete=nickname]")).to_be_focused()
    sit(lost, "Ada", 0)
    play_until([lost], shows(".seat:last-child .last .face", [lost]))
    lost.page.wait_for_selector(".playable")
    before = own_secrets(lost)
    lost.page.goto(party.link)
    lost.page.wait_for_url("**/tables/*")
    assert own_secrets(lost) == before

    spare = party.phone()
    expect(spare.page.locator(".panel")).to_contain_text("Every seat is taken")
    host.page.once("dialog", lambda dialog: dialog.accept())
    host.press("[aria-label='Free the seat of Ada']")
    expect(lost.page.locator("[role=alert]")).to_contain_text("no seat here")
    sit(spare, "Ada", 0)
    assert own_secrets(spare) == before
    spare.press("[data-key=hint]")
    spare.page.wait_for_selector(".beliefs")
    play_until([spare], shows(".places", [spare, host]))
    (game,) = verified_games(party.binary, party.log)
    assert game["hinted"] == [2] and "replaced" not in game

    spare.press("text=Step through this game")
    spare.page.wait_for_selector(".beliefs")
    spare.page.go_back()
    host.press(".side footer .primary")
    spare.page.wait_for_selector(".reveal")
    expect(host.page.locator(".seating .name")).to_have_text(["Ada", "greedy"])
    assert host.page.locator(".name").evaluate_all(CUT_SHORT) == []
