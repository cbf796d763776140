"""What is on offer, and what her goods come to. The guide does the sums, and never invents or haggles."""

from collections import defaultdict
from dataclasses import replace

from daogou.catalog.offers import KINDS, Offer
from daogou.catalog.search.needs import in_category, of_brand
from daogou.catalog.versions.timed import products_under
from daogou.concurrency import together
from daogou.conversation.blocks import Figures, Row
from daogou.conversation.question import AtCheckout, AtOrder
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import AskOffers, Search
from daogou.display.cards import buy_button, plain_card
from daogou.display.offers import (
    arithmetic,
    bill_rows,
    listing,
    offer_row,
    offers_of,
    sums_of,
)
from daogou.display.text import short_name, yuan
from daogou.errors import Refused
from daogou.language.lexicon.vocabulary import Slots
from daogou.language.offers import OfferQuestion, question_in
from daogou.orders.standing import pricing_for
from daogou.pricing.goals import goals_of
from daogou.pricing.quote import Pricing
from daogou.pricing.savings import Item
from daogou.resolver.baskets import basket_in_view
from daogou.resolver.products import skus_shown
from daogou.skills.buy.checkout import coupon_buttons
from daogou.skills.context import Answer, Turn
from daogou.skills.offers.coupons import coupons_in_words, with_her_choice
from daogou.skills.offers.first_words import first_words
from daogou.skills.offers.particular import former_in_words, offers_named, standing_in_words
from daogou.skills.offers.placed import as_placed, lines_paid, undoing_in_words
from daogou.skills.offers.subject import Subject, goods_named, subject_of
from daogou.skills.offers.top_up import most_units, top_up
from daogou.skills.ways_on import ways_on

_SAID, _LISTED, _CARDS = 3, 12, 3


async def ask_offers(turn: Turn, tap: AskOffers) -> Answer:
    question = _question_of(turn, tap)
    if (question.quantity or 0) > (most := most_units(turn)):
        raise Refused(f"一单最多买{most}件，要更多请联系人工客服。")
    if isinstance(turn.asked, AtCheckout) and (settled := await with_her_choice(turn, turn.asked, question)):
        return settled
    pointer, kind = goods_named(turn)
    if _is_of_her_order(turn, question, bool(tap.product_id or kind or pointer.positions or pointer.names)):
        return await as_placed(turn, question)
    about = "coupons" if question.of_coupons else "gifts" if question.of_gifts else None
    tap = tap.but(quantity=question.quantity, top_up=question.wants_top_up, about=about)
    turn = turn.at(replace(turn.state, last_question=tap.but(product_id=None, sku_id=None)))
    subject, pricing = await together(
        subject_of(turn, tap, question, pointer, kind),
        pricing_for(turn.shop.store, turn.catalog, turn.openid),
    )
    if question.of_undoing:
        lines = lines_paid(subject.quote(pricing)) if isinstance(subject, Subject) else []
        return turn.answer(Reply(undoing_in_words(question, lines), ways_on(turn)).with_person(), turn.asked)
    if isinstance(subject, Answer):
        return _among_those_shown(turn, pricing, subject, question).led_by(
            first_words(turn, pricing, question)
        )
    if subject and subject.product and subject.product.page_path:
        message = f"{subject.name}在本店商城下单，优惠和到手价以商城的结算页为准。"
        return turn.answer(Reply(message, [buy_button(subject.product)]))
    if subject and subject.product:
        turn = turn.focused(subject.product.id)
    if subject and question.wants_top_up:
        return top_up(turn, pricing, subject, question)
    answer = (
        _about(turn, pricing, subject, question) if subject else _in_general(turn, pricing, question, kind)
    )
    if subject and subject.product and question.of_former:
        answer = answer.led_by(await former_in_words(turn, pricing, subject.quote(pricing).items[0]))
    cheaper = [Button("看便宜些的", Search(page="cheaper"))] * (question.haggles and bool(turn.state.shown))
    reply = replace(answer.reply, buttons=[*answer.reply.buttons, *cheaper]).with_person()
    return Answer(reply, answer.state).led_by(first_words(turn, pricing, question))


