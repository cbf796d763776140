"""A linear classifier over named features. `tools/linear.py` writes its data."""

from collections.abc import Set
from typing import Generic, TypeVar

import orjson

ZERO = 128
"""The byte that stands for no weight."""
LENGTH_DAMPING = 0.25
"""Scores are divided by the number of features to this power, so that length alone is no evidence."""

Label = TypeVar("Label", bound=str)


class Linear(Generic[Label]):
    def __init__(self, data: bytes) -> None:
        """A line of settings as JSON, a line of features (tab-separated), then a byte a weight."""
        header, names, self._weights = data.split(b"\n", 2)
        settings = orjson.loads(header)
        self._labels: list[Label] = settings["labels"]
        self._biases: list[float] = settings["biases"]
        self._step: float = settings["step"]
        self.margin: float = settings["margin"]
        """The lead at which the best label is trustworthy."""
        self.sources: str = settings["sources"]
        """A digest of what it learnt from, by which a test finds it out of date."""
        self.familiar = frozenset(settings.get("familiar", "").split("\t"))
        starts = range(0, len(self._weights), len(self._labels))
        self._rows = dict(zip(names.decode().split("\t"), starts, strict=True))

    def scores(self, features: Set[str]) -> dict[Label, float]:
        width, weights = len(self._labels), self._weights
        rows = b"".join(
            weights[row : row + width] for row in map(self._rows.get, features) if row is not None
        )
        zero, scale = ZERO * len(rows) // width, self._step / len(features) ** LENGTH_DAMPING
        return {
            label: self._biases[column] + (sum(rows[column::width]) - zero) * scale
            for column, label in enumerate(self._labels)
        }
