"""Questions, buttons and results."""

import random

import pytest

from benchmarks.guided_path import simulate
from daogou.catalog.content import Content, OpeningButton
from daogou.skills.browse.questions import WORDING
from tests.support.shoppers import Shopper, Sku, ids, labels, product, stock


async def test_the_opening_screen_leads_with_foundation(shopper):
    assert labels(await shopper.open())[0] == "找适合我的粉底液"


async def test_opening_buttons_are_the_merchants_own_except_those_that_find_nothing(instance):
    opening = [OpeningButton("平价粉底", "200以内的粉底液"), OpeningButton("香水", "香水")]
    await stock(instance, [product("a")], content=Content(opening=opening))
    shopper = Shopper(instance)
    assert "香水" not in labels(await shopper.open())
    assert ids(await shopper.tap("平价粉底")) == ["a"]


async def test_the_question_is_the_one_that_splits_the_products(instance):
    same = {"skin_types": ["dry", "oily"], "coverage": "full"}
    await stock(instance, [product(str(n), finish=["matte", "dewy"][n % 2], **same) for n in range(8)])
    reply = await Shopper(instance).say("粉底液")
    assert reply["message"].endswith(WORDING["finish"]) and labels(reply)[:3] == ["哑光", "水光", "都可以"]


async def test_with_no_category_it_shows_cards_and_then_asks(shopper):
    reply = await shopper.say("我是油皮，预算300左右")
    assert reply["products"] and reply["message"].count("？") == 1
    assert all(240 <= card["price"] <= 360 for card in (await shopper.tap("精华"))["products"])


async def test_a_tag_removes_its_need(shopper):
    tags = {tag["label"]: tag["tap"] for tag in (await shopper.say("油皮粉底液300左右"))["needs"]}
    assert list(tags) == ["粉底液", "油皮", "240–360元"]
    assert (await shopper.send(tap=tags["240–360元"]))["slots"] == {
        "category": "foundation",
        "skin_type": "oily",
    }


async def test_with_no_match_it_names_the_need_and_offers_the_smallest_loosening(instance):
    await stock(instance, [product("a", 330), product("b", 345), product("c", 900)])
    shopper = Shopper(instance)
    reply = await shopper.say("300以内的粉底液")
    assert not reply["products"] and "300元以内" in reply["message"] and reply["slots"]["price_max"] == 300
    assert ids(await shopper.tap("放宽到350元，有2款")) == ["a", "b"]


async def test_when_two_needs_block_together_one_button_drops_both(instance):
    await stock(instance, [product("a", 500, finish="dewy", contains=["fragrance"])])
    shopper = Shopper(instance)
    await shopper.say("100以内的哑光粉底液，不要酒精")
    assert (await shopper.tap("有1款"))["slots"] == {"category": "foundation", "avoid": ["alcohol"]}


async def test_a_brand_that_the_shop_lacks_is_said_to_be_lacking(shopper):
    reply = await shopper.say("兰蔻的粉底液")
    assert "本店没有兰蔻" in reply["message"] and {card["category"] for card in reply["products"]} == {
        "foundation"
    }
    assert not set(ids(reply)) & set(ids(await shopper.tap("换一批")))


async def test_unknown_ingredients_are_called_unknown(instance):
    await stock(
        instance, [product("?"), product("free", free_of=["alcohol"]), product("x", contains=["alcohol"])]
    )
    reply = await Shopper(instance).say("不要酒精的粉底液")
    assert [card["reason"] for card in reply["products"]] == ["不含酒精", "有现货；成分未注明"]


async def test_the_price_is_that_of_the_cheapest_matching_sku_in_stock(instance):
    skus = [
        Sku("1", 5000, undertone="cool"),
        Sku("2", 6000, undertone="warm", quantity=0),
        Sku("3", 7000, undertone="warm"),
    ]
    await stock(instance, [product("a", skus=skus)])
    assert (await Shopper(instance).say("暖调粉底液"))["products"][0]["price"] == 70


