"""Subscribe messages, the 企业微信 group and tracking, against their stand-ins."""

import gzip
import json
import logging

import pytest

from daogou import clock
from daogou.deploy.backups import back_up, restore
from daogou.entries import pay
from daogou.errors import Misconfigured
from daogou.settings import read_settings
from daogou.support.notices import CHANNELS
from tests.support.notices import KEY, SEND, TRACE, WEBHOOK
from tests.support.ordering import counted
from tests.support.shoppers import labels, product
from tests.support.wechat_pay import PayStandIn
from tests.support.wechat_trade import TradeStandIn

OWNER = "openid-owner"


@pytest.fixture
def outside(wechat, wecom):
    return wechat.env | wecom.env


@pytest.fixture
def use(market, wechat):
    async def use(topic, *subscribers):
        await market.do("notices.choose", topic=topic, templateId=f"T-{topic}")
        wechat.consents.update((openid, f"T-{topic}") for openid in subscribers)

    return use


@pytest.fixture
async def group(market, wecom):
    await market.do("notices.webhook", url=WEBHOOK)
    assert "已接入" in wecom.posted.pop()
    return wecom.posted


async def catch_up(her):
    await pay.handle(her.instance, {"action": "catchUp"}, her.caller)


async def troubles(market):
    return [each["problem"] for each in (await market.do("attention.list"))["letters"]]


async def test_with_nothing_set_up_nothing_is_posted(market, her):
    await her.buy()
    assert "payCall" not in await her.say("转人工") and await market.shop.store.find("outbox") == []


async def test_she_is_sent_one_message_for_a_run_of_replies(market, her, wechat, use):
    await use("reply", her.caller.openid, her.caller.openid)
    asking = await her.say("咕噜咕噜")
    assert asking["templates"] == {"reply": "T-reply"} and asking["buttons"][-1]["subscribe"] == "reply"
    await her.say("转人工")
    (ticket,) = await market.tickets()
    for text in ("😀您好\n" + "很长的回复" * 9, "还在吗"):
        await market.do("tickets.reply", id=ticket["id"], text=text)
    (message,) = wechat.received(her.caller.openid)
    assert (
        message["name1"] == "店员"
        and message["thing2"].startswith("您好 很长")
        and not await troubles(market)
    )


async def test_no_consent_is_no_trouble_but_a_deleted_template_is(market, her, wechat, use):
    await use("reply")
    for shopper in (her, market.buyer()):
        await shopper.say("转人工")
        await market.do("tickets.reply", id=(await market.tickets())[0]["id"], text="在的")
        wechat.api.routes[SEND] = lambda _: {"errcode": 40037}
    assert ["重新选择" in problem for problem in await troubles(market)] == [True]


async def test_templates_are_listed_though_the_token_has_gone_stale(market, wechat):
    listed = (await market.do("notices.templates"))["templates"]
    wechat.api.tokens.clear()
    assert listed and (await market.do("notices.templates"))["templates"] == listed


async def test_she_is_told_of_a_refund(market, her, wechat, use):
    await use("refund", her.caller.openid)
    await market.do("orders.confirmPayment", orderNo=(no := await her.buy("b")))
    assert (await her.do("cancel_order", order_no=no))["buttons"][0]["subscribe"] == "refund"
    await her.confirm()
    await market.do("refunds.confirm", orderNo=no, refundId=f"{no}R1")
    told = {"character_string1": no, "thing2": "商品b", "amount3": "59.9元", "phrase4": "已退款"}
    assert wechat.received(her.caller.openid) == [told]


async def test_she_is_told_once_of_a_restock_and_the_guide_still_says_so(market, her, wechat, use):
    await use("restock", *[her.caller.openid] * 3)
    await market.sell_goods(counted("a", 0), product("b"))
    assert (await her.do("watch_stock", product_id="a"))["buttons"][0]["subscribe"] == "restock"
    await market.do("catalog.status")
    assert wechat.sent == []
    for units in (5, 9):
        await market.count("a", stock=units)
    assert wechat.received(her.caller.openid) == [{"thing1": "商品a", "thing2": "您等的商品到货了"}]
    assert "到货了" in (await her.open())["message"]


async def test_staff_who_subscribed_hear_of_orders_and_tickets_until_they_leave(market, her, wechat, use):
    await use("order", OWNER, OWNER)
    await use("ticket", OWNER)
    await market.do("notices.subscribe")
    no = await her.buy()
    assert (await her.say("转人工"))["payCall"] == {"action": "catchUp"}
    await catch_up(her)
    facts = [value for message in wechat.received(OWNER) for value in message.values()]
    assert len(wechat.sent) == 2 and {no, "100元", "要找人工"} <= set(facts)
    await market.shop.store.delete("shop", "staff")
    await her.buy()
    await catch_up(her)
    assert len(wechat.sent) == 2


@pytest.mark.parametrize(("topic", "id"), [("reply", "T-car"), ("reply", "T-refund"), ("refund", "unknown")])
async def test_a_template_that_cannot_be_filled_is_refused_when_chosen(market, topic, id):
    assert not (await market.call("notices.choose", topic=topic, templateId=id))["success"]


async def test_the_group_hears_when_she_begins_to_wait_but_not_what_she_says(market, her, group):
    await her.say("转人工", "人呢")
    await market.do("tickets.reply", id=(await market.tickets())[0]["id"], text="在的")
    await her.say("我叫王小红，刚怀孕")
    await catch_up(her)
    assert len(group) == 2 and "王小红" not in group[1] and "怀孕" not in group[1]


