"""A consultant's questions of a product: will it sting, is it worth it, do I need it at all.

Each answer is what its data says, then what its own sentences say. What holds for its kind comes apart.
"""

import re
from collections.abc import Callable, Sequence

from daogou.catalog.colour import to_lab
from daogou.catalog.products import Product, Sku
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS
from daogou.catalog.search.needs import SHADED_BASE
from daogou.catalog.search.ranking import lore_stated
from daogou.conversation.taps import Detail
from daogou.display.facts import description_of, facts_of, offered, sku_label
from daogou.display.text import polish, yuan
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.lore import for_kind
from daogou.language.knowledge.notes import note_on
from daogou.language.knowledge.steps import Step, usages
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import SUBJECTS, Aspect, Slots, Subject, label_of
from daogou.resolver.products import price_shown_fen
from daogou.skills.consult.aspects import answer_to, options_asked
from daogou.skills.consult.fit import Fit, fit_of
from daogou.skills.consult.pairs import actives_of, warning_between
from daogou.skills.consult.passages import passages
from daogou.skills.consult.reasons import WORTH_A_WARNING, basis, reasons_for, trade_offs
from daogou.skills.context import Turn

Telling = Callable[[Turn, Product], str]

_SPF = re.compile(r"SPF ?\d{1,3}\+?(?: ?PA\+{1,4})?", re.IGNORECASE)
_DEEPER, _LIGHTER = re.compile("深|晒黑|黑了"), re.compile("浅|白[一点了回]")
_ON_HER_SKIN = re.compile("显[白黑]|黄皮|黑皮|肤色|[比偏].?[黑黄]")
_LONGEST_REVIEW, _A_SHADE = 60, 2
# The note is the whole answer, so nothing is amiss if the product's data is silent.
_OF_ITS_KIND: tuple[Subject, ...] = ("wait", "who", "needed", "rebound", "gifting", "pair", "remove")
_OF_HER_SKIN = {"skin_type", "sensitive"}
_NOT_PURPOSES = ("category", "subtype", "group", "gift", "brands", "price_min", "price_max", "order")


def purposes(turn: Turn) -> Slots:
    """What she asks whether it will do for: what she has just said, or else all that she has."""
    raised = turn.reading.acts[0].mentioned | turn.reading.wants.stated
    now = {slot: value for slot, value in raised.items() if slot not in _NOT_PURPOSES}
    return now or {slot: value for slot, value in turn.slots.items() if slot not in _NOT_PURPOSES}


def told_of(turn: Turn, product: Product, question: Detail) -> str:
    """All that its data says to the question."""
    is_of_a_fact = question.topic or question.about.keys() & {"avoid", "keywords"}
    is_plain = is_of_a_fact or not question.subjects or options_asked(turn, product, question)
    plain = answer_to(turn, product, question) if is_plain else ""
    if not plain and question.about.keys() & _OF_HER_SKIN and "suits" not in question.subjects:
        plain = answer_to(turn, product, question.but(topic="suitability"))
    return _once_each(plain + told_on(turn, product, question.subjects))


def told_on(turn: Turn, product: Product, subjects: Sequence[Subject]) -> str:
    return _once_each("".join(_on(turn, product, subject) for subject in subjects))


def _once_each(sentences: str) -> str:
    return "".join(dict.fromkeys(re.findall("[^。]+。?", sentences)))


def notes_on(turn: Turn, products: Sequence[Product], subjects: Sequence[Subject]) -> str:
    """Once, however many of them it holds for."""
    actives = [active for product in products for active in actives_of(product)]
    return notes_for(turn, subjects, products[0].category, actives)


def notes_for(turn: Turn, subjects: Sequence[Subject], category: str, actives: Sequence[str]) -> str:
    """Whether something works depends on her trouble more than on the product."""
    notes = [note_on(subject, category, actives) for subject in subjects]
    if "effect" in subjects:
        notes += [lore.advice for lore in lore_stated(turn.slots, "concerns")[:1]]
    return "".join(dict.fromkeys(notes))


