"""Playing a turn again with a blunder in it. Each is chosen by plain facts, never by the coach."""

from kamchatka.bots import make_bot
from kamchatka.bots.battles import forecast
from kamchatka.bots.geography import regions_of
from kamchatka.bots.hard.player import theater_of
from kamchatka.bots.hard.routes import cover
from kamchatka.bots.master.assault import Assault
from kamchatka.bots.master.position import Position
from kamchatka.bots.sides import foes_of, held_by, is_inland, rivals_of, threats_to
from kamchatka.coach.attempts import at_the_board
from kamchatka.coach.played import ends_turn, read_turn
from kamchatka.coach.records import ReasonCode, StepKind, attacks_in
from kamchatka.coach.threats import threat_to_seat
from kamchatka.referee import Game
from kamchatka.rules import Phase, view
from kamchatka.rules.commands import Attack, EndAttack, EndTurn, Fortify, Occupy, Place, Trade


class Unfit(Exception):
    """The position has no room for this blunder."""


def need(condition):
    if not condition:
        raise Unfit


def conquests(played):
    return sum(step.conquers for step in played.steps)


class Replay:
    """A turn's start, from which a script and a bot play by turns."""

    def __init__(self, turn, level):
        self.game, self.seat, self.moves = Game(at_the_board(turn.start)), turn.seat, []
        self.bot, self.ids = make_bot(level, 1), turn.start.board.ids
        self.start, self.real = turn.start, read_turn(turn.start, turn.moves)

    @property
    def view(self):
        return self.game.view(self.seat)

    @property
    def is_over(self):
        return bool(self.moves) and ends_turn(self.moves[-1])

    @property
    def armies(self):
        """The largest first."""
        seen = self.view
        return sorted(held_by(seen, self.seat), key=lambda t: -seen.troops[t])

    def troops_of(self, seat):
        seen = self.view
        return sum(seen.troops[t] for t in held_by(seen, seat))

    def play(self, command):
        need(not self.is_over)
        self.moves.append(self.game.decide(self.seat, command))
        self.game.apply(self.moves[-1])

    def bot_until(self, phase=None):
        while not self.is_over and self.view.phase is not phase:
            self.play(self.bot.act(self.view))

    def trade_as_before(self):
        for step in self.real.steps:
            if step.kind is not StepKind.TRADE:
                return
            self.play(Trade(step.cards, step.target))

    def place(self, territory):
        self.play(Place({self.ids[territory]: self.view.me.reserve}))

    def blitz(self, source, target):
        seen = self.view
        need(seen.phase is Phase.ATTACK and seen.owners[source] == self.seat)
        need(seen.troops[source] > 1)
        self.play(Attack(self.ids[source], self.ids[target], blitz=True))
        if not self.is_over and self.view.phase is Phase.OCCUPY:
            self.play(Occupy(self.view.legal.occupy_troops))

    def finish(self):
        """With no further attack."""
        need(not self.is_over and self.view.phase is Phase.ATTACK)
        self.play(EndAttack())
        self.bot_until()

    def assault_on(self, targets):
        seen = self.view
        theater = theater_of(seen, seen.me.reserve, held_by(seen, self.seat))
        steps = cover(theater, targets)
        return steps and Assault(theater, {target: source for source, target in steps})

    def march(self, assault, steps):
        self.play(Place({self.ids[t]: n for t, n in assault.placed.items() if n}))
        for source, target in steps:
            self.blitz(source, target)

    def threat_to(self, seat, state=None):
        seen = view(state or self.game.state, self.seat)
        return threat_to_seat(seen, Position.of(seen), seat).odds


def poor_odds(turn):
    """An army with a quarter of the seat's troops blitzes at under 10%, and not as the bot did."""
    need(all(step.odds > 0.35 for step in attacks_in(turn.real.steps)))
    turn.trade_as_before()
    turn.bot_until(Phase.ATTACK)
    seen, least = turn.view, max(4, turn.troops_of(turn.seat) / 4)
    for source in turn.armies:
        for target in foes_of(seen, source) if seen.troops[source] > least else ():
            if forecast(seen.troops[source] - 1, seen.troops[target]).chance < 0.1:
                turn.blitz(source, target)
                return turn.bot_until()
    raise Unfit


def no_card(turn):
    """No attack, where sets pay 10 or more, one was 95% sure, and the bot only took a card."""
    need(turn.view.next_set_troops >= 10 and conquests(turn.real) in (1, 2))
    need(len(turn.real.end.contenders) == len(turn.game.state.contenders))
    turn.trade_as_before()
    turn.bot_until(Phase.ATTACK)
    seen = turn.view
    battles = [(seen.troops[s] - 1, seen.troops[t]) for s in turn.armies for t in foes_of(seen, s)]
    need(any(forecast(*battle).chance > 0.95 for battle in battles))
    turn.finish()