async def test_more_never_repeats_and_ends_by_saying_so(shopper):
    seen = ids(await shopper.say("粉底液"))
    while "换一批" in labels(shopper.last):
        seen += ids(await shopper.tap("换一批"))
    assert len(seen) == len(set(seen)) > 20
    assert "都看过了" in (await shopper.say("换一批"))["message"]


async def test_cheaper_is_below_everything_shown(instance):
    await stock(instance, [product(str(price), price, sales=price) for price in range(100, 900, 100)])
    shopper = Shopper(instance)
    await shopper.say("粉底液")
    assert ids(await shopper.say("太贵了")) == ["400", "300", "200", "100"]
    assert "没有低于100元" in (await shopper.say("再便宜点"))["message"]
    assert "cheaper_than" not in (await shopper.say("预算600"))["slots"]


async def test_a_digression_returns_to_the_same_page(shopper):
    await shopper.say("粉底液")
    page = ids(await shopper.say("换一批"))
    await shopper.say("能开发票吗")
    assert ids(await shopper.tap("继续挑粉底液")) == page


def assert_within_limits(catalog, reply):
    slots = reply["slots"]
    for card in reply["products"]:
        found = catalog.get(card["id"])
        assert slots.get("price_min", 0) <= card["price"] <= slots.get("price_max", 1e9)
        assert any(
            sku.price_fen == round(card["price"] * 100) and catalog.in_stock(sku) for sku in found.skus
        )
        assert found.category == slots.get("category", found.category)
        assert found.brand not in slots.get("exclude_brands", ())
        assert not set(found.contains) & set(slots.get("avoid", ()))
        assert slots.get("skin_type") not in found.unsuited_skin_types or found.category == "lip"


@pytest.mark.parametrize("seed", range(4))
async def test_random_taps_meet_no_dead_end_no_repeated_question_and_no_broken_limit(demo, seed):
    rng, catalog = random.Random(seed), (await demo.shop().catalog()).on_sale()
    limits = [
        "不要酒精",
        "不要香精",
        f"不要{catalog.brands[seed]}",
        "100以内",
        "五百以上",
        "敏感肌",
        "橄榄皮",
        "孕妇",
    ]
    for number in range(40):
        shopper, asked = Shopper(demo, f"o{number}"), []
        await shopper.say("，".join(rng.sample(limits, 2)) + rng.choice(["", "，粉底液", "，精华", "，口红"]))
        for _ in range(7):
            searches = [
                b["tap"] for b in shopper.last["buttons"] if b["tap"]["do"] in ("need", "search_products")
            ]
            if not searches:
                break
            tap = rng.choice(searches)
            reply = await shopper.send(tap=tap)
            questions = [text for text in WORDING.values() if reply["message"].endswith(text)]
            assert reply["products"] or questions, (tap, reply["message"], reply["slots"])
            asked = [] if tap.get("fresh") or "category" in tap.get("set", {}) else asked
            assert not set(questions) & set(asked) and reply["trace"]["modelCalls"] == 0
            asked += questions
            assert_within_limits(catalog, reply)


async def test_shoppers_who_only_tap_find_what_they_need(demo):
    outcome = await simulate(demo, 300)
    assert outcome.success_rate >= 0.95 and outcome.most_taps_to_products <= 3
    assert outcome.mean_reply_length <= 85


async def test_the_text_tells_what_no_card_confirms_from_what_only_some_do(instance):
    await stock(instance, [product("a", skin_types=["oily"]), *(product(id) for id in "bcde")])
    reply = await Shopper(instance).say("油皮粉底液，不要酒精")
    assert len(reply["products"]) == 3
    assert "商品资料未能确认：不含酒精。有的款未能确认：油皮。" in reply["message"]


async def test_a_compound_request_is_served_whole_and_leads_on_from_its_end(shopper):
    reply = await shopper.say("先看看我的订单，再推荐个防晒")
    assert reply["trace"]["tools"] == ["get_order_status", "search_products"] and reply["products"]
    assert "找适合我的粉底液" not in labels(reply)


async def test_a_little_known_brand_that_the_shop_lacks_is_said_to_be_lacking(shopper):
    reply = await shopper.say("色彩地带的腮红")
    assert "本店没有色彩地带" in reply["message"] and reply["products"] and "brands" not in reply["slots"]
