"""What a check of a deployment reports."""

from dataclasses import dataclass
from enum import Enum


class Level(Enum):
    OK = "正常"
    WARNING = "注意"
    FAILED = "错误"


@dataclass(frozen=True, slots=True)
class Finding:
    level: Level
    fact: str
    remedy: str = ""
