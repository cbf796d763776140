"""The one pointer that says which catalog shoppers see."""

from dataclasses import asdict, dataclass
from typing import Any

from daogou.catalog.blobs import Blob
from daogou.store.interface import Document

HEAD = ("catalog", "head")
PARTS = ("snapshot", "edits", "content", "shades")


@dataclass(frozen=True, slots=True)
class Head:
    revision: int = 0
    """The head document's version; 0 before anything is published."""
    snapshot: Blob | None = None
    edits: Blob | None = None
    """Products changed since the snapshot, whole."""
    content: Blob | None = None
    shades: Blob | None = None

    @classmethod
    def of(cls, document: Document | None) -> "Head":
        return cls() if document is None else cls.from_record(document.version, document.body["parts"])

    @classmethod
    def from_record(cls, revision: int, parts: dict[str, Any]) -> "Head":
        return cls(revision, **{name: Blob(**blob) for name, blob in parts.items()})

    def to_record(self) -> dict[str, Any]:
        return {name: asdict(blob) for name in PARTS if (blob := getattr(self, name))}
