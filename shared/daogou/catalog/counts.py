"""Stock as counts. Units sold are recorded against a count, so replacing one forgets them: do it only when
the merchant has really counted again."""

import secrets
from collections.abc import Iterable, Mapping
from hashlib import blake2s

from daogou.catalog.products import Sku
from daogou.store.interface import Store

SOLD = "sold"
"""The kind of the document, named by a count's id, whose `UNITS` count holds the units sold from it."""
UNITS = "units"

_FETCHED_BY_ID = 200


async def units_sold(store: Store, skus: Iterable[Sku]) -> dict[str, int]:
    ids = {sku.count_id for sku in skus if sku.count_id}
    if len(ids) > _FETCHED_BY_ID:
        documents = [document async for document in store.scan(SOLD)]
    else:
        documents = list((await store.get_many([(SOLD, id) for id in ids])).values()) if ids else []
    return {document.id: document.counts.get(UNITS, 0) for document in documents}


def available(sku: Sku, sold: Mapping[str, int]) -> int | None:
    return None if sku.quantity is None else max(sku.quantity - sold.get(sku.count_id, 0), 0)


def recount(sku: Sku, quantity: int | None) -> None:
    sku.quantity, sku.count_id = quantity, "" if quantity is None else f"{secrets.token_hex(6)}-{quantity}"


def export_mark(sku: Sku, sold: Mapping[str, int]) -> str:
    """Lets an import tell a stock figure that was merely exported from one that was typed over it."""
    return "" if sku.quantity is None else f"c{sku.count_id}:{available(sku, sold)}"


def count_from_file(product_id: str, sku: Sku, quantity: int, mark: str) -> None:
    exported_count, _, exported_quantity = mark[1:].rpartition(":")
    if sku.quantity is not None:
        if exported_quantity == str(quantity):
            return
        # The id ends in the quantity first counted, which an undo may since have lowered.
        unchanged = quantity == sku.quantity or sku.count_id.endswith(f"-{quantity}")
        if unchanged and not (mark and exported_count == sku.count_id):
            return
    # Derived, so that importing a file again after an undo or a removal finds the units already sold.
    origin = f"{product_id}\n{sku.id}\n{sku.count_id}".encode()
    sku.quantity, sku.count_id = quantity, f"{blake2s(origin, digest_size=6).hexdigest()}-{quantity}"
