"""Asked whether one product will do for a purpose, a consultant names the one that would do better."""

from dataclasses import replace

from daogou.catalog.products import Product
from daogou.conversation.reply import Button
from daogou.conversation.taps import Detail
from daogou.display.cards import plain_card
from daogou.display.text import short_name, yuan
from daogou.resolver.products import price_shown_fen
from daogou.skills.consult.fit import best_of, fit_of
from daogou.skills.consult.subjects import purposes
from daogou.skills.context import Answer, Turn


def with_better_fit(turn: Turn, product: Product, answer: Answer) -> Answer:
    """From her cards if she has several, since a new card would shift their numbers."""
    catalog, shown, asked = turn.catalog, turn.state.shown, purposes(turn)
    own = fit_of(turn, product, asked)
    if not (own.broken or own.doubted or (own.open and not own.backed)):
        return answer
    if len(shown) > 1:
        rivals = [p for p in map(catalog.listed, shown) if p and p.category == product.category]
    else:
        slots = turn.state.about_her | asked | {"category": product.category}
        found = (hit.product for hit in turn.search(slots).page())
        rivals = sorted(found, key=lambda each: price_shown_fen(catalog, turn.state, each))
    better = fit_of(turn, best_of(turn, [product, *rivals], asked), asked)
    if better.merit <= own.merit or not better.backed:
        return answer
    rival = better.product
    name = (f"第{shown.index(rival.id) + 1}款" if rival.id in shown else "") + short_name(rival.name)
    price = yuan(price_shown_fen(catalog, turn.state, rival))
    answer = answer.followed_by(f"{name}（{price}）更对路：{'，'.join(better.grounds[:2])}。")
    if len(shown) > 1:
        return answer
    if turn.reading.acts[0].pointer.known:  # What she named stays the one card, and the one that 这款 means.
        look = Button(f"看{short_name(rival.name, 12)}", Detail(product_id=rival.id))
        return Answer(replace(answer.reply, buttons=[look, *answer.reply.buttons]), answer.state)
    reply = replace(answer.reply, products=[*answer.reply.products, plain_card(catalog, rival)])
    return Answer(reply, replace(answer.state.showing([product.id, rival.id]), original=product.id))
