"""Fits and writes a classifier that `daogou.language.linear` can read."""

import json
from collections import Counter
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from daogou.language.linear import LENGTH_DAMPING, ZERO

Emphasis = Callable[[str], float]


@dataclass(frozen=True)
class Fitted:
    labels: list[str]
    weights: NDArray[np.float64]
    """A row for each name."""
    biases: NDArray[np.float64]
    names: list[str]
    emphasis: Emphasis

    def scores(self, described: Sequence[set[str]]) -> list[dict[str, float]]:
        rows = _matrix(described, self.names, self.emphasis) @ self.weights + self.biases
        return [dict(zip(self.labels, map(float, row), strict=True)) for row in rows]

    def write(self, path: Path, least_weight: float, *, grain: float = 0, **settings: object) -> None:
        """A feature with no weight as large as `least_weight` is left out.

        With a `grain`, weights are multiples of it and smaller ones are none, so that the file packs well.
        """
        weights = self.weights * [[self.emphasis(name)] for name in self.names]
        kept = np.abs(weights).max(axis=1) >= least_weight
        weights[np.abs(weights) < grain] = 0
        step = max(grain, round(float(np.abs(weights).max()) / 126, 5))
        settings |= {"labels": self.labels, "biases": self.biases.round(3).tolist()}
        header = json.dumps(settings | {"step": step}, ensure_ascii=False)
        names = "\t".join(name for name, keep in zip(self.names, kept, strict=True) if keep)
        packed = (weights[kept] / step + ZERO).round().astype(np.uint8).tobytes()
        path.write_bytes(f"{header}\n{names}\n".encode() + packed)
        print(f"{kept.sum()} features, {path.stat().st_size} bytes")


def fit(
    described: Sequence[set[str]], labels: Sequence[str], emphasis: Emphasis, regularisation: float
) -> Fitted:
    """One label an example."""
    names = _names(described)
    model = _machine(regularisation).fit(_matrix(described, names, emphasis), labels)
    return Fitted(model.classes_.tolist(), model.coef_.T, model.intercept_, names, emphasis)


def fit_tags(
    described: Sequence[set[str]], tags: Sequence[Set[str]], emphasis: Emphasis, regularisation: float
) -> Fitted:
    """Any number of labels an example."""
    names, labels = _names(described), sorted({tag for some in tags for tag in some})
    matrix = _matrix(described, names, emphasis)
    models = [_machine(regularisation).fit(matrix, [label in some for some in tags]) for label in labels]
    weights, biases = np.vstack([m.coef_ for m in models]).T, np.hstack([m.intercept_ for m in models])
    return Fitted(labels, weights, biases, names, emphasis)


def _machine(regularisation: float) -> LinearSVC:
    return LinearSVC(C=regularisation, dual=True, random_state=0, tol=0.01)


def _names(described: Sequence[set[str]]) -> list[str]:
    counts = Counter(name for found in described for name in found)
    return sorted(name for name, count in counts.items() if count > 1)


def _matrix(described: Sequence[set[str]], names: list[str], emphasis: Emphasis) -> csr_matrix:
    columns = {name: column for column, name in enumerate(names)}
    cells = [
        (emphasis(name) * len(found) ** -LENGTH_DAMPING, row, columns[name])
        for row, found in enumerate(described)
        for name in sorted(found & columns.keys())
    ]
    values, rows, used = zip(*cells, strict=True)
    return csr_matrix((values, (rows, used)), shape=(len(described), len(names)))
