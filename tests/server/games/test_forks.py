import pytest

from kamchatka.gamefile import read_game, verify
from kamchatka.rules.commands import VoteEnd
from kamchatka.v1.game_pb2 import PHASE_FINISHED
from tests.formats.playing import play_until
from tests.formats.test_format_1 import FOLDER
from tests.rules.table import lay
from tests.server.games.records import Record
from tests.server.games.tables import EASY, ME, all_moves, events_of

FOUR = lay(seats=4, orange="alaska", blue="japan", yellow="peru")


def play_last_turn_again(player, game_id):
    """The finished fork, and its turns, each as its round and its seat."""
    game = player.GetGame(game_id=game_id).game
    seats = [EASY, EASY, EASY, ME]
    fork = player.ForkGame(game_id=game_id, version=game.version - 1, seats=seats).game
    player.StartGame(game_id=fork.id)
    fork = play_until([player], fork.id, lambda now: now.round > game.round)
    return fork, [(e.round, e.seat) for e in events_of(all_moves(player, fork.id), "turn_started")]


@pytest.fixture
def five_rounds(stack, ada):
    record = Record(*[ada.id] * 4, position=FOUR, round_limit=5)
    return record.start().play_on().store(stack.redis.url)


def test_a_fork_of_the_last_turn_is_scored_after_it_and_so_is_its_own_fork(ada, five_rounds):
    fork, turns = play_last_turn_again(ada, five_rounds)
    assert (fork.phase, turns) == (PHASE_FINISHED, [(5, 4)])
    assert play_last_turn_again(ada, fork.id)[1] == [(5, 4)]


def test_the_file_of_a_fork_verifies(ada, five_rounds):
    fork, _ = play_last_turn_again(ada, five_rounds)
    state = verify(read_game(b"".join(part.chunk for part in ada.ExportGame(game_id=fork.id))))
    assert (state.first_seat, state.round, list(state.winners)) == (1, 5, fork.winners)


def test_the_rematch_of_a_fork_is_a_whole_game_with_the_same_limit(ada, five_rounds):
    fork, _ = play_last_turn_again(ada, five_rounds)
    rematch = ada.StartGame(game_id=ada.Rematch(game_id=fork.id).game.id).game
    assert (rematch.from_position, rematch.round, rematch.last_round) == (False, 1, 0)
    assert rematch.rules.round_limit == 5


def test_a_fork_of_a_last_round_that_was_voted_for_is_scored_too(stack, ada):
    record = Record(*[ada.id] * 4, position=FOUR).start().play(1, VoteEnd()).play_on()
    fork, turns = play_last_turn_again(ada, record.store(stack.redis.url))
    assert (fork.phase, fork.rules.round_limit, turns) == (PHASE_FINISHED, 1, [(1, 4)])


def test_a_fork_of_a_game_of_edition_1_is_of_edition_2_and_keeps_its_first_seat(stack, ada):
    record = Record(ada.id, ada.id, ada.id)
    record.moves = read_game((FOLDER / "export.json").read_bytes())
    old = ada.GetGame(game_id=record.store(stack.redis.url)).game
    starts = [m.version for m in all_moves(ada, old.id) if events_of([m], "turn_started")]
    fork = ada.ForkGame(game_id=old.id, version=starts[1], seats=[ME] * len(old.seats)).game
    fork = ada.StartGame(game_id=fork.id).game
    assert (old.rules_version, fork.rules_version) == (1, 2)
    assert fork.first_seat == old.first_seat != fork.turn_seat
