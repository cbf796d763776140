from dataclasses import asdict

import pytest

from daogou.language.lexicon.scanner import Lexicon
from daogou.language.reader import read
from daogou.language.reading import Context
from tests.language.replay import LEXICON, converse


def reading_of(text, **options):
    return converse("看看粉底", text, **options)[0]


def slots_of(*turns, **options):
    return converse(*turns, **options)[1]


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("面摸 干批", {"category": "mask", "skin_type": "dry"}),
        ("fendiye", {"category": "foundation"}),
        ("mian mo", {"category": "mask"}),
        ("防哂霜", {"category": "sunscreen"}),
        ("遮瑕高的粉底", {"category": "foundation", "coverage": "full"}),
        ("脸像砂纸 要面膜", {"category": "mask", "skin_type": "dry", "concerns": ["粗糙"]}),
        (
            "枕头上全是脸蹭的油印 来个散粉",
            {"category": "powder", "subtype": "loose_powder", "skin_type": "oily"},
        ),
        ("眼 霜 400 以 内", {"category": "eye_cream", "price_max": 400}),
        ("lankou的yan shuang", {"category": "eye_cream", "brands": ["兰蔻"]}),
        ("跟兰蔻八字不合 要个精华", {"category": "serum", "exclude_brands": ["兰蔻"]}),
        ("别人都避雷兰蔻，我偏要他家精华", {"category": "serum", "brands": ["兰蔻"]}),
        ("酒精我倒不怕，就是受不了香精，化妆水", {"category": "toner", "avoid": ["fragrance"]}),
        ("能撑十个小时的气垫", {"category": "cushion", "benefits": ["long_wear"]}),
        ("淋雨以后不脱妆的气垫", {"category": "cushion", "benefits": ["waterproof"], "tastes": ["持妆"]}),
        ("同事用的兰蔻 我想要娇兰的精华", {"category": "serum", "brands": ["娇兰"]}),
        ("T区油两颊干 要气垫", {"category": "cushion", "skin_type": "combination"}),
        ("嘴巴干 想买唇膏", {"category": "lip", "keywords": ["防干裂"]}),
        ("不要哑光的粉底", {"category": "foundation", "unwanted": ["finish:matte"]}),
        ("有没有光泽感的粉底", {"category": "foundation", "finish": "dewy"}),
        ("防晒粉底液", {"category": "foundation", "benefits": ["spf"]}),
        ("精华还剩很多 想要面膜", {"category": "mask"}),
        ("一直用兰蔻 想试试娇兰的精华", {"category": "serum", "brands": ["娇兰"]}),
        ("对酒精和香精过敏 要化妆水", {"category": "toner", "avoid": ["alcohol", "fragrance"]}),
        (
            "我是油皮 给我妈买眼霜",
            {"category": "eye_cream", "gift": True, "tastes": ["长辈用"], "recipient": ["送长辈"]},
        ),
        (
            "给男朋友买洁面 他脸很油",
            {
                "category": "cleanser",
                "skin_type": "oily",
                "gift": True,
                "men": True,
                "concerns": ["出油"],
                "recipient": ["送爱人"],
            },
        ),
        ("孕妇能用的国货护肤品", {"group": "skincare", "pregnancy": True, "domestic": True}),
        ("推荐个护手霜", {"keywords": ["护手霜"]}),
        ("麻烦您帮忙给瞧瞧有啥好使的玻尿酸精华呗", {"category": "serum", "keywords": ["玻尿酸"]}),
    ],
)
def test_a_message_states_these_needs_and_no_others(text, slots):
    assert slots_of(text) == slots


@pytest.mark.parametrize("text", ["气垫鞋哪个牌子好", "有防晒衣吗", "伤口红肿", "金华火腿多少钱"])
def test_a_beauty_word_inside_something_else_is_no_request(text):
    reading, slots = converse(text)
    assert (reading.intent, slots) == ("out_of_scope", {})


def test_a_short_answer_follows_the_question_asked():
    assert slots_of("粉底", "中性", asked="undertone")["undertone"] == "neutral"
    assert slots_of("粉底", "中性", asked="skin_type")["skin_type"] == "normal"


def test_a_question_can_be_skipped():
    reading = reading_of("不知道", asked="skin_type")
    assert (reading.intent, reading.wants.withdrawn) == ("search", {"skin_type": None})


def test_the_shops_own_brands_and_aliases_are_understood():
    shop = Lexicon(["YUNMIAO/云杪"], {"小云瓶": "云杪精华"})
    assert slots_of("想买小云瓶", lexicon=shop) == {"category": "serum", "brands": ["YUNMIAO/云杪"]}


