"""How far a stretch of her message is one product's name: whole, in part, reordered or mistyped."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from operator import ne

from daogou.catalog.products import Product
from daogou.language.parser.message import Message, signed_places
from daogou.language.parser.stances import NEEDS
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import EDGE, Token

_SPOKEN: tuple[Tag, ...] = (
    "filler", "ask", "want", "not", "after", "person", "position", "this", "these", "and", "also", "correct",
    "had", "kept", "beside", "like", "waive", "fine", "break", "for", "count", "price", "than", "only",
)  # fmt: skip
_GENERAL: tuple[Tag, ...] = (*(tag for tag in NEEDS if tag != "line"), "beauty", "number", "about")
_LINKS = ("的", "家", "那个", "那款", "这款", "这个")
_LONGEST_GAP, _LONGEST_SLIP = 4, 3
# So many characters in a row are a quotation from the title, and no coincidence.
_PHRASE, _QUOTATION, _PASTED = 4, 11, 18
_MOST_LEFT_OUT = 0.15


class Letters:
    """A message's letters and figures, each with its token."""

    def __init__(self, message: Message) -> None:
        ends = [token.start for token in message.tokens[1:]] + [len(message.text)]
        placed = [
            (place, token)
            for token, end in zip(message.tokens, ends, strict=False)
            for place in range(token.start, end)
            if message.text[place].isalnum()
        ]
        # A greeting or a word of the wider world may as well be in a name: 晚安面膜.
        signed = signed_places([sign for sign in message.signs if sign.name not in ("talk", "world")])
        self._written, self._places = message.text, [place for place, _ in placed]
        self.text = "".join(message.text[place] for place in self._places)
        self.tokens = [token for _, token in placed] + [EDGE]
        self.spoken = [t.has(*_SPOKEN) or (at in signed and "word" not in t.tags) for at, t in placed]
        """What she says about a product, rather than what she calls it."""
        self.own = [not (s or t.has(*_GENERAL)) for s, t in zip(self.spoken, self.tokens, strict=False)]
        """What no lexicon knows of products in general: the 宣纸 of 宣纸雾感粉底液."""
        self.brands = list(dict.fromkeys(t.tags["brands"] for t in message.tokens if "brands" in t.tags))

    @property
    def may_name(self) -> bool:
        words = {token for token, is_spoken in zip(self.tokens, self.spoken, strict=False) if not is_spoken}
        return len(words) > 1 or self.has_own_word or bool(self.brands)

    @property
    def has_own_word(self) -> bool:
        return any(a and b for a, b in pairwise(self.own))

    def are_all_of(self, *tags: Tag) -> bool:
        """But for what she says about a product."""
        return all(
            is_spoken or token.has(*tags) for token, is_spoken in zip(self.tokens, self.spoken, strict=False)
        )

    def pairs(self) -> Iterator[str]:
        return (self.text[at : at + 2] for at in range(len(self.text) - 1) if not self.spoken[at])

    def next_unspoken(self, at: int) -> int:
        return next((n for n in range(at, len(self.text)) if not self.spoken[n]), len(self.text))

    def span(self, start: int, end: int) -> tuple[int, int]:
        """In the message's text, with the marks that close a name: the + of SPF50+ joins nothing."""
        after = self._written[self._places[end - 1] + 1 :]
        return self._places[start], len(self._written) - len(after.lstrip("+)】]"))

    def edge_of_token(self, at: int, step: int) -> int:
        """The last letter of its token, in that direction."""
        while at + step >= 0 and self.tokens[at + step] is self.tokens[at]:
            at += step
        return at

    def mark_before(self, at: int) -> str:
        """The spaces and punctuation between a letter and the one before."""
        return self._written[self._places[at - 1] + 1 : self._places[at]] if 0 < at < len(self.text) else " "


@dataclass(slots=True)
class Fit:
    product: Product
    name: str
    start: int
    end: int
    score: float = 0
    own: int = 0
    uncommon: int = 0
    """How many of her letters state no need."""
    particulars: int = 0
    """How many of her letters are neither its brand nor its category."""
    has_brand: bool = False
    has_category: bool = False
    used: set[int] = field(default_factory=set)
    """Places in the name."""
    reached: int = -1
    """Where in the name her last words ended."""

    @property
    def is_whole(self) -> bool:
        left_out = sum(place not in self.used for place in self._unbranded)
        return len(self._unbranded) >= _PHRASE and left_out <= _MOST_LEFT_OUT * len(self._unbranded)

    @property
    def is_title(self) -> bool:
        return self.is_whole or self.score >= _PASTED

    @property
    def is_quotation(self) -> bool:
        return self.is_whole or self.score >= _QUOTATION

    @property
    def is_certain(self) -> bool:
        """Otherwise her words may as well describe a kind of product: 男士控油保湿乳."""
        is_long = self.has_brand or len(self.used) > _PHRASE
        is_placed = self.has_brand or self.has_category or self.is_whole or self.own >= _PHRASE
        return (
            (self.own >= 2 and is_placed)
            or (self.is_whole and is_long)
            or self._is_opening
            or self.score >= _QUOTATION
        )

    @property
    def is_possible(self) -> bool:
        is_marked = self.own >= 2 or (self.has_brand and (self.particulars >= 2 or self._opens(2)))
        return self.is_certain or self.is_whole or (is_marked and (self.has_brand or self._opens(2)))

    def rank(self) -> tuple[float, bool]:
        return self.score, self.is_whole

    @property
    def _unbranded(self) -> range:
        """The places in the name past the brand with which it opens, which she need not say."""
        return range(len(self.name) - len(self.name.removeprefix(self.product.brand.lower())), len(self.name))

    @property
    def _is_opening(self) -> bool:
        """Its brand and its first words, if those are many or are not just needs."""
        return self.has_brand and self._opens((_PHRASE + 1, 3, 2)[min(self.uncommon, 2)])

    def _opens(self, size: int) -> bool:
        return len(self._unbranded) > 1 and self.used.issuperset(self._unbranded[:size])


