"""What a product's data says on each subject: a verdict where it allows one, then the grounds."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from daogou.catalog.colour import to_lab
from daogou.catalog.products import Product, Sku
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS
from daogou.catalog.search.needs import SHADED_BASE
from daogou.conversation.taps import Detail
from daogou.display.facts import amount_in, facts_of, offered, sku_label
from daogou.display.text import yuan
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.lore import for_kind
from daogou.language.knowledge.steps import Step, usages
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Aspect, Slots, Subject, label_of
from daogou.resolver.products import skus_shown
from daogou.skills.consult import merits
from daogou.skills.consult.aspects import answer_to
from daogou.skills.consult.fit import fit_of
from daogou.skills.consult.pairs import actives_of, warning_between
from daogou.skills.context import Turn

Telling = Callable[[Turn, Product], str]

_SPF = re.compile(r"SPF ?\d{1,3}\+?(?: ?PA\+{1,4})?", re.IGNORECASE)
_DEEPER, _LIGHTER = re.compile("深|晒黑|黑了"), re.compile("浅|白[一点了回]")
_OF_HER_COLOUR = re.compile("[黑黄白]|肤色")
_A_SHADE, _MOST_SHADES = 2, 3
HER_SKIN, _AIMS = {"skin_type", "sensitive"}, ("concerns", "benefits")
_NOT_PURPOSES = ("category", "subtype", "group", "gift", "brands", "price_min", "price_max", "order")


def purposes(turn: Turn) -> Slots:
    """What she asks whether it will do for: what she has just said, or else all that she has."""
    raised = turn.reading.acts[0].mentioned | turn.reading.wants.stated
    now = {slot: value for slot, value in raised.items() if slot not in _NOT_PURPOSES}
    return now or {slot: value for slot, value in turn.slots.items() if slot not in _NOT_PURPOSES}


def _aspect(topic: Aspect) -> Telling:
    return lambda turn, product: answer_to(turn, product, Detail(topic=topic))


def _own(*tellings: Callable[[Product], str]) -> Telling:
    return lambda _turn, product: "".join(tell(product) for tell in tellings)


def _sizes(turn: Turn, product: Product, *, by_unit: bool = False) -> str:
    prices = {sku.size or product.size: sku.price_fen for sku in offered(turn.catalog, product)[::-1]}
    said = []
    for size, fen in sorted(prices.items(), key=lambda offer: offer[1]):
        amount, unit = amount_in(size)
        each = f"，合{fen / 100 / amount:.1f}元/{unit}" if amount and by_unit else ""
        said.append(f"{size} {yuan(fen)}{each}")
    lead = "" if by_unit else "只有一种规格，" if len(prices) == 1 else f"有{len(prices)}种规格，"
    return f"{lead}{'；'.join(said)}。" * all(prices)


def _sequence(_turn: Turn, product: Product) -> str:
    if not (own := usages().get(product.category)):
        return ""
    basics = [(each.order, Step(kind).label) for kind, each in usages().items() if each.basic_to]
    before = [f"{label}之后" for order, label in basics if order < own.order][-1:]
    after = [f"{label}之前" for order, label in basics if order > own.order][:1]
    return f"用在{'、'.join(before + after)}。"


def _effect(turn: Turn, product: Product) -> str:
    aims = {slot: value for slot, value in (turn.slots | purposes(turn)).items() if slot in _AIMS}
    fit, claimed = fit_of(turn, product, aims), facts_of(turn.catalog, product)["功效"]
    said = f"{'方向对得上，' * bool(fit.backed)}资料标注{claimed}。" * bool(claimed)
    if unclaimed := [*fit.open, *fit.doubted]:
        said += f"它没有写针对{'、'.join(unclaimed)}。"
    return said + merits.case_for(turn, product)


def _suits(turn: Turn, product: Product) -> str:
    if product.category == "lip" and _OF_HER_COLOUR.search(turn.reading.text):
        return _colour(turn, product)
    aims, suited = purposes(turn), facts_of(turn.catalog, product)["适合"]
    fit, general = (
        fit_of(turn, product, aims),
        f"资料{f'标注适合{suited}' if suited else '没有注明适用肤质'}。",
    )
    general *= bool(aims.keys() & HER_SKIN or (suited and not aims))
    if fit.broken:
        return f"不太合适，不符合“{'、'.join(fit.broken)}”。{general}"
    doubts = "".join(f"{doubt}，未必适合{need}。" for need, doubt in fit.doubted.items())
    backed = f"{'可以，' * (not doubts)}符合“{'、'.join(fit.backed)}”，{fit.evidence}。" * bool(fit.backed)
    unknown = f"资料没有注明是否符合“{'、'.join(fit.open)}”。" * bool(fit.open)
    otherwise = (general + merits.described(product)) * (not backed)
    return doubts + backed + unknown + otherwise + merits.review(product)


def _who(turn: Turn, product: Product) -> str:
    more = _colour(turn, product) if product.category == "lip" else _effect(turn, product)
    return ("是男士款。" if "men" in product.traits else "没有限定年龄和性别。") + more


def _strength(_turn: Turn, product: Product) -> str:
    return "资料没有注明具体浓度。" * ("%" not in product.name + product.description)


def _contents(product: Product, names: Sequence[str]) -> str:
    held, lacked = (
        "、".join(label_of("avoid", name) for name in names if name in known)
        for known in (product.contains, product.free_of)
    )
    return "，".join(filter(None, (held and f"含{held}", lacked and f"不含{lacked}")))


def _pregnant(_turn: Turn, product: Product) -> str:
    contents = _contents(product, ("retinol", "acids"))
    is_unwise = not {"retinol", "acids"}.isdisjoint(product.contains)
    return f"{contents}{'，不建议用' * is_unwise}。" if contents else ""


def _gentle(_turn: Turn, product: Product) -> str:
    marked = {True: "比较温和，资料标注敏感肌可用", False: "偏刺激，资料标注不适合敏感肌", None: ""}
    held = [name for name in merits.WORTH_A_WARNING if name in product.contains] or ["alcohol", "fragrance"]
    said = "，".join(filter(None, (marked[product.sensitive], _contents(product, held))))
    return f"{said}。" * bool(said)


def _scent(_turn: Turn, product: Product) -> str:
    if product.category == "perfume":
        return merits.described(product) + merits.review(product)
    return f"{contents}。" if (contents := _contents(product, ["fragrance"])) else ""


def _ingredients(turn: Turn, product: Product) -> str:
    """那这个里面有没有 is of what she avoids."""
    about = {"avoid": turn.slots.get("avoid")}
    hers = answer_to(turn, product, Detail(about=about)) if about["avoid"] else ""
    return hers + merits.workings(turn, product) + answer_to(turn, product, Detail(topic="ingredients"))


def _spf(_turn: Turn, product: Product) -> str:
    stated = max(_SPF.findall(f"{product.name} {product.description}"), key=len, default="")
    is_waterproof = "waterproof" in product.benefits
    return f"{stated}，{'资料标注防水' if is_waterproof else '没有写防水'}。" * bool(stated)


def _colour(turn: Turn, product: Product) -> str:
    """深一号 is of the shade that she wears, along its own undertone where the range has one."""
    hers = next(
        (sku for sku in product.skus if sku.id == turn.state.picks.get(product.id) and sku.color), None
    )
    step = _DEEPER.search(turn.reading.text) or _LIGHTER.search(turn.reading.text)
    if not (hers and step and product.category in (*SHADED_BASE, "lip")):
        skus = skus_shown(turn.catalog, turn.state, product)
        is_of_all = len(skus) < len(offered(turn.catalog, product)) or not any(s.lip_color for s in skus)
        shades = answer_to(turn, product, Detail(topic="shades")) * any(sku.shade for sku in skus)
        return _lip_colours(skus) + shades * is_of_all
    sign, way = (1, "深") if _DEEPER.search(turn.reading.text) else (-1, "浅")
    gaps = {
        sku_label(sku): (sku.undertone != hers.undertone, gap)
        for sku in offered(turn.catalog, product)
        if sku.color
        and (gap := sign * (to_lab(hers.color).lightness - to_lab(sku.color).lightness)) > _A_SHADE
    }
    nearest = min(gaps, key=gaps.__getitem__, default="")
    return f"比您的{sku_label(hers)}{way}一档的{f'是{nearest}' if nearest else '没有现货'}。"


def _lip_colours(skus: list[Sku]) -> str:
    lore, groups = for_kind("小麦色", "lip"), {True: list[str](), False: list[str]()}
    for sku in (sku for sku in skus if sku.lip_color):
        colour = label_of("lip_color", sku.lip_color)
        is_safe = sku.lip_color in SAFE_LIP_COLOURS or bool(lore and colour.startswith(lore.hints))
        groups[is_safe].append(f"{sku_label(sku)}是{colour}")
    verdicts = {True: "肤色偏黄偏深也好涂", False: "比较挑肤色"}
    safest = next((sku_label(sku) for each in SAFE_LIP_COLOURS for sku in skus if sku.lip_color == each), "")
    return f"拿不准就选{safest}。" * (len(skus) > 1 and bool(safest)) + "".join(
        f"{'、'.join(some[:_MOST_SHADES])}，{verdicts[key]}。" for key, some in groups.items() if some
    )


def _pair(turn: Turn, product: Product) -> str:
    actives, hers = actives_of(product), actives_in(normalise(turn.reading.text))
    is_mild = {"retinol", "acids"}.issubset(product.free_of)
    verdict = warning_between(actives, hers) or "一般都能搭，它不含视黄醇和酸类。" * is_mild
    return verdict + f"含{'、'.join(actives[:3])}。" * bool(actives)


def _why(turn: Turn, product: Product) -> str:
    """How cards are ordered is told only if she may be asking that."""
    text = turn.reading.text
    is_of_rank = not text or "排" in text or (turn.state.stand_in and turn.reading.acts[0].topic == "why")
    said = merits.reasons_for(turn, product) + merits.trade_offs(turn, product)
    return said + merits.basis(turn, product) * bool(is_of_rank)


def _downside(turn: Turn, product: Product) -> str:
    fit = fit_of(turn, product, turn.state.sought_by(turn.slots))
    met = "按资料，没有不合您条件的地方。" * bool(fit.backed and not (fit.broken or fit.doubted or fit.open))
    return merits.review(product) + merits.trade_offs(turn, product) + met


def _trust(_turn: Turn, product: Product) -> str:
    filing = product.filing_no and f"备案或注册编号：{product.filing_no}。"
    return (filing or "资料没有注明备案编号，可以问人工客服。") + merits.standing(product)


def _all(*tellings: Telling) -> Telling:
    return lambda turn, product: "".join(tell(turn, product) for tell in tellings)


TELLINGS: dict[Subject, Telling] = {
    "price": _aspect("price"),
    "stock": _aspect("stock"),
    "usage": _aspect("usage"),
    "life": _aspect("shelf_life"),
    "ingredients": _ingredients,
    "colour": _colour,
    "unit": partial(_sizes, by_unit=True),
    "size": _sizes,
    "supply": _sizes,
    "sequence": _sequence,
    "effect": _effect,
    "suits": _suits,
    "who": _who,
    "pregnant": _pregnant,
    "gentle": _gentle,
    "scent": _scent,
    "strength": _strength,
    "spf": _spf,
    "pair": _pair,
    "reviews": _own(merits.review, merits.standing),
    "sales": _own(merits.standing, merits.review),
    "downside": _downside,
    "why": _why,
    "bias": _all(merits.basis, merits.worth),
    "trust": _trust,
    "worth": _all(merits.worth, merits.case_for),
    "needed": _own(merits.described),
}
