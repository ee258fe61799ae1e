"""report.html of every command, as Chromium lays it out on a phone, on a desktop and on paper."""

import json
import shlex
import subprocess

import pytest

HOSTILE = "</title></svg><script>alert(1)</script><b>'&amp;"
LONG = "W" * 90
DESIGN = "--bot greedy --games 4k"

# Each command, and the kinds of chart that its report must hold.
INTERVALS, HISTOGRAM, LINES, HEAT_MAP = ".intervals", ".plot[aria-label*=histogram]", ".plot polyline", "table.heat"
REPORTS = {
    "run": ("run random greedy second=greedy --games 3k --series 3", [INTERVALS, HISTOGRAM, HEAT_MAP]),
    "labels": (f"run {shlex.quote(HOSTILE)}=greedy {LONG}=random {'亀' * 40}=random --games 300", [HEAT_MAP]),
    "fifty bots": ("run --players 2 --games 60 " + " ".join(f"bot-{n}=random" for n in range(50)), [INTERVALS]),
    "compare": (f"compare {shlex.quote(HOSTILE)}=greedy {LONG}=random --players all", [INTERVALS]),
    "tune": ("tune mc:rollouts=8 --vary rounds=1..3 --games 40 --players 2", [LINES]),
    "balance": (f"balance {DESIGN} --set deck.red-=5", [INTERVALS, HISTOGRAM]),
    "against": (f"balance {DESIGN} --players all --against classic", [INTERVALS, HISTOGRAM, LINES]),
    "stalls": (f"balance {DESIGN} --set deck.colour-=9 --set max_turns=200", [HISTOGRAM]),
    "sweep": (f"sweep {DESIGN} --vary stones=4,5,6,12,24", [LINES]),
    "grid": (f"sweep {DESIGN} --vary hand=4,5 --vary stones=2..14", [HEAT_MAP]),
    "search": (f"search {DESIGN} --goal turns=30 --goal stalls=..1% --vary deck.colour+=3..7", [INTERVALS, HISTOGRAM]),
    "table": (f"balance {DESIGN} --table child --table {LONG}=greedy --table greedy:mistakes=0.2", [INTERVALS]),
    "secrets": ("balance --games 300 --trainings 2 --no-card-values", [LINES]),
    "sweep sizes": (f"sweep {DESIGN} --vary stones=4,6,8 --players all", [LINES]),
    "search sizes": (f"search {DESIGN} --goal minutes=..1 --vary deck.colour+=4..6 --players all", [INTERVALS]),
    "series": (f"series {LONG}=greedy random --points 3,2 --points 1 --games 4k", [LINES]),
}

PHONE, TABLET, DESKTOP = 360, 720, 1200
# A4 less its margins, in CSS pixels.
PAPER = 680

# Each visible piece of text with its size and colours, and whether it lies in a table that scrolls.
# They come as JSON text, which Python reads many times faster than Playwright's own encoding.
TEXTS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), texts = [];
    const behind = (element) => {
        const colour = getComputedStyle(element).backgroundColor;
        return colour === "rgba(0, 0, 0, 0)" ? behind(element.parentElement) : colour;
    };
    while (walker.nextNode()) {
        const node = walker.currentNode, element = node.parentElement, range = document.createRange();
        range.selectNode(node);
        const box = range.getBoundingClientRect(), style = getComputedStyle(element);
        if (node.data.trim() && box.width > 0) texts.push({
            text: node.data, left: box.left, right: box.right, size: parseFloat(style.fontSize),
            colour: style.color, behind: behind(element), scrolls: !!element.closest(".scroll"),
        });
    }
    return JSON.stringify(texts);
}"""

OVERLAPPING_TICKS = """() => [...document.querySelectorAll(".ticks")].flatMap((axis) => {
    const ticks = [...axis.children].filter((tick) => tick.offsetWidth > 0);
    const box = (tick) => tick.getBoundingClientRect();
    return ticks.slice(1).filter((tick, at) => box(tick).left < box(ticks[at]).right).map((tick) => tick.textContent);
})"""

BROKEN_FLAGS = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) for (const flag of walker.currentNode.data.matchAll(/(?<!\\S)--[a-z-]+/g)) {
        const range = document.createRange();
        range.setStart(walker.currentNode, flag.index);
        range.setEnd(walker.currentNode, flag.index + flag[0].length);
        if (range.getClientRects().length > 1) broken.push(flag[0]);
    }
    return broken;
}"""


def play(binary, words, folder):
    subprocess.run([binary, *words], cwd=folder, check=True, capture_output=True)
    results = json.loads((folder / "out" / "results.json").read_text(encoding="utf-8"))
    del results["run"]
    return results


