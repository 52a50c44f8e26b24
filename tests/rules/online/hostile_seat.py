"""A table of honest players and one who does whatever the rules let it, or nothing at all.

The honest ones know only what the app is told: `legal`, the offers and their times.
"""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

from kamchatka.rules import (
    CardValues,
    Defense,
    Ending,
    FortifyRule,
    Phase,
    Refusal,
    Rules,
    SeatKind,
    bot_seats,
)
from kamchatka.rules import commands as cmd
from kamchatka.rules import table_commands as table
from kamchatka.rules.edition import LATEST
from kamchatka.rules.modes.catalog import mode_options
from kamchatka.rules.table.offers import TableAction as Action
from kamchatka.rules.table.seating import occupants
from kamchatka.rules.table.teams import are_even
from tests.rules.random_play import random_command, random_options
from tests.rules.table import COLORS, Game

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
# The longest that the honest wait for any one move: a clock of a week, the longest there is.
PATIENCE = 7 * DAY + HOUR
# In one turn: the cap, and a few commands that are never refused.
MOST_SIDE_MOVES = 110
TABLES = [(option, setup) for option in mode_options() for setup in option.setups]
FIRST_EDITION_TABLES = [(option, setup) for option, setup in TABLES if option.seats <= 6]


class Stalled(AssertionError):
    pass


def silent(game, seat, rng):
    return []


def pauser(game, seat, rng):
    return [table.Pause(), table.Resume(), table.Pause()] if game.time % 2000 else [table.Pause()]


def fidget(game, seat, rng):
    """Never plays, but is always there."""
    orders = [cmd.SetDefense(order) for order in (Defense.ONE_DIE, Defense.ASK)]
    lobby = [table.EditSeat(seat, f"Name {rng.random()}"), table.ShuffleSeats()]
    return [cmd.ComeBack(), *orders, *lobby]


def flooder(game, seat, rng):
    return [*fidget(game, seat, rng), cmd.StepAway(), cmd.VoteEnd(), cmd.VoteEnd(True)] * 20


def clock_winder(game, seat, rng):
    return [table.SetClock(rng.choice((0, 7 * DAY))), cmd.ComeBack()]


def vandal(game, seat, rng):
    other = rng.randint(1, len(game.seats))
    commands = [
        *fidget(game, seat, rng),
        *clock_winder(game, seat, rng),
        *(table.Pause(), table.Resume(), table.SetClock(30), table.Leave(), table.Join(0, "X")),
        *(table.AddSeat(), table.ChangeRules(Rules(round_limit=2, turn_seconds=DAY))),
        *(cmd.StepAway(), cmd.VoteAway(other), cmd.VoteEnd(), cmd.VoteEnd(True), cmd.AutoSetup()),
        *[cmd.Resign()] * (rng.random() < 0.1),
    ]
    if seat and game.seat(seat).player_id != game.host_player_id:
        commands.append(table.ChooseTeam(seat, rng.randint(1, 2)))
    if seat in game.waiting_for and game.legal(seat):
        commands.append(random_command(game.view(seat), rng))
    return rng.sample(commands, 4)


VILLAINS = (silent, pauser, fidget, flooder, clock_winder, vandal)
CASES = list(product(VILLAINS, ("orange", "blue")))


