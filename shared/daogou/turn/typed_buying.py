"""Typed words about goods that she has not ordered yet, as a tap."""

from daogou.catalog.versions.catalog import Catalog
from daogou.conversation import question as asked
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.state import State
from daogou.conversation.taps import (
    Buying,
    MatchShade,
    Plain,
    Purchase,
    Tap,
)
from daogou.language.errands import UNDOING
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.reading import Pointer, Reading
from daogou.language.trade import Trade
from daogou.resolver.baskets import (
    basket_in_view,
    basket_meant,
    may_not_change,
    names_other_goods,
    picks_several,
    purchase_meant,
    tap_making,
    with_shades,
)
from daogou.resolver.outcome import Found, Nothing, One, at_positions, settle
from daogou.resolver.products import product_meant
from daogou.resolver.skus import shade_words, skus_named

_NEAR_BUYING = ("search", "detail", "shade_match", "buy")


def named_purchase(catalog: Catalog, state: State, reading: Reading, trade: Trade) -> Purchase | None:
    """The classifier takes 买两瓶 and a title for a search, and with 色号D3 for a question about shades."""
    if len(reading.acts) > 1 or reading.health.stops_selling:
        return None
    tap = _purchase_named(catalog, state, reading, trade)
    product = catalog.listed(tap.product_id or "") if tap else None
    # Unless she does ask for it, her question about it stands.
    return None if tap and trade.may_not_mean("buy", shade_words(product)) else tap


def _purchase_named(catalog: Catalog, state: State, reading: Reading, trade: Trade) -> Purchase | None:
    is_heard = trade.buys and reading.intent in _NEAR_BUYING
    pick, says_buy = trade.pick, (reading.intent == "search" and trade.says("buys")) or is_heard
    may_buy = not reading.sure or reading.intent in _NEAR_BUYING or trade.says("buys")
    if reading.intent == "buy" and not trade.goods.counts:
        return None
    for spot in trade.spotted if may_buy and (trade.goods.counts or is_heard) else ():
        tap = purchase_of(
            catalog, settle([id for id in spot.ids if id in state.shown] or spot.ids), trade, pick
        )
        if not tap or any(other.is_certain for other in trade.spotted if other is not spot):
            continue
        is_shaded = tap.option and with_shades(catalog, tap, trade.goods) and not trade.says("wants_choosing")
        if is_shaded or tap.also or ((spot.is_certain or spot.is_title) and says_buy):
            return tap
    if isinstance(state.question, asked.WhichNeed | None) and _only_counts(reading, trade):
        if state.focus:
            return purchase_of(catalog, One(state.focus), trade, pick)
        if state.shown and trade.says("buys"):
            return Purchase()
    on_screen = settle(at_positions(state.shown, pick.positions))
    return purchase_of(catalog, on_screen, trade, pick) if says_buy else None


def _only_counts(reading: Reading, trade: Trade) -> bool:
    """两支，一支放公司."""
    words = trade.goods
    is_bare = len(words.marks) == len(words.counts) == 1 and not words.places and words.is_only_of([])
    return is_bare and not words.overall.fate and (reading.intent == "buy" or not reading.sure)


def _only_asks(trade: Trade) -> bool:
    return trade.says("asks") and may_not_change(trade)


def before_ordering(
    catalog: Catalog, question: asked.Question, tap: Buying, reading: Reading, trade: Trade
) -> Tap | None:
    """Until the order exists, 不要了 and 寄给我妈 are about it, unless she names an earlier one."""
    if is_of_another_order(catalog, question, tap, reading, trade):
        return None
    at_cart, errand = isinstance(question, asked.AtCart), trade.errand
    # 别寄家里 asks for another address, and 别改地址 for none.
    unaddressed = tap.but(address=None, new_address=True)
    if trade.says("second_thoughts") and not at_cart:
        return Plain(do="drop_purchase")
    if errand == "move" and trade.delivery.is_likely and trade.says("asks"):
        return None  # 能寄到…吗 asks about delivery.
    if trade.only_cites_address and trade.delivery.is_likely and isinstance(question, asked.AtCheckout):
        return unaddressed if question.current.detail in reading.text else tap
    if errand == "move":
        return tap if trade.may_not_mean("move") else unaddressed
    if trade.says("checks_out") or errand == "pay":
        return tap
    # 退掉一个 takes one off, but 我要退货 is about goods that she has.
    is_edit = (trade.goods.steps or trade.goods.has("exchange")) and not trade.says("has_the_goods")
    is_own = errand in (None, "cancel", "unwanted", "called_off") or (is_edit and errand in UNDOING)
    if (reading.sure and reading.intent == "human" and not trade.says("recounts")) or (
        trade.is_clear and not is_own
    ):
        return None
    is_browsing = (
        trade.says("shops")
        or (_only_asks(trade) and not (trade.goods.steps or trade.step))
        or (trade.says("into_cart") and not (at_cart or trade.goods.removes))
    )
    if (basket := basket_in_view(question)) and not is_browsing and not (at_cart and trade.order.is_whole):
        found = basket_meant(catalog, basket, trade)
        if not isinstance(found, Nothing) and (isinstance(found, One) or not trade.order.is_whole):
            return tap_making(question, found.thing) if isinstance(found, One) else Plain(do="ask_which_line")
    if isinstance(tap, Purchase) and not (errand and not trade.goods.counts and trade.order.is_whole):
        offered = question.skus if isinstance(question, asked.WhichSku) else []
        if not tap.also and (changed := _about_purchase(catalog, tap, offered, reading, trade)):
            shades = shade_words(catalog.listed(tap.product_id or ""))
            # A shade that she only mentions is held back by the purchase itself.
            is_write = isinstance(changed, Plain) or (tap.sku_id and isinstance(changed, Purchase))
            return tap if is_write and may_not_change(trade, shades) else changed
    if errand == "called_off" or (errand and trade.hearing.errand == "mused"):
        return None if reading.sure and reading.intent == "faq" else Plain(do="show_cart") if at_cart else tap
    if reading.intent == "change_address":
        return tap if trade.may_not_mean("move") else unaddressed
    if at_cart or not (errand in ("cancel", "unwanted") or reading.intent == "cancel_order"):
        return None
    is_partial = trade.goods.counts or trade.goods.has("keep") or trade.hearing.disputes(*UNDOING)
    is_partial = is_partial or trade.goods.means_the_rest or trade.says("asks") or trade.may_not_mean("undo")
    return tap if is_partial else Plain(do="drop_purchase")


