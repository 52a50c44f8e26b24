import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import badge
from tests.browser.chromium import sign_in
from tests.browser.playing import begin, position, press, sit
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer

TV = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False}
MISSIONS = [
    {"mission": {"continents": {"continents": pair}}}
    for pair in (["north_america", "africa"], ["asia", "africa"], ["asia", "south_america"])
]
# Headless Chromium has no voices.
TOKEN_HEADERS = ("authorization", "x-kamchatka-token")
VOICE = """
  window.spoken = [];
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.getVoices = () => [{ lang: "en-GB", localService: true }];
  speechSynthesis.speak = ({ text }) => spoken.push(text);
"""


def test_the_tv_invites_follows_the_game_and_calls_each_name_with_no_secrets(phone, ada, bo):
    laid = position("peru:5", "brazil:1", "china:1", rest=2, holdings=[{"cards": ["siam"]}])
    game_id = ada.create(ME, OPEN, BOT, position=laid)
    page = sign_in(phone(**TV), ada)
    page.add_init_script(VOICE)
    tokens = []
    page.on("request", lambda request: tokens.extend(map(request.headers.get, TOKEN_HEADERS)))
    page.goto(f"/g/{game_id}/table")
    call = page.get_by_role("heading", level=1)
    expect(call).to_have_text("Waiting for 1 more player")
    expect(page.get_by_role("img", name="Scan to join")).to_be_visible()

    bo.join(game_id)
    ada.start(game_id)
    expect(call).to_have_text("Ada, your turn")
    page.wait_for_function("() => spoken.length == 1")
    ada.pass_turn(game_id)
    expect(call).to_have_text("Bo, your turn")
    expect(badge(page, "peru")).to_have_attribute("data-troops", "8")
    for territory in ("alaska", "eastern_australia"):
        expect(badge(page, territory)).to_be_in_viewport()
    page.wait_for_function("() => spoken.length == 2")
    assert page.evaluate("spoken") == ["Ada, your turn", "Bo, your turn"]
    # The host's own browser drives the TV, and yet it asks as a spectator.
    assert tokens
    assert not any(tokens)


@pytest.mark.long
def test_the_table_screen_passes_the_audit_in_the_lobby_and_in_play(phone, ada, bo):
    game_id = ada.create(ME, OPEN, ME, ME, ME, ME, turn_seconds=3600)
    page = phone(**TV)
    page.goto(f"/g/{game_id}/table")
    page.locator(".board-stage").wait_for()
    audit(page)
    bo.join(game_id)
    ada.start(game_id)
    page.get_by_role("timer").wait_for()
    audit(page)


@pytest.mark.long
def test_the_tv_tells_of_the_last_round_and_the_ending_and_follows_the_rematch(phone, ada, bo):
    rules = {"mode": "MODE_SECRET_MISSION", "round_limit": 1}
    laid = position("peru:5", "brazil:1", "china:1", rest=3, holdings=MISSIONS)
    game_id = begin(
        ada, ME, OPEN, OPEN, guests=[bo, cy := RestPlayer(ada.url, "Cy")], position=laid, **rules
    )
    page = sit(phone(**TV), ada, game_id)
    press(page, "Menu")
    page.get_by_role("link", name="Table screen").tap()
    expect(page.locator(".table-call")).to_contain_text("Last round")
    for player in (ada, bo, cy):
        player.pass_turn(game_id)
    page.reload()
    ending = page.locator(".table-ending")
    expect(ending).to_contain_text("Most territories decided it: 40 against 1.")
    expect(ending.get_by_role("row", name="Bo")).to_contain_text("Africa")

    for player in (ada, bo, cy):
        rematch = player.ask("POST", f"/v1/games/{game_id}/rematch", {})["game"]["id"]
    ada.start(rematch)
    expect(page).to_have_url(re.compile(f"/g/{rematch}/table$"))
    expect(page.locator(".table-roster li")).to_have_count(3)


def test_six_long_names_take_no_room_from_a_map_that_reads_from_the_sofa(phone, ada):
    def open_table(name, mode):
        seats = [ME | {"name": f"{name}{number}"} for number in range(6)]
        page.goto(f"/g/{begin(ada, *seats, mode=mode)}/table")
        page.locator(".board-stage").wait_for()
        return [page.locator(part).bounding_box() for part in (".table-map", ".table-roster")]

    page = phone(**TV)
    assert open_table("A", "MODE_CLASSIC") == open_table("W" * 19, "MODE_CAPITALS")
    drawn = "(text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a"
    assert page.locator(".board-names text").first.evaluate(drawn) >= 17
    page.context.set_offline(True)
    size = "(banner) => parseFloat(getComputedStyle(banner).fontSize)"
    assert page.locator(".connection p").evaluate(size) >= 30
