"""Gifts: whom they are for, how many, and what a giver asks."""

import random
import re

import pytest

from daogou.language.knowledge.gifts import givings
from daogou.language.knowledge.meanings import meanings


def first(reply):
    return reply["products"][0]


def test_every_kind_in_the_table_is_known():
    labels = {label for row in givings().values() for label in row.kinds + row.shunned}
    assert labels <= meanings().keys()


@pytest.mark.parametrize(
    ("text", "kind", "most"),
    [
        ("老婆生日送什么好", "香水", 600),
        ("想送导师一份礼物", "套装", 250),
        ("送班主任，她天天拿粉笔", "护手霜", 250),
        ("妹妹要去三亚工作，送她点什么", "防晒", 400),
    ],
)
async def test_the_tie_and_her_life_choose_the_kind_and_the_price(shopper, text, kind, most):
    pick = first(await shopper.say(text))
    assert kind in pick["name"] and pick["price"] <= most


async def test_a_total_is_shared_out_and_a_price_each_is_not(shopper):
    reply = await shopper.say("给部门12个同事买礼物 总预算1000")
    assert reply["slots"]["price_max"] == 83 and f"12份共{first(reply)['price'] * 12:g}元" in reply["message"]
    assert (await shopper.say("每人150以内吧"))["slots"]["price_max"] == 150


async def test_months_and_years_are_no_counts_or_prices(shopper):
    assert "pieces" not in (await shopper.say("在一起三个月 送女朋友什么"))["slots"]
    slots = (await shopper.say("奶奶八十了 想给她买个面霜"))["slots"]
    assert slots["age"] == 80 and "price_max" not in slots


async def test_a_favour_is_returned_at_its_price(shopper):
    assert 320 <= first(await shopper.say("人家送了我四百多的东西 我得回个礼"))["price"] <= 500


async def test_two_people_get_one_each_by_their_skin(shopper):
    await shopper.say("给妈妈和婆婆各买一份礼物")
    reply = await shopper.say("一人四百 我妈干皮 婆婆偏油")
    assert len(reply["products"]) == 2 and "婆婆（油皮）" in reply["message"]
    assert f"一共{sum(card['price'] for card in reply['products']):g}元" in reply["message"]


async def test_the_size_given_is_the_one_near_his_budget(shopper):
    reply = await shopper.say("送女儿一瓶淡香水 四百左右")
    assert first(reply)["price"] == 380 and "50ml" in reply["message"]


async def test_a_misgiving_gets_an_answer_and_cards(shopper):
    await shopper.say("给朋友挑个生日礼物")
    reply = await shopper.say("送面膜会不会很怪")
    assert reply["message"].startswith("不奇怪") and "膜" in first(reply)["name"]


async def test_no_wrapping_is_promised_that_the_shop_has_not(shopper):
    await shopper.say("送客户礼物 五百左右")
    assert "自带礼盒" in (await shopper.say("有礼盒吗"))["message"]
    assert "不能保证" in (await shopper.say("能不能别把价格单放里面"))["message"]


async def test_her_own_birthday_is_no_gift(shopper):
    assert "gift" not in (await shopper.say("四十岁生日刚过 想买瓶面霜"))["slots"]


async def test_the_recipient_goes_with_the_gift(shopper):
    await shopper.say("给三个同事买礼物")
    reply = await shopper.send(tap={"do": "need", "drop": {"gift": None}})
    assert reply["products"] and reply["slots"].keys().isdisjoint(("gift", "recipient", "pieces"))


async def test_an_occasion_of_another_is_request_enough(shopper):
    assert (await shopper.say("孩子的钢琴老师过生日"))["slots"]["recipient"] == ["送老师"]


async def test_two_things_make_up_a_budget_that_none_comes_near(shopper):
    reply = await shopper.say("给未来婆婆带见面礼 要拿得出手 一千上下")
    total = sum(card["price"] for card in reply["products"])
    assert len(reply["products"]) == 2 and 800 <= total <= 1200 and f"共{total:g}元" in reply["message"]
    assert (await shopper.tap("全部加入购物车"))["cart"]["count"] == 2


@pytest.mark.parametrize(
    ("told", "kind"),
    [("她特别喜欢养花", "perfume"), ("她啥都有 送点消耗品吧", "mask"), ("她天天化妆", "lip")],
)
async def test_the_pick_follows_the_latest_fact(shopper, told, kind):
    assert first(await shopper.say("给同事挑个生日礼物 两百左右", told))["category"] == kind


async def test_what_must_not_look_cheap_is_not_sold_as_cheap(shopper):
    assert "米润" not in first(await shopper.say("给同事买个礼物 100以内 别显得寒酸"))["name"]


async def test_an_age_is_no_budget_though_he_was_asked_for_one(shopper):
    slots = (await shopper.say("给阿姨带点什么礼物好", "五十出头"))["slots"]
    assert slots["age"] == 50 and "price_max" not in slots


