"""What speaks for a product, what she gives up with it, and what its price buys."""

from daogou.catalog.products import Product
from daogou.catalog.search.ranking import lore_stated
from daogou.display.facts import description_of
from daogou.display.labels import budget_label
from daogou.display.text import polish, short_name, yuan
from daogou.language.knowledge.ingredients import at_work
from daogou.language.lexicon.vocabulary import label_of
from daogou.resolver.products import price_shown_fen, skus_shown
from daogou.skills.consult.fit import fit_of, rivals_of
from daogou.skills.context import Turn

WORTH_A_WARNING = ("alcohol", "fragrance", "acids", "retinol")
_MOST_SAID, _MOST_AT_WORK, _LONGEST_REVIEW = 3, 2, 60


def priced_name(turn: Turn, product: Product) -> str:
    shown = turn.state.shown
    number = f"第{shown.index(product.id) + 1}款" if product.id in shown and len(shown) > 1 else ""
    return f"{number}{short_name(product.name)}（{yuan(_price_fen(turn, product))}）"


def described(product: Product) -> str:
    return f"{description_of(product)}。" * bool(product.description)


def workings(turn: Turn, product: Product) -> str:
    """Those that serve what she came for, if any do."""
    wanted = [
        *turn.slots.get("benefits", ()),
        *(each.benefit for each in lore_stated(turn.slots, "concerns")),
    ]
    hers = at_work(product.ingredients, product.category, [b for b in product.benefits if b in wanted])
    uses = list((hers or _at_work(product)).items())[:_MOST_AT_WORK]
    return f"成分里的{'，'.join(f'{name}常用来{use}' for name, use in uses)}。" * bool(uses)


def case_for(turn: Turn, product: Product) -> str:
    return described(product) + workings(turn, product) + (review(product) or standing(product))


def review(product: Product) -> str:
    said = polish(product.review_summary, _LONGEST_REVIEW).rstrip("。")
    return f"买家说“{said}”。" * bool(said)


def standing(product: Product) -> str:
    said = [product.rating and f"评分{product.rating:g}", product.sales and f"已售{product.sales}件"]
    return f"{'，'.join(each for each in said if each)}。" * any(said)


def reasons_for(turn: Turn, product: Product) -> str:
    """Her needs are not put in her mouth: some were only implied."""
    fit, price_fen = fit_of(turn, product, turn.state.sought_by(turn.slots)), _price_fen(turn, product)
    needs = [need for need in fit.backed if need != label_of("subtype", product.subtype)][:_MOST_SAID]
    said = [f"是冲着“{'、'.join(needs)}”挑的，{fit.evidence}"] * bool(needs)
    if "price_max" in turn.slots and price_fen <= turn.slots["price_max"] * 100:
        fits = "低于" if price_fen < turn.slots.get("price_min", 0) * 100 else "合"
        said.append(f"{fits}您{budget_label(turn.slots)}的预算")
    said += ["商家标注适合送礼"] * ("gift" in turn.slots and "gift" in product.traits)
    return f"{'，'.join(said)}。" * bool(said) + case_for(turn, product) or "有现货。"


def trade_offs(turn: Turn, product: Product) -> str:
    fit = fit_of(turn, product, turn.state.sought_by(turn.slots))
    said = [f"不符合“{'、'.join(fit.broken)}”"] * bool(fit.broken)
    said += [f"{doubt}，未必适合{need}" for need, doubt in fit.doubted.items()]
    if product.unsuited_skin_types and "skin_type" not in turn.slots:
        said.append(f"不适合{'、'.join(label_of('skin_type', skin) for skin in product.unsuited_skin_types)}")
    if strong := [label_of("avoid", name) for name in product.contains if name in WORTH_A_WARNING]:
        said += [f"含{'、'.join(strong)}，容易敏感的话先小面积试"] * (product.category != "perfume")
    if len(turn.state.shown) > 1 and (cheaper := _cheaper(turn, product)) and cheaper.id in turn.state.shown:
        gap = yuan(_price_fen(turn, product) - _price_fen(turn, cheaper))
        said.append(f"比第{turn.state.shown.index(cheaper.id) + 1}款贵{gap}")
    hers = [label_of(slot, turn.slots[slot]) for slot in ("skin_type", "sensitive") if slot in turn.slots]
    if unconfirmed := [label for label in hers if "资料标注" not in fit.backed.get(label, "")]:
        said += [f"资料没有注明“{'、'.join(unconfirmed)}”"] * (not fit.broken)
    return f"要留意：{'；'.join(said[:_MOST_SAID])}。" * bool(said)


