"""Buying again, and substitutes for what the shop lacks or has sold out of."""

import pytest

from daogou.catalog.products import Sku
from daogou.language.knowledge.famous import famous_in
from daogou.language.lexicon.scanner import Lexicon
from tests.support.ordering import HOME, confirming
from tests.support.shoppers import Shopper, ids, labels, product, stock


def cream(id, price, **fields):
    return product(id, price, "moisturizer", **{"name": f"面霜{id}", "benefits": ["hydrating"]} | fields)


async def returning(instance, products):
    """She has ordered the first SKU of the first product."""
    await stock(instance, products)
    her, first = Shopper(instance, session="earlier"), products[0]
    tap = {"do": "start_purchase", "product_id": first.id, "sku_id": first.skus[0].id, "address": HOME}
    await her.send(tap=confirming(await her.send(tap=tap)))
    return Shopper(instance)


async def before_a_sold_out(instance, *others):
    await stock(instance, [cream("gone", 0, skus=[Sku("1", 8000, quantity=0)], size="50g"), *others])
    her = Shopper(instance)
    await her.send(tap={"do": "get_product_detail", "product_id": "gone"})
    return her


def ordered(reply):
    return [(item["productId"], item["quantity"]) for item in reply.get("checkout", {}).get("items", ())]


@pytest.mark.parametrize(
    ("said", "units"),
    [
        ("那不换了 再拿一瓶", 1),
        ("没有就按原来的拿两瓶", 2),
        ("两瓶 一瓶放公司", 2),
        ("要两瓶，放一瓶在单位", 2),
        ("拿三瓶 我妹也要", 3),
        ("行吧 还是它", 1),
    ],
)
async def test_what_only_surrounds_a_reorder_does_not_stop_it(instance, said, units):
    her = await returning(instance, [cream("a", 80), cream("b", 90)])
    assert ordered(await her.say("面霜见底了 想回购", said)) == [("a", units)]


@pytest.mark.parametrize(
    "said",
    ["那不买了", "本来想再来一瓶", "别再来一瓶了", "没有就不买了", "如果好用再来一瓶", "两瓶 一瓶也不要了"],
)
async def test_a_refusal_or_a_supposition_reorders_nothing(instance, said):
    her = await returning(instance, [cream("a", 80)])
    reply = await her.say("面霜见底了 想回购", said)
    assert not ordered(reply) and "cart" not in reply


@pytest.mark.parametrize("said", ["算了三瓶吧", "改三瓶吧"])
async def test_a_last_count_is_the_whole_number(instance, said):
    her = await returning(instance, [cream("a", 80)])
    assert ordered(await her.say("上次的面霜再来五瓶", said)) == [("a", 3)]


async def test_naming_what_she_bought_again_keeps_to_it(instance):
    her = await returning(instance, [cream("a", 80), cream("b", 90, sales=9)])
    assert ids(await her.say("看看我以前都买过啥", "面霜那个还有货吧")) == ["a"]
    assert (await her.say("是不是涨价了"))["message"].startswith("没涨价")


async def test_the_same_again_and_a_new_kind_come_with_one_total(instance):
    her = await returning(instance, [product("a", 80, "toner", name="柔肤水"), cream("b", 60)])
    reply = await her.say("回购爽肤水", "再来一瓶 另外配个面霜")
    assert ids(reply) == ["b", "a"] and "2件共140元" in reply["message"]
    assert (await her.tap("全部加入购物车"))["cart"]["count"] == 2


async def test_she_can_move_up_a_size(instance):
    sizes = [Sku("1", 6000, size="15g"), Sku("2", 15000, size="50g")]
    her = await returning(instance, [cream("a", 0, skus=sizes)])
    assert "有大的：50g 150元" in (await her.say("面霜见底了 想回购", "有大的话换大的"))["message"]


