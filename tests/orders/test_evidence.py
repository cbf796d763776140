"""A write is offered on evidence that she asks for it, for all the goods that she names and no others."""

import pytest

from daogou.catalog.products import Sku
from daogou.language.parser.dialects import in_mandarin
from tests.support.ordering import HOME
from tests.support.shoppers import labels, product

ELSEWHERE = "李四 13900139000 浙江省杭州市西湖区文三路2号"
WRITES = {"change", "checkout", "addressForm", "returnForm", "cart"}


@pytest.fixture(autouse=True)
async def goods(market):
    shades = [Sku(name[:2], 8900, name, name) for name in ("D1 温柔豆沙", "D2 奶茶", "D3 蜜桃珊瑚")]
    await market.sell_goods(
        product("l", category="lip", subtype="lipstick", name="胭脂细管口红", skus=shades),
        product("f", 200, name="米露轻妆粉底液", size="30ml", sales=10),
        product("g", 90, name="宣纸雾感粉底液", size="20ml", sales=5),
        product("h", 120, name="清波轻透粉底液", size="50ml", sales=1),
        product("i", 150, name="墨定锁妆粉底液", size="25ml", sales=99),
    )


@pytest.fixture
def order_in(market, her):
    async def place(state):
        no = await her.buy("f")
        await (market.ship(no) if state == "shipped" else market.do("orders.confirmPayment", orderNo=no))
        await her.open()
        return no

    return place


def listed(block):
    return [(item["productId"], item["skuId"], item["quantity"]) for item in block["items"]]


@pytest.mark.parametrize(
    "text",
    [
        f"别寄到{ELSEWHERE}",
        f"发票寄到{ELSEWHERE}",
        f"上次寄到{ELSEWHERE}",
        "改地址要收费吗",
        "帮我看看地址对不对",
        "你们是不是把我地址改了",
        "我想把邮箱地址改一下",
    ],
)
async def test_an_address_that_she_only_speaks_of_moves_no_order(order_in, her, text):
    await order_in("paid")
    assert not WRITES & (await her.say(text)).keys()


async def test_a_refused_place_makes_way_for_the_one_that_she_wants(order_in, her):
    await order_in("paid")
    await her.say(f"别寄到上海市徐汇区漕溪北路1号，改寄{ELSEWHERE}")
    address = (await her.confirm())["order"]["address"]
    assert address["name"] == "李四" and "漕溪" not in str(address)


async def test_at_a_checkout_she_is_asked_again_only_if_she_refuses_its_own_address(her):
    await her.do("start_purchase", product_id="f", address=HOME)
    assert (await her.say(f"别寄到{ELSEWHERE}"))["checkout"]["address"] == HOME
    reply = await her.say("别寄到上海市徐汇区漕溪北路1号")
    assert "checkout" not in reply and reply["addressForm"]["required"]


@pytest.mark.parametrize(
    "text",
    [
        "快递收到了吗",
        "货快到了",
        "明天就能收到货了",
        "包裹到驿站了",
        "别人的包裹我收到了",
        "快递收到了，里面是空的",
    ],
)
async def test_a_question_a_forecast_or_a_complaint_is_no_receipt(order_in, her, text):
    await order_in("shipped")
    assert not WRITES & (await her.say(text)).keys()


@pytest.mark.parametrize("text", ["我家里还多一个", "这个比那个多一支", "明天再加一个", "多一个太多了"])
async def test_a_count_that_she_only_mentions_changes_no_checkout(her, text):
    before = await her.do("start_purchase", product_id="f", quantity=3, address=HOME)
    assert listed((await her.say(text)).get("checkout", before["checkout"])) == [("f", "1", 3)]


@pytest.mark.parametrize("text", ["把口红的备注删掉", "口红的赠品去掉"])
async def test_what_belongs_to_a_line_is_not_the_line(her, text):
    await her.do("set_cart", product_id="l", sku_id="D1", quantity=2)
    assert "不要了" not in (await her.say(text))["message"]
    checkout = (await her.do("check_out", address=HOME))["checkout"]
    assert listed(checkout) == [("l", "D1", 2)] and not checkout["note"]


async def test_a_shade_that_she_only_mentions_is_not_picked(her):
    await her.do("start_purchase", product_id="l")
    assert not WRITES & (await her.say("D1在家吃灰")).keys()
    assert "D1" in (await her.say("那就D1吧"))["addressForm"]["tap"]["sku_id"]


async def test_two_products_become_one_order_once_each_has_its_shade(her):
    assert "色号" in (await her.say("把米露轻妆粉底液和胭脂细管口红一起买了"))["message"]
    assert listed((await her.say("D3", ELSEWHERE))["checkout"]) == [("f", "1", 1), ("l", "D3", 1)]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("胭脂细管口红D3两支，米露轻妆粉底液一瓶，加购物车", [("l", "D3", 2), ("f", "1", 1)]),
        ("宣纸雾感粉底液和米露轻妆粉底液各两瓶加购物车", [("g", "1", 2), ("f", "1", 2)]),
    ],
)
async def test_each_product_keeps_its_own_count(her, text, items):
    assert listed((await her.say(text))["cart"]) == items


