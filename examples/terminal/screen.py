"""The board and the moves, as text."""

from collections.abc import Iterable, Iterator

from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from kamchatka.client import Game, Move
from kamchatka.rules import HIDDEN, Color, Mission, events

_STYLES = {
    Color.ORANGE: "dark_orange",
    Color.BLUE: "dodger_blue1",
    Color.GREEN: "green3",
    Color.YELLOW: "gold1",
    Color.RED: "red1",
    Color.PURPLE: "medium_purple1",
    Color.WHITE: "bright_white on grey23",
    Color.BLACK: "black on grey85",
}


def _style(game: Game, seat: int) -> str:
    color = _STYLES.get(game.seats[seat - 1].color, "grey58") if seat > 0 else "dim"
    return f"bold {color}" if seat == game.viewer_seat else color


def _shown(number: int) -> str:
    return "?" if number == HIDDEN else str(number)


def seat_name(game: Game, seat: int) -> Text:
    return Text(game.seats[seat - 1].name, _style(game, seat))


def territory_table(game: Game, title: str, territories: Iterable[str]) -> Table:
    """Each with its owner's seat number, so that it reads without colour too."""
    capitals = {seat.capital for seat in game.seats}
    table = Table(title=title, box=None, show_header=False)
    for territory in territories:
        owner = game.owner_of(territory)
        table.add_row(
            "you" if owner == game.viewer_seat else f"[{_shown(owner)}]",
            territory + " *" * (territory in capitals),
            f"{_shown(game.troops_on(territory)):>3}",
            style=_style(game, owner),
        )
    return table


def board_table(game: Game) -> Columns:
    tables = []
    for continent in game.board.continents:
        lands = [land.id for land in game.board.territories if land.continent == continent.id]
        tables.append(territory_table(game, f"{continent.name} +{continent.bonus}", lands))
    return Columns(tables, padding=(1, 1))


def seats_table(game: Game) -> Table:
    table = Table(f"Round {game.round}", "lands", "troops", "income", "cards", box=None)
    for seat in game.seats:
        held = game.territories_of(seat.number)
        cards = [f"{card} ({_symbol(game, card)})" for card in seat.cards]
        table.add_row(
            Text.assemble(
                f"[{seat.number}] ",
                seat_name(game, seat.number),
                f" (team {seat.team})" * bool(seat.team),
            ),
            *map(_shown, (len(held), sum(map(game.troops_on, held)), seat.income)),
            ", ".join(cards) or str(seat.card_count),
        )
    if game.viewer_seat and game.me.mission:
        table.caption = f"Your mission: {_mission(game, game.me.mission)}"
    return table


def _symbol(game: Game, card: str) -> str:
    symbol = game.board.cards[card]
    return symbol.name.lower() if symbol else "any"


def _mission(game: Game, mission: Mission) -> str:
    if whole := mission.continents:
        return "hold " + " and ".join([*whole.continents, *["one more"] * whole.any_others])
    if spread := mission.territories:
        return f"hold {spread.count} territories with at least {spread.min_troops} on each"
    return f"destroy {game.seats[mission.destroy_seat - 1].name}"


def narrate(move: Move, game: Game) -> Iterator[Text]:
    """A battle is told in one line, with its last dice."""
    if rolls := [event for event in move.events if isinstance(event, events.DiceRolled)]:
        last = rolls[-1]
        lost, killed = sum(r.attacker_losses for r in rolls), sum(r.defender_losses for r in rolls)
        took = any(isinstance(event, events.TerritoryConquered) for event in move.events)
        dice = " against ".join(" ".join(map(str, s)) or "?" for s in (last.attack, last.defense))
        source, target = last.source or "the fog", last.target or "the fog"
        tolls = f"lost {lost if last.source else '?'}, killed {killed if last.target else '?'}"
        yield Text.assemble(
            "  ",
            (f"{source} {'takes' if took else 'attacks'} {target}", "bold" * took),
            (f"  {tolls}, last roll {dice}", "dim"),
        )
    for event in move.events:
        match event:
            case events.TurnStarted(seat, number, troops):
                gets = f" gets {_shown(troops)}"
                yield Text.assemble(f"\nRound {number}: ", seat_name(game, seat), gets)
            case events.CardsTraded(_, cards, troops):
                yield Text(f"  trades {', '.join(cards)} for {troops}")
            case events.TroopsPlaced(_, troops, False) if move.round:
                yield Text("  places " + ", ".join(f"{n} on {t}" for t, n in troops.items()))
            case events.TroopsMoved(source, target, troops) if troops:
                yield Text(f"  moves {troops} from {source or 'the fog'} to {target or 'the fog'}")
            case events.CardDrawn(_, card):
                yield Text(f"  draws {card or 'a card'}")
            case events.SeatEliminated(seat):
                yield Text.assemble("  ", seat_name(game, seat), " is out")
            case events.SeatResigned(seat):
                yield Text.assemble("  ", seat_name(game, seat), " resigns")
            case events.SeatsChanged(seats):
                yield Text("At the table: " + ", ".join(seat.name or "(open)" for seat in seats))