@pytest.mark.parametrize(
    ("text", "intent", "fields"),
    [
        ("第二个来两瓶 要02色", "buy", {"positions": (1,), "quantity": 2, "shade": "02"}),
        ("1和3哪个好", "compare", {"positions": (0, 2)}),
        ("2", "detail", {"positions": (1,)}),
        ("这款含酒精吗", "detail", {"refers_back": True, "topic": "ingredients", "stated": {}}),
        ("第一个防水吗", "detail", {"mentioned": {"benefits": ["waterproof"]}, "stated": {}}),
        ("油皮能用吗", "detail", {"subjects": ("suits",), "stated": {"skin_type": "oily"}}),
        ("雅诗兰黛小棕瓶几毫升", "detail", {"names": ("雅诗兰黛 小棕瓶",), "subjects": ("size",)}),
        ("我用DW 1W1，这款选哪个", "shade_match", {"worn": "dw 1w1", "refers_back": True}),
        ("有没有迪奥999的平替", "shade_match", {"worn": "迪奥 999", "stated": {}}),
        ("订单202611150012到哪了", "order_status", {"order_no": "202611150012"}),
        ("能开发票吗", "faq", {"topic": "invoice"}),
        ("便宜点", "cheaper", {"stated": {}}),
        (
            "先看看我的订单，再推荐个防晒",
            "order_status",
            {"also": ("search",), "stated": {"category": "sunscreen"}},
        ),
    ],
)
def test_a_reading_carries_what_its_intent_needs(text, intent, fields):
    reading = reading_of(text)
    assert reading.intent == intent
    act, also = reading.acts[0], tuple(later.intent for later in reading.acts[1:])
    found = asdict(act) | asdict(act.pointer) | {"stated": reading.wants.stated, "also": also}
    assert {name: found[name] for name in fields} == fields


@pytest.mark.parametrize(
    ("text", "cautions"),
    [
        ("用了你家面霜脸又红又肿，再推荐个舒缓的面膜", {"reaction", "discomfort"}),
        ("我容易过敏 推荐个面霜", set()),
        ("怀孕了能用这个吗", {"pregnancy"}),
        ("有湿疹用什么面霜", {"disease"}),
        ("客服让我转账", {"fraud"}),
    ],
)
def test_cautions_are_raised_whatever_the_intent(text, cautions):
    reading = reading_of(text)
    assert {*reading.health.concerns, *["fraud"] * reading.suspects_fraud} == cautions


def test_a_description_of_her_face_that_gave_no_need_is_unsure():
    reading, slots = converse("脸像刚出锅的馒头，推荐个面膜")
    assert (reading.sure, slots) == (False, {"category": "mask"})


def test_a_question_about_an_unlisted_brand_is_about_that_product():
    reading, _ = converse("蔓莎琳面膜好用吗")
    assert (reading.intent, reading.acts[0].pointer.names) == ("detail", ("蔓莎琳 面膜",))


def test_a_shade_after_a_whole_product_name_is_matched():
    reading, _ = converse("迪奥口红720的平替")
    assert (reading.intent, reading.acts[0].pointer.worn) == ("shade_match", "迪奥 口红 720")


def test_a_common_word_is_not_mended_into_one_that_sounds_like_it():
    assert converse("有赠品吗")[0].acts[0].topic == "gifts"


def test_an_unknown_name_is_left_for_the_catalog():
    reading, _ = converse("有云朵霜吗")
    assert (reading.sure, reading.acts[0].pointer.names) == (False, ("云朵霜",))


def test_a_settled_intent_decides_what_is_read():
    assert read("面膜可以天天敷吗", Context(), LEXICON).wants.stated == {}
    assert read("面膜可以天天敷吗", Context(), LEXICON, intent="search").wants.stated == {"category": "mask"}


def test_a_word_from_one_shown_name_points_at_it_unless_it_is_shop_talk():
    context = Context({"category": "serum"}, shown=("专柜正品 云朵精华", "山岚精华"), last_intent="search")
    assert read("山岚那款多少毫升", context, LEXICON).acts[0].pointer.names == ("山岚",)
    assert read("是正品吗", context, LEXICON).intent == "faq"


@pytest.mark.parametrize(
    ("text", "slots"),
    [
        ("酒精我过敏，防晒要避开这个成分", {"category": "sunscreen", "avoid": ["alcohol"]}),
        ("口红别让我看到迪奥", {"category": "lip", "exclude_brands": ["迪奥"]}),
        ("没有理由不选兰蔻，精华有哪些", {"category": "serum", "brands": ["兰蔻"]}),
        ("精华别给我推别的，就兰蔻", {"category": "serum", "brands": ["兰蔻"]}),
        ("能把眼线卸干净的卸妆水", {"category": "remover"}),
        ("315以内的精华", {"category": "serum", "price_max": 315}),
    ],
)
def test_a_negation_or_a_verb_finds_its_own_object(text, slots):
    found = slots_of(text)
    assert {name: found.get(name) for name in slots} == slots


def test_a_strange_word_left_over_makes_a_reading_unsure():
    assert reading_of("想要保湿的面霜").sure and not reading_of("想要保湿的面霜，得能过鳄梨检疫").sure


@pytest.mark.parametrize(
    ("remark", "left"),
    [
        ("兰蔻那个当我没说", {"skin_type", "price_max"}),
        ("牌子和预算都不卡了", {"skin_type"}),
        ("除了干皮，别的条件都拿掉", {"skin_type"}),
        ("那条限制撤了吧", {"skin_type", "brands"}),
    ],
)
def test_a_remark_in_a_search_withdraws_the_need_that_it_means(remark, left):
    reading, slots = converse("干皮 兰蔻精华", "五百以内", remark)
    assert (reading.intent, slots.keys()) == ("search", {"category", *left})
