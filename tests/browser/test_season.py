"""A club's small season, from its first invitation to its standings' file."""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.admin_page import confirm, heading, show
from tests.browser.chromium import player_of
from tests.browser.playing import press
from tests.server.owner.club import Club, invitation
from tests.stack.stack import Stack

pytestmark = pytest.mark.long

RUDE, LONG = "<b>Marek</b>", "Aleksandra Wiśniewska-Brzęczysz"
MEMBERS = ("Åse", "=1+1", RUDE, LONG, "Tom", "Priya", "Jon", "Zofia")


@pytest.fixture
def club(tmp_path, redis_flavour):
    with Stack(tmp_path, redis_flavour) as stack:
        yield Club(stack)


def join(page, code, name):
    page.goto(f"/join#invite={code}")
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(page.get_by_role("button", name="Find a game")).to_be_visible()
    return rest(page)


def rest(page):
    """An open page costs CPU."""
    page.goto("/healthz")
    return page


def find_a_rated_game(page):
    page.goto("/")
    press(page, "Find a game")
    page.get_by_role("switch", name="Rated").check()
    press(page, "Find me a seat")
    page.wait_for_url("**/g/*")


def resign(page):
    press(page, "Menu")
    confirm(page, "Resign")
    expect(page.get_by_role("link", name="Your rating")).to_be_visible()
    rest(page)


def open_member(admin, name):
    admin.goto("/admin")
    admin.get_by_role("button", name=name).tap()


def test_a_season(phone, club):
    def new_phone():
        return phone(base_url=club.stack.url)

    admin = join(new_phone(), invitation(club.stack.redis.url, admin=True), "Olga")
    admin.goto("/admin")
    show(admin, "Invitations")
    admin.get_by_role("radio", name="10", exact=True).check()
    press(admin, "Make an invitation")
    code = admin.locator(".one-use .code").inner_text()
    ase, formula, rude, long, tom, priya, jon, zofia = (
        join(new_phone(), code, name) for name in MEMBERS
    )

    for winner, loser in ((ase, formula), (long, jon)):
        find_a_rated_game(winner)
        rest(winner)
        find_a_rated_game(loser)
        resign(loser)

    # A fixture.
    admin.goto("/new")
    admin.get_by_text("Who can join").tap()
    admin.get_by_role("switch", name="Rated").check()
    admin.get_by_role("switch", name="I organise").check()
    press(admin, "Green: remove the seat")
    for color, name in (("Orange", "Priya"), ("Blue", "Zofia")):
        admin.get_by_label(f"{color}: who plays").select_option("search")
        admin.get_by_label("Search by name").fill(name)
        admin.get_by_role("button", name=name).tap()
    press(admin, "Create and invite")
    admin.wait_for_url("**/g/*")
    rest(admin)
    for guest in (priya, zofia):
        guest.goto("/")
        guest.get_by_text("You are invited").tap()
        press(guest, re.compile("^Yes"))
    resign(zofia)
    rest(priya)

    # A report, and a ban in mid-game.
    find_a_rated_game(rude)
    tom.goto("/")
    press(tom, "Sit down")
    expect(rude.locator(".dock")).to_be_visible()
    for page in (rude, tom):
        page.get_by_role("button", name=re.compile("^Chat")).tap()
    rude.get_by_placeholder("Message").fill("Potato")
    rude.keyboard.press("Enter")
    tom.get_by_role("button", name="Mute or report").tap()
    press(tom, "Report this message")
    expect(tom.locator(".toast")).to_have_text("Reported.")
    admin.goto("/")
    admin.get_by_role("link", name="Reported messages").tap()
    confirm(admin, "Remove it and ban")
    expect(admin.get_by_text("Nothing has been reported.")).to_be_visible()
    heading(rude, "You are banned")
    expect(tom.locator(".chat-message")).to_have_count(0)
    rest(tom)
    show(admin, "Games")
    admin.get_by_role("button", name=RUDE).tap()
    confirm(admin, "End the game")
    expect(admin.get_by_role("dialog")).to_have_count(0)

    open_member(admin, "Åse")
    press(admin, "Make a sign-in code")
    found = new_phone()
    found.goto("/")
    found.get_by_label("Invitation, code").fill(admin.locator(".one-use .code").inner_text())
    press(found, "Continue")
    expect(found.get_by_text("You won")).to_be_visible()
    assert player_of(found)["player"] == player_of(ase)["player"]
    rest(found)

    open_member(admin, "Jon")
    confirm(admin, "Erase for good")
    expect(admin.get_by_role("button", name="Jon")).to_have_count(0)

    admin.goto("/standings")
    admin.get_by_label("First day").fill("2020-01-01")
    admin.get_by_role("link", name=LONG).tap()
    expect(admin.get_by_text("With a former player")).to_be_visible()
    admin.reload()
    heading(admin, LONG)
    admin.get_by_role("link", name="Back").tap()
    expect(admin.get_by_label("First day")).to_have_value("2020-01-01")
    expect(admin.locator(".ladder tbody tr")).to_have_count(7)
    with admin.expect_download() as download:
        press(admin, "Save as CSV")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    wins = {row["name"]: int(row["wins"]) for row in rows}
    assert wins == {"Åse": 1, LONG: 1, "Priya": 1, "Tom": 1, "'=1+1": 0, "Zofia": 0, RUDE: 0}
