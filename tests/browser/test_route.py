"""Routes, and the controls that must do only what was asked."""

import re

import pytest
from playwright.sync_api import expect

from tests.benchmarks import taps
from tests.browser.audit import audit
from tests.browser.board import locate, tap
from tests.browser.playing import asked, begin, commands, position, press, says, sit
from tests.browser.rest_player import BOT, ME, OPEN

ARROW_PLACES = """(arrows) => arrows.map((arrow) => {
  const { e, f } = arrow.parentNode.getScreenCTM();
  return `${Math.round(e / 4)} ${Math.round(f / 4)}`;
})"""


@pytest.fixture
def attacking(phone, ada, bo):
    """Ada has placed her three troops in Siam, and may attack."""

    def lay(mine, theirs, defense="DEFENSE_MOST_DICE"):
        laid = position(f"{mine} siam:1", theirs, "", rest=3)
        game_id = begin(ada, ME, OPEN, BOT, guests=[bo], position=laid)
        if defense != "DEFENSE_MOST_DICE":
            bo.play(game_id, set_defense={"defense": defense})
        ada.play(game_id, place={"troops": {"siam": 3}})
        page = sit(phone(), ada, game_id)
        asked(page, "attack")
        return page, game_id

    return lay


@pytest.mark.long
def test_a_turn_with_five_conquests_takes_few_taps(phone, stack):
    job = taps.turn_with_five_conquests
    assert taps.count(job, phone(), stack.url) <= taps.JOBS[job]


@pytest.mark.long
def test_a_dragged_route_shows_the_servers_odds_and_stop_holds_back_the_rest(attacking, ada):
    page, game_id = attacking("argentina:40", "peru:2 brazil:45", "DEFENSE_ONE_DIE")
    tap(page, "argentina")
    start, *places = (locate(page, each) for each in ("argentina", "peru", "brazil"))
    page.mouse.move(start["x"], start["y"])
    page.mouse.down()
    for place in places:
        page.mouse.move(place["x"], place["y"])
    page.mouse.up()
    steps = [{"defenders": troops, "defense_dice": 1} for troops in (2, 45)]
    _, odds = ada.ask("POST", "/v1/odds/route", {"attackers": 39, "steps": steps})["steps"]
    shown = f"Brazil{odds['win_chance']:.0%} ~{odds['expected_troops']:.0f} left"
    expect(page.locator(".route li").last).to_have_text(shown)
    audit(page)

    on_its_way = []
    page.route("**/moves", lambda route: on_its_way.append(route), times=1)
    with page.expect_request("**/moves"):
        press(page, re.compile("^Take 2"))
    press(page, "Stop")
    on_its_way[0].continue_()
    says(page, "move more troops into Peru?")
    press(page, re.compile(r"^Move \d+"))
    says(page, "Peru attacks Brazil")
    assert commands(ada, game_id)[-3:] == ["place", "attack", "occupy"]


def test_a_route_is_dragged_across_the_seam_on_a_map_that_holds_still(attacking):
    page, _ = attacking("kamchatka:40", "alaska:2 alberta:2")
    tap(page, "kamchatka")
    places = {each: locate(page, each) for each in ("kamchatka", "alaska", "alberta")}
    start, *steps = places.values()
    page.mouse.move(start["x"], start["y"])
    page.mouse.down()
    for place in steps:
        page.mouse.move(place["x"], place["y"])
    expect(page.locator(".route li").last).to_contain_text("Alberta")
    for territory, before in places.items():
        now = locate(page, territory)
        assert (now["x"], now["y"]) == (before["x"], before["y"])
    arrows = page.locator(".board-arrow").evaluate_all(ARROW_PLACES)
    assert len(arrows) == len(set(arrows)) > 1
    page.mouse.up()


def test_a_double_tap_rolls_once_and_the_die_stays_chosen_while_the_defender_is_asked(
    attacking, ada, bo
):
    page, game_id = attacking("peru:30", "brazil:30", "DEFENSE_ASK")
    tap(page, "brazil")
    page.get_by_role("radio", name="1 die").check()
    # Both in one task, so that no load can draw them apart. The second would let go of the target.
    page.get_by_role("button", name="Roll").evaluate("""(roll) => {
      const { x, y } = roll.getBoundingClientRect();
      for (const button of [roll, roll.previousElementSibling]) {
        const at = { clientX: x, clientY: y, detail: 1, bubbles: true, cancelable: true };
        button.dispatchEvent(new MouseEvent("click", at));
      }
    }""")
    asked(page, "wait")
    bo.play(game_id, defend={"dice": 2})
    asked(page, "attack")
    # The key that has B on an American keyboard, under a Russian layout.
    page.dispatch_event("body", "keydown", {"key": "\u0438", "code": "KeyB"})
    asked(page, "wait")
    battle = ada.game(game_id)["battle"]
    assert (battle["attack_dice"], battle["blitz"]) == (1, True)


@pytest.mark.long
def test_the_end_of_the_attack_asks_about_a_sure_card_and_can_be_taken_back(attacking, ada):
    page, game_id = attacking("argentina:40", "peru:1 brazil:30")
    press(page, "End attack")
    expect(page.locator(".question")).to_contain_text("End without a card?")
    audit(page)
    press(page, "Attack again")
    says(page, "Argentina attacks Peru")
    press(page, re.compile("^Blitz"))
    asked(page, "occupy")
    tap(page, "venezuela")
    says(page, "Peru attacks Venezuela")
    press(page, "Cancel")
    press(page, "End attack")
    press(page, "Draw card")
    expect(page.get_by_role("button", name="Attack again")).to_have_count(0)
    assert commands(ada, game_id)[-4:] == ["place", "attack", "occupy", "end_attack"]
