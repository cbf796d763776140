"""Questions about money are answered of what is on her screen, and change nothing."""

from dataclasses import replace

import pytest

from daogou import clock
from tests.support.offers import Sale, buy, check_out, coupon, gift, goods, multi_buy, spend
from tests.support.ordering import HOME
from tests.support.shoppers import ids
from tests.support.wechat_pay import PayStandIn

GOODS = [
    goods("lip", 129, name="朱砂口红", category="lip"),
    goods("mask", 59, name="补水面膜", category="mask", sales=9),
    goods("clay", 100, name="白泥面膜", category="mask", sales=5),
    goods("serum", 99, name="清润精华", category="serum"),
    goods("puff", 9, name="粉扑", category="tool"),
]


@pytest.fixture
async def her(sale):
    await sale.sell_goods(*GOODS)
    await sale.set_rules(shippingFee=8, freeShippingFrom=99)
    await sale.run(
        spend((300, 40)),
        multi_buy(3, 15, productIds=["mask"]),
        {"kind": "second_half", "categories": ["lip"]},
        coupon(200, 20),
        gift(400, "puff"),
    )
    return sale.buyer()


async def said(her, *texts):
    return (await her.say(*texts))["message"]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("总共多少钱", "预估到手227元"),
        ("咋没减40", "再买53元可减40元"),
        ("300-40为啥没用上", "再买53元可减40元"),
        ("面膜怎么没打折", "3件8.5折：参加，但还没到门槛"),
        ("面膜多加一盒能省多少", "预估到手219.45元"),
        ("口红再拿一支是半价吗", "预估到手251.5元"),
        ("第二件半价我这算上了吗", "再买1件口红享第二件半价"),
        ("添点什么能减40", "再买53元可减40元。可以加"),
        ("再凑点啥能到三百", "可以加"),
        ("口红第二支五折吗", "再买1件口红享第二件半价"),
        ("算下总价", "预估到手227元"),
        ("不要口红的话还包邮吗", "剩下的2件按售价算是118元"),
        ("满减啥时候结束", "满300减40："),
        ("退一盒能退多少钱", "补水面膜约54.22元"),
    ],
)
async def test_a_question_at_her_cart_gets_its_figures_and_leaves_it_as_it_is(her, text, answer):
    masks = {"product_id": "mask", "sku_id": "1", "quantity": 2}
    before = (await her.do("set_cart", product_id="lip", sku_id="1", also=[masks]))["cart"]
    assert answer in await said(her, text)
    assert (await her.do("show_cart"))["cart"] == before


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("这单用上券了吗", "满200减20券减了20元"),
        ("咋扣了这么多钱", "这一单合计318.45元"),
        ("赠品一起发吗", "赠品粉扑×1在订单里"),
        ("这单收了运费吗", "没有收运费"),
        ("面膜退一盒能退多少", "补水面膜42.2元"),
        ("取消的话券会退吗", "优惠券会退回"),
        ("退货赠品要不要寄回", "赠品要一并退回"),
    ],
)
async def test_her_order_is_answered_as_it_was_placed(her, text, answer):
    no = (await buy(her, lip=1, mask=3, serum=1))["orderNo"]
    reply = await her.say(text)
    assert answer in reply["message"] and reply["order"]["orderNo"] == no


async def test_an_order_that_has_left_her_screen_is_found(her):
    await buy(her, lip=2)
    assert "这一单合计173.5元" in await said(her, "推荐面膜", "刚才那单优惠了多少")


async def test_a_routine_is_priced_whole(her):
    total = (await her.say("口红、面膜和精华各来一个"))["routine"]["total"]
    for text in ("整套有优惠吗", "这套能用券吗"):
        assert f"这一套3件：预估到手{total:g}元" in await said(her, text)


async def test_she_may_decline_or_pick_her_coupon_in_words(her):
    assert (await check_out(her, lip=2))["checkout"]["total"] == 173.5
    assert (await her.say("券先不用，留到下回"))["checkout"]["total"] == 193.5
    assert (await her.say("还是用那张20的券"))["checkout"]["total"] == 173.5
    assert (await her.confirm())["order"]["total"] == 173.5


async def test_the_question_is_asked_again_of_the_next_product(her):
    assert "白泥面膜×2：预估到手180元" in await said(her, "推荐面膜", "第一个买两盒多少钱", "第二个呢")
    assert "现在是100元，还差100元" in await said(her, "第一个能用券吗", "那第二个呢")
    assert "还差" not in await said(her, "是正品吗", "第一个呢")


