"""The plain answer to what she asked, which comes before any list of offers or sum."""

import re

from daogou import clock
from daogou.catalog.offers import Offer
from daogou.display.offers import listing
from daogou.language.offers import OfferQuestion
from daogou.orders.policies import unbacked_deals
from daogou.pricing.quote import Pricing
from daogou.skills.context import Turn
from daogou.skills.offers.particular import offers_with

_NAMED_KINDS = {"满减": "spend", "秒杀": "timed_price", "特价": "timed_price"}
_STACKING = "限时价、满件折、满减和优惠券可以叠加，同类只算一个，一单用一张券，门槛都按标价算。"
_NO_HAGGLING = "价格我不能改，能用的优惠结算时都会自动算上。"


def first_words(turn: Turn, pricing: Pricing, question: OfferQuestion) -> str:
    known = [offer for offer in turn.catalog.live_offers if pricing.wallet.holds(offer)]
    has_coupons = any(offer.kind == "coupon" for offer in known)
    said = (
        (question.of_platform, "电商平台的津贴、跨店满减这类活动，在这里用不了。"),
        (lacked := _lacked(turn, known, question), f"本店现在没有{lacked}。"),
        (question.of_later, _coming(turn)),
        (question.of_rise, "价格按现在的标价算，活动结束后会恢复原价。"),
        (question.of_end and known and not any(o.ends_ms for o in known), "现在的活动都还没定哪天结束。"),
        (question.of_splitting, "优惠和包邮的门槛都按每一单算，可以分别结算比一比。"),
        (question.of_stacking, _STACKING),
        (question.haggles, _NO_HAGGLING),
        (question.wants_extra, "赠品按店里的规定送，我不能另加。"),
        (question.of_claiming and has_coupons, "没有口令的券都不用领。"),
    )
    return "".join(words for is_due, words in said if is_due)


def _lacked(turn: Turn, known: list[Offer], question: OfferQuestion) -> str:
    """What she takes the shop to be running, and it is not."""
    catalog, text = turn.catalog, turn.reading.text
    kinds = {offer.kind for offer in known}
    if unbacked := unbacked_deals(known, text):
        return f"{unbacked[0]}的活动"
    if question.rate and not any(_may_give(offer, question.rate) for offer in known):
        return f"{question.rate}的活动"
    if whom := question.for_whom:
        is_served = (whom in o.name or (whom == "新客" and o.new_shoppers_only) for o in catalog.live_offers)
        return "" if any(is_served) else f"专门的{whom}优惠"
    # One that has ended is explained, and one with a code is not denied.
    if question.of_coupons:
        is_known = offers_with(question.figures, [o for o in catalog.offers if o.kind == "coupon"])
        return "" if is_known or not question.names_coupon else "您说的这张券"
    if question.of_bulk and not kinds & {"multi_buy", "second_half"}:
        return "按件数打折的活动"
    absent = (word for word, kind in _NAMED_KINDS.items() if word in text and kind not in kinds)
    return "" if question.of_platform else next((f"{word}活动" for word in absent), "")


def _may_give(offer: Offer, rate: str) -> bool:
    """A timed price in yuan may come to any rate."""
    return bool(offer.price_fen) or rate in re.findall("[0-9.]+折", offer.terms)


def _coming(turn: Turn) -> str:
    coming = [o for o in turn.catalog.offers if o.starts_ms > clock.now_ms() and not (o.paused or o.code)]
    coming.sort(key=lambda offer: offer.starts_ms)
    return f"即将开始：{listing(turn.catalog, coming)}" if coming else "以后的活动还没有排定。"
