"""A consultant's questions of a product: will it sting, is it worth it, do I need it at all.

An answer is a verdict, then the product's data and own words for it. What holds for its kind comes apart.
"""

import re
from collections.abc import Callable, Sequence
from functools import partial

from daogou.catalog.colour import to_lab
from daogou.catalog.products import Product, Sku
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS
from daogou.catalog.search.hearsay import remark_holding
from daogou.catalog.search.needs import SHADED_BASE
from daogou.conversation.taps import Detail
from daogou.display.facts import amount_in, facts_of, offered, sku_label
from daogou.display.text import yuan
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.lore import for_kind
from daogou.language.knowledge.notes import note_on
from daogou.language.knowledge.steps import Step, usages
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import SUBJECTS, Aspect, Slots, Subject, label_of
from daogou.resolver.products import skus_shown
from daogou.skills.consult import merits
from daogou.skills.consult.asked import Asked, asked_of, conditions
from daogou.skills.consult.aspects import answer_to, options_asked
from daogou.skills.consult.fit import fit_of
from daogou.skills.consult.pairs import actives_of, warning_between
from daogou.skills.consult.passages import finding
from daogou.skills.context import Turn

Telling = Callable[[Turn, Product], str]

_SPF = re.compile(r"SPF ?\d{1,3}\+?(?: ?PA\+{1,4})?", re.IGNORECASE)
_LABELLED = re.compile("(?:用法|价格|成分|保质期|规格|功效|评价)：")
_DEEPER, _LIGHTER = re.compile("深|晒黑|黑了"), re.compile("浅|白[一点了回]")
_A_SHADE, _MOST_SHADES = 2, 3
# The note is the answer: it comes first, and nothing is amiss if the product's data is silent.
_OF_ITS_KIND: tuple[Subject, ...] = ("wait", "who", "needed", "rebound", "gifting", "pair", "supply")
_OPEN_ENDED = frozenset(("why", "downside", "suits", "feel", "ingredients", "scent", "cover"))
_OF_HER_SKIN, _AIMS = {"skin_type", "sensitive"}, ("concerns", "benefits")
_NOT_PURPOSES = ("category", "subtype", "group", "gift", "brands", "price_min", "price_max", "order")


def purposes(turn: Turn) -> Slots:
    """What she asks whether it will do for: what she has just said, or else all that she has."""
    raised = turn.reading.acts[0].mentioned | turn.reading.wants.stated
    now = {slot: value for slot, value in raised.items() if slot not in _NOT_PURPOSES}
    return now or {slot: value for slot, value in turn.slots.items() if slot not in _NOT_PURPOSES}


def counsel(turn: Turn, product: Product, question: Detail, name: str) -> str:
    """The whole reply on one product, which goes by `name`."""
    asked, told = asked_of(turn, product, question.subjects), told_of(turn, product, question)
    is_tipped = bool(asked.tip and asked.tip.answer)
    last = "".join(each["message"] for each in turn.history[-1:] if turn.state.focus == product.id)
    notes, told = notes_on(turn, [product], question.subjects), _unsaid(told, last) if is_tipped else told
    # What holds for its kind is the answer where its data has none.
    is_silent = "没有注明" in told.partition("。")[0]
    own = f"{name}{'的' if _LABELLED.match(told) else '：'}{told}" * bool(told)
    if is_tipped or is_silent or set(asked.subjects[:1]).intersection(_OF_ITS_KIND):
        said = notes + own or f"{name}。"
    else:
        said = (own or f"{name}。") + notes * (notes not in last)
    is_repeated = asked.subjects and told in last and notes in last and turn.reading.text
    return said + "资料上就这些，还不放心可以问人工客服。" * bool(is_repeated and last)


