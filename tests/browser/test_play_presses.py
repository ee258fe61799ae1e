"""No press that was meant for one screen of `shell-sprint play` acts on the next."""

import pytest
from playing import DESKTOP, PHONE, SIDEWAYS
from playwright.sync_api import expect

SCREENS = pytest.mark.parametrize("device", [DESKTOP, PHONE, SIDEWAYS], ids=["desktop", "phone", "sideways"])
# Any card in this deck is played by one press.
PLAIN_CARDS = [f"--set=deck.{card}=0" for card in ["colour-", "rainbow+", "rainbow-", "arrow+", "arrow++"]]


def keep_pressing(tab, how):
    """Goes on pressing for longer than any screen takes to come."""
    for _ in range(10):
        tab.elapse(150)
        if how == "click":
            tab.page.mouse.down()
            tab.page.mouse.up()
        else:
            tab.page.keyboard.press(how)


@pytest.mark.parametrize("how", ["Enter", "Space", "click"])
def test_pressing_on_does_not_show_the_next_persons_turtle(open_tab, how):
    tab = open_tab()
    tab.start_table(seats=3, people=3)
    tab.play_until(".role-card.up")
    tab.press(".reveal button")
    keep_pressing(tab, how)
    expect(tab.page.locator(".reveal h2")).to_have_text("For Player 2 alone")
    assert not any(url.endswith("/secrets/1") for url in tab.requests)


def test_nor_their_hand_which_can_be_covered_again(open_tab):
    tab = open_tab(*PLAIN_CARDS)
    page = tab.page
    tab.start_table(seats=3, people=3)
    tab.play_until(".playable")
    page.locator(".playable").first.press("Enter")
    keep_pressing(tab, "Enter")
    expect(page.locator(".uncover")).to_have_text("Player 2: show my cards")
    for cover_again in [lambda: page.keyboard.press("Escape"), lambda: tab.press(".cover-again")]:
        tab.wait()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        keep_pressing(tab, "Enter")
        expect(page.locator(".prompt")).to_have_text("Player 2, pick a card.")
        cover_again()
        expect(page.locator(".uncover")).to_have_text("Player 2: show my cards")
        expect(page.locator(".tray .paper, .tray .role[data-role]")).to_have_count(0)


def test_the_next_persons_button_is_one_tab_away_and_never_has_the_focus(open_tab):
    tab = open_tab(*PLAIN_CARDS)
    page = tab.page
    tab.start_table(seats=2, people=2)
    for waiting in ["h2:has-text('For Player 2')", ".uncover:has-text('Player 1')", ".uncover:has-text('Player 2')"]:
        tab.play_until(waiting)
        expect(page.locator("button:focus")).to_have_count(0)
        page.keyboard.press("Tab")
        expect(page.locator(".primary:focus")).to_contain_text("how my")


@SCREENS
def test_somebody_who_keeps_pressing_gets_one_step_further_and_no_more(open_tab, device):
    tab = open_tab(*PLAIN_CARDS, device=device)
    page = tab.page
    tab.start_table(seats=2, people=2)
    steps = [
        (".reveal button", "Hide it and pass on"),
        (".reveal button", "For Player 2 alone"),
        (".reveal button", "Open the track"),
        (".reveal button", "Player 1: show my cards"),
        (".uncover", "Player 1, pick a card."),
        (".playable:nth-child(3)", "Player 2: show my cards"),
    ]
    for target, outcome in steps:
        point = tab.middle(target)
        for _ in range(9):
            tab.press_at(point)
            tab.elapse(250)
        expect(page.locator("main")).to_contain_text(outcome)
    assert tab.moves_sent() == 1


def test_the_system_may_count_every_click_as_one_more_of_a_series(open_tab):
    tab = open_tab()
    tab.start_table(seats=2, people=1)
    tab.page.mouse.move(*tab.middle(".reveal button"))
    for count in range(1, 10):
        tab.page.mouse.down(click_count=count)
        tab.page.mouse.up(click_count=count)
        tab.elapse(200)
    expect(tab.page.locator(".role-card.up")).to_be_visible()


