"""Two games that differ only in what a viewer cannot see give that viewer the same bytes."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from kamchatka.rules import Phase, SeededChance
from kamchatka.rules import commands as cmd
from kamchatka.rules import events as ev
from kamchatka.rules.decide import _PLAYS
from kamchatka.rules.modes import progress
from kamchatka.rules.table_commands import TimeOut
from kamchatka.rules.turn import battle
from kamchatka.rules.visibility import fog, policies, views
from kamchatka.server.store.entry import Entry
from kamchatka.server.store.snapshot import Snapshot
from tests.rules.fog import twins
from tests.rules.random_play import random_command


class Leak(AssertionError):
    pass


def check_same(what, *values):
    if any(value != values[0] for value in values):
        raise Leak(f"{what}: {values}")


def attempts(game, viewer, rng):
    """Commands that name any territories, in the fog or not."""
    ids = game.board.ids
    own = game.board.ids_of(game.held[viewer]) or ids
    yield from (cmd.EndAttack(), cmd.EndTurn(), cmd.AutoSetup(), cmd.Defend(2), cmd.Occupy(99))
    yield cmd.Trade(tuple(rng.sample(ids, 3)))
    for there in rng.sample(ids, 5):
        yield from (cmd.Place({there: 1}), cmd.Claim(there), cmd.ChooseCapital(there))
        for ends in ((rng.choice(own), there), (there, rng.choice(ids))):
            yield from (cmd.Attack(*ends, dice=3), cmd.Fortify(*ends, 2))


def next_moves(game, rng):
    """Some that could come next. Their dice are the same in every twin."""
    seat, chance = game.state.waiting_for[0], SeededChance(bytes(32), ())
    view = game.view(seat)
    for _ in range(4):
        yield game.decide(seat, random_command(view, rng), chance=chance)
    yield game.decide_table("", TimeOut(), chance=chance)
    yield game.decide(seat, cmd.Resign(), chance=chance)


def compare(game, viewer, rng):
    """Counts the moves that differ, and that the viewer must not be able to tell apart."""
    pair = game.engine, twins.twin(game.engine, viewer, rng)
    check_same("the game", *(twins.served(each, viewer) for each in pair))
    for command in attempts(game, viewer, rng) if viewer else ():
        check_same(command, *(twins.answer(each, viewer, command) for each in pair))
    first, alike = {}, Counter()
    for each in pair:
        for move in next_moves(each, rng):
            after, sent = twins.served_move(each, move, viewer)
            if not after.finished:
                knowledge = twins.known_of_move(each.state, move, after.state, viewer)
                other, sent_then = first.setdefault(knowledge, (move, sent))
                check_same((move, other), sent, sent_then)
                alike.update(type(e) for e in move.events if e not in other.events)
    return alike


def search(seed, pairs):
    rng, alike = Random(seed), Counter()
    for table in twins.TABLES:
        for game in twins.moments(table, rng, 240):
            rare = game.phase is Phase.DEFEND or len(game.hands[game.turn_seat]) >= 3
            if game.phase is not Phase.FINISHED and rng.random() < pairs / 1500 * (1 + rare):
                viewer = rng.choice([game.turn_seat, *range(len(game.seats) + 1)] * 2)
                alike += compare(game, viewer, rng)
    return alike


@pytest.mark.parametrize(
    ("seed", "pairs"), [(0, 150), *(pytest.param(n, 1000, marks=pytest.mark.long) for n in (1, 2))]
)
def test_a_viewer_cannot_tell_twins_apart(seed, pairs):
    hidden = {ev.TurnStarted, ev.TroopsPlaced, ev.DiceRolled, ev.TerritoryConquered, ev.TroopsMoved}
    assert hidden | {ev.Battle, ev.CardDrawn, ev.PhaseChanged} <= set(search(seed, pairs))


def telling_attack(decision, state, seat, command):
    if state.troops[state.board.index[command.target]] > 3 and command.dice:
        raise battle.too_few(state, state.board.index[command.target], 9, "that")
    battle.attack(decision, state, seat, command)


def with_incomes(state, viewer, reveal, seats=views._view_seats):
    incomes = map(state.board.income, state.held[1:])
    return tuple(replace(s, income=next(incomes)) for s in seats(state, viewer, reveal)())


SHOWN = (ev.TurnStarted, ev.PhaseChanged, ev.TroopsPlaced, ev.DiceRolled, ev.TroopsMoved)
LEAKS = {
    **{kind.__name__: (policies.POLICIES, kind, policies._public) for kind in SHOWN},
    "conquests": (policies.POLICIES, ev.TerritoryConquered, policies._public),
    "battle": (vars(fog), "battle", policies._public),
    "incomes": (vars(views), "_view_seats", with_incomes),
    "progress": (vars(progress), "sight", lambda state, seat: (1 << len(state.owners)) - 1),
    "refusal": (_PLAYS, (cmd.Attack, Phase.ATTACK), telling_attack),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_a_planted_leak_is_caught(monkeypatch, leak):
    monkeypatch.setitem(*LEAKS[leak])
    with pytest.raises(Leak):
        search(0, 1000)


@pytest.mark.parametrize("table", twins.TABLES[::2])
def test_folding_the_changes_gives_the_viewers_own_view_at_every_version(table):
    *_, game = twins.moments(table, Random(1), 100)
    while game.phase is not Phase.FINISHED:
        game.play(cmd.Resign(), by=game.contenders[0].number)
    head, boards, seats = Snapshot("GAME"), {}, {}
    for move in game.moves:
        step = head.transition(Entry(b"", move))
        head = step.after
        for viewer in range(len(game.seats) + 1):
            sent, now = step.served(viewer), head.served(viewer)
            board = boards.setdefault(viewer, dict.fromkeys(game.board.ids, (0, 0)))
            board |= {change.territory: (change.owner, change.troops) for change in sent.changes}
            seats.setdefault(viewer, {}).update({seat.number: seat for seat in sent.seats})
            assert list(board.values()) == list(zip(now.owners, now.troops, strict=True))
            assert list(seats[viewer].values()) == list(now.seats)
