"""From the terminal's QR code to an installed app, in a Chromium that checks certificates."""

import re
import ssl
import threading
from contextlib import contextmanager
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import Error, expect

from kamchatka.hosting.local_https.certificates import Holder, make_leaf
from kamchatka.hosting.local_https.files import Files
from tests.browser.audit import audit
from tests.browser.chromium import PLAIN_HOST, player_of, sign_in
from tests.browser.playing import asked, begin, position, press
from tests.browser.rest_player import BOT, ME, RestPlayer
from tests.browser.trusting import IPHONE, Device, assert_installable
from tests.deploy.proxies import Nginx
from tests.stack.own_network import add_address, in_own_network, resolve
from tests.stack.process import wait_until
from tests.stack.rest import Caller, refusal
from tests.stack.serve import LocalHttps, MakeRun

DUEL = position("peru:3", "brazil:3", rest=3)


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    with LocalHttps(tmp_path_factory.mktemp("local-https")) as running:
        yield running


@pytest.fixture
def device(playwright, tmp_path):
    return Device(playwright, tmp_path / "home")


def files_of(serve):
    return Files.in_data_folder(serve.data_dir)


def plain_url(serve):
    return serve.url.replace("127.0.0.1", PLAIN_HOST)


def install_and_start_offline(device, serve, scanned, secure):
    plain = scanned.removesuffix("/install")
    ada = RestPlayer(serve.url, "Ada")
    game_id = begin(ada, ME, BOT, position=DUEL)
    with device.browser(base_url=plain) as page:
        sign_in(page, ada).goto(scanned)
        assert not page.evaluate("isSecureContext")
        expect(page.get_by_text("CA certificate")).to_be_visible()
        press(page, "Check")
        expect(page.get_by_text("Not yet.")).to_be_visible()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the certificate").press("Enter")
        device.trust(download.value.path())

    with device.browser() as page:
        page.goto(scanned)
        expect(page.get_by_text("You go on as Ada")).to_be_visible()
        with page.expect_request("**/sign-in") as signing_in:
            page.get_by_role("button", name="Continue").press("Enter")
        expect(page.get_by_text("You play as Ada.")).to_be_visible()
        assert page.url == f"{secure}/install"
        with Caller(serve.url) as other:
            code = signing_in.value.post_data_json["code"]
            again = other.post("/v1/players/sign-in", json={"code": code})
        assert refusal(again) == (404, "CODE_NOT_FOUND")
        assert_installable(page)

        page.goto(f"{plain}/g/{game_id}", wait_until="commit")
        page.wait_for_url(f"{secure}/g/{game_id}")
        asked(page, "reinforce")
        seen = f"() => localStorage.getItem('kamchatka.1.seen')?.includes('{game_id}')"
        page.wait_for_function(seen)

    serve.stop()
    with device.browser() as page:
        page.goto(secure)
        expect(page.get_by_text("Offline. Reconnecting…")).to_be_visible()
        page.get_by_role("link", name="Your turn").tap()
        expect(page.locator("[data-territory=peru]")).to_have_attribute("data-troops", "3")


