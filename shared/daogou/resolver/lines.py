"""Which lines of an order she means to send back, how many of each, and in what way."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.fields import MOST_UNITS
from daogou.conversation.question import Returnable
from daogou.conversation.taps import Item, ReturnKind
from daogou.language.goods import Said, Wording
from daogou.language.orders import Reference
from daogou.orders.order import Order
from daogou.resolver.goods import Goods, Named, goods_named, goods_of, spans_of

_KINDS: tuple[ReturnKind, ...] = ("return", "exchange")


@dataclass(frozen=True, slots=True)
class SentBack:
    """As far as she says."""

    kind: ReturnKind | None = None
    items: list[Item] = field(default_factory=list)
    names_goods: bool = False
    """Then no `items` means that she must be asked, even if there is only one thing to send back."""
    is_directed: bool = False
    """She says what is to become of the goods that she names."""
    is_elsewhere: bool = False
    """One of them is not in this order."""
    is_all_she_says: bool = False
    other_way: list[Item] = field(default_factory=list)
    """口红退，粉底液换: these need a request of their own."""


def returnable(catalog: Catalog, order: Order) -> list[Returnable]:
    """Every line, even one with nothing left to send back, so that 第二件 is the second on her screen."""
    return [
        Returnable(
            line=at,
            quantity=line.quantity - line.returned,
            name=goods_of(catalog, line).name,
            option=line.sku_name,
            category=line.category,
            gift=line.gift,
        )
        for at, line in enumerate(order.lines)
    ]


def sent_back(
    catalog: Catalog, wording: Wording, lines: Sequence[Returnable], *, placed: bool = True
) -> SentBack:
    goods = [Goods(line.name, line.option, line.category) for line in lines]
    named = [each for each in goods_named(catalog, wording, goods, placed=placed) if each.is_firm]
    kinds = [kind for kind in _KINDS if wording.has(kind)]
    kind = kinds[0] if len(kinds) == 1 else "return" if wording.removes and not kinds else None
    is_bare = wording.is_only_of(spans_of(named))
    if not named:
        left, said = [line for line in lines if line.quantity], wording.overall
        is_all = (
            wording.means_all
            and not wording.has("keep")
            and said.units in (None, sum(e.quantity for e in left))
        )
        units = {line: line.quantity for line in left if is_all}
        if len(left) == 1 and said.units and not said.is_unclear:
            units = {left[0]: _units(left[0], said)}
        return SentBack(kind, _items(units), is_all_she_says=is_bare)
    going = _going(wording, named, lines)
    ways = [said.fate for said in going.values() if said.fate in _KINDS]
    kind = next((each for each in _KINDS if ways and each == ways[0]), kind)
    later = {line for line, said in going.items() if said.fate in _KINDS and said.fate != kind}
    return SentBack(
        kind,
        _items({line: _units(line, said) for line, said in going.items() if line not in later}),
        True,
        any(each.said.fate in (*_KINDS, "keep") for each in named),
        any(not each.fits and "place" not in each.kinds for each in named if each.said.fate != "keep"),
        is_bare,
        _items({line: _units(line, going[line]) for line in later}),
    )


def _going(wording: Wording, named: list[Named], lines: Sequence[Returnable]) -> dict[Returnable, Said]:
    """Nothing, if any part of what she says is in doubt."""
    kept = [each for each in named if each.said.fate == "keep"]
    staying = {at for each in kept for at in each.fits}
    others = [
        each
        for each in named
        if each not in kept and not (each.fits and each.fits <= staying and each.start < kept[-1].start)
    ]
    going: dict[Returnable, Said] = {}
    if any(each.said.is_unclear for each in named):
        return going
    # Beside other goods, only a word for sending it back sends it back: 我只要粉底液，口红退给你们.
    for each in [each for each in others if each.said.fate in (*_KINDS, "drop")] or others:
        if each.said.fate in ("only", "more") and len(named) > 1:
            return {}
        fits = sorted(each.fits - staying)
        if not fits or (len(fits) > 1 and not wording.means_all):
            return {}
        is_each = len(fits) == 1
        going |= {lines[at]: each.said if is_each else Said(each.said.fate) for at in fits}
    is_listed = wording.lists(spans_of(named)) and not any(each.headings for each in others)
    is_unowned = wording.has("keep") and not kept
    if len(going) > 1 and (is_unowned or not (wording.means_all or is_listed)):
        return {}  # 口红和粉底液里面退口红.
    if any(len(each.fits) != 1 for each in kept):
        return going if all(each.said.fate for each in named) else {}
    if kept and not others and wording.means_the_rest:
        # A gift goes back only if what stays no longer earns it, which the request works out.
        rest = [line for at, line in enumerate(lines) if at not in staying and not line.gift]
        going = {line: Said() for line in rest if line.quantity}
    # 口红留一支，其他退.
    partly = {lines[min(each.fits)]: each.said for each in kept if each.said.units}
    return going | partly if wording.means_the_rest else going


def _units(line: Returnable, said: Said) -> int:
    if said.fate == "keep":
        return line.quantity - (said.units or line.quantity)
    # A line with nothing left is still named, so that she hears why not.
    return said.units or line.quantity or 1


def _items(units: dict[Returnable, int]) -> list[Item]:
    return [Item(line=line.line, quantity=min(n, MOST_UNITS)) for line, n in units.items() if n > 0]


def is_part_of(catalog: Catalog, reference: Reference, order: Order, *, placed: bool) -> bool:
    """Whether she would keep some of its goods, which cancelling the order would not let her."""
    wording = reference.goods
    bought = [line for line in order.lines if not line.gift]
    named = goods_named(catalog, wording, [goods_of(catalog, line) for line in bought], placed=placed)
    named = [each for each in named if each.fits and each.is_firm]
    if any(each.said.fate == "keep" for each in named):
        return True
    # 口红那单取消 is all of it, but 这单的口红不要了 is not.
    if reference.is_whole and not (reference.looks_inside and (named or wording.counts)):
        return False
    lines = {at for each in named for at in each.fits}
    counts = [each.said.units or 0 for each in named] or wording.counts
    is_vague = any(len(each.fits) > 1 for each in named) and not wording.means_all
    return is_vague or 0 < len(lines) < len(bought) or 0 < sum(counts) < order.units
