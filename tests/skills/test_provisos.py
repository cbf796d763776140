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
