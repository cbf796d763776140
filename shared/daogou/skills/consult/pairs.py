"""Whether two active ingredients go together. Only the table in knowledge/pairs.tsv answers."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

from daogou.catalog.products import Product
from daogou.conversation.reply import Reply, person_button
from daogou.conversation.taps import Detail, Plain
from daogou.display.text import short_name
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.lore import rows_of
from daogou.language.lexicon.normalise import normalise
from daogou.resolver.outcome import Nothing
from daogou.resolver.products import listed_product, products_meant
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on
from daogou.skills.which import not_found, one_product

_APART, _CAREFUL, _FINE = "不建议同时用", "同用要看耐受", "可以一起用"
_KNOWN_TO_CONTAIN = {"retinol": "视黄醇", "acids": "酸类", "niacinamide": "烟酰胺"}
_MOST_TOLD = 2


async def check_pairing(turn: Turn, _: Plain) -> Answer:
    act = next((act for act in turn.reading.acts if act.topic == "pairing"), turn.reading.acts[0])
    named, pointer = turn.reading.actives, act.pointer
    if act.intent != "detail":
        return pairing_answer(turn, [], named)
    if len(pointer.positions) + len(pointer.names) > 1:
        if isinstance(ids := products_meant(turn.catalog, turn.state, pointer), Nothing):
            return not_found(turn, ids)
        return pairing_answer(turn, [listed_product(turn.catalog, id) for id in ids], named * (len(ids) < 2))
    product = one_product(turn, None, pointer, lambda id: Detail(product_id=id, beside=list(named)))
    if isinstance(product, Answer):  # One that the shop lacks may still be known by the active in its name.
        return pairing_answer(turn, [], named) if len(named) > 1 else product
    return pairing_answer(turn, [product], named)


def pairing_answer(turn: Turn, products: list[Product], named: tuple[str, ...]) -> Answer:
    sides = [actives_of(product) for product in products]
    sides += [(each,) for each in [a for a in named if not any(a in side for side in sides)] or named[-1:]]
    asked = [(a, b) for one, other in combinations(sides, 2) for a in one for b in other]
    warnings, known = _verdicts(asked, (_APART, _CAREFUL)), _verdicts(asked, (_APART, _CAREFUL, _FINE))
    told = list(warnings or known)[:_MOST_TOLD]
    message = "".join([*(_contents(product, told) for product in products), *(known[each] for each in told)])
    unknown = [] if warnings else [actives for actives in asked if actives not in known]
    if unknown or not told:
        which = "、".join(f"{a}和{b}" for a, b in unknown[:_MOST_TOLD]) or "它们"
        message += f"{which}能不能同用，我这里没有可靠的资料。请看包装说明，一次只添一样，不适就停用。"
    buttons = [person_button()] * (not told) + ways_on(turn)[:1]
    turn = turn.focused(products[0].id) if len(products) == 1 else turn
    return turn.answer(Reply(message, buttons, missed=not told))


def actives_of(product: Product) -> tuple[str, ...]:
    found = actives_in(normalise(f"{product.name} {product.ingredients}"))
    # A list holds many acids that exfoliate nothing, so the general word counts only as the import judged it.
    named = [active for active in found if active != "酸类"]
    implied = [_KNOWN_TO_CONTAIN[name] for name in product.contains if name in _KNOWN_TO_CONTAIN]
    has_acid = not {"果酸", "水杨酸", "壬二酸"}.isdisjoint(named)
    return tuple(dict.fromkeys(named + [active for active in implied if not (has_acid and active == "酸类")]))


def clash(actives: Sequence[str], others: Sequence[str]) -> bool:
    return bool(_verdicts([(a, b) for a in actives for b in others], [_APART]))


def warning_between(actives: Sequence[str], others: Sequence[str]) -> str:
    return next(iter(_verdicts([(a, b) for a in actives for b in others], (_APART, _CAREFUL)).values()), "")


def _verdicts(asked: list[tuple[str, str]], wanted: Sequence[str]) -> dict[tuple[str, str], str]:
    """The sentence on each that the table knows, in the order of `wanted`."""
    found = ((a, b, v) for v in wanted for a, b in asked if _table().get((a, b), {}).get("结论") == v)
    return {(a, b): f"{a}和{b}{verdict}：{_table()[a, b]['原因']}。" for a, b, verdict in found}


@cache
def _table() -> dict[tuple[str, str], dict[str, str]]:
    pairs = [(a, b, r) for r in rows_of("pairs") for a in r["一方"].split() for b in r["另一方"].split()]
    return {either: row for a, b, row in pairs[::-1] for either in ((a, b), (b, a))}


def _contents(product: Product, told: list[tuple[str, str]]) -> str:
    name, actives = short_name(product.name), actives_of(product)
    relevant = [active for active in actives if any(active in pair for pair in told)] or actives[:3]
    return f"{name}含{'、'.join(relevant)}。" if relevant else f"{name}的资料里没看到要留意搭配的成分。"
