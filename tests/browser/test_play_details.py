"""What the page of `shell-sprint play` explains, remembers, animates and replays."""

import re

import pytest
from playing import sit_fixture  # noqa: F401
from playwright.sync_api import expect


@pytest.fixture
def deck(tmp_path):
    def rules_with(cards):
        path = tmp_path / "rules.toml"
        path.write_text("[deck]\n" + "".join(f'"{card}" = {copies}\n' for card, copies in cards.items()))
        return "--rules", path

    return rules_with


def test_a_blocked_card_says_why_and_a_forced_pass_is_explained(sit, deck):
    sitting = sit(*deck({"blue-": 10}))
    page = sitting.page
    sitting.lay(seats=2, people=1)
    sitting.play_until("[data-key=pass]")
    expect(page.locator(".prompt")).to_contain_text("you must pass")
    sitting.press(".blocked")
    expect(page.locator(".prompt")).to_have_text("Blue is on the start, and cannot go back.")
    sitting.press("[data-key=pass]")
    expect(page.locator(".side")).to_contain_text("The race stalled")
    expect(page.locator(".places li").first).to_contain_text("Turtles on the start tie")
    expect(page.locator(".news")).to_have_text("greedy: no card has a legal move, so the turn is passed.")


def test_a_tied_arrow_takes_a_turtle_from_the_track_and_a_lone_one_does_not_ask(sit, deck):
    sitting = sit(*deck({"arrow+": 20}))
    page = sitting.page
    sitting.lay(seats=2, people=2)
    for waiting, turtle in zip([5, 4, 3, 2], ["purple", "red", "blue", "green"], strict=True):
        sitting.play_until(".playable")
        sitting.press(".playable")
        expect(page.locator(".choice")).to_have_count(waiting)
        sitting.press(f".offered[data-turtle={turtle}]")
    sitting.play_until(".playable")
    sitting.press(".playable")
    expect(page.locator(".news")).to_have_text("Player 1: Yellow hops to stone 1, and climbs on Green.")
    sitting.wait()
    tower = ["purple", "red", "blue", "green", "yellow"]
    assert sitting.shown_board() == {turtle: (1, height) for height, turtle in enumerate(tower)}
    drawn = [page.locator(f"[data-turtle={turtle}] .rim").bounding_box()["y"] for turtle in tower]
    assert drawn == sorted(drawn, reverse=True)


def test_a_reload_or_another_language_loses_nothing_and_names_stay_text(sit):
    sitting = sit("--set", "stones=4")
    page, name = sitting.page, "<img src=x><b>&amp;"
    page.locator(".chairs input").fill(name)
    page.reload()
    expect(page.locator(".chairs input")).to_have_value(name)
    expect(page.locator(".chairs option[value=cheat]").first).to_contain_text("CHEAT")
    sitting.lay(seats=3, people=1)
    sitting.play_until(".piece:not([data-field='0'])")
    sitting.play_until(".playable")

    def screen():
        sitting.wait()
        return sitting.shown_board(), page.locator("main").inner_text(), page.locator(".hand").inner_html()

    before = screen()
    page.reload()
    assert screen() == before
    sitting.press("[data-key=language]")
    expect(page.locator(".prompt")).to_have_text("Ваш ход. Выберите карту.")
    sitting.press("[aria-label=Правила]")
    expect(page.locator("dialog")).to_contain_text("на дорожке 4 камня")
    page.keyboard.press("Escape")
    sitting.press("[data-key=language]")
    sitting.press("[aria-label=Menu]")
    sitting.press("text=Back to your game")
    assert screen() == before

    sitting.play_until(".places")
    assert name in page.locator(".places .name").all_inner_texts()
    page.goto(sitting.address + "#/log/0")
    expect(page.locator(".log .name").first).to_have_text(name)
    assert not any(url.endswith("/x") for url in sitting.requests)


