"""Routines, reasons, substitutes, gifts, buying again and waiting for stock."""

import random

import pytest

from daogou.catalog.products import Sku
from daogou.language.knowledge.lore import table
from daogou.language.lexicon.vocabulary import SLOTS
from daogou.merchant.actions import perform
from daogou.skills.consult.pairs import actives_of, clash
from daogou.wechat.identity import Caller
from tests.support.ordering import HOME, confirming
from tests.support.shoppers import Shopper, ids, labels, product, stock

ROUTINE = "干皮，水乳+精华+防晒，总共600以内帮我配一套"


def steps(reply):
    return [step["step"] for step in reply["routine"]["steps"]]


async def test_a_routine_has_one_pick_a_step_in_order_and_costs_what_checkout_charges(shopper):
    reply = await shopper.say(ROUTINE)
    assert steps(reply) == ["爽肤水", "精华", "乳液", "防晒"] and reply["routine"]["total"] <= 600
    assert ids(reply) == [step["productId"] for step in reply["routine"]["steps"]]
    assert "晚上：爽肤水→精华→乳液。" in reply["message"]
    await shopper.tap("全部加入购物车")
    checkout = (await shopper.send(tap={"do": "check_out", "address": HOME}))["checkout"]
    assert checkout["total"] - checkout["shippingFee"] == pytest.approx(reply["routine"]["total"])


async def test_a_step_is_swapped_dropped_or_added_and_the_others_stay(shopper):
    toner, serum, lotion, sunscreen = ids(await shopper.say(ROUTINE))
    swapped = ids(await shopper.say("精华换一个"))
    assert swapped[1] != serum and [swapped[0], *swapped[2:]] == [toner, lotion, sunscreen]
    assert steps(await shopper.say("防晒我家里还有")) == ["爽肤水", "精华", "乳液"]
    assert steps(await shopper.say("再加个洗面奶")) == ["洁面", "爽肤水", "精华", "乳液"]
    assert (await shopper.say("都加到购物车吧"))["cart"]["count"] == 4


@pytest.mark.parametrize("seed", range(4))
async def test_any_routine_keeps_to_her_total_her_limits_and_the_pairs(demo, seed):
    rng, catalog = random.Random(seed), await demo.shop().catalog()
    for number in range(12):
        budget, needs = (
            rng.randrange(150, 1500, 10),
            rng.sample(["油皮", "敏感肌", "抗老", "闭口", "美白", "不要香精"], 2),
        )
        reply = await Shopper(demo, f"o{number}").say(f"{'，'.join(needs)}，{budget}以内帮我配一套护肤品")
        products = list(map(catalog.get, ids(reply)))
        assert products and reply["routine"]["total"] <= budget
        assert not any(set(each.contains) & set(reply["slots"].get("avoid", ())) for each in products)
        assert not any(clash(actives_of(a), actives_of(b)) for a in products for b in products if a is not b)
        assert len(products) == 5 or budget <= 250 or "预算放不下" in reply["message"]


async def test_a_total_too_small_names_what_is_left_out_and_the_least_that_would_do(shopper):
    assert "预算放不下" in (await shopper.say("100以内帮我配一套护肤品"))["message"]
    reply = await shopper.tap("配齐")
    assert len(steps(reply)) == 3 and reply["routine"]["total"] <= reply["slots"]["price_max"]


async def test_vitamin_c_is_for_the_morning_and_retinol_for_the_night(shopper):
    reply = await shopper.say("早C晚A")
    when = {step["step"]: step["when"] for step in reply["routine"]["steps"]}
    assert (when["维C精华"], when["视黄醇精华"], when["防晒"]) == ("早", "晚", "早")


async def test_a_pregnant_shopper_gets_no_retinol_step(shopper):
    reply = await shopper.say("怀孕了，帮我配一套早C晚A")
    assert "视黄醇精华" not in steps(reply) and "本店没有合适的视黄醇精华" in reply["message"]


async def test_a_routine_keeps_clear_of_what_she_already_uses(shopper, demo):
    catalog = await demo.shop().catalog()
    reply = await shopper.say("我在用A醇，有闭口，帮我配一套护肤品")
    assert ids(reply) and not any("acids" in catalog.get(id).contains for id in ids(reply))


