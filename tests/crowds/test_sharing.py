import asyncio
from contextlib import AsyncExitStack

import pytest

from kamchatka.crowds import Busy, Line, Pace, Shared


class Work:
    """Counts its runs, and ends them when it is told to."""

    def __init__(self, result=b"done"):
        self.result, self.runs, self.may_end = result, 0, asyncio.Event()
        self.may_end.set()

    async def __call__(self):
        self.runs += 1
        await self.may_end.wait()
        if isinstance(self.result, Exception):
            raise self.result
        return self.result


def sharing(kept_bytes=1 << 20):
    line = Line("tests", at_once=1, places=4, wait_seconds=60)
    return Shared(line, kept_bytes=kept_bytes, size=len)


async def settle():
    for _ in range(10):
        await asyncio.sleep(0)


async def test_a_crowd_shares_one_run_and_one_place_and_later_callers_find_it_kept():
    shared, work = sharing(), Work()

    results = await asyncio.gather(*(shared.get("key", "ada", work) for _ in range(200)))

    assert {*results, await shared.get("key", "ben", work)} == {b"done"}
    assert work.runs == 1


async def test_the_work_goes_on_when_the_caller_who_began_it_leaves():
    shared, work = sharing(), Work()
    work.may_end.clear()
    first = asyncio.create_task(shared.get("key", "ada", work))
    await settle()

    first.cancel()
    await settle()
    work.may_end.set()

    assert (await shared.get("key", "ada", work), work.runs) == (b"done", 1)


async def test_a_failure_reaches_every_caller_and_is_not_kept():
    shared, failing = sharing(), Work(EOFError())

    asked = (shared.get("key", "ada", failing) for _ in range(3))

    assert await asyncio.gather(*asked, return_exceptions=True) == [failing.result] * 3
    assert await shared.get("key", "ada", Work()) == b"done"


async def test_the_result_that_was_used_longest_ago_makes_room():
    shared = sharing(kept_bytes=25_000)
    works = {key: Work(bytes(10_000)) for key in "abc"}

    for key in "abacab":
        await shared.get(key, "ada", works[key])

    assert [work.runs for work in works.values()] == [1, 2, 1]


async def test_one_caller_gets_half_of_a_line_and_a_full_line_refuses_everyone():
    line = Line("tests", at_once=4, places=4)
    async with AsyncExitStack() as held:
        for who, refused in (("ada", "ada"), ("ben", "cleo")):
            for _ in range(2):
                await held.enter_async_context(line.turn(who))
            with pytest.raises(Busy) as busy:
                await held.enter_async_context(line.turn(refused))

    assert busy.value.metadata == {"name": "tests", "retry_seconds": "2"}


async def test_whoever_waits_too_long_is_refused_and_gives_its_place_back():
    line = Line("tests", at_once=1, places=2, wait_seconds=0.01)
    async with line.turn("ada"):
        with pytest.raises(Busy):
            await line.turn("ben").__aenter__()

    assert await Shared(line, kept_bytes=0, size=len).get("key", "ben", Work()) == b"done"


async def test_a_paced_crowd_does_one_slice_at_most_between_two_steps_of_another_task():
    pace, slices, most = Pace(), 0, 0

    async def work():
        nonlocal slices
        await pace.step()
        slices += 1

    crowd = asyncio.gather(*(work() for _ in range(30)))
    while not crowd.done():
        before = slices
        await asyncio.sleep(0)
        most = max(most, slices - before)

    assert (slices, most) == (30, 1)
