"""The least that a seat can do: what the clock, or the server for a failed bot, does for it."""

from kamchatka.rules import commands as cmd
from kamchatka.rules.board import Board, members
from kamchatka.rules.legal import Legal, PlaceOption, options_in_turn
from kamchatka.rules.seats import side_of
from kamchatka.rules.state import State
from kamchatka.rules.visibility.views import View


def compulsory(view: View) -> cmd.Command:
    """A command that is sure to be accepted, for a view that has something to do."""
    if view.legal is None:
        raise ValueError(f"Seat {view.viewer_seat} has nothing to do.")
    return _choose(view, view.viewer_seat, view.legal)


def compulsory_for(state: State, seat: int) -> cmd.Command:
    """The same for a seat that the game waits for, even if it is away or has resigned."""
    return _choose(state, seat, options_in_turn(state, seat))


def _choose(game: View | State, seat: int, legal: Legal) -> cmd.Command:
    board = game.board
    if legal.come_back:
        return cmd.ComeBack()
    if legal.claim:
        return cmd.Claim(_best_foothold(game, seat, legal.claim))
    if legal.place:
        return to_borders(game, legal.place)
    if legal.capitals:
        return cmd.ChooseCapital(max(legal.capitals, key=lambda t: game.troops[board.index[t]]))
    if legal.trades:
        best = max(
            legal.trades,
            key=lambda t: (t.troops, bool(t.bonus_territories), -_wilds(board, t.cards)),
        )
        return cmd.Trade(best.cards)
    if legal.defend_dice:
        return cmd.Defend(legal.defend_dice)
    if legal.occupy_troops:
        return cmd.Occupy(0)
    return cmd.AutoSetup() if legal.auto_setup else cmd.EndTurn()


def _wilds(board: Board, cards: tuple[str, ...]) -> int:
    return sum(board.cards[card] is None for card in cards)


def _best_foothold(game: View | State, seat: int, free: tuple[str, ...]) -> str:
    """By how much of its continent the seat would hold, and then how many of its neighbours."""
    board, shares = game.board, {}
    for continent, mask in board.continent_masks.items():
        owners = [game.owners[i] for i in members(mask)]
        rivals = len(owners) - owners.count(seat) - owners.count(0)
        shares[continent] = (1 + owners.count(seat) - rivals / 2) / len(owners)

    def foothold(territory: str) -> tuple[float, int]:
        at = board.index[territory]
        beside = sum(game.owners[n] == seat for n in board.neighbors[at])
        return shares[board.territories[at].continent], beside

    return max(free, key=foothold)


def to_borders(game: View | State, option: PlaceOption) -> cmd.Place:
    """Shares the troops evenly among the army's own border territories, the weakest first."""
    board = game.board
    owners, friends = game.owners, (option.army, *side_of(game.seats, option.army))
    own = [i for i in map(board.index.__getitem__, option.territories) if owners[i] == option.army]
    borders = [i for i in own if any(owners[n] not in friends for n in board.neighbors[i])]
    weakest = sorted(borders or own, key=lambda i: game.troops[i])[: option.troops]
    each, more = divmod(option.troops, len(weakest))
    return cmd.Place({board.ids[i]: each + (place < more) for place, i in enumerate(weakest)})
