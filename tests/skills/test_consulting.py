"""A need that she cannot name, a choice among kinds, and a consultant's questions."""

from typing import get_args

import pytest

from daogou.language.knowledge.implied import implications
from daogou.language.knowledge.lore import rows_of
from daogou.language.lexicon.vocabulary import SUBJECTS, Subject
from tests.support.shoppers import ids


async def kinds(demo, reply):
    catalog = await demo.shop().catalog()
    return [catalog.get(id).category for id in ids(reply)]


def test_every_subject_has_a_label_and_every_note_a_subject():
    assert set(get_args(Subject)) == set(SUBJECTS)
    assert {row["问的是"] for row in rows_of("notes")} <= set(SUBJECTS.values())


def test_whatever_may_be_implied_has_a_meaning():
    idle = [name for name, meant in implications().items() if not (meant.slots or meant.leanings)]
    assert idle == ["同品牌"]


async def test_one_who_does_not_know_where_to_begin_gets_the_basics_and_their_total(shopper, demo):
    reply = await shopper.say("好多年没管过自己的脸了 不知道从哪开始")
    assert sorted(await kinds(demo, reply)) == ["cleanser", "moisturizer", "sunscreen"]
    assert f"共{sum(card['price'] for card in reply['products']):g}元" in reply["message"]


async def test_the_basics_keep_to_her_budget_together(shopper):
    reply = await shopper.say("好多年没管过自己的脸了 不知道从哪开始", "150以内")
    assert reply["products"] and sum(card["price"] for card in reply["products"]) <= 150


async def test_a_search_box_gets_no_basics(shopper):
    assert "各一样" not in (await shopper.say("护肤品"))["message"]


async def test_what_she_adds_chooses_among_the_kinds_that_she_asked_about(shopper, demo):
    told = await shopper.say("卸妆油、卸妆水和卸妆膏有什么区别")
    assert await kinds(demo, told) == ["remover"] * 3
    picked = await shopper.say("我是油皮 平时淡妆")
    assert len(ids(picked)) == 1 and ids(picked)[0] in ids(told) and "我会选" in picked["message"]


async def test_another_kind_ends_that_choice(shopper, demo):
    reply = await shopper.say("乳液和面霜有什么区别", "看看口红")
    assert set(await kinds(demo, reply)) == {"lip"}


async def test_asked_to_choose_the_guide_names_one_with_its_trade_off(shopper):
    shown = ids(await shopper.say("推荐面霜"))
    reply = await shopper.say("我选择困难 你直接帮我定一个")
    assert len(ids(reply)) == 1 and ids(reply)[0] in shown and "夏天略厚" in reply["message"]


@pytest.mark.parametrize(
    "question, said",
    [
        ("第一个孕妇能用吗", "问医生"),
        ("第一个一瓶能用多久", "30ml大约"),
        ("第一个会不会闷痘", "因人而异"),
        ("第一个有什么缺点", "要留意："),
        ("你是不是专挑贵的推", "不会因为贵就排前面"),
        ("第一个每毫升多少钱", "元/ml"),
    ],
)
async def test_a_question_of_a_consultant_is_answered(shopper, question, said):
    assert said in (await shopper.say("推荐保湿精华", question))["message"]


async def test_asked_of_no_card_in_particular_the_first_answers_and_nothing_is_promised(shopper):
    message = (await shopper.say("想买美白精华", "真的有效果吗"))["message"]
    assert message.startswith("第1款") and "不能保证" in message and "第2款" not in message


@pytest.mark.parametrize("story", ["脸挺油 一直清水洗", "被小孩叫阿姨了 我才26"])
async def test_a_word_of_her_story_narrows_nothing(shopper, story):
    reply = await shopper.say(story)
    assert "keywords" not in reply["slots"] and len(reply["products"]) > 1


async def test_a_floor_that_nothing_reaches_is_lowered_only_by_her(shopper):
    reply = await shopper.say("3000到4000的洗面奶")
    assert not reply["products"] and "放宽" in reply["buttons"][0]["label"]


async def test_a_brand_that_the_shop_lacks_is_still_among_her_needs(shopper):
    reply = await shopper.say("珀莱雅面霜")
    assert reply["products"] and reply["slots"]["brands"] == ["珀莱雅"]


async def test_a_denied_pregnancy_is_not_implied(shopper):
    reply = await shopper.say("想试试a醇 新手", "没怀孕 皮肤不算敏感")
    assert "pregnancy" not in reply["slots"] and reply["products"]


async def test_no_dearer_is_not_read_as_dearer(shopper):
    reply = await shopper.say("推荐面霜", "第二个有类似的吗 别比它贵")
    assert "price_min" not in reply["slots"] and "高于" not in reply["message"]


async def test_shop_talk_after_a_bare_request_is_still_shop_talk(shopper):
    assert (await shopper.say("推荐几款粉底液", "具体哪天发货"))["intent"] in ("faq", "order_status")
