"""Chromium on the real stack. KAMCHATKA_APP_DIR picks another build of the app."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from kamchatka.gateway.settings import PACKAGED_APP
from tests.browser.chromium import LAUNCH, PHONE
from tests.browser.rest_player import RestPlayer

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session", autouse=True)
def app_dir(stack):
    if folder := os.environ.get("KAMCHATKA_APP_DIR"):
        stack.gateway.env["KAMCHATKA_APP_DIR"] = folder
        stack.gateway.restart()
    return folder or PACKAGED_APP


# Not for the session: Playwright keeps an event loop running, which asyncio tests cannot share.
@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as driver:
        yield driver


@pytest.fixture(scope="module")
def browser(playwright):
    chromium = playwright.chromium.launch(**LAUNCH)
    yield chromium
    chromium.close()


@pytest.fixture
def phone(browser, stack):
    """Opens a blank page on a new phone; keywords are those of Playwright's `new_context`.

    An uncaught error or a breach of the Content-Security-Policy fails the test.
    """
    contexts, faults = [], []

    def on_console(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_phone(**options):
        usual = {"base_url": stack.url, "locale": "en-GB", "reduced_motion": "reduce"}
        context = browser.new_context(**PHONE | usual | {"service_workers": "block"} | options)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda error: faults.append(error.error.stack))
        context.on("console", on_console)
        contexts.append(context)
        return context.new_page()

    yield open_phone
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def ada(stack):
    return RestPlayer(stack.url, "Ada")


@pytest.fixture
def bo(stack):
    return RestPlayer(stack.url, "Bo")
