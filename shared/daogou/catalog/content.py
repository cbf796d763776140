"""What a merchant sets besides products. It is published with the catalog, so it needs no deploy."""

from dataclasses import dataclass, field
from typing import Any


@dataclass(slots=True)
class Faq:
    id: str
    question: str
    answer: str
    topic: str = ""
    """One of `FAQ_TOPICS`, if it answers that topic however it is asked."""
    keywords: list[str] = field(default_factory=list)


@dataclass(slots=True)
class OpeningButton:
    label: str
    text: str
    """What a tap says on the shopper's behalf; the lexicon reads it, never the model."""


@dataclass(slots=True)
class Content:
    shop_name: str = ""
    aliases: dict[str, str] = field(default_factory=dict)
    """A word of the shop's shoppers to the words it stands for (小蓝瓶: 澜汐精华)."""
    faqs: list[Faq] = field(default_factory=list)
    opening: list[OpeningButton] = field(default_factory=list)
    """Empty means the built-in buttons."""
    options: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Section name to its settings, validated when saved by the module that reads that section."""

    @classmethod
    def from_record(cls, record: dict[str, Any]) -> "Content":
        faqs = [Faq(**faq) for faq in record["faqs"]]
        opening = [OpeningButton(**button) for button in record["opening"]]
        return cls(**{**record, "faqs": faqs, "opening": opening})


@dataclass(frozen=True, slots=True)
class ReferenceShade:
    """Another brand's shade, kept only so that a shopper who wears it can be matched."""

    brand: str
    product: str
    shade: str
    color: str