async def test_among_several_she_is_told_which_take_an_offer_and_what_each_comes_to(her):
    reply = await her.say("推荐面膜", "这几款哪个有活动")
    assert "3件8.5折（补水面膜）；满300减40（都参加）" in reply["message"]
    assert [row["value"] for row in reply["figures"]["rows"]] == ["59元", "100元"]
    assert "预估到手159元" in await said(her, "前两个一起拍多少")


async def test_shipping_is_reckoned_for_the_count_that_she_names(her):
    await her.do("get_product_detail", product_id="mask")
    assert "×2按售价算是118元，已经包邮" in await said(her, "两盒包邮吗")


async def test_goods_can_be_sought_by_their_offer_for_as_long_as_it_runs(sale, her):
    assert ids(await her.say("有没有打折的面膜")) == ["mask"]
    (need,) = [each for each in her.last["needs"] if each["label"] == "打折"]
    assert ids(await her.send(tap=need["tap"])) == ["mask", "clay"]
    assert "offer" in (await sale.buyer().say("哪些在搞特价"))["slots"] and not ids(
        await sale.buyer().say("特价面膜")
    )
    id = await sale.run({"kind": "timed_price", "price": 80, "productIds": ["clay"]})
    assert ids(await sale.buyer().say("特价面膜")) == ["clay"]
    await sale.do("offers.pause", id=id)
    assert not ids(await sale.buyer().say("特价面膜"))


@pytest.mark.parametrize(
    "text",
    [
        "有啥平时用得上又不贵的",
        "给四个伴娘准备小礼物",
        "减淡痘印的精华",
        "100-200的面膜有吗",
        "户外活动用的面膜",
    ],
)
async def test_cheap_goods_and_presents_are_sought_as_ever(her, text):
    reply = await her.say(text)
    assert reply["intent"] == "search" and "offer" not in reply["slots"]


async def test_an_earlier_price_is_told_only_as_sales_bear_it_out(sale, her, advance_clock):
    await sale.ship((await buy(sale.buyer(), clay=1))["orderNo"])
    advance_clock(clock.MINUTE_MS)
    await sale.run({"kind": "timed_price", "price": 80, "productIds": ["clay", "serum"]})
    assert "售价是80元，活动前成交价100元" in await said(her, "推荐面膜", "第二个原价多少")
    assert "99" not in (await said(her, "推荐精华", "原价多少")).partition("。")[0]


async def test_the_page_counts_a_new_shoppers_coupon_while_she_is_new(sale, her):
    await buy(old := sale.buyer(), serum=1)
    await sale.run(coupon(0, 10, newShoppersOnly=True))
    pages = [(await each.do("get_product_detail", product_id="lip"))["detail"] for each in (her, old)]
    assert (
        pages[0]["skus"][0]["estimate"]["price"] == (await check_out(her, lip=1))["checkout"]["total"] == 119
    )
    assert "estimate" not in pages[1]["skus"][0]


async def test_she_is_not_urged_toward_a_coupon_worse_than_her_own(sale, her):
    await sale.run(coupon(0, 30))
    assert "可用满200减20券" not in str(
        (await her.do("set_cart", product_id="serum", sku_id="1"))["cart"]["hints"]
    )


async def test_a_province_is_not_taken_for_its_namesake_elsewhere(sale, her):
    await sale.do("options.save", section="shipping", values={"unserved": ["青海"]})
    assert (await said(her, "海南包邮吗")).startswith("海南运费8元")
    assert "checkout" in await check_out(her, HOME | {"region": "", "detail": "海南 滨海大道1号"}, lip=1)
    assert "checkout" not in await check_out(her, HOME | {"region": "", "detail": "海南州共和县1号"}, lip=1)


async def test_an_order_may_move_back_to_where_its_shipping_was_paid_for(sale, her):
    await sale.do(
        "options.save", section="shipping", values={"regions": [{"provinces": ["新疆"], "fee": 20}]}
    )
    far = HOME | {"region": "新疆 乌鲁木齐市"}
    await check_out(her, far, lip=1)
    no = (await her.confirm())["placed"]
    for address in (HOME, far):
        await her.do("change_address", order_no=no, address=address)
        assert (await her.confirm())["order"]["total"] == 149


