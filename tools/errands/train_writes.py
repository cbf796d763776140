"""Trains the classifier that tells a request for a write from a mention of one.

It learns from the errands' text, from requests/<write>.txt, which holds what is no errand of its own, and
from mentions/<write>.txt, where the words of a write stand and nothing is asked for.
"""

import random
import re
from collections.abc import Iterator
from typing import NamedTuple, get_args

from daogou.language import writes
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.writes import ERRANDS, Write, features, masked, mentions
from tools.counter import talks
from tools.errands.lines import digest, lines_in
from tools.errands.variants import PARTS, mentioned, variants, written
from tools.linear import Fitted, fit_tags

REGULARISATION, LEAST_WEIGHT, VARIANTS, STORY_EMPHASIS = 0.5, 0.06, 2, 0.55
WRITE_OF = {str(errand): write for write, errands in ERRANDS.items() for errand in errands}
# The same words may ask for either, by what is on her screen.
_ALIKE = {"undo", "edit"}
_NO_REQUEST = ("mused", "called_off")
_ORDERS_AGAIN = re.compile("再[来买拿拍要整搞]|回购")
_OF_OTHER_CLAUSES = re.compile("[a-z]*[«»][^~0-2]")
_LEXICON = Lexicon()


class Example(NamedTuple):
    text: str
    write: Write
    is_asked: bool
    line: str
    """What it was made from."""


def _of_line(line: str, errand: str, meant: Write | None, chance: random.Random) -> Iterator[Example]:
    """`meant` is the write that it asks for or, if its errand is no request, that it speaks of."""
    count = {None: 0, "buy": 1}.get(meant, VARIANTS)  # Buying has lines enough of its own.
    for number, (text, its) in enumerate(variants(line, errand, chance, count)):
        text = masked(text, (), _LEXICON)
        if meant:
            yield Example(text, meant, its in WRITE_OF, line)
        for write in () if number else ERRANDS:
            may_be_asked = its not in _NO_REQUEST and (write in ("buy", "edit") or {write, meant} == _ALIKE)
            if write != meant and not may_be_asked and mentions(text, write)[0].verb:
                yield Example(text, write, False, line)


def examples() -> list[Example]:
    errand_of = {write: errand for errand, write in WRITE_OF.items()}
    lines = [(line, errand, WRITE_OF.get(errand)) for line, errand in written()]
    for write in get_args(Write):
        lines += [(line, errand_of[write], write) for line in lines_in("requests").get(write, ())]
        lines += [(line, "mused", write) for line in lines_in("mentions")[write]]
    lines += [(line, "mused", None) for line in mentioned()]
    # A story before the words is no sign of a request.
    chance = random.Random(0)
    told = [each for each in lines if each[1] in _NO_REQUEST][::3]
    lines += [(f"{chance.choice(PARTS['asides'])},{line}", errand, write) for line, errand, write in told]
    bought = [line.message.text for line in talks.turns() if line.move == "take"]
    bought += map(normalise, lines_in("../intents/text")["buy"])
    bought += filter(_ORDERS_AGAIN.search, lines_in("../counter/text")["again"])
    lines += [(line, "buy", "buy") for line in bought]
    return list(dict.fromkeys(each for line in lines for each in _of_line(*line, chance)))


def _emphasis(name: str) -> float:
    """A story has many more words than the request beside it, and would outweigh it."""
    return STORY_EMPHASIS if _OF_OTHER_CLAUSES.match(name) else 1.0


def fitted(lines: list[Example]) -> Fitted:
    """No verb of a mention asks, and one of a request does: a first model says which."""
    requests, unasked = [], []
    for line in lines:
        described = [features(each, line.write) for each in mentions(line.text, line.write)]
        requests += [described] * line.is_asked
        unasked += described * (not line.is_asked)

    def fit(asked: list[set[str]], unasked: list[set[str]]) -> Fitted:
        tags = [{"asked"}] * len(asked) + [set[str]()] * len(unasked)
        return fit_tags(asked + unasked, tags, _emphasis, REGULARISATION)

    first = fit([some[0] for some in requests if len(some) == 1][::2], unasked[::3])
    scores = iter(first.scores([found for some in requests for found in some]))
    return fit([max(some, key=lambda _: next(scores)["asked"]) for some in requests], unasked)


def main() -> None:
    fitted(examples()).write(writes.DATA, LEAST_WEIGHT, margin=0, sources=digest())