def fits_of(letters: Letters, product: Product, name: str) -> Iterator[Fit]:
    """`name` is in letters and figures alone."""
    at = 0
    while at < len(letters.text):
        fit = Fit(product, name, at, at)
        while any(_grow(fit, letters, gap) for gap in range(_LONGEST_GAP + 1 if fit.score else 1)):
            pass
        if fit.score:
            _take_in_slips(fit, letters)
            if fit.is_possible and not (_is_chance(fit, letters) or _is_another_product(fit, letters)):
                yield fit
        at = max(fit.end, at + 1)


def _grow(fit: Fit, letters: Letters, gap: int) -> bool:
    """Takes her next words, this many letters on, if they carry on the name."""
    if (start := fit.end + gap) >= len(letters.text):
        return False
    token = letters.tokens[start]
    end, place = _quoted(fit, letters, start)
    # 洗面奶 for 洁面乳, and lancome for 兰蔻.
    if _means(fit, token) and letters.edge_of_token(start, -1) == start and end < start + len(token.text):
        end, place = letters.edge_of_token(start, 1) + 1, -1
    if end == start or (fit.score and not _carries_on(fit, letters, start, end, place)):
        return False
    if place >= 0:
        typed, slipped = letters.text[fit.end : start], fit.name[max(fit.reached, 0) : place]
        slipped = slipped if gap and typed not in _LINKS and _is_mistyped(typed, slipped) else ""
        fit.score += 0.5 * sum(letter in slipped for letter in typed)
        fit.used.update(range(place - len(slipped), place + end - start))
        fit.reached = place + end - start
    tokens = letters.tokens[start:end]
    fit.score += end - start - (0.5 if place >= 0 else 1)
    fit.own += sum(letters.own[start:end])
    fit.uncommon += sum(word.has("keywords") or not word.has(*NEEDS) for word in tokens)
    fit.particulars += sum(not word.has("brands", "category", "group") for word in tokens)
    fit.has_brand |= any(word.has("brands") for word in tokens)
    fit.has_category |= any(word.has("category") for word in tokens)
    fit.end = end
    return True


def _quoted(fit: Fit, letters: Letters, start: int) -> tuple[int, int]:
    """The end of her longest words from here that the name still has to offer, and their place in it."""
    text, end = letters.text, start
    while end < len(text) and text[start : end + 1] in fit.name:
        end += 1
    # The 有 of 有货吗 is not the 有 of 有效保湿, nor the c of cc霜 that of chando.
    splits = start < end and letters.tokens[end] is letters.tokens[end - 1]
    is_one_word = splits and (letters.spoken[end - 1] or text[end - 1 : end + 1].isascii())
    follows_brand = (
        fit.has_brand and not fit.particulars and fit.name.startswith(text[start:end], fit.reached)
    )
    if is_one_word and not (
        fit.name.endswith(text[start:end]) or (follows_brand and not text[start].isascii())
    ):
        end = max(start, letters.edge_of_token(end - 1, -1))
    words = text[start:end]
    place = fit.name.find(words, max(fit.reached, 0))
    place = place if place >= 0 else fit.name.find(words)
    says_nothing = all(letters.spoken[start:end]) and place != fit.reached + start - fit.end
    is_repeated = not fit.used.isdisjoint(range(place + 1, place + len(words)))
    if len(words) < 2 or says_nothing or is_repeated or (words.isdigit() and len(words) < _PHRASE):
        return start, -1
    return end, place


def _means(fit: Fit, token: Token) -> bool:
    product = fit.product
    # 口红 also stands for a gloss, but 修容 for no blusher.
    is_its_sort = (
        token.tags.get("subtype", "lipstick") in ("lipstick", product.subtype) or not product.subtype
    )
    is_its_kind = token.tags.get("category") == product.category and is_its_sort
    return (not fit.has_brand and token.tags.get("brands") == product.brand) or (
        not fit.has_category and is_its_kind
    )


