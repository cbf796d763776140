"""What the guide has worked out for some needs. Shoppers tap the same buttons, so recent ones are kept."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import orjson

from daogou.catalog.catalog import Catalog
from daogou.catalog.search import Search
from daogou.guide.cards import HitCards
from daogou.guide.questions import Questions
from daogou.guide.turn import Turn
from daogou.instance import Shop
from daogou.lexicon.vocabulary import Slots

# One holds several sets of bits: about 80 KB in a shop of 100,000 SKUs.
_KEPT = 128


@dataclass(slots=True)
class Page:
    ids: list[str]
    cards: list[dict[str, Any]]
    doubts: str
    """Sentences on the needs that the facts of these products leave open."""


class Findings:
    """Shared between turns, as is all that it returns: copy before changing."""

    def __init__(self, catalog: Catalog, cards: HitCards, slots_json: bytes) -> None:
        self.search = Search(catalog, orjson.loads(slots_json))
        self.questions = Questions(self.search)
        self._cards = cards
        self._first_page: Page | None = None

    def page(self, seen: Sequence[str] = ()) -> Page:
        if seen:
            return self._page_after(seen)
        self._first_page = self._first_page or self._page_after(())
        return self._first_page

    def _page_after(self, seen: Sequence[str]) -> Page:
        hits = self.search.page(seen)
        cards = self._cards.of(hits)
        return Page([hit.product.id for hit in hits], cards, _doubts(cards))


def findings_for(turn: Turn, slots: Slots) -> Findings:
    return turn.shop.kept(_Recent).of(turn.catalog)(orjson.dumps(slots))


class _Recent:
    """Those of the revision last served. A change of price or stock makes a new revision."""

    def __init__(self, _: Shop) -> None:
        self._catalog: Catalog | None = None
        self._find: Callable[[bytes], Findings]

    def of(self, catalog: Catalog) -> Callable[[bytes], Findings]:
        if catalog is not self._catalog:
            self._catalog = catalog
            self._find = lru_cache(_KEPT)(partial(Findings, catalog, HitCards(catalog)))
        return self._find


def _doubts(cards: list[dict[str, Any]]) -> str:
    labels = [label for card in cards for label in card["unconfirmed"]]
    if not labels:
        return ""
    by_extent: dict[str, list[str]] = {"商品资料": [], "有的款": []}
    for label in dict.fromkeys(labels):
        by_extent["商品资料" if labels.count(label) == len(cards) else "有的款"].append(label)
    return "".join([f"{which}未能确认：{'、'.join(some)}。" for which, some in by_extent.items() if some])
