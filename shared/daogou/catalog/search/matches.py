"""Which products meet a shopper's needs, and in what order.

Ranking: most needs backed, then most claimed, then the points of `ranking`, then sales, with brands varied.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from math import log
from operator import attrgetter

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.arrivals import arrivals
from daogou.catalog.search.hearsay import heeding
from daogou.catalog.search.needs import WORDED, Need, any_of, in_category, needs_of, stating, under_offer
from daogou.catalog.search.ranking import (
    basics,
    by_count,
    by_points,
    in_order,
    likely_kinds,
    meant_for_her,
    points_for,
    to_her_taste,
    unobjectionable,
)
from daogou.catalog.versions.catalog import Catalog
from daogou.catalog.versions.index import Index
from daogou.language.knowledge.worries import worry_named
from daogou.language.lexicon.vocabulary import OTHER_CATEGORIES, Slots

FEWEST_SHOWN, USUALLY_SHOWN, MOST_SHOWN = 3, 4, 5
_VARIETY_WINDOW = 12
_MOST_ALIKE = 2
_LISTING_LETTERS = 14
_CLAIM_WEIGHT, _BASICS_WEIGHT = 2, 2
# A product that says nothing of these is a wrong answer. Of her skin type or a finish, it is only in doubt.
# A concern and its benefit count once each, and must not outweigh whom it is for.
_CAME_FOR = {
    "benefits": 1,
    "concerns": 1,
    "keywords": 1,
    "men": 2,
    "sensitive": 1,
    "pregnancy": 1,
    "subtype": 3,
    "lip_color": 1,
}
_DEAREST_YUAN = 1 << 16
_price = attrgetter("price_fen")


@dataclass(slots=True)
class Hit:
    product: Product
    matching: int
    """A bit for each of its SKUs that is in stock and matches."""
    met: list[Need]
    """Of the needs that a product's facts might leave open, as `unknown` is."""
    unknown: list[Need]


def matching_skus(product: Product, matching: int) -> list[Sku]:
    """Cheapest first."""
    return sorted([sku for n, sku in enumerate(product.skus) if matching >> n & 1], key=_price)