@pytest.mark.parametrize("gap", [400, 550])
def test_two_taps_on_show_my_cards_play_none(open_tab, gap):
    tab = open_tab(*PLAIN_CARDS, device=PHONE)
    tab.start_table(seats=2, people=2)
    tab.play_until(".uncover")
    point = tab.middle(".uncover")
    tab.stop_clock()
    for _ in range(2):
        tab.press_at(point)
        tab.elapse(gap)
    expect(tab.page.locator(".prompt")).to_have_text("Player 1, pick a card.")
    assert tab.moves_sent() == 0


@SCREENS
def test_a_hint_moves_neither_the_cards_nor_its_button(open_tab, device):
    tab = open_tab(device=device)
    tab.start_table(seats=4, people=1)
    tab.play_until(".playable")

    def places():
        return tab.middle("[data-key=hint]"), tab.middle("[data-card]")

    before = places()
    for ratings in ["attached", "detached"]:
        tab.press_at(before[0])
        tab.page.wait_for_selector(".ratings", state=ratings)
        tab.elapse()
        # The browser counts a double tap in real time, which the page's clock does not skip.
        tab.page.wait_for_timeout(600)
        assert places() == before
    assert tab.moves_sent() == 0


@pytest.mark.parametrize("how", ["digit", "click"])
def test_a_double_press_of_a_rainbow_chooses_no_turtle(open_tab, how):
    tab = open_tab("--set", "deck.rainbow+=200")
    page = tab.page
    tab.start_table(seats=2, people=1)
    tab.play_until("[data-key=card-3][data-card='rainbow+']")
    tab.stop_clock()
    x, y = tab.middle("[data-key=card-3]")
    press = (lambda: page.keyboard.press("4")) if how == "digit" else (lambda: tab.press_at((x + 35, y)))
    press()
    tab.elapse(150)
    press()
    tab.elapse()
    assert (page.locator(".choice").count(), tab.moves_sent()) == (5, 0)
    with page.expect_request("**/move"):
        press()


def test_two_different_digits_are_taken_at_once(open_tab):
    tab = open_tab("--set", "deck.rainbow+=200")
    tab.start_table(seats=2, people=1)
    tab.play_until("[data-key=card-2][data-card='rainbow+']")
    with tab.page.expect_request("**/move") as sent:
        tab.page.keyboard.type("31")
    assert sent.value.post_data_json["play"] == {"card": "rainbow+", "turtle": "red"}


@SCREENS
def test_a_double_press_on_rules_leaves_them_open(open_tab, device):
    tab = open_tab(device=device)
    page = tab.page
    page.dblclick("[aria-label=Rules]")
    expect(page.locator("dialog")).to_be_visible()
    page.keyboard.press("Escape")
    page.locator("button[aria-label=Rules]").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_be_visible()


def test_a_late_enter_plays_no_card_and_leaves_the_results(open_tab):
    tab = open_tab("--set", "stones=2")
    page = tab.page
    tab.start_table(seats=2, people=1)
    tab.play_until(".playable")
    page.keyboard.press("Enter")
    tab.elapse(300)
    assert tab.moves_sent() == 0 and not page.locator(".choice").count()
    tab.play_until(".places")
    page.keyboard.press("Enter")
    tab.elapse(300)
    expect(page.locator(".places")).to_be_visible()


def test_keys_work_on_after_a_change_of_speed_or_language(open_tab):
    tab = open_tab()
    page = tab.page
    for other in ["EN", "RU"]:
        page.locator("[data-key=language]").press("Enter")
        expect(page.locator("[data-key=language]:focus")).to_have_text(other)
    tab.start_table(seats=2, people=1)
    tab.play_until(".playable")
    page.locator(".bar select").press("ArrowUp")
    page.keyboard.press("h")
    expect(page.locator("[data-key=hint]")).to_have_attribute("aria-pressed", "true")
