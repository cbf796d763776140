"""Product cards. Every word on one comes from a stored fact."""

from functools import lru_cache, partial
from typing import Any

from daogou.catalog.catalog import Catalog
from daogou.catalog.needs import Need
from daogou.catalog.products import Product, Sku
from daogou.catalog.search import Hit, matching_skus
from daogou.guide.labels import need_label
from daogou.guide.postprocess import shown_name
from daogou.guide.reply import Button, button
from daogou.lexicon.vocabulary import label_of
from daogou.money import to_yuan

_SWATCHES = 8
_POINTS = 4
_DESCRIPTIONS_KEPT = 1024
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
    "subtype": "类型",
}


def card(product: Product, skus: list[Sku], reason: str) -> dict[str, Any]:
    """`skus` are those on offer to her; the cheapest sets the price."""
    prices = {sku.price_fen for sku in skus}
    shades = {sku.shade or sku.color: sku.color for sku in skus if sku.shade or sku.color}
    return {
        "id": product.id,
        "name": shown_name(product.name),
        "brand": product.brand,
        "price": to_yuan(min(prices)),
        "priceVaries": len(prices) > 1,
        "reason": reason,
        "category": product.category,
        "image": product.image,
        "size": skus[0].size or product.size,
        "swatches": [{"name": shown_name(name), "color": c} for name, c in shades.items() if c][:_SWATCHES],
        "shadeCount": len(shades),
        "unconfirmed": [],
        "tap": {"do": "get_product_detail", "product_id": product.id},
    }


class HitCards:
    """Cards for one revision's search results. What does not depend on her needs is kept."""

    def __init__(self, catalog: Catalog) -> None:
        self._described = lru_cache(_DESCRIPTIONS_KEPT)(partial(_described, catalog))

    def of(self, hits: list[Hit]) -> list[dict[str, Any]]:
        cards, last = [], None
        for hit in hits:
            # Those on one page mostly meet the same needs.
            if last is None or (hit.met, hit.unknown) != (last.met, last.unknown):
                last, (points, said, gaps, unconfirmed) = hit, _verdict(hit)
            blank, own = self._described(hit.product.id, hit.matching)
            shown = points + [point for point in own if point not in said] if said else own
            reason = "，".join(shown[: max(_POINTS, len(points))]) or "有现货"
            cards.append(blank | {"reason": reason + gaps, "unconfirmed": unconfirmed})
        return cards


def _described(catalog: Catalog, product_id: str, matching: int) -> tuple[dict[str, Any], list[str]]:
    product = catalog.index.product(catalog.index.ordinals[product_id])
    return card(product, matching_skus(product, matching), ""), selling_points(product)


def _verdict(hit: Hit) -> tuple[list[str], list[str], str, list[str]]:
    """The needs met, as reasons and as labels; those left open, as a clause and as labels."""
    points, said, gaps, unconfirmed = [], [], {}, []
    for need in hit.met:
        said.append(need_label(need.slot, need.value))
        # Every card is of the kind that she asked for, so that is no reason to prefer one.
        if need.slot != "subtype":
            points.append(_met(need, said[-1]))
    for need in hit.unknown:
        gaps[_GAPS[need.slot]] = True
        unconfirmed.append(need_label(need.slot, need.value))
    return points, said, f"；{'、'.join(gaps)}未注明" if gaps else "", unconfirmed


def plain_card(catalog: Catalog, product: Product, reason: str = "") -> dict[str, Any]:
    """A card for a product that she asked for herself."""
    stocked = sorted(filter(catalog.in_stock, product.skus), key=lambda sku: sku.price_fen)
    usual = "，".join(selling_points(product)[:_POINTS]) or "有现货"
    return card(product, stocked or product.skus, reason or (usual if stocked else "暂时缺货"))


def selling_points(product: Product) -> list[str]:
    points = [label_of(slot, value) for slot in ("finish", "coverage") if (value := getattr(product, slot))]
    points += [label_of("benefits", benefit) for benefit in product.benefits[:3]]
    if product.rating:
        points.append(f"评分{product.rating:g}")
    elif product.sales:
        points.append(
            f"已售{product.sales}件" if product.sales < 10_000 else f"已售{product.sales // 10_000}万+"
        )
    return points


def buy_button(product: Product, sku: Sku | None = None, label: str = "") -> Button:
    chosen = {"sku_id": sku.id} if sku else {}
    if product.page_path:
        to_mall = {"open": {"type": "page", "path": product.page_path}}
        return button("去购买", "start_purchase", product_id=product.id, **chosen) | to_mall
    return button(label or "就要这款", "start_purchase", product_id=product.id, **chosen)


def _met(need: Need, label: str) -> str:
    if need.slot in ("skin_type", "sensitive", "men"):
        return f"适合{label}"
    if need.slot == "pregnancy":
        return "商家标注孕期可用"
    return f"有{label}色号" if need.of_skus else label
