"""The sales figures and the statement, against the money that moved."""

import csv
import io
import random
from dataclasses import replace
from decimal import Decimal

import pytest
from python_calamine import CalamineWorkbook

from daogou import clock
from daogou.concurrency import together
from daogou.deploy.backups import back_up, restore
from daogou.errors import Unavailable
from daogou.orders.records import ORDER
from daogou.orders.register import reader, upkeep
from daogou.orders.register.marks import MARK
from daogou.orders.register.pages import HEAD, REGISTER, Page
from tests.orders.conftest import PATIENT
from tests.support.ordering import Market, counted

NOON_MS = 1_798_862_400_000  # 2027-01-02 in Beijing.


@pytest.fixture(autouse=True)
def _at_noon(monkeypatch):
    monkeypatch.setattr(clock, "now_ms", lambda: NOON_MS)


async def sales(market, days=7):
    return (await market.do("dashboard.get", days=days))["sales"]


async def statement(market, **options):
    return await market.download("sales.export", **options)


async def movements(market, **options):
    text = (await statement(market, format="csv", **options)).decode("utf-8-sig")
    return list(csv.DictReader(io.StringIO(text)))


async def sell(market, id="a", quantity=1, her=None):
    no = await (her or market.buyer()).buy(id, quantity)
    await market.do("orders.confirmPayment", orderNo=no)
    return no


async def copy_order(market, no, count, apart_ms):
    """As an older release would have left them: with no mark."""
    store = market.shop.store
    order = await store.get(ORDER, no)
    for n in range(1, count + 1):
        id, at_ms = f"{n:018}", order.at_ms - n * apart_ms
        await store.restore(
            replace(order, id=id, at_ms=at_ms, body=order.body | {"no": id, "placed_ms": at_ms})
        )


async def test_a_new_shop_has_sold_nothing(market):
    figures = await sales(market)
    assert [figures[name] for name in ("paid", "refunded", "orders", "average", "bestsellers")] == [
        0,
        0,
        0,
        0,
        [],
    ]
    assert await movements(market) == []


async def test_money_counts_on_the_day_that_it_moved(market, her, advance_clock):
    returned, cancelled = await sell(market, "a", 2, her), await sell(market, "b")
    unpaid = await her.buy("a")
    await market.ship(returned)
    await market.do("orders.cancel", orderNo=cancelled)
    figures = await sales(market)
    assert (
        figures.items() >= {"paid": 259.9, "refunded": 0, "orders": 2, "placed": 3, "average": 129.95}.items()
    )
    assert (figures["refundsDue"], [b["units"] for b in figures["bestsellers"]]) == (59.9, [2])

    advance_clock(12 * clock.HOUR_MS)
    await market.do("orders.confirmPayment", orderNo=unpaid)
    await her.ask_return(returned)
    await her.confirm()
    await market.do("returns.approve", orderNo=returned, returnId=f"{returned}T1")
    for no in (returned, cancelled):
        await market.do("refunds.confirm", orderNo=no, refundId=f"{no}R1")
    today, both = await sales(market, 1), await sales(market, 2)
    assert (
        today.items() >= {"paid": 100, "refunded": 159.9, "net": -59.9, "placed": 0, "refundsDue": 0}.items()
    )
    assert [(day["day"], day["paid"]) for day in both["daily"]] == [
        ("2027-01-02", 259.9),
        ("2027-01-03", 100),
    ]
    assert [(b["productId"], b["units"], b["amount"]) for b in both["bestsellers"]] == [("a", 2, 200)]

    book = CalamineWorkbook.from_filelike(io.BytesIO(await statement(market)))
    assert book.get_sheet_by_name("每日合计").to_python()[-1] == ["合计", 3, 2, 359.9, -159.9, 200, 0, 0]
    assert {row[4] for row in book.get_sheet_by_index(0).to_python()[1:]} == {returned, cancelled, unpaid}
    assert len(await movements(market, **{"from": "2027/1/2", "to": "2027年1月2日"})) == 2


@pytest.mark.parametrize(
    "period", [{"from": "1/2/2027"}, {"from": "2027-02-30"}, {"to": "2027-01-01"}, {"from": "2027-01-03"}]
)
async def test_a_period_that_is_none_is_refused(market, period):
    assert "日期" in (await market.call("sales.export", **period))["message"]


