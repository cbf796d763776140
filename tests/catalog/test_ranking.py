"""Ranking by what products' own words say, in a shop that has only titles."""

import random

import pytest

from daogou.catalog.products import copy_of
from daogou.catalog.search.ranking import by_count, by_points, in_order
from daogou.language.knowledge import famous, lore, steps
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.lexicon.vocabulary import SLOTS
from daogou.language.reader import read
from daogou.language.reading import Context
from tests.support.shoppers import Shopper, ids, product, stock


async def shop_of(instance, category, *titles, **fields):
    """The first sells best."""
    await stock(
        instance,
        [
            product(str(n), category=category, name=title, sales=100 - n, **fields)
            for n, title in enumerate(titles)
        ],
    )
    return Shopper(instance)


async def test_a_title_speaks_for_her_skin_or_against_it_and_the_card_says_which(instance):
    shopper = await shop_of(instance, "foundation", "倍润粉底液", "柔光粉底液", "控油粉底液")
    reply = await shopper.say("油皮粉底液")
    assert ids(reply) == ["2", "1"] and "标题写着控油" in reply["products"][0]["reason"]
    assert "标题写着倍润，未必适合油皮" in (await shopper.tap("换一批"))["products"][0]["reason"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("有SPF50的防晒吗", ["2"]),
        ("防晒喷雾", ["1"]),
        ("防晒，不要喷雾", ["0", "2"]),
        ("儿童防晒", ["3"]),
        ("防晒", ["0", "1", "2"]),
    ],
)
async def test_a_form_or_a_figure_in_a_title_is_found_refused_or_left_out(instance, text, expected):
    titles = "防晒霜SPF30", "防晒喷雾SPF30", "防晒乳 SPF 50+", "宝宝防晒霜SPF20"
    assert ids(await (await shop_of(instance, "sunscreen", *titles)).say(text)) == expected


async def test_an_ingredient_is_found_by_any_of_its_names_but_not_where_it_is_denied(instance):
    await stock(
        instance,
        [
            product("no", category="serum", description="不加香精和视黄醇。", sales=9),
            product("yes", category="serum", ingredients="水、视黄醇"),
        ],
    )
    reply = await Shopper(instance).say("A醇精华")
    assert ids(reply) == ["yes"] and "成分表里有视黄醇" in reply["products"][0]["reason"]


async def test_an_ingredient_claims_no_effect(instance):
    await stock(instance, [product("a", category="serum", ingredients="水、烟酰胺")])
    card = (await Shopper(instance).say("美白精华"))["products"][0]
    assert card["unconfirmed"] == ["提亮"] and "成分表里有烟酰胺" in card["reason"]


async def test_a_concern_leads_to_skin_care_that_claims_it_and_to_nothing_else(instance):
    await stock(
        instance,
        [
            product("glow", category="blush", name="提亮高光", benefits=["brightening"], sales=9),
            product("plain", category="serum", name="玻尿酸精华", sales=5),
            product("serum", category="serum", name="改善暗沉精华", benefits=["brightening"]),
        ],
    )
    reply = await Shopper(instance).say("脸好黄好暗沉")
    assert ids(reply) == ["serum"] and "防晒" in reply["message"]


@pytest.mark.parametrize(("text", "first"), [("混干皮乳液", "1"), ("混油皮乳液", "0")])
async def test_combination_skin_leans_one_way(instance, text, first):
    shopper = await shop_of(instance, "moisturizer", "控油乳液", "保湿乳液", skin_types=["combination"])
    assert ids(await shopper.say(text))[0] == first


async def test_taking_back_an_effect_takes_back_the_concern_behind_it(shopper):
    assert (await shopper.say("脸暗沉，想要精华"))["slots"]["concerns"] == ["暗沉"]
    assert "concerns" not in (await shopper.say("不要美白了"))["slots"]


@pytest.mark.parametrize("seed", range(5))
def test_sets_of_bits_are_ordered_as_their_members_sums_would_be(seed):
    rng, everything = random.Random(seed), (1 << 40) - 1
    weighted = [(rng.getrandbits(40), rng.randint(0, 9)) for _ in range(8)]

    def sums(groups, weights):
        totals = [sum(w for bits, w in weights if bits >> n & 1) for n in range(40)]
        assert sum(groups) == everything
        found = [{totals[n] for n in range(40) if group >> n & 1} for group in groups]
        assert found == [{total} for total in sorted(set(totals), reverse=True)]

    sums(list(in_order(everything, by_points(weighted))), weighted)
    sums(by_count(everything, [bits for bits, _ in weighted]), [(bits, 1) for bits, _ in weighted])


