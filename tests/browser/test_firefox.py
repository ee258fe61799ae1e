"""One whole game and one report in Firefox, which Playwright cannot drive as Debian ships it."""

import json
import os
import shutil
import socket
import subprocess

import pytest
from marionette_driver import By, Wait
from marionette_driver.marionette import Marionette
from playing import ON_OFFER, places_of
from test_report import OVERLAPPING_TICKS, TEXTS

# Makes the page's timers and its guard against double presses run five times as fast. Animations keep their speed.
HURRY = """
    const [setTimer, stamp] = [setTimeout, Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get];
    window.setTimeout = (act, milliseconds) => setTimer(act, milliseconds / 5);
    Object.defineProperty(Event.prototype, "timeStamp", { get() { return 5 * stamp.call(this); } });
"""


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    program = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "install Firefox, or set FIREFOX to its path"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    workspace = tmp_path_factory.mktemp("firefox")
    settings = {"gecko_log": str(workspace / "log"), "workspace": str(workspace)}
    driver = Marionette(bin=program, port=port, headless=True, prefs={"intl.accept_languages": "en"}, **settings)
    driver.start_session()
    driver.set_window_rect(width=1280, height=900)
    yield driver
    driver.cleanup()


def call(firefox, function):
    return firefox.execute_script(f"return ({function})()")


def found(firefox, selector):
    return Wait(firefox, timeout=90, interval=0.05).until(lambda _: firefox.find_elements(By.CSS_SELECTOR, selector))


def test_two_people_and_a_bot_play_a_whole_game(firefox, binary, tmp_path):
    log = tmp_path / "games.jsonl"
    table = ["greedy", "--players", "3", "--set", "stones=3", "--seed", "7", "--log", log]
    with subprocess.Popen([binary, "play", "--port", "0", "--no-open", *table], stdout=subprocess.PIPE) as server:
        try:
            firefox.navigate(server.stdout.readline().decode().strip())
            firefox.execute_script(HURRY, sandbox=None)
            for choice in ["option[value=fast]", "[data-key=people-2]", "form .primary"]:
                found(firefox, choice)[0].click()
            for _ in range(500):
                onward = found(firefox, f"{ON_OFFER}:not([aria-disabled])")[0]
                if firefox.find_elements(By.CSS_SELECTOR, ".places"):
                    break
                onward.click()
            rows = found(firefox, ".places li")
            shown = {row.get_attribute("data-role"): float(row.get_attribute("data-points")) for row in rows}
            assert all(piece.rect["width"] > 30 for piece in found(firefox, ".piece"))
        finally:
            server.terminate()
    assert shown == places_of(json.loads(log.read_text().splitlines()[1]))


def test_a_report_is_legible_and_has_its_charts(firefox, binary, tmp_path):
    command = "balance --bot greedy --games 4k --players all --against classic --seed 1 --out ."
    subprocess.run([binary, *command.split()], cwd=tmp_path, check=True, capture_output=True)
    firefox.navigate((tmp_path / "report.html").as_uri())
    width, texts = call(firefox, "() => innerWidth"), json.loads(call(firefox, TEXTS))
    assert len(texts) > 500
    for text in texts:
        assert text["size"] >= 12 and (text["scrolls"] or 0 <= text["left"] <= text["right"] <= width), text
    assert call(firefox, OVERLAPPING_TICKS) == []
    for chart in [".intervals .grid", ".plot polyline"]:
        assert found(firefox, chart)[0].rect["width"] >= 120
