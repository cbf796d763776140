"""Finds beauty words, well-known brands and one shop's own brands and aliases in normalised text."""

import re
from bisect import insort
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from types import MappingProxyType
from typing import NamedTuple

from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.table import FOLDER, Meanings, Table, Words, read_words
from daogou.language.lexicon.vocabulary import SLOTS

_TITLE_SLOTS = frozenset({*SLOTS, "ingredient"})
_NAME_PARTS = re.compile(r"[a-z0-9\xe0-\xff][a-z0-9\xe0-\xff .&'+-]*|[^\x00-\xff]+")
_LATIN_RUN = re.compile("[a-z]{8,20}")
_A_NAME: Meanings = (("line", ""),)
_PUNCTUATION = str.maketrans("", "", " .-'’·&")
# What catalogs put in the brand column for none.
_NO_BRAND = frozenset({"其他", "其它", "other", "others", "无品牌", "品牌", "没有", "国产", "进口", "自营"})


class Mention(NamedTuple):
    """A word with several meanings (黄二白, 睫毛膏) gives several mentions of one span."""

    slot: str
    """A name in `SLOTS`, or "ingredient" for a value of `avoid` that is named but not said to be absent."""
    value: str
    """Empty for a flag. A category may also be one of `OTHER_CATEGORIES`."""
    start: int
    end: int


@cache
def _brand_lists() -> list[dict[str, str]]:
    """The well-known brands, then the little-known: each spelling, to the usual name."""
    # A leading ? marks an everyday word, which names the brand only in a brand column.
    return [
        {
            spelling.replace("_", space): line.split()[0].replace("_", " ").lstrip("?")
            for line in part.splitlines()[1:]
            if not line.startswith("#")
            for spelling in line.lower().split()
            for space in (" ", "")
        }
        for part in (FOLDER / "brands.txt").read_text("utf-8").split("\n# Little known")
    ]


@cache
def _known_brands() -> dict[str, str]:
    well_known, little_known = _brand_lists()
    return well_known | little_known


def _beauty_words(*files: str) -> Words:
    brands: Words = {
        spelling: (("brands", name),) for spelling, name in _known_brands().items() if spelling[0] != "?"
    }
    return brands | read_words(*(FOLDER / name for name in ("products.txt", "needs.txt", *files)))


@cache
def _title_table() -> Table:
    return Table(_beauty_words("titles.txt"))


@cache
def _message_table() -> Table:
    return Table(_beauty_words("talk.txt", "goods.txt"))


def _spellings(name: str) -> list[str]:
    """The ways to write a normalised brand such as "chando/自然堂": whole, and each language's part."""
    if name.isalpha() and (name.isascii() or min(name) > "\xff"):
        return [name]
    spellings = [name]
    for part in _NAME_PARTS.findall(name):
        spellings += (part,) if part.isalnum() else (part.strip(), part.translate(_PUNCTUATION))
    return spellings


def _usual_name(spellings: list[str]) -> str | None:
    known = _known_brands()
    for word in spellings:
        if usual := known.get(word) or known.get("?" + word):
            return usual
    return None


class Lexicon:
    """`brands` are the catalog's spellings; `aliases` map a merchant's word to the text it stands for."""

    def __init__(self, brands: Sequence[str] = (), aliases: Mapping[str, str] = MappingProxyType({})) -> None:
        self._brands = brands
        self._aliases = {normalise(word): normalise(text) for word, text in aliases.items()}
        self._aliases.pop("", None)

    def scan(self, normalised: str) -> list[Mention]:
        """What a product's title or description says, in order."""
        stocked = self._catalog[1]
        return [
            Mention(slot, stocked.get(value, value) if slot == "brands" else value, start, end)
            for start, end, meanings in self._for_titles.find(normalised)
            for slot, value in meanings
            if slot in _TITLE_SLOTS
        ]

    def scan_message(self, normalised: str) -> list[tuple[int, int, Meanings]]:
        """The words of a shopper's message, with the paraphrases and other goods that titles do without."""
        found = self._for_messages.find(normalised)
        for run in _LATIN_RUN.finditer(normalised):  # A brand may run on: diorshow.
            brand = next((n for n in range(len(run[0]) - 4, 3, -1) if run[0][:n] in _brand_lists()[0]), 0)
            if brand and not any(start <= run.start() < end for start, end, _ in found):
                insort(found, (run.start(), run.start() + brand, _message_table().words[run[0][:brand]]))
        return [
            (start, end, _A_NAME if self._lacks(normalised[start:end]) else self._in_catalog_spelling(means))
            for start, end, means in found
        ]

    def _lacks(self, word: str) -> bool:
        """Whether it is a little-known brand that the shop does not carry."""
        return (usual := _brand_lists()[1].get(word)) is not None and usual not in self._catalog[1]

    def expand_aliases(self, normalised: str) -> str:
        if not self._aliases:
            return normalised
        pieces: list[str] = []
        done = 0
        for start, end, meanings in self._alias_table.find(normalised):
            pieces += normalised[done:start], meanings[0][1]
            done = end
        return "".join(pieces) + normalised[done:]

    def brand(self, text: str) -> str | None:
        """The catalog's spelling of a brand, else the usual name of a well-known one."""
        name = normalise(text)
        spellings = _spellings(self._aliases.get(name, name))
        own, stocked = self._catalog
        if found := next((own[word] for word in spellings if word in own), None):
            return found
        usual = _usual_name(spellings)
        return usual and stocked.get(usual, usual)

    def _in_catalog_spelling(self, meanings: Meanings) -> Meanings:
        slot, value = meanings[0]
        if slot == "brands" and len(meanings) == 1:
            return (("brands", self._catalog[1].get(value, value)),)
        return meanings

    @cached_property
    def _catalog(self) -> tuple[dict[str, str], dict[str, str]]:
        """The catalog's brands by each way to write them, and by their usual names."""
        # One call for all the names, as this is on the cold-start path.
        names = normalise("|".join(brand.replace("|", "/") for brand in self._brands)).split("|")
        pairs = list(zip(map(str.strip, names), self._brands, strict=False))
        own = dict(reversed(pairs))
        stocked: dict[str, str] = {}
        for name, brand in pairs:
            spellings = _spellings(name)
            for word in spellings[1:]:
                own.setdefault(word, brand)
            if usual := _usual_name(spellings):
                stocked.setdefault(usual, brand)
        own.pop("", None)
        return own, stocked | {brand: brand for brand in self._brands}

    def _own_words(self, table: Table) -> Words:
        """A brand called 后, 100 or 水光 cannot be told from the word, so it is not looked for."""
        known = _known_brands()
        return {
            word: (("brands", brand),)
            for word, brand in self._catalog[0].items()
            if len(word) > 1
            and not word.isdigit()
            and word not in _NO_BRAND
            and "?" + word not in known
            and (word in known or word not in table.words)
        }

    @cached_property
    def _alias_table(self) -> Table:
        return Table({word: (("alias", text),) for word, text in self._aliases.items()})

    @cached_property
    def _for_titles(self) -> Table:
        table = _title_table().extended(self._own_words(_title_table()))
        aliases: Words = {
            word: tuple(pair for *_, found in table.find(text) for pair in self._in_catalog_spelling(found))
            for word, text in self._aliases.items()
        }
        return table.extended({word: meanings for word, meanings in aliases.items() if meanings})

    @cached_property
    def _for_messages(self) -> Table:
        return _message_table().extended(self._own_words(_message_table()))
