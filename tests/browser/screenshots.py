"""Take the pictures in docs/screenshots/ from the running product. Run by `make screenshots`."""

import os
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from kamchatka.gateway.settings import PACKAGED_APP
from tests.browser.board import tap
from tests.browser.chromium import LAUNCH, PHONE
from tests.browser.playing import begin, position, reinforce, sit
from tests.browser.recordings import imported, mission_game, open_replay
from tests.browser.rest_player import ME, OPEN, RestPlayer
from tests.stack.serve import Serve

OUT = Path(__file__).parents[2] / "docs" / "screenshots"
HARD_BOT = {"kind": "SEAT_KIND_BOT", "bot": "hard"}
MIDDLE_GAME = position(
    "venezuela:4 peru:1 brazil:3 argentina:1 north_africa:9 congo:2 south_africa:1 "
    "central_america:5 western_europe:4",
    "iceland:4 scandinavia:2 great_britain:2 northern_europe:3 southern_europe:5 ukraine:7 "
    "egypt:3 east_africa:11 madagascar:1 middle_east:2 ural:2",
    "alaska:8 northwest_territory:1 greenland:6 alberta:1 ontario:2 quebec:1 "
    "western_united_states:4 eastern_united_states:3 kamchatka:3 japan:1",
    "siam:12 india:4 china:6 mongolia:2 afghanistan:3",
    rest=4,
    holdings=[{"cards": ["peru", "japan"]}],
    round=7,
    sets_traded=3,
)


def shoot(page: Page, name: str) -> None:
    page.evaluate("document.fonts.ready")
    page.wait_for_timeout(1500)
    page.screenshot(path=OUT / f"{name}.png")
    page.close()


def take_all(browser: Browser, url: str) -> None:
    def phone(dark: bool = False) -> Page:
        page = browser.new_page(**PHONE, base_url=url, device_scale_factor=2)
        page.emulate_media(color_scheme="dark" if dark else "light")
        return page

    ada, bo, cy = (RestPlayer(url, name) for name in ("Ada", "Bo", "Cy"))
    page = phone()
    page.goto("/")
    expect(page.get_by_role("heading")).to_be_visible()
    shoot(page, "home")

    lobby = ada.create(ME, OPEN, OPEN, HARD_BOT)
    bo.join(lobby)
    page = sit(phone(), ada, lobby)
    expect(page.locator(".invitation")).to_be_visible()
    shoot(page, "lobby")

    game = begin(ada, ME, OPEN, OPEN, HARD_BOT, guests=[bo, cy], position=MIDDLE_GAME)
    page = sit(phone(), ada, game)
    reinforce(page, "north_africa")
    tap(page, "north_africa")
    tap(page, "southern_europe")
    shoot(page, "attack")

    page = browser.new_page(base_url=url, viewport={"width": 1600, "height": 900})
    page.goto(f"/g/{game}/table")
    expect(page.locator(".board-stage")).to_be_visible()
    shoot(page, "table")

    ended = imported(ada, mission_game())
    page = open_replay(phone(dark=True), ended["id"], f"?move={ended['version'] * 3 // 4}")
    expect(page.locator(".chart-band, .chart-line").first).to_be_visible()
    shoot(page, "replay")

    game = begin(ada, ME, HARD_BOT, HARD_BOT, HARD_BOT, position=MIDDLE_GAME, round_limit=9)
    troops = ada.game(game)["legal"]["place"]["troops"]
    ada.play(game, place={"troops": {"congo": troops}})
    ada.play(game, attack={"source": "congo", "target": "east_africa", "blitz": True})
    ada.play(game, resign={})
    page = sit(phone(), ada, game)
    page.get_by_role("link", name="Your game").tap()
    page.locator(".review-turn").first.tap()
    page.get_by_role("radio", name="Both").check()
    expect(page.locator(".sketch-label").first).to_be_visible()
    shoot(page, "coach")


def main() -> None:
    expect.set_options(timeout=60_000)
    app = os.environ.get("KAMCHATKA_APP_DIR", PACKAGED_APP)
    flags = ("--app-dir", app, "--public-url", "http://192.168.1.20:8080")
    with (
        tempfile.TemporaryDirectory() as data,
        Serve(Path(data), *flags) as serve,
        sync_playwright() as playwright,
    ):
        take_all(playwright.chromium.launch(**LAUNCH), serve.url)


if __name__ == "__main__":
    main()
