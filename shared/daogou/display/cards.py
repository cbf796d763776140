"""Product cards. Every word on one comes from a stored fact."""

from collections.abc import Sequence

from daogou.catalog.products import Product, Sku, span_fen
from daogou.catalog.search.matches import Hit, matching_skus
from daogou.catalog.search.needs import WORDED
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.reply import Button, Card, Opens, Swatch
from daogou.conversation.taps import Detail, FindAlike, Purchase, Watch
from daogou.display.grounds import doubt_about, fact_for, quoted_for
from daogou.display.labels import need_label
from daogou.display.offers import tags_of
from daogou.display.text import shown_name
from daogou.language.lexicon.vocabulary import label_of
from daogou.money import to_yuan

_SWATCHES = 8
_POINTS, _QUOTED = 4, 2
_GAPS = {
    "skin_type": "肤质",
    "sensitive": "肤质",
    "men": "适用人群",
    "pregnancy": "适用人群",
    "undertone": "色调",
    "depth": "深浅",
    "lip_color": "颜色",
    "finish": "妆效",
    "coverage": "遮瑕度",
    "texture": "质地",
    "benefits": "所需功效",
    "avoid": "成分",
    "size": "容量",
    "domestic": "产地",
    "subtype": "类型",
    "unwanted": "您不要的特点",
}


def card(
    catalog: Catalog, product: Product, skus: list[Sku], reason: str, unconfirmed: Sequence[str] = ()
) -> Card:
    """`skus` are those on offer to her; the cheapest sets the price."""
    low_fen, high_fen = span_fen(skus)
    shades = {sku.shade or sku.color: sku.color for sku in skus if sku.shade or sku.color}
    swatches = [(name, color) for name, color in shades.items() if color][:_SWATCHES]
    return Card(
        id=product.id,
        name=shown_name(product.name),
        brand=product.brand,
        price=to_yuan(low_fen),
        price_varies=low_fen < high_fen,
        reason=reason,
        category=product.category,
        image=product.cover,
        size=skus[0].size or product.size,
        swatches=[Swatch(shown_name(name), color) for name, color in swatches],
        shade_count=len(shades),
        unconfirmed=list(unconfirmed),
        tap=Detail(product_id=product.id),
        offers=tags_of(catalog, product, min(skus, key=lambda sku: sku.price_fen)),
    )


def hit_card(catalog: Catalog, hit: Hit, *, with_sales: bool = False) -> Card:
    """A search result: what speaks for her needs comes first, and those left open are named."""
    product = hit.product
    known, unknown = ([need for need in needs if need.slot not in WORDED] for needs in (hit.met, hit.unknown))
    said = [need_label(need.slot, need.value) for need in known]
    # Every card is of the kind that she asked for, so that is no reason to prefer one.
    met = [fact_for(need) for need in known if need.slot != "subtype"]
    quoted = (quoted_for(product, need) for need in (*hit.met, *hit.unknown) if need not in known)
    met += list(dict.fromkeys(filter(None, quoted)))[:_QUOTED]
    points = met + [point for point in selling_points(product, with_sales=with_sales) if point not in said]
    reason = "，".join(points[: max(_POINTS, len(met))]) or "有现货"
    if doubt := next(filter(None, (doubt_about(hit, need) for need in hit.unknown)), ""):
        reason += f"；{doubt}"
    if gaps := dict.fromkeys(_GAPS[need.slot] for need in unknown):
        reason += f"；{'、'.join(gaps)}未注明"
    unconfirmed = [need_label(need.slot, need.value) for need in unknown]
    return card(catalog, product, matching_skus(product, hit.matching), reason, unconfirmed)


def plain_card(catalog: Catalog, product: Product, skus: Sequence[Sku] = ()) -> Card:
    """A card for a product that she asked for herself, or for some of its SKUs."""
    stocked = sorted(filter(catalog.in_stock, skus or product.skus), key=lambda sku: sku.price_fen)
    usual = "，".join(selling_points(product)[:_POINTS]) or "有现货"
    return card(catalog, product, stocked or list(skus or product.skus), usual if stocked else "暂时缺货")


def selling_points(product: Product, *, with_sales: bool = False) -> list[str]:
    """Its sales stand in for a rating, unless they are what she asked about."""
    points = [label_of(slot, value) for slot in ("finish", "coverage") if (value := getattr(product, slot))]
    points += [label_of("benefits", benefit) for benefit in product.benefits[:3]]
    rated = [f"评分{product.rating:g}"] if product.rating else []
    sales = product.sales
    sold = [f"已售{sales}件" if sales < 10_000 else f"已售{sales // 10_000}万+"] if sales else []
    return sold + rated + points if with_sales else points + (rated or sold)


def buy_button(product: Product, sku: Sku | None = None, label: str = "") -> Button:
    tap = Purchase(product_id=product.id, sku_id=sku.id if sku else None)
    if product.page_path:
        return Button("去购买", tap, Opens("page", path=product.page_path))
    return Button(label or "就要这款", tap)


def watch_button(product: Product, sku_id: str | None = None) -> Button:
    return Button("到货通知我", Watch(product_id=product.id, sku_id=sku_id), subscribe="restock")


def next_buttons(catalog: Catalog, product: Product) -> list[Button]:
    """To buy it or, if it is sold out, to wait for it or see its like."""
    if any(map(catalog.in_stock, product.skus)):
        return [buy_button(product)]
    return [watch_button(product), Button("看相近的", FindAlike(product_id=product.id))]
