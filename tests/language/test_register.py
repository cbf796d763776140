"""The way people write to a shop and to a search box."""

import pytest

from tests.language.replay import converse


@pytest.mark.parametrize(
    ("text", "category"),
    [
        ("珀莱雅面霜官方旗舰店官网", "moisturizer"),
        ("兰蔻粉底液小样", "foundation"),
        ("珂润洗面奶150ml", "cleanser"),
        ("青禾堂气垫", "cushion"),
        ("林大夫面膜", "mask"),
        ("雪芙妮隔离霜防晒遮瑕二合一", "primer"),
        ("不要太香的面霜", "moisturizer"),
    ],
)
def test_a_listings_title_is_a_search(text, category):
    reading, slots = converse(text)
    assert (reading.intent, slots["category"]) == ("search", category)
    assert not {"官方", "旗舰店", "官网"} & set(slots.get("keywords", ()))


@pytest.mark.parametrize("text", ["救生气垫", "防晒衣旗舰店", "车载香水", "推荐个耳机", "这个手机有货吗"])
@pytest.mark.parametrize("before", [(), ("推荐几款粉底液",)])
def test_other_goods_are_turned_away(before, text):
    reading, _ = converse(*before, text)
    assert (reading.intent, reading.sure) == ("out_of_scope", True)


@pytest.mark.parametrize(
    ("text", "intent", "topic"),
    [
        ("寄到佛山啥时候能到", "faq", "dispatch"),
        ("运费险咋还没到账", "faq", "freight_insurance"),
        ("那麻烦快点哈", "order_status", "urge"),
        ("买4盒送2盒不", "faq", "offers"),
        ("再便宜8块嘛", "faq", "offers"),
        ("下单给送雨伞不", "faq", "gifts"),
        ("晒图给返现不", "faq", "cashback"),
        ("你们家下回几时上新", "faq", "restock"),
        ("可别给我走韵达", "faq", "carrier"),
        ("你们这效率我真是醉了", "human", "complaint"),
    ],
)
def test_shop_chat_is_read_and_leaves_her_needs_alone(text, intent, topic):
    reading, slots = converse("推荐几款粉底液", text)
    assert (reading.intent, reading.acts[0].topic, slots) == (intent, topic, {"category": "foundation"})


@pytest.mark.parametrize(("mixed", "plain"), [("油pi粉底", "油皮粉底"), ("保shi的mian霜", "保湿的面霜")])
def test_pinyin_may_stand_for_one_character(mixed, plain):
    assert converse(mixed)[1] == converse(plain)[1]


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("有哪些容易被忽视的卸妆误区？", "advice"),
        ("有哪些带舒缓作用的面霜？", "search"),
        ("粉底液放久了会影响持妆吗？", "advice"),
        ("为什么大家都推荐的面膜我用着没感觉？", "advice"),
        ("你用过最省心的防晒是什么？", "search"),
        ("某品牌面霜被曝抽检不合格，会带来哪些影响？", "out_of_scope"),
    ],
)
def test_a_question_of_knowledge_or_of_the_news_is_no_search(text, intent):
    assert converse(text)[0].intent == intent


@pytest.mark.parametrize(
    ("text", "intent"),
    [
        ("第二件9块9怎么拍", "faq"),
        ("价格有点高", "cheaper"),
        ("它里面有香精没", "detail"),
        ("东西不太对，转人工", "human"),
    ],
)
def test_words_of_a_need_or_a_position_may_state_none(text, intent):
    reading, slots = converse("推荐几款粉底液", text)
    assert (reading.intent, slots) == (intent, {"category": "foundation"})


@pytest.mark.parametrize("text", ["小麦胚芽面霜", "沙漠玫瑰面霜", "黑人头面霜", "嘴唇干得起皮，顺便看看面霜"])
def test_a_word_for_skin_that_is_said_of_something_else_describes_nobody(text):
    assert not converse(text)[1].keys() & {"skin_type", "depth", "undertone"}


@pytest.mark.parametrize("text", ["雷点是水光", "最烦水光了", "水光是雷区"])
def test_a_dislike_is_no_wish(text):
    assert "finish" not in converse("推荐几款粉底液", text)[1]
