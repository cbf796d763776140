"""Which facets a product belongs to. A facet is a set of products or SKUs, held as the bits of one integer.

A product takes one bit for each of its SKUs and then one for itself. Better-ranked products sit higher.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from operator import attrgetter

from daogou.catalog.products import Product

PRICE_BITS = 31
_PRODUCT_CHOICES = ("category", "subtype", "finish", "coverage", "texture")
_PRODUCT_LISTS = ("skin_types", "unsuited_skin_types", "benefits", "traits", "contains", "free_of")
SKU_CHOICES = ("depth", "undertone", "lip_color")
_sku_choices = attrgetter(*SKU_CHOICES)


def build_facets(placed: Iterable[tuple[int, Product]]) -> dict[str, int]:
    """Facets of the given products, each with the position of its first SKU."""
    # Products and SKUs that are alike in some respect are gathered first, and named once for all of them.
    alike: defaultdict[tuple[str, ...], list[int]] = defaultdict(list)
    for start, product in placed:
        for position, sku in enumerate(product.skus, start):
            buyable = sku.on_shelf and (sku.quantity is None or sku.quantity > 0)
            alike[_sku_facets(buyable, bool(sku.color), *_sku_choices(sku))].append(position)
            alike[_price_facets(sku.price_fen)].append(position)
        alike[_product_facets(product)].append(start + len(product.skus))
    members: defaultdict[str, list[int]] = defaultdict(list)
    for names, positions in alike.items():
        for name in names:
            members[name] += positions
    return {name: bits_at(positions) for name, positions in members.items()}


def bits_at(positions: list[int]) -> int:
    field = bytearray(max(positions, default=0) // 8 + 1)
    for position in positions:
        field[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(field, "little")


def _product_facets(product: Product) -> tuple[str, ...]:
    names = ["product"]
    if product.on_shelf and product.category != "not_for_sale":
        names.append("listed")
    if product.pinned:
        names.append("pinned")
    if product.sensitive is not None:
        names.append("sensitive:yes" if product.sensitive else "sensitive:no")
    for name in _PRODUCT_CHOICES:
        if value := getattr(product, name):
            names += name, f"{name}:{value}"
    names += [f"{name}:{value}" for name in _PRODUCT_LISTS for value in getattr(product, name)]
    return tuple(names)


@cache
def _sku_facets(buyable: bool, has_color: bool, *choices: str) -> tuple[str, ...]:
    flags = {"sku": True, "counted_in": buyable, "color": has_color}
    names = [name for name, holds in flags.items() if holds]
    for name, value in zip(SKU_CHOICES, choices, strict=True):
        if value:
            names += name, f"{name}:{value}"
    return tuple(names)


@lru_cache(maxsize=4096)
def _price_facets(price_fen: int) -> tuple[str, ...]:
    """One facet for each binary digit, so that a price range costs a few operations, not a scan."""
    return tuple(f"price:{digit}" for digit in range(PRICE_BITS) if price_fen >> digit & 1)
