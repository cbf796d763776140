"""Choosing a substitute: as like the original as what she now asks for allows, and near it in price."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from daogou.catalog.products import Product
from daogou.catalog.search.matches import USUALLY_SHOWN, Hit, Search, matching_skus
from daogou.catalog.search.names import pieces_of
from daogou.catalog.search.needs import PRICE_SLOTS, of_brand
from daogou.catalog.search.wording import her_words
from daogou.language.knowledge.famous import famous_titled
from daogou.language.knowledge.lore import lore_of
from daogou.language.knowledge.meanings import meanings
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Slots, only, without
from daogou.language.parser.tokens import tokenise
from daogou.money import to_fen
from daogou.resolver.products import price_shown_fen
from daogou.skills.consult.asked import asked_of
from daogou.skills.consult.fit import Fit
from daogou.skills.consult.likeness import claimed_fit, kinship
from daogou.skills.consult.passages import lean_of
from daogou.skills.context import Turn

FORM = ("finish", "texture")
"""Her own wishes for these give way as the original's do, and she is told."""
# Given up in this order, while nothing is found that has all that she asks for.
_PARTICULARS = (("coverage", "texture"), ("finish",), ("subtype",), ("benefits",))
# And these only while nothing is found at all.
_ESSENTIALS = (("brands",), ("price_min", "price_max"), ("subtype", "lip_color"))
_OF_ANY_FORM = ("moisturizer", "remover", "powder", "lip")
"""A lotion may do for a cream, but no sheet mask for a clay one."""
_QUALITIES = (
    "benefits", "concerns", "texture", "finish", "coverage", "skin_type", "sensitive", "pregnancy", "avoid",
    "keywords", "tastes", "season", "lip_color",
)  # fmt: skip
# They tell of her, and would lead away from the original: 我年纪大了 asks for no wrinkle cream.
_OF_HERSELF = ("熟龄", "长辈用", "年轻", "新手", "省事", "日常", "大牌", "实惠", "显白")
_NEAR_IN_PRICE = (0.6, 1.5)
_FOR_ITS_NAME, _ANY_YUAN, _PAGES_READ = 4, 10_000, 2


@dataclass(frozen=True, slots=True)
class Original:
    name: str
    like: Slots
    """What describes it."""
    ceiling: float = 0
    """In yuan. A dearer product is no substitute while there is another, unless she gives a budget."""
    product: Product | None = None
    """If it is the shop's own."""


@dataclass(frozen=True, slots=True)
class Nearest:
    turn: Turn
    """With what was kept of the original's description."""
    search: Search
    hits: list[Hit]
    fit: Fit
    """Of the first, to what she has just asked for."""

    @property
    def product(self) -> Product:
        return self.hits[0].product

    @property
    def unmet(self) -> list[str]:
        return [*self.fit.broken, *self.fit.doubted, *self.fit.open]


def nearest_to(turn: Turn, original: Original) -> Nearest | None:
    loose = FORM + ("subtype",) * (turn.slots.get("category") == "moisturizer")
    stated, hers = turn.reading.wants.stated, only(turn.slots, *loose)
    has_aim = "concerns" in stated or set(stated.get("benefits", ())) - {"hydrating"}
    like = without(original.like, *("benefits", "concerns") * bool(has_aim)) | hers
    turn = _without_its_name(turn, without(turn.slots, "price_min", *loose), original.name)
    best, chief, known = None, set((like | turn.slots).get("benefits", ())), like | turn.slots

    def merit(found: Nearest) -> tuple[bool, tuple[bool, int], bool]:
        return _is_for_her(found.product, known), found.fit.merit, chief <= set(found.product.benefits)

    for ceiling in dict.fromkeys((original.ceiling * ("price_max" not in known), 0)):
        for kept in _loosened(like, hers):
            if best and not best.unmet and (merit(best)[2] or not ceiling):
                return best
            found = _best_for(turn, kept, original, ceiling)
            best = found if found and (not best or merit(found) > merit(best)) else best
    for essentials in _ESSENTIALS:
        like = without(like, *essentials, "coverage", *FORM)
        best = best or _best_for(turn, like, original, 0)
    return best


def at_any_price(turn: Turn, original: Original) -> Nearest | None:
    slots, like = (without(each, *PRICE_SLOTS) for each in (turn.slots, original.like))
    return nearest_to(turn.at(turn.state.needing(slots)), replace(original, like=like, ceiling=0))


def _without_its_name(turn: Turn, slots: Slots, name: str) -> Turn:
    """Its brand and its line are no needs of hers, and a substitute is none the worse for being cheap."""
    slots = slots | {
        "brands": [brand for brand in turn.slots.get("brands", ()) if of_brand(turn.catalog.index, brand)],
        "keywords": [word for word in turn.slots.get("keywords", ()) if _is_a_feature(turn, word, name)],
    }
    return turn.at(replace(turn.state.needing({k: v for k, v in slots.items() if v}), stood_for=name))


def _is_a_feature(turn: Turn, word: str, name: str) -> bool:
    """Unlike the B5 of 理肤泉B5."""
    lore = lore_of("keywords", word)
    said = [each for each in lore.heard if each in turn.reading.text] if lore else []
    return bool(lore) and not any(each in name.lower() for each in (word, *said))


