"""Recommending products for the needs so far."""

from collections import Counter
from typing import Literal

from daogou.catalog.loosening import loosenings
from daogou.catalog.search import FEWEST_SHOWN, Hit, Search
from daogou.guide.cards import hit_card
from daogou.guide.labels import need_label, sought
from daogou.guide.questions import Question, next_question, question_about
from daogou.guide.remembering import offer_to_remember
from daogou.guide.reply import Button, Reply, button
from daogou.guide.shortfall import lacking_brands, loosening_buttons, no_match
from daogou.guide.skill import Skill
from daogou.guide.turn import Turn
from daogou.inputs import Input
from daogou.money import to_yuan, yuan_text

_MOST_HELD_BACK = 2
_MOST_COMPARED = 4
_CATEGORIES_UNDER_CARDS = 8
# With one of these, a list of products is an answer even before she picks a category.
_AIMED = ("category", "keywords", "brands", "benefits", "men", "domestic")


class SearchArguments(Input):
    page: Literal["first", "guided", "next", "cheaper", "same"] = "first"


async def search_products(turn: Turn, arguments: SearchArguments) -> Reply:
    conversation = turn.conversation
    if arguments.page == "cheaper" and conversation.shown:
        return _cheaper(turn)
    search = Search(turn.catalog, turn.slots)
    if not search.products:
        conversation.shown, conversation.asking = [], ""
        return no_match(turn, search)
    if arguments.page == "next" and conversation.seen:
        return _next_page(turn, search)
    if arguments.page == "same":
        return _carry_on(turn, search)
    conversation.seen = []
    question = _question(turn, search)
    if question and _can_wait(turn, question, guided=arguments.page == "guided"):
        conversation.held_back += 1
        return _ask_only(turn, question)
    return _results(turn, search, search.page(), question)


def _question(turn: Turn, search: Search) -> Question | None:
    if "category" in turn.slots or "category" in turn.conversation.asked:
        return next_question(search, turn.conversation.asked)
    question = question_about(search, "category")
    return question if len(question.options) > 1 else None


def _can_wait(turn: Turn, question: Question, *, guided: bool) -> bool:
    if turn.conversation.held_back >= _MOST_HELD_BACK:
        return False
    if question.slot == "category":
        return not any(slot in turn.slots for slot in _AIMED)
    return guided and not turn.conversation.shown


def _ask_only(turn: Turn, question: Question) -> Reply:
    turn.conversation.shown = []
    lead = f"好的，帮您挑{sought(turn.slots)}。" if sought(turn.slots) != "商品" else "好的。"
    return Reply(lead + question.text, buttons=[*_ask(turn, question), button("直接看推荐", "need")])


def _ask(turn: Turn, question: Question) -> list[Button]:
    conversation = turn.conversation
    conversation.asking, conversation.waiting = question.slot, {}
    conversation.asked = list(dict.fromkeys([*conversation.asked, question.slot]))
    buttons = question.buttons(guided=True)
    if question.slot == "category":
        return buttons[:_CATEGORIES_UNDER_CARDS] if conversation.shown else buttons
    return [
        *buttons,
        button(
            "不确定" if question.slot in ("skin_type", "depth", "undertone") else "都可以",
            "need",
            guided=True,
        ),
    ]


def _next_page(turn: Turn, search: Search) -> Reply:
    if hits := search.page(turn.conversation.seen):
        return _results(turn, search, hits, None, f"再给您{len(hits)}款{sought(turn.slots)}。")
    buttons = [*loosening_buttons(search, loosenings(search)), button("从头再看", "search_products")]
    return Reply(f"符合条件的{search.count}款{sought(turn.slots)}都看过了。", buttons=buttons)


def _carry_on(turn: Turn, search: Search) -> Reply:
    """Back from a digression, to the page and the question that she left."""
    conversation = turn.conversation
    question = question_about(search, conversation.asking) if conversation.asking else None
    if question and (conversation.asking in turn.slots or not question.options):
        question = None
    if question and not conversation.shown:
        return _ask_only(turn, question)
    earlier = [id for id in conversation.seen if id not in conversation.shown]
    return _results(turn, search, search.page(earlier) or search.page(), question)


