"""Choosing, generating and importing a board, in New game and in the lobby."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.chromium import sign_in
from tests.browser.playing import MY_GAMES, press
from tests.browser.rest_player import BOT, ME, OPEN
from tests.server.boards.maps import broken_map, grid_files, grid_map, zipped

CHANGED = "The host has changed the rules"


def pick(scope, files):
    given = [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    scope.locator("input[type=file]").set_input_files(given)


def card(page):
    return page.get_by_role("region", name="Board", exact=True)


def tile(page, name):
    return page.locator(".boards-tile", has_text=name)


def generated(player, territories):
    body = {"territories": territories, "seed": "fjord"}
    return player.ask("POST", "/v1/boards/generate", body)["board"]


def started(page, player):
    press(page, "Start the game")
    expect(page).to_have_url(re.compile("/g/"))
    return player.game(page.url.rpartition("/")[2])


def test_a_map_picked_on_home_with_its_files_becomes_the_board_of_a_new_game(phone, ada):
    page = sign_in(phone(), ada)
    page.goto("/")
    pick(page, grid_files("<b>Squares</b>"))
    sheet = page.get_by_role("dialog")
    expect(sheet.get_by_role("status").first).to_contain_text("<b>Squares</b> 12 territories")
    expect(sheet.locator(".boards-warnings")).to_have_count(0)
    press(page, "Use this board")
    expect(card(page)).to_contain_text("Best for 2 players")
    press(page, "Add a bot")
    expect(page.get_by_role("button", name="Add a bot")).to_have_count(0)
    page.get_by_label("Blue: who plays").select_option("easy")
    game = started(page, ada)
    assert (len(game["owners"]), len(game["seats"])) == (12, 4)
    expect(page.locator(".board")).to_be_visible()
    page.goto("/")
    expect(page.locator(MY_GAMES)).to_contain_text("<b>Squares</b>")


@pytest.mark.long
def test_an_import_tells_its_refusals_and_warnings_in_the_players_language(phone, tmp_path):
    page = phone(locale="nb-NO")
    page.goto("/new")
    press(page, "Bytt brett")
    page.get_by_label("Importer et kart").check()
    sheet = page.get_by_role("dialog")
    pick(sheet, {"grid.map": broken_map()})
    expect(sheet.get_by_role("alert")).to_contain_text("Linje 34, «77»: En grense nevner")
    (huge := tmp_path / "huge.zip").write_bytes(bytes(17 << 20))
    sheet.locator("input[type=file]").set_input_files(huge)
    expect(sheet.get_by_role("alert")).to_contain_text("kan være på 16 MB")
    pick(sheet, {"grid.zip": zipped({"grid.map": grid_map()})})
    expect(sheet.get_by_role("listitem").last).to_contain_text("Linje 3, «grid.png»: Bildet mang")
    expect(sheet.get_by_role("alert")).to_have_count(0)
    audit(page)


@pytest.mark.long
def test_a_board_is_generated_by_keys_alone_and_a_small_one_sets_seats_aside(phone, ada):
    page = sign_in(phone(), ada)
    page.goto("/new")
    for _ in range(3):
        press(page, "Add a bot")
    audit(page)
    page.get_by_role("button", name="Change the board").press("Enter")
    page.get_by_label("Boards", exact=True).press("ArrowRight")
    page.get_by_role("slider").press("Home")
    page.get_by_label("Seed (optional)").fill("fjord")
    page.keyboard.press("Enter")
    made = page.get_by_role("dialog").get_by_role("status").first
    expect(made).to_contain_text(f"{generated(ada, 12)['title']} 12 territories")
    audit(page)
    page.get_by_role("button", name="Another one").press("Enter")
    expect(made).to_contain_text(re.compile("The seed “[0-9a-f]{6}”"))
    page.get_by_role("button", name="Use this board").press("Enter")
    expect(page.get_by_role("button", name="Change the board")).to_be_focused()
    expect(page.locator(".toast")).to_contain_text("room for 4 players")
    expect(page.locator(".planner li")).to_have_count(4)

    press(page, "Change the board")
    expect(page.locator(".boards-tile[aria-current]")).to_contain_text("12 territories")
    audit(page)
    tile(page, "42 territories").tap()
    expect(page.locator(".planner li")).to_have_count(6)


@pytest.mark.long
def test_a_guest_sees_the_host_change_the_board_and_plays_on_it(phone, ada, bo):
    generated(ada, 12)
    large = generated(ada, 61)
    game_id = ada.create(ME, OPEN, BOT, BOT, BOT)
    bo.join(game_id)
    host, guest = sign_in(phone(), ada), sign_in(phone(), bo)
    for page in (host, guest):
        page.goto(f"/g/{game_id}")
        expect(card(page)).to_contain_text("42 territories")
    expect(card(guest).get_by_role("button")).to_have_count(0)

    press(host, "Change the board")
    tile(host, "12 territories").tap()
    expect(host.locator(".toast")).to_contain_text("room for 4 players. Remove a seat first.")
    tile(host, "61 territories").tap()
    news = guest.get_by_role("alert").filter(has_text=CHANGED)
    expect(news).to_contain_text(re.compile(f"Board: was World.*{large['title']}"))
    expect(card(guest)).to_contain_text(f"{large['title']} 61 territories")
    expect(card(guest).locator("svg path").first).to_be_visible()
    audit(guest)
    assert ada.start(game_id)["rules"]["board_id"] == large["id"]
    expect(guest.locator(".board")).to_be_visible()


@pytest.mark.long
def test_a_guest_who_joins_after_the_change_is_told_of_none(phone, ada, bo):
    game_id = ada.create(ME, OPEN)
    change = {"change_rules": {"rules": {"board_id": "europe"}}}
    ada.ask("POST", f"/v1/games/{game_id}/table", {"command": change})
    bo.join(game_id)
    page = sign_in(phone(), bo)
    page.goto(f"/g/{game_id}")
    expect(card(page)).to_contain_text("Europe")
    change["change_rules"]["rules"]["round_limit"] = 5
    ada.ask("POST", f"/v1/games/{game_id}/table", {"command": change})
    expect(page.locator(".lobby-news li")).to_have_text([re.compile("Round limit")])


@pytest.mark.long
def test_a_setup_that_the_host_chose_is_kept_on_a_large_board_and_a_rematch_names_it(
    phone, ada, bo
):
    large = generated(ada, 61)
    game_id = ada.create(ME, OPEN, setup="SETUP_DEAL")
    page = sign_in(phone(), ada)
    page.goto(f"/g/{game_id}")
    press(page, "Change the board")
    tile(page, "61 territories").tap()
    expect(card(page)).to_contain_text("by hand takes long")
    assert bo.join(game_id)["rules"]["setup"] == "SETUP_DEAL"
    ada.start(game_id)
    bo.play(game_id, resign={})
    rematch = bo.ask("POST", f"/v1/games/{game_id}/rematch", {})["game"]
    page.goto(f"/g/{rematch['id']}")
    expect(page.get_by_text(f"Play a rematch on {large['title']}?")).to_be_visible()


@pytest.mark.long
def test_a_large_board_is_set_up_automatically_unless_the_player_has_chosen_otherwise(phone, ada):
    page = sign_in(phone(), ada)
    page.goto("/new")
    press(page, "Change the board")
    tile(page, "Large World").tap()
    expect(card(page)).to_contain_text("Large World")
    expect(page.locator("summary", has_text="Options")).to_contain_text("Setup: Automatic")
    page.get_by_role("heading", name="Options").tap()
    page.get_by_label("Dealt").check()
    expect(card(page)).to_contain_text("by hand takes long")
    press(page, "Change the board")
    tile(page, "Aegean").tap()
    expect(card(page)).not_to_contain_text("by hand")
    expect(page.get_by_label("Dealt")).to_be_checked()


@pytest.mark.long
def test_a_server_that_lists_no_boards_offers_the_world(phone, ada):
    page = sign_in(phone(), ada)
    unknown = {"reason": "ROUTE_NOT_FOUND", "detail": "", "metadata": {}}
    page.route(
        re.compile(r"/v1/boards(/import.*)?$"),
        lambda route: route.fulfill(status=404, json=unknown),
    )
    page.goto("/")
    pick(page, {"grid.map": grid_map()})
    expect(page.get_by_role("alert")).to_contain_text("This server has only the world.")
    page.keyboard.press("Escape")
    expect(card(page)).to_have_count(0)
    page.get_by_label("Blue: who plays").select_option("easy")
    assert started(page, ada)["rules"]["board_id"] == "world"
