"""One word for each group of words that mean the same in a question: 涂, 抹 and 擦 are all 用."""

import re
from functools import cache, lru_cache

from daogou.language.knowledge.lore import rows_of

_EITHER_OR = re.compile(r"(\w)[不没]\1|(?<=\w)[不没](?!\w)")


def plainly(written: str) -> str:
    """A table's ways go through this too, so a way need name only one word of a group."""
    pattern, usual = _groups()
    return pattern.sub(lambda word: usual[word[0]], written)


@lru_cache(maxsize=4)  # One turn asks it of several products.
def plain_question(text: str) -> str:
    """Normalised text. 显不显白 and 显白不 are each followed by 显白吗."""
    folded = _EITHER_OR.sub(r"\1", text)
    return plainly(text if folded == text else f"{text},{folded}吗")


@cache
def _groups() -> tuple[re.Pattern[str], dict[str, str]]:
    """A row with no other words keeps its own whole: 素颜霜 is not 素颜."""
    usual = {word: row["当作"] for row in rows_of("synonyms") for word in (row["当作"], *row["说法"].split())}
    return re.compile("|".join(map(re.escape, sorted(usual, key=len, reverse=True)))), usual
