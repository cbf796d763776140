"""Particular requests that their own words settle, before any other rule and the classifier."""

from collections.abc import Callable

from daogou.language.intent.amendments import amendment
from daogou.language.intent.arrivals import new_arrivals
from daogou.language.intent.call_back import call_back
from daogou.language.intent.choice import Verdict
from daogou.language.intent.labels import label_question
from daogou.language.intent.offers import offer_request
from daogou.language.intent.paperwork import paperwork_request
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

_ERASE = ("删除", "删掉", "删了", "清除", "清空", "注销")
_HER_DATA = "(?:(?:我的|个人|所有|全部){1,3}(?:数据|信息|资料|记录|账[号户])|(?:我的)?(?:聊天|对话)记录)"
_ERASING = Pattern("(?:{0})(?:一下)?{1}|{1}(?:都|全部?)?(?:{0})".format("|".join(_ERASE), _HER_DATA))


def _erasure(message: Message, _wants: Wants, _context: Context) -> Verdict | None:
    # A wrong yes costs little: nothing goes until she confirms.
    erases = any(word in message.text for word in _ERASE) and _ERASING.search(message.text)
    return Verdict("smalltalk", sure=True, topic="erase") if erases else None


# Each runs on every message, so it looks for a plain word before it tries a pattern.
_REQUESTS: tuple[Callable[[Message, Wants, Context], Verdict | None], ...] = (
    _erasure,
    paperwork_request,
    call_back,
    offer_request,
    new_arrivals,
    label_question,
    amendment,
)


def particular_request(message: Message, wants: Wants, context: Context) -> Verdict | None:
    """Its topic chooses the tap, in `turn/planners.py`."""
    verdict = next(filter(None, (request(message, wants, context) for request in _REQUESTS)), None)
    return verdict and verdict._replace(is_by_form=True)
