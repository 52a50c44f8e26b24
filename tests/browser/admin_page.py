"""Steps on a club's pages."""

from playwright.sync_api import expect

from tests.browser.playing import press


def heading(page, name):
    expect(page.get_by_role("heading", name=name)).to_be_visible()


def show(page, part):
    page.get_by_role("radio", name=part).check()


def confirm(page, action):
    press(page, action)
    page.get_by_role("dialog").last.get_by_role("heading", name="?").wait_for()
    press(page.get_by_role("dialog").last, action)
