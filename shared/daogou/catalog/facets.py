"""Which facets a product belongs to. A facet is a set of products or SKUs, held as the bits of one integer.

A product takes one bit for each of its SKUs and then one for itself. Better-ranked products sit higher.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from daogou.catalog.products import Product, Sku

PRICE_BITS = 31
_PRODUCT_CHOICES = ("category", "subtype", "finish", "coverage", "texture")
_PRODUCT_LISTS = ("skin_types", "unsuited_skin_types", "benefits", "traits", "contains", "free_of")
SKU_CHOICES = ("depth", "undertone", "lip_color")


def build_facets(placed: Iterable[tuple[int, Product]]) -> dict[str, int]:
    """Facets of the given products, each with the position of its first SKU."""
    members: defaultdict[str, list[int]] = defaultdict(list)
    for start, product in placed:
        for position, sku in enumerate(product.skus, start):
            for name in (*_sku_facets(sku), *_price_facets(sku.price_fen)):
                members[name].append(position)
        for name in _product_facets(product):
            members[name].append(start + len(product.skus))
    return {name: bits_at(positions) for name, positions in members.items()}


def bits_at(positions: list[int]) -> int:
    field = bytearray(max(positions, default=0) // 8 + 1)
    for position in positions:
        field[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(field, "little")


def _product_facets(product: Product) -> Iterator[str]:
    yield "product"
    if product.on_shelf and product.category != "not_for_sale":
        yield "listed"
    if product.pinned:
        yield "pinned"
    if product.sensitive is not None:
        yield "sensitive:yes" if product.sensitive else "sensitive:no"
    for name in _PRODUCT_CHOICES:
        if value := getattr(product, name):
            yield from (name, f"{name}:{value}")
    for name in _PRODUCT_LISTS:
        yield from (f"{name}:{value}" for value in getattr(product, name))


def _sku_facets(sku: Sku) -> Iterator[str]:
    yield "sku"
    if sku.on_shelf and (sku.quantity is None or sku.quantity > 0):
        yield "counted_in"
    if sku.color:
        yield "color"
    for name in SKU_CHOICES:
        if value := getattr(sku, name):
            yield from (name, f"{name}:{value}")


@lru_cache(maxsize=4096)
def _price_facets(price_fen: int) -> tuple[str, ...]:
    """One facet for each binary digit, so that a price range costs a few operations, not a scan."""
    return tuple(f"price:{digit}" for digit in range(PRICE_BITS) if price_fen >> digit & 1)
