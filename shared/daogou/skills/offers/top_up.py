"""凑单: things that suit her and reach an offer, each with the total that checkout would then charge."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from daogou.catalog.search.matches import matching_skus
from daogou.catalog.versions.timed import products_under
from daogou.conversation.blocks import Figures, Row
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import Purchase, SetCart, Tap
from daogou.display.cards import plain_card
from daogou.display.facts import sku_label
from daogou.display.offers import arithmetic, sums_of
from daogou.display.text import short_name, yuan
from daogou.language.offers import OfferQuestion
from daogou.money import to_yuan
from daogou.orders.rules import Rules
from daogou.pricing.goals import Goal, goals_of
from daogou.pricing.quote import Pricing, Quote
from daogou.pricing.savings import Item
from daogou.resolver.baskets import buying
from daogou.skills.context import Answer, Turn
from daogou.skills.offers.subject import Subject
from daogou.skills.ways_on import ways_on

_SUGGESTED, _LOOKED_AT, _MODEST = 3, 12, 3
_LEAST_MARGIN_FEN = 2000


def top_up(turn: Turn, pricing: Pricing, subject: Subject, question: OfferQuestion) -> Answer:
    quote = subject.quote(pricing)
    now, asked = f"{subject.name}：{sums_of(pricing, quote)}", None if subject.product else turn.asked
    buy = Button("不凑了，去结算", subject.tap)
    if not (goal := _goal_meant(goals_of(pricing, quote), question)):
        return turn.answer(Reply(f"{now}没有还能凑的优惠了。", [buy, *ways_on(turn)[:1]]), asked)
    rows, buttons, cards, said = [], [], [], []
    for item in _fillers(turn, quote, goal):
        larger = subject.quote(pricing, (item.product.id, item.sku.id, item.quantity))
        option = f" {sku_label(item.sku)}" * (len(item.product.skus) > 1)
        name = f"{short_name(item.product.name, 14)}{option}" + f"×{item.quantity}" * (item.quantity > 1)
        shipping = f"，另加运费{yuan(larger.shipping_fen)}" * bool(larger.shipping_fen)
        said.append(f"加{name}，合计{yuan(larger.total_fen)}")
        rows.append(Row(f"加{name}", arithmetic(larger) + shipping))
        buttons.append(Button(said[-1], _adding(subject, larger, item)))
        cards.append(plain_card(turn.catalog, item.product, [item.sku]))
    if not rows:
        return turn.answer(Reply(f"{now}{goal}，不过没找到适合您的现货。", [buy, *ways_on(turn)[:1]]), asked)
    message = f"{subject.name}现在合计{yuan(quote.total_fen)}，{goal}。可以{'；'.join(said)}。"
    reply = Reply(message, [*buttons, buy], cards, [Figures("凑单后的合计", rows)])
    return Answer(reply, replace(turn.state.showing([card.id for card in cards]), question=asked))


def most_units(turn: Turn) -> int:
    """Of one order."""
    return min(Rules.of(turn.catalog.content).most_unpaid_units, MOST_UNITS)


def _goal_meant(goals: list[Goal], question: OfferQuestion) -> Goal | None:
    """The nearest of the kind that she names, or else of any."""
    named = {
        "": question.of_shipping,
        "coupon": question.of_coupons,
        "gift": question.of_gifts,
        question.kind or "spend": bool(question.kind or question.figures) and not question.of_coupons,
    }
    meant = [goal for goal in goals if named.get(goal.offer.kind if goal.offer else "")]
    return next(iter(meant or goals), None)


def _fillers(turn: Turn, quote: Quote, goal: Goal) -> list[Item]:
    """Each of another category where the offer allows, overshooting as little as may be."""
    room = most_units(turn) - quote.units
    held = {item.product.id: item for item in quote.items}
    found: dict[str, Item] = {}
    if goal.short_units and goal.offer:
        more = (item for item in quote.items if goal.offer.covers(item.product))
        found = {item.product.id: replace(item, quantity=goal.short_units) for item in islice(more, 1)}
    for items in _nearest_first(turn, goal):
        fitting = [item for item in items if item.product.id not in held and item.quantity <= room]
        found = {item.product.id: item for item in fitting} | found
        if len(found) >= _SUGGESTED:
            break
    modest = [item for item in found.values() if goal.short_units or item.quantity <= _MODEST]
    # A shade is hers to choose, so what has none comes first.
    ranked = sorted(
        modest or found.values(),
        key=lambda item: (item.product.id not in held, bool(item.sku.shade), item.base_fen),
    )
    varied = {item.product.category: item for item in reversed(ranked)}.values()
    return sorted(ranked, key=lambda item: item not in varied)[:_SUGGESTED]


def _nearest_first(turn: Turn, goal: Goal) -> Iterator[list[Item]]:
    """By the search for her own needs, in widening bands of price; then by taking several of something."""
    index, short_fen = turn.catalog.index, goal.short_fen
    scope = products_under(index, goal.offer) if goal.offer else index.facet("product")
    margin_fen = max(short_fen // 4, _LEAST_MARGIN_FEN)
    bands = [(short_fen, short_fen + margin_fen), (short_fen, short_fen + 4 * margin_fen)] * bool(short_fen)
    for low_fen, high_fen in [*bands, (short_fen // 3 or 1, 0), (1, 0)]:
        prices = {"price_min": to_yuan(low_fen)} | ({"price_max": to_yuan(high_fen)} if high_fen else {})
        search = turn.search(turn.state.about_her | prices)
        hits = list(map(search.hit, islice(index.ranked(search.products & scope), _LOOKED_AT)))
        yield [
            Item(hit.product, sku, goal.short_units or -(-short_fen // sku.price_fen))
            for hit in [hit for hit in hits if not hit.unknown] or hits
            for sku in matching_skus(hit.product, hit.matching)[:1]
            if not hit.product.page_path
        ]


def _adding(subject: Subject, larger: Quote, added: Item) -> Tap:
    basket = {(item.product.id, item.sku.id): item.quantity for item in larger.items}
    key = added.product.id, added.sku.id
    if not isinstance(subject.tap, Purchase):
        return SetCart(product_id=key[0], sku_id=key[1], quantity=basket[key])
    # If her own shade is still to be picked, it stays so.
    return buying(subject.tap, basket).but(sku_id=subject.tap.sku_id)
