"""What the page of `shell-sprint play` explains, remembers, animates and replays."""

import re

import pytest
from playwright.sync_api import expect

# Lists in `hops` each turtle that is animated from now on.
NOTE_HOPS = """() => {
    const animate = Element.prototype.animate;
    window.hops = [];
    Element.prototype.animate = function (...details) {
        if (this.matches(".piece")) window.hops.push(this.dataset.turtle);
        return animate.apply(this, details);
    };
}"""
# They are in the track's own units, since the track is scaled anew when the tray under it changes.
CENTRES = """all => all.map((part) => {
    const { x, y, width, height } = part.getBoundingClientRect();
    const toTrack = part.closest(".track").getScreenCTM().inverse();
    const centre = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toTrack);
    return [Math.round(centre.x), Math.round(centre.y)];
})"""


@pytest.fixture
def deck(tmp_path):
    def rules_with(cards):
        path = tmp_path / "rules.toml"
        path.write_text("[deck]\n" + "".join(f'"{card}" = {copies}\n' for card, copies in cards.items()))
        return "--rules", path

    return rules_with


def test_a_blocked_card_says_why_and_a_forced_pass_is_explained(open_tab, deck):
    tab = open_tab(*deck({"blue-": 10}))
    page = tab.page
    tab.start_table(seats=2, people=1)
    tab.play_until("[data-key=pass]")
    expect(page.locator(".prompt")).to_contain_text("you must pass")
    tab.press(".blocked")
    expect(page.locator(".prompt")).to_have_text("Blue is on the start, and cannot go back.")
    tab.press("[data-key=pass]")
    expect(page.locator(".side")).to_contain_text("The race stalled")
    expect(page.locator(".places li").first).to_contain_text("Turtles on the start tie")
    expect(page.locator(".news")).to_have_text("greedy: no card has a legal move, so the turn is passed.")


def test_a_tied_arrow_takes_a_turtle_from_the_track_and_a_lone_one_does_not_ask(open_tab, deck):
    tab = open_tab(*deck({"arrow+": 20}))
    page = tab.page
    tab.start_table(seats=2, people=2)
    for waiting, turtle in zip([5, 4, 3, 2], ["purple", "red", "blue", "green"], strict=True):
        tab.play_until(".playable")
        tab.press(".playable")
        expect(page.locator(".choice")).to_have_count(waiting)
        tab.press(f".offered[data-turtle={turtle}]")
    tab.play_until(".playable")
    tab.press(".playable")
    expect(page.locator(".news")).to_have_text("Player 1: Yellow hops to stone 1, and climbs on Green.")
    tab.wait()
    tower = ["purple", "red", "blue", "green", "yellow"]
    assert tab.shown_board() == {turtle: (1, height) for height, turtle in enumerate(tower)}
    drawn = [page.locator(f"[data-turtle={turtle}] .rim").bounding_box()["y"] for turtle in tower]
    assert drawn == sorted(drawn, reverse=True)


def test_a_reload_or_another_language_loses_nothing_and_names_stay_text(open_tab):
    tab = open_tab("--set", "stones=4")
    page, name = tab.page, "<img src=x><b>&amp;"
    page.locator(".players input").fill(name)
    page.reload()
    expect(page.locator(".players input")).to_have_value(name)
    expect(page.locator(".players option[value=cheat]").first).to_contain_text("CHEAT")
    tab.start_table(seats=3, people=1)
    tab.play_until(".piece:not([data-field='0'])")
    tab.play_until(".playable")

    def screen():
        tab.wait()
        return tab.shown_board(), page.locator("main").inner_text(), page.locator(".hand").inner_html()

    before = screen()
    page.reload()
    assert screen() == before
    tab.press("[data-key=language]")
    expect(page.locator(".prompt")).to_have_text("Ваш ход. Выберите карту.")
    tab.press("[aria-label=Правила]")
    expect(page.locator("dialog")).to_contain_text("на дорожке 4 камня")
    page.keyboard.press("Escape")
    tab.press("[data-key=language]")
    tab.press("[aria-label=Menu]")
    tab.press("text=Back to your game")
    assert screen() == before

    tab.play_until(".places")
    assert name in page.locator(".places .name").all_inner_texts()
    page.goto(tab.address + "#/log/0")
    expect(page.locator(".log .name").first).to_have_text(name)
    assert not any(url.endswith("/x") for url in tab.requests)


def test_a_double_click_does_not_show_the_next_persons_turtle(open_tab):
    tab = open_tab()
    page = tab.page
    tab.start_table(seats=2, people=2)
    tab.play_until(".role-card.up")
    tab.press(".reveal button")
    expect(page.locator(".reveal h2")).to_have_text("For Player 2 alone")
    tab.wait()
    page.locator(".reveal button").dispatch_event("click", {"detail": 2})
    tab.elapse(300)
    assert not any(url.endswith("/secrets/1") for url in tab.requests)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_moves_are_animated_unless_motion_is_to_be_reduced(open_tab, deck, motion):
    tab = open_tab(*deck({"red+": 20}), reduced_motion=motion)
    tab.start_table(seats=2, people=1, speed="normal")
    tab.play_until(".playable")
    tab.page.evaluate(NOTE_HOPS)
    tab.press(".playable")
    tab.wait()
    assert tab.shown_board()["red"] == (2, 0)
    assert tab.page.evaluate("hops.length") == (0 if motion == "reduce" else 2)


