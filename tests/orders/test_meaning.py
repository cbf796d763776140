"""Which order, line, count and action her words come to, over more than one turn."""

import pytest

from daogou import clock
from daogou.catalog.products import Sku
from tests.support.ordering import HOME, OFFICE, confirming
from tests.support.shoppers import labels, product

TYPED_OFFICE = "李四 13900139000 浙江省杭州市西湖区文三路2号"


@pytest.fixture(autouse=True)
async def goods(market):
    shades = [Sku(name[:2], 8900, name, name) for name in ("D1 温柔豆沙", "D2 奶茶", "D3 蜜桃珊瑚")]
    await market.sell_goods(
        product("f", 200, name="米露轻妆粉底液"),
        product("l", category="lip", subtype="lipstick", name="胭脂细管口红", skus=shades),
        product("v", 39, "lip", subtype="lipstick", name="软糖雾面口红"),
        product("s", 59, "sunscreen", name="全家大瓶防晒乳"),
    )


@pytest.fixture
def place(market, her):
    """An order of (product, SKU, units) lines, after which her screen is the shop's opening."""

    async def place(state, *lines, address=HOME):
        first, *also = [dict(zip(("product_id", "sku_id", "quantity"), line, strict=True)) for line in lines]
        await her.do("start_purchase", **first, also=also, address=address)
        no = (await her.confirm())["placed"]
        if state == "paid":
            await market.do("orders.confirmPayment", orderNo=no)
        if state == "shipped":
            await market.ship(no)
        await her.open()
        return no

    return place


def listed(block):
    return [(item["productId"], item["skuId"], item["quantity"]) for item in block["items"]]


def changed(reply):
    return reply["change"]["rows"][0]["value"]


def offers_nothing(reply):
    return not {"change", "checkout", "addressForm", "returnForm"} & reply.keys()


async def test_the_order_that_she_names_is_refused_and_no_other_takes_its_place(place, her):
    shipped, _ = await place("shipped", ("f", "1", 1)), await place("paid", ("l", "D1", 1))
    reply = await her.say("粉底液那单改一下地址")
    assert reply["order"]["orderNo"] == shipped and "已发货" in reply["message"] and offers_nothing(reply)
    assert len((await her.do("change_address"))["orders"]) == 2
    assert "胭脂细管口红" in (await her.say("口红那单"))["message"]


async def test_an_old_parcel_is_no_reason_to_ask(place, her, advance_clock):
    await place("shipped", ("f", "1", 1))
    advance_clock(11 * clock.DAY_MS)
    paid = await place("paid", ("l", "D1", 1))
    assert changed(await her.say("取消订单")) == paid


@pytest.mark.parametrize(
    "words, meant",
    [
        ("昨天那单", 0),
        ("今天下的那单", 1),
        ("寄到杭州那单", 1),
        ("不是昨天那单，另一单", 1),
        ("奶茶色那单", 1),
    ],
)
async def test_a_day_a_place_or_a_shade_tells_two_orders_of_one_product_apart(
    place, her, advance_clock, words, meant
):
    nos = [await place("paid", ("l", "D1", 1))]
    advance_clock(clock.DAY_MS)
    nos.append(await place("paid", ("l", "D2", 1), address=OFFICE))
    assert changed(await her.say(f"{words}取消")) == nos[meant]


@pytest.mark.parametrize("text", ["细管口红那单取消", "小黑瓶不要了，取消", "兰蔻的口红取消"])
async def test_another_product_is_not_her_only_order(place, her, text):
    await place("paid", ("v", "1", 1))
    reply = await her.say(text)
    assert "没有找到" in reply["message"] and offers_nothing(reply)


@pytest.mark.parametrize("state", ["paid", "shipped"])
@pytest.mark.parametrize("text", ["不要了", "第二个不要了", "口红不要了", "换个新的"])
async def test_words_about_product_cards_offer_nothing_on_her_order(place, her, state, text):
    await place(state, ("v", "1", 1))
    assert offers_nothing(await her.say("推荐口红", text))


async def test_a_correction_withdraws_the_button_for_the_first_order(place, her):
    first, second = await place("paid", ("f", "1", 1)), await place("paid", ("l", "D1", 1))
    stale = confirming(await her.say("粉底液那单取消"))
    assert changed(await her.say("不是这单，是口红那单")) == second
    assert "失效" in (await her.send(tap=stale))["message"] and (await her.order(first))["state"] == "paid"


async def test_taking_it_back_in_a_sentence_withdraws_the_button(place, her):
    await place("paid", ("f", "1", 1))
    stale = confirming(await her.say("粉底液那单取消"))
    assert offers_nothing(await her.say("粉底液还是不取消了，我等着用"))
    assert "失效" in (await her.send(tap=stale))["message"]


