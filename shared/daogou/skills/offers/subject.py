"""The goods that a question about offers is about, priced as checkout would price them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.names import find_named
from daogou.catalog.versions.snapshot import searchable
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.question import AtCart, AtCheckout, AtOrder, WhereTo
from daogou.conversation.taps import AskOffers, Buying, CheckOut, Purchase
from daogou.display.facts import sku_label
from daogou.display.text import short_name
from daogou.errors import Refused
from daogou.language.lexicon.vocabulary import Slots
from daogou.language.offers import OfferQuestion, goods_in, without_second_half
from daogou.language.reader import read
from daogou.language.reading import Context, Pointer
from daogou.orders import cart
from daogou.orders.placement import wanted_in
from daogou.orders.records import last_address
from daogou.pricing.quote import Pricing, Quote, Wanted
from daogou.resolver.baskets import basket_in_view, buying
from daogou.resolver.outcome import Nothing
from daogou.resolver.products import listed_product, products_meant, skus_shown
from daogou.skills.address import address_of
from daogou.skills.buy.cart import lines_and_problems
from daogou.skills.context import Answer, Turn
from daogou.skills.which import not_found, one_product


@dataclass(frozen=True, slots=True)
class Subject:
    name: str
    items: list[Wanted]
    tap: Buying
    """What would buy them."""
    place: str | None = None
    """Where they would go, if that changes the shipping."""
    product: Product | None = None
    """If it is one product that she is looking at, rather than her cart or a checkout."""
    meant: Sequence[Wanted] = ()
    """The items that she singles out, if only some."""

    @property
    def topping_up(self) -> AskOffers:
        if not self.product:
            return AskOffers(top_up=True)
        (id, _, units), sku_id = self.items[0], self.tap.sku_id if isinstance(self.tap, Purchase) else None
        return AskOffers(top_up=True, product_id=id, sku_id=sku_id, quantity=units)

    def quote(self, pricing: Pricing, *more: Wanted) -> Quote:
        units = {(id, sku_id): quantity for id, sku_id, quantity in self.items}
        for id, sku_id, quantity in more:
            units[id, sku_id] = units.get((id, sku_id), 0) + quantity
        wanted = [(*key, quantity) for key, quantity in units.items()]
        return pricing.quote(wanted, coupon=self.tap.coupon, place=self.place)


async def subject_of(
    turn: Turn, tap: AskOffers, question: OfferQuestion, pointer: Pointer, kind: Slots
) -> Subject | Answer | None:
    """What she points at; else what she is buying or looking at; else her cart. An answer asks which."""
    state = turn.state
    is_of_cart = "购物车" in turn.reading.text
    is_pointed = tap.product_id or pointer.positions or pointer.names or pointer.mark
    in_view = None if is_of_cart or (is_pointed and not question.is_more) else await _in_view(turn)
    found: Subject | Answer | None
    if not tap.product_id and len(pointer.positions) + len(pointer.names) > 1:
        found = _several(turn, pointer)
    elif in_view and (lines := _lines_meant(turn, in_view, pointer, kind)):
        found = _recounted(in_view, lines, question)
    elif is_pointed or pointer.category:
        found = _product(turn, tap, pointer, question)
    elif (kind and not question.wants_top_up) or (isinstance(turn.asked, AtOrder) and question.of_any):
        found = None
    elif in_view:
        found = in_view
    else:
        is_of_an_order = question.wants_top_up or question.wants_shortfall or question.of_coupons
        may_be_cart = is_of_cart or not (pointer.refers_back or question.quantity)
        found = (
            await _cart(turn) if may_be_cart and (is_of_cart or is_of_an_order or not state.focus) else None
        )
        asks_which = re.search("哪[个款些]", turn.reading.text)
        needs_one = state.shown and (question.wants_price or pointer.refers_back or asks_which)
        if not (found or is_of_cart) and (state.focus or needs_one):
            found = _product(turn, tap, pointer, question)
    return replace(found, place=await _place(turn)) if isinstance(found, Subject) else found


def _lines_meant(turn: Turn, subject: Subject, pointer: Pointer, kind: Slots) -> list[Wanted]:
    """Those of the product, category and brand that she names; all, if she names none."""
    named = products_meant(turn.catalog, turn.state, pointer) if pointer.names or pointer.positions else None

    def is_meant(product: Product) -> bool:
        is_named = named is None or (not isinstance(named, Nothing) and product.id in named)
        return is_named and _is_of(
            product, kind | {"category": pointer.category} if pointer.category else kind
        )

    return [line for line in subject.items if (product := turn.catalog.get(line[0])) and is_meant(product)]


def _is_of(product: Product, kind: Slots) -> bool:
    is_of_category = kind.get("category", product.category) == product.category
    return is_of_category and product.brand in kind.get("brands", [product.brand])


def _recounted(subject: Subject, lines: list[Wanted], question: OfferQuestion) -> Subject:
    """再加一盒能便宜多少 is priced as if she had. Nothing is changed until she taps."""
    if question.is_without and not question.quantity and len(lines) < len(subject.items):
        kept = [line for line in subject.items if line not in lines]
        return _instead(subject, f"去掉后剩下的{sum(units for *_, units in kept)}件", kept)
    if not question.quantity or len(lines) != 1:
        return replace(subject, meant=lines)
    id, sku_id, units = lines[0]
    units = min(units * question.is_more + question.quantity, MOST_UNITS)
    name = f"再加{question.quantity}件后" if question.is_more else f"买{units}件"
    items = [(id, sku_id, units) if line in lines else line for line in subject.items]
    return replace(_instead(subject, name, items), meant=lines)


def _instead(subject: Subject, name: str, items: list[Wanted]) -> Subject:
    basket = {(id, sku_id): units for id, sku_id, units in items}
    return Subject(
        name, items, buying(subject.tap if isinstance(subject.tap, Purchase) else Purchase(), basket)
    )


def goods_named(turn: Turn) -> tuple[Pointer, Slots]:
    """What she points at; or else the brand and category of 面膜有活动吗, if not of the one in view."""
    reading, catalog = turn.reading, turn.catalog
    act = next((act for act in reading.acts if act.intent in ("detail", "faq")), reading.acts[0])
    pointer = replace(act.pointer, names=act.pointer.names or tuple(act.pointer.known))
    if "半价" in (rest := without_second_half(reading.text)) and not re.search("第[二2]", rest):
        pointer = replace(pointer, positions=tuple(at for at in pointer.positions if at != 1))
    if act.intent != "faq" or pointer.names or pointer.positions or not reading.text:
        return pointer, {}
    # A question of policy is read for whole titles only.
    text = goods_in(reading.text)
    names = read(text, Context(), catalog.lexicon, "detail").acts[0].pointer.names
    for name in names:
        if name not in catalog.brands and len(find_named(catalog, name).ids) == 1:
            return replace(pointer, names=(name,)), {}
    stated = read(text, Context(), catalog.lexicon, "search").wants.stated
    kind: Slots = {slot: stated[slot] for slot in ("category", "brands") if slot in stated}
    if turn.state.routine_steps and kind.get("category") == "skincare_set":
        return pointer, {}  # 整套 is the routine on her screen.
    focus = catalog.get(turn.state.focus)
    is_in_focus = focus and _is_of(focus, kind) and not basket_in_view(turn.asked)
    return pointer, {} if is_in_focus else kind


def _product(turn: Turn, tap: AskOffers, pointer: Pointer, question: OfferQuestion) -> Subject | Answer:
    product = one_product(turn, tap.product_id, pointer, lambda id: tap.but(product_id=id))
    if isinstance(product, Answer):
        return product
    skus, units = _skus_meant(turn, product, tap.sku_id), (question.quantity or 1) + question.is_more
    sku = skus[0]
    varies = len({each.price_fen for each in product.skus}) > 1
    name = _called(product, sku, varies) + f"×{units}" * (units > 1)
    # Shades at one price are hers to pick.
    purchase = Purchase(
        product_id=product.id,
        sku_id=sku.id if sum(each.price_fen == sku.price_fen for each in skus) == 1 else None,
        quantity=units,
    )
    return Subject(name, [(product.id, sku.id, units)], purchase, product=product)


def _skus_meant(turn: Turn, product: Product, sku_id: str | None = None) -> list[Sku]:
    """Cheapest first: those of a size or shade that she names, or has picked, or that its card stood for."""
    said = searchable(turn.reading.text)

    def mentions(sku: Sku) -> int:
        words = (re.escape(searchable(word)) for word in (sku.size, sku.shade) if word)
        return sum(bool(re.search(f"(?<![0-9a-z]){word}(?![0-9])", said)) for word in words)

    most = max(map(mentions, product.skus)) if said else 0
    named = [sku for sku in product.skus if most and mentions(sku) == most]
    picked = [sku for sku in product.skus if sku.id == (sku_id or turn.state.picks.get(product.id))]
    return sorted(
        named or picked or skus_shown(turn.catalog, turn.state, product), key=lambda sku: sku.price_fen
    )


def _several(turn: Turn, pointer: Pointer) -> Subject | Answer:
    """One of each, bought together."""
    if isinstance(ids := products_meant(turn.catalog, turn.state, pointer), Nothing):
        return not_found(turn, ids)
    if not ids:
        return not_found(turn, Nothing())
    chosen = [
        (product, _skus_meant(turn, product)[0])
        for product in map(partial(listed_product, turn.catalog), ids)
    ]
    basket = {(product.id, sku.id): 1 for product, sku in chosen}
    name = "和".join(_called(product, sku, bool(sku.name)) for product, sku in chosen)
    return Subject(name, [(*key, 1) for key in basket], buying(Purchase(), basket))


def _called(product: Product, sku: Sku, with_option: bool) -> str:
    return f"{short_name(product.name)} {sku_label(sku) * with_option}".strip()


async def _in_view(turn: Turn) -> Subject | None:
    asked, items = turn.asked, [(*key, units) for key, units in basket_in_view(turn.asked).items()]
    if isinstance(asked, AtCheckout | WhereTo) and isinstance(asked.tap, Purchase) and items:
        return Subject("这一单", items, asked.tap)
    if isinstance(asked, AtCheckout | WhereTo) and isinstance(asked.tap, CheckOut):
        return await _cart(turn, asked.tap)
    if isinstance(asked, AtCart):
        return await _cart(turn)
    if turn.state.routine_steps and not (items or turn.state.focus):
        counts = turn.state.routine_units
        basket = {(id, sku_id): counts.get(key, 1) for key, id, sku_id in turn.state.routine_steps if id}
        items = [(*key, units) for key, units in basket.items()]
        return (
            Subject(f"这一套{sum(basket.values())}件", items, buying(Purchase(), basket)) if items else None
        )
    return None


async def _cart(turn: Turn, tap: CheckOut | None = None) -> Subject | None:
    lines = await lines_and_problems(turn, await cart.read(turn.shop.store, turn.openid))
    items = wanted_in([line for line, problem in lines if not problem])
    return (
        Subject(f"购物车里的{sum(units for *_, units in items)}件", items, tap or CheckOut())
        if items
        else None
    )


async def _place(turn: Turn) -> str | None:
    """The address that checkout would start with."""
    tariff = turn.pricing.tariff
    if not tariff.regional:
        return None
    if isinstance(turn.asked, AtCheckout):
        return address_of(turn.asked.current).place
    address = await last_address(turn.shop.store, turn.openid)
    place = address.place if address else None
    try:
        tariff.to(place)
    except Refused:
        return None
    return place
