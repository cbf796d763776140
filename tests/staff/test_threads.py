"""A question goes to the staff and back."""

import asyncio
import json
from datetime import datetime

import pytest

from daogou import clock
from daogou.conversation.traces import CONVERSATION
from daogou.entries.housekeeping import sweep
from daogou.store.interface import Document
from daogou.support.tickets import TICKET, ticket_id
from tests.support.model_server import says
from tests.support.ordering import HOME, Buyer, Market, counted

PHONE = "13912345678"


async def the_ticket(market):
    (ticket,) = await market.tickets()
    return ticket


async def talking(market, her, text="您好，我是店员"):
    await her.say("转人工")
    id = (await the_ticket(market))["id"]
    await market.do("tickets.reply", id=id, text=text)
    return id


async def inbox(her, seen=()):
    return (await her.send(action="inbox", seen=list(seen)))["support"]


def texts(support):
    return [message["text"] for message in support["messages"]]


async def test_a_reply_comes_with_everything_until_she_has_seen_it(market, her):
    id = await talking(market, her, "有的👩‍💻\n明天发")
    elsewhere = Buyer(market.instance, her.caller.openid, "s2", market.shop.id)
    assert texts((await elsewhere.open())["support"]) == texts(await inbox(her)) == ["有的👩‍💻\n明天发"]
    unread = (await market.do("tickets.get", id=id))["unread"]
    assert await inbox(her, unread) == {"state": "talking", "messages": []}
    assert (await market.do("tickets.get", id=id))["unread"] == []
    assert await inbox(market.buyer()) == {"state": "none", "messages": []}


async def test_the_guide_is_quiet_while_a_person_talks_but_her_taps_work(market, her):
    await talking(market, her)
    assert (await the_ticket(market))["answered"]
    reply = await her.say("想要油皮粉底液")
    assert reply["quiet"] and not reply["products"] and not reply["slots"]
    await her.say("寄到文三路8号行吗，密码是abc123")
    ticket = await the_ticket(market)
    assert [turn["text"] for turn in ticket["turns"][-2:]] == [
        "想要油皮粉底液",
        "寄到文三路8号行吗，密码是[密码]",
    ]
    assert not ticket["answered"]
    await her.do("start_purchase", product_id="a")
    assert (await her.say("张三 13800138000 上海市徐汇区漕溪北路1号"))["checkout"]


async def test_she_answers_whoever_spoke_last(market, her, advance_clock):
    await her.say("转人工")
    await her.offer()
    advance_clock(1000)
    await market.do("tickets.reply", id=(await the_ticket(market))["id"], text="给您换个色号好吗")
    assert (await her.say("好的"))["quiet"]


@pytest.mark.parametrize(
    "way", ["回到导购", "算了，不用人工了", "退出人工", "没事了，让机器人回答我", "tap", "closed", "silence"]
)
async def test_she_can_always_get_back_to_the_guide(market, her, way, advance_clock):
    id = await talking(market, her)
    if way == "tap":
        await her.say("在吗")
        await her.tap("回到导购")
    elif way == "closed":
        await market.do("tickets.close", id=id, note="内部备注")
    elif way == "silence":
        advance_clock(16 * clock.MINUTE_MS)
    else:
        await her.say(way)
    reply = await her.say("粉底液")
    assert reply["products"] and "内部备注" not in json.dumps(reply, ensure_ascii=False)
    assert "粉底液" not in [
        turn["text"] for turn in (await market.do("tickets.get", id=id))["ticket"]["turns"]
    ]


async def test_a_reply_read_next_morning_can_still_be_answered(market, her, advance_clock):
    await talking(market, her)
    advance_clock(10 * clock.HOUR_MS)
    await inbox(her, [message["id"] for message in (await her.open())["support"]["messages"]])
    assert (await her.say("那就换成粉底液"))["quiet"]


async def test_a_slow_answer_still_reaches_staff_unless_she_has_left_them(market, her, advance_clock):
    await talking(market, her, "贺卡上写谁？")
    advance_clock(clock.HOUR_MS)
    assert "已转给店员" in (await her.say("咕噜咕噜"))["message"]
    await her.do("leave_staff")
    await her.say("叽里呱啦")
    assert (await the_ticket(market))["turns"][-1]["text"] == "咕噜咕噜"


async def test_what_goes_to_staff_is_not_listed_as_missed_and_does_not_stay_for_ever(
    market, her, advance_clock
):
    await her.say("转人工", "咕噜咕噜王小红")
    assert "王小红" not in str(await market.do("missed.list"))
    advance_clock(181 * clock.DAY_MS)
    assert await market.tickets() == []
    await sweep(market.shop)
    assert "王小红" not in str([each async for each in market.shop.store.scan()])


