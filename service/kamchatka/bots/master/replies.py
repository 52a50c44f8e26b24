"""What the other seats would make of a position, turn after turn."""

from dataclasses import dataclass

from kamchatka.bots.master.effort import REPLY, Effort
from kamchatka.bots.master.judge import Judge
from kamchatka.bots.master.plan import Plan
from kamchatka.bots.master.position import Position, chance_of_set
from kamchatka.bots.master.search import Search
from kamchatka.rules.board import mask_of
from kamchatka.rules.cards import FULL_HAND

# A line of play that is less likely is not followed, nor one in which the game is so nearly lost
# or won.
_UNLIKELY, _DECIDED = 0.12, 0.01


@dataclass(slots=True)
class _Line:
    origin: int
    likelihood: float
    position: Position
    chance: float
    """The viewer's, by the model."""


def after_replies(
    judge: Judge, positions: list[Position], chances: list[float], effort: Effort = REPLY
) -> list[float]:
    """The viewer's chance in each position, after every rival's turn and its own next one.

    `chances` are the model's for the positions as they are. Each seat plays for its own chance.
    """
    view = judge.view
    in_order = view.seats[view.viewer_seat :] + view.seats[: view.viewer_seat]
    movers = [seat.number for seat in in_order if seat.can_win]
    lines = [_Line(i, 1, positions[i], chance) for i, chance in enumerate(chances)]
    found = [0.0] * len(positions)
    for mover in movers:
        open_lines = [line for line in lines if _is_open(line, mover)]
        lines = [line for line in lines if not _is_open(line, mover)]
        search = Search(judge, effort, mover)
        for line, share, plan in _replies(judge, search, open_lines, mover):
            likelihood = line.likelihood * share
            found[line.origin] += likelihood * plan.viewer_otherwise
            ending = search.ending_of(plan)
            lines.append(_Line(line.origin, likelihood * plan.odds, ending, plan.viewer_ending))
    for line in lines:
        found[line.origin] += line.likelihood * line.chance
    return found


def _is_open(line: _Line, mover: int) -> bool:
    is_undecided = _DECIDED < line.chance < 1 - _DECIDED
    return is_undecided and line.likelihood > _UNLIKELY and mover in line.position.owners


def _replies(
    judge: Judge, search: Search, lines: list[_Line], mover: int
) -> list[tuple[_Line, float, Plan]]:
    """With their likelihoods: a seat can only trade if its hand has a set."""
    view, choices = judge.view, []
    starts: list[Plan] = []
    for line in lines:
        position = line.position
        held = position.land_of(mover)
        income = view.board.income(mask_of(held))
        cards = position.cards[mover]
        ready = chance_of_set(position.known if mover == view.viewer_seat else (), cards)
        first = len(starts)
        if cards < FULL_HAND:
            starts.append(Plan(position, income, held, False, len(starts)))
        if ready:
            traded = position.copy()
            pool = income + traded.trade(view, mover) + traded.trade_down(view, mover)
            starts.append(Plan(traded, pool, held, False, len(starts)))
        choices.append((line, ready, first, len(starts) - 1))
    plans = search.best_of_each(starts) if starts else []
    replies = []
    for line, ready, first, last in choices:
        keeping, trading = plans[first], plans[last]
        if trading is keeping or trading.worth <= keeping.worth:
            replies.append((line, 1.0, keeping))
        else:
            replies += [(line, 1 - ready, keeping), (line, ready, trading)]
    return replies