@contextmanager
def site_signed_by(serve, host, folder):
    intermediate = Holder.from_pem(files_of(serve).intermediate.read_bytes())
    leaf = make_leaf(intermediate, [host], datetime.now(UTC))
    (folder / "site.pem").write_bytes(leaf.to_pem(intermediate.certificate))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "site.pem")
    # Its answer to everything is a page that says 501.
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as site:
        site.socket = context.wrap_socket(site.socket, True, do_handshake_on_connect=False)
        threading.Thread(target=site.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"https://{host}:{site.server_port}"
        finally:
            site.shutdown()


@pytest.mark.long
def test_the_intermediate_vouches_for_local_sites_and_no_foreign_one(playwright, serve, tmp_path):
    local, foreign = ("den.local", "192.168.1.20"), ("bank.example.com", "203.0.113.5")
    device = Device(playwright, tmp_path / "home", dict.fromkeys(local + foreign, "127.0.0.1"))
    device.trust(files_of(serve).root)
    with device.browser() as page:
        for host in local:
            with site_signed_by(serve, host, tmp_path) as url:
                assert page.goto(url).status == 501
        for host in foreign:
            with site_signed_by(serve, host, tmp_path) as url, pytest.raises(Error) as refused:
                page.context.new_page().goto(url)
            assert re.search("ERR_CERT_(INVALID|NAME_CONSTRAINT_VIOLATION)", str(refused.value))


@pytest.mark.long
def test_an_iphone_gets_its_own_steps_and_each_passes_the_audit(device, serve):
    ada = RestPlayer(serve.url, "Ada")
    with device.browser(base_url=plain_url(serve), user_agent=IPHONE) as page:
        sign_in(page, ada).goto("/")
        page.get_by_role("link", name="Install the app").tap()
        expect(page.get_by_text("Certificate Trust Settings")).to_be_visible()
        assert page.get_by_role("link", name="Download").get_attribute("download") is None
        page.get_by_text("Is this safe?").tap()
        expect(page.get_by_text(serve.offer()["fingerprint"])).to_be_visible()
        press(page, "Check")
        expect(page.get_by_text("Not yet.")).to_be_visible()
        audit(page)
    device.trust(files_of(serve).root)
    with device.browser(base_url=plain_url(serve), user_agent=IPHONE) as page:
        page.goto("/install")
        expect(page.get_by_text("only by its numeric address")).to_be_visible()
        audit(page)
        press(page, "Continue")
        press(page, "Make a code")
        code = page.locator(".install-code")
        expect(code).not_to_be_empty()
        audit(page)
        installed = ada.ask("POST", "/v1/players/sign-in", {"code": code.inner_text()})
        assert installed["player"] == ada.player


@pytest.mark.long
def test_no_player_is_left_behind_or_replaced_unasked(device, serve):
    ada, bo = RestPlayer(serve.url, "Ada"), RestPlayer(serve.url, "Bo")
    device.trust(files_of(serve).root)
    with device.browser(base_url=plain_url(serve)) as page:
        page.goto("/learn", wait_until="commit")
        page.wait_for_url(f"{serve.https_url}/learn")
        page.goto(f"{serve.https_url}/install#player=gone&code=AAAA-AAAA")
        expect(page.get_by_text("Your player did not come along.")).to_be_visible()
        sign_in(page, bo)

        page.goto("/healthz")
        sign_in(page, ada).goto("/settings")
        page.get_by_role("link", name="Install the app").tap()
        press(page, "Continue")
        press(page, "Bring my games here")
        expect(page.get_by_text("This browser now plays as Bo")).to_be_visible()
        assert player_of(page)["player"] == bo.player
        press(page, "Switch player")
        expect(page.locator(".toast")).to_have_text("Welcome back, Ada.")


@pytest.mark.long
def test_a_guest_who_clicks_through_the_warning_is_sent_back_to_the_steps(device, serve):
    with device.browser() as page:
        with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
            page.goto(f"{serve.https_url}/install")
        page.locator("#details-button").click()
        page.locator("#proceed-link").click()
        expect(page.get_by_text("does not trust the server's certificate")).to_be_visible()
        page.wait_for_function("() => localStorage.getItem('kamchatka.1.server')")
        press(page, "Start again")
        page.wait_for_url(f"{serve.url}/install")


@pytest.mark.long
def test_behind_a_proxys_password_the_app_plays_and_installs(device, serve, tmp_path):
    files = files_of(serve)
    device.trust(files.root)
    with (
        Nginx(tmp_path, serve, serve, (files.leaf, files.leaf), password="den:secret") as nginx,
        device.browser() as page,
    ):
        # As after the dialog: the browser keeps the password. Playwright's own way would also
        # answer for requests that the browser makes without it.
        page.goto(f"https://den:secret@{nginx.address}/healthz")
        page.goto(nginx.url)
        page.get_by_role("button", name="Play now").tap()
        expect(page.locator("[data-territory=peru]")).to_be_visible()
        page.goto(nginx.url)
        expect(page.locator(".games a")).to_have_count(1)
        assert_installable(page)


@pytest.mark.long
def test_a_guest_is_led_to_an_app_that_keeps_its_player_and_starts_offline(device, serve):
    try:
        install_and_start_offline(device, serve, f"{plain_url(serve)}/install", serve.https_url)
    finally:
        serve.start()


@in_own_network
def test_the_readmes_command_leads_to_an_app_at_the_announced_name(request, tmp_path):
    address = "192.168.1.20"
    add_address(address)
    readme = (request.config.rootpath / "README.md").read_text()
    [command] = re.findall(r"^make run ARGS=--local-https", readme, re.M)
    with MakeRun(tmp_path, command) as serve:
        name = serve.host_name()
        [scanned] = re.findall(r"(\S+), where the QR code leads", serve.log)
        [found] = wait_until(lambda: resolve(name, address), "the name")
        hosts = {name: found, address: address}
        device = Device(request.getfixturevalue("playwright"), tmp_path / "home", hosts)
        install_and_start_offline(device, serve, scanned, f"https://{name}:8443")
