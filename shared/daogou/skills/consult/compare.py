"""Products side by side: the answer to what she asks of them, or else which suits her and how they differ."""

import re
from dataclasses import replace

from daogou.catalog.products import Product
from daogou.conversation.blocks import Column, Table, TableRow
from daogou.conversation.reply import Button, Reply
from daogou.conversation.taps import MOST_COMPARED, Compare, Detail, PickToCompare, Search
from daogou.display.cards import plain_card
from daogou.display.facts import description_of, facts_of
from daogou.display.text import short_name, yuan
from daogou.language.lexicon.vocabulary import without
from daogou.language.reading import Act, Wants
from daogou.resolver.outcome import Nothing, One
from daogou.resolver.products import each_meant, listed_product, products_meant, skus_shown
from daogou.skills.browse.search import search_products
from daogou.skills.consult.asked import asked_of, doubt_in
from daogou.skills.consult.aspects import question_in
from daogou.skills.consult.brevity import ROOM, best_few, of_each
from daogou.skills.consult.detail import get_product_detail, plain_detail
from daogou.skills.consult.fit import best_of, by_price, can_be_had, fit_of, price_fen
from daogou.skills.consult.measures import ranking
from daogou.skills.consult.merits import extras, pitch, worth
from daogou.skills.consult.passages import lean_of, review
from daogou.skills.consult.subjects import each_of
from daogou.skills.consult.substitutes import needs_in
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import not_found

_ASKS_WHY = re.compile("[差贵好强]在|差[别啥什很]|区别|为[啥什]|凭|花[哪在]|少了|值不值|值得|必要")
_OF_SEVERAL = re.compile("哪[个款瓶支一](?!成分)|俩|[两几][个款]|各|分别|^[^跟和比]*(?:[区差]别|不一样)")
_IN_GENERAL = re.compile("(?:区别|差别|不同|不一样|差在哪|比比?)[儿呢啊呀]?\\W*$")
_BESIDE = re.compile("[跟和](?!(?:别的|其[他它]|另|刚才|前|后))")
# Comparing is how she chooses among these, so they decide nothing.
_NOT_WEIGHED = ("category", "brands", "subtype", "cheaper_than", "price_min")
_GAP = "未注明"
_ASKED_OF_EACH = ("price", "size", "stock", "shades", "shelf_life")


async def compare_products(turn: Turn, tap: Compare) -> Answer:
    act = turn.reading.act_of("compare")
    if not tap.product_ids and (one := turn.product_in_view) and _is_of_one(turn, act):
        return await get_product_detail(turn, Detail(product_id=None if act.pointer.positions else one.id))
    ids = tap.product_ids or products_meant(turn.catalog, turn.state, act.pointer)
    if isinstance(ids, Nothing) and ids.name:
        return await _without_lacked(turn, act, ids)
    if isinstance(ids, Nothing) or len(ids) < 2:
        return await _of_her_kind(turn)
    question = question_in(turn, act)
    if question.topic == "ingredients" and not question.about and "avoid" in turn.slots:  # 都不含吗
        question = question.but(about={"avoid": turn.slots["avoid"]})
    is_of_a_part = question.about.keys() & {"avoid", "keywords"} or question.subjects[:1] == ["sequence"]
    is_of_each = is_of_a_part or question.topic in _ASKED_OF_EACH
    # An answer in words has room for all that she sees; a table has not.
    kept = ids if act.measure or is_of_each else ids[:MOST_COMPARED]
    turn, products = turn.at(turn.state.showing([*kept])), [listed_product(turn.catalog, id) for id in kept]
    (cheap, *_, dear), is_of_price = by_price(turn, products), act.measure in ("cheap", "dear")
    asks_why = "worth" in act.subjects or (is_of_price and _ASKS_WHY.search(turn.reading.text))
    if asks_why and price_fen(turn, cheap) < price_fen(turn, dear):
        message, winner = f"{short_name(dear.name)}：{''.join(worth(turn, dear, cheap))}", ""
    elif act.measure:
        message, winner = ranking(act.measure, turn.catalog, turn.state, products)
    elif is_of_each:
        message, winner = each_of(turn, products, question), ""
    else:
        message, winner = _verdict(turn, products, question)
    message += f"一次最多比{MOST_COMPARED}款，先比了前{MOST_COMPARED}款。" * (len(kept) < len(ids))
    cards = [plain_card(turn.catalog, each, skus_shown(turn.catalog, turn.state, each)) for each in products]
    buttons = [Button(f"看{short_name(card.name, 12)}", card.tap) for card in cards]
    buttons += [Button("挑两款细比", PickToCompare(among=kept))] if len(kept) > 2 else []
    tables = [table_of(turn, products, winner)] if len(kept) <= MOST_COMPARED else []
    return turn.focused(winner).answer(Reply(message, buttons + ways_on(turn)[:1], cards, tables))