async def test_his_budget_outlasts_a_change_of_kind(shopper):
    assert (await shopper.say("送女朋友香水 两百以内", "换成口红吧"))["slots"]["price_max"] == 200


async def test_a_second_thing_is_added_to_the_first(shopper):
    lipstick = first(await shopper.say("想送老婆口红"))
    reply = await shopper.say("再搭一样凑到五百左右")
    assert first(reply)["id"] == lipstick["id"] and len(reply["products"]) == 2


@pytest.mark.parametrize(("said", "count"), [("都加购物车", 2), ("哪个都行 加购吧", 0), ("别都加购物车", 0)])
async def test_both_of_a_pair_go_into_the_cart_only_on_his_word(shopper, said, count):
    reply = await shopper.say("给未来婆婆带见面礼 一千上下", said)
    assert reply.get("cart", {}).get("count", 0) == count


async def test_a_child_is_given_nothing_made_for_adults(shopper):
    reply = await shopper.say("想送七岁的女儿一支口红")
    assert not reply["products"] and "成人的不建议送" in reply["message"]


async def test_two_people_get_one_each_by_their_own_needs(shopper):
    reply = await shopper.say("母亲节送妈妈和婆婆", "我妈敏感肌，婆婆有斑，每人四百上下")
    assert len(reply["products"]) == 2 and "婆婆（提亮）" in reply["message"]


OPENINGS = [
    "女朋友生日送什么", "想给我妈买个礼物", "同事要走了 想送她点东西", "给闺蜜挑个生日礼物",
    "想送妹妹一支口红", "想送老公一瓶香水", "给奶奶买个面霜当礼物", "谢谢孩子的老师 送点什么",
    "给男朋友挑个礼物",
]  # fmt: skip
FACTS = [
    "她皮肤很干", "她是敏感肌", "她是油皮", "性格比较文静", "平时爱喝茶", "她天天在户外晒", "她手很干",
    "怕麻烦",
    "不知道什么肤质", "要拿得出手", "再搭一样吧", "挑两样", "会不会踩雷", "三十出头", "喜欢花香",
]  # fmt: skip
LIMITS = ["{}以内", "限额{}", "别超过{}", "预算就{}块", "再搭一样凑到{}", "最多{}"]


@pytest.mark.parametrize("seed", range(40))
async def test_no_pick_or_pair_is_over_his_limit_and_none_stays_without_grounds(shopper, seed):
    chance = random.Random(seed)
    limit = chance.choice([80, 120, 200, 350, 600, 1000])
    turns = chance.sample(FACTS, 3)
    turns.insert(limited := chance.randrange(4), chance.choice(LIMITS).format(limit))
    await shopper.say(chance.choice(OPENINGS))
    for number, said in enumerate(turns):
        reply = await shopper.say(said)
        prices, message = [card["price"] for card in reply["products"]], reply["message"]
        if number >= limited:
            assert (sum(prices) if "一起送" in message else max(prices, default=0)) <= limit, turns
        if "还是" in message:
            assert re.search("还是[^。]*：(资料标注|标题写着|介绍写着|成分表里有)", message), turns


@pytest.mark.parametrize("seed", range(30))
async def test_what_he_tells_of_her_skin_outranks_the_tie_and_the_occasion(shopper, demo, seed):
    chance = random.Random(seed)
    told, suits = chance.choice(
        [
            ("她是敏感肌", lambda product: product.sensitive),
            ("她皮肤很干", lambda product: "dry" in product.skin_types and "轻盈" not in product.description),
            ("她是油皮", lambda product: "oily" in product.skin_types),
        ]
    )
    turns = [told, chance.choice(["200以内", "五百左右", "预算一千", "要拿得出手", "会不会踩雷"])]
    chance.shuffle(turns)
    reply = await shopper.say(chance.choice(OPENINGS[:4]), *turns)
    assert suits((await demo.shop().catalog()).get(first(reply)["id"])), turns


async def test_her_taste_outranks_what_is_sold_for_men(shopper):
    assert "茶" in first(await shopper.say("想送老公一瓶香水", "他平时爱喝茶 不要甜的"))["name"]


async def test_a_schoolboy_with_spots_is_given_no_acid(shopper):
    assert "温和" in first(await shopper.say("儿子上初二，脑门长痘，想给他买个洗脸的"))["name"]


@pytest.mark.parametrize("text", ["伴娘礼 四份 每份一百左右", "七夕送啥 直男 在线等"])
async def test_the_gift_is_not_taken_for_the_givers_own(shopper, text):
    slots = (await shopper.say(text))["slots"]
    assert slots["gift"] and slots.keys().isdisjoint(("men", "situations"))


async def test_how_to_use_it_is_answered_as_for_any_card(shopper):
    assert "用法" in (await shopper.say("给奶奶买个面霜当礼物", "怎么用你写一下，我抄给她"))["message"]
