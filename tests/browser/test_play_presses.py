"""No press that was meant for one screen of `shell-sprint play` acts on the next."""

import pytest
from playing import DESKTOP, PHONE, SIDEWAYS, sit_fixture  # noqa: F401
from playwright.sync_api import expect

SCREENS = pytest.mark.parametrize("device", [DESKTOP, PHONE, SIDEWAYS], ids=["desktop", "phone", "sideways"])
# Any card in this deck is played by one press.
PLAIN_CARDS = [f"--set=deck.{card}=0" for card in ["colour-", "rainbow+", "rainbow-", "arrow+", "arrow++"]]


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
    sitting = sit(*PLAIN_CARDS)
    page = sitting.page
    sitting.lay(seats=3, people=3)
    sitting.play_until(".playable")
    page.locator(".playable").first.press("Enter")
    drum(sitting, "Enter")
    expect(page.locator(".cover")).to_have_text("Player 2: show my cards")
    for cover_again in [lambda: page.keyboard.press("Escape"), lambda: sitting.press(".hider")]:
        sitting.wait()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        drum(sitting, "Enter")
        expect(page.locator(".prompt")).to_have_text("Player 2, pick a card.")
        cover_again()
        expect(page.locator(".cover")).to_have_text("Player 2: show my cards")
        expect(page.locator(".tray .paper, .tray .role[data-role]")).to_have_count(0)


def test_the_next_persons_button_is_one_tab_away_and_never_has_the_focus(sit):
    sitting = sit(*PLAIN_CARDS)
    page = sitting.page
    sitting.lay(seats=2, people=2)
    for waiting in ["h2:has-text('For Player 2')", ".cover:has-text('Player 1')", ".cover:has-text('Player 2')"]:
        sitting.play_until(waiting)
        expect(page.locator("button:focus")).to_have_count(0)
        page.keyboard.press("Tab")
        expect(page.locator(".primary:focus")).to_contain_text("how my")


@SCREENS
def test_somebody_who_keeps_pressing_gets_one_step_further_and_no_more(sit, device):
    sitting = sit(*PLAIN_CARDS, device=device)
    page = sitting.page
    sitting.lay(seats=2, people=2)
    steps = [
        (".reveal button", "Hide it and pass on"),
        (".reveal button", "For Player 2 alone"),
        (".reveal button", "Open the track"),
        (".reveal button", "Player 1: show my cards"),
        (".cover", "Player 1, pick a card."),
        (".playable:nth-child(3)", "Player 2: show my cards"),
    ]
    for target, outcome in steps:
        point = sitting.middle(target)
        for _ in range(9):
            sitting.press_at(point)
            page.wait_for_timeout(250)
        expect(page.locator("main")).to_contain_text(outcome)
    assert sitting.moves_sent() == 1


def test_the_system_may_count_every_click_as_one_more_of_a_series(sit):
    sitting = sit()
    sitting.lay(seats=2, people=1)
    sitting.page.mouse.move(*sitting.middle(".reveal button"))
    for count in range(1, 10):
        sitting.page.mouse.down(click_count=count)
        sitting.page.mouse.up(click_count=count)
        sitting.page.wait_for_timeout(200)
    expect(sitting.page.locator(".role-card.up")).to_be_visible()


@pytest.mark.parametrize("gap", [400, 550])
def test_two_taps_on_show_my_cards_play_none(sit, gap):
    sitting = sit(*PLAIN_CARDS, device=PHONE)
    sitting.lay(seats=2, people=2)
    sitting.play_until(".cover")
    point = sitting.middle(".cover")
    for _ in range(2):
        sitting.press_at(point)
        sitting.page.wait_for_timeout(gap)
    expect(sitting.page.locator(".prompt")).to_have_text("Player 1, pick a card.")
    assert sitting.moves_sent() == 0


@SCREENS
def test_a_hint_moves_neither_the_cards_nor_its_button(sit, device):
    sitting = sit(device=device)
    sitting.lay(seats=4, people=1)
    sitting.play_until(".playable")

    def places():
        return sitting.middle("[data-key=hint]"), sitting.middle("[data-card]")

    before = places()
    for ratings in ["attached", "detached"]:
        sitting.press_at(before[0])
        sitting.page.wait_for_selector(".ratings", state=ratings)
        sitting.pause()
        assert places() == before
    assert sitting.moves_sent() == 0


@pytest.mark.parametrize("how", ["digit", "click"])
def test_a_double_press_of_a_rainbow_chooses_no_turtle(sit, how):
    sitting = sit("--set", "deck.rainbow+=200")
    page = sitting.page
    sitting.lay(seats=2, people=1)
    sitting.play_until("[data-key=card-3][data-card='rainbow+']")
    sitting.pause()
    x, y = sitting.middle("[data-key=card-3]")
    press = (lambda: page.keyboard.press("4")) if how == "digit" else (lambda: sitting.press_at((x + 35, y)))
    press()
    page.wait_for_timeout(150)
    press()
    sitting.pause()
    assert (page.locator(".choice").count(), sitting.moves_sent()) == (5, 0)
    with page.expect_request("**/move"):
        press()


def test_two_different_digits_are_taken_at_once(sit):
    sitting = sit("--set", "deck.rainbow+=200")
    sitting.lay(seats=2, people=1)
    sitting.play_until("[data-key=card-2][data-card='rainbow+']")
    with sitting.page.expect_request("**/move") as sent:
        sitting.page.keyboard.type("31")
    assert sent.value.post_data_json["play"] == {"card": "rainbow+", "turtle": "red"}


@SCREENS
def test_a_double_press_on_rules_leaves_them_open(sit, device):
    sitting = sit(device=device)
    page = sitting.page
    page.dblclick("[aria-label=Rules]")
    expect(page.locator("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("button[aria-label=Rules]").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_be_visible()


def test_a_late_enter_plays_no_card_and_leaves_the_results(sit):
    sitting = sit("--set", "stones=2")
    page = sitting.page
    sitting.lay(seats=2, people=1)
    sitting.play_until(".playable")
    page.keyboard.press("Enter")
    page.wait_for_timeout(300)
    assert sitting.moves_sent() == 0 and not page.locator(".choice").count()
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
