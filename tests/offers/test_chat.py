"""The guide's answers about offers and settings, which must be checkout's own figures."""

import re

import pytest

from daogou import clock
from daogou.catalog.products import Sku
from daogou.language.deals import deals_in
from daogou.language.offers import code_in, question_in
from tests.support.offers import buy, check_out, coupon, gift, goods, minute, multi_buy, spend
from tests.support.ordering import HOME, OFFICE
from tests.support.shoppers import ids, labels, product

URUMQI = HOME | {"region": "", "detail": "乌鲁木齐市天山区解放路1号"}
LHASA = HOME | {"region": "西藏自治区 拉萨市 城关区"}


@pytest.fixture
async def her(sale):
    await sale.sell_goods(
        goods("serum", 199, name="清润精华", category="serum"),
        goods("mask", 39.9, name="补水面膜", category="mask"),
        goods("cream", 109, name="清爽面霜", category="moisturizer", skin_types=["oily"]),
        goods("rich", 102, name="厚润面霜", category="moisturizer", unsuited_skin_types=["oily"]),
        goods("gone", 101, stock=0, name="温和洁面", category="cleanser"),
        goods("sample", 9, stock=5, name="精华小样", category="not_for_sale", size="5ml"),
    )
    return sale.buyer("her")


async def said(her, *texts):
    return (await her.say(*texts))["message"]


async def test_her_price_comes_with_its_arithmetic_and_is_what_checkout_charges(sale, her):
    await sale.set_rules(shippingFee=8)
    await sale.run(
        {"kind": "timed_price", "price": 179, "productIds": ["serum"]}, spend((150, 15)), coupon(100, 10)
    )
    message = await said(her, "推荐精华", "到手价多少")
    assert "预估到手162元，算法是179 − 15（满150减15） − 10（满100减10券） ＋ 运费8" in message
    assert (await check_out(her, serum=1))["checkout"]["total"] == 162


@pytest.mark.parametrize(
    "text", ["买三件能便宜吗", "拍3盒有没有优惠", "三件一共多少钱", "补水面膜买3件多少钱"]
)
async def test_several_are_priced_as_several(sale, her, text):
    await sale.run(multi_buy(3, 15))
    assert "预估到手101.74元" in await said(her, "推荐面膜", text)
    assert (await her.tap("就要这款"))["message"].startswith("补水面膜×3，优惠后101.74元")


async def test_the_order_on_her_screen_is_not_priced_anew(sale, her):
    await sale.run(coupon(0, 10))
    await buy(her, serum=1)
    assert (await said(her, "实付多少")).startswith("这一单合计189元，无门槛减10券减了10元。")


async def test_the_size_or_the_products_that_she_names_are_the_ones_priced(sale, her):
    sizes = [Sku("1", 10000, "5ml", size="5ml"), Sku("2", 25000, "15ml", size="15ml")]
    await sale.sell_goods(
        product("a", name="清润精华", skus=sizes), goods("b", 80, name="云杉晨露面膜", category="mask")
    )
    await sale.run(spend((150, 20)))
    assert "15ml：预估到手230元" in await said(her, "清润精华15ml到手价多少")
    assert "预估到手160元" in await said(her, "清润精华和云杉晨露面膜一起买多少钱")
    assert "优惠后160元" in (await her.tap("去结算"))["message"]
    assert "再买70元可减20元" in await said(her, "云杉晨露面膜有活动吗")


async def test_with_no_offer_she_is_told_that_several_cost_no_less(her):
    assert "预估到手398元。单价和买一件一样" in await said(her, "推荐精华", "买两件能便宜吗")


async def test_among_several_products_she_is_asked_which(sale, her):
    await sale.run({"kind": "second_half", "productIds": ["cream"]})
    assert (await said(her, "推荐面霜", "买两件能便宜吗")).endswith(
        "第二件半价（清爽面霜）。点一款，我算给您看。"
    )
    assert "预估到手163.5元" in (await her.tap("清爽面霜"))["message"]


