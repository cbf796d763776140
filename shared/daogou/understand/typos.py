"""Mends same-sound typos (面摸, 干批) and pinyin (fendiye) in the words that shoppers type most."""

import re
from functools import cache
from typing import NamedTuple

import orjson

from daogou.lexicon.table import FOLDER
from daogou.understand.tokens import Token

_HUNDRED = re.compile("(.)白(?=块|元|以内|以下|左右)")
# Characters that are words by themselves, yet as often part of a typo: 粉并, 发或.
_WEAK = ("and", "is_undertone", "is_skin_type", "is_depth")


class _Sounds(NamedTuple):
    stand_ins: dict[int, int]
    """Each character to one chosen character of the same sound."""
    by_sound: dict[str, str]
    by_pinyin: dict[str, str]
    real_words: frozenset[str]


@cache
def _sounds() -> _Sounds:
    data = orjson.loads((FOLDER / "sounds.json").read_bytes())
    stand_ins = str.maketrans(data["characters"], data["stand_ins"])
    return _Sounds(stand_ins, data["by_sound"], data["by_pinyin"], frozenset(data["real_words"].split()))


def mend_hundreds(text: str) -> str:
    """三白 is a skin tone, but 三白以内 is a price."""
    return _HUNDRED.sub(
        lambda found: found[1] + "百" if found[1].isnumeric() or found[1] == "两" else found[0], text
    )


def respell(text: str, tokens: list[Token]) -> str:
    unknown = {
        place
        for token in tokens
        if "unknown" in token.tags or (len(token.text) == 1 and token.has(*_WEAK))
        for place in range(token.start, token.start + len(token.text))
    }
    if not unknown:
        return text
    # A mend may swallow a known word (粉底夜) but never cut into one.
    inside = {
        place
        for token in tokens
        if "unknown" not in token.tags
        for place in range(token.start + 1, token.start + len(token.text))
    }
    sounds = _sounds()
    heard = text.translate(sounds.stand_ins)
    mends = {
        token.start: (len(token.text), sounds.by_pinyin[token.text])
        for token in tokens
        if "latin" in token.tags and token.text in sounds.by_pinyin
    }
    for start in range(len(text) - 1):
        for end in range(min(start + 4, len(text)), start + 1, -1):
            word = sounds.by_sound.get(heard[start:end])
            if word and start not in inside and end not in inside and _is_typo(text, start, word, unknown):
                mends[start] = len(word), word
                break

    pieces: list[str] = []
    done = 0
    for start, (length, word) in sorted(mends.items()):
        if start >= done:
            pieces += text[done:start], word
            done = start + length
    return "".join(pieces) + text[done:]


def _is_typo(text: str, start: int, word: str, unknown: set[int]) -> bool:
    end = start + len(word)
    wrong = [start + offset for offset, character in enumerate(word) if text[start + offset] != character]
    if not wrong or unknown.isdisjoint(range(start, end)) or text[start:end] in _sounds().real_words:
        return False
    if len(word) > 2:
        return len(wrong) < len(word)
    # Two syllables match by chance across other words (人口宏观), so they must stand clear of unknown text.
    return len(wrong) == 1 and not (start - 1 in unknown and end in unknown)
