"""What is generated from, or declared beside, the word lists must agree with them."""

from typing import get_args

import pytest

from daogou.language import errands
from daogou.language.counter import hearing, kinds
from daogou.language.health import everyday, triage
from daogou.language.health.report import Kind
from daogou.language.intent import choice
from daogou.language.lexicon.table import FOLDER, read_words
from daogou.language.parser.tags import Hint, Tag
from daogou.language.wants import attitudes, paraphrases
from tools import corpus
from tools.counter import talks
from tools.errands import lines
from tools.needs import lines as needs


def test_the_intent_classifier_was_trained_on_todays_text_and_words():
    assert choice.classifier().sources == corpus.digest(corpus.intent_lines(), corpus.of_intent), (
        "python -m tools.intents.train"
    )


def test_the_health_classifier_was_trained_on_todays_text_and_words():
    assert triage.classifier().sources == corpus.digest(corpus.health_lines(), corpus.of_health), (
        "python -m tools.health.train"
    )


def test_the_classifier_of_everyday_troubles_was_trained_on_todays_text_and_words():
    assert everyday.classifier().sources == corpus.digest(corpus.everyday_lines(), corpus.of_everyday), (
        "python -m tools.health.train"
    )


def test_the_counter_classifiers_were_trained_on_todays_text_and_words():
    classifiers = [kinds.classifier(), *map(hearing.classifier, get_args(hearing.Head))]
    assert {each.sources for each in classifiers} == {talks.digest(talks.turns())}, (
        "python -m tools.counter.train"
    )


def test_the_errand_classifier_was_trained_on_todays_text():
    assert errands.classifier().sources == lines.digest(), "python -m tools.errands.train"


def test_the_classifiers_of_needs_were_trained_on_todays_text():
    assert attitudes.classifier().sources == paraphrases.classifier().sources == needs.digest(), (
        "python -m tools.needs.train"
    )


@pytest.mark.parametrize(
    ("files", "declared"), [("products needs talk goods cues", Tag), ("signs", Hint), ("health", Kind)]
)
def test_every_heading_of_a_word_list_is_declared(files, declared):
    words = read_words(*(FOLDER / f"{name}.txt" for name in files.split()))
    assert {tag for meanings in words.values() for tag, _ in meanings} <= set(get_args(declared))
