"""Events in English, for a terminal."""

from collections.abc import Iterable

from kamchatka.rules import (
    HIDDEN,
    Defense,
    Ending,
    Event,
    Mission,
    Occupant,
    Rules,
    SeatKind,
    State,
    View,
)
from kamchatka.rules import events as ev
from kamchatka.rules.modes.catalog import mode_of
from kamchatka.rules.refusal import counted

_ENDINGS = {
    Ending.LAST_STANDING: "as the last one standing",
    Ending.MISSION: "by completing a mission",
    Ending.CAPITALS: "by holding the capitals",
    Ending.SHARE: "by holding enough of the board",
    Ending.ROUND_LIMIT: "on points, at the round limit",
    Ending.AGREEMENT: "on points, in the last round that all agreed on",
    Ending.MOVE_LIMIT: "on points, at the limit of moves",
    Ending.ABANDONED: "on points, after all were away for 14 days",
    Ending.STOPPED: "on points, when an admin ended the game",
}
_ORDERS = {
    Defense.MOST_DICE: "will defend with the most dice",
    Defense.ONE_DIE: "will defend with one die",
    Defense.ASK: "wants to be asked how to defend",
}


def narrate(event: Event, game: State | View) -> str:
    """One sentence, or none for bookkeeping. `game` is the game after the event's move."""

    def who(seat: int) -> str:
        return game.seats[seat - 1].name

    def where(territory: str) -> str:
        return card_name(territory, game) if territory else "the fog"

    match event:
        case ev.TurnStarted(seat, round_, troops) if troops == HIDDEN:
            return f"Round {round_}: {who(seat)} starts a turn."
        case ev.TurnStarted(seat, round_, troops):
            return f"Round {round_}: {who(seat)} starts a turn with {counted(troops, 'troop')}."
        case ev.CardsTraded(seat, cards, troops, bonus):
            extra = f", and gets 2 on {where(bonus)}" if bonus else ""
            return f"{who(seat)} trades {_list(map(where, cards))} for {troops} troops{extra}."
        case ev.TroopsPlaced(seat, placed):
            return f"{who(seat)} places {_list(f'{n} on {where(t)}' for t, n in placed.items())}."
        case ev.DiceRolled("", target, _, defense, _, killed):
            return f"{where(target)} is attacked out of the fog: {_rolls(defense, killed)}."
        case ev.DiceRolled(source, "", attack, _, lost):
            return f"{where(source)} attacks into the fog: {_rolls(attack, lost)}."
        case ev.DiceRolled(source, target, attack, defense, lost, killed):
            dice = " against ".join(" ".join(map(str, side)) for side in (attack, defense))
            tolls = [f"{where(t)} loses {n}" for t, n in ((source, lost), (target, killed)) if n]
            return f"{where(source)} attacks {where(target)}: {dice}. {_list(tolls)}."
        case ev.TerritoryConquered(_, target, troops):
            return f"{where(target)} falls to {counted(troops, 'troop')}."
        case ev.TroopsMoved(source, target, troops):
            return f"{counted(troops, 'troop')} moved from {where(source)} to {where(target)}."
        case ev.SeatEliminated(seat, by_seat, count) if by_seat:
            return f"{who(by_seat)} eliminates {who(seat)} and takes {counted(count, 'card')}."
        case ev.CardDrawn(seat, card):
            return f"{who(seat)} draws {where(card) if card else 'a card'}."
        case ev.DiscardsShuffled():
            return "The traded cards are shuffled into a new pile."
        case ev.GameEnded(winners, ending):
            if not winners:
                return "The game is called off."
            return f"{_winning(winners, game)} {_ENDINGS.get(ending, '')}".strip() + "."
        case ev.GameCreated(rules):
            return f"A game of {mode_of(rules).name} is created{_options(rules)}."
        case ev.SeatsChanged(seats):
            return f"At the table: {_list(map(_occupant, seats))}."
        case ev.GuestRemoved(_, name):
            return f"The host removes {name}."
        case ev.GuestInvited():
            return "The host keeps a seat for a guest."
        case ev.GuestLetBack():
            return "The host lets a removed guest join again."
        case ev.HostLeft():
            return "The host leaves; the next to join takes over."
        case ev.RulesChanged(_, board) if board:
            return f"The host changes the board to {board.title or 'the world'}."
        case ev.RulesChanged():
            return "The host changes the settings."
        case ev.OpeningRolled(seats, dice):
            return f"{_list(f'{who(s)} rolls {d}' for s, d in zip(seats, dice, strict=True))}."
        case ev.FirstSeatChosen(seat):
            return f"{who(seat)} goes first."
        case ev.MissionDealt(seat, mission):
            return f"{who(seat)} gets a mission: {mission_text(mission, game)}."
        case ev.TerritoriesDealt():
            return "The territories are dealt."
        case ev.PositionLaid():
            return "The position is set up."
        case ev.TerritoryClaimed(seat, territory):
            return f"{who(seat)} claims {where(territory)}."
        case ev.SetupDelegated(seat):
            return f"{who(seat)} leaves the rest of the setup to the server."
        case ev.CapitalChosen(seat, territory):
            return (
                f"{who(seat)} chooses {where(territory) if territory else 'somewhere'} as capital."
            )
        case ev.CapitalsRevealed(capitals):
            return f"The capitals are {_list(map(where, capitals))}."
        case ev.DefenseSet(seat, defense):
            return f"{who(seat)} {_ORDERS[defense]}."
        case ev.SeatResigned(seat):
            return f"{who(seat)} resigns."
        case ev.SeatWentAway(seat):
            return f"{who(seat)} is away, and a bot stands in."
        case ev.SeatCameBack(seat):
            return f"{who(seat)} is back."
        case ev.AwayVoted(seat, against):
            return f"{who(seat)} votes to mark {who(against)} away."
        case ev.EndVoted(seat, withdraw):
            return f"{who(seat)} {'no longer wants' if withdraw else 'wants'} to end the game."
        case ev.SeatHandedOver(seat):
            return f"The seat of {who(seat)} changes hands."
        case ev.SeatHelped(seat):
            return f"{who(seat)} takes a hint."
        case ev.SeatTimedOut(seat) | ev.DefenseTimedOut(seat):
            return f"{who(seat)} runs out of time."
        case ev.GamePaused():
            return "The host pauses the game."
        case ev.GameResumed(overruled):
            return f"{'Another player' if overruled else 'The host'} resumes the game."
        case ev.ClockExtended(seconds):
            return f"The clock gains {counted(seconds, 'second')} for an outage."
        case ev.LastRoundAnnounced(round_):
            return f"Round {round_} is the last."
    return ""


