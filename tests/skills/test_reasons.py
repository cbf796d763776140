"""Questions about a product on her screen: a verdict first, then what its own data says."""

import re

import pytest

from tests.support.shoppers import Shopper, ids, product, stock


async def told(shopper, *turns):
    return (await shopper.say(*turns))["message"]


@pytest.mark.parametrize(
    "search, question, opening",
    [
        ("推荐面霜", "第一个能涂脖子吗", "能，"),
        ("视黄醇晚霜", "第一个能涂眼周吗", "不建议"),
        ("推荐洗面奶", "多洗几次有用吗", "没用"),
        ("抗皱眼霜", "真能把皱纹去掉吗", "去不掉"),
        ("紧致精华", "那不如攒钱做医美咯", "想明显改善"),
        ("推荐面霜", "颈部搽一点可不可以", "能，"),
        ("补水面膜", "一个礼拜贴几回", "不用天天敷"),
        ("推荐防晒", "得提前多长时间抹", "出门前15分钟"),
    ],
)
async def test_her_own_words_get_their_own_answer_first(shopper, search, question, opening):
    assert (await told(shopper, search, question)).startswith(opening)


async def test_asked_why_it_works_the_guide_names_the_ingredient(shopper):
    assert "水杨酸常用来" in await told(shopper, "下巴长闭口用什么精华", "第一个为什么有用")


async def test_an_ingredient_licenses_no_claim(instance):
    await stock(instance, [product("a", category="serum", name="甲精华", ingredients="水、烟酰胺")])
    assert "匀净" not in await told(Shopper(instance, "o1"), "看看精华", "为什么推荐它")


async def test_a_scent_bought_unsmelled_comes_with_its_sizes_and_the_shops_word_on_returns(shopper):
    message = await told(shopper, "推荐香水", "没闻过 怕盲买翻车")
    assert "未拆封" in message and "种规格" in message


async def test_a_price_is_weighed_against_the_cheaper_card_that_fits_as_well(shopper):
    message = await told(shopper, "推荐保湿精华", "第一个值这个价吗")
    assert "想省钱选" in message and "玻尿酸原液（39元）" in message


async def test_a_no_comes_with_the_card_that_does_better(instance):
    reviews = {"甲": "很滋润；夏天觉得闷。", "乙": "一整天不闷。"}
    creams = [
        product(name, category="moisturizer", name=f"{name}面霜", review_summary=review, sales=sales)
        for sales, (name, review) in zip((9, 1), reviews.items(), strict=True)
    ]
    await stock(instance, creams)
    message = await told(Shopper(instance, "o1"), "看看面霜", "第一个会不会闷痘")
    assert message.startswith("甲面霜：可能会闷") and "第2款乙面霜" in message.partition("更对路")[0]


async def test_what_the_listing_does_not_say_is_said_to_be_unknown_and_staff_are_offered(instance):
    await stock(instance, [product("a", category="sunscreen", name="甲防晒")])
    reply = await Shopper(instance, "o1").say("看看防晒", "这个会搓泥吗")
    assert "资料没有注明" in reply["message"] and "联系人工客服" in [b["label"] for b in reply["buttons"]]


async def test_asked_again_in_other_words_the_guide_does_not_only_repeat_itself(shopper):
    first = await told(shopper, "推荐面霜", "第一个有什么缺点")
    assert await told(shopper, "它还有啥毛病") != first


async def test_one_who_assents_to_the_pick_is_a_tap_from_buying_it(shopper):
    picked = ids(await shopper.say("推荐面霜", "你帮我定一个吧"))
    reply = await shopper.say("好的谢谢")
    assert reply["buttons"][0]["label"] == "就要这款" and picked[0] in str(reply["buttons"][0])


async def test_a_wish_in_the_words_of_a_doubt_still_narrows_the_search(shopper):
    assert (await shopper.say("推荐散粉", "不带闪 别假白"))["trace"]["tools"] == ["search_products"]


@pytest.mark.parametrize(
    "question",
    [
        "为什么推荐第一个",
        "你帮我定一个",
        "真的有用吗",
        "值这个价吗",
        "油皮能用吗",
        "会不会闷痘",
        "这牌子没听过啊",
    ],
)
async def test_an_answer_fits_a_phone_and_says_nothing_twice(shopper, question):
    message = await told(shopper, "油皮保湿精华", question)
    clauses = [each for each in re.split("[，：；。“”]", message) if len(each) > 3]
    assert len(message) <= 112 and len(clauses) == len(set(clauses)) and "常用来" not in message


async def test_a_reassurance_for_its_kind_gives_way_to_what_its_buyers_say(instance):
    await stock(instance, [product("a", category="cleanser", name="甲洁面", review_summary="洗完紧绷。")])
    message = await told(Shopper(instance, "o1"), "看看洗面奶", "会不会越洗越干")
    assert "发干" in message and "正常用不会" not in message


@pytest.mark.parametrize("question, said", [("是氨基酸的吗", "氨基酸类"), ("是按压的还是挖的", "商品图")])
async def test_what_no_field_holds_is_read_from_its_list_or_left_to_its_pictures(shopper, question, said):
    assert said in await told(shopper, "敏感肌洗面奶", f"第一个{question}")


async def test_a_word_in_its_title_does_not_make_it_fit_for_her_skin(instance):
    await stock(instance, [product("a", category="moisturizer", name="甲滋润面霜")])
    message = await told(Shopper(instance, "o1"), "看看面霜", "这个干皮能用吗")
    assert "没有注明“干皮”" in message and "标题写着滋润" in message