def test_a_rider_is_previewed_carried_and_named_as_the_server_says(open_tab, deck):
    tab = open_tab(*deck({"rainbow+": 20}))
    page = tab.page
    tab.start_table(seats=2, people=2)
    for turtle in ["red", "green"]:
        tab.play_until(".playable")
        tab.press(".playable")
        tab.press(f".choice[data-key={turtle}]")
    tab.play_until(".playable")
    page.select_option(".bar select", "fast")
    page.evaluate(NOTE_HOPS)
    tab.press(".playable")
    page.hover(".choice[data-key=red]")
    previewed = page.locator(".ghost .rim").evaluate_all(CENTRES)
    tab.press(".choice[data-key=red]")
    tab.wait()
    assert page.evaluate("hops") == ["red", "green"]
    assert [tab.shown_board()[turtle] for turtle in ["red", "green"]] == [(2, 0), (2, 1)]
    assert page.locator(".piece[data-field='2'] .rim").evaluate_all(CENTRES) == previewed
    expect(page.locator(".news")).to_have_text("Player 1: Red hops to stone 2, carrying Green.")


def test_a_hint_rates_every_move_and_is_gone_before_the_next_person(open_tab):
    tab = open_tab()
    page = tab.page
    tab.start_table(seats=3, people=2)
    tab.play_until(".playable")
    tab.press("[data-key=hint]")
    page.wait_for_selector(".beliefs")
    assert page.locator(".beliefs td:has-text('25%')").count() == 8
    assert page.locator(".rating").count() == page.locator(".playable").count()
    expect(page.locator(".beliefs .true")).to_have_count(0)
    tab.play_until(".uncover")
    expect(page.locator(".side")).to_be_empty()


@pytest.mark.parametrize("failure", ["no answer", "an error"])
def test_a_failed_hint_leaves_the_table_and_can_be_tried_again(open_tab, failure):
    tab = open_tab()
    page = tab.page
    tab.start_table(seats=2, people=1)
    tab.play_until(".playable")
    error = {"status": 500, "json": {"error": "failed", "message": "Out of memory."}}
    page.route("**/hint/*", lambda route: route.abort() if failure == "no answer" else route.fulfill(**error), times=1)
    tab.press("[data-key=hint]")
    cause = "Is shell-sprint play still running?" if failure == "no answer" else "Out of memory."
    expect(page.locator(".side .notice")).to_contain_text(cause)
    expect(page.locator(".playable").first).to_be_visible()
    tab.press("text=Try again")
    page.wait_for_selector(".ratings")
    assert "Failed to load" in tab.errors.pop()


@pytest.mark.parametrize(
    ("locale", "names"), [("en-GB", ["careless", "child", "greedy"]), ("ru-RU", ["Растяпа", "Малыш", "Жадина"])]
)
def test_a_newcomer_meets_easy_bots_with_plain_names(open_tab, locale, names):
    tab = open_tab(locale=locale)
    page = tab.page
    expect(page.locator(".players option:checked")).to_contain_text(names)
    assert not any("=" in label for label in page.locator(".players option").all_text_contents())
    tab.press("form .primary")
    expect(page.locator(".seat .name").last).to_have_text(names[-1])
    assert page.locator(".seat .name").all_text_contents()[1:] == names


def test_open_roles_are_no_secret_to_the_tray_the_hint_or_a_screen_reader(open_tab):
    tab = open_tab("--set", "roles=open", "--set", "stones=2")
    page, trays = tab.page, set()

    def note_tray():
        trays.add(tuple(page.locator(".tray .role :is(small, b)").all_inner_texts()))

    tab.start_table(seats=3, people=2)
    tab.play_until(".playable", note_tray)
    heard = page.locator(".seats").aria_snapshot()
    tab.press("[data-key=hint]")
    page.wait_for_selector(".ratings")
    assert "%" not in page.locator(".side").inner_text()
    tab.play_until(".uncover")
    note_tray()
    tab.play_until(".places")
    roles = [role.title() for role in tab.verified_games()[0]["roles"]]
    assert trays == {("Player 1", roles[0]), ("Player 2", roles[1])}
    assert re.findall(r'img "owns (\w+)"', heard) == roles


@pytest.mark.parametrize("roles", ["secret", "open"])
def test_the_seats_show_their_turtles_from_the_start_only_if_the_roles_are_open(open_tab, roles):
    tab = open_tab("--set", f"roles={roles}", "--set", "stones=2")
    tab.start_table(seats=3, people=1, bot="child")
    tab.play_until(".playable")
    avatars = tab.page.locator(".avatar")
    at_first = [avatar.inner_html() for avatar in avatars.all()]
    tab.play_until(".places")
    at_last = [avatar.inner_html() for avatar in avatars.all()]
    assert len(set(at_last)) == 3 and (at_first == at_last) == (roles == "open")
    assert len(tab.verified_games()) == 1
