"""What she says of each thing in 粉底液留着，口红退一支, once the resolver has found the things."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from typing import Literal

from daogou.language.parser.numerals import span_of
from daogou.language.patterns import Pattern

Span = tuple[int, int]
Titles = Mapping[str, Sequence[str]]
"""Her words for each of the shop's products that she surely names, and the ids that they fit."""
Fate = Literal["", "keep", "only", "drop", "return", "exchange", "more", "less"]
BLANK, TITLE = "\0", "\1"
PAUSES = ",。;:!? "
GOING: tuple[Fate, ...] = ("drop", "return", "exchange")

NUMERAL = "(?:[0-9]{1,4}|[一两二三四五六七八九十百]{1,3})"
UNIT = "[瓶支个件盒片只罐套份管根]"
COUNT = (
    f"(?<![第这那哪每另上后前十]|(?<![我少多再撤拿减去])下|第[0-9])"
    f"(?:(?<![0-9a-z.])|(?![0-9])){NUMERAL} ?{UNIT}"
    "(?!(?<=件)套|多?月|星期|礼拜|小时|订?单|地[址方]|颜?色|[都里中]"
    "|(?<=个)人|(?<=[给帮替送].个)[同朋室闺孩姐妹女儿])"
)
_NUMERAL = Pattern(f"{NUMERAL}|[俩仨]")
ROUGHLY = "[一两二三四五六七八][两三四五六七八九]"
_ROUGHLY = Pattern(ROUGHLY)
_PAUSE = Pattern("[,。;!?]|但是?|不过")
_BESIDE = Pattern("[\0 的那这个支瓶款盒件号色单把就先都也要想我给帮来买拿一下]*+")
_JOINED = Pattern("[ 的那这个支瓶款盒件号色]*+(?:[和跟与及、+]|还有|以及)?[ \0]*+")
_AND = Pattern("[、和跟与及+]|还有")
_GLUE = Pattern("[ 的那这个支瓶款盒件号色家]{0,4}")
_LATIN = Pattern(r"[a-z0-9]++(?:\.[a-z0-9]++)?")
_CODE = Pattern("[a-z]{1,2}[0-9]{1,3}|[0-9][cnw][0-9]?|0[0-9]")
_FILLER = Pattern(
    "购物车里?|一起|一块儿?|再?(?:付款?|结[账算]?|下单)|数量|算了|麻烦|谢谢|一下|还是|另外|其[他它余]|剩下|全部|不好意思|[选点拍说]错|[太有]点?[多贵]|一共|"
    "[\0\\W的那这个支瓶款盒件号色把就先都也要给帮我来买拿吧了啊呀哈哦嗯和跟各行好够请再还里面中留是只想x]"
)
_SETS = Pattern(f"(?:[要买来拍拿]|[改换减加][成为到]){COUNT}|{COUNT}就?[够行好可]|数量")
_ELSE = Pattern(
    "别的|其[他它]的?(?:颜色|色号|款)|另一|赠|送(?!人|朋友|闺|同[事学]|我?[妈姐妹])|小样|优惠|便宜|折|包邮"
)
_REMOVES = Pattern("不想?[要买]了|删|移[除出]|[去拿]掉")
_POINTS_BACK = Pattern("[那这]一?[个支瓶款盒件]|的$|买的")
_ALL = Pattern("全部|所有|整个?订?单|[全都][给帮我要想]{0,2}[退换不删取]|一起[退换]|都要$")
_FORMER_OR_LATTER = Pattern("[前后](?:者|面[那的]|一个)")
_THE_REST = Pattern("其[他它余]|别的|剩[下余]|另[一外]|除了|只留")


