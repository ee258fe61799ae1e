"""Stepping through finished games in `shell-sprint play`, and finding them in a log."""

import json
import re
import sys
from itertools import pairwise

import pytest
from playing import CUT_SHORT, DESKTOP, PHONE, board_of, places_of, write_log
from playwright.sync_api import expect

LONG_NAME = "a-student-with-a-long-name-2024"
# It answers with markup in its third turn.
FAULTY_BOT = """
import json, sys
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        print('{"name": "faulty"}', flush=True)
    elif message["type"] == "turn":
        answer = message["legal"][0] if len(message["history"]) < 4 else {"card": "<img src=x>", "turtle": "red"}
        print(json.dumps(answer), flush=True)
"""


def test_any_game_of_a_log_can_be_stepped_through(open_tab, binary, tmp_path):
    log = tmp_path / "games.jsonl"
    write_log(binary, log, "random", "greedy", "--seed", "1", "--set", "stones=5", games=60)
    game = json.loads(log.read_text().splitlines()[1 + 43])
    turns = len(game["moves"])
    tab = open_tab()
    page = tab.page
    expect(page.locator("form")).to_contain_text("New games are not recorded")
    tab.press("text=Watch the log: 60 games")
    tab.press("text=Later")
    expect(page.locator(".log li").first).to_contain_text("Game 20")
    page.locator("[type=number]").fill("43")
    page.keyboard.press("Enter")

    page.wait_for_selector(".ratings .played")
    expect(page.locator(".track .number")).to_have_count(5)
    expect(page.locator(".beliefs .true")).to_have_count(1)
    page.keyboard.press("ArrowRight")
    tab.press("[aria-label='Step on']")
    page.wait_for_url("**/games/43/2")
    page.reload()
    expect(page.locator(".prompt")).to_have_text(f"Turn 3 of {turns}: {game['bots'][0]} to move")
    tab.press("[data-key=seat-1]")
    expect(page.locator(".tray .role")).to_have_attribute("data-role", game["roles"][1])
    page.select_option(".bar select", "instant")
    tab.press("[data-key=play]")
    page.wait_for_selector(".places")
    assert tab.shown_places() == places_of(game)
    assert tab.shown_board() == board_of(game)


@pytest.mark.parametrize(("device", "locale"), [(DESKTOP, "en-GB"), (PHONE, "ru-RU")])
def test_ones_own_game_leads_to_the_turns_that_lost_most(open_tab, device, locale):
    tab = open_tab(device=device, locale=locale)
    page = tab.page
    tab.start_table(seats=4, people=1)
    tab.play_until(".places")
    tab.press(".side footer a")
    page.wait_for_selector(".mistakes li")
    rows = page.locator(".mistakes button").all_inner_texts()
    turns = [int(re.search(r"\d+", row)[0]) for row in rows]
    losses = [[float(loss.replace(",", ".")) for loss in re.findall(r"\d[.,]\d\d", row)] for row in rows]
    assert all(turn % 4 == 1 for turn in turns) and len(turns) == 3
    assert all(one[-1] >= other[0] > 0 for one, other in pairwise(losses))

    tab.press(".mistakes button")
    expect(page.locator(".prompt")).to_contain_text(f" {turns[0]} ")
    expect(page.locator(".prompt .tag")).to_be_in_viewport()
    page.wait_for_selector("[aria-busy=false] .played")
    best, played = (
        float(page.locator(f"{row} b").first.inner_text().replace(",", ".")) for row in [".ratings", ".played"]
    )
    assert losses[0][0] - 0.1 < best - played < losses[0][-1] + 0.1


def test_a_failed_hint_leaves_the_game_to_be_stepped_through(open_tab, binary, tmp_path):
    write_log(binary, tmp_path / "games.jsonl", "random", "greedy", "--seed", "1")
    tab = open_tab()
    page = tab.page
    page.route("**/{hints,mistake}/*", lambda route: route.abort())
    page.goto(tab.address + "#/log/games/0?bot=random")
    page.wait_for_selector(".mistakes .notice")
    page.keyboard.press("End")
    expect(page.locator(".places")).to_be_visible()
    expect(page.locator(".notice")).to_have_count(2)
    page.unroute("**/{hints,mistake}/*")
    for answer in [".mistakes li", ".beliefs"]:
        tab.press("text=Try again")
        page.wait_for_selector(answer)
    tab.errors[:] = [error for error in tab.errors if "ERR_FAILED" not in error]


@pytest.mark.parametrize("device", [DESKTOP, PHONE])
def test_a_log_shows_whole_names(open_tab, binary, tmp_path, device):
    names = [LONG_NAME, "greedy:mistakes=0.3", "greedy:mistakes=0.1", "child", "random"]
    write_log(binary, tmp_path / "games.jsonl", f"{LONG_NAME}=greedy", *names[1:], "--seed", "1")
    tab = open_tab(device=device)
    page = tab.page
    for place, shown in [("0", ".log li:first-child .name"), ("games/0/999", ".seat .name")]:
        page.goto(f"{tab.address}#/log/{place}")
        page.wait_for_selector(".log li, .beliefs")
        expect(page.locator(shown)).to_have_count(5)
        assert sorted(page.locator(shown).all_inner_texts()) == sorted(names)
        assert page.locator(".name, .role small, .beliefs th").evaluate_all(CUT_SHORT) == []
        assert page.evaluate("document.documentElement.scrollWidth") == device["viewport"]["width"]