def told_of(turn: Turn, product: Product, question: Detail) -> str:
    """All that its data says to the question."""
    asked = asked_of(turn, product, question.subjects)
    is_open = not (asked.subjects or asked.qualities or asked.tip)
    is_listed = question.topic == "ingredients" and asked.subjects  # The list alone would drown the rest.
    is_of_a_fact = (question.topic and not (asked.tip or is_listed)) or question.about.keys() & {
        "avoid",
        "keywords",
    }
    is_plain = is_of_a_fact or is_open or options_asked(turn, product, question)
    plain = answer_to(turn, product, question) if is_plain else ""
    is_told = plain or asked.tip or {"suits", "effect", "gentle"}.intersection(asked.subjects)
    if question.about.keys() & _OF_HER_SKIN and not is_told:
        plain = answer_to(turn, product, question.but(topic="suitability"))
    return _unsaid(plain + told_on(turn, product, question.subjects))


def told_on(turn: Turn, product: Product, subjects: Sequence[Subject]) -> str:
    asked = asked_of(turn, product, subjects)
    told = {each: _TELLINGS[each](turn, product) for each in asked.subjects if each in _TELLINGS}
    found = {each.name: finding(product, each) for each in asked.qualities if each.verdicts[1]}
    said = told.pop("suits", "") + "".join(
        words or f"{name}，资料没有注明。" for name, words in found.items()
    )
    said += "".join([*told.values(), *(finding(product, q) for q in asked.qualities if q.name not in found)])
    if subjects and not asked.tip and (remark := remark_holding(product, turn.reading.leftovers)):
        said += f"{remark.source}说“{remark.words}”。"
    said = said or _for_want_of_data(product, asked)
    # Half of a review may mislead, and the other half may be what she meant.
    return _unsaid(said + merits.review(product) * bool(found or "买家说" in said))


def _for_want_of_data(product: Product, asked: Asked) -> str:
    if not asked.subjects and (asked.tip or not asked.qualities):
        return ""
    what = asked.qualities[0].name if asked.qualities else SUBJECTS[asked.subjects[0]]
    is_amiss = not (asked.tip or set(asked.subjects).intersection(_OF_ITS_KIND))
    return f"{what}，资料没有注明。" * is_amiss + (merits.review(product) or merits.described(product))


def _unsaid(sentences: str, before: str = "") -> str:
    """Several subjects often call for the same review or claim."""
    kept = ""
    for sentence in re.findall("[^。]+。?", sentences):
        clauses = re.split("[，；。“”]|[买商]家说", sentence)
        new = [clause for clause in clauses if clause not in before + kept]
        if new and re.fullmatch("买家说“[^”]+”。", sentence) and (quoted := re.search("买家说“[^”]+", kept)):
            rest = [part for part in sentence[4:-2].split("；") if part not in kept]
            kept = kept[: quoted.end()] + "".join(f"；{part}" for part in rest) + kept[quoted.end() :]
        elif new:
            kept += sentence
    return kept


def notes_on(turn: Turn, products: Sequence[Product], subjects: Sequence[Subject]) -> str:
    """The one that her words call for, however many of the products it holds for."""
    asked = asked_of(turn, products[0], subjects)
    held = [each for product in products for each in conditions(turn, product)]
    if asked.tip and (tip := asked.tip.answer):
        how_long = note_on("wait", products[0].category, held) * ("wait" in asked.subjects)
        return tip.replace("{退换}", _returns(turn) if "{" in tip else "") + how_long
    advice = {each.subject: each.advice for each in asked.qualities if each.verdicts[1]}
    subjects = sorted([*advice, *asked.subjects], key=lambda each: each not in _OF_ITS_KIND)
    # With words of hers unread, what its kind can and cannot do is the likeliest to meet them.
    if turn.reading.leftovers and _OPEN_ENDED.intersection(subjects):
        subjects.append("effect")
    notes = (advice.get(each) or note_on(each, products[0].category, held) for each in subjects)
    return next(filter(None, notes), "")


