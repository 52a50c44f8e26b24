"""A members-only server in the browser: its door, its admin's page, muting, and a TV."""

import pytest
from playwright.sync_api import expect

from tests.browser.admin_page import confirm, heading, show
from tests.browser.audit import audit
from tests.browser.chromium import store
from tests.browser.playing import press
from tests.server.owner.club import Club
from tests.server.rpcs import open_table
from tests.stack.stack import Stack

PLAYERS_A_PAGE = 50


@pytest.fixture(scope="module")
def club(tmp_path_factory, redis_flavour):
    with Stack(tmp_path_factory.mktemp("club"), redis_flavour) as stack:
        yield Club(stack)


@pytest.fixture
def visit(phone, club):
    def visit(path, member=None, **options):
        page = phone(base_url=club.stack.url, **options)
        if member:
            player = member.GetPlayer().player
            session = {"player": {"id": player.id, "name": player.name}, "token": member.token}
            store(page, "session", session)
        page.goto(path)
        return page

    return visit


@pytest.mark.long
def test_a_stranger_with_a_games_link_joins_by_invitation_and_is_later_banned(club, visit):
    host = club.member("Hilda")
    game_id = open_table(host, bots=1, start=False)
    page = visit(f"/g/{game_id}")
    heading(page, "For members only")
    audit(page)
    page.get_by_label("Invitation, code or key").fill(club.admin.CreateInviteCode().link)
    press(page, "Continue")
    page.get_by_label("Your name").fill(" hilda ")
    press(page, "Join")
    expect(page.get_by_role("alert")).to_have_text("Another member has that name.")
    audit(page)
    page.get_by_label("Your name").fill("Nils")
    press(page, "Join")
    expect(page.get_by_text("Hilda").first).to_be_visible()
    host.StartGame(game_id=game_id)
    expect(page.locator(".board")).to_be_visible()

    (nils,) = club.admin.ListAllPlayers(name="Nils").players
    club.admin.BanPlayer(player_id=nils.id)
    heading(page, "You are banned")
    audit(page)
    club.admin.UnbanPlayer(player_id=nils.id)
    press(page, "Check again")
    expect(page.locator(".board")).to_be_visible()


@pytest.mark.long
def test_an_invitations_link_leads_to_a_first_game_and_the_app_installs(club, visit):
    link = club.admin.CreateInviteCode().link
    page = visit(link[link.index("/join") :], service_workers="allow")
    page.get_by_label("Your name").fill("Ingrid")
    press(page, "Join")
    page.get_by_role("button", name="Play now").tap()
    expect(page.locator(".board")).to_be_visible()
    assert page.evaluate("navigator.serviceWorker.ready.then(({active}) => !!active)")

    late = visit(link[link.index("/join") :])
    late.get_by_label("Your name").fill("Late")
    press(late, "Join")
    expect(late.get_by_role("alert")).to_contain_text("wrong, used or expired")


@pytest.mark.long
def test_a_tv_is_let_in_by_a_code_and_out_again(club, visit):
    host = club.member("Tove")
    game_id = open_table(host, bots=2)
    own = visit(f"/g/{game_id}/table", host)
    expect(own.locator(".table .board")).to_be_visible()
    own.goto("/settings")
    press(own, "Let a TV in")
    tv = visit(f"/g/{game_id}/table")
    tv.get_by_label("The TV's code").fill(own.locator(".one-use .code").inner_text())
    press(tv, "Continue")
    expect(tv.locator(".table .board")).to_be_visible()
    (device,) = [device for device in host.ListDevices().devices if device.screen]
    host.RevokeDevice(device_id=device.id)
    heading(tv, "Let this screen in")


