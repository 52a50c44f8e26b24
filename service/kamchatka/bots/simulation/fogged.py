"""What a guess under fog needs beyond a plausible board, if play is to go on from it."""

from dataclasses import replace
from random import Random

from kamchatka.bots.fog import fill_fog
from kamchatka.rules import HIDDEN, Battle, Phase, State, View
from kamchatka.rules.fold.changes import give
from kamchatka.rules.modes.victory import victory
from kamchatka.rules.seats import side_of
from kamchatka.rules.turn.battle import MOST_ATTACK_DICE

# The troops at an unseen end of a battle. The fewest can roll every die, or spare one to follow.
_ATTACKERS = range(MOST_ATTACK_DICE + 1, 10)
_DEFENDERS = range(2, 5)
# A view of a real game takes a few. This ends the search on one that no game could give.
_MOST_REPAIRS = 10_000


def lift_fog(seen: View, random: Random) -> View:
    """The view with nothing hidden of the board, of a battle or of the turn."""
    if not seen.rules.fog:
        return seen
    if seen.phase in (Phase.DEFEND, Phase.OCCUPY):
        seen = _with_whole_battle(seen, random)
    filled = fill_fog(seen, random)
    if not seen.turn_seat or seen.seats[seen.turn_seat - 1].reserve != HIDDEN:
        return filled
    seats = list(filled.seats)
    mover = seats[seen.turn_seat - 1]
    if seen.phase is Phase.REINFORCE:
        seats[seen.turn_seat - 1] = replace(mover, reserve=mover.income)
    elif seen.phase is Phase.DEPLOY:
        seats[seen.turn_seat - 1] = replace(mover, reserve=mover.reserve or 1)
    may_have_conquered = seen.phase in (Phase.ATTACK, Phase.DEFEND) and random.random() < 0.5
    conquered = seen.phase is Phase.OCCUPY or may_have_conquered
    return replace(filled, seats=tuple(seats), card_earned=conquered)


def _with_whole_battle(seen: View, random: Random) -> View:
    """Puts each end of the battle that is out of sight on a hidden territory that suits."""
    board, known = seen.board, seen.battle or Battle("", "", 0, 0, blitz=False, keep=0)
    if known.source and known.target:
        return seen
    owners, troops = list(seen.owners), list(seen.troops)
    hidden = [t for t, owner in enumerate(owners) if owner == HIDDEN]
    sources = [board.index[known.source]] if known.source else hidden
    targets = {board.index[known.target]} if known.target else set(hidden)
    borders = [(s, t) for s in sources for t in board.neighbors[s] if t in targets]
    source, target = random.choice(borders)
    if seen.phase is Phase.DEFEND:
        defender = holder = seen.waiting_for[0]
    else:
        holder, attackers = seen.turn_seat, side_of(seen.seats, seen.turn_seat)
        others = [seat.number for seat in seen.seats if seat.number not in attackers]
        defender = known.defender_seat or random.choice(others)
    if not known.source:
        owners[source], troops[source] = seen.turn_seat, random.choice(_ATTACKERS)
    if not known.target:
        owners[target], troops[target] = holder, random.choice(_DEFENDERS)
    dice = known.attack_dice or MOST_ATTACK_DICE
    battle = Battle(board.ids[source], board.ids[target], dice, defender, blitz=True, keep=1)
    return replace(seen, owners=tuple(owners), troops=tuple(troops), battle=battle)


def undo_any_win(state: State, seen: View, random: Random) -> None:
    """The game goes on, so no side has its share or its capitals. Moves hidden land until so."""
    if HIDDEN not in seen.owners or not victory(state):
        return
    board, battle, owners = state.board, state.battle, state.owners
    fought_over = (battle.source, battle.target) if battle else ()
    loose = [
        t for t, o in enumerate(seen.owners) if o == HIDDEN and board.ids[t] not in fought_over
    ]
    friends = side_of(seen.seats, seen.viewer_seat)
    armies = [s.number for s in seen.seats if not s.eliminated and s.number not in friends]
    for _ in range(_MOST_REPAIRS):
        if not (ended := victory(state)):
            return
        if not (won := [t for t in loose if owners[t] in ended.winners]):
            return
        territory = random.choice(won)
        loser = owners[territory]
        if state.held[loser].bit_count() > 1:
            give(state, territory, random.choice(armies))
        else:
            other = random.choice(loose)
            give(state, territory, owners[other])
            give(state, other, loser)
