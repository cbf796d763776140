"""Which of her orders she means: what she names wins, then what is on her screen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from daogou import clock
from daogou.catalog.versions.catalog import Catalog
from daogou.language.goods import BLANK
from daogou.language.orders import Clue, Reference
from daogou.language.trade import Trade
from daogou.language.writes import Write
from daogou.orders.order import Order
from daogou.resolver.goods import Named, goods_named, goods_of, words_for
from daogou.resolver.outcome import Found, Nothing, One, Several, at_positions, settle


@dataclass(frozen=True, slots=True)
class Screen:
    viewed: str = ""
    """The number of the one order that it shows."""
    listed: Sequence[str] = ()


def order_meant(
    catalog: Catalog,
    orders: list[Order],
    reference: Reference | None,
    screen: Screen,
    is_likely: Callable[[Order], bool],
) -> Found[Order]:
    """`orders` are newest first. `is_likely` only chooses among those that her words fit equally."""
    likely = [order for order in orders if is_likely(order)]
    if not reference:
        return settle(likely or orders)
    fitting, is_sure = _fitting(catalog, orders, reference, screen)
    if fitting is not None and not fitting:
        return Nothing()
    pool = fitting or orders
    likely = [order for order in pool if order in likely] or pool
    if not is_sure or (reference.has("several") and len(likely) > 1):
        return Several(pool if fitting else likely)
    viewed = [order for order in (likely if fitting else pool) if order.no == screen.viewed]
    if viewed and not reference.has("earlier"):
        return One(viewed[0])
    return settle([order for order in likely if order.no in screen.listed and fitting] or likely)


def is_called_off(catalog: Catalog, orders: list[Order], reference: Reference) -> bool:
    """本来想退口红的，不退了: whatever she names, she keeps."""
    wording = reference.goods
    if (
        wording.overall.fate != "keep"
        or wording.means_the_rest
        or any(clue.is_denied for clue in reference.clues)
    ):
        return False
    goods = [goods_of(catalog, line) for order in orders for line in order.lines]
    named = goods_named(catalog, wording, goods, placed=bool(wording.places))
    return all(each.said.fate in ("keep", "") for each in named if each.is_firm)


def is_in_doubt(catalog: Catalog, order: Order, trade: Trade, write: Write) -> bool:
    """Whether she may not be asking for anything to be done to it."""
    # 这单不要了 may not know that the parcel has left, and a return is another matter than a cancellation.
    wording = trade.order.goods
    would_cancel = trade.errand == "unwanted" and (trade.order.is_whole or "不买" in wording.text)
    if would_cancel and order.state in ("shipped", "received"):
        return True
    named = goods_named(catalog, wording, [goods_of(catalog, line) for line in order.lines])
    return trade.may_not_mean(write, words_for(wording, named))


def _fitting(
    catalog: Catalog, orders: list[Order], reference: Reference, screen: Screen
) -> tuple[list[Order] | None, bool]:
    """None if she names no order. And whether all that she says of it was understood."""
    owners = [order for order in orders for _ in order.lines]
    goods = [goods_of(catalog, line) for order in orders for line in order.lines]
    named = goods_named(catalog, reference.goods, goods, placed=False)
    firm = [each for each in named if each.is_firm]
    pool, is_sure = _holding(orders, owners, firm, reference) if firm else (orders, True)
    narrowed = bool(firm)
    # A rank counts among the orders that the rest leaves: 最近买的口红.
    for clue in sorted(reference.clues, key=lambda clue: clue.trait in ("latest", "earliest", "just_now")):
        fits = _fits(clue, pool, screen)
        if firm and (
            (clue.trait == "days" and not fits) or (clue.trait == "other" and reference.goods.has("keep"))
        ):
            continue  # Her goods are a surer guide than her memory of the day, and 另一个 may be a line.
        if fits is None:
            is_sure &= clue.trait not in ("place", "other", "sent_to") or len(pool) == 1
        elif clue.trait == "this" and firm and not (fits or clue.is_denied):
            # 口红这单, or 口红不要了，这单取消, said over another order.
            is_sure &= len(pool) == 1 and any(BLANK in reference.goods.text[each.end :] for each in firm)
        else:
            pool, narrowed = [order for order in pool if (order in fits) != clue.is_denied], True
    if screen.listed and reference.goods.places and not reference.has("place"):
        there = at_positions(screen.listed, list(reference.goods.places.values()))
        pool, narrowed = [order for order in pool if order.no in there], True
        is_sure &= len(there) <= 1
    if not firm and (named or (reference.is_described and not narrowed)):
        # Words that may name an order are reason enough not to take another for granted.
        suspects = {owners[at].no for each in named for at in each.fits}
        is_sure &= narrowed or suspects in ({screen.viewed}, {order.no for order in orders})
    return pool if narrowed else None, is_sure


def _holding(
    orders: list[Order], owners: list[Order], named: list[Named], reference: Reference
) -> tuple[list[Order], bool]:
    by_order = reference.is_whole

    def holders(each: Named) -> set[str]:
        return {owners[at].no for at in each.fits}

    kept = [holders(each) for each in named if each.said.fate == "keep"]
    others = [each for each in named if each.said.fate != "keep"]
    wanted = [holders(each) for each in [each for each in others if each.said.fate] or others]
    if not wanted and not (reference.goods.means_the_rest or any(each.said.is_ruled_out for each in named)):
        # 口红那单不用取消，换个地址就行.
        wanted, kept = kept, []
    if not wanted:
        # 不是口红那单 rules an order out, but 口红留着，其他退 is about the order that holds it.
        spared = set().union(*kept)
        mixed = [order for order in orders if order.no in spared and len(order.lines) > 1 and not by_order]
        return mixed or [order for order in orders if order.no not in spared], True
    if common := set.intersection(*wanted):
        # Of 两单口红, the one with the 粉底液 that she keeps; unless it is that order which she keeps.
        closer = common.difference(*kept) if by_order else common.intersection(*kept)
        return [order for order in orders if order.no in (closer or common)], True
    return [order for order in orders if any(order.no in each for each in wanted)], False


def _fits(clue: Clue, orders: list[Order], screen: Screen) -> list[Order] | None:
    """None if it tells nothing here."""
    match clue.trait:
        case "this" | "just_now" if screen.viewed:
            return [order for order in orders if order.no == screen.viewed]
        case "other" if screen.viewed:
            return [order for order in orders if order.no != screen.viewed]
        case "latest" | "just_now":
            return orders[:1]
        case "earliest":
            return orders[-1:]
        case "place" if screen.listed:
            there = at_positions(screen.listed, [clue.numbers[0] - 1])
            return [order for order in orders if order.no in there]
        case "tail":
            return [order for order in orders if order.no.endswith(clue.words[0])]
        case "amount":
            costing = [order for order in orders if order.total_fen == clue.numbers[0]]
            return costing or [
                o for o in orders if any(line.price_fen == clue.numbers[0] for line in o.lines)
            ]
        case "state":
            return [order for order in orders if order.state in clue.words]
        case "sent_to":
            return [order for order in orders if clue.words[0] in str(order.address or "").lower()] or None
        case "date":
            return [
                o
                for o in orders
                if clock.beijing(o.placed_ms, "%m %d") == "{:02} {:02}".format(*clue.numbers)
            ]
        case "days":
            first, last = (clock.beijing(clock.now_ms() - days * clock.DAY_MS) for days in clue.numbers[::-1])
            return [order for order in orders if first <= clock.beijing(order.placed_ms) <= last]
    return None
