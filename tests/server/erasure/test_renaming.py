"""Whatever happened in a lobby, its moves verify with one player's names replaced."""

from contextlib import suppress
from random import Random

import pytest

from kamchatka import wire
from kamchatka.boards import WORLD
from kamchatka.gamefile import verify
from kamchatka.referee import Game, first_move
from kamchatka.rules import Move, Occupant, Refusal, Rules, SeatKind
from kamchatka.rules import table_commands as cmd
from kamchatka.rules.edition import EDITIONS
from kamchatka.server.erasure.mentions import Mentions, is_anonymous
from kamchatka.server.erasure.renaming import Names, Renaming
from kamchatka.v1 import event_pb2

PLAYERS = ("ann", "bob", "zed")
# Release 1 let two seats have one name, and stored a name as it was typed.
NAMES = ("Sam", " Sam ", "Kim", "Avacha", "Gorely", "Neutral", "Anonymous", "Anonymous 2", "Jo")


def random_lobby(random, edition, *, handovers):
    seats = (
        Occupant(SeatKind.PLAYER, name=random.choice(NAMES), player_id=random.choice(PLAYERS)),
        Occupant(SeatKind.BOT, name=random.choice(("", *NAMES))),
        Occupant(SeatKind.OPEN),
    )
    game = Game()
    moves = [first_move("ann", cmd.Create(Rules(), seats), WORLD, bytes(32), edition=edition)]
    game.apply(moves[0])
    for _ in range(40):
        seat, name = random.randint(1, 4), random.choice(NAMES)
        bot_name = random.choice(("", name)) if edition.guarded_table else ""
        commands = [
            *[cmd.Join(0, name), cmd.EditSeat(seat, name)] * 3,
            *(cmd.Leave(), cmd.OpenSeat(seat), cmd.RemoveSeat(seat), cmd.ShuffleSeats()),
            *(cmd.AddSeat(), cmd.AddSeat("easy", bot_name), cmd.SeatBot(seat, "hard", bot_name)),
            *[cmd.HandOverSeat(seat)] * handovers,
        ]
        with suppress(Refusal):
            moves.append(game.decide_table(random.choice(PLAYERS), random.choice(commands)))
            game.apply(moves[-1])
    return [*moves, game.decide_table(game.state.host_player_id, cmd.CallOff())]


def renamed(moves):
    messages = [wire.encode(move, event_pb2.Move) for move in moves]
    Renaming(messages, {"zed": ""}, Names()).apply(messages)
    return [wire.decode(message, Move) for message in messages]


def seats_over_time(moves):
    game = Game()
    for move in moves:
        game.apply(move)
        yield from game.state.seats
        yield from game.state.removed


@pytest.mark.parametrize("handovers", [False, True])
@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_a_renamed_lobby_verifies_and_keeps_the_others_names(edition, handovers):
    replaced = 0
    for seed in range(40):
        moves = random_lobby(Random(seed), edition, handovers=handovers)
        after = renamed(moves)
        verify(after)
        assert renamed(after) == after
        for old, new in zip(seats_over_time(moves), seats_over_time(after), strict=True):
            if old.player_id == "zed":
                assert is_anonymous(new.name), seed
                replaced += old.name != new.name
            elif old.player_id and not handovers:
                assert new.name == old.name, seed
    assert replaced > 100


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("ANN LEE's turn, ann_lee", "Anonymous's turn, Anonymous"),
        ("Ann planned it", "Anonymous planned it"),
        ("Al is too short a name, and a.b* is no pattern: axbb", None),
    ],
)
def test_a_mention_is_a_whole_word_in_any_case(text, left):
    mentions = Mentions(["Ann", "Ann Lee", "Al", "a.b*", ""])
    assert mentions.taken_from(text) == (left or text.replace("a.b*", "Anonymous"))
