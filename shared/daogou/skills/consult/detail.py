"""Answers about one product."""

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
from daogou.display.text import MAX_CHARACTERS, polish, short_name
from daogou.language.lexicon.vocabulary import Subject
from daogou.money import to_yuan
from daogou.resolver.products import skus_shown
from daogou.skills.consult.aspects import answer_to, of_each, options_asked, question_in
from daogou.skills.consult.better import with_better_fit
from daogou.skills.consult.pairs import pairing_answer
from daogou.skills.consult.questions import questions_for
from daogou.skills.consult.subjects import notes_on, told_of
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import one_product

_MOST_SKUS, _MOST_OFFERS = 300, 12
_OF_A_PURPOSE: frozenset[Subject] = frozenset(
    ("suits", "spf", "effect", "feel", "wear", "pregnant", "gentle")
)
# What holds for the kind answers these, whichever card she means.
_OF_THE_KIND: frozenset[Subject] = frozenset(("effect", "wait", "needed", "rebound"))
# Asked of no card in particular, these doubt the recommendation itself.
_OF_THE_FIRST: frozenset[Subject] = frozenset(("why", "bias", "trust"))


async def get_product_detail(turn: Turn, tap: Detail) -> Answer:
    act = turn.reading.act_of("detail")
    if act.repeats and isinstance(turn.state.last_question, AskOffers):
        from daogou.skills.offers.answers import (
            ask_offers,  # It brings checkout, which browsing does without.
        )

        return await ask_offers(turn, turn.state.last_question)
    is_settled = tap.topic or tap.about or tap.subjects or tap.option or tap.beside
    tap = tap if is_settled else question_in(turn, act).but(product_id=tap.product_id)
    product = one_product(turn, tap.product_id, act.pointer, lambda id: tap.but(product_id=id))
    question = tap.but(option="") if tap.topic or tap.about or tap.subjects else None
    if isinstance(product, Answer):
        is_of_all = question and not (
            act.pointer.positions or act.pointer.names or tap.beside or (tap.option and not tap.subjects)
        )
        return _for_each_card(turn, product, tap) if is_of_all and turn.state.shown else product
    turn = turn.at(replace(turn.state, last_question=question))
    if tap.beside:
        return pairing_answer(turn, [product], tuple(tap.beside))
    answer = told_of(turn, product, tap)
    skus = options_asked(turn, product, tap) or skus_shown(turn.catalog, turn.state, product)
    if tap.topic == "size":  # 多少 and 几 ask for a price as often.
        answer += answer_to(turn, product, Detail(topic="price"))
    if tap.topic == "price" or not {"price", "unit"}.isdisjoint(tap.subjects):
        answer += _to_pay(turn, product, min(skus, key=lambda sku: sku.price_fen))
    needs_staff = any(words in answer for words in ("没有注明", "未知", "暂时缺货"))
    reply = Reply(
        f"{short_name(product.name)}{'：' if answer else '。'}{answer}",
        _next_steps(turn, product) + [person_button()] * needs_staff,
        [plain_card(turn.catalog, product, skus)],
        [_page(turn, product, skus), questions_for(turn, product)],
    )
    told = turn.focused(product.id).answer(reply)
    told = with_better_fit(turn, product, told) if _OF_A_PURPOSE.intersection(tap.subjects) else told
    return told.followed_by(notes_on(turn, [product], tap.subjects))


def _to_pay(turn: Turn, product: Product, sku: Sku) -> str:
    if (units := turn.reading.acts[0].pointer.quantity or 1) > 1 and units <= MOST_UNITS:
        return f"{units}件共{arithmetic(turn.pricing.quote([(product.id, sku.id, units)]))}。"
    return f"{estimate.how}。" if (estimate := estimate_of(turn.pricing, product, sku)) else ""


def _for_each_card(turn: Turn, which: Answer, question: Detail) -> Answer:
    """Rather than ask which she means. Its buttons stay, to open one."""
    products = list(filter(None, map(turn.catalog.listed, which.state.shown)))
    if len(products) < 2 or products[0].id not in turn.state.shown:
        return which
    notes = notes_on(turn, products, question.subjects)
    message = of_each([told_of(turn, product, question) for product in products])
    is_general = bool(notes) and _OF_THE_KIND.issuperset(question.subjects)
    if is_general or len(message + notes) > MAX_CHARACTERS or _OF_THE_FIRST.intersection(question.subjects):
        notes, told = notes_on(turn, products[:1], question.subjects), told_of(turn, products[0], question)
        message = f"先说第1款{short_name(products[0].name)}：{told}" * bool(told)
    reply = replace(which.reply, message=notes + message if is_general else message + notes)
    is_open = "没有注明" in message or "未知" in message
    return Answer(reply.with_person() if is_open else reply, replace(which.state, last_question=question))


def _next_steps(turn: Turn, product: Product) -> list[Button]:
    stocked = list(filter(turn.catalog.in_stock, product.skus))
    buttons = next_buttons(turn.catalog, product)
    if _can_match(product) and stocked:
        buttons.append(Button("帮我选色号", MatchShade(product_id=product.id)))
    return buttons + ways_on(turn)[:1]


def _can_match(product: Product) -> bool:
    matchable = [sku for sku in product.skus if sku.color or sku.depth or sku.lip_color]
    return len(matchable) > 1 and product.category in (*SHADED_BASE, "lip")


def _page(turn: Turn, product: Product, meant: list[Sku]) -> ProductPage:
    catalog, stocked = turn.catalog, list(filter(turn.catalog.in_stock, meant))
    pricing = turn.pricing
    facts = facts_of(catalog, product) | copy_of(product)
    skus = [
        SkuOffer(
            sku.id,
            sku_label(sku),
            sku.color,
            sku.image,
            to_yuan(sku.price_fen),
            catalog.in_stock(sku),
            buy_button(product, sku, "立即购买"),
            estimate_of(pricing, product, sku),
            former_price(pricing, turn.paid_prices, product, sku),
        )
        for sku in [sku for sku in product.skus if sku.on_shelf][:_MOST_SKUS]
    ]
    rows = [Row(label, value) for label, value in facts.items() if value and label != "价格"]
    selected = stocked[0].id if len(stocked) == 1 else turn.state.picks.get(product.id, "")
    images = list(filter(None, (product.cover, *product.more_images)))
    label = [Row(*line) for line in legal_label(product).items()]
    offers = [offer_row(catalog, offer) for offer in offers_of(pricing, product, product.skus)[:_MOST_OFFERS]]
    return ProductPage(polish(product.description), rows, skus, selected, images, label, offers)
