"""Trains the classifiers of errands and of writes. Run: python -m tools.errands.train"""

import random
import re

from daogou.language.errands import DATA, errand_features, with_goods_masked
from tools import corpus
from tools.errands import train_writes
from tools.errands.lines import digest, lines_in
from tools.errands.variants import Example, mentioned, variants, written
from tools.linear import Fitted, fit

REGULARISATION, LEAST_WEIGHT, GRAIN, MARGIN, VARIANTS = 0.5, 0.12, 0.04, 0.5, 4
LEFT_OUT_FROM = 0.3
# What a line of the general classifier's text may be here. Any other intent's is no errand.
WITHIN = {
    "cancel_order": ("cancel", "unwanted"),
    "change_address": ("move",),
    "buy": ("buy", "more", "recount", "pay", "none"),
    "reset": ("forget", "none"),
    "order_status": ("status", "paid", "pay", "received", "refund_status", "called_off"),
    "return": ("return", "exchange", "unwanted", "refund_status", "return_address", "none"),
}
# Their clauses teach that a story around an errand leaves it one, so long as they hold no word of any.
TELLING = ("search", "advice", "smalltalk", "out_of_scope")
_A_STORY = re.compile("[^G?退换消撤改收到付寄发加减少多买删忘算别吗么哪怎啥推荐如假]{4,12}")


def examples() -> list[Example]:
    chance = random.Random(0)
    others = [(with_goods_masked(message), intent) for message, intent in corpus.intent_lines()]
    told = (each for text, intent in others if intent in TELLING for each in re.split("[, 。]", text))
    stories = sorted(set(filter(_A_STORY.fullmatch, told)))
    own = [each for line, errand in written() for each in variants(line, errand, chance, VARIANTS, stories)]
    unasked = {*mentioned(), *(line for lines in lines_in("mentions").values() for line in lines)}
    own += [(line, "none") for line in sorted(unasked)]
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
    fitted(examples()).write(DATA, LEAST_WEIGHT, grain=GRAIN, margin=MARGIN, sources=digest())
    train_writes.main()


if __name__ == "__main__":
    main()