async def test_the_list_has_every_condition_and_gives_away_no_code_or_plan(sale, her):
    tomorrow = minute(clock.DAY_MS)
    await sale.run(
        spend((300, 50), exceptProductIds=["mask"], endsAt=tomorrow),
        coupon(0, 7, code="secret"),
        multi_buy(2, 10, startsAt=tomorrow),
    )
    message = await said(her, "有什么活动")
    assert re.fullmatch(r"现在的活动：满300减50（全店（补水面膜除外），.*日\d\d:\d\d结束）。", message)
    assert "即将开始：2件9折" in await said(her, "明天还有活动吗")
    assert (await said(her, "是满200减50吗")).startswith("本店现在没有满200减50的活动。")
    assert (await said(her, "老顾客了，再优惠点吧")).startswith("价格我不能改")


async def test_she_is_told_why_a_coupon_does_not_apply(sale, her, advance_clock):
    await sale.run(coupon(300, 30, endsAt=minute(clock.HOUR_MS)), coupon(0, 5, categories=["mask"]))
    await check_out(her, serum=1)
    message = await said(her, "券怎么用不了")
    assert "满300减30券：适用的商品现在是199元，还差101元。无门槛减5券：只能用于面膜。" in message
    # The question was an aside, and the checkout is still open.
    assert (await her.say("改成2瓶"))["checkout"]["total"] == 368
    await buy(her, mask=1)
    advance_clock(2 * clock.HOUR_MS)
    message = await said(her, "我的优惠券为什么不能用")
    assert "满300减30券：已经过期了" in message and "无门槛减5券：您已经用过了" in message


async def test_the_best_coupon_is_chosen_and_she_may_take_another_or_none(sale, her):
    soon = await sale.run(coupon(0, 20), coupon(0, 5), coupon(100, 20, endsAt=minute(clock.HOUR_MS)))
    assert (await check_out(her, serum=1))["checkout"]["savings"] == [{"label": "满100减20券", "amount": 20}]
    assert (await her.tap("改用无门槛减5券"))["checkout"]["total"] == 194
    assert (await her.tap("不用券"))["checkout"]["total"] == 199
    assert (await her.confirm())["order"]["total"] == 199
    assert (await sale.listed(soon))["sold"]["couponsTaken"] == 0


@pytest.mark.parametrize("text", ["vip88", "口令 VIP88", "我的优惠码是ｖｉｐ８８，能用吗"])
async def test_a_code_typed_at_checkout_brings_its_coupon(sale, her, text):
    await sale.run(coupon(0, 20, code="VIP88"))
    assert (await check_out(her, serum=1))["checkout"]["total"] == 199
    assert (await said(her, "口令vip888")).startswith("没有这个口令")
    assert (await her.say(text))["checkout"]["total"] == 179
    assert (await check_out(sale.buyer(), serum=1))["checkout"]["total"] == 199


async def test_erasing_her_data_forgets_a_claim_but_makes_no_used_coupon_good(sale, her):
    await sale.run(coupon(0, 5, code="vip"), coupon(0, 20, newShoppersOnly=True))
    await her.do("claim_coupon", code="vip")
    assert (await buy(her, serum=1))["total"] == 179
    await her.do("delete_my_data")
    await her.confirm()
    assert (await check_out(her, serum=1))["checkout"]["total"] == 199


async def test_a_new_shoppers_coupon_is_not_for_one_who_has_bought(sale, her):
    await buy(her, mask=1)
    await sale.run(coupon(0, 20, newShoppersOnly=True))
    assert "只限没在本店下过单的顾客" in await said(her, "有优惠券吗")
    assert [(await check_out(each, serum=1))["checkout"]["total"] for each in (her, sale.buyer())] == [
        199,
        179,
    ]


