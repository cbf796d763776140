"""Answers about one product."""

from typing import Any, Literal

from daogou.catalog.needs import SHADED_BASE, Need, matters
from daogou.catalog.products import Product
from daogou.catalog.snapshot import searchable
from daogou.guide.cards import buy_button, plain_card, selling_points
from daogou.guide.events import Id
from daogou.guide.facts import copy_of, facts_of, offered, verdicts
from daogou.guide.labels import need_label
from daogou.guide.postprocess import polish, short_name, shown_name
from daogou.guide.references import one_product
from daogou.guide.reply import Button, Reply, button, person_button
from daogou.guide.skill import Skill
from daogou.guide.skills.opening import ways_on
from daogou.guide.taps import StatedSlots
from daogou.guide.turn import Turn
from daogou.inputs import Input
from daogou.lexicon.vocabulary import SLOTS, Aspect, Slots, label_of
from daogou.money import to_yuan

_FACT_OF_TOPIC = {"price": "价格", "size": "规格", "benefits": "功效"}
_COPY_OF_TOPIC = {"usage": "用法", "reviews": "评价", "shelf_life": "保质期", "ingredients": "成分"}
_NOT_A_QUESTION = ("category", "subtype", "group", "brands", "keywords", "gift", "season", "age")
_SHADES_NAMED = 6
_MOST_SKUS = 300
_LONGEST_ANSWER = 150


class DetailArguments(Input):
    product_id: Id | None = None
    topic: Literal["", Aspect] = ""
    about: StatedSlots | None = None


def get_product_detail(turn: Turn, arguments: DetailArguments) -> Reply:
    reading = turn.reading
    topic = arguments.topic or (reading.topic if reading.intent == "detail" else "")
    raised = reading.mentioned | reading.stated
    about = arguments.about or {
        slot: v for slot, v in raised.items() if slot in SLOTS and slot not in _NOT_A_QUESTION
    }
    if topic == "ingredients" and not about and "keywords" in raised:
        about = {"keywords": raised["keywords"]}
    product = one_product(
        turn,
        arguments.product_id,
        lambda label, p: button(label, "get_product_detail", product_id=p.id, topic=topic, about=about),
    )
    if isinstance(product, Reply):
        return product
    answer = _answer(turn, product, topic, about)
    buttons = _next_steps(turn, product) + [person_button()] * ("没有注明" in answer or "未知" in answer)
    card = plain_card(turn.catalog, product)
    return Reply(f"{short_name(product.name)}：{answer}", [card], buttons, {"detail": _page(turn, product)})


def _answer(turn: Turn, product: Product, topic: str, about: Slots) -> str:
    facts, copy = facts_of(turn.catalog, product), copy_of(product)
    stocked = list(filter(turn.catalog.in_stock, product.skus))
    if "avoid" in about:
        return "".join(_ingredient(product, name) for name in about["avoid"])
    if "keywords" in about and product.ingredients:
        listed = searchable(product.ingredients)
        return "".join(
            f"成分表里{'有' if searchable(w) in listed else '没看到'}“{w}”。" for w in about["keywords"]
        )
    if topic == "suitability" or (about and topic in ("", "benefits", "ingredients", "shades")):
        her = {slot: value for slot, value in turn.slots.items() if SLOTS[slot].about_shopper}
        if answer := _suitability(turn, product, about or her):
            return answer
    if topic == "suitability" and (about or not matters("skin_type", product.category)):
        return "资料没有注明这一点。"
    if topic == "suitability":
        return (
            f"适合{facts['适合']}。告诉我您的肤质，我帮您核对。"
            if facts["适合"]
            else "资料没有注明适用肤质。"
        )
    if topic == "stock":
        return "有货。" if stocked else "暂时缺货。"
    if topic == "shades":
        shades = list(dict.fromkeys(shown_name(sku.shade) for sku in stocked if sku.shade))
        more = "等" if len(shades) > _SHADES_NAMED else ""
        return (
            f"有货的色号{len(shades)}个：{'、'.join(shades[:_SHADES_NAMED])}{more}。"
            if shades
            else "资料里没有列出有货的色号。"
        )
    if label := _FACT_OF_TOPIC.get(topic) or _COPY_OF_TOPIC.get(topic):
        value = polish((facts | copy)[label], _LONGEST_ANSWER).rstrip("。")
        return f"{label}：{value}。" if value else f"资料没有注明{label}。"
    summary = "，".join(filter(None, [facts["价格"], facts["规格"], *selling_points(product)[:4]])) + "。"
    review = f"买家评价：{polish(copy['评价'], 60)}" if copy["评价"] else ""
    return summary + ("" if stocked else "暂时缺货。") + review


def _ingredient(product: Product, name: str) -> str:
    label = label_of("avoid", name)
    if name in product.contains:
        return f"含有{label}。"
    return (
        f"按商品资料，不含{label}。"
        if name in product.free_of
        else f"是否含{label}未知，资料里没有完整成分。"
    )


def _suitability(turn: Turn, product: Product, slots: Slots) -> str:
    def listed(needs: list[Need]) -> str:
        return "、".join(need_label(need.slot, need.value) for need in needs)

    met, broken, unknown = verdicts(turn.catalog, product, slots)
    if broken:
        return f"不太合适，不符合“{listed(broken)}”。"
    confirmed = f"符合“{listed(met)}”。" if met else ""
    return confirmed + (f"资料没有注明是否符合“{listed(unknown)}”。" if unknown else "")


def _next_steps(turn: Turn, product: Product) -> list[Button]:
    stocked = list(filter(turn.catalog.in_stock, product.skus))
    buttons = [buy_button(product)] if stocked else []
    if _can_match(product) and stocked:
        buttons.append(button("帮我选色号", "match_shade", product_id=product.id))
    return buttons + ways_on(turn)[:1]


def _can_match(product: Product) -> bool:
    matchable = [sku for sku in product.skus if sku.color or sku.depth or sku.lip_color]
    return len(matchable) > 1 and product.category in (*SHADED_BASE, "lip")


def _page(turn: Turn, product: Product) -> dict[str, Any]:
    facts = facts_of(turn.catalog, product) | copy_of(product)
    on_shelf = [sku for sku in product.skus if sku.on_shelf][:_MOST_SKUS]
    stocked = offered(turn.catalog, product)
    return {
        "description": polish(product.description),
        "facts": [
            {"label": label, "value": value} for label, value in facts.items() if value and label != "价格"
        ],
        "skus": [
            {
                "id": sku.id,
                "name": shown_name(sku.name or sku.shade or sku.size),
                "color": sku.color,
                "price": to_yuan(sku.price_fen),
                "inStock": turn.catalog.in_stock(sku),
                "buy": buy_button(product, sku, "立即购买"),
            }
            for sku in on_shelf
        ],
        "selectedSkuId": turn.conversation.picks.get(product.id)
        or (stocked[0].id if len(stocked) == 1 else ""),
    }


SKILLS = [
    Skill(
        "get_product_detail",
        "detail",
        DetailArguments,
        get_product_detail,
        "Answer her question about one product. Give no arguments.",
    )
]
