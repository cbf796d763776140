"""A shopper's slots as conditions on the catalog: what each confirms, and what it rules out."""

from dataclasses import dataclass, replace
from functools import reduce
from operator import or_
from typing import Any

from daogou.catalog.offers import KINDS_SOUGHT
from daogou.catalog.search.evidence import Evidence, evidence_of
from daogou.catalog.versions.catalog import Catalog
from daogou.catalog.versions.facets import SKU_CHOICES
from daogou.catalog.versions.index import Index
from daogou.catalog.versions.timed import products_under
from daogou.language.knowledge.lore import Words, lore_of
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, GROUPS, SLOTS, Slots
from daogou.money import to_fen

SHADED_BASE = ("foundation", "cushion", "bb_cream", "concealer", "powder")
_ON_SKIN = (*BASE_MAKEUP, *GROUPS["skincare"])
# 提气色 and 显年轻, of a lipstick, ask for a colour.
_ONLY_FOR_SKIN = ("brightening", "anti_aging")

# Her skin follows her from one category to the next, but says nothing about a perfume.
_MATTERS_FOR = {
    "skin_type": _ON_SKIN,
    "leaning": _ON_SKIN,
    "sensitive": _ON_SKIN,
    "concerns": GROUPS["skincare"],
    "undertone": SHADED_BASE,
    "depth": SHADED_BASE,
    "lip_color": ("lip",),
    "coverage": BASE_MAKEUP,
}
_OF_HER_SKIN = ("skin_type", "leaning", "concerns")
PRICE_SLOTS = ("price_min", "price_max", "cheaper_than")
WORDED = ("concerns", "keywords")
"""The slots that no stored fact answers, but only a product's text."""


@dataclass(slots=True)
class Need:
    slot: str
    value: Any
    confirmed: int
    """Those known to meet it."""
    ruled_out: int
    """Those known not to. The rest are unknown."""
    of_skus: bool = False
    """Whether the bits are SKUs' rather than products'."""
    always_known: bool = False
    """A price or a brand: whatever is not ruled out meets it."""
    evidence: Evidence | None = None
    """What products' own words suggest, where their facts leave it open."""


def matters(slot: str, category: str | None) -> bool:
    return category is None or slot not in _MATTERS_FOR or category in _MATTERS_FOR[slot]


def is_for_skin(slots: Slots) -> bool:
    return slots.get("group") == "skincare" or ("concerns" in slots and "group" not in slots)


def needs_of(index: Index, slots: Slots) -> list[Need]:
    """One for each value stated, leaving out the category and mere preferences."""
    category, needs = slots.get("category", "serum" if is_for_skin(slots) else None), []
    concerns = [lore for name in slots.get("concerns", ()) if (lore := lore_of("concerns", name))]
    idle = {lore.instead_of for lore in concerns} - {lore.benefit for lore in concerns}
    idle.update(_ONLY_FOR_SKIN if category and category not in _ON_SKIN else ())
    for slot, stated in slots.items():
        # For a gift the floor only ranks.
        if slot != "category" and matters(slot, category) and not (slot == "price_min" and "gift" in slots):
            # Any of the brands will do; every other list asks for all of its items.
            for value in stated if isinstance(stated, list) and slot != "brands" else (stated,):
                if (slot != "benefits" or value not in idle) and (need := need_of(index, slot, value)):
                    needs.append(need)
    return needs


def need_of(index: Index, slot: str, value: Any) -> Need | None:
    if SLOTS[slot].kind in ("number", "texts"):
        return _with_evidence(index, slot, value)
    if (slot, value) not in index.derived:
        index.derived[slot, value] = _with_evidence(index, slot, value)
    need: Need | None = index.derived[slot, value]
    return need


def answer_of(index: Index, slot: str, value: Any) -> Need | None:
    """For counting what she might answer. Most answers are confirmed by facts alone, so no title is read."""
    return need_of(index, slot, value) if slot == "subtype" else _by_facts(index, slot, value)


def _with_evidence(index: Index, slot: str, value: Any) -> Need | None:
    need, lore = _by_facts(index, slot, value), lore_of(slot, value)
    if not (need and lore):
        return need
    evidence = evidence_of(index, lore)
    evidence = _with_facts(index, evidence) if slot in _OF_HER_SKIN else evidence
    confirmed = evidence.claimed if slot in WORDED else need.confirmed
    if slot == "subtype":
        # 唇膏 names a lipstick, where nothing says that it is a balm or a gloss.
        return replace(need, confirmed=confirmed | evidence.titled & ~need.ruled_out, evidence=evidence)
    if slot == "distastes":
        sorts = tuple(name for name, label in SLOTS["subtype"].values.items() if label == value)
        shunned = evidence.claimed | any_of(index, "subtype", sorts)
        return replace(need, confirmed=index.facet("product") ^ shunned, ruled_out=shunned)
    ruled_out = need.ruled_out & ~evidence.hinted if slot == "domestic" else need.ruled_out
    return replace(need, confirmed=confirmed, ruled_out=ruled_out, evidence=evidence)


