import gzip
import io
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from kamchatka import referee
from kamchatka.analysis.story import analyze
from kamchatka.engine import Simulation, replay, win_chances
from kamchatka.gamefile import write_game
from kamchatka.gamefile.document import _checksum
from kamchatka.rules import Defense, Mode, Phase, Refusal, Setup
from kamchatka.rules import commands as cmd
from tests.engine.playing import TABLES, any_command
from tests.rules.table import Game, lay

RELEASED = Path(__file__).parents[1] / "formats/1/export.json"


def played(**rules):
    """A game, and each decision as it was made."""
    game = Game(["orange", "Żółć", "bot"], seed=3, setup=Setup.AUTOMATIC, round_limit=4, **rules)
    game.start().play(cmd.SetDefense(Defense.ASK), by=2)
    random, made = Random(3), []
    while game.phase is not Phase.FINISHED:
        seen = game.view(game.waiting_for[0])
        made.append((seen, any_command(seen, random)))
        game.play(made[-1][1])
    return game, made


def test_each_decision_comes_with_what_its_seat_saw(tmp_path):
    game, made = played(mode=Mode.SECRET_MISSION, fog=True)
    data = write_game(game.moves)
    (path := tmp_path / "game.json.gz").write_bytes(gzip.compress(data))
    for file in (data, path, str(path), io.BytesIO(data)):
        assert list(replay(file)) == made
    assert replay(data, verify=True).winners == game.winners


def test_a_released_file_gives_commands_that_its_views_allow():
    decisions = list(replay(RELEASED))
    assert len(decisions) > 20
    for seen, command in decisions:
        assert Simulation.from_view(seen, Random(1)).play(seen.viewer_seat, command)


def forged(change):
    document = json.loads(write_game(played()[0].moves))
    change(document["moves"])
    return json.dumps(document | {"checksum": _checksum(document["moves"])}).encode()


def first_roll(moves):
    return next(e["dice_rolled"] for move in moves for e in move["events"] if "dice_rolled" in e)


def test_loaded_dice_are_found_only_by_verifying():
    data = forged(lambda moves: first_roll(moves).update(attack=[7]))
    assert list(replay(data))
    with pytest.raises(Refusal, match="the seed and the rules give"):
        replay(data, verify=True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda moves: first_roll(moves).update(source="atlantis"), "does not fit the moves"),
        (lambda moves: moves.pop(), "cut short"),
        (lambda moves: moves.pop(0), "does not create a game"),
    ],
)
def test_a_file_that_is_no_game_is_refused_even_unverified(change, cause):
    with pytest.raises(Refusal, match=cause):
        list(replay(forged(change)))


def test_a_file_open_as_text_is_refused():
    with pytest.raises(TypeError, match="binary mode"):
        replay(io.StringIO("{}"))


def test_a_revealed_start_of_a_turn_has_the_chances_that_the_replay_shows():
    moves, game = played(fog=True)[0].moves, referee.Game()
    shown = {turn.version: turn.chances for turn in analyze(moves).turns}
    for move in moves:
        game.apply(move)
        if move.version in shown:
            assert win_chances(game.view(1, reveal=True)) == shown.pop(move.version)
    assert not shown


def test_in_the_middle_of_a_turn_conquests_count():
    game = Simulation.new(3, seed=1, position=lay(orange="alaska:40", blue="asia europe"))
    game.play(1, cmd.Place({"alaska": 3}))
    before = win_chances(game.view(1))
    game.play(1, cmd.Attack("alaska", "kamchatka", blitz=True))
    assert win_chances(game.view(1))[1] < before[1]


@pytest.mark.parametrize("table", TABLES)
def test_any_view_has_chances_that_add_up_to_one(table):
    seats, rules = TABLES[table]
    game, random = Simulation.new(seats, replace(rules, round_limit=2), seed=1), Random(1)
    met = set()
    while True:
        if (moment := (game.state.phase, game.state.round, game.state.turn_seat > 1)) not in met:
            met.add(moment)
            chances = win_chances(game.view(random.randrange(seats + 1)))
            assert sum(chances) == pytest.approx(1, abs=1e-4) and min(chances) >= 0
        if game.finished:
            break
        game.play(seat := game.waiting_for[0], any_command(game.view(seat), random))
    assert tuple(seat for seat, chance in enumerate(chances, 1) if chance) == game.winners
