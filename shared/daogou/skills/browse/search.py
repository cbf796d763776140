"""Recommending products for the needs so far."""

from dataclasses import replace
from math import ceil

from daogou.catalog.search.arrivals import NEW_FOR_DAYS
from daogou.catalog.search.concessions import loosenings
from daogou.catalog.search.matches import FEWEST_SHOWN, MOST_SHOWN, Search
from daogou.catalog.search.needs import PRICE_SLOTS
from daogou.catalog.search.ranking import likely_kinds
from daogou.catalog.search.wording import her_words, plainest
from daogou.conversation import taps
from daogou.conversation.question import WhichNeed
from daogou.conversation.reply import Button, Reply
from daogou.display.cards import next_buttons, plain_card
from daogou.display.facts import facts_of
from daogou.display.labels import sought
from daogou.display.text import short_name, yuan
from daogou.language.lexicon.vocabulary import Slots, without
from daogou.language.reading import Pointer, Wants
from daogou.money import to_yuan
from daogou.resolver.products import listed_product, price_shown_fen, products_pointed_at
from daogou.skills.browse.counsel import for_her_trouble, is_beginning, needs_in_effect, with_her_wishes
from daogou.skills.browse.questions import WORDING, Choice, choice_of, next_choice
from daogou.skills.browse.results import asking, compare_button, results
from daogou.skills.browse.shortfall import lacking_brands, loosening_buttons, no_match
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_MOST_HELD_BACK = 1
_ANOTHER_SEARCH = ("category", "group", "brands", "keywords", "gift")
_STEPS_UP = (1.5, 2, 3)


async def search_products(turn: Turn, tap: taps.Search) -> Answer:
    pointer = turn.reading.acts[0].pointer
    turn = with_her_wishes(turn.at(turn.state.declining(pointer.refused)))
    state, search = turn.state, turn.search(needs_in_effect(turn), her_words(turn.catalog, turn.reading))
    if "gift" in turn.slots and not (pointer.known or state.stand_in) and tap.page != "without":
        from daogou.skills.browse.gifts import advise_gift  # Most searches are for herself.

        if gift := advise_gift(turn, search, tap.page):
            return gift
    told = turn.reading.wants.stated.keys() - {*PRICE_SLOTS, "tastes", "distastes"}
    # She has been told that the shop lacks it, and has moved on.
    if told and "keywords" in turn.slots.keys() - told and search.missing_keywords and not search.products:
        return await search_products(turn.at(state.taking(Wants({}, {"keywords": None}))), tap)
    if is_beginning(turn, tap) and not (pointer.known or _instead(turn, search)):
        from daogou.skills.browse.starters import starters  # A search box does not pay for it.

        if few := starters(turn, tap.page):
            return few
    if tap.page in ("cheaper", "dearer") and (price_fen := _price_in_view(turn, pointer, tap.page)):
        return (_cheaper if tap.page == "cheaper" else _dearer)(turn, search, price_fen)
    if tap.page == "without":
        return _without(turn, products_pointed_at(turn.catalog, state, pointer))
    if tap.page == "first" and pointer.known:
        named = (plainest(turn.catalog, ids, turn.reading) for ids in pointer.known.values())
        return show_named(turn, [id for ids in named for id in ids][:MOST_SHOWN])
    is_told = tap.page == "first" and bool(turn.reading.text)
    if is_told and state.weighing and turn.reading.wants.stated.keys().isdisjoint(_ANOTHER_SEARCH):
        from daogou.skills.consult.reasons import pick_one  # Few searches follow such a question.

        return await pick_one(turn, taps.Plain(do="pick_one"))
    if instead := _instead(turn, search):
        return instead
    if not search.products:
        return Answer(no_match(turn, search), replace(state, shown=[]))
    if turn.slots.get("order") == "newest" and not search.new:
        return await _nothing_new(turn, search, tap)
    if tap.page == "next" and state.seen:
        return _next_page(turn, search)
    if tap.page == "same":
        return _carry_on(turn, search)
    choice = _next_choice(turn, search)
    # Only while she taps through questions do the products wait for another answer.
    may_wait = tap.page == "guided" and not state.shown and "order" not in turn.slots
    if choice and may_wait and state.held_back < _MOST_HELD_BACK:
        return _ask_only(turn.at(replace(state, seen=[], held_back=state.held_back + 1)), choice)
    # After 都可以 the same cards again would waste her tap.
    if tap.page == "guided" and state.seen and (hits := search.page(state.seen)):
        return results(turn, search, hits, choice)
    hits, added = for_her_trouble(turn, search) if is_told else (search.page(), "")
    return results(turn.at(replace(state, seen=[])), search, hits, choice, note=added)


