"""Mends typos by sound (面摸, 干批) or look (防哂) and pinyin (fendiye, 油pi) in common words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import orjson

from daogou.language.lexicon.table import FOLDER
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, tagged

# Characters that are words by themselves, yet as often part of a typo: 粉并, 发或.
_WEAK: set[Tag] = {"and", "is_undertone", "is_skin_type", "is_depth"}
_LONGEST_SYLLABLE, _MOST_SYLLABLES = 6, 4
# Words of trade are too short for `respell`, or made of words that it knows. Each is mended in its setting.
_SLIPS = {
    "货": "(?<=[退换发收现缺到])[或获活](?![者是退换取动得没不])(?=$|[\\W了吗么吧的呢啊怎地])",
    "退": "腿(?=[货款或])|(?<=[想要])推(?=[货款](?:$|\\W))|(?<=[不想要])腿(?=[了掉])",
    "消": "(?<=取)[肖销]",
    "取": "去(?=消(?:一下|订单|了|吧|$))",
    "址": "(?<=地)[止扯]",
    "订": "(?<![确决指预])定(?=单)",
    "递": "(?<=快)第(?![一二三四1-4])",
    "到": "(?<=收)[道倒]",
    "哪": "(?<=到)那(?=了)|(?:(?<=退货寄)|(?<=退货..寄)|(?<=退货寄到))那(?=[里儿]?[啊呀呢?]*$)",
    "已": "(?<![可所])以(?=付|经|收到|签收)",
    "付": "(?<=款已)[复附负]|[复附负](?=款)",
    "宜": "(?<=便)易",
    "清": "[青请](?=空)",
    "钱": "(?<=多少)前",
    "个": "(?<=[加减少多算买要来][一两二三1-9])[各哥](?![种自有一两二三1-9])",
    "件": "(?<=[加减少多算买要来][一两二三1-9])见",
    "要": "(?<=[不想我])药(?=$|[\\W了退换买])",
    "更": "跟(?=新(?:一?下|地址|$))",
}
_SLIP = re.compile("|".join(f"({slip})" for slip in _SLIPS.values()))


class _Sounds(NamedTuple):
    stand_ins: dict[int, int]
    """Each character to one chosen character of the same sound."""
    by_sound: dict[str, str]
    openings: frozenset[str]
    """The first two sounds of each word."""
    by_pinyin: dict[str, str]
    real_words: frozenset[str]


@cache
def _sounds() -> _Sounds:
    data = orjson.loads((FOLDER / "sounds.json").read_bytes())
    stand_ins = str.maketrans(data["characters"], data["stand_ins"])
    openings = frozenset([sound[:2] for sound in data["by_sound"]])
    real_words = frozenset(data["real_words"].split())
    return _Sounds(stand_ins, data["by_sound"], openings, data["by_pinyin"], real_words)


def without_slips(text: str) -> str:
    return _SLIP.sub(lambda slip: list(_SLIPS)[(slip.lastindex or 1) - 1], text)


def respell(text: str, tokens: list[Token]) -> str:
    unknown = {
        place
        for _, token in tagged(tokens, {"unknown", *_WEAK})
        if "unknown" in token.tags or len(token.text) == 1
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
    mends = dict(_spelt_in_pinyin(text, tokens))
    for start in range(len(text) - 1):
        if heard[start : start + 2] not in sounds.openings:
            continue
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


def _spelt_in_pinyin(text: str, tokens: list[Token]) -> Iterator[tuple[int, tuple[int, str]]]:
    """Where each word starts, its length as typed, and the word. Spaces may part it: tai gui le."""
    for index, token in tagged(tokens, {"latin"}):
        for last in tokens[index : index + 2 * _MOST_SYLLABLES][::-1]:
            typed = text[token.start : last.start + len(last.text)]
            if last.text != " " and (word := _sounds().by_pinyin.get(typed.replace(" ", ""))):
                yield token.start, (len(typed), word)
                break
        else:
            if mend := _half_spelt(text, token):
                yield mend[0], mend[1:]


@cache
def _by_rest() -> dict[str, list[tuple[str, str]]]:
    """Each word and its pinyin, under the word with its first or last character blanked."""
    words: dict[str, list[tuple[str, str]]] = {}
    for pinyin, word in _sounds().by_pinyin.items():
        for rest in word[:-1] + "_", "_" + word[1:]:
            words.setdefault(rest, []).append((word, pinyin))
    return words


def _half_spelt(text: str, token: Token) -> tuple[int, int, str] | None:
    """油pi and mian霜: where the word starts, its length as typed, and the word."""
    start, end = token.start, token.start + len(token.text)
    if not 2 <= len(token.text) <= _LONGEST_SYLLABLE:
        return None
    for size in (3, 2, 1):
        for word, pinyin in _by_rest().get(text[max(start - size, 0) : start] + "_", ()):
            if pinyin.endswith(token.text):
                return start - len(word) + 1, len(word) - 1 + len(token.text), word
        for word, pinyin in _by_rest().get("_" + text[end : end + size], ()):
            if pinyin.startswith(token.text):
                return start, len(token.text) + len(word) - 1, word
    return None


def _is_typo(text: str, start: int, word: str, unknown: set[int]) -> bool:
    end = start + len(word)
    wrong = [start + offset for offset, character in enumerate(word) if text[start + offset] != character]
    if not wrong or unknown.isdisjoint(range(start, end)) or text[start:end] in _sounds().real_words:
        return False
    if len(word) > 2:
        return len(wrong) < len(word)
    # Two syllables match by chance across other words (人口宏观), so they must stand clear of unknown text.
    return len(wrong) == 1 and not (start - 1 in unknown and end in unknown)
