"""A faint hint of an earlier purchase is taken up only if her orders bear it out."""

from contextlib import suppress
from dataclasses import dataclass, replace

from daogou.errors import Unavailable
from daogou.language.counter.terms import Terms
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.reader import read
from daogou.language.reading import Context, Reading
from daogou.store.interface import Document, Store
from miniagent.deadline import Deadline

_OVER = ("received", "cancelled", "failed")
_ORDERS_READ = 20
_PATIENCE = 0.3
"""The share of the time left that a guess may take."""


@dataclass(frozen=True, slots=True)
class Past:
    """The shop's own orders of hers. A mall is not asked on a guess."""

    store: Store
    openid: str
    deadline: Deadline

    async def reread(self, first: Reading, context: Context, lexicon: Lexicon) -> Reading | None:
        """Her words as said of something that she has had, if they may be."""
        act = first.acts[0]
        is_known = first.is_no_errand and (act.topic == "again" or (act.recalls and act.topic == "alike"))
        if is_known or first.health.stops_selling or not act.may_recall or len(first.acts) > 1:
            return None
        documents = await self._orders()
        received = [each for each in documents if each.state == "received"]
        is_awaited = first.intent in AFTER_SALES and any(each.state not in _OVER for each in documents)
        is_a_return = first.intent == "return" and first.sure and not Terms(first.text).the_same
        if is_awaited or is_a_return or not received:
            return None
        from daogou.orders.records import order_of  # Only those who have ordered pay for it.

        lines = (line for each in received for line in order_of(each).lines if line.returned < line.quantity)
        ordered = frozenset(line.category for line in lines)
        reading = read(first.text, replace(context, ordered=ordered), lexicon)
        act = reading.acts[0]
        is_had = ordered & {step.category for step in act.kinds} if act.kinds else ordered
        return reading if is_had and (act.recalls or act.topic == "again") else None

    async def _orders(self) -> list[Document]:
        patience = self.deadline.capped(self.deadline.remaining_s * _PATIENCE)
        with suppress(TimeoutError, Unavailable), patience.enforce():
            return await self.store.find("order", owner=self.openid, limit=_ORDERS_READ)
        return []
