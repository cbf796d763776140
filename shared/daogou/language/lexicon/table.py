"""Word lists, and finding their words in a text by longest match.

In a list, `[slot=value flag]` gives the meanings of the words below it, which spaces separate. `(a|b)c`
stands for ac and bc, and `_` for an optional space. A word under several headings has all their meanings.
"""

from itertools import product
from pathlib import Path

Meanings = tuple[tuple[str, str], ...]
Words = dict[str, Meanings]

FOLDER = Path(__file__).with_name("words")
_LETTERS = frozenset("abcdefghijklmnopqrstuvwxyz")


def read_words(*paths: Path) -> Words:
    words: Words = {}
    for path in paths:
        for section in path.read_text("utf-8").split("\n[")[1:]:
            heading, _, body = section.partition("]")
            meanings = tuple(part.partition("=")[::2] for part in heading.split())
            fresh = dict.fromkeys(spell_out(body), meanings)
            for word in fresh.keys() & words.keys():
                fresh[word] = tuple(dict.fromkeys(words[word] + meanings))
            words.update(fresh)
    return words


def spell_out(body: str) -> list[str]:
    if "\n# " in body:
        body = "\n".join(line for line in body.splitlines() if not line.startswith("# "))
    words: list[str] = []
    for entry in body.split():
        if "(" in entry:
            choices = [part.split("|") for part in entry.replace(")", "(").split("(") if part]
            words += map("".join, product(*choices))
        else:
            words.append(entry)
    if "_" not in body:
        return words
    spaced = [word.replace("_", space) for word in words if "_" in word for space in (" ", "")]
    return [word for word in words if "_" not in word] + spaced


class Table:
    def __init__(self, words: Words) -> None:
        self.words = words
        self._longest = {word[:2]: len(word) for word in sorted(words, key=len)}

    def extended(self, more: Words) -> "Table":
        """A copy that also knows `more`, whose meanings replace those already here."""
        table = Table(more)
        table.words = self.words | more
        longer = {start: n for start, n in table._longest.items() if n > self._longest.get(start, 0)}
        table._longest = self._longest | longer
        return table

    def find(self, text: str, start: int = 0, stop: int | None = None) -> list[tuple[int, int, Meanings]]:
        """The longest word at each place, left to right. A Latin word must stand whole."""
        stop = len(text) if stop is None else stop
        words, openings, end, found = self.words, self._longest, start, []
        for at in range(start, stop):
            if at < end or (text[at] not in openings and text[at : at + 2] not in openings):
                continue
            end = self._end_of_word(text, at, stop)
            # 控油粉底 is 控油 and 粉底, though 控油粉 is a word.
            if end - at > 2 and text[at : end - 1] in words:
                reach = self._end_of_word(text, end - 1, stop)
                end -= reach > end and reach > self._end_of_word(text, end, stop)
            if end > at:
                found.append((at, end, words[text[at:end]]))
        return found

    def _end_of_word(self, text: str, start: int, stop: int) -> int:
        """`start` itself if no word begins there."""
        if text[start : start + 1] < "\x80" and _joined(text, start):
            return start
        end = start + self._longest.get(text[start : start + 2], 1)
        if end > stop:
            end = stop
        while end > start and (
            text[start:end] not in self.words or (text[end - 1] < "\x80" and _joined(text, end))
        ):
            end -= 1
        return end


def _joined(text: str, at: int) -> bool:
    if not 0 < at < len(text):
        return False
    before, after = text[at - 1], text[at]
    return (before in _LETTERS and after in _LETTERS) or (before.isdigit() and after.isdigit())
