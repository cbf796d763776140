"""Two to four products side by side."""

from typing import Annotated, Any

from pydantic import Field

from daogou.catalog.needs import matters
from daogou.catalog.products import Product
from daogou.guide.cards import plain_card
from daogou.guide.events import Id
from daogou.guide.facts import facts_of, offered, verdicts
from daogou.guide.labels import need_label
from daogou.guide.postprocess import short_name
from daogou.guide.references import at_positions, listed_product, named, not_stocked
from daogou.guide.reply import Reply, button
from daogou.guide.skill import Skill
from daogou.guide.skills.opening import ways_on
from daogou.guide.turn import Turn
from daogou.inputs import Input
from daogou.money import yuan_text

_MOST = 4
_NAMESAKES_TRIED = 20
_GAP = "未注明"
# Comparing is how she chooses among these, so they decide nothing.
_NOT_WEIGHED = ("brands", "subtype", "cheaper_than", "price_min")


class CompareArguments(Input):
    product_ids: Annotated[list[Id], Field(min_length=2, max_length=_MOST)] | None = None


def compare_products(turn: Turn, arguments: CompareArguments) -> Reply:
    ids = arguments.product_ids or _meant(turn)
    if isinstance(ids, Reply):
        return ids
    products = [listed_product(turn, id) for id in list(dict.fromkeys(ids))[:_MOST]]
    if len(products) < 2:
        return Reply("对比需要两到四款。告诉我商品名，或者先挑几款看看。", buttons=ways_on(turn))
    conversation = turn.conversation
    if not {product.id for product in products} <= set(conversation.shown):
        conversation.show([product.id for product in products])
    verdict, winner = _verdict(turn, products)
    conversation.focus = winner.id if winner else ""
    buttons = [button(f"看{short_name(p.name, 12)}", "get_product_detail", product_id=p.id) for p in products]
    table = {
        "columns": [{"id": p.id, "name": short_name(p.name, 24), "best": p is winner} for p in products],
        "rows": _rows(turn, products),
    }
    left_out = f"一次最多比{_MOST}款，先比了前{_MOST}款。" if len(set(ids)) > _MOST else ""
    cards = [plain_card(turn.catalog, product) for product in products]
    return Reply(verdict + left_out, cards, buttons + ways_on(turn)[:1], {"table": table})


def _meant(turn: Turn) -> list[str] | Reply:
    ids = at_positions(turn)
    for name in turn.reading.names:
        if found := named(turn, name):
            ids.append(_likest(turn, [id for id in found if id not in ids] or found, ids))
        elif not turn.reading.positions:
            return not_stocked(turn, name)
    focus = turn.conversation.focus
    if len(ids) == 1 and focus and focus != ids[0]:
        return [focus, *ids]
    return ids if len(ids) > 1 else list(dict.fromkeys([*ids, *turn.conversation.shown]))


def _likest(turn: Turn, found: list[str], chosen: list[str]) -> str:
    """小棕瓶 is a serum and an eye cream: beside a serum she means the serum."""
    categories = {product.category for id in chosen if (product := turn.catalog.get(id))}
    alike = (id for id in found[:_NAMESAKES_TRIED] if listed_product(turn, id).category in categories)
    return next(alike, found[0])


def _rows(turn: Turn, products: list[Product]) -> list[dict[str, Any]]:
    facts = [facts_of(turn.catalog, product) for product in products]
    rows = [
        {"label": label, "values": [value or _GAP for value in values], "same": len(set(values)) == 1}
        for label in facts[0]
        if any(values := [fact[label] for fact in facts]) and label != "不适合"
    ]
    return sorted(rows, key=lambda row: bool(row["same"]))


def _verdict(turn: Turn, products: list[Product]) -> tuple[str, Product | None]:
    def price_fen(product: Product) -> int:
        return min(sku.price_fen for sku in offered(turn.catalog, product))

    slots = {slot: v for slot, v in (turn.slots | turn.reading.mentioned).items() if slot not in _NOT_WEIGHED}
    buyable = [product for product in products if any(map(turn.catalog.in_stock, product.skus))]
    judged = {product.id: verdicts(turn.catalog, product, slots) for product in buyable}
    fitting = [product for product in buyable if not judged[product.id][1]]
    if not fitting:
        return "这几款都不符合您的条件或暂时缺货，差别见下表。", None
    # Being within budget is no reason to prefer one that fits over another.
    reasons = {p.id: [need for need in judged[p.id][0] if need.slot != "price_max"] for p in fitting}
    most = max(map(len, reasons.values()))
    best = [product for product in fitting if len(reasons[product.id]) == most]
    winner = min(best, key=price_fen)
    name = short_name(winner.name)
    met = "、".join(need_label(need.slot, need.value) for need in reasons[winner.id])
    unknown = "、".join(need_label(need.slot, need.value) for need in judged[winner.id][2])
    caveat = f"资料未能确认：{unknown}。" if unknown else ""
    price = f"{yuan_text(price_fen(winner))}元"
    if not met:
        could_judge = "skin_type" not in slots and matters("skin_type", winner.category)
        hint = "告诉我您的肤质，我再帮您判断。" if could_judge else "其他差别见下表。"
        return f"其中{name}价格较低（{price}）。{caveat or hint}", None
    if len(best) > 1:
        return f"更推荐{name}：符合“{met}”，同样合适的几款里价格较低（{price}）。{caveat}", winner
    return f"更推荐{name}：它更符合您的“{met}”。{caveat}", winner


SKILLS = [
    Skill(
        "compare_products",
        "compare",
        CompareArguments,
        compare_products,
        "Compare the products that she points at or names. Give no arguments.",
    )
]