def _question_of(turn: Turn, tap: AskOffers) -> OfferQuestion:
    question = question_in(turn.reading.text)
    is_of_gifts = turn.reading.act_of("faq").topic == "gifts" and not (question.haggles or question.kind)
    return replace(
        question,
        quantity=tap.quantity or question.quantity,
        wants_top_up=tap.top_up or question.wants_top_up,
        of_coupons=tap.about == "coupons" or question.of_coupons,
        of_gifts=tap.about == "gifts" or question.of_gifts or is_of_gifts,
        of_shipping=tap.for_shipping or question.of_shipping,
    )


def _is_of_her_order(turn: Turn, question: OfferQuestion, names_goods: bool) -> bool:
    """Rather than of what she may buy next."""
    if not isinstance(turn.asked, AtOrder):
        return question.of_placed and not (basket_in_view(turn.asked) or question.of_undoing)
    looks_ahead = question.of_any or question.of_later or question.wants_top_up or question.wants_shortfall
    is_of_more = names_goods or question.quantity or looks_ahead or not turn.reading.text
    return question.of_placed or question.of_undoing or not is_of_more


def _among_those_shown(turn: Turn, pricing: Pricing, asking_which: Answer, question: OfferQuestion) -> Answer:
    """What can be said before she has picked one: which take each offer, and what each comes to."""
    catalog, units = turn.catalog, question.quantity or 1
    products = [each for each in map(catalog.listed, asking_which.state.shown) if each and not each.page_path]
    if asking_which.reply.unmet or len(products) < 2:
        return asking_which
    taking: dict[str, list[str]] = defaultdict(list)
    rows, known = [], {offer.id: offer for offer in catalog.live_offers}
    for product in products:
        for offer in offers_of(pricing, product, product.skus):
            taking[offer.id].append(short_name(product.name, 14))
        sku = min(skus_shown(catalog, turn.state, product), key=lambda sku: sku.price_fen)
        rows.append(
            Row(short_name(product.name, 14), arithmetic(pricing.quote_items([Item(product, sku, units)])))
        )
    offers = [known[id] for id in taking if known[id].kind == "gift" or not question.of_gifts]
    coupons = coupons_in_words(pricing, None, offers_named(offers, question)) * question.of_coupons
    figures = Figures(f"各买{units}件的预估到手，不含运费", rows)
    reply = replace(asking_which.reply, blocks=[figures] * bool(taking or question.wants_price))
    if not offers:
        # Whichever she means, the answer is the same.
        none = "这几款现在都没有赠品活动。" if question.of_gifts else "这几款现在都没有活动，按标价算。"
        return Answer(replace(reply, message=none + coupons).with_person(), asking_which.state)
    takers = {
        id: "都参加" if len(names) == len(products) else "、".join(names) for id, names in taking.items()
    }
    said = "；".join(
        f"{o.terms}（{takers[o.id]}）" for o in (offers_named(offers, question) or offers)[:_SAID]
    )
    message = (coupons or f"有这些活动：{said}。") + "点一款，我算给您看。"
    return Answer(replace(reply, message=message), asking_which.state)


def _about(turn: Turn, pricing: Pricing, subject: Subject, question: OfferQuestion) -> Answer:
    quote, catalog = subject.quote(pricing), turn.catalog
    goals = goals_of(pricing, quote)
    can_top_up = bool(goals)
    applying = (offer for item in quote.items for offer in offers_of(pricing, item.product, [item.sku]))
    offers = list({offer.id: offer for offer in applying}.values())
    said = f"{subject.name}：{sums_of(pricing, quote)}"
    if question.quantity and quote.units > 1 and len(quote.items) == 1:
        each_fen, odd_fen = divmod(quote.payable_fen, quote.units)
        said += f"平均每件{'约' * bool(odd_fen)}{yuan(each_fen)}。" if quote.savings else "单价和买一件一样。"
    named = _named_for(turn, pricing, subject, question) or offers * question.of_end
    if question.of_coupons:
        said, goals = coupons_in_words(pricing, quote, named) + said, []
    elif named:
        said, goals = standing_in_words(pricing, quote, named) + said, []
    elif question.of_gifts and not any(offer.kind == "gift" for offer in offers):
        said = f"{subject.name}现在没有赠品活动。" + said.removeprefix(f"{subject.name}：")
    elif not offers:
        said += "现在没有适用的活动。"
    goals.sort(key=lambda goal: not (question.of_gifts and goal.offer and goal.offer.kind == "gift"))
    said += "".join(f"{goal}。" for goal in goals[:2])
    buttons = [Button("去结算" if not subject.product else "就要这款", subject.tap)]
    buttons += coupon_buttons(quote, subject.tap) * question.of_coupons
    if subject.product and not any(catalog.in_stock(item.sku) for item in quote.items):
        buttons, said = [], said + "这款暂时缺货。"
    elif can_top_up:
        buttons.append(Button("帮我凑单", subject.topping_up))
    rows = bill_rows(quote) + [offer_row(catalog, offer) for offer in offers[:_LISTED]]
    blocks = [Figures("预估到手，以结算为准", rows)] * bool(offers)
    cards = [plain_card(catalog, subject.product, [quote.items[0].sku])] if subject.product else []
    reply = Reply(said, buttons + ways_on(turn)[:1], cards, blocks)
    return turn.answer(reply, None if subject.product else turn.asked)