async def test_her_note_stays_text_in_the_group(her, group):
    await her.offer()
    await her.say('备注<@all> <a href="http://a.example">点我</a>\n【新订单】13912345678')
    await her.confirm()
    await catch_up(her)
    assert len(group[0].splitlines()) == 4 and "点我" in group[0]
    assert [mark for mark in ("<", "@", "://", "a.example", "13912345678") if mark in group[0]] == []


async def test_the_group_is_not_told_what_ails_her(market, her, group):
    await her.say("用了你家面霜脸又红又肿")
    await catch_up(her)
    assert "不良反应" in group[0] and "红" not in group[0]


async def test_more_than_twenty_a_minute_all_arrive_once(market, group, advance_clock):
    for _ in range(25):
        await (her := market.buyer()).say("转人工")
    await catch_up(her)
    assert len(group) == 19
    advance_clock(2 * clock.MINUTE_MS)
    await catch_up(her)
    assert len(group) == 25 and not await troubles(market)


async def test_a_message_whose_answer_is_lost_is_not_doubled(market, her, wecom, group, advance_clock):
    wecom.mute = True
    await her.buy()
    for _ in range(2):
        await catch_up(her)
        advance_clock(clock.HOUR_MS)
    assert len(group) == 1 and "不确定" in (await troubles(market))[0]


@pytest.mark.parametrize("writes", range(6))
async def test_a_call_killed_at_any_write_and_sent_again_is_announced_once(market, her, group, writes):
    with market.killed_after(writes):
        await her.say("转人工")
    await her.say("转人工")
    await catch_up(her)
    assert len(group) == 1


@pytest.mark.parametrize(
    "url",
    [
        WEBHOOK.replace("https", "http"),
        WEBHOOK.replace("qq.com", "qq.com.invalid"),
        WEBHOOK.replace("qq.com", "qq.com@other.invalid"),
        WEBHOOK + "&debug=1",
        WEBHOOK.replace("4444", "5555"),
    ],
)
async def test_only_a_working_address_at_wecom_is_kept(market, wecom, url):
    reply = await market.call("notices.webhook", url=url)
    assert not reply["success"] and KEY[:20] not in reply["message"]
    assert not (await market.do("notices.get"))["webhook"] and wecom.posted == []


def test_the_tests_own_way_round_leads_only_to_loopback():
    with pytest.raises(Misconfigured):
        read_settings({"DAOGOU_WECOM_URL": "https://other.invalid"})


async def test_the_address_is_never_shown_or_logged(market, her, wecom, caplog):
    caplog.set_level(logging.DEBUG)
    shown = [await market.do("notices.webhook", url=WEBHOOK), await her.say("转人工")]
    wecom.key = "revoked"
    await catch_up(her)
    shown += [
        await market.do(each) for each in ("notices.get", "waiting.get", "history.list", "attention.list")
    ]
    assert await troubles(market) and KEY not in json.dumps(shown) + caplog.text


async def test_a_backup_lacks_the_address_and_a_restored_shop_asks_for_it(market, her, group, tmp_path):
    store, file = market.shop.store, tmp_path / "shop.gz"
    await back_up(store, file)
    assert KEY.encode() not in gzip.decompress(file.read_bytes())
    await restore(store, file, set_aside=tmp_path / "first.gz")
    assert (await market.do("notices.get"))["webhook"]
    await store.delete(*CHANNELS)
    await restore(store, file, set_aside=tmp_path / "second.gz")
    await her.say("转人工")
    await catch_up(her)
    assert not (await market.do("notices.get"))["webhook"] and "重新接入" in (await troubles(market))[0]


class TestWithWeChatPay:
    @pytest.fixture
    def payments(self):
        with PayStandIn() as stand_in:
            yield stand_in

    @pytest.fixture
    def outside(self, wechat, wecom, payments):
        return TradeStandIn(wechat.api, payments).env | wecom.env

    async def pay_for(self, her, payments, no):
        await her.pay("prepay", no)
        payments.take_money(no)
        await her.pay("settle", no)
        await catch_up(her)

    async def test_an_order_is_announced_once_paid_and_its_refund_once_made(
        self, her, payments, group, wechat, use
    ):
        await use("refund", her.caller.openid)
        no = await her.buy()
        await catch_up(her)
        assert group == []
        await self.pay_for(her, payments, no)
        assert len(group) == 1 and no in group[0] and "待发货" in group[0]
        await her.do("cancel_order", order_no=no)
        await her.confirm()
        for _ in range(2):
            await catch_up(her)
        assert [message["amount3"] for message in wechat.received(her.caller.openid)] == ["100元"]

    async def test_tracking_opens_where_the_shop_has_it(self, market, her, payments, wechat):
        await self.pay_for(her, payments, no := await her.buy())
        await market.ship(no)
        assert "查看物流" not in labels(await her.do("get_order_status", order_no=no))
        await market.do("options.save", section="support", values={"tracking": True})
        await her.do("get_order_status", order_no=no)
        assert (await her.tap("查看物流"))["tracking"] == {"waybillToken": "token-7531001"}
        assert wechat.traced[0]["delivery_id"] == "ZTO"
        wechat.api.routes[TRACE] = lambda _: {"errcode": -1}
        reply = await her.tap("查看物流")
        assert "tracking" not in reply and "7531001" in reply["message"]
