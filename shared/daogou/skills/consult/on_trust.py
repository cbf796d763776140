"""挑一个加购吧 leaves the choice to the guide, and asks for the cart in the same breath."""

from dataclasses import replace

from daogou.conversation.taps import Purchase
from daogou.language.counter.terms import Terms
from daogou.language.reader import read
from daogou.language.reading import Context
from daogou.skills.context import Answer, Turn


async def added_if_asked(turn: Turn, picked: Answer) -> Answer:
    """The pick is its first card."""
    if not (picked.reply.products and Terms(turn.reading.text).into_cart):
        return picked
    from daogou.skills.buy.purchase import start_purchase  # It brings checkout, which browsing does without.

    buying = read(turn.reading.text, Context(), turn.catalog.lexicon, "buy")
    if not buying.trade or buying.trade.says("asks") or buying.trade.may_not_mean("buy"):
        return picked
    first, units = picked.reply.products[0], next(iter(buying.trade.goods.counts), 1)
    turn = replace(turn, state=picked.state.showing([first.id]), reading=buying)
    added = await start_purchase(turn, Purchase(product_id=first.id, quantity=units, into_cart=True))
    return added.led_by(picked.reply.message)
