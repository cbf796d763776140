"""What a product's data says on each subject: the answer first, then what else is worth saying."""

import re

from daogou.catalog.colour import to_lab
from daogou.catalog.products import Product
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS
from daogou.conversation.taps import Detail
from daogou.display.facts import amount_in, facts_of, offered, sku_label
from daogou.display.text import yuan
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.lore import for_kind
from daogou.language.knowledge.steps import Step, usages
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Aspect, Subject, label_of
from daogou.resolver.products import skus_shown
from daogou.skills.consult import merits
from daogou.skills.consult.aspects import answer_to
from daogou.skills.consult.fit import fit_of, purposes, suitability
from daogou.skills.consult.pairs import actives_of, warning_between
from daogou.skills.consult.passages import review
from daogou.skills.context import Turn

_ASPECTS: dict[Subject, Aspect] = {"price": "price", "stock": "stock", "usage": "usage", "life": "shelf_life"}
_SPF = re.compile(r"SPF ?\d{1,3}\+?(?: ?PA\+{1,4})?", re.IGNORECASE)
_DEEPER, _LIGHTER = re.compile("深|晒黑|黑了"), re.compile("浅|白[一点了回]")
_ASKS_HOW = re.compile("成分|原理|靠|做到|(?:为[啥什]么?|凭).*(?:有[用效]|管用|能)")
_A_SHADE, _MOST_SHADES = 2, 3


def tellings(turn: Turn, product: Product, subject: Subject) -> list[str]:
    """Some may be empty. What is sensed rather than recorded is left to its own words."""
    text = turn.reading.text
    match subject:
        case "price" | "stock" | "usage" | "life":
            return [answer_to(turn, product, Detail(topic=_ASPECTS[subject]))]
        case "size" | "supply" | "unit":
            return [_sizes(turn, product, by_unit=subject == "unit")]
        case "ingredients":  # 那这个里面有没有 is of what she avoids.
            hers = {slot: value for slot, value in turn.slots.items() if slot == "avoid"}
            return [answer_to(turn, product, Detail(topic="ingredients", about=each)) for each in (hers, {})]
        case "sequence":
            return [_sequence(product)]
        case "effect" | "needed" | "who":
            return [merits.workings(turn, product) * bool(_ASKS_HOW.search(text)), *_effect(turn, product)]
        case "suits" if product.category != "lip" or not re.search("[黑黄白]|肤色", text):
            return [*suitability(turn, product, purposes(turn)), review(product), merits.pitch(product)]
        case "suits" | "colour":
            return _colours(turn, product)
        case "scent" if product.category == "perfume":
            return [merits.pitch(product), review(product)]
        case "spf" if stated := max(
            _SPF.findall(f"{product.name} {product.description}"), key=len, default=""
        ):
            return [f"{stated}，{'资料标注防水' if 'waterproof' in product.benefits else '没有写防水'}。"]
        case "pair":
            clash = warning_between(actives_of(product), actives_in(normalise(text)))
            return [
                clash or "一般都能搭，它不含视黄醇和酸类。" * ({"retinol", "acids"} <= set(product.free_of))
            ]
        case "reviews":
            return [review(product), merits.standing(product)]
        case "sales":
            return [merits.standing(product), review(product)]
        case "downside":
            return [review(product), merits.trade_offs(turn, product)]
        case "why":  # How cards are ordered is told only if she may be asking that.
            basis = merits.basis(turn, product) * bool(
                not text or "排" in text or (turn.state.stood_for and "为" in text)
            )
            return [
                merits.reasons_for(turn, product),
                merits.trade_offs(turn, product),
                basis,
                review(product),
            ]
        case "bias":
            return [merits.basis(turn, product), merits.worth(turn, product)[0]]
        case "trust":
            filing = product.filing_no and f"备案或注册编号：{product.filing_no}。"
            return [filing, merits.standing(product), "资料没有注明备案编号，可以问人工客服。" * (not filing)]
        case "worth":
            return ["".join(merits.worth(turn, product)), review(product)]
    return []


def _sizes(turn: Turn, product: Product, *, by_unit: bool) -> str:
    prices = {sku.size or product.size: sku.price_fen for sku in offered(turn.catalog, product)[::-1]}
    said = []
    for size, fen in sorted(prices.items(), key=lambda offer: offer[1]):
        amount, unit = amount_in(size)
        said.append(
            f"{size} {yuan(fen)}" + (f"，合{fen / 100 / amount:.1f}元/{unit}" if amount and by_unit else "")
        )
    lead = "" if by_unit else "只有一种规格，" if len(prices) == 1 else f"有{len(prices)}种规格，"
    return f"{lead}{'；'.join(said)}。" * all(prices)


def _sequence(product: Product) -> str:
    if not (own := usages().get(product.category)):
        return ""
    basics = [(each.order, Step(kind).label) for kind, each in usages().items() if each.basic_to]
    before = [f"{label}之后" for order, label in basics if order < own.order][-1:]
    return f"用在{'、'.join(before + [f'{label}之前' for order, label in basics if order > own.order][:1])}。"


def _effect(turn: Turn, product: Product) -> list[str]:
    aims = {
        slot: value
        for slot, value in (turn.slots | purposes(turn)).items()
        if slot in ("concerns", "benefits")
    }
    fit, claimed = fit_of(turn, product, aims), facts_of(turn.catalog, product)["功效"]
    unclaimed = "、".join([*fit.open, *fit.doubted])
    pitch = merits.pitch(
        product, f"方向对得上，{fit.evidence}" if fit.evidence else claimed and f"资料标注{claimed}"
    )
    return [f"它没有写针对{unclaimed}。" * bool(unclaimed) + pitch, review(product)]


def _colours(turn: Turn, product: Product) -> list[str]:
    """深一号 is of the shade that she wears, along its own undertone where the range has one."""
    text, skus = turn.reading.text, [sku for sku in offered(turn.catalog, product) if sku.color]
    hers = next(
        (sku for sku in product.skus if sku.id == turn.state.picks.get(product.id) and sku.color), None
    )
    if hers and (_DEEPER.search(text) or _LIGHTER.search(text)):
        sign, way = (1, "深") if _DEEPER.search(text) else (-1, "浅")
        gaps = [(sku, sign * (to_lab(hers.color).lightness - to_lab(sku.color).lightness)) for sku in skus]
        steps = [
            (sku.undertone != hers.undertone, gap, sku_label(sku)) for sku, gap in gaps if gap > _A_SHADE
        ]
        return [f"比您的{sku_label(hers)}{way}一档的{f'是{min(steps)[-1]}' if steps else '没有现货'}。"]
    lore, kinds = for_kind("小麦色", "lip"), {True: list[str](), False: list[str]()}
    for sku in (sku for sku in skus_shown(turn.catalog, turn.state, product) if sku.lip_color):
        colour = label_of("lip_color", sku.lip_color)
        is_safe = sku.lip_color in SAFE_LIP_COLOURS or bool(lore and colour.startswith(lore.hints))
        kinds[is_safe].append(f"{sku_label(sku)}（{colour}）")
    verdicts = {True: "不挑人，肤色偏黄偏深也好涂", False: "比较挑肤色"}
    said = [f"{'、'.join(some[:_MOST_SHADES])}{verdicts[key]}。" for key, some in kinds.items() if some]
    shades = answer_to(turn, product, Detail(topic="shades")) * any(sku.shade for sku in product.skus)
    return [shades, *said] if re.search("有|几个", text) else [*said, shades]
