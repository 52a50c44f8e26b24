"""Fog, teams, eight seats and the shorter win, on the screens around the game."""

import re

import pytest
from playwright.sync_api import expect

from kamchatka.boards import WORLD
from tests.browser.audit import audit, layout_faults
from tests.browser.board import shown, tap
from tests.browser.chromium import player_of, sign_in, store
from tests.browser.playing import asked, begin, end_turn, position, press, reinforce, sit
from tests.browser.rest_player import BOT, ME, OPEN
from tests.browser.test_whole_game import ATTACKING_ROUNDS, moved_on
from tests.stack.process import wait_until


def team(page, letter):
    return page.get_by_role("region", name=f"Team {letter}").locator(".seats-row strong")


def say_to_team(page, text):
    page.get_by_label("Send to").select_option(label="My team")
    page.get_by_placeholder("Message").fill(text)
    press(page, "Send")
    expect(page.get_by_role("log")).to_contain_text(text)


@pytest.mark.long
def test_a_new_game_says_what_gives_way_and_what_cannot_work(phone, ada):
    page = sign_in(phone(), ada)
    page.goto("/new")
    page.get_by_role("heading", name="Options").tap()
    page.get_by_label("Claimed").check()
    page.get_by_label("Fog of war").check()
    expect(page.get_by_text("Under fog the setup becomes")).to_be_visible()
    expect(page.get_by_label("Claimed")).to_be_disabled()
    page.get_by_label("Shorter win").check()
    page.get_by_label("2 a side").check()
    expect(page.locator(".planner li")).to_have_count(4)
    press(page, "Add a bot")
    expect(page.get_by_role("status").filter(has_text="need 4, 6 or 8 seats")).to_be_visible()
    expect(page.get_by_role("button", name="Create and invite")).to_be_disabled()
    page.get_by_label("4 a side").check()
    expect(page.locator(".planner li")).to_have_count(8)
    audit(page)
    press(page, "Create and invite")

    expect(team(page, "B")).to_have_count(4)
    rules = ada.game(page.url.rpartition("/")[2])["rules"]
    assert (rules["fog"], rules["team_size"], rules["win_percent"]) == (True, 4, 70)
    page.set_viewport_size({"width": 320, "height": 568})
    assert not layout_faults(page)
    page.locator(".seats-row", has_text="Ada").tap()
    assert not layout_faults(page)


@pytest.mark.long
def test_sides_are_chosen_in_the_lobby_and_a_shared_phone_keeps_their_chat_apart(phone, ada, bo):
    al, cy = ME | {"name": "Al"}, ME | {"name": "Cy"}
    game_id = ada.create(al, OPEN, cy, ME | {"name": "Di"}, team_size=2, fog=True)
    bo.join(game_id)
    host, guest = sit(phone(), ada, game_id), sit(phone(), bo, game_id)
    press(guest, "Join: Team A")
    expect(host.get_by_text("Someone must move from Team A to Team B")).to_be_visible()
    expect(host.get_by_role("button", name="Start the game")).to_be_disabled()
    audit(host)
    host.locator(".seats-row", has_text="Cy").tap()
    host.get_by_role("radio", name="Team B").tap()
    expect(team(guest, "A")).to_have_text(["Al", "Bo"])
    expect(host.get_by_role("button", name="Start the game")).to_be_enabled()

    say_to_team(guest, "Take Peru")
    unread = host.get_by_role("button", name="Al 1 unread")
    expect(unread).to_be_visible()
    host.get_by_role("button", name="Cy", exact=True).tap()
    expect(host.get_by_text("Writing as Cy")).to_be_visible()
    say_to_team(host, "Hold Siam")
    assert "Take Peru" not in host.content()
    host.reload()
    unread.tap()
    expect(host.locator(".chat-message span")).to_have_text(["Take Peru"])
    expect(guest.locator(".chat-message span")).to_have_text(["Take Peru"])


@pytest.mark.long
def test_a_team_wins_by_share_under_fog_and_the_replay_shows_each_sight(phone, ada):
    rivals = "alaska alberta ontario quebec greenland iceland peru brazil argentina venezuela"
    laid = position(
        "china:40",
        " ".join(f"{each}:1" for each in rivals.split()),
        "japan:1",
        "siam:1 indonesia:1 new_guinea:1",
        rest=3,
    )
    game_id = begin(ada, ME, BOT, BOT, BOT, position=laid, fog=True, team_size=2, win_percent=70)
    page = sit(phone(), ada, game_id)
    asked(page, "reinforce")
    ada.play(game_id, place={"troops": {"japan": 3}})
    asked(page, "attack")
    ada.play(game_id, attack={"source": "china", "target": "siam", "blitz": True})
    expect(page.get_by_role("heading", name="Your team wins!")).to_be_visible()
    expect(page.locator(".ending")).to_contain_text("That is 30 of the 42 territories")
    expect(page.locator(".dice-verdict")).to_have_attribute("data-outcome", "fair")

    page.get_by_role("link", name="Replay").tap()
    page.get_by_label("Whose sight").wait_for()
    version = int(page.get_by_role("slider").input_value())
    for seat in (1, 2):
        page.keyboard.press("v")
        shows_sight(page, ada, game_id, version, seat)
    expect(page).to_have_url(re.compile("sight=2"))
    page.reload()
    shows_sight(page, ada, game_id, version, 2)