def _on(turn: Turn, product: Product, subject: Subject) -> str:
    said = _TELLINGS.get(subject, _nothing)(turn, product) + passages(product, subject)
    return said or f"资料没有注明{SUBJECTS[subject]}这一点。" * (subject not in _OF_ITS_KIND)


def _nothing(_turn: Turn, _product: Product) -> str:
    return ""


def _aspect(topic: Aspect) -> Telling:
    return lambda turn, product: answer_to(turn, product, Detail(topic=topic))


def _facts(*labels: str, benefits: Sequence[str] = ()) -> Telling:
    def tell(turn: Turn, product: Product) -> str:
        facts = facts_of(turn.catalog, product)
        said = [facts[label] for label in labels if facts[label]]
        said += [label_of("benefits", each) for each in benefits if each in product.benefits]
        return f"资料标注{'、'.join(said)}。" * bool(said)

    return tell


def _unit(turn: Turn, product: Product) -> str:
    facts = facts_of(turn.catalog, product)
    return (
        "，".join(filter(None, (facts["价格"], facts["规格"], facts["单价"] and f"合{facts['单价']}"))) + "。"
    )


def _size(turn: Turn, product: Product) -> str:
    prices = {sku.size or product.size: sku.price_fen for sku in offered(turn.catalog, product)}
    if not all(prices):
        return ""
    sizes = "、".join(f"{size} {yuan(fen)}" for size, fen in prices.items())
    return f"规格：{sizes}{'，只有这一种' * (len(prices) == 1)}。"


def _sequence(_turn: Turn, product: Product) -> str:
    if not (own := usages().get(product.category)):
        return ""
    basics = [(each.order, Step(kind).label) for kind, each in usages().items() if each.basic_to]
    before = [f"{label}之后" for order, label in basics if order < own.order][-1:]
    after = [f"{label}之前" for order, label in basics if order > own.order][:1]
    return f"用在{'、'.join(before + after)}。"


def _effect(turn: Turn, product: Product) -> str:
    claimed = _facts("功效")(turn, product) + f"{description_of(product)}。" * bool(product.description)
    aims = {slot: value for slot, value in purposes(turn).items() if slot in ("concerns", "benefits")}
    unclaimed = fit_of(turn, product, aims).open
    return claimed + f"它没有写针对{'、'.join(unclaimed)}。" * bool(unclaimed)


def _suits(turn: Turn, product: Product) -> str:
    fit = fit_of(turn, product, purposes(turn))
    facts = facts_of(turn.catalog, product)
    general = f"资料标注适合{facts['适合']}。" * bool(facts["适合"]) + _facts("质地")(turn, product)
    if not (fit.backed or fit.doubted or fit.broken or fit.open):
        silent = "资料没有注明适用肤质。" * bool(purposes(turn).keys() & _OF_HER_SKIN and not facts["适合"])
        return silent + general + f"{description_of(product)}。" * bool(product.description)
    return verdict_on(fit) + general * (not fit.backed or bool(fit.broken))


def verdict_on(fit: Fit) -> str:
    if fit.broken:
        return f"不太合适，不符合“{'、'.join(fit.broken)}”。"
    doubts = "".join(f"{doubt}，未必适合{need}。" for need, doubt in fit.doubted.items())
    backed = f"符合“{'、'.join(fit.backed)}”：{'，'.join(fit.grounds)}。" * bool(fit.backed)
    return doubts + backed + f"资料没有注明是否符合“{'、'.join(fit.open)}”。" * bool(fit.open)


def _who(_turn: Turn, product: Product) -> str:
    return "是男士款。" if "men" in product.traits else "没有限定性别。"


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
    marked = {True: "资料标注敏感肌可用", False: "资料标注不适合敏感肌", None: ""}[product.sensitive]
    said = "；".join(filter(None, (marked, _contents(product, WORTH_A_WARNING))))
    return f"{said}。" * bool(said)


