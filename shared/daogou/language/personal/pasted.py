"""Reads an address as she types or pastes it: name, phone and place in any order, among labels and notes.

A reading is sure only if every word is accounted for. Otherwise it is a first draft for the form.
"""

from dataclasses import dataclass
from typing import NamedTuple

from daogou.inputs import parse
from daogou.language.patterns import Pattern
from daogou.language.personal.address import (
    LONGEST_NAME,
    LONGEST_PLACE,
    LONGEST_REGION,
    AddressFields,
    Amendment,
    AnyAddress,
)
from daogou.language.personal.divisions import Region, is_city, regions_in
from daogou.language.personal.labels import NAMED, remarks_in, simplified, without_labels
from daogou.language.personal.phones import CUT, take_phones, visible
from daogou.language.personal.pieces import (
    NOTE_OPENING,
    SITE,
    SURNAMED,
    Kind,
    is_everyday,
    is_instruction,
    kind_of,
)
from daogou.language.personal.words import DOOR, DOOR_NUMBER, HAN, PICKUP, PROVINCE, STREET

# Pinduoduo and Douyin put a virtual number's extension after the name and after the place.
_TAG = Pattern(rf"([{HAN}]{{0,6}}) ?[\[【(#]([0-9]{{4}})(?![0-9])[)\]】]?")
_EXTENSION_APART = Pattern("分机号?:? ?([0-9]{1,6})")
_WORD = Pattern(
    rf"{CUT}|{NAMED}?\p{{Latin}}[\p{{Latin}}.'-]*+(?: \p{{Latin}}[\p{{Latin}}.'-]*+)+收?(?![^\s,;。])"
    rf"|{NAMED}?[^\s,;:。!?、|{NAMED}]++"
)
_LONGEST_NICKNAME, _MOST_READ = 6, 300
_EDGES = "-/.~+_=\"'“”"
_DOORSTEP = f"(?<=[0-9)]|[0-9一二三四五六七八九十](?:{DOOR})|{PICKUP})"
_RUN_ON_NOTE = Pattern(f"{_DOORSTEP}(?:(?:{NOTE_OPENING})[^0-9]*+|就[行好]了?|这[个里]|[吧哈哦])$")
_RUN_ON_NAME = Pattern(f"{_DOORSTEP}[/-]?({SURNAMED})收?$")
_SENDABLE = Pattern(f"[0-9]|[一二三四五六七八九十](?:{DOOR})|(?![路街巷弄]|大道|胡同)(?:{SITE})")
_BETWEEN_PAUSES = Pattern(r"[^\s,;:。!?、|(\[【]++")
_SENT_TO = Pattern("[寄送发][到往至给]|地址")
_NAME_LABEL = Pattern("(?:收[件货]人|联系人|姓名|名字|我叫)[是为: ]*$")
_ROAD = Pattern(STREET)
_NO_PART_OF_A_PLACE = Pattern("[0-9*]{7}|[吗呢]|怎么|什么|[0-9两][瓶盒]|号色$|号色 ")
_TAKES_BACK = Pattern("不对|错了|不是|[别要][寄发送]到|[原旧老]地址|原来|之前|[寄发]件人|或者")

_SIGN_OF_A_PLACE = Pattern("[省市区县镇乡村路街巷弄号栋幢室楼苑旗]|单元|大道|胡同|大学|大厦|花园|公寓")
_SIGN_OF_AN_ADDRESS = Pattern(f"(?:[0-9][ -]?){{7}}|{PROVINCE}")
_UNCHANGED = Pattern(
    "(?:收[件货]人|姓名|名字|电话|手机号?|其[他它余]的?|[和跟都,、 ]){0,12}+(?:不变|不用改|照旧)"
)
_NEW_PART = Pattern("把?(收[件货]人|姓名|名字|电话|手机|(?:收货)?地址)(?:号码?)?[改换][成为到]?:? ?(.+)")
_NEW_DOOR = Pattern(
    f"[^0-9]{{0,12}}?(?:(?P<old>{DOOR_NUMBER}(?:{DOOR}))|门牌号?码?|房间?号|楼栋?[号层]?|单元号?)"
    f"(?:[写填]?错了|不对)?[, ]?(?:[改换][成为到]?|应该是):? ?(?P<new>{DOOR_NUMBER}(?:{DOOR})?)[吧哈哦呀啊]?",
    needs="改换该",
)


