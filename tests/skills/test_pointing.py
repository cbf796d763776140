"""She hears about the product, shade and aspect that she asked about, or is told that there is none."""

import random

import pytest

from daogou.catalog.products import Sku
from tests.support.shoppers import Shopper, ids, labels, product, stock


def names(reply):
    return [card["name"] for card in reply["products"]]


@pytest.mark.parametrize(
    "text",
    [
        "柚啵口袋小管粉底液多少钱",
        "口袋小管多少钱",
        "柚啵家那个口袋粉底液怎么卖",
        "柚啵口代小管粉底液多少钱",
        "粉底液口袋小管什么价",
    ],
)
async def test_a_name_beats_what_is_on_her_screen(shopper, text):
    reply = await shopper.say("口红", "第一个怎么样", text)
    assert names(reply) == ["柚啵 口袋小管粉底液"] and "45元" in reply["message"]


@pytest.mark.parametrize(
    "text", ["兰蔻恒雾持妆粉底液多少钱", "芮珂缇星空闪耀粉底液多少钱", "恒雾持妆口红多少钱"]
)
async def test_a_product_that_the_shop_lacks_is_not_taken_for_a_near_one(shopper, text):
    reply = await shopper.say("粉底液", "第一个怎么样", text)
    assert reply["message"].startswith("本店没有") and "detail" not in reply


async def test_words_inside_a_name_state_no_need_and_ask_nothing(shopper):
    reply = await shopper.say("析珀烟酰胺匀亮精华多少钱")
    assert "价格" in reply["message"] and reply["slots"] == {}
    assert (await shopper.say("小蓝瓶"))["slots"] == {"category": "serum"}
    assert names(shopper.last) == ["澜汐 深澜保湿精华"]


async def test_a_kind_is_still_searched_though_a_title_holds_its_words(shopper):
    assert "推荐" in (await shopper.say("舒缓卸妆水有推荐吗"))["message"]
    assert (await shopper.say("帮我挑个清洁泥膜吧"))["intent"] == "search"
    cards = (await shopper.say("帮我挑个100到180元的清洁泥膜吧"))["products"]
    assert cards and all(100 <= card["price"] <= 180 for card in cards)


async def test_a_symptom_in_a_pasted_title_is_not_hers_but_one_after_it_is(instance):
    title = "芙薇舒缓面霜50g 孕妇可用 过敏红肿起疹子修护 正品包邮"
    await stock(instance, [product("a", name=title, brand="芙薇", category="moisturizer")])
    assert (await Shopper(instance).say(f"{title}多少钱"))["message"].endswith("100元。")
    for text in (f"用了{title}脸肿了", "用了芙薇舒缓面霜过敏红肿"):
        reply = await Shopper(instance, "o2").say(text)
        assert "医生" in reply["message"] and not reply["products"]


async def test_positions_count_in_the_table_after_a_comparison(shopper):
    cards = ids(await shopper.say("粉底液"))
    assert ids(await shopper.say("第二个和第四个对比", "第一个含酒精吗")) == [cards[1]]
    assert not (await shopper.say("第一个和第四个比呢")).get("table")


async def test_a_reply_that_never_reached_her_is_not_on_her_screen(shopper):
    seen = await shopper.say("粉底液")
    lost = await shopper.send(userInput="换一批", replyTo=seen["trace"]["id"])
    assert ids(await shopper.send(userInput="第一个多少钱", replyTo=seen["trace"]["id"])) == ids(seen)[:1]
    assert ids(await shopper.send(userInput="换一批", replyTo=shopper.last["trace"]["id"])) == ids(lost)
    assert ids(await shopper.send(userInput="第一个多少钱", replyTo="unheard-of")) == ids(lost)[:1]


async def test_a_kind_that_is_not_on_her_screen_is_not_answered_by_one_that_is(shopper):
    reply = await shopper.say("粉底液", "第一个怎么样", "口红保质期多久")
    assert all(card["category"] == "lip" for card in reply["products"])


async def test_a_jar_opens_and_is_compared_at_the_price_on_its_card(instance):
    jars = [Sku("s", 6900, "15g", size="15g"), Sku("l", 18800, "50g", size="50g")]
    await stock(instance, [product("a", skus=jars), product("b", 160), product("c", 170)])
    her = Shopper(instance)
    await her.say("150以上的粉底液")
    opened = await her.send(tap={"do": "get_product_detail", "product_id": "a"})
    assert (opened["products"][0]["price"], opened["detail"]["selectedSkuId"]) == (188, "l")
    assert (await her.say("哪个便宜"))["message"].startswith("商品b更便宜")


async def test_a_shade_is_in_stock_only_if_that_shade_is(instance):
    shades = [Sku("4", 9900, "04 暖米", "04 暖米"), Sku("5", 9900, "05 自然色", "05 自然色", quantity=0)]
    await stock(instance, [product("a", skus=shades)])
    her = Shopper(instance)
    reply = await her.say("粉底液", "05自然色有货吗")
    assert reply["message"].endswith("05 自然色暂时缺货。") and "depth" not in reply["slots"]
    assert "没找到" in (await her.say("09号色有货吗"))["message"]