def _with_facts(index: Index, evidence: Evidence) -> Evidence:
    """A light texture hints at oily skin as 清爽 in a title does, and a rich one speaks against it."""
    lore = evidence.lore
    textures = {label: index.facet(f"texture:{value}") for value, label in SLOTS["texture"].values.items()}
    return replace(
        evidence,
        hinted=evidence.hinted | stating(index, lore.says + lore.hints),
        against=reduce(or_, (textures.get(word, 0) for word in lore.against), evidence.against),
    )


def stating(index: Index, words: Words) -> int:
    """A merchant's 控油 column says what 控油 in a title does."""
    facts = (
        f"{slot}:{value}"
        for slot in ("benefits", "texture", "finish", "coverage")
        for value, label in SLOTS[slot].values.items()
        if label.startswith(words)
    )
    return reduce(or_, map(index.facet, facts), 0)


def _by_facts(index: Index, slot: str, value: Any) -> Need | None:
    facet = index.facet

    def only(bits: int, *, of_skus: bool = False) -> Need:
        return Need(slot, value, bits, facet("sku" if of_skus else "product") ^ bits, of_skus, True)

    match slot:
        case "price_max":
            return only(index.priced_up_to(to_fen(value)), of_skus=True)
        case "price_min":
            return only(facet("sku") ^ index.priced_up_to(to_fen(value) - 1), of_skus=True)
        case "cheaper_than":
            return only(index.priced_up_to(to_fen(value) - 1), of_skus=True)
        case "brands":
            return only(reduce(or_, (of_brand(index, brand) for brand in value), 0))
        case "exclude_brands":
            return only(facet("product") ^ of_brand(index, value))
        case "domestic":
            return Need(slot, value, facet("traits:domestic"), index.lacking("traits:domestic"))
        case "subtype" | "finish" | "coverage" | "texture" | "depth" | "undertone" | "lip_color":
            same = facet(f"{slot}:{value}")
            return Need(slot, value, same, facet(slot) ^ same, slot in SKU_CHOICES)
        case "unwanted":
            quality = value.partition(":")[0]
            return Need(slot, value, facet(quality) ^ facet(value), facet(value), quality in SKU_CHOICES)
        case "skin_type":
            return Need(slot, value, facet(f"skin_types:{value}"), facet(f"unsuited_skin_types:{value}"))
        case "sensitive":
            return Need(slot, value, facet("sensitive:yes"), facet("sensitive:no"))
        case "avoid":
            return Need(slot, value, facet(f"free_of:{value}"), facet(f"contains:{value}"))
        case "pregnancy":
            return Need(
                slot, value, facet("traits:pregnancy"), any_of(index, "contains", ("retinol", "acids"))
            )
        case "benefits":
            return Need(slot, value, facet(f"benefits:{value}"), 0)
        case "concerns":
            return Need(slot, value, 0, 0)
        case "distastes":
            kinds = tuple(name for name, label in CATEGORIES.items() if label == value)
            subtypes = tuple(name for name, label in SLOTS["subtype"].values.items() if label == value)
            return only(
                facet("product") ^ (any_of(index, "category", kinds) or any_of(index, "subtype", subtypes))
            )
        case "keywords":
            return Need(
                slot, value, index.containing("titles", value) | index.containing("details", value), 0
            )
        case "men":
            return Need(slot, value, facet("traits:men"), 0)
        case "size":
            return Need(slot, value, facet(f"traits:{value}"), 0)
    return None


def under_offer(catalog: Catalog, sought: str) -> tuple[Need, int]:
    """Also the products with an offer of their own, which she would see before those of a shop-wide one."""
    index, covered, particular = catalog.index, 0, 0
    for offer in catalog.live_offers:
        if offer.kind in KINDS_SOUGHT[sought] and not (offer.code or offer.new_shoppers_only):
            covered |= (products := products_under(index, offer))
            particular |= 0 if offer.is_shop_wide else products
    return Need("offer", sought, covered, index.facet("product") ^ covered, always_known=True), particular


def of_brand(index: Index, brand: str) -> int:
    unbranded = index.of_brand("")
    return index.of_brand(brand) | (unbranded and unbranded & index.containing("titles", brand))


def in_category(index: Index, slots: Slots) -> int:
    """Tools and untagged goods are left out, unless a keyword finds them."""
    if "category" in slots:
        return index.facet(f"category:{slots['category']}")
    return any_of(
        index,
        "category",
        GROUPS.get("skincare" if is_for_skin(slots) else slots.get("group", ""), tuple(CATEGORIES)),
    )


def any_of(index: Index, name: str, values: tuple[str, ...]) -> int:
    return reduce(or_, (index.facet(f"{name}:{value}") for value in values), 0)
