"""Choosing a substitute: as like the original as what she now asks for allows, and near it in price."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from daogou.catalog.products import Product
from daogou.catalog.search.matches import USUALLY_SHOWN, Hit, Search, matching_skus
from daogou.catalog.search.names import pieces_of
from daogou.catalog.search.needs import PRICE_SLOTS, of_brand
from daogou.catalog.search.wording import her_words
from daogou.language.counter.terms import Terms
from daogou.language.knowledge.famous import famous_titled
from daogou.language.knowledge.implied import implications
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
_CEILING = "ceiling"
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
_FOR_ITS_NAME, _ANY_YUAN = 4, 10_000
_PAGES_READ = 2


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
    echoes: list[str]
    """Her own words for a quality that the first one's text holds too: 柔焦."""

    @property
    def product(self) -> Product:
        return self.hits[0].product

    @property
    def unmet(self) -> list[str]:
        return [*self.fit.broken, *self.fit.doubted, *self.fit.open]


def nearest_to(turn: Turn, original: Original) -> Nearest | None:
    like = _as_she_now_wants(original.like, turn)
    loose = FORM + ("subtype",) * (turn.slots.get("category") == "moisturizer")
    like |= (hers := only(turn.slots, *loose))
    turn = turn.at(replace(turn.state.needing(without(turn.slots, *loose)), stood_for=original.name))
    turn, best = _without_its_name(turn, original.name), None
    if original.ceiling and "price_max" not in turn.slots | like:
        like[_CEILING] = original.ceiling
    chief = set((like | turn.slots).get("benefits", ()))

    def merit(found: Nearest) -> tuple[object, ...]:
        is_apt = _is_for_her(found.product, like | turn.slots) and _is_kin(found.turn, found.product)
        return is_apt, found.fit.merit, chief <= set(found.product.benefits)

    for is_essential, kept in _loosened(like, hers):
        keeps_chief = best and merit(best)[0] and merit(best)[2]
        is_near = _CEILING in kept or _CEILING not in like
        if best and (is_essential or (not best.unmet and (keeps_chief or not is_near))):
            break
        found = _best_for(turn, kept, original)
        best = found if found and (not best or merit(found) > merit(best)) else best
    return best


def at_any_price(turn: Turn, original: Original) -> Nearest | None:
    slots, like = (without(each, *PRICE_SLOTS) for each in (turn.slots, original.like))
    return nearest_to(turn.at(turn.state.needing(slots)), replace(original, like=like, ceiling=0))


def _only_names(turn: Turn, word: str, name: str) -> bool:
    """The B5 of 理肤泉B5."""
    lore = lore_of("keywords", word)
    said = [each for each in lore.heard if each in turn.reading.text] if lore else []
    return any(each in name.lower() for each in (word, *said))


def _without_its_name(turn: Turn, name: str) -> Turn:
    """Its brand and its line are no needs of hers, and a substitute is none the worse for being cheap."""
    words = (word for word in turn.slots.get("keywords", ()) if not _only_names(turn, word, name))
    slots = without(turn.slots, "price_min") | {
        "brands": [brand for brand in turn.slots.get("brands", ()) if of_brand(turn.catalog.index, brand)],
        "keywords": [word for word in words if lore_of("keywords", word)],
    }
    return turn.at(turn.state.needing({slot: value for slot, value in slots.items() if value}))


def _as_she_now_wants(like: Slots, turn: Turn) -> Slots:
    """Her own aim takes the place of the original's, and so does a wish for the opposite of what it is."""
    wants = turn.reading.wants
    ended = {label for name in wants.implied for label in implications()[name].ends}
    has_aim = "concerns" in wants.stated or set(wants.stated.get("benefits", ())) - {"hydrating"}
    kept = without(like, *("benefits", "concerns") * bool(has_aim), *["texture"] * bool(ended))
    return kept | ({"tastes": [t for t in like["tastes"] if t not in ended]} if "tastes" in like else {})


def _loosened(like: Slots, hers: Slots) -> Iterator[tuple[bool, Slots]]:
    """Under the ceiling, then at any price. With each, whether something essential is gone."""
    for kept in (like, *[without(like, _CEILING)] * (_CEILING in like)):
        yield False, kept
        for names in (*([name for name in each if name not in hers] for each in _PARTICULARS), list(hers)):
            is_fixed = names == ["subtype"] and like.get("category") not in _OF_ANY_FORM
            if not is_fixed and kept != (kept := without(kept, *names)):
                yield False, kept
    kept = without(like, _CEILING, "coverage", "texture", "finish")
    for essentials in _ESSENTIALS:
        if kept != (kept := without(kept, *essentials)):
            yield True, kept


def _qualities_in(slots: Slots) -> Slots:
    kept = only(slots, *_QUALITIES)
    kept["tastes"] = [taste for taste in slots.get("tastes", ()) if taste not in _OF_HERSELF]
    lores = ((word, lore_of("keywords", word)) for word in slots.get("keywords", ()))
    kept["keywords"] = [word for word, lore in lores if lore and not lore.is_goods]
    return {slot: value for slot, value in kept.items() if value}