async def test_the_statement_agrees_with_wechat_pay_to_the_fen(sqlite_env, wechat, advance_clock):
    chance, paid_fen, refunded_fen = random.Random(7), {}, 0
    async with Market(sqlite_env | PATIENT | wechat.env) as market:
        prices = {f"p{n}": chance.randrange(1, 50_000) for n in range(6)}
        await market.sell_goods(*(counted(id, 100, fen / 100) for id, fen in prices.items()))
        for step in range(24):
            her, id, units = market.buyer(), chance.choice(list(prices)), chance.randrange(1, 4)
            await her.pay("prepay", no := await her.buy(id, units))
            if step % 6:
                wechat.take_money(no)
                await her.pay("settle", no)
                paid_fen[no] = prices[id] * units
            if step % 3 == 1:
                await market.do("orders.cancel", orderNo=no)
                await her.pay("settle", no)
                refunded_fen += paid_fen[no]
            if step % 5 == 0:
                await sales(market)
            advance_clock(chance.randrange(4 * clock.HOUR_MS))
        kept_fen = sum(map(wechat.kept_fen, paid_fen))
        rows, figures = await movements(market), await sales(market)
    fen = {
        kind: {r["订单号"]: Decimal(r["金额（元）"]) * 100 for r in rows if r["类型"] == kind}
        for kind in ("收款", "退款")
    }
    assert (fen["收款"], -sum(fen["退款"].values())) == (paid_fen, refunded_fen)
    assert sum(Decimal(row["金额（元）"]) for row in rows) * 100 == kept_fen
    assert {(row["方式"], bool(row["微信支付单号"])) for row in rows} == {("微信支付", True)}
    assert (figures["paid"], figures["refunded"]) == (sum(paid_fen.values()) / 100, refunded_fen / 100)


async def test_low_stock_puts_what_sells_first(market):
    await market.sell_goods(
        counted("idle", 2), counted("quick", 20), counted("plenty", 6), counted("free", None)
    )
    await sell(market, "quick", 12)
    low = [
        (each["productId"], each["stock"], each["soldInWeek"])
        for each in (await sales(market, 1))["lowStock"]
    ]
    assert low == [("quick", 8, 12), ("idle", 2, 0)]


async def test_a_gift_counts_towards_running_out_but_is_no_sale(market):
    await market.sell_goods(counted("a", 50), counted("b", 12))
    present = {"name": "满赠", "kind": "gift", "from": 200, "giftProductId": "b", "quantity": 6}
    await market.do("offers.save", offer=present)
    await sell(market, "a", 2)
    await sell(market, "b")
    figures = await sales(market)
    assert [(each["productId"], each["stock"], each["soldInWeek"]) for each in figures["lowStock"]] == [
        ("b", 5, 7)
    ]
    assert [(each["productId"], each["units"]) for each in figures["bestsellers"]] == [("a", 2), ("b", 1)]


async def test_staff_are_no_conversation_and_three_orders_are_three(market, her):
    staff = market.buyer(market.caller.openid)
    await staff.send()
    await staff.say("10元以内的香奈儿粉底液")
    figures = await market.do("dashboard.get")
    assert (figures["turns"], figures["unmet"], [s["count"] for s in figures["funnel"]]) == (0, [], [0] * 4)
    for _ in range(3):
        await her.buy()
    figures = await market.do("dashboard.get")
    assert (figures["funnel"][0]["count"], figures["sales"]["placed"]) == (1, 3)


async def test_instances_that_race_to_draw_up_the_register_count_each_order_once(store_env, monkeypatch):
    monkeypatch.setattr(upkeep, "_BATCH", 7)
    async with Market(store_env | PATIENT) as one, Market(store_env | PATIENT) as other:
        await one.sell_goods(counted("a", 50))
        await copy_order(one, await sell(one), 30, apart_ms=0)
        await together(sales(one), sales(other), *(sell(other) for _ in range(5)), sales(one))
        assert (await sales(one))["paid"] == (await sales(other))["paid"] == 3600
        assert await one.shop.store.find(MARK) == []
        assert len(await one.shop.store.find(REGISTER)) == 2


