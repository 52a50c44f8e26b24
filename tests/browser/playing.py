"""Lays a position, and plays on the game screen as a person would."""

from playwright.sync_api import expect

from kamchatka.boards import WORLD
from tests.browser.board import tap
from tests.browser.chromium import sign_in, store

# Home also has rows for the tables that other tests have left open.
MY_GAMES = ".games:not(.open-tables) .game-row"


def position(*armies, rest, holdings=(), **more):
    """Each army is "peru:9 brazil:1", in seat order. Seat `rest` has a troop on all the others."""
    laid = dict.fromkeys(WORLD.ids, (rest, 1))
    for seat, army in enumerate(armies, 1):
        for territory, troops in (holding.split(":") for holding in army.split()):
            laid[territory] = (seat, int(troops))
    owners, troops = zip(*laid.values(), strict=True)
    holdings = [*holdings, *[{}] * (len(armies) - len(holdings))] if holdings else []
    return {"owners": owners, "troops": troops, "turn_seat": 1, "holdings": holdings} | more


def begin(host, *seats, guests=(), **rules):
    game_id = host.create(*seats, **rules)
    for guest in guests:
        guest.join(game_id)
    host.start(game_id)
    return game_id


def commands(player, game_id):
    moves = player.ask("GET", f"/v1/games/{game_id}/moves?page_size=1000")["moves"]
    return [next(iter(move["command"])) for move in moves if move.get("command")]


def sit(page, player, game_id, pace="instant"):
    store(sign_in(page, player), "pace", pace)
    page.goto(f"/g/{game_id}")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=isinstance(name, str)).tap()


def asked(page, step):
    """Waits until the screen asks for this step of a turn."""
    expect(page.locator(".dock")).to_have_attribute("data-step", step)


def says(page, text):
    expect(page.locator(".dock").get_by_role("status")).to_contain_text(text)


def reinforce(page, territory):
    asked(page, "reinforce")
    tap(page, territory)
    press(page, "All")
    press(page, "Confirm")
    asked(page, "attack")


def blitz(page, source, target):
    tap(page, source)
    tap(page, target)
    page.get_by_role("button", name="Blitz").tap()


def end_turn(page):
    press(page, "End attack")
    press(page, "End turn")
