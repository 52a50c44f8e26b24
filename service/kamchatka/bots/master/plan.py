"""A turn as far as it is planned."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from kamchatka.bots.master.marches import March
from kamchatka.bots.master.moves import Campaign
from kamchatka.bots.master.position import Position

# A further campaign must raise the odds of winning by this share, which is the model's own noise.
_WORTH_IT = 0.0025


@dataclass(slots=True)
class Plan:
    position: Position
    """Where the seat stands if all its campaigns succeed."""
    pool: int
    depots: Collection[int]
    earned: bool
    """A card."""
    start: int = 0
    """Which of a search's starts it comes from."""
    campaigns: tuple[Campaign, ...] = ()
    funded: int | None = None
    """How many campaigns come before a forced trade, if there is one."""
    odds: float = 1
    otherwise: float = 0
    """What its defeats add to the seat's chance of winning."""
    viewer_otherwise: float = 0
    """And to the viewer's, for whom this may be a rival's reply."""
    ending: float = 0
    """The seat's chance of winning if the turn ends in this position."""
    viewer_ending: float = 0
    march: March | None = None

    @property
    def chance(self) -> float:
        return self.otherwise + self.odds * self.ending

    @property
    def worth(self) -> float:
        chance = self.chance
        return chance - _WORTH_IT * chance * (1 - chance) * len(self.campaigns)

    @property
    def has_fortified(self) -> bool:
        return any(campaign.fortifies for campaign in self.campaigns)

    def placed(self) -> Counter[int]:
        """Of the first pool."""
        placed: Counter[int] = Counter()
        for campaign in self.campaigns[: self.funded]:
            placed.update(campaign.placed)
        return placed
