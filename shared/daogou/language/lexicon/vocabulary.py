"""The slots, their values and their labels. The prompt, the schema, tagging and buttons derive from here."""

from dataclasses import dataclass, field
from typing import Any, Literal

Slots = dict[str, Any]
"""Slot name to value. An unstated slot is absent; a list is never empty; prices are in yuan."""
Withdrawn = dict[str, list[Any] | None]
"""Slot to the values that she rejected, or None to drop the slot whatever it holds."""


@dataclass(frozen=True, slots=True)
class Slot:
    label: str
    kind: Literal["choice", "choices", "flag", "number", "texts"]
    values: dict[str, str] = field(default_factory=dict)
    """Value to label, for a choice or choices."""
    about_shopper: bool = False
    """Kept when the category changes."""
    core: bool = True
    """Scored by `daogou eval` and known to the model."""


CATEGORIES = {
    "foundation": "粉底液",
    "cushion": "气垫",
    "bb_cream": "BB霜",
    "concealer": "遮瑕",
    "powder": "散粉粉饼",
    "primer": "妆前乳",
    "lip": "口红",
    "eye_makeup": "眼妆",
    "blush": "腮红修容",
    "sunscreen": "防晒",
    "cleanser": "洁面",
    "remover": "卸妆",
    "toner": "爽肤水",
    "serum": "精华",
    "moisturizer": "乳液面霜",
    "eye_cream": "眼霜",
    "mask": "面膜",
    "skincare_set": "护肤套装",
    "perfume": "香水",
}

# Shops list these too. The first two are found only by keyword; the last is never recommended.
OTHER_CATEGORIES = {"other": "其他个护", "tool": "美妆工具", "not_for_sale": "邮费赠品"}

BASE_MAKEUP = ("foundation", "cushion", "bb_cream", "concealer", "powder", "primer")
GROUPS = {
    "base": BASE_MAKEUP,
    "makeup": (*BASE_MAKEUP, "lip", "eye_makeup", "blush"),
    "skincare": (
        *("skincare_set", "serum", "moisturizer", "toner", "mask"),
        *("cleanser", "eye_cream", "sunscreen", "remover"),
    ),
}

SUBTYPES = {
    "powder": {"loose_powder": "散粉", "pressed_powder": "粉饼"},
    "lip": {"lipstick": "口红", "lip_gloss": "唇釉", "lip_balm": "润唇膏"},
    "eye_makeup": {"eyeshadow": "眼影", "eyeliner": "眼线", "mascara": "睫毛膏", "brow": "眉笔"},
    "blush": {"blusher": "腮红", "highlighter": "高光", "contour": "修容"},
    "remover": {"micellar": "卸妆水", "cleansing_oil": "卸妆油", "cleansing_balm": "卸妆膏"},
    "moisturizer": {"lotion": "乳液", "cream": "面霜"},
    "mask": {"sheet_mask": "贴片面膜", "sleeping_mask": "睡眠面膜", "clay_mask": "清洁泥膜"},
}