async def test_answering_a_reply_after_hours_she_is_told_so_unless_staff_are_there(market, her, monkeypatch):
    def at(time):
        now_ms = int(datetime.fromisoformat(f"2027-01-04 {time}+08:00").timestamp() * 1000)
        monkeypatch.setattr(clock, "now_ms", lambda: now_ms)

    await market.do("options.save", section="support", values={"opensAt": "9", "closesAt": "18"})
    at("17:00")
    id = await talking(market, her)
    at("23:00")
    await inbox(her, [message["id"] for message in (await inbox(her))["messages"]])
    reply = await her.say("要红色的")
    assert "明天9:00" in reply["message"] and "quiet" not in reply
    await market.do("tickets.reply", id=id, text="还在的")
    assert (await her.say("太好了"))["quiet"]


@pytest.mark.parametrize(("text", "advice"), [("涂完喘不上气了", "120"), ("我怀孕了能用吗", "医生")])
async def test_health_comes_first_even_then_and_the_person_reads_it(market, her, text, advice):
    id = await talking(market, her)
    reply = await her.say(text)
    assert advice in reply["message"] and "quiet" not in reply and reply["support"]["state"] == "talking"
    assert (await market.do("tickets.get", id=id))["ticket"]["turns"][-1]["text"] == text


async def test_until_staff_come_the_guide_answers_and_they_miss_nothing(market, her):
    await her.say("转人工")
    assert (await her.say("粉底液"))["products"]
    reply = await her.say("咕噜咕噜")
    assert "已转给店员" in reply["message"] and not reply["trace"]["lost"]
    assert [turn["text"] for turn in (await the_ticket(market))["turns"]] == ["转人工", "粉底液", "咕噜咕噜"]


@pytest.mark.parametrize("text", ["你们是正品吗", "粉底液的泵头能拆吗"])
async def test_she_is_not_sent_to_the_staff_who_already_have_her_question(market, her, text):
    assert "问问人工客服" in (await market.buyer().say(text))["message"]
    message = (await her.say("转人工", text))["message"]
    assert "人工客服" not in message and "已转给店员" in message
    assert (await the_ticket(market))["turns"][-1]["text"] == text


async def test_staff_see_her_orders_cart_and_needs(market, her):
    first, _ = await her.buy("a"), await her.buy("b")
    await her.do("set_cart", product_id="b", sku_id="1", quantity=2)
    await her.say("油皮粉底液", f"订单{first}有问题，转人工")
    opened = await market.do("tickets.get", id=(await the_ticket(market))["id"])
    ticket, orders = opened["ticket"], opened["orders"]
    assert ticket["orderNo"] == orders[0]["orderNo"] == first and first in ticket["turns"][-1]["text"]
    assert (len(orders), orders[0]["address"], opened["cart"][0]["quantity"]) == (2, HOME, 2)
    assert len(ticket["needs"]) == 2 and her.caller.openid not in json.dumps(opened)


async def test_wechats_own_service_gets_the_order_or_product_that_she_is_at(market, her):
    async def card(**about):
        return (await her.do("call_person", **about))["buttons"][0]["open"]["card"]["path"]

    no, others = await her.buy(), await market.buyer().buy()
    assert await card() == f"/pages/order/index?no={no}"
    assert await card(product_id="b") == "/pages/product/index?id=b"
    assert others not in await card(order_no=others)
    ticket = await the_ticket(market)
    assert (ticket["orderNo"], ticket["product"]) == (no, "商品b")


@pytest.mark.parametrize(
    "messages",
    [
        [f"让店员给我回个电话 {PHONE}"],
        [f"转人工，我的电话{PHONE}"],
        ["转人工", PHONE],
        ["能给我打个电话吗", "139 1234 5678"],
        ["转人工", "我手机13700000000", f"写错了，是{PHONE}"],
        [f"用了脸又红又肿，打我电话{PHONE}"],
    ],
)
async def test_a_number_to_call_back_is_for_staff_alone(sqlite_env, model_server, messages):
    model_server.script(says({"intent": "human"}))
    env = {"DAOGOU_MODEL_URL": model_server.url, "DAOGOU_UNDERSTAND": "model", "DAOGOU_DEADLINE_MS": "60000"}
    async with Market(sqlite_env | env) as market:
        await market.sell_goods(counted("a", 1))
        reply = await market.buyer().say(*messages)
        assert (await the_ticket(market))["phone"] == PHONE
        others = [each.body async for each in market.shop.store.scan() if each.kind != TICKET]
        assert PHONE not in json.dumps([reply, others, model_server.requests]).replace(" ", "")


@pytest.mark.parametrize(
    ("hours", "now", "promise"),
    [
        ({}, "2027-01-04 03:00", ""),
        ({"opensAt": "9", "closesAt": "21:30"}, "2027-01-04 21:29", ""),
        ({"opensAt": "9", "closesAt": "21:30"}, "2027-01-04 03:00", "今天9:00"),
        ({"opensAt": "9：30", "closesAt": "21:30"}, "2027-01-04 21:30", "明天9:30"),
        ({"opensAt": "9", "closesAt": "18", "restDays": [6, 7]}, "2027-01-08 19:00", "周一9:00"),
        ({"opensAt": "18", "closesAt": "2", "restDays": [6]}, "2027-01-09 01:00", ""),
        ({"restDays": [7]}, "2027-01-10 12:00", "明天"),
    ],
)
async def test_after_hours_she_is_told_when_to_expect_an_answer(
    market, her, monkeypatch, hours, now, promise
):
    monkeypatch.setattr(
        clock, "now_ms", lambda: int(datetime.fromisoformat(f"{now}+08:00").timestamp() * 1000)
    )
    await market.do("options.save", section="support", values=hours | {"invoices": True})
    message = (await her.say("转人工"))["message"]
    assert f"店员{promise}上班后" in message if promise else "上班" not in message


