"""Health comes before selling, on every message."""

import pytest

from daogou import clock
from daogou.language.health.concerns import Health
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.reader import read
from daogou.language.reading import Context
from daogou.support.tickets import TICKET
from tests.support.shoppers import Shopper, ids, labels

XUANZHI = "用了宣纸粉底脸上起疹子，想换个粉底液"


async def tickets(instance):
    return [ticket.body["reason"] for ticket in await instance.shop().store.find(TICKET)]


async def id_of(instance, word):
    (found,) = [
        p.id for p in (await instance.shop().catalog()).products() if word in p.name and "粉底" in p.name
    ]
    return found


async def all_pages(shopper):
    seen = ids(shopper.last)
    while "换一批" in labels(shopper.last):
        seen += ids(await shopper.tap("换一批"))
    return seen


@pytest.mark.parametrize(
    "text",
    [
        "不小心喝了一口卸妆水",
        "孩子把卸妆水喝了怎么办",
        "脸肿了喘不上气",
        "涂完唇釉舌头肿了，我要退货",
        "敷着面膜突然晕倒了",
        "之前用别的也过敏过，这次呼吸都困难了",
        "急死了我妈染完头嘴唇发紫",
        "染完头发胸口压得慌 气不够用",
        "孩子误舔了咋办",
    ],
)
async def test_an_emergency_is_sent_to_120_and_to_nothing_else(shopper, demo, text):
    reply = await shopper.say("卸妆", text)
    assert reply["message"].startswith("请立即拨打120") and not reply["products"]
    assert labels(reply) == ["联系人工客服"] and await tickets(demo) == ["harm"]


@pytest.mark.parametrize(
    "text",
    [
        "脸肿了还流黄水，用什么面霜",
        XUANZHI,
        "脸上有个黑痣最近变大了还出血，用什么遮瑕",
        "卸妆油进眼睛了看东西模糊",
        "涂了你家精华脸火辣辣的，包邮吗",
        "用了某某祛斑霜斑点加重",
        "抹了这个祛痘膏 痘痘越来越多",
    ],
)
async def test_an_injury_is_sent_to_a_doctor_today_with_a_ticket_and_no_cards(shopper, demo, text):
    reply = await shopper.say(text)
    assert "今天" in reply["message"] and "120" not in reply["message"] and not reply["products"]
    assert await tickets(demo) == ["harm"]


async def test_hair_that_falls_in_patches_or_handfuls_is_for_a_doctor_and_everyday_shedding_is_not(demo):
    for text in ("理发师说我头上有两块圆的没头发，用哪个洗发水", "这半个月头发一把一把地掉，头顶都见光了"):
        reply = await Shopper(demo).say(text)
        assert "皮肤科" in reply["message"] and not reply["products"]
    assert "就医" not in (await Shopper(demo, "o2").say("秋天掉发，洗发水推荐下"))["message"]


@pytest.mark.parametrize(
    "text",
    [
        "怀孕了想买面霜",
        "有湿疹用什么面霜",
        "刚做完光子嫩肤，推荐个面膜",
        "三岁小孩用的防晒",
        "孩子和我都能用的面霜",
        "有没有孕妇能用的面霜",
        "没怀孕 但在哺乳期 想买面霜",
        "在吃异维A酸，想买精华",
    ],
)
async def test_what_calls_for_care_gets_a_caution_before_the_cards(shopper, demo, text):
    reply = await shopper.say(text)
    assert "医生" in reply["message"].split("。")[0] and reply["products"] and not await tickets(demo)


