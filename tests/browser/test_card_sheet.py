"""The sheet of cards, on paper and on a phone."""

import re
import subprocess

import pytest

PIXELS_A_MILLIMETRE = 96 / 25.4


@pytest.fixture
def sheet(binary, browser, tmp_path):
    path = tmp_path / "cards.html"
    command = [binary, "rules", "--set", "deck.arrow--=4", "--format", "cards"]
    path.write_bytes(subprocess.run(command, check=True, capture_output=True).stdout)
    context = browser.new_context(offline=True)
    page = context.new_page()
    page.goto(path.as_uri())
    yield page
    context.close()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_each_card_is_printed_whole_and_at_its_size(sheet, paper):
    assert (sheet.locator("[data-card]").count(), sheet.locator("[data-card='arrow--']").count()) == (56, 4)
    sheet.emulate_media(media="print")
    box = sheet.locator("[data-card]").first.bounding_box()
    assert [round(box[side] / PIXELS_A_MILLIMETRE) for side in ["width", "height"]] == [63, 88]
    # With the five roles there are 61, and nine go on a page.
    assert len(re.findall(rb"/Type /Page\b", sheet.pdf(format=paper))) == 7


def test_every_part_of_the_art_is_there_and_a_phone_shows_it(sheet):
    missing = "all => all.map((use) => use.getAttribute('href')).filter((id) => !document.querySelector(id))"
    assert sheet.eval_on_selector_all("use", missing) == []
    sheet.set_viewport_size({"width": 360, "height": 700})
    assert sheet.evaluate("document.documentElement.scrollWidth") <= 360
