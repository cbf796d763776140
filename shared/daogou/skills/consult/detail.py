"""Answers about one product."""

import re
from dataclasses import replace

from daogou.catalog.products import Product, Sku
from daogou.catalog.search.needs import SHADED_BASE
from daogou.conversation.blocks import ProductPage, Row, SkuOffer
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.reply import Button, Reply, person_button
from daogou.conversation.taps import AskOffers, Detail, MatchShade
from daogou.display.cards import buy_button, next_buttons, plain_card
from daogou.display.facts import copy_of, facts_of, legal_label, sku_label
from daogou.display.offers import arithmetic, estimate_of, former_price, offer_row, offers_of
from daogou.display.text import polish, short_name
from daogou.language.lexicon.vocabulary import Subject
from daogou.language.reading import Act, Pointer, Reading
from daogou.money import to_yuan
from daogou.resolver.products import of_category, skus_shown
from daogou.skills.consult.asked import asked_of, doubt_in
from daogou.skills.consult.aspects import options_asked, question_in
from daogou.skills.consult.fit import can_be_had
from daogou.skills.consult.merits import better_than
from daogou.skills.consult.pairs import pairing_answer
from daogou.skills.consult.questions import questions_for
from daogou.skills.consult.subjects import counsel, each_of
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import one_product

_MOST_SKUS, _MOST_OFFERS = 300, 12
# Her cards are told apart by these, so each answers. Any other question is of the one recommended first.
_OF_EACH = {"price", "unit", "size", "stock", "life", "sales", "pregnant"}
_OF_ALL = re.compile("都[没有是能]|分别|这几|哪[个支瓶款](?!成分)")
_FOR_STAFF = re.compile("没有注明|未知|暂时缺货|客服")


async def get_product_detail(turn: Turn, tap: Detail) -> Answer:
    act = next((each for each in turn.reading.acts if each.intent == "detail"), turn.reading.acts[0])
    if act.repeats and isinstance(turn.state.last_question, AskOffers):
        from daogou.skills.offers import answers  # It brings checkout, which browsing does without.

        return await answers.ask_offers(turn, turn.state.last_question)
    if not (tap.topic or tap.about or tap.subjects or tap.option or tap.beside):
        tap = question_in(turn, act).but(product_id=tap.product_id)
    pointer = _pointer(turn, act, tap)
    product = one_product(turn, tap.product_id, pointer, lambda id: tap.but(product_id=id))
    question = tap.but(option="") if tap.topic or tap.about or tap.subjects else None
    asking = turn.at(replace(turn.state, last_question=question))
    if isinstance(product, Product):
        return _answer(asking, product, tap, "")
    cards = list(filter(None, map(turn.catalog.listed, product.state.shown)))
    is_of_a_shade = tap.option and not (tap.subjects or doubt_in(turn))
    is_of_one = pointer.positions or pointer.names or tap.beside or is_of_a_shade
    if is_of_one or not cards[1:] or cards[0].id not in turn.state.shown:
        return product
    subjects, qualities, tip, _ = asked_of(turn, cards[0], tap.subjects)
    if not (question or subjects or qualities or tip or (act.is_guessed and turn.reading.leftovers)):
        return product
    is_long = tap.topic in ("usage", "ingredients") and not tap.about
    is_of_a_fact = question and not is_long and {*subjects, *(each.subject for each in qualities)} <= _OF_EACH
    is_of_all = turn.state.routine_steps or turn.state.weighing or _OF_ALL.search(turn.reading.text)
    if tip or not (is_of_a_fact or is_of_all):
        return _answer(asking, cards[0], tap, f"第{turn.state.shown.index(cards[0].id) + 1}款")
    reply = replace(product.reply, message=each_of(turn, cards, tap))  # Its buttons stay, to open one.
    reply = reply.with_person() if _FOR_STAFF.search(reply.message) else reply
    return Answer(reply, replace(product.state, last_question=question))


async def plain_detail(turn: Turn, product_id: str) -> Answer:
    """As if she had tapped its card: her words are not taken for a question about it."""
    unasked = replace(turn, reading=Reading((Act("detail"),)))
    return await get_product_detail(unasked, Detail(product_id=product_id))


