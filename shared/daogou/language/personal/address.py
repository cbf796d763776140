"""A delivery address, as a form or an order has it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, Field, model_validator

from daogou.errors import InvalidInput
from daogou.inputs import FilledLine, Input, OneLine, parse
from daogou.language.patterns import Pattern
from daogou.language.personal.phones import take_phones, visible
from daogou.language.personal.words import DOOR, DOOR_NUMBER

LONGEST_NAME, LONGEST_REGION, LONGEST_PLACE, LONGEST_DRAFT = 30, 60, 120, 200
_DOORS = Pattern(f"{DOOR_NUMBER}(?:(?P<unit>{DOOR})|(?<=[0-9])$)")
_LONGEST_REPEAT = 30
_DIVISIONS = "省市区县旗盟"


def _stem(region: str) -> str:
    return "".join(character for character in region if character.isalnum() and character not in _DIVISIONS)


def _phone(text: str) -> str:
    phones, rest = take_phones(visible(text))
    if len(phones) != 1 or rest.strip("() \t\n"):
        raise ValueError("应是11位手机号，或带区号的座机号")
    return phones[0]


class AnyAddress(Input):
    """As an order has it. A mall may keep what the form would refuse, such as a masked phone."""

    name: str
    phone: str
    region: str
    detail: str


class AddressFields(AnyAddress):
    name: FilledLine = Field(max_length=LONGEST_NAME)
    phone: Annotated[str, Field(max_length=24), AfterValidator(_phone)]
    region: OneLine = Field("", max_length=LONGEST_REGION)
    detail: FilledLine = Field(max_length=LONGEST_PLACE)

    @model_validator(mode="before")
    @classmethod
    def _with_one_region(cls, given: Any) -> Any:
        """People paste the whole address under 详细地址, and fill in 所在地区 as well."""
        region, detail = (given.get("region"), given.get("detail")) if isinstance(given, dict) else ("", "")
        if not (isinstance(region, str) and isinstance(detail, str) and (stem := _stem(region))):
            return given
        for end in range(min(len(detail.rstrip()) - 1, _LONGEST_REPEAT), 1, -1):
            opening, rest = detail[:end], detail[end:].lstrip(" ,，")
            # 西湖花园 in 西湖区 repeats nothing, and nor does 杭州路 in 杭州市.
            is_region = opening[-1] in _DIVISIONS and not detail.startswith("市场", end - 1)
            if is_region and rest and len(repeated := _stem(opening)) > 1:
                if stem.endswith(repeated):
                    return given | {"detail": rest}
                if repeated.endswith(stem):
                    return given | {"region": opening, "detail": rest}
        return given


@dataclass(frozen=True, slots=True)
class Amendment:
    """The one part of an address that she changes."""

    name: str | None = None
    phone: str | None = None
    detail: str | None = None
    door: str = ""
    """A new number for one part of the place: 2号, 8栋, 502."""
    was: str = ""
    """The number that it replaces, if she says."""

    def of(self, current: AnyAddress) -> AddressFields | None:
        given = {"name": self.name, "phone": self.phone, "detail": self.detail}
        changed = {part: value for part, value in given.items() if value} | (
            {"region": ""} if self.detail else {}
        )
        if self.door:
            changed["detail"] = self._with_door(current.detail)
        with suppress(InvalidInput):
            return parse(AddressFields, current.model_dump() | changed)
        return None

    def _with_door(self, detail: str) -> str:
        """Empty unless just one number can be meant. One with no unit is the last, the room's."""
        doors = _DOORS.all(detail)
        new = _DOORS.fullmatch(self.door)
        last = [door for door in doors[-1:] if door["unit"] in (None, "室") or len(doors) == 1]
        if self.was:
            meant = [door for door in doors if door[0] == self.was]
        elif new and new["unit"]:
            # 号 also numbers a room.
            meant = [door for door in doors if door["unit"] == new["unit"]] or last * (new["unit"] == "号")
        else:
            meant = last
        if not (new and len(meant) == 1):
            return ""
        old = meant[0]
        return (
            detail[: old.start()]
            + self.door
            + ("" if new["unit"] else old["unit"] or "")
            + detail[old.end() :]
        )
