import asyncio
import copy
from dataclasses import replace

import pytest

from tests.faults.checker import findings
from tests.faults.storm import Storm
from tests.stack.stack import Stack


@pytest.fixture(scope="module")
def report(tmp_path_factory, redis_flavour):
    with Stack(tmp_path_factory.mktemp("storm"), redis_flavour) as stack:
        return asyncio.run(Storm(stack, seed=1, tables=3, rounds=3).run(faults=18, moves=600))


@pytest.fixture
def game(report):
    return copy.deepcopy(report.games[0])


def kinds(found):
    return {kind for kind, _ in found}


def test_nothing_is_lost_while_every_part_is_killed_and_paused_and_replies_are_dropped(report):
    assert report.findings == []
    assert report.acknowledged >= 600
    assert set(report.faults) >= {
        *(
            f"{verb} {part}"
            for verb in ("kill", "pause")
            for part in ("redis", "server", "gateway")
        ),
        *("drop server", "drop gateway"),
    }


@pytest.mark.long
@pytest.mark.timeout(1800)
async def test_nothing_is_lost_in_a_hundred_faults_and_a_hundred_thousand_moves(own_stack):
    storm = Storm(own_stack, seed=2, tables=24, rounds=20, longest_pause=4)
    report = await storm.run(faults=108, moves=100_000)
    print(report)
    assert report.findings == []
    assert report.faults.total() >= 100
    assert report.acknowledged >= 100_000


@pytest.mark.parametrize(
    ("flaw", "kind"),
    [("forgets_request_ids", "repeated"), ("acknowledges_without_writing", "lost")],
)
async def test_the_checker_catches_a_broken_append(own_stack, flaw, kind):
    report = await Storm(own_stack, seed=3, tables=3, rounds=3, broken=flaw).run(0, moves=120)
    assert kind in kinds(report.findings)


def test_the_checker_catches_a_watcher_that_missed_a_move(game):
    testimony, _ = game
    del testimony.watched[1][7]
    assert kinds(findings(*game)) == {"gap"}


def test_the_checker_catches_a_game_that_is_stuck(game):
    testimony, entries = game
    assert "stuck" in kinds(findings(testimony, entries[:-1]))


def test_the_checker_catches_a_log_that_breaks_the_rules(game):
    _, entries = game
    entries[7].move = replace(entries[7].move, events=entries[7].move.events * 2)
    assert kinds(findings(*game)) == {"unverified"}
