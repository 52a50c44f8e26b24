import json
import re
from pathlib import Path

import grpc
import pytest
from playwright.sync_api import expect

from kamchatka.boards import WORLD
from kamchatka.v1 import game_service_pb2, game_service_pb2_grpc
from tests.browser.audit import audit
from tests.browser.board import drag, shown
from tests.browser.chromium import player_of, sign_in
from tests.browser.playing import begin, position, press
from tests.browser.recordings import (
    imported,
    mission_game,
    moves_of,
    open_replay,
    skirmish,
    stands_at,
)
from tests.browser.rest_player import ME, OPEN, RestPlayer

DESK = {"viewport": {"width": 1440, "height": 900}, "is_mobile": False}
PARTS = ["Players", "Analysis", "Dice", "Moves", "Play on from here", "Share or download"]
# Preact draws in a microtask, so this waits for no frame and sees every move.
WALK = """async (last) => {
  const badges = [...document.querySelectorAll(".board [data-territory]")];
  const boards = [];
  while (boards.length < last) {
    while (document.querySelector(".replay").dataset.version != boards.length + 1) {
      await new Promise((resume) => setTimeout(resume));
    }
    boards.push(["owner", "troops"].map((key) => badges.map((b) => Number(b.dataset[key]))));
    dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    await null;
  }
  return boards;
}"""


@pytest.fixture(scope="module")
def archivist(stack):
    return RestPlayer(stack.url, "Archivist")


@pytest.fixture(scope="module")
def game(archivist):
    return imported(archivist, mission_game())


@pytest.fixture(scope="module")
def moves(archivist, game):
    return moves_of(archivist, game)


def having(moves, kind):
    return [move for move in moves if any(kind in event for event in move["events"])]


def served(player, game, version):
    return player.ask("GET", f"/v1/games/{game['id']}?version={version}")["game"]


def board_of(game):
    return {"owners": game["owners"], "troops": game["troops"]}


@pytest.mark.parametrize("rounds", [0, pytest.param(60, marks=pytest.mark.long)])
def test_the_board_at_every_move_is_the_servers_at_that_version(phone, stack, archivist, rounds):
    game = imported(archivist, skirmish(rounds) if rounds else mission_game())
    assert game["version"] > max(300, 35 * rounds)
    boards = open_replay(phone(), game["id"], "?move=1").evaluate(WALK, game["version"])
    with grpc.insecure_channel(stack.grpc) as channel:
        service = game_service_pb2_grpc.GameServiceStub(channel)
        for version, board in enumerate(boards, 1):
            request = game_service_pb2.GetGameRequest(game_id=game["id"], version=version)
            then = service.GetGame(request).game
            assert board == [list(then.owners), list(then.troops)], version


@pytest.mark.long
def test_it_seeks_anywhere_in_20_000_moves_with_no_network(phone, archivist):
    game = imported(archivist, skirmish(500))
    assert game["version"] > 20_000
    page = open_replay(phone(), game["id"], "?tab=dice")
    expect(page.locator(".dice-check")).to_contain_text("dice check out")
    page.context.set_offline(True)
    press(page, "Dice")
    for version in (20_000, 77, 12_345):
        page.get_by_role("slider").fill(str(version))
        expect(page.locator(".replay")).to_have_attribute("data-version", str(version))
        assert shown(page) == board_of(served(archivist, game, version))


