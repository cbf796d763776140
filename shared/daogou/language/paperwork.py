"""What she dictates for an order: a note, an invoice's title, a returned parcel's waybill."""

import unicodedata
from dataclasses import dataclass

from daogou.language.intent.paperwork import CARRIERS, DROPS_NOTE, LEAVING_IT, TO_PACKERS
from daogou.language.patterns import Pattern
from daogou.language.personal.digits import long_numbers

LONGEST_NOTE, LONGEST_TITLE = 100, 60
_CARRIER = Pattern(CARRIERS)
_POLITE = (
    "(?:好的|好吗|好不好|可以吗|可以不|行吗|行不行|"
    "谢谢[你您啦了]?|麻烦[你您]?了|拜托了?|辛苦了?|亲|[吗么嘛呢吧哦哈呗啊呀噢])"
)
_NOTING = Pattern(
    f"(?:备注|留个?言|{TO_PACKERS})"
    "(?:一下|下(?![周午雨班楼次]|个?[月星礼])|上(?![午班门楼])|改[成为]|写上?|[是为个]|[吗了?\\s:,])*+"
)
_ADDS = Pattern("(?:再|还要?|另外|追加|补充)[加写个条一帮我]{0,4}备注|备注[\\s:,里]*+(?:再加|补充)")
_A_WISH = Pattern("[发走放用别]|不要|只要")
_ENDING = Pattern(f"(?:{_POLITE}|麻烦|请|[帮给][我忙]|[\\s,。!?~.])++$")
_LEAD = Pattern("^(?:[\\s,。:]|麻烦|请|帮我|给我|[你您]好|亲)*+")

_EMAIL = Pattern(r"(?a)[\w.+-]{1,64}+@[\w-]{1,63}+(?:\.[\w-]{1,63}+){1,4}+")
_SAYS = "(?:[就写开填用是为:\\s]|改[成为])*+"
_TAX_LABEL = "(?:税号|纳税人?识别号|识别号|(?:统一社会)?信用代码)"
_TAX_NO = Pattern(
    f"{_TAX_LABEL}{_SAYS}([0-9A-Za-z][0-9A-Za-z ]{{4,30}})"
    "|(?<![0-9A-Za-z])(9[0-9A-Za-z]{17})(?![0-9A-Za-z])"
)
_BODY = "(?:公司|学校|大学|学院|医院|中心|事务所|工作室|研究[所院]|商行|[厂局店部])"
_TITLE = Pattern(
    f"(?:抬头|(?:单位|公司)?名称)(?!怎么|可以|能|写什么|是什么|[写填弄]?错|不对|要?[改换](?![成为])){_SAYS}([^,。;\\s]{{2,60}}+)"
)
_COMPANY = Pattern(
    f"(?:^|[,。;:\\s]|开给|票(?!抬头))((?!.{{0,3}}(?:发票|开票|[开给]公司))[^,。;:\\s票]{{4,56}}{_BODY})(?=$|[,。;\\s])"
)
_FOR_HERSELF = Pattern("个人")
_KIND = Pattern("(?<!不[要用是]开?)(?:专票|专用发票|纸质)")
_POSTED = Pattern("(?<=票[^,。]{0,3})[寄邮][到去往给].{2,}", needs="寄邮")
_WAYBILL = Pattern("(?<![0-9A-Za-z])[A-Za-z]{0,4}[0-9]{8,22}[A-Za-z]{0,2}(?![0-9A-Za-z])")
_IN_FOURS = Pattern("(?<![0-9] ?)[0-9]{4}(?: [0-9]{4}){1,4}(?: [0-9]{1,3})?(?![0-9])")
_OF_ORDER = Pattern("订单号?[是为:\\s]*$")


@dataclass(frozen=True, slots=True)
class InvoiceWords:
    title: str
    tax_no: str
    email: str
    remark: str


def plain(text: str) -> str:
    """One line, in half-width letters and marks."""
    return " ".join(
        "".join(c if c.isprintable() else " " for c in unicodedata.normalize("NFKC", text)).split()
    )


def note_in(text: str) -> str:
    """What follows the last 备注 that anything follows, or else the wish before: 别发中通，帮我备注下."""
    if drops_note(text):
        return ""
    if LEAVING_IT.fullmatch(plain(text)):
        text = f"备注:{text}"
    before, *after = _NOTING.sub("\n", plain(text)).split("\n")
    wish = before.rpartition(",")[0] if after else ""
    for words in (*reversed(after), wish * bool(_A_WISH.search(wish))):
        if len(note := _ENDING.sub("", _LEAD.sub("", words.partition("吗")[0]))) > 1:
            return note.replace(",", "，")
    return ""


def drops_note(text: str) -> bool:
    return bool(DROPS_NOTE.fullmatch(plain(text)))


def note_after(text: str, held: str) -> str | None:
    """The note that her words leave in place of the one `held`; None if they give none."""
    if not (note := note_in(text)):
        return "" if drops_note(text) else None
    return f"{held}；{note}" if held and _ADDS.search(plain(text)) else note


def before_note(text: str) -> str:
    found = _NOTING.search(text)
    return _ENDING.sub("", text[: found.start()].rstrip("，。")) if found else ""


def invoice_in(text: str, *, is_asked: bool = False) -> InvoiceWords:
    """When she has been asked for it, a bare name is the title."""
    text = plain(text)
    email = _EMAIL.search(text)
    text = _EMAIL.sub(",", text).replace("邮箱", ",")
    tax = _TAX_NO.search(text)
    text = _TAX_NO.sub(",", text)
    posted = _POSTED.search(text)
    text = _POSTED.sub(",", text)
    named = _TITLE.search(text) or _COMPANY.search(text)
    title = _ENDING.sub("", named[1]) if named else "个人" if _FOR_HERSELF.search(text) else ""
    kind = _KIND.search(text)
    if is_asked and not (title or kind or email or posted):
        title = _ENDING.sub("", _LEAD.sub("", text))
    tax_no = (tax[1] or tax[2]).replace(" ", "").upper() if tax else ""
    remark = " ".join(found[0] for found in (kind, posted) if found)[:LONGEST_NOTE]
    return InvoiceWords(title[:LONGEST_TITLE], tax_no, email[0] if email else "", remark)


def waybill_in(text: str) -> tuple[str, str]:
    """The carrier and the number; either may be empty."""
    text = _IN_FOURS.sub(lambda found: found[0].replace(" ", ""), plain(text))
    others = {number.digits for number in long_numbers(text) if number.kind in ("phone", "order")}
    numbers = [
        found[0].upper()
        for found in _WAYBILL.all(text)
        if found[0] not in others and not _OF_ORDER.search(text[: found.start()])
    ]
    carrier = _CARRIER.search(text)
    return carrier[0].upper() if carrier else "", "".join(numbers[:1])
