"""What the settings and the offers say for themselves, ahead of any entry of the shop's."""

from itertools import islice

from daogou.catalog.content import Faq
from daogou.conversation.question import AtCart, AtCheckout, AtOrder
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import AskOffers, ClaimCoupon
from daogou.language.lexicon.normalise import normalise
from daogou.language.offers import (
    asks_for_sums,
    asks_time_to_pay,
    code_in,
    question_in,
    settles_coupon,
    speaks_of_paying_less,
)
from daogou.orders.mall.tools import read_tools
from daogou.orders.policies import (
    corrected,
    returns_in_words,
    shipping_in_words,
    time_to_pay_in_words,
    unbacked_deals,
)
from daogou.orders.rules import Rules
from daogou.skills.context import Answer, Turn
from daogou.skills.offers.answers import ask_offers
from daogou.skills.offers.coupons import claim_coupon
from daogou.skills.offers.shipping import shipping_for_her
from daogou.skills.ways_on import ways_on

_NOT_AT_CHECKOUT = "结算时不会自动减，下单前请先问人工客服。"


async def as_it_holds(turn: Turn, entry: Faq | None) -> str:
    """The entry's answer, with nothing in it that checkout would not honour left unmarked."""
    content, written = turn.catalog.content, entry.answer if entry else ""
    answer = corrected(content, written, online=turn.takes_wechat_pay)
    if answer != written and await _sells_elsewhere(turn):
        answer = corrected(content, written, online=turn.takes_wechat_pay, checks_out_here=False)
    if unbacked := unbacked_deals(turn.catalog.live_offers, answer):
        return f"{answer.rstrip('。')}。其中的{unbacked[0]}{_NOT_AT_CHECKOUT}"
    return answer


async def _sells_elsewhere(turn: Turn) -> bool:
    """In its own mall, on terms that are not known here. Its best seller stands for its goods."""
    index = turn.catalog.index
    best = islice(index.ranked(index.facet("listed")), 1)
    return any(index.product(at).page_path for at in best) or bool(await read_tools(turn.shop.store))


async def enforced_answer(turn: Turn, topic: str, written: str) -> Answer | None:
    """None where the shop's entry, `written`, is all there is to say."""
    if code := code_in(turn.reading.text, [offer.code for offer in turn.catalog.offers]):
        return await claim_coupon(turn, ClaimCoupon(code=code))
    if topic in ("offers", "gifts") or (not (topic or written) and speaks_of_paying_less(turn.reading.text)):
        return await _of_offers(turn, topic, written)
    if topic in ("returns", "shipping_fee") and (answer := await _of_her_money(turn, topic)):
        return answer
    return await _of_settings(turn, topic, written)


async def _of_her_money(turn: Turn, topic: str) -> Answer | None:
    """What a return would give back, or what her order was charged for shipping."""
    question, text = question_in(turn.reading.text), turn.reading.text
    if topic == "returns":
        is_hers = question.of_undoing and (turn.catalog.offers or "多少" in text)
    else:
        is_hers = isinstance(turn.asked, AtOrder) and any(word in text for word in ("这单", "这一单", "收了"))
    return await ask_offers(turn, AskOffers()) if is_hers else None


async def _of_settings(turn: Turn, topic: str, written: str) -> Answer | None:
    """A default is told only where the shop has written nothing."""
    catalog, text = turn.catalog, normalise(turn.reading.text)
    said, tariff = "", turn.pricing.tariff
    buttons: list[Button] = []
    is_set = tariff.regional or "shipping_fee" in catalog.content.options.get("orders", {})
    if topic == "shipping_fee" and (is_set or not (written or await _sells_elsewhere(turn))):
        said, buttons = await shipping_for_her(turn)
        written = written.replace(shipping_in_words(tariff), "")
    elif topic == "returns" and returns_in_words(catalog.content, only_if_set=False) not in written:
        said = returns_in_words(catalog.content, only_if_set=bool(written))
    elif topic == "payment" and asks_time_to_pay(text) and not await _sells_elsewhere(turn):
        said = time_to_pay_in_words(Rules.of(catalog.content), online=turn.takes_wechat_pay)
    reply = Reply(said + written.replace(said, ""), [*buttons, *ways_on(turn)]).with_person()
    return (
        turn.answer(reply, turn.asked if isinstance(turn.asked, AtCart | AtCheckout) else None)
        if said
        else None
    )


async def _of_offers(turn: Turn, topic: str, written: str) -> Answer | None:
    text = normalise(turn.reading.text)
    question = question_in(text)
    has_offers = turn.catalog.live_offers or (
        turn.catalog.offers and (question.of_coupons or question.of_later or not written)
    )
    is_of_sums = asks_for_sums(text) or question.of_former or (turn.asked and question.wants_price)
    if not (has_offers or is_of_sums):
        return None
    if written and topic == "gifts" and not any(offer.kind == "gift" for offer in turn.catalog.live_offers):
        return None
    answer = await ask_offers(turn, AskOffers())
    is_particular = question.wants_price or question.wants_top_up or question.wants_shortfall or question.kind
    is_complete = (
        (is_particular and topic != "gifts")
        or settles_coupon(text)
        or isinstance(answer.state.question, AtOrder)
    )
    return answer if is_complete or answer.reply.message.endswith("？") else answer.followed_by(written)
