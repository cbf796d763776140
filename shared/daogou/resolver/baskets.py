"""What her words make of the goods that she is about to buy, in her cart or at a checkout."""

from collections.abc import Sequence
from dataclasses import replace

from daogou.catalog.versions.catalog import Catalog
from daogou.catalog.versions.snapshot import searchable
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.question import AtCart, AtCheckout, Question, Wanted, WhereTo
from daogou.conversation.taps import Also, Picked, Plain, Purchase, SetCart
from daogou.language.counts import is_count_in_doubt
from daogou.language.goods import GOING, Said, Wording
from daogou.language.reading import Pointer
from daogou.language.trade import Trade
from daogou.resolver.goods import Goods, Named, goods_named, spans_of, words_for
from daogou.resolver.outcome import Found, Nothing, One, Several, at_positions
from daogou.resolver.skus import skus_named

_MOST_LINES_ASKED = 3
Key = tuple[str, str]
Basket = dict[Key, int]
"""Units by product and SKU, in the order shown. A line that she removes stays, at 0."""


def purchase_meant(catalog: Catalog, product_id: str, trade: Trade, pick: Pointer) -> Purchase:
    """第二个 and 要2个 hold figures too, so beside a shade only a size is an option."""
    into_cart, counts = trade.says("into_cart"), trade.goods.counts
    units = counts[0] if len(counts) == 1 else pick.quantity
    tap = Purchase(
        product_id=product_id,
        quantity=min(units or 0, MOST_UNITS) or None,
        option=f"{pick.shade} {trade.sizes}".strip()[:60] or None,
        into_cart=into_cart,
        on_top=into_cart and trade.says("on_top"),
    )
    return with_shades(catalog, tap, trade.goods) or tap


def picks_several(catalog: Catalog, pick: Pointer) -> bool:
    """The first one's shade 燕麦 may be another product's name."""
    product = catalog.get(next((ids[0] for ids in pick.known.values()), ""))
    shades = searchable(" ".join(sku.name or sku.shade for sku in product.skus)) if product else ""
    return len(pick.positions) + sum(searchable(name) not in shades for name in pick.names) > 1


def purchase_of_each(catalog: Catalog, shown: Sequence[str], ids: list[str], trade: Trade) -> Purchase | None:
    """A两瓶，B的D3一支. None unless she wants each, and every count is clearly of one of them."""
    wording, among = trade.goods, list(dict.fromkeys([*shown, *ids]))
    whole = goods_named(catalog, wording, [goods_at(catalog, (id, "")) for id in among])
    keys = [(p.id, sku.id) for p in filter(None, map(catalog.listed, ids)) for sku in p.skus if sku.on_shelf]
    shaded = [each for each in _named(catalog, wording, keys) if "shade" in each.kinds and each.fits]
    picks = []
    for id in ids:
        hers = [each for each in whole if {among[at] for at in each.fits} & set(ids) == {id}]
        shades = [each for each in shaded if {keys[at][0] for at in each.fits} == {id}]
        units = {each.said.units for each in (*hers, *shades)} - {None}
        if len(units) > 1 or len(shades) > 1 or any(each.said.fate in (*GOING, "keep") for each in hers):
            return None
        skus = [keys[at] for each in shades for at in each.fits]
        option = goods_at(catalog, skus[0]).option[:60] if len(skus) == 1 else None
        each_of_them = wording.counts[-1] if "各" in wording.text and wording.counts else None
        picks.append(Picked(product_id=id, option=option, quantity=next(iter(units), each_of_them)))
    counted = sum(bool(pick.quantity) for pick in picks)
    # A和B买两瓶 may be two of each, or two in all.
    if wording.counts and not (
        counted == len(picks) and len(wording.counts) in (counted, "各" in wording.text)
    ):
        return None
    into_cart = trade.says("into_cart")
    on_top = into_cart and trade.says("on_top")
    return Purchase(**picks[0].model_dump(), after=picks[1:], into_cart=into_cart, on_top=on_top)


