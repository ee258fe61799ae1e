"""A game with custom cards and stones, by touch at phone width."""

import pytest
from playing import PHONE, SIX_CARDS, board_of, places_of
from playwright.sync_api import expect

LOOK = """() => ({
    offScreen: [...document.querySelectorAll(".piece, .tray button, .tray .prompt")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.left < 0 || box.right > 360 || box.top < 0 || box.bottom > 700;
    }).length,
    missingArt: [...document.querySelectorAll("use")]
        .filter((use) => !document.querySelector(use.getAttribute("href"))).length,
    explanation: document.querySelector(".prompt small")?.textContent,
})"""


@pytest.mark.parametrize(("locale", "speed", "word"), [("en-GB", "instant", "turtle"), ("ru-RU", "fast", "черепах")])
def test_a_whole_game_with_custom_cards_that_each_say_what_they_do(open_tab, locale, speed, word):
    mostly_custom = [f"--set={it}" for it in ["deck.barge=10", "deck.colour+=0", "deck.colour-=0", "finishers=1"]]
    tab, screens = open_tab("--rules", SIX_CARDS, *mostly_custom, device=PHONE, locale=locale), []
    tab.start_table(seats=3, people=1, speed=speed)
    tab.play_until(".places", lambda: screens.append({"move": tab.moves_sent(), **tab.page.evaluate(LOOK)}))

    game = tab.verified_games()[0]
    assert (tab.shown_places(), tab.shown_board()) == (places_of(game), board_of(game))
    assert not any(screen["offScreen"] or screen["missingArt"] for screen in screens)
    own = [move.get("card", "+") for move in game["moves"][game["people"][0] :: 3]]
    explained = {screen["move"]: screen["explanation"] for screen in screens if screen.get("explanation")}
    assert list(explained) == [number for number, card in enumerate(own) if card[-1] not in "+-"] != []
    assert all(word in text.lower() for text in explained.values())


def test_the_rule_book_explains_each_card_and_stone(open_tab):
    tab = open_tab("--rules", SIX_CARDS, "--set", "cabbage=locked", device=PHONE)
    tab.press(".bar [aria-label=Rules]")
    names = tab.page.locator(".explained bdi")
    expect(names).to_have_text(
        ["barge", "climb", "dive", "shake", "slip", "trip", *(f"Stone {n}" for n in (2, 4, 6, 8))]
    )
    expect(tab.page.locator(".rulebook")).to_contain_text("no card can be played on it")