def troops_inland(turn):
    """An army with a third of the seat's troops, and 8 or more, marches away from the front."""
    turn.bot_until(Phase.FORTIFY)
    need(not turn.is_over)
    seen, source = turn.view, turn.armies[0]
    need(seen.troops[source] >= max(8, turn.troops_of(turn.seat) / 3) and foes_of(seen, source))
    reach = [r.targets for r in seen.legal.fortifications if turn.ids[source] in r.sources]
    inland = [t for targets in reach for t in targets if is_inland(seen, seen.board.index[t])]
    need(inland)
    turn.play(Fortify(turn.ids[source], inland[0], seen.troops[source] - 1))


def continent_not_held(turn):
    """All goes into taking a continent, and a gate is left with 1 or 2 beside a larger army."""
    turn.trade_as_before()
    for region in regions_of(turn.view.board):
        assault = turn.assault_on(region.territories)
        kept = all(turn.real.end.owners[t] == turn.seat for t in region.territories)
        if assault and assault.odds > 0.4 and len(assault.steps) > 1 and not kept:
            turn.march(assault, assault.steps)
            seen = turn.view
            need(region.holder(seen) == turn.seat and seen.phase is Phase.ATTACK)
            weak = [gate for gate in region.gates if seen.troops[gate] <= 2]
            need(any(seen.troops[t] > 3 for gate in weak for t in threats_to(seen, gate)))
            return turn.play(EndTurn())
    raise Unfit


def missed_elimination(turn):
    """The bot had eliminated a rival with 3 cards or more, at 80%. Now it only takes a card."""
    turn.trade_as_before()
    seen = turn.view
    victims = [r for r in rivals_of(seen) if turn.real.end.seat(r).eliminated]
    need(victims and seen.seats[victims[0] - 1].card_count >= 3)
    assault = turn.assault_on(held_by(seen, victims[0]))
    need(assault and assault.odds > 0.8)
    borders = [
        (s, t) for s in turn.armies for t in foes_of(seen, s) if seen.owners[t] != victims[0]
    ]
    need(borders)
    source, target = max(borders, key=lambda b: (seen.troops[b[1]] < 3, seen.troops[b[0]]))
    turn.place(source)
    turn.blitz(source, target)
    turn.finish()


def open_to_elimination(turn):
    """With 2 cards or more, it fights at fair odds until a rival can eliminate it at 70%."""
    need(turn.view.me.card_count >= 2 and not turn.real.end.winners)
    need(turn.threat_to(turn.seat, turn.real.end) < 0.2)
    turn.trade_as_before()
    need(fronts := [t for t in turn.armies if foes_of(turn.view, t)])
    turn.place(fronts[0])
    while not turn.is_over and turn.view.phase is Phase.ATTACK:
        seen = turn.view
        fair = [
            (seen.troops[t], s, t)
            for s in turn.armies
            for t in foes_of(seen, s)
            if forecast(seen.troops[s] - 1, seen.troops[t]).chance > 0.5
        ]
        if not fair:
            break
        turn.blitz(*max(fair)[1:])
    turn.finish()
    need(not turn.game.finished and turn.threat_to(turn.seat) > 0.7)


def traded_early(turn):
    """The bot had kept a set. It goes for 8 or less and little gain, as two rivals near a trade."""
    seen = turn.view
    need(seen.legal.trades and seen.legal.place and turn.real.steps[0].kind is not StepKind.TRADE)
    need(seen.next_set_troops <= 8)
    need(sum(seen.seats[rival - 1].card_count >= 4 for rival in rivals_of(seen)) >= 2)
    turn.play(Trade(seen.legal.trades[0].cards))
    turn.bot_until()
    need(conquests(read_turn(turn.start, turn.moves)) <= conquests(turn.real) + 1)


def traded_late(turn):
    """The bot had chosen to trade a set worth 15 or more. It is kept."""
    seen = turn.view
    need(seen.legal.place and turn.real.steps[0].kind is StepKind.TRADE)
    need(seen.next_set_troops >= 15)
    turn.bot.wants_to_trade = lambda *_: False
    turn.bot_until()


def rival_wounded(turn):
    """A rival with 4 cards or more is hunted to its last territory, which another can take."""
    turn.trade_as_before()
    seen = turn.view
    for rival in rivals_of(seen) if len(rivals_of(seen)) > 1 else ():
        land = held_by(seen, rival)
        if seen.seats[rival - 1].card_count >= 4 and turn.threat_to(rival) < 0.3:
            spared = min(land, key=seen.troops.__getitem__)
            if (assault := turn.assault_on(set(land) - {spared})) and assault.odds > 0.3:
                turn.march(assault, assault.steps)
                turn.finish()
                need(held_by(turn.view, rival) and turn.threat_to(rival) > 0.7)
                return
    raise Unfit


BLUNDERS = {
    ReasonCode[plant.__name__.upper()]: plant
    for plant in (
        *(open_to_elimination, continent_not_held, poor_odds, missed_elimination, no_card),
        *(troops_inland, traded_early, traded_late, rival_wounded),
    )
}


def planted(turn, code, level="master"):
    """The moves of the turn with that blunder in it, if it fits."""
    replay = Replay(turn, level)
    try:
        BLUNDERS[code](replay)
    except Unfit:
        return None
    return replay.moves
