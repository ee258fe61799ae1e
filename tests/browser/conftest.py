"""What the browser tests share: the built binary, and the Chromium on PATH."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
os.environ["SHELL_SPRINT_CACHE"] = "off"


@pytest.fixture(scope="session")
def binary():
    return os.environ.get("SHELL_SPRINT", str(ROOT / "target" / "debug" / "shell-sprint"))


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert chromium, "install Chromium, or set CHROMIUM to its path"
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=quiet)
        yield browser
        browser.close()
