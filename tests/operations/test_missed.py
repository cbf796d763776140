"""From a message that was not understood to one that is."""

from daogou import clock
from tests.support.shoppers import Shopper


async def missed(owner):
    return (await owner.do("missed.list"))["messages"]


async def test_a_missed_message_becomes_an_alias_that_works(owner, her):
    assert not (await her.say("有没有糊墙神器"))["products"]
    (message,) = await missed(owner)
    await owner.do("missed.alias", id=message["id"], word="糊墙神器", means="高遮瑕粉底液")
    reply = await her.say("有没有糊墙神器")
    assert reply["products"] and reply["slots"]["category"] == "foundation"
    assert await missed(owner) == []


async def test_a_missed_message_becomes_a_faq_once_however_often_it_is_sent(owner, her):
    await her.say("咕噜咕噜")
    (message,) = await missed(owner)
    faq = {"id": message["id"], "question": "咕噜咕噜", "answer": "暗号对上了。", "requestId": "r"}
    first, again = await owner.do("missed.faq", **faq), await owner.do("missed.faq", **faq)
    assert first == again
    assert (await her.say("咕噜咕噜"))["message"] == "暗号对上了。"


async def test_a_dismissed_message_returns_if_it_is_missed_again(owner, her, advance_clock):
    await her.say("咕噜咕噜", "咕噜咕噜")
    await owner.do("missed.dismiss", id=(await missed(owner))[0]["id"])
    assert await missed(owner) == []
    advance_clock(clock.MINUTE_MS)
    await her.say("咕噜咕噜")
    assert [message["count"] for message in await missed(owner)] == [1]


async def test_what_many_shoppers_say_comes_before_what_one_repeats(owner, her):
    await Shopper(owner.instance, "o2").say("啵啵水")
    await her.say("啵啵水？", *["咕噜咕噜"] * 3)
    assert [(m["shoppers"], m["count"]) for m in await missed(owner)] == [(2, 2), (1, 3)]


async def test_a_missed_message_is_masked_short_and_on_one_line(owner, her):
    await her.say("咕噜13812345678\n\x1b[2J" + "咕噜" * 200)
    (message,) = await missed(owner)
    assert message["text"].startswith("咕噜[电话] [2J") and len(message["text"]) <= 100