async def test_one_count_for_two_products_is_asked_about(her):
    reply = await her.say("宣纸雾感粉底液和米露轻妆粉底液加两瓶到购物车")
    assert not WRITES & reply.keys() and "各买一件" in labels(reply)
    assert listed((await her.tap("各买一件"))["cart"]) == [("g", "1", 1), ("f", "1", 1)]


@pytest.mark.parametrize(
    ("words", "id"),
    [("最便宜的那个", "g"), ("最贵的", "f"), ("容量最大的那瓶", "h"), ("卖得最好的那款", "i")],
)
async def test_a_superlative_points_at_one_of_the_cards_and_states_no_need(her, words, id):
    cards = await her.say("推荐几款粉底液")
    assert len(cards["products"]) == 4
    reply = await her.say(f"{words}加购物车")
    assert listed(reply["cart"]) == [(id, "1", 1)] and reply["slots"] == cards["slots"]


async def test_a_superlative_that_the_data_cannot_settle_is_asked_about(her):
    reply = await her.say("推荐几款粉底液", "评分最高的那个加购物车")
    assert "哪一款" in reply["message"] and "cart" not in reply


async def test_the_parcel_of_a_product_that_she_never_ordered_is_not_another_ones(order_in, her):
    await order_in("shipped")
    reply = await her.say("宣纸雾感粉底液发货了没")
    assert "order" not in reply and "没有这一款" in reply["message"]
    assert [card["id"] for card in reply["products"]] == ["g"]


@pytest.mark.parametrize(
    ("regional", "mandarin"),
    [
        ("两款边个平啲", "两款哪个便宜点"),
        ("俺那单给俺取消了嘛", "我那单给我取消了吧"),
        ("发出来了伐", "发出来了吗"),
    ],
)
def test_regional_words_become_mandarin(regional, mandarin):
    assert in_mandarin(regional) == mandarin


@pytest.mark.parametrize(
    "text", ["左边个头大的", "阿拉伯乳香", "萌萌哒", "不中意", "有咗三个月", "水平过得去"]
)
def test_their_lookalikes_stay(text):
    assert in_mandarin(text) == text


@pytest.mark.parametrize("request_", ["取消", "改一下地址", "那单不要了"])
async def test_another_product_of_the_same_kind_is_not_her_order(order_in, her, request_):
    await order_in("paid")
    assert not WRITES & (await her.say(f"宣纸雾感粉底液{request_}")).keys()
    assert WRITES & (await her.say(f"米露轻妆粉底液{request_}")).keys()


@pytest.mark.parametrize("text", ["别的不要了，就这个", "谁说不要了", "寄这儿就对了", "少一个不够用"])
async def test_a_checkout_stands_through_words_that_only_sound_like_a_change(her, text):
    tap = await her.offer("f", 3)
    await her.say(text)
    assert listed((await her.send(tap=tap))["order"]) == [("f", "1", 3)]


@pytest.mark.parametrize("text", ["米露轻妆粉底液挑肤质不 我是干的", "我忘了我的肤质", "别忘了我的肤质"])
async def test_speaking_of_her_skin_does_not_forget_it(her, text):
    assert "forget_my_skin" not in (await her.say("我是油皮", text))["trace"]["tools"]


@pytest.mark.parametrize(
    "text",
    [
        "第二单",
        "第三次了",
        "第二个",
        "第一个✖",
        "第二个一般",
        "第一个拍得真好",
        "第二个让我老公买",
        "第二件半价吗",
    ],
)
async def test_a_remark_on_a_card_or_another_ordinal_buys_nothing(her, text):
    await her.say("粉底液")
    assert not WRITES & (await her.say(text)).keys()


@pytest.mark.parametrize("text", ["就第二个吧", "我还是要第二个吧", "第二个看着不错 就它了"])
async def test_a_card_that_she_chooses_is_bought(her, text):
    second = (await her.say("粉底液"))["products"][1]["id"]
    assert (await her.say(text))["addressForm"]["tap"]["product_id"] == second


async def test_she_goes_back_to_buy_the_one_that_she_left(her):
    first = (await her.say("粉底液"))["products"][0]["id"]
    await her.say("第一个怎么样")
    await her.say("第二个怎么样")
    assert (await her.say("算了还是买原来的"))["addressForm"]["tap"]["product_id"] == first


@pytest.mark.parametrize(
    "text", ["两支，一支放公司", "要两瓶 一瓶自用一瓶送我妈", "给我两瓶吧 家里一瓶包里一瓶"]
)
async def test_what_each_is_for_adds_nothing_to_her_count(her, text):
    await her.say("米露轻妆粉底液怎么样")
    tap = (await her.say(text))["addressForm"]["tap"]
    assert (tap["product_id"], tap["quantity"]) == ("f", 2)