async def test_a_typed_price_counts_a_new_shoppers_coupon_as_checkout_would(sale, her):
    await buy(her, mask=1)
    await sale.run(coupon(0, 20, newShoppersOnly=True))
    newcomer = sale.buyer()
    assert "＝179元" in await said(newcomer, "清润精华多少钱")
    assert "＝89元" in await said(newcomer, "清爽面霜呢")
    assert "179" not in await said(her, "清润精华多少钱")


async def test_a_gift_is_named_with_its_size_and_how_far_off_it_is(sale, her):
    assert "还没有写明赠品" in await said(her, "有赠品吗")
    await sale.run(gift(300, "sample", quantity=2, sample=True))
    assert "满300送小样：精华小样 5ml×2，送完为止" in await said(her, "有赠品吗")
    assert "再买101元送精华小样×2" in await said(her, "推荐精华", "有赠品吗")


@pytest.mark.parametrize("where", ["cart", "checkout", "page"])
async def test_what_is_suggested_to_top_up_suits_her_and_costs_what_was_said(sale, her, where):
    await sale.set_rules(shippingFee=8)
    await sale.run(spend((300, 50)), coupon(0, 5))
    await her.say("我是油皮")
    await {
        "cart": lambda: her.do("set_cart", product_id="serum", sku_id="1"),
        "checkout": lambda: check_out(her, serum=1),
        "page": lambda: her.do("get_product_detail", product_id="serum"),
    }[where]()
    reply = await her.say("怎么凑满减")
    assert "再买101元可减50元" in reply["message"] and ids(reply)[0] == "cream"
    assert not {"rich", "gone", "sample"} & set(ids(reply))
    assert labels(reply)[0] == "加清爽面霜，合计261元"
    added = await her.tap("加清爽面霜")
    tap = {"do": "check_out"} if where == "cart" else added["addressForm"]["tap"]
    assert (await her.send(tap=tap | {"address": HOME}))["checkout"]["total"] == 261


async def test_she_is_told_how_far_she_is_from_free_shipping(sale, her):
    await sale.set_rules(shippingFee=8, freeShippingFrom=99)
    cart = (await her.do("set_cart", product_id="mask", sku_id="1", quantity=2))["cart"]
    assert cart["hints"] == ["再买19.2元包邮"]
    assert (await said(her, "还差多少包邮")).endswith("按售价算是79.8元，还差19.2元包邮。")
    await sale.run(spend((80, 5)))
    assert "再买19.2元包邮" in (await her.tap("帮我凑单"))["message"]


async def test_a_setting_silences_the_faq_that_contradicts_it_and_saving_says_so(sale, her):
    answer = "全场包邮。下单后发短信。"
    saved = await sale.do("faqs.save", question="运费怎么算", answer=answer, topic="shipping_fee")
    assert (saved["warnings"], await said(her, "包邮吗")) == ([], answer)
    saved = await sale.do("options.save", section="orders", values={"shippingFee": 8})
    assert saved["warnings"] == ["问答“运费怎么算”写着“全场包邮”，但结算时每单运费8元。"]
    assert await said(her, "包邮吗") == "每单运费8元。下单后发短信。"


@pytest.mark.parametrize(
    ("answer", "is_flagged"),
    [
        ("满88元包邮。", True),
        ("满99包邮，不满收8元运费。", False),
        ("运费10元。", True),
        ("质量问题退换包邮。", False),
        ("支持七天无理由退货。", True),
        ("签收后15天内，未拆封的可以退货。", False),
        ("退款3天内到账。", False),
        ("请在15分钟内付款。", True),
        ("请在24小时内付款，48小时内发货。", False),
        ("订单为您保留半小时。", True),
        ("邮费都由我们承担。", True),
        ("快递费一律10块。", True),
        ("88元以上免运费。", True),
        ("99元起包邮，首重8元。", False),
        ("满两件包邮。", True),
        ("两周内可以退。", True),
        ("半个月内可以退货。", False),
        ("退货期限为一个月。", True),
        ("一经售出，概不退换。", True),
        ("拆封后不支持退换。", False),
        ("请在3天内寄回，我们收到后退款。", False),
        ("全场八折。", True),
        ("本月200-30。", True),
        ("买够三百立省五十。", False),
        ("客服电话400-820-1234，9-18点在线，单价100-200元。", False),
        ("全店满300减50！", False),
        ("第二件半价。", True),
        ("目前没有活动。", True),
    ],
)
async def test_a_faq_is_flagged_if_checkout_would_do_otherwise(sale, her, answer, is_flagged):
    await sale.set_rules(shippingFee=8, freeShippingFrom=99, returnDays=15)
    await sale.run(spend((300, 50)))
    assert bool((await sale.do("faqs.save", question="问", answer=answer))["warnings"]) == is_flagged


