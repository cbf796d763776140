"""From what she sent to a reading, and to the tap that it amounts to, if any."""

from dataclasses import dataclass, replace

from daogou.catalog.search.names import find_named
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.question import AtCheckout, WhereTo, WhichNeed, WhichSku, WhichTone
from daogou.conversation.state import State
from daogou.conversation.taps import (
    MOST_REFUSED,
    AskAddressAgain,
    Buying,
    Confirm,
    MatchShade,
    Need,
    Return,
    Say,
    Search,
    Tap,
)
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.paperwork import LONGEST_NOTE, before_note, note_in
from daogou.language.personal.masks import WITHHELD
from daogou.language.reader import read
from daogou.language.reading import Act, Context, Reading, Wants
from daogou.resolver.faqs import has_question
from daogou.resolver.own_words import own_intent
from daogou.resolver.shades import reference_named, skus_refused
from daogou.shop.model import ModelTurn
from daogou.shop.shop import Shop
from daogou.skills.whitelist import SKILLS
from daogou.turn.agent import agent_of, context_of
from daogou.turn.returning import Past

_ADDRESS_MARK = "[收件信息]"
_PAGE_INTENTS: dict[str, Intent] = {"next": "more", "cheaper": "cheaper"}


@dataclass(frozen=True, slots=True)
class Heard:
    reading: Reading
    state: State
    """With her needs taken in, and the question closed."""
    tap: Tap | None
    """None leaves it to the planners."""


async def understand(
    shop: Shop,
    catalog: Catalog,
    state: State,
    request: str | Tap,
    model: ModelTurn | None,
    past: Past | None = None,
) -> Heard:
    match request:
        case Need():
            if request.fresh:
                asked = [slot for slot in state.asked if slot in ("skin_type", "depth", "undertone")]
                state = replace(state.restarted(state.about_her), asked=asked)
            reading = Reading((Act("search"),), Wants(request.set, request.drop))
            return _heard(reading, state, Search(page="guided" if request.guided else "first"))
        case Say():
            context = context_of(catalog, state)
            reading = read(request.text, context, catalog.lexicon, request.intent)
            if not request.intent:
                reading = _in_shops_words(catalog, context, reading) or _with_product_names(catalog, reading)
            return _once_settled(catalog, state, reading)
        case Tap():
            return _heard(_reading_of_tap(catalog, state, request), state, request)
    context = context_of(catalog, state)
    reading = read(request, context, catalog.lexicon)
    if heard := await _with_note_apart(shop, catalog, state, reading):
        return heard
    if past and (hers := await past.reread(reading, context, catalog.lexicon)):
        return _heard(hers, state)
    heard = _as_refusal(catalog, state, reading) or _as_answer(catalog, state, reading)
    # 几天发货 may be about her order, but not once the shop has written down that very question.
    if heard and (context.trading or not has_question(catalog.content.faqs, request)):
        return heard
    if words := await _reference_shade(shop, catalog, reading):
        matching = read(request, context, catalog.lexicon, "shade_match")
        pointer = replace(matching.acts[0].pointer, worn=words, names=tuple(matching.acts[0].pointer.known))
        return _heard(replace(matching, acts=(replace(matching.acts[0], pointer=pointer),)), state)
    if own := _in_shops_words(catalog, context, reading):
        return _once_settled(catalog, state, own)
    if model and _wants_model(reading, shop.settings.understand):
        reading = await _with_model(shop, catalog, context, reading, model)
    return _once_settled(catalog, state, _with_product_names(catalog, reading))


async def _with_note_apart(shop: Shop, catalog: Catalog, state: State, reading: Reading) -> Heard | None:
    """就要第二个，备注放前台 is a purchase, read without the words of its note."""
    if reading.acts[0].topic != "note" or reading.health.concerns:
        return None
    lead, note = before_note(reading.text), note_in(reading.text)
    if not (lead and 0 < len(note) <= LONGEST_NOTE):
        return None
    heard = await understand(shop, catalog, replace(state, note=note), lead, None)
    pointer = heard.reading.act_of("buy").pointer
    is_chosen = isinstance(heard.tap, Buying)
    return heard if is_chosen or pointer.positions or pointer.known else None


def _once_settled(catalog: Catalog, state: State, reading: Reading) -> Heard:
    """Whoever decided that it is about an order, a purchase under way comes first."""
    is_buying = isinstance(state.question, WhichSku | WhereTo | AtCheckout) and len(reading.acts) == 1
    is_about_it = is_buying and reading.intent in AFTER_SALES
    return (_as_answer(catalog, state, reading) if is_about_it else None) or _heard(reading, state)


def _heard(reading: Reading, state: State, tap: Tap | None = None) -> Heard:
    question, stated = state.question, reading.wants.stated
    if not tap and isinstance(question, WhichTone) and question.slot in stated and "category" not in stated:
        tap = MatchShade(product_id=question.product_id)
    return Heard(reading, replace(state.taking(reading.wants), question=None), tap)


def _reading_of_tap(catalog: Catalog, state: State, tap: Tap) -> Reading:
    reading = Reading((Act(_intent_of(state, tap)),))
    if isinstance(tap, Return) and tap.reason:
        return replace(reading, health=read(tap.reason, Context(trading="reason"), catalog.lexicon).health)
    return reading


def _intent_of(state: State, tap: Tap) -> Intent:
    if isinstance(tap, Confirm) and tap.action in state.pending:
        return state.pending[tap.action].write.intent
    return _PAGE_INTENTS.get(tap.page, "search") if isinstance(tap, Search) else SKILLS[tap.do].intent