def notes_for(turn: Turn, subjects: Sequence[Subject], category: str, actives: Sequence[str]) -> str:
    """With no product in view."""
    held = [*actives, *turn.slots.get("concerns", ())]
    return "".join(dict.fromkeys(note_on(subject, category, held) for subject in subjects))


def _returns(turn: Turn) -> str:
    from daogou.orders.policies import corrected, returns_in_words  # Few questions pay for it.

    content = turn.catalog.content
    written = next((entry.answer for entry in content.faqs if entry.topic == "returns"), "")
    first = corrected(content, written, online=turn.takes_wechat_pay).partition("。")[0]
    return f"{first}。" if first else returns_in_words(content, only_if_set=False)


def _aspect(topic: Aspect) -> Telling:
    return lambda turn, product: answer_to(turn, product, Detail(topic=topic))


def _own(*tellings: Callable[[Product], str]) -> Telling:
    return lambda _turn, product: "".join(tell(product) for tell in tellings)


def _sizes(turn: Turn, product: Product, *, by_unit: bool = False) -> str:
    prices = {sku.size or product.size: sku.price_fen for sku in offered(turn.catalog, product)[::-1]}
    said = []
    for size, fen in sorted(prices.items(), key=lambda offer: offer[1]):
        amount, unit = amount_in(size)
        said.append(
            f"{size} {yuan(fen)}" + (f"，合{fen / 100 / amount:.1f}元/{unit}" if amount and by_unit else "")
        )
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
    aims, suited = purposes(turn), facts_of(turn.catalog, product)["适合"]
    fit, general = (
        fit_of(turn, product, aims),
        f"资料标注适合{suited}。" if suited else "资料没有注明适用肤质。",
    )
    general *= bool(aims.keys() & _OF_HER_SKIN or (suited and not aims))
    if fit.broken:
        return f"不太合适，不符合“{'、'.join(fit.broken)}”。{general}"
    doubts = "".join(f"{doubt}，未必适合{need}。" for need, doubt in fit.doubted.items())
    backed = f"{'可以，' * (not doubts)}符合“{'、'.join(fit.backed)}”，{fit.evidence}。" * bool(fit.backed)
    unknown = f"资料没有注明是否符合“{'、'.join(fit.open)}”。" * bool(fit.open)
    return (
        doubts
        + backed
        + unknown
        + (general + merits.described(product)) * (not backed)
        + merits.review(product)
    )


def _who(turn: Turn, product: Product) -> str:
    return ("是男士款。" if "men" in product.traits else "没有限定年龄和性别。") + (
        _colour if product.category == "lip" else _effect
    )(turn, product)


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
    hers = (
        answer_to(turn, product, Detail(about={"avoid": turn.slots["avoid"]}))
        if "avoid" in turn.slots
        else ""
    )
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
    return f"含{'、'.join(actives[:3])}。{warning_between(actives, hers)}" if actives else ""


def _why(turn: Turn, product: Product) -> str:
    """How cards are ordered is told only if she may be asking that."""
    text = turn.reading.text
    is_of_rank = not text or "排" in text or (turn.state.stand_in and turn.reading.acts[0].topic == "why")
    said = merits.reasons_for(turn, product) + merits.trade_offs(turn, product)
    return said + merits.basis(turn, product) * bool(is_of_rank)


def _downside(turn: Turn, product: Product) -> str:
    fit = fit_of(turn, product, turn.slots)
    met = "按资料，没有不合您条件的地方。" * bool(fit.backed and not (fit.broken or fit.doubted or fit.open))
    return merits.review(product) + merits.trade_offs(turn, product) + met


def _trust(_turn: Turn, product: Product) -> str:
    filing = (
        f"备案或注册编号：{product.filing_no}。"
        if product.filing_no
        else "资料没有注明备案编号，可以问人工客服。"
    )
    return filing + merits.standing(product)


def _all(*tellings: Telling) -> Telling:
    return lambda turn, product: "".join(tell(turn, product) for tell in tellings)


_TELLINGS: dict[Subject, Telling] = {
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