def _named_for(turn: Turn, pricing: Pricing, subject: Subject, question: OfferQuestion) -> list[Offer]:
    """In 面膜为啥没打折, those on the masks."""
    named = offers_named(list(filter(pricing.is_open, turn.catalog.live_offers)), question)
    meant = list(filter(None, (turn.catalog.get(id) for id, *_ in subject.meant)))
    return [offer for offer in named if any(map(offer.covers, meant))] or named


def _in_general(turn: Turn, pricing: Pricing, question: OfferQuestion, kind: Slots) -> Answer:
    catalog, index = turn.catalog, turn.catalog.index
    among = index.facet("listed") & (in_category(index, kind) if "category" in kind else -1)
    for brand in kind.get("brands", ())[:1]:
        among &= of_brand(index, brand)
    offers = [o for o in catalog.live_offers if pricing.is_open(o) and products_under(index, o) & among]
    named = offers_named(offers, question)
    named = named or [o for o in offers if question.of_bulk and o.kind in ("multi_buy", "second_half")]
    offers.sort(
        key=lambda offer: (offer in named, *_interest(offer, turn.reading.text, question)), reverse=True
    )
    gifts = [offer for offer in offers if offer.kind == "gift"]
    if question.of_coupons:
        said = coupons_in_words(pricing, None, named)
    elif question.of_gifts:
        said = listing(turn.catalog, gifts) if gifts else "现在没有赠品活动。"
    elif offers:
        said = f"现在的活动：{listing(turn.catalog, named or offers)}"
    else:
        said = f"{'您说的这类商品' * bool(kind)}现在没有进行中的活动。"
    if question.wants_price or question.wants_top_up:
        said = "先选好商品，我就能帮您算。" + said
    rows: list[Row] = [offer_row(catalog, offer) for offer in offers[:_LISTED]]
    title = "现在的活动" + f"（共{len(offers)}个，其余的见商品页）" * (len(offers) > _LISTED)
    state, cards = turn.state, []
    # Cards would take the place of those that she is choosing among.
    if not (state.shown or turn.asked or question.of_coupons):
        suiting = turn.search(state.about_her | kind).products
        scopes = (
            products_under(index, o) & suiting
            for o in (gifts if question.of_gifts else named or offers)
            if not o.is_shop_wide
        )
        firsts = list(dict.fromkeys(next(index.ranked(scope)) for scope in scopes if scope))[:_CARDS]
        cards = [plain_card(catalog, index.product(at)) for at in firsts]
        state = state.showing([card.id for card in cards]) if cards else state
    reply = Reply(said, ways_on(turn), cards, [Figures(title, rows)] * bool(rows))
    return Answer(reply, state)


def _interest(offer: Offer, text: str, question: OfferQuestion) -> tuple[bool, ...]:
    """Only a few are read out: the one that she names, then its like, then those for the whole shop."""
    is_alike = KINDS[offer.kind] in text or (
        offer.new_shoppers_only and ("新" in text or question.for_whom == "新客")
    )
    return offer.name in text, is_alike, offer.is_shop_wide, offer.ends_ms is not None
