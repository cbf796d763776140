import asyncio

import pytest
from typer.testing import CliRunner

from daogou import clock
from daogou.cli.main import app
from daogou.ids import holds_key
from daogou.orders.erasure import erase_shopper
from tests.support.ordering import Buyer, Market, counted


@pytest.fixture
async def shop(market):
    await market.sell_goods(counted("a", 10_000), counted("b", None))
    return market


async def refusal(her, id="a", quantity=1):
    """She hears it at checkout, before she is asked for an address."""
    reply = await her.do("start_purchase", product_id=id, quantity=quantity)
    assert not {"checkout", "addressForm"} & reply.keys()
    return reply["message"]


async def test_her_unpaid_orders_hold_30_units_at_most(shop, her):
    assert "一单最多买30件" in await refusal(her, quantity=31)
    await her.buy("a", 20)
    await her.buy("b", 9)
    assert "最多30件，您已有29件" in await refusal(her, quantity=2)
    await her.buy("a", 1)
    await shop.buyer().buy("a", 30)
    assert await shop.shelf("a") == (10_000, 51, 9949)


@pytest.mark.parametrize("ending", ["orders.confirmPayment", "orders.cancel", "time"])
async def test_an_order_that_is_no_longer_unpaid_makes_room(shop, her, advance_clock, ending):
    for _ in range(3):
        no = await her.buy("a", 30)
        if ending == "time":
            advance_clock(clock.DAY_MS + 1)
        else:
            await shop.do(ending, orderNo=no)
    assert list((await shop.shop.store.get(*holds_key(her.caller.openid))).body["units"]) == [no]


async def test_the_cap_is_a_setting(shop, her):
    await shop.set_rules(mostUnpaidUnits=99)
    await her.buy("a", 99)
    assert "最多99件" in await refusal(her)


@pytest.mark.parametrize(("rules", "placed"), [({}, 3), ({"mostUnpaidOrders": 2}, 2)])
async def test_the_caps_hold_when_she_races_herself(store_env, patient, rules, placed):
    async with Market(store_env | patient) as market:
        await market.sell_goods(counted("a", 100))
        await market.set_rules(**rules)
        phones = [Buyer(market.instance, "her", f"s{n}", market.shop.id) for n in range(8)]
        taps = [await phone.offer("a", 10) for phone in phones]
        replies = await asyncio.gather(
            *(phone.send(tap=tap) for phone, tap in zip(phones, taps, strict=True))
        )
        assert sum("placed" in reply for reply in replies) == placed
        assert await market.shelf("a") == (100, 10 * placed, 100 - 10 * placed)


async def test_orders_that_died_half_placed_do_not_pass_the_cap_when_finished(shop):
    for n in range(4):
        phone = Buyer(shop.instance, "her", f"s{n}", shop.shop.id)
        tap = await phone.offer("a", 20)
        with shop.killed_after(1):
            await phone.send(tap=tap)
    assert await shop.shelf("a") == (10_000, 20, 9980)


async def test_blocking_frees_what_she_holds_and_leaves_what_she_paid_for(shop, her):
    await shop.do("orders.confirmPayment", orderNo=(paid := await her.buy("a", 2)))
    unpaid, tap = await her.buy("a", 20), await her.offer("b")
    await shop.buyer().buy("a", 1)
    assert "shoppers.unblock" in (await shop.do("shoppers.block", orderNo=paid))["order"]["actions"]
    assert [(await her.order(no))["state"] for no in (paid, unpaid)] == ["paid", "cancelled"]
    assert await shop.shelf("a") == (10_000, 3, 9997)
    assert "不能接受您的订单" in (await her.send(tap=tap))["message"]

    assert [each["orderNo"] for each in (await shop.do("shoppers.blocked"))["shoppers"]] == [paid]
    await shop.do("shoppers.unblock", orderNo=unpaid)
    assert (await shop.do("shoppers.blocked"))["shoppers"] == []
    await her.buy("a", 30)


async def test_a_block_outlasts_time_and_the_erasure_of_her_data(shop, her, advance_clock):
    await shop.do("shoppers.block", orderNo=(no := await her.buy()))
    assert await erase_shopper(shop.shop, her.caller.openid) == 0
    advance_clock(30 * clock.DAY_MS)
    await shop.shop.store.delete_expired(clock.now_ms())
    assert "不能接受您的订单" in await refusal(her)
    await shop.do("shoppers.unblock", orderNo=no)
    await her.buy()


async def test_commands_block_and_unblock(shop, her, sqlite_env):
    async def daogou(*words):
        run = CliRunner().invoke
        return (
            await asyncio.to_thread(run, app, ["orders", *words], env=sqlite_env, catch_exceptions=False)
        ).stdout

    no = await her.buy()
    assert "待付款" in await daogou("block", no, "--keep-unpaid")
    assert no in await daogou("blocked") and "不能接受" in await refusal(her)
    await daogou("unblock", no)
    assert "没有" in await daogou("blocked")
