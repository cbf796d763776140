"""Making up a routine, changing it, and asking about it."""

import pytest

from tests.support.shoppers import Shopper, ids, product, stock

ROUTINE = "干皮，水乳+精华+防晒，总共600以内帮我配一套"


def steps(reply):
    return [step["step"] for step in reply["routine"]["steps"]]


async def products(demo, reply):
    return list(map((await demo.shop().catalog()).get, ids(reply)))


@pytest.mark.parametrize(
    ("change", "undo"),
    [
        ("第二件不太喜欢 换一个", "还是换回刚才那个吧"),
        ("防晒不要了", "还是加回来吧"),
        ("防晒我家里还有", "防晒加回来"),
        ("不要爽肤水", "爽肤水还是留着吧"),
    ],
)
async def test_her_last_change_can_be_taken_back(shopper, change, undo):
    first = ids(await shopper.say(ROUTINE))
    assert ids(await shopper.say(change)) != first and "routine" in shopper.last
    assert ids(await shopper.say(undo)) == first
    assert "您的" not in (await shopper.say("按什么顺序用"))["message"]


async def test_the_step_that_she_asked_about_is_the_one_that_goes(shopper):
    toner, *_ = (await shopper.say(ROUTINE))["routine"]["steps"]
    assert f"去掉能省{toner['price']:g}元" in (await shopper.say("爽肤水能不能不用"))["message"]
    reply = await shopper.say("那就去掉吧")
    assert steps(reply) == ["精华", "乳液", "防晒"] and f"省{toner['price']:g}元" in reply["message"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("哪些天天用 哪些隔几天", "精华含水杨酸，从每周一两晚"),
        ("这些能同一天用吗", "按资料，这5件之间不冲突"),
        ("哪样最不能省", "先保证洁面"),
        ("非要去掉一样的话去哪个", "要减就减爽肤水"),
        ("有功能重复的吗", "没有重复的"),
        ("早晚顺序给我写一下", "早上：洁面→"),
        ("现在一共多少钱", "5件，共"),
    ],
)
async def test_a_question_of_the_whole_is_answered_first_and_changes_nothing(shopper, question, answer):
    first = ids(await shopper.say("油皮长痘，500以内帮我配一套护肤品"))
    reply = await shopper.say(question)
    assert reply["message"].startswith(answer) and ids(reply) == first


async def test_a_count_changes_the_routine_and_only_her_word_fills_the_cart(shopper):
    await shopper.say("卸妆、洁面和面膜配一套，总共250")
    reply = await shopper.say("面膜要两盒 别的可以减")
    assert "cart" not in reply and reply["routine"]["total"] <= 250
    assert sum(step["price"] for step in reply["routine"]["steps"]) == reply["routine"]["total"]
    assert (await shopper.say("都放进去吧"))["cart"]["count"] == 4


async def test_the_dearest_step_alone_is_made_cheaper(shopper):
    before = (await shopper.say(ROUTINE))["routine"]["steps"]
    after = (await shopper.say("最贵那件换成平价的 能省多少"))["routine"]["steps"]
    [(old, new)] = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    assert old["price"] == max(step["price"] for step in before)
    assert f"省{old['price'] - new['price']:g}元" in shopper.last["message"]


async def test_a_change_on_condition_waits_for_it(shopper):
    first = ids(await shopper.say(ROUTINE))
    assert ids(await shopper.say("超的话就把防晒去掉")) == first


async def test_the_best_of_the_shop_spends_what_she_allows(shopper):
    reply = await shopper.say("预算三千，给我配一套你们家最好的护肤品")
    assert 2000 < reply["routine"]["total"] <= 3000 and min(c["price"] for c in reply["products"]) > 100


async def test_nothing_harsh_is_picked_unasked_and_nothing_rich_for_spots(demo):
    plain = await products(demo, await Shopper(demo, "o1").say("帮我配一套护肤品"))
    assert len(plain) == 5 and not any({"acids", "retinol"} & set(each.contains) for each in plain)
    teen = await products(demo, await Shopper(demo, "o2").say("儿子初三 满脸痘 给他配一套 三百块"))
    assert teen and not any(each.texture == "rich" for each in teen)


async def test_two_who_share_get_a_moisturiser_each(shopper, demo):
    picks = await products(demo, await shopper.say("两口子共用一套 我干他油 总共700"))
    creams = [each for each in picks if each.category == "moisturizer"]
    assert len(creams) == 2 and "dry" in creams[0].skin_types and "oily" in creams[1].skin_types


async def test_a_need_among_the_steps_is_a_step(shopper):
    assert "晒后用的" in "".join(steps(await shopper.say("防晒 卸妆 晒后修护 配一套 一共480")))


