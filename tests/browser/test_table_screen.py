from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import badge
from tests.browser.chromium import sign_in
from tests.browser.playing import position
from tests.browser.rest_player import BOT, ME, OPEN

TV = {"viewport": {"width": 1440, "height": 900}, "is_mobile": False}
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
