"""A state machine that plays a game with any options, by legal and illegal commands."""

import random
from dataclasses import replace
from itertools import combinations, product

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from kamchatka.gamefile import verify
from kamchatka.rules import (
    CardValues,
    Defense,
    FortifyRule,
    Legal,
    Mode,
    Phase,
    Refusal,
    State,
    bot_seats,
    decide,
    evolve_move,
    legal,
    view,
)
from kamchatka.rules import commands as cmd
from kamchatka.rules import events as ev
from kamchatka.rules.modes.catalog import MODES
from kamchatka.rules.options import STARTING_TROOPS
from kamchatka.rules.table_commands import Pause, Resume, SetClock
from kamchatka.rules.turn.reinforce import pile
from tests.rules.random_play import pairs, random_command
from tests.rules.table import Game

TABLES = [
    (Mode.TWO_PLAYER, 2),
    *product((Mode.CLASSIC, Mode.SECRET_MISSION, Mode.CAPITALS), range(3, 7)),
]
TABLES_WITH_OPTIONS = [
    (Mode.TWO_PLAYER, 2, {"fog": True}),
    (Mode.SECRET_MISSION, 7, {"fog": True}),
    (Mode.CLASSIC, 4, {"team_size": 2, "win_percent": 65}),
    (Mode.CLASSIC, 8, {"fog": True, "team_size": 4}),
    (Mode.CAPITALS, 6, {"fog": True, "team_size": 2}),
]
SEATS = st.integers(1, 8)
ASIDES = st.one_of(
    st.builds(cmd.SetDefense, st.sampled_from([Defense.ASK, *Defense])),
    st.sampled_from([cmd.StepAway(), cmd.ComeBack(), cmd.AutoSetup(), cmd.Resign()]),
    st.builds(cmd.VoteAway, SEATS),
    st.builds(cmd.VoteEnd, st.booleans()),
)


def allows(options, command, game):
    """Whether `Legal`, read as game.proto describes it, lists the command."""
    match command:
        case cmd.Claim(territory):
            return territory in options.claim
        case cmd.ChooseCapital(territory):
            return territory in options.capitals
        case cmd.Place(troops):
            place = options.place
            return (
                bool(place)
                and troops.keys() <= set(place.territories)
                and min(troops.values()) > 0
                and sum(troops.values()) <= place.troops
            )
        case cmd.Trade(cards, bonus):
            return any(
                set(cards) == set(trade.cards) and bonus in ("", *trade.bonus_territories)
                for trade in options.trades
            )
        case cmd.Attack(source, target, dice, _, keep):
            free = game.on(source) - (keep or 1)
            return (source, target) in pairs(options.attacks) and (dice or 1) <= min(3, free)
        case cmd.Defend(dice):
            return 1 <= dice <= options.defend_dice
        case cmd.Occupy(troops):
            return options.occupy_troops > 0 and 0 <= troops <= options.occupy_troops
        case cmd.Fortify(source, target, troops):
            reached = source != target and any(
                source in r.sources and target in r.targets for r in options.fortifications
            )
            return reached and 0 < troops < game.on(source)
    flags = {
        cmd.EndAttack: "end_attack",
        cmd.EndTurn: "end_turn",
        cmd.AutoSetup: "auto_setup",
        cmd.ComeBack: "come_back",
    }
    return getattr(options, flags[type(command)])


def candidates(game, seat, rng):
    """Commands of every kind, many of them at the edge of what is allowed."""
    yield from (cmd.EndAttack(), cmd.EndTurn(), cmd.AutoSetup(), cmd.ComeBack())
    yield from map(cmd.Defend, range(4))
    left = game.on(game.battle.source) if game.battle else 1
    yield from map(cmd.Occupy, (-1, 0, left - 2, left - 1, left))
    for cards in combinations((*game.hands[seat], "wild_1"), 3):
        if len(set(cards)) == 3:
            yield cmd.Trade(cards, rng.choice(["", *(c for c in cards if c in game.board.index)]))
    own = game.board.ids_of(game.state.held_by_side(seat)) or game.board.ids
    for territory in rng.sample(game.board.territories, 8):
        source, troops, reserve = territory.id, game.on(territory.id), game.reserves[seat]
        yield from (cmd.Claim(source), cmd.ChooseCapital(source))
        yield from (cmd.Place({source: n}) for n in (0, 1, 2, 3, reserve, reserve + 1))
        yield cmd.Place({source: 1, rng.choice(own): 1})
        behind = game.board.ids_of(game.board.attacker_masks[game.board.index[source]])
        around = sorted({*territory.neighbors, *behind})
        for target in (*rng.sample(around, min(8, len(around))), rng.choice(own)):
            yield cmd.Attack(source, target, rng.randrange(5), keep=rng.choice((0, 0, 2, troops)))
            yield cmd.Fortify(source, target, rng.choice((0, 1, troops - 1, troops)))