def _loosened(like: Slots, hers: Slots) -> Iterator[Slots]:
    yield like
    for names in (*([name for name in each if name not in hers] for each in _PARTICULARS), list(hers)):
        is_fixed = names == ["subtype"] and like.get("category") not in _OF_ANY_FORM
        if not is_fixed and like != (like := without(like, *names)):
            yield like


def _qualities_in(turn: Turn, slots: Slots) -> Slots:
    """The 水水的 of a scent asks for no moisture."""
    kept = without(only(slots, *_QUALITIES), *["benefits"] * (turn.slots.get("category") == "perfume"))
    kept["tastes"] = [taste for taste in slots.get("tastes", ()) if taste not in _OF_HERSELF]
    words = (word for word in slots.get("keywords", ()) if _is_a_feature(turn, word, turn.state.stood_for))
    kept["keywords"] = [word for word in words if (lore := lore_of("keywords", word)) and not lore.is_goods]
    return {slot: value for slot, value in kept.items() if value}


def _best_for(turn: Turn, like: Slots, original: Original, ceiling: float) -> Nearest | None:
    index, (least_fen, most_fen) = turn.catalog.index, _near_in_price(turn, original)
    near = index.products_with(index.priced_up_to(most_fen) ^ index.priced_up_to(least_fen))
    hers = without(turn.slots, "gift", "age", *_QUALITIES) | only(turn.slots, "keywords")
    capped = turn.at(replace(turn.state, stand_in=like | ({"price_max": ceiling} if ceiling else {})))
    preferred = [*her_words(turn.catalog, turn.reading), near]
    search = capped.search(_qualities_in(turn, turn.slots) | hers, preferred)
    if not (like.keys() - {"tastes"} and (page := search.page())):
        return None
    turn, asked = turn.at(replace(turn.state, stand_in=like)), _qualities_in(turn, turn.reading.wants.stated)
    hits = _ranked(turn, search, page, asked, original)
    return Nearest(turn, search, hits, claimed_fit(turn, hits[0].product, asked))


def _is_for_her(product: Product, slots: Slots) -> bool:
    return "men" in slots or "men" not in product.traits or "中性" in product.description


def _ranked(turn: Turn, search: Search, page: list[Hit], asked: Slots, original: Original) -> list[Hit]:
    """One from a later page comes first only if it has more of what she asks for, or of the original."""
    hers, hits, prices = _qualities_in(turn, turn.slots), list(page), _near_in_price(turn, original)
    # A label is weighed as a need, and what the lexicon makes nothing of may stand in a description: 乳化快.
    tokens = tokenise(normalise(turn.reading.text), turn.catalog.lexicon) if turn.state.shown else []
    unread = pieces_of(" ".join(token.text for token in tokens if token.has("unknown", "beauty")))
    words = {*turn.reading.wants.words, *unread} - meanings().keys()
    for _ in range(_PAGES_READ if famous_titled(original.name) else bool(hers)):
        hits += search.page([hit.product.id for hit in hits])

    def merit(hit: Hit) -> tuple[object, ...]:
        fits = (claimed_fit(turn, hit.product, each).merit for each in (asked, hers))
        # A milder serum is no substitute if it shares nothing, unless she has named another aim.
        is_kin = bool(kinship(turn, hit.product) or turn.slots.keys() & {"benefits", "concerns", "coverage"})
        is_of_its_colour = not any(need.slot == "lip_color" for need in hit.unknown)
        return _is_for_her(hit.product, search.slots), is_of_its_colour, is_kin, *fits

    def order(hit: Hit) -> tuple[float, ...]:
        product, price_fen = hit.product, matching_skus(hit.product, hit.matching)[0].price_fen
        return (
            -kinship(turn, product) * (not turn.state.shown),  # At first her words are of the original.
            -lean_of(product, asked_of(turn, product, ()).qualities),
            -sum(word in product.name + product.description for word in words),
            -kinship(turn, product),
            hit not in page,
            [product.id] != turn.state.shown[:1],
            max(price_fen - prices[1], prices[0] - max(sku.price_fen for sku in product.skus), 0),
        )

    top = max(merits := list(map(merit, hits)))
    first, *others = sorted((hit for hit, its in zip(hits, merits, strict=True) if its == top), key=order)
    others = [h for h in others if h in page or kinship(turn, h.product) == kinship(turn, first.product) > 0]
    return [first, *others][:USUALLY_SHOWN]


def _near_in_price(turn: Turn, original: Original) -> tuple[int, int]:
    """In fen. A famous product's band is partly paid for its name."""
    if original.product:
        price_fen = price_shown_fen(turn.catalog, turn.state, original.product)
        return int(price_fen * _NEAR_IN_PRICE[0]), int(price_fen * _NEAR_IN_PRICE[1])
    famous = famous_titled(original.name)
    most_fen = to_fen(turn.slots.get("price_max") or (famous and famous.most_yuan) or _ANY_YUAN)
    return min(to_fen(famous.least_yuan if famous else 0), most_fen) // _FOR_ITS_NAME, most_fen
