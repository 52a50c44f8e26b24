"""What the dice and the cards did to a seat's chance.

The luck of a roll or a draw is the chance after it, less the exact average over all that it could
have been. Those chances are fixed before it is looked at, so luck averages zero whatever the model.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from kamchatka.analysis.odds import roll_chances
from kamchatka.bots.battles import forecast
from kamchatka.bots.fog import fill_fog
from kamchatka.bots.hard.judge import Outcome
from kamchatka.bots.master.position import Position
from kamchatka.coach.judging import Judging
from kamchatka.coach.played import before_each
from kamchatka.rules import Move, State, view
from kamchatka.rules.events import CardDrawn, DiceRolled
from kamchatka.rules.turn.reinforce import pile

# The model rates so many endings of a battle for each side. Those between are interpolated.
_ENDINGS = 4
# From one of the seat's turns to its next. The luck of further battles is not counted.
_MOST_BATTLES = 300


@dataclass(slots=True)
class _Battle:
    mover: int
    border: tuple[str, str]
    attackers: int
    defenders: int
    endings: list[Position]
    """Victories and then defeats, each by `_sizes` of what is left."""
    rolls: list[DiceRolled] = field(default_factory=list)

    def luck(self, chances: list[float]) -> float:
        attackers, defenders = self.attackers, self.defenders
        won, lost = _sizes(attackers), _sizes(defenders)

        def chance(attackers: int, defenders: int) -> float:
            """If the battle is fought to its end from here."""
            odds, left, standing = (
                forecast(attackers, defenders) if defenders else (1, attackers, 0)
            )
            victory = np.interp(left, won, chances[: len(won)])
            return float(
                odds * victory + (1 - odds) * np.interp(standing, lost, chances[len(won) :])
            )

        luck = 0.0
        for roll in self.rolls:
            shares = roll_chances(len(roll.attack), len(roll.defense))
            pairs = len(shares) - 1
            after = [chance(attackers - n, defenders - pairs + n) for n in range(pairs + 1)]
            luck += after[roll.attacker_losses] - float(np.dot(shares, after))
            attackers -= roll.attacker_losses
            defenders -= roll.defender_losses
        return luck


def luck_of(judging: Judging, start: State, moves: Sequence[Move]) -> tuple[float, float]:
    """In the turn that begins in `start`, and in the attacks on the seat until its next."""
    seat, of_card = judging.seat, 0.0
    battles: list[_Battle] = []
    is_open = False
    for state, move in before_each(start, moves):
        rolls = [event for event in move.events if type(event) is DiceRolled]
        if rolls and seat in (state.turn_seat, state.owners[state.board.index[rolls[0].target]]):
            if not (is_open and _goes_on(battles[-1], state, rolls[0])):
                is_open = len(battles) < _MOST_BATTLES and state.seat(seat).can_win
                battles += [_begun(state, seat, rolls[0])] if is_open else []
            if is_open:
                battles[-1].rolls += rolls
        for event in move.events:
            if type(event) is CardDrawn and event.seat == seat:
                of_card += _luck_of_card(judging, state, event.card)
    by_mover = {
        mover: _luck_in(judging, [battle for battle in battles if battle.mover == mover], mover)
        for mover in {battle.mover for battle in battles}
    }
    return of_card + by_mover.pop(seat, 0), sum(by_mover.values())


def _luck_in(judging: Judging, battles: list[_Battle], mover: int) -> float:
    chances = iter(judging.chances([p for b in battles for p in b.endings], mover).tolist())
    return sum(battle.luck([next(chances) for _ in battle.endings]) for battle in battles)


def _goes_on(battle: _Battle, state: State, roll: DiceRolled) -> bool:
    source, target = (state.troops[state.board.index[t]] for t in battle.border)
    return (
        battle.border == (roll.source, roll.target)
        and source - 1 == battle.attackers - sum(r.attacker_losses for r in battle.rolls)
        and target == battle.defenders - sum(r.defender_losses for r in battle.rolls)
    )


def _begun(state: State, seat: int, roll: DiceRolled) -> _Battle:
    seen, mover = fill_fog(view(state, seat)), state.turn_seat
    source, target = state.board.index[roll.source], state.board.index[roll.target]
    attackers, defenders = state.troops[source] - 1, state.troops[target]
    before, endings = Position.of(seen), []
    for survivors in _sizes(attackers):
        won = before.after(mover, Outcome({source: 1, target: survivors}, [target]))
        won.troops[target] += won.trade_down(seen, mover)
        endings.append(_with_card(won, mover))
    for standing in _sizes(defenders):
        lost = before.after(mover, Outcome({source: 1, target: standing}))
        endings.append(_with_card(lost, mover) if seen.card_earned else lost)
    return _Battle(mover, (roll.source, roll.target), attackers, defenders, endings)


def _sizes(most: int) -> list[int]:
    return sorted({round(1 + (most - 1) * part / (_ENDINGS - 1)) for part in range(_ENDINGS)})


def _with_card(position: Position, seat: int) -> Position:
    return replace(position, cards=[n + (s == seat) for s, n in enumerate(position.cards)])


def _luck_of_card(judging: Judging, state: State, drawn: str) -> float:
    symbols = {card: int(symbol or 0) for card, symbol in state.board.cards.items()}
    counts = Counter(symbols[card] for card in pile(state) or state.discards)
    before = _with_card(Position.of(fill_fog(view(state, judging.seat))), judging.seat)
    hands = [replace(before, known=tuple(sorted((*before.known, symbol)))) for symbol in counts]
    chances = dict(zip(counts, judging.chances(hands).tolist(), strict=True))
    return float(chances[symbols[drawn]] - np.average([*chances.values()], 0, [*counts.values()]))