def _pointer(turn: Turn, act: Act, question: Detail) -> Pointer:
    """The 睫毛膏 of 能卸睫毛膏吗 is part of the question, and not what she points at."""
    product, kind = turn.product_in_view, act.pointer.category
    is_a_guess = act.pointer.names and not (turn.reading.sure or act.pointer.known)
    if product and is_a_guess and (act.pointer.refers_back or doubt_in(turn)):  # 实验数据 is no product.
        return replace(act.pointer, names=())
    if not (product and kind) or of_category(turn.catalog, turn.state.shown, kind):
        return act.pointer
    asked = asked_of(turn, product, question.subjects)
    is_of_it = doubt_in(turn) or {"remove", "pair", "sequence"}.intersection(asked.subjects)
    return replace(act.pointer, category="") if is_of_it else act.pointer


def _answer(turn: Turn, product: Product, tap: Detail, number: str) -> Answer:
    if tap.beside:
        return pairing_answer(turn, [product], tuple(tap.beside))
    subjects: list[Subject] = ["suits"] if tap.topic == "suitability" and tap.about else tap.subjects
    rival, instead = better_than(turn, product, asked_of(turn, product, subjects)) or (None, "")
    message = counsel(turn, product, tap, number + short_name(product.name), instead)
    skus = options_asked(turn, product, tap) or skus_shown(turn.catalog, turn.state, product)
    if tap.topic == "price" or not {"price", "unit"}.isdisjoint(tap.subjects):
        message += _to_pay(turn, product, min(skus, key=lambda sku: sku.price_fen))
    shades = [sku for sku in product.skus if (sku.color or sku.depth or sku.lip_color)]
    can_match = product.category in (*SHADED_BASE, "lip") and shades[1:] and can_be_had(turn, product)
    matching = [Button("帮我选色号", MatchShade(product_id=product.id))] * bool(can_match)
    staff = [person_button()] * bool(_FOR_STAFF.search(message) or turn.reading.intent == "human")
    buttons = [*next_buttons(turn.catalog, product), *matching, *ways_on(turn)[:1], *staff]
    cards, state = [plain_card(turn.catalog, product, skus)], turn.state.focusing(product.id)
    # A new card would shift her cards' numbers, and what she named stays the one that 这款 means.
    if rival and instead in message and (state.shown[1:] or turn.reading.acts[0].pointer.known):
        buttons.insert(0, Button(f"看{short_name(rival.name, 12)}", Detail(product_id=rival.id)))
    elif rival and instead in message:
        cards.append(plain_card(turn.catalog, rival))
        state = replace(state.showing([product.id, rival.id]), original=product.id)
    reply = Reply(message, buttons, cards, [_page(turn, product, skus), questions_for(turn, product)])
    return Answer(reply, state)


def _to_pay(turn: Turn, product: Product, sku: Sku) -> str:
    if (units := turn.reading.acts[0].pointer.quantity or 1) > 1 and units <= MOST_UNITS:
        return f"{units}件共{arithmetic(turn.pricing.quote([(product.id, sku.id, units)]))}。"
    return f"{estimate.how}。" if (estimate := estimate_of(turn.pricing, product, sku)) else ""


def _page(turn: Turn, product: Product, meant: list[Sku]) -> ProductPage:
    catalog, pricing, stocked = turn.catalog, turn.pricing, list(filter(turn.catalog.in_stock, meant))
    facts = facts_of(catalog, product) | copy_of(product)

    def offer_of(sku: Sku) -> SkuOffer:
        shown = sku.id, sku_label(sku), sku.color, sku.image, to_yuan(sku.price_fen), catalog.in_stock(sku)
        prices = estimate_of(pricing, product, sku), former_price(pricing, turn.paid_prices, product, sku)
        return SkuOffer(*shown, buy_button(product, sku, "立即购买"), *prices)

    skus = list(map(offer_of, [sku for sku in product.skus if sku.on_shelf][:_MOST_SKUS]))
    rows = [Row(label, value) for label, value in facts.items() if value and label != "价格"]
    selected = stocked[0].id if len(stocked) == 1 else turn.state.picks.get(product.id, "")
    images = list(filter(None, (product.cover, *product.more_images)))
    label = [Row(*line) for line in legal_label(product).items()]
    offers = [offer_row(catalog, offer) for offer in offers_of(pricing, product, product.skus)[:_MOST_OFFERS]]
    return ProductPage(polish(product.description), rows, skus, selected, images, label, offers)
