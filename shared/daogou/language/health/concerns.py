"""What a message says of her health, and how grave that is."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Literal, get_args

from daogou.language.parser.tags import Position

Emergency = Literal["breathing", "swallowed"]
Injury = Literal["eye", "mole", "reaction", "skin", "hair"]
Care = Literal["pregnancy", "retinoid", "medicine", "procedure", "disease", "child", "discomfort"]
Concern = Literal[Emergency, Injury, Care]


class Level(IntEnum):
    NONE = 0
    CAUTION = 1
    """Said beside the cards."""
    DOCTOR = 2
    """Stop and see a doctor today."""
    EMERGENCY = 3
    """Call 120 now."""


@dataclass(frozen=True, slots=True)
class Culprit:
    """What she says of the product that she used."""

    words: tuple[str, ...] = ()
    """Those that may be of its name."""
    brand: str = ""
    category: str = ""
    positions: tuple[Position, ...] = ()
    refers_back: bool = False
    end: int = 0
    """Where in the message she has done with it."""


@dataclass(frozen=True, slots=True)
class Health:
    concerns: tuple[Concern, ...] = ()
    """The gravest first."""
    blames_product: bool = False
    """Something that she used has hurt her, now or in the past."""
    culprit: Culprit = Culprit()

    @property
    def level(self) -> Level:
        if not self.concerns:
            return Level.NONE
        if self.concerns[0] in get_args(Emergency):
            return Level.EMERGENCY
        return Level.DOCTOR if self.concerns[0] in get_args(Injury) else Level.CAUTION

    @property
    def stops_selling(self) -> bool:
        return self.level >= Level.DOCTOR