def test_the_tables_name_only_what_the_vocabulary_has_and_give_their_sources():
    labels = {"熟龄", "省事", "新手"} | {
        label for slot in SLOTS.values() for label in (slot.label, *slot.values.values())
    }
    names = {part for name in lore.table("needs") for part in name.split("：")}
    assert names <= labels and lore.table("features")
    assert all(row["来源"] for table in ("concerns", "steps") for row in lore.rows_of(table))
    assert all(
        each.slots["category"] in steps.usages().keys() | {"skincare_set"} for each in famous.all_famous()
    )


def test_every_famous_product_is_found_by_its_brand_and_each_of_its_names():
    lexicon = Lexicon()
    missed = [
        each.brand + word
        for each in famous.all_famous()
        for word in each.nicknames + each.after_brand
        if famous.famous_in(f"{each.brand} {word} {each.kind}", lexicon) is not each
    ]
    assert missed == []


async def test_titles_are_read_again_after_a_renaming_and_not_after_a_change_of_price(instance):
    shopper = await shop_of(instance, "foundation", "柔光粉底液", "控油粉底液")
    assert ids(await shopper.say("油皮粉底液")) == ["1", "0"]
    before = await instance.shop().catalog()
    plain, matte = copy_of(before.get("0")), copy_of(before.get("1"))
    matte.skus[0].price_fen += 100
    await stock(instance, edited=[matte])
    assert (await instance.shop().catalog()).index.from_words is before.index.from_words
    plain.name, matte.name = matte.name, plain.name
    await stock(instance, edited=[plain, matte])
    assert ids(await Shopper(instance, "another").say("油皮粉底液")) == ["0", "1"]


@pytest.mark.parametrize(
    ("category", "titles", "text", "expected"),
    [
        ("serum", ["控油精华", "祛痘精华"], "长痘用什么精华", ["1"]),
        ("serum", ["淡斑精华", "淡斑精华 淡化色斑"], "脸上长斑，要精华", ["1", "0"]),
        ("mask", ["浆果酸奶面膜", "果酸面膜"], "果酸面膜有推荐吗", ["1"]),
        ("mask", ["晒后修护面膜", "体验装面膜", "补水面膜"], "推荐个面膜", ["2"]),
        ("mask", ["舒缓面膜", "晒后修护面膜"], "晒后用什么面膜", ["1"]),
        ("mask", ["补水面膜", "火山泥面膜"], "推荐个泥膜", ["1"]),
        ("moisturizer", ["遮瑕修颜霜", "水润霜"], "推荐个面霜", ["1"]),
        ("moisturizer", ["美白霜", "温和面霜", "水润霜"], "孕妇用的面霜", ["1"]),
        ("lip", ["滋润口红 芭比粉", "枫叶色口红"], "秋冬用的口红", ["1", "0"]),
        ("lip", ["水润口红", "显白口红"], "黄黑皮适合什么口红色号", ["1", "0"]),
        ("lip", ["水润口红", "正红口红"], "过年涂什么口红色号", ["1", "0"]),
        ("lip", ["正红口红", "豆沙口红"], "上班用的口红", ["1"]),
        ("perfume", ["海洋香水 男士女士", "绅雅男士香水"], "男士清新香水", ["1"]),
    ],
)
async def test_a_page_holds_what_she_asked_for_and_stops_short_of_the_rest(
    instance, category, titles, text, expected
):
    assert ids(await (await shop_of(instance, category, *titles)).say(text)) == expected


async def test_one_listing_in_several_shades_does_not_fill_the_page(instance):
    shades = [f"小细管丝绒雾面持久显色唇膏 生日礼物 {n}号" for n in range(4)]
    shopper = await shop_of(instance, "lip", *shades, "水润唇膏")
    assert ids(await shopper.say("口红"))[:2] == ["0", "4"]


