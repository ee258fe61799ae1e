"""Whole games of `shell-sprint play` in Chromium: by mouse, by touch and by keyboard."""

from playing import PHONE, board_of, places_of
from playwright.sync_api import expect


def play_series(tab, games, before_each=lambda: None):
    """Checks each game's end, and then the series score, against the log."""
    for number in range(games):
        if number:
            tab.press(".side footer .primary")
            tab.page.wait_for_selector(".reveal")
        tab.play_until(".places", before_each)
        game = tab.verified_games()[number]
        assert tab.shown_places() == places_of(game)
        assert tab.shown_board() == board_of(game)
    totals = [0] * len(game["points"])
    for game in tab.verified_games():
        for player, points in zip(game["entrants"], game["points"], strict=True):
            totals[player] += points
    shown = tab.page.locator(".series .total").all_inner_texts()
    assert [float(total) for total in shown] == sorted(totals, reverse=True)
    expect(tab.page.locator(".headline")).to_contain_text("the series!")


def test_one_person_plays_a_series_against_bots_by_clicks(open_tab):
    tab = open_tab()
    tab.start_table(seats=4, people=1, bot="mc", games=2)
    play_series(tab, 2)

    tab.press(".side footer .primary")
    expect(tab.page.locator(".bar h1")).to_have_text("Game 1 of 2")


def test_three_people_and_two_bots_play_a_series_behind_a_cover(open_tab):
    tab = open_tab()
    page, seen = tab.page, []
    look = """() => ({
        covered: Boolean(document.querySelector(".uncover")),
        cards: document.querySelectorAll(".tray .paper").length,
        role: document.querySelector(".tray .role").dataset.role,
        name: document.querySelector(".seat[aria-current] .name").textContent,
        game: document.querySelector(".bar h1").textContent,
    })"""
    tab.start_table(seats=5, people=3, games=2, names=["Ada", "Ben", "Cleo"])
    play_series(tab, 2, lambda: seen.append(page.evaluate(look)))

    covered = [screen for screen in seen if screen["covered"]]
    assert len(covered) > 12
    assert all(screen["cards"] == 0 and screen["role"] is None for screen in covered)
    roles = {(screen["game"], screen["name"], screen["role"]) for screen in seen if screen["role"]}
    assert roles == {
        (f"Game {game['game'] + 1} of 2", game["bots"][seat], game["roles"][seat])
        for game in tab.verified_games()
        for seat in game["people"]
    }


def test_a_game_on_a_phone_by_touch_in_russian(open_tab):
    tab = open_tab(device=PHONE, locale="ru-RU")
    page = tab.page
    expect(page.locator("h1")).to_have_text("Панцирный спринт")
    off_screen = """() => [...document.querySelectorAll(".piece, .tray button, .seat, .bar .tool")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.right > 360 || box.bottom > 700 || (part.tagName === "BUTTON" && box.width < 40);
    }).length + document.documentElement.scrollWidth - 360"""

    def fits():
        assert page.evaluate(off_screen) == 0

    tab.start_table(seats=5, people=1)
    tab.play_until(".places", fits)
    assert tab.shown_places() == places_of(tab.verified_games()[0])
    expect(page.locator(".places li").last).to_be_in_viewport()


def test_a_game_by_keyboard_alone(open_tab):
    tab = open_tab("greedy", "--players", "3", "--set", "stones=4")
    page, keys = tab.page, tab.page.keyboard

    def tab_to(selector):
        for _ in range(30):
            keys.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab does not reach {selector}")

    page.wait_for_selector("form")
    tab_to(".bar select")
    keys.press("End")
    tab_to("[data-key=people-1]")
    keys.press("ArrowRight")
    tab_to("form .primary")
    keys.press("Enter")
    for press in range(1000):
        tab.wait()
        if page.locator(".places").count():
            break
        if page.locator(".choice").count() and press % 3 == 0:
            keys.press("Escape")
            expect(page.locator(".choice")).to_have_count(0)
        elif page.locator(".hand [data-card], .choice").count() and not page.locator("[data-key=pass]").count():
            for key in [str(press % 5 + 1)] if press % 2 else ["ArrowLeft", "Space"]:
                keys.press(key)
        elif page.locator("[data-key=pass]").count():
            tab_to("[data-key=pass]")
            keys.press("Enter")
        else:
            if not page.locator("button:focus").count():
                keys.press("Tab")
            keys.press("Enter")
    (game,) = tab.verified_games()
    assert game["people"] == [0, 1]
    assert tab.shown_places() == places_of(game)
