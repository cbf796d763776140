"""What she wants done to an order, her basket or her profile, heard by a classifier of its own.

`tools/errands` trains it, on requests and on the same words denied, supposed and taken back.
"""

import re
from collections.abc import Iterable
from functools import cache
from operator import add
from pathlib import Path
from typing import Literal, NamedTuple

from daogou.language.linear import Linear
from daogou.language.parser.message import Message, Spot
from daogou.language.parser.tokens import tagged

Errand = Literal[
    "cancel", "unwanted", "return", "exchange", "move", "received", "forget", "more", "fewer", "recount",
    "buy", "status", "refund_status", "return_address", "paid", "pay", "called_off", "mused", "none",
]  # fmt: skip

DATA = Path(__file__).with_name("errands.bin")
GOODS = "G"
"""Stands for any goods or order. Normalised text holds no capital."""
UNDOING: tuple[Errand, ...] = ("cancel", "unwanted", "return", "exchange")
OF_ORDERS: tuple[Errand, ...] = ("cancel", "return", "exchange", "move", "status", "paid", "received")

# One spelling for words that differ only in region or register.
_SAME = {
    "N": "[0-9]+|[一两二三四五六七八九十]+(?= ?[瓶支个件盒片只罐套份管根])"
    "|(?<=[加减少多量个])[一两二三](?![下点些共起直定般样])",
    "个": "(?<=[0-9一两二三四五六七八九十])[瓶支件盒罐份管根]",
    "G": "G(?:[^\\W和跟与及退留换不要量G]{0,3}G)+",
    "不用": "甭|无[须需]|不必|[用犯]不着(?=[退换取撤改])|没必要",
    "别": "[莫勿]|表要|不[许准]",
    "": "要不(?![要是了然])",
    "怎么": "咋",
    "什么": "啥子?",
    "了": "[咯喽啦嘞勒]",
    "吗": "(?<![怎什这那多要干])[么嘛]",
    "我": "[俺咱]",
}
_SPELLINGS = re.compile("|".join(f"({words})" for words in _SAME.values()))
_PAUSE = re.compile("[^\\w?+*-]+")
_VERB = re.compile("[退换消撤改收加减少多删买]")
_TELLING = frozenset("不别没甭退换消撤改收到付钱寄发加减少多留址款删忘哪吗买")
_REACH = 5
# Where her words are new to it, every score is low and a lead means little.
_LEAST_PLAUSIBLE = -0.35
# The middle of a long story only costs time.
_ENDS = 60


class Hearing(NamedTuple):
    scores: dict[Errand, float]

    @property
    def errand(self) -> Errand:
        best = self.likeliest(*self.scores)
        return best if self.scores[best] > _LEAST_PLAUSIBLE else "none"

    def likeliest(self, *errands: Errand) -> Errand:
        return max(errands, key=self.scores.__getitem__)

    def lead(self, *errands: Errand) -> float:
        """Of the likeliest of these over every other."""
        others = (score for errand, score in self.scores.items() if errand not in errands)
        return max(self.scores[errand] for errand in errands) - max(others)

    def is_clearly(self, *errands: Errand) -> bool:
        return self.errand in errands and self.lead(*errands) >= classifier().margin

    def disputes(self, *errands: Errand) -> bool:
        """Whether it hears something else. Hearing nothing disputes nothing."""
        return self.errand not in (*errands, "none")


@cache
def classifier() -> Linear[Errand]:
    return Linear(DATA.read_bytes())


def with_goods_masked(message: Message, spots: Iterable[Spot] = ()) -> str:
    """`spots` are names that it does not yet hold as single words."""
    places = {at for spot in spots for at in range(spot.start, spot.end)}
    for _, token in tagged(message.tokens, {"category", "brands", "line", "shade"}):
        places.update(range(token.start, token.start + len(token.text)))
    text = "".join(GOODS if at in places else each for at, each in enumerate(message.text))
    return re.sub(f"{GOODS}+", GOODS, text)


def hear(text: str) -> Hearing:
    """`text` is normalised, with `GOODS` for whatever names goods or an order."""
    return Hearing(classifier().scores(errand_features(text)))


def clauses_in(text: str) -> list[str]:
    """In one spelling."""
    text = text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]},{text[-_ENDS:]}"
    text = _SPELLINGS.sub(lambda found: list(_SAME)[(found.lastindex or 1) - 1], text)
    return _PAUSE.sub(",", text.replace("?", "?,")).strip(",").split(",")


def errand_features(text: str) -> set[str]:
    clauses = clauses_in(text)
    line = f",{','.join(clauses)},"
    pairs = list(map(add, line, line[1:]))
    found = {*line, *pairs, *map(add, pairs, line[2:])}
    for clause in clauses:
        # 不用给我退 is 不 before 退, whatever stands between.
        found.update(
            f"{first}_{second}"
            for at, first in enumerate(clause)
            for second in clause[at + 1 : at + _REACH + 1]
            if first in _TELLING or second in _TELLING
        )
    # What follows her last verb may take it back. The same words before it only give a reason.
    last = max((at for at, clause in enumerate(clauses) if _VERB.search(clause)), default=len(clauses) - 1)
    for mark, words in (("@", clauses[last]), (">", ",".join(clauses[last + 1 :]))):
        found.update(mark + piece for piece in (*words, *map(add, words, words[1:])))
    return found
