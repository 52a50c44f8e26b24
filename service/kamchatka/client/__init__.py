"""The Python client of the gRPC API, blocking and for asyncio. docs/client.md is its manual.

The commands, events and settings that it takes and gives are those of `kamchatka.rules`.
"""

from kamchatka.boards.drawing import Drawing
from kamchatka.boards.summary import BoardSummary
from kamchatka.client.admin_records import (
    Act,
    ActKind,
    InviteCode,
    NewInviteCode,
    Overview,
    Report,
    SignInCode,
)
from kamchatka.client.asynchronous import AsyncClient
from kamchatka.client.blocking import Client
from kamchatka.client.board_calls import ImportedBoard, MapFlaw
from kamchatka.client.coach_calls import Tried
from kamchatka.client.errors import (
    AgainstRules,
    BadRequest,
    NotAllowed,
    NotFound,
    NotSignedIn,
    OverLimit,
    ServerFault,
    StaleVersion,
    Unavailable,
)
from kamchatka.client.records import (
    ChatMessage,
    Code,
    Device,
    Game,
    GameSummary,
    Move,
    Offer,
    Options,
    Played,
    Player,
    Presence,
    SeatRequest,
    Server,
    TerritoryChange,
    Update,
)
from kamchatka.client.reports import (
    Analysis,
    Luck,
    Odds,
    SeatLuck,
    StepOdds,
    TeamLuck,
    TurnAnalysis,
    TurningPoint,
)
from kamchatka.client.result_calls import (
    BestWin,
    GameResult,
    RatingPoint,
    Record,
    SeatResult,
    Standing,
)
from kamchatka.client.table_calls import Opponent
from kamchatka.coach.records import (
    PlanStep,
    ReasonCode,
    Review,
    StepKind,
    TurnReason,
    TurnReview,
    Verdict,
)
from kamchatka.rules import Refusal

__all__ = [
    "Act",
    "ActKind",
    "AgainstRules",
    "Analysis",
    "AsyncClient",
    "BadRequest",
    "BestWin",
    "BoardSummary",
    "ChatMessage",
    "Client",
    "Code",
    "Device",
    "Drawing",
    "Game",
    "GameResult",
    "GameSummary",
    "ImportedBoard",
    "InviteCode",
    "Luck",
    "MapFlaw",
    "Move",
    "NewInviteCode",
    "NotAllowed",
    "NotFound",
    "NotSignedIn",
    "Odds",
    "Offer",
    "Opponent",
    "Options",
    "OverLimit",
    "Overview",
    "PlanStep",
    "Played",
    "Player",
    "Presence",
    "RatingPoint",
    "ReasonCode",
    "Record",
    "Refusal",
    "Report",
    "Review",
    "SeatLuck",
    "SeatRequest",
    "SeatResult",
    "Server",
    "ServerFault",
    "SignInCode",
    "StaleVersion",
    "Standing",
    "StepKind",
    "StepOdds",
    "TeamLuck",
    "TerritoryChange",
    "Tried",
    "TurnAnalysis",
    "TurnReason",
    "TurnReview",
    "TurningPoint",
    "Unavailable",
    "Update",
    "Verdict",
]