async def test_one_that_she_turned_down_stays_away_until_she_starts_again(shopper):
    first = ids(await shopper.say("粉底液"))[0]
    assert first not in ids(await shopper.say("不要第一个")) + ids(await shopper.say("200以内"))
    assert first in ids(await shopper.say("重新开始", "粉底液"))


async def test_a_refused_finish_can_be_wanted_again(shopper):
    assert "不要哑光" in [tag["label"] for tag in (await shopper.say("不要哑光的口红"))["needs"]]
    slots = (await shopper.say("还是要哑光的"))["slots"]
    assert slots["finish"] == "matte" and "unwanted" not in slots


async def test_she_can_pick_two_cards_to_compare_by_tapping(shopper):
    cards = ids(await shopper.say("粉底液"))
    for label in ("对比一下", "挑两款", "第2款", "第4款"):
        await shopper.tap(label)
    assert [column["id"] for column in shopper.last["table"]["columns"]] == [cards[1], cards[3]]


async def test_a_mens_product_does_not_win_on_price(instance):
    oily = {"skin_types": ["oily"]}
    await stock(instance, [product("a", 50, traits=["men"], **oily), product("b", 90, **oily)])
    shopper = Shopper(instance)
    assert ids(await shopper.say("油皮粉底液")) == ["b"]
    reply = await shopper.send(tap={"do": "compare_products", "product_ids": ["a", "b"]})
    assert [column["id"] for column in reply["table"]["columns"] if column["best"]] == ["b"]


async def test_a_brand_that_the_shop_lacks_is_said_in_a_comparison(shopper):
    assert "本店没有兰蔻" in (await shopper.say("粉底液", "第一个和兰蔻粉底液哪个好"))["message"]


@pytest.mark.parametrize("change", ["我晒黑了", "给我妈选个色号", "我现在是小麦色"])
async def test_the_shade_that_she_wore_is_dropped_when_the_skin_is_another(shopper, change):
    reply = await shopper.say("我用黛缪拉2W1", change, "第一个选什么色号")
    assert "2W1" not in reply["message"]


async def test_the_shade_that_she_wears_survives_being_asked_what_she_meant(shopper):
    reply = await shopper.send(tap={"do": "say", "text": "黛缪拉2W1", "intent": "shade_match"})
    assert "2W1 晨曦" in reply["message"] and reply["products"]


@pytest.mark.parametrize("text", ["第一个选哪个号", "宣纸雾感粉底液我买啥色"])
async def test_asking_which_shade_of_one_product_starts_matching_it(shopper, text):
    assert (await shopper.say("粉底液", text))["intent"] == "shade_match"


async def test_a_product_named_beside_what_she_seeks_is_not_the_answer(shopper):
    assert {card["category"] for card in (await shopper.say("宣纸雾感粉底液配什么散粉"))["products"]} == {
        "powder"
    }
    reply = await shopper.say("240到260的粉底液，不要宣纸雾感粉底液")
    assert reply["products"] and "绯砚 宣纸雾感粉底液" not in names(reply)


@pytest.mark.parametrize("text", ["要绯砚的口红，别的牌子不要", "绯砚以外的口红就别推了", "口红非绯砚不用"])
async def test_refusing_every_other_brand_asks_for_this_one(shopper, text):
    assert {card["brand"] for card in (await shopper.say(text))["products"]} == {"绯砚"}


async def test_a_shade_that_she_turns_down_is_never_chosen(instance):
    shades = [Sku(name, 9900, name, name) for name in ("01 豆沙", "02 正红", "03 奶茶")]
    await stock(instance, [product("a", category="lip", skus=shades)])
    her = Shopper(instance)
    assert labels(await her.say("口红", "就要这个", "不要豆沙", "03也不行"))[:2] == ["02 正红", "看全部规格"]
    assert "02 正红×1" in (await her.say("不要奶茶，要正红"))["message"]


@pytest.mark.parametrize("text", ["质量有保证吗", "黑色的什么时候有货", "有车载香水吗"])
async def test_a_word_that_happens_to_be_in_a_title_names_nothing(instance, text):
    await stock(
        instance, [product("a", name="芙薇淡香水50ml 黑色瓶 正品保证", brand="芙薇", category="perfume")]
    )
    assert not (await Shopper(instance).say(text))["products"]


async def test_no_mix_of_names_and_words_breaks_a_turn(demo):
    chance = random.Random(0)
    titles = [each.name for each in (await demo.shop().catalog()).products()]
    words = [
        "防晒",
        "不要",
        "第二个",
        "和",
        "多少钱",
        "哪个好",
        "的平替",
        "，",
        "01",
        "我用",
        "都",
        "贵一点",
        "买",
    ]
    for number in range(150):
        pieces = [chance.choice([chance.choice(titles)[chance.randrange(5) :], *words]) for _ in range(5)]
        her = Shopper(demo, f"o{number}")
        reply = await her.say(chance.choice(["粉底液", "你好"]), chance.choice(titles) + "".join(pieces))
        assert reply["success"] and not reply["trace"]["degraded"], pieces