async def test_two_kinds_in_one_breath_are_both_shown(shopper):
    reply = await shopper.say("一个防晒和一个洗面奶")
    assert [card["category"] for card in reply["products"]] == ["cleanser", "sunscreen"]


@pytest.mark.parametrize("text", ["为什么推荐第一个", "为什么"])
async def test_a_reason_is_tied_to_what_she_said_and_names_the_trade_off(instance, text):
    await stock(
        instance, [product("a", 200, name="控油粉底液", sales=9), product("b", 150, name="清爽粉底液")]
    )
    message = (await Shopper(instance).say("油皮粉底液", text))["message"]
    assert (
        "“油皮”挑的，标题写着控油" in message and "比第2款贵50元" in message and "没有注明“油皮”" in message
    )


async def test_the_best_sellers_are_in_order_of_sales(shopper, demo):
    catalog = await demo.shop().catalog()
    sales = [catalog.get(id).sales for id in ids(await shopper.say("面膜哪个卖得好"))]
    assert sales == sorted(sales, reverse=True) and "已售" in shopper.last["products"][0]["reason"]


async def test_a_famous_product_that_the_shop_lacks_gets_its_nearest_and_never_the_same(shopper):
    for text in ("小棕瓶有吗", "有没有差不多的平替"):
        reply = await shopper.say(text)
        assert {card["category"] for card in reply["products"]} == {"serum"} and "不是同款" in reply[
            "message"
        ]
    assert all(card["price"] <= 150 for card in (await shopper.say("150以内"))["products"])
    assert {card["category"] for card in (await shopper.say("看看口红"))["products"]} == {"lip"}


async def test_a_famous_product_that_the_shop_sells_is_not_its_own_substitute(instance):
    fields = {"category": "serum", "benefits": ["soothing"]}
    own = product("own", 600, name="雅诗兰黛小棕瓶精华", brand="雅诗兰黛", **fields)
    await stock(instance, [own, product("cheap", 200, **fields), product("dear", 900, **fields)])
    assert ids(await Shopper(instance).say("小棕瓶的平替")) == ["cheap"]


async def test_a_gift_comes_with_one_safe_pick_and_its_shade(shopper):
    reply = await shopper.say("送女朋友口红，我不懂色号，300左右")
    assert "拿不准就送第一款" in reply["message"] and "豆沙" in reply["message"]
    assert min(card["price"] for card in reply["products"]) < 240 <= reply["products"][0]["price"] <= 360
    assert "addressForm" in await shopper.tap("就送第一款")


async def test_she_buys_again_from_her_orders(shopper, demo):
    bought = ids(await shopper.say("防晒"))[2]
    await shopper.send(
        tap=confirming(
            await shopper.send(tap={"do": "start_purchase", "product_id": bought, "address": HOME})
        )
    )
    reply = await Shopper(demo, session="later").say("我上次买的防晒用完了 再来一瓶")
    assert ids(reply) == [bought] and [item["productId"] for item in reply["checkout"]["items"]] == [bought]
    other = await Shopper(demo, "stranger").say("我上次买的防晒用完了 再来一瓶")
    assert "订单里没找到" in other["message"] and "checkout" not in other


async def test_she_is_told_once_of_what_she_waited_for_and_staff_see_the_demand(instance):
    async def wanted():
        return (await perform(instance.shop(), Caller("wx1", "boss"), "restock.list", {}))["wanted"]

    await stock(instance, [product("a", skus=[Sku("1", 100, quantity=0)]), product("b")])
    for openid in ("o1", "o2", "o3"):
        shopper = Shopper(instance, openid)
        await shopper.send(tap={"do": "get_product_detail", "product_id": "a"})
        assert "记下了" in (await shopper.say("到货了能通知我吗"))["message"]
    await shopper.tap("取消提醒")
    assert [(row["productId"], row["shoppers"]) for row in await wanted()] == [("a", 2)]
    assert not ids(await Shopper(instance, "o1", "s2").open())

    await stock(instance, [product("a", skus=[Sku("1", 100, quantity=3)])])
    assert "到货了" in (await Shopper(instance, "o1", "s3").open())["message"]
    assert not ids(await Shopper(instance, "o1", "s4").open()) and not ids(
        await Shopper(instance, "o3", "s2").open()
    )
    assert await wanted() == []