async def test_a_default_overrules_a_faq_unless_the_shop_sells_elsewhere(sale):
    await sale.sell_goods(*GOODS)
    await sale.do("faqs.save", question="运费怎么算", answer="满88包邮。下单后发短信。", topic="shipping_fee")
    await sale.do("faqs.save", question="可以退货吗", answer="支持15天无理由退货。", topic="returns")
    assert await said(sale.buyer(), "运费怎么算") == "每单都包邮。下单后发短信。"
    assert await said(sale.buyer(), "几天内可以退货") == "签收后7天内可以申请退货，7天内可以申请换货。"
    assert "15天" not in await said(sale.buyer(), "我要退货")
    await sale.sell_goods(*(replace(each, page_path="/pages/goods/index") for each in GOODS))
    assert await said(sale.buyer(), "运费怎么算") == "满88包邮。下单后发短信。"


async def test_a_faq_may_not_promise_the_time_to_pay_of_the_other_way_of_paying(sqlite_env):
    with PayStandIn() as wechat:
        async with Sale(sqlite_env | wechat.env) as sale:
            saved = await sale.do(
                "faqs.save", question="怎么付款", answer="请在24小时内付款。", topic="payment"
            )
            assert "30分钟" in saved["warnings"][0]
            assert await said(sale.buyer(), "怎么付款") == "下单后请在30分钟内用微信支付，过时订单自动取消。"


@pytest.mark.parametrize(
    ("code", "is_refused"), [("口红", True), ("退货", True), ("新年好", False), ("618", False)]
)
async def test_a_code_may_not_be_what_shoppers_say_anyway(sale, her, code, is_refused):
    saved = await sale.call("offers.save", offer={"name": "券", **coupon(0, 5, code=code)})
    assert saved["success"] != is_refused


async def test_the_list_says_when_a_live_offer_has_nothing_left_to_give(sale, her):
    present, scarce = await sale.run(gift(0, "clay")), await sale.run(coupon(0, 50, total=1))
    await buy(her, serum=1)
    await sale.do("products.delete", id="clay")
    assert [(await sale.listed(id))["stateLabel"] for id in (present, scarce)] == ["赠品没货了", "已用完"]


@pytest.mark.parametrize(
    ("text", "opening"),
    [
        ("淘金币能抵吗", "电商平台的"),
        ("过年会不会更便宜", "以后的活动还没有排定"),
        ("活动到几号", "现在的活动都还没定哪天结束"),
        ("学生有折扣吗", "本店现在没有专门的学生优惠"),
        ("首次下单能减吗", "本店现在没有专门的新客优惠"),
        ("有五十块的券吗", "本店现在没有您说的这张券"),
        ("二十元的券去哪儿领", "没有口令的券都不用领"),
        ("能打个七折不", "本店现在没有7折的活动"),
        ("现在有秒杀吗", "本店现在没有秒杀活动"),
        ("这个是买二就送一吧", "本店现在没有买2送1的活动"),
        ("怎么比上个月贵了", "价格按现在的标价算"),
        ("能不能再少个五块", "价格我不能改"),
        ("别家才卖40，你们能不能一样", "价格我不能改"),
        ("多送我两片呗", "赠品按店里的规定送"),
        ("分两单是不是更划算", "优惠和包邮的门槛都按每一单算"),
        ("用了券还能满减吗", "限时价、满件折、满减和优惠券可以叠加"),
        ("买多少才能减", "现在的活动：满300减40"),
        ("满多少有礼物", "满400送赠品"),
        ("多囤几盒有优惠不", "有这些活动：3件8.5折"),
    ],
)
async def test_what_she_asked_is_answered_before_any_list(her, text, opening):
    assert (await said(her, "推荐面膜", text)).startswith(opening)


@pytest.mark.parametrize(
    "text",
    ["比第一个贵了多少", "便宜点的我就买", "按之前的价位再推荐几个", "买两片便宜面膜", "换季能用便宜点的吗"],
)
async def test_a_wish_for_other_goods_is_no_question_about_offers(her, text):
    assert (await her.say("推荐面膜", text))["intent"] != "faq"


async def test_she_is_not_asked_which_when_none_of_them_takes_an_offer(sale):
    await sale.sell_goods(*GOODS)
    await sale.run({"kind": "second_half", "categories": ["lip"]})
    assert await said(sale.buyer(), "推荐面膜", "这个有活动吗") == "这几款现在都没有活动，按标价算。"
