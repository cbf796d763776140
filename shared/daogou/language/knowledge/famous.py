"""Well-known products, so that the nearest can be offered where the shop lacks one."""

import re
from dataclasses import dataclass, replace
from functools import cache

from daogou.language.knowledge.lore import Words, rows_of
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.lexicon.vocabulary import CATEGORIES, Slots, label_of

_SHORT_FOR = {"水": "toner", "乳": "moisturizer", "霜": "moisturizer"}
# Shoppers call these by each other's names: 神仙水精华.
_LOOSELY_NAMED = {"serum", "toner", "moisturizer", "other"}
_SPRAY = "喷雾"
"""Finer than a kind, and what she would miss first."""
_LEEWAY = 1.25
_LISTED = re.compile("[和跟与、+,]|还有|以及")


@dataclass(frozen=True, slots=True)
class Famous:
    brand: str
    name: str
    nicknames: Words
    after_brand: Words
    """Words that name it only beside its brand: 999, 面霜."""
    kind: str
    qualities: Words
    price_band: str
    """In yuan: 300–600, 100以内 or 1000以上. It is from memory, so it only chooses and is never quoted."""
    details: Words = ()
    """Finer than its qualities, in words that a description may hold: 发酵, 雪松."""
    warning: str = ""

    @property
    def title(self) -> str:
        return self.brand + " " * (self.brand[-1] + self.name[0]).isascii() + self.name

    @property
    def least_yuan(self) -> int:
        return int(least[0]) if (least := re.match(r"\d+(?=–|以上)", self.price_band)) else 0

    @property
    def most_yuan(self) -> int:
        """What a substitute may cost. 0 if there is no telling."""
        most = max(map(int, re.findall(r"\d+", self.price_band)), default=0)
        return round(most * _LEEWAY)

    @property
    def slots(self) -> Slots:
        """What a search for its like would state."""
        slots = slots_labelled((self.kind, *self.qualities))
        # Beyond what it chiefly does, its qualities only order the matches. A scent has no chief note.
        lists = [slot for slot, value in slots.items() if isinstance(value, list)]
        chief = {slot: slots[slot][:1] for slot in lists[:1] if slots["category"] != "perfume"}
        forms = [_SPRAY] * (_SPRAY in self.name)
        single = {slot: value for slot, value in slots.items() if slot not in lists}
        return single | chief | {"tastes": list(self.qualities)} | ({"keywords": forms} if forms else {})


def _famous(row: dict[str, str]) -> Famous:
    columns = "昵称", "跟在品牌后的叫法", "特点", "细节"
    nicknames, after_brand, qualities, details = (tuple(row[name].split()) for name in columns)
    return Famous(
        row["品牌"], row["名称"], nicknames, after_brand, row["品类"], qualities, row["价位（元）"],
        details, row["提醒"],
    )  # fmt: skip


@cache
def all_famous() -> list[Famous]:
    return list(map(_famous, rows_of("famous")))


def famous_titled(title: str) -> Famous | None:
    return next((famous for famous in all_famous() if famous.title == title), None)


def each_famous_in(text: str, lexicon: Lexicon) -> list[Famous]:
    """One for each part of a list: 红腰子和怡丽丝尔水乳."""
    return list(
        dict.fromkeys(filter(None, (famous_in(part, lexicon) for part in _LISTED.split(normalise(text)))))
    )


def famous_in(text: str, lexicon: Lexicon) -> Famous | None:
    """The one that she names. A brand or a category that she gives must be its own."""
    text = normalise(text)
    mentions = lexicon.scan(text)
    brands = {mention.value for mention in mentions if mention.slot == "brands"}
    categories = {mention.value for mention in mentions if mention.slot == "category"}
    kinds = " ".join(text[each.start : each.end] for each in mentions if each.slot == "category")
    # A Latin word or a figure stands whole: 1680 holds no 80.
    pieces = {*re.findall(r"[a-z]+|[0-9]+|[a-z]+[0-9]+", text), *re.findall(r"[a-z0-9]+", text)}
    run_on, fits = text.replace(" ", ""), []
    for famous in all_famous():
        said = [
            w
            for w in famous.nicknames + famous.after_brand
            if (w in pieces if w.isascii() and len(w) < 5 else w in run_on)
        ]
        if not said:
            continue
        is_its_brand = lexicon.brand(famous.brand) in brands or normalise(famous.brand) in text
        if is_its_brand or (not brands and set(said) & set(famous.nicknames)):
            # Two of its names outweigh one, and either outweighs the word for its kind.
            weight = sum(len(word) * (1 if word in kinds else 2) for word in said)
            fits.append((famous.slots["category"] in categories, weight, max(said, key=len), famous))
    if not fits:
        return None
    is_its_kind, _, word, best = max(fits, key=lambda fit: fit[:2])
    if not is_its_kind and (other := _of_its_line(best, word, text.partition(word)[2], lexicon)):
        return other
    return best if is_its_kind or categories <= _LOOSELY_NAMED else None


def _of_its_line(famous: Famous, word: str, after: str, lexicon: Lexicon) -> Famous | None:
    """红石榴水 is no cleanser. Nothing is known of it but its kind."""
    named = [m for m in lexicon.scan(after) if m.slot == "category" and m.start == 0]
    said = after[: named[0].end] if named else after[:1]
    category = named[0].value if named else _SHORT_FOR.get(said)
    own = famous.slots["category"]
    if category not in CATEGORIES or category == own or (word in famous.nicknames and word[-1] in _SHORT_FOR):
        return None
    return replace(
        famous, name=word + said, kind=label_of("category", category), qualities=(), price_band="", details=()
    )
