"""Products side by side: the answer to what she asks of them, or else which suits her and how they differ."""

import re

from daogou.catalog.products import Product
from daogou.catalog.search.needs import matters
from daogou.conversation.blocks import Column, Table, TableRow
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import MOST_COMPARED, Compare, Detail, PickToCompare, Search
from daogou.display.cards import plain_card
from daogou.display.facts import description_of, facts_of, verdicts
from daogou.display.labels import listed
from daogou.display.text import polish, short_name, yuan
from daogou.language.reading import Wants
from daogou.resolver.outcome import Nothing
from daogou.resolver.products import listed_product, products_meant
from daogou.skills.browse.search import search_products
from daogou.skills.consult.aspects import cards_by_words, of_each, question_in
from daogou.skills.consult.fit import best_of, fit_of
from daogou.skills.consult.measures import Contender, contender, ranking
from daogou.skills.consult.subjects import told_of
from daogou.skills.consult.substitutes import needs_in
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import not_found

_ASKS_WHY = re.compile("[差贵好强]在|差[别啥什很]|区别|少了|值不值|值得|必要")
_ASKS_WHICH = re.compile("哪[个款瓶支一]")
_GAP = "未注明"
# Comparing is how she chooses among these, so they decide nothing.
_NOT_WEIGHED = ("brands", "subtype", "cheaper_than", "price_min")
_ASKED_OF_EACH = ("price", "size", "stock", "shades", "shelf_life")
_WORTH_SAYING = ("妆效", "遮瑕度", "质地", "适合", "功效")
_DIFFERENCES_SAID, _LONGEST_OF_ALL = 2, 200


async def compare_products(turn: Turn, tap: Compare) -> Answer:
    act = turn.reading.act_of("compare")
    ids = tap.product_ids or products_meant(turn.catalog, turn.state, act.pointer)
    if isinstance(ids, Nothing) and ids.name:
        return not_found(turn, ids)
    if isinstance(ids, Nothing) or len(ids) < 2:
        return await _of_her_kind(turn)
    question = question_in(turn, act)
    is_of_each = not act.measure and (
        question.topic in _ASKED_OF_EACH or question.about.keys() & {"avoid", "keywords"}
    )
    # An answer in words has room for all that she sees; a table has not.
    kept = ids if act.measure or is_of_each else ids[:MOST_COMPARED]
    products = [listed_product(turn.catalog, id) for id in kept]
    contenders = [contender(turn.catalog, turn.state, product) for product in products]
    if act.measure:
        message, winner = ranking(act.measure, contenders)
        if "worth" in act.subjects or _ASKS_WHY.search(turn.reading.text):
            message += _differences(turn, contenders) or "资料里看不出别的差别。"
    elif is_of_each:
        message, winner = of_each([told_of(turn, product, question) for product in products]), None
    elif set(question.subjects) - {"effect"} or question.about:
        message, winner = _on_what_she_asks(turn, products, question)
    else:
        message = ""
    if not message:  # Their data may be silent on what she asks.
        message, winner = _verdict(turn, contenders)
    message += f"一次最多比{MOST_COMPARED}款，先比了前{MOST_COMPARED}款。" * (len(kept) < len(ids))
    turn = turn.at(turn.state.showing(list(kept)).focusing(winner.id if winner else ""))
    cards = [plain_card(turn.catalog, each.product, each.skus) for each in contenders]
    buttons = [Button(f"看{short_name(card.name, 12)}", card.tap) for card in cards]
    buttons += [Button("挑两款细比", PickToCompare(among=kept))] if len(kept) > 2 else []
    tables = [table_of(turn, products, winner)] if len(kept) <= MOST_COMPARED else []
    return turn.answer(Reply(message, buttons + ways_on(turn)[:1], cards, tables))


async def _of_her_kind(turn: Turn) -> Answer:
    """给我两款粉底液比一比 names no two products, but it does say what to show."""
    needs, in_view = needs_in(turn), turn.state.shown[:1]
    if "category" not in needs and not (needs and in_view):
        return turn.answer(Reply("对比需要两到四款。告诉我商品名，或者先挑几款看看。", ways_on(turn)))
    found = await search_products(turn.at(turn.state.taking(Wants(needs))), Search())
    ids = list(dict.fromkeys(in_view * ("category" not in needs) + found.state.shown))[:2]
    return (
        found
        if len(ids) < 2 or found.reply.unmet
        else await compare_products(turn.at(found.state), Compare(product_ids=ids))
    )


