"""How much of what could be said goes into one reply, which is read on a phone."""

import re
from collections.abc import Iterable

ROOM = 110
_CLAUSE = re.compile("(?<=说“)[^，；”]+|[^，：；。“”]{4,}")


def best_few(ranked: Iterable[str], room: int = ROOM, most: int = 3) -> list[str]:
    """The first, then each that still fits and repeats nothing."""
    kept: list[str] = []
    for each in filter(None, ranked):
        is_new = not any(clause in "".join(kept) for clause in (each, *_CLAUSE.findall(each)))
        if not kept or (is_new and len(kept) < most and len("".join(kept) + each) <= room):
            kept.append(each)
    return kept


def of_each(answers: list[str]) -> str:
    """One for each card, in their order."""
    numbers: dict[str, list[str]] = {}
    for number, answer in enumerate(answers, 1):
        numbers.setdefault(answer, []).append(str(number))
    if len(numbers) == 1:
        return f"这{len(answers)}款都一样：{answers[0]}" * bool(answers[0])
    return "".join(f"第{'、'.join(some)}款：{answer}" for answer, some in numbers.items() if answer)