async def test_what_she_said_before_being_asked_which_order_still_counts(place, her):
    older, _ = await place("shipped", ("f", "1", 1), ("l", "D1", 3)), await place("shipped", ("l", "D2", 3))
    await her.say("口红换两支新的", "第二单", "断了")
    order = (await her.confirm())["order"]
    (request,) = order["returns"]
    assert (order["orderNo"], request["kind"], listed(request)) == (older, "exchange", [("l", "D1", 2)])


async def test_so_does_a_new_phone(place, her):
    older, _ = await place("paid", ("f", "1", 1)), await place("paid", ("l", "D1", 1), address=OFFICE)
    await her.say("电话改成13700137000", "粉底液那个")
    order = (await her.confirm())["order"]
    assert (order["orderNo"], order["address"]) == (older, HOME | {"phone": "13700137000"})


@pytest.mark.parametrize(
    "texts, items",
    [
        (["D1退一支，D2退两支"], [("l", "D1", 1), ("l", "D2", 2)]),
        (["口红退了，奶茶那支"], [("l", "D2", 3)]),
        (["口红都退了"], [("l", "D1", 3), ("l", "D2", 3)]),
        (["口红退了", "D2"], [("l", "D2", 3)]),
        (["D1留一支，其他都退"], [("f", "1", 1), ("l", "D2", 3), ("l", "D1", 2)]),
        (["退D1", "不是D1，是粉底液"], [("f", "1", 1)]),
        (["退D1", "粉底液也退"], [("l", "D1", 3), ("f", "1", 1)]),
        (["退D1", "退货寄到哪里"], [("l", "D1", 3)]),
    ],
)
async def test_lines_of_one_product_go_back_by_shade(place, her, texts, items):
    await place("shipped", ("f", "1", 1), ("l", "D1", 3), ("l", "D2", 3))
    await her.say(*texts, "不想要了")
    (request,) = (await her.confirm())["order"]["returns"]
    assert (listed(request), request["reason"]) == (items, "不想要了")


async def test_a_return_and_an_exchange_in_one_breath_are_taken_in_turn(place, her):
    await place("shipped", ("f", "1", 1), ("l", "D1", 1))
    message = (await her.say("口红退货，粉底液换货"))["message"]
    assert message.startswith("胭脂细管口红") and "为什么退货" in message and "粉底液×1请在这之后" in message


async def test_the_form_presets_the_kind_that_she_asked_for(place, her):
    await place("shipped", ("f", "1", 2))
    assert (await her.say("我要换货"))["returnForm"]["kinds"][0]["value"] == "exchange"


async def test_harm_gets_first_aid_and_the_return_of_that_line(place, her):
    await place("shipped", ("f", "1", 1), ("l", "D1", 1))
    reply = await her.say("口红用着过敏得退，粉底液没事")
    assert "停用" in reply["message"] and listed((await her.confirm())["order"]["returns"][0]) == [
        ("l", "D1", 1)
    ]


async def test_a_refund_is_looked_up_in_the_order_that_has_one(market, place, her):
    refunded, _ = await place("paid", ("f", "1", 1)), await place("shipped", ("l", "D1", 1))
    await market.do("orders.cancel", orderNo=refunded)
    reply = await her.say("我的退款到了吗")
    assert reply["order"]["orderNo"] == refunded and "200元等待商家退款" in reply["message"]


@pytest.mark.parametrize("state, answer", [("unpaid", "还没有您的付款记录"), ("paid", "已经收到")])
async def test_saying_that_she_has_paid_gets_what_the_shop_knows(place, her, state, answer):
    await place("shipped", ("f", "1", 1))
    no = await place(state, ("l", "D1", 1))
    reply = await her.say("我已经付款了")
    assert answer in reply["message"] and (reply["order"]["orderNo"], reply["order"]["state"]) == (no, state)


@pytest.mark.parametrize(
    "text", ["收到", "还没收到", "收到了但是漏了", "显示签收了可我没拿到", "到货了告诉我", "吸收了"]
)
async def test_only_a_parcel_in_hand_and_in_order_is_offered_for_receipt(place, her, text):
    no = await place("shipped", ("f", "1", 1))
    assert "确认已收到" not in labels(await her.say(text))
    assert changed(await her.say("我收到了")) == no


