"""A catalog version as bytes: named sections, each unpacked only when a turn first needs it."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import Any, NamedTuple

import orjson

from daogou.catalog.products import Product, from_record, to_record
from daogou.catalog.versions.facets import build_facets
from daogou.language.lexicon.normalise import normalise

_BLOCK_PRODUCTS = 8
_DETAIL_CHARACTERS = 600
_LENGTH_BYTES = 4
_FACET = "facet/"


def searchable(text: str) -> str:
    """Text as keyword search compares it."""
    return normalise(text).replace(" ", "")


def quantities_of(product: Product) -> dict[str, int | None]:
    """By SKU id, in order. None where orders cannot sell it out: it is untracked, or off the shelf."""
    return {sku.id: sku.quantity if sku.on_shelf else None for sku in product.skus}


def columns_of(product: Product) -> dict[str, object]:
    """What is read across all products at once, without unpacking any."""
    shades = "|".join({sku.shade: None for sku in product.skus if sku.shade})
    ingredients, description = (
        searchable(text[:_DETAIL_CHARACTERS]).replace("|", "/")
        for text in (product.ingredients, product.description)
    )
    return {
        "ids": product.id,
        "brands": product.brand,
        "titles": searchable(f"{product.brand}|{product.name}"),
        "details": f"{ingredients}|{searchable(shades[:_DETAIL_CHARACTERS])}|{description}",
        "colors": [sku.color for sku in product.skus],
        "quantities": quantities_of(product),
    }


def shades_in(details: str) -> str:
    return details.partition("|")[2].rpartition("|")[0]


COLUMNS = ("ids", "brands", "titles", "details", "colors", "quantities")


class Contents(NamedTuple):
    """Worst first, so that the best takes the highest bit."""

    lines: Iterable[bytes]
    columns: dict[str, list[Any]]
    facets: dict[str, int]

    @property
    def starts(self) -> list[int]:
        return _starts(map(len, self.columns["colors"]))


def rank_of(product: Product) -> tuple[int, float]:
    return product.sales, product.rating or 0


def line_of(product: Product) -> bytes:
    return orjson.dumps(to_record(product))


def contents_of(products: Sequence[Product]) -> Contents:
    # Of equals, the first in the merchant's order is the better.
    ranked = sorted(products, key=rank_of, reverse=True)[::-1]
    rows = list(map(columns_of, ranked))
    return Contents(
        map(line_of, ranked),
        {name: [row[name] for row in rows] for name in COLUMNS},
        build_facets(zip(_starts(len(product.skus) for product in ranked), ranked, strict=False)),
    )


def _starts(sku_counts: Iterable[int]) -> list[int]:
    return list(accumulate((count + 1 for count in sku_counts), initial=0))


def encode(products: Sequence[Product]) -> bytes:
    return as_bytes(contents_of(products))


def as_bytes(contents: Contents) -> bytes:
    lines, columns, facets = iter(contents.lines), contents.columns, contents.facets
    sections = {name: orjson.dumps(values) for name, values in {"starts": contents.starts, **columns}.items()}
    for name, bits in facets.items():
        sections[_FACET + name] = bits.to_bytes(bits.bit_length() // 8 + 1, "little")
    blocks = []
    while block := list(islice(lines, _BLOCK_PRODUCTS)):
        blocks.append(zlib.compress(b"\n".join(block)))
    sections["blocks"] = orjson.dumps(list(accumulate(map(len, blocks), initial=0)))
    packed = {name: zlib.compress(data) for name, data in sections.items()}
    table = orjson.dumps({name: len(data) for name, data in packed.items()})
    return b"".join((len(table).to_bytes(_LENGTH_BYTES, "little"), table, *packed.values(), *blocks))


class Snapshot:
    def __init__(self, data: bytes) -> None:
        view = memoryview(data)
        at = _LENGTH_BYTES + int.from_bytes(view[:_LENGTH_BYTES], "little")
        self._sections: dict[str, memoryview] = {}
        for name, length in orjson.loads(view[_LENGTH_BYTES:at]).items():
            self._sections[name] = view[at : at + length]
            at += length
        self._blocks = view[at:]
        self._block_starts = self.column("blocks")

    def column(self, name: str) -> list[Any]:
        if name not in self._sections:
            # This version was published by a release that had no such column.
            return [columns_of(product)[name] for product in self.products()][::-1]
        values: list[Any] = orjson.loads(zlib.decompress(self._sections[name]))
        return values

    def facet(self, name: str) -> int:
        section = self._sections.get(_FACET + name)
        return int.from_bytes(zlib.decompress(section), "little") if section else 0

    @property
    def facet_names(self) -> list[str]:
        return [name.removeprefix(_FACET) for name in self._sections if name.startswith(_FACET)]

    def lines(self) -> list[bytes]:
        """By ordinal."""
        return [line for block in range(len(self._block_starts) - 1) for line in self._lines(block)]

    def product(self, ordinal: int) -> Product:
        block, line = divmod(ordinal, _BLOCK_PRODUCTS)
        return from_record(orjson.loads(self._lines(block)[line]))

    def products(self) -> Iterator[Product]:
        """Best first."""
        for block in reversed(range(len(self._block_starts) - 1)):
            yield from (from_record(orjson.loads(line)) for line in reversed(self._lines(block)))

    def _lines(self, block: int) -> list[bytes]:
        start, end = self._block_starts[block : block + 2]
        return zlib.decompress(self._blocks[start:end]).split(b"\n")
