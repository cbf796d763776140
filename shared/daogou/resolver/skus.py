"""Which shade or size she means, from all that she has already said."""

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.needs import needs_of
from daogou.catalog.search.shades import names_shade
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.state import State
from daogou.language.lexicon.normalise import normalise

_COLOUR_SLOTS = ("lip_color", "depth", "undertone")


def skus_named(catalog: Catalog, product: Product, words: str) -> list[Sku]:
    """Those whose label her words fit best or, failing that, of the colour they name; in stock or not."""
    text = normalise(words)
    fits = [
        (len(names_shade(text, sku.shade)) + len(names_shade(text, f"{sku.name} {sku.size}")), sku)
        for sku in product.skus
        if sku.on_shelf
    ]
    best = max((fit for fit, _ in fits), default=0)
    if best:
        return [sku for fit, sku in fits if fit == best]
    colours = [mention for mention in catalog.lexicon.scan(text) if mention.slot in _COLOUR_SLOTS]
    return [sku for _, sku in fits if colours and all(getattr(sku, m.slot) == m.value for m in colours)]


def shade_words(product: Product | None) -> list[str]:
    """The D1 and 温柔豆沙 of each label."""
    labels = (normalise(sku.name or sku.shade) for sku in product.skus) if product else ()
    return [word for label in labels for word in label.split() if len(word) > 1]


def skus_suiting(catalog: Catalog, state: State, product: Product, skus: list[Sku]) -> list[Sku]:
    """Narrowed by the shade matched for her, then by each need that some of them are known to meet."""
    if picked := [sku for sku in skus if sku.id == state.picks.get(product.id)]:
        return picked
    index = catalog.index
    numbers = {sku.id: number for number, sku in enumerate(product.skus)}
    for need in needs_of(index, state.slots | {"category": product.category}):
        if need.of_skus:
            meeting = index.span(need.confirmed, index.ordinals[product.id])
            skus = [sku for sku in skus if meeting >> numbers[sku.id] & 1] or skus
    return skus