def test_one_bots_games_are_listed_from_all_over_a_long_log(open_tab, binary, tmp_path):
    log, name = tmp_path / "games.jsonl", "Ёж & <co>/?#=1"
    write_log(binary, log, "random", "greedy", "--seed", "1", "--set", "stones=1", games=12_000)
    lines = log.read_text().splitlines()
    numbers = [*range(3, 18), *range(11_000, 11_030)]
    for number in numbers:
        lines[1 + number] = lines[1 + number].replace('"random"', json.dumps(name))
    log.write_text("\n".join(lines) + "\n")
    tab = open_tab()
    page = tab.page

    def lists(wanted):
        expect(page.locator(".log li a > b")).to_have_text([f"Game {number}" for number in wanted], timeout=60_000)

    tab.press("text=Watch the log")
    page.wait_for_selector(".log li")
    assert page.locator("datalist option").evaluate_all("all => all.map((it) => it.value)") == [
        "greedy",
        "random",
        name,
    ]
    page.fill("[type=search]", name)
    page.keyboard.press("Enter")
    lists(numbers[:20])
    for link, wanted in [("Later", numbers[20:40]), ("Earlier", numbers[:20]), ("Last", numbers[-20:])]:
        tab.press(f"footer >> text={link}")
        lists(wanted)
    expect(page.locator("footer a")).to_have_text(["First", "Earlier"])

    tab.press(".log li a")
    expect(page.locator(".mistakes h2")).to_have_text(f"Where {name} lost most")
    tab.press("[aria-label=Back]")
    expect(page.locator("[type=search]")).to_have_value(name)
    page.fill("[type=search]", "rand")
    page.keyboard.press("Enter")
    expect(page.locator(".panel")).to_contain_text("The log has no games of “rand”.", timeout=60_000)


def test_the_turn_is_not_written_over_an_address_that_a_link_has_just_changed(open_tab, binary, tmp_path):
    write_log(binary, tmp_path / "games.jsonl", "random", "greedy", "--seed", "1")
    tab = open_tab()
    tab.page.route("**/hints/*", lambda route: None)
    tab.page.goto(tab.address + "#/log/games/0")
    tab.page.wait_for_url("**/games/0/0")
    tab.stop_clock()
    tab.page.keyboard.press("ArrowRight")
    # This is the moment after a click on a link, before the page hears of it by `hashchange`.
    tab.page.evaluate("history.pushState(null, '', '#/log/0')")
    tab.skip()
    assert tab.page.evaluate("location.hash") == "#/log/0"


def test_a_fault_is_shown_with_its_turn_and_cause_and_the_stand_in_is_not_the_bot(open_tab, tmp_path):
    (tmp_path / "bot.py").write_text(FAULTY_BOT)
    tab = open_tab(f"mine=exec:{sys.executable} {tmp_path / 'bot.py'}", "--set", "stones=4", "--move-time", "60s")
    page = tab.page
    tab.start_table(seats=2, people=1, bot="mine")
    tab.play_until(".news .notice")
    expect(page.locator(".news bdi")).to_have_text("mine's random stand-in")
    tab.play_until(".places")
    (fault,) = tab.verified_games()[0]["faults"]
    told = f"on turn 6, and from there a stand-in moved at random. The cause: {fault['cause'].replace('`', '')}"
    expect(page.locator(".places li").last).to_contain_text(told)

    page.goto(tab.address + "#/log/games/0/3?bot=mine")
    expect(page.locator(".prompt")).to_contain_text(": mine to move")
    expect(page.locator(".seat .tag")).to_have_count(0)
    expect(page.locator(".faults")).to_contain_text(told)
    tab.press("text=Go to turn 6")
    expect(page.locator(".prompt")).to_contain_text(": mine's random stand-in to move")
    page.wait_for_selector("[aria-busy=false] .played")
    expect(page.locator(".played .tag")).to_have_text("played at random")
    expect(page.locator(".seat .tag")).to_have_text("faulted")
    page.wait_for_selector("text=has checked", state="detached")
    assert [url.split("/")[-1] for url in tab.requests if "/mistake/" in url] == ["1", "3"]
    assert page.locator("img").count() == 0


def test_an_old_log_that_gives_no_fault_claims_no_winner_and_no_move(open_tab, binary, tmp_path):
    log = tmp_path / "games.jsonl"
    write_log(binary, log, "random", "greedy", "--seed", "1", games=2)
    header, *games = map(json.loads, log.read_text().splitlines())
    winner = games[0]["points"].index(3)
    games[0]["points"][winner], games[0]["forfeits"] = 0, [winner]
    log.write_text("".join(f"{json.dumps(line)}\n" for line in [header, *games]))
    tab = open_tab()
    page, name = tab.page, games[0]["bots"][winner]
    tab.press("text=Watch the log")
    page.wait_for_selector(".log li")
    assert [row.locator(".winner").count() for row in page.locator(".log li").all()] == [0, 1]
    page.goto(f"{tab.address}#/log/games/0/{winner}?bot={name}")
    expect(page.locator(".prompt")).to_contain_text(f"{name} or its random stand-in to move")
    expect(page.locator(".faults")).to_contain_text("The log does not say when or why")
    expect(page.locator(".mistakes")).to_contain_text("No move is known to be this player's own.")
    page.keyboard.press("End")
    expect(page.locator(".side")).to_contain_text("Nobody wins")
    expect(page.locator(".place-1")).to_have_count(0)