SLOTS = {
    "category": Slot("品类", "choice", CATEGORIES),
    "skin_type": Slot(
        "肤质",
        "choice",
        {"dry": "干皮", "oily": "油皮", "combination": "混合皮", "normal": "中性皮"},
        about_shopper=True,
    ),
    "sensitive": Slot("敏感肌", "flag", about_shopper=True),
    "undertone": Slot(
        "色调",
        "choice",
        {"cool": "冷调", "warm": "暖调", "neutral": "中性调", "olive": "橄榄调"},
        about_shopper=True,
    ),
    "depth": Slot(
        "肤色",
        "choice",
        {"fair": "一白", "light": "二白", "medium": "自然肤色", "deep": "小麦色"},
        about_shopper=True,
    ),
    "price_min": Slot("最低价", "number"),
    "price_max": Slot("最高价", "number"),
    "finish": Slot("妆效", "choice", {"matte": "哑光", "dewy": "水光", "natural": "自然妆效"}),
    "coverage": Slot("遮瑕度", "choice", {"light": "轻薄", "medium": "中等遮瑕", "full": "高遮瑕"}),
    "benefits": Slot(
        "功效",
        "choices",
        {
            "oil_control": "控油",
            "hydrating": "保湿",
            "long_wear": "持妆",
            "waterproof": "防水",
            "brightening": "提亮",
            "anti_aging": "抗皱紧致",
            "acne": "痘肌适用",
            "soothing": "舒缓修护",
            "spf": "带防晒值",
            "pores": "细致毛孔",
        },
    ),
    "brands": Slot("品牌", "texts"),
    "exclude_brands": Slot("不要的品牌", "texts", about_shopper=True),
    "avoid": Slot(
        "避开的成分",
        "choices",
        {
            "alcohol": "酒精",
            "fragrance": "香精",
            "silicone": "硅",
            "paraben": "尼泊金酯",
            "retinol": "视黄醇",
            "acids": "酸类",
            "niacinamide": "烟酰胺",
        },
        about_shopper=True,
    ),
    "group": Slot("大类", "choice", {"skincare": "护肤品", "makeup": "彩妆", "base": "底妆"}, core=False),
    "subtype": Slot(
        "细类",
        "choice",
        {value: label for kinds in SUBTYPES.values() for value, label in kinds.items()},
        core=False,
    ),
    "lip_color": Slot(
        "颜色",
        "choice",
        {
            "red": "正红",
            "rosewood": "豆沙色",
            "nude": "奶茶裸色",
            "pink": "粉色",
            "coral": "珊瑚色",
            "orange": "橘红",
            "brick": "红棕色",
            "berry": "浆果色",
            "rose": "玫红",
        },
        core=False,
    ),
    "texture": Slot("质地", "choice", {"light": "清爽", "rich": "厚润"}, core=False),
    "size": Slot("容量", "choice", {"travel": "小容量", "large": "大容量"}, core=False),
    "season": Slot("季节", "choice", {"summer": "夏天用", "winter": "秋冬用"}, core=False),
    "age": Slot("年龄", "number", about_shopper=True, core=False),
    "men": Slot("男士", "flag", about_shopper=True, core=False),
    "pregnancy": Slot("孕期哺乳期", "flag", about_shopper=True, core=False),
    "gift": Slot("送人", "flag", about_shopper=True, core=False),
    # By their names in knowledge/gifts.tsv.
    "recipient": Slot("收礼人", "texts", about_shopper=True, core=False),
    "pieces": Slot("礼物份数", "number", about_shopper=True, core=False),
    "domestic": Slot("国货", "flag", core=False),
    "leaning": Slot(
        "混合皮偏向", "choice", {"dry": "混合偏干", "oily": "混合偏油"}, about_shopper=True, core=False
    ),
    # By their names in knowledge/concerns.tsv.
    "concerns": Slot("皮肤困扰", "texts", core=False),
    # By their names in knowledge/features.tsv or needs.tsv. A taste only orders the matches.
    "tastes": Slot("偏好", "texts", core=False),
    "distastes": Slot("不要的", "texts", core=False),
    # By their names in knowledge/worries.tsv.
    "worries": Slot("在意的", "texts", core=False),
    # By their names in knowledge/situations.tsv.
    "situations": Slot("场合", "texts", core=False),
    "offer": Slot(
        "优惠",
        "choice",
        {
            "any": "有活动",
            "discount": "打折",
            "timed_price": "限时价",
            "second_half": "第二件半价",
            "spend": "参加满减",
            "gift": "有赠品",
        },
        core=False,
    ),
    "order": Slot("排序", "choice", {"bestselling": "按销量", "newest": "新品在前"}, core=False),
    "keywords": Slot("关键词", "texts", core=False),
    # Set by the guide, after 便宜点, to the lowest price that she was shown.
    "cheaper_than": Slot("更便宜", "number", core=False),
}
REFUSABLE = ("finish", "coverage", "texture", "lip_color")
SLOTS["unwanted"] = Slot(
    "不要的特点",
    "choices",
    {f"{slot}:{value}": label for slot in REFUSABLE for value, label in SLOTS[slot].values.items()},
    core=False,
)

