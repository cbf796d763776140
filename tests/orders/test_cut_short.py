"""A confirmation that runs out of time: she learns of any order that it left, and of no false failure."""

import asyncio
import itertools
import time

import pytest

from daogou import clock
from daogou.conversation.traces import CONVERSATION
from daogou.orders import book
from daogou.orders.records import ORDER
from tests.support.ordering import OFFICE, Market, confirming, counted


async def unanswered(market, her, writes):
    """Her confirming tap, if an instance that dies after so many writes leaves her with no order to see."""
    tap = await her.offer()
    with market.killed_after(writes):
        return None if "placed" in await her.send(tap=tap) else tap


async def test_a_starved_confirmation_keeps_its_button(market, sqlite_env, monkeypatch):
    tap = await market.buyer("her").offer()
    async with Market(sqlite_env | {"DAOGOU_DEADLINE_MS": "1500"}) as starved:
        put = starved.shop.store.put

        async def stalling(document):
            won = await put(document)
            if document.kind == ORDER:
                # Every deadline of the turn passes at once, as when the process gets no CPU.
                time.sleep(1.5)
                await asyncio.sleep(0.1)
            return won

        monkeypatch.setattr(starved.shop.store, "put", stalling)
        reply = await starved.buyer("her").send(tap=tap)
    assert "处理中" in reply["message"] and confirming(reply) == tap
    assert (await market.buyer("her").send(tap=tap))["placed"]


@pytest.mark.parametrize("away_ms", [10_000, 2 * clock.HOUR_MS])
async def test_her_next_turn_tells_of_the_order_once_wherever_its_writer_died(market, advance_clock, away_ms):
    await market.sell_goods(counted("a", 50))
    for writes in itertools.count(1):
        her = market.buyer()
        if not await unanswered(market, her, writes):
            break
        advance_clock(away_ms)
        await book.catch_up(market.shop.store)
        first, second = await her.say("你好"), await her.say("你好")
        (order,) = await her.orders()
        assert first["placedEarlier"] == order["orderNo"] and order["orderNo"] in first["message"]
        assert "placedEarlier" not in second
    assert writes > 3


async def test_she_is_told_though_she_has_since_checked_out_another_way(market, her, advance_clock):
    await unanswered(market, her, 1)
    await her.offer(address=OFFICE)
    advance_clock(10_000)
    await book.catch_up(market.shop.store)
    assert (await her.say("你好"))["placedEarlier"] == (await her.orders())[0]["orderNo"]


async def test_a_button_that_has_lapsed_still_finds_its_order(market, her, advance_clock):
    tap = await unanswered(market, her, 3)
    advance_clock(20 * clock.MINUTE_MS)
    reply = await her.send(tap=tap)
    assert reply["placed"] == (await her.orders())[0]["orderNo"] and "没有办理" not in reply["message"]


async def test_an_order_that_she_was_refused_cannot_land_afterwards(market, her, monkeypatch):
    tap, put = await her.offer(), market.shop.store.put
    is_held, may_land = asyncio.Event(), asyncio.Event()

    async def slow_at_first(document):
        if document.kind == ORDER and not is_held.is_set():
            is_held.set()
            await may_land.wait()
        return await put(document)

    monkeypatch.setattr(market.shop.store, "put", slow_at_first)
    first = asyncio.create_task(her.send(tap=tap))
    await is_held.wait()
    await market.do("offers.save", offer={"name": "特价", "kind": "timed_price", "percentOff": 10})
    assert "没有下单" in (await her.send(tap=tap))["message"]
    may_land.set()
    assert "placed" not in await first and await her.orders() == [] and await market.stock("a") == 5


async def test_an_order_is_reported_though_another_turn_saved_first_and_time_is_up(
    market, sqlite_env, monkeypatch
):
    tap = await market.buyer("her").offer()
    async with Market(sqlite_env | {"DAOGOU_DEADLINE_MS": "1500"}) as hurried:
        put = hurried.shop.store.put

        async def losing(document):
            if document.kind != CONVERSATION:
                return await put(document)
            time.sleep(1.5)
            return False

        monkeypatch.setattr(hurried.shop.store, "put", losing)
        reply = await hurried.buyer("her").send(tap=tap)
    assert reply["success"] and ("placed" in reply or confirming(reply) == tap)