async def test_a_deal_that_only_a_faq_announces_is_not_passed_on_as_fact(sale, her):
    await sale.do("faqs.save", question="有什么活动", answer="全场满300减50。", topic="offers")
    assert "满300减50结算时不会自动减" in await said(her, "有什么活动")


async def test_defaults_answer_where_the_shop_has_written_nothing(her):
    assert await said(her, "包邮吗") == "每单都包邮。"
    assert await said(her, "几天内可以退货") == "签收后7天内可以申请退货，7天内可以申请换货。"
    assert (await said(her, "不付款能保留多久")).startswith("下单后请在24小时内")


async def test_shipping_goes_by_province(sale, her):
    await sale.set_rules(shippingFee=8, freeShippingFrom=99)
    regions = [{"provinces": ["新疆维吾尔自治区", "青海"], "fee": 20, "freeFrom": 300}]
    await sale.do("options.save", section="shipping", values={"regions": regions, "unserved": ["西藏"]})
    assert await said(her, "乌鲁木齐包邮吗") == "新疆运费20元，商品满300元包邮。"
    assert await said(her, "发西藏吗") == "西藏暂不发货。"
    fees = [
        (await check_out(her, to, serum=n))["checkout"]["shippingFee"]
        for to, n in ((HOME, 1), (URUMQI, 2), (URUMQI, 1))
    ]
    assert fees == [0, 0, 20]
    assert (await her.confirm())["order"]["total"] == 219
    assert "预估到手219元" in await said(her, "清润精华到手价多少")
    for address, why in ((LHASA, "不发往西藏"), (HOME | {"region": "", "detail": "幸福路1号"}, "写明省份")):
        refused = await check_out(her, address, serum=1)
        assert why in refused["message"] and "checkout" not in refused
    no = (await buy(her, serum=1))["orderNo"]
    moves = [await her.do("change_address", order_no=no, address=to) for to in (URUMQI, LHASA, OFFICE)]
    assert ["change" in reply for reply in moves] == [False, False, True]
    assert "运费是20元" in moves[0]["message"]


