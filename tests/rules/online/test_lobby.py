import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import (
    MOST_LOBBY_MOVES,
    Color,
    Ending,
    Mode,
    Occupant,
    Phase,
    Refusal,
    Rules,
    SeatKind,
    Setup,
    clean_name,
    create,
)
from kamchatka.rules import events as ev
from kamchatka.rules.commands import (
    Resign,
)
from kamchatka.rules.table_commands import (
    AddSeat,
    CallOff,
    ChangeRules,
    Create,
    EditSeat,
    HandOverSeat,
    Join,
    Leave,
    LinkRematch,
    OpenSeat,
    RemoveSeat,
    SeatBot,
    ShuffleSeats,
    Start,
)
from tests.rules.table import Game


def lobby():
    return Game(["orange", "open", "bot"])


def joined():
    return lobby().play(Join(0, "Blue"), by="blue")


def kinds(game):
    return [seat.kind.name.lower() for seat in game.seats]


@pytest.mark.parametrize(
    ("seats", "rules", "cause"),
    [
        (1, {}, "2 to 8 seats, not 1"),
        (["bot"] * 9, {}, "2 to 8 seats, not 9"),
        (2, {"mode": Mode.CLASSIC}, "Classic needs at least 3"),
        (3, {"mode": Mode.TWO_PLAYER}, "for 2 seats, not 3"),
        (3, {"mode": Mode.SECRET_MISSION, "setup": Setup.CLAIM}, "dealt, not claimed"),
        (2, {"setup": Setup.CLAIM}, "dealt, not claimed"),
        (4, {"short_game": True}, "short game is Capitals"),
        (3, {"mode": Mode.CAPITALS, "short_game": True}, "4 seats or more"),
        (3, {"turn_seconds": 29}, "from 30 to 604800"),
        (3, {"turn_seconds": 604_801}, "from 30 to 604800"),
        (3, {"round_limit": -1}, "round_limit is -1"),
    ],
)
def test_an_impossible_combination_is_refused_at_creation_with_its_cause(seats, rules, cause):
    with pytest.raises(Refusal, match=cause):
        Game(seats, **rules)


@pytest.mark.parametrize(
    ("seat", "cause"),
    [
        (Occupant(SeatKind.NEUTRAL), "is neutral"),
        (Occupant(color=Color.GRAY), "is gray"),
        (Occupant(color=Color.RED), "is red, as is another"),
        (Occupant(bot="brutal"), "no bot 'brutal'"),
        (Occupant(SeatKind.OPEN, bot="easy"), "not a bot's"),
    ],
)
def test_an_impossible_seat_is_refused_with_its_cause(seat, cause):
    with pytest.raises(Refusal, match=cause):
        create("host", Create(None, (Occupant(color=Color.RED), seat)), WORLD, bytes(32))


def test_joining_takes_the_first_open_seat_until_the_game_is_full():
    lobby().refuses(Join(1, "Blue"), "SEAT_TAKEN", by="blue")
    game = joined()
    assert game.seats_of("blue") == (2,)
    game.refuses(Join(0, "Green"), "GAME_FULL", by="green")


def test_only_the_host_starts_and_only_once_no_seat_is_open():
    lobby().refuses(Start(), "SEATS_OPEN")
    joined().refuses(Start(), "NOT_HOST", by="blue")
    joined().start().refuses(Start(), "GAME_STARTED")


def test_entropy_from_joining_and_from_starting_changes_the_dice():
    def deal(join, start):
        game = Game(["orange", "open", "bot"], setup=Setup.DEAL).play(
            Join(0, "Blue", entropy=join), by="blue"
        )
        return tuple(game.play(Start(start)).owners)

    assert len({deal("a", "b"), deal("c", "b"), deal("a", "c"), deal("ab", "")}) == 4
    joined().refuses(Start("x" * 65), "TOO_LARGE")


