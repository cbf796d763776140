"""Trains the classifiers of `daogou.language.wants`: attitudes from stances.txt, and paraphrases.

Run: python -m tools.needs.train
The counter's conversations stand for ordinary talk. A change to them or to a word list needs no new run.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from daogou.language.lexicon.table import FOLDER, spell_out
from daogou.language.parser.tokens import Token
from daogou.language.wants import attitudes, paraphrases
from tools import corpus
from tools.counter.talks import Line, turns
from tools.linear import fit, fit_tags
from tools.needs.lines import PARAPHRASES, STANCES, digest

# Regularisation and least weight, chosen on entries kept aside.
FOR_ATTITUDES, FOR_PARAPHRASES = (0.25, 0.11), (0.5, 0.25)
FEWEST_FRAMES, MOST_OF_AN_ENTRY = 8, 24
SAMPLES = {
    "B": "兰蔻 迪奥", "I": "酒精 烟酰胺", "Q": "美白 哑光", "T": "痘痘 细纹", "S": "油皮 敏感肌",
    "P": "三百以内 平价 200块", "C": "面霜 口红", "A": "牌子 预算 肤色",
}  # fmt: skip
# What may stand before and after a line without changing what it says.
BEFORE = "////面霜/想买个精华，/我干皮，/对了/粉底 /嗯，/帮我挑支口红，/那个/要保湿的，"
AFTER = "////，推荐个面霜/，要保湿的/ 精华/，有啥合适的/吧/，两百以内/，看看防晒/，我是干皮"
LEADS = "////我/想要/有没有/粉底要/求个/乳液得/就是那种/来个/最好/想让/能"
TAILS = "////的/那种/的面霜/用啥面膜/的口红有吗/啊/求推荐/的粉底"
# A turn with any other tag may hold a paraphrase.
PLAIN_TAGS = "送人 男用 少年 年长 孕哺 清爽 温和 户外 显白 日常 省事 新手 小瓶 大瓶 黑眼圈 护肤 彩妆 past"
SHORTEST_PARAPHRASE = 4


def plain(_name: str) -> float:
    return 1.0


def entries(path: Path, random: Random, fewest: int = 1) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each wording and its heading. An entry that spells out to hundreds would drown the rest."""
    for section in path.read_text("utf-8").split("\n[")[1:]:
        heading, _, body = section.partition("]")
        meanings = [part.partition("=")[::2] for part in heading.split()]
        for words in map(spell_out, re.sub("\n# .*", "", body).split()):
            some = random.sample(words, min(len(words), MOST_OF_AN_ENTRY))
            yield from ((word, meanings) for word in some * max(fewest // len(some), 1))


def between(before: str, text: str, after: str, random: Random) -> str:
    return random.choice(before.split("/")) + text + random.choice(after.split("/"))


def framed(random: Random) -> Iterator[tuple[set[str], str]]:
    for frame, meanings in entries(STANCES, random, FEWEST_FRAMES):
        for stance, kind in ((stance, kind) for stance, kinds in meanings for kind in kinds):
            lead, _, tail = between(BEFORE, frame, AFTER, random).partition("X")
            tokens = corpus.parsed(lead + random.choice(SAMPLES[kind].split()) + tail).tokens
            shapes = attitudes.shapes_of(tokens)
            for index, token in enumerate(tokens):
                if token.start == len(lead) and shapes[index] == kind:
                    yield attitudes.surroundings(shapes, index), stance


def ruled(tokens: list[Token]) -> Iterator[tuple[set[str], str]]:
    """As the cues settle them. A subject or an ingredient beside a cue is settled only later."""
    shapes = attitudes.shapes_of(tokens)
    is_cued = any(token.has("not", "after", "waive", "fine", "upsets") for token in tokens)
    for index, (token, kind) in enumerate(zip(tokens, shapes, strict=True)):
        is_open = is_cued and kind in "AI" and token.stance == "wanted"
        if kind in SAMPLES and token.stance != "beside" and not is_open:
            yield attitudes.surroundings(shapes, index), token.stance


def described(random: Random) -> Iterator[tuple[set[str], set[str]]]:
    """The lexicon's own paraphrases teach it their variants."""
    labels = set()
    for phrase, meanings in entries(PARAPHRASES, random):
        meant = {f"{slot}={value}".rstrip("=") for slot, value in meanings} - {"none"}
        labels |= meant
        yield paraphrases.pieces_of(phrase), meant
        tokens = corpus.parsed(between(LEADS, phrase, TAILS, random)).tokens
        if not any(token.has("word") and meanings[0][0] in token.tags for token in tokens):
            yield paraphrases.wording(tokens), meant
    for phrase, meanings in entries(FOLDER / "talk.txt", random):
        meant = labels & {f"{slot}={value}".rstrip("=") for slot, value in meanings}
        if meant and len(phrase) >= SHORTEST_PARAPHRASE and not phrase.isascii():
            yield paraphrases.pieces_of(phrase), meant


def ordinary(talked: list[Line]) -> Iterator[tuple[set[str], set[str]]]:
    plain_tags = set(PLAIN_TAGS.split())
    for line in talked:
        if line.move not in ("seek", "routine", "alike", "cheaper", "dearer") or line.tags <= plain_tags:
            for clause in paraphrases.clauses_in(line.message.tokens):
                yield paraphrases.wording(clause), set()


def main() -> None:
    talked, random = turns(), Random(0)
    sought = (line.message for line in talked if line.move in ("seek", "routine", "alike"))
    usual = (example for message in sought for example in ruled(message.tokens))
    features, stances = zip(*framed(random), *usual, strict=True)
    model = fit(features, stances, plain, FOR_ATTITUDES[0])
    model.write(attitudes.DATA, FOR_ATTITUDES[1], margin=0, sources=digest())
    features, meant = zip(*described(random), *ordinary(talked), strict=True)
    model = fit_tags(features, meant, plain, FOR_PARAPHRASES[0])
    model.write(paraphrases.DATA, FOR_PARAPHRASES[1], margin=0, sources=digest())


if __name__ == "__main__":
    main()
