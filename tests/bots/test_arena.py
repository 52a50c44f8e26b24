import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from kamchatka.bots.arena.match import Match
from kamchatka.bots.arena.seat_names import seat_names
from kamchatka.bots.arena.standings import Standing, Standings
from kamchatka.bots.arena.workers import in_parallel
from kamchatka.cli.commands import build_app
from kamchatka.gamefile import read_game, verify
from kamchatka.hosting.failure import Failure
from kamchatka.rules import Rules

GUESTS = "tests.bots.guests"


def arena(bots, flags=""):
    command = ["arena", "--bots", bots, "--jobs", "1", "--games", "2", *flags.split()]
    return CliRunner().invoke(build_app(["arena"]), command, catch_exceptions=False)


def test_the_json_has_the_games_and_the_wins_in_the_order_of_the_bots():
    report = json.loads(arena(f"{GUESTS}:Quitter, Easy", "--games 6 --json").stdout)
    assert (report["games"], report["wins"], report["mode"]) == (6, [0, 6], "two-player")
    assert report["commands"] >= 6
    assert report["seconds"] > 0


def test_the_table_shows_rates_intervals_lengths_and_thinking_times():
    shown = arena("normal,easy,easy", "--mode Secret_Mission").stdout
    assert all(word in shown for word in ("95% interval", "rounds", "median turn", "normal"))


def test_a_teams_win_counts_for_each_of_its_seats_wherever_they_sit(tmp_path):
    flags = f"--games 4 --fog --team-size 2 --win-percent 70 --save {tmp_path} --json"
    report = json.loads(arena(f"easy,{GUESTS}:Quitter," * 2, flags).stdout)
    assert (report["wins"], report["shared_wins"]) == ([4, 0, 4, 0], 0)
    assert report["teams"] == [1, 2, 1, 2]
    state = verify(read_game((tmp_path / "seed-1-game-2.json").read_bytes()))
    assert (state.rules.fog, state.rules.win_percent, state.winners) == (True, 70, (2, 4))


def test_a_bot_that_resigns_has_no_part_in_its_teams_win():
    report = json.loads(arena("easy" + f",{GUESTS}:Quitter" * 3, "--team-size 2 --json").stdout)
    assert report["wins"][:2] == [2, 0]
    assert report["wins"][2] < 2


def test_the_seats_rotate():
    match = Match(("easy", "normal", "easy"), Rules(round_limit=1), 1, keep_moves=True)
    tables = [match.play(number).moves[0].server_command.seats for number in (1, 2, 3)]
    assert [[seat.bot for seat in table].index("normal") for table in tables] == [1, 2, 0]


def test_a_seed_gives_the_same_results_whatever_the_jobs_and_the_hash_seed():
    def results(jobs, seed):
        flags = (
            f"--bots hard,normal,easy,guests:Chatty --games 3 --json --jobs {jobs} --seed {seed}"
        )
        done = subprocess.run(
            [sys.executable, "-P", "-m", "kamchatka.cli", "arena", "--setup=claim", *flags.split()],
            cwd=Path(__file__).parent,
            env=os.environ | {"PYTHONHASHSEED": str(jobs)},
            capture_output=True,
            check=True,
        )
        report = json.loads(done.stdout)
        return report["wins"], report["commands"], report["rounds"]

    assert results(jobs=1, seed=7) == results(jobs=2, seed=7) != results(jobs=1, seed=8)


def test_any_game_can_be_played_again_and_saved_as_a_file_that_verifies(tmp_path):
    bots = f"normal,easy,{GUESTS}:Chatty"
    arena(bots, f"--mode capitals --save {tmp_path}/all")
    arena(bots, f"--mode capitals --save {tmp_path}/one --first-game 2 --games 1")
    first, again = (
        read_game((tmp_path / f / "seed-1-game-2.json").read_bytes()) for f in ("all", "one")
    )
    assert verify(first) == verify(again)


