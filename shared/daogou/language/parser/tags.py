"""Every tag of a token and every hint of a message. The word lists use them as headings."""

from typing import Literal

Position = int | Literal["middle"]
"""The value of a `position` tag: from 0, or from the end if negative."""

# fmt: off
Slot = Literal[
    "category", "subtype", "group", "brands", "skin_type", "sensitive", "undertone", "depth", "finish",
    "coverage", "benefits", "avoid", "lip_color", "texture", "size", "season", "age", "men", "pregnancy",
    "gift", "domestic", "keywords",
]
"""The word states this slot; the tag's value is the slot's."""

Thing = Literal[
    "ingredient",  # Named, but not said to be absent.
    "line",  # A product's nickname: 小棕瓶.
    "set",  # 套装
    "goods",  # No beauty product: 气垫鞋.
    "beauty",  # Of the trade, but no need: 卡粉.
    "other_word",  # Only looks like a beauty word: 伤口红肿.
    "everyday",  # A beauty word that is as often something else.
    "trouble", "blemish",  # What she wants rid of; of those, what makeup only covers.
    "firm",  # A need that holds its own negation: 不脱妆.
    "tier", "comparative",  # 平价; 更贵.
]

Grade = Literal[
    "is_skin_type", "is_undertone", "is_depth", "is_finish", "is_price", "is_coverage",
    "cover", "short_for",
]
"""Means something only once `grades` has found what it is said of: 干, 遮瑕, 水."""

Grammar = Literal[
    "filler", "de", "with", "degree", "break", "and", "also", "ask", "question", "want", "only", "correct",
    "about", "zone",  # The subject of a grade (预算, 皮肤), and its part of the face.
    "person", "male", "own_use", "for",
    "position", "this", "these", "same_brand",
]

Stance = Literal[
    "not", "after",  # A negation before, or after, what it rejects.
    "lack", "contents", "reaction", "upsets",  # 没有; 别含; 过敏; 一用就.
    "waive", "fine", "indifferent", "unknowing",  # 不限; 也行; 都行; 不知道.
    "had", "kept", "spent",  # 之前用; 还剩; 用完了.
    "beside", "like", "stand_in",  # 搭配; 类似; 平替.
]

Amount = Literal[
    "digit", "few", "odd", "currency", "leading", "cents", "foreign_money", "to", "between", "equal", "one",
    "lead", "tail", "than", "than_tail",  # 不超过 before a figure, 以内 after it; 比…低.
    "shift", "unit", "label",  # 再加; 毫升; 身高.
]

Found = Literal[
    "word", "unknown", "latin", "space", "edge", "number", "code",  # By the tokeniser.
    "price", "shade", "count", "foreign",  # What a number turned out to be.
    "felt",  # A slot that she described rather than named.
    "named",  # A product of this shop, by her words for it.
    "twisted",  # Its stance took a double negation, or a change of mind, to settle.
    "needless",  # Rejected, but only as a need: 不用哑光.
    "head",  # The product that she asks for.
    "spent_on",  # A negation that has found its target.
]
"""Set while reading, and by no word list but for `felt`."""

Tag = Literal[Slot, Thing, Grade, Grammar, Stance, Amount, Found]

Hint = Literal[
    "order", "parcel", "urge", "shipped", "unshipped", "address", "edit", "cancel", "refund", "defect",
    "received", "faq", "shop", "suppose", "human", "complaint", "fraud",
    "symptom", "used", "prone", "disease", "medical", "body", "futile", "cause", "remedy", "howto",
    "seek", "describe", "aspect", "compare", "either", "shade", "buy", "more", "dear", "reset", "conditions",
    "talk", "world", "order_bot",
]
"""What a word of signs.txt suggests that the message is for."""
# fmt: on
