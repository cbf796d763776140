"""Trains the classifiers of harm on text/<concern>.txt, and of everyday troubles on everyday/<kind>.txt.

Run: python -m tools.health.train [--check]
With --check, both are cross-validated, and nothing is written.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from sklearn.model_selection import StratifiedKFold

from daogou.language.health import everyday, triage
from daogou.language.parser.message import Message
from tools import corpus
from tools.linear import fit

LEAST_WEIGHT, FOLDS = 0.12, 5


class Recipe(NamedTuple):
    path: Path
    lines: Callable[[], corpus.Labelled]
    describe: Callable[[Message], set[str]]
    regularisation: float
    otherwise: str
    """The label that stands unless another leads it by the margin."""
    margin: float


# Both margins lean one way: a missed sign costs more than a false alarm.
RECIPES = (
    Recipe(triage.DATA, corpus.health_lines, corpus.of_health, 0.5, "none", -0.25),
    Recipe(everyday.DATA, corpus.everyday_lines, corpus.of_everyday, 1.0, "harm", 0.6),
)


def emphasis(name: str) -> float:
    return 1.5 if name[0] == "#" else 1.0


def check(recipe: Recipe, described: list[set[str]], labels: list[str]) -> None:
    leads: dict[bool, list[bool]] = {True: [], False: []}
    for train, test in StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(labels, labels):
        model = fit(
            [described[at] for at in train], [labels[at] for at in train], emphasis, recipe.regularisation
        )
        for at, scores in zip(test, model.scores([described[at] for at in test]), strict=True):
            against = scores.pop(recipe.otherwise)
            leads[labels[at] != recipe.otherwise].append(max(scores.values()) - against > recipe.margin)
    found, mistaken = (f"{sum(leads[is_one])} of {len(leads[is_one])}" for is_one in (True, False))
    print(f"{recipe.path.name}: found {found}; mistook {mistaken} lines labelled {recipe.otherwise}")


def main() -> None:
    for recipe in RECIPES:
        lines = recipe.lines()
        described, labels = [recipe.describe(message) for message, _ in lines], [label for _, label in lines]
        if "--check" in sys.argv:
            check(recipe, described, labels)
        else:
            sources = corpus.digest_of(zip(described, labels, strict=True))
            model = fit(described, labels, emphasis, recipe.regularisation)
            model.write(recipe.path, LEAST_WEIGHT, margin=recipe.margin, sources=sources)


if __name__ == "__main__":
    main()
