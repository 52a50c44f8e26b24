"""Secrets reach only their owner: whispers, a device that is passed round, and signing out."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, axe_faults, layout_faults
from tests.browser.board import badge, locate, tap
from tests.browser.chromium import player_of, sign_in
from tests.browser.playing import asked, begin, position, press, sit
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer
from tests.server.push_service import MockPushService
from tests.stack.process import wait_until

ANN, BEN = ME | {"name": "Ann"}, ME | {"name": "Ben"}
TABLET = {"width": 1024, "height": 768}
ARMIES = "peru:9 siam:1", "brazil:5 japan:1", ""
REGISTRATION = "(await navigator.serviceWorker.ready)"
STORED_GAMES = """async () => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await result(indexedDB.open("kamchatka.1"));
  return result(database.transaction("games").objectStore("games").getAll());
}"""
# Chromium subscribes only with its maker's service. Like a browser offline, this cannot unsubscribe
# until `window.reachable` is set.
SUBSCRIPTION = """(keys) => {
  const subscription = {
    toJSON: () => keys,
    unsubscribe: async () => {
      if (!window.reachable) throw new DOMException("offline", "NetworkError");
      window.subscribed = false;
    },
  };
  PushManager.prototype.subscribe = async () => (window.subscribed = true) && subscription;
  PushManager.prototype.getSubscription = async () => (window.subscribed ? subscription : null);
  navigator.clearAppBadge = async () => (window.badgeCleared = true);
}"""


def whisper(sender, game_id, to_seat, text):
    sender.ask("POST", f"/v1/games/{game_id}/chat", {"to_seat": to_seat, "text": text})


def heard(player, game_id):
    messages = player.ask("GET", f"/v1/games/{game_id}/chat")["messages"]
    return [(message["name"], message["text"]) for message in messages]


def change(player, game_id, **command):
    player.ask("POST", f"/v1/games/{game_id}/table", {"command": command})


def shows(page, *texts):
    expect(page.locator(".chat-message > span")).to_have_text(list(texts))


def until(page, condition):
    return wait_until(lambda: page.evaluate(f"async () => {condition}"), condition)


def end_turn_elsewhere(player, game_id, seat):
    place = player.game(game_id, seat)["legal"]["place"]
    player.play(game_id, seat, place={"troops": {place["territories"][0]: place["troops"]}})
    player.play(game_id, seat, end_turn={})


def test_a_whisper_follows_its_person_and_is_not_sent_once_they_are_gone(phone, stack, ada, bo):
    cy = RestPlayer(stack.url, "Cy")
    game_id = ada.create(ME, BOT, OPEN, OPEN)
    bo.join(game_id)
    cy.join(game_id)
    page = sit(phone(), ada, game_id)
    addressee, box = page.get_by_label("Send to"), page.get_by_label("Message")
    addressee.select_option(label="Bo")
    box.fill("Truce?")
    change(ada, game_id, remove_seat={"seat": 2})
    expect(addressee).to_have_value("2")
    box.press("Enter")
    shows(page, "Truce?")

    change(bo, game_id, leave={})
    expect(addressee.locator(":checked")).to_have_text("Bo (gone)")
    RestPlayer(stack.url, "Di").join(game_id)
    expect(addressee).to_contain_text("Di")
    box.fill("Cy is next")
    box.press("Enter")
    expect(page.locator(".toast")).to_contain_text("nothing was sent")
    expect(box).to_have_value("Cy is next")
    expect(page.locator(".chat-message i")).to_have_text(["only to Bo"])
    assert heard(ada, game_id) == heard(bo, game_id) == [("Ada", "Truce?")]
    assert heard(cy, game_id) == []


@pytest.mark.long
def test_each_seat_of_a_phone_has_its_own_chat_from_the_lobby_to_the_end(phone, ada, bo):
    game_id = ada.create(ANN, BEN, OPEN, position=position(*ARMIES, rest=3))
    bo.join(game_id)
    whisper(bo, game_id, 2, "For Ben")
    page = sit(phone(), ada, game_id)
    page.get_by_role("button", name="Ben 1 unread").press("Enter")
    shows(page, "For Ben")
    expect(page.locator(".who-has-it")).to_be_focused()

    ada.start(game_id)
    press(page, "I am Ann")
    asked(page, "reinforce")
    whisper(bo, game_id, 2, "For Ben again")
    whisper(bo, game_id, 1, "For Ann")
    press(page, "Chat 1")
    shows(page, "For Ann")
    page.get_by_label("Send to").select_option(label="Bo")
    page.get_by_label("Message from Ann").fill("Half a thought")
    press(page, "Close")

    end_turn_elsewhere(ada, game_id, 1)
    expect(page.get_by_role("heading", name="Pass the phone to Ben")).to_be_visible()
    press(page, "Chat")
    expect(page.get_by_text("Who has the phone?")).to_be_visible()
    expect(page.locator(".chat-message, .chat-form")).to_have_count(0)
    press(page, "Ann")
    expect(page.get_by_text("Writing as Ann")).to_be_visible()
    expect(page.get_by_label("Message from Ann")).to_have_value("Half a thought")
    press(page, "Send")
    shows(page, "For Ann", "Half a thought")
    expect(page.locator(".chat-message i")).to_have_text(["only to you", "only to Bo"])
    audit(page)
    press(page, "Close")
    press(page, "I am Ben")
    expect(page.get_by_role("button", name="Chat 1")).to_be_visible()

    ada.play(game_id, 1, resign={})
    bo.play(game_id, resign={})
    expect(page.locator(".ending")).to_be_visible()
    press(page, "Chat")
    press(page, "Ben 1 unread")
    shows(page, "For Ben", "For Ben again")
    press(page, "Hide")
    press(page, "Ann")
    shows(page, "For Ann", "Half a thought")


def test_under_the_cover_nothing_tells_of_the_capital_just_chosen(phone, ada):
    game_id = begin(ada, ANN, BEN, BOT, mode="MODE_CAPITALS")
    page = sit(phone(), ada, game_id)
    expect(page.locator(".cover")).to_be_visible()
    untouched = locate(page, "siam")
    press(page, "I am Ann")
    asked(page, "capital")
    # The one furthest north, which the cover's card cannot lie over.
    held = ada.game(game_id, 1)["legal"]["capitals"]
    capital = min(held, key=lambda territory: locate(page, territory)["y"])
    tap(page, capital)
    page.locator(".board-surface").press("+")
    press(page, re.compile("my capital"))
    expect(page.get_by_role("heading", name="Pass the phone to Ben")).to_be_visible()
    assert locate(page, "siam") == untouched
    expect(badge(page, capital)).to_be_attached()
    expect(page.locator(".board-crown")).to_have_count(0)

    press(page, "List")
    rows = page.get_by_role("dialog").get_by_role("listitem")
    expect(rows).to_have_count(42)
    expect(rows.filter(has_text="A capital.")).to_have_count(0)
    press(page, "Close")
    tap(page, capital)
    expect(page.locator(".remark")).to_have_text(re.compile(r": Ann, \d+ troops?\.$"))

    def stored():
        text = json.dumps(page.evaluate(STORED_GAMES))
        return '"capital_chosen": {"seat": 1' in text and text

    secret = rf'"capital": "\w|"choose_capital"|"seat": 1, "territory": "{capital}"'
    assert not re.search(secret, wait_until(stored, "the stored copy"))


@pytest.mark.long
def test_a_mission_is_beside_the_map_only_while_its_seat_has_the_tablet(phone, ada, bo):
    laid = position("peru:9 siam:1", "brazil:5 japan:1", "ural:2", "", rest=4, turn_seat=3)
    seats = ANN, BEN, OPEN, OPEN
    game_id = ada.create(*seats, position=laid, mode="MODE_SECRET_MISSION")
    bo.join(game_id)
    last = RestPlayer(ada.url, "Cy")
    last.join(game_id)
    ada.start(game_id)
    page = sit(phone(viewport=TABLET), ada, game_id)
    missions = page.locator(".mission, .map-note")
    press(page, "Mission")
    press(page, "Ben")
    expect(page.locator(".mission")).to_be_visible()
    assert layout_faults(page) + axe_faults(page) == []

    bo.pass_turn(game_id)
    last.pass_turn(game_id)
    for seat, name in ((1, "Ann"), (2, "Ben")):
        expect(page.get_by_role("heading", name=f"Pass the phone to {name}")).to_be_visible()
        expect(missions).to_have_count(0)
        press(page, f"I am {name}")
        expect(page.locator(".mission")).to_be_visible()
        end_turn_elsewhere(ada, game_id, seat)
    expect(page.get_by_text("Who has the phone?")).to_be_visible()
    expect(missions).to_have_count(0)

    press(page, "Ann")
    expect(page.locator(".mission")).to_be_visible()
    ada.play(game_id, 1, resign={})
    expect(page.get_by_role("heading", name="Pass the phone to Ben")).to_be_visible()
    expect(missions).to_have_count(0)


def test_a_device_that_is_signed_out_keeps_nothing_in_any_tab(phone, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], position=position("peru:3", "brazil:3", rest=3))
    whisper(bo, game_id, 1, "For Ada")
    page = sit(phone(), ada, game_id)
    press(page, "Chat 1")
    shows(page, "For Ada")
    wait_until(lambda: "For Ada" in json.dumps(page.evaluate(STORED_GAMES)), "the stored copy")
    other_tab = page.context.new_page()
    other_tab.goto("/settings")
    press(other_tab, "Recovery key")
    press(other_tab, "Make a key")
    expect(other_tab.locator(".recovery-key")).to_be_visible()
    page.evaluate(
        "localStorage.setItem('kamchatka.1.receipts', JSON.stringify([{ game: 'EARLIER' }]))"
    )

    [device] = ada.ask("GET", "/v1/players/me/devices")["devices"]
    ada.ask("DELETE", f"/v1/players/me/devices/{device['id']}")
    # Any news makes the stream look at its token.
    bo.ask("POST", f"/v1/games/{game_id}/chat", {"text": "Still there?"})
    for tab in (page, other_tab):
        expect(tab.get_by_role("dialog", name="This device was signed out")).to_be_visible()
    expect(page.locator(".dock")).to_contain_text("Watching")
    expect(page.get_by_text("For Ada")).to_have_count(0)
    expect(other_tab.locator(".recovery-key")).to_have_count(0)
    until(page, "localStorage.getItem('kamchatka.1.tidy') === 'true'")
    kept = json.dumps([page.evaluate(STORED_GAMES), page.evaluate("({ ...localStorage })")])
    assert not re.search(f"For Ada|EARLIER|chat-read|{ada.token}", kept)
    assert page.evaluate("localStorage.getItem('kamchatka.1.pace')") == '"instant"'


@pytest.mark.long
def test_switching_player_ends_the_pushes_of_the_former(phone, own_stack, app_dir):
    with MockPushService() as service:
        server = own_stack.add_server("--no-rate-limits", "--push-service", service.origin)
        url = own_stack.add_gateway(server, "--app-dir", app_dir).url
        former, latter = RestPlayer(url, "Ada"), RestPlayer(url, "Bo")
        options = {"service_workers": "allow", "permissions": ["notifications"]}
        page = sign_in(phone(base_url=url, **options), former)
        keys = service.subscription()
    subscription = {"endpoint": keys.pop("endpoint"), "keys": keys}
    page.add_init_script(f"({SUBSCRIPTION})({json.dumps(subscription)})")
    page.goto("/settings")
    page.get_by_role("switch", name="Notifications").tap()
    expect(page.locator(".settings-device")).to_contain_text("Notifications")
    page.evaluate(f"async () => {REGISTRATION}.showNotification('Your turn')")
    shown = f"(await {REGISTRATION}.getNotifications()).length"
    until(page, shown)
    lent = "(await (await caches.match('/subscriber'))?.json())?.token"
    assert until(page, lent) == player_of(page)["token"]

    # Neither the server nor the push service hears of it.
    page.route("**/v1/players/me/push", lambda route: route.abort())
    press(page, "Enter a code")
    code = latter.ask("POST", "/v1/players/me/transfer-codes", {})["code"]
    page.get_by_label("Code or recovery key").fill(code)
    press(page, "Bring my games here")
    press(page, "Switch player")
    expect(page.locator(".toast")).to_have_text("Welcome back, Bo.")
    assert player_of(page)["player"] == latter.player
    until(page, f"window.badgeCleared && {shown} === 0 && caches.has('kamchatka.1.muted')")
    assert page.evaluate(f"async () => {lent}") is None

    page.evaluate("window.reachable = true; dispatchEvent(new Event('online'))")
    until(page, "!window.subscribed")
    page.get_by_role("link", name="Settings").tap()
    expect(page.get_by_role("switch", name="Notifications")).not_to_be_checked()
