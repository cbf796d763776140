"""What to say when the shop has too little: the need that blocks, and buttons that loosen it."""

from typing import Any

from daogou.catalog.loosening import Loosening, loosenings
from daogou.catalog.needs import of_brand
from daogou.catalog.search import Search
from daogou.guide.findings import findings_for
from daogou.guide.labels import budget_label, need_label, sought
from daogou.guide.reply import Button, Reply, button, person_button
from daogou.guide.turn import Turn

_MOST_WAYS = 3
_MOST_CATEGORIES = 6


def no_match(turn: Turn, search: Search) -> Reply:
    slots, ways = search.slots, loosenings(search)
    lacking = lacking_brands(search)
    if lacking and lacking == slots["brands"]:
        message = f"本店没有{'、'.join(lacking)}，可以看看其他品牌。"
        turn.unmet += lacking
    elif ways and [need.slot for need in ways[0].blocking] == ["subtype"]:
        message = f"没有找到符合条件的{sought(slots)}，可以看看同类的其他商品。"
        turn.unmet.append(sought(slots))
    elif ways:
        blocking = "、".join(dict.fromkeys(_blocker(search, n.slot, n.value) for n in ways[0].blocking))
        message = f"没有完全符合的{sought(slots)}，卡在“{blocking}”上。可以放宽一点："
        turn.unmet.append(f"{sought(slots)}：{blocking}")
    else:
        wanted = "、".join(slots.get("keywords", ())) if sought(slots) == "商品" else sought(slots)
        message = f"本店暂时没有{'合适的' if 'pregnancy' in slots else ''}{wanted or '可买的商品'}。"
        turn.unmet += [wanted] if wanted else []
    return Reply(message, buttons=loosening_buttons(search, ways) or _elsewhere(turn))


def lacking_brands(search: Search) -> list[str]:
    index = search.catalog.index
    return [b for b in search.slots.get("brands", ()) if not of_brand(index, b) & index.facet("listed")]


def loosening_buttons(search: Search, ways: list[Loosening]) -> list[Button]:
    return [_button(search, way) for way in ways[:_MOST_WAYS]]


def _blocker(search: Search, slot: str, value: Any) -> str:
    return budget_label(search.slots) if slot in ("price_min", "price_max") else need_label(slot, value)


def _button(search: Search, way: Loosening) -> Button:
    first, tail = way.blocking[0], f"，有{way.count}款"
    if way.stated:
        # A stated price replaces both bounds, so the other is stated again.
        bounds = {
            slot: search.slots[slot]
            for slot in ("price_min", "price_max", "cheaper_than")
            if slot in search.slots
        }
        floor = "最低价" * (first.slot == "price_min")
        return button(f"{floor}放宽到{way.stated[first.slot]}元{tail}", "need", set=bounds | way.stated)
    drop: dict[str, list[Any] | None] = {}
    for need in way.blocking:
        one_of_list = need.slot in ("avoid", "exclude_brands")
        drop[need.slot] = [*(drop.get(need.slot) or ()), need.value] if one_of_list else None
    if list(drop) == ["brands"]:
        return button(f"看其他品牌{tail}", "need", drop=drop)
    labels = "、".join(need_label(need.slot, need.value) for need in way.blocking)
    return button(f"去掉“{labels}”{tail}", "need", drop=drop)


def _elsewhere(turn: Turn) -> list[Button]:
    anything = findings_for(turn, turn.conversation.about_her(turn.profile))
    categories = anything.questions.about("category").buttons(fresh=True, guided=True)
    return [*categories[:_MOST_CATEGORIES], person_button()]