async def test_what_is_sold_out_leads_to_its_like(instance):
    gone = product("a", skus=[Sku("1", 100, quantity=0)], benefits=["oil_control"])
    await stock(instance, [gone, product("b", sales=9), product("c", benefits=["oil_control"])])
    shopper = Shopper(instance)
    await shopper.send(tap={"do": "get_product_detail", "product_id": "a"})
    assert ids(await shopper.tap("看相近的")) == ["c"] and "到货通知我" in labels(shopper.last)


async def test_a_page_offers_only_the_questions_that_its_data_answers(instance):
    await stock(instance, [product("a", free_of=["alcohol"], usage="取一泵。"), product("bare")])
    shopper = Shopper(instance)
    assert (await shopper.send(tap={"do": "get_product_detail", "product_id": "bare"}))["questions"] == []
    assert (await shopper.send(tap={"do": "get_product_detail", "product_id": "a"}))["questions"] == [
        {"label": "含酒精吗", "value": "按商品资料，不含酒精。"},
        {"label": "怎么用", "value": "用法：取一泵。"},
    ]


async def test_advice_comes_with_its_products_but_leaves_another_search_alone(shopper):
    reply = await shopper.say("黑头怎么去")
    assert reply["intent"] == "advice" and "别用手挤" in reply["message"] and reply["products"]
    slots = (await shopper.say("看看口红"))["slots"]
    reply = await shopper.say("黑眼圈怎么办")
    assert reply["slots"] == slots and not reply["products"]
    assert {card["category"] for card in (await shopper.tap("看看"))["products"]} == {"eye_cream"}


def any_value(rng, slot):
    spec = SLOTS[slot]
    names = {"concerns": "concerns", "keywords": "features", "tastes": "features", "distastes": "features"}
    values = list(spec.values or (table(names[slot]) if slot in names else ["澜汐", "兰蔻"]))
    one = (
        True
        if spec.kind == "flag"
        else rng.randrange(1, 900)
        if spec.kind == "number"
        else rng.choice(values)
    )
    return [one] if spec.kind in ("choices", "texts") else one


@pytest.mark.parametrize("seed", range(3))
async def test_no_mix_of_needs_breaks_a_search_a_reason_or_a_routine(demo, seed):
    rng = random.Random(seed)
    for number in range(60):
        shopper = Shopper(demo, f"o{number}")
        needs = {slot: any_value(rng, slot) for slot in rng.sample(list(SLOTS), rng.randint(1, 4))}
        for tap in (
            {"do": "need", "set": needs},
            {"do": "explain_pick"},
            {"do": "find_alike"},
            {"do": "build_routine"},
        ):
            reply = await shopper.send(tap=tap)
            assert reply["success"] and not reply["trace"]["degraded"], (needs, tap)


async def test_a_substitute_for_a_step_of_a_routine_is_of_that_steps_kind(demo):
    shopper = Shopper(demo, "o1")
    routine = await shopper.say("我是干皮，预算1500，帮我配一套护肤品")
    alike = await shopper.say("有没有和第一个差不多的")
    assert {card["category"] for card in alike["products"]} == {routine["products"][0]["category"]}


@pytest.mark.parametrize(
    ("trouble", "category", "word"),
    [
        ("一笑眼尾全是纹", "eye_cream", "眼"),
        ("嘴巴老是起皮", "lip", "润唇"),
        ("眼线晚上总卸不干净", "remover", "眼唇"),
        ("脸上的痘印想遮一遮", "concealer", ""),
        ("睫毛又短又直", "eye_makeup", "睫毛"),
    ],
)
async def test_a_trouble_of_one_part_leads_to_the_kind_that_is_made_for_it(shopper, trouble, category, word):
    first = (await shopper.say(trouble))["products"][0]
    assert first["category"] == category and word in first["name"]


async def test_a_trouble_for_which_the_shop_has_nothing_shows_no_face_cream(shopper):
    await shopper.say("推荐个面霜")
    reply = await shopper.say("脚后跟裂了")
    assert not reply["products"] and "没有" in reply["message"]


