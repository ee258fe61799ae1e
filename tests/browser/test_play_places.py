"""The page of `shell-sprint play` among several tabs, servers and logs, and on awkward screens."""

import sys
from pathlib import Path

import pytest
from playing import CUT_SHORT, DESKTOP, PHONE, SIDEWAYS, sit_fixture, write_log  # noqa: F401
from playwright.sync_api import expect

STARTER = Path(__file__).resolve().parents[2] / "examples" / "starter.py"
PLAY_GAMES = """async (games) => {
    const { api } = await import("/js/api.js");
    let table = await api.table(location.hash.split("/")[2]);
    while (table.results.length < games) {
        if (table.phase !== "turn") table = await (table.phase === "over" ? api.next : api.ready)(table);
        else if (table.actor > 0) table = await api.bot(table);
        else {
            const held = (await api.secrets(table, 0)).hand.find(({ turtles }) => turtles.length);
            table = await api.move(table, held ? { card: held.card, turtle: held.turtles[0] } : null);
        }
    }
}"""


def test_back_leads_to_the_last_results_and_closes_the_rule_book(sit):
    sitting = sit("--set", "stones=2")
    page = sitting.page
    sitting.lay(seats=2, people=1)
    sitting.play_until(".places")
    places = sitting.shown_places()
    sitting.press(".side footer .primary")
    page.wait_for_selector(".reveal")
    sitting.play_until(".playable")
    sitting.press("[aria-label=Rules]")
    page.go_back()
    page.wait_for_selector(".places")
    assert sitting.shown_places() == places
    expect(page.locator("dialog")).to_have_count(0)


def test_two_tabs_each_keep_their_table(sit):
    sitting = sit("greedy", "--set", "stones=2")
    other = sitting.context.new_page()
    other.goto(sitting.address)
    sitting.page.bring_to_front()
    sitting.lay(seats=2, people=1, games=2)
    sitting.play_until(".playable")
    other.click("form .primary")
    other.wait_for_selector(".reveal")
    sitting.page.bring_to_front()
    sitting.play_until(".places")


def test_a_new_game_hides_no_unfinished_series_and_giving_one_up_asks_first(sit):
    sitting = sit("--set", "stones=2")
    page = sitting.page
    for name in ["Ada", "Ben"]:
        sitting.lay(seats=2, people=1, games=3, names=[name])
        sitting.play_until(".places")
        sitting.press("[aria-label=Menu]")
    expect(page.locator(".resume")).to_contain_text(["Ben, greedy", "Ada, greedy"])
    sitting.press(".resume a:has-text('Ada')")
    expect(page.locator(".series")).to_contain_text("Ada")
    sitting.press("[aria-label=Menu]")

    for answer, left in [(lambda dialog: dialog.dismiss(), ["Ada", "Ben"]), (lambda dialog: dialog.accept(), ["Ben"])]:
        page.once("dialog", answer)
        sitting.press(".resume:has-text('Ada') button")
        expect(page.locator(".resume")).to_have_count(len(left))
        expect(page.locator(".resume")).to_contain_text(left)


def test_a_full_server_gives_up_only_a_table_where_nothing_was_played(sit):
    sitting = sit("greedy")
    sitting.lay(seats=2, people=1)
    sitting.play_until(".piece:not([data-field='0'])")
    begun = sitting.page.url
    sitting.press("[aria-label=Menu]")
    for _ in range(32):
        sitting.press("form .primary")
        sitting.page.wait_for_selector(".reveal")
        sitting.press("[aria-label=Menu]")
    assert len(sitting.errors) == 1 and "429" in sitting.errors.pop()
    sitting.press(sitting.page.locator(".resume a").last)
    sitting.wait()
    assert sitting.page.url == begun


def test_an_open_menu_notices_another_server(sit):
    sitting = sit()
    sitting.page.wait_for_selector("form")
    sitting.server.terminate()
    sitting.server.communicate()
    sitting.serve(sitting.address.split(":")[2].rstrip("/"), ["new=greedy", "--set", "stones=3"])
    expect(sitting.page.locator(".chairs select").first).to_have_value("new", timeout=30_000)
    sitting.press("form .primary")
    expect(sitting.page.locator(".track .number")).to_have_count(3)
    sitting.errors[:] = [error for error in sitting.errors if "ERR_CONNECTION" not in error]


