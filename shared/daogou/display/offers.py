"""Offers and quotes in words. Every figure is the quote's, and no condition is left out."""

from collections.abc import Sequence

from daogou import clock
from daogou.catalog.offers import KINDS, Offer
from daogou.catalog.products import Product, Sku
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.blocks import Estimate, FormerPrice, Row
from daogou.display.facts import sku_label
from daogou.display.text import short_name, shown_name, yuan
from daogou.language.lexicon.vocabulary import CATEGORIES, OTHER_CATEGORIES
from daogou.money import to_yuan, yuan_text
from daogou.pricing.paid_prices import PaidPrices
from daogou.pricing.quote import Pricing, Quote
from daogou.pricing.savings import Item

_NAMED, _TAGS, _SAID = 2, 3, 3


def terms_of(catalog: Catalog, offer: Offer) -> str:
    """With a gift's name, size and count, and a coupon's limits."""
    if offer.kind == "gift" and (gift := catalog.get(offer.gift_product_id)):
        sku = gift.sku(offer.gift_sku_id) or gift.skus[0]
        return f"{offer.terms}：{gift_name(gift, sku)}×{offer.quantity}，送完为止"
    if offer.kind == "coupon":
        return f"{offer.terms}，每人限{offer.per_shopper}次" + f"，共{offer.total}张" * bool(offer.total)
    return offer.terms


def gift_name(product: Product, sku: Sku) -> str:
    name, option = short_name(product.name), sku_label(sku) or product.size
    return name if option in name else f"{name} {option}"


def scope_of(catalog: Catalog, offer: Offer) -> str:
    def named(ids: list[str]) -> str:
        names = (short_name(product.name) for product in map(catalog.get, ids[:_NAMED]) if product)
        return "、".join(names) + f"等{len(ids)}款" * (len(ids) > _NAMED)

    kinds = "、".join((CATEGORIES | OTHER_CATEGORIES).get(each, each) for each in offer.categories)
    of_kind = "的".join(filter(None, ("、".join(offer.brands), kinds)))
    products = named(list(offer.product_ids)) + "的部分规格" * bool(offer.sku_ids)
    left_out = f"（{named(list(offer.except_product_ids))}除外）" * bool(offer.except_product_ids)
    return ("全店" if offer.is_shop_wide else "、".join(filter(None, (of_kind, products)))) + left_out


def period_of(offer: Offer) -> str:
    start = f"{_minute(offer.starts_ms)}开始" * (offer.starts_ms > clock.now_ms())
    end = f"{_minute(offer.ends_ms)}结束" if offer.ends_ms else ""
    return "，".join(filter(None, (start, end)))


def _minute(at_ms: int) -> str:
    year, month, day, time = clock.beijing(at_ms, "%Y %m %d %H:%M").split()
    return f"{year}年" * (year != clock.beijing(clock.now_ms(), "%Y")) + f"{int(month)}月{int(day)}日{time}"


def arithmetic(quote: Quote) -> str:
    """398 − 50（满300减50）＝348元, for the goods alone."""
    return f"{_workings(quote)}＝" * bool(quote.savings) + yuan(quote.payable_fen)


def _workings(quote: Quote) -> str:
    savings = (f" − {yuan_text(each.fen)}（{quote.label_of(each)}）" for each in quote.savings)
    return yuan_text(quote.goods_fen) + "".join(savings)


def conditions_of(catalog: Catalog, offer: Offer) -> str:
    return "，".join(filter(None, (scope_of(catalog, offer), period_of(offer))))


def listing(catalog: Catalog, offers: Sequence[Offer]) -> str:
    said = (f"{terms_of(catalog, o)}（{conditions_of(catalog, o)}）" for o in offers[:_SAID])
    return "；".join(said) + f"；另有{len(offers) - _SAID}个" * (len(offers) > _SAID) + "。"


def offer_row(catalog: Catalog, offer: Offer) -> Row:
    goes_back = "；退货后不再满足条件的，要退回赠品" * (offer.kind == "gift" and not offer.sample)
    return Row(
        shown_name(offer.name), f"{terms_of(catalog, offer)}；{conditions_of(catalog, offer)}{goes_back}"
    )


def sums_of(pricing: Pricing, quote: Quote) -> str:
    """Everything between the prices on the cards and what she pays."""
    is_timed = any(pricing.timed_offer(item.product, item.sku) for item in quote.items)
    shipping = f" ＋ 运费{yuan_text(quote.shipping_fen)}" * bool(quote.shipping_fen)
    how = f"，算法是{_workings(quote)}{shipping}" * bool(quote.savings or shipping)
    remarks = "，已按限时价算" * is_timed + "，运费以收货地址为准" * bool(pricing.tariff.regional)
    gifts = "".join(f"送{_gift(gift.item)}。" for gift in quote.gifts)
    return f"预估到手{yuan(quote.total_fen)}{how}{remarks}。{gifts}"


def bill_rows(quote: Quote) -> list[Row]:
    return [
        Row("商品", yuan(quote.goods_fen)),
        *(Row(KINDS[each.offer.kind], f"−{yuan(each.fen)}") for each in quote.savings),
        *(Row("赠品", _gift(gift.item)) for gift in quote.gifts),
        Row("运费", yuan(quote.shipping_fen) if quote.shipping_fen else "包邮"),
        Row("合计", yuan(quote.total_fen)),
    ]


def _gift(item: Item) -> str:
    return f"{gift_name(item.product, item.sku)}×{item.quantity}"


def estimate_of(pricing: Pricing, product: Product, sku: Sku) -> Estimate | None:
    """For one unit, with only the coupons that she holds; None if nothing comes off."""
    if not pricing.catalog.live_offers or product.page_path:
        return None
    quote = pricing.quote_items([Item(product, sku, 1)])
    how = f"买1件：{arithmetic(quote)}。不含运费，以结算为准"
    return Estimate(to_yuan(quote.payable_fen), how) if quote.savings else None


def former_price(pricing: Pricing, paid: PaidPrices, product: Product, sku: Sku) -> FormerPrice | None:
    """One to strike through, with its basis: no more than it has really sold for, or else the maker's."""
    timed = pricing.timed_offer(product, sku)
    claimed_fen, since_ms = (timed[1], timed[0].since_ms) if timed else (sku.struck_fen or 0, clock.now_ms())
    if claimed_fen and (fen := min(claimed_fen, paid.reference_fen(sku.id, since_ms) or 0)) > sku.price_fen:
        return FormerPrice("活动前成交价" if timed else "此前成交价", to_yuan(fen))
    makers_fen = sku.suggested_fen or 0
    return FormerPrice("厂商建议零售价", to_yuan(makers_fen)) if makers_fen > sku.price_fen else None


def offers_of(pricing: Pricing, product: Product, skus: Sequence[Sku]) -> list[Offer]:
    """All that apply to these SKUs of it. One that the shop's own mall sells takes only a timed price."""
    if not pricing.catalog.live_offers:
        return []
    timed = {found[0].id: found[0] for sku in skus if (found := pricing.timed_offer(product, sku))}
    return [*timed.values(), *([] if product.page_path else pricing.offers_on(product))]


def tags_of(catalog: Catalog, product: Product, sku: Sku) -> list[str]:
    """For a card, which is the same for everyone and so leaves coupons to the page."""
    offers = [each for each in offers_of(Pricing(catalog), product, [sku]) if each.kind != "coupon"]
    return list(dict.fromkeys(KINDS[o.kind] if o.kind == "timed_price" else o.terms for o in offers))[:_TAGS]
