"""Trains the intent classifier on text/<intent>.txt. Run: python -m tools.intents.train

The same text and word lists give the same data file.
"""

from collections import Counter

from daogou.language.intent.choice import DATA
from daogou.language.intent.features import bigrams, features, novelty
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.parser.message import Message, parse
from daogou.language.reading import Context
from tools import corpus, linear
from tools.intents.variants import Variants

REGULARISATION = 0.4
SURE_LEAD = 0.9
"""Chosen with benchmarks/real_text.py: cross-validation on written text says little of real messages."""
LEAST_WEIGHT = 0.17
EMPHASIS = {"&": 0.4, "#": 1.2}
"""By a feature's first character: traits are steadier evidence than words, and their many pairs less so."""
CHAT = ("out_of_scope",)

Example = tuple[Message, str, int]
"""A message, its intent, and the line that it came from."""


def load_examples() -> list[Example]:
    lexicon = Lexicon()
    examples = [(message, intent, number) for number, (message, intent) in enumerate(corpus.intent_lines())]
    variants = Variants(lexicon)
    return examples + [
        (parse(text, Context(), lexicon), label, number)
        for message, intent, number in examples
        for text, label in variants.of(message, intent)
    ]


def count_pairs(examples: list[Example]) -> Counter[str]:
    """In how many written lines each pair of characters stands. A line comes before its variants."""
    written = {line: (message, intent) for message, intent, line in reversed(examples)}
    return Counter(
        pair
        for message, intent in written.values()
        if intent not in CHAT
        for pair in sorted(bigrams(message))
    )


def describe(examples: list[Example], pairs: Counter[str]) -> list[set[str]]:
    """A line's own pairs are in `pairs`, and must not make it look familiar."""
    described = []
    for message, intent, _ in examples:
        own = int(intent not in CHAT)
        described.append(features(message, novelty(message, lambda pair, own=own: pairs[pair] - own >= 2)))
    return described


def emphasis(name: str) -> float:
    return EMPHASIS.get(name[0], 1.3 if len(name) == 1 else 1.0)


def fit(examples: list[Example]) -> tuple[linear.Fitted, Counter[str]]:
    pairs, intents = count_pairs(examples), [intent for _, intent, _ in examples]
    return linear.fit(describe(examples, pairs), intents, emphasis, REGULARISATION), pairs


def main() -> None:
    examples = load_examples()
    model, pairs = fit(examples)
    familiar = "\t".join(sorted(pair for pair, count in pairs.items() if count >= 2))
    sources = corpus.digest(corpus.intent_lines(), corpus.of_intent)
    model.write(DATA, LEAST_WEIGHT, margin=SURE_LEAD, sources=sources, familiar=familiar)


if __name__ == "__main__":
    main()