@dataclass(frozen=True, slots=True)
class Pasted:
    name: str
    phone: str
    region: str
    """Empty if she named no division."""
    place: str
    """Opens with the region."""
    doubt: str
    """What may have been misread."""
    note: str
    """What she adds for the shop or the courier: 放门口."""

    @property
    def problem(self) -> str:
        found = {"收件人": self.name, "手机号": self.phone, "带省市的详细地址": self.region}
        missing = "、".join(label for label, value in found.items() if not value)
        return f"还缺{missing}。" if missing else self.doubt

    @property
    def sure(self) -> AddressFields | None:
        if self.problem:
            return None
        return parse(AddressFields, {"name": self.name, "phone": self.phone, "detail": self.place})

    @property
    def is_attempt(self) -> bool:
        """She meant it for a whole address, rather than for one part with more to follow."""
        return bool(self.phone and _SIGN_OF_A_PLACE.search(self.place)) or bool(self.name and self.region)

    def for_form(self, current: AnyAddress | None = None) -> AnyAddress:
        """A part that she did not give stays as it is in `current`."""
        read = {"name": self.name[:LONGEST_NAME], "phone": self.phone}
        read = {part: value for part, value in read.items() if value}
        if self.region or _SIGN_OF_A_PLACE.search(self.place):
            detail = self.place.removeprefix(self.region).strip()
            read |= {"region": self.region[:LONGEST_REGION], "detail": detail[:LONGEST_PLACE]}
        return (current or AnyAddress(name="", phone="", region="", detail="")).model_copy(update=read)


class _Word(NamedTuple):
    text: str
    kind: Kind
    is_labelled: bool = False
    """As the name, by a label before it or by 收 after it."""
    follows_cut: bool = False


def read_address(typed: str) -> Pasted:
    whole = visible(typed[: _MOST_READ + 1])
    phones, text = take_phones(whole[:_MOST_READ])
    takes_back = _TAKES_BACK.search(simplified(text))
    phones, text = _with_extension(phones, text)
    # A courier needs one number, and would rather have the mobile.
    phones = [phone for phone in phones if phone[0] == "1"] or phones
    text = without_labels(text)
    plain = simplified(text)
    regions = list(regions_in(plain)) if _SIGN_OF_A_PLACE.search(plain) or phones else []
    region = _opening(regions, plain)
    start, end = (region.start, region.end) if region else (len(text), len(text))
    start -= 2 * plain.endswith("中国", 0, start)
    names, parts, unclear = _sorted_out(_words(text[:start]), _words(text[end:]))
    area = " ".join(word[0] for word in _WORD.all(text[start:end]))
    runs_on = bool(parts) and text.startswith(parts[0], end)
    rest = " ".join(parts)
    place = f"{area}{'' if runs_on else ' '}{rest}".strip()
    doubts = {
        "收件人不止一个。": len(names) > 1,
        "手机号不止一个。": len(phones) > 1,
        f"收件人最多{LONGEST_NAME}个字。": any(len(name) > LONGEST_NAME for name in names),
        f"地址最多{LONGEST_PLACE}个字。": len(place) > LONGEST_PLACE,
        "收件人没看准。": names and _is_afterword(names[0], whole),
        "地址不止一个。": region and any(_is_elsewhere(other, region) for other in regions),
        "没看准是哪个省市。": region and not (region.is_located and (region.is_plain or _ROAD.search(rest))),
        "地址还缺门牌号。": region and not _SENDABLE.search(simplified(rest)),
        "有几个字没看准。": unclear or takes_back or _NO_PART_OF_A_PLACE.search(rest),
        "这段话太长，没有读完。": len(typed) > _MOST_READ or len(whole) > _MOST_READ,
    }
    doubt = next((doubt for doubt, holds in doubts.items() if holds), "")
    return Pasted(next(iter(names), ""), next(iter(phones), ""), area, place, doubt, _note_in(whole, place))


def read_amendment(text: str) -> Amendment | None:
    """电话改成…, 3栋改成8栋, or a phone or a place with 其他不变."""
    text = text.strip(" ,")
    rest = _UNCHANGED.sub(" ", text).strip(" ,")
    if door := _NEW_DOOR.fullmatch(rest):
        return Amendment(door=door["new"], was=door["old"] or "")
    part = _NEW_PART.fullmatch(rest)
    if not part and rest == text:
        return None
    label, value = (part[1], part[2]) if part else ("", rest)
    is_name = label in ("收件人", "收货人", "姓名", "名字")
    read = read_address(f"姓名:{value}" if is_name else value)
    given = [each for each in (read.name, read.phone, read.place) if each]
    if read.doubt or len(given) != 1 or bool(read.name) != is_name or bool(read.place) != bool(read.region):
        return None
    return Amendment(read.name, read.phone, read.place)


def looks_like_address(text: str) -> bool:
    """Whether it may be all or part of one."""
    return bool(_SIGN_OF_AN_ADDRESS.search(text) or len(_SIGN_OF_A_PLACE.all(text)) > 1)


