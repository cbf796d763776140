"""Questions about offers and what things come to, which the classifier would take for a search or a price."""

import re

from daogou.language.intent.choice import Verdict
from daogou.language.intent.features import is_news, names_deal
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

# A message with none of these is not looked into, nor is the reader of offer questions imported.
_SIGNS = (
    *"券卷劵凑码折付算省减-价差邮钱发寄送赠抹领涨",
    *("到手", "口令", "暗号", "便宜", "优惠", "活动", "最低", "再买", "多少", "小样", "促销", "秒杀"),
    *("少点", "诚心", "金额", "不贵", "实惠", "贵了", "津贴", "跨店", "金币", "补贴", "零头"),
    *("直接少", "再少", "别家", "人家", "会降", "那张", "这张"),
)
_OF_A_BUDGET = re.compile("预算|平价|性价比|价位|块钱|-[0-9]{3}")
_CHEAP_GOODS = Pattern("(?:有啥|有什么|有没有|推荐|来点).*(?:不贵|便宜|实惠)的(?:东西|好物)?[吗么呀啊?]*$")
_OFFERS = Verdict("faq", sure=True, topic="offers")
_WHICH_IS_CHEAPER = re.compile(
    "^(?!.*(?:[券折减]|活动|优惠|到手)).*(?:哪[个款件样只支一]|谁).{0,4}(?:便宜|少花)"
)
_SHOWS = ("哪些", "哪几", "哪款", "只看", "只要", "看看", "推荐", "商品", "产品", "东西")


def offer_request(message: Message, wants: Wants, context: Context) -> Verdict | None:
    text = message.text
    unbudgeted = _OF_A_BUDGET.sub("", text)
    if not any(sign in unbudgeted for sign in _SIGNS) or message.hints_at("complaint", "human"):
        return None
    if is_news(message) or (len(context.shown) > 1 and _WHICH_IS_CHEAPER.search(text)):
        return None
    from daogou.language import offers

    is_buying = bool(context.trading or context.routine)
    if offers.asks_about_undoing(text, buying=is_buying):
        return Verdict("faq", sure=True, topic="returns")
    # 好评有优惠吗 asks about cash back, and 降价了能退差价吗 about price protection.
    if message.hints_at("refund") or any(word in text for word in ("评", "返", "差价")):
        return None
    if offers.speaks_of_code(text):
        return _OFFERS
    if offers.asks_time_to_pay(text):
        return Verdict("faq", sure=True, topic="payment")
    if offers.asks_about_delivery_to_a_place(text):
        return Verdict("faq", sure=True, topic="shipping_fee")
    if topic := offers.topic_of_shortfall(text):
        return Verdict("faq", sure=True, topic=topic)
    if names_deal(message) and message.has("position") and "半价" not in text:
        return _OFFERS  # The 第二件 of 第二件9块9 points at no card.
    if _seeks_goods(message, wants) and (kind := offers.offer_sought(text)):
        wants.stated["offer"], wants.doubts = kind, []
        return Verdict("search", sure=True)
    if _only_wants_it_cheap(message):
        return Verdict("search", sure=True)
    # 推荐个面霜，有优惠吗 is a search first.
    is_more = message.hints_at("seek") and message.has("category", "group")
    # The 拍多 of 一起拍多少 regrets no order.
    cancels = message.hints_at("cancel") and "多少" not in text
    if not (is_more or cancels) and (
        offers.asks_after_offers(text)
        or offers.asks_about_a_deal(text)
        or offers.bargains(text, has_chosen=context.last_intent in ("detail", "buy"))
        or (is_buying and (offers.asks_about_bill(text) or offers.settles_coupon(text)))
    ):
        return _OFFERS
    # 到手价200以内的面霜 is a budget.
    has_budget = wants.stated.keys() & {"price_min", "price_max"} and message.has("category", "group")
    if has_budget or cancels or not offers.asks_for_sums(text):
        return None
    if offers.question_in(text).wants_top_up:
        return _OFFERS
    if message.hints_at("parcel"):
        return None
    if message.hints_at("seek") and not message.has("position", "named", "this"):
        return None
    # 最低多少 haggles, which is a matter of policy.
    is_of_a_product = message.has("position", "named", "this", "brands", "category") and "最低" not in text
    return (
        Verdict("detail", sure=True, topic="offers")
        if is_of_a_product and offers.asks_price(text)
        else _OFFERS
    )


def _seeks_goods(message: Message, wants: Wants) -> bool:
    """Rather than asks of those that she has before her, or after the offers themselves."""
    points = message.has("named", "this", "these") or (message.has("position") and "半价" not in message.text)
    if points or message.has("goods") or re.search("哪些(?:活动|优惠|折扣|赠品)", message.text):
        return False
    return bool(wants.stated.keys() & {"category", "group", "brands"}) or any(
        w in message.text for w in _SHOWS
    )


def _only_wants_it_cheap(message: Message) -> bool:
    """有啥用得上又不贵的 names no offer."""
    is_of_goods = message.has("tier") and _CHEAP_GOODS.search(message.text)
    is_more = message.hints_at("faq", "dear") or message.has(
        "goods", "comparative", "position", "this", "named"
    )
    return bool(is_of_goods and not is_more and "再" not in message.text)
