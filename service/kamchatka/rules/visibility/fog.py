"""What the fog leaves of the board, and of the events that happen on it."""

from collections.abc import Sequence
from dataclasses import replace

from kamchatka.rules import events as ev
from kamchatka.rules.board import members
from kamchatka.rules.options import HIDDEN
from kamchatka.rules.visibility.viewer import Viewer


def in_sight(by_territory: Sequence[int], sight: int | None) -> tuple[int, ...]:
    if sight is None:
        return tuple(by_territory)
    seen = [HIDDEN] * len(by_territory)
    for territory in members(sight):
        seen[territory] = by_territory[territory]
    return tuple(seen)


def battle(event: ev.Battle, viewer: Viewer) -> ev.Battle | None:
    """Whoever sees both ends sees it all: a defender's answer holds for a whole blitz."""
    source, target = _ends(event, viewer)
    if source and target:
        return event
    if not (source or target):
        return None
    dice, defender = event.attack_dice if source else 0, event.defender_seat if target else 0
    return ev.Battle(source, target, dice, defender, blitz=False, keep=0)


def phase_changed(event: ev.PhaseChanged, viewer: Viewer) -> ev.Event:
    if viewer.sight is None or not event.battle:
        return event
    return ev.PhaseChanged(event.phase, battle(event.battle, viewer))


def turn_started(event: ev.TurnStarted, viewer: Viewer) -> ev.Event:
    if viewer.sight is None or event.seat in viewer.friends:
        return event
    return ev.TurnStarted(event.seat, event.round, HIDDEN, continents=())


def cards_traded(event: ev.CardsTraded, viewer: Viewer) -> ev.Event:
    if not event.bonus_territory or viewer.sees(event.bonus_territory):
        return event
    return replace(event, bonus_territory="")


def troops_placed(event: ev.TroopsPlaced, viewer: Viewer) -> ev.Event | None:
    if viewer.sight is None:
        return event
    seen = {territory: n for territory, n in event.troops.items() if viewer.sees(territory)}
    return ev.TroopsPlaced(event.seat, seen, event.at_random) if seen else None


def dice_rolled(event: ev.DiceRolled, viewer: Viewer) -> ev.Event | None:
    if viewer.sight is None:
        return event
    source, target = _ends(event, viewer)
    if source and target:
        return event
    if source:
        return ev.DiceRolled(source, "", event.attack, (), event.attacker_losses, HIDDEN)
    if target:
        return ev.DiceRolled("", target, (), event.defense, HIDDEN, event.defender_losses)
    return None


def territory_conquered(event: ev.TerritoryConquered, viewer: Viewer) -> ev.Event | None:
    """Of a conquest in the fog, one sees at most that troops have left."""
    source, target = _ends(event, viewer)
    if target:
        return event if source else ev.TerritoryConquered("", target, event.troops)
    return ev.TroopsMoved(source, "", event.troops) if source else None


def troops_moved(event: ev.TroopsMoved, viewer: Viewer) -> ev.Event | None:
    source, target = _ends(event, viewer)
    return ev.TroopsMoved(source, target, event.troops) if source or target else None


def territories_dealt(event: ev.TerritoriesDealt, viewer: Viewer) -> ev.Event:
    return ev.TerritoriesDealt(in_sight(event.owners, viewer.sight))


def position_laid(event: ev.PositionLaid, viewer: Viewer) -> ev.Event:
    owners, troops = in_sight(event.owners, viewer.sight), in_sight(event.troops, viewer.sight)
    return replace(event, owners=owners, troops=troops)


def _ends(
    event: ev.Battle | ev.DiceRolled | ev.TerritoryConquered | ev.TroopsMoved, viewer: Viewer
) -> tuple[str, str]:
    """The source and the target, each of them empty if it is in the fog."""
    source, target = event.source, event.target
    return source if viewer.sees(source) else "", target if viewer.sees(target) else ""
