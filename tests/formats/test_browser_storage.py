"""What the app of release 1.1 left in a browser must serve every later app."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import badge
from tests.browser.chromium import player_of, store
from tests.browser.conftest import browser, phone, playwright  # noqa: F401
from tests.browser.playing import asked
from tests.browser.recordings import open_replay
from tests.formats.browser import names_in_the_app
from tests.formats.fixtures import folder_of, load
from tests.server.games.tables import RESIGN, game_when
from tests.server.rpcs import Caller
from tests.server.test_backup import kamchatka
from tests.stack.stack import Stack

FOLDER = folder_of(2)
KEPT = load(FOLDER, "browser")
GAMES = KEPT["games"]


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    """The server that the browser last met."""
    with Stack(tmp_path_factory.mktemp("restored")) as own:
        kamchatka("restore", FOLDER / "backup.gz", "--redis-url", own.redis.url).check_returncode()
        yield own


@pytest.fixture
def page(phone, stack):  # noqa: F811
    return phone(storage_state={"origins": [KEPT["storage"] | {"origin": stack.url}]})


def test_the_app_still_reads_every_name_that_it_stored():
    names = {item["name"].split(".")[2] for item in KEPT["storage"]["localStorage"]}
    assert names - names_in_the_app() == {"sightings"}


@pytest.mark.long
def test_the_settings_the_list_and_a_game_on_another_board_open_with_no_server(page):
    page.route("**/v1/**", lambda route: route.abort())
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("lang", "nb")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.locator(f"a[href='/g/{GAMES['other_board']}']").tap()
    expect(page.locator(".board [data-territory^=square_]")).to_have_count(12)


@pytest.mark.long
def test_troops_that_were_put_down_and_a_move_that_was_not_sent_are_not_lost(page, stack):
    page.goto(f"/g/{GAMES['half_placed']}")
    asked(page, "reinforce")
    expect(badge(page, "peru")).to_have_attribute("data-troops", "41")
    page.goto(f"/g/{GAMES['unsent']}")
    asked(page, "attack")
    game_when(Caller(stack.grpc), GAMES["unsent"], lambda game: max(game.troops) == 43)


@pytest.mark.long
def test_the_dice_are_held_to_what_the_browser_mixed_in_and_saw(page, stack):
    game_id = GAMES["witnessed"]
    Caller(stack.grpc, KEPT["rival_token"]).Play(game_id=game_id, command=RESIGN)
    page.goto("/healthz")
    store(page, "language", "en")
    Caller(stack.grpc, player_of(page)["token"]).Play(game_id=game_id, command=RESIGN)
    check = open_replay(page, game_id, "?tab=dice").locator(".dice-check")
    expect(check).to_contain_text("mixed in the last random number itself")
    expect(check).to_contain_text(re.compile(r"saw (\d+) of \1 rolls? live"))
    expect(check).to_contain_text("The final log agrees")
