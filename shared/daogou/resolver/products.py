"""Which products she means: by position, name or 这款."""

from collections.abc import Sequence

from daogou.catalog.products import Product, Sku, span_fen
from daogou.catalog.search.matches import Search, matching_skus
from daogou.catalog.search.names import Named, find_named, pieces_of
from daogou.catalog.search.needs import of_brand
from daogou.catalog.versions.catalog import Catalog
from daogou.catalog.versions.snapshot import searchable
from daogou.conversation.state import State
from daogou.errors import NotFound
from daogou.language.health.concerns import Culprit
from daogou.language.reading import Mark, Pointer
from daogou.money import to_fen
from daogou.resolver.outcome import Found, Nothing, One, Several, at_positions, settle

_NAMESAKES_TRIED = 20
_MOST_PIECES, _MOST_SUSPECTS = 24, 24


def listed_product(catalog: Catalog, product_id: str) -> Product:
    if product := catalog.listed(product_id):
        return product
    raise NotFound("这款商品已经下架了。")


def product_meant(catalog: Catalog, state: State, pointer: Pointer) -> Found[str]:
    """Its id."""
    if pointer.positions:
        if there := at_positions(state.shown or [state.focus] * bool(state.focus), pointer.positions):
            return One(there[0])
        return Several(state.shown) if state.shown else Nothing()
    if pointer.names:
        found = _product_named(catalog, state, pointer, pointer.names[0])
        # In 这个雾面的粉底液 the words only describe it, but a brand that the shop lacks is another product.
        describes = isinstance(found, Nothing) and pointer.refers_back and not found.lacking_brand
        if not (describes and (state.focus or state.shown)):
            return found
    if pointer.mark and (marked := _marked(catalog, state, pointer.mark)):
        return settle(marked)
    category = "" if pointer.refers_back else pointer.category
    focused = of_category(catalog, [state.focus], category)
    if pointer.mark and pointer.mark.kind != "earlier" and state.shown:
        return Several(state.shown)
    return settle(focused or (of_category(catalog, state.shown, category) if category else state.shown))


def skus_shown(catalog: Catalog, state: State, product: Product) -> list[Sku]:
    """Those that its card stood for, so that a 50 g jar does not open at the price of 15 g."""
    stocked = list(filter(catalog.in_stock, product.skus))
    if not stocked or product.id not in state.shown:
        return stocked or product.skus
    if picked := [sku for sku in stocked if sku.id == state.picks.get(product.id)]:
        return picked
    hit = Search(catalog, state.slots).hit(catalog.index.ordinals[product.id])
    return matching_skus(product, hit.matching) or stocked


def price_shown_fen(catalog: Catalog, state: State, product: Product) -> int:
    """The one on its card."""
    return span_fen(skus_shown(catalog, state, product))[0]


def _marked(catalog: Catalog, state: State, mark: Mark) -> list[str]:
    if mark.kind == "earlier":
        return [state.left] if state.left and (mark.value or not state.focus) else []
    products = list(filter(None, map(catalog.listed, state.shown)))
    skus = {product.id: skus_shown(catalog, state, product) for product in products}
    if mark.kind == "size":
        sizes = {p.id: {searchable(sku.size or p.size) for sku in skus[p.id]} for p in products}
        marked = [id for id in sizes if mark.value in sizes[id]]
        return [state.focus] if state.focus in marked and len(sizes[state.focus]) > 1 else marked
    return [id for id, some in skus.items() if span_fen(some)[0] == to_fen(float(mark.value))]


def _product_named(catalog: Catalog, state: State, pointer: Pointer, name: str) -> Found[str]:
    """One that is already on her screen beats its namesakes."""
    named = Named(list(pointer.known[name])) if name in pointer.known else find_named(catalog, name)
    if not named.ids:
        return Nothing(name, named.lacking_brand)
    if state.focus in named.ids:
        return One(state.focus)
    return settle([id for id in state.shown if id in named.ids] or named.ids)


def products_meant(catalog: Catalog, state: State, pointer: Pointer) -> list[str] | Nothing:
    """Each that she points at, to be set side by side. One alone is set beside what she is looking at."""
    ids = at_positions(state.shown, pointer.positions)
    if len(ids) < len(pointer.positions):
        return Nothing()
    for name in pointer.names:
        match _product_named(catalog, state, pointer, name):
            case One(id):
                ids.append(id)
            case Several(namesakes):
                ids.append(_likest(catalog, [id for id in namesakes if id not in ids] or namesakes, ids))
            case Nothing() as nothing if nothing.lacking_brand or not pointer.positions:
                return nothing
    if len(set(ids)) < 2:
        ids = [state.focus, *ids] if ids and state.focus not in ("", *ids) else ids + state.shown
    return list(dict.fromkeys(ids))


def each_meant(catalog: Catalog, state: State, pointer: Pointer) -> list[Found[str]]:
    places = [settle(at_positions(state.shown, [position])) for position in pointer.positions]
    return places + [_product_named(catalog, state, pointer, name) for name in pointer.names]


def products_pointed_at(catalog: Catalog, state: State, pointer: Pointer) -> list[str]:
    """Every one that her positions, spotted names or mark fit, or else 这款."""
    named = [id for ids in pointer.known.values() for id in [id for id in ids if id in state.shown] or ids]
    ids = at_positions(state.shown, pointer.positions) + named
    ids = ids or (_marked(catalog, state, pointer.mark) if pointer.mark else [])
    return ids or ([state.focus] if state.focus and not pointer.positions else [])


def _likest(catalog: Catalog, found: list[str], chosen: list[str]) -> str:
    """小棕瓶 is a serum and an eye cream: beside a serum she means the serum."""
    categories = {product.category for id in chosen if (product := catalog.get(id))}
    alike = (id for id in found[:_NAMESAKES_TRIED] if listed_product(catalog, id).category in categories)
    return next(alike, found[0])


def products_blamed(catalog: Catalog, state: State, culprit: Culprit) -> list[str]:
    """All that her words fit, since recommending the culprit is worse than sparing its namesake."""
    if there := at_positions(state.shown, culprit.positions):
        return there
    index = catalog.index
    pool = index.facet(f"category:{culprit.category}" if culprit.category else "product")
    pool &= of_brand(index, culprit.brand) if culprit.brand else pool
    named = False
    for piece in pieces_of(" ".join(culprit.words))[:_MOST_PIECES]:
        if having := pool & index.containing("titles", piece):
            pool, named = having, True
    if not (named or culprit.brand):
        return [state.focus] if culprit.refers_back and state.focus else []
    fitting = [index.ids[ordinal] for ordinal in index.ranked(pool)]
    return [id for id in fitting if id in state.shown] or fitting[:_MOST_SUSPECTS]


def of_category(catalog: Catalog, ids: Sequence[str], category: str) -> list[str]:
    products = filter(None, map(catalog.get, dict.fromkeys(ids)))
    return [product.id for product in products if category in ("", product.category)]
