"""Her words about a placed order: how she tells it from the others."""

from dataclasses import dataclass
from typing import Literal

from daogou.language.goods import BLANK, NUMERAL, Titles, Wording, blanked, number_in
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.patterns import Match, Pattern
from daogou.language.verbs import read_wording

Trait = Literal[
    "tail", "amount", "date", "days", "state", "sent_to", "place", "latest", "earliest", "this", "just_now",
    "other", "earlier", "several",
]  # fmt: skip

ORDER = "(?:[个笔]?订单|[个笔]?单子?(?![元位独])|笔|个?包裹|个?快递)"
_OF_IT = f"(?=[了]?(?:下单?|买|拍|订|付款?)?的|[那这]|{ORDER})"
_STATES = {
    "unpaid": "(?:还?[没未待]有?)(?:付[款钱]?|支付)",
    "paid": "(?:还?[没未待]有?)(?:发货?|寄出?)",
    "cancelled": "已经?取消了?|取消[了掉过]",
    "shipped": "已经?(?:发货?|寄出)了?|发了货|发[货出]了|在路上|运输中|待收货",
    "on_its_way": "还?[没未]有?(?:收到|到货?)",
    "received": "已经?(?:签收|收到|收货)了?|(?:签收|收到|到货)了?",
    "paid_for": "已经?(?:付款?|支付)了?|付[了过完][款钱]?|付款了",
}
_STATE_SETS = {
    "on_its_way": ("unpaid", "paid", "shipped"),
    "paid_for": ("paid", "shipped", "received"),
    "received": ("shipped", "received"),
}
_DAYS = {
    "今": (0, 0),
    "昨": (1, 1),
    "大前": (3, 3),
    "前": (2, 2),
    "上": (1, 14),
    "前几": (1, 9),
    "前两": (1, 9),
}
_TRAITS: dict[Trait, Pattern] = {
    "tail": Pattern(
        "(?:尾号|尾数|结尾|末尾|后[四4六6]位)[是为:]? ?([0-9]{3,8})|([0-9]{3,8})(?=结尾)", needs="尾位"
    ),
    "amount": Pattern(f"(?<![0-9.])([0-9]{{1,6}}(?:\\.[0-9]{{1,2}})?)(?:块钱?|元){_OF_IT}", needs="块元"),
    "date": Pattern(f"({NUMERAL})月({NUMERAL})[号日]", needs="月"),
    "days": Pattern(
        f"(?:(今|昨|大前|前几|前两|前)[天晚早日](?:[早晚]上|[上中下]午)?|(上)(?:周|个?星期|个?礼拜).??|({NUMERAL})天前)我?{_OF_IT}",
        needs="天晚早日周期拜",
    ),
    "state": Pattern(
        "(?:{})(?=的(?!话)|[那这]一?[个笔单]|订单)".format(
            "|".join(f"(?P<{k}>{v})" for k, v in _STATES.items())
        ),
        needs="付发寄消路输收到",
    ),
    "sent_to": Pattern(
        f"(?:[寄发送][到给往去]|收[件货]人是)([^,。 ]{{2,12}}?)的?(?=那一?{ORDER}|订单)", needs="寄发送收"
    ),
    "place": Pattern(f"第({NUMERAL}){ORDER}", needs="第"),
    "latest": Pattern(
        f"最[近新后晚](?:下|买|拍)?的?那?一?{ORDER}|最[近新](?=[下买拍]?的|那)|(?:刚刚?|刚才|新|后来?)(?:下单?|买|拍|付款?)(?=[的了那])",
        needs="最刚新后",
    ),
    "earliest": Pattern("最[早先]|先(?:下|买|拍)的|第一次(?=[下买拍]的)"),
    "other": Pattern(
        f"另外?(?:那|的)?一?{ORDER}|另外?那?一个(?!.{{0,2}}地|人|电话|手机)|(?:别|其[他它])的?订单",
        needs="另别其",
    ),
    "just_now": Pattern(f"刚[才刚]的?那?一?{ORDER}", needs="刚"),
    "earlier": Pattern(
        f"(?:之前|以前|先前|原来|上次|上回|前面)(?:[下买拍订]|的?那?一?{ORDER})|上一?{ORDER}|已经下的",
        needs="前原上已",
    ),
    "several": Pattern(
        f"[两二三几俩]{ORDER}都|(?:所有|全部)的?订单|订单(?:都|全|列表)|哪些订单"
        "|^(?:[查看]{0,2}一?下?我的订单|[查看]{1,2}一?下?(?:物流|订单))$"
    ),
    "this": Pattern(f"[这本此该]一?{ORDER}"),
}
_DENIED_BEFORE = Pattern("(?<!是)(?:不是|除了)[\0那]*+$")
_DENIED_AFTER = Pattern(
    "^[^,。;]{0,7}?(?:留着|保留|先?(?:别|不用?|不要)(?:动|改|取消|退|管)|照常|不变).*(?:单|另)"
)
_ORDER_WORD = Pattern(f"[那这]一?{ORDER}|订单|整单|(?:的|(?<!下)一)单(?![价独品位])")
_BOUGHT = Pattern("(?<![要想在妈她他]|给.{1,4})[买拍订]的")
_INSIDE = Pattern("(?:单|\0)子?(?:里|中|的(?!话))|其中|只|\0[, ]?[^\0]+(?:不要|取消)")
_CALLED = Pattern(f"([^\0,。;!? ]{{2,}}?)(?:的?那一?{ORDER}|的订单)")
_NOT_A_NAME = Pattern(
    "[帮给]?我|[把请那就的了是要想先下买拍有你们啊呀嗯改查看问]|麻烦|一下|地址|确认|收货|申请|可以|能不能|能"
)
# What she would have instead is no part of the order.
_SHOPPING = Pattern(
    "(?:(?<![谢你的])推荐(?![ 的])|重新?[买拍下]|(?<![不没])[想改再另]买|(?<![不没])想要(?!了|[退换取改]))"
    "[^,。;退取吧]*+"
)