def test_a_player_picks_a_name_and_any_colour_that_no_other_player_has():
    game = joined().play(EditSeat(2, "  Åse \t Å ", Color.GREEN), by="blue")
    assert (game.seat(2).name, game.seat(2).color, game.seat(3).color) == (
        "Åse Å",
        Color.GREEN,
        Color.BLUE,
    )
    game.refuses(EditSeat(2, color=Color.ORANGE), "COLOR_TAKEN", by="blue")
    game.refuses(EditSeat(2, "Mine"), "NOT_YOUR_SEAT", by="orange")


def test_a_host_who_leaves_opens_the_seat_and_hands_the_game_on():
    game = joined().play(Leave())
    assert (kinds(game), game.host_player_id) == (["open", "player", "bot"], "blue")
    game.refuses(Leave(), "NOT_IN_GAME")


@pytest.mark.parametrize(
    ("command", "table"),
    [
        (AddSeat(), ["player", "player", "bot", "open"]),
        (AddSeat(" HARD "), ["player", "player", "bot", "bot"]),
        (OpenSeat(2), ["player", "open", "bot"]),
        (OpenSeat(3), ["player", "player", "open"]),
        (RemoveSeat(3), ["player", "player", "neutral"]),
    ],
)
def test_only_the_host_adds_and_removes_seats_bots_and_players(command, table):
    joined().refuses(command, "NOT_HOST", by="blue")
    assert kinds(joined().play(command)) == table


def test_a_bot_takes_an_open_seat_but_not_a_players():
    assert lobby().play(SeatBot(2, "easy")).seat(2).bot == "easy"
    joined().refuses(SeatBot(2), "SEAT_TAKEN")


def test_classic_and_two_player_turn_into_each_other_with_the_number_of_seats():
    game = joined().play(RemoveSeat(3))
    assert (game.rules.mode, game.rules.setup) == (Mode.TWO_PLAYER, Setup.DEAL)
    assert (game.play(AddSeat()).rules.mode, kinds(game)) == (
        Mode.CLASSIC,
        ["player", "player", "open"],
    )


def test_the_host_changes_the_rules_to_any_that_fit_the_table():
    assert lobby().play(ChangeRules(Rules(Mode.SECRET_MISSION))).rules.setup is Setup.DEAL
    lobby().refuses(ChangeRules(Rules(Mode.TWO_PLAYER)), "IMPOSSIBLE_RULES")


def test_each_shuffle_draws_a_new_order_and_players_keep_their_colours():
    game = Game(6)
    orders = {tuple(seat.name for seat in game.play(ShuffleSeats()).seats) for _ in range(4)}
    assert len(orders) == 4
    assert all(seat.color.name.lower() == seat.name for seat in game.seats)


def test_a_game_that_is_called_off_has_no_winner():
    assert lobby().play(CallOff()).last(ev.GameEnded) == [ev.GameEnded((), Ending.CALLED_OFF)]


def test_a_lobby_that_has_changed_too_often_can_still_start():
    game = Game()
    game.state.version = MOST_LOBBY_MOVES
    game.refuses(ShuffleSeats(), "LIMIT_REACHED")
    assert game.start().phase is Phase.CLAIM


def test_a_seat_is_handed_over_and_a_finished_game_links_to_one_rematch():
    game = Game(2).start().play(HandOverSeat(2), by="newcomer")
    assert (game.seats_of("newcomer"), game.seats_of("blue")) == ((2,), ())
    game.refuses(LinkRematch("NEXT"), "GAME_NOT_FINISHED")
    assert game.play(Resign()).play(LinkRematch("NEXT")).view("nobody").rematch_id == "NEXT"
    game.refuses(LinkRematch("OTHER"), "NO_CHANGE")


@pytest.mark.parametrize("name", ["Tom & <b>Jerry</b>", "👩‍👩‍👧 Żółć"])
def test_a_name_is_kept_intact(name):
    assert clean_name(name) == name


def test_a_name_loses_what_would_steer_a_display():
    assert clean_name("\ufeff Ada\x1b\u202e\r\nL ") == "Ada L"


@pytest.mark.parametrize(
    ("name", "cause"), [(" \u200b ", "is empty"), ("x" * 33, "the most is 32")]
)
def test_an_empty_or_long_name_is_refused(name, cause):
    with pytest.raises(Refusal, match=cause):
        clean_name(name)
