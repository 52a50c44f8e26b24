"""Games on boards that the app has never seen."""

import pytest
from playwright.sync_api import expect

from tests.boards.importing.maps import Grid, saved, zipped
from tests.browser.audit import audit
from tests.browser.board import lit_in_sight, shown, tap
from tests.browser.playing import asked, begin, press, says, sit
from tests.browser.recordings import open_replay
from tests.browser.rest_player import BOT, ME
from tests.stack.process import wait_until


class Awkward(Grid):
    """Its second square has a one-way border from the first, and a wall towards the one below."""

    def name(self, place):
        return ["Constructor", "12", "<b>Wild</b>"][place] if place < 3 else super().name(place)

    def neighbors(self, place):
        closed = {(1, 0), (1, 5), (5, 1)}
        return [other for other in super().neighbors(place) if (place, other) not in closed]


def generated(player, territories):
    wish = {"territories": territories, "seed": "app"}
    return player.ask("POST", "/v1/boards/generate", wish)["board"]


def test_an_imported_board_shows_its_names_as_text_and_explains_its_barriers(phone, ada):
    grid = Awkward()
    files = {"grove.map": grid.domination(), "grove_map.gif": saved(grid.index_image(), "GIF")}
    board = ada.import_board(zipped(files))
    ids = [territory["id"] for territory in board["territories"]]
    laid = {"owners": [2, 1, *[2] * 9, 3], "troops": [3] * 12, "turn_seat": 1}
    game_id = begin(ada, ME, BOT, BOT, position=laid, board_id=board["id"])
    page = sit(phone(), ada, game_id)
    asked(page, "reinforce")
    assert ids[:2] == ["constructor", "12"]
    assert shown(page)["troops"] == [3] * 12
    tap(page, "12")
    press(page, "All")
    press(page, "Confirm")
    asked(page, "attack")

    tap(page, "12")
    for target, reason in (("constructor", "one-way: from Constructor to 12"), (ids[5], "A wall")):
        tap(page, target)
        expect(page.locator(".remark")).to_contain_text(reason)
    tap(page, ids[2])
    says(page, "<b>Wild</b>")
    press(page, "List")
    row = page.get_by_role("dialog").get_by_role("button").filter(has_text="One-way from")
    expect(row).to_contain_text("Borders <b>Wild</b>. One-way from Constructor. A wall towards")


def test_a_map_that_does_not_come_is_said_and_tried_again(phone, ada):
    page = phone()
    page.route("**/drawing", lambda route: route.fulfill(status=404))
    sit(page, ada, begin(ada, ME, BOT, BOT))
    expect(page.get_by_role("heading")).to_have_text("The map did not load")
    page.unroute("**/drawing")
    press(page, "Try again")
    asked(page, "reinforce")


@pytest.mark.long
def test_a_large_board_sets_up_in_larger_steps_and_its_dice_are_found_fair(phone, ada):
    rules = {"board_id": generated(ada, 255)["id"], "mode": "MODE_SECRET_MISSION"}
    game_id = begin(ada, ME, BOT, BOT, setup="SETUP_DEAL", **rules)
    page = sit(phone(), ada, game_id)
    asked(page, "deploy")
    before = ada.game(game_id)
    step = before["legal"]["place"]["troops"]
    territory = lit_in_sight(page)
    tap(page, territory)
    press(page, f"+{step - 1}")
    left = before["seats"][before["viewer_seat"] - 1]["reserve"] - step
    expect(page.locator(".controls-note")).to_contain_text(str(left))
    press(page, "Place the rest for me")
    asked(page, "reinforce")
    audit(page)

    ada.pass_turn(game_id)
    asked(page, "reinforce")
    ada.play(game_id, resign={})
    wait_until(lambda: ada.game(game_id)["phase"] == "PHASE_FINISHED", "the end")
    verdict = open_replay(page, game_id, "?tab=dice").locator(".dice-verdict")
    expect(verdict).to_have_attribute("data-outcome", "fair")