class Search:
    def __init__(
        self, catalog: Catalog, slots: Slots, barred: Sequence[str] = (), preferred: Sequence[int] = ()
    ) -> None:
        """`barred` are the ids of products that must not be found. The `preferred` sets lead their tiers."""
        self.catalog, self.slots, self.barred, self.preferred = catalog, slots, barred, preferred
        index = catalog.index
        self.needs = needs_of(index, slots)
        if "offer" in slots:
            need, particular = under_offer(catalog, slots["offer"])
            self.needs, self.preferred = [*self.needs, need], [particular, *preferred]
        self.skus = catalog.stocked_skus
        allowed = index.facet("listed")
        allowed ^= allowed & index.with_ids(barred)
        for need in self.needs:
            # Not `& ~`: negating a long integer copies it twice more.
            if need.of_skus:
                self.skus ^= self.skus & need.ruled_out
            elif need.ruled_out:
                allowed ^= allowed & need.ruled_out
        allowed &= self.within(None)
        self.missing_keywords: list[str] = []
        self.products = self._by_keywords(allowed)
        self.count = self.products.bit_count()
        self._arrivals = arrivals(index) if slots.get("order") == "newest" else []
        self.new = self.products & sum(self._arrivals)
        """The matches that are new in the shop, if she has asked for those first."""

    def within(self, limit_fen: int | None) -> int:
        """The products that have a matching SKU at this price or less, among others."""
        catalog = self.catalog
        if self.skus is catalog.stocked_skus:
            return catalog.stocked_within(limit_fen)
        return catalog.index.products_within(self.skus, limit_fen)

    def least_fen(self, products: int) -> int:
        """The lowest price among some of its products, rounded up to a yuan."""
        return 100 * bisect_left(
            range(_DEAREST_YUAN), True, key=lambda yuan: bool(self.within(yuan * 100) & products)
        )

    def confirmed(self, need: Need) -> int:
        """The products known to meet a need, among others."""
        return (
            self.catalog.index.products_with(need.confirmed & self.skus) if need.of_skus else need.confirmed
        )

    @cached_property
    def best_count(self) -> int:
        """How many the first tier holds."""
        return self.tiers[0].bit_count() if len(self.tiers) > 1 else self.count

    @property
    def tiers(self) -> list[int]:
        return [tier for band in self.bands for tier in band]

    @cached_property
    def bands(self) -> list[list[int]]:
        """The matches by how well they serve what she came for, each band in tiers by what else is known."""
        index, slots = self.catalog.index, self.slots
        firm, outright, known = list[int](), list[int](), list[int]()
        for need in self.needs:
            if need.always_known:
                continue
            claimed = backed = confirmed = self.confirmed(need)
            if evidence := need.evidence:
                claimed |= evidence.claimed
                backed = claimed | evidence.hinted
                # A fact outweighs a word against it, but another word does not.
                excused = 0 if need.slot in (*WORDED, "subtype") else confirmed
                firm.append(index.facet("product") ^ evidence.against | excused)
            # With a trouble to treat, a man is as well served by what is made for anyone.
            if weight := _CAME_FOR.get(need.slot, 0) - (need.slot == "men" and "concerns" in slots):
                equipped = _equipped(index, need)
                firm += [backed | equipped] * weight
                outright.append(claimed | equipped)
            known += confirmed, backed, *[claimed] * _CLAIM_WEIGHT
        known += *to_her_taste(index, slots), *[basics(index, slots)] * _BASICS_WEIGHT
        hers = meant_for_her(index, slots, slots.get("category", ""))
        apt = self.new, hers, any_of(index, "category", likely_kinds(slots))
        # Beside a brand, her other words name one of its products.
        bands = list(in_order(self.products, (*apt, *(self.preferred if "brands" in slots else ()))))
        for sets in (firm, outright, list(unobjectionable(index, slots))):
            bands = [band for part in bands for band in by_count(part, sets)]
        # 蜜桃 is finer than the family of colours that it belongs to.
        finer = self.preferred if "lip_color" in slots else ()
        tiered = [
            [tier for part in in_order(band, finer) for tier in by_count(part, known)] for band in bands
        ]
        if "worries" not in slots:
            return tiered
        own = [band for band in tiered if band[0] & hers]
        return heeding(index, own, [*map(worry_named, slots["worries"])]) + tiered[len(own) :]

    def page(self, seen: Sequence[str] = ()) -> list[Hit]:
        """The next few. They come from one band, since fewer cards are better than wrong ones."""
        skipped = self.catalog.index.with_ids(seen)
        left = ([rest for tier in band if (rest := tier ^ (tier & skipped))] for band in self.bands)
        ordinals: list[int] = []
        for tier in next(filter(None, left), []):
            # More doubtful products only fill a page up to its least.
            if len(ordinals) >= FEWEST_SHOWN:
                break
            size = (
                FEWEST_SHOWN if ordinals else MOST_SHOWN if tier.bit_count() == MOST_SHOWN else USUALLY_SHOWN
            )
            for part in in_order(tier, self.preferred):
                if len(ordinals) < size:
                    ordinals += self._varied(part, size - len(ordinals))
        return list(map(self.hit, ordinals))

    def ranked(self, products: int) -> Iterator[int]:
        """The ordinals of some of one tier's products, best first."""
        for part in in_order(products, self._preferences):
            yield from self.catalog.index.ranked(part)

    @cached_property
    def _preferences(self) -> list[int]:
        index = self.catalog.index
        if "order" in self.slots:
            return self._arrivals
        return [*self.preferred, index.facet("pinned"), *by_points(points_for(index, self.slots, self.needs))]

    def hit(self, ordinal: int) -> Hit:
        index = self.catalog.index
        matching = index.span(self.skus, ordinal)
        met: list[Need] = []
        unknown: list[Need] = []
        for need in self.needs:
            if need.always_known:
                continue
            bits = index.span(need.confirmed, ordinal)
            if need.of_skus and (bits := bits & matching):
                matching = bits
            (met if bits else unknown).append(need)
        return Hit(index.product(ordinal), matching, met, unknown)

    def is_new(self, hit: Hit) -> bool:
        return bool(self.new and self.new & self.catalog.index.with_ids([hit.product.id]))

    def _by_keywords(self, allowed: int) -> int:
        """A keyword narrows the search where some product has it, and is otherwise reported missing."""
        index = self.catalog.index
        usual = allowed & in_category(index, self.slots)
        keywords = [need for need in self.needs if need.slot == "keywords"]
        if not keywords:
            return usual
        is_other_goods = any(need.evidence and need.evidence.lore.is_goods for need in keywords)
        # 粉扑 asks for a puff, not for a powder that comes with one.
        scanned = (meaning for need in keywords for meaning in self.catalog.lexicon.scan(need.value))
        goods = tuple(m.value for m in scanned if m.slot == "category" and m.value in OTHER_CATEGORIES)
        products = (
            usual
            if "category" in self.slots
            else allowed & index.facet("category:other")
            if is_other_goods
            else allowed
        )
        for need in keywords:
            if having := products & (
                need.confirmed | need.evidence.hinted if need.evidence else need.confirmed
            ):
                products = having
            else:
                self.missing_keywords.append(need.value)
        if len(self.missing_keywords) < len(keywords):
            likely = any_of(index, "category", goods or likely_kinds(self.slots))
            return products & (likely if goods else usual | likely) or products
        # With nothing else to go by, any product at all would be a wrong answer to 有没有护手霜.
        aims = "category", "group", "benefits", "concerns", *["brands"] * (not goods)
        aimed = any(slot in self.slots for slot in aims)
        return usual if aimed and not is_other_goods else 0

    def _varied(self, tier: int, wanted: int) -> list[int]:
        """Few alike in anything that she has left open, such as the brand."""
        if "order" in self.slots:
            return list(islice(self.ranked(tier), wanted))
        index = self.catalog.index
        kinds = (tier & index.facet(f"category:{kind}") for kind in likely_kinds(self.slots))
        leaders = (ordinal for kind in kinds for ordinal in islice(self.ranked(kind), 1))
        window = {
            ordinal: self._open_sorts(index.product(ordinal))
            for ordinal in (*islice(self.ranked(tier), _VARIETY_WINDOW), *leaders)
        }
        # A wish for nothing in particular is best met by one of each kind.
        once = ("listing",) if any(need.evidence for need in self.needs) else ("listing", "category")
        taken, chosen = Counter[tuple[str, str]](), list[int]()

        def repeats(ordinal: int) -> tuple[int, int]:
            counts = [(slot, taken[slot, sort]) for slot, sort in window[ordinal]]
            return sum(n for slot, n in counts if slot in once), sum(n >= _MOST_ALIKE for _, n in counts)

        while window and len(chosen) < wanted:
            chosen.append(min(window, key=repeats))
            taken.update(window.pop(chosen[-1]))
        return chosen

    def _open_sorts(self, product: Product) -> list[tuple[str, str]]:
        return [(slot, sort) for slot, sort in _sorts_of(product).items() if sort and slot not in self.slots]


def _equipped(index: Index, need: Need) -> int:
    """Sold for a concern's benefit and holding an ingredient used for it, a product need not name it."""
    if need.slot != "concerns" or not need.evidence:
        return 0
    lore = need.evidence.lore
    sold_for = index.facet(f"benefits:{lore.benefit}") if lore.benefit else stating(index, lore.hints)
    return sold_for & need.evidence.active


def _sorts_of(product: Product) -> dict[str, str]:
    """By the slot that would settle each. No slot settles a price, which is in steps of a fifth."""
    sku = product.skus[0]
    return {
        "brands": product.brand,
        "category": product.category,
        "finish": product.finish,
        "lip_color": sku.lip_color * (len(product.skus) == 1),
        # A marketplace lists each shade or pack as a product, under the same opening words.
        "listing": product.name[:_LISTING_LETTERS] * (len(product.name) > _LISTING_LETTERS),
        "price": f"{log(sku.price_fen + 1, 1.2):.0f}",
    }