@pytest.mark.parametrize(
    ("state", "text"),
    [
        ("paid", "我刚改完地址"),
        ("paid", "下回地址换成学校"),
        ("paid", "你们仓库换地址了吗"),
        ("paid", "取消也没用"),
        ("shipped", "粉底液像是退货"),
        ("shipped", "晚点确认收货"),
        ("shipped", "它自己确认收货了"),
    ],
)
async def test_a_deed_that_she_tells_of_or_puts_off_is_not_offered(order_in, her, state, text):
    await order_in(state)
    assert not WRITES & (await her.say(text)).keys()


@pytest.mark.parametrize("text", ["不要发票", "能取消吗", "算了 还是买吧", "是不是多了一支"])
async def test_her_checkout_outlasts_a_question_and_a_lesser_refusal(her, text):
    await her.do("start_purchase", product_id="l", sku_id="D1", quantity=3, address=HOME)
    reply = await her.say(text)
    assert "这次不下单" not in reply["message"]
    assert "checkout" not in reply or listed(reply["checkout"]) == [("l", "D1", 3)]


async def test_a_return_that_names_two_kinds_asks_for_no_routine(market, her):
    lipstick = {"product_id": "l", "sku_id": "D1", "quantity": 1}
    await her.do("start_purchase", product_id="f", also=[lipstick], address=HOME)
    await market.ship((await her.confirm())["order"]["orderNo"])
    await her.say("粉底液")
    reply = await her.say("口红和粉底液 只退口红")
    assert "returnForm" in reply and "口红" in reply["message"] and "粉底液" not in reply["message"]


@pytest.mark.parametrize("text", ["这个地址是新家", "直接下单吧 地址不变", "接下来点哪里"])
async def test_her_checkout_and_its_button_outlast_a_remark_on_it(her, text):
    await her.do("start_purchase", product_id="f", address=HOME)
    reply = await her.say(text)
    assert reply["checkout"]["address"] == HOME and labels(reply)[0].startswith("确认下单")


async def test_a_friends_profile_is_not_hers(her):
    await her.say("我是油皮")
    assert (await her.say("我闺蜜的档案删了"))["slots"] == {"skin_type": "oily"}


@pytest.mark.parametrize("text", ["差一点就下单了 还好忍住", "我同事全套都入了", "你送我我就要"])
async def test_a_routine_goes_into_her_cart_only_when_she_asks(her, text):
    assert "routine" in await her.say("口红和粉底液各配一个")
    assert "cart" not in await her.say(text)
    assert len((await her.do("buy_routine"))["cart"]["items"]) == 2


async def test_a_purchase_on_a_condition_shows_the_product_and_its_button(her):
    reply = await her.say("米露轻妆粉底液便宜十块我就下单")
    assert not WRITES & reply.keys() and "米露轻妆粉底液" in reply["message"]


async def test_a_bare_number_is_the_shade_that_she_was_asked_for(market, her):
    shades = [Sku(name[:2], 8900, name, name) for name in ("01 粉白", "02 自然")]
    await market.sell_goods(product("n", name="清露粉底液", skus=shades))
    await her.do("start_purchase", product_id="n")
    assert (await her.say("01"))["addressForm"]["tap"]["sku_id"] == "01"


@pytest.mark.parametrize(
    ("text", "block"),
    [
        ("下礼拜要去外地学习，家里没人，粉底液改寄到我单位吧", "addressForm"),
        ("收拾屋子翻出来一瓶没开的 粉底液那单就取消了吧", "change"),
        ("后天就要出门了，想看看粉底液的配送进度", "order"),
    ],
)
async def test_a_story_around_a_request_leaves_it_one(order_in, her, text, block):
    await order_in("paid")
    assert block in await her.say("口红", text)


@pytest.mark.parametrize("text", ["等发了奖金 米露轻妆粉底液我买十个", "广播里在喊 来两瓶米露轻妆粉底液"])
async def test_a_clause_that_supposes_or_quotes_buys_nothing(her, text):
    assert not WRITES & (await her.say(text)).keys()


async def test_the_people_that_she_buys_for_are_no_count_of_goods(her):
    await her.do("start_purchase", product_id="l", sku_id="D3", address=HOME)
    reply = await her.say("给两个同事带 D1要三支 D2要一支")
    assert listed(reply["checkout"]) == [("l", "D1", 3), ("l", "D2", 1)]


async def test_the_other_one_goes_back_and_not_the_one_that_she_praises(market, her):
    await her.do(
        "start_purchase",
        product_id="f",
        also=[{"product_id": "l", "sku_id": "D1", "quantity": 1}],
        address=HOME,
    )
    await market.ship((await her.confirm())["order"]["orderNo"])
    message = (await her.say("粉底液很好用 另一个得退"))["message"]
    assert "口红" in message and "粉底液" not in message


async def test_a_card_that_she_says_to_add_goes_in_the_cart(her):
    second = (await her.say("粉底液"))["products"][1]["id"]
    assert [line[0] for line in listed((await her.say("第二个 帮我加上"))["cart"])] == [second]