async def test_a_question_that_no_field_answers_is_answered_from_the_products_own_sentences(instance):
    reviewed = product("a", category="sunscreen", name="甲防晒", review_summary="很清爽；出汗会花。", sales=9)
    await stock(instance, [reviewed, product("b", category="sunscreen", name="乙防晒")])
    her = Shopper(instance, "o1")
    await her.say("看看防晒")
    message = (await her.say("这个流汗了会不会掉"))["message"]
    assert message.startswith("第1款甲防晒：下水、出汗撑不住，买家说“出汗会花") and "补涂" in message


async def test_asked_whether_it_works_the_guide_promises_nothing(shopper):
    await shopper.say("有没有淡痘印的精华")
    assert "不能保证" in (await shopper.say("第一个用多久能见效"))["message"]


async def test_a_remark_keeps_her_cards_and_says_which_to_start_with(shopper):
    shown = ids(await shopper.say("推荐个面霜"))
    reply = await shopper.say("我是做会计的")
    assert ids(reply) == shown and "建议先用第1款" in reply["message"]
    assert (await shopper.say("你帮我定一个吧"))["message"].startswith("我会选")


async def test_a_routine_holds_retinol_once(shopper):
    reply = await shopper.say("35岁，帮我配一套抗老的护肤品")
    assert sum("视黄醇" in card["name"] for card in reply["products"]) == 1


async def test_a_pregnancy_that_she_tells_of_in_a_question_is_heeded_afterwards(shopper):
    await shopper.say("看看抗皱精华")
    await shopper.say("我在备孕，第一个有影响吗")
    reply = await shopper.say("那看看面霜")
    assert reply["products"] and not any("视黄醇" in card["name"] for card in reply["products"])


@pytest.mark.parametrize(
    ("said", "absent"),
    [
        ("脸干，平时就抹个大宝", "brands"),
        ("送阿姨的护肤品，不要祛斑的", "concerns"),
        ("精华来一个便宜的一个贵的", "price_min"),
        ("眼角有细纹了，我才27啊", "price_max"),
    ],
)
async def test_what_she_only_mentions_is_no_need(shopper, said, absent):
    reply = await shopper.say(said)
    assert reply["products"] and absent not in reply["slots"]


async def test_other_goods_asked_for_after_a_category_are_not_lost(shopper):
    await shopper.say("看看香水")
    reply = await shopper.say("有护手霜吗")
    assert [card["name"] for card in reply["products"] if "护手霜" in card["name"]] != []


async def test_a_count_for_each_step_goes_into_the_cart(shopper):
    steps = (await shopper.say(ROUTINE))["routine"]["steps"]
    assert f"{2 * len(steps)}件" in (await shopper.say("每样两件，都放购物车"))["message"]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("防晒家里有现成的", ["爽肤水", "精华", "乳液"]),
        ("精华用不惯，删了", ["爽肤水", "乳液", "防晒"]),
        ("太多了，砍到两样", ["乳液", "防晒"]),
        ("我这人比较懒 老忘", ["爽肤水", "精华", "乳液", "防晒"]),
    ],
)
async def test_what_she_says_next_is_said_of_the_routine(shopper, said, left):
    await shopper.say(ROUTINE)
    assert steps(await shopper.say(said)) == left


async def test_an_active_that_stings_her_is_not_sought(shopper):
    await shopper.say("脸色暗沉，想要精华")
    reply = await shopper.say("维C我用了会刺，避开")
    assert reply["products"] and not any("维C" in card["name"] for card in reply["products"])


async def test_a_step_that_she_leaves_out_never_reaches_the_cart(shopper):
    await shopper.say(ROUTINE)
    reply = await shopper.say("除了防晒其他都加购物车")
    assert reply["cart"]["count"] == 3 and "没放防晒" in reply["message"]
    assert not any("防晒" in item["name"] for item in reply["cart"]["items"])


async def test_a_wish_for_one_kind_leaves_the_routine(shopper):
    await shopper.say(ROUTINE)
    reply = await shopper.say("我是混合皮，想买爽肤水")
    assert "routine" not in reply and {card["category"] for card in reply["products"]} == {"toner"}