def which_product(
    catalog: Catalog, state: State, tap: Purchase, reading: Reading, trade: Trade
) -> Tap | None:
    """第二个, with the count and the shade that she gave before she was asked."""
    found = product_meant(catalog, state, trade.pick)
    is_answer = reading.intent in ("buy", "detail") and not (trade.says("asks") or trade.goods.counts)
    return tap.but(product_id=found.thing) if is_answer and isinstance(found, One) else None


def is_of_another_order(
    catalog: Catalog, question: asked.Question | None, tap: Tap, reading: Reading, trade: Trade
) -> bool:
    """Whether she names something other than what `tap` is about, or what may be."""
    if not isinstance(tap, Buying):
        return trade.order.is_specific or trade.order.names_a_kind
    if trade.bare.isdigit() and not trade.order.number:
        return False  # A shade, and no place in a list of orders.
    ids = [id for id, _ in basket_in_view(question)]
    ids += [tap.product_id or ""] if isinstance(tap, Purchase) else []
    names_other = bool(trade.errand) or reading.intent in AFTER_SALES or trade.order.is_whole
    return trade.order.is_of_a_placed_order or (
        names_other and not trade.delivery.pick and names_other_goods(catalog, ids, trade.order.goods)
    )


def _about_purchase(
    catalog: Catalog, tap: Purchase, offered: list[str], reading: Reading, trade: Trade
) -> Tap | None:
    act, pointer = reading.acts[0], reading.acts[0].pointer
    product = catalog.listed(tap.product_id or "")
    if not product:
        return None
    # Each count beside its shade is an order, whatever she wraps it in.
    listed = (
        None if _only_asks(trade) or len(trade.goods.counts) < 2 else with_shades(catalog, tap, trade.goods)
    )
    if listed and listed.also and not names_other_goods(catalog, [product.id], trade.goods):
        return listed.but(into_cart=tap.into_cart or trade.says("into_cart"))
    if "category" in reading.wants.stated or pointer.names:
        is_same = not (
            trade.says("asks", "shops")
            or pointer.known
            or names_other_goods(catalog, [product.id], trade.goods)
        )
        return (
            with_shades(catalog, tap, trade.goods)
            if is_same and (trade.goods.counts or not reading.sure)
            else None
        )
    # A bare 2 is shade 02 before it is the second button.
    if trade.bare.isdigit() and skus_named(catalog, product, trade.bare):
        return tap.but(sku_id=None, option=trade.bare[:60])
    if pointer.positions:
        there = at_positions(offered, pointer.positions)
        return tap.but(sku_id=there[0]) if there and act.intent == "detail" and not act.topic else None
    if offered and "shade_match" in (act.intent, *reading.guesses) and trade.says("wants_choosing"):
        return MatchShade(product_id=product.id)
    if trade.says("asks"):
        return None
    changed = tap.but(into_cart=True) if act.intent == "buy" and trade.says("into_cart") else tap
    is_choice = not reading.sure or act.intent in ("buy", "search") or trade.says("recounts")
    is_shading = is_choice or (offered and act.intent not in ("faq", "compare", "human") and not act.topic)
    if (is_shading or trade.goods.counts) and (shaded := with_shades(catalog, changed, trade.goods)):
        return shaded
    said = trade.goods.overall
    if not is_choice or (said.fate in ("less", "drop") and not said.units):
        return None
    # The 3 of 改成3瓶 is no shade, though 03 may be one.
    is_count = (
        trade.goods.orders_a_count
        or trade.goods.is_only_of([])
        or pointer.shade
        or (act.intent == "buy" and not tap.sku_id)
    )
    if (
        units := said.units
        if is_count and (len(trade.goods.counts) == 1 or trade.goods.is_only_of([]))
        else None
    ):
        if not (quantity := said.applied_to(tap.quantity or 1)):
            return Plain(do="drop_purchase")
        changed = changed.but(quantity=quantity)
    words = pointer.shade or ("" if units or changed != tap else trade.swap_to or trade.bare)
    if pointer.shade or (trade.swap_to and words) or skus_named(catalog, product, words):
        changed = changed.but(sku_id=None, option=words[:60])
    is_answer = changed != tap or units or (reading.sure and act.intent == "buy")
    return changed if is_answer and (changed.quantity or 0) <= MOST_UNITS else None


def purchase_of(catalog: Catalog, found: Found[str], trade: Trade, pick: Pointer) -> Purchase | None:
    if (
        isinstance(found, One)
        and not picks_several(catalog, pick)
        and max(trade.goods.counts, default=0) <= MOST_UNITS
    ):
        return purchase_meant(catalog, found.thing, trade, pick)
    return None
