"""A delivery address, from a form or as she types it."""

import re
import unicodedata
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator, Field

from daogou.errors import InvalidInput
from daogou.inputs import Input, parse
from daogou.orders.order import Address

_MOBILE = r"(?:\+?86[ -]?)?(1[3-9][0-9](?:[ -]?[0-9]{4}){2})"
_LANDLINE = r"(0[0-9]{2,3}-?[0-9]{7,8})"
_PHONE = re.compile(f"(?<![0-9])(?:{_MOBILE}|{_LANDLINE})(?![0-9])")
_LEAD_IN = re.compile(
    "(?:请|麻烦)?(?:帮我|我要|我想|给我)?把?(?:修?改一?下?|换个?)?(?:新的?|收货|收件|详细)?地址(?:修?改[成为到]?|换[成为到]|是|为)?"
    "|改[成为到]|[寄送发]到|寄给|收[件货]人|联系人|姓名|我叫|所在地区|(?:联系)?(?:电话|手机)(?:号码?)?|联系方式|谢谢"
)
_PLACE = re.compile("[省市区县镇乡村路街巷弄号栋幢室楼苑]|单元|大道|胡同|大学|大厦|花园|公寓")
_REGION = re.compile(
    "北京|天津|上海|重庆|河[北南]|山[西东]|辽宁|吉林|黑龙江|江[苏西]|浙江|安徽|福建|湖[北南]|广[东西]|海南|四川|贵州|云南"
    "|陕西|甘肃|青海|台湾|内蒙古|西藏|宁夏|新疆|香港|澳门"
)
_TOWN = re.compile(f"{_REGION.pattern}|.[市县区州盟旗]")
_UNCHANGED = re.compile(
    "(?:收[件货]人|姓名|名字|电话|手机号?|其[他它余]的?|[和跟都,、 ])*(?:不变|不用改|照旧)"
)
_NEW_PART = re.compile("把?(收[件货]人|姓名|名字|电话|手机|(?:收货)?地址)(?:号码?)?[改换][成为到]?:? ?(.+)")
_NAME = re.compile(r"[\u4e00-\u9fff]{1,4}|[\u4e00-\u9fff]+·[\u4e00-\u9fff·]+|[A-Za-z]{2,20}")
_NAMED_RECIPIENT = re.compile(
    r"((?:收[件货]人|联系人|姓名|我叫)[是:： ]?)(?!电话|手机|地址|姓名|信息|名字|[写填改换不能可怎])"
    r"[\u4e00-\u9fff]{2,3}(?=[\s,，;；。]|$|\d{7}|电话|手机)"
)


def _one_line(text: str) -> str:
    text = " ".join(text.split())
    if not text.isprintable():
        raise ValueError("含有无法识别的字符")
    return text


def _filled(text: str) -> str:
    if not text:
        raise ValueError("不能为空")
    return text


def _phone(text: str) -> str:
    if not (found := _PHONE.fullmatch(unicodedata.normalize("NFKC", text).strip())):
        raise ValueError("应是11位手机号，或带区号的座机号")
    return found[2] or re.sub("[ -]", "", found[1])


OneLine = Annotated[str, AfterValidator(_one_line)]
FilledLine = Annotated[OneLine, AfterValidator(_filled)]


class AddressFields(Input):
    name: FilledLine = Field(max_length=30)
    phone: Annotated[str, Field(max_length=24), AfterValidator(_phone)]
    region: OneLine = Field("", max_length=60)
    detail: FilledLine = Field(max_length=120)

    def address(self) -> Address:
        return Address(self.name, self.phone, self.region, self.detail)


