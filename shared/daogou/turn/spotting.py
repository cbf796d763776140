"""Where a message singles out the shop's products: by name, or as the cheapest or biggest on her screen."""

from collections.abc import Sequence

from daogou.catalog.search.spots import spot_names
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.question import WhichNeed, WhichTone
from daogou.conversation.state import State
from daogou.language.extremes import extremes_in
from daogou.language.parser.message import Message, Spot


def spot_products(catalog: Catalog, state: State, shades: Sequence[str], message: Message) -> list[Spot]:
    """In her order. Either way the words are then one name, and state no need."""
    spots = spot_names(catalog, [state.focus, *state.shown], shades, message)
    # Over a cart, an order or a choice of sizes, 最贵的那个 is none of the cards.
    is_browsing = len(state.shown) > 1 and isinstance(state.question, WhichNeed | WhichTone | None)
    for measure, start, end in extremes_in(message) if is_browsing else ():
        from daogou.skills.consult.measures import foremost  # Few turns pay for it.

        found = foremost(measure, catalog, state)
        if found and not any(spot.start < end and start < spot.end for spot in spots):
            ids = tuple(product.id for product in found)
            spots.append(Spot(start, end, ids, is_certain=True, category=found[0].category, is_title=False))
    return sorted(spots)