@pytest.fixture(scope="module", params=REPORTS)
def report(request, binary, browser, tmp_path_factory):
    """The open page, the name of its case and its results. The page may ask for nothing, and say nothing."""
    folder = tmp_path_factory.mktemp("report")
    results = play(binary, [*shlex.split(REPORTS[request.param][0]), "--seed", "1", "--out", "out"], folder)
    address = (folder / "out" / "report.html").as_uri()
    context = browser.new_context(offline=True)
    page, events = context.new_page(), []
    page.on("request", lambda asked: events.append(asked.url))
    page.on("console", lambda message: events.append(message.text))
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.goto(address)
    yield page, request.param, results
    context.close()
    assert events == [address]


def show(page, width, media="screen", scheme="light"):
    page.set_viewport_size({"width": width, "height": 740})
    page.emulate_media(media=media, color_scheme=scheme)


def texts(page, width, **media):
    show(page, width, **media)
    return json.loads(page.evaluate(TEXTS))


def luminance(colour):
    parts = [int(part) / 255 for part in colour.removeprefix("rgb(").removesuffix(")").split(",")]
    red, green, blue = (part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in parts)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_the_answer_is_first_then_the_charts_then_the_rules_and_the_command(report):
    page, name, _ = report
    show(page, PHONE)
    assert page.locator("main > *").first.get_attribute("class") == "answers"
    for chart in REPORTS[name][1]:
        assert page.locator(chart).count() > 0, chart
    rules, command = page.locator("h2").all_inner_texts()[-2:]
    assert rules.startswith("The rules") and command == "Repeat this run"
    assert (rules == "The rules") == (name.split()[0] not in ["sweep", "grid", "search"])


@pytest.mark.parametrize("width", [PHONE, TABLET, DESKTOP])
def test_all_text_is_legible_and_on_the_screen(report, width):
    page, _, _ = report
    for text in texts(page, width):
        assert text["size"] >= 12, text
        assert text["scrolls"] or 0 <= text["left"] <= text["right"] <= width, text
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate(OVERLAPPING_TICKS) == []
    plots = page.eval_on_selector_all(".plot, .grid", "all => all.map((plot) => plot.getBoundingClientRect().width)")
    assert min(plots) >= 120


def test_a_change_can_be_read_on_a_phone(report):
    page, name, _ = report
    show(page, 390)
    tables = page.locator("figure:has-text('Side by side') .scroll")
    assert tables.count() == (4 if name == "against" else 0)
    assert tables.evaluate_all("all => all.every((table) => table.scrollWidth <= table.clientWidth)")


def test_nothing_is_cut_off_on_paper(report):
    page, _, _ = report
    for text in texts(page, PAPER, media="print", scheme="dark"):
        assert -1 <= text["left"] <= text["right"] <= PAPER + 1, text
        assert luminance(text["colour"]) < luminance(text["behind"]), text
    assert page.evaluate(OVERLAPPING_TICKS) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_has_the_contrast_that_wcag_asks_for(report, scheme):
    page, _, _ = report
    for colours in {(text["colour"], text["behind"]) for text in texts(page, DESKTOP, scheme=scheme)}:
        darker, lighter = sorted(map(luminance, colours))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, colours


def test_nothing_is_told_by_colour_alone(report):
    page, _, _ = report
    for legend in page.locator(".legend:not(.shades)").all():
        shapes = legend.locator("svg").evaluate_all("all => all.map((sample) => sample.innerHTML)")
        assert len(set(shapes)) == len(shapes) > 1
    assert all(page.locator(".shaded").all_inner_texts())


def test_no_line_ends_inside_a_flag(report):
    page, _, _ = report
    show(page, PHONE)
    assert page.evaluate(BROKEN_FLAGS) == []
    assert "`" not in page.inner_text("main")


def test_a_link_opens_its_game_at_the_end_and_every_game_prints(report):
    page, name, _ = report
    show(page, PHONE)
    for link in page.locator("a[href^='#']").evaluate_all("all => all.map((link) => link.hash)"):
        assert page.locator(f"[id='{link[1:]}']").count() == 1, link
    games = page.locator(".game")
    assert games.count() > 0 or name != "balance"
    if name == "balance":
        page.locator(".answers a", has_text="game").first.click()
        assert page.locator(".entry[open] .turns li:visible").last.locator("strong").inner_text() == "The end"
    show(page, PAPER, media="print")
    assert page.locator(".game > .turns:visible").count() == games.count()


def test_labels_stay_text(report):
    page, name, _ = report
    assert page.locator("script, b").count() == 0
    assert (HOSTILE in page.locator(".answers").first.inner_text()) == (name in ["labels", "compare"])


def test_its_command_gives_the_same_results(report, binary, tmp_path):
    page, _, results = report
    program, *words = shlex.split(page.locator("#command pre").inner_text())
    assert program == "shell-sprint"
    assert play(binary, [*words, "--out", "out"], tmp_path) == results