@dataclass(frozen=True, slots=True)
class Clue:
    trait: Trait
    words: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    is_denied: bool = False
    """不是昨天那单."""


@dataclass(frozen=True, slots=True)
class Reference:
    """How she points at an order."""

    number: str
    clues: list[Clue]
    goods: Wording
    is_whole: bool
    """She speaks of an order, so goods only tell which: 口红那单."""
    names_a_kind: bool
    """Of goods, or a brand."""
    is_described: bool
    """By words that are no clue, and had better be goods: 送人的那单."""

    def has(self, *traits: Trait) -> bool:
        return any(clue.trait in traits for clue in self.clues)

    @property
    def looks_inside(self) -> bool:
        return bool(_INSIDE.search(self.goods.text))

    @property
    def only_labels(self) -> bool:
        """口红那单 says which order, and nothing of its lines."""
        return self.is_described and not (self.looks_inside or self.goods.counts or self.goods.has("keep"))

    @property
    def is_specific(self) -> bool:
        return self.is_whole or bool(self.clues)

    @property
    def is_of_a_placed_order(self) -> bool:
        """Rather than of the one that she is about to place, which she also calls 这单."""
        is_bought = _BOUGHT.search(self.goods.text)
        return bool(
            self.number or self.is_described or is_bought or any(clue.trait != "this" for clue in self.clues)
        )


def without_clues(text: str, stand_in: str = "") -> str:
    """已付款的那单 does not report a payment, nor does 寄到杭州那单 ask to send it there."""
    for trait in ("state", "sent_to", "tail", "amount"):
        text = _TRAITS[trait].sub(stand_in, text)
    return text


def read_reference(text: str, number: str, titles: Titles, lexicon: Lexicon) -> Reference:
    """`text` is normalised, and holds no address."""
    if number.lower() not in text or _TRAITS["tail"].search(text):
        number = ""
    rest = text.replace(number.lower(), BLANK * len(number))
    clues = []
    if rest.isascii() and rest.isdigit():
        rest, clues = "", [Clue("place", (), (int(rest),)) if len(rest) < 3 else Clue("tail", (rest,))]
    for trait, pattern in _TRAITS.items():
        for found in pattern.all(rest):
            is_denied = _DENIED_BEFORE.search(rest[: found.start()]) or (
                _DENIED_AFTER.search(rest[found.end() :]) and _ORDER_WORD.search(text[found.start() :][:12])
            )
            clues.append(Clue(trait, *_values(trait, found), bool(is_denied)))
            may_be_a_line = trait == "other" and found[0].endswith("个")  # 粉底液很好用，另一个退
            rest = rest if may_be_a_line else blanked(rest, found.span())
    for found in _SHOPPING.all(rest):
        rest = blanked(rest, found.span())
    goods = read_wording(rest, titles)
    is_described = any(len(_NOT_A_NAME.sub("", called[1])) > 1 for called in _CALLED.all(goods.nouns))
    names_a_kind = any(word.slot in ("category", "brands") for word in lexicon.scan(goods.nouns))
    return Reference(
        number, clues, goods, bool(number or _ORDER_WORD.search(text)), names_a_kind, is_described
    )


def _values(trait: Trait, found: Match) -> tuple[tuple[str, ...], tuple[int, ...]]:
    words = tuple(filter(None, found.groups()))
    match trait:
        case "state":
            state = found.lastgroup or ""
            return _STATE_SETS.get(state, (state,)), ()
        case "amount":
            return (), (round(float(words[0]) * 100),)
        case "days":
            return (), _DAYS.get(words[0]) or (number_in(words[0]) or 0,) * 2
        case "date" | "place":
            return (), tuple(number_in(word) or 0 for word in words)
    return words, ()