def _rolls(dice: tuple[int, ...], losses: int) -> str:
    return f"it rolls {' '.join(map(str, dice))} and loses {losses}"


def _winning(winners: tuple[int, ...], game: State | View) -> str:
    teams: dict[int, list[str]] = {}
    for number in winners:
        seat = game.seats[number - 1]
        teams.setdefault(seat.team, []).append(seat.name)
    sides = teams.get(0) or [f"Team {team} ({_list(names)})" for team, names in teams.items()]
    return f"{_list(sides)} {'wins' if len(sides) == 1 else 'share the win'}"


def _options(rules: Rules) -> str:
    options = [
        *["fog of war"] * rules.fog,
        *[f"teams of {rules.team_size}"] * bool(rules.team_size),
        *[f"a win at {rules.win_percent}% of the board"] * bool(rules.win_percent),
    ]
    return f", with {_list(options)}" if options else ""


def _occupant(seat: Occupant) -> str:
    name = "an open seat" if seat.kind is SeatKind.OPEN else seat.name
    return f"{name} (team {seat.team})" if seat.team else name


def card_name(card: str, game: State | View) -> str:
    """The territory that a card pictures."""
    index = game.board.index
    return game.board.name(index[card]) if card in index else "a wild card"


def mission_text(mission: Mission, game: State | View) -> str:
    if goal := mission.continents:
        names = [c.name for c in game.board.continents if c.id in goal.continents]
        more = [counted(goal.any_others, "more continent")] if goal.any_others else []
        return f"hold {_list(names + more)}"
    if hold := mission.territories:
        manned = f" with {hold.min_troops} troops on each" if hold.min_troops > 1 else ""
        return f"hold {hold.count} territories{manned}"
    return f"destroy {game.seats[mission.destroy_seat - 1].name}"


def _list(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last