def _instead(turn: Turn, search: Search) -> Answer | None:
    """The nearest, where the shop lacks the product, the brand or the brand's kind that she names."""
    if search.products and not (search.missing_keywords or turn.reading.leftovers):
        return None
    from daogou.skills.consult.substitutes import instead_of_lacked  # Most searches find what they name.

    slots, lacking = search.slots, lacking_brands(search)
    if not search.products and (found := _line_in_other_kinds(turn, slots)):
        return found
    little_known = list(filter(None, map(turn.catalog.lexicon.brand, search.missing_keywords)))
    if found := instead_of_lacked(turn, lacking if lacking == slots.get("brands") else little_known):
        return found
    named = search.missing_keywords if search.products else slots.get("brands")
    wider = turn.search(without(slots, "subtype"))
    if named and not (search.products and wider.missing_keywords) and (hits := wider.page()):
        lead = f"没有{'、'.join(named)}的{sought(slots)}，同类的有这{len(hits)}款。"
        return results(turn.at(turn.state.needing(wider.slots)), wider, hits, None, lead)
    return None


def _line_in_other_kinds(turn: Turn, slots: Slots) -> Answer | None:
    """小黑瓶套装, where the brand has only the serum and the eye cream."""
    kind: Slots = {slot: slots[slot] for slot in ("category", "brands") if slot in slots}
    if len(kind) < 2 or "keywords" not in slots or turn.search(kind).products:
        return None
    wider = turn.search(without(slots, "category", "subtype"))
    if wider.missing_keywords or not (hits := wider.page()):
        return None
    lead = f"没有{slots['brands'][0]}的{sought(slots)}，和“{slots['keywords'][0]}”有关的有这{len(hits)}款。"
    return results(turn.at(turn.state.needing(wider.slots)), wider, hits, None, lead)


async def _nothing_new(turn: Turn, search: Search, tap: taps.Search) -> Answer:
    """She is told once, and the search goes on in its usual order."""
    slots = without(turn.slots, "order")
    answer = await search_products(turn.at(turn.state.needing(slots)), tap)
    if turn.search(turn.state.about_her | {"order": "newest"}).new:
        others = Button("看其他新品", taps.Need(set={"order": "newest"}, fresh=True))
        answer = Answer(replace(answer.reply, buttons=[*answer.reply.buttons, others]), answer.state)
    return answer.led_by(f"最近{NEW_FOR_DAYS}天没有新上{'这样的' * bool(search.needs)}{sought(slots)}。")


def _next_choice(turn: Turn, search: Search) -> Choice | None:
    """Whoever tells of a trouble wants to be told which kind, and not asked."""
    if "category" in turn.slots or "category" in turn.state.asked:
        return next_choice(search, turn.state.asked)
    if "concerns" in turn.slots and turn.state.confiding:
        passed = [*turn.state.asked, *(slot for slot in WORDING if slot != "skin_type")]
        return None if "skin_type" in turn.slots else next_choice(search, passed)
    choice = choice_of(search, "category")
    return choice if len(choice.answers) > 1 else None


def _ask_only(turn: Turn, choice: Choice) -> Answer:
    lead = f"好的，帮您挑{sought(turn.slots)}。" if sought(turn.slots) != "商品" else "好的。"
    reply = Reply(lead, [Button("直接看推荐", taps.Need())])
    return asking(Answer(reply, replace(turn.state, shown=[])), choice)


def _next_page(turn: Turn, search: Search) -> Answer:
    if hits := search.page(turn.state.seen):
        over = "新品都看过了，" * bool(search.new and not search.is_new(hits[0]))
        kind = "新品" if search.is_new(hits[0]) else sought(turn.slots)
        return results(turn, search, hits, None, f"{over}再给您{len(hits)}款{kind}。")
    buttons = [*loosening_buttons(search, loosenings(search)), Button("从头再看", taps.Search())]
    return turn.answer(Reply(f"符合条件的{search.count}款{sought(turn.slots)}都看过了。", buttons))


def _carry_on(turn: Turn, search: Search) -> Answer:
    """Back from a digression, to the page and the question that she left."""
    state, choice = turn.state, None
    is_open = state.held_back or isinstance(turn.asked, WhichNeed)
    if is_open and state.asked and state.asked[-1] not in turn.slots:
        choice = choice_of(search, state.asked[-1])
    choice = choice if choice and choice.answers else None
    if choice and not state.shown:
        return _ask_only(turn, choice)
    hits = search.page([id for id in state.seen if id not in state.shown]) or search.page()
    return results(turn, search, hits, choice)


