"""What a seat asks for. command.proto explains each field.

Commands are hashable, so that a search can keep a table of them.
"""

from dataclasses import dataclass

from kamchatka.rules.seats import Defense


@dataclass(slots=True, unsafe_hash=True)
class Claim:
    territory: str


@dataclass(slots=True)
class Place:
    troops: dict[str, int]

    def __hash__(self) -> int:
        return hash(frozenset(self.troops.items()))


@dataclass(slots=True, unsafe_hash=True)
class ChooseCapital:
    territory: str


@dataclass(slots=True, unsafe_hash=True)
class Trade:
    cards: tuple[str, ...]
    bonus_territory: str = ""


@dataclass(slots=True, unsafe_hash=True)
class Attack:
    source: str
    target: str
    dice: int = 0
    blitz: bool = False
    keep: int = 0


@dataclass(slots=True, unsafe_hash=True)
class Defend:
    dice: int


@dataclass(slots=True, unsafe_hash=True)
class Occupy:
    """Sends troops after those that fought and have already moved in."""

    troops: int


@dataclass(slots=True, unsafe_hash=True)
class EndAttack:
    pass


@dataclass(slots=True, unsafe_hash=True)
class Fortify:
    source: str
    target: str
    troops: int


@dataclass(slots=True, unsafe_hash=True)
class EndTurn:
    pass


@dataclass(slots=True, unsafe_hash=True)
class SetDefense:
    defense: Defense


@dataclass(slots=True, unsafe_hash=True)
class Resign:
    pass


@dataclass(slots=True, unsafe_hash=True)
class ComeBack:
    pass


@dataclass(slots=True, unsafe_hash=True)
class StepAway:
    pass


@dataclass(slots=True, unsafe_hash=True)
class AutoSetup:
    pass


@dataclass(slots=True, unsafe_hash=True)
class VoteAway:
    seat: int


@dataclass(slots=True, unsafe_hash=True)
class VoteEnd:
    withdraw: bool = False


Command = (
    Claim
    | Place
    | ChooseCapital
    | Trade
    | Attack
    | Defend
    | Occupy
    | EndAttack
    | Fortify
    | EndTurn
    | SetDefense
    | Resign
    | ComeBack
    | StepAway
    | AutoSetup
    | VoteAway
    | VoteEnd
)