def test_a_map_file_is_played_in_workers_and_its_saved_games_verify(tmp_path):
    lands = [
        f"Land {t},{50 + t % 4 * 90},{50 + t // 4 * 90},All,Land {(t + 1) % 12}" for t in range(12)
    ]
    (tmp_path / "ring.map").write_text(
        "\n".join(["[Continents]", "All=3", "[Territories]", *lands])
    )
    flags = f"--board {tmp_path}/ring.map --save {tmp_path} --jobs 2 --round-limit 5 --json"
    report = json.loads(arena("hard,normal,easy", flags).stdout)
    state = verify(read_game((tmp_path / "seed-1-game-2.json").read_bytes()))
    assert (state.board.id, len(state.owners)) == (report["board"], 12)
    with pytest.raises(Failure, match="room for 4 armies"):
        arena("easy," * 5, flags)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("Raising", "ZeroDivisionError('division by zero') at "),
        ("Illegal", "was refused (UNKNOWN_TERRITORY)"),
        ("Fractional", "numbers must be whole"),
        ("Silent", "returned None"),
        ("Dithering", "do not move play on"),
    ],
)
def test_a_faulty_bot_is_reported_and_its_games_go_on(name, told):
    result = arena(f"{GUESTS}:{name},easy", "--json")
    report = json.loads(result.stdout)
    assert report["wins"] == [0, 2]
    assert report["faults"][0] > report["faults"][1] == 0
    assert told in result.stderr


def write_bot(folder, answer):
    """It imports one neighbour as it loads, and another, from a package, at each move."""
    (folder / "parts").mkdir(parents=True)
    (folder / "early.py").write_text(f"NAME = {folder.name!r}")
    (folder / "parts/late.py").write_text(
        "from kamchatka.rules import compulsory\n"
        "from kamchatka.rules.commands import Resign\n"
        f"NAME, answer = {folder.name!r}, lambda view: {answer}"
    )
    (folder / "bot.py").write_text(
        "import early\n"
        "from kamchatka.bots import Bot\n"
        "class MyBot(Bot):\n"
        "    def act(self, view):\n"
        "        from parts import late\n"
        f"        assert early.NAME == late.NAME == {folder.name!r}\n"
        "        return late.answer(view)"
    )
    return f"{folder}/bot.py:MyBot"


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.long)])
def test_two_files_of_one_name_are_two_bots_each_with_its_own_neighbours(tmp_path, jobs):
    ann, bob = (
        write_bot(tmp_path / "ann", "compulsory(view)"),
        write_bot(tmp_path / "bob", "Resign()"),
    )
    report = json.loads(arena(f"{ann},{bob}", f"--games 6 --jobs {jobs} --json").stdout)
    assert (report["wins"], report["faults"]) == ([6, 0], [0, 0])


def test_a_file_may_have_the_name_of_a_module_that_is_loaded_already(tmp_path):
    (tmp_path / "random.py").write_text(f"from {GUESTS} import Quitter")
    report = json.loads(arena(f"{tmp_path}/random.py:Quitter,easy", "--json").stdout)
    assert report["wins"] == [0, 2]


def test_saved_seats_are_named_by_their_entry_in_every_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ann, bob = (write_bot(Path(name), "Resign()") for name in ("ann", "bob"))
    arena(f"{ann},{bob},{ann}", "--save games")
    for number, names in (1, [ann, bob, f"{ann} 2"]), (2, [f"{ann} 2", ann, bob]):
        state = verify(read_game(Path(f"games/seed-1-game-{number}.json").read_bytes()))
        assert [seat.name for seat in state.seats] == names


def test_a_long_entry_is_cut_to_the_part_that_tells_it_apart():
    deep = [f"/home/class/{name}/homework/week-twelve/bot.py:MyBot" for name in ("ann", "anna")]
    assert seat_names([*deep, "/home/class/of/this/year/bob/bot.py:MyBot", "easy", "easy"]) == [
        "ann/homework/week-twelve/bot.p",
        "anna/homework/week-twelve/bot.",
        "/of/this/year/bob/bot.py:MyBot",
        "easy",
        "easy",
    ]