async def pick_to_compare(turn: Turn, tap: PickToCompare) -> Answer:
    def picking(id: str) -> Compare | PickToCompare:
        return Compare(product_ids=[tap.first, id]) if tap.first else tap.but(first=id)

    buttons = [
        Button(f"第{number}款 {short_name(product.name, 14)}", picking(product.id))
        for number, product in enumerate(map(turn.catalog.listed, tap.among), 1)
        if product and product.id != tap.first
    ]
    first = short_name(listed_product(turn.catalog, tap.first).name) if tap.first else ""
    return turn.answer(Reply(f"拿{first}和哪一款比？" if first else "先选一款：", buttons or ways_on(turn)))


def table_of(turn: Turn, products: list[Product], winner: Product | None = None) -> Table:
    contenders = [contender(turn.catalog, turn.state, product) for product in products]
    facts = [facts_of(turn.catalog, each.product, each.skus) for each in contenders]
    rows = [
        TableRow(label, [value or _GAP for value in values], same=len(set(values)) == 1)
        for label in facts[0]
        if any(values := [fact[label] for fact in facts]) and label != "不适合"
    ]
    columns = [Column(c.product.id, short_name(c.product.name, 24), c.product is winner) for c in contenders]
    return Table(columns, sorted(rows, key=lambda row: row.same))


def _on_what_she_asks(turn: Turn, products: list[Product], question: Detail) -> tuple[str, Product | None]:
    """哪个更温和: the one whose data best bears it out, then what each one's says."""
    asked = turn.reading.act_of("compare").mentioned | turn.reading.wants.stated
    asked = {slot: value for slot, value in asked.items() if slot not in ("category", *_NOT_WEIGHED)}
    best = fit_of(turn, best_of(turn, products, asked), asked)
    question = question.but(topic="", subjects=question.subjects or ["suits"])
    answers = [told_of(turn, product, question) for product in products]
    room = _LONGEST_OF_ALL // len(products)
    each = of_each([polish(answer, room) for answer in answers])
    if best.broken or not (best.backed or _ASKS_WHICH.search(turn.reading.text)):
        return each, None
    if not best.backed:
        return f"这一点资料里分不出高下，拿不定就选{short_name(best.product.name)}。{each}", best.product
    return f"更推荐{short_name(best.product.name)}：{'，'.join(best.grounds)}。{each}", best.product


def _verdict(turn: Turn, contenders: list[Contender]) -> tuple[str, Product | None]:
    buyable = [each for each in contenders if any(map(turn.catalog.in_stock, each.skus))]
    slots = {slot: value for slot, value in turn.slots.items() if slot not in _NOT_WEIGHED}
    judged = {each.product.id: verdicts(turn.catalog, each.product, slots) for each in buyable}
    fitting = [c for c in buyable if not judged[c.product.id][1] and c.product.id not in turn.state.hurt_by]
    differences = _differences(turn, contenders)
    if not fitting:
        return f"这几款都不符合您的条件或暂时缺货。{differences}", None
    if "men" not in slots:
        fitting = [each for each in fitting if "men" not in each.product.traits] or fitting
    # Being within budget is no reason to prefer one that fits over another.
    reasons = {id: [need for need in met if need.slot != "price_max"] for id, (met, _, _) in judged.items()}
    most = max(len(reasons[each.product.id]) for each in fitting)
    best = [each for each in fitting if len(reasons[each.product.id]) == most]
    winner = min(best, key=lambda each: each.price_fen)
    product, price = winner.product, yuan(winner.price_fen)
    name, met, unknown = short_name(product.name), listed(reasons[product.id]), listed(judged[product.id][2])
    caveat = f"资料未能确认：{unknown}。" if unknown else ""
    if not met:
        could_judge = "skin_type" not in slots and matters("skin_type", product.category)
        is_cheapest = all(winner.price_fen < each.price_fen for each in contenders if each is not winner)
        cheaper = f"其中{name}价格较低（{price}）。" if is_cheapest else ""
        hint = "告诉我您的肤质，我再帮您判断。" if could_judge else "其他差别见下表。"
        return cheaper + differences + (caveat or hint), None
    if len(best) > 1:
        return (
            f"更推荐{name}：符合“{met}”，同样合适的几款里价格较低（{price}）。{caveat}{differences}",
            product,
        )
    return f"更推荐{name}：它更符合您的“{met}”。{caveat}{differences}", product


def _differences(turn: Turn, contenders: list[Contender]) -> str:
    facts = [facts_of(turn.catalog, each.product) for each in contenders]
    differing = [label for label in _WORTH_SAYING if len({fact[label] for fact in facts} - {""}) > 1]
    said = []
    for label in differing[:_DIFFERENCES_SAID]:
        numbers = cards_by_words([fact[label] or _GAP for fact in facts])
        said.append(f"{label}：" + "，".join(cards + value for value, cards in numbers.items()) + "。")
    descriptions = [description_of(each.product) for each in contenders]
    return "".join(said) + of_each([text and f"{text}。" for text in descriptions])