def _scent(_turn: Turn, product: Product) -> str:
    if product.category == "perfume":
        return f"商家说：{description_of(product)}。" * bool(product.description)
    return f"{contents}。" if (contents := _contents(product, ["fragrance"])) else ""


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
    if hers and hers.lip_color and _ON_HER_SKIN.search(turn.reading.text):
        return _flatters(hers)
    if not (hers and step and product.category in (*SHADED_BASE, "lip")):
        return answer_to(turn, product, Detail(topic="shades"))
    sign, way = (1, "深") if _DEEPER.search(turn.reading.text) else (-1, "浅")
    gaps = {
        sku_label(sku): (sku.undertone != hers.undertone, gap)
        for sku in offered(turn.catalog, product)
        if sku.color
        and (gap := sign * (to_lab(hers.color).lightness - to_lab(sku.color).lightness)) > _A_SHADE
    }
    nearest = min(gaps, key=gaps.__getitem__, default="")
    return f"比您的{sku_label(hers)}{way}一档的{f'是{nearest}' if nearest else '没有现货'}。"


def _flatters(sku: Sku) -> str:
    colour, lore = label_of("lip_color", sku.lip_color), for_kind("小麦色", "lip")
    is_safe = sku.lip_color in SAFE_LIP_COLOURS or (lore and colour.startswith(lore.hints))
    return f"{sku_label(sku)}是{colour}，{'肤色偏黄偏深也好涂' if is_safe else '比较挑肤色'}。"


def _pair(turn: Turn, product: Product) -> str:
    actives, hers = actives_of(product), actives_in(normalise(turn.reading.text))
    return f"含{'、'.join(actives[:3])}。{warning_between(actives, hers)}" if actives else ""


def _standing(_turn: Turn, product: Product) -> str:
    said = [f"已售{product.sales}件"] * bool(product.sales) + [f"评分{product.rating or 0:g}"] * bool(
        product.rating
    )
    return f"{'，'.join(said)}。" * bool(said)


def _review(_turn: Turn, product: Product) -> str:
    return f"买家评价：{polish(product.review_summary, _LONGEST_REVIEW)}" * bool(product.review_summary)


def _bias(turn: Turn, product: Product) -> str:
    shown = filter(None, map(turn.catalog.listed, turn.state.shown))
    prices = "、".join(yuan(price_shown_fen(turn.catalog, turn.state, each)) for each in shown)
    in_order = f"这几款依次是{prices}。" * (len(turn.state.shown) > 1)
    return f"{reasons_for(turn, product)}{basis(turn, product)}{in_order}"


def _trust(_turn: Turn, product: Product) -> str:
    return f"备案或注册编号：{product.filing_no}。" if product.filing_no else "资料里没有填备案编号。"


def _all(*tellings: Telling) -> Telling:
    return lambda turn, product: "".join(tell(turn, product) for tell in tellings)


_TELLINGS: dict[Subject, Telling] = {
    "price": _aspect("price"),
    "stock": _aspect("stock"),
    "usage": _aspect("usage"),
    "life": _aspect("shelf_life"),
    "ingredients": _aspect("ingredients"),
    "colour": _colour,
    "unit": _unit,
    "size": _size,
    "supply": _size,
    "sequence": _sequence,
    "effect": _effect,
    "wait": _facts("功效"),
    "suits": _suits,
    "who": _who,
    "pregnant": _pregnant,
    "gentle": _gentle,
    "clog": _facts("质地", benefits=["acne", "oil_control"]),
    "feel": _facts("质地", "妆效", benefits=["hydrating", "oil_control"]),
    "scent": _scent,
    "wear": _facts(benefits=["long_wear", "waterproof"]),
    "cover": _facts("遮瑕度"),
    "remove": _facts(benefits=["waterproof"]),
    "spf": _spf,
    "pair": _pair,
    "reviews": _all(_standing, _review),
    "sales": _all(_standing, _review),
    "downside": _all(trade_offs, _review),
    "why": reasons_for,
    "bias": _bias,
    "trust": _all(_standing, _trust),
    "worth": _all(_unit, _effect, _review),
    "needed": _effect,
}