async def test_a_deeper_shade_is_found_in_her_own_lipstick(instance):
    shades = [Sku("1", 6000, shade="浅粉", color="#F0A0B0"), Sku("2", 6000, shade="酒红", color="#701020")]
    her = await returning(instance, [product("a", category="lip", name="水光口红", skus=shades)])
    reply = await her.say("想回购那支口红", "想换个深一点的颜色")
    assert ids(reply) == ["a"] and "酒红" in reply["message"] and "浅粉" not in reply["message"]
    assert (await her.say("好 就它"))["checkout"]["items"][0]["skuId"] == "2"


async def test_a_substitute_at_several_times_the_price_gives_way(instance):
    her = await before_a_sold_out(instance, cream("dear", 500, sales=99), cream("near", 90))
    assert ids(await her.say("本来要买这个送人的 有差不多的吗")) == ["near"]


async def test_that_it_is_sold_out_is_said_once(instance):
    her = await before_a_sold_out(instance, cream("a", 90))
    assert "缺货" in (await her.say("这个怎么没货了"))["message"]
    assert "缺货" not in (await her.say("有差不多的吗"))["message"] and "到货通知我" in labels(her.last)


async def test_a_new_need_is_met_or_said_not_to_be(instance):
    her = await before_a_sold_out(instance, cream("a", 80, sales=9), cream("light", 90, texture="light"))
    reply = await her.say("有差不多的吗", "要清爽点的")
    assert ids(reply) == ["light"] and "符合“清爽”" in reply["message"]
    assert "没有写明“烟酰胺”" in (await her.say("要有烟酰胺的"))["message"]


async def test_she_may_still_wait_after_seeing_its_like(instance):
    her = await before_a_sold_out(instance, cream("a", 90))
    message = (await her.say("有像的吗", "都不太心动 我还是等等吧"))["message"]
    assert "面霜gone" in message and "记下了" in message


async def test_asked_when_it_returns_the_guide_names_one_for_meanwhile(instance):
    her = await before_a_sold_out(instance, cream("a", 90))
    assert "面霜a（90元）" in (await her.say("啥时候补货"))["message"]


@pytest.mark.parametrize(
    ("said", "count"), [("最接近的给我加一件", 1), ("找个像的 先别加购物车", 0), ("想买两件这个", 0)]
)
async def test_a_substitute_reaches_the_cart_only_on_her_word(instance, said, count):
    her = await before_a_sold_out(instance, cream("a", 90))
    reply = await her.say(said)
    assert reply.get("cart", {}).get("count", 0) == count and "routine" not in reply


async def test_a_size_beside_the_originals_is_answered_first(instance):
    her = await before_a_sold_out(instance, cream("a", 90, size="30g"))
    assert (await her.say("有差不多的吗", "第一个比它量多还是少"))["message"].startswith("比它少")


@pytest.mark.parametrize(
    ("asked", "opening"),
    [("也是神经酰胺的吗", "是，"), ("成分一样吗", "不一样"), ("效果能一样吗", "不能说效果一样")],
)
async def test_whether_it_is_the_same_is_answered_first(shopper, asked, opening):
    assert (await shopper.say("一直用珂润面霜 你们有类似的吗", asked))["message"].startswith(opening)


async def test_two_famous_products_share_one_total(shopper):
    reply = await shopper.say("小棕瓶和小金瓶都想找平替 俩加起来400")
    assert [card["category"] for card in reply["products"]] == ["serum", "sunscreen"]
    assert sum(card["price"] for card in reply["products"]) <= 400
    assert (await shopper.say("两个都加上"))["cart"]["count"] == 2


async def test_thrift_beside_an_absent_brand_shows_cheap_cards(shopper):
    reply = await shopper.say("有海蓝之谜面霜吗", "有没有一样滋润又实惠的")
    assert reply["products"] and all(card["price"] <= 200 for card in reply["products"])


async def test_a_famous_shade_is_named_and_bought_without_asking_again(shopper):
    assert "色号选" in (await shopper.say("mac小辣椒有没有同色"))["message"]
    assert "addressForm" in await shopper.say("加一支")


async def test_a_famous_lipstick_with_no_colour_on_file_goes_by_its_family(shopper):
    reply = await shopper.say("迪奥720有平替色吗")
    assert {card["category"] for card in reply["products"]} == {"lip"} and "色号选" in reply["message"]