async def test_an_allergy_swaps_only_what_holds_the_ingredient(instance):
    aloe = product("aloe", category="moisturizer", ingredients="水、芦荟提取物", sales=9)
    plain = product("plain", category="moisturizer", ingredients="水、甘油")
    washes = [product(id, category="cleanser", sales=sales) for id, sales in (("wash", 9), ("other", 1))]
    await stock(instance, [aloe, plain, *washes])
    her = Shopper(instance)
    assert ids(await her.say("洗面奶和面霜配一套")) == ["wash", "aloe"]
    reply = await her.say("我对芦荟过敏 有的话换掉")
    assert ids(reply) == ["wash", "plain"] and "洁面的资料没写全" in reply["message"]


async def test_a_change_that_her_total_cannot_cover_leaves_the_step_and_names_the_price(instance):
    serums = [product(id, price, category="serum") for id, price in (("cheap", 100), ("dear", 400))]
    await stock(instance, [*serums, product("wash", 50, category="cleanser")])
    her = Shopper(instance)
    reply = await her.say("洗面奶和精华配一套，总共200", "精华换个好一点的")
    assert ids(reply) == ["wash", "cheap"] and "最低400元" in reply["message"]


async def test_a_deeper_lipstick_is_first_sought_among_its_own_shades(shopper):
    *_, before = (await shopper.say("粉底、眉笔和口红配一套，总共300"))["routine"]["steps"]
    *_, after = (await shopper.say("口红颜色太浅了"))["routine"]["steps"]
    assert after["productId"] == before["productId"] and after["skuId"] != before["skuId"]


async def test_asked_where_to_spend_the_guide_chooses(shopper):
    assert (await shopper.say("有细纹，只有三百 花在精华上还是面霜上"))["message"].startswith("先保证精华")


async def test_a_perfume_has_no_place_in_the_morning(shopper):
    assert "早上" not in (await shopper.say("香水加口红配一套，一共五百"))["message"]


@pytest.mark.parametrize(
    ("said", "left"),
    [
        ("水不要了 省下的钱防晒换个好点的", ["精华", "乳液", "防晒"]),
        ("精华和防晒留下 其他都不要", ["精华", "防晒"]),
        ("防晒能不能再便宜点", ["爽肤水", "精华", "乳液", "防晒"]),
        ("有没有洗面奶", ["洁面", "爽肤水", "精华", "乳液", "防晒"]),
    ],
)
async def test_naming_a_step_starts_no_search_and_no_return(shopper, said, left):
    await shopper.say(ROUTINE)
    assert steps(await shopper.say(said)) == left


@pytest.mark.parametrize("said", ["不要加购物车", "明天再结账", "先别加购 我再看看"])
async def test_a_purchase_refused_or_put_off_fills_no_cart(shopper, said):
    await shopper.say(ROUTINE, said)
    assert not (await shopper.send(tap={"do": "show_cart"})).get("cart", {}).get("count")


async def test_only_a_word_of_buying_fills_the_cart_and_only_with_as_many_as_she_says(shopper):
    await shopper.say("帮我配一套护肤品")
    assert "cart" not in await shopper.say("要一样的")
    assert (await shopper.say("那就三样 下单"))["cart"]["count"] == 3


async def test_with_no_total_nothing_extravagant_is_picked(shopper):
    assert (await shopper.say("五十六岁，皮肤干，有皱纹，配一套"))["routine"]["total"] < 1200


async def test_a_milder_night_does_without_retinol(shopper):
    reply = await shopper.say("早C晚A配一下", "晚上那个换温和点的")
    assert "胜肽精华" in steps(reply) and "视黄醇精华" not in steps(reply)


async def test_something_for_her_lips_is_a_balm_among_skin_care(shopper):
    assert "润唇膏" in steps(await shopper.say(ROUTINE, "加个唇部的"))


async def test_a_price_said_of_one_step_is_no_new_total(shopper):
    before = (await shopper.say("精华眼霜面膜配一套 抗皱的"))["routine"]["steps"]
    after = (await shopper.say("眼霜有没有两百以下的"))["routine"]["steps"]
    assert after[:-1] == before[:-1] and after[-1]["price"] <= 200 < before[-1]["price"]


async def test_those_that_she_keeps_by_their_place_stay(shopper):
    assert steps(await shopper.say(ROUTINE, "第一个和最后一个留下 中间的不要")) == ["爽肤水", "防晒"]


async def test_the_one_that_comes_first_can_go_into_the_cart_alone(shopper):
    assert (await shopper.say(ROUTINE, "先买哪个", "那就先加它"))["cart"]["count"] == 1


async def test_eye_makeup_is_a_set_of_its_own(shopper):
    assert steps(await shopper.say("眼妆帮我配一套")) == ["眼影", "眼线", "睫毛膏"]


async def test_one_brand_costs_her_no_step(shopper):
    first = await shopper.say("35岁抗初老 整套 预算一千")
    assert len(steps(await shopper.say("能不能都用同一个牌子的"))) == len(steps(first))


async def test_a_step_more_is_added_and_one_alone_is_bought_alone(shopper):
    before = steps(await shopper.say("洗面奶、乳液和防晒配一套"))
    assert set(steps(await shopper.say("晚上倒是可以多一步"))) == {*before, "精华"}
    assert (await shopper.say("先买一件吧")).get("cart", {}).get("count", 0) <= 1
