"""From the opening roll to the first turn."""

from collections import Counter

from kamchatka.rules import events as ev
from kamchatka.rules.board import members
from kamchatka.rules.commands import AutoSetup, ChooseCapital, Claim, Place
from kamchatka.rules.decision import Decision
from kamchatka.rules.legal import has_steps_left
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.options import STARTING_TROOPS, Setup
from kamchatka.rules.phase import Phase
from kamchatka.rules.refusal import Refusal
from kamchatka.rules.seats import SeatKind
from kamchatka.rules.state import State
from kamchatka.rules.turn.compulsory import compulsory_for
from kamchatka.rules.turn.order import start_turn
from kamchatka.rules.turn.plays import Play
from kamchatka.rules.turn.reinforce import not_held, placement

# On a board of more territories than this, a step of the setup places several troops.
_LARGE_BOARD = 60


def begin(decision: Decision) -> None:
    state = decision.now()
    rules = state.rules
    decision.emit(ev.GameStarted(state.board.scaled(STARTING_TROOPS[len(state.contenders)])))
    first = _roll_for_first(decision)
    order = [seat.number for seat in state.in_turn_order(first)]
    mode_of(rules).deal_secrets(decision, order)
    if rules.setup is Setup.CLAIM:
        advance(decision, first)
        return
    owners = [0] * len(state.owners)
    for dealt, territory in enumerate(decision.shuffle("deal", range(len(owners)))):
        owners[territory] = order[dealt % len(order)]
    decision.emit(ev.TerritoriesDealt(tuple(owners)))
    if rules.setup is Setup.AUTOMATIC:
        for army in order:
            _spread(decision, army)
    advance(decision, order[len(owners) % len(order)])


def _roll_for_first(decision: Decision) -> int:
    seats = tuple(seat.number for seat in decision.now().contenders)
    while len(seats) > 1:
        dice = tuple(face + 1 for face in decision.draw("opening", 6, len(seats)))
        decision.emit(ev.OpeningRolled(seats, dice))
        seats = tuple(seat for seat, die in zip(seats, dice, strict=True) if die == max(dice))
    decision.emit(ev.FirstSeatChosen(seats[0]))
    return seats[0]


def _spread(decision: Decision, army: int) -> None:
    state = decision.now()
    own = members(state.held[army])
    landed = Counter(decision.draw("spread", len(own), state.reserves[army]))
    troops = {state.board.ids[own[i]]: landed[i] for i in sorted(landed)}
    decision.emit(ev.TroopsPlaced(army, troops, at_random=True))


def advance(decision: Decision, start: int) -> None:
    """Opens the next step, looking from that seat on, and takes those left to the server."""
    while step := next_step(decision.now(), start):
        state = decision.now()
        phase = Phase.CLAIM if state.held[0] else Phase.DEPLOY
        if phase is not state.phase:
            decision.emit(ev.PhaseChanged(phase))
        decision.emit(step)
        seat = state.seats[step.seat - 1]
        if not (seat.auto_setup or seat.resigned):
            return
        _make_step(decision)
        start = step.seat + 1
    if mode_of(decision.now().rules).open_choice(decision):
        settle_capitals(decision, [s.number for s in decision.now().seats if s.resigned])
    else:
        _first_turn(decision)


def next_step(state: State, start: int) -> ev.StepStarted | None:
    seats = [s.number for s in state.in_turn_order(start) if s.kind is not SeatKind.NEUTRAL]
    several = len(state.owners) > _LARGE_BOARD and not state.held[0]
    scale = state.board.scaled(1) if several else 1
    at_once = mode_of(state.rules).troops_per_step * scale
    for seat in seats:
        if state.reserves[seat]:
            return ev.StepStarted(seat, seat, min(at_once, state.reserves[seat]))
    for neutral in state.seats:
        if state.reserves[neutral.number]:
            return ev.StepStarted(
                seats[0], neutral.number, min(scale, state.reserves[neutral.number])
            )
    return None


def _make_step(decision: Decision) -> None:
    state = decision.now()
    match compulsory_for(state, state.turn_seat):
        case Claim(territory):
            decision.emit(ev.TerritoryClaimed(state.turn_seat, territory))
        case Place() as command:
            decision.emit(placement(state, state.step_army, command, state.step_troops)[0])


def complete_step(decision: Decision) -> None:
    """Takes the open step for its seat, and goes on."""
    seat = decision.now().turn_seat
    _make_step(decision)
    advance(decision, seat + 1)


def settle_capitals(decision: Decision, choose_for: list[int]) -> None:
    """Chooses for those seats, and if nobody is left to choose, starts play."""
    for seat in choose_for:
        choice = compulsory_for(decision.now(), seat)
        assert isinstance(choice, ChooseCapital)
        decision.emit(ev.CapitalChosen(seat, choice.territory))
    if not decision.now().waiting_for:
        _first_turn(decision)


def _first_turn(decision: Decision) -> None:
    mode = mode_of(decision.now().rules)
    if mode.rolls_again_after_setup:
        _roll_for_first(decision)
    mode.before_first_turn(decision)
    state = decision.now()
    first = next(seat for seat in state.in_turn_order(state.first_seat) if seat.can_win)
    start_turn(decision, state, first.number, 1)


def claim(decision: Decision, state: State, seat: int, command: Claim) -> None:
    territory = state.board.find(command.territory)
    territory_id = state.board.ids[territory]
    if state.owners[territory]:
        detail = f"{state.board.name(territory)} is taken; claim an empty territory."
        raise Refusal("TERRITORY_TAKEN", detail, territory=territory_id)
    decision.emit(ev.TerritoryClaimed(seat, territory_id))
    advance(decision, seat + 1)


def deploy(decision: Decision, state: State, seat: int, command: Place) -> None:
    placed, total = placement(state, state.step_army, command, state.step_troops)
    decision.emit(placed)
    if total == state.step_troops:
        advance(decision, seat + 1)


def choose_capital(decision: Decision, state: State, seat: int, command: ChooseCapital) -> None:
    territory = state.board.find(command.territory)
    if state.owners[territory] != seat:
        raise not_held(state, territory, seat)
    decision.emit(ev.CapitalChosen(seat, state.board.ids[territory]))
    settle_capitals(decision, [])


def delegate(decision: Decision, state: State, seat: int, command: AutoSetup) -> None:
    if not has_steps_left(state, seat):
        raise Refusal("NO_CHANGE", "You have no steps of the setup left to make.")
    decision.emit(ev.SetupDelegated(seat))
    if seat == state.turn_seat:
        complete_step(decision)


# For a seat that the game is waiting for; AutoSetup alone need not wait.
IN_SETUP: dict[tuple[type, Phase], Play] = {
    (Claim, Phase.CLAIM): claim,
    (AutoSetup, Phase.CLAIM): delegate,
    (Place, Phase.DEPLOY): deploy,
    (AutoSetup, Phase.DEPLOY): delegate,
    (ChooseCapital, Phase.CHOOSE_CAPITAL): choose_capital,
}