def show_named(turn: Turn, ids: list[str]) -> Answer:
    """She asks for these by name, so her earlier needs do not hide them, and nor does being sold out."""
    cards = [plain_card(turn.catalog, listed_product(turn.catalog, id)) for id in ids]
    turn = turn.at(turn.state.showing(ids))
    product = listed_product(turn.catalog, ids[0])
    is_stocked = any(map(turn.catalog.in_stock, product.skus))
    if len(cards) > 1:
        message, buttons = f"找到{len(cards)}款。", [compare_button(ids)]
    else:
        price = facts_of(turn.catalog, product)["价格"]
        message = f"{short_name(product.name)}{'有货' if is_stocked else '暂时缺货'}，{price}。"
        buttons = [*next_buttons(turn.catalog, product), Button("看详情", cards[0].tap)]
    if "category" in turn.slots:
        buttons.append(Button(f"看其他{sought(turn.slots)}", taps.Search(page="next")))
    return turn.answer(Reply(message, buttons, cards))


def _without(turn: Turn, ids: list[str]) -> Answer:
    """The others keep their order, and the next best fill the page."""
    kept = [id for id in turn.state.shown if id not in ids]
    turn = turn.at(turn.state.declining(ids))
    search, ordinals = turn.search(turn.slots), turn.catalog.index.ordinals
    hits = [search.hit(ordinals[id]) for id in kept if id in ordinals] + search.page(turn.state.seen)[
        : len(ids)
    ]
    if not (hits := [hit for hit in hits if hit.matching]):
        return Answer(no_match(turn, search), replace(turn.state, shown=[], focus=""))
    return results(turn, search, hits, None, f"好的，去掉了。还有这{len(hits)}款。" if ids else "")


def _price_in_view(turn: Turn, pointer: Pointer, page: str) -> int:
    """In fen: of the one that she points at, or else of the cheapest or the dearest card."""
    catalog, state = turn.catalog, turn.state
    products = filter(None, map(catalog.get, products_pointed_at(catalog, state, pointer) or state.shown))
    prices = [price_shown_fen(catalog, state, product) for product in products]
    return (min if page == "cheaper" else max)(prices, default=0)


def _dearer(turn: Turn, search: Search, floor_fen: int) -> Answer:
    """The next step up, and no leap to the dearest in the shop."""
    floor = floor_fen // 100 + 1
    # A gift's floor is soft, and this one is not.
    slots = without(turn.slots, *PRICE_SLOTS, "gift")
    slots["price_min"] = floor
    steps = [slots | {"price_max": ceil(floor * step / 10) * 10} for step in _STEPS_UP]
    above = next((s for s in map(turn.search, steps) if s.count >= FEWEST_SHOWN), turn.search(slots))
    if hits := above.page():
        gift = {"gift": True} if "gift" in turn.slots else {}
        lead = f"这{len(hits)}款都高于{yuan(floor_fen)}。"
        return results(turn.at(turn.state.needing(above.slots | gift)), above, hits, None, lead)
    buttons = [Button("再看看这几款", taps.Search(page="same"))] if search.products else ways_on(turn)
    return turn.answer(Reply(f"符合条件的{sought(slots)}里，没有高于{yuan(floor_fen)}的了。", buttons))


def _cheaper(turn: Turn, search: Search, ceiling_fen: int) -> Answer:
    state = turn.state
    slots = turn.slots | {"cheaper_than": to_yuan(ceiling_fen)}
    below, note = turn.search(slots), ""
    if "price_min" in slots and below.count < FEWEST_SHOWN:
        # She now asks for less than the floor that she gave before.
        slots = without(slots, "price_min")
        below, note = turn.search(slots), "已去掉最低价，"
    # A cheaper cleanser does nothing for eye bags.
    kinds = likely_kinds(slots) if "concerns" in slots else ()
    if hits := [hit for hit in below.page() if not kinds or hit.product.category in kinds]:
        lead = f"{note}这{len(hits)}款都低于{yuan(ceiling_fen)}。"
        return results(turn.at(state.needing(slots)), below, hits, None, lead)
    ways = [way for way in loosenings(below) if all(need.slot != "cheaper_than" for need in way.blocking)]
    keeping = taps.Need(set={"cheaper_than": slots["cheaper_than"]}, drop={"price_min": None})
    buttons = loosening_buttons(below, ways, keeping)
    buttons += [Button("再看看这几款", taps.Search(page="same"))] if search.products else []
    return turn.answer(Reply(f"符合条件的{sought(slots)}里，没有低于{yuan(ceiling_fen)}的了。", buttons))
