"""The tagged conversations of talks/, and the single messages of text/<move>.txt.

A conversation is a line of turns, `her words@move tag tag word=fate`, separated by `|`. After a `!` it
opens on a sold-out product. A tag is a subject, `past`, or a name of knowledge/implied.tsv.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from daogou.language.counter.hearing import in_scene, wording
from daogou.language.counter.kinds import fate_features, mentions_in
from daogou.language.lexicon.normalise import normalise
from daogou.language.parser.message import Message
from daogou.language.reading import Scene
from tools import corpus

_LEADS_TO: dict[str, Scene] = {"routine": "routine", "alike": "alike", "again": "bought"}


@dataclass(frozen=True)
class Line:
    message: Message
    scene: Scene
    move: str
    tags: frozenset[str] = frozenset()
    fates: dict[str, str] = field(default_factory=dict)
    talk: int = 0
    """The number of its conversation."""

    @property
    def features(self) -> set[str]:
        return in_scene(wording(self.message), self.scene)

    def mentions(self) -> Iterator[tuple[set[str], str]]:
        """The features and the fate of each kind that it names."""
        mentions = mentions_in(self.message)
        for mention in mentions:
            said = self.message.text[mention.start : mention.end]
            near = [word for word in self.fates if word in said or said in word]
            if word := said if said in self.fates else next(iter(near), ""):
                yield (
                    fate_features(self.message, mention, mentions, f"{self.move} {self.scene}"),
                    self.fates[word],
                )


def turns() -> list[Line]:
    return [line for number, talk in enumerate(corpus.talks()) for line in _lines_of(talk, number)]


@cache
def cues() -> list[Line]:
    """cues.tsv has a tag a line, and phrases that call for it."""
    rows = (row.split("\t") for row in Path(__file__).with_name("cues.tsv").read_text("utf-8").splitlines())
    return [
        Line(corpus.parsed(each), "cards", "", frozenset([tag]))
        for tag, said in rows
        for each in said.split("/")
    ]


def _lines_of(talk: str, number: int) -> Iterator[Line]:
    scene: Scene = "gone" if talk.startswith("!") else "open"
    for turn in talk.removeprefix("!").split("|"):
        text, _, tagged = turn.partition("@")
        move, *tags = tagged.split()
        fates = {normalise(word): fate for word, _, fate in (tag.partition("=") for tag in tags) if fate}
        line = Line(
            corpus.parsed(text), scene, move, frozenset(t for t in tags if "=" not in t), fates, number
        )
        yield line
        scene = _after(line)


def _after(line: Line) -> Scene:
    if line.move in _LEADS_TO or "past" in line.tags:
        return _LEADS_TO.get(line.move, "bought" if line.scene == "open" else line.scene)
    is_search = line.move == "seek" and (line.scene != "alike" or "want" in line.fates.values())
    return (
        "cards"
        if is_search or line.scene == "open"
        else "alike"
        if (line.scene, line.move) == ("gone", "decide")
        else line.scene
    )


def digest(lines: list[Line]) -> str:
    described = [(line.features | line.tags, line.move) for line in lines + cues()]
    return corpus.digest_of(described + [mention for line in lines for mention in line.mentions()])
