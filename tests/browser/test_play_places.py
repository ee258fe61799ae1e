"""The page of `shell-sprint play` among several tabs, servers and logs, and on awkward screens."""

import sys
from pathlib import Path

import pytest
from playing import CUT_SHORT, DESKTOP, PHONE, POLL_TIME, SIDEWAYS, places_of, write_log
from playwright.sync_api import expect

STARTER = Path(__file__).resolve().parents[2] / "examples" / "starter.py"
PLAY_GAMES = """async (games) => {
    const { api } = await import("/js/api.js");
    let table = await api.table(location.hash.split("/")[2]);
    while (table.results.length < games) {
        if (table.phase !== "turn") table = await (table.phase === "over" ? api.next : api.ready)(table);
        else if (table.actor > 0) table = await api.bot(table);
        else {
            const held = (await api.secrets(table, 0)).hand.find(({ moves }) => moves.length);
            table = await api.move(table, held ? { card: held.card, turtle: held.moves[0].turtle } : null);
        }
    }
}"""


def test_back_leads_to_the_last_results_and_closes_the_rule_book(open_tab):
    tab = open_tab("--set", "stones=2")
    page = tab.page
    tab.start_table(seats=2, people=1)
    tab.play_until(".places")
    places = tab.shown_places()
    tab.press(".side footer .primary")
    page.wait_for_selector(".reveal")
    tab.play_until(".playable")
    tab.press("[aria-label=Rules]")
    page.go_back()
    page.wait_for_selector(".places")
    assert tab.shown_places() == places
    expect(page.locator("dialog")).to_have_count(0)


def test_two_tabs_each_keep_their_table(open_tab):
    tab = open_tab("greedy", "--set", "stones=2")
    other = tab.context.new_page()
    other.goto(tab.address)
    tab.page.bring_to_front()
    tab.start_table(seats=2, people=1, games=2)
    tab.play_until(".playable")
    other.click("form .primary")
    other.wait_for_selector(".reveal")
    tab.page.bring_to_front()
    tab.play_until(".places")


def test_a_new_game_hides_no_unfinished_series_and_giving_one_up_asks_first(open_tab):
    tab = open_tab("--set", "stones=2")
    page = tab.page
    for name in ["Ada", "Ben"]:
        tab.start_table(seats=2, people=1, games=3, names=[name])
        tab.play_until(".places")
        tab.press("[aria-label=Menu]")
    expect(page.locator(".resume")).to_contain_text(["Ben, greedy", "Ada, greedy"])
    tab.press(".resume a:has-text('Ada')")
    expect(page.locator(".series")).to_contain_text("Ada")
    tab.press("[aria-label=Menu]")

    for answer, left in [(lambda dialog: dialog.dismiss(), ["Ada", "Ben"]), (lambda dialog: dialog.accept(), ["Ben"])]:
        page.once("dialog", answer)
        tab.press(".resume:has-text('Ada') button")
        expect(page.locator(".resume")).to_have_count(len(left))
        expect(page.locator(".resume")).to_contain_text(left)


def test_a_full_server_gives_up_only_a_table_where_nothing_was_played(open_tab):
    tab = open_tab("greedy")
    tab.start_table(seats=2, people=1)
    tab.play_until(".piece:not([data-field='0'])")
    begun = tab.page.url
    tab.press("[aria-label=Menu]")
    for _ in range(32):
        tab.press("form .primary")
        tab.page.wait_for_selector(".reveal")
        tab.press("[aria-label=Menu]")
    assert len(tab.errors) == 1 and "429" in tab.errors.pop()
    tab.press(".resume a >> nth=-1")
    tab.wait()
    assert tab.page.url == begun


def test_an_open_menu_notices_another_server(open_tab):
    tab = open_tab()
    tab.page.wait_for_selector("form")
    tab.server.terminate()
    tab.server.communicate()
    tab.serve(tab.address.split(":")[2].rstrip("/"), ["new=greedy", "--set", "stones=3"])
    tab.elapse(POLL_TIME)
    expect(tab.page.locator(".players select").first).to_have_value("new", timeout=30_000)
    tab.press("form .primary")
    expect(tab.page.locator(".track .number")).to_have_count(3)
    tab.errors[:] = [error for error in tab.errors if "ERR_CONNECTION" not in error]


def test_a_game_goes_on_after_a_kill_in_its_own_tab_and_from_a_new_browser(open_tab):
    tab = open_tab("--set", "stones=3")
    tab.start_table(seats=2, people=1, names=["Ada"])
    tab.play_until(".piece:not([data-field='0'])")
    board = tab.shown_board()
    tab.server.kill()
    tab.server.communicate()
    tab.serve(tab.address.split(":")[2].rstrip("/"), ["--set", "stones=3"])
    with tab.page.expect_response("**/secrets/0"):
        tab.elapse(POLL_TIME)
    tab.wait()
    assert tab.shown_board() == board

    tab.page.evaluate("localStorage.removeItem('shell-sprint.1.tables')")
    tab.page.goto(tab.address)
    tab.press(".resume a:has-text('Ada')")
    tab.play_until(".places")
    (game,) = tab.verified_games()
    assert tab.shown_places() == places_of(game)
    tab.errors[:] = [error for error in tab.errors if "ERR_CONNECTION" not in error]