def test_a_double_click_does_not_show_the_next_persons_turtle(sit):
    sitting = sit()
    page = sitting.page
    sitting.lay(seats=2, people=2)
    sitting.play_until(".role-card.up")
    sitting.press(".reveal button")
    expect(page.locator(".reveal h2")).to_have_text("For Player 2 alone")
    sitting.wait()
    page.locator(".reveal button").dispatch_event("click", {"detail": 2})
    page.wait_for_timeout(300)
    assert not any(url.endswith("/secrets/1") for url in sitting.requests)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_moves_are_animated_unless_motion_is_to_be_reduced(sit, deck, motion):
    sitting = sit(*deck({"red+": 20}), reduced_motion=motion)
    sitting.lay(seats=2, people=1, speed="normal")
    sitting.play_until(".playable")
    sitting.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        window.hops = 0;
        Element.prototype.animate = function (...details) {
            window.hops += this.matches(".piece");
            return animate.apply(this, details);
        };
    }""")
    sitting.press(".playable")
    sitting.wait()
    assert sitting.shown_board()["red"] == (2, 0)
    assert sitting.page.evaluate("hops") == (0 if motion == "reduce" else 2)


def test_a_hint_rates_every_move_and_is_gone_before_the_next_person(sit):
    sitting = sit()
    page = sitting.page
    sitting.lay(seats=3, people=2)
    sitting.play_until(".playable")
    sitting.press("[data-key=hint]")
    page.wait_for_selector(".beliefs")
    assert page.locator(".beliefs td:has-text('25%')").count() == 8
    assert page.locator(".rating").count() == page.locator(".playable").count()
    expect(page.locator(".beliefs .true")).to_have_count(0)
    sitting.play_until(".cover")
    expect(page.locator(".side")).to_be_empty()


@pytest.mark.parametrize("failure", ["no answer", "an error"])
def test_a_failed_hint_leaves_the_table_and_can_be_tried_again(sit, failure):
    sitting = sit()
    page = sitting.page
    sitting.lay(seats=2, people=1)
    sitting.play_until(".playable")
    error = {"status": 500, "json": {"error": "failed", "message": "Out of memory."}}
    page.route("**/hint/*", lambda route: route.abort() if failure == "no answer" else route.fulfill(**error), times=1)
    sitting.press("[data-key=hint]")
    cause = "Is shell-sprint play still running?" if failure == "no answer" else "Out of memory."
    expect(page.locator(".side .notice")).to_contain_text(cause)
    expect(page.locator(".playable").first).to_be_visible()
    sitting.press("text=Try again")
    page.wait_for_selector(".ratings")
    assert "Failed to load" in sitting.errors.pop()


@pytest.mark.parametrize(
    ("locale", "names"), [("en-GB", ["careless", "child", "greedy"]), ("ru-RU", ["Растяпа", "Малыш", "Жадина"])]
)
def test_a_newcomer_meets_easy_bots_with_plain_names(sit, locale, names):
    sitting = sit(locale=locale)
    page = sitting.page
    expect(page.locator(".chairs option:checked")).to_contain_text(names)
    assert not any("=" in label for label in page.locator(".chairs option").all_text_contents())
    sitting.press("form .primary")
    expect(page.locator(".seat .name").last).to_have_text(names[-1])
    assert page.locator(".seat .name").all_text_contents()[1:] == names


def test_open_roles_are_no_secret_to_the_tray_the_hint_or_a_screen_reader(sit):
    sitting = sit("--set", "roles=open", "--set", "stones=2")
    page, trays = sitting.page, set()

    def note_tray():
        trays.add(tuple(page.locator(".tray .role :is(small, b)").all_inner_texts()))

    sitting.lay(seats=3, people=2)
    sitting.play_until(".playable", note_tray)
    heard = page.locator(".seats").aria_snapshot()
    sitting.press("[data-key=hint]")
    page.wait_for_selector(".ratings")
    assert "%" not in page.locator(".side").inner_text()
    sitting.play_until(".cover")
    note_tray()
    sitting.play_until(".places")
    roles = [role.title() for role in sitting.verified_games()[0]["roles"]]
    assert trays == {("Player 1", roles[0]), ("Player 2", roles[1])}
    assert re.findall(r'img "owns (\w+)"', heard) == roles


@pytest.mark.parametrize("roles", ["secret", "open"])
def test_the_seats_show_their_turtles_from_the_start_only_if_the_roles_are_open(sit, roles):
    sitting = sit("--set", f"roles={roles}", "--set", "stones=2")
    sitting.lay(seats=3, people=1, bot="child")
    sitting.play_until(".playable")
    avatars = sitting.page.locator(".avatar")
    at_first = [avatar.inner_html() for avatar in avatars.all()]
    sitting.play_until(".places")
    at_last = [avatar.inner_html() for avatar in avatars.all()]
    assert len(set(at_last)) == 3 and (at_first == at_last) == (roles == "open")
    assert len(sitting.verified_games()) == 1
