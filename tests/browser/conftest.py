"""What the browser tests share: the built binary, the Chromium on PATH, and tabs on the game."""

import os
import shutil
from pathlib import Path

import pytest
from playing import DESKTOP, Tab
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
os.environ["SHELL_SPRINT_CACHE"] = "off"

DISABLED_FEATURES = [
    # For each new context Chromium would load its address bar's pages and a spare process, which doubles a test's cost.
    *["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"],
    # This list replaces Playwright's, so it repeats the features that use the network or hold back input.
    *["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "OptimizationHints"],
    *["HttpsUpgrades", "PaintHolding", "PreconnectToSearch"],
]
CHROMIUM_FLAGS = [
    *["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"],
    "--disable-gpu",
    f"--disable-features={','.join(DISABLED_FEATURES)}",
]


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """Keeps every server out of the user's own data folder."""
    monkeypatch.setenv("SHELL_SPRINT_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture(scope="session")
def binary():
    return os.environ.get("SHELL_SPRINT", str(ROOT / "target" / "debug" / "shell-sprint"))


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "install Chromium, or set CHROMIUM to its path"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture
def open_tab(binary, browser, tmp_path):
    """Opens tabs on new servers, and fails the test if a page had a console error or contacted another site."""
    tabs = []

    def open_tab(*arguments, device=DESKTOP, **settings):
        tabs.append(Tab(binary, browser, tmp_path, ["--seed", "7", *arguments], device, **settings))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.close()
    for tab in tabs:
        assert tab.errors == []
        assert all(url.startswith(tab.address) for url in tab.requests)
