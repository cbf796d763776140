"""Whoever cannot name what she needs is told where to begin, and each later turn refines that."""

import pytest

from daogou.language.knowledge.lore import lore_of
from daogou.language.knowledge.situations import situations
from daogou.language.lexicon.vocabulary import CATEGORIES
from tests.support.shoppers import ids


async def products(demo, reply):
    return list(map((await demo.shop().catalog()).get, ids(reply)))


async def kinds(demo, reply):
    return [product.subtype or product.category for product in await products(demo, reply)]


def test_each_pick_is_of_a_kind_and_each_taste_is_known():
    picks = [pick for situation in situations() for pick in situation.picks]
    assert all(pick["category"] in CATEGORIES or "keywords" in pick for pick in picks)
    assert [taste for pick in picks for taste in pick.get("tastes", ()) if not lore_of("tastes", taste)] == []


@pytest.mark.parametrize(
    "story, first, said",
    [
        ("下周三面试 脸上要准备点啥", "lipstick", "职场妆"),
        ("本人男 周日相亲 买点啥", "cleanser", "男生"),
        ("降温了是不是该换点什么用", "cream", "面霜"),
        ("今天被骂了 心情不好 想买点东西", "perfume", "辛苦了"),
        ("我六十二了 想学化妆", "lipstick", "不晚"),
    ],
)
async def test_the_first_card_and_the_advice_fit_who_she_is_and_the_occasion(
    shopper, demo, story, first, said
):
    reply = await shopper.say(story)
    assert (await kinds(demo, reply))[0] == first and 2 <= len(ids(reply)) <= 4
    assert said in reply["message"] and reply["message"].endswith("？") and "category" not in reply["slots"]


async def test_a_later_wish_outweighs_the_occasion(shopper, demo):
    reply = await shopper.say("下周三面试 脸上要准备点啥", "以前都是粉色系 现在想酷一点")
    assert "eyeliner" in await kinds(demo, reply) and "lip_color" not in reply["slots"]


async def test_no_reply_repeats_the_advice(shopper):
    first = await shopper.say("想买点护肤的 又不知道买啥")
    second = await shopper.say("平时就清水洗洗")
    assert "三步就够" in first["message"] and "三步就够" not in second["message"] and ids(second)


async def test_what_she_owns_is_left_out_until_she_asks_for_it(shopper, demo):
    reply = await shopper.say("想买点护肤的 又不知道买啥", "洗面奶家里有了")
    assert ids(reply) and "cleanser" not in await kinds(demo, reply)
    assert set(await kinds(demo, await shopper.say("还是看看洗面奶吧"))) == {"cleanser"}


async def test_a_tapped_answer_refines_the_same_few(shopper, demo):
    before = await shopper.say("想买点护肤的 又不知道买啥")
    oily = next(button["tap"] for button in before["buttons"] if button["label"] == "油皮")
    found = await products(demo, await shopper.send(tap=oily))
    assert len({each.category for each in found}) == 3 and all("oily" in each.skin_types for each in found)


async def test_before_an_occasion_a_mark_is_covered_rather_than_faded(shopper, demo):
    reply = await shopper.say("下周三面试 脸上要准备点啥", "脸上有几个痘印")
    assert (await kinds(demo, reply))[0] == "concealer"


async def test_asked_for_one_the_guide_names_the_one_that_it_put_first(shopper):
    first = ids(await shopper.say("下周三面试 脸上要准备点啥"))[0]
    assert ids(await shopper.say("你帮我定一个吧")) == [first]


async def test_her_age_is_no_answer_to_the_question_of_a_budget(shopper):
    reply = await shopper.say("下周三面试 脸上要准备点啥", "26，平时不怎么打扮")
    assert reply["slots"]["age"] == 26 and "price_max" not in reply["slots"]


async def test_whether_she_needs_it_is_answered_before_the_cards(shopper, demo):
    reply = await shopper.say("高中生有必要用护肤品吗")
    assert reply["message"].startswith("可以用") and "cleanser" in await kinds(demo, reply)


async def test_a_question_beside_her_needs_is_answered(shopper):
    reply = await shopper.say("想买支眉笔 从来没画过 给我推荐下 顺便教教我怎么画")
    assert "眉峰" in reply["message"] and ids(reply)


async def test_what_the_shop_lacks_does_not_block_her_next_need(shopper):
    assert ids(await shopper.say("有化妆包吗", "那算了 我油皮 想控油"))


@pytest.mark.parametrize("text", ["三亚五天四晚旅游攻略", "面试常见问题有哪些"])
async def test_an_occasion_alone_is_not_shopping(shopper, text):
    assert not ids(await shopper.say(text))


async def test_a_raise_with_no_budget_starts_from_what_she_was_shown(shopper):
    total = sum(card["price"] for card in (await shopper.say("想买点护肤的 又不知道买啥"))["products"])
    assert (await shopper.say("预算再加一百"))["slots"]["price_max"] == total + 100


async def test_as_she_tells_more_of_a_trouble_what_goes_with_its_remedy_is_added(shopper, demo):
    found = await kinds(demo, await shopper.say("脸上长了好多晒斑 用点啥好", "这两年才冒出来的"))
    assert (found[0], found[-1]) == ("serum", "sunscreen")


async def test_her_own_occasion_is_no_gift(shopper):
    assert "gift" not in (await shopper.say("儿子下月办婚礼 我当婆婆的想体面一点"))["slots"]


async def test_any_two_kinds_are_put_in_order(shopper):
    assert (await shopper.say("面霜和防晒哪个先涂"))["message"].startswith("先面霜，再防晒。")


@pytest.mark.parametrize(
    "text", ["最近老被叫阿姨 才33", "男朋友生日那天我想好看点", "刚毕业 啥都不懂 室友都在护肤"]
)
async def test_the_people_in_her_story_are_not_who_she_shops_for(shopper, text):
    reply = await shopper.say(text)
    assert ids(reply) and reply["slots"].keys().isdisjoint(("gift", "men"))


async def test_turning_to_her_skin_leaves_the_makeup_behind(shopper, demo):
    assert "lip" not in await kinds(demo, await shopper.say("分手了 想变好看", "先把皮肤养好吧 有点黄有点糙"))


async def test_the_kind_that_goes_on_top_is_not_the_one_sought(shopper, demo):
    assert set(await kinds(demo, await shopper.say("防晒 后面要上粉底 不能搓泥"))) == {"sunscreen"}
