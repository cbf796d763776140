"""What one product's facts say to one question."""

from daogou.catalog.products import ON_EVERY_LABEL, Product, Sku
from daogou.catalog.versions.snapshot import searchable
from daogou.conversation.taps import Detail
from daogou.display.facts import amount_in, copy_of, description_of, facts_of, legal_label, offered, sku_label
from daogou.display.text import polish, shown_name, yuan
from daogou.field_labels import field_label
from daogou.language.knowledge.lore import lore_of
from daogou.language.lexicon.vocabulary import SLOTS, label_of, only
from daogou.language.reading import Act
from daogou.resolver.skus import skus_named
from daogou.skills.consult.fit import suitability
from daogou.skills.consult.passages import review
from daogou.skills.context import Turn

_FIELDS = {
    "benefits": "功效", "reviews": "评价", "shelf_life": "保质期", "ingredients": "成分", "usage": "用法",
}  # fmt: skip
_NOT_A_QUESTION = (
    "category", "subtype", "group", "brands", "keywords", "gift", "season", "age", "unwanted", "concerns",
    "leaning", "tastes", "distastes", "order", "offer",
)  # fmt: skip
_OPTIONS_NAMED, _LONGEST_ANSWER, _LONGEST_OPTION = 6, 150, 60


def question_in(turn: Turn, act: Act) -> Detail:
    """What she asks, of whichever product. 第四个呢 asks the last question again."""
    if act.repeats and isinstance(turn.state.last_question, Detail):
        return turn.state.last_question.but(product_id=None)
    raised = act.mentioned | turn.reading.wants.stated
    about = {slot: value for slot, value in raised.items() if slot in SLOTS and slot not in _NOT_A_QUESTION}
    if "ingredients" in (act.topic, *act.subjects):
        about = about or only(raised, "keywords")
    if "pair" in act.subjects or "colour" in act.subjects:  # What she names is then no question of its own.
        about = {}
    option = act.pointer.option[:_LONGEST_OPTION] if act.topic in ("stock", "price", "") else ""
    return Detail().but(topic=act.topic, about=about, option=option, subjects=list(act.subjects))


def options_asked(turn: Turn, product: Product, question: Detail) -> list[Sku]:
    """The shades or sizes that her question is about, if it is about only some."""
    named = skus_named(turn.catalog, product, question.option) if question.option else []
    return named if len(named) < len(product.skus) else []


def answer_to(turn: Turn, product: Product, question: Detail) -> str:
    topic, about = question.topic, {} if question.topic in ("label", "usage") else question.about
    facts, in_stock = facts_of(turn.catalog, product) | copy_of(product), turn.catalog.in_stock
    stocked = list(filter(in_stock, product.skus))
    if "avoid" in about:
        return "".join(_ingredient(product, name) for name in about["avoid"])
    if "keywords" in about and product.ingredients:
        return "".join(_in_ingredients(product, word) for word in about["keywords"])
    if options := options_asked(turn, product, question)[:_OPTIONS_NAMED]:
        offers = {sku_label(s): f"有货，{yuan(s.price_fen)}" if in_stock(s) else "暂时缺货" for s in options}
        return "；".join(map("".join, offers.items())) + "。"
    if topic == "suitability" or (about and topic in ("", "benefits", "ingredients", "shades")):
        her = {slot: value for slot, value in turn.slots.items() if SLOTS[slot].about_shopper}
        if said := suitability(turn, product, about or her):
            return "".join(said)
    if topic in ("label", "stock"):
        return _label(product) if topic == "label" else _stock(product, stocked, question)
    if topic == "shades":
        shades = [*{shown_name(sku.shade): None for sku in stocked if sku.shade}]
        return f"有货的色号{len(shades)}个：{some_of(shades)}。" if shades else "资料里没有列出有货的色号。"
    if topic in ("size", "price"):  # 多少 and 几 ask for either.
        unsized = "资料没有注明规格。" * (topic == "size" and not facts["规格"]) + f"价格：{facts['价格']}。"
        return (topic == "size" or "、" in facts["规格"]) * sizes(turn, product) or unsized
    if label := _FIELDS.get(topic):
        value = polish(facts[label], _LONGEST_ANSWER).rstrip("。")
        return f"{label}：{value}。" if value else f"资料没有注明{label}。"
    offer = "，".join(filter(None, [facts["价格"], facts["规格"], "有货" if stocked else "暂时缺货"]))
    return f"{offer}。{description_of(product) or facts['功效']}".rstrip("。") + f"。{review(product)}"


def sizes(turn: Turn, product: Product, *, by_unit: bool = False) -> str:
    said: dict[str, str] = {}
    for sku in sorted(offered(turn.catalog, product), key=lambda sku: sku.price_fen):
        amount, unit = amount_in(size := sku.size or product.size)
        each = f"，合{sku.price_fen / 100 / amount:.1f}元/{unit}" if amount and by_unit else ""
        said.setdefault(size, f"{size} {yuan(sku.price_fen)}{each}")
    offers = [offer for size, offer in said.items() if size]
    lead = "" if by_unit else f"有{len(offers)}种规格，" if offers[1:] else "只有一种规格，"
    return f"{lead}{'；'.join(offers[:_OPTIONS_NAMED])}。" * bool(offers)


def _label(product: Product) -> str:
    """Its warnings are left to the page, which gives them word for word."""
    label = legal_label(product)
    stated = "；".join(f"{name}：{text}" for name, text in label.items() if name != field_label("cautions"))
    absent = "、".join(name for name in map(field_label, ON_EVERY_LABEL) if name not in label)
    return f"{stated}。" * bool(stated) + f"资料没有注明{absent}。" * bool(absent)


def some_of(labels: list[str]) -> str:
    labels = list(dict.fromkeys(labels))
    return "、".join(labels[:_OPTIONS_NAMED]) + "等" * (len(labels) > _OPTIONS_NAMED)


def _stock(product: Product, stocked: list[Sku], question: Detail) -> str:
    """有货 alone would also be taken for a shade that she asked about and that was not found."""
    if not stocked:
        return f"暂时缺货{'，各个规格都没有' * (len(product.skus) > 1)}；没有下架，补货时间商家还没有写明。"
    if question.option and len(product.skus) > 1:
        return f"没找到您说的规格，有货的是{some_of(list(map(sku_label, stocked)))}。"
    gone = [sku_label(sku) for sku in product.skus if sku.on_shelf and sku not in stocked]
    return f"有货，其中{some_of(gone)}暂时缺货。" if gone else "有货。"


def _in_ingredients(product: Product, word: str) -> str:
    """By any of its names: a label says 抗坏血酸 for VC."""
    names = (searchable(word), *(lore.says if (lore := lore_of("keywords", word)) else ()))
    found = next((name for name in names if name in searchable(product.ingredients)), None)
    listed_as = f"，写作{found}" * (found != names[0])
    return f"成分表里有“{word}”{listed_as}。" if found else f"成分表里没看到“{word}”。"


def _ingredient(product: Product, name: str) -> str:
    label = label_of("avoid", name)
    known = {f"含有{label}。": product.contains, f"按商品资料，不含{label}。": product.free_of}
    return next((said for said in known if name in known[said]), f"是否含{label}未知，资料里没有完整成分。")