def read_address(text: str) -> AddressFields:
    """Name, phone and place, in any order. Raises `InvalidInput` saying what is missing or ambiguous."""
    text = unicodedata.normalize("NFKC", text)
    phones = {_phone(found[0]) for found in _PHONE.finditer(text)}
    words = re.findall(r"[^\s,;:。!、]+", _LEAD_IN.sub(" ", _PHONE.sub(" ", text)))
    # The place starts at the first word that names a town, perhaps with her name run into it.
    start = next((at for at, word in enumerate(words) if _TOWN.search(word) and not _is_name(word)), None)
    names, place = (words, []) if start is None else (words[:start], words[start:])
    if place and not names:
        region = _REGION.search(place[0])
        if len(place) > 1 and _is_name(place[-1]):
            names = [place.pop()]
        elif region and 2 <= region.start() <= 4 and not _PLACE.search(place[0][: region.start()]):
            names, place[0] = [place[0][: region.start()]], place[0][region.start() :]
    if all(name.isascii() and name.isalpha() for name in names):
        names = [" ".join(names)] if names else []
    else:
        names = [name.removesuffix("收") if len(name) > 2 else name for name in names if name != "收"]
        names = names if all(map(_NAME.fullmatch, names)) else []
    detail = " ".join(place)
    found = {
        "收件人": names,
        "手机号": phones,
        "带省市的详细地址": len(detail) >= 8 and _PLACE.search(detail),
    }
    if missing := [label for label, value in found.items() if not value]:
        raise InvalidInput(f"还缺{'、'.join(missing)}。")
    if len(names) > 1 or len(phones) > 1:
        raise InvalidInput(
            f"{'收件人' if len(names) > 1 else '手机号'}不止一个，请重新发一遍。", ambiguous=True
        )
    if len(detail) > 120:
        raise InvalidInput("地址最多120个字，请重新发一遍。", ambiguous=True)
    return parse(AddressFields, {"name": names[0], "phone": phones.pop(), "detail": detail})


def amend_address(current: dict[str, str], text: str) -> AddressFields | None:
    """`current` with the one part that she changes: 电话改成…, or a place and 其他不变."""
    text = unicodedata.normalize("NFKC", text).strip(" ,")
    rest = _UNCHANGED.sub(" ", text).strip(" ,")
    part = _NEW_PART.fullmatch(rest)
    with suppress(InvalidInput):
        if part[1] in ("电话", "手机") if part else rest != text and _PHONE.fullmatch(rest):
            return parse(AddressFields, current | {"phone": part[2] if part else rest})
        if part and "地址" not in part[1]:
            return parse(AddressFields, current | {"name": part[2]}) if _is_name(part[2]) else None
        if part or rest != text:
            # Her name is not read again: a form allows names that typed text does not.
            moved = read_address(f"某某 {current['phone']} {part[2] if part else rest}")
            return parse(AddressFields, moved.model_dump() | {"name": current["name"]})
    return None


def looks_like_address(text: str) -> bool:
    """Whether it may be all or part of one."""
    text = unicodedata.normalize("NFKC", text)
    return bool(re.search("(?:[0-9][ -]?){7}", text) or _REGION.search(text) or len(_PLACE.findall(text)) > 1)


def without_recipient(text: str) -> str:
    """`privacy.mask` knows a phone and a place but not a name: this drops the short words next to them."""
    text = _NAMED_RECIPIENT.sub(r"\1[姓名]", text)
    words = re.split(r"([\s,，;；:：。]+)", text)
    phones = [at for at, word in enumerate(words) if _PHONE.search(unicodedata.normalize("NFKC", word))]
    if not (phones and _TOWN.search(text)):
        return text
    for at in (near for phone in phones for near in (phone - 2, phone, phone + 2) if 0 <= near < len(words)):
        name = re.match(r"[\u4e00-\u9fff]{2,4}(?=$|\d{7})", words[at])
        if name and _is_name(name[0]) and not re.search("地址|电话|手机|[退换][货款]|过敏|取消", name[0]):
            words[at] = "[姓名]" + words[at][name.end() :]
    return "".join(words)


def _is_name(word: str) -> bool:
    ends_as_place = word.endswith((*"省市区县镇村路街号栋室楼站柜店口", "单元", "前台", "门卫"))
    return bool(_NAME.fullmatch(word)) and not ends_as_place and not _REGION.fullmatch(word)
