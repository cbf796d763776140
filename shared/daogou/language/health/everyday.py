"""Sore skin that no cosmetic caused and no doctor need see: razor burn, wind, a peeling that she only fears.

The triage errs towards stopping the sale. This takes a stop back, but only for a kind of trouble that it
knows well: words that are new to it score low for every kind, and the stop stands.
"""

from functools import cache
from pathlib import Path
from typing import Literal

from daogou.language.health.report import SYMPTOMS, Kind, Report
from daogou.language.intent.features import masked
from daogou.language.linear import Linear
from daogou.language.parser.message import Message

DATA = Path(__file__).with_name("everyday.bin")
Trouble = Literal[
    "friction", "razor", "sun", "weather", "season", "pimple", "puffy", "recovering", "slight", "feared",
    "avoided", "supposed", "touchy",
]  # fmt: skip
WORTH_A_CAUTION: tuple[Trouble, ...] = ("sun", "season", "recovering", "slight", "touchy")
_GRAVE: tuple[Kind, ...] = ("severe", "fever", "dizzy", "sight", "swelling", "rash")
# A pimple is swollen and a razor leaves red dots. Any other grave sign is for a doctor, whatever its cause.
_EXPLAINS: dict[Trouble, Kind] = {"pimple": "swelling", "puffy": "swelling", "razor": "rash"}
_TO_EXPLAIN = 0.2


@cache
def classifier() -> Linear[Trouble | Literal["harm"]]:
    return Linear(DATA.read_bytes())


def everyday_trouble(report: Report) -> Trouble | None:
    scores = classifier().scores(everyday_features(report))
    trouble = max(scores, key=scores.__getitem__)
    grave = {word.kind for word in report.happening(*_GRAVE)}
    if trouble == "harm" or report.is_made_worse or grave - {_EXPLAINS.get(trouble)}:
        return None
    is_used = report.has("used") or report.message.hints_at("used")
    if report.is_particular and is_used and report.happening(*SYMPTOMS):
        return None  # She may blame that product.
    needed = classifier().margin + _TO_EXPLAIN * bool(grave)
    return trouble if scores[trouble] - scores["harm"] >= needed else None


def is_everyday(message: Message) -> bool:
    report = Report(message)
    return report.has(*SYMPTOMS) and everyday_trouble(report) is not None


def everyday_features(report: Report) -> set[str]:
    """Her own words too, since the masks hide the cause: 口罩, 剃须."""
    lines = (f"^{masked(report.message)}$", report.message.text)
    found = {
        line[at : at + size] for line in lines for size in (1, 2, 3) for at in range(len(line) - size + 1)
    }
    found.update(f"#{word.kind} {word.value}" for word in report.words)
    found.update(f"#denied {word.kind}" for word in report.of(*SYMPTOMS) if report.is_denied(word))
    happening = report.happening(*SYMPTOMS)
    found.update(f"#{'blamed' if report.blames else 'happening'} {word.kind}" for word in happening)
    return found if happening else found | {"#only spoken of"}
