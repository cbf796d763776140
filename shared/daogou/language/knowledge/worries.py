"""What shoppers wish or refuse and no field records, with the words that listings use of it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, categories_named, rows_of
from daogou.language.knowledge.phrasings import Phrasings

NOT = "不要"
_WISH = re.compile(
    "(?:(?P<no>不想?要|别给?我?[要带有]|不能[有带]|不带|不喜欢)|[只想]?要|最好是?|有没有|得是|换个?|来个|^)"
    r"(?:那种|[带有太个点再更])*(?!.*[贵宜])(?P<words>\w{2,5}?)(?:一?点)?"
    "(?(no)的?|的)(?:那种|款)?(?:(?P<but>我?(?:不要|不行|不喜欢|就?算了|用不[了惯来]|pass))|就行|更好|优先|[吗么吧没])?$"
)


@dataclass(frozen=True, slots=True)
class Worry:
    name: str
    signs: dict[str, int]
    """Each word of a product's text that bears on it: 1 for it, -1 against it."""
    kinds: Words = ()
    heard: Phrasings | None = None
    means: Words = ()
    """The labels of the needs that it amounts to."""
    advice: str = ""


@cache
def worries() -> dict[str, Worry]:
    def worry(row: dict[str, str]) -> Worry:
        means, praise, blame = (tuple(row[column].split()) for column in ("当作", "好评", "差评"))
        kinds, heard = categories_named(row["品类"]), Phrasings(row["顾客的说法"])
        signs = dict.fromkeys(praise, 1) | dict.fromkeys(blame, -1)
        return Worry(row["名称"], signs, kinds, heard, means, row["建议"])

    return {row["名称"]: worry(row) for row in rows_of("worries")}


def worry_named(name: str) -> Worry:
    """One that is in no table is in her own words: 磁吸, 不要珠光."""
    words = name.removeprefix(NOT)
    return worries().get(name) or Worry(name, {words: 1 if words == name else -1})


def in_her_words(text: str) -> Iterator[str]:
    """The names of what each clause asks for or refuses: 最好是磁吸的, 带珠光的不要."""
    for found in filter(None, map(_WISH.search, re.split("[,。;!? ]", text))):
        yield NOT * bool(found["no"] or found["but"]) + found["words"]
