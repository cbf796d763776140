"""The text that the classifiers of needs learn from. It needs no training library."""

from hashlib import sha256
from pathlib import Path

PARAPHRASES, STANCES = (Path(__file__).with_name(f"{name}.txt") for name in ("paraphrases", "stances"))


def digest() -> str:
    return sha256(PARAPHRASES.read_bytes() + STANCES.read_bytes()).hexdigest()[:16]