async def test_words_of_a_long_title_in_an_open_question_name_no_product(instance):
    titles = "水润持久唇膏", "轻妆淡唇男士淡色变色润唇膏唇彩不浮夸保湿较防水男生唇膏裸色彩妆"
    reply = await (await shop_of(instance, "lip", *titles)).say("有什么适合高中生的淡色口红？")
    assert reply["intent"] == "search"


def kinds(reply):
    return [card["category"] for card in reply["products"]]


async def test_a_vague_wish_for_skin_care_gets_basics_of_several_kinds(instance, shopper):
    reply, catalog = await shopper.say("想买点护肤品"), await instance.shop().catalog()
    assert kinds(reply) == ["moisturizer", "cleanser", "sunscreen"]
    facts = {fact for id in ids(reply) for fact in catalog.get(id).contains + catalog.get(id).benefits}
    assert not facts & {"acids", "retinol", "acne", "anti_aging"}


@pytest.mark.parametrize(
    ("text", "most"),
    [("送15岁的侄女生日礼物", 300), ("给上初中的女儿买个礼物", 300), ("送妈妈的生日礼物", 600)],
)
async def test_a_gift_with_no_budget_costs_what_one_would_spend(shopper, text, most):
    prices = [card["price"] for card in (await shopper.say(text))["products"]]
    assert prices and max(prices) <= most


async def test_a_brown_mark_gets_brightening_and_no_acne_care(instance, shopper):
    reply, catalog = await shopper.say("褐色痘印"), await instance.shop().catalog()
    assert "brightening" in catalog.get(ids(reply)[0]).benefits
    assert all("acne" not in catalog.get(id).benefits for id in ids(reply))


@pytest.mark.parametrize(
    ("text", "allowed"),
    [
        ("嘴角和脸颊爆皮", {"moisturizer", "serum", "mask", "toner"}),
        ("嘴上用的", {"lip"}),
        ("抹脸油", {"moisturizer"}),
        ("去皱纹用什么化妆品好", {"serum", "moisturizer", "skincare_set", "toner", "mask"}),
        ("熬夜有黑眼圈，买点什么", {"eye_cream"}),
        ("鼻子上总是脱妆怎么办", {"foundation", "powder", "cushion", "primer"}),
    ],
)
async def test_her_words_choose_the_kinds_of_product(shopper, text, allowed):
    shown = kinds(await shopper.say(text))
    assert shown and set(shown) <= allowed


LISTINGS = {
    "range": ("圣罗兰", "lip", "圣罗兰方管1966小金条416唇膏生日礼物女 小黑条302#豆沙"),
    "shade": ("圣罗兰", "lip", "圣罗兰方管1966小金条416唇膏生日礼物女 方管1966#红棕"),
    "near": ("卡姿兰", "foundation", "卡姿兰粉底液遮瑕保湿持久不脱妆混油皮干皮官方正品"),
    "own": ("圣罗兰", "foundation", "YSL恒颜无瑕恒久粉底液自然哑光遮瑕持妆"),
    "refill": ("植村秀", "eye_makeup", "植村秀自动砍刀眉笔替换芯笔芯双头设计快速方便"),
    "pencil": ("植村秀", "eye_makeup", "植村秀自动砍刀眉笔便携版双头妆效自然眉妆"),
    "other_sunscreen": ("雅漾", "sunscreen", "雅漾清爽防晒乳SPF50"),
    "makers_sunscreen": ("兰蔻", "sunscreen", "兰蔻轻呼吸防护露"),
}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("圣罗兰口红1966", "shade"),
        ("圣罗兰粉底液", "own"),
        ("植村秀砍刀眉笔", "pencil"),
        ("兰蔻小白管防晒", "makers_sunscreen"),
    ],
)
async def test_a_brand_and_a_few_words_find_that_brands_own_thing(instance, text, expected):
    listed = enumerate(LISTINGS.items())
    goods = [product(id, brand=b, category=c, name=name, sales=99 - n) for n, (id, (b, c, name)) in listed]
    await stock(instance, goods)
    assert ids(await Shopper(instance).say(text)) == [expected]


async def test_words_typed_as_into_a_search_box_are_looked_for_in_titles(instance):
    others = [f"眼线笔{n}号" for n in range(30)]
    shopper = await shop_of(instance, "eye_makeup", *others, "极细眼线笔")
    assert ids(await shopper.say("极细 眼线"))[0] == "30"


