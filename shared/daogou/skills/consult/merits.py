"""What speaks for a product, what she gives up with it, what its price buys, and which would do better."""

from daogou.catalog.products import Product
from daogou.catalog.search.hearsay import marks_of
from daogou.display.facts import description_of
from daogou.display.labels import budget_label
from daogou.display.text import short_name, yuan
from daogou.language.knowledge.ingredients import at_work
from daogou.language.lexicon.vocabulary import label_of, without
from daogou.skills.consult.asked import Asked
from daogou.skills.consult.fit import best_of, fit_of, price_fen, purposes, rivals_of
from daogou.skills.consult.passages import finding, lean_of
from daogou.skills.context import Turn

_HARSH = ("alcohol", "fragrance", "acids", "retinol")
_OF_A_PURPOSE = frozenset(("suits", "spf", "effect", "feel", "wear", "pregnant", "gentle"))
_MOST_SAID, _AT_MOST_TIMES = 2, 3


def priced_name(turn: Turn, product: Product) -> str:
    shown = turn.state.shown
    number = f"第{shown.index(product.id) + 1}款" if product.id in shown and len(shown) > 1 else ""
    return f"{number}{short_name(product.name)}（{yuan(price_fen(turn, product))}）"


def pitch(product: Product, *grounds: str) -> str:
    """The grounds and the merchant's description, as one sentence."""
    said = "，".join(filter(None, (*grounds, description_of(product))))
    return said and f"{said}。"


def workings(product: Product) -> str:
    uses = list(at_work(product.ingredients, product.category, product.benefits).items())[:_MOST_SAID]
    return f"成分里的{'，'.join(map('常用来'.join, uses))}。" * bool(uses)


def standing(product: Product) -> str:
    said = [product.rating and f"评分{product.rating:g}", product.sales and f"已售{product.sales}件"]
    return f"{'，'.join(each for each in said if each)}。" * any(said)


def reasons_for(turn: Turn, product: Product) -> str:
    """Her needs are not put in her mouth: some were only implied."""
    fit, slots = fit_of(turn, product, turn.state.sought_by(turn.slots)), turn.slots
    needs = "、".join([need for need in fit.backed if not product.name.endswith(need)][:_MOST_SAID])
    said = [needs and f"是冲着“{needs}”挑的", fit.evidence * (not product.description)]
    if slots.get("price_min", 0) * 100 <= price_fen(turn, product) <= slots.get("price_max", -1) * 100:
        said.append(f"合您{budget_label(slots)}的预算")
    said.append("商家标注适合送礼" * ("gift" in slots and "gift" in product.traits))
    return pitch(product, *said) or standing(product) or "有现货。"


def trade_offs(turn: Turn, product: Product) -> str:
    wanted = without(turn.state.sought_by(turn.slots), "brands")
    fit, cheaper = fit_of(turn, product, wanted), _cheaper(turn, product) if turn.state.shown[1:] else None
    said = [f"不符合“{'、'.join(fit.broken)}”"] * bool(fit.broken)
    said += [f"{doubt}，未必适合{need}" for need, doubt in fit.doubted.items()]
    said += [f"资料没有注明“{fit.unmarked(wanted)}”"] * bool(fit.unmarked(wanted) and not fit.broken)
    unsuited = "、".join(label_of("skin_type", skin) for skin in product.unsuited_skin_types)
    harsh = "、".join(label_of("avoid", name) for name in _HARSH if name in product.contains)
    said += [f"不适合{unsuited}"] * bool(unsuited and "skin_type" not in wanted)
    said += [f"含{harsh}"] * bool(harsh and product.category != "perfume")
    if cheaper and cheaper.id in turn.state.shown:
        gap = yuan(price_fen(turn, product) - price_fen(turn, cheaper))
        said.append(f"比第{turn.state.shown.index(cheaper.id) + 1}款贵{gap}")
    return f"要留意：{'；'.join(said[:_MOST_SAID])}。" * bool(said)


