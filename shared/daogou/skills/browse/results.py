"""A page of cards, with what is said above it and the buttons below."""

from dataclasses import replace

from daogou.catalog.search.concessions import loosenings
from daogou.catalog.search.matches import FEWEST_SHOWN, Hit, Search
from daogou.conversation import taps
from daogou.conversation.question import WhichNeed
from daogou.conversation.reply import Button, Card, Reply
from daogou.display.cards import hit_card
from daogou.display.labels import sought
from daogou.language.lexicon.vocabulary import label_of
from daogou.skills.account.profile import offer_to_remember
from daogou.skills.browse.questions import Choice
from daogou.skills.browse.remarks import advice_for, assurances, first_pick, on_her_needs, tip_beside
from daogou.skills.browse.shortfall import lacking_brands, loosening_buttons
from daogou.skills.context import Answer, Turn

_CATEGORIES_UNDER_CARDS = 6


def results(
    turn: Turn, search: Search, hits: list[Hit], choice: Choice | None, lead: str = "", note: str = ""
) -> Answer:
    assured = assurances(turn, hits)
    cards = [
        hit_card(turn.catalog, hit, with_sales=search.slots.get("order") == "bestselling") for hit in hits
    ]
    state = turn.state.showing([card.id for card in cards])
    if turn.reading.wants.stated.get("order") == "bestselling" and "哪" in turn.reading.text:
        state = state.focusing(cards[0].id)  # She asked for one, so 就它 means the first.
    buttons = [Button("换一批", taps.Search(page="next"))] if search.count > len(state.seen) else []
    if search.count < FEWEST_SHOWN:
        buttons += loosening_buttons(search, loosenings(search))
    buttons.append(compare_button(state.shown) if len(cards) > 1 else Button("看详情", cards[0].tap))
    buttons.append(Button("为什么推荐", taps.Explain(product_id=cards[0].id)))
    if _is_for_routine(search):
        buttons.append(Button("按步骤配一套", taps.BuildRoutine()))
    lacking, missing = lacking_brands(search), [] if state.stand_in else search.missing_keywords
    message = (
        (lead + assured if lead else _opening(turn, search, hits, assured))
        + f"本店没有{'、'.join(lacking)}。" * bool(lacking)
        + f"其中没找到“{'、'.join(missing)}”。" * bool(missing)
        + "符合的都是男士款。" * _is_only_for_men(search)
        + note
        + _doubts(cards)
    )
    answer = Answer(
        Reply(
            message, buttons if choice else buttons + offer_to_remember(turn), cards, unmet=lacking + missing
        ),
        state,
    )
    return asking(answer, choice) if choice else answer


def asking(answer: Answer, choice: Choice) -> Answer:
    state, buttons = answer.state, choice.buttons()
    if choice.slot != "category":
        skip = "不确定" if choice.slot in ("skin_type", "depth", "undertone") else "都可以"
        buttons.append(Button(skip, taps.Need(guided=True)))
    elif state.shown:
        buttons = buttons[:_CATEGORIES_UNDER_CARDS]
    reply = replace(
        answer.reply, message=answer.reply.message + choice.text, buttons=[*buttons, *answer.reply.buttons]
    )
    asked = list(dict.fromkeys([*state.asked, choice.slot]))
    return Answer(reply, replace(state, asked=asked, question=WhichNeed(slot=choice.slot)))


def compare_button(ids: list[str]) -> Button:
    return Button("对比一下", taps.Compare(product_ids=ids[: taps.MOST_COMPARED]))


def _is_for_routine(search: Search) -> bool:
    slots = search.slots
    is_whole = slots.get("category") == "skincare_set" or slots.get("group") == "skincare"
    return is_whole and "gift" not in slots


def _is_only_for_men(search: Search) -> bool:
    """Though she has not asked for that."""
    mens = search.products & search.catalog.index.facet("traits:men")
    return "men" not in search.slots and mens == search.products


def _opening(turn: Turn, search: Search, hits: list[Hit], assured: str) -> str:
    """Whoever talks as to a consultant is counselled, rather than told how many cards there are."""
    shown, reading = turn.state.shown, turn.reading
    is_same = [hit.product.id for hit in hits[:FEWEST_SHOWN]] == shown[:FEWEST_SHOWN]
    is_unmoved = is_same and bool(reading.text and (turn.state.confiding or reading.leftovers))
    said = assured or tip_beside(turn) or advice_for(turn)
    if not (reading.wants.is_confided or is_unmoved):
        return _lead(search, hits) + assured if assured else said + _lead(search, hits)
    said = (
        said or on_her_needs(turn) * bool(shown) or "明白了。" * (is_unmoved and not search.missing_keywords)
    )
    is_counted = not is_unmoved and (search.count < FEWEST_SHOWN or "order" in search.slots or not said)
    verb = "建议先用" if is_unmoved else "先看"
    return said + _lead(search, hits) * is_counted + first_pick(turn, hits[0].product, verb, said)


def _lead(search: Search, hits: list[Hit]) -> str:
    count = len(hits)
    met = [n.value for n in search.needs if n.slot == "keywords" and n.value not in search.missing_keywords]
    what = f"和“{met[0]}”有关的商品" if met and "category" not in search.slots else sought(search.slots)
    if search.is_new(hits[0]):
        return f"这{count}款{what}是新品。"
    if search.count < FEWEST_SHOWN:
        return f"符合条件的只有{count}款{what}。"
    order = label_of("order", search.slots["order"]) if "order" in search.slots else "根据您的需求"
    return f"{order}，推荐{count}款{what}。"


def _doubts(cards: list[Card]) -> str:
    """Sentences on the needs that the facts of these products leave open."""
    labels = [label for card in cards for label in card.unconfirmed]
    by_extent: dict[str, list[str]] = {"商品资料": [], "有的款": []}
    for label in dict.fromkeys(labels):
        by_extent["商品资料" if labels.count(label) == len(cards) else "有的款"].append(label)
    return "".join(f"{which}未能确认：{'、'.join(some)}。" for which, some in by_extent.items() if some)
