"""The shelf, and what is new."""

import random

import pytest

from daogou import clock
from daogou.catalog.products import Sku
from daogou.catalog.search.lookup import look_up
from tests.support.shoppers import Shopper, ids, product, stock


async def shelf(her, **choices):
    return (await her.send(tap={"do": "show_shelf", **choices}))["shelf"]


async def whole(her, **choices):
    cards = []
    while page := (await shelf(her, offset=len(cards), **choices))["products"]:
        cards += page
    return cards


@pytest.mark.parametrize("order", ["cheapest", "dearest", "sales"])
async def test_its_pages_hold_each_listed_product_once_in_order_and_the_sold_out_last(instance, order):
    dice = random.Random(1)

    def skus():
        prices = (dice.choice([990, 9900, dice.randrange(1, 300_000)]) for _ in range(dice.randint(1, 3)))
        return [Sku(str(n), price, quantity=dice.choice([None, 3, 0])) for n, price in enumerate(prices)]

    goods = {
        str(n): product(str(n), skus=skus(), sales=dice.randrange(500), on_shelf=n % 9 > 0) for n in range(90)
    }
    await stock(instance, list(goods.values()))
    cards = await whole(Shopper(instance), order=order)
    assert sorted(card["id"] for card in cards) == sorted(id for id in goods if goods[id].listed)
    stocked = [card for card in cards if card["reason"] != "暂时缺货"]
    keys = [goods[card["id"]].sales if order == "sales" else card["price"] for card in stocked]
    assert cards[: len(stocked)] == stocked and keys == sorted(keys, reverse=order != "cheapest")


async def test_an_aisle_holds_as_many_as_it_says(shopper):
    everything = await shelf(shopper)
    assert sum(aisle["count"] for aisle in everything["aisles"]) == everything["total"]
    lips = next(aisle for aisle in everything["aisles"] if aisle["label"] == "口红")
    assert [card["category"] for card in await whole(shopper, category="lip")] == ["lip"] * lips["count"]


async def test_it_is_searched_by_her_words_or_by_her_needs(shopper, demo):
    catalog = await demo.shop().catalog()
    assert {card["category"] for card in await whole(shopper, query="洗面奶")} == {"cleanser"}
    assert [card["name"] for card in await whole(shopper, query="小蓝瓶")] == ["澜汐 深澜保湿精华"]
    assert "lip" in {card["category"] for card in await whole(shopper, query="豆沙")}
    cards = await whole(shopper, query="200以内油皮粉底液")
    assert cards and all(c["price"] <= 200 and "oily" in catalog.get(c["id"]).skin_types for c in cards)
    for query in ("洗衣机", "孕妇能用的精华", "脸烂了用什么面霜"):
        assert await whole(shopper, query=query) == []


async def test_looking_at_it_leaves_her_conversation_where_it_was(shopper):
    second = ids(await shopper.say("油皮粉底液"))[1]
    await shelf(shopper, category="lip", query="哑光")
    assert ids(await shopper.say("第二个多少钱")) == [second]


async def test_what_is_new_is_shown_newest_first_for_thirty_days(instance, advance_clock):
    def added(id, ago, category="lip"):
        return product(id, category=category, added_on=clock.beijing(clock.now_ms() - ago * clock.DAY_MS))

    await stock(instance, [product("old", sales=9), added("a", 20), added("b", 1), added("c", 5, "serum")])
    for number, text in enumerate(("新品", "最近有上新吗", "看看新款", "有什么新到的")):
        assert ids(await Shopper(instance, f"o{number}").say(text)) == ["b", "c", "a"]
    her = Shopper(instance)
    assert ids(await her.say("新品精华")) == ["c"]
    assert ids(await shelf(her, order="new")) == ["b", "c", "a", "old"]
    assert (await her.say("什么时候上新"))["intent"] == "faq"
    advance_clock(30 * clock.DAY_MS)
    assert (await her.say("新品精华"))["message"].startswith("最近30天没有新上精华。")


async def test_another_page_stays_among_the_arrivals_until_she_has_seen_them_all(instance):
    today = clock.beijing(clock.now_ms())
    new = [product(f"new{n}", category="lip", added_on=today) for n in range(6)]
    await stock(instance, [*new, product("old", category="lip", sales=9), product("mask", category="mask")])
    her = Shopper(instance)
    first, second, third = [await her.say(text) for text in ("新品", "换一批", "换一批")]
    assert sorted(ids(first) + ids(second)) == [each.id for each in new]
    assert second["message"] == "再给您2款新品。"
    assert third["message"].startswith("新品都看过了") and "old" in ids(third)
    masks = await her.say("新款面膜")
    assert masks["message"].startswith("最近30天没有新上面膜。") and "order" not in masks["slots"]
    tap = next(button["tap"] for button in masks["buttons"] if button["label"] == "看其他新品")
    assert ids(await her.send(tap=tap)) == ids(first)


async def test_a_button_for_bestsellers_shows_some_at_once(shopper):
    tap = {"do": "need", "set": {"order": "bestselling"}, "fresh": True, "guided": True}
    assert ids(await shopper.send(tap=tap))


async def test_a_word_is_sought_in_the_shades_and_not_in_the_copy(instance):
    shades = [Sku("1", 9900, shade="奶茶"), Sku("2", 9900, shade="酒红")]
    await stock(
        instance,
        [
            product("lip", category="lip", skus=shades),
            product("mild", description="温和｜无酒精|不泛红", ingredients="水|红没药醇"),
        ],
    )
    catalog = await instance.shop().catalog()
    found = {word: list(catalog.index.ranked(look_up(catalog, word))) for word in ("奶茶", "红", "酒精")}
    lip = [catalog.index.ordinals["lip"]]
    assert found == {"奶茶": lip, "红": lip, "酒精": []}
    assert await whole(Shopper(instance), query="酒精") == []