def _note_in(text: str, place: str) -> str:
    words = (word[0].strip("()[]【】") for word in _BETWEEN_PAUSES.all(text))
    tails = (word[found.start() :] if (found := _RUN_ON_NOTE.search(word)) else word for word in words)
    notes = [
        word
        for word in tails
        if word not in place and is_instruction(simplified(word)) and not _SENT_TO.search(word)
    ]
    remarks = remarks_in(text)
    return " ".join([*remarks, *(word for word in notes if word not in " ".join(remarks))])


def _is_afterword(name: str, text: str) -> bool:
    """Last of all and with no label, an everyday word is as likely a remark as a name."""
    before, _, after = text.rpartition(name)
    is_last = not any(map(str.isalnum, after)) and not _NAME_LABEL.search(before)
    return is_last and is_everyday(simplified(name))


def _with_extension(phones: list[str], text: str) -> tuple[list[str], str]:
    if len(phones) != 1:
        return phones, text
    number, _, extension = phones[0].partition("转")
    # After the place alone, it might be a room.
    on_name = next((tag[2] for tag in _TAG.all(text) if kind_of(tag[1]) == "name"), "")
    apart = _EXTENSION_APART.search(text)
    if not (extension := extension or on_name or (apart[1] if apart else "")):
        return phones, text
    text = _TAG.sub(lambda tag: f"{tag[1]} " if tag[2] == extension else tag[0], text)
    return [f"{number}转{extension}"], _EXTENSION_APART.sub(" ", text)


def _opening(regions: list[Region], plain: str) -> Region | None:
    """Where the place starts. A short name alone needs a street after it."""
    likely = (
        region
        for region in regions
        if region.is_located and _SIGN_OF_A_PLACE.search(plain[region.end :].partition(CUT)[0])
    )
    return next((region for region in regions if region.is_plain), None) or next(likely, None)


def _is_elsewhere(other: Region, region: Region) -> bool:
    shared = min(len(other.path), len(region.path))
    is_later = other.start > region.start and other.is_plain and other.is_located
    return is_later and other.path[:shared] != region.path[:shared]


def _words(text: str) -> list[_Word]:
    words, follows_cut = [], False
    for found in _WORD.all(text):
        follows_cut = follows_cut or found[0] == CUT
        word = found[0].lstrip(NAMED).strip(_EDGES)
        if word.count("(") + word.count("[") + word.count("【") != sum(map(word.count, ")]】")):
            word = word.strip("()[]【】")
        if note := _RUN_ON_NOTE.search(simplified(word)):
            word = word[: note.start()]
        if not any(map(str.isalnum, word)):
            continue
        # 张三收, but not 前台代收.
        receives = word[-1] == "收" and word[-2:] != "代收" and "name" in kind_of(simplified(word[:-1]))
        word = word[:-1] if receives else word
        words.append(_Word(word, kind_of(simplified(word)), receives or found[0][0] == NAMED, follows_cut))
    return words


def _sorted_out(before: list[_Word], after: list[_Word]) -> tuple[list[str], list[str], bool]:
    """From the words around the region: the names, the place's parts, and whether any word is in doubt."""
    labelled = [word for word in before + after if word.is_labelled and word.kind != "note"]
    before = [word for word in before if not word.is_labelled and word.kind not in ("note", "talk")]
    after = [word for word in after if not word.is_labelled and word.kind != "note"]
    # Whatever stands between the region and a later part of the place belongs to it.
    inner = max((at + 1 for at, w in enumerate(after) if w.kind == "place" and not w.follows_cut), default=0)
    parts, outer = [word.text for word in after[:inner]], after[inner:]
    names = labelled + [word for word in before + outer if word.kind == "name"]
    names += [word for word in before if word.kind == "name_or_place"]
    # 王路 is a person if nobody else is; failing that, a leading word may be a nickname.
    names = names or [word for word in outer if word.kind == "name_or_place" and parts][-1:]
    names = names or [
        word for word in before if word.kind == "unknown" and 1 < len(word.text) <= _LONGEST_NICKNAME
    ]
    unclear = bool(after or labelled) and not all(map(_is_clearly_a_name, names))
    for word in before + outer:
        is_afterthought = word.kind == "talk" and (word.follows_cut or any(name in outer for name in names))
        if word not in names and not is_afterthought:
            parts.append(word.text)
            unclear = unclear or word in before or word.kind in ("talk", "unknown")
    if not names and parts and (run_on := _RUN_ON_NAME.search(simplified(parts[-1]))):
        name = _Word(parts[-1][run_on.start(1) : run_on.end(1)], kind_of(run_on[1]))
        if name.kind == "name":
            names, parts[-1] = [name], parts[-1][: run_on.start()]
    return list(dict.fromkeys(word.text for word in names)), parts, unclear


def _is_clearly_a_name(word: _Word) -> bool:
    if word.is_labelled:
        return word.kind != "talk" and (word.kind != "place" or len(word.text) <= _LONGEST_NICKNAME)
    return word.kind != "unknown" and not is_city(word.text)
