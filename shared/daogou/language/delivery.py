"""The part of a message that says where goods are to go."""

from dataclasses import dataclass

from daogou.language.cues import CUES
from daogou.language.intent.choice import choose_intent
from daogou.language.intent.questions import asks
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.orders import ORDER
from daogou.language.parser.message import parse
from daogou.language.patterns import Pattern
from daogou.language.personal.address import LONGEST_DRAFT, AddressFields, Amendment
from daogou.language.personal.digits import phones_in
from daogou.language.personal.pasted import looks_like_address, read_address, read_amendment
from daogou.language.pointers import pointer_of
from daogou.language.reading import Context, Pointer
from daogou.language.wants.needs import gather_needs

_PART_OF_AN_ADDRESS = Pattern("[0-9].*[0-9]|收[件货]|姓名|名字|电话|手机|门牌|房间|楼|单元|[栋幢室省市区县]")
_NUMBER = "(?!1[0-9]{10}(?![0-9]))[A-Za-z0-9_-]{6,64}+"
_WHICH_ORDER = Pattern(
    f"^.{{0,80}}(?:[那这一二三]{ORDER}|订单|的单子?)(?:号?[是为: ]{{0,2}}{_NUMBER})?的?[,: ]*+"
)
_LAST_CLAUSE_OF_ORDER = Pattern(f"[,。; ][^,。; ]{{0,30}}(?:[那这]一?{ORDER}|订单)的?$")
_WHERE_TO = Pattern(
    "的?(?:[改换][一下个]{0,2})?(?:收[货件])?(?:地址|收[件货]人|电话|手机号?|门牌号?)|(?:[改换][成为到]?)?(?:寄[到给去往]|[送发]到)|改寄"
)
_OF_ANOTHER_PARCEL = Pattern("(?:[发专普]票|退[货件回]|换货)[^,。;]{0,6}$", needs="票退换")
_REFUSED_PLACE = Pattern(
    "(?:别|不要|不用?)再?[寄送发][^,。;]*+[,。; ]++(?=[^,。;]{0,3}?(?:[寄送发][到给去往]|改[寄送发成到]))",
    needs="别不",
)
_REDIRECTION = Pattern("改寄[到给去往]?", needs="寄")
_NEW_PART = Pattern("(?:地址|收[件货]人|电话|手机|门牌)号?码?[改换][成为到]")
_ORDER_NO = Pattern("(?:订?单号?[是为:]? ?)?(?<![0-9+])([0-9]{14,32}+)的?")
_UP_TO_LAST_FIGURE = Pattern("^.*[0-9][^,。 ]*")
_SEND_IT_TO = Pattern("[,;。 ]++(?=[寄送发]到|寄给|(?:收货)?地址|收[件货]人)")


@dataclass(frozen=True, slots=True)
class Delivery:
    """The message taken for an address, whether or not it is one."""

    whole: AddressFields | None
    """If it holds a name, a phone and a place."""
    amendment: Amendment | None
    completed: AddressFields | None
    """If it does with the parts that she sent before."""
    is_attempt: bool
    """She meant it for a whole address, even if it cannot be used as it is."""
    draft: str
    """The parts to keep for her next message."""
    is_likely: bool
    note: str
    """What she adds for the shop or the courier."""
    order_no: str = ""
    pick: Pointer | None = None
    """What she buys in the same breath: 就要第二个，寄到…"""

    @property
    def is_given(self) -> bool:
        return bool(self.is_attempt or self.amendment or self.completed)


def address_apart(text: str, number: str, lexicon: Lexicon) -> tuple[str, str]:
    """What is said of goods and orders, and what may be an address. The 1号 of a street is no shade."""
    if looks_like_address(text):
        text = _REDIRECTION.sub("寄到", _REFUSED_PLACE.sub("", text))
    is_likely, new_part = looks_like_address(text.upper().replace(number, "")), _NEW_PART.search(text)
    marker = _WHERE_TO.search(text) if is_likely or new_part else None
    if not (new_part or (is_likely and (marker or phones_in(text) or CUES["changes"].search(text)))):
        return text, text
    last = _LAST_CLAUSE_OF_ORDER.search(text)
    text, trailing = (
        (text[: last.start()], last[0]) if last and marker and marker.start() < last.start() else (text, "")
    )
    if which := _WHICH_ORDER.search(text):
        return which[0] + trailing, text[which.end() :]
    if not marker:
        return text if _ORDER_NO.search(text) or not phones_in(text) else "", text
    lead = text[: marker.start()]
    names_goods = any(word.slot in ("category", "brands") for word in lexicon.scan(normalise(lead)))
    is_of_goods = names_goods and not (CUES["buys"].search(lead) or phones_in(lead))
    return lead + trailing, text[marker.start() :].removeprefix("的") if is_of_goods else text


def read_delivery(text: str, context: Context, lexicon: Lexicon) -> Delivery:
    order_no, pick = "", None
    if found := _ORDER_NO.search(text):
        order_no, text = found[1], text.replace(found[0], " ")
    elif cut := _SEND_IT_TO.search(text):
        lead = parse(text[: cut.start()], Context(), lexicon)
        is_buying = choose_intent(lead, gather_needs(lead.tokens, Context()), Context()).intent == "buy"
        if is_buying and not asks(lead.text):
            pick, text = pointer_of(lead, "buy"), text[cut.end() :]
    # She may send the name, the phone and the place one at a time.
    alone, draft = read_address(text), f"{context.address_draft}\n{text}".strip()[-LONGEST_DRAFT:]
    completed = (read_address(draft) if context.address_draft else alone).sure
    draft = text[:LONGEST_DRAFT] if alone.is_attempt and not completed else draft
    is_likely = alone.is_attempt or looks_like_address(text)
    return Delivery(
        alone.sure,
        read_amendment(draft),
        completed,
        alone.is_attempt,
        draft,
        is_likely,
        alone.note,
        order_no,
        pick,
    )


def may_be_an_address(text: str) -> bool:
    return bool(_PART_OF_AN_ADDRESS.search(text)) or looks_like_address(text)


def leads_to_address(text: str) -> str:
    """Her words up to the last 寄到 or the like, if any."""
    leads = [found for found in _WHERE_TO.all(text) if found[0][-1] in "到给去往寄"]
    return normalise(text[: leads[-1].end()]) if leads else ""


def with_address_masked(text: str) -> str:
    """With A for all from its last 寄到 to the clause of its last figure."""
    lead = leads_to_address(text)
    return lead + _UP_TO_LAST_FIGURE.sub("A", text[len(lead) :])


def is_of_another_parcel(lead: str) -> bool:
    return bool(_OF_ANOTHER_PARCEL.search(lead))
