"""A message's words of health, each with what its neighbours make of it.

A symptom counts when it is happening: not denied (不痒), supposed (会不会过敏), a habit (容易泛红) or over.
"""

from bisect import bisect_left, bisect_right
from functools import cache
from typing import Literal, NamedTuple, cast

from daogou.language.lexicon.table import FOLDER, Table, read_words
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import Token

Kind = Literal[
    "airway", "faint", "dizzy", "site", "tight", "swelling", "severe", "rash", "irritation", "slight",
    "sight", "into_eye", "fever", "mole", "changing", "swallow", "accident", "food", "cosmetic", "used",
    "bought", "denies", "supposes", "would", "policy", "habit", "past", "still", "healed", "figure",
    "concern", "child", "kin", "body", "sign", "harmless", "hair", "bald", "shedding", "now", "passing",
    "likewise", "worse",
]  # fmt: skip
"""The headings of health.txt."""

SYMPTOMS: tuple[Kind, ...] = ("swelling", "severe", "rash", "irritation", "slight")
# What may stand between a denial and the symptom that it denies: 没有出现红肿, 不会让脸发痒.
_AFTER_DENIAL = "有会太再也很出现觉得感到起长发让使脸皮肤眼睛任何明显过和或、"
NEAR_CHARACTERS = 7


class Word(NamedTuple):
    kind: Kind
    value: str
    start: int
    end: int
    clause: int


@cache
def _table() -> Table:
    return Table(read_words(FOLDER / "health.txt"))


class Report:
    def __init__(self, message: Message, complaining: bool = False) -> None:
        self.message, self.complaining = message, complaining
        starts = [token.start for token in message.tokens]
        self.words: list[Word] = []
        for start, end, meanings in _table().find(message.text):
            host = message.tokens[bisect_right(starts, start) - 1]
            # The 烫 of a product's name is no burn.
            if not (host.has("brands", "line", "lip_color") and end <= host.start + len(host.text)):
                self.words += [
                    Word(cast(Kind, kind), value, start, end, host.clause) for kind, value in meanings
                ]
        self._ends = [word.end for word in self.words]
        self._kinds = {word.kind for word in self.words}

    def has(self, *kinds: Kind) -> bool:
        return not self._kinds.isdisjoint(kinds)

    def of(self, *kinds: Kind) -> list[Word]:
        return [word for word in self.words if word.kind in kinds] if self.has(*kinds) else []

    @property
    def products(self) -> list[Token]:
        return [token for token in self.message.tokens if token.has("category", "group", "brands", "line")]

    @property
    def is_particular(self) -> bool:
        """She speaks of one product, or of this shop's, and not of cosmetics at large."""
        return (
            self.complaining or self.has("bought") or self.message.has("this", "position", "brands", "line")
        )

    @property
    def blames(self) -> bool:
        asks_what_to_use = self.message.hints_at("futile") and not self.has("bought")
        return (
            self.complaining or self.has("used", "bought") or self._follows_product
        ) and not asks_what_to_use

    @property
    def _follows_product(self) -> bool:
        """这个面霜辣脸, with no word for using it."""
        named = [t for t in self.message.tokens if t.has("this", "position", "category", "brands", "line")]
        return any(
            token.clause == word.clause and token.start < word.start
            for word in self.of("swelling", "severe", "rash", "irritation")[:1]
            for token in named
        )

    @property
    def is_made_worse(self) -> bool:
        """用了祛斑霜斑点加重, unlike 用完了，有祛痘更厉害的吗."""
        is_of_goods = self.products or self.is_particular or self.has("cosmetic")
        return any(
            (worse.value == "damage" or part.kind != "body" or part.value) and not self.is_denied(part)
            for worse in self.happening("worse")
            if is_of_goods and self.blames and any(used.start < worse.start for used in self.of("used"))
            for part in self.before(worse, "body", "concern", *SYMPTOMS, within=3)
        )

    def told(self, *kinds: Kind) -> list[Word]:
        """Those that she says did happen, whenever it was."""
        return [word for word in self.of(*kinds) if not (self.is_denied(word) or self._is_supposed(word))]

    def happening(self, *kinds: Kind) -> list[Word]:
        return [word for word in self.told(*kinds) if not (self._is_over(word) or self._is_habit(word))]

    def before(self, word: Word, *kinds: Kind, within: int = 40) -> list[Word]:
        """Those earlier in its clause."""
        first, last = bisect_left(self._ends, word.start - within), bisect_right(self._ends, word.start)
        return [
            other for other in self.words[first:last] if other.kind in kinds and other.clause == word.clause
        ]

    def site_of(self, word: Word) -> set[str]:
        return {site.value for site in self.before(word, "site", within=NEAR_CHARACTERS)}

    def is_denied(self, word: Word) -> bool:
        """One denial covers a run of symptoms: 没有红肿刺痛."""
        text, edge = self.message.text, word.start
        for other in reversed(self.before(word, "denies", "would", *SYMPTOMS, within=12)):
            if text[other.end : edge].strip(_AFTER_DENIAL):
                return False
            if other.kind in ("denies", "would"):
                # 会痒 reports as often as it wonders; 容易痒 is how her skin is.
                return text[other.start : other.end] != "会"
            edge = other.start
        return False

    def _is_supposed(self, word: Word) -> bool:
        text = self.message.text
        if self.before(word, "likewise"):  # 有人跟我一样起疹子吗
            return False
        if self.before(word, "supposes") or any(rule.start == word.end for rule in self.of("policy")):
            return True
        closing = next((t.start for t in self.message.tokens if t.clause > word.clause), len(text))
        rest = text[word.end : closing].rstrip("?,。!~ 啊呀")
        # 刺痛吗 and 痒不痒 ask about the product; 肿了正常吗 asks about her face.
        asks = rest.endswith(("吗", "么", "嘛", "不")) or text.startswith("不" + text[word.start], word.end)
        return bool(asks and (len(rest) <= 2 or self.before(word, "would")) and not rest.startswith("了"))

    def _is_over(self, word: Word) -> bool:
        was = any(self._reaches(past, word) for past in self.of("past")) and not self.has("still")
        return was or any(healed.end > word.start for healed in self.of("healed"))

    def _reaches(self, past: Word, word: Word) -> bool:
        """Not in 以前只是痒，这次肿了. Nor is an emergency over on another clause's word."""
        if word.kind in ("airway", "faint", "swallow") and past.clause != word.clause:
            return False
        return past.start < word.start and not any(
            past.end <= now.start < word.start for now in self.of("now")
        )

    def _is_habit(self, word: Word) -> bool:
        if word.kind not in ("swelling", "irritation", "slight", "rash"):
            return False
        if any(t.has("ingredient") and t.start + len(t.text) == word.start for t in self.message.tokens):
            return not self.has("used")  # 酒精过敏
        habits = self.before(word, "habit", "would", within=14)
        is_standing = any(self.message.text[h.start : h.end] != "会" for h in habits)
        names_one = self.complaining or self.has("bought") or self.message.has("this", "position")
        return is_standing and not (names_one and (self.has("used") or self.message.has("category")))
