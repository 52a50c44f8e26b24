"""Carrying a plan out by the rules."""

from kamchatka.bots.battles import forecast
from kamchatka.coach.attempts import Attempt
from kamchatka.coach.records import StepKind
from kamchatka.referee import Game
from kamchatka.rules import Phase, Refusal, compulsory
from kamchatka.rules.commands import Attack, EndAttack, Fortify, Occupy, Place, Trade
from tests.rules.table import LoadedDice


def follow_exactly(start, steps):
    """With dice loaded to cost just what the plan says. An illegal step raises a `Refusal`."""
    game, seat = Game(Attempt(start, "").start), start.turn_seat

    def play(command, dice=""):
        game.apply(game.decide(seat, command, chance=LoadedDice(dice, game.state)))
        return game.view(seat)

    seen = at_start = game.view(seat)
    for step in steps:
        # A plan holds only as far as its seat could see.
        is_guess = start.rules.fog and step.kind is StepKind.TRADE and not step.cards
        if game.finished or is_guess or (step.target and not at_start.sees(step.target)):
            break
        match step.kind:
            case StepKind.TRADE:
                seen = play(Trade(step.cards or seen.legal.trades[0].cards, step.target))
            case StepKind.PLACE:
                seen = play(Place({step.target: min(step.troops, seen.me.reserve)}))
            case StepKind.FORTIFY:
                play(EndAttack())
                play(Fortify(step.source, step.target, step.troops))
            case StepKind.ATTACK:
                # Cards that were captured may pay more than the plan could know.
                while seen.phase is Phase.REINFORCE and seen.card_earned:
                    seen = play(compulsory(seen))
                left = step.staying + step.troops * step.conquers
                while seen.troops_on(step.source) > left:
                    seen = play(
                        Attack(step.source, step.target, 1), "166"[: 1 + _white(seen, step)]
                    )
                while step.conquers and seen.owner_of(step.target) != seat:
                    dice = min(3, step.troops)
                    faces = "6" * dice + "1" * _white(seen, step)
                    seen = play(Attack(step.source, step.target, dice), faces)
                if seen.phase is Phase.OCCUPY:
                    seen = play(Occupy(step.troops - seen.troops_on(step.target)))
    return game


def _white(seen, step):
    return min(2, seen.troops_on(step.target))


def follow(start, steps, seed):
    """With that seed's dice, to the turn's end. What they make impossible or rash is left out."""
    attempt = Attempt(start, seed)

    def settle():
        while not attempt.is_over and attempt.game.state.phase is Phase.REINFORCE:
            attempt.play(compulsory(attempt.game.view(attempt.seat)))

    for step in steps:
        if step.kind in (StepKind.ATTACK, StepKind.FORTIFY):
            settle()
        try:
            _take(attempt, step)
        except Refusal:
            continue
    while not attempt.is_over:
        attempt.play(compulsory(attempt.game.view(attempt.seat)))
    return attempt.game


def _take(attempt, step):
    def now():
        return attempt.game.view(attempt.seat)

    def share(troops):
        return round(troops * step.troops / (step.troops + step.staying - 1))

    seen = now()
    match step.kind:
        case StepKind.TRADE if seen.legal and seen.legal.trades:
            named = step.cards or seen.legal.trades[0].cards
            attempt.play(Trade(named, step.target if step.cards else ""))
        case StepKind.PLACE:
            attempt.play(Place({step.target: min(step.troops, seen.me.reserve)}))
        case StepKind.FORTIFY:
            attempt.play(EndAttack())
            attempt.play(Fortify(step.source, step.target, share(seen.troops_on(step.source) - 1)))
        case StepKind.ATTACK:
            army = seen.troops_on(step.source)
            if forecast(army - 1, seen.troops_on(step.target)).chance < min(0.25, step.odds / 2):
                return
            keep = 1 if step.conquers or step.staying == 1 else max(1, army - step.troops)
            attempt.play(Attack(step.source, step.target, blitz=True, keep=keep))
            if (seen := now()).phase is Phase.OCCUPY:
                most, moved = seen.legal.occupy_troops, seen.troops_on(step.target)
                following = share(most + moved) - moved if step.conquers else most
                attempt.play(Occupy(max(0, following)))
