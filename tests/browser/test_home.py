import gzip
import re

import httpx
from playwright.sync_api import expect

from tests.browser.board import lit_in_sight, tap
from tests.browser.chromium import player_of, sign_in
from tests.browser.playing import MY_GAMES, asked, begin, position, press
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer

DUEL = position("peru:3", "brazil:3", rest=3)


def test_a_first_visit_makes_a_move_in_three_taps_and_160_kb_from_one_origin(phone, stack):
    page, responses = phone(), []
    page.on("response", lambda response: responses.append(response))
    page.goto("/")
    press(page, re.compile("Play now"))
    asked(page, "reinforce")
    tap(page, lit_in_sight(page))
    with page.expect_response(lambda response: response.request.method == "POST") as move:
        press(page, re.compile("Confirm|Place"))

    assert move.value.json()["move"]["player_id"] == player_of(page)["player"]["id"]
    assert all(response.url.startswith(stack.url) for response in responses)
    files = {response.url: response for response in responses if "/v1/" not in response.url}
    assert 100_000 < sum(len(gzip.compress(file.body())) for file in files.values()) <= 160_000


def test_a_panel_that_did_not_load_offers_a_reload(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], position=DUEL)
    page = sign_in(phone(), ada)
    page.route("**/deferredParts-*.js", lambda route: route.abort())
    page.goto(f"/g/{game_id}")
    press(page, "Log")
    expect(page.get_by_role("button", name="This did not load. Reload")).to_be_visible()
    page.unroute("**/deferredParts-*.js")
    with page.expect_event("load"):
        press(page, "This did not load. Reload")
    press(page, "Chat")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_be_visible()


def test_home_lists_the_games_that_wait_for_me_first_and_follows_them_live(phone, ada, bo):
    game_id = begin(bo, ME, OPEN, guests=[ada], position=DUEL)
    ada.create(ME, OPEN, OPEN)
    page = sign_in(phone(), ada)
    page.goto("/")
    rows = page.locator(MY_GAMES).locator("strong")
    expect(rows).to_have_text(["2 seats open", "Waiting for Bo"])

    bo.pass_turn(game_id)
    expect(rows).to_have_text(["Your turn", "2 seats open"])
    expect(page).to_have_title(re.compile("1 game waits for you"))
    rows.first.tap()
    asked(page, "reinforce")


def test_home_tells_a_made_up_name_and_its_deadlines_tick(phone, stack, bo):
    newcomer = RestPlayer(stack.url, "Captain Puffin")
    begin(newcomer, ME, OPEN, guests=[bo], position=DUEL, turn_seconds=3600)
    page = sign_in(phone(), newcomer)
    page.clock.install()
    page.goto("/")
    expect(page.get_by_text("You are Captain Puffin")).to_be_visible()
    expect(page.locator(MY_GAMES)).to_contain_text("due in")
    page.clock.fast_forward("30:00")
    expect(page.locator(MY_GAMES)).to_contain_text(re.compile(r"due in (2\d|30) minutes"))


def test_a_typed_code_opens_its_game_and_a_wrong_one_is_kept_to_be_mended(phone, ada):
    game_id = ada.create(ME, OPEN, BOT)
    page = phone()
    page.goto("/")
    press(page, "Join a game")
    field = page.get_by_label("The game's code or link")
    field.fill("00000-00000")
    field.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("There is no game with that code")
    expect(field).to_have_value("00000-00000")

    field.fill(f" {game_id[:5].lower()} - {game_id[5:]} ")
    field.press("Enter")
    expect(page.get_by_role("heading", name="Playing with Ada")).to_be_visible()


def test_a_game_file_opens_as_a_replay_and_a_cut_one_says_so(phone, stack, ada):
    game_id = begin(ada, ME, BOT, position=DUEL)
    ada.play(game_id, resign={})
    exported = httpx.get(f"{stack.url}/v1/games/{game_id}/export", trust_env=False).content
    page = phone()
    page.goto("/")

    def pick(content):
        file = {"name": "game.json", "mimeType": "application/json", "buffer": content}
        page.locator("input[type=file]").set_input_files(file)

    pick(exported[:-40])
    expect(page.locator(".toast")).to_contain_text("cut short")
    pick(exported)
    expect(page).to_have_url(re.compile(rf"/g/(?!{game_id})\w+/replay"))
    first = page.url
    page.goto("/")
    pick(exported)
    expect(page).to_have_url(first)


def test_the_language_follows_the_phone_until_the_player_chooses_one(phone):
    page = phone(locale="nb-NO")
    page.goto("/")
    page.get_by_role("link", name="Innstillinger").tap()
    page.get_by_label("Polski").check()
    page.get_by_label("Ciemny").check()
    page.goto("/g/0000000000")
    expect(page.get_by_text("Nie ma gry o takim kodzie")).to_be_visible()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_learning_leads_into_a_game_with_tips(phone):
    page = phone()
    page.goto("/learn")
    press(page, "Play a first game, with tips")
    asked(page, "reinforce")
    expect(page.get_by_text(re.compile("lit territories are yours"))).to_be_visible()
