"""What happened. event.proto explains each event. Nothing changes one once it is made."""

from dataclasses import dataclass

from kamchatka.rules.board import Board
from kamchatka.rules.missions import Mission
from kamchatka.rules.named import Named
from kamchatka.rules.options import Rules
from kamchatka.rules.phase import Ending, Phase
from kamchatka.rules.seats import Defense, Occupant
from kamchatka.rules.table_commands import Position


class Absence(Named):
    UNSPECIFIED = 0
    STEPPED_AWAY = 1
    TIMED_OUT = 2
    VOTED = 3
    SENT_AWAY = 4


@dataclass(slots=True)
class TurnStarted:
    seat: int
    round: int
    troops: int
    continents: tuple[str, ...]


@dataclass(slots=True)
class Battle:
    """An attack that awaits a defence or an occupation. As an event: the defender is asked."""

    source: str
    target: str
    attack_dice: int
    defender_seat: int
    blitz: bool
    keep: int


@dataclass(slots=True)
class PhaseChanged:
    phase: Phase
    battle: Battle | None = None


@dataclass(slots=True)
class CardsTraded:
    seat: int
    cards: tuple[str, ...]
    troops: int
    bonus_territory: str


@dataclass(slots=True)
class TroopsPlaced:
    seat: int
    troops: dict[str, int]
    at_random: bool = False


@dataclass(slots=True)
class DiceRolled:
    source: str
    target: str
    attack: tuple[int, ...]
    defense: tuple[int, ...]
    attacker_losses: int
    defender_losses: int


@dataclass(slots=True)
class TerritoryConquered:
    source: str
    target: str
    troops: int


@dataclass(slots=True)
class TroopsMoved:
    source: str
    target: str
    troops: int


@dataclass(slots=True)
class SeatEliminated:
    seat: int
    by_seat: int
    card_count: int
    cards: tuple[str, ...]


@dataclass(slots=True)
class CardDrawn:
    seat: int
    card: str


@dataclass(slots=True)
class DiscardsShuffled:
    pass


@dataclass(slots=True)
class GameEnded:
    winners: tuple[int, ...]
    ending: Ending
    mission: Mission | None = None


@dataclass(slots=True)
class GameCreated:
    rules: Rules
    board: Board
    rules_version: int
    seed_commitment: str
    seed: str
    host_player_id: str
    position: Position | None
    origin_game_id: str
    listed: bool = False
    rated: bool = False


@dataclass(slots=True)
class SeatsChanged:
    seats: tuple[Occupant, ...]
    shuffled: bool = False


@dataclass(slots=True)
class HostChanged:
    player_id: str


@dataclass(slots=True)
class HostLeft:
    pass


@dataclass(slots=True)
class GuestRemoved:
    player_id: str
    name: str


@dataclass(slots=True)
class GuestInvited:
    player_id: str


@dataclass(slots=True)
class GuestLetBack:
    player_id: str


@dataclass(slots=True)
class RulesChanged:
    rules: Rules
    board: Board | None = None


@dataclass(slots=True)
class EntropyAdded:
    entropy: str


@dataclass(slots=True)
class GameStarted:
    troops: int


@dataclass(slots=True)
class OpeningRolled:
    seats: tuple[int, ...]
    dice: tuple[int, ...]


@dataclass(slots=True)
class FirstSeatChosen:
    seat: int


@dataclass(slots=True)
class MissionDealt:
    seat: int
    mission: Mission
    drawn: Mission
    exchanged: bool = False


@dataclass(slots=True)
class TerritoriesDealt:
    owners: tuple[int, ...]


@dataclass(slots=True)
class StepStarted:
    seat: int
    army: int
    troops: int


@dataclass(slots=True)
class TerritoryClaimed:
    seat: int
    territory: str


@dataclass(slots=True)
class SetupDelegated:
    seat: int


@dataclass(slots=True)
class CapitalChosen:
    seat: int
    territory: str


@dataclass(slots=True)
class CapitalsRevealed:
    capitals: tuple[str, ...]


@dataclass(slots=True)
class PositionLaid:
    owners: tuple[int, ...]
    troops: tuple[int, ...]
    sets_traded: int
    discards: tuple[str, ...]


@dataclass(slots=True)
class HoldingsGiven:
    seat: int
    card_count: int
    cards: tuple[str, ...]
    mission: Mission | None


@dataclass(slots=True)
class DefenseSet:
    seat: int
    defense: Defense


@dataclass(slots=True)
class SeatResigned:
    seat: int


@dataclass(slots=True)
class SeatWentAway:
    seat: int
    absence: Absence


@dataclass(slots=True)
class SeatCameBack:
    seat: int


@dataclass(slots=True)
class SeatResponded:
    seat: int


@dataclass(slots=True)
class AwayVoted:
    seat: int
    against_seat: int


@dataclass(slots=True)
class EndVoted:
    seat: int
    withdraw: bool


@dataclass(slots=True)
class SeatHandedOver:
    seat: int
    player_id: str
    program: bool


@dataclass(slots=True)
class SeatHelped:
    seat: int


@dataclass(slots=True)
class SeatTimedOut:
    seat: int


@dataclass(slots=True)
class DefenseTimedOut:
    seat: int


@dataclass(slots=True)
class GamePaused:
    pass


@dataclass(slots=True)
class GameResumed:
    overruled: bool = False


@dataclass(slots=True)
class ClockExtended:
    seconds: int


@dataclass(slots=True)
class LastRoundAnnounced:
    round: int
    ending: Ending


@dataclass(slots=True)
class RematchCreated:
    game_id: str


Event = (
    TurnStarted
    | PhaseChanged
    | CardsTraded
    | TroopsPlaced
    | Battle
    | DiceRolled
    | TerritoryConquered
    | TroopsMoved
    | SeatEliminated
    | CardDrawn
    | DiscardsShuffled
    | GameEnded
    | GameCreated
    | SeatsChanged
    | HostChanged
    | HostLeft
    | GuestRemoved
    | GuestLetBack
    | GuestInvited
    | RulesChanged
    | EntropyAdded
    | GameStarted
    | OpeningRolled
    | FirstSeatChosen
    | MissionDealt
    | TerritoriesDealt
    | StepStarted
    | TerritoryClaimed
    | SetupDelegated
    | CapitalChosen
    | CapitalsRevealed
    | PositionLaid
    | HoldingsGiven
    | DefenseSet
    | SeatResigned
    | SeatWentAway
    | SeatCameBack
    | SeatResponded
    | AwayVoted
    | EndVoted
    | SeatHandedOver
    | SeatHelped
    | SeatTimedOut
    | DefenseTimedOut
    | GamePaused
    | GameResumed
    | ClockExtended
    | LastRoundAnnounced
    | RematchCreated
)
