"""Which of a few things that are hers (an order's lines, her cart, a product's shades) her words name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Literal

from daogou.catalog.versions.catalog import Catalog
from daogou.catalog.versions.snapshot import searchable
from daogou.language.goods import BLANK, Said, Span, Wording, is_code, is_glue, latin_words
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Mention
from daogou.orders.order import Line

_Kind = Literal["brand", "name", "category", "shade", "place"]
# So many characters of a title in a row are that title, whatever else they could be.
_A_TITLE = 5
# Past this a message is no list of goods, and reading it would only cost time.
_MOST_HITS = 40


@dataclass(frozen=True, slots=True)
class Goods:
    name: str
    option: str
    category: str


@dataclass(frozen=True, slots=True)
class Named:
    """One thing that she names, and what she says of it."""

    fits: frozenset[int]
    """The indexes of the goods that it may be; none if she names something else."""
    start: int
    end: int
    kinds: frozenset[_Kind]
    is_firm: bool = True
    """Otherwise the words are in a title but may not be meant as its name: 不保湿."""
    said: Said = field(default_factory=Said)
    headings: frozenset[Span] = frozenset()
    """Where she has already called it by a wider name."""


def spans_of(named: list[Named]) -> list[Span]:
    return [span for each in named for span in ((each.start, each.end), *each.headings)]


def words_for(wording: Wording, named: list[Named]) -> list[str]:
    return [wording.text[start:end] for start, end in spans_of(named)]


def goods_of(catalog: Catalog, line: Line) -> Goods:
    product = catalog.get(line.product_id)
    brand = product.brand if product and product.brand not in line.name else ""
    return Goods(f"{brand} {line.name}".strip(), line.sku_name, line.category)


def goods_named(
    catalog: Catalog, wording: Wording, goods: Sequence[Goods], *, placed: bool = True
) -> list[Named]:
    """In her order. `placed` is whether 第二个 counts among these."""
    hits = list(islice(_Matcher(catalog, wording, goods).hits(), _MOST_HITS + 1))
    for (start, end), place in wording.places.items() if placed else ():
        there = [place % len(goods)] if -len(goods) <= place < len(goods) else []
        hits.append(Named(frozenset(there), start, end, frozenset({"place"})))
    if len(hits) > _MOST_HITS:
        everything = frozenset(range(len(goods)))
        return [Named(everything, 0, len(wording.text), frozenset({"name"}), said=Said(is_unclear=True))]
    phrases: list[Named] = []
    for hit in sorted(hits, key=lambda hit: hit.start):
        is_adjacent = phrases and is_glue(wording.text[phrases[-1].end : hit.start])
        if is_adjacent and (joined := _joined(phrases[-1], hit)):
            phrases[-1] = joined
        else:
            phrases.append(hit)
    phrases = [
        replace(each, is_firm=True)
        if each.kinds == {"name"} and wording.singles_out((each.start, each.end))
        else each
        for each in phrases
    ]
    phrases = [each for each in phrases if each.is_firm] or phrases
    said = wording.of([(each.start, each.end) for each in phrases])
    return _without_headings([replace(each, said=its) for each, its in zip(phrases, said, strict=True)])


def _joined(first: Named, second: Named) -> Named | None:
    """澜汐的口红 is one thing, though she may have none; 口红粉底液 is two."""
    fits, kinds = first.fits & second.fits, first.kinds | second.kinds
    if not fits:
        is_after_head = "category" in first.kinds and second.kinds != {"shade"}
        if first.kinds & second.kinds or is_after_head:
            return None
        if first.is_firm != second.is_firm:
            return first if first.is_firm else second
    return Named(fits, first.start, second.end, kinds, first.is_firm or second.is_firm)


def _without_headings(named: list[Named]) -> list[Named]:
    """The 口红 of 口红退一支，D1那支 only leads up to the shade."""
    for heading in named:
        under = [each for each in named if each.fits and each.fits <= heading.fits and each is not heading]
        parts = [each for each in under if each.said.fate != "keep"]
        if parts and heading.said.fate != "keep":
            units = heading.said.units if len(parts) == 1 else None
            lead = replace(
                heading.said,
                units=units,
                fate="" if any(p.said.fate for p in parts[1:]) else heading.said.fate,
            )
            rest = [each for each in named if each is not heading]
            spans = heading.headings | {(heading.start, heading.end)}
            return _without_headings(
                [
                    replace(e, said=lead.plus(e.said), headings=e.headings | spans) if e in parts else e
                    for e in rest
                ]
            )
    return named


class _Matcher:
    def __init__(self, catalog: Catalog, wording: Wording, goods: Sequence[Goods]) -> None:
        self._catalog, self._text, self._nouns, self._goods = catalog, wording.text, wording.nouns, goods
        self._names = [searchable(each.name) for each in goods]
        self._options = [normalise(each.option) for each in goods]
        self._words = catalog.lexicon.scan(self._nouns)
        self._latin = dict(latin_words(self._nouns))
        spoken = catalog.lexicon.scan_message(self._nouns)
        self._nicknames = {start: end for start, end, meanings in spoken if meanings[0][0] == "line"}
        self._spotted = wording.titles
        self._has_counts = bool(wording.counts)
        self._inside_words = {at + step for at, word in self._latin.items() for step in range(1, len(word))}

    def hits(self) -> Iterator[Named]:
        at = done = 0
        while at < len(self._text):
            hit = (
                self._other_product(at)
                or self._title(at)
                or self._nickname(at)
                or self._word(at, done)
                or self._code(at)
                or self._piece(at)
            )
            if hit:
                yield hit
                done = hit.end
            at = hit.end if hit else at + len(self._latin.get(at, " "))

    def _longest(self, text: str, start: int, stop: int, among: list[str]) -> tuple[int, frozenset[int]]:
        end, fits = start, frozenset[int]()
        for further in range(start + 1, stop + 1):
            piece = text[start:further].replace(" ", "")
            having = frozenset(at for at in fits or range(len(among)) if piece in among[at])
            if not having:
                break
            if text[further - 1] != " " and further not in self._inside_words:
                end, fits = further, having
        return end, fits

    def _other_product(self, start: int) -> Named | None:
        """The name of one of the shop's products that is none of hers, though hers may be of its kind."""
        if not (words := next((each for each in self._spotted if self._text.startswith(each, start)), "")):
            return None
        products = filter(None, map(self._catalog.get, self._spotted[words]))
        called = [searchable(words), *(searchable(product.name) for product in products)]
        if any(each in name for each in called for name in self._names + self._options):
            return None
        return Named(frozenset(), start, start + len(words), frozenset({"name", "category"}))

    def _title(self, start: int) -> Named | None:
        if self._nouns[start] in (" ", BLANK):
            return None
        end, fits = self._longest(self._text, start, len(self._text), self._names)
        inside = [word for word in self._words if start <= word.start and word.end <= end]
        is_cut = any(word.start < end < word.end and word.slot == "category" for word in self._words)
        if end - start < _A_TITLE or is_cut or any(word.end - word.start == end - start for word in inside):
            return None
        kinds: set[_Kind] = {"name", "category"} if any(w.slot == "category" for w in inside) else {"name"}
        return Named(fits, start, end, frozenset(kinds))

    def _nickname(self, start: int) -> Named | None:
        """小黑瓶 names a product whether or not she has one."""
        if not (end := self._nicknames.get(start)):
            return None
        fits = frozenset(at for at, name in enumerate(self._names) if self._nouns[start:end] in name)
        return Named(fits, start, end, frozenset({"name"}))

    def _word(self, start: int, done: int) -> Named | None:
        said = {word.slot: word for word in self._words if word.start == start}
        if word := said.get("brands"):
            fits = [at for at in range(len(self._goods)) if word.value in self._values(at, "brands")]
            return Named(frozenset(fits), start, word.end, frozenset({"brand"}))
        if not (word := said.get("category")):
            return None
        kinds: frozenset[_Kind] = frozenset({"category"})
        if start - done >= 2 and self._is_another_product(start - 2, word):
            return Named(frozenset(), start, word.end, kinds)
        mentioning = [at for at in range(len(self._goods)) if word.value in self._values(at, "category")]
        fits = [at for at, each in enumerate(self._goods) if each.category == word.value]
        fits += [at for at in mentioning if not self._goods[at].category]
        if subtype := said.get("subtype"):
            # 口红 is also said of a gloss, but 睫毛膏 never of an eyeshadow.
            loosely = {subtype.value, "lip_gloss"} if subtype.value == "lipstick" else {subtype.value}
            subtypes = {at: self._values(at, "subtype") for at in fits}
            fits = [at for at in fits if subtype.value in subtypes[at]] or [
                at for at in fits if subtypes[at] <= loosely
            ]
        literally = [at for at in mentioning if self._text[start : word.end] in self._names[at]]
        return Named(frozenset(fits or literally), start, word.end, kinds, bool(fits) or not literally)

    def _is_another_product(self, start: int, category: Mention) -> bool:
        """细管口红, when hers is a 丝绒口红 and the shop sells both."""
        words = self._nouns[start : category.end]
        if not words.isalpha() or any(word.start <= start < word.end for word in self._words):
            return False
        is_hers = any(words[:2] in name for name in self._names)
        return not is_hers and bool(self._catalog.index.containing("titles", words))

    @cached_property
    def _titles(self) -> dict[str, list[Mention]]:
        return {
            name: self._catalog.lexicon.scan(normalise(name)) for name in {each.name for each in self._goods}
        }

    def _values(self, at: int, slot: str) -> set[str]:
        return {word.value for word in self._titles[self._goods[at].name] if word.slot == slot}

    def _code(self, start: int) -> Named | None:
        if not (word := self._latin.get(start)):
            return None
        end = start + len(word)
        # A lone digit is a shade only beside a count: 4来两支.
        is_apart = len(word) > 1 or self._has_counts
        is_shade = is_code(self._nouns, start, end)
        fits = frozenset(
            at
            for at, option in enumerate(self._options)
            for _, own in latin_words(option)
            if (own.lstrip("0") == word.lstrip("0") if is_shade else own == word and is_apart)
        )
        if fits or (is_shade and not any(word in name for name in self._names)):
            return Named(fits, start, end, frozenset({"shade"}))
        return None

    def _piece(self, start: int) -> Named | None:
        if not self._nouns[start].isalnum():
            return None
        heads = (w.start for w in self._words if w.start > start and w.slot in ("category", "brands"))
        stop = next(heads, len(self._nouns))
        end, fits = self._longest(self._nouns, start, stop, self._names)
        shade_end, shades = self._longest(self._nouns, start, stop, self._options)
        if shade_end - start >= max(2, end - start) and start not in self._latin:
            # 橄榄 is not 浅橄榄 while there is a shade of that very name.
            shades = (
                frozenset(at for at in shades if self._nouns[start:shade_end] in self._options[at].split())
                or shades
            )
            return Named(
                shades | (fits if end == shade_end else shades), start, shade_end, frozenset({"shade"})
            )
        if end - start < 2 or self._nouns[start:end].isdigit():
            return None
        is_need = any(word.start < end and start < word.end for word in self._words)
        return Named(fits, start, end, frozenset({"name"}), is_firm=end - start > 2 and not is_need)
