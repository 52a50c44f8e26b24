"""Applying events. Nothing here checks or rolls, and a rule comes only from the edition."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar, get_type_hints

from kamchatka.rules import events as ev
from kamchatka.rules.edition import EDITIONS
from kamchatka.rules.phase import Phase
from kamchatka.rules.seats import Defense, SeatState
from kamchatka.rules.state import State

_APPLY: dict[type, Callable[[State, Any], None]] = {}
_Apply = TypeVar("_Apply", bound=Callable[[State, Any], None])

# What can happen between a seat's look at the game and its command without making that stale.
_OUT_OF_TURN = {
    ev.DefenseSet,
    ev.SeatWentAway,
    ev.SeatCameBack,
    ev.SeatResponded,
    ev.SeatHandedOver,
    ev.CapitalChosen,
    ev.SetupDelegated,
    ev.AwayVoted,
    ev.EndVoted,
    ev.LastRoundAnnounced,
    ev.GamePaused,
    ev.GameResumed,
    ev.ClockExtended,
    ev.RulesChanged,
}


def evolve(state: State, event: ev.Event) -> None:
    _APPLY[type(event)](state, event)


def evolve_move(state: State, seat: int, events: Sequence[ev.Event]) -> None:
    """Applies all the events of one move, and counts it."""
    for event in events:
        _APPLY[type(event)](state, event)
    state.version += 1
    if _OUT_OF_TURN.issuperset(map(type, events)):
        others = (move for move in state.out_of_turn_moves if move[0] != seat)
        state.out_of_turn_moves = (*others, (seat, state.version))
    else:
        state.played_version = state.version
        state.out_of_turn_moves = ()


def moved_on(state: State, seat: int, version: int) -> bool:
    """Whether a command that the seat made against that version is stale."""
    return not state.played_version <= version <= state.version or any(
        by == seat and at > version for by, at in state.out_of_turn_moves
    )


def _applies(function: _Apply) -> _Apply:
    _APPLY[get_type_hints(function)["event"]] = function
    return function


def _change_seat(state: State, number: int, **changes: Any) -> None:
    seats = state.seats
    state.seats = (*seats[: number - 1], seats[number - 1]._replace(**changes), *seats[number:])


def _count(state: State, purpose: str, results: int) -> None:
    state.counters[purpose] = state.counters.get(purpose, 0) + results


def _give(state: State, territory: int, seat: int) -> None:
    bit = 1 << territory
    state.held[state.owners[territory]] ^= bit
    state.held[seat] |= bit
    state.owners[territory] = seat


def _man(state: State, territory: int, seat: int) -> None:
    _give(state, territory, seat)
    state.troops[territory] = 1
    state.reserves[seat] -= 1


# A turn.


@_applies
def _turn_started(state: State, event: ev.TurnStarted) -> None:
    state.turn_seat = event.seat
    state.round = event.round
    state.turn_seconds = state.rules.turn_seconds
    state.reserves[event.seat] = event.troops
    state.card_earned = False
    state.not_asked = ()
    state.step_army = 0


@_applies
def _phase_changed(state: State, event: ev.PhaseChanged) -> None:
    state.phase = phase = event.phase
    if not state.battle or phase is not Phase.DEFEND:
        state.battle = event.battle
    if not state.round and phase is Phase.CHOOSE_CAPITAL:
        state.turn_seat = 0
        state.turn_seconds = state.rules.turn_seconds


@_applies
def _cards_traded(state: State, event: ev.CardsTraded) -> None:
    state.hands[event.seat] = tuple([c for c in state.hands[event.seat] if c not in event.cards])
    state.discards += event.cards
    state.sets_traded += 1
    state.reserves[event.seat] += event.troops
    if event.bonus_territory:
        state.troops[state.board.index[event.bonus_territory]] += state.edition.pictured_bonus


@_applies
def _troops_placed(state: State, event: ev.TroopsPlaced) -> None:
    index, total = state.board.index, 0
    for territory, troops in event.troops.items():
        state.troops[index[territory]] += troops
        total += troops
    state.reserves[event.seat] -= total
    if state.step_army:
        state.step_troops -= total
    if event.at_random:
        _count(state, "spread", total)


@_applies
def _attack_declared(state: State, event: ev.Battle) -> None:
    state.battle = event


@_applies
def _dice_rolled(state: State, event: ev.DiceRolled) -> None:
    index, troops, counters = state.board.index, state.troops, state.counters
    troops[index[event.source]] -= event.attacker_losses
    troops[index[event.target]] -= event.defender_losses
    counters["dice"] = counters.get("dice", 0) + len(event.attack) + len(event.defense)


@_applies
def _troops_moved(state: State, event: ev.TroopsMoved) -> None:
    index = state.board.index
    state.troops[index[event.source]] -= event.troops
    state.troops[index[event.target]] += event.troops


@_applies
def _territory_conquered(state: State, event: ev.TerritoryConquered) -> None:
    source, target = state.board.index[event.source], state.board.index[event.target]
    _give(state, target, state.owners[source])
    state.troops[source] -= event.troops
    state.troops[target] = event.troops
    state.card_earned = True


@_applies
def _seat_eliminated(state: State, event: ev.SeatEliminated) -> None:
    _change_seat(state, event.seat, eliminated=True, away=False)
    state.hands[event.seat] = ()
    state.hands[event.by_seat] += event.cards


@_applies
def _card_drawn(state: State, event: ev.CardDrawn) -> None:
    state.hands[event.seat] += (event.card,)
    state.card_earned = False
    _count(state, "card", 1)


@_applies
def _discards_shuffled(state: State, event: ev.DiscardsShuffled) -> None:
    state.discards = ()


@_applies
def _game_ended(state: State, event: ev.GameEnded) -> None:
    state.winners = event.winners
    state.ending = event.ending
    state.turn_seat = 0
    state.paused = state.card_earned = False


# The lobby.


@_applies
def _game_created(state: State, event: ev.GameCreated) -> None:
    state.edition = EDITIONS[event.rules_version]
    state.rules = event.rules
    state.board = event.board
    state.seed = event.seed
    state.seed_commitment = event.seed_commitment
    state.host_player_id = event.host_player_id
    state.position = event.position
    state.origin_game_id = event.origin_game_id
    state.owners = [0] * len(event.board.territories)
    state.troops = state.owners[:]


@_applies
def _seats_changed(state: State, event: ev.SeatsChanged) -> None:
    state.seats = tuple(SeatState.taken_by(o, number) for number, o in enumerate(event.seats, 1))
    count = len(event.seats)
    state.held = [(1 << len(state.owners)) - 1] + [0] * count
    state.reserves = [0] * (count + 1)
    state.hands = [()] * (count + 1)
    if event.shuffled:
        _count(state, "seats", len(state.contenders))


@_applies
def _host_changed(state: State, event: ev.HostChanged) -> None:
    state.host_player_id = event.player_id


@_applies
def _rules_changed(state: State, event: ev.RulesChanged) -> None:
    state.rules = event.rules


@_applies
def _entropy_added(state: State, event: ev.EntropyAdded) -> None:
    state.entropy += (event.entropy,)


@_applies
def _game_started(state: State, event: ev.GameStarted) -> None:
    state.reserves = [0] + [event.troops] * len(state.seats)


# The setup.


@_applies
def _opening_rolled(state: State, event: ev.OpeningRolled) -> None:
    _count(state, "opening", len(event.dice))


@_applies
def _first_seat_chosen(state: State, event: ev.FirstSeatChosen) -> None:
    state.first_seat = event.seat


@_applies
def _mission_dealt(state: State, event: ev.MissionDealt) -> None:
    _change_seat(state, event.seat, mission=event.mission)
    state.missions_drawn += (event.drawn,)
    _count(state, "mission", 1)


@_applies
def _territories_dealt(state: State, event: ev.TerritoriesDealt) -> None:
    for territory, seat in enumerate(event.owners):
        _man(state, territory, seat)
    _count(state, "deal", len(event.owners))


@_applies
def _step_started(state: State, event: ev.StepStarted) -> None:
    state.turn_seat = event.seat
    state.turn_seconds = state.rules.turn_seconds
    state.step_army = event.army
    state.step_troops = event.troops


@_applies
def _territory_claimed(state: State, event: ev.TerritoryClaimed) -> None:
    _man(state, state.board.index[event.territory], event.seat)
    state.step_troops = 0


@_applies
def _setup_delegated(state: State, event: ev.SetupDelegated) -> None:
    _change_seat(state, event.seat, auto_setup=True)


@_applies
def _capital_chosen(state: State, event: ev.CapitalChosen) -> None:
    _change_seat(state, event.seat, capital=event.territory)


@_applies
def _capitals_revealed(state: State, event: ev.CapitalsRevealed) -> None:
    state.capitals = event.capitals
    for seat, capital in enumerate(event.capitals, 1):
        _change_seat(state, seat, capital=capital)


@_applies
def _position_laid(state: State, event: ev.PositionLaid) -> None:
    for territory, seat in enumerate(event.owners):
        _give(state, territory, seat)
    state.troops = list(event.troops)
    state.sets_traded = event.sets_traded
    state.discards = event.discards


@_applies
def _holdings_given(state: State, event: ev.HoldingsGiven) -> None:
    state.hands[event.seat] = event.cards
    _change_seat(state, event.seat, mission=event.mission)
    if event.mission:
        state.missions_drawn += (event.mission,)


# The seats.


@_applies
def _defense_set(state: State, event: ev.DefenseSet) -> None:
    _change_seat(state, event.seat, defense=event.defense)


@_applies
def _seat_resigned(state: State, event: ev.SeatResigned) -> None:
    _change_seat(state, event.seat, resigned=True, away=False, defense=Defense.MOST_DICE)


@_applies
def _seat_went_away(state: State, event: ev.SeatWentAway) -> None:
    _change_seat(state, event.seat, away=True, time_outs=0, away_votes=())


@_applies
def _seat_came_back(state: State, event: ev.SeatCameBack) -> None:
    _change_seat(state, event.seat, away=False)


@_applies
def _seat_responded(state: State, event: ev.SeatResponded) -> None:
    _change_seat(state, event.seat, time_outs=0, away_votes=())


@_applies
def _away_voted(state: State, event: ev.AwayVoted) -> None:
    votes = state.seats[event.against_seat - 1].away_votes
    _change_seat(state, event.against_seat, away_votes=(*votes, event.seat))


@_applies
def _end_voted(state: State, event: ev.EndVoted) -> None:
    _change_seat(state, event.seat, wants_end=not event.withdraw)


@_applies
def _seat_handed_over(state: State, event: ev.SeatHandedOver) -> None:
    _change_seat(state, event.seat, player_id=event.player_id, program=event.program)


# The clock and the end.


@_applies
def _seat_timed_out(state: State, event: ev.SeatTimedOut) -> None:
    _change_seat(state, event.seat, time_outs=state.seats[event.seat - 1].time_outs + 1)


@_applies
def _defense_timed_out(state: State, event: ev.DefenseTimedOut) -> None:
    state.not_asked += (event.seat,)


@_applies
def _game_paused(state: State, event: ev.GamePaused) -> None:
    state.paused = True


@_applies
def _game_resumed(state: State, event: ev.GameResumed) -> None:
    state.paused = False


@_applies
def _clock_extended(state: State, event: ev.ClockExtended) -> None:
    """Only the timer changes."""


@_applies
def _last_round_announced(state: State, event: ev.LastRoundAnnounced) -> None:
    state.last_round = event.round
    state.ending = event.ending


@_applies
def _rematch_created(state: State, event: ev.RematchCreated) -> None:
    state.rematch_id = event.game_id