async def test_a_childs_cream_stands_in_for_the_lotion_that_the_shop_lacks(instance):
    await stock(
        instance,
        [
            product("adult", category="moisturizer", subtype="lotion", name="美白乳液", sales=9),
            product("child", category="moisturizer", subtype="cream", name="儿童面霜"),
        ],
    )
    reply = await Shopper(instance).say("宝宝用的乳液")
    assert ids(reply) == ["child"] and "没有儿童的乳液" in reply["message"]


async def test_advice_on_a_trouble_shows_another_kind_where_the_shop_lacks_hers(instance):
    shopper = await shop_of(instance, "toner", "控油爽肤水", "滋润爽肤水")
    assert ids(await shopper.say("脸上干燥起皮怎么办，敷面膜真的有用吗？")) == ["1"]


async def test_she_is_told_when_only_mens_products_are_left(instance):
    await stock(instance, [product("his", category="foundation", traits=["men"])])
    assert "都是男士款" in (await Shopper(instance).say("粉底液"))["message"]
    assert "都是男士款" not in (await Shopper(instance).say("男士粉底液"))["message"]


async def test_an_ingredient_before_the_word_for_water_asks_for_a_toner_unless_it_is_drunk(instance):
    shopper = await shop_of(instance, "toner", "控油爽肤水", "芦荟爽肤水")
    assert not ids(await shopper.say("我想喝蜂蜜水"))
    assert ids(await shopper.say("芦荟水")) == ["1"]
    assert ids(await shopper.say("芦荟水湿敷")) == ["1"]


async def test_a_line_that_reads_as_an_everyday_word_is_found_beside_its_brand(instance):
    titles = "涌泉柔肤乳", "时光锁紧致柔肤乳液"
    shopper = await shop_of(instance, "moisturizer", *titles, brand="欧珀莱")
    assert ids(await shopper.say("欧珀莱时光乳液女")) == ["1"]


async def test_a_shade_number_picks_one_of_the_listings_that_share_a_name(instance):
    titles = "露华浓丽采唇膏 #051 正红", "露华浓丽采唇膏 225/017/044 多色 #044", "露华浓丽采唇膏 #017 豆沙"
    shopper = await shop_of(instance, "lip", *titles, brand="露华浓")
    assert ids(await shopper.say("露华浓丽采唇膏017")) == ["2"]


async def test_a_name_with_its_kind_is_not_the_set_that_holds_it(instance):
    await stock(
        instance,
        [
            product("set", category="skincare_set", brand="兰芝", name="兰芝水酷套装 水酷眼霜+精华", sales=9),
            product("one", category="eye_cream", brand="兰芝", name="兰芝水酷凝肌眼霜"),
        ],
    )
    assert ids(await Shopper(instance).say("兰芝水酷眼霜")) == ["one"]


async def test_a_brands_creams_do_not_stand_in_for_a_tool_that_it_lacks(instance):
    shopper = await shop_of(instance, "moisturizer", "资生堂面霜", brand="资生堂")
    assert not ids(await shopper.say("资生堂睫毛夹"))


async def test_her_words_are_looked_for_in_descriptions(instance):
    plain = [product(str(n), category="remover", name=f"卸妆油{n}", sales=50 + n) for n in range(30)]
    await stock(instance, [*plain, product("it", category="remover", description="带柚子清香")])
    assert ids(await Shopper(instance).say("想要柚子味儿的卸妆"))[0] == "it"


