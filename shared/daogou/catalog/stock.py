"""Counts that orders have used up. A turn reads this one document instead of one for each SKU."""

from collections.abc import Collection

from daogou.store.interface import Document, Store
from daogou.store.updating import update

SOLD_OUT = ("catalog", "sold-out")
"""Its body maps a count's id to its product's id. Its `at_ms`, unless 0, is when an order may free one."""


async def mark_sold_out(store: Store, product_id: str, count_id: str, recheck_ms: int = 0) -> None:
    def mark(document: Document) -> None:
        document.at_ms = min(filter(None, (document.at_ms, recheck_ms)), default=0)
        document.body[count_id] = product_id

    await update(store, *SOLD_OUT, mark)


async def mark_available(store: Store, count_ids: Collection[str]) -> None:
    def forget(document: Document) -> None:
        document.body = {count: id for count, id in document.body.items() if count not in count_ids}

    await update(store, *SOLD_OUT, forget)
