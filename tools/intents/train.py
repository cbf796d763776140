"""Trains the intent classifier on text/<intent>.txt. Run: python -m tools.intents.train

The same text and word lists give the same data file.
"""

import json
import random
from collections import Counter
from pathlib import Path

import jieba
import numpy as np
from scipy.sparse import csr_matrix
from sklearn.model_selection import StratifiedGroupKFold
from sklearn.svm import LinearSVC

from daogou.lexicon.scanner import Lexicon
from daogou.understand.classifier import DATA, LENGTH_DAMPING, ZERO
from daogou.understand.features import bigrams, features, novelty
from daogou.understand.message import Message, parse
from daogou.understand.reading import Context

TEXT = Path(__file__).with_name("text")
REGULARISATION = 0.5
FOLDS = 5
MOST_SURE_AND_WRONG = 0.02
LEAST_WEIGHT = 0.08
"""A feature with no weight this large is left out of the file."""
# Their lines become out of scope when the product in them is swapped for any other noun.
ABOUT_BEAUTY = ("search", "detail", "compare", "advice")
CHAT = ("out_of_scope",)

Example = tuple[Message, str, int]
"""A message, its intent, and the line that it came from, which keeps variants in one fold."""


def load_examples() -> list[Example]:
    lexicon = Lexicon()
    lines = [
        (line, path.stem)
        for path in sorted(TEXT.glob("*.txt"))
        for line in path.read_text("utf-8").splitlines()
    ]
    examples = [
        (parse(line, Context(), lexicon), intent, number) for number, (line, intent) in enumerate(lines)
    ]
    rng, nouns = random.Random(0), common_nouns(lexicon)
    for message, intent, number in list(examples):
        if intent in ABOUT_BEAUTY and (swapped := swap_subject(message, rng.choice(nouns))):
            examples.append((parse(swapped, Context(), lexicon), "out_of_scope", number))
    return examples


def common_nouns(lexicon: Lexicon) -> list[str]:
    with jieba.get_dict_file() as file:
        entries = [line.decode().split() for line in file]
    nouns = [word for word, count, kind in entries if kind in ("n", "nz") and int(count) > 50]
    return [noun for noun in nouns if 2 <= len(noun) <= 4 and not lexicon.scan_message(noun)]


def swap_subject(message: Message, noun: str) -> str:
    """面霜哪个牌子好 to 轴承哪个牌子好, if nothing else in the line speaks of beauty."""
    words = [
        token for token in message.tokens if token.has("word", "felt", "this", "these", "position", "beauty")
    ]
    subjects = [token for token in words if token.has("category", "group", "brands", "line")]
    others = [
        token
        for token in words
        if not token.has("category", "group", "brands", "line", "tier", "season", "men")
    ]
    if not subjects or others or any(token.tags.get("about") == "skin" for token in message.tokens):
        return ""
    return "".join(noun if token in subjects else token.text for token in message.tokens)


def count_pairs(examples: list[Example]) -> Counter[str]:
    return Counter(
        pair for message, intent, _ in examples if intent not in CHAT for pair in sorted(bigrams(message))
    )


def describe(examples: list[Example], pairs: Counter[str], *, counted: bool) -> list[set[str]]:
    """With `counted`, a line's own pairs are in `pairs`, and must not make it look familiar."""
    described = []
    for message, intent, _ in examples:
        own = int(counted and intent not in CHAT)
        described.append(features(message, novelty(message, lambda pair, own=own: pairs[pair] - own >= 2)))
    return described


def matrix(described: list[set[str]], names: list[str]) -> csr_matrix:
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (len(found) ** -LENGTH_DAMPING, row, columns[name])
        for row, found in enumerate(described)
        for name in sorted(found & columns.keys())
    ]
    values, rows, used = zip(*cells, strict=True)
    return csr_matrix((values, (rows, used)), shape=(len(described), len(names)))


def fit(examples: list[Example]) -> tuple[LinearSVC, list[str], Counter[str]]:
    pairs = count_pairs(examples)
    described = describe(examples, pairs, counted=True)
    names = sorted(
        name for name, count in Counter(name for found in described for name in found).items() if count > 1
    )
    model = LinearSVC(C=REGULARISATION, dual=True, random_state=0, max_iter=5000)
    model.fit(matrix(described, names), [intent for _, intent, _ in examples])
    return model, names, pairs


def cross_validate(examples: list[Example]) -> list[tuple[float, str, Example]]:
    """For each example, the margin and the intent that a model which has not seen it gives."""
    results = []
    _, intents, lines = zip(*examples, strict=True)
    for train, test in StratifiedGroupKFold(FOLDS, shuffle=True, random_state=0).split(
        intents, intents, lines
    ):
        model, names, pairs = fit([examples[index] for index in train])
        held = [examples[index] for index in test]
        scores = model.decision_function(matrix(describe(held, pairs, counted=False), names))
        for row, example in zip(scores, held, strict=True):
            second, first = np.sort(row)[-2:]
            results.append((float(first - second), str(model.classes_[row.argmax()]), example))
    return results


def sure_margin(results: list[tuple[float, str, Example]]) -> float:
    """The least margin at which few enough messages are both sure and wrong."""
    wrong = sorted((margin for margin, guess, (_, intent, _) in results if guess != intent), reverse=True)
    return round(wrong[min(int(len(results) * MOST_SURE_AND_WRONG), len(wrong) - 1)], 2)


def write(model: LinearSVC, names: list[str], pairs: Counter[str], margin: float) -> None:
    weights = model.coef_.T
    kept = np.abs(weights).max(axis=1) >= LEAST_WEIGHT
    step = round(float(np.abs(weights).max()) / 126, 5)
    settings = {
        "intents": model.classes_.tolist(),
        "biases": model.intercept_.round(3).tolist(),
        "step": step,
        "sure_margin": margin,
    }
    lines = (
        json.dumps(settings),
        "\t".join(name for name, keep in zip(names, kept, strict=True) if keep),
        "\t".join(sorted(pair for pair, count in pairs.items() if count >= 2)),
    )
    DATA.write_bytes(
        "\n".join(lines).encode() + b"\n" + (weights[kept] / step + ZERO).round().astype(np.uint8).tobytes()
    )
    print(f"{kept.sum()} features, {DATA.stat().st_size} bytes")


def main() -> None:
    examples = load_examples()
    results = cross_validate(examples)
    margin = sure_margin(results)
    right = sum(guess == intent for _, guess, (_, intent, _) in results) / len(results)
    unsure = sum(lead < margin for lead, _, _ in results) / len(results)
    print(f"{len(examples)} examples; cross-validated: {right:.1%} right, {unsure:.1%} below margin {margin}")
    write(*fit(examples), margin)


if __name__ == "__main__":
    main()
