"""No press that was meant for one screen of `shell-sprint play` acts on the next."""

import pytest
from playing import sit_fixture  # noqa: F401
from playwright.sync_api import expect


def drum(sitting, how):
    """Goes on pressing for longer than any screen takes to come."""
    for _ in range(10):
        sitting.page.wait_for_timeout(150)
        if how == "click":
            sitting.page.mouse.down()
            sitting.page.mouse.up()
        else:
            sitting.page.keyboard.press(how)


@pytest.mark.parametrize("how", ["Enter", "Space", "click"])
def test_pressing_on_does_not_show_the_next_persons_turtle(sit, how):
    sitting = sit()
    sitting.lay(seats=3, people=3)
    sitting.play_until(".role-card.up")
    sitting.press(".reveal button")
    drum(sitting, how)
    expect(sitting.page.locator(".reveal h2")).to_have_text("For Player 2 alone")
    assert not any(url.endswith("/secrets/1") for url in sitting.requests)


def test_nor_their_hand_which_can_be_covered_again(sit):
    sitting = sit("--set", "deck.rainbow+=0", "--set", "deck.arrow+=0", "--set", "deck.arrow++=0")
    page = sitting.page
    sitting.lay(seats=3, people=3)
    sitting.play_until(".playable")
    page.locator(".playable").first.press("Enter")
    drum(sitting, "Enter")
    expect(page.locator(".cover")).to_have_text("Player 2: show my cards")
    for cover_again in [lambda: page.keyboard.press("Escape"), lambda: sitting.press(".hider")]:
        sitting.wait()
        page.keyboard.press("Enter")
        drum(sitting, "Enter")
        expect(page.locator(".prompt")).to_have_text("Player 2, pick a card.")
        cover_again()
        expect(page.locator(".cover")).to_have_text("Player 2: show my cards")
        expect(page.locator(".tray .paper, .tray .role[data-role]")).to_have_count(0)


def test_a_late_enter_plays_no_card_and_leaves_the_results(sit):
    sitting = sit("--set", "stones=2")
    page = sitting.page
    sitting.lay(seats=2, people=1)
    sitting.play_until(".playable")
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)
    assert not any(url.endswith("/move") for url in sitting.requests) and not page.locator(".choice").count()
    sitting.play_until(".places")
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)
    expect(page.locator(".places")).to_be_visible()


def test_keys_work_on_after_a_change_of_speed_or_language(sit):
    sitting = sit()
    page = sitting.page
    for other in ["EN", "RU"]:
        page.locator("[data-key=language]").press("Enter")
        expect(page.locator("[data-key=language]:focus")).to_have_text(other)
    sitting.lay(seats=2, people=1)
    sitting.play_until(".playable")
    page.locator(".bar select").press("ArrowUp")
    page.keyboard.press("h")
    expect(page.locator("[data-key=hint]")).to_have_attribute("aria-pressed", "true")