async def test_many_old_orders_are_entered_over_several_calls_and_never_half_counted(market, monkeypatch):
    await copy_order(market, await sell(market), 2500, apart_ms=1000)
    with monkeypatch.context() as hurried:
        hurried.setattr(reader, "PATIENCE_S", 0)
        replies = [await market.call("dashboard.get") for _ in range(4)]
    assert [reply.get("errorCode") for reply in replies] == ["unavailable"] * 3 + [None]
    assert replies[-1]["sales"]["paid"] == 250_100
    await market.do("orders.cancel", orderNo=f"{1234:018}")
    assert (await sales(market))["refundsDue"] == 100
    found = (await market.do("orders.list", query="00002500"))["orders"]
    assert [order["orderNo"] for order in found] == [f"{2500:018}"]


async def test_a_payment_is_counted_exactly_wherever_its_writer_or_reader_is_killed(
    market, monkeypatch, advance_clock
):
    await market.sell_goods(counted("a", 50))
    await sales(market)
    store, put, paid = market.shop.store, market.shop.store.put, 0
    for writes in range(9):
        no, left = await market.buyer().buy(), [writes]

        async def dying(document, left=left):
            left[0] -= 1
            if left[0] >= 0:
                won = await put(document)
            if left[0] <= 0:
                raise Unavailable("killed")
            return won

        with monkeypatch.context() as patch:
            patch.setattr(store, "put", dying)
            await market.call("orders.confirmPayment", orderNo=no)
            await market.call("dashboard.get")
        paid += (await market.order(no))["paid"]
        assert (await sales(market))["paid"] == paid
    assert paid == 700
    advance_clock(2 * clock.HOUR_MS)
    await sales(market)
    assert await upkeep.drop_unlisted(store) > 0
    assert (len(await store.find(REGISTER)), await store.find(MARK), (await sales(market))["paid"]) == (
        2,
        [],
        700,
    )


async def test_erasure_takes_her_out_of_the_register_and_leaves_the_money(market, her):
    async def words():
        pages = [page for page in await market.shop.store.find(REGISTER) if page.id != HEAD[1]]
        return "".join(Page(page).words for page in pages)

    await market.do("orders.cancel", orderNo=(no := await sell(market, her=her)))
    await market.do("refunds.confirm", orderNo=no, refundId=f"{no}R1")
    before = await sales(market)
    assert "13800138000" in await words()
    await her.do("delete_my_data")
    assert (await her.confirm())["erased"]
    left = await words()
    assert (no in left, "13800138000" in left, "张三" in left) == (True, False, False)
    assert await sales(market) == before


async def test_after_a_restore_the_figures_are_the_backups(market, tmp_path):
    await sell(market)
    await sales(market)
    await back_up(market.shop.store, tmp_path / "shop.gz")
    await sell(market)
    assert (await sales(market))["paid"] == 200
    await restore(market.shop.store, tmp_path / "shop.gz", set_aside=tmp_path / "aside.gz")
    assert (await sales(market))["paid"] == 100


async def test_orders_too_wordy_for_one_page_take_several(market):
    store, chance = market.shop.store, random.Random(3)
    await copy_order(market, await sell(market), 400, apart_ms=1)
    for order in await store.find(ORDER, limit=1000):
        names = ("".join(chr(chance.randrange(0x4E00, 0x9FA5)) for _ in range(60)) for _ in range(10))
        order.body["lines"] = [order.body["lines"][0] | {"name": name} for name in names]
        await store.put(order)
    assert (await sales(market))["paid"] == 40_100
    assert len(await store.find(REGISTER)) > 3
    found = await market.do("orders.list", query=order.body["lines"][9]["name"][:9])
    assert [each["orderNo"] for each in found["orders"]] == [order.id]


async def test_the_sweep_enters_what_has_changed(market, advance_clock):
    await sell(market)
    await sales(market)
    await sell(market)
    advance_clock(clock.HOUR_MS)
    assert await market.shop.store.find(MARK)
    await market.do("catalog.status")
    assert await market.shop.store.find(MARK) == []


async def test_the_workbook_of_a_period_with_no_sales_has_its_headers(market):
    book = CalamineWorkbook.from_filelike(io.BytesIO(await statement(market)))
    (header,) = book.get_sheet_by_index(0).to_python()
    assert header[:2] == ["时间", "类型"]