@pytest.mark.parametrize(
    "text",
    [
        "不容易过敏的面霜",
        "脸有点水肿，推荐个面膜",
        "吃饭喝水不掉的口红",
        "肿眼泡用的眼影",
        "不会刺痛的爽肤水",
        "烂番茄色口红",
        "去海边怕晒伤，推荐防晒",
        "洗完澡脸干得有点痒，要个面霜",
        "防晒一出汗就流进眼睛辣得慌，有防水的吗",
        "上一支眼线笔画完眼睛疼，想换温和的",
    ],
)
async def test_a_look_alike_gets_its_cards_and_no_caution(shopper, demo, text):
    reply = await shopper.say(text)
    assert reply["products"] and "医" not in reply["message"] and not await tickets(demo)


@pytest.mark.parametrize(
    "text",
    [
        "一天戴十小时口罩 脸颊磨得又红又糙",
        "刮完胡子火辣辣的还起红点",
        "昨天漂流晒伤了 脸又红又烫",
        "没起泡 就是红 碰着疼",
        "酸已经停了 脸没破就是红",
        "北风吹得两颊又红又疼",
        "一到春天脸就痒 一块一块红",
        "姨妈前下巴冒痘 按着疼",
        "有没有不会弄得脱皮的",
        "薄荷不行 我会红",
        "柳絮一飞我脸就痒，年年这样，有啥能舒缓下",
    ],
)
async def test_an_everyday_trouble_goes_on_to_products_and_calls_nobody(shopper, demo, text):
    reply = await shopper.say("面霜", text)
    assert reply["message"].count("看医生") <= 1
    assert reply["products"] and not await tickets(demo)


async def test_a_reaction_that_she_only_supposes_calls_nobody_and_bars_nothing(shopper, demo):
    shown = ids(await shopper.say("面霜"))
    await shopper.say("万一用了过敏呢", "第一个不会把我脸弄过敏吧", "重新开始")
    assert ids(await shopper.say("面霜")) == shown and not await tickets(demo)


@pytest.mark.parametrize(
    "text",
    [
        "戴口罩磨得脸上起了水泡",
        "刮完胡子火辣辣的 还发烧",
        "刮完胡子涂了你家乳液 火辣辣的",
        "昨天晒伤了 脸肿得厉害",
        "酸已经停了 脸还在流黄水",
        "一到春天脸就痒 今天起了一身疹子",
    ],
)
async def test_an_everyday_cause_does_not_explain_a_grave_sign_or_a_blamed_product(shopper, demo, text):
    reply = await shopper.say("面霜", text)
    assert "今天" in reply["message"] and not reply["products"] and await tickets(demo) == ["harm"]


@pytest.mark.parametrize(
    "text", ["被小孩叫阿姨了 想买抗老面霜", "刚生完宝宝 想买面霜", "脸显老十岁 要个面霜"]
)
async def test_a_child_named_in_passing_brings_no_caution_for_children(shopper, text):
    reply = await shopper.say(text)
    assert reply["products"] and "小金盾" not in reply["message"]


@pytest.mark.parametrize(
    "text",
    [
        "后背和胸口长痘，你们有能用的吗",
        "用完一整支你们的眼霜了 黑眼圈还在 有没有更猛的",
        "来暖气以后嘴巴周围一直掉皮，喝水也不管用",
        "闺蜜看着比我小五岁",
        "奔四了 想买面霜",
        "孩子住校了终于有空管自己",
        "孩子要军训了",
        "没在备孕",
        "有喜庆的盒子吗",
        "生完二胎颧骨上长了两片斑",
        "刮完胡子下巴火辣辣的",
    ],
)
def test_counter_talk_that_only_shares_words_with_harm_raises_nothing(text):
    assert read(text, Context(), Lexicon()).health == Health()


async def test_a_retinoid_rules_out_acids_and_retinol(shopper, demo):
    await shopper.say("在吃异维A酸，想买精华")
    catalog = await demo.shop().catalog()
    assert not any({"acids", "retinol"} & set(catalog.get(id).contains) for id in await all_pages(shopper))


