"""Open tables, Find a game, and invitations, on a server of their own."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.chromium import sign_in
from tests.browser.playing import press
from tests.browser.recordings import open_replay
from tests.browser.rest_player import ME, OPEN, RestPlayer
from tests.stack.stack import Stack


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A listed table would show on every other test's home."""
    with Stack(tmp_path_factory.mktemp("club")) as own:
        yield own


def in_play(page):
    expect(page.locator(".dock")).to_be_visible()


def test_a_table_appears_on_home_and_one_tap_sits_down(phone, club):
    page = phone(base_url=club.url)
    with page.expect_response("**/v1/tables/stream"):
        page.goto("/")
    expect(page.get_by_role("button", name="Find a game")).to_be_hidden()
    rules = {"setup": "SETUP_AUTOMATIC", "turn_seconds": 600}
    table = {"seats": [ME, OPEN], "rules": rules, "listed": True, "rated": True}
    RestPlayer(club.url, "<b>Åse</b>").ask("POST", "/v1/games", table)
    row = page.locator(".open-tables li")
    expect(row).to_contain_text("<b>Åse</b>1 of 2 · Rated · 10 min")
    press(page, "Sit down")
    in_play(page)


@pytest.mark.long
def test_two_who_look_for_a_game_meet(phone, club):
    first, second = phone(base_url=club.url), phone(base_url=club.url)
    first.goto("/new")
    first.get_by_text("Who can join").tap()
    press(first, "Find a game")
    audit(first)
    press(first, "Find me a seat")
    expect(first.get_by_text("Waiting for 1 player")).to_be_visible()
    audit(first)
    second.goto("/")
    expect(second.locator(".open-tables li")).to_be_visible()
    audit(second)
    press(second, "Find a game")
    press(second, "Find me a seat")
    in_play(second)
    in_play(first)


@pytest.mark.long
def test_an_organiser_keeps_seats_and_replaces_a_guest_who_says_no(phone, club):
    ida, jon, kim, organiser = (RestPlayer(club.url, name) for name in ("Ida", "Jon", "Kim", "Ola"))
    page = sign_in(phone(base_url=club.url), organiser)
    page.goto("/new")
    page.get_by_text("Who can join").tap()
    page.get_by_role("switch", name="Rated").check()
    page.get_by_role("switch", name="I organise").check()
    press(page, "Green: remove the seat")
    for color, name in (("Orange", "Ida"), ("Blue", "Jon")):
        page.get_by_label(f"{color}: who plays").select_option("search")
        page.get_by_label("Search by name").fill(name[:2].lower())
        page.get_by_role("button", name=name).tap()
    audit(page)
    press(page, "Create and invite")
    expect(page.get_by_text("Waiting for Ida and Jon to say yes")).to_be_visible()
    game_id = page.url.rpartition("/")[2]

    guest = sign_in(phone(base_url=club.url), ida)
    guest.goto("/")
    guest.get_by_text("You are invited").tap()
    expect(guest.get_by_text("Will you play?")).to_be_visible()
    audit(guest)
    press(guest, "Yes, I\u2019m in")
    jon.ask("POST", f"/v1/games/{game_id}/table", {"command": {"leave": {}}})
    press(page, "Invite a player")
    page.get_by_label("Search by name").fill("k")
    expect(page.get_by_role("button", name="Kim")).to_be_visible()
    audit(page)
    page.get_by_role("button", name="Kim").tap()
    expect(guest.get_by_text("Waiting for Kim to say yes")).to_be_visible()
    kim.join(game_id)
    in_play(guest)


@pytest.mark.long
def test_whoever_fills_a_rated_table_can_vouch_for_its_dice(phone, club):
    host, *others, last = (RestPlayer(club.url, name) for name in ("Lea", "Mo", "Nils", "Pia"))
    rules = {"setup": "SETUP_AUTOMATIC", "turn_seconds": 600, "team_size": 2, "fog": True}
    table = {"seats": [ME, OPEN, OPEN, OPEN], "rules": rules, "listed": True, "rated": True}
    game_id = host.ask("POST", "/v1/games", table)["game"]["id"]
    for other in others:
        other.join(game_id)
    waiting = sign_in(phone(base_url=club.url), host)
    waiting.goto(f"/g/{game_id}")
    expect(waiting.get_by_text("The teams are drawn at the start.")).to_be_visible()
    page = sign_in(phone(base_url=club.url), last)
    page.goto("/")
    press(page, "Sit down")
    in_play(page)
    in_play(waiting)
    for player in (host, *others):
        if not player.game(game_id)["winners"]:
            player.play(game_id, resign={})
    check = open_replay(page, game_id, "?tab=dice").locator(".dice-check")
    expect(check).to_contain_text("mixed in the last random number itself")