Intent = Literal[
    "search", "more", "cheaper", "detail", "compare", "shade_match", "buy", "order_status", "change_address",
    "cancel_order", "return", "faq", "advice", "human", "reset", "smalltalk", "out_of_scope",
]  # fmt: skip
INTENTS: dict[Intent, str] = {
    "search": "找商品，或说明、更正、撤回需求",
    "more": "同样的需求换一批",
    "cheaper": "嫌贵，没说数字",
    "detail": "问某一款商品",
    "compare": "对比几款商品",
    "shade_match": "问选哪个色号",
    "buy": "加购或下单",
    "order_status": "查订单、物流、催发货",
    "change_address": "改地址或收件人",
    "cancel_order": "取消订单",
    "return": "自己的订单要退换或退款",
    "faq": "店铺政策：运费、正品、发票、赠品、优惠",
    "advice": "美妆用法、顺序，不找商品",
    "human": "找人工、投诉、用后不适",
    "reset": "重新开始",
    "smalltalk": "问候、道谢、应答",
    "out_of_scope": "其他一切",
}

# What a `detail` question asks about.
Aspect = Literal[
    "price",
    "size",
    "ingredients",
    "suitability",
    "usage",
    "reviews",
    "stock",
    "shades",
    "shelf_life",
    "label",
    "benefits",
]

# What she wants to know of a product, in a consultant's terms. The labels are those of knowledge/notes.tsv.
Subject = Literal[
    "price", "unit", "size", "supply", "stock", "usage", "sequence", "effect", "wait", "suits", "who",
    "pregnant", "gentle", "clog", "ingredients", "strength", "feel", "cast", "scent", "wear", "cover",
    "colour", "remove", "spf", "pair", "reviews", "sales", "downside", "why", "bias", "trust", "worth",
    "needed", "gifting", "rebound", "life",
]  # fmt: skip
SUBJECTS: dict[Subject, str] = {
    "price": "价格", "unit": "单价", "size": "规格", "supply": "用多久", "stock": "库存", "usage": "用法",
    "sequence": "先后", "effect": "效果", "wait": "见效", "suits": "适合", "who": "人群", "pregnant": "孕期",
    "gentle": "刺激", "clog": "闷痘", "ingredients": "成分", "strength": "浓度", "feel": "肤感",
    "cast": "泛白", "scent": "气味", "wear": "持久", "cover": "遮盖", "colour": "颜色", "remove": "卸除",
    "spf": "防晒力", "pair": "搭配", "reviews": "评价", "sales": "销量", "downside": "缺点", "why": "理由",
    "bias": "偏心", "trust": "可信", "worth": "值不值", "needed": "必要", "gifting": "送礼",
    "rebound": "依赖", "life": "保质期",
}  # fmt: skip
SUBJECT_NAMED = {label: subject for subject, label in SUBJECTS.items()}

# What an `faq` question asks about; a merchant's entry names one of these or has only its own words.
FAQ_TOPICS = {
    "shipping_fee": "运费",
    "carrier": "快递",
    "dispatch": "发货时间",
    "authenticity": "正品保障",
    "invoice": "发票",
    "gifts": "赠品",
    "offers": "优惠活动",
    "returns": "退换政策",
    "payment": "付款方式",
    "membership": "会员积分",
    "freshness": "生产日期",
    "packaging": "包装",
    "freight_insurance": "运费险",
    "cashback": "返现",
    "price_protection": "保价",
    "restock": "补货上新",
}


def label_of(slot: str, value: Any) -> str:
    """How one value of a slot, or one item of a list slot, reads to a shopper."""
    spec = SLOTS[slot]
    return spec.label if spec.kind == "flag" else spec.values.get(value, str(value))


def without(slots: Slots, *names: str) -> Slots:
    return {slot: value for slot, value in slots.items() if slot not in names}


def only(slots: Slots, *names: str) -> Slots:
    return {slot: slots[slot] for slot in names if slot in slots}
