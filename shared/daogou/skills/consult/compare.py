"""Products side by side: the answer to what she asks of them, or else which suits her and how they differ."""

import re

from daogou.catalog.products import Product
from daogou.catalog.search.needs import matters
from daogou.conversation.blocks import Column, Table, TableRow
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import MOST_COMPARED, Compare, Detail, PickToCompare, Search
from daogou.display.cards import plain_card
from daogou.display.facts import facts_of
from daogou.display.text import polish, short_name, yuan
from daogou.language.intent.measures import Measure
from daogou.language.reading import Act, Wants
from daogou.resolver.outcome import Nothing
from daogou.resolver.products import listed_product, price_shown_fen, products_meant
from daogou.skills.browse.search import search_products
from daogou.skills.consult.asked import asked_of, in_view, is_doubted
from daogou.skills.consult.aspects import of_each, question_in
from daogou.skills.consult.detail import get_product_detail
from daogou.skills.consult.fit import best_of, fit_of
from daogou.skills.consult.measures import Contender, contender, ranking
from daogou.skills.consult.merits import case_for, described, extras, price_gap, review
from daogou.skills.consult.passages import finding, lean_of
from daogou.skills.consult.subjects import notes_on, told_of
from daogou.skills.consult.substitutes import needs_in
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import not_found

_ASKS_WHY = re.compile("[差贵好强]在|差[别啥什很]|区别|为[啥什]|凭|花[哪在]|少了|值不值|值得|必要")
_ASKS_WHICH = re.compile("哪[个款瓶支一]")
_OF_SEVERAL = re.compile("哪[个款瓶支一](?!成分)|俩|[两几][个款]|各|分别|^[^跟和比]*(?:[区差]别|不一样)")
_IN_GENERAL = re.compile("(?:区别|差别|不同|不一样|差在哪|比比?)[儿呢啊呀]?\\W*$")
_BESIDE = re.compile("[跟和](?!(?:别的|其[他它]|另|刚才|前|后))")
_OF_ORDER = re.compile("先[抹涂用擦]|谁先|先后")
_GAP = "未注明"
# Comparing is how she chooses among these, so they decide nothing.
_NOT_WEIGHED = ("brands", "subtype", "cheaper_than", "price_min")
_ASKED_OF_EACH = ("price", "size", "stock", "shades", "shelf_life")
_LONGEST_OF_ALL = 200


async def compare_products(turn: Turn, tap: Compare) -> Answer:
    act = turn.reading.act_of("compare")
    if not tap.product_ids and (one := in_view(turn)) and _is_of_one(turn, act):
        return await get_product_detail(turn, Detail(product_id=None if act.pointer.positions else one.id))
    ids = tap.product_ids or products_meant(turn.catalog, turn.state, act.pointer)
    if isinstance(ids, Nothing) and ids.name:
        return not_found(turn, ids)
    if isinstance(ids, Nothing) or len(ids) < 2:
        return await _of_her_kind(turn)
    question = question_in(turn, act)
    if question.topic == "ingredients" and not question.about and "avoid" in turn.slots:  # 都不含吗
        question = question.but(about={"avoid": turn.slots["avoid"]})
    if is_of_order := bool(_OF_ORDER.search(turn.reading.text)):
        question = Detail(subjects=["sequence"])
    is_of_each = not act.measure and (
        is_of_order or question.topic in _ASKED_OF_EACH or question.about.keys() & {"avoid", "keywords"}
    )
    # An answer in words has room for all that she sees; a table has not.
    kept = ids if act.measure or is_of_each else ids[:MOST_COMPARED]
    products = [listed_product(turn.catalog, id) for id in kept]
    contenders = [contender(turn.catalog, turn.state, product) for product in products]
    if act.measure:
        message, winner = ranking(act.measure, contenders)
        if "worth" in act.subjects or _ASKS_WHY.search(turn.reading.text):
            message = _why_dearer(turn, act.measure, contenders) or message + _differences(products)
    elif "worth" in act.subjects and (message := _why_dearer(turn, "dear", contenders)):
        winner = None
    elif is_of_each:
        message, winner = of_each([told_of(turn, product, question) for product in products]), None
    elif question.about or (
        set(question.subjects) - {"effect", "why"} and not _IN_GENERAL.search(turn.reading.text)
    ):
        message, winner = _on_what_she_asks(turn, products, question)
    else:
        message = ""
    if not message:  # Their data may be silent on what she asks.
        message, winner = _verdict(turn, contenders)
        message += notes_on(turn, products, []) * is_doubted(turn)
    message += f"一次最多比{MOST_COMPARED}款，先比了前{MOST_COMPARED}款。" * (len(kept) < len(ids))
    turn = turn.at(turn.state.showing(list(kept)).focusing(winner.id if winner else ""))
    cards = [plain_card(turn.catalog, each.product, each.skus) for each in contenders]
    buttons = [Button(f"看{short_name(card.name, 12)}", card.tap) for card in cards]
    buttons += [Button("挑两款细比", PickToCompare(among=kept))] if len(kept) > 2 else []
    tables = [table_of(turn, products, winner)] if len(kept) <= MOST_COMPARED else []
    return turn.answer(Reply(message, buttons + ways_on(turn)[:1], cards, tables))