def _as_refusal(catalog: Catalog, state: State, reading: Reading) -> Heard | None:
    """Asked which shade, she names one that she does not want."""
    question = state.question
    if not isinstance(question, WhichSku) or reading.health.concerns or reading.acts[0].pointer.known:
        return None
    product = catalog.listed(question.tap.product_id or "")
    refused, instead = skus_refused(catalog, product, reading.clauses) if product else ([], "")
    # With a count, the choice is the order reader's.
    if not refused or (instead and reading.trade and reading.trade.pick.quantity):
        return None
    without = [*question.tap.without, *refused][-MOST_REFUSED:]
    tap = question.tap.but(without=without, option=instead[:60] or None)
    return _heard(Reading((Act("buy"),), text=reading.text), state, tap)


async def _reference_shade(shop: Shop, catalog: Catalog, reading: Reading) -> str:
    """Her words for a shade of a brand that the shop does not sell, which she can only want matched."""
    is_open = not ((reading.sure and reading.intent in ("return", "human")) or reading.health.stops_selling)
    if not (is_open and reading.has_code and catalog.head.shades and "depth" not in reading.wants.withdrawn):
        return ""
    words = reference_named(catalog, await shop.catalogs.reference_shades(catalog.head), reading.text)
    is_sold = words and catalog.lexicon.brand(words.rpartition(" ")[0]) in catalog.brands
    return "" if is_sold else words


def _as_answer(catalog: Catalog, state: State, reading: Reading) -> Heard | None:
    """Her words as an answer about a purchase or an order. An address leaves no trace."""
    if not reading.trade:
        return None
    from daogou.turn.typed_answers import address_answer, typed_answer  # Browsing does not pay for it.

    if tap := address_answer(catalog, state, reading, reading.trade):
        acts, sending = (Act(_intent_of(state, tap)),), tap.tap if isinstance(tap, AskAddressAgain) else tap
        if isinstance(sending, Buying) and (note := reading.trade.delivery.note) not in state.note:
            # The checkout shows it, and she can change it there.
            state = replace(state, note=f"{state.note} {note}".strip()[:LONGEST_NOTE])
        return _heard(Reading(acts, trade=reading.trade, text=_ADDRESS_MARK), state, tap)
    if tap := typed_answer(catalog, state, reading, reading.trade):
        # 用了过敏，要退 is a report of harm first.
        is_harm = reading.intent == "human" and reading.health.stops_selling and tap == Return()
        intent = _intent_of(state, tap)
        # Whoever urges still urges.
        topic = reading.acts[0].topic if intent == reading.intent == "order_status" else ""
        answer = Reading(
            reading.acts if is_harm else (Act(intent, topic),),
            # Unasked, a doubtful reading stays one, so that its runner-up is offered.
            sure=reading.sure or not isinstance(state.question, WhichNeed | WhichTone | None),
            guesses=reading.guesses,
            health=reading.health,
            trade=reading.trade,
            text=reading.text,
        )
        return _heard(answer, state, tap)
    return None


def _wants_model(reading: Reading, mode: str) -> bool:
    # First aid waits for nothing. A tangled message goes to the planner, which needs the turn's calls.
    if (
        reading.health.stops_selling
        or reading.masked == WITHHELD
        or reading.acts[0].topic in ("erase", "pairing")
    ):
        return False
    return mode == "model" or not (reading.sure or reading.tangled)


async def _with_model(
    shop: Shop, catalog: Catalog, context: Context, reading: Reading, model: ModelTurn
) -> Reading:
    # Most instances never get here, so a cold start does not pay for these.
    from daogou.language.model.form import reading_form
    from daogou.language.model.opinion import with_opinion
    from daogou.language.model.prompt import reading_task

    if model.can_call:
        task = reading_task(reading.masked, context)
        model.form = model.noting(await agent_of(shop).extract(model, reading_form(), task, model.deadline))
    return (
        with_opinion(reading, model.form, context, catalog.lexicon, shop.settings.understand)
        if model.form
        else reading
    )


def _in_shops_words(catalog: Catalog, context: Context, reading: Reading) -> Reading | None:
    """The shop's questions and filed messages come before the built-in reading, and spare the model."""
    intent, act = own_intent(catalog.content, reading), reading.acts[0]
    if intent != "faq":
        return read(reading.text, context, catalog.lexicon, intent) if intent else None
    # Advice looks through the shop's entries first, too.
    is_answered = act.intent in ("faq", "advice") and act.topic != "pairing"
    # That the shop has an entry on the topic does not show that she asked about it.
    sure = reading.sure or not is_answered or has_question(catalog.content.faqs, reading.text)
    return replace(
        reading, acts=(act if is_answered else Act("faq"),), wants=Wants(), sure=sure, tangled=False
    )


def _with_product_names(catalog: Catalog, reading: Reading) -> Reading:
    """Words that mean little to the lexicon may name one of this shop's products."""
    act = reading.acts[0]
    is_settled = (
        reading.sure or reading.wants.stated or reading.health.stops_selling or reading.suspects_fraud
    )
    if is_settled or act.intent not in ("out_of_scope", "smalltalk", "faq", "advice", "search"):
        return reading
    if act.pointer.names and find_named(catalog, act.pointer.names[0]).ids:
        return replace(
            reading, acts=(Act("search"),), wants=Wants({"keywords": act.pointer.names[0].split()}), sure=True
        )
    return reading