@dataclass(frozen=True, slots=True)
class Said:
    fate: Fate = ""
    units: int | None = None
    instead: str = ""
    """Her words for what it should become: the 02 of 换成02."""
    swapped: int | None = None
    """How many become it, if not all."""
    is_unclear: bool = False
    denies: Fate = ""
    """With `keep`, the one fate that she has refused: 不退 still leaves 换."""
    is_ruled_out: bool = False
    """With `keep`: she names it only to say that it is not the one."""

    def plus(self, later: "Said") -> "Said":
        """Her last word on a thing stands."""
        if not later.fate:
            # 不要两支，要一支.
            is_recount = self.units and later.units and self.fate in ("drop", "more", "less")
            return replace(self, fate="" if is_recount else self.fate, units=later.units or self.units)
        fates = {self.fate, later.fate}
        is_other_way = later.denies and (self.fate == "exchange") != (later.denies == "exchange")
        # 换货，不要退款; 退一支留两支; 退掉，不要了.
        if self.fate in ("return", "exchange") and (
            is_other_way or later.fate == "drop" or (later.fate == "keep" and self.units and later.units)
        ):
            return self
        units = later.units or (self.units if "keep" not in fates or not self.fate else None)
        # 一支换成D1 swaps one of them, and 换成两支D1 all of them.
        swapped = self.units if later.instead else None
        later = replace(later, swapped=swapped or self.swapped)
        is_split = self.fate == "keep" and self.units and not later.units
        # 舍不得退: she keeps it and sends it back, with no word for a change of mind.
        is_torn = self.fate == "keep" and not self.denies and later.fate in ("return", "exchange")
        is_unclear = self.is_unclear or later.is_unclear or fates == {"return", "exchange"}
        is_unclear = is_unclear or is_torn or bool(is_split)
        return replace(later, units=units, instead=later.instead or self.instead, is_unclear=is_unclear)

    def applied_to(self, held: int) -> int:
        """The units that she wants of a line that had so many."""
        if self.fate in ("drop", "less", "return"):
            return max(held - (self.units or held), 0)
        return held + (self.units or 1) if self.fate == "more" else self.units or held


@dataclass(frozen=True, slots=True)
class Marker:
    start: int
    end: int
    said: Said
    faces: Literal["", "back", "on"] = ""