@pytest.mark.parametrize(
    ("text", "stated", "unstated"),
    [
        ("带小孩没时间护肤，推荐个面霜", {"category": "moisturizer"}, "keywords"),
        ("生完宝宝脸上长斑", {"concerns": ["色斑"]}, "keywords"),
        ("带宝宝去海边用什么防晒", {"keywords": ["儿童"]}, "gift"),
        ("嘴没颜色", {"category": "lip"}, "keywords"),
        ("用皂基的洗完脸干，想换个洗面奶", {"distastes": ["皂基"]}, "keywords"),
        (
            "用烟酰胺会泛红，想要个美白精华",
            {"avoid": ["niacinamide"], "benefits": ["brightening"]},
            "concerns",
        ),
        ("用A醇会脱皮，有别的抗老精华吗", {"avoid": ["retinol"]}, "keywords"),
        ("水杨酸就是祛痘的，来个精华看看", {"keywords": ["水杨酸"]}, "avoid"),
        ("晒黑了用什么防晒", {"tastes": ["户外"]}, "benefits"),
        ("化妆包里带什么护肤品", {"group": "skincare"}, "keywords"),
        ("防晒霜女面部防紫外线隔离二合一", {"category": "sunscreen"}, "keywords"),
        ("想要一片一片的面膜", {"subtype": "sheet_mask"}, "keywords"),
        ("奶奶八十了，给她买个面霜", {"age": 80}, "price_max"),
        ("祛痘肥皂", {"keywords": ["皂"]}, "gift"),
        ("9.9包邮口红", {"price_max": 9.9}, "price_min"),
        ("500元价位的香水", {"price_min": 400, "price_max": 600}, "age"),
        ("千元粉底液", {"price_min": 800, "price_max": 1200}, "age"),
    ],
)
def test_what_she_asks_for_is_told_from_what_she_only_mentions(text, stated, unstated):
    slots = read(text, Context(), Lexicon()).wants.stated
    assert stated.items() <= slots.items() and unstated not in slots


async def test_a_large_gift_is_near_its_budget_though_no_set_is(instance):
    await stock(
        instance,
        [
            product("set", 300, "skincare_set", name="水乳礼盒", sales=9),
            product("cream", 880, "moisturizer"),
            product("cleanser", 900, "cleanser", sales=9),
        ],
    )
    shopper = Shopper(instance)
    assert ids(await shopper.say("送女朋友护肤品，一千上下")) == ["cream"]
    assert ids(await shopper.tap("换一批")) == ["set"]


async def test_an_ample_budget_leads_with_its_class_and_a_thrifty_one_with_the_cheap(instance):
    prices = {"mid": 180, "low": 50, "high": 900}
    await stock(instance, [product(id, yuan, "mask", sales=9 * (id == "mid")) for id, yuan in prices.items()])
    assert ids(await Shopper(instance).say("预算两千买面膜"))[0] == "high"
    assert ids(await Shopper(instance, "other").say("平价面膜"))[0] == "low"


async def test_a_concern_is_also_served_by_its_benefit_with_an_ingredient_for_it(instance):
    await stock(
        instance,
        [
            product("names", category="serum", benefits=["acne"], description="针对闭口"),
            product("holds", category="serum", benefits=["acne"], ingredients="水、水杨酸", sales=5),
            product("neither", category="serum", benefits=["acne"], sales=9),
        ],
    )
    assert ids(await Shopper(instance).say("闭口")) == ["names", "holds"]


async def test_a_light_cream_leads_for_oily_skin_and_a_rich_one_is_left_out(instance):
    suits = {"category": "moisturizer", "subtype": "cream"}
    await stock(
        instance,
        [
            product("rich", name="柔润面霜", texture="rich", sales=9, **suits),
            product("plain", name="四季面霜", sales=5, **suits),
            product("light", name="水润霜", texture="light", **suits),
        ],
    )
    assert ids(await Shopper(instance).say("油皮冬天用的面霜")) == ["light", "plain"]


async def test_a_box_of_lipsticks_leads_only_when_she_asks_for_one(instance):
    shopper = await shop_of(instance, "lip", "皮箱口红套装", "丝绒口红", subtype="lipstick")
    assert ids(await shopper.say("口红")) == ["1", "0"]
    assert ids(await shopper.say("口红礼盒")) == ["0", "1"]


async def test_a_line_is_shown_in_its_other_kinds_where_the_brand_has_no_set(instance):
    await stock(
        instance,
        [
            product("set", category="skincare_set", brand="倩碧", name="倩碧护肤套装"),
            product("line", category="serum", brand="兰蔻", name="兰蔻小黑瓶精华肌底液"),
            product("other", category="serum", brand="兰蔻", name="兰蔻淡斑精华"),
        ],
    )
    reply = await Shopper(instance).say("兰蔻小黑瓶套装")
    assert ids(reply) == ["line"] and "没有兰蔻的护肤套装" in reply["message"]