def _cheaper(turn: Turn) -> Reply:
    conversation, index = turn.conversation, turn.catalog.index
    search = Search(turn.catalog, turn.slots)
    shown, positions = conversation.shown, turn.reading.positions
    meant = [shown[at] for at in positions if -len(shown) <= at < len(shown)] or shown
    if not positions and conversation.focus:
        meant = [conversation.focus]
    prices = [
        min(sku.price_fen for sku in search.hit(ordinal).skus or index.product(ordinal).skus)
        for id in meant
        if (ordinal := index.ordinals.get(id)) is not None
    ]
    if not prices:
        return _results(turn, search, search.page(), None) if search.products else no_match(turn, search)
    slots = turn.slots | {"cheaper_than": to_yuan(min(prices))}
    cheaper, note = Search(turn.catalog, slots), ""
    if "price_min" in slots and cheaper.count < FEWEST_SHOWN:
        # She now asks for less than the floor that she gave before.
        slots = {slot: value for slot, value in slots.items() if slot != "price_min"}
        cheaper, note = Search(turn.catalog, slots), "已去掉最低价，"
    if not cheaper.products:
        ways = [way for way in loosenings(cheaper) if all(n.slot != "cheaper_than" for n in way.blocking)]
        buttons = loosening_buttons(cheaper, ways)
        for loosen in buttons:
            loosen["tap"]["set"] = {"cheaper_than": slots["cheaper_than"]} | loosen["tap"].get("set", {})
            loosen["tap"]["drop"] = loosen["tap"].get("drop", {}) | {"price_min": None}
        buttons += [button("再看看这几款", "search_products", page="same")] if search.products else []
        return Reply(
            f"符合条件的{sought(slots)}里，没有低于{yuan_text(min(prices))}元的了。", buttons=buttons
        )
    conversation.change_slots(slots)
    hits = cheaper.page()
    return _results(turn, cheaper, hits, None, f"{note}这{len(hits)}款都低于{yuan_text(min(prices))}元。")


def _results(turn: Turn, search: Search, hits: list[Hit], question: Question | None, lead: str = "") -> Reply:
    conversation = turn.conversation
    conversation.show([hit.product.id for hit in hits])
    conversation.asking = ""
    few = search.count < FEWEST_SHOWN
    if not lead:
        found = [word for word in turn.slots.get("keywords", ()) if word not in search.missing_keywords]
        what = f"和“{found[0]}”有关的商品" if found and "category" not in turn.slots else sought(turn.slots)
        lead = ("符合条件的只有" if few else "根据您的需求，推荐") + f"{len(hits)}款{what}。"
    buttons = _ask(turn, question) if question else []
    if search.count > len(conversation.seen):
        buttons.append(button("换一批", "search_products", page="next"))
    if few:
        buttons += loosening_buttons(search, loosenings(search))
    if len(hits) > 1:
        buttons.append(
            button("对比一下", "compare_products", product_ids=conversation.shown[:_MOST_COMPARED])
        )
    else:
        buttons.append(button("看详情", "get_product_detail", product_id=conversation.shown[0]))
    if not question:
        buttons += offer_to_remember(turn)
    caveats = _caveats(turn, search, hits)
    message = lead + caveats + (question.text if question else "")
    return Reply(message, [hit_card(hit) for hit in hits], buttons)


def _caveats(turn: Turn, search: Search, hits: list[Hit]) -> str:
    notes = []
    if lacking := lacking_brands(search):
        notes.append(f"本店没有{'、'.join(lacking)}。")
    if search.missing_keywords:
        notes.append(f"其中没找到“{'、'.join(search.missing_keywords)}”。")
    turn.unmet += lacking + search.missing_keywords
    doubts = Counter(need_label(need.slot, need.value) for hit in hits for need in hit.unknown)
    for which, of_all in (("商品资料", True), ("有的款", False)):
        if labels := [label for label, count in doubts.items() if (count == len(hits)) == of_all]:
            notes.append(f"{which}未能确认：{'、'.join(labels)}。")
    return "".join(notes)


SKILLS = [
    Skill(
        "search_products",
        "search",
        SearchArguments,
        search_products,
        "Recommend products for her needs so far. page: first, next (others) or cheaper.",
    )
]