@dataclass(frozen=True, slots=True)
class Wording:
    text: str
    """Normalised."""
    nouns: str
    """The same, with `BLANK` over every verb, count and position."""
    places: dict[Span, int]
    """第二件, from 0, or from the end if negative."""
    marks: list[Marker]
    titles: Titles

    @property
    def means_all(self) -> bool:
        return bool(_ALL.search(self.text))

    @property
    def means_the_rest(self) -> bool:
        return bool(_THE_REST.search(self.text))

    @property
    def points_back(self) -> bool:
        """口红那个, 轻妆的."""
        return bool(_POINTS_BACK.search(self.text))

    @property
    def counts(self) -> list[int]:
        return [mark.said.units for mark in self.marks if mark.said.units]

    @property
    def overall(self) -> Said:
        """For a message that names nothing."""
        said = Said()
        for mark in self.marks:
            # 减一份，其他不变.
            is_of_others = mark.said.fate == "keep" and said.units and self.means_the_rest
            said = said if mark.faces or is_of_others else said.plus(mark.said)
        return said

    def has(self, *fates: Fate) -> bool:
        return any(mark.said.fate in fates for mark in self.marks)

    def without(self, spans: Sequence[Span]) -> "Wording":
        """As if she had paused instead of saying these."""

        def paused(text: str) -> str:
            return reduce(lambda rest, span: blanked(rest, span, ","), spans, text)

        marks = [mark for mark in self.marks if not any(start <= mark.start < end for start, end in spans)]
        return replace(self, text=paused(self.text), nouns=paused(self.nouns), marks=marks)

    def is_only_of(self, spans: Sequence[Span]) -> bool:
        """Whether these things and what she says of them are all that it holds, unlike 不要酒精."""
        return not _FILLER.sub("", self.unread(spans))

    def lists(self, spans: Sequence[Span]) -> bool:
        """Whether it holds only these things, to go back together: joined by 和, or each with its verb."""
        gaps = (self.text[first[1] : second[0]] for first, second in pairwise(sorted(spans)))
        verbs = sum(mark.said.fate in ("return", "exchange") for mark in self.marks)
        return self.is_only_of(spans) and (verbs >= len(spans) or all(map(_AND.search, gaps)))

    def unread(self, spans: Sequence[Span]) -> str:
        """With `BLANK` over these things too."""
        return reduce(blanked, spans, self.nouns)

    @property
    def refuses(self) -> bool:
        """Her last word is that nothing be done."""
        return self.overall.fate == "keep" or any(
            m.said.is_ruled_out and m.faces == "back" for m in self.marks
        )

    @property
    def steps(self) -> bool:
        """So many more, or so many fewer."""
        said = [self.overall, *(mark.said for mark in self.marks)]
        return any(each.units and each.fate in ("more", "less", "drop", "return") for each in said)

    @property
    def orders_a_count(self) -> bool:
        """Unlike 一支能用很久吧 and 再来一支别的."""
        return bool(self.counts and (self.steps or _SETS.search(self.text)) and not _ELSE.search(self.text))

    @property
    def removes(self) -> bool:
        """In words that cannot be a wish about products, as 不要哑光的 is."""
        return bool(_REMOVES.search(self.text))

    def is_owner(self, span: Span, spans: Sequence[Span]) -> bool:
        """Whether she names it only to speak of something of its own, which is none of `spans`."""
        after = self.unread(spans)[span[1] : clause_at(self.text, span[1])[1]].partition(BLANK)[0]
        return after.startswith("的") and len(_FILLER.sub("", after.removeprefix("的话"))) > 0

    def singles_out(self, span: Span) -> bool:
        """Whether the words stand where a thing's name would: 轻妆那瓶, 退轻妆, or alone."""
        before, after = self.nouns[: span[0]], self.nouns[span[1] :]
        return after.startswith((BLANK, "那", "这", "的")) or not (before + after).strip(BLANK + " 色号吧")

    def of(self, spans: Sequence[Span]) -> list[Said]:
        """What is said of each of these things, which are in order."""
        said, stray = [Said() for _ in spans], []
        for mark in self.marks if spans else ():
            if any(start <= mark.start and mark.end <= end for start, end in spans):
                continue
            if (owner := self._owner(mark, spans, said)) is not None:
                said[owner] = said[owner].plus(mark.said)
            elif not mark.faces:
                stray.append(mark)
        for at in range(len(spans) - 1):
            # 要粉底液不要口红: a verb between two things, with no other to say whose it is.
            start, end = spans[at][1], spans[at + 1][0]
            is_between = any(start <= mark.start < end for mark in self.marks if mark.said.fate)
            is_run_on = is_between and not (
                _PAUSE.search(self.text[start:end]) or " " in self.text[start:end]
            )
            if is_run_on and said[at].fate and not said[at + 1].fate:
                said[at] = replace(said[at], is_unclear=True)
        self._share(spans, said)
        for mark in stray:
            self._adopt(mark, spans, said)
        is_also = "也" in self.text and len({bool(each.fate) for each in said}) > 1
        if is_also or (len(spans) > 1 and _FORMER_OR_LATTER.search(self.text)):
            # 粉底液漏了，口红也退 is of both, perhaps, and 退前面那个 of one that she does not name again.
            return [replace(each, is_unclear=True) for each in said]
        return said

    def _owner(self, mark: Marker, spans: Sequence[Span], said: list[Said]) -> int | None:
        """Within its clause: the thing before it, unless that has its own and another follows at once."""
        near = [
            at for at, (start, end) in enumerate(spans) if not self._pauses(end, mark.start, mark.end, start)
        ]
        # People put a space for a comma, but also between a thing and its verb.
        closer = [
            at
            for at in near
            if " " not in self.text[spans[at][1] : mark.start] + self.text[mark.end : spans[at][0]]
        ]
        near = closer if closer and mark.said.fate and not mark.faces else near
        before = next((at for at in reversed(near) if spans[at][0] < mark.start), None)
        after = next((at for at in near if spans[at][0] >= mark.start), None)
        leads = after is not None and _BESIDE.fullmatch(self.nouns[mark.end : spans[after][0]])
        if mark.faces:
            return before if mark.faces == "back" else after if leads else None
        if before is None:
            return None if mark.said.fate and self.text[mark.end : mark.end + 1] == " " else after
        is_set_aside = said[before].is_ruled_out and self.means_all
        if not leads and (is_set_aside or (said[before].fate == "keep" and self.means_the_rest)):
            return None
        is_served = (mark.said.fate and said[before].fate) or (mark.said.units and said[before].units)
        # The 退 of 口红和粉底液里只退口红 stands away from one and right before the other.
        takes_object = after is not None and self.text[: spans[after][0]].endswith(("只退", "只换", "只留"))
        return after if leads and (is_served or takes_object) else before

    def _pauses(self, *edges: int) -> bool:
        return bool(_PAUSE.search(self.text[edges[0] : edges[1]] + self.text[edges[2] : edges[3]]))

    def _share(self, spans: Sequence[Span], said: list[Said]) -> None:
        """口红和粉底液都退, 退口红和粉底液, D1和D2各两支."""
        pairs = [(at, at + 1) for at in range(len(spans) - 1)]
        for first, second in [*reversed(pairs), *pairs]:
            between = self.nouns[spans[first][1] : spans[second][0]]
            has_verb = any(m.said.fate and spans[first][1] <= m.start < spans[second][0] for m in self.marks)
            if _JOINED.fullmatch(between.lstrip(BLANK)) and not has_verb:
                fate = said[first].fate or said[second].fate
                for at in (first, second):
                    said[at] = replace(said[at], fate=said[at].fate or fate)
        if "各" in self.text and self.counts:
            said[:] = [replace(each, units=each.units or self.counts[-1]) for each in said]

    def _adopt(self, mark: Marker, spans: Sequence[Span], said: list[Said]) -> None:
        """A clause that names nothing is about what is still open: 口红颜色不对，退了."""
        last = max((at for at, span in enumerate(spans) if span[0] < mark.start), default=None)
        open_ = [at for at, each in enumerate(said) if not each.fate]
        if mark.said.fate == "keep" and (last is None or self.means_the_rest):
            return
        if not mark.said.fate or mark.said.fate == "keep":
            owners = [last or 0]
            if mark.said.fate and len(open_) > 1 and not self.means_all:
                # 口红和粉底液都到了，前面那个留着.
                said[owners[0]] = replace(said[owners[0]], is_unclear=True)
        elif last is None:
            owners = open_ if all(each.fate in ("", "keep") for each in said) else []
        else:
            is_kept = said[last].fate == "keep" and (not said[last].denies or self.means_the_rest)
            is_continued = said[last].fate not in ("", "keep") and not self.means_all
            owners = [last] if is_continued else open_ or [last] * (not is_kept)
        is_unclear = len(owners) > 1 and last is not None and not self.means_all
        is_unclear = is_unclear and not all(
            _JOINED.fullmatch(self.nouns[spans[at][1] : spans[at + 1][0]]) for at in owners[:-1]
        )
        for at in owners:
            said[at] = said[at].plus(replace(mark.said, is_unclear=is_unclear))


