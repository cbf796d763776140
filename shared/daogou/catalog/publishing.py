"""Publishing: write the new parts, then flip the head if nobody else has."""

import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import orjson

from daogou import clock
from daogou.catalog.blobs import Blob, write_blob
from daogou.catalog.catalog import Catalog
from daogou.catalog.content import Content, ReferenceShade
from daogou.catalog.head import HEAD, Head
from daogou.catalog.products import Product, to_record
from daogou.catalog.snapshot import encode
from daogou.errors import Conflict
from daogou.store.interface import Document, Store

# Every cold start indexes the edits, so past this many SKUs they are folded into a new snapshot.
_MAX_EDITED_SKUS = 2000


async def publish(
    store: Store,
    base: Catalog,
    *,
    products: Sequence[Product] | None = None,
    edited: Sequence[Product] = (),
    content: Content | None = None,
    shades: Sequence[ReferenceShade] | None = None,
) -> Head:
    """Replace all `products`, or just the `edited` ones, and any other part given.

    Raises `Conflict` if `base` is no longer the current revision.
    """
    head = base.head
    if edited:
        edits = {**base.index.edits, **{product.id: product for product in edited}}
        if _fit_over(base, list(edits.values())):
            head = replace(head, edits=await _write_json(store, [to_record(p) for p in edits.values()]))
        else:
            products = list(({product.id: product for product in base.products()} | edits).values())
    if products is not None:
        head = replace(head, snapshot=await write_blob(store, encode(products)), edits=None)
    if content is not None:
        head = replace(head, content=await _write_json(store, content))
    if shades is not None:
        head = replace(head, shades=await _write_json(store, shades))
    document = Document(*HEAD, {"parts": head.to_record()}, version=head.revision, at_ms=clock.now_ms())
    if not await store.put(document):
        raise Conflict("商品库刚被别人更新过，请重新预览后再发布。")
    return replace(head, revision=document.version)


def _fit_over(base: Catalog, edits: list[Product]) -> bool:
    if sum(len(product.skus) for product in edits) > _MAX_EDITED_SKUS:
        return False
    return all((old := base.get(new.id)) and len(old.skus) == len(new.skus) for new in edits)


async def _write_json(store: Store, value: Any) -> Blob:
    return await write_blob(store, zlib.compress(orjson.dumps(value)))
