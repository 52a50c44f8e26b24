from playwright.sync_api import expect

from tests.browser.chromium import player_of, sign_in
from tests.browser.playing import asked, begin, position, press
from tests.browser.rest_player import BOT, ME


def test_a_player_moves_to_a_second_browser_and_signs_the_first_out(phone, ada):
    begin(ada, ME, BOT, position=position("peru:3", "brazil:3", rest=3))
    old, new = sign_in(phone(), ada), phone()
    old.goto("/settings")
    press(old, "Add another device")
    code = old.locator(".one-use .code").inner_text()

    new.goto("/")
    new.get_by_role("link", name="I have played on another device").tap()
    new.get_by_label("Code or recovery key").fill(code.lower().replace("-", " "))
    press(new, "Bring my games here")
    new.get_by_role("link", name="Your turn").tap()
    asked(new, "reinforce")

    new.goto("/settings")
    press(new, "Sign out Unnamed device")
    press(new, "Sign out")
    expect(new.locator(".settings-device")).to_have_count(1)
    old.goto("/")
    expect(old.get_by_role("dialog")).to_contain_text("This device was signed out")
    assert player_of(old) is None


def test_a_saved_recovery_key_brings_the_player_back(phone, ada):
    page = sign_in(phone(), ada)
    page.goto("/settings")
    press(page, "Recovery key")
    press(page, "Make a key")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Save as a file").tap()
    key = saved.value.path().read_text().split()[-1]

    page = phone()
    page.goto(f"/settings#code={key}")
    press(page, "Bring my games here")
    expect(page.locator(".toast")).to_have_text("Welcome back, Ada.")
    assert player_of(page)["player"] == ada.player


def test_an_iphone_is_shown_the_steps_to_install(phone):
    page = phone(user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Safari/604.1")
    page.add_init_script("delete window.Notification; delete window.PushManager")
    page.goto("/settings")
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(page.get_by_role("switch", name="Notifications")).to_have_count(0)
