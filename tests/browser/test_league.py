"""The page of a league, with every entrant opened."""

import shutil
import subprocess
from pathlib import Path

import pytest

HOSTILE = "<img src=x onerror=alert(1)>"
RIDER = Path(__file__).resolve().parents[2] / "examples" / "rider.py"


@pytest.fixture(scope="module")
def report(binary, tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    for name in [HOSTILE, "broken"]:
        (folder / "class" / name).mkdir(parents=True)
    shutil.copy(RIDER, folder / "class" / HOSTILE / "bot.py")
    (folder / "class" / "broken" / "bot.py").write_text(f"raise SystemExit({HOSTILE * 5!r})")
    line = "league class --with greedy --with random --players 3 --games 30 --seed 1 --out out"
    subprocess.run([binary, *line.split()], cwd=folder, check=True, capture_output=True)
    return (folder / "out" / "report.html").as_uri()


@pytest.mark.parametrize("width", [360, 1200])
def test_each_entrant_has_its_reason_or_a_lost_game(browser, report, width):
    page = browser.new_page(viewport={"width": width, "height": 740}, offline=True)
    page.goto(report)
    page.locator("table a", has_text=HOSTILE).click()
    assert page.locator(".entry[open] > summary strong").all_inner_texts() == [HOSTILE]
    page.emulate_media(media="print")
    assert page.locator(".game > .turns:visible").count() == 3
    page.emulate_media(media="screen")
    page.eval_on_selector_all("details", "all => all.forEach((it) => (it.open = true))")
    assert page.locator("img, script").count() == 0
    assert HOSTILE in page.locator(".entry", has_text="broken").inner_text()
    assert page.locator(".entry .game").count() == 3
    assert page.locator(".turns li").first.locator(".track i").count() == 5
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.close()