@pytest.mark.parametrize(
    "text, items",
    [
        ("D1一支，D3两支", [("l", "D1", 1), ("l", "D3", 2)]),
        ("再加一支D1", [("l", "D2", 2), ("l", "D1", 1)]),
        ("不要D2，要D3", [("l", "D3", 2)]),
        ("一支换成D1", [("l", "D2", 1), ("l", "D1", 1)]),
        ("不要两支，要一支", [("l", "D2", 1)]),
        ("一支能用很久吧", None),
        ("不要酒精", None),
    ],
)
async def test_she_changes_the_shades_at_a_checkout(her, text, items):
    before = await her.do("start_purchase", product_id="l", sku_id="D2", quantity=2, address=HOME)
    reply = await her.say(text)
    assert listed(reply.get("checkout", before["checkout"])) == (items or [("l", "D2", 2)])


async def test_two_shades_become_one_order_and_a_change_asks_which_line(her):
    await her.do("start_purchase", product_id="l")
    stale = confirming(await her.say("D1一支，D2两支", TYPED_OFFICE))
    assert "哪一件" in (await her.say("再加一支"))["message"]
    await her.tap("D2")
    assert listed((await her.confirm())["order"]) == [("l", "D1", 1), ("l", "D2", 3)]
    assert "失效" in (await her.send(tap=stale))["message"]


async def test_a_new_price_keeps_every_line_of_a_purchase(market, her):
    await her.do("start_purchase", product_id="l")
    await her.say("D1一支，D2两支", TYPED_OFFICE)
    await market.do("products.edit", id="l", skus=[{"id": "D2", "price": 99}])
    await her.confirm()
    assert listed((await her.say("D1改成两支"))["checkout"]) == [("l", "D1", 2), ("l", "D2", 2)]


async def test_two_shades_go_into_her_cart_together(her):
    reply = await her.say("胭脂细管口红D1一支，D2两支，加入购物车")
    assert listed(reply["cart"]) == [("l", "D1", 1), ("l", "D2", 2)]
    assert listed((await her.say("D1换成D3"))["cart"]) == [("l", "D2", 2), ("l", "D3", 1)]


async def test_a_tap_may_not_name_one_sku_twice(her):
    line = {"product_id": "l", "sku_id": "D1", "quantity": 1}
    assert offers_nothing(await her.do("start_purchase", **line, also=[line], address=HOME))


async def test_at_a_checkout_only_a_named_order_is_an_earlier_one(place, her):
    earlier = await place("paid", ("f", "1", 1))
    for text in ("门牌号改成2号", "这个寄给我妈", "口红寄到公司"):
        await her.do("start_purchase", product_id="l", sku_id="D1", address=HOME)
        assert (await her.say(text))["addressForm"]["tap"]["do"] == "start_purchase"
    assert changed(await her.say(f"粉底液的地址改成{TYPED_OFFICE}")) == earlier


async def test_an_intent_that_she_picks_by_tap_is_about_her_checkout_too(place, her):
    await place("paid", ("f", "1", 1))
    await her.do("start_purchase", product_id="l", sku_id="D1", address=HOME)
    reply = await her.do("say", text="那边没人", intent="change_address")
    assert reply["addressForm"]["tap"]["do"] == "start_purchase"


async def test_with_no_profile_forgetting_her_skin_drops_it_from_her_needs(her):
    await her.say("我是油皮，想要300以内的粉底液")
    assert (await her.say("忘掉我的肤质"))["slots"] == {"category": "foundation", "price_max": 300}


@pytest.mark.parametrize(
    "piece", ["退", "口红退一支", "本来想", "第一", "那单", "D1 ", "1", "地址改成", "钱", "的", "不"]
)
async def test_the_longest_message_is_answered(place, her, piece):
    no = await place("shipped", ("f", "1", 1), ("l", "D1", 3))
    for screen in (
        {"do": "request_return", "order_no": no},
        {"do": "start_purchase", "product_id": "l", "sku_id": "D1"},
    ):
        await her.do(**screen)
        reply = await her.say((piece * 500)[:500])
        assert reply["success"] and "没有得到结果" not in reply["message"]


@pytest.mark.parametrize("text", ["口红懒得退了", "还退什么口红", "口红要是不合适再退吧", "口红退掉 才怪"])
async def test_a_request_in_doubt_shows_the_order_and_leaves_the_write_to_a_tap(place, her, text):
    no = await place("shipped", ("l", "D1", 1))
    await her.do("get_order_status", order_no=no)
    reply = await her.say(text)
    assert offers_nothing(reply) and reply["order"]["orderNo"] == no


async def test_a_count_that_may_go_either_way_is_asked_about(her):
    await her.do("start_purchase", product_id="s", sku_id="1", quantity=3, address=HOME)
    reply = await her.say("数量差一个")
    assert offers_nothing(reply)
    assert labels(reply) == ["全家大瓶防晒乳×1", "全家大瓶防晒乳×2", "全家大瓶防晒乳×4", "都不改"]
    assert listed((await her.send(tap=reply["buttons"][1]["tap"]))["checkout"]) == [("s", "1", 2)]