class Table(RuleBasedStateMachine):
    def __init__(self, mode, players, boards, options):
        super().__init__()
        self.options = options
        self.mode, self.players, self.boards, self.game = mode, players, boards, None

    @initialize(data=st.data(), seed=st.integers(0, 2**32), bots=st.integers(0, 1))
    def sit_down(self, data, seed, bots):
        setups = MODES[self.mode].fog_setups if "fog" in self.options else MODES[self.mode].setups
        short = self.mode is Mode.CAPITALS and self.players > 3 and "team_size" not in self.options
        self.board = data.draw(self.boards)
        self.rng = random.Random(seed)
        self.game = Game(
            ["orange", *(f"player {n}" for n in range(1, self.players - bots)), *["bot"] * bots],
            seed=seed,
            board=self.board,
            mode=self.mode,
            setup=data.draw(st.sampled_from(setups[::-1])),
            fortify=data.draw(st.sampled_from(FortifyRule)),
            card_values=data.draw(st.sampled_from(CardValues)),
            short_game=short and data.draw(st.booleans()),
            turn_seconds=data.draw(st.sampled_from([0, 30])),
            round_limit=data.draw(st.sampled_from([0, 3, 40])),
            **self.options,
        ).start()
        self.folded, self.counted, self.drawn, self.traded = State(), 0, set(), set()
        self.troops = self.board.scaled(STARTING_TROOPS[self.players]) * len(self.game.seats)
        self.check()

    @rule(moves=st.sampled_from([1, 5, 40, 150]))
    def play_on(self, moves):
        game = self.game
        for _ in range(moves):
            if game.phase is Phase.FINISHED:
                return
            if game.paused:
                game.play(Resume())
            elif game.deserted:
                game.play(cmd.ComeBack(), by=game.players[0].number)
            else:
                seat = self.rng.choice(game.waiting_for)
                away = game.seat(seat).away
                command = random_command(view(game.state, seat, stand_in=away), self.rng)
                game.play(command, by=seat, stand_in=away)
            self.check()

    @rule(seat=SEATS)
    def legal_and_decide_agree(self, seat):
        game, before = self.game, self.game.state.copy()
        for by in {min(seat, len(game.seats)), *game.waiting_for[:1]}:
            options = legal(game.state, by) or Legal()
            for command in candidates(game, by, self.rng):
                try:
                    accepted = bool(decide(game.state, by, command))
                except Refusal:
                    accepted = False
                assert accepted == allows(options, command, game), command
        assert game.state == before

    @rule(seat=SEATS, command=ASIDES)
    def speak_out_of_turn(self, seat, command):
        self.attempt(command, seat)

    @rule(command=st.sampled_from([Pause(), Resume(), SetClock(0), SetClock(30)]))
    def host(self, command):
        self.attempt(command, "orange")

    @rule(seconds=st.sampled_from([10, 30, 60, 150]))
    def wait(self, seconds):
        self.game.wait(seconds)
        self.check()

    def attempt(self, command, by):
        before = self.game.state.copy()
        try:
            self.game.play(command, by)
        except Refusal:
            assert self.game.state == before
        self.check()

    def check(self):
        game = self.game
        for move in game.moves[self.counted :]:
            evolve_move(self.folded, move.seat, move.events, move.player_id)
            for event in move.events:
                self.account_for(event)
        self.counted = len(game.moves)
        assert self.folded == game.state
        assert sum(game.troops) + sum(game.reserves) == self.troops
        # A capital's card is set aside, if the deck has one.
        aside = [capital for capital in game.capitals if capital in game.board.cards]
        cards = [*game.discards, *aside, *(card for hand in game.hands for card in hand)]
        assert sorted(cards) == sorted(self.drawn)
        assert sorted(cards + pile(game.state)) == sorted(game.board.cards)
        assert all(
            troops >= 1 if owner else not troops
            for troops, owner in zip(game.troops, game.owners, strict=True)
        )
        assert all(game.owners) or (not game.round and game.phase in (Phase.CLAIM, Phase.FINISHED))
        assert min(game.reserves) >= 0
        assert (game.phase is Phase.FINISHED) == bool(game.winners)
        if game.phase is not Phase.FINISHED and not game.paused:
            self.someone_can_act()

    def account_for(self, event):
        match event:
            case ev.TurnStarted(troops=troops):
                self.troops += troops
            case ev.CardsTraded(_, cards, troops, bonus):
                self.traded.update(cards)
                self.troops += troops + 2 * bool(bonus)
            case ev.DiceRolled(attacker_losses=lost, defender_losses=killed):
                self.troops -= lost + killed
            case ev.CardDrawn(card=card):
                assert card not in self.drawn
                self.drawn.add(card)
            case ev.CapitalsRevealed(capitals):
                self.drawn.update(self.board.cards.keys() & capitals)
            case ev.DiscardsShuffled():
                assert len(self.drawn) == len(self.board.cards)
                self.drawn -= self.traded
                self.traded = set()

    def someone_can_act(self):
        game = self.game
        assert game.waiting_for
        for seat in game.waiting_for:
            away = game.seat(seat).away
            assert replace(legal(game.state, seat, stand_in=away), auto_setup=False) != Legal()
            assert not away or seat in bot_seats(game.state) or game.timer.due

    def teardown(self):
        if self.game and self.game.phase is Phase.FINISHED:
            assert verify(self.game.moves) == self.game.state


def run_games(mode, players, boards, examples, steps=50, **options):
    """`boards` is a strategy."""
    run_state_machine_as_test(
        lambda: Table(mode, players, boards, options),
        settings=settings(
            max_examples=examples,
            stateful_step_count=steps,
            derandomize=True,
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
        ),
    )
