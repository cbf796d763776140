"""Which products meet a shopper's needs, and in what order.

Ranking: most needs confirmed, then the preferences of `preferences_of`, then sales, with brands varied.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from daogou.catalog.catalog import Catalog
from daogou.catalog.needs import Need, in_category, needs_of, preferences_of
from daogou.catalog.products import Product, Sku
from daogou.lexicon.vocabulary import Slots

FEWEST_SHOWN, USUALLY_SHOWN, MOST_SHOWN = 3, 4, 5
_VARIETY_WINDOW = 24
_PER_BRAND = 2


@dataclass(slots=True)
class Hit:
    product: Product
    skus: list[Sku]
    """Its matching SKUs in stock, cheapest first."""
    met: list[Need]
    unknown: list[Need]

    @property
    def price_fen(self) -> int:
        return self.skus[0].price_fen


class Search:
    def __init__(self, catalog: Catalog, slots: Slots) -> None:
        self.catalog, self.slots = catalog, slots
        index = catalog.index
        self.needs = list(needs_of(index, slots))
        self.skus = catalog.stocked_skus
        allowed = index.facet("listed")
        for need in self.needs:
            # Not `& ~`: negating a long integer copies it twice more.
            if need.of_skus:
                self.skus ^= self.skus & need.ruled_out
            elif need.ruled_out:
                allowed ^= allowed & need.ruled_out
        allowed &= index.products_with(self.skus)
        self.missing_keywords: list[str] = []
        self.products = self._by_keywords(allowed)

    @property
    def count(self) -> int:
        return self.products.bit_count()

    def confirmed(self, need: Need) -> int:
        """The products known to meet a need, among others."""
        return (
            self.catalog.index.products_with(need.confirmed & self.skus) if need.of_skus else need.confirmed
        )

    @cached_property
    def tiers(self) -> list[int]:
        """The matches grouped by how many needs are unconfirmed, fewest first. None is empty."""
        tiers = [self.products]
        for need in self.needs:
            confirmed = self.confirmed(need) & self.products
            if confirmed and confirmed != self.products:
                met = [tier & confirmed for tier in tiers]
                unmet = [tier ^ part for tier, part in zip(tiers, met, strict=True)]
                tiers = [a | b for a, b in zip([*met, 0], [0, *unmet], strict=True)]
        return [tier for tier in tiers if tier]

    def page(self, seen: Iterable[str] = ()) -> list[Hit]:
        """The next three to five, or as many as are left."""
        index = self.catalog.index
        skipped = index.bits_of([index.ordinals[id] for id in seen if id in index.ordinals])
        preferences = preferences_of(index, self.slots)
        ordinals: list[int] = []
        for tier in self.tiers:
            # More doubtful products only fill a page up to its least.
            if len(ordinals) >= FEWEST_SHOWN:
                break
            left = tier ^ (tier & skipped) if skipped else tier
            size = MOST_SHOWN if left.bit_count() == MOST_SHOWN else USUALLY_SHOWN
            size = FEWEST_SHOWN if ordinals else size
            for part in _preferred_first(left, preferences):
                ordinals += self._varied(part, size - len(ordinals))
                if len(ordinals) >= size:
                    break
        return [self.hit(ordinal) for ordinal in ordinals]

    def hit(self, ordinal: int) -> Hit:
        index = self.catalog.index
        product = index.product(ordinal)
        matching = index.span(self.skus, ordinal)
        met: list[Need] = []
        unknown: list[Need] = []
        for need in self.needs:
            bits = index.span(need.confirmed, ordinal)
            if need.of_skus and (bits := bits & matching):
                matching = bits
            (met if bits else unknown).append(need)
        skus = [sku for number, sku in enumerate(product.skus) if matching >> number & 1]
        return Hit(product, sorted(skus, key=lambda sku: sku.price_fen), met, unknown)

    def _by_keywords(self, allowed: int) -> int:
        """A keyword narrows the search where some product has it, and is otherwise reported missing."""
        index = self.catalog.index
        usual = allowed & in_category(index, self.slots)
        keywords = self.slots.get("keywords", ())
        products = usual if "category" in self.slots else allowed
        for keyword in keywords:
            if having := products & (
                index.containing("titles", keyword) | index.containing("details", keyword)
            ):
                products = having
            else:
                self.missing_keywords.append(keyword)
        if len(self.missing_keywords) < len(keywords):
            return products & usual or products
        # With nothing else to go by, any product at all would be a wrong answer to 有没有护手霜.
        aimed = any(slot in self.slots for slot in ("category", "group", "brands", "benefits"))
        return usual if aimed or not keywords else 0

    def _varied(self, products: int, wanted: int) -> list[int]:
        brands = self.catalog.index.column("brands")
        taken: Counter[str] = Counter()
        chosen, passed_over = [], []
        for ordinal in islice(self.catalog.index.ranked(products), _VARIETY_WINDOW):
            taken[brands[ordinal]] += 1
            if taken[brands[ordinal]] > _PER_BRAND and brands[ordinal]:
                passed_over.append(ordinal)
            else:
                chosen.append(ordinal)
            if len(chosen) == wanted:
                break
        return (chosen + passed_over)[:wanted]


def _preferred_first(products: int, preferences: list[int]) -> Iterator[int]:
    if products and not preferences:
        yield products
    elif products:
        preferred = products & preferences[0]
        yield from _preferred_first(preferred, preferences[1:])
        yield from _preferred_first(products ^ preferred, preferences[1:])