def with_shades(catalog: Catalog, tap: Purchase, wording: Wording) -> Purchase | None:
    """D1一支，D2两支. None if she names no shade of its product."""
    product = catalog.listed(tap.product_id or "")
    keys = [(product.id, sku.id) for sku in product.skus if sku.on_shelf] if product else []
    named = _named(catalog, wording, keys)
    shades = [each for each in named if "shade" in each.kinds]
    wanted = [each for each in shades if each.said.fate not in ("drop", "keep") or _is_praised(each)]
    if not wanted or wording.has("exchange"):
        return tap.but(sku_id=None, option=None) if shades and not wanted else None
    # Every count must have gone to a shade, but for a total: 两支，D1和D2.
    spare = len(wording.counts) - max(sum(bool(each.said.units) for each in shades), 1)
    if wording.counts and (spare > 0 or is_count_in_doubt(wording, spans_of(named))):
        return tap.but(sku_id=None, option=None, quantity=None)
    if any(len(each.fits) != 1 for each in wanted):
        return tap.but(sku_id=None, option=None, quantity=None) if len(wanted) > 1 else None
    if len(wanted) == 1:
        each = wanted[0]
        option = goods_at(catalog, keys[min(each.fits)]).option
        units = min(each.said.units or tap.quantity or 0, MOST_UNITS) or None
        return tap.but(sku_id=None, option=option[:60], quantity=units)
    counted = [each for each in wanted if each.said.units]
    if len(counted) < len(wanted) and not wording.is_only_of(spans_of(named)):
        # 平时用D1，这次想试试D2.
        return tap.but(sku_id=None, option=None)
    is_total = len(counted) < len(wanted) and wording.counts == [len(wanted)]
    return buying(tap, {keys[min(each.fits)]: 1 if is_total else each.said.units or 1 for each in wanted})


def _is_praised(named: Named) -> bool:
    """D1挺好看的."""
    return named.said.denies == "drop"


def buying(tap: Purchase, basket: Basket) -> Purchase:
    first, *others = [line for line in _lines(basket) if line.quantity]
    return tap.but(**first.model_dump(), option=None, also=others)


def _lines(basket: Basket) -> list[Also]:
    return [Also(product_id=id, sku_id=sku, quantity=min(n, MOST_UNITS)) for (id, sku), n in basket.items()]


def basket_in_view(question: Question | None) -> Basket:
    items: list[Wanted] = []
    match question:
        case AtCart() | AtCheckout():
            items = question.items
        case WhereTo(tap=Purchase(product_id=str(product_id), sku_id=str(sku_id)) as tap):
            items = [(product_id, sku_id, tap.quantity or 1), *(line.wanted for line in tap.also)]
    return {(product_id, sku_id): units for product_id, sku_id, units in items}


def tap_making(question: Question | None, edited: Basket) -> Purchase | SetCart | Plain:
    """The tap that turns the basket in view into this one."""
    if isinstance(question, AtCheckout | WhereTo) and isinstance(question.tap, Purchase):
        return buying(question.tap, edited) if any(edited.values()) else Plain(do="drop_purchase")
    basket = basket_in_view(question)
    first, *others = _lines({key: n for key, n in edited.items() if basket.get(key) != n} or edited)
    return SetCart(**first.model_dump(), also=others)


def basket_meant(catalog: Catalog, basket: Basket, trade: Trade) -> Found[Basket]:
    """Several, even of one, if she must be asked; Nothing if her words are no change to it."""
    held, wording = list(basket), trade.goods
    products = filter(None, map(catalog.listed, dict.fromkeys(id for id, _ in held)))
    keys = held + [(p.id, sku.id) for p in products for sku in p.skus if (p.id, sku.id) not in basket]
    named = _named(catalog, wording, keys, len(held))
    if trade.step and not named:
        return _choices(catalog, basket, held, trade.step)
    if trade.hearing.is_clearly("called_off") and not (named or wording.counts):
        return Nothing()
    found = _edited(catalog, basket, wording, keys, named)
    if not isinstance(found, One) or found.thing == basket:
        return found
    # A bare step has had its chance above, where the classifier has a say.
    is_disputed = not named and wording.overall.fate in ("more", "less")
    if not (is_disputed or may_not_change(trade, words_for(wording, named))):
        return found
    is_bare_count = wording.counts and not (named or wording.overall.fate)
    return _counts_to_offer(basket, held, wording) if is_bare_count else Several([found.thing])


def may_not_change(trade: Trade, names: Sequence[str] = ()) -> bool:
    """What she is buying is changed by words of buying too: 要两瓶."""
    return trade.may_not_mean("edit", names) and trade.may_not_mean("buy", names)