def test_a_log_says_what_it_lacks_and_has_its_own_rules_and_marks(open_tab, binary, tmp_path):
    write_log(binary, tmp_path / "games.jsonl", "spy=cheat:rollouts=4,guide=table", "greedy", "--set", "stones=3")
    tab = open_tab()
    page = tab.page
    tab.press("text=Watch the log")
    expect(page.locator(".log li").first.locator(".tag")).to_have_text("cheat")
    tab.press("[aria-label=Rules]")
    expect(page.locator("dialog")).to_contain_text("cross 3 stones")
    page.keyboard.press("Escape")
    page.locator("[type=number]").fill("99")
    page.keyboard.press("Enter")
    expect(page.locator(".notice")).to_have_text("The log has no game 99.")
    page.locator("[type=number]").fill("7")
    page.keyboard.press("Enter")
    expect(page.locator(".seat:has(.tag) .name")).to_have_text("spy")


@pytest.mark.parametrize("in_place", [False, True])
def test_a_log_that_is_replaced_is_not_misread(open_tab, binary, tmp_path, in_place):
    log = tmp_path / "games.jsonl"
    write_log(binary, log, "random", "greedy")
    tab = open_tab()
    tab.press("text=Watch the log")
    tab.page.wait_for_selector(".log li")
    write_log(binary, tmp_path / "other" if in_place else log, "random", "random", "random")
    if in_place:
        log.write_bytes((tmp_path / "other").read_bytes())
    tab.elapse(POLL_TIME)
    expect(tab.page.locator("[role=alert]")).to_contain_text("The log has been replaced", timeout=30_000)
    tab.press("text=Menu")
    expect(tab.page.locator("form .notice")).to_contain_text("The log has been replaced")
    tab.errors[:] = [error for error in tab.errors if "409" not in error]


def test_a_laptop_shows_the_score_and_every_place(open_tab):
    tab = open_tab("--set", "stones=2", device={"viewport": {"width": 1366, "height": 650}})
    tab.start_table(seats=5, people=1, games=3)
    tab.play_until(".places")
    footer = tab.page.locator(".side footer").bounding_box()
    for part in [".series", ".places"]:
        box = tab.page.locator(part).bounding_box()
        assert box["y"] + box["height"] <= footer["y"]


@pytest.mark.parametrize("device", [DESKTOP, PHONE])
def test_a_long_series_shows_its_latest_game_beside_the_names_and_totals(open_tab, device):
    tab = open_tab("--set", "stones=1", device=device)
    page = tab.page
    tab.start_table(seats=2, people=1, games=20)
    tab.wait()
    page.evaluate(PLAY_GAMES, 16)
    page.reload()
    page.locator(".series").scroll_into_view_if_needed()
    for cell in ["a:text-is('16')", "tr:last-child th", "tr:last-child .total"]:
        is_on_top = "(cell, [x, y]) => cell.contains(document.elementFromPoint(x, y))"
        assert page.locator(f".series {cell}").evaluate(is_on_top, tab.middle(f".series {cell}")), cell


def test_a_phone_on_its_side_shows_five_names(open_tab):
    tab = open_tab(f"exec:{sys.executable} {STARTER}", device=SIDEWAYS)
    tab.press("[data-key=seats-5]")
    for menu in tab.page.locator(".players select").all()[1:]:
        menu.select_option("greedy")
    tab.press("form .primary")
    tab.play_until(".playable")
    names = tab.page.locator(".seat .name")
    assert names.all_inner_texts() == ["Player 1", "starter.py", "greedy 1", "greedy 2", "greedy 3"]
    assert names.evaluate_all(CUT_SHORT) == []


@pytest.mark.parametrize("locale", ["en-GB", "ru-RU"])
def test_the_turtles_on_offer_can_be_read_on_a_phone(open_tab, locale):
    tab = open_tab("--set", "deck.rainbow+=99", device=PHONE, locale=locale)
    tab.start_table(seats=2, people=1)
    tab.play_until(".playable")
    tab.press("[data-card='rainbow+']")
    names = tab.page.locator(".choice .name")
    expect(names).to_have_count(5)
    assert names.evaluate_all("all => all.map((name) => parseFloat(getComputedStyle(name).fontSize))") == [12] * 5
    assert names.evaluate_all(CUT_SHORT) == []


def test_a_slow_answer_shows_progress(open_tab):
    tab = open_tab("greedy")
    held = []
    tab.page.route("**/api/tables", lambda route: held.append(route))
    tab.press("form .primary")
    expect(tab.page.locator("[role=progressbar]")).to_be_visible()
    held.pop().continue_()
    tab.page.wait_for_selector(".reveal")
    expect(tab.page.locator("[role=progressbar]")).to_have_count(0)