@pytest.mark.parametrize(
    "wording", ["买个{}要几百", "{}到货没有啊", "求科普{}", "还没想好买不买{}", "{}含洒精吗"]
)
async def test_a_named_product_is_answered_about_and_not_sold_on_a_question(shopper, wording):
    reply = await shopper.say(wording.format("穗棠大瓶净颜卸妆水"))
    assert (reply["intent"], names(reply)) == ("detail", ["穗棠 大瓶净颜卸妆水"])


async def test_two_names_run_together_are_told_apart(shopper):
    reply = await shopper.say("苔屿温和眼线笔柚啵顺滑眼线胶笔对比")
    assert names(reply) == ["苔屿 温和眼线笔", "柚啵 顺滑眼线胶笔"]


async def test_a_kinds_own_label_is_no_products_name(shopper):
    assert (await shopper.say("想看看清洁泥膜"))["intent"] == "search"


async def test_a_better_fit_for_what_she_named_comes_as_a_button(shopper):
    reply = await shopper.say("恒雾持妆粉底液适合干皮吗")
    assert names(reply) == ["芮珂缇 恒雾持妆粉底液"] and "更对路" in reply["message"]
    assert names(await shopper.tap(labels(reply)[0]))[0] in reply["message"].partition("。")[2]


async def test_a_named_pair_is_compared_though_its_data_is_silent_on_her_question(shopper):
    reply = await shopper.say("蜂蜜有色润唇膏和胭脂细管口红送人哪个体面")
    assert len(reply["table"]["columns"]) == 2


@pytest.mark.parametrize("text", ["三号多少钱", "第三款得多少银子", "第三个咋个卖"])
async def test_a_price_is_told_of_the_card_however_she_asks(shopper, text):
    third = ids(await shopper.say("粉底液"))[2]
    assert ids(reply := await shopper.say(text)) == [third] and "价格" in reply["message"]


async def test_a_bare_position_answers_the_question_of_which(shopper):
    second = ids(await shopper.say("口红"))[1]
    assert "哪一款" in (await shopper.say("我要下单"))["message"]
    assert second in str((await shopper.say("第二个"))["buttons"]) and shopper.last["intent"] == "buy"


async def test_a_tan_sets_aside_the_shade_that_she_wore(shopper):
    assert "不作准" in (await shopper.say("我用黛缪拉2W1", "我晒黑了"))["message"]
    reply = await shopper.say("第一个")
    assert reply["intent"] == "shade_match" and "2W1" not in reply["message"]


async def test_reasons_are_given_for_the_card_that_she_tells_by_its_size(shopper):
    await shopper.say("口红")
    assert names(await shopper.say("就那个1.8g的，有啥特点")) == ["绯砚 胭脂细管口红"]


async def test_a_finish_that_she_turns_down_leaves_its_kind_wanted(shopper):
    reply = await shopper.say("哑光的口红就免了 看看其他的")
    assert reply["products"] and not any("哑光" in name for name in names(reply))


async def test_all_of_them_means_every_card_even_after_a_question_about_one(shopper):
    cards = names(await shopper.say("粉底液"))
    assert names(await shopper.say("第四个含酒精吗", "都含酒精吗")) == cards


async def test_two_kinds_bought_together_over_cards_get_one_of_each(shopper):
    reply = await shopper.say("口红", "把口红和洗面奶一起买了")
    assert {card["category"] for card in reply["products"]} == {"lip", "cleanser"}


async def test_keeping_to_a_brand_keeps_the_kind(shopper):
    slots = (await shopper.say("口红不想换别的牌子 还是绯砚"))["slots"]
    assert (slots["category"], slots["brands"]) == ("lip", ["绯砚"])


async def test_beside_a_lacked_brand_she_still_hears_of_the_one_on_sale(shopper):
    reply = await shopper.say("兰蔻粉底液和宣纸粉底液哪个好")
    assert reply["message"].startswith("本店没有兰蔻") and names(reply) == ["绯砚 宣纸雾感粉底液"]


async def test_the_only_card_is_the_first(shopper):
    assert "宣纸雾感粉底液要哪个色号" in (await shopper.say("宣纸粉底液", "买第一个"))["message"]


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["口红", "第四个适合干皮吗"], "肤质"),
        (["听说宣纸雾感粉底液里有酒精，真的假的"], "酒精"),
        (["同事天天念叨宣纸雾感粉底液 它卖多少"], "259元"),
        (["卸妆油", "两个里选便宜的吧"], "98元"),
    ],
)
async def test_what_she_asks_is_answered_whatever_else_her_words_touch(shopper, texts, words):
    assert words in (await shopper.say(*texts))["message"]
