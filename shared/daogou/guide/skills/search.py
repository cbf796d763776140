"""Recommending products for the needs so far."""

from typing import Literal

from daogou.catalog.loosening import loosenings
from daogou.catalog.search import FEWEST_SHOWN, Search, matching_skus
from daogou.guide.conversation import Conversation
from daogou.guide.findings import Findings, Page, findings_for
from daogou.guide.labels import sought
from daogou.guide.questions import Question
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


def search_products(turn: Turn, arguments: SearchArguments) -> Reply:
    conversation = turn.conversation
    if arguments.page == "cheaper" and conversation.shown:
        return _cheaper(turn)
    found = findings_for(turn, conversation.slots)
    if not found.search.products:
        conversation.shown, conversation.asking = [], ""
        return no_match(turn, found.search)
    if arguments.page == "next" and conversation.seen:
        return _next_page(turn, found)
    if arguments.page == "same":
        return _carry_on(turn, found)
    conversation.seen = []
    question = _question(conversation, found)
    if question and _can_wait(turn, question, guided=arguments.page == "guided"):
        conversation.held_back += 1
        return _ask_only(turn, question)
    return _results(turn, found.search, found.page(), question)


def _question(conversation: Conversation, found: Findings) -> Question | None:
    if "category" in conversation.slots or "category" in conversation.asked:
        return found.questions.next(conversation.asked)
    question = found.questions.about("category")
    return question if len(question.answers) > 1 else None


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


def _next_page(turn: Turn, found: Findings) -> Reply:
    search, page = found.search, found.page(turn.conversation.seen)
    if page.ids:
        return _results(turn, search, page, None, f"再给您{len(page.ids)}款{sought(turn.slots)}。")
    buttons = [*loosening_buttons(search, loosenings(search)), button("从头再看", "search_products")]
    return Reply(f"符合条件的{search.count}款{sought(turn.slots)}都看过了。", buttons=buttons)


def _carry_on(turn: Turn, found: Findings) -> Reply:
    """Back from a digression, to the page and the question that she left."""
    conversation = turn.conversation
    question = found.questions.about(conversation.asking) if conversation.asking else None
    if question and (conversation.asking in turn.slots or not question.answers):
        question = None
    if question and not conversation.shown:
        return _ask_only(turn, question)
    page = found.page([id for id in conversation.seen if id not in conversation.shown])
    return _results(turn, found.search, page if page.ids else found.page(), question)


def _cheaper(turn: Turn) -> Reply:
    conversation, index = turn.conversation, turn.catalog.index
    found = findings_for(turn, turn.slots)
    search = found.search
    shown, positions = conversation.shown, turn.reading.positions
    meant = [shown[at] for at in positions if -len(shown) <= at < len(shown)] or shown
    if not positions and conversation.focus:
        meant = [conversation.focus]
    hits = [search.hit(index.ordinals[id]) for id in meant if id in index.ordinals]
    prices = [
        sku.price_fen for hit in hits for sku in matching_skus(hit.product, hit.matching) or hit.product.skus
    ]
    if not prices:
        return _results(turn, search, found.page(), None) if search.products else no_match(turn, search)
    slots = turn.slots | {"cheaper_than": to_yuan(min(prices))}
    below, note = findings_for(turn, slots), ""
    if "price_min" in slots and below.search.count < FEWEST_SHOWN:
        # She now asks for less than the floor that she gave before.
        slots = {slot: value for slot, value in slots.items() if slot != "price_min"}
        below, note = findings_for(turn, slots), "已去掉最低价，"
    cheaper = below.search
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
    page = below.page()
    return _results(turn, cheaper, page, None, f"{note}这{len(page.ids)}款都低于{yuan_text(min(prices))}元。")


def _results(turn: Turn, search: Search, page: Page, question: Question | None, lead: str = "") -> Reply:
    conversation, slots = turn.conversation, search.slots
    conversation.show(list(page.ids))
    conversation.asking = ""
    few = search.count < FEWEST_SHOWN
    if not lead:
        what = sought(slots)
        if "category" not in slots and (
            met := [word for word in slots.get("keywords", ()) if word not in search.missing_keywords]
        ):
            what = f"和“{met[0]}”有关的商品"
        lead = ("符合条件的只有" if few else "根据您的需求，推荐") + f"{len(page.ids)}款{what}。"
    buttons = _ask(turn, question) if question else []
    if search.count > len(conversation.seen):
        buttons.append(button("换一批", "search_products", page="next"))
    if few:
        buttons += loosening_buttons(search, loosenings(search))
    if len(page.ids) > 1:
        buttons.append(
            button("对比一下", "compare_products", product_ids=conversation.shown[:_MOST_COMPARED])
        )
    else:
        buttons.append(button("看详情", "get_product_detail", product_id=conversation.shown[0]))
    if not question:
        buttons += offer_to_remember(turn)
    message = lead + _not_stocked(turn, search) + page.doubts + (question.text if question else "")
    return Reply(message, page.cards, buttons)


def _not_stocked(turn: Turn, search: Search) -> str:
    lacking, missing = lacking_brands(search), search.missing_keywords
    turn.unmet += lacking + missing
    note = f"本店没有{'、'.join(lacking)}。" if lacking else ""
    return note + f"其中没找到“{'、'.join(missing)}”。" if missing else note


SKILLS = [
    Skill(
        "search_products",
        "search",
        SearchArguments,
        search_products,
        "Recommend products for her needs so far. page: first, next (others) or cheaper.",
    )
]
