"""The active ingredients that a text names, and whether it asks about using them together."""

from functools import cache

from daogou.language.intent.features import wishes
from daogou.language.lexicon.table import FOLDER, Table, read_words
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern

_CAN_I = Pattern("[能可会行][^,。]{0,16}(?:[吗么嘛不]|[?]$)|冲突|打架|相[冲克]")


@cache
def _table() -> Table:
    return Table(read_words(FOLDER / "actives.txt"))


def _meanings_in(normalised: str) -> list[tuple[str, str]]:
    return [meaning for *_, meanings in _table().find(normalised) for meaning in meanings]


def actives_in(normalised: str) -> tuple[str, ...]:
    """By their usual names, in order."""
    return tuple(dict.fromkeys(value for kind, value in _meanings_in(normalised) if kind == "active"))


def may_pair(message: Message) -> bool:
    """Whether it names two actives, or speaks of using things together."""
    found = _meanings_in(message.text)
    return ("together", "") in found or sum(kind == "active" for kind, _ in found) > 1


def asks_about_pair(message: Message, *, products: int) -> bool:
    """`products` counts those that she points at, each of which may stand for its actives."""
    found = _meanings_in(message.text)
    actives = {value for kind, value in found if kind == "active"}
    is_plain = ("together", "") in found
    if len(actives) < 2:
        # 第一个和第二个一起买 is no question of use.
        return is_plain and len(actives) + products > 1 and any(verb in message.text for verb in "用涂叠冲")
    ends_in_product = "head" in message.tokens[-1].tags
    if ("other_question", "") in found or (wishes(message) and message.hints_at("seek")) or ends_in_product:
        return is_plain and bool(_CAN_I.search(message.text))  # Unlike 有没有烟酰胺加维C的精华.
    # People ask it in endless ways, and seldom name two actives for any other question.
    asks = message.has("ask") or message.text.endswith(("?", "不", "没")) or ("together", "perhaps") in found
    return is_plain or asks or not (message.has("category", "goods") or message.hints_at("medical"))
