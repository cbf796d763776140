"""An unsure reading, and a question on which the shop has said nothing, still lead somewhere."""

import pytest

from daogou.catalog.content import Content, Faq
from daogou.language.intent import choice
from tests.support.shoppers import Shopper, ids, labels, product, stock


@pytest.fixture
def never_sure(monkeypatch):
    monkeypatch.setattr(choice.classifier(), "margin", 100)
    monkeypatch.setattr("daogou.language.counter.sureness._JOINT_LEAD", 100)


def meanings(reply):
    return [button["tap"] for button in reply["buttons"] if button["tap"].get("intent")]


async def test_a_harmless_guess_is_acted_on_and_the_runner_up_carries_her_words(shopper, never_sure):
    reply = await shopper.say("粉底液", "那麻烦快点发货哈")
    assert "48小时" in reply["message"] and not reply["trace"]["sure"] and not reply["trace"]["lost"]
    (tap,) = meanings(reply)
    assert tap["text"] == "那麻烦快点发货哈"
    assert (await shopper.send(tap=tap))["intent"] == tap["intent"] != reply["intent"]


async def test_her_needs_are_not_cleared_on_a_guess(shopper, never_sure):
    reply = await shopper.say("油皮粉底液", "咱们从头再聊吧")
    assert reply["trace"]["lost"] and reply["slots"]["skin_type"] == "oily"
    assert (await shopper.tap("重新开始"))["slots"] == {}


async def test_words_sent_again_as_a_search_are_searched_for(instance):
    await stock(instance, [product("a", name="清透粉底液"), product("b", name="鎏光粉底液")])
    reply = await Shopper(instance).send(tap={"do": "say", "text": "鎏光", "intent": "search"})
    assert ids(reply) == ["b"]


@pytest.mark.parametrize(
    ("text", "subject"), [("运费险咋还没到账", "运费险"), ("好评给返现不", "返现"), ("下回几时上新", "上新")]
)
async def test_a_general_policy_does_not_answer_a_particular_question(shopper, text, subject):
    reply = await shopper.say(text)
    assert "还没有写明" in reply["message"] and subject in reply["message"]
    assert reply["buttons"][0]["open"] == {"type": "contact"}


async def test_an_entry_that_mentions_the_subject_answers_it(instance):
    faq = Faq("1", "能退吗", "七天可退，每单都有运费险。", "returns")
    await stock(instance, [product("a")], content=Content(faqs=[faq]))
    assert (await Shopper(instance).say("带运费险不"))["message"] == faq.answer


async def test_shipping_and_returns_are_answered_from_the_settings_that_enforce_them(instance):
    orders = {"shipping_fee": 8, "free_shipping_from": 99, "return_days": 15, "exchange_days": 0}
    await stock(instance, [product("a")], content=Content(options={"orders": orders}))
    shopper = Shopper(instance)
    assert (await shopper.say("包邮吗"))["message"] == "每单运费8元，商品满99元包邮。"
    assert (await shopper.say("支持七天无理由吗"))[
        "message"
    ] == "签收后15天内可以申请退货。换货请联系人工客服。"


async def test_a_request_that_only_staff_can_grant_has_them_one_tap_away(shopper):
    reply = await shopper.say("帮我备注发顺丰哈")
    assert "中通" in reply["message"] and "联系人工客服" in labels(reply)


async def test_a_complaint_gets_an_apology_and_a_person(shopper):
    reply = await shopper.say("你们这效率我真是醉了")
    assert reply["message"].startswith("抱歉") and labels(reply) == ["联系人工客服"]