def test_a_log_says_what_it_lacks_and_has_its_own_rules_and_marks(sit, binary, tmp_path):
    write_log(binary, tmp_path / "games.jsonl", "spy=cheat:rollouts=4,guide=table", "greedy", "--set", "stones=3")
    sitting = sit()
    page = sitting.page
    sitting.press("text=Watch the log")
    expect(page.locator(".log li").first.locator(".tag")).to_have_text("cheat")
    sitting.press("[aria-label=Rules]")
    expect(page.locator("dialog")).to_contain_text("cross 3 stones")
    page.keyboard.press("Escape")
    page.locator("[type=number]").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_have_text("The log has no game 99.")
    page.locator("[type=number]").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator(".seat:has(.tag) .name")).to_have_text("spy")


@pytest.mark.parametrize("in_place", [False, True])
def test_a_log_that_is_replaced_is_not_misread(sit, binary, tmp_path, in_place):
    log = tmp_path / "games.jsonl"
    write_log(binary, log, "random", "greedy")
    sitting = sit()
    sitting.press("text=Watch the log")
    sitting.page.wait_for_selector(".log li")
    write_log(binary, tmp_path / "other" if in_place else log, "random", "random", "random")
    if in_place:
        log.write_bytes((tmp_path / "other").read_bytes())
    expect(sitting.page.locator("[role=alert]")).to_contain_text("The log has been replaced", timeout=30_000)
    sitting.press("text=Menu")
    expect(sitting.page.locator("form .notice")).to_contain_text("The log has been replaced")
    sitting.errors[:] = [error for error in sitting.errors if "409" not in error]


def test_a_laptop_shows_the_score_and_every_place(sit):
    sitting = sit("--set", "stones=2", device={"viewport": {"width": 1366, "height": 650}})
    sitting.lay(seats=5, people=1, games=3)
    sitting.play_until(".places")
    footer = sitting.page.locator(".side footer").bounding_box()
    for part in [".series", ".places"]:
        box = sitting.page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= footer["y"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE])
def test_a_long_series_shows_its_latest_game_beside_the_names_and_totals(sit, device):
    sitting = sit("--set", "stones=1", device=device)
    page = sitting.page
    sitting.lay(seats=2, people=1, games=20)
    sitting.wait()
    page.evaluate(PLAY_GAMES, 16)
    page.reload()
    page.locator(".series").scroll_into_view_if_needed()
    for cell in ["a:text-is('16')", "tr:last-child th", "tr:last-child .total"]:
        is_on_top = "(cell, [x, y]) => cell.contains(document.elementFromPoint(x, y))"
        assert page.locator(f".series {cell}").evaluate(is_on_top, sitting.middle(f".series {cell}")), cell


def test_a_phone_on_its_side_shows_five_names(sit):
    sitting = sit(f"exec:{sys.executable} {STARTER}", device=SIDEWAYS)
    sitting.press("[data-key=seats-5]")
    for menu in sitting.page.locator(".chairs select").all()[1:]:
        menu.select_option("greedy")
    sitting.press("form .primary")
    sitting.play_until(".playable")
    names = sitting.page.locator(".seat .name")
    assert names.all_inner_texts() == ["Player 1", "starter.py", "greedy 1", "greedy 2", "greedy 3"]
    assert names.evaluate_all(CUT_SHORT) == []


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
def test_the_turtles_on_offer_can_be_read_on_a_phone(sit, locale):
    sitting = sit("--set", "deck.rainbow+=99", device=PHONE, locale=locale)
    sitting.lay(seats=2, people=1)
    sitting.play_until(".playable")
    sitting.pause()
    sitting.press("[data-card='rainbow+']")
    names = sitting.page.locator(".choice .name")
    expect(names).to_have_count(5)
    assert names.evaluate_all("all => all.map((name) => parseFloat(getComputedStyle(name).fontSize))") == [12] * 5
    assert names.evaluate_all(CUT_SHORT) == []


def test_a_slow_answer_shows_progress(sit):
    sitting = sit("greedy")
    held = []
    sitting.page.route("**/api/tables", lambda route: held.append(route))
    sitting.press("form .primary")
    expect(sitting.page.locator("[role=progressbar]")).to_be_visible()
    held.pop().continue_()
    sitting.page.wait_for_selector(".reveal")
    expect(sitting.page.locator("[role=progressbar]")).to_have_count(0)