def number_in(words: str) -> int | None:
    found = _NUMERAL.search(words)
    span = span_of(found[0]) if found and not _ROUGHLY.fullmatch(found[0]) else None
    return int(span[0]) if span and span[0] == span[1] else None


def blanked(text: str, span: Span, filler: str = BLANK) -> str:
    return text[: span[0]] + filler * (span[1] - span[0]) + text[span[1] :]


def clause_at(text: str, at: int) -> Span:
    ends = (end for pause in PAUSES if (end := text.find(pause, at)) >= 0)
    return max(text.rfind(pause, 0, at) for pause in PAUSES) + 1, min(ends, default=len(text))


def latin_words(text: str) -> list[tuple[int, str]]:
    """Each run of letters and digits, and where it starts."""
    return [(found.start(), found[0]) for found in _LATIN.all(text)]


def is_code(text: str, start: int, end: int) -> bool:
    """Whether that run can only be a shade: D1, 02, or the 2 of 2号."""
    word = text[start:end]
    return bool(_CODE.fullmatch(word)) or (
        word.isdigit() and len(word) < 4 and text[end : end + 1] in ("号", "色")
    )


def is_glue(words: str) -> bool:
    """Whether these can stand inside one thing's name: 澜汐家的那瓶粉底液."""
    return bool(_GLUE.fullmatch(words))
