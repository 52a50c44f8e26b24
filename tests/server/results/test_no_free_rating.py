"""The ways in which a player might try for rating that it has not won."""

from dataclasses import replace

import pytest

from kamchatka.rules.commands import Resign
from kamchatka.rules.events import GameCreated
from kamchatka.server.store.entry import Entry
from kamchatka.server.store.outbox import result_of as stored_result
from kamchatka.server.store.snapshot import Snapshot
from tests.server.games.records import Record
from tests.server.games.tables import ME, OPEN, RESIGN, exported, finished, imported, play_one
from tests.server.results.games import RULES, rated_game, result_of, standing_of, won_by
from tests.server.rpcs import refused

STEP_AWAY, VOTE_END = {"step_away": {}}, {"vote_end": {}}


def play_on(players, game_id, until):
    """With the least that each turn needs."""
    by_id = {player.id: player for player in players}
    while not until(game := players[0].GetGame(game_id=game_id).game):
        play_one(by_id[game.seats[game.waiting_for[0] - 1].player_id], game_id)
    return game


def test_a_player_cannot_take_two_seats_at_a_rated_table(ada):
    with refused("ONE_SEAT_EACH"):
        ada.CreateGame(seats=[ME, ME, OPEN], rules=RULES, rated=True)
    game_id = ada.CreateGame(seats=[ME, OPEN], rules=RULES, rated=True).game.id
    with refused("ONE_SEAT_EACH"):
        ada.sign_in(ada.CreateTransferCode().code).JoinGame(game_id=game_id)


@pytest.mark.parametrize(("rival", "rated"), [("b", True), ("a", False), (None, False)])
def test_nor_would_such_a_game_be_rated_if_it_got_past_the_table(rival, rated):
    ended = Snapshot("GAME")
    for move in Record("a", rival).start().play(1, Resign()).moves:
        events = [replace(e, rated=True) if type(e) is GameCreated else e for e in move.events]
        ended.fold(Entry(b"", replace(move, events=tuple(events))))
    assert stored_result(ended).rated == rated


def test_to_resign_is_to_lose_and_the_game_can_then_be_neither_called_off_nor_hidden_away(ada, ben):
    game_id = rated_game(ada, ben)
    with refused("GAME_STARTED"):
        ada.ChangeTable(game_id=game_id, command={"call_off": {}})
    ada.Play(game_id=game_id, command=RESIGN)
    ada.HideGame(game_id=game_id)
    assert result_of(ada, game_id).rating_after == standing_of(ada).rating < 1500


def test_a_stand_in_wins_no_rating(ada, ben):
    game_id = rated_game(ada, ben)
    ada.Play(game_id=game_id, command=STEP_AWAY)
    ben.Play(game_id=game_id, command=RESIGN)
    (seat,) = [seat for seat in result_of(ada, game_id).seats if seat.player_id == ada.id]
    assert (seat.place, seat.counted_place) == (1, 2)
    assert (standing_of(ada).wins, standing_of(ben).wins) == (0, 1)
    assert standing_of(ada).rating < 1500 < standing_of(ben).rating


def test_an_end_by_agreement_needs_the_rival_and_is_rated_by_the_score(ada, ben):
    game_id = rated_game(ada, ben)
    ben.Play(game_id=game_id, command=VOTE_END)
    assert not play_on([ada, ben], game_id, lambda game: game.round == 2).last_round
    ada.Play(game_id=game_id, command=VOTE_END)
    game = play_on([ada, ben], game_id, finished)
    troops = {
        seat.player_id: sum(t for t, o in zip(game.troops, game.owners, strict=True) if o == number)
        for number, seat in enumerate(game.seats, 1)
    }
    change, lead = result_of(ada, game_id).rating_after - 1500, troops[ada.id] - troops[ben.id]
    assert (change > 0, change < 0) == (lead > 0, lead < 0)


def test_a_won_game_that_is_imported_or_forked_counts_no_more(ada, ben):
    game_id = rated_game(ada, ben)
    play_on([ada, ben], game_id, lambda game: game.round == 2)
    version = ben.Play(game_id=game_id, command=RESIGN).game.version
    result_of(ada, game_id)
    before = standing_of(ada)

    copy = imported(ada, exported(ada, game_id))
    for origin in (game_id, copy.id):
        fork = ada.ForkGame(game_id=origin, version=version - 1, seats=[ME, OPEN]).game
        ben.JoinGame(game_id=fork.id)
        ada.StartGame(game_id=fork.id)
        ben.Play(game_id=fork.id, command=RESIGN)
        assert not result_of(ada, fork.id).rated
    after = ada.GetRecord(player_id="me")
    assert (after.games, after.standing.games, after.standing.mu) == (3, 1, before.mu)


def test_the_link_to_a_rematch_does_not_count_the_game_again(ada, ben):
    ada.Rematch(game_id=won_by(ada, ben).game_id)
    won_by(ben, ada)
    assert standing_of(ada).games == 2