def _edited(
    catalog: Catalog, basket: Basket, wording: Wording, keys: list[Key], named: list[Named]
) -> Found[Basket]:
    held, spans = list(basket), spans_of(named)
    describes = any(
        not any(start <= word.start < end for start, end in spans)
        for word in catalog.lexicon.scan(wording.nouns)
    )
    # 口红的赠品不要了 is said of something else.
    if any(wording.is_owner(span, spans) for span in spans):
        return Nothing()
    if wording.counts and not describes and is_count_in_doubt(wording, spans):
        return _counts_to_offer(basket, [keys[at] for each in named for at in each.fits] or held, wording)
    if not (
        wording.is_only_of(spans) or (named and wording.removes) or (wording.orders_a_count and not describes)
    ):
        return Nothing()
    if not named:
        clears = wording.means_all and wording.overall == Said("drop")
        return One(dict.fromkeys(basket, 0)) if clears else _choices(catalog, basket, held, wording.overall)
    edited = dict(basket)
    new: dict[Key, Said] = {}
    for each in named:
        fits, said = [keys[at] for at in sorted(each.fits)], each.said
        hers = [key for key in fits if key in basket]
        if said.is_unclear or not fits or (not hers and len(fits) > 1):
            return Nothing()
        if not hers:
            new |= {fits[0]: said} if said.fate not in ("drop", "keep") else {}
        elif len(hers) > 1 and not wording.means_all:
            return _choices(catalog, basket, hers, said) if len(named) == 1 else Nothing()
        elif not all(_apply(catalog, edited, key, said) for key in hers):
            return Nothing()
    spoken = {keys[at] for each in named for at in each.fits}
    if any(each.said.fate == "only" for each in named) or (wording.means_the_rest and wording.has("drop")):
        edited = {key: units * (key in spoken or key not in basket) for key, units in edited.items()}
    for key, said in new.items():
        # Another shade takes the place of the one that she had, unless she asks for it as well.
        rivals = [old for old in held if old[0] == key[0] and (old not in spoken or not edited[old])]
        replaces = said.fate != "more" and len(rivals) == 1
        if said.fate != "more" and len(rivals) > 1 and len(new) == 1 and all(map(edited.get, rivals)):
            return Several([basket | {old: 0, key: said.units or basket[old]} for old in rivals])
        edited |= {rivals[0]: 0} if replaces else {}
        edited[key] = said.units or (basket[rivals[0]] if replaces and len(new) == 1 else 1)
    is_change = edited != basket or any(each.said.units for each in named)
    return One(edited) if is_change else Nothing()


def _counts_to_offer(basket: Basket, keys: list[Key], wording: Wording) -> Found[Basket]:
    """Her count as so many more, so many fewer, and so many in all."""
    units, hers = wording.counts[-1], [key for key in keys if key in basket][:_MOST_LINES_ASKED]
    options = [
        basket | {key: total}
        for key in hers
        for total in sorted({basket[key] - units, units, basket[key] + units} - {basket[key]})
        if 0 <= total <= MOST_UNITS
    ]
    return Several(options) if options else Nothing()


def names_other_goods(catalog: Catalog, product_ids: Sequence[str], wording: Wording) -> bool:
    goods = [
        Goods(p.name + " " + p.brand, "", p.category) for p in filter(None, map(catalog.get, product_ids))
    ]
    named = goods_named(catalog, wording, goods, placed=False)
    is_other = (
        each.kinds != {"shade"} and not (each.fits and (each.is_firm or each.kinds == {"name"}))
        for each in named
    )
    return any(is_other)


def _named(catalog: Catalog, wording: Wording, keys: list[Key], shown: int = 0) -> list[Named]:
    """Positions count among the first `shown`."""
    places = {
        span: there[0] if (there := at_positions(range(shown), [place])) else len(keys)
        for span, place in wording.places.items()
    }
    goods = [goods_at(catalog, key) for key in keys]
    named = goods_named(catalog, replace(wording, places=places), goods, placed=bool(shown))
    return [each for each in named if each.is_firm]


def goods_at(catalog: Catalog, key: Key) -> Goods:
    if not (product := catalog.get(key[0])):
        return Goods("", "", "")
    option = next((sku.name or sku.shade for sku in product.skus if sku.id == key[1]), "")
    brand = product.brand if product.brand not in product.name else ""
    return Goods(f"{brand} {product.name}".strip(), option, product.category)


def _choices(catalog: Catalog, basket: Basket, keys: list[Key], said: Said) -> Found[Basket]:
    if said.is_unclear or not (said.units or said.instead or said.fate in ("drop", "more")):
        return Nothing()
    baskets = [edited for key in keys if _apply(catalog, edited := dict(basket), key, said)]
    return One(baskets[0]) if len(baskets) == 1 else Several(baskets) if baskets else Nothing()


def _apply(catalog: Catalog, basket: Basket, key: Key, said: Said) -> bool:
    """False if it cannot be done to that line."""
    held = basket[key]
    if said.instead:
        product = catalog.listed(key[0])
        skus = skus_named(catalog, product, said.instead) if product else []
        if not skus and said.instead.isascii() and said.instead.isdigit() and said.instead[0] != "0":
            basket[key] = int(said.instead)  # 改成2, of goods with no such shade.
            return basket[key] <= MOST_UNITS and not (
                product and any(sku.shade[:1].isdigit() for sku in product.skus)
            )
        if len(skus) != 1:
            return False
        basket[key], other = max(held - (said.swapped or held), 0), (key[0], skus[0].id)
        basket[other] = basket.get(other, 0) + (said.units or held)
    elif said.fate == "less" and (said.units or 0) > held:
        return False  # 减20 haggles.
    else:
        basket[key] = said.applied_to(held)
    return True