@pytest.mark.long
def test_buttons_keys_and_the_chart_step_through_it_with_no_network(phone, archivist, game, moves):
    turns = [move["version"] for move in having(moves, "turn_started")]
    page = open_replay(phone(), game["id"], f"?move={turns[0]}")
    page.context.set_offline(True)
    press(page, "Next move")
    stands_at(page, turns[0] + 1)
    page.get_by_label("Step by").select_option("turn")
    press(page, "Next turn")
    stands_at(page, turns[1])
    expect(page.locator(".replay-caption")).to_contain_text("conquers")
    page.get_by_role("slider").focus()
    for key, version in [
        ("PageDown", turns[4]),
        ("ArrowUp", turns[3]),
        ("ArrowLeft", turns[3] - 1),
        ("End", len(moves)),
        ("Home", 2),
    ]:
        page.keyboard.press(key)
        stands_at(page, version)

    chart = page.get_by_role("slider").bounding_box()
    drag(page, (chart["x"] + 5, chart["y"] + 20), (chart["width"] / 2 - 5, 0))
    version = int(page.get_by_role("slider").input_value())
    assert version == pytest.approx(len(moves) / 2, abs=5)
    assert shown(page) == board_of(served(archivist, game, version))
    expect(page).to_have_url(re.compile(rf"\?move={version}$"))

    page.get_by_label("Speed").select_option("10")
    press(page, "Play")
    stands_at(page, len(moves))
    expect(page.locator(".replay-caption")).to_contain_text("wins")


def test_a_link_shows_a_stranger_that_move_with_its_dice_and_every_secret(
    phone, archivist, game, moves
):
    battle = having(moves, "territory_conquered")[40]
    rolls = [event["dice_rolled"] for event in battle["events"] if "dice_rolled" in event]
    then = served(archivist, game, battle["version"])
    page = open_replay(phone(**DESK), game["id"], f"?move={battle['version']}")
    assert shown(page) == board_of(then)
    caption = page.locator(".replay-caption")
    expect(caption).to_contain_text(then["seats"][battle["seat"] - 1]["name"])
    expect(caption.locator(".die-attack > circle")).to_have_count(sum(rolls[-1]["attack"]))
    expect(caption.locator(".die-defense > circle")).to_have_count(sum(rolls[-1]["defense"]))
    assert any(seat["cards"] for seat in then["seats"])
    for seat, row in zip(then["seats"], page.locator(".replay-players > li").all(), strict=True):
        expect(row.locator(".playing-card")).to_have_count(len(seat["cards"]))
        place, mission = row.locator(".replay-goal").all_inner_texts()
        assert place == f"Place {game['seats'][seat['number'] - 1]['place']}"
        assert mission
    press(page, "Moves")
    expect(page.locator(".replay-rolls li")).to_have_count(len(rolls))

    press(page, "Share or download")
    expect(page.get_by_label("Link to move")).to_have_value(
        re.compile(rf"/g/{game['id']}/replay\?move={battle['version']}$")
    )
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the game file").click()
    saved = json.loads(Path(download.value.path()).read_bytes())
    assert saved["moves"] == json.loads(mission_game())["moves"]


def test_the_analysis_is_drawn_and_each_turning_point_is_one_tap_away(phone, archivist, game):
    analysis = archivist.ask("GET", f"/v1/games/{game['id']}/analysis")
    page = open_replay(phone(), game["id"], "?tab=analysis")
    expect(page.locator(".chart-band")).to_have_count(4)
    expect(page.get_by_text("games between bots")).to_be_attached()
    buttons = page.locator(".replay-points button").all()
    assert len(buttons) == 3
    for point, button in zip(analysis["turning_points"], buttons, strict=True):
        button.tap()
        stands_at(page, point["version"])
        expect(page.locator(".chart-legend")).to_contain_text(f"{point['chance_after']:.0%}")
    expect(page.locator(".replay-head")).to_contain_text(f"Round {point['round']} ")
    press(page, "Play on from here")
    mover = game["seats"][point["turn_seat"] - 1]["name"]
    expect(page.get_by_role("dialog")).to_contain_text(f"round {point['round']}, {mover} to move")
    press(page, "Close")

    page.get_by_role("radio", name="Troops").check()
    turn = next(turn for turn in analysis["turns"] if turn["version"] == point["version"])
    troops = [re.compile(rf"\D{count}$") for count in turn["troops"] if count]
    expect(page.locator(".chart-legend > span")).to_have_text(troops)

    press(page, "Dice")
    for luck, report in zip(analysis["luck"], page.locator(".luck article").all(), strict=True):
        lost = report.get_by_role("row", name="Attacking").get_by_role("cell").first
        expect(lost).to_have_text(str(luck["attacking"]["losses"]))