def basis(turn: Turn, product: Product) -> str:
    if turn.state.stand_in and turn.state.stood_for:
        return f"它和{turn.state.stood_for}只是品类和特点相近，配方不同，效果不能说一样。"
    then = "再按总预算分配" if turn.state.routine_steps else "再看销量"
    return "同样合适的几款里，它是商家置顶的。" * product.pinned or f"先看条件、{then}，不会因为贵就排前面。"


def worth(turn: Turn, product: Product, cheaper: Product | None = None) -> tuple[str, str]:
    """Whether she needs it rather than the cheaper one, and what it adds."""
    price = yuan(price_fen(turn, product))
    if not (cheaper := cheaper or _cheaper(turn, product)):
        return f"卖{price}，合您条件的同类里没有更便宜的。", pitch(product)
    ours, theirs = (fit_of(turn, each, turn.state.sought_by(turn.slots)) for each in (product, cheaper))
    needed, other = "、".join(n for n in ours.backed if n not in theirs.backed), priced_name(turn, cheaper)
    verdict = needed and f"看重“{needed}”就值，{other}没有写这一点。"
    added = extras(product, [cheaper])
    gap = f"它卖{price}，{f'多的是{added}，其余' if added else '功效没有多，'}差在品牌、包装和肤感。"
    return verdict or f"不是非买它不可，想省钱选{other}就行。", gap


def extras(product: Product, others: list[Product]) -> str:
    """What its data has that theirs has not."""
    both = product, *(each for each in others if each is not product)
    ours, *theirs = ([*marks_of(p)[::-1], *at_work(p.ingredients, p.category, p.benefits)] for p in both)
    return "、".join([point for point in ours if not any(point in each for each in theirs)][:3])


def better_than(turn: Turn, product: Product, asked: Asked) -> tuple[Product, str] | None:
    """With the sentence that says why. It must still serve all that she came for."""
    subjects, qualities, tip, is_guessed = asked
    is_of_a_purpose = _OF_A_PURPOSE.intersection(subjects) and not (tip or is_guessed)
    aims = {slot: value for slot, value in purposes(turn).items() if is_of_a_purpose and slot != "keywords"}
    own, sensed = fit_of(turn, product, aims), [each for each in qualities[:1] if each.verdicts[1]]
    lean, hers = lean_of(product, sensed), turn.state.sought_by(turn.slots)
    if not (own.broken or own.doubted or lean < 0 or (not (lean or tip) and (sensed or own.open))):
        return None
    within = {"price_max": _AT_MOST_TIMES * price_fen(turn, product) // 100} | hers
    elsewhere = rivals_of(turn.at(turn.state.showing([])), product, within) if sensed else []
    rival = best_of(turn, [product, *rivals_of(turn, product, aims), *elsewhere], aims, subjects)
    fit = fit_of(turn, rival, aims)
    why = f"{fit.evidence}。" * bool(fit.merit > own.merit and fit.backed and not fit.doubted)
    may_do = fit_of(turn, rival, hers).merit >= fit_of(turn, product, hers).merit or "gentle" in subjects
    if may_do and lean <= 0 < lean_of(rival, sensed) and "不过" not in finding(rival, sensed[0]):
        why = why or finding(rival, sensed[0]).removeprefix(f"{sensed[0].verdicts[1]}，")
    return (rival, f"{priced_name(turn, rival)}更对路：{why}") if why else None


def _cheaper(turn: Turn, product: Product) -> Product | None:
    """The one that fits her best and does the same, and of those the cheapest."""
    slots, rivals = turn.state.sought_by(turn.slots), rivals_of(turn, product, turn.slots)
    cheaper = [each for each in rivals if price_fen(turn, each) < price_fen(turn, product)]
    cheaper.sort(key=lambda each: (not {*product.benefits[:1]} <= {*each.benefits}, price_fen(turn, each)))
    enough = fit_of(turn, product, slots).merit
    return max(cheaper, key=lambda each: min(fit_of(turn, each, slots).merit, enough), default=None)
