"""Products by the words in a search box, each of which must be found as it is written."""

from functools import reduce
from operator import and_

from daogou.catalog.products import MADE_UP_ID
from daogou.catalog.search.needs import any_of, of_brand
from daogou.catalog.versions.catalog import Catalog
from daogou.catalog.versions.index import Index
from daogou.catalog.versions.snapshot import searchable, shades_in
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, GROUPS, OTHER_CATEGORIES


def look_up(catalog: Catalog, query: str, *, codes: bool = False) -> int:
    """Each word is part of a name, a brand or a shade, or names a kind. With `codes`, or is part of one."""
    index = catalog.index
    found = (
        _described_by(catalog, word) | (_coded(index, word) if codes else 0)
        for word in dict.fromkeys(query.split())
    )
    return reduce(and_, found, index.facet("product"))


def _described_by(catalog: Catalog, word: str) -> int:
    index, wanted = catalog.index, searchable(word)
    if not wanted:
        return 0
    details = index.column("details")
    shaded = [n for n in index.ranked(index.containing("details", word)) if wanted in shades_in(details[n])]
    found = index.containing("titles", word) | index.bits_of(shaded)
    for category, label in (CATEGORIES | OTHER_CATEGORIES).items():
        if wanted == searchable(label):
            found |= index.facet(f"category:{category}")
    text = normalise(word)
    for slot, value, start, end in catalog.lexicon.scan(text):
        if end - start == len(text):
            found |= _named(index, slot, value)
    return found


def _named(index: Index, slot: str, value: str) -> int:
    match slot:
        case "category" | "subtype":
            return index.facet(f"{slot}:{value}")
        case "group":
            return any_of(index, "category", GROUPS[value])
        case "brands":
            return of_brand(index, value)
    return 0


def _coded(index: Index, word: str) -> int:
    wanted = normalise(word)
    codes = zip(index.ids, index.column("quantities"), strict=True)
    # A product with no code of its own has a random one, which any short word might be part of.
    own = ("\n".join((id * (id == word or not id.startswith(MADE_UP_ID)), *skus)) for id, skus in codes)
    return index.bits_of([n for n, text in enumerate(own) if wanted and wanted in text.lower()])