def test_play_on_from_here_starts_a_game_at_the_start_of_that_turn(phone, archivist, game, moves):
    start = having(moves, "turn_started")[9]["version"]
    page = open_replay(phone(), game["id"], f"?move={start + 1}")
    press(page, "Play on from here")
    expect(page.get_by_role("dialog")).to_contain_text("Missions are dealt anew")
    press(page, "Start the game")
    page.wait_for_url(re.compile(r"/g/\w+$"))
    fork, then = archivist.game(page.url.rpartition("/")[2]), served(archivist, game, start)
    assert (board_of(fork), fork["turn_seat"]) == (board_of(then), then["turn_seat"])
    assert fork["seats"][fork["turn_seat"] - 1]["player_id"] == player_of(page)["player"]["id"]
    bots = [seat for seat in fork["seats"] if seat["bot"]]
    assert [bot["name"] for bot in bots] == [game["seats"][b["number"] - 1]["name"] for b in bots]


def test_the_lobby_of_a_fork_shows_its_board_and_whose_army_each_seat_was(
    phone, archivist, game, moves
):
    start = having(moves, "turn_started")[9]["version"]
    body = {"version": start, "seats": [ME, OPEN, OPEN, OPEN]}
    fork = archivist.ask("POST", f"/v1/games/{game['id']}/fork", body)["game"]
    page = phone()
    page.goto(f"/g/{fork['id']}")
    expect(page.locator(".seats-row")).to_contain_text(
        [f"Takes over from {seat['name']}" for seat in game["seats"]]
    )
    page.locator(".lobby-board .board-stage").wait_for()
    assert shown(page) == board_of(served(archivist, game, start))


def test_a_live_replay_keeps_the_secrets_until_the_end_shows_them_with_no_reload(phone, ada, bo):
    holdings = [{"cards": ["siam", "egypt"]}, {"cards": ["japan"]}]
    laid = position("peru:30", "brazil:1", "china:1", rest=1, holdings=holdings)
    cy = RestPlayer(ada.url, "Cy")
    game_id = begin(ada, ME, OPEN, OPEN, guests=[bo, cy], position=laid)
    page = open_replay(sign_in(phone(**DESK), bo), game_id)
    hands = page.locator(".replay-hand li")
    expect(hands).to_have_text(["Japan"])
    expect(page.get_by_role("button", name="Play on from here")).to_have_count(0)

    bo.play(game_id, resign={})
    end = cy.play(game_id, resign={})
    expect(hands).to_have_text(["Siam", "Egypt", "Japan"])
    expect(page.get_by_role("slider")).to_have_attribute("max", str(end["version"]))
    assert shown(page)["troops"][WORLD.ids.index("peru")] == 30

    ada.ask("POST", f"/v1/games/{game_id}/rematch", {})
    open_replay(page, game_id, "?move=999")
    expect(page.locator(".replay-caption")).to_contain_text("Ada wins")
    expect(page.locator(".replay-players").get_by_text("Resigned")).to_have_count(2)


def test_a_replay_that_gets_too_few_moves_says_so_and_leads_back(phone, ada):
    game_id = begin(ada, ME, ME, ME)
    page = phone()
    page.route("**/moves?*", lambda route: route.fulfill(json={"moves": [], "version": 0}))
    page.goto(f"/g/{game_id}/replay")
    expect(page.get_by_role("main")).to_contain_text("The server sent only 0 of the")
    expect(page.get_by_role("link", name="Back")).to_have_attribute("href", f"/g/{game_id}")


@pytest.mark.long
def test_the_replay_passes_the_audit(phone, game, moves):
    battle = having(moves, "territory_conquered")[40]
    page = open_replay(phone(), game["id"], f"?move={battle['version']}")
    page.locator(".chart-band").first.wait_for()
    audit(page)
    for part in PARTS:
        press(page, part)
        audit(page)
        page.keyboard.press("Escape")
