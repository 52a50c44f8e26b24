"""A browser that has used all that the app stores, for a format's fixtures."""

import re
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from tests.browser.board import tap
from tests.browser.chromium import LAUNCH, PHONE, sign_in, store
from tests.browser.playing import asked, begin, blitz, position, press, reinforce
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer
from tests.server.boards.maps import grid_files, zipped

APP = Path(__file__).parents[2] / "pwa/src"
LAID = position("peru:40", "brazil:2 japan:1", rest=3)
# These hold one word or flag each, and so are set without going through their screens.
PLAIN_VALUES = {
    "theme": "dark",
    "language": "nb",
    "sound": False,
    "vibration": False,
    "pace": "instant",
    "botLevel": "master",
    "keyPromptSettled": True,
    "hinted-game": "",
    "membersOnly": False,
    "push": False,
    "screen": "",
    "signInId": "",
    "signedOut": False,
    "carriedOver": {"origin": "https://localhost:8443"},
}


def names_in_the_app():
    """Of its `stored` values."""
    sources = (path for path in APP.rglob("*.ts*") if ".test." not in path.name)
    call = re.compile(r'= stored(?:<.*>)?\(\s*"([\w-]+)"')
    return {name for path in sources for name in call.findall(path.read_text())}


def until_stored(page, name, text=""):
    key = f"kamchatka.1.{name}"
    page.wait_for_function("([key, text]) => localStorage[key]?.includes(text)", arg=[key, text])


def used_browser(url):
    """Playwright's state of its storage, and the ids of the games that it has met."""
    expect.set_options(timeout=30_000)
    ada, bo = RestPlayer(url, "Åse"), RestPlayer(url, "Bo")
    with sync_playwright() as playwright:
        options = {"locale": "en-GB", "reduced_motion": "reduce", "service_workers": "block"}
        context = playwright.chromium.launch(**LAUNCH).new_context(**PHONE, base_url=url, **options)
        page = sign_in(context.new_page(), ada)
        store(page, "pace", "instant")
        games = {
            "other_board": _see_a_board(page, ada, bo),
            "called_off": _lose_a_lobby(page, ada, bo),
            "witnessed": _start_and_roll(page, ada, bo),
            "half_placed": _half_place(page, ada),
            "unsent": _lose_the_line(page, ada),
        }
        page.goto("/healthz")
        for name, value in PLAIN_VALUES.items():
            store(page, name, value)
        (origin,) = context.storage_state(indexed_db=True)["origins"]
    kept = {item["name"].removeprefix("kamchatka.1.") for item in origin["localStorage"]}
    assert kept >= names_in_the_app(), f"Have the browser store {names_in_the_app() - kept} too."
    del origin["origin"]
    return {"storage": origin, "games": games, "rival_token": bo.token}


def _see_a_board(page, ada, bo):
    board_id = ada.import_board(zipped(grid_files()))["id"]
    game_id = begin(ada, ME, OPEN, guests=[bo], board_id=board_id)
    page.goto(f"/g/{game_id}")
    until_stored(page, "seen", game_id)
    page.goto("/new")
    page.get_by_role("region", name="Board", exact=True).get_by_role("button").first.tap()
    until_stored(page, "boards", board_id)
    return game_id


def _lose_a_lobby(page, ada, bo):
    game_id = bo.create(ME, OPEN, OPEN)
    ada.join(game_id)
    page.goto("/")
    until_stored(page, "list", game_id)
    bo.ask("POST", f"/v1/games/{game_id}/table", {"command": {"call_off": {}}})
    until_stored(page, "losses", game_id)
    press(page, "Find a game")
    page.get_by_role("dialog").get_by_role("switch").tap()
    until_stored(page, "findWish")
    return game_id


def _start_and_roll(page, ada, bo):
    game_id = ada.create(ME, OPEN, BOT, position=LAID)
    bo.join(game_id)
    page.goto(f"/g/{game_id}")
    press(page, "Start the game")
    reinforce(page, "peru")
    blitz(page, "peru", "brazil")
    asked(page, "occupy")
    bo.ask("POST", f"/v1/games/{game_id}/chat", {"text": "Good roll"})
    press(page, "Chat 1")
    until_stored(page, "chat-read", game_id)
    return game_id


def _half_place(page, ada):
    game_id = begin(ada, ME, BOT, BOT, position=LAID)
    page.goto(f"/g/{game_id}")
    asked(page, "reinforce")
    tap(page, "peru")
    until_stored(page, "placements", game_id)
    return game_id


def _lose_the_line(page, ada):
    """Neither a move nor the start of a quick game gets through."""
    game_id = begin(ada, ME, BOT, BOT, position=LAID)
    page.goto(f"/g/{game_id}")
    asked(page, "reinforce")
    page.route(re.compile(r"/v1/games/\w+/(moves|table)$"), lambda route: route.abort())
    tap(page, "peru")
    press(page, "All")
    press(page, "Confirm")
    until_stored(page, "outbox", game_id)
    page.route("**/start", lambda route: route.fulfill(status=500))
    page.goto("/")
    page.get_by_role("button", name=re.compile("bots")).first.tap()
    until_stored(page, "failedStarts", "request_id")
    return game_id
