import asyncio
from contextlib import suppress

import anyio
import pytest

from daogou.concurrency import together, within
from miniagent.deadline import Deadline


async def after_ticks(ticks, outcome=None):
    for _ in range(ticks):
        await asyncio.sleep(0)
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


async def test_a_failure_is_raised_only_when_every_call_has_ended():
    slow = asyncio.ensure_future(after_ticks(5))
    with pytest.raises(KeyError):
        await together(after_ticks(0, KeyError()), slow)
    assert slow.done() and not slow.cancelled()


async def test_results_come_in_the_order_of_the_calls():
    assert await together(after_ticks(3, "a"), after_ticks(0, "b")) == ["a", "b"]
    assert await together() == []


async def test_a_deadline_ends_at_its_own_block_even_if_a_call_finishes_as_it_strikes():
    async def finishing_anyway():
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(30)

    with anyio.move_on_after(0.01) as deadline:
        await together(asyncio.sleep(30), finishing_anyway())
    assert deadline.cancelled_caught


async def test_no_call_runs_on_after_the_deadline():
    waiting = asyncio.ensure_future(asyncio.sleep(30))
    with anyio.move_on_after(0.01):
        await together(waiting, after_ticks(0))
    await asyncio.wait([waiting], timeout=10)
    assert waiting.cancelled()


@pytest.mark.parametrize("inline", [True, False])
@pytest.mark.parametrize("ticks", [0, 1, 3])
async def test_a_call_within_its_deadline_gives_its_result_or_its_failure(inline, ticks):
    assert await within(Deadline(30), after_ticks(ticks, "a"), inline=inline) == "a"
    with pytest.raises(KeyError):
        await within(Deadline(30), after_ticks(ticks, KeyError()), inline=inline)


@pytest.mark.parametrize("inline", [True, False])
@pytest.mark.parametrize("patience_s", [-1, 0.02])
async def test_a_call_that_waits_is_cut_off_and_cleans_up(inline, patience_s):
    ended = []

    async def stubborn():
        try:
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(30)
            await asyncio.sleep(30)
        finally:
            ended.append(True)

    with pytest.raises(TimeoutError):
        await within(Deadline(patience_s), stubborn(), inline=inline)
    assert ended


async def test_an_inline_call_gets_what_it_waited_for_and_can_be_cancelled_from_outside():
    answer = asyncio.get_running_loop().create_future()

    async def relay():
        return await answer

    asyncio.get_running_loop().call_soon(answer.set_result, "a")
    assert await within(Deadline(30), relay(), inline=True) == "a"
    waiting = asyncio.create_task(within(Deadline(30), asyncio.sleep(30), inline=True))
    await after_ticks(2)
    waiting.cancel()
    await asyncio.wait([waiting])
    assert waiting.cancelled()
