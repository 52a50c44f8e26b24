import pytest

from kamchatka.v1.game_pb2 import PHASE_CHOOSE_CAPITAL
from tests.server.games.tables import (
    ATTACK,
    RESIGN,
    all_moves,
    events_of,
    finished,
    front_line,
    play_one,
    watched_until,
)
from tests.server.rpcs import Caller, first_with, open_table, refused

HOLD_24 = {"territories": {"count": 24, "min_troops": 1}}


def everything_shown(caller, game_id):
    """The game by every route and at every version, without what differs between any two."""
    version = caller.GetGame(game_id=game_id).game.version
    stream = caller.WatchGame(game_id=game_id, after_version=0)
    shown = [*all_moves(caller, game_id), *watched_until(stream, version)]
    stream.cancel()
    shown += [caller.GetGame(game_id=game_id, version=v + 1).game for v in range(version)]
    if caller.token:
        shown += [game for game in caller.ListGames().games if game.id == game_id]
    for message in shown:
        for field in ("id", "time", "update_time", "stall_time", "seed_commitment"):
            if field in message.DESCRIPTOR.fields_by_name:
                message.ClearField(field)
        for offer in (*getattr(message, "offers", ()), *getattr(message, "timed_offers", ())):
            offer.ClearField("open_time")
        for created in events_of([message] if hasattr(message, "events") else [], "game_created"):
            created.ClearField("seed_commitment")
    return shown


def mission_game(ada, ben, cleo, cards, mission):
    others = [{"mission": HOLD_24}, {"mission": {"destroy_seat": 1}}]
    holdings = [{"cards": cards, "mission": mission}, *others]
    return front_line(ada, ben, cleo, holdings=holdings, mode="MODE_SECRET_MISSION")


def test_games_that_differ_in_one_seats_secrets_look_alike_to_all_others(ada, ben, cleo, stranger):
    one = mission_game(ada, ben, cleo, ["siam", "wild_1"], {"destroy_seat": 2})
    other = mission_game(ada, ben, cleo, ["egypt", "india"], {"destroy_seat": 3})

    for viewer in (ben, cleo, stranger):
        assert everything_shown(viewer, one) == everything_shown(viewer, other)
    assert everything_shown(ada, one) != everything_shown(ada, other)


def test_a_capital_is_hidden_until_all_have_chosen(ada, ben, cleo, stranger):
    game_id = open_table(ada, ben, cleo, mode="MODE_CAPITALS")
    capital = ada.GetGame(game_id=game_id).game.legal.capitals[0]
    game = ada.Play(game_id=game_id, command={"choose_capital": {"territory": capital}}).game

    assert (game.phase, game.seats[0].capital) == (PHASE_CHOOSE_CAPITAL, capital)
    for viewer in (ben, stranger):
        assert not viewer.GetGame(game_id=game_id).game.seats[0].capital
        assert capital not in str(all_moves(viewer, game_id)[-1])


def test_a_drawn_card_is_shown_to_its_seat_alone(ada, ben, cleo):
    game_id = front_line(ada, ben, cleo, troops=200)
    blitz = {"attack": {"source": "alaska", "target": "alberta", "blitz": True}}
    ada.Play(game_id=game_id, command=blitz)
    play_one(ada, game_id)
    play_one(ada, game_id)

    (mine,), (theirs,) = (events_of(all_moves(p, game_id), "card_drawn") for p in (ada, ben))

    assert mine.card and not theirs.card


def test_one_who_holds_several_seats_reads_as_a_spectator_until_it_names_one(ada):
    game_id = front_line(ada, ada, ada, holdings=[{"cards": ["siam"]}, {}, {}])

    assert not ada.GetGame(game_id=game_id).game.seats[0].cards
    assert ada.GetGame(game_id=game_id, seat=1).game.seats[0].cards == ["siam"]


@pytest.mark.parametrize(("token", "reason"), [("wrong", "TOKEN_INVALID"), ("", "TOKEN_REQUIRED")])
def test_a_stream_for_a_seat_is_refused_without_its_token(stack, ada, ben, cleo, token, reason):
    game_id = front_line(ada, ben, cleo)

    with refused(reason):
        next(Caller(stack.grpc, token).WatchGame(game_id=game_id, seat=1))
    with refused("NOT_YOUR_SEAT"):
        next(ben.WatchGame(game_id=game_id, seat=1))


def test_the_end_shows_everything_to_an_open_stream_and_at_every_version(ada, ben, cleo):
    game_id = mission_game(ada, ben, cleo, ["siam"], {"destroy_seat": 2})
    stream = ben.WatchGame(game_id=game_id)
    live = next(stream).game
    ada.Play(game_id=game_id, command=ATTACK)
    ben.Play(game_id=game_id, command=RESIGN)
    cleo.Play(game_id=game_id, command=RESIGN)

    end = first_with(stream, lambda response: finished(response.game)).game
    past = ben.GetGame(game_id=game_id, version=live.version).game

    assert not (live.seed or live.seats[0].cards)
    for game in (end, past):
        assert game.seed and game.seats[0].cards == ["siam"]
    assert all_moves(ben, game_id)[5].command.attack.target == "kamchatka"
