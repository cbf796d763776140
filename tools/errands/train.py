"""Trains the classifier of errands on text/<errand>.txt. Run: python -m tools.errands.train

G stands for goods or an order, N for a number and A for an address. Each line is also joined with the
clauses in parts/, which teaches what leaves a request standing and what does not.
"""

import random
import re
from collections.abc import Iterator
from operator import add

from benchmarks.sweeps.wordings import wordings_in
from daogou.language.errands import DATA, GOODS, UNDOING, errand_features, request_key, with_goods_masked
from daogou.language.lexicon.normalise import normalise
from daogou.language.parser.dialects import in_mandarin
from daogou.language.parser.typos import without_slips
from tools import corpus
from tools.errands.lines import digest, lines_in
from tools.linear import Fitted, fit

REGULARISATION, LEAST_WEIGHT, MARGIN, VARIANTS = 0.5, 0.12, 0.5, 4
LEFT_OUT_FROM = 0.3
WRITES = (*UNDOING, "move", "forget", "more", "fewer", "recount", "buy")
ASKED_FOR = (*WRITES, "status", "refund_status")
CHECKED = (*UNDOING, "received", "more", "fewer")
"""Every word of these must be accounted for."""
OF_THE_REQUEST = re.compile("[N一两1收签拿取到]")
# What a line of the general classifier's text may be here. Any other intent's is no errand.
WITHIN = {
    "cancel_order": ("cancel", "unwanted"),
    "change_address": ("move",),
    "buy": ("buy", "more", "recount", "pay", "none"),
    "reset": ("forget", "none"),
    "order_status": ("status", "paid", "pay", "received", "refund_status", "called_off"),
    "return": ("return", "exchange", "unwanted", "refund_status", "return_address", "none"),
}
CALLED = ["G"] * 6 + ["G那单", "G的订单", "我买的G", "那个G", "刚拍的G", "昨天下单的G", "我的G", "G "]
ADDRESSES = ("王芳 13800138000 上海市徐汇区漕溪北路1号", "杭州市文三路8号", "成都高新区天府大道100号3栋")
PARTS = lines_in("parts")
TAUGHT_SETS = ("own", "twisted", "hedged", *"abcefghijklmn")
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


def variants(line: str, errand: str, chance: random.Random) -> Iterator[Example]:
    def joined(*clauses: str) -> str:
        return chance.choice((",", ",", ",", "")).join(clauses)

    def part(name: str) -> str:
        return chance.choice(PARTS[name])

    line = in_mandarin(line).replace("A", chance.choice(ADDRESSES)).replace("N", chance.choice("一一两2"))
    yield line, errand
    for _ in range(VARIANTS):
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
    if errand == "received":
        yield f"{line},{part('complaints')}", "none"
    if errand in WRITES and not _DENIED_OR_ASKED.search(line):
        for _ in range(2):
            yield f"{line},{part('retractions')}", "called_off"
            yield part("suppositions") + line, "mused"


def as_taught(kind: str, wording: str) -> Example:
    text = _BLANK.sub(
        lambda blank: _FILLERS.get(blank[0], GOODS), in_mandarin(without_slips(normalise(wording)))
    )
    is_unwanted = KINDS[kind] in UNDOING and not re.search("[退换消撤关废发寄销]", text) and "不" in text
    return text, "unwanted" if is_unwanted else KINDS[kind]


def written() -> list[Example]:
    own = [(line, errand) for errand, lines in lines_in("text").items() for line in lines]
    return own + [as_taught(kind, text) for kind, text in wordings_in("orders", TAUGHT_SETS) if kind in KINDS]


def examples() -> list[Example]:
    chance = random.Random(0)
    own = [each for line, errand in written() for each in variants(line, errand, chance)]
    others = [(with_goods_masked(message), intent) for message, intent in corpus.intent_lines()]
    plain = [(text, "none") for text, intent in others if intent not in WITHIN]
    first = fitted(own + plain[::4]).scores([errand_features(text) for text, _ in others])
    for (text, intent), scores in zip(others, first, strict=True):
        # A first model sorts the other text, and what it disputes is left out.
        errand = max(WITHIN.get(intent, ("none",)), key=scores.__getitem__)
        if max(scores.values()) - scores[errand] < LEFT_OUT_FROM:
            own.append((text, errand))
    return own


def fitted(lines: list[Example]) -> Fitted:
    described = [errand_features(text) for text, _ in lines]
    return fit(described, [errand for _, errand in lines], lambda _: 1.0, REGULARISATION)


def main() -> None:
    lines = examples()
    # The parts' words would pass for a request's own, so only an undoing's reasons are taken from them.
    sources = [*written(), *(each for each in lines if each[1] in UNDOING)]
    requests = {
        request_key(errand, pair)
        for text, errand in sources
        if errand in CHECKED
        for clause in re.split("[,。;!? ]", text)
        if errand in UNDOING or OF_THE_REQUEST.search(clause)
        for pair in map(add, clause, clause[1:])
        if pair.isalpha() and not {GOODS, "N"} & set(pair)
    }
    usual = "\t".join(sorted(requests))
    fitted(lines).write(DATA, LEAST_WEIGHT, margin=MARGIN, sources=digest(), of_requests=usual)


if __name__ == "__main__":
    main()
