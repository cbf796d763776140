"""The model-written text that the classifiers learn from, and its digest. It needs no training library."""

from collections.abc import Callable, Iterable, Set
from hashlib import sha256
from pathlib import Path

from daogou.language.health.concerns import Health
from daogou.language.health.everyday import everyday_features
from daogou.language.health.report import SYMPTOMS, Report
from daogou.language.health.triage import health_features, may_tell_of_health, ruled_concerns
from daogou.language.intent.features import features
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.parser.message import Message, parse
from daogou.language.reading import Context

Labelled = list[tuple[Message, str]]
_LEXICON = Lexicon()
# Their lines may tell of harm, so they cannot stand for messages that do not.
_MAY_BE_HARM = ("human", "return", "out_of_scope")


def parsed(text: str) -> Message:
    return parse(text, Context(), _LEXICON)


def _lines(tool: str, folder: str = "text") -> Labelled:
    paths = sorted((Path(__file__).parent / tool / folder).glob("*.txt"))
    lines = [(line, path.stem) for path in paths for line in path.read_text("utf-8").splitlines()]
    return [(parsed(line), label) for line, label in lines]


def intent_lines() -> Labelled:
    return _lines("intents")


def counter_lines() -> Labelled:
    return _lines("counter")


def health_lines() -> Labelled:
    """With the ordinary messages of the other corpora, which call for no care."""
    ordinary = [
        (message, "none")
        for message, intent in intent_lines()
        if not (intent in _MAY_BE_HARM and message.hints_at("medical", "body", "symptom", "disease"))
        and not ruled_concerns(Report(message))
    ]
    # A symptom that she tells of at the counter may be either, and no tag says which.
    of_the_counter = [
        (report.message, "none")
        for report in map(Report, _counter_messages())
        if may_tell_of_health(report) and not (report.told(*SYMPTOMS) or ruled_concerns(report))
    ]
    return _lines("health") + ordinary + of_the_counter


def everyday_lines() -> Labelled:
    """Each kind of everyday trouble, and all the harm that it must not be taken for."""
    harms = [(message, "harm") for message, label in _lines("health") if Health((label,)).stops_selling]
    harms += [
        (message, "harm")
        for message, intent in intent_lines()
        if intent == "human" and Report(message).has(*SYMPTOMS)
    ]
    return _lines("health", "everyday") + harms


def talks() -> list[str]:
    """The conversations that tools/counter/talks.py describes."""
    paths = sorted((Path(__file__).parent / "counter" / "talks").glob("*.txt"))
    return [talk for path in paths for talk in path.read_text("utf-8").splitlines()]


def _counter_messages() -> list[Message]:
    turns = (turn.partition("@")[0] for talk in talks() for turn in talk.removeprefix("!").split("|"))
    return [*map(parsed, turns), *(message for message, _ in counter_lines())]


def of_intent(message: Message) -> set[str]:
    return features(message, 0) | {message.text}


def of_health(message: Message) -> set[str]:
    report = Report(message)
    return health_features(report, ruled_concerns(report))


def of_everyday(message: Message) -> set[str]:
    return everyday_features(Report(message))


def digest(lines: Labelled, describe: Callable[[Message], set[str]]) -> str:
    """It changes with the text, the word lists and the code that turns them into features."""
    return digest_of((describe(message), label) for message, label in lines)


def digest_of(examples: Iterable[tuple[Set[str], str]]) -> str:
    described = "\n".join("\t".join([label, *sorted(features)]) for features, label in examples)
    return sha256(described.encode()).hexdigest()[:16]
