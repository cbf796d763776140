"""What her very words say beyond the slots: a line's name, a shade's number, the 番茄 of 番茄色."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice
from operator import or_

from daogou.catalog.search.evidence import detailed_with
from daogou.catalog.search.names import pieces_of
from daogou.catalog.search.needs import PRICE_SLOTS, of_brand
from daogou.catalog.search.ranking import by_points, in_order, meant_for_her, singles
from daogou.catalog.versions.catalog import Catalog
from daogou.catalog.versions.index import Index
from daogou.catalog.versions.snapshot import searchable
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Mention
from daogou.language.reading import Reading

_MOST_PIECES, _MOST_BESIDE_BRAND, _MOST_SHADES_READ = 8, 16, 200
# A word that more titles than this hold tells none apart.
_TELLING_SHARE = 0.05
_CODE = re.compile(r"(?<![\d.])(?<!预算)\d{2,4}(?![\d.]| ?(?:ml|g|[元块岁以之左上多内到~支片年-]))")
_SIZE = re.compile(r"(?<![\d.])\d{2,4}(?:ml|g)")
# Without these she is typing as into a search box, and every word may be a title's: 极细眼线液笔.
_TALK = re.compile("[的了吗呢吧想要有用我买给哪怎,?。!]|什么|推荐|.{17}")
_USUAL_NAMES = re.compile(
    "面霜|乳液|精华液|防晒霜|洗面奶|洁面乳|化妆水|护肤品|化妆品|粉底液|[男女][士生]?|[0-9]+"
)
_SALES_TALK = re.compile(
    "官方|旗舰店|官网|正品|专柜|推荐|礼物|包邮|系列|产品|专用|[男女][士生式款]?|[^\u4e00-\u9fff]"
)


def her_words(catalog: Catalog, reading: Reading) -> list[int]:
    """Preferences for the products whose own words hold the most of them."""
    index, text = catalog.index, normalise(reading.text)
    brands = reading.wants.stated.get("brands", ())
    codes = _codes(catalog, text, reading) if brands or reading.has_code else []
    finer = [word.removesuffix("色") for word in reading.wants.words[:_MOST_PIECES]]
    exact = [word for word in (*finer, *codes, *_SIZE.findall(text)[:1]) if len(word) > 1]
    pieces = pieces_of(" ".join(reading.leftovers))
    if brands:
        branded = reduce(or_, (of_brand(index, brand) for brand in brands))
        pieces = list(dict.fromkeys([*pieces, *_beside_brand(catalog, text)]))[:_MOST_BESIDE_BRAND]
        holders = _holders_among(index, branded, exact + pieces)
        holders += [in_shade(index, branded, code) for code in codes]
    else:
        pieces = pieces if _TALK.search(text) else pieces_of(_USUAL_NAMES.sub(" ", text))
        holders = [
            index.containing("titles", piece) | detailed_with(index, (piece,))
            for piece in pieces[:_MOST_PIECES]
        ]
        holders = [each for each in holders if each.bit_count() <= len(index.ids) * _TELLING_SHARE]
        holders += [index.containing("titles", word) for word in exact]
    return by_points((each, 1) for each in holders)


def _holders_among(index: Index, products: int, words: list[str]) -> list[int]:
    titles, ordinals = index.column("titles"), list(index.ranked(products)) if words else []
    return [index.bits_of([n for n in ordinals if word in titles[n]]) for word in map(searchable, words)]


def _codes(catalog: Catalog, text: str, reading: Reading) -> list[str]:
    """A figure that was taken for her budget may still be a shade, if it follows the brand: 迪奥740."""
    brands = [mention for mention in catalog.lexicon.scan(text) if mention.slot == "brands"]
    found = list(_CODE.finditer(text))[:_MOST_PIECES]
    found = [code for code in found if not any(each.start <= code.start() < each.end for each in brands)]
    if reading.wants.stated.keys() & PRICE_SLOTS:
        found = [code for code in found if any(code.start() == each.end for each in brands)]
    return [code[0] for code in found]


def _beside_brand(catalog: Catalog, text: str) -> Iterator[str]:
    """A brand's own words may look like everyday ones (时光), and a nickname may be in no title (DW)."""
    from daogou.language.knowledge.famous import famous_in  # A search with no brand does not pay for it.

    if famous := famous_in(text, catalog.lexicon):
        yield from famous.nicknames + famous.after_brand
    mentions = catalog.lexicon.scan(text)
    if not _TALK.search(text):
        yield from _runs(text, mentions, 2)
    yield from _runs(text, [mention for mention in mentions if mention.slot in ("brands", "category")], 3)


def _runs(text: str, passed_over: list[Mention], size: int) -> Iterator[str]:
    for mention in passed_over:
        text = text[: mention.start].ljust(mention.end) + text[mention.end :]
    for words in _SALES_TALK.split(text):
        yield from (words[at : at + size] for at in range(len(words) - size + 1))


def codes_in(normalised: str) -> list[str]:
    """The figures that may be a shade's."""
    return _CODE.findall(normalised)


def in_shade(index: Index, products: int, code: str) -> int:
    """A marketplace's title lists the whole range, and the shade on sale last."""
    holders = islice(index.ranked(products & index.containing("titles", code)), _MOST_SHADES_READ)
    return index.bits_of([n for n in holders if codes_in(normalise(index.product(n).name))[-1:] == [code]])


def plainest(catalog: Catalog, ids: Sequence[str], reading: Reading) -> list[str]:
    """Of products that fit a name equally: the thing itself, before its sets and without its refills."""
    index, named = catalog.index, catalog.index.with_ids(ids)
    shaded = [in_shade(index, named, code) for code in codes_in(normalise(reading.text))[:1]]
    usual = meant_for_her(index, reading.wants.stated), index.lacking("category:tool"), *shaded
    parts = in_order(next(in_order(named, usual), 0), [singles(index)])
    return [index.ids[ordinal] for part in parts for ordinal in index.ranked(part)]