def basis(turn: Turn, product: Product) -> str:
    if turn.state.stand_in and turn.state.stood_for:
        return f"它和{turn.state.stood_for}只是品类和特点相近，配方不同，效果不能说一样。"
    if turn.state.routine_steps:
        return "每一步先看合不合您的条件，再按总预算分配。"
    if product.pinned:
        return "同样合适的几款里，它是商家置顶的。"
    return "排序先看合不合您的条件，再看销量，不会因为贵就排前面。"


def worth(turn: Turn, product: Product) -> str:
    if cheaper := _cheaper(turn, product):
        return price_gap(turn, product, cheaper)
    dearest = max(
        rivals_of(turn, product, turn.slots), key=lambda each: _price_fen(turn, each), default=product
    )
    added = "、".join(extras(dearest, [product])) * (dearest.id in turn.state.shown)
    beside = f"{priced_name(turn, dearest)}多的是{added}，用不上就不必多花。" * bool(added)
    return f"{_offer(turn, product)}，合您条件的同类里没有更便宜的。{beside}"


def price_gap(turn: Turn, dear: Product, cheap: Product) -> str:
    """What the dearer one adds, and whether she needs it."""
    ours, theirs = (fit_of(turn, each, turn.state.sought_by(turn.slots)) for each in (dear, cheap))
    needed = [need for need in ours.backed if need not in theirs.backed] + theirs.broken
    added = "、".join(extras(dear, [cheap]))
    gap = (
        f"多出来的是{added}，其余差在品牌、包装和肤感"
        if added
        else "资料上没有多出什么功效，差在品牌、包装和肤感"
    )
    other = priced_name(turn, cheap)
    if needed:
        return f"{_offer(turn, dear)}，看重“{'、'.join(needed)}”就值，{other}没有写这一点。{gap}。"
    return f"{_offer(turn, dear)}，不是非买它不可，想省钱选{other}就行。{gap}。"


def extras(product: Product, others: list[Product]) -> list[str]:
    """What its data has that theirs has not."""
    theirs = {point for other in others for point in _points(other)}
    return [point for point in _points(product) if point not in theirs][:_MOST_SAID]


def _points(product: Product) -> list[str]:
    points = [label_of("benefits", benefit) for benefit in product.benefits]
    points += list(_at_work(product))[:_MOST_AT_WORK]
    points += ["敏感肌可用"] * bool(product.sensitive) + ["不含香精"] * ("fragrance" in product.free_of)
    return points + [
        label_of(slot, value) for slot in ("coverage", "finish") if (value := getattr(product, slot))
    ]


def _cheaper(turn: Turn, product: Product) -> Product | None:
    """The one that fits her best, and of those the cheapest."""
    slots, price_fen = turn.state.sought_by(turn.slots), _price_fen(turn, product)
    cheaper = [each for each in rivals_of(turn, product, turn.slots) if _price_fen(turn, each) < price_fen]
    enough = fit_of(turn, product, slots).merit
    return max(
        cheaper,
        key=lambda each: (min(fit_of(turn, each, slots).merit, enough), -_price_fen(turn, each)),
        default=None,
    )


def _offer(turn: Turn, product: Product) -> str:
    sku = min(skus_shown(turn.catalog, turn.state, product), key=lambda sku: sku.price_fen)
    return f"{sku.size or product.size}卖{yuan(sku.price_fen)}".removeprefix("卖")


def _at_work(product: Product) -> dict[str, str]:
    return at_work(product.ingredients, product.category, product.benefits)


def _price_fen(turn: Turn, product: Product) -> int:
    return price_shown_fen(turn.catalog, turn.state, product)
