"""What a secure context adds: installing, an offline start, updates and push."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import LAUNCH, sign_in
from tests.browser.playing import asked, begin, position, press, sit
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer
from tests.server.push_service import MockPushService
from tests.stack.process import wait_until

DUEL = position("peru:3", "brazil:3", rest=3)
REGISTRATION = "(await navigator.serviceWorker.ready)"
AS_RELEASE_1_STORED_IT = """async (id) => {
  const result = (asked) => new Promise((done) => (asked.onsuccess = () => done(asked.result)));
  const database = await result(indexedDB.open("kamchatka.1"));
  const games = database.transaction("games", "readwrite").objectStore("games");
  const copy = await result(games.get(id));
  for (const field of ["rules_version", "offers", "progress", "deserted", "has_secrets"]) {
    delete copy.game[field];
  }
  for (const field of ["removed", "yet_to_agree"]) delete copy.game[field];
  for (const seat of copy.game.seats) {
    for (const field of ["defense_dice", "invited", "former_player_ids", "asked_to_end"]) {
      delete seat[field];
    }
  }
  games.put(copy, id);
  await new Promise((done) => (games.transaction.oncomplete = done));
  localStorage.removeItem("kamchatka.1.options");
  await result(indexedDB.deleteDatabase("kamchatka.1.drawings"));
}"""


@pytest.fixture
def release(tmp_path, app_dir):
    return shutil.copytree(app_dir, tmp_path / "app")


@pytest.fixture
def gateway(stack, release):
    own = stack.add_gateway(None, "--app-dir", release)
    yield own
    own.kill()


def until(page, condition):
    return wait_until(lambda: page.evaluate(f"async () => {condition}"), condition)


def until_installed(page):
    until(page, "!!navigator.serviceWorker.controller")


def test_chromium_finds_the_app_installable(playwright, stack, tmp_path):
    # A test's usual context is incognito, where nothing can be installed.
    with playwright.chromium.launch_persistent_context(tmp_path, **LAUNCH) as profile:
        page = profile.new_page()
        page.goto(stack.url)
        until_installed(page)
        devtools = profile.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        icons = json.loads(devtools.send("Page.getAppManifest")["data"])["icons"]
        maskable = [icon["src"] for icon in icons if icon["purpose"] == "maskable"]
        types = [page.request.get(stack.url + src).headers["content-type"] for src in maskable]
        assert types == ["image/png"] * 2


def test_offline_the_app_opens_says_so_shows_what_it_saw_and_catches_up(phone, gateway, ada, bo):
    over = begin(ada, ME, BOT, position=DUEL)
    ada.play(over, resign={})
    live = begin(bo, ME, OPEN, guests=[ada], position=DUEL)
    page = phone(base_url=gateway.url, service_workers="allow")
    for game_id in (over, live):
        sit(page, ada, game_id)
        until(page, f"localStorage.getItem('kamchatka.1.seen')?.includes('{game_id}')")
    until_installed(page)

    gateway.kill()
    page.goto(f"/g/{over}/replay")
    expect(page.get_by_role("slider").first).to_be_visible()
    page.goto("/standings")
    expect(page.get_by_role("heading", name="Standings")).to_be_visible()
    page.goto("/")
    expect(page.get_by_text("Offline. Reconnecting…")).to_be_visible()
    page.get_by_role("link", name="Waiting for Bo").tap()
    expect(page.locator("[data-territory=peru]")).to_have_attribute("data-troops", "3")

    bo.pass_turn(live)
    gateway.start()
    asked(page, "reinforce")
    expect(page.locator("[data-territory=peru]")).to_have_attribute("data-troops", "6")
    expect(page.get_by_text("Offline. Reconnecting…")).to_be_hidden()


def test_a_copy_from_release_1_opens_offline_and_is_completed_online(phone, gateway, ada, bo):
    game_id = begin(ada, ME, OPEN, guests=[bo], position=DUEL)
    page = phone(base_url=gateway.url, service_workers="allow")
    # The worker of this release comes only once the browser holds what release 1 left.
    page.add_init_script("navigator.serviceWorker.register = () => Promise.reject()")
    sit(page, ada, game_id)
    until(page, f"localStorage.getItem('kamchatka.1.seen')?.includes('{game_id}')")
    page.goto("/healthz")
    page.evaluate(AS_RELEASE_1_STORED_IT, game_id)
    page = page.context.new_page()
    page.goto("/")
    until_installed(page)

    gateway.kill()
    page.goto(f"/g/{game_id}")
    expect(page.locator("[data-territory=peru]")).to_have_attribute("data-troops", "3")
    press(page, "Goal")
    goal = page.get_by_role("dialog")
    expect(goal).to_contain_text("South America")
    expect(goal).not_to_contain_text("Still to take")

    gateway.start()
    expect(goal).to_contain_text("Still to take: Brazil")
    press(page, "Close")
    press(page, "Menu")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()


@pytest.mark.long
def test_a_new_release_waits_until_the_player_has_left_the_game(phone, gateway, release, ada):
    page = phone(base_url=gateway.url, service_workers="allow")
    sit(page, ada, begin(ada, ME, BOT, position=DUEL))
    until_installed(page)
    page.evaluate("window.sameLoad = true")

    with (release / "sw.js").open("a") as worker:
        worker.write("\n// The next release.")
    gateway.restart()
    page.evaluate(f"async () => void await {REGISTRATION}.update()")
    until(page, f"!!{REGISTRATION}.waiting")
    asked(page, "reinforce")
    assert page.evaluate("window.sameLoad")

    with page.expect_event("load"):
        page.get_by_role("link", name="Home").tap()
    assert not page.evaluate(f"async () => window.sameLoad || !!{REGISTRATION}.waiting")


@pytest.mark.long
def test_a_push_is_decrypted_and_shown_in_the_language_of_the_player(phone, own_stack, app_dir):
    with MockPushService() as service:
        server = own_stack.add_server("--no-rate-limits", "--push-service", service.origin)
        url = own_stack.add_gateway(server, "--app-dir", app_dir).url
        host, guest = RestPlayer(url, "<b>Åse</b> & 🌋"), RestPlayer(url, "Bo")
        game_id = begin(host, ME, OPEN, guests=[guest], position=DUEL)
        options = {"service_workers": "allow", "permissions": ["notifications"], "locale": "nb"}
        page = sign_in(phone(base_url=url, **options), guest)

        # Chromium subscribes only with its maker's service, so the mock's subscription stands in.
        keys = service.subscription()
        subscription = json.dumps({"endpoint": keys.pop("endpoint"), "keys": keys})
        subscribe = f"async () => ({{ toJSON: () => ({subscription}) }})"
        page.add_init_script(f"PushManager.prototype.subscribe = {subscribe}")
        page.goto("/settings")
        page.get_by_role("switch", name="Varsler").tap()
        expect(page.locator(".settings-device")).to_contain_text("Varsler")

        for language in ("Polski", "Norsk bokmål"):
            with page.expect_response("**/players/me/push"):
                page.get_by_label(language).check()

        host.pass_turn(game_id)
        [message] = wait_until(
            lambda: [n for n in service.received if n["kind"].endswith("YOUR_TURN")], "the push"
        )

    devtools, registrations = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        lambda event: registrations.extend(event["registrations"]),
    )
    devtools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and registrations, "the worker's registration")
    delivery = {"origin": url, "registrationId": registrations[0]["registrationId"]}
    [worker] = page.context.service_workers
    worker.evaluate("() => { navigator.setAppBadge = async (count) => { self.badge = count } }")
    until(page, "caches.match('/subscriber').then(Boolean)")
    devtools.send("ServiceWorker.deliverPushMessage", delivery | {"data": json.dumps(message)})
    shown = f"(await {REGISTRATION}.getNotifications()).map((n) => [n.title, n.body])[0]"
    # The badge comes last. Listing a notification while it is being shown may lose it.
    assert until(worker, "self.badge") == 1
    assert until(page, shown) == ["Din tur", "I spillet med <b>Åse</b> & 🌋."]

    page.context.clear_permissions()
    expect(page.get_by_role("switch", name="Varsler")).not_to_be_checked()
    expect(page.locator(".settings-device")).not_to_contain_text("Varsler")


RENEW = """async (subscription) => {
  PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
  let done;
  const event = new ExtendableEvent("pushsubscriptionchange");
  dispatchEvent(Object.assign(event, { waitUntil: (work) => (done = work) }));
  await done;
}"""


@pytest.mark.long
def test_with_the_app_closed_the_worker_reports_a_replaced_subscription(phone, own_stack, app_dir):
    def as_the_browser_has_it(keys):
        return {"endpoint": keys["endpoint"], "keys": keys}

    with MockPushService() as service:
        server = own_stack.add_server("--no-rate-limits", "--push-service", service.origin)
        url = own_stack.add_gateway(server, "--app-dir", app_dir).url
        host, guest = RestPlayer(url, "Ada"), RestPlayer(url, "Bo")
        options = {"service_workers": "allow", "permissions": ["notifications"], "locale": "nb"}
        page = sign_in(phone(base_url=url, **options), guest)
        first, second = (as_the_browser_has_it(service.subscription()) for _ in range(2))
        subscribe = f"async () => ({{ toJSON: () => ({json.dumps(first)}) }})"
        page.add_init_script(f"PushManager.prototype.subscribe = {subscribe}")
        page.goto("/settings")
        page.get_by_role("switch", name="Varsler").tap()
        expect(page.locator(".settings-device")).to_contain_text("Varsler")
        page.goto("/healthz")

        (worker,) = page.context.service_workers
        worker.evaluate(RENEW, second)
        begin(host, ME, OPEN, guests=[guest], position=DUEL)
        told = wait_until(lambda: service.deliveries, "the push")[0]
        assert (told.endpoint, told.notification["language"]) == (second["endpoint"], "nb")

        page.goto("/settings")
        page.get_by_role("switch", name="Varsler").tap()
        expect(page.get_by_role("switch", name="Varsler")).not_to_be_checked()
        until(page, "!(await caches.has('kamchatka.1.subscriber'))")
        worker.evaluate(RENEW, second)
        assert not guest.ask("GET", "/v1/players/me/devices")["devices"][0]["push"]
