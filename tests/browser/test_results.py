import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit
from tests.browser.chromium import sign_in
from tests.browser.playing import press, sit
from tests.browser.rest_player import ME, OPEN, RestPlayer

RULES = {"setup": "SETUP_AUTOMATIC", "turn_seconds": 3600}


def won_by(winner, loser):
    table = {"seats": [ME, OPEN], "rules": RULES, "rated": True}
    game_id = winner.ask("POST", "/v1/games", table)["game"]["id"]
    loser.join(game_id)
    loser.play(game_id, resign={})
    return game_id


def test_a_rated_game_leads_to_the_players_page_the_standings_and_their_file(phone, stack, ada):
    rival = RestPlayer(stack.url, "=<b>Bo</b>")
    won_by(ada, rival)
    page = phone()
    sit(page, ada, won_by(ada, rival))
    first = page.locator(".standings tbody tr").first
    expect(first).to_contain_text("Ada")
    expect(first.get_by_role("img", name="Place 1")).to_be_visible()

    page.get_by_role("link", name=re.compile(r"Your rating: 1779 \+121")).tap()
    expect(page.get_by_role("img", name=re.compile("went from 1658 .* to 1779"))).to_be_visible()
    expect(page.get_by_role("link", name="Place 1. With =<b>Bo</b>")).to_have_count(2)
    page.get_by_role("link", name="Back").tap()
    expect(page.locator(".ladder [aria-current]")).to_contain_text("Ada1779?")
    with page.expect_download() as download:
        press(page, "Save as CSV")
    assert "'=<b>Bo</b>" in download.value.path().read_text()

    page.get_by_label("Last day").fill("2000-01-31")
    expect(page.get_by_text("No rated game ended on those days.")).to_be_visible()


@pytest.mark.long
def test_the_pages_of_results_fit_and_can_be_read(phone, stack, ada):
    rival = RestPlayer(stack.url, "W" * 32)
    for number in range(22):
        game_id = won_by(*((ada, rival) if number % 3 else (rival, ada)))
    page = sign_in(phone(), ada)
    page.goto("/")
    page.get_by_role("link", name="Standings").tap()
    expect(page.locator(".ladder")).to_be_visible()
    audit(page)
    page.get_by_role("link", name="Your record").tap()
    press(page, "Show more")
    expect(page.locator(".player-place")).to_have_count(22)
    page.get_by_text("As a table").tap()
    audit(page)
    page.goto(f"/g/{game_id}")
    expect(page.get_by_role("link", name=re.compile("Your rating"))).to_be_visible()
    audit(page)
    page.goto("/players/NOBODY")
    expect(page.get_by_role("alert")).to_be_visible()
