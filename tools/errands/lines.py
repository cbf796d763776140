"""The model-written text that the classifier of errands learns from. It needs no training library."""

from hashlib import sha256
from pathlib import Path

from daogou.language.errands import errand_features


def lines_in(folder: str) -> dict[str, list[str]]:
    paths = sorted((Path(__file__).parent / folder).glob("*.txt"))
    return {path.stem: path.read_text("utf-8").splitlines() for path in paths}


def digest() -> str:
    """It changes with the text and its features, but not with the word lists."""
    folders = ("text", "parts", "requests", "mentions")
    files = {f"{folder}/{name}": lines for folder in folders for name, lines in lines_in(folder).items()}
    described = ("\t".join([name, *sorted(errand_features(line))]) for name in files for line in files[name])
    return sha256("\n".join(described).encode()).hexdigest()[:16]
