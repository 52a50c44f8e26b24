"""What the server says is open is just what it accepts."""

from itertools import count, product
from random import Random

import pytest

from kamchatka.boards import WORLD
from kamchatka.rules import Mode, Occupant, Phase, Refusal, Rules, Setup, side_moves
from kamchatka.rules import commands as cmd
from kamchatka.rules import table_commands as table
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.modes.catalog import MODES, check_teams_fit, in_force, mode_options
from kamchatka.rules.table.offers import TableAction as Action
from tests.rules.table import COLORS, Game

PEOPLE = COLORS[:4]
GUESTS = count()
WHOLE_TABLE = {
    Action.CHANGE_RULES: lambda game: table.ChangeRules(
        Rules(team_size=game.rules.team_size, turn_seconds=60 * game.among_strangers)
    ),
    Action.SHUFFLE_SEATS: lambda game: table.ShuffleSeats(),
    Action.ADD_SEAT: lambda game: table.AddSeat(),
    Action.CALL_OFF: lambda game: table.CallOff(),
    Action.START: lambda game: table.Start(),
    Action.ACCEPT: lambda game: table.Accept(),
    Action.LET_BACK: lambda game: table.LetBack((*[g.player_id for g in game.removed], "")[0]),
    Action.PAUSE: lambda game: table.Pause(),
    Action.RESUME: lambda game: table.Resume(),
    Action.SET_CLOCK: lambda game: table.SetClock(0 if game.rules.turn_seconds else 60),
}
ONE_SEAT = {
    Action.LEAVE: lambda seat: table.Leave(seat.number),
    Action.REMOVE_SEAT: lambda seat: table.RemoveSeat(seat.number),
    Action.OPEN_SEAT: lambda seat: table.OpenSeat(seat.number),
    Action.SEAT_BOT: lambda seat: table.SeatBot(seat.number, "easy" if seat.bot != "easy" else ""),
    Action.INVITE: lambda seat: table.Invite(
        seat.number, Occupant(name="Guest", player_id=f"guest {next(GUESTS)}")
    ),
    Action.CHOOSE_TEAM: lambda seat: table.ChooseTeam(seat.number, 2 if seat.team == 1 else 1),
}


def candidates(game, player):
    """(action, seat, command, who gives it) for all that an offer can name."""
    for action, command in WHOLE_TABLE.items():
        yield action, 0, command(game), player
    for seat in game.seats:
        for action, command in ONE_SEAT.items():
            yield action, seat.number, command(seat), player
        for own in game.state.seats_of(player)[:1]:
            yield Action.VOTE_AWAY, seat.number, cmd.VoteAway(seat.number), own


def accepts(game, command, by):
    decide = game.engine.decide if isinstance(by, int) else game.engine.decide_table
    try:
        return bool(decide(by, command, game.time))
    except Refusal:
        return False


def offered(game, player):
    return {
        (offer.action, seat)
        for offer in game.engine.status(0).offers
        if player in offer.player_ids and offer.open_time <= game.time
        for seat in offer.seats or (0,)
        if offer.action in (*WHOLE_TABLE, *ONE_SEAT, Action.VOTE_AWAY)
    }


def wander(game, rng):
    player = rng.choice(PEOPLE)
    steps = [(command, by) for _, _, command, by in candidates(game, player)]
    steps = [step for step in steps if not isinstance(step[0], table.CallOff)]
    if not game.state.seats_of(player):
        steps += [(table.Join(0, player), player)] * 9
    for own in game.state.seats_of(player):
        steps += [(cmd.StepAway(), own), (cmd.ComeBack(), own)]
        steps += [(cmd.Resign(), own)] * (rng.random() < 0.1)
    if steps := [step for step in steps if accepts(game, *step)]:
        game.play(*rng.choice(steps))
    game.wait(rng.choice((0, 0, 30, 700, 90_000)))


@pytest.mark.parametrize("edition", EDITIONS.values(), ids=EDITIONS)
def test_a_command_is_offered_exactly_when_it_is_accepted(edition, monkeypatch):
    monkeypatch.setattr(side_moves, "MOST_IN_TURN", 9)
    seen = set()
    for seed in range(18):
        rng = Random(seed)
        third = "green?" if edition.guarded_table and seed % 2 else "open"
        seats, rules = ["orange", "blue", third], {}
        if seed >= 12 and edition.more_options:
            seats += ["bot"] * (1, 3, 5)[seed % 3]
            rules = {"team_size": 2, "win_percent": 65 * (seed % 2)}
        elif seed >= 15:
            seats += ["bot"] * 3
        game = Game(seats, edition=edition, setup=Setup.AUTOMATIC, by_name=seed % 4 == 1, **rules)
        for _ in range(40):
            for player in PEOPLE:
                tried = candidates(game, player)
                accepted = {(a, seat) for a, seat, *step in tried if accepts(game, *step)}
                assert offered(game, player) == accepted, (seed, game.version, player)
                seen |= {action for action, _ in accepted}
            if game.phase is not Phase.FINISHED:
                wander(game, rng)
    unseen = {*WHOLE_TABLE, *ONE_SEAT, Action.VOTE_AWAY} - seen
    later = {Action.ACCEPT, Action.LET_BACK, Action.CHOOSE_TEAM, Action.INVITE}
    assert unseen == (set() if edition.guarded_table else later)


def test_a_player_edits_its_own_seat_and_the_host_also_those_of_nobody():
    offers = Game(["orange", "blue", "bot", "open"]).engine.status(0).offers
    edits = {o.player_ids: o.seats for o in offers if o.action is Action.EDIT_SEAT}
    assert edits == {("orange",): (1, 3, 4), ("blue",): (2,)}


def test_the_listed_options_are_just_those_that_can_be_played():
    shares = (0, 27, 28, 39, 40, 48, 49, 64, 65, 99, 100)
    listed = {
        (option.seats, Rules(option.mode, setup, short_game=short, fog=fog, **sides))
        for option in mode_options()
        for fog in (False, True)
        for setup in (option.fog_setups if fog else option.setups)
        for side in option.sides
        for short in {False, option.short_game and not side.team_size}
        for share in shares
        if not share or 0 < side.least_win_percent <= share <= 99
        for sides in [{"team_size": side.team_size, "win_percent": share}]
    }
    playable = set()
    for mode, seats, setup, short, fog, size, share in product(
        MODES, range(10), list(Setup)[1:], (False, True), (False, True), range(6), shares
    ):
        rules = Rules(mode, setup, short_game=short, fog=fog, team_size=size, win_percent=share)
        try:
            in_force(rules, seats, WORLD)
            check_teams_fit(rules, seats)
        except Refusal:
            continue
        playable.add((seats, rules))
    assert listed == playable
    assert {rules.mode for _, rules in listed} == set(Mode) - {Mode.UNSPECIFIED}
