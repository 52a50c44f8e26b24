"""Secret Mission: each seat draws a goal of its own."""

from typing import NoReturn

from kamchatka.rules import events as ev
from kamchatka.rules.board import Board, members
from kamchatka.rules.decision import Decision
from kamchatka.rules.missions import HoldContinents, HoldTerritories, Mission
from kamchatka.rules.modes.classic import Classic
from kamchatka.rules.modes.mission_deck import mission_deck, mission_for
from kamchatka.rules.modes.progress import Progress, ProgressKind, destroying, holding
from kamchatka.rules.options import Mode, Setup
from kamchatka.rules.phase import Ending
from kamchatka.rules.refusal import impossible_position
from kamchatka.rules.state import State
from kamchatka.rules.table_commands import Position


class SecretMission(Classic):
    mode = Mode.SECRET_MISSION
    name = "Secret Mission"
    setups = (Setup.DEAL, Setup.AUTOMATIC)
    rolls_again_after_setup = True
    has_goal = True
    has_teams = False
    has_win_by_share = False

    def deal_secrets(self, decision: Decision, order: list[int]) -> None:
        for seat in order:
            _deal(decision, seat)

    def before_first_turn(self, decision: Decision) -> None:
        state = decision.now()
        for seat in state.in_turn_order(state.first_seat):
            if seat.mission and _is_fulfilled(seat.mission, seat.number, state):
                _deal(decision, seat.number, exchanged=True)

    def mission_given(
        self, mission: Mission | None, seat: int, seats: int, board: Board
    ) -> Mission | None:
        return mission and _cleaned(mission, seat, seats, board)

    def complete_position(self, decision: Decision, position: Position) -> None:
        for lacking in [seat.number for seat in decision.now().contenders if not seat.mission]:
            _deal(decision, lacking)

    def goal_met(self, state: State) -> ev.GameEnded | None:
        for seat in state.in_turn_order(state.turn_seat):
            if seat.mission and seat.can_win and _is_fulfilled(seat.mission, seat.number, state):
                return ev.GameEnded((seat.number,), Ending.MISSION, seat.mission)
        return None

    def progress(self, state: State, seat: int) -> list[Progress]:
        mission = state.seats[seat - 1].mission
        if not mission:
            return []
        if goal := mission.continents:
            return _towards_continents(goal, seat, state)
        if hold := mission.territories:
            kind = ProgressKind.STRONGHOLDS if hold.min_troops > 1 else ProgressKind.TERRITORIES
            return [Progress(kind, _manned(hold, seat, state), hold.count)]
        return [destroying(state, seat, mission.destroy_seat)]


def _deal(decision: Decision, seat: int, *, exchanged: bool = False) -> None:
    """Once the territories are out, only a mission that is not yet fulfilled can be drawn."""
    state = decision.now()
    board = state.board
    deck = [
        card
        for card in mission_deck(board, len(state.seats))
        if state.held[0] or not _is_fulfilled(mission_for(seat, card, board), seat, state)
    ]
    # A map's own missions may all be too easy.
    deck = deck or [Mission(territories=HoldTerritories(len(board.territories)))]
    drawn = decision.pick("mission", [c for c in deck if c not in state.missions_drawn] or deck)
    decision.emit(ev.MissionDealt(seat, mission_for(seat, drawn, board), drawn, exchanged))


def _is_fulfilled(mission: Mission, seat: int, state: State) -> bool:
    own = state.held[seat]
    if goal := mission.continents:
        whole = state.board.continents_within(own)
        enough = len(whole) >= len(goal.continents) + goal.any_others
        return enough and all(continent in whole for continent in goal.continents)
    if hold := mission.territories:
        return own.bit_count() >= hold.count and _manned(hold, seat, state) >= hold.count
    return not state.held[mission.destroy_seat]


def _manned(goal: HoldTerritories, seat: int, state: State) -> int:
    return sum(state.troops[i] >= goal.min_troops for i in members(state.held[seat]))


def _towards_continents(goal: HoldContinents, seat: int, state: State) -> list[Progress]:
    parts = {}
    for continent, mask in state.board.continent_masks.items():
        parts[continent] = holding(ProgressKind.CONTINENT, state, seat, mask)
        parts[continent].continent = continent
    named = [parts.pop(continent) for continent in goal.continents]
    return named + sorted(parts.values(), key=lambda part: len(part.missing))[: goal.any_others]


def _cleaned(mission: Mission, seat: int, seats: int, board: Board) -> Mission:
    def refuse(fault: str) -> NoReturn:
        raise impossible_position("holdings", f"The mission of seat {seat} {fault}.")

    if goal := mission.continents:
        named = tuple(name.strip().lower() for name in goal.continents)
        known = board.continent_masks.keys()
        if not named or len(set(named)) < len(named) or not known >= set(named):
            refuse(f"must name some of {', '.join(known)}")
        if not 0 <= goal.any_others <= len(known) - len(named):
            refuse("asks for continents that do not exist")
        return Mission(continents=HoldContinents(named, goal.any_others))
    if hold := mission.territories:
        if not 0 < hold.count <= len(board.territories) or hold.min_troops < 0:
            refuse("asks for an impossible number")
        return Mission(territories=HoldTerritories(hold.count, hold.min_troops or 1))
    if mission.destroy_seat == seat:
        refuse("is against itself")
    if not 1 <= mission.destroy_seat <= seats:
        refuse("is against a seat that does not exist")
    return mission