def test_a_bot_can_find_the_seed_here_and_the_manual_says_so():
    result = arena("tests.tournament.entries:Curious,easy", "--games 1 --round-limit 1")
    assert "found a game's state" in result.stderr
    assert "The arena trusts its bots." in (Path(__file__).parents[2] / "docs/bots.md").read_text()


def test_the_games_before_a_hang_are_reported(monkeypatch):
    monkeypatch.setattr("kamchatka.bots.arena.game.MOVE_SECONDS", 1)
    command = ["arena", "--bots", f"{GUESTS}:HangingInSeat3,easy,easy", "--jobs=1", "--json"]
    result = CliRunner().invoke(build_app(["arena"]), command)
    assert "Stopped after 2 games" in str(result.exception)
    report = json.loads(result.stdout)
    assert (report["games"], sum(report["wins"])) == (2, 2)


def test_workers_give_every_result_before_a_task_that_fails():
    results = []
    with pytest.raises(ValueError, match="hang"):
        results.extend(in_parallel(int, ["1"] * 198 + ["hang"] * 2, jobs=2))
    assert len(results) == 198


def test_a_bot_that_hangs_stops_the_match_and_the_line_is_named(monkeypatch):
    monkeypatch.setattr("kamchatka.bots.arena.game.MOVE_SECONDS", 0.2)
    with pytest.raises(Failure, match=r"Hanging was still thinking .* at .*guests\.py:\d+"):
        arena(f"{GUESTS}:Hanging,easy")


@pytest.mark.parametrize(
    ("bots", "flags", "told"),
    [
        ("easy,brutal", "", "no bot 'brutal'. Give one of easy, normal, hard"),
        ("easy,nowhere/guests.py:Chatty", "", "there is no such file"),
        ("easy,nowhere:Bot", "", "Could not import 'nowhere'"),
        (f"easy,{GUESTS}:Missing", "", "no class 'Missing'"),
        (f"easy,{GUESTS}:Stranger", "", "not a subclass"),
        (f"easy,{GUESTS}:Unfinished", "", "abstract"),
        ("easy,easy", "--board atlantis", "no board 'atlantis'; try 'world'"),
        ("easy,easy", "--board atlantis.map", "Cannot read atlantis.map"),
        ("easy", "", "2 to 8 seats"),
        ("easy,easy", "--mode capitals", "at least 3 seats"),
        ("easy,easy", "--mode chess", "classic, secret-mission, two-player, capitals"),
        ("easy," * 9, "", "2 to 8 seats, not 9"),
        ("easy," * 5, "--team-size 2", "5 seats do not make two or more teams of 2"),
        ("easy," * 4, "--team-size 4", "4 seats do not make two or more teams of 4"),
        ("easy," * 4, "--team-size -1", "2, 3 or 4 seats, not -1"),
        ("easy," * 4, "--team-size 2 --mode secret-mission", "Teams play Classic or Capitals"),
        ("easy," * 4, "--team-size 2 --mode capitals --short-game", "Teams have no short game"),
        ("easy," * 4, "--team-size 2 --win-percent 60", "from 65 to 99 percent, not 60"),
        ("easy," * 4, "--win-percent 100", "from 40 to 99 percent, not 100"),
        ("easy,easy", "--win-percent 70", "for Classic, not Two-player"),
        ("easy," * 3, "--fog --setup claim", "Under fog territories are dealt"),
        ("easy,easy", f"--save {os.devnull}/games", "Cannot write"),
    ],
)
def test_a_mistake_gets_one_line_with_its_cause(bots, flags, told):
    with pytest.raises(Failure, match=told):
        arena(bots, flags)


def test_the_interval_is_wilsons():
    standings = Standings(("easy",))
    standings.games = 100
    assert standings.interval(Standing("easy", 50)) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert standings.interval(Standing("easy", 0)) == pytest.approx((0, 0.0370), abs=1e-4)