class Evening:
    """`hostile` is "orange", who is the host, or "blue"."""

    def __init__(self, villain, hostile, option, setup, seed, edition=LATEST):
        self.rng = rng = Random(f"{villain.__name__} {hostile} {option} {setup} {seed}")
        self.villain, self.hostile = villain, hostile
        self.side_moves = Counter({None: 0})
        spare = [rng.choice((c, c, c + "?", "bot", "open")) for c in COLORS[2 : option.seats]]
        more = random_options(option, setup, rng) if edition.more_options else {}
        self.game = Game(
            ["orange", rng.choice(("blue", "blue?")), *spare],
            seed=seed,
            edition=edition,
            mode=option.mode,
            setup=setup,
            short_game=option.short_game and not more.get("team_size") and rng.random() < 0.5,
            fortify=rng.choice(list(FortifyRule)),
            card_values=rng.choice(list(CardValues)),
            turn_seconds=rng.choice((0, 0, 30, DAY)),
            round_limit=2,
            **more,
        )

    def play(self):
        """To the end, or raises Stalled."""
        game, advanced, since = self.game, None, 0
        while game.phase is not Phase.FINISHED:
            # The hostile seat is always quicker, even than a bot.
            self._misbehave()
            if game.phase is not Phase.FINISHED and not self._behave():
                self._wait()
            if advanced != (advanced := self._progress()):
                since = game.time
            # A lobby's day can be begun anew by each of a player's hundred changes.
            patience = PATIENCE + 100 * DAY * (game.phase is Phase.LOBBY)
            if (
                game.time - since > patience * 1000
                or max(self.side_moves.values()) > MOST_SIDE_MOVES
            ):
                raise Stalled(f"{game.phase.name} at move {game.version}: {game.moves[-3:]}")
        assert game.winners and game.ending not in (Ending.MOVE_LIMIT, Ending.ABANDONED)
        return game

    def _progress(self):
        game = self.game
        capitals = [seat.capital for seat in game.seats]
        return game.phase, game.turn_seat, game.round, game.troops[:], game.reserves[:], capitals

    def _try(self, command, by):
        try:
            return bool(self.game.play(command, by=by))
        except Refusal:
            return False

    def _misbehave(self):
        game = self.game
        seat = (*game.state.seats_of(self.hostile), 0)[0]
        for command in self.villain(game, seat, self.rng):
            before, by = (
                self._progress(),
                seat if isinstance(command, cmd.Command) else self.hostile,
            )
            if by and self._try(command, by) and self._progress() == before:
                turn = game.first_seat, game.round or sum(game.reserves), game.turn_seat
                self.side_moves[turn] += 1

    def _behave(self):
        """Makes one move that helps the game on, if anyone can."""
        game = self.game
        if seats := bot_seats(game.state):
            stand_in = game.seat(seats[0]).kind is not SeatKind.BOT
            seen = game.engine.view(seats[0], stand_in=stand_in)
            return game.play(random_command(seen, self.rng), by=seats[0], stand_in=stand_in)
        for seat in game.seats:
            legal = self._is_honest(seat.player_id) and game.legal(seat.number)
            if legal and (legal.come_back or seat.number in game.waiting_for):
                return game.play(random_command(game.view(seat.number), self.rng), by=seat.number)
        if game.phase is Phase.LOBBY and any(s.kind is SeatKind.OPEN for s in game.seats):
            friend = f"friend {game.version}"
            return self._try(table.Join(0, friend), friend)
        if game.phase is Phase.LOBBY and (evening_out := self._even_teams()):
            return evening_out
        for time, command, by in self._offered():
            if time <= game.time:
                return game.play(command, by=by)
        return False

    def _even_teams(self):
        """An honest host removes a guest who leaves the teams uneven, and fills the short team."""
        game, host = self.game, self.game.host_player_id
        size, members = game.rules.team_size, Counter(seat.team for seat in game.seats)
        if not self._is_honest(host) or are_even(occupants(game.state), size):
            return False
        if seats := game.state.seats_of(self.hostile):
            return game.play(table.OpenSeat(seats[0]), by=host)
        spare = next((seat for seat in game.seats if members[seat.team] > size), None)
        if not spare:
            # These seats make no whole teams.
            return game.play(table.ChangeRules(replace(game.rules, team_size=0)), by=host)
        short = min(range(1, len(game.seats) // size + 1), key=members.__getitem__)
        return game.play(table.ChooseTeam(spare.number, short), by=host)

    def _offered(self):
        game = self.game
        for offer in game.engine.status(0).offers:
            for player in filter(self._is_honest, offer.player_ids):
                if offer.action in _HELPFUL:
                    yield offer.open_time, _HELPFUL[offer.action], player
                elif offer.action is Action.VOTE_AWAY:
                    voter = next(s for s in game.players if s.player_id == player)
                    yield offer.open_time, cmd.VoteAway(offer.seats[0]), voter.number

    def _wait(self):
        """Until a second before the next thing can happen, which the hostile seat may use."""
        game = self.game
        times = [time for time, *_ in self._offered()] + [game.timer.due_time or 0]
        soonest = min([t for t in times if t > game.time], default=game.time + DAY * 1000)
        game.wait(max(1, (soonest - game.time) // 1000 - 1))

    def _is_honest(self, player_id):
        return player_id not in ("", self.hostile)


_HELPFUL = {
    Action.ACCEPT: table.Accept(),
    Action.START: table.Start(),
    Action.RESUME: table.Resume(),
}