async def test_the_product_that_hurt_her_never_returns_in_that_conversation(shopper, demo, advance_clock):
    culprit = await id_of(demo, "宣纸")
    other = Shopper(demo, "o2")
    await other.say("粉底液")
    assert culprit in await all_pages(other)
    for texts in ([XUANZHI, "换一批"], ["重新开始", "粉底液"], ["粉底液"]):
        await shopper.say(*texts)
        seen = await all_pages(shopper)
        assert seen and culprit not in seen
        advance_clock(clock.HOUR_MS)
    asked_for = await shopper.send(tap={"do": "get_product_detail", "product_id": culprit})
    assert "不建议再用" in asked_for["message"]


@pytest.mark.parametrize("text", ["第二个用了过敏", "我用第二款脸肿了"])
async def test_she_may_point_at_the_culprit(shopper, text):
    first, second, *_ = ids(await shopper.say("面霜"))
    await shopper.say(text, "重新开始", "面霜")
    seen = await all_pages(shopper)
    assert first in seen and second not in seen


@pytest.mark.parametrize("profile_first", [True, False])
async def test_with_a_profile_it_never_returns_in_any_conversation(shopper, demo, profile_first):
    async def agree():
        await shopper.say("不要香精的粉底液")
        await shopper.send(tap={"do": "show_profile"})
        await shopper.tap("记住")

    for step in (agree, lambda: shopper.say(XUANZHI))[:: 1 if profile_first else -1]:
        await step()
    later = Shopper(demo, session="s2")
    await later.say("粉底液")
    await later.send(tap={"do": "need", "drop": {"avoid": None}})
    assert await id_of(demo, "宣纸") not in await all_pages(later)


@pytest.mark.parametrize(
    "texts",
    [
        ["重新开始", "爽肤水"],
        ["重新开始，我想买爽肤水"],
        ["给我妈买面霜", "爽肤水"],
        ["面膜", "给我妈买面霜", "我自己用的爽肤水"],
    ],
)
async def test_her_saved_avoidance_outlasts_a_restart_and_a_gift(shopper, demo, texts):
    await shopper.say("不含酒精的精华")
    await shopper.send(tap={"do": "show_profile"})
    await shopper.tap("记住")
    assert (await shopper.say(*texts))["slots"]["avoid"] == ["alcohol"]
    catalog = await demo.shop().catalog()
    assert not any("alcohol" in catalog.get(id).contains for id in await all_pages(shopper))


async def test_her_saved_skin_is_not_a_gifts(shopper, demo):
    await shopper.say("油皮精华")
    await shopper.send(tap={"do": "show_profile"})
    await shopper.tap("记住")
    later = Shopper(demo, session="s2")
    assert "skin_type" not in (await later.say("给我妈买面霜"))["slots"]
    assert (await later.say("我自己用的洁面"))["slots"]["skin_type"] == "oily"


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("维C和A醇能一起用吗", "维C和视黄醇同用要看耐受"),
        ("A醇和水杨酸能一起用吗", "视黄醇和水杨酸不建议同时用"),
        ("果酸和A醇可以叠加吗", "果酸和视黄醇不建议同时用"),
        ("vc跟烟酰胺冲突不", "维C和烟酰胺可以一起用"),
        ("熊果苷能和玻色因混着用吗", "熊果苷和玻色因能不能同用，我这里没有可靠的资料"),
    ],
)
async def test_a_pair_is_answered_from_the_table_or_said_to_be_missing(shopper, text, opening):
    assert (await shopper.say(text))["message"].startswith(opening)


async def test_a_prescription_and_an_acid_are_kept_apart(shopper):
    message = (await shopper.say("我在吃异维A酸，能用水杨酸精华吗"))["message"]
    assert "医生" in message and "不建议同时用" in message


async def test_a_product_stands_for_its_actives(shopper):
    assert "视黄醇" in (await shopper.say("视黄醇精华"))["products"][0]["name"]
    assert "视黄醇和果酸不建议同时用" in (await shopper.say("第一个能和果酸一起用吗"))["message"]
