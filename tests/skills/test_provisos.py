"""What she attaches to a kind of product: refusals, indifference and worries."""

import pytest

from tests.support.shoppers import Shopper, ids, product, stock


@pytest.mark.parametrize("text", ["面霜 不要乳木果油", "想买面霜 乳木果我用不了"])
async def test_a_refused_ingredient_is_kept_out_under_any_name(instance, text):
    lists = {"a": "水、牛油果树果脂", "b": "Aqua, Butyrospermum Parkii Butter", "c": "水、甘油"}
    await stock(
        instance, [product(id, category="moisturizer", ingredients=each) for id, each in lists.items()]
    )
    reply = await Shopper(instance).say(text)
    assert ids(reply) == ["c"] and "tastes" not in reply["slots"]


async def test_asking_for_an_ingredient_refuses_nothing(shopper):
    assert "distastes" not in (await shopper.say("有没有燕麦的面霜"))["slots"]


@pytest.mark.parametrize(
    ("turns", "category", "refused"),
    [
        (["修护精华", "精华油不要"], "serum", ["精华油"]),
        (["口红 不要唇釉"], "lip", ["唇釉"]),
        (["防晒霜不要喷雾"], "sunscreen", ["喷雾"]),
        (["烟酰胺不耐受的精华"], "serum", None),
        (["能卸防晒的洗面奶", "不化妆 防晒是不防水的那种"], "cleanser", None),
        (["粉底液", "遮瑕稍微有点就行"], "foundation", None),
    ],
)
async def test_the_kind_that_she_came_for_stands(shopper, turns, category, refused):
    reply = [await shopper.say(text) for text in turns][-1]
    assert reply["products"] and reply["slots"]["category"] == category
    assert reply["slots"].get("distastes") == refused


async def test_what_she_does_not_mind_is_no_wish(shopper):
    await shopper.say("香水")
    assert "tastes" not in (await shopper.say("留香短点无所谓"))["slots"]


async def test_a_worry_puts_the_praised_first_and_drops_the_blamed(instance):
    reviews = {"a": "略微泛白。", "b": "", "c": "清爽不泛白；不防水。"}
    await stock(
        instance, [product(id, category="sunscreen", review_summary=each) for id, each in reviews.items()]
    )
    reply = await Shopper(instance).say("想买防晒 别泛白")
    assert ids(reply) == ["c", "b"] and "第1款买家说“清爽不泛白”" in reply["message"]


async def test_a_feared_fault_starts_no_return(shopper):
    await shopper.say("睫毛膏")
    reply = await shopper.say("戴隐形 别掉渣")
    assert reply["intent"] == "search" and "纤维" in reply["message"]


async def test_a_budget_can_be_eased_without_a_figure(shopper):
    await shopper.say("防晒 一百块以内")
    assert (await shopper.say("价格可以放一点"))["slots"]["price_max"] == 150


@pytest.mark.parametrize(
    ("wish", "shown", "said"),
    [
        ("最好是磁吸的", ["b", "a", "c"], "第1款商家说“磁吸金属管”"),
        ("带金箔的不要", ["b", "c"], "都没提到金箔"),
        ("有没有椰子味的", ["a", "b", "c"], "“椰子味”这一点，资料里没写明"),
    ],
)
async def test_a_wish_in_her_own_words_is_answered_from_the_listings(instance, wish, shown, said):
    told = {"a": "掺了金箔。", "b": "磁吸金属管。", "c": ""}
    await stock(
        instance,
        [product(id, category="lip", description=told[id], sales=9 - n) for n, id in enumerate(told)],
    )
    reply = await Shopper(instance).say("看看唇妆", wish)
    assert ids(reply) == shown and said in reply["message"]


@pytest.mark.parametrize(
    ("turns", "first", "said"),
    [
        (["眉笔", "灰一点的"], "眉笔", "有色号“02 灰棕”"),
        (["下巴老长痘 用点啥", "别给我太拔干的"], "舒缓", "按“不拔干”挑，第1款"),
        (["痘是不长了 留一脸印子", "褐色的 不是坑"], "精华", "是色素"),
    ],
)
async def test_a_follow_up_says_which_card_meets_it_and_why(shopper, turns, first, said):
    reply = await shopper.say(*turns)
    assert first in reply["products"][0]["name"] and said in reply["message"]


async def test_a_budget_is_no_wish_to_look_for_in_the_listings(shopper):
    assert "worries" not in (await shopper.say("看看口红", "不要超过80"))["slots"]


async def test_a_little_over_a_hundred_is_not_two_hundred(shopper):
    reply = await shopper.say("想开始护肤 啥也不懂", "混合皮 27 坐办公室", "一百出头能搞定不")
    assert reply["slots"]["age"] == 27 and 0 < sum(card["price"] for card in reply["products"]) <= 130


async def test_no_acid_is_offered_at_fourteen(shopper, demo):
    catalog, reply = await demo.shop().catalog(), await shopper.say("我14岁 额头长痘 用点啥")
    assert ids(reply) and not any("acids" in catalog.get(id).contains for id in ids(reply))
