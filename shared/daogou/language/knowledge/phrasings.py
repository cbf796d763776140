"""The ways of saying one thing, as the tables write them: `防晒+多少/@多久 补涂`.

Spaces part the ways. A way needs each of its `+` parts, and a part any of its `/` words, or after `!` none.
`@名称` stands for a row of askings.tsv. Words that any question has count for little.
"""

from functools import cache

from daogou.language.knowledge.lore import Words, rows_of


class Phrasings:
    def __init__(self, written: str) -> None:
        self._ways = list(map(_way, written.split()))

    def said_in(self, text: str) -> int:
        """How many characters of normalised text the fullest way accounts for; 0 if none is there."""
        lengths = (
            _length(parts, text) for parts, unless in self._ways if not any(map(text.__contains__, unless))
        )
        return max(lengths, default=0)


def _way(written: str) -> tuple[tuple[Words, ...], Words]:
    parts, _, unless = written.partition("+!")
    return tuple(map(_words, parts.split("+"))), _words(unless) if unless else ()


def _length(way: tuple[Words, ...], text: str) -> int:
    length = 0
    for words in way:
        if not (word := next(filter(text.__contains__, words), "")):
            return 0
        # The 精华 of 精华水 cannot serve a second part.
        length, text = length + (1 if word in _of_any_question() else len(word)), text.replace(word, " ", 1)
    return length


@cache
def _words(part: str) -> Words:
    """Longest first."""
    words = (word for each in part.split("/") for word in _askings().get(each, [each]))
    return tuple(sorted(words, key=len, reverse=True))


@cache
def _askings() -> dict[str, list[str]]:
    return {f"@{row['名称']}": row["说法"].split() for row in rows_of("askings")}


@cache
def _of_any_question() -> frozenset[str]:
    return frozenset(
        word for row in rows_of("askings") if row["什么问题都会有"] for word in row["说法"].split()
    )
