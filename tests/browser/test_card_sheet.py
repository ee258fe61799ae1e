"""The sheet of cards, on paper and on a phone."""

import re
import subprocess

import pytest
from playing import SIX_CARDS

PIXELS_A_MILLIMETRE = 96 / 25.4


@pytest.fixture(params=[["--set", "deck.arrow--=4"]])
def sheet(request, binary, browser, tmp_path):
    path = tmp_path / "cards.html"
    command = [binary, "rules", *request.param, "--format", "cards"]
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
    # With five roles and ten fields there are 71 pieces, and nine go on a page.
    assert len(re.findall(rb"/Type /Page\b", sheet.pdf(format=paper))) == 8


@pytest.mark.parametrize("sheet", [["--rules", SIX_CARDS]], indirect=True)
def test_custom_cards_and_stones_are_printed_with_what_they_do(sheet):
    assert [sheet.locator(it).count() for it in ["[data-card=barge]", ".reminder", ".tile"]] == [3, 6, 10]
    assert sheet.locator(".tile p").count() >= 4
    spilling = "all => all.filter((piece) => piece.scrollHeight > piece.clientHeight + 1).length"
    assert sheet.eval_on_selector_all(".reminder, .tile", spilling) == 0


@pytest.mark.parametrize("sheet", [[], ["--rules", SIX_CARDS]], indirect=True)
def test_every_part_of_the_art_is_there_and_a_phone_shows_it(sheet):
    missing = "all => all.map((use) => use.getAttribute('href')).filter((id) => !document.querySelector(id))"
    assert sheet.eval_on_selector_all("use", missing) == []
    sheet.set_viewport_size({"width": 360, "height": 700})
    assert sheet.evaluate("document.documentElement.scrollWidth") <= 360