async def test_search_and_budgets_see_a_timed_price_for_exactly_its_minutes(sale, her, monkeypatch):
    start_ms = (clock.now_ms() // clock.MINUTE_MS + 10) * clock.MINUTE_MS
    start, end = (clock.beijing(start_ms + at, "%Y-%m-%d %H:%M") for at in (0, clock.HOUR_MS))
    await sale.run(
        {"kind": "timed_price", "percentOff": 50, "categories": ["serum"], "startsAt": start, "endsAt": end}
    )
    for at_ms, is_live in ((-1, False), (0, True), (clock.HOUR_MS - 1, True), (clock.HOUR_MS, False)):
        monkeypatch.setattr(clock, "now_ms", lambda at_ms=at_ms: start_ms + at_ms)
        reply = await sale.buyer().say("100元以内的精华")
        within = [(card["price"], card["offers"]) for card in reply["products"] if card["price"] <= 100]
        assert within == [(99.5, ["限时价"])] * is_live
    assert (await sale.product("serum"))["price"] == 199


async def page_of(her, id):
    return (await her.do("get_product_detail", product_id=id))["detail"]["skus"][0]


async def test_a_struck_price_is_never_more_than_it_really_sold_for(sale, her, advance_clock):
    timed = {"kind": "timed_price", "price": 150, "productIds": ["serum"]}
    id = await sale.run(timed)
    assert "former" not in await page_of(her, "serum")
    await sale.do("offers.end", id=id)
    await sale.run(coupon(0, 10, total=1))
    await sale.ship((await buy(her, serum=1))["orderNo"])
    advance_clock(clock.DAY_MS)
    await sale.ship((await buy(her, serum=1))["orderNo"])
    advance_clock(clock.MINUTE_MS)
    await sale.run(timed)
    assert (await page_of(her, "serum"))["former"] == {"basis": "活动前成交价", "price": 189}
    # Sales under the offer do not move it.
    await sale.ship((await buy(her, serum=1))["orderNo"])
    advance_clock(30 * clock.DAY_MS)
    assert (await page_of(her, "serum"))["former"]["price"] == 189


async def test_an_imported_struck_price_is_kept_and_shown_only_as_sales_bear_it_out(sale, advance_clock):
    her, header = sale.buyer(), "商品ID,名称,售价,划线价,建议零售价\n"
    await sale.load(f"{header}a,口红,100,300,\nb,面霜,100,,260\nc,眼霜,100,暂无,")
    assert "former" not in await page_of(her, "a")
    assert (await page_of(her, "b"))["former"] == {"basis": "厂商建议零售价", "price": 260}
    await sale.ship(await her.buy("a"))
    advance_clock(clock.MINUTE_MS)
    await sale.load("商品ID,售价\na,80")
    assert (await page_of(her, "a"))["former"] == {"basis": "此前成交价", "price": 100}
    for format in ("csv", "json"):
        exported = await sale.export(format)
        assert b"300" in exported and (await sale.preview(exported))["counts"]["changed"] == 0
    assert (await sale.product("a"))["skus"][0]["struckPrice"] == 300


async def test_the_page_estimates_one_unit_with_only_the_coupons_that_she_holds(sale, her):
    await sale.sell_goods(product("a", skus=[Sku("1", 20000), Sku("2", 5000)]))
    await sale.run(spend((100, 10)), coupon(0, 30, code="vip"), multi_buy(2, 50))
    assert (await page_of(her, "a"))["estimate"]["price"] == 190
    await her.do("claim_coupon", code="vip")
    estimate = (await page_of(her, "a"))["estimate"]
    assert estimate["price"] == (await check_out(her, a=1))["checkout"]["total"] == 160
    assert "200 − 10（满100减10） − 30（无门槛减30券）＝160元" in estimate["how"]


@pytest.mark.parametrize(
    "text",
    [
        "推荐便宜点的面霜",
        "到手价200以内的面霜",
        "推荐两款便宜的面霜",
        "凑合能用的面霜就行",
        "买两瓶清爽面霜",
        "帮我凑一套护肤品",
    ],
)
async def test_shopping_is_not_taken_for_a_question_about_offers(sale, her, text):
    await sale.run(spend((300, 50)))
    assert (await her.say(text))["intent"] in ("search", "buy", "cheaper")


def test_deals_counts_and_codes_are_read_however_they_are_written():
    assert deals_in("满三百立减五十,三件八五折,2件9折,第2瓶半价") == (
        "满300减50",
        "3件8.5折",
        "2件9折",
        "第二件半价",
    )
    counts = [
        question_in(text).quantity for text in ("买俩有优惠吗", "多买能便宜吗", "第二件半价吗", "拍十二支呢")
    ]
    assert counts == [2, 2, None, 12]
    assert [code_in(text, ["新年好"]) for text in ("新年好！", "暗号是新年好", "新年好呀", "口令在哪领")] == [
        "新年好",
        "新年好",
        "",
        "",
    ]