def _is_of_one(turn: Turn, act: Act) -> bool:
    """比凡士林好在哪 sets no two cards side by side."""
    pointer, text = act.pointer, turn.reading.text
    is_of_several = len(pointer.positions) + len(pointer.known) > 1 or _OF_SEVERAL.search(text)
    if is_of_several or act.measure in ("cheap", "dear"):
        return False
    is_pointed = pointer.positions or pointer.names or pointer.mark or act.measure
    is_sought = act.mentioned.keys() & {"category", "brands"}
    return is_doubted(turn) or bool(_BESIDE.search(text) and not (is_pointed or is_sought))


def _why_dearer(turn: Turn, measure: Measure, contenders: list[Contender]) -> str:
    cheap, *_, dear = sorted(contenders, key=lambda each: each.price_fen)
    if measure not in ("cheap", "dear", "value") or cheap.price_fen == dear.price_fen:
        return ""
    if measure == "cheap" and (dearer := [c for c in contenders if c.price_fen > cheap.price_fen]):
        dear = dearer[0]
    meant = (dear if measure == "dear" else cheap).product
    own = f"{short_name(meant.name)}：" * (meant is not dear.product) + case_for(turn, meant)
    return f"{short_name(dear.product.name)}：{price_gap(turn, dear.product, cheap.product)}{own}"


async def _of_her_kind(turn: Turn) -> Answer:
    """给我两款粉底液比一比 names no two products, but it does say what to show."""
    needs, first = needs_in(turn), turn.state.shown[:1]
    if "category" not in needs and not (needs and first):
        return turn.answer(Reply("对比需要两到四款。告诉我商品名，或者先挑几款看看。", ways_on(turn)))
    found = await search_products(turn.at(turn.state.taking(Wants(needs))), Search())
    ids = list(dict.fromkeys(first * ("category" not in needs) + found.state.shown))[:2]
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
    best = fit_of(turn, best_of(turn, products, asked, question.subjects), asked)
    is_borne_out = lean_of(best.product, asked_of(turn, best.product, question.subjects).qualities) > 0
    question = question.but(topic="", subjects=question.subjects or ["suits"])
    answers = [told_of(turn, product, question) for product in products]
    room = _LONGEST_OF_ALL // len(products)
    each = of_each([polish(answer, room) for answer in answers])
    name, each = short_name(best.product.name), each + notes_on(turn, products, question.subjects)
    if best.broken or not (best.backed or is_borne_out or _ASKS_WHICH.search(turn.reading.text)):
        return each, None
    if not (best.backed or is_borne_out):
        return f"拿不定就选{name}。{each}", best.product
    return f"更推荐{name}{f'：{best.evidence}' * bool(best.backed)}。{each}", best.product


def _verdict(turn: Turn, contenders: list[Contender]) -> tuple[str, Product | None]:
    """Of those that fit equally well, the cheapest."""
    by_price = [each.product for each in sorted(contenders, key=lambda each: each.price_fen)]
    slots = {slot: value for slot, value in turn.slots.items() if slot not in _NOT_WEIGHED}
    best = best_of(turn.focused(""), by_price, {})
    fit, differences = fit_of(turn, best, slots), _differences([each.product for each in contenders])
    if fit.broken or best.id in turn.state.hurt_by or not any(map(turn.catalog.in_stock, best.skus)):
        return f"这几款都不符合您的条件或暂时缺货。{differences}", None
    name = f"{short_name(best.name)}（{yuan(price_shown_fen(turn.catalog, turn.state, best))}）"
    if findings := "".join(finding(best, each) for each in asked_of(turn, best).qualities):
        return f"更推荐{name}：{findings}{differences}", best
    caveat = f"资料未能确认：{'、'.join(fit.open)}。" * bool(fit.open)
    if not fit.backed:
        could_judge = "skin_type" not in slots and matters("skin_type", best.category)
        hint = "告诉我您的肤质，我再帮您判断。" * could_judge
        return f"{differences}拿不定就选{name}。{caveat}{hint}", None
    is_tied = any(fit_of(turn, p, slots).merit == fit.merit for p in by_price[by_price.index(best) + 1 :])
    return f"更推荐{name}：{fit.evidence}{'，同样合适的里面价格较低' * is_tied}。{caveat}{differences}", best


def _differences(products: list[Product]) -> str:
    said = []
    for product in products:
        own = "、".join(extras(product, [each for each in products if each is not product]))
        said.append(
            described(product) + f"只有它写着{own}。" * bool(own) + review(product) * (len(products) < 3)
        )
    if len(products) > 2:
        return of_each(said)
    return "".join(f"{short_name(each.name)}：{own}" for each, own in zip(products, said, strict=True) if own)
