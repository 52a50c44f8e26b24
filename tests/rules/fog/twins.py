"""Games that differ only in what one viewer may not know, and the bytes that it is served.

`known` states the rulings a second time, and uses nothing of `rules/visibility`.
"""

from kamchatka.rules import Defense, Mission, Mode, Phase, Refusal, Setup, evolve
from kamchatka.rules import commands as cmd
from kamchatka.rules import events as ev
from kamchatka.rules.fold.changes import change_seat, give
from kamchatka.rules.modes.victory import victory
from kamchatka.rules.turn.reinforce import pile
from kamchatka.server.store.entry import Entry
from kamchatka.server.store.snapshot import Snapshot
from tests.boards.random_boards import random_board
from tests.rules.random_play import random_command
from tests.rules.table import Game

TABLES = [
    {"seats": 2},
    {"seats": 5, "setup": Setup.DEAL},
    {"seats": 6, "mode": Mode.SECRET_MISSION},
    {"seats": 4, "mode": Mode.CAPITALS},
    {"seats": 6, "mode": Mode.CAPITALS, "team_size": 2},
    {"seats": 8, "team_size": 2, "win_percent": 70},
    {"seats": 8, "board": random_board("twins", 50, 60, one_way=0.5)},
]


def moments(table, rng, moves):
    """A game under fog, at each of its moves. One seat is asked to defend, and one resigns."""
    rules = {"setup": Setup.AUTOMATIC, "turn_seconds": 30} | table
    game = Game(seed=rng.getrandbits(64), fog=True, **rules).start()
    yield game
    yield game.play(cmd.SetDefense(Defense.ASK), by=2)
    while game.version < moves and game.phase is not Phase.FINISHED:
        seat = game.waiting_for[0]
        resigns = game.version == moves // 2 and len(game.contenders) > 2
        yield game.play(cmd.Resign() if resigns else random_command(game.view(seat), rng), by=seat)


def side(state, viewer):
    if not viewer or (me := state.seat(viewer)).resigned:
        return set()
    return {viewer} | {s.number for s in state.seats if me.team == s.team > 0 and not s.resigned}


def in_sight(state, viewer):
    friends = side(state, viewer)
    held = {t for t, owner in zip(state.board.ids, state.owners, strict=True) if owner in friends}
    borders = [(t.id, neighbor) for t in state.board.territories for neighbor in t.neighbors]
    return held.union(*[ends for ends in borders if not held.isdisjoint(ends)])


def known(state, viewer, sight):
    """All that the viewer may know of a game, if it sees those territories."""
    friends, battle = side(state, viewer) | {viewer}, state.battle
    if battle and not {battle.source, battle.target} <= sight:
        source = battle.source in sight and (battle.source, battle.attack_dice)
        target = battle.target in sight and (battle.target, battle.defender_seat)
        battle = (source, target) if source or target else None
    board = zip(state.board.ids, state.owners, state.troops, strict=True)
    return (
        tuple([territory for territory in board if territory[0] in sight]),
        (state.phase, state.turn_seat, state.waiting_for, state.round, state.discards),
        tuple([(s.eliminated, s.resigned, len(state.hands[s.number])) for s in state.seats]),
        tuple([(state.hands[n], state.reserves[n]) for n in sorted(friends) if n]),
        (state.capitals, viewer and state.seat(viewer).capital),
        state.turn_seat in friends and state.card_earned,
        repr(battle),
    )


def known_of_move(before, move, after, viewer):
    """The same after each event that makes a difference to it, with the dice rolled in sight."""
    sight = in_sight(before, viewer) | in_sight(after, viewer)
    state = before.copy()
    story, dice = [known(state, viewer, sight)], []
    for event in move.events:
        evolve(state, event)
        if (now := known(state, viewer, sight)) != story[-1]:
            story.append(now)
        if isinstance(event, ev.DiceRolled):
            ends = (event.source, event.attack), (event.target, event.defense)
            dice += [end for end in ends if end[0] in sight]
    return (*story, *dice, move.seat, move.actor, move.seat == viewer and repr(move.command))


def twin(game, viewer, rng):
    """A copy of an engine's game, with other secrets."""
    while True:
        other = game.copy()
        _scramble_board(other.state, viewer, rng)
        _scramble_seats(other.state, viewer, rng)
        alike = [*map(bool, other.state.held)] == [*map(bool, game.state.held)]
        if alike and not victory(other.state):
            return other


def _scramble_board(state, viewer, rng):
    sight, friends = in_sight(state, viewer), side(state, viewer)
    rivals = sorted(set(state.owners) - friends)
    fought = (state.battle.source, state.battle.target) if state.battle else ()
    for i, territory in enumerate(state.board.ids):
        if territory in sight:
            continue
        if territory in fought:
            state.troops[i] += rng.randrange(3)
        elif rng.random() < 0.4:
            give(state, i, rng.choice(rivals))
            state.troops[i] = rng.randint(1, 6)


def _scramble_seats(state, viewer, rng):
    state.seed = rng.randbytes(32).hex()
    for seat in state.seats:
        number = seat.number
        if number in side(state, viewer) | {viewer}:
            continue
        count, state.hands[number] = len(state.hands[number]), ()
        state.hands[number] = tuple(rng.sample(pile(state), count))
        if seat.mission:
            change_seat(state, number, mission=Mission(destroy_seat=rng.choice(state.owners)))
        if number == state.turn_seat and state.round and state.reserves[number]:
            state.reserves[number] += rng.randrange(4)
        if number == state.turn_seat and state.phase is Phase.ATTACK:
            state.card_earned = rng.random() < 0.5


def served(game, viewer):
    snapshot = Snapshot("GAME", game)
    return _bytes(snapshot.served(viewer)), _bytes(snapshot.summary())


def served_move(game, move, viewer):
    """The game after a move, and what the viewer is sent then."""
    step = Snapshot("GAME", game).transition(Entry(b"", move))
    return step.after.game, (_bytes(step.served(viewer)), _bytes(step.after.served(viewer)))


def answer(game, seat, command):
    """A refusal in all its words, or None."""
    try:
        game.decide(seat, command)
    except Refusal as refusal:
        return refusal.reason, refusal.detail, refusal.metadata
    return None


def _bytes(message):
    return message.SerializeToString(deterministic=True)
