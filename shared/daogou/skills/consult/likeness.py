"""What can be said of a substitute beside a product that the shop lacks, of which little is known."""

from daogou.catalog.products import Product
from daogou.language.knowledge.famous import famous_titled
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.vocabulary import Slots, label_of
from daogou.skills.consult.fit import Fit, fit_of
from daogou.skills.context import Turn

_MILD = "温和"
_NEVER_THE_SAME = {"perfume": "闻起来不会一样", "lip": "颜色不会完全一样", "blush": "颜色不会完全一样"}


def claimed_fit(turn: Turn, product: Product, asked: Slots) -> Fit:
    """What is made for sensitive skin is mild, but neither that nor an ingredient claims a benefit."""
    fit = fit_of(turn, product, asked)
    for label in (label_of("benefits", benefit) for benefit in asked.get("benefits", ())):
        if fit.backed.get(label, "").startswith(("成分表", "资料标注敏感肌")):
            del fit.backed[label]
            fit.open.append(label)
    if _MILD in fit.open and product.sensitive:
        fit.open.remove(_MILD)
        fit.backed[_MILD] = "资料标注敏感肌可用"
    return fit


def kinship(turn: Turn, ours: Product) -> int:
    """How much it shares. A quality counts for two details."""
    qualities, details, _ = _shared(turn, ours)
    return 2 * len(qualities) + len(details)


def in_common(turn: Turn, ours: Product) -> str:
    """What is alike, and what is not."""
    qualities, details, lacking = _shared(turn, ours)
    scents = [word for word in details if len(word) > 1 and ours.category == "perfume"]
    said = [f"相近的是{'、'.join(dict.fromkeys(qualities + scents))}"] * bool(qualities or scents)
    said += [f"那款主打的{'、'.join(lacking)}，这款没有写"] * bool(lacking)
    return "；".join(said) + "。" * bool(said)


def _shared(turn: Turn, ours: Product) -> tuple[list[str], list[str], list[str]]:
    """The qualities and the details that it has, and the qualities that it lacks."""
    if not (famous := famous_titled(turn.state.stood_for)):
        return [], [], []
    fit = claimed_fit(turn, ours, slots_labelled(famous.qualities))
    details = [word for word in famous.details if word in ours.name + ours.description]
    return list(fit.backed), details, [*fit.broken, *fit.doubted, *fit.open]


def not_the_same(ours: Product) -> str:
    return f"{_NEVER_THE_SAME.get(ours.category * (ours.subtype != 'lip_balm'), '配方不同')}，不是同款。"


def if_asked_for(turn: Turn) -> str:
    """A substitute is no good to whoever was sent for the real thing."""
    if "医生" in turn.reading.text.replace("野医生", "").replace("物医生", ""):
        return "医生指定的请照医嘱买原款，想换先问医生。"
    is_for_another = "gift" in turn.slots and famous_titled(turn.state.stood_for)
    return "对方要是点名要那一款，这个代替不了，买之前先问一声。" * bool(is_for_another)
