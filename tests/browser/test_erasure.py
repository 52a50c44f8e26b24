"""Downloading one's data and being erased, as the player, its opponent and an admin see it."""

import json

import pytest
from playwright.sync_api import expect

from kamchatka.server.store.keys import key
from tests.browser.audit import audit
from tests.browser.chromium import player_of, sign_in
from tests.browser.playing import begin, position, press
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer
from tests.stack.process import wait_until

NAME = "Zqxwerty"
_STORED = """async () => {
  const ask = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const found = [{ ...localStorage }, { ...sessionStorage }];
  for (const { name } of await indexedDB.databases()) {
    const database = await ask(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      found.push(await ask(database.transaction(store).objectStore(store).getAll()));
    }
    database.close();
  }
  return JSON.stringify(found);
}"""


def stores(page, text):
    return text in page.evaluate(_STORED)


@pytest.mark.long
def test_a_player_downloads_its_data_and_is_erased_from_both_browsers(phone, stack, ada):
    zed = RestPlayer(stack.url, NAME)
    scene = position("peru:3", "brazil:3", rest=3)
    game_id = begin(ada, ME, OPEN, BOT, guests=[zed], position=scene)
    zed.ask("POST", f"/v1/games/{game_id}/chat", {"text": "Jabberwock"})
    own, other = sign_in(phone(), zed), sign_in(phone(), ada)
    for page in (own, other):
        page.goto(f"/g/{game_id}")
        wait_until(lambda page=page: stores(page, "Jabberwock"), "the stored copy")
    expect(other.locator("body")).to_contain_text(NAME)

    own.goto("/settings")
    with own.expect_download() as saved:
        press(own, "Download my data")
    assert saved.value.suggested_filename == "kamchatka-player.json"
    assert json.loads(saved.value.path().read_text())["games"][0]["chat"][0]["text"] == "Jabberwock"
    press(own, "Erase me")
    expect(own.get_by_role("button", name="Erase for good")).to_be_disabled()
    audit(own)
    own.get_by_role("switch", name="I understand").check()
    press(own, "Erase for good")
    expect(own.get_by_role("status").filter(has_text="You have been erased")).to_be_visible()
    expect(own.get_by_role("dialog")).to_have_count(0)
    assert player_of(own) is None

    expect(other.locator("body")).to_contain_text("Anonymous")
    expect(other.locator("body")).not_to_contain_text(NAME)
    for page in (own, other):
        wait_until(
            lambda page=page: not (stores(page, NAME) or stores(page, "Jabberwock")),
            "the browser to forget",
            30,
        )


@pytest.mark.long
def test_an_admin_erases_a_player(phone, stack):
    admin, zed = RestPlayer(stack.url, "Olga"), RestPlayer(stack.url, "Xylophia")
    stack.redis.client().hset(key("player", admin.player["id"]), "admin", 1)
    page, erased = sign_in(phone(), admin), sign_in(phone(), zed)
    erased.goto("/")
    page.goto("/admin?show=players")
    page.get_by_role("textbox").fill("xylo")
    page.get_by_role("button", name="Xylophia").tap()
    press(page, "Erase for good")
    question = page.get_by_role("dialog", name="for good?")
    press(question, "Erase for good")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.get_by_role("button", name="Xylophia")).to_have_count(0)
    expect(erased.get_by_role("dialog")).to_contain_text("This device was signed out")