def shows_sight(page, reader, game_id, version, seat):
    """Waits until the replay's board is the server's. Seat 0 is the whole board."""
    then = reader.ask("GET", f"/v1/games/{game_id}?version={version}&sight_seat={seat}")["game"]
    assert (-1 in then["owners"]) == (seat > 0)
    due = {"owners": then["owners"], "troops": then["troops"]}
    wait_until(lambda: shown(page) == due, f"the sight of seat {seat}")


@pytest.mark.long
def test_two_against_two_play_under_fog_to_the_end_and_through_the_replay(phone, ada):
    host, guest = phone(), phone()
    for page in (host, guest):
        store(page, "pace", "instant")
    host.goto("/new")
    host.get_by_label("Your name").fill("Al")
    host.get_by_label("2 a side").check()
    host.get_by_role("heading", name="Options").tap()
    host.get_by_label("Fog of war").check()
    host.get_by_label("Shorter win").check()
    # The bots decide it, and the limit keeps two even ones from running the test out of time.
    host.get_by_label("Round limit").select_option("10")
    press(host, "Create and invite")
    expect(team(host, "A")).to_have_count(2)
    game_id = host.url.rpartition("/")[2]
    guest.goto(host.url)
    guest.get_by_label("Your name").fill("Bo")
    press(guest, "Take a seat")
    expect(team(host, "B").first).to_have_text("Bo")
    press(host, "Start the game")
    pages = {"Al": host, "Bo": guest}

    def due():
        game = ada.game(game_id)
        waited = [game["seats"][seat - 1] for seat in game["waiting_for"]]
        ready = game["round"] and any(seat["player_id"] for seat in waited)
        return game if game["winners"] or ready else None

    while not (game := wait_until(due, "a person's turn or the end"))["winners"]:
        assert set(game["owners"]) == {-1}
        take_turn(pages[game["seats"][game["turn_seat"] - 1]["name"]], game_id)
        turn = game["round"], game["turn_seat"]
        wait_until(lambda turn=turn: moved_on(ada.game(game_id), turn), "the end of the turn")

    assert [bool(seat["bot"]) for seat in game["seats"]] == [False, False, True, True]
    assert game["winners"] in ([1, 3], [2, 4])
    for seat, page in enumerate(pages.values(), 1):
        other = f"Team {'BA'[seat - 1]} wins"
        title = "Your team wins!" if seat in game["winners"] else other
        expect(page.get_by_role("heading", name=title)).to_be_visible()
        expect(page.locator(".dice-verdict")).to_have_attribute("data-outcome", "fair")
        assert shown(page) == {"owners": game["owners"], "troops": game["troops"]}
    audit(guest)

    guest.get_by_role("link", name="Replay").tap()
    slider = guest.get_by_role("slider")
    start = int(slider.input_value())
    guest.get_by_label("Whose sight").select_option(label="As Al saw it")
    shows_sight(guest, ada, game_id, start, 1)
    slider.focus()
    while (version := int(slider.input_value())) < game["version"]:
        then = ada.ask("GET", f"/v1/games/{game_id}?version={version}&sight_seat=1")["game"]
        assert shown(guest) == {"owners": then["owners"], "troops": then["troops"]}
        guest.keyboard.press("ArrowDown")
        expect(slider).not_to_have_value(str(version))
    slider.fill(str(start))
    guest.get_by_label("Whose sight").select_option(label="The whole board")
    shows_sight(guest, ada, game_id, start, 0)
    for tab in ("Players", "Analysis", "Dice"):
        press(guest, tab)
        audit(guest)
    expect(guest.get_by_text("The final log agrees with that")).to_be_visible()


def take_turn(page, game_id):
    """Reinforces a border with a rival, attacks across it in the first rounds, and passes."""
    asked(page, "reinforce")
    bearer = {"Authorization": f"Bearer {player_of(page)['token']}"}
    game = page.request.get(f"/v1/games/{game_id}", headers=bearer).json()["game"]
    wait_until(lambda: shown(page)["owners"] == game["owners"], "the seat's own sight")
    owners = dict(zip(WORLD.ids, game["owners"], strict=True))
    me = game["viewer_seat"]
    borders = [(each.id, beyond) for each in WORLD.territories for beyond in each.neighbors]
    own = [(source, target) for source, target in borders if owners[source] == me]
    hostile = [(source, target) for source, target in own if (owners[target] - me) % 2]
    source, target = (hostile or own)[0]
    reinforce(page, source)
    if hostile and game["round"] <= ATTACKING_ROUNDS:
        tap(page, source)
        tap(page, target)
        page.get_by_role("button", name="Blitz").tap()
        occupy = page.get_by_role("button", name=re.compile(r"^Move \d|Carry on"))
        occupy.or_(page.get_by_role("button", name="End attack")).wait_for()
        if occupy.is_visible():
            occupy.tap()
    end_turn(page)
