"""What a product's data says on each subject: the answer first, then what else is worth saying."""

import re

from daogou.catalog.products import Product
from daogou.catalog.search.gifts import SAFE_LIP_COLOURS
from daogou.conversation.taps import Detail
from daogou.display.facts import facts_of, offered, sku_label
from daogou.language.counter.terms import Terms
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.notes import note_on
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import Aspect, Subject, only
from daogou.resolver.products import skus_shown
from daogou.skills.consult import merits
from daogou.skills.consult.aspects import answer_to, sizes
from daogou.skills.consult.fit import fit_of, purposes, suitability
from daogou.skills.consult.other_shades import a_step_from, shade_label
from daogou.skills.consult.pairs import actives_of, warning_between
from daogou.skills.consult.passages import review
from daogou.skills.context import Turn

_ASPECTS: dict[Subject, Aspect] = {"price": "price", "stock": "stock", "usage": "usage", "life": "shelf_life"}
_SPF = re.compile(r"SPF ?\d{1,3}\+?(?: ?PA\+{1,4})?", re.IGNORECASE)
_ASKS_HOW = re.compile("成分|原理|靠|做到|(?:为[啥什]么?|凭).*(?:有[用效]|管用|能)")


def tellings(turn: Turn, product: Product, subject: Subject) -> list[str]:
    """Some may be empty. What is sensed rather than recorded is left to its own words."""
    text, reviewed, pitch = turn.reading.text, review(product), merits.pitch(product)
    match subject:
        case "price" | "stock" | "usage" | "life":
            return [answer_to(turn, product, Detail(topic=_ASPECTS[subject]))]
        case "size" | "supply" | "unit":
            return [sizes(turn, product, by_unit=subject == "unit")]
        case "ingredients":  # 那这个里面有没有 is of what she avoids.
            hers = only(turn.slots, "avoid") if re.search("[有含]", text) else {}
            return [answer_to(turn, product, Detail(topic="ingredients", about=hers))]
        case "effect" | "needed" | "who":
            return [merits.workings(product) * bool(_ASKS_HOW.search(text)), _effect(turn, product), reviewed]
        case "suits" if product.category != "lip" or not re.search("[黑黄白]|肤色", text):
            return [*suitability(turn, product, purposes(turn)), reviewed, pitch]
        case "suits" | "colour":
            return _colours(turn, product)
        case "spf":
            stated = max(_SPF.findall(f"{product.name} {product.description}"), key=len, default="")
            return [stated and stated + ("，防水。" if "waterproof" in product.benefits else "，没写防水。")]
        case "pair":
            clash = warning_between(actives_of(product), actives_in(normalise(text)))
            return [clash or "不含视黄醇和酸类，好搭配。" * ({"retinol", "acids"} <= {*product.free_of})]
        case "why":  # How cards are ordered is told only if she may be asking that.
            basis = merits.basis(turn, product) * (not text or "排" in text)
            return [merits.reasons_for(turn, product), merits.trade_offs(turn, product), basis, reviewed]
        case "downside":
            return [reviewed + merits.trade_offs(turn, product)]
        case "bias" | "worth":
            verdict, gap = merits.worth(turn, product)
            return [merits.basis(turn, product) if subject == "bias" else verdict + gap, verdict, reviewed]
    standing = merits.standing(product)
    filing = f"备案或注册编号：{product.filing_no}。" if product.filing_no else "资料没有注明备案编号。"
    own = {"reviews": [reviewed, standing], "sales": [standing, reviewed], "trust": [filing, standing]}
    own |= {"feel": [reviewed, pitch], "scent": [pitch, reviewed] * (product.category == "perfume")}
    return own.get(subject) or [note_on(subject, product.category) * (subject == "sequence")]


def _effect(turn: Turn, product: Product) -> str:
    fit = fit_of(turn, product, only(turn.slots | purposes(turn), "concerns", "benefits"))
    claimed, unclaimed = facts_of(turn.catalog, product)["功效"], "、".join([*fit.open, *fit.doubted])
    grounds = f"方向对得上，{fit.evidence}" if fit.backed else claimed and f"资料标注{claimed}"
    return f"它没有写针对{unclaimed}。" * bool(unclaimed and not fit.backed) + merits.pitch(product, grounds)


def _colours(turn: Turn, product: Product) -> list[str]:
    """深一号 is of the shade that she wears."""
    hers = next((sku for sku in product.skus if sku.id == turn.state.picks.get(product.id)), None)
    if hers and (step := Terms(turn.reading.text).shade_step):
        nearest = (f"是{sku_label(sku)}" for sku in a_step_from(turn, hers, offered(turn.catalog, product)))
        return [f"比您的{sku_label(hers)}{'深' if step > 0 else '浅'}一档的{next(nearest, '没有现货')}。"]
    skus = [sku for sku in skus_shown(turn.catalog, turn.state, product) if sku.lip_color]
    safe = [sku for colour in SAFE_LIP_COLOURS for sku in skus if sku.lip_color == colour]
    verdict = "不挑人，肤色偏黄偏深也好涂。" if safe else "比较挑肤色。" * bool(skus)
    shades = answer_to(turn, product, Detail(topic="shades")) * any(sku.shade for sku in product.skus)
    said = ["、".join(map(shade_label, (safe or skus)[:2])) + verdict, shades]
    return said[::-1] if "有" in turn.reading.text else said
