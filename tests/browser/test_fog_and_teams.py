"""Playing under fog, in teams, with eight seats and to a share of the board."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, layout_faults
from tests.browser.board import badge, shown, tap
from tests.browser.playing import asked, begin, blitz, position, press, reinforce, says, sit
from tests.browser.rest_player import BOT, ME, OPEN
from tests.browser.test_secrets import ANN, BEN, STORED_GAMES
from tests.stack.process import wait_until


def test_a_team_helps_itself_under_fog_and_its_win_by_share_lifts_the_fog(phone, ada, bo):
    armies = "peru:40", "", "", "venezuela:1"
    laid = position(*armies, rest=3, holdings=[{}, {}, {"cards": ["egypt"]}])
    # Bo holds the east, and team A is one territory short of the share that wins.
    laid["owners"] = (*laid["owners"][:28], *[2] * 14)
    need = sum(owner in (1, 3) for owner in laid["owners"]) + 1
    rules = {"fog": True, "team_size": 2, "win_percent": need * 100 // 42}
    game_id = begin(ada, ME, OPEN, BOT, BOT, guests=[bo], position=laid, **rules)
    page = sit(phone(), ada, game_id)
    expect(page.locator(".race")).to_contain_text(f"{need} to win")
    expect(badge(page, "new_guinea")).to_have_attribute("data-owner", "-1")
    tap(page, "brazil")
    says(page, "Troops on Brazil become")
    audit(page)
    press(page, "All")
    press(page, "Confirm")
    asked(page, "attack")
    tap(page, "brazil")
    expect(page.get_by_role("alert")).to_contain_text("nobody attacks an ally")
    page.get_by_role("button", name="Cards").last.tap()
    expect(page.locator(".hand")).to_contain_text("Egypt")
    page.keyboard.press("Escape")

    watcher = phone()
    watcher.goto(f"/g/{game_id}/table")
    expect(watcher.locator(".fog-notice")).to_contain_text("until the game ends")
    blitz(page, "peru", "venezuela")
    for each in (page, watcher):
        expect(badge(each, "new_guinea")).to_have_attribute("data-owner", "2")
    expect(watcher.locator(".fog-notice")).to_be_hidden()


def test_a_shared_phone_keeps_each_seats_sight_and_log_from_the_next(phone, ada):
    laid = position("peru:40 alaska:1", "japan:9 kamchatka:30", "", rest=3)
    game_id = begin(ada, ANN, BEN, ME | {"name": "Cy"}, position=laid, fog=True)
    page = sit(phone(), ada, game_id)
    press(page, "I am Ann")
    reinforce(page, "peru")
    press(page, "End attack")
    press(page, "End turn")
    expect(page.get_by_role("button", name="I am Ben")).to_be_visible()
    expect(page.locator(".board-token")).to_have_count(0)
    expect(page.get_by_role("log")).to_be_empty()

    press(page, "I am Ben")
    asked(page, "reinforce")
    assert shown(page) == {key: ada.game(game_id, 2)[key] for key in ("owners", "troops")}
    reinforce(page, "japan")
    page.get_by_role("button", name="Log").tap()
    expect(page.locator(".log-turn").first).to_contain_text("Ben reinforces Japan")
    assert "Peru" not in "".join(page.locator(".log-turn").all_inner_texts())

    version = ada.game(game_id, 2)["version"]
    wait_until(lambda: f'"moveCount": {version}' in json.dumps(page.evaluate(STORED_GAMES)), "copy")
    pages = [kept for kept in page.evaluate(STORED_GAMES) if isinstance(kept, list)]
    head = next(kept for kept in page.evaluate(STORED_GAMES) if isinstance(kept, dict))
    assert set(head["game"]["owners"]) == {-1}
    assert "troops_placed" not in json.dumps(pages)


@pytest.mark.long
def test_an_attacker_who_gets_the_phone_back_under_fog_sees_the_dice(phone, ada):
    game_id = begin(
        ada, ANN, BEN, BOT, position=position("peru:9", "brazil:9", "", rest=3), fog=True
    )
    ada.play(game_id, 2, set_defense={"defense": "DEFENSE_ASK"})
    ada.play(game_id, 1, place={"troops": {"peru": 3}})
    page = sit(phone(), ada, game_id)
    press(page, "I am Ann")
    asked(page, "attack")
    tap(page, "brazil")
    page.get_by_role("button", name="Roll").tap()
    for button in ("I am Ben", "2 dice", "I am Ann"):
        press(page, button)
    expect(page.locator(".battle .die")).to_have_count(5)


def test_eight_seats_in_four_teams_fit_the_smallest_phone(phone, ada):
    laid = position(*(f"{id}:88" for id in ("peru", "brazil", "siam", "japan")), *[""] * 4, rest=8)
    laid["owners"] = (5, 6, 7, *laid["owners"][3:])
    game_id = begin(ada, ME, *[BOT] * 7, position=laid, team_size=2, win_percent=99)
    page = sit(phone(viewport={"width": 320, "height": 568}), ada, game_id)
    asked(page, "reinforce")
    expect(page.locator(".seat-chip .team-mark")).to_have_count(8)
    assert not layout_faults(page)
