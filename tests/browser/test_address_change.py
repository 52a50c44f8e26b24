from playwright.sync_api import expect

from tests.browser.chromium import sign_in
from tests.browser.rest_player import ME, OPEN


def test_an_open_lobby_follows_the_machines_address(phone, ada):
    about = ada.ask("GET", "/v1/server") | {"public_url": "http://192.168.1.20:8080"}
    page = sign_in(phone(), ada)
    page.clock.install()
    page.route("**/v1/server", lambda route: route.fulfill(json=about))
    page.goto(f"/g/{ada.create(ME, OPEN, OPEN)}")
    link = page.locator(".invitation-link")
    expect(link).to_contain_text("http://192.168.1.20:8080/g/")
    about["public_url"] = "http://192.168.7.31:8080"
    page.clock.fast_forward(15_000)
    expect(link).to_contain_text("http://192.168.7.31:8080/g/")
