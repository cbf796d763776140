"""Well-known products, so that the nearest can be offered where the shop lacks one."""

import re
from dataclasses import dataclass
from functools import cache

from daogou.language.knowledge.lore import Words, rows_of
from daogou.language.knowledge.meanings import slots_labelled
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.lexicon.vocabulary import Slots, without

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
    least_yuan: int
    most_yuan: int
    """The most that a substitute may cost. Both are from memory, so they only choose and are never quoted."""
    details: Words = ()
    """Finer than its qualities, in words that a description may hold: 发酵, 雪松."""
    warning: str = ""

    @property
    def title(self) -> str:
        return self.brand + " " * (self.brand[-1] + self.name[0]).isascii() + self.name

    @property
    def slots(self) -> Slots:
        """What a search for its like would state."""
        slots = slots_labelled((self.kind, *self.qualities))
        # Beyond what it chiefly does, its qualities only order the matches. A scent has no chief note.
        lists = [slot for slot, value in slots.items() if isinstance(value, list)]
        chief = {slot: slots[slot][:1] for slot in lists[:1] if slots["category"] != "perfume"}
        forms = [_SPRAY] * (_SPRAY in self.name)
        single = without(slots, *lists)
        return single | chief | {"tastes": list(self.qualities)} | ({"keywords": forms} if forms else {})


def _famous(row: dict[str, str]) -> Famous:
    nicknames, after, qualities = (tuple(row[name].split()) for name in ("昵称", "跟在品牌后的叫法", "特点"))
    band = [int(yuan) for yuan in re.findall(r"\d+", row["价位（元）"])] or [0]
    prices = band[0] * ("以内" not in row["价位（元）"]), round(band[-1] * _LEEWAY)
    details = tuple(row["细节"].split()), row["提醒"]
    return Famous(row["品牌"], row["名称"], nicknames, after, row["品类"], qualities, *prices, *details)


@cache
def all_famous() -> list[Famous]:
    return list(map(_famous, rows_of("famous")))


def famous_titled(title: str) -> Famous | None:
    return next((famous for famous in all_famous() if famous.title == title), None)


def each_famous_in(text: str, lexicon: Lexicon) -> list[Famous]:
    """One for each part of a list: 红腰子和怡丽丝尔水乳."""
    found = (famous_in(part, lexicon) for part in _LISTED.split(normalise(text)))
    return list(dict.fromkeys(filter(None, found)))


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
        names = famous.nicknames + famous.after_brand
        said = [name for name in names if name in (pieces if name.isascii() and len(name) < 5 else run_on)]
        if not said:
            continue
        is_its_brand = lexicon.brand(famous.brand) in brands or normalise(famous.brand) in text
        if is_its_brand or (not brands and set(said) & set(famous.nicknames)):
            # Two of its names outweigh one, and either outweighs the word for its kind.
            weight = sum(len(word) * (1 if word in kinds else 2) for word in said)
            fits.append((famous.slots["category"] in categories, weight, famous))
    if not fits:
        return None
    is_its_kind, _, best = max(fits, key=lambda fit: fit[:2])
    return best if is_its_kind or categories <= _LOOSELY_NAMED else None
