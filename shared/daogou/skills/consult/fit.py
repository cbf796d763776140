"""How well a product serves all that she has said, down to the wishes that only order a search."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from daogou.catalog.products import Product
from daogou.catalog.search.needs import PRICE_SLOTS, WORDED, matters
from daogou.catalog.search.ranking import lore_stated
from daogou.display.facts import facts_of, verdicts
from daogou.display.grounds import against_wish, fact_for, for_wish
from daogou.display.labels import need_label
from daogou.language.knowledge.lore import for_kind
from daogou.language.lexicon.vocabulary import Slots, Subject, label_of, without
from daogou.resolver.products import price_shown_fen
from daogou.skills.consult.asked import asked_of, asks_of_skin
from daogou.skills.consult.passages import lean_of
from daogou.skills.context import Turn

# They say what to look among, and are no merit of any one product.
_NOT_MERITS = ("brands", "exclude_brands", "subtype", "distastes", "unwanted", *PRICE_SLOTS)
_NOT_PURPOSES = ("category", "subtype", "group", "gift", "brands", "price_min", "price_max", "order")
_WISHES = ("tastes", "season", "leaning")
_MARKED = "资料标注"


class Fit(NamedTuple):
    """Each maps a need, as she would read it, to what the product's data says."""

    backed: dict[str, str]
    doubted: dict[str, str]
    broken: list[str]
    open: list[str]

    @property
    def merit(self) -> tuple[bool, int]:
        return not self.broken, len(self.backed) - len(self.doubted)

    @property
    def grounds(self) -> list[str]:
        return list(dict.fromkeys(self.backed.values()))

    @property
    def evidence(self) -> str:
        """What is marked, or else the longest word that is quoted."""
        marked = "、".join(each.removeprefix(_MARKED) for each in self.grounds if each.startswith(_MARKED))
        return _MARKED + marked if marked else max(self.grounds, key=len, default="")

    def unmarked(self, slots: Slots) -> str:
        """Her skin, if its data at most hints at it: 滋润 in a title is no word for dry skin."""
        hers = (label_of(slot, slots[slot]) for slot in ("skin_type", "sensitive") if slot in slots)
        return "、".join(skin for skin in hers if skin not in self.backed.get(skin, ""))


def fit_of(turn: Turn, product: Product, slots: Slots) -> Fit:
    met, broken, unknown = verdicts(turn.catalog, product, slots)
    fit = Fit({}, {}, [need_label(need.slot, need.value) for need in broken], [])
    stated = (lore for slot in _WISHES for lore in lore_stated(slots, slot))
    wishes = {lore.name: for_kind(lore.name, product.category) or lore for lore in stated}
    for need in (need for need in (*met, *unknown) if need.slot not in _NOT_MERITS):
        label = need_label(need.slot, need.value)
        if need in met and need.slot not in WORDED:
            fit.backed[label] = _MARKED + fact_for(need).removeprefix("商家标注")
        elif need.evidence:
            wishes[label] = need.evidence.lore
        elif need in unknown:
            fit.open.append(label)
    for label, lore in wishes.items():
        if ground := fit.backed.get(label) or for_wish(product, lore):
            fit.backed[label] = ground
        elif doubt := against_wish(product, lore):
            fit.doubted[label] = doubt
        else:
            fit.open.append(label)
    return fit


def purposes(turn: Turn) -> Slots:
    """What she asks whether it will do for: what she has just said, or else all that she has."""
    raised = (turn.reading.acts[0].mentioned | turn.reading.wants.stated, turn.slots)
    now, before = (without(each, *_NOT_PURPOSES) for each in raised)
    return now or before


def suitability(turn: Turn, product: Product, aims: Slots) -> list[str]:
    """The verdict, then what its data leaves open."""
    fit, suited = fit_of(turn, product, aims), facts_of(turn.catalog, product)["适合"]
    if fit.broken:
        return [f"不太合适，不符合“{'、'.join(fit.broken)}”。"]
    said = [f"{doubt}，未必适合{need}。" for need, doubt in fit.doubted.items()]
    verdict = f"资料没有注明“{unmarked}”，不过" if (unmarked := fit.unmarked(aims)) else "合适，"
    said = said or [f"{verdict}{fit.evidence}。"] * bool(fit.backed)
    said += [f"资料没有注明是否符合“{'、'.join(fit.open)}”。"] * bool(fit.open)
    if said or not matters("skin_type", product.category):
        return said or ["资料没有注明适用肤质，这一类一般不挑肤质。"] * asks_of_skin(turn)
    return [f"适合{suited}。告诉我您的肤质，我帮您核对。" if suited else "资料没有注明适用肤质。"]


def best_of(turn: Turn, among: Sequence[Product], asked: Slots, subjects: Sequence[Subject] = ()) -> Product:
    """What she asks about now outweighs all that she said before. Among equals, the earliest."""
    slots = turn.state.sought_by(turn.slots)

    def merit(product: Product) -> tuple[object, ...]:
        now, before = fit_of(turn, product, asked), fit_of(turn, product, slots)
        is_for_her = "men" in slots or "men" not in product.traits
        may_do = can_be_had(turn, product), not (now.broken or before.broken), is_for_her
        lean = lean_of(product, asked_of(turn, product, subjects).qualities)
        return may_do, lean, now.merit, before.merit, product.id == turn.state.focus

    return max(among, key=merit)


def can_be_had(turn: Turn, product: Product) -> bool:
    return any(map(turn.catalog.in_stock, product.skus)) and product.id not in turn.state.hurt_by


def price_fen(turn: Turn, product: Product) -> int:
    return price_shown_fen(turn.catalog, turn.state, product)


def by_price(turn: Turn, products: Iterable[Product]) -> list[Product]:
    return sorted(products, key=lambda each: price_fen(turn, each))


def rivals_of(turn: Turn, product: Product, asked: Slots) -> list[Product]:
    """Others of its kind: those on her screen if any will do, or else the shop's, cheapest first."""
    others = [p for id in turn.state.shown if id != product.id and (p := turn.catalog.listed(id))]
    fits = ((p, fit_of(turn, p, asked)) for p in others if p.category == product.category)
    if others := [p for p, fit in fits if not (fit.broken or fit.doubted)]:
        return others
    kind = {"category": product.category} | ({"subtype": product.subtype} if product.subtype else {})
    wanted = without(asked, "price_min", "order")
    hits = turn.search(turn.state.about_her | wanted | kind).page([product.id])
    return by_price(turn, (hit.product for hit in hits))