@pytest.mark.parametrize(
    ("text", "place_then"),
    [
        ("门牌号改成6号", "文三路6号5幢602"),
        ("把5幢改成8幢", "文三路2号8幢602"),
        ("房间号改成101", "文三路2号5幢101"),
    ],
)
async def test_one_number_of_an_address_is_changed_and_the_rest_kept(her, text, place_then):
    await her.do("start_purchase", product_id="s", sku_id="1")
    await her.say(f"{TYPED_OFFICE}5幢602")
    address = (await her.say(text))["checkout"]["address"]
    assert address["name"] == "李四" and address["detail"].endswith(place_then)


async def test_a_door_number_replaces_the_room_where_the_place_has_no_other(her):
    await her.do("start_purchase", product_id="s", sku_id="1", address=HOME | {"detail": "幸福小区3栋502"})
    assert (await her.say("门牌号改2号"))["checkout"]["address"]["detail"] == "幸福小区3栋2号"


async def test_her_count_and_her_cart_outlast_the_question_of_which_product(her):
    second = (await her.say("口红"))["products"][1]["id"]
    assert "哪一款" in (await her.say("加三支到购物车"))["message"]
    reply = await her.say("第二个", *["D1"] * (second == "l"))
    assert [(id, units) for id, _, units in listed(reply["cart"])] == [(second, 3)]


async def test_a_count_beside_its_reason_is_a_recount(her):
    await her.do("start_purchase", product_id="s", sku_id="1", address=HOME)
    assert listed((await her.say("改三支吧 夏天用得快"))["checkout"]) == [("s", "1", 3)]


async def test_what_she_adds_to_an_address_becomes_the_orders_note(her):
    await her.do("start_purchase", product_id="s", sku_id="1")
    checkout = (await her.say(f"{TYPED_OFFICE} 发顺丰，放门口 谢谢"))["checkout"]
    assert checkout["note"] == "发顺丰 放门口" and "顺丰" not in str(checkout["address"])
    await her.confirm()
    assert (
        "附言不写进地址"
        in (await her.say("地址改成王五 13800138000 上海市徐汇区漕溪北路1号 放门口"))["message"]
    )


@pytest.mark.parametrize(
    "text",
    [
        "别加购物车",
        "已经加购物车了",
        "如果买两瓶",
        "同事买了两瓶全家大瓶防晒乳",
        "大瓶防晒乳买两瓶，算了",
    ],
)
async def test_a_purchase_denied_supposed_or_told_of_waits_for_her_tap(her, text):
    await her.do("get_product_detail", product_id="s")
    assert not {"cart", "checkout", "addressForm"} & (await her.say(text)).keys()
    assert listed((await her.do("show_cart"))["cart"]) == []


@pytest.mark.parametrize(
    "text",
    ["要不要删掉防晒", "防晒的赠品不要了", "防晒我舍不得删", "不要再加一瓶了", "加一个贺卡", "算了，两瓶吧"],
)
async def test_her_cart_changes_only_on_a_plain_request(her, text):
    before = listed((await her.do("set_cart", product_id="s", sku_id="1", quantity=3))["cart"])
    await her.say(text)
    assert listed((await her.do("show_cart"))["cart"]) == before


async def test_a_change_in_doubt_is_one_tap_away(her):
    await her.do("set_cart", product_id="s", sku_id="1", quantity=3)
    await her.say("再加一瓶？")
    assert listed((await her.tap("就这样改"))["cart"]) == [("s", "1", 4)]


@pytest.mark.parametrize(
    "text", ["别确认收货", "收到了一半", "收到了个空盒", "快递员说我签收了", "等收到了我确认"]
)
async def test_receipt_takes_a_plain_report_that_she_has_it_all(her, place, text):
    await her.do("get_order_status", order_no=await place("shipped", ("s", "1", 2)))
    assert offers_nothing(await her.say(text))


@pytest.mark.parametrize("text", ["不要删除我的数据", "删除我的数据会怎么样", "注销我的账号，算了"])
async def test_erasure_is_not_offered_to_one_who_only_speaks_of_it(her, text):
    assert "确认删除我的数据" not in labels(await her.say(text))
    assert "确认删除我的数据" in labels(await her.tap("删除我的数据"))


async def test_half_an_address_for_an_order_does_not_become_a_purchase(her, place):
    await place("paid", ("s", "1", 1))
    reply = await her.say("地址改成 13900139000 浙江省杭州市西湖区文三路2号")
    assert reply["addressForm"]["tap"]["do"] == "change_address"