async def test_a_face_cream_stands_in_for_a_neck_cream(shopper):
    reply = await shopper.say("有颈霜吗")
    assert {card["category"] for card in reply["products"]} == {"moisturizer"} and "脖子" in reply["message"]


@pytest.mark.parametrize(
    ("said", "category"),
    [("雅诗兰黛红石榴水", "toner"), ("雅诗兰黛红石榴", "cleanser"), ("神仙水精华", "toner")],
)
def test_her_own_word_for_the_kind_beats_the_lines_usual_one(said, category):
    assert famous_in(said, Lexicon()).slots["category"] == category


@pytest.mark.parametrize(
    ("said", "title"),
    [("紫胖子", "倩碧紫胖子卸妆膏"), ("有檀道吗", "蒂普提克檀道"), ("ysl小金条21有吗", "圣罗兰小金条21")],
)
async def test_a_nickname_alone_finds_the_nearest(shopper, said, title):
    reply = await shopper.say(said)
    assert reply["message"].startswith(f"本店没有{title}") and reply["products"]


async def test_what_is_alike_and_what_is_not_are_both_said(shopper):
    message = (await shopper.say("有小黑瓶吗"))["message"]
    assert "相近的是舒缓修护" in message and "酵母，这款没有写" in message


@pytest.mark.parametrize("asked", ["比它便宜多少", "效果能一样吗"])
async def test_no_remembered_price_is_quoted(shopper, asked):
    message = (await shopper.say("有海蓝之谜面霜吗", asked))["message"]
    assert "1000" not in message and "配方不同" in message


async def test_a_scent_is_not_the_same_and_not_what_she_asked_for(shopper):
    message = (await shopper.say("老婆让我买反转巴黎", "味道一样吗"))["message"]
    assert message.startswith("不一样") and "先问一声" in message


async def test_under_her_budget_there_is_only_the_cheapest_to_name(instance):
    await stock(instance, [cream("dear", 300, sales=9), cream("least", 150)])
    reply = await Shopper(instance).say("有珂润面霜吗", "有100以内的吗")
    assert ids(reply) == ["least"] and "这个价位没有" in reply["message"]


async def test_a_budget_in_a_question_of_likeness_is_followed(shopper):
    reply = await shopper.say("有碧柔蓝管防晒吗", "有肤感一样的吗 六十块以下")
    assert reply["products"] and all(card["price"] <= 60 for card in reply["products"])


async def test_asked_whether_it_is_cheaper_the_guide_gives_only_its_own_price(shopper):
    reply = await shopper.say("有小黑瓶吗", "比它便宜吗")
    assert f"{reply['products'][0]['price']:g}元，比那款通常的售价低" in reply["message"]


@pytest.mark.parametrize(
    "said", ["祖玛珑蓝风铃有卖不", "科颜氏高保湿太贵 求代餐", "海蓝之谜用不起了 消费降级"]
)
async def test_a_famous_one_asked_after_in_slang_gets_the_nearest(shopper, said):
    reply = await shopper.say(said)
    assert reply["message"].startswith("本店没有") and reply["products"]


@pytest.mark.parametrize(
    "said", ["一直用芙丽芳丝洗脸 搜了半天没搜到", "我一直用的是百雀羚，你们店里有没有？"]
)
async def test_a_brand_that_she_only_tells_of_and_looks_for_gets_the_nearest(shopper, said):
    reply = await shopper.say(said)
    assert reply["message"].startswith("本店没有") and reply["products"]


async def test_asking_for_the_sold_out_one_puts_no_other_in_her_cart(instance):
    her = await before_a_sold_out(instance, cream("a", 90))
    reply = await her.say("帮我把这个加购物车")
    assert "缺货" in reply["message"] and "cart" not in reply


async def test_another_makers_shade_number_leads_to_matching(shopper):
    assert "帮我选色号" in labels(await shopper.say("dw粉底液有没有", "找个持妆差不多 颜色也对得上的"))