@pytest.mark.long
def test_a_message_is_reported_its_author_muted_and_an_admin_deals_with_both(club, visit):
    ann, rude = club.member("Ann"), club.member("<b>Rude</b>")
    game_id = open_table(ann, rude, start=False)
    for text in ("You play like a potato", "And a boiled one"):
        rude.SendChat(game_id=game_id, text=text)
    page = visit(f"/g/{game_id}", ann)
    options = page.get_by_role("button", name="Mute or report").first
    options.tap()
    heading(page, "Message from <b>Rude</b>")
    audit(page)
    press(page, "Report this message")
    expect(page.locator(".toast")).to_have_text("Reported.")

    admin = visit("/settings", club.admin)
    admin.get_by_role("link", name="Run the club").tap()
    show(admin, "Reports")
    expect(admin.locator(".quote")).to_have_text("You play like a potato")
    audit(admin)
    press(admin, "Remove it")
    expect(page.locator(".chat-message")).to_have_count(1)
    options.tap()
    press(page, "Mute <b>Rude</b>")
    expect(page.locator(".chat-message")).to_have_count(0)
    page.goto("/settings")
    press(page, "Unmute: <b>Rude</b>")
    expect(page.get_by_text("Muted players")).to_have_count(0)
    page.goto("/admin")
    expect(page.get_by_text("This page is for the server's admins")).to_be_visible()

    show(admin, "Players")
    admin.get_by_label("Name begins with").fill("<B>")
    expect(admin.locator(".admin-opener")).to_have_count(1)
    admin.locator(".admin-opener").tap()
    audit(admin)
    confirm(admin, "Ban")
    expect(admin.get_by_role("button", name="Lift the ban")).to_be_visible()
    press(admin, "Close")
    show(admin, "Record")
    expect(admin.locator(".admin-rows li").first).to_contain_text("Banned <b>Rude</b>")
    audit(admin)


@pytest.mark.long
def test_an_admin_invites_gives_an_account_back_and_clears_up(club, visit):
    lost, other = club.member("Lost"), club.member("Other")
    lost.GenerateBoard(territories=12, seed="club")
    game_id = open_table(lost, other)
    admin = visit("/admin?show=invitations", club.admin)
    press(admin, "Make an invitation")
    code = admin.locator(".one-use .code").inner_text()
    audit(admin)
    press(admin, "Close")
    audit(admin)
    club.stranger.new_player("Invited", invite_code=code)

    show(admin, "Players")
    admin.get_by_role("button", name="Lost").tap()
    press(admin, "Make a sign-in code")
    found = visit(f"/settings#code={admin.locator('.one-use .code').inner_text()}")
    press(found, "Continue")
    expect(found.locator(".toast")).to_have_text("Welcome, Lost.")
    press(admin, "Close")

    admin.get_by_role("button", name="Lost").tap()
    admin.get_by_role("link", name="See their games").tap()
    admin.get_by_role("button", name="Lost and Other").tap()
    audit(admin)
    press(admin, "Let a bot stand in for Other")
    expect(admin.get_by_role("button", name="Let a bot stand in")).to_have_count(1)
    confirm(admin, "End the game")
    expect(admin.get_by_role("dialog")).to_contain_text("Ended")
    found.goto(f"/g/{game_id}")
    expect(found.get_by_text("An admin ended the game").first).to_be_attached()
    confirm(admin, "Delete the game")
    heading(found, "This game cannot be opened")

    show(admin, "Storage")
    expect(admin.get_by_text("12 territories")).to_be_visible()
    expect(admin.locator(".admin-backup")).to_contain_text("Never")
    audit(admin)
    confirm(admin, "Remove")
    expect(admin.get_by_text("Nobody has imported or generated a board.")).to_be_visible()


@pytest.mark.long
def test_a_long_list_keeps_its_place_after_an_act_and_after_a_failure(club, visit):
    for number in range(PLAYERS_A_PAGE + 1):
        club.member(f"Crowd {number:03}")
    admin = visit("/admin", club.admin)
    with admin.expect_response("**/*name=crowd*"):
        admin.get_by_label("Name begins with").fill("crowd")
    rows = admin.locator(".admin-opener")
    expect(rows.first).to_contain_text("Crowd 000")
    expect(rows.filter(has_text="Crowd")).to_have_count(PLAYERS_A_PAGE)
    refusal = {"status": 429, "json": {"reason": "RATE_LIMITED"}}
    admin.route("**/*page_token=*", lambda route: route.fulfill(**refusal), times=1)
    press(admin, "Show more")
    press(admin, "Try again")
    expect(rows).to_have_count(PLAYERS_A_PAGE + 1)
    rows.last.tap()
    confirm(admin, "Ban")
    expect(rows.last).to_contain_text("Banned")
    expect(rows).to_have_count(PLAYERS_A_PAGE + 1)
