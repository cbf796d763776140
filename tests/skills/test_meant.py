import pytest


def bought(reply):
    return [item["name"] for item in (reply.get("cart") or reply.get("checkout") or {"items": []})["items"]]


@pytest.mark.parametrize("text", ["这两个都加购物车", "就这俩 加购", "这些加购物车"])
async def test_she_takes_all_the_cards_on_her_screen(shopper, text):
    cards = (await shopper.say("控油洗面奶"))["products"]
    assert len(cards) == 2
    assert bought(await shopper.say(text)) == [card["name"] for card in cards]


@pytest.mark.parametrize("text", ["三个都加购物车", "这仨加购", "这两个里挑一个加购物车"])
async def test_a_count_that_is_not_of_her_cards_never_takes_them_all(shopper, text):
    await shopper.say("控油洗面奶")
    assert len(bought(await shopper.say(text))) < 2


@pytest.mark.parametrize("text", ["今天不买 就看看", "先不下单 就问问"])
async def test_a_refusal_leaves_a_routine_out_of_her_cart(shopper, text):
    assert "routine" in await shopper.say("帮我配一套护肤品")
    assert bought(await shopper.say(text)) == []


async def test_having_run_out_keeps_her_search_for_another_kind(shopper):
    reply = await shopper.say("想买面霜", "最近用完了，想看看保湿的爽肤水")
    assert reply["slots"]["category"] == "toner" and reply["products"]


async def test_money_from_her_mother_is_no_gift_for_her_mother(shopper):
    slots = (await shopper.say("痘痘肌 想买洗面奶 我妈只给两百"))["slots"]
    assert slots["price_max"] == 200 and "gift" not in slots


@pytest.mark.parametrize("text", ["有SPF50的防晒吗", "有spf30的防晒霜吗"])
async def test_asking_whether_the_shop_has_a_kind_is_a_search(shopper, text):
    reply = await shopper.say(text)
    assert reply["intent"] == "search" and reply["products"]
