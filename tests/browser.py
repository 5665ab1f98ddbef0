"""A real Chromium, for the dashboard and the player."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
expect.set_options(timeout=30_000)


@contextmanager
def launched():
    chromium = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def visiting(browser, home, **options):
    """A page that fails the test if its script raises, or if it asks for anything outside `home`."""
    with browser.new_page(**options) as page:
        trouble = []
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("request", lambda request: request.url.startswith(home) or trouble.append(request.url))
        yield page
    assert trouble == []
