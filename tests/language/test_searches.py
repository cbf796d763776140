"""First messages as they are typed into a search box or a question site."""

import pytest

from daogou.language.lexicon.scanner import Lexicon
from tests.language.replay import converse, scored


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("哪些乳液是孕妈也敢用的？", "search"),
        ("假如旅行只让带一瓶香水，你会选哪瓶？", "search"),
        ("混干皮该怎么选防晒？", "search"),
        ("怎样挑一支适合自己的眼线笔？", "advice"),
        ("青禾堂面膜怎么用", "detail"),
        ("某彩妆企业宣布裁员，引发了哪些讨论？", "out_of_scope"),
        ("烟酰胺维c含片", "out_of_scope"),
        ("面霜空盒子塑料", "out_of_scope"),
    ],
)
def test_a_question_is_read_by_what_it_asks_for(text, intent):
    assert converse(text)[0].intent == intent


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("水光睡眠面膜", {"category": "mask"}),
        ("水光粉底液", {"category": "foundation", "finish": "dewy"}),
        ("cool kid唇釉", {"category": "lip"}),
        ("diorskin粉底", {"category": "foundation", "brands": {"迪奥"}}),
    ],
)
def test_a_word_of_a_name_states_no_need(text, slots):
    assert scored(converse(text)[1]) == slots


def test_a_little_known_brand_is_a_slot_only_in_a_shop_that_carries_it():
    assert scored(converse("色彩地带眼影")[1]) == {"category": "eye_makeup"}
    assert converse("wnw眼影", lexicon=Lexicon(["湿又野"]))[1]["brands"] == ["湿又野"]


@pytest.mark.parametrize("text", ["我是油皮，防晒要涂多少", "我油皮，A醇和维C能一起用吗"])
def test_her_skin_is_kept_from_a_general_question(text):
    reading, slots = converse(text)
    assert (reading.intent, slots) == ("advice", {"skin_type": "oily"})


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("大家用过的补水面膜里哪款最好？", {"category": "mask", "benefits": {"hydrating"}}),
        ("哪些护肤品的味道好闻？", {}),
        ("哪些香水能舒缓心情？", {"category": "perfume"}),
        ("有哪些不输迪奥的口红？", {"category": "lip"}),
        ("30 多岁用什么眼霜？", {"category": "eye_cream"}),
        ("我妈不怎么化妆，送她什么口红合适？", {"category": "lip"}),
        ("黑玫瑰面霜", {"category": "moisturizer"}),
    ],
)
def test_a_question_states_only_the_needs_that_it_names(text, slots):
    reading, found = converse(text)
    assert (reading.intent, scored(found)) == ("search", slots)