def _best_for(turn: Turn, like: Slots, original: Original) -> Nearest | None:
    kept = without(like, _CEILING)
    if not kept.keys() - {"tastes"}:
        return None
    capped = kept | ({"price_max": like[_CEILING]} if _CEILING in like else {})
    hers = without(turn.slots, "gift", "age", "tastes") | _qualities_in(
        {"tastes": turn.slots.get("tastes", ())}
    )
    search = turn.at(replace(turn.state, stand_in=capped)).search(
        hers, [*her_words(turn.catalog, turn.reading), _priced(turn, *_near_in_price(turn, original))]
    )
    if not (page := search.page()):
        return None
    turn = turn.at(replace(turn.state, stand_in=kept))
    asked = _qualities_in(turn.reading.wants.stated)
    asked["keywords"] = [
        word for word in asked.get("keywords", ()) if not _only_names(turn, word, original.name)
    ]
    hits = _ranked(turn, search, page, asked, original)
    first = hits[0].product
    echoes = [word for word in turn.reading.wants.words if word in first.name + first.description]
    return Nearest(turn, search, hits, claimed_fit(turn, first, asked), echoes)


def _is_for_her(product: Product, slots: Slots) -> bool:
    return "men" in slots or "men" not in product.traits or "中性" in product.description


def _is_kin(turn: Turn, product: Product) -> bool:
    """A milder serum is no substitute if it shares nothing, unless she has named another aim."""
    if colour := turn.state.stand_in.get("lip_color"):
        return any(sku.lip_color == turn.slots.get("lip_color", colour) for sku in product.skus)
    return bool(kinship(turn, product) or turn.slots.keys() & {"benefits", "concerns", "coverage"})


def _ranked(turn: Turn, search: Search, page: list[Hit], asked: Slots, original: Original) -> list[Hit]:
    """One from a later page comes first only if it has more of what she asks for, or of the original."""
    terms, hers, hits = Terms(turn.reading.text), _qualities_in(turn.slots), list(page)
    words = {
        *turn.reading.wants.words,
        *_own_words(turn),
    } - meanings().keys()  # A label is weighed as a need.
    for _ in range(_PAGES_READ if famous_titled(original.name) else bool(hers)):
        hits += search.page([hit.product.id for hit in hits])
    hits = [hit for hit in hits if _is_for_her(hit.product, search.slots)] or page
    merits = {
        hit.product.id: (
            _is_kin(turn, hit.product),
            *(claimed_fit(turn, hit.product, each).merit for each in (asked, hers)),
        )
        for hit in hits
    }
    best = [hit for hit in hits if merits[hit.product.id] == max(merits.values())]
    least_fen, most_fen = _near_in_price(turn, original)

    def order(hit: Hit) -> tuple[float, ...]:
        product, price_fen = hit.product, matching_skus(hit.product, hit.matching)[0].price_fen
        own = product.name + product.description
        return (
            -(product.rating or 0) * terms.by_reviews,
            -kinship(turn, product) * (not turn.state.shown),  # At first her words are of the original.
            -lean_of(product, asked_of(turn, product, ()).qualities),
            -sum(word in own for word in words),
            -kinship(turn, product),
            hit not in page,
            [product.id] != turn.state.shown[:1],
            max(price_fen - most_fen, least_fen - max(sku.price_fen for sku in product.skus), 0),
        )

    first, *others = sorted(best, key=order)
    others = [
        hit for hit in others if hit in page or kinship(turn, hit.product) == kinship(turn, first.product) > 0
    ]
    return [first, *others][: terms.count or USUALLY_SHOWN]


def _own_words(turn: Turn) -> set[str]:
    """What the lexicon makes nothing of may stand in a description: 乳化快."""
    reading = turn.reading
    tokens = tokenise(normalise(reading.text), turn.catalog.lexicon) if turn.state.shown else []
    return set(pieces_of(" ".join(token.text for token in tokens if token.has("unknown", "beauty"))))


def _near_in_price(turn: Turn, original: Original) -> tuple[int, int]:
    """In fen. A famous product's band is partly paid for its name."""
    if original.product:
        price_fen = price_shown_fen(turn.catalog, turn.state, original.product)
        return int(price_fen * _NEAR_IN_PRICE[0]), int(price_fen * _NEAR_IN_PRICE[1])
    famous = famous_titled(original.name)
    most_fen = to_fen(turn.slots.get("price_max") or (famous and famous.most_yuan) or _ANY_YUAN)
    return min(to_fen(famous.least_yuan if famous else 0), most_fen) // _FOR_ITS_NAME, most_fen


def _priced(turn: Turn, least_fen: int, most_fen: int) -> int:
    index = turn.catalog.index
    return index.products_with(index.priced_up_to(most_fen) ^ index.priced_up_to(least_fen))
