"""A shopper whose order was delivered comes back, and says little."""

import pytest

from benchmarks.sweeps.orders import bring_to, open_shop
from daogou import clock
from tests.support.ordering import HOME, Buyer, Market
from tests.support.shoppers import ids, labels

CREAM, LIPSTICK = "moisturizer", "lip"


@pytest.fixture
async def market(sqlite_env, patient):
    async with Market(sqlite_env | patient) as market:
        await open_shop(market, None)
        yield market


async def having_had(market, category, state="received"):
    catalog, earlier = await market.shop.catalog(), market.buyer("o1")
    hers = next(
        each
        for each in catalog.products()
        if each.category == category and each.subtype != "lip_balm" and catalog.in_stock(each.skus[0])
    )
    await earlier.do("start_purchase", product_id=hers.id, sku_id=hers.skus[0].id, address=HOME)
    await bring_to(market, earlier, (await earlier.confirm())["order"]["orderNo"], state)
    return Buyer(market.instance, "o1", "later", market.shop.id), hers


def ordered(reply):
    return [(item["productId"], item["quantity"]) for item in reply["checkout"]["items"]]


async def test_a_hint_is_enough_where_her_orders_bear_it_out(market):
    _, hers = await having_had(market, CREAM)
    openings = (
        "面霜还要原来的",
        "查下我买过的面霜",
        "猫把面霜扒拉到地上了",
        "换季又起皮了 上回靠你们一个霜救的",
    )
    for number, said in enumerate(openings):
        reply = await Buyer(market.instance, "o1", f"visit{number}", market.shop.id).say(said)
        assert ids(reply) == [hers.id] and "再买一件" in labels(reply), said


async def test_a_stranger_who_has_run_out_is_shown_the_shelf(market):
    reply = await market.buyer("o2").say("面霜快见底了")
    assert len(reply["products"]) > 1 and "订单" not in reply["message"]


async def test_a_plain_search_and_another_kind_stay_searches(market):
    her, _ = await having_had(market, CREAM)
    for said in ("推荐个面霜", "防晒快见底了"):
        assert len((await her.say(said))["products"]) > 1


async def test_a_parcel_on_its_way_is_tracked(market):
    her, _ = await having_had(market, CREAM, "shipped")
    assert (await her.say("查下我买的面霜"))["intent"] == "order_status"


async def test_her_count_outlasts_a_question_and_can_be_amended(market):
    her, hers = await having_had(market, CREAM)
    assert "3件共" in (await her.say("上次的面霜要三罐 有活动吗"))["message"]
    assert ordered(await her.say("好 那就买")) == [(hers.id, 3)]
    assert ordered(await her.say("改两罐吧 冬天用得慢")) == [(hers.id, 2)]


async def test_a_question_beside_a_reorder_is_answered(market):
    her, hers = await having_had(market, CREAM)
    reply = await her.say("面霜想续一罐 里面有酒精吗")
    assert "酒精" in reply["message"] and hers.id in ids(reply) and "checkout" not in reply


async def test_her_own_stays_one_tap_away_from_its_substitutes(market):
    her, hers = await having_had(market, CREAM)
    reply = await her.say("上次的面霜用腻了 想换一个")
    assert reply["products"] and hers.id not in ids(reply) and "再买原来这款" in labels(reply)
    assert ordered(await her.say("那还是再买原来的")) == [(hers.id, 1)]


async def test_another_colour_is_first_sought_in_her_own_lipstick(market):
    her, hers = await having_had(market, LIPSTICK)
    assert ids(await her.say("你家口红我有一支 想收个别的颜色")) == [hers.id]


async def test_something_to_go_with_it_shares_the_cart_and_her_count(market):
    her, hers = await having_had(market, CREAM)
    await her.say("面霜老样子")
    assert ids(await her.say("来两罐 再带个洗面奶"))[1:] == [hers.id]
    assert (await her.say("都加购物车"))["cart"]["count"] == 3


@pytest.mark.parametrize(
    ("days", "spoken"), [(0, "今天"), (1, "昨天"), (30, "5月16日"), (200, "去年11月"), (800, "2024年4月")]
)
def test_a_date_is_told_as_people_say_it(monkeypatch, days, spoken):
    now_ms = 1_781_496_000_000  # 2026-06-15, noon in Beijing.
    monkeypatch.setattr(clock, "now_ms", lambda: now_ms)
    assert clock.as_spoken(now_ms - days * clock.DAY_MS) == spoken
