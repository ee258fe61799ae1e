"""Whole games of `shell-sprint play` in Chromium: by mouse, by touch and by keyboard."""

from playing import PHONE, board_of, places_of, sit_fixture  # noqa: F401
from playwright.sync_api import expect


def play_series(sitting, games, before_each=lambda: None):
    """Checks each game's end, and then the series score, against the log."""
    for number in range(games):
        if number:
            sitting.press(".side footer .primary")
            sitting.page.wait_for_selector(".reveal")
        sitting.play_until(".places", before_each)
        game = sitting.verified_games()[number]
        assert sitting.shown_places() == places_of(game)
        assert sitting.shown_board() == board_of(game)
    totals = [0] * len(game["points"])
    for game in sitting.verified_games():
        for player, points in zip(game["entrants"], game["points"], strict=True):
            totals[player] += points
    shown = sitting.page.locator(".series .total").all_inner_texts()
    assert [float(total) for total in shown] == sorted(totals, reverse=True)
    expect(sitting.page.locator(".headline")).to_contain_text("the series!")


def test_one_person_plays_a_series_against_bots_by_clicks(sit):
    sitting = sit()
    sitting.lay(seats=4, people=1, bot="mc", games=2)
    play_series(sitting, 2)

    sitting.press(".side footer .primary")
    expect(sitting.page.locator(".bar h1")).to_have_text("Game 1 of 2")


def test_three_people_and_two_bots_play_a_series_behind_a_cover(sit):
    sitting = sit()
    page, seen = sitting.page, []
    look = """() => ({
        covered: Boolean(document.querySelector(".cover")),
        cards: document.querySelectorAll(".tray .paper").length,
        role: document.querySelector(".tray .role").dataset.role,
        name: document.querySelector(".seat[aria-current] .name").textContent,
        game: document.querySelector(".bar h1").textContent,
    })"""
    sitting.lay(seats=5, people=3, games=2, names=["Ada", "Ben", "Cleo"])
    play_series(sitting, 2, lambda: seen.append(page.evaluate(look)))

    covered = [screen for screen in seen if screen["covered"]]
    assert len(covered) > 12
    assert all(screen["cards"] == 0 and screen["role"] is None for screen in covered)
    roles = {(screen["game"], screen["name"], screen["role"]) for screen in seen if screen["role"]}
    assert roles == {
        (f"Game {game['game'] + 1} of 2", game["bots"][seat], game["roles"][seat])
        for game in sitting.verified_games()
        for seat in game["people"]
    }


def test_a_game_on_a_phone_by_touch_in_russian(sit):
    sitting = sit(device=PHONE, locale="ru-RU")
    page = sitting.page
    expect(page.locator("h1")).to_have_text("Панцирный спринт")
    off_screen = """() => [...document.querySelectorAll(".piece, .tray button, .seat, .bar .tool")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.right > 360 || box.bottom > 700 || (part.tagName === "BUTTON" && box.width < 40);
    }).length + document.documentElement.scrollWidth - 360"""

    def fits():
        assert page.evaluate(off_screen) == 0

    sitting.lay(seats=5, people=1)
    sitting.play_until(".places", fits)
    assert sitting.shown_places() == places_of(sitting.verified_games()[0])
    expect(page.locator(".places li").last).to_be_in_viewport()


def test_a_game_by_keyboard_alone(sit):
    sitting = sit("greedy", "--players", "3", "--set", "stones=4")
    page, keys = sitting.page, sitting.page.keyboard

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
        sitting.wait()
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
    (game,) = sitting.verified_games()
    assert game["people"] == [0, 1]
    assert sitting.shown_places() == places_of(game)
