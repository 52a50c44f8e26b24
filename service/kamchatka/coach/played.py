"""Reading a seat's turns from a game's moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from kamchatka.bots.battles import forecast
from kamchatka.coach.records import PlanStep, StepKind
from kamchatka.rules import Actor, Move, Phase, State, evolve_move
from kamchatka.rules import events as ev
from kamchatka.rules.commands import Fortify
from kamchatka.rules.table.absence import AT_ANY_TIME
from kamchatka.rules.table_commands import TimeOut

# Of a longer game, only the last so many turns are reviewed.
MOST_TURNS = 200


@dataclass(slots=True)
class PlayedTurn:
    stopped: State
    """After its last attack, or else once its troops were placed."""
    end: State
    steps: list[PlanStep] = field(default_factory=list)
    stand_in: bool = False
    cut_short: bool = False
    """By a resignation or by the game's being stopped. `end` is then from just before."""


def spans_of(moves: Sequence[Move], seat: int) -> list[tuple[int, int]]:
    """For each turn in which the seat played: its start, and the start of its next or the end."""
    starts: list[int] = []
    played = set()
    for move in moves:
        if starts and any(type(e) is ev.TroopsPlaced and e.seat == seat for e in move.events):
            played.add(starts[-1])
        if any(type(e) is ev.TurnStarted and e.seat == seat for e in move.events):
            starts.append(move.version)
    spans = zip(starts, [*starts[1:], len(moves)], strict=False)
    return [span for span in spans if span[0] in played][-MOST_TURNS:]


def before_each(start: State, moves: Sequence[Move]) -> Iterator[tuple[State, Move]]:
    """The one state changes as the loop goes on."""
    state = start.copy()
    for move in moves:
        yield state, move
        evolve_move(state, move.seat, move.events, move.player_id)


def ends_turn(move: Move) -> bool:
    return any(type(event) in (ev.TurnStarted, ev.GameEnded) for event in move.events)


def read_turn(start: State, moves: Sequence[Move]) -> PlayedTurn:
    """The turn that begins in `start`. Moves after its end are ignored."""
    seat, turn = start.turn_seat, PlayedTurn(start, start.copy())
    for move in moves:
        if ends_turn(move) and not _is_play(move):
            turn.cut_short = True
            break
        turn.stand_in |= move.seat == seat and move.actor in (Actor.STAND_IN, Actor.CLOCK)
        if turn.end.phase is Phase.ATTACK:
            turn.stopped = turn.end.copy()
        _add(turn.steps, turn.end, move)
        evolve_move(turn.end, move.seat, move.events, move.player_id)
        if ends_turn(move):
            break
    return turn


def _is_play(move: Move) -> bool:
    if move.command:
        return type(move.command) not in AT_ANY_TIME
    return type(move.server_command) is TimeOut


def _add(steps: list[PlanStep], before: State, move: Move) -> None:
    index, troops = before.board.index, before.troops[:]
    for event in move.events:
        match event:
            case ev.CardsTraded(_, cards, paid, bonus):
                steps.append(PlanStep(StepKind.TRADE, target=bonus, troops=paid, cards=cards))
            case ev.TroopsPlaced(_, placed):
                for target, count in placed.items():
                    troops[index[target]] += count
                    _place(steps, target, count)
            case ev.DiceRolled():
                _roll(steps, event, troops[index[event.source]], troops[index[event.target]])
                troops[index[event.source]] -= event.attacker_losses
                troops[index[event.target]] -= event.defender_losses
            case ev.TerritoryConquered(_, _, moved):
                last = steps[-1]
                steps[-1] = replace(last, conquers=True, troops=moved, staying=last.staying - moved)
            case ev.TroopsMoved(source, target, moved):
                if type(move.command) is Fortify:
                    staying = troops[index[source]] - moved
                    steps.append(PlanStep(StepKind.FORTIFY, source, target, moved, staying))
                else:
                    last = steps[-1]
                    steps[-1] = replace(
                        last, troops=last.troops + moved, staying=last.staying - moved
                    )


def _place(steps: list[PlanStep], target: str, count: int) -> None:
    """Troops that were put on one territory in several goes make one step."""
    for place in reversed(range(len(steps))):
        if steps[place].kind is not StepKind.PLACE:
            break
        if steps[place].target == target:
            steps[place] = replace(steps[place], troops=steps[place].troops + count)
            return
    steps.append(PlanStep(StepKind.PLACE, target=target, troops=count))


def _roll(steps: list[PlanStep], roll: ev.DiceRolled, army: int, defenders: int) -> None:
    """Rolls in a row over one border make one step."""
    border = (StepKind.ATTACK, roll.source, roll.target)
    if not steps or (steps[-1].kind, steps[-1].source, steps[-1].target) != border:
        odds = forecast(army - 1, defenders).chance
        steps.append(PlanStep(*border, attackers=army - 1, defenders=defenders, odds=odds))
    lost = roll.attacker_losses
    steps[-1] = replace(steps[-1], troops=steps[-1].troops + lost, staying=army - lost)
