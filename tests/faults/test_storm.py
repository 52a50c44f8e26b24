import asyncio
import copy
import re
from dataclasses import replace

import pytest

from kamchatka.rules.events import ClockExtended, SeatTimedOut
from tests.faults.checker import findings, findings_on_archive
from tests.faults.results_checker import findings_on_results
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
    print(report)
    assert report.findings == []
    assert report.acknowledged >= 600
    assert set(report.faults) >= {
        *(
            f"{verb} {part}"
            for verb in ("kill", "pause")
            for part in ("redis", "server", "gateway")
        ),
        *("drop server", "drop gateway"),
        *("kill servers while archiving", "kill redis while archiving"),
        *("kill servers while counting", "kill redis while counting"),
    }
    assert report.rated_games > 12


@pytest.fixture
def scale(request):
    return request.config.getoption("--fault-scale")


@pytest.mark.long
@pytest.mark.timeout(3 * 3600)
async def test_nothing_is_lost_in_300_faults_and_300_000_moves(own_stack, scale):
    faults, moves = round(300 * scale), round(300_000 * scale)
    storm = Storm(own_stack, seed=2, tables=24, rounds=20, longest_pause=4, fierce=True)
    report = await storm.run(faults, moves)
    print(report)
    assert report.findings == []
    assert report.faults.total() >= faults
    assert report.acknowledged >= moves
    assert report.kills_amid_archiving
    assert report.kills_amid_counting
    assert any(
        isinstance(event, ClockExtended)
        for _, entries in report.games
        for entry in entries
        for event in entry.move.events
    )


@pytest.mark.long
@pytest.mark.timeout(3600)
async def test_failovers_under_sentinel_lose_only_what_had_not_reached_the_replica(tmp_path, scale):
    with Stack(tmp_path, "sentinel") as stack:
        storm = Storm(stack, seed=4, tables=24, rounds=20, longest_pause=4)
        report = await storm.run(round(60 * scale), round(30_000 * scale))
    print(report)
    assert report.findings == []
    assert set(report.faults) >= {f"failover by {how}" for how in ("kill", "freeze", "depose")}
    assert report.lost_in_failovers, "no failover lost anything, so the excuse went untested"


@pytest.mark.parametrize(
    ("flaw", "kind"),
    [("forgets_request_ids", "repeated"), ("acknowledges_without_writing", "lost")],
)
async def test_the_checker_catches_a_broken_append(own_stack, flaw, kind):
    report = await Storm(own_stack, seed=3, tables=3, rounds=3, broken=flaw).run(0, moves=60)
    named = {re.search(r"request \d+", text)[0] for its, text in report.findings if its == kind}
    assert report.harmed, "the flaw never fired"
    assert named & report.harmed


def test_the_checker_excuses_a_lost_move_only_if_a_failover_put_it_at_risk(game):
    testimony, _ = game
    testimony.acknowledged.append(("request that was lost", (5, 1, 1000)))
    assert kinds(findings(*game)) == {"lost"}
    testimony.at_risk.add((5, 1, 1000))
    assert kinds(findings(*game)) == set()


@pytest.mark.parametrize(
    ("change", "kind"),
    [
        ({"time": 1}, "backwards"),
        ({"events": (ClockExtended(24 * 3600),)}, "given twice"),
        ({"events": (SeatTimedOut(1),)}, "timed out"),
    ],
)
def test_the_checker_catches_harm_done_by_a_clock(game, change, kind):
    _, entries = game
    entries[7].move = replace(entries[7].move, **change)
    assert kind in kinds(findings(*game))


def test_the_checker_catches_a_watcher_that_missed_a_move(game):
    testimony, _ = game
    del testimony.watched[1][7]
    assert kinds(findings(*game)) == {"gap"}


def test_the_checker_catches_an_archive_that_lacks_a_move(report):
    game_id, before, after = report.archived[0]
    assert kinds(findings_on_archive(game_id, before, after[:-1])) == {"changed"}


@pytest.mark.parametrize("times", [0, 2])
def test_the_checker_catches_a_rated_game_that_does_not_count_once(report, times):
    results = list(report.counted.results)
    results += [results.pop(max(i for i, r in enumerate(results) if r.rated))] * times
    found = findings_on_results(report.games, replace(report.counted, results=results))
    assert kinds(found) == {"miscounted", "drifted"}


def test_the_checker_catches_a_game_that_is_stuck(game):
    testimony, entries = game
    assert "stuck" in kinds(findings(testimony, entries[:-1]))


def test_the_checker_catches_a_log_that_breaks_the_rules(game):
    _, entries = game
    entries[7].move = replace(entries[7].move, events=entries[7].move.events * 2)
    assert kinds(findings(*game)) == {"unverified"}