async def _without_lacked(turn: Turn, act: Act, lacked: Nothing) -> Answer:
    """She still hears about the one that the shop does sell."""
    sold = [each.thing for each in each_meant(turn.catalog, turn.state, act.pointer) if isinstance(each, One)]
    if not sold:
        return not_found(turn, lacked)
    told = await plain_detail(turn, sold[0])
    what = lacked.lacking_brand or lacked.name
    answer = Answer(replace(told.reply, unmet=[what]), told.state)
    return answer.led_by(f"本店没有{short_name(what)}，没有它的资料可比。")


def _is_of_one(turn: Turn, act: Act) -> bool:
    """比凡士林好在哪 sets no two cards side by side."""
    pointer, text, doubt = act.pointer, turn.reading.text, doubt_in(turn)
    is_of_several = len(pointer.positions) + len(pointer.known) > 1 or _OF_SEVERAL.search(text)
    if is_of_several or act.measure in ("cheap", "dear"):  # Unless she doubts the guide: 哪个贵推哪个吧.
        return bool(doubt and {"bias", "sales"}.intersection(doubt.subjects or ()))
    is_pointed = pointer.positions or pointer.names or pointer.mark or act.measure
    is_sought = act.mentioned.keys() & {"category", "brands"}
    return bool(doubt or (_BESIDE.search(text) and not (is_pointed or is_sought)))


async def _of_her_kind(turn: Turn) -> Answer:
    """给我两款粉底液比一比 names no two products, but it does say what to show."""
    needs, first = needs_in(turn), turn.state.shown[:1]
    if "category" not in needs and not (needs and first):
        return turn.answer(Reply("对比需要两到四款。告诉我商品名，或者先挑几款看看。", ways_on(turn)))
    found = await search_products(turn.at(turn.state.taking(Wants(needs))), Search())
    ids = list(dict.fromkeys(first * ("category" not in needs) + found.state.shown))[:2]
    is_a_pair = ids[1:] and not found.reply.unmet
    return await compare_products(turn.at(found.state), Compare(product_ids=ids)) if is_a_pair else found


async def pick_to_compare(turn: Turn, tap: PickToCompare) -> Answer:
    buttons = []
    for number, id in enumerate(tap.among, 1):
        if (product := turn.catalog.listed(id)) and id != tap.first:
            picking = Compare(product_ids=[tap.first, id]) if tap.first else tap.but(first=id)
            buttons.append(Button(f"第{number}款 {short_name(product.name, 14)}", picking))
    first = short_name(listed_product(turn.catalog, tap.first).name) if tap.first else ""
    return turn.answer(Reply(f"拿{first}和哪一款比？" if first else "先选一款：", buttons or ways_on(turn)))


def table_of(turn: Turn, products: list[Product], winner: str = "") -> Table:
    facts = [facts_of(turn.catalog, each, skus_shown(turn.catalog, turn.state, each)) for each in products]
    lines = {label: [fact[label] or _GAP for fact in facts] for label in facts[0] if label != "不适合"}
    rows = [TableRow(label, row, same=len({*row}) == 1) for label, row in lines.items() if {*row} != {_GAP}]
    columns = [Column(each.id, short_name(each.name, 24), each.id == winner) for each in products]
    return Table(columns, sorted(rows, key=lambda row: row.same))


def _verdict(turn: Turn, products: list[Product], question: Detail) -> tuple[str, str]:
    """The best for what she asks, and of equals the cheapest; then a line on each. The table has the rest."""
    raised = turn.reading.act_of("compare").mentioned | turn.reading.wants.stated
    now, hers = (without(each, *_NOT_WEIGHED) for each in (raised, turn.slots))
    subjects = [] if _IN_GENERAL.search(turn.reading.text) else question.subjects
    subjects = [each for each in subjects if each not in ("effect", "why")]
    best = best_of(turn.focused(""), by_price(turn, products), now, subjects)
    fit, qualities = fit_of(turn, best, now or hers), asked_of(turn, best, subjects).qualities
    name = f"{short_name(best.name)}（{yuan(price_fen(turn, best))}）"
    if fit.broken or not can_be_had(turn, best):
        lead, winner = "这几款都不符合您的条件或暂时缺货。", ""
    elif lean_of(best, qualities) > 0 or (fit.backed and (now or not subjects)):
        grounds = description_of(best) if now else fit.evidence
        lead, winner = f"更推荐{name}{grounds and f'，{grounds}'}。", best.id
    else:
        lead, winner = f"拿不定就选{name}。", ""
    if subjects or qualities or now:
        return each_of(turn, products, Detail().but(subjects=subjects or ["suits"]), lead), winner
    lead += f"资料未能确认：{'、'.join(fit.open)}。" * bool(fit.open)
    marks = ([pitch(p), (own := extras(p, products)) and f"只有它写着{own}。", review(p)] for p in products)
    each = of_each(["".join(best_few(said, (ROOM - len(lead)) // len(products))) for said in marks])
    return lead + each if winner else each + lead, winner
