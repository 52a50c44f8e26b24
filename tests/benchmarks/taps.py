"""Counts the taps and drags of three jobs, played in Chromium at 390x844 with touch."""

import argparse
import json
import os
import re
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from kamchatka.boards import WORLD
from kamchatka.gateway.settings import PACKAGED_APP
from tests.browser.board import lit_in_sight, tap
from tests.browser.chromium import LAUNCH, PHONE, player_of
from tests.browser.playing import asked, begin, position, press, says, sit
from tests.browser.rest_player import BOT, ME, OPEN, RestPlayer
from tests.stack.serve import Serve

APP = Path(os.environ.get("KAMCHATKA_APP_DIR", PACKAGED_APP))
# Each borders the one before it, and the first borders Brazil.
SWEEP = [
    *["north_africa", "egypt", "middle_east", "india", "china"],
    *["mongolia", "japan", "kamchatka", "yakutsk", "siberia"],
]
# A finger on the screen is one, whether it taps or drags, and whatever it hits.
_COUNT = """addEventListener("pointerdown", () => {
  sessionStorage.touches = Number(sessionStorage.touches ?? 0) + 1;
}, true)"""


def touches(page):
    return page.evaluate("Number(sessionStorage.touches ?? 0)")


def held(game, seat):
    """The seat's troops by territory."""
    board = zip(WORLD.ids, game["owners"], game["troops"], strict=True)
    return {territory: troops for territory, owner, troops in board if owner == seat}


def lay(url):
    """Ada is to move, with so many troops in Brazil that the dice cannot change the count."""
    ada, bo = RestPlayer(url, "Ada"), RestPlayer(url, "Bo")
    rival = " ".join(f"{territory}:2" for territory in SWEEP)
    laid = position("brazil:90 peru:6 argentina:1 venezuela:3", rival, "", rest=3)
    return ada, begin(ada, ME, OPEN, BOT, guests=[bo], position=laid)


def conquer(page, route):
    for territory in ["brazil", *route]:
        tap(page, territory)
    press(page, re.compile(f"^Take {len(route)} "))
    press(page, re.compile(r"^Move \d+$"))
    asked(page, "attack")


def sweep_of_ten(page, url):
    """From nothing chosen until the troops have followed into the tenth territory."""
    ada, game_id = lay(url)
    ada.play(game_id, place={"troops": {"brazil": ada.game(game_id)["legal"]["place"]["troops"]}})
    asked(sit(page, ada, game_id, pace="normal"), "attack")
    conquer(page, SWEEP)
    game = ada.game(game_id)
    assert game["phase"] == "PHASE_ATTACK"
    assert [held(game, 1).get(territory) for territory in SWEEP[:-1]] == [1] * 9
    assert held(game, 1)[SWEEP[-1]] > 3


def turn_with_five_conquests(page, url):
    """From the first troop to the end of the turn, with a fortification."""
    ada, game_id = lay(url)
    asked(sit(page, ada, game_id, pace="normal"), "reinforce")
    tap(page, "brazil")
    press(page, "All")
    press(page, "Confirm")
    asked(page, "attack")
    conquer(page, SWEEP[:5])
    press(page, "End attack")
    asked(page, "fortify")
    tap(page, "china")
    tap(page, "india")
    press(page, re.compile("end turn$"))
    says(page, "Bo is reinforcing")
    game = ada.game(game_id)
    assert set(SWEEP[:5]) <= set(held(game, 1))
    assert held(game, 1)["india"] > 1
    assert (game["turn_seat"], len(game["seats"][0]["cards"])) == (2, 1)


def first_move(page, url):
    """From a first visit until the server has a move of the player's."""
    page.goto("/")
    press(page, re.compile("Play now"))
    asked(page, "reinforce")
    territory = lit_in_sight(page)
    tap(page, territory)
    with page.expect_response(lambda reply: reply.request.method == "POST") as answer:
        press(page, "Place 1")
    assert answer.value.json()["move"]["command"] == {"place": {"troops": {territory: 1}}}
    assert player_of(page)


JOBS = {sweep_of_ten: 13, turn_with_five_conquests: 15, first_move: 3}


def count(job, page, url):
    page.add_init_script(_COUNT)
    job(page, url)
    return touches(page)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    as_json = parser.parse_args().json
    expect.set_options(timeout=60_000)
    counts = {}
    with (
        tempfile.TemporaryDirectory() as data,
        Serve(Path(data), "--app-dir", APP) as serve,
        sync_playwright() as playwright,
        playwright.chromium.launch(**LAUNCH) as browser,
    ):
        for job in JOBS:
            with browser.new_context(**PHONE, base_url=serve.url, locale="en-GB") as phone:
                phone.set_default_timeout(60_000)
                counts[job.__name__] = count(job, phone.new_page(), serve.url)
    if as_json:
        print(json.dumps(counts))
    else:
        print("| job | taps and drags | at most |\n|---|---|---|")
        for job, most in JOBS.items():
            print(f"| `{job.__name__}` | {counts[job.__name__]} | {most} |")


if __name__ == "__main__":
    main()
