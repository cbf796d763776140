"""The lines of text/<errand>.txt and of the sweeps, and the variants that are made of them.

G stands for goods or an order, N for a number and A for an address. Each line is also joined with the
clauses in parts/, which teaches what leaves a request standing and what does not.
"""

import random
import re
from collections.abc import Iterator, Sequence

from benchmarks.sweeps.wordings import wordings_in
from daogou.language.errands import GOODS, UNDOING
from daogou.language.lexicon.normalise import normalise
from daogou.language.parser.dialects import in_mandarin
from daogou.language.parser.typos import without_slips
from tools.errands.lines import lines_in

WRITES = (*UNDOING, "move", "forget", "more", "fewer", "recount", "buy")
ASKED_FOR = (*WRITES, "status", "refund_status")
CALLED = ["G"] * 6 + ["G那单", "G的订单", "我买的G", "那个G", "刚拍的G", "昨天下单的G", "我的G", "G "]
ADDRESSES = (
    "王芳 13800138000 上海市徐汇区漕溪北路1号",
    "杭州市文三路8号",
    "成都高新区天府大道100号3栋",
    "广东省深圳市南山区科技园路12号 陈小姐 15900001111",
    "李明,13700002222,南京市玄武区中山路5号2单元301",
)
PARTS, STORIES = lines_in("parts"), 2
TAUGHT_SETS = ("own", "twisted", "hedged", *"abcefghijklmnoxy")
"""Of the sweeps' wordings. Their scores no longer say how new words are read."""
KINDS = {
    "order_address": "move", "checkout_address": "move", "order_cancel": "cancel", "order_track": "status",
    "return_one": "return", "return_keep": "return", "exchange": "exchange", "not_cancel": "called_off",
    "return_where": "return_address", "refund_status": "refund_status", "said_paid": "paid",
    "said_received": "received", "forget_profile": "forget", "checkout_more": "more",
    "checkout_fewer": "fewer", "two_shades": "buy", "buy_named": "buy",
}  # fmt: skip
_BLANK, _FILLERS = re.compile("{.*?}"), {"{n}": "N", "{m}": "N", "{address}": "A"}
_DENIED_OR_ASKED = re.compile("[不别没吗么怎咋]| ")

Example = tuple[str, str]


def variants(
    line: str, errand: str, chance: random.Random, count: int, stories: Sequence[str] = ()
) -> Iterator[Example]:
    """`stories` are clauses of other talk, which are put around the line as well."""

    def joined(*clauses: str) -> str:
        return chance.choice((",", ",", ",", "")).join(clauses)

    def part(name: str) -> str:
        return chance.choice(PARTS[name])

    line = in_mandarin(line).replace("A", chance.choice(ADDRESSES)).replace("N", chance.choice("一一两2"))
    yield line, errand
    for _ in range(count):
        text, roll = line, chance.random()
        if errand in UNDOING and roll < 0.5:
            reason = part("reasons")
            moved = joined(GOODS + reason, text.replace(GOODS, "")) if text.count(GOODS) == 1 else text
            text = chance.choice((moved, f"{reason},{text}", f"{text},{reason}"))
        elif errand in UNDOING and GOODS in text and roll < 0.7:
            text = ",".join(chance.sample((text, part("keepings")), 2))
        elif errand not in ("none", "mused") and roll > 0.7:
            text = chance.choice((f"{part('asides')},{text}", f"{text},{part('asides')}"))
        if errand in ASKED_FOR and not _DENIED_OR_ASKED.search(line) and chance.random() < 0.3:
            text = text.replace(line, part("requests") + line.removeprefix("我"))
        text = joined(part("openings"), text) if chance.random() < 0.3 else text
        text = joined(text, part("closings")) if chance.random() < 0.3 else text
        yield re.sub(GOODS, lambda _: chance.choice(CALLED), text) if errand != "none" else text, errand
    for _ in range(STORIES if stories else 0):
        clauses = chance.sample(stories, chance.choice((1, 1, 2)))
        clauses.insert(chance.choice((0, 1, len(clauses), len(clauses))), line)
        yield ",".join(clauses), errand
    if errand == "received":
        yield f"{line},{part('complaints')}", "none"
    if errand in WRITES and not _DENIED_OR_ASKED.search(line):
        for _ in range(max(count // 2, 1)):
            yield f"{line},{part('retractions')}", "called_off"
            yield part("suppositions") + line, "mused"


def as_taught(kind: str, wording: str) -> Example:
    text = _BLANK.sub(
        lambda blank: _FILLERS.get(blank[0], GOODS), in_mandarin(without_slips(normalise(wording)))
    )
    is_unwanted = KINDS[kind] in UNDOING and not re.search("[退换消撤关废发寄销]", text) and "不" in text
    return text, "unwanted" if is_unwanted else KINDS[kind]


def mentioned() -> list[str]:
    """Lines that hold the words of several writes, or of none in particular, and ask for nothing."""
    return lines_in("mentions")["any"] + [as_taught(*wording)[0] for wording in wordings_in("orders", "vw")]


def written() -> list[Example]:
    own = [(line, errand) for errand, lines in lines_in("text").items() for line in lines]
    return own + [as_taught(kind, text) for kind, text in wordings_in("orders", TAUGHT_SETS) if kind in KINDS]