def _carries_on(fit: Fit, letters: Letters, start: int, end: int, place: int) -> bool:
    gap, between = letters.text[fit.end : start], letters.tokens[fit.end : start]
    is_phrase = end - start >= _PHRASE and not letters.spoken[start]
    skipped = fit.name[fit.reached : place] if place >= fit.reached >= 0 else None
    pauses = any(letters.mark_before(at).strip() for at in range(fit.end, start + 1))
    if any(token.has("and") for token in between) or (pauses and (skipped is None or not is_phrase)):
        return False
    # A brand opens the next of two names, unless the title itself goes on so.
    if (
        letters.tokens[start].has("brands")
        and skipped is None
        and (fit.has_brand or letters.mark_before(start))
    ):
        return False
    # Nor does one name borrow the category that ends the one before: 燕麦柔肤水 深澜保湿水.
    follows_name = fit.start > 0 and not (letters.spoken[fit.start - 1] or letters.mark_before(fit.start))
    is_only_kind = fit.has_category and not (fit.has_brand or fit.particulars)
    if is_only_kind and skipped is None and (follows_name or (not fit.used and letters.mark_before(start))):
        return False
    if gap and skipped is not None and _is_mistyped(gap, skipped) and (skipped or not fit.has_category):
        return True
    # Past its category a name is over, and 保湿吗 asks about it, even if the title says 保湿.
    goes_on = is_phrase or sum(letters.own[start:end]) >= 2 or letters.tokens[start].has("brands", "category")
    if fit.has_category and not (goes_on or (skipped is not None and len(skipped) <= 1 and not gap)):
        return False
    if all(token.text in _LINKS for token in between):
        return not letters.spoken[start] or not gap
    # A quality that she misremembers: 恒雾控油粉底液.
    return fit.own >= 2 and not fit.has_category and all(t.has("benefits", "finish") for t in between)


def _is_mistyped(typed: str, meant: str) -> bool:
    is_as_long = len(typed) <= _LONGEST_SLIP and abs(len(meant) - len(typed)) <= 1
    return is_as_long and sum(letter not in meant for letter in typed) <= 1


def _take_in_slips(fit: Fit, letters: Letters) -> None:
    """A slip near either end leaves too little beyond it to be quoted."""
    first, text = min(fit.used, default=0), letters.text
    for size in range(min(first, fit.start, _LONGEST_SLIP), 1, -1):
        typed, meant = text[fit.start - size : fit.start], fit.name[first - size : first]
        if sum(map(ne, typed, meant)) == 1 and (size == first or typed[0] == meant[0]):
            fit.used.update(range(first - size, first))
            fit.start, fit.score = fit.start - size, fit.score + size - 1
            break
    left = len(fit.name) - fit.reached if fit.used else 0
    for size in range(min(left, len(text) - fit.end, _LONGEST_SLIP), 0, -1):
        typed, meant = text[fit.end : fit.end + size], fit.name[fit.reached : fit.reached + size]
        ends_name = size == left and not letters.spoken[fit.end + size - 1]
        if sum(map(ne, typed, meant)) == 1 and (typed[-1] == meant[-1] or ends_name):
            fit.used.update(range(fit.reached, fit.reached + size))
            fit.end, fit.score = fit.end + size, fit.score + size - 1
            break


def _is_chance(fit: Fit, letters: Letters) -> bool:
    """Titles hold all manner of words: the 保证 of 质量有保证吗, the 香水 of 车载香水."""
    if fit.has_brand or fit.is_quotation:
        return False
    others = sum(letters.own[: fit.start]) + sum(letters.own[fit.end :])
    return letters.edge_of_token(fit.start, -1) < fit.start or (not fit.has_category and others > 1)


def _is_another_product(fit: Fit, letters: Letters) -> bool:
    """兰蔻恒雾粉底液 and 恒雾持妆口红 are not the shop's 恒雾持妆粉底液."""
    before = fit.start - 1 - (letters.tokens[fit.start - 1].text in ("的", "家"))
    lead = letters.tokens[before] if before >= 0 and not letters.mark_before(fit.start).strip() else EDGE
    if fit.score >= _QUOTATION:
        return False
    if not fit.has_brand and lead.tags.get("brands", fit.product.brand) != fit.product.brand:
        return True
    if fit.is_whole:
        return False
    strange_before = before >= 1 and all(letters.own[before - 1 : before + 1]) and "unknown" in lead.tags
    if strange_before and not fit.has_brand and not letters.mark_before(fit.start):
        return True
    following = range(fit.end, min(fit.end + _LONGEST_GAP + 1, len(letters.text)))
    kinds: tuple[Tag, ...] = ("category",) if fit.product.category == "skincare_set" else ("category", "set")
    named = next((at for at in following if letters.spoken[at] or letters.tokens[at].has(*kinds)), None)
    return not fit.has_category and named is not None and not letters.spoken[named]