@pytest.mark.parametrize(
    "values", [{"opensAt": "9:00"}, {"opensAt": "25:00", "closesAt": "早"}, {"restDays": [0]}]
)
async def test_hours_that_make_no_sense_are_refused(market, values):
    assert (await market.call("options.save", section="support", values=values))[
        "errorCode"
    ] == "invalid_input"


@pytest.mark.parametrize("writes", range(3))
async def test_a_reply_killed_at_any_write_and_sent_again_arrives_once(market, her, writes):
    await her.say("转人工")
    again = {"id": (await the_ticket(market))["id"], "text": "在的", "requestId": "same"}
    with market.killed_after(writes):
        assert not (await market.call("tickets.reply", **again))["success"]
    assert texts(await inbox(her)) or not (await the_ticket(market))["answered"]
    ticket = (await market.do("tickets.reply", **again))["ticket"]
    assert (
        [turn["reply"] for turn in ticket["turns"] if "reply" in turn] == texts(await inbox(her)) == ["在的"]
    )


async def test_both_typing_at_once_lose_nothing(market, her):
    id = await talking(market, her)
    hers, theirs = [f"问题{n}" for n in range(5)], [f"回答{n}" for n in range(5)]
    await asyncio.gather(her.say(*hers), *(market.do("tickets.reply", id=id, text=text) for text in theirs))
    thread = [turn.get("reply") or turn["text"] for turn in (await the_ticket(market))["turns"]]
    assert sorted(thread[2:]) == sorted(hers + theirs) and sorted(texts(await inbox(her))[1:]) == theirs


async def test_she_is_told_if_her_words_did_not_get_through(market, her):
    await talking(market, her)
    with market.killed_after(0):
        reply = await her.say("在吗")
    assert "没能发给店员" in reply["message"] and "quiet" not in reply


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"text": " "}, "invalid_input"),
        ({"text": "长" * 501}, "invalid_input"),
        ({"text": "\x1b[2J"}, "invalid_input"),
        ({"id": "unknown"}, "not_found"),
    ],
)
async def test_a_bad_reply_is_refused(market, her, fields, code):
    await her.say("转人工")
    good = {"id": (await the_ticket(market))["id"], "text": "好"}
    assert (await market.call("tickets.reply", **good | fields))["errorCode"] == code


async def test_erasure_takes_the_thread_and_her_unread_replies(market, her):
    id = await talking(market, her, "给您的私信")
    await her.say(PHONE, "删除我的数据")
    assert "support" not in await her.confirm()
    left = [each async for each in market.shop.store.scan() if each.kind != CONVERSATION]
    assert [word for word in (PHONE, "给您的私信", her.caller.openid) if word in str(left)] == []
    assert (await market.call("tickets.reply", id=id, text="还在吗"))["errorCode"] == "not_found"


async def test_a_ticket_as_released_opens_whole_and_takes_a_reply(market, her):
    turns = [{"text": "转人工", "message": "好的"}]
    body = {"reason": "person", "traceId": "t", "orderNo": "", "detail": "", "turns": turns, "later": 1}
    id = ticket_id(her.caller.openid, "person")
    await market.shop.store.put(Document(TICKET, id, body, owner=her.caller.openid, state="open"))
    assert (await market.do("tickets.get", id=id))["ticket"]["turns"] == turns
    await market.do("tickets.reply", id=id, text="久等了")
    assert texts((await her.open())["support"]) == ["久等了"]
    assert (await market.shop.store.get(TICKET, id)).body["later"] == 1


async def test_the_home_counts_what_waits(market, her):
    await her.buy()
    await market.do("orders.confirmPayment", orderNo=await her.buy())
    await market.ship(no := await her.buy())
    await her.ask_return(no)
    await her.confirm()
    await talking(market, her)
    await market.buyer().say("转人工")
    counts = {"tickets": 1, "unpaid": 1, "paid": 1, "returning": 1, "refunding": 0, "attention": 0}
    assert (await market.do("waiting.get"))["waiting"] == counts


async def test_closing_does_not_bury_what_she_has_just_sent(market, her):
    id = await talking(market, her)
    seen = (await the_ticket(market))["turns"][-1]["id"]
    await her.say("等等，还有个事")
    assert (await market.call("tickets.close", id=id, seen=seen))["errorCode"] == "conflict"
    await market.do("tickets.close", id=id, seen=(await the_ticket(market))["turns"][-1]["id"])
