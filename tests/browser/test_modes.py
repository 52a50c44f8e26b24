"""Each of the four games: its own way to set up, and its own way to end."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.board import badge, tap
from tests.browser.playing import asked, begin, blitz, position, press, reinforce, says, sit
from tests.browser.rest_player import BOT, ME

DESTROY_SECOND = {"mission": {"destroy_seat": 2}}
ENDGAMES = {
    "MODE_CLASSIC": (
        position("peru:40", "brazil:1", "", rest=1),
        "41/42",
        "No rival is left.",
    ),
    "MODE_SECRET_MISSION": (
        position("peru:40", "brazil:1", "", rest=3, holdings=[DESTROY_SECOND, {}, DESTROY_SECOND]),
        "Still to take: Brazil",
        "The mission: Destroy the army of",
    ),
    "MODE_TWO_PLAYER": (
        position("peru:40", "brazil:1", rest=3),
        "Still to take: Brazil",
        "No rival is left.",
    ),
    "MODE_CAPITALS": (
        position(
            "peru:40 siam:1",
            "brazil:1 japan:1",
            "",
            rest=3,
            holdings=[{"capital": capital} for capital in ("peru", "brazil", "siam")],
        ),
        "2/3",
        "The capitals have fallen.",
    ),
}


@pytest.mark.parametrize("mode", ENDGAMES)
def test_the_mode_shows_its_goal_and_is_played_to_its_end(mode, phone, ada):
    laid, progress, cause = ENDGAMES[mode]
    bots = [BOT] * (1 if mode == "MODE_TWO_PLAYER" else 2)
    page = sit(phone(), ada, begin(ada, ME, *bots, position=laid, mode=mode))
    press(page, "Mission" if mode == "MODE_SECRET_MISSION" else "Goal")
    expect(page.get_by_role("dialog")).to_contain_text(progress)
    press(page, "Close")
    reinforce(page, "peru")
    blitz(page, "peru", "brazil")
    expect(page.get_by_role("region", name="Victory!")).to_contain_text(cause)


def lit(page):
    return page.locator("[data-territory][data-lit]").first.get_attribute("data-territory")


@pytest.mark.long
def test_capitals_is_claimed_deployed_and_given_a_capital(phone, ada):
    game_id = begin(ada, ME, BOT, BOT, mode="MODE_CAPITALS", setup="SETUP_CLAIM")
    page = sit(phone(), ada, game_id)
    asked(page, "claim")
    expect(page.get_by_role("region", name="Capitals")).to_contain_text("picks a capital")
    audit(page)
    tap(page, claimed := lit(page))
    expect(badge(page, claimed)).to_have_attribute("data-owner", "1")
    press(page, "Place the rest for me")
    asked(page, "capital")
    tap(page, claimed)
    press(page, re.compile("my capital"))
    asked(page, "reinforce")
    assert ada.game(game_id)["seats"][0]["capital"] == claimed
    expect(page.locator("[data-territory] .board-crown")).to_have_count(3)


@pytest.mark.long
def test_two_players_place_their_own_troops_and_then_the_neutral_ones(phone, ada):
    game_id = begin(ada, ME, BOT, mode="MODE_TWO_PLAYER", setup="SETUP_DEAL")
    page = sit(phone(), ada, game_id)
    says(page, "place 2 troops")
    own = lit(page)
    for troops in range(3, 29, 2):
        says(page, "place 2 troops")
        tap(page, own)
        tap(page, own)
        expect(page.locator(f"[data-chip={own}]")).to_have_count(0)
        expect(badge(page, own)).to_have_attribute("data-troops", str(troops))
    says(page, "place a neutral troop")
    tap(page, own)
    expect(page.get_by_role("alert")).to_contain_text("neutral")
    tap(page, neutral := lit(page))
    expect(badge(page, neutral)).not_to_have_attribute("data-troops", "1")
    expect(badge(page, neutral)).to_have_attribute("data-owner", "3")


def test_the_hinted_game_teaches_each_step_until_it_is_told_to_stop(phone, ada):
    game_id = begin(ada, ME, BOT, position=position("peru:9", "brazil:1", rest=3))
    page = sit(phone(), ada, f"{game_id}?hints=1")
    hint = page.get_by_role("region", name="Tip")
    expect(hint).to_contain_text("The lit territories are yours")
    reinforce(page, "peru")
    page.reload()
    expect(hint).to_contain_text("Now attack")
    press(page, "Dismiss")
    expect(hint).to_have_count(0)
    tap(page, "peru")
    expect(hint).to_contain_text("Each neighbour shows your chance")
    press(page, "Menu")
    page.get_by_label("Tips").tap()
    expect(page.locator(".map-note")).to_have_count(0)
