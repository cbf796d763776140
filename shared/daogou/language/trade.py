"""Her words about buying, her cart, a delivery or a return. The open question decides their effect."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from daogou.language.doubts import (
    Write,
    is_in_doubt,
    is_move_in_doubt,
    is_mused,
    is_receipt_in_doubt,
    is_unmeant,
    step_heard,
)
from daogou.language.errands import GOODS, UNDOING, Errand, Hearing, hear, with_goods_masked
from daogou.language.goods import BLANK, COUNT, GOING, Said, Span, Titles, Wording, read_wording
from daogou.language.intent.choice import choose_intent
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.orders import ORDER, Reference, read_reference, without_clues
from daogou.language.parser.dialects import in_mandarin
from daogou.language.parser.message import MAX_CHARACTERS, Message, Spot, parse
from daogou.language.parser.tokens import tokenise
from daogou.language.parser.typos import respell, without_slips
from daogou.language.patterns import Pattern
from daogou.language.personal.address import LONGEST_DRAFT, AddressFields, Amendment
from daogou.language.personal.digits import phones_in
from daogou.language.personal.pasted import looks_like_address, read_address, read_amendment
from daogou.language.pointers import order_number, pointer_of
from daogou.language.reading import Context, Pointer
from daogou.language.wants.needs import gather_needs

Command = Literal["show_cart", "empty_cart", "check_out", "show_profile", "forget_my_skin"]
Cue = Literal[
    "asks", "assents", "leaves_it", "second_thoughts", "swaps", "counts", "recounts", "buys", "into_cart",
    "on_top", "checks_out", "changes", "wants_choosing", "shops", "has_the_goods", "as_well", "of_her_own",
    "of_address", "requests", "of_sending_back",
]  # fmt: skip

_ON_TOP = "[再多](?:[加来要买]|拿)"
_BUYS = Pattern(f"[买要来拍加]{COUNT}|[加放]?[入进到]购物车")
_COMMANDS: dict[Command, Pattern] = {
    "show_cart": Pattern("(?:看看?|看一?下|查看|打开)?(?:我的)?购物车(?:里?有(?:什么|啥))?"),
    "empty_cart": Pattern("(?:帮我)?(?:清空(?:我的)?购物车|把?购物车清空)"),
    "check_out": Pattern("(?:我要|去)?结算(?:购物车)?"),
    "show_profile": Pattern(
        "(?:看看?|看一?下|查看|打开)?(?:我的)?肤质档案|你记[住得]了?我的?(?:什么|肤质).{0,3}"
    ),
}
_CUES: dict[Cue, Pattern] = {
    "asks": Pattern(
        "[吗么呢嘛?]$|[^好要]不$|能不能|可不可以|是不是|是否|如何|怎样|(?<![不没])(?:什么|啥)(?![都也])|(?<![不没])(?:怎么|咋)(?![都也付买拍下])|哪(?!怕|哪)"
        "|多久|几天|多少|什么时候|啥时候|谁(?!知|想到)|[^,。 想我那了后觉得]还是(?!不|太|有)"
    ),
    "assents": Pattern(
        "(?i)^(?:[好是对行嗯]的?|可以|没问题|确[认定](?:下单|修改|取消|提交|申请|删除)?|提交|ok|,)++[吧了]?$"
    ),
    # Of an order, 取消 and 不要了 ask for a change rather than call one off.
    "leaves_it": Pattern(
        "^(?:算了|那|还是|我|先?[不别](?:用?(?:退货?|换货?|改|取消)|用)?了|不用|再想想|[, 吧])++"
        "(?<![那我是])$"
    ),
    "second_thoughts": Pattern(
        "^(?:算了|那|还是|我|[先都]?不想?[要买]了?|先不了|取消|再想想|[, 吧])++(?<![那我是])$"
    ),
    "swaps": Pattern(f"^[换改][成为](?:[0-9A-Za-z]{{1,5}}号?色?|.{{1,3}}色|{COUNT})$"),
    "counts": Pattern(COUNT),
    "recounts": Pattern(
        f"^(?:数量)?(?:[换改][成为]?|[只就]?[要买]|{_ON_TOP})?{COUNT}(?:就?[行好够]了?|吧)?$"
    ),
    "buys": _BUYS,
    "into_cart": Pattern("购物车|加购"),
    "on_top": Pattern(_ON_TOP),
    "checks_out": Pattern("^(?:我要|去|那就|就)?(?:下单|结账|买单|都要了?|就?买?这些)[吧了]?$"),
    "changes": Pattern("改|换[成为]"),
    "wants_choosing": Pattern("哪|[选挑](?![0-9A-Za-z]|.{1,4}[买来要])"),
    "shops": Pattern("推荐|看看|想买|有没有"),
    "has_the_goods": Pattern("[退换]货|退换|寄回|售后"),
    "of_her_own": Pattern("[给帮]我|我(?:的|那|[买拍订收])|[买拍订]的|收到"),
    "of_address": Pattern("地址|收[件货]人"),
    "of_sending_back": Pattern("[退换]货.{0,6}(?:寄|地址|快递|运费)|[寄退邮]回去|寄[到去]?[哪那]"),
    "requests": Pattern(
        f"[能可].{{0,3}}[给帮]我[下买来拿拍]|(?:[给帮]我[买来拿拍]|拿){COUNT}.*(?:好|行|可以)[吗不]?\\??$"
    ),
    "as_well": Pattern("也"),
}
_SWAP = Pattern("[换改][成为](.{1,12})")
_TIMES = Pattern("(?<=[0-9][cnw]?)x(?=[1-9一两二三四五])", needs="x")
_SIZE = Pattern(r"(?ai)(?<![0-9.])[0-9.]{1,8}+(?:ml|g)\b")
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
_SEND_IT_TO = Pattern("[,;。 ]++(?=[寄送发]到|寄给|(?:收货)?地址|收[件货]人)")
_PART_OF_AN_ADDRESS = Pattern("[0-9].*[0-9]|收[件货]|姓名|名字|电话|手机|门牌|房间|楼|单元|[栋幢室省市区县]")
_REFUNDS = Pattern("^(?!.*换).*(?:退|无理由|钱)")
_ONLY_UNWANTED = Pattern(
    "^(?!.*(?:[退换消撤关废销砍弃拦]|(?<![这那订的一本整下])单|[发寄]货?了|[不别][发寄])).*不(?:想?[要买]|需要)了",
    needs="不",
)
# A write is never asked for by tone alone: 还不发货 cancels nothing.
_SAID_WITH: dict[Errand, Pattern] = {
    "cancel": Pattern(
        "[消撤废销关删砍弃拦]|退|[终中停]止|不[想用必]?[要买等]了?|(?:[别甭莫勿]|不[要用必]).{0,3}[发寄]"
    ),
    "return": Pattern("退|售后|无理由|[寄收拿]回|还给|奉还"),
    "exchange": Pattern("[换调]|[补重].{0,3}[发寄]|[新好]的"),
    "move": Pattern(
        "[改换变调转加补错漏搬旧新另切岔拐]|更正|重[填选写]|不对|不是|不行|有误|有问题|[填写选]成"
        "|别的?[地处]|[不别].{0,3}[寄送发住用在要]"
        "|[寄送发派投](?!这[儿里]?就|[这那]个地址|我看)[^,。 ]"
        "|以前|默认|没[写人]|少[写了]|[号人]是|是[0-9一二三四五]"
    ),
    "received": Pattern(
        "确[认定]|已|刚|[收签拿取领到来达接].{0,5}(?<!就好|回去)[了啦咯喽嘞]|到[手位家]|到的|[回出]来|收[悉讫妥]|完毕|get|received"
    ),
    "forget": Pattern(
        "^(?=.*(?:[肤皮肌记存]|偏好|喜[好欢]|档案|画像|习惯|资料|信息|标签|了解)).*"
        "(?:(?<!我)忘|[删清抹擦除销消撤废丢]|重置|reset|恢复|还原|格式化|失忆|[去关]掉|关闭|不要了"
        "|(?:[别不]|停止|取消).{0,8}[记存留])"
    ),
    "called_off": Pattern("[退消撤换改关留废销]|确认|[正照][常旧]|继续|还是?要|地址"),
}
_ALIKE: tuple[tuple[Errand, ...], ...] = (UNDOING, ("called_off", "mused"))
_REPORTS: tuple[Errand, ...] = ("status", "paid", "received")
_OF_NO_ORDER: tuple[Errand, ...] = ("none", "mused", "forget", "more", "fewer", "recount", "buy")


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


class Trade:
    """Each part is read when it is first asked for: a message needs few of them."""

    def __init__(self, typed: str, message: Message, context: Context, lexicon: Lexicon) -> None:
        self._message, self._context, self._lexicon = message, context, lexicon
        self._full = without_slips(unicodedata.normalize("NFKC", typed)[: len(typed) * 2].strip(" 。.!~"))
        # A title's 3支装 is no count, but only its words can tell which of her own goods it is.
        self.bare = message.text.strip(" 。.!~") if message.named else self._full
        """Without closing punctuation: perhaps a shade's name, or the end of an order's number."""
        self._spoken = in_mandarin(self.bare[:MAX_CHARACTERS])
        self._number = order_number(message)
        said, self._where_to = _apart(self._full, self._number, lexicon)
        self._said = self._mended(lexicon.expand_aliases(_TIMES.sub(" x", normalise(said))))

    def _mended(self, text: str) -> str:
        text = in_mandarin(text[:MAX_CHARACTERS])
        return respell(text, tokenise(text, self._lexicon))

    def says(self, *cues: Cue) -> bool:
        return any(_CUES[cue].search(self._spoken) for cue in cues)

    @cached_property
    def command(self) -> Command | None:
        text = self._message.text.strip(" 。.!~")
        if command := next((command for command, words in _COMMANDS.items() if words.fullmatch(text)), None):
            return command
        if self.hearing.errand != "forget" or not _SAID_WITH["forget"].search(self._masked):
            return None
        # 能清除黑头的，我肤质偏油.
        forgets = self.hearing.is_clearly("forget") or not self._message.has(
            "category", "benefits", "trouble"
        )
        return "forget_my_skin" if forgets and not self.may_not_mean("erase") else None

    @cached_property
    def pick(self) -> Pointer:
        """The message taken for a choice among goods, whatever it would be taken for on its own."""
        return pointer_of(self._message, "buy")

    @property
    def swap_to(self) -> str:
        return swap[1] if (swap := _SWAP.fullmatch(self.bare)) else ""

    @property
    def sizes(self) -> str:
        return " ".join(size[0] for size in _SIZE.all(self.bare))

    @property
    def spotted(self) -> Sequence[Spot]:
        """The shop's products that she may be naming."""
        return list(self._spots.values())

    @cached_property
    def goods(self) -> Wording:
        return read_wording(self._said, self._titles)

    @cached_property
    def order(self) -> Reference:
        return read_reference(self._said, self._number, self._titles, self._lexicon)

    @cached_property
    def hearing(self) -> Hearing:
        return hear(self._masked)

    @cached_property
    def errand(self) -> Errand | None:
        """What she wants of an order."""
        errand, words = self.hearing.errand, self.order.goods
        if errand in (*UNDOING, "none", "fewer", "recount", "buy") and _ONLY_UNWANTED.search(self._masked):
            return "unwanted"
        is_faint = errand == "called_off" and not self.hearing.is_clearly("called_off", "mused")
        is_unsettled = (errand == "mused" and words.has(*GOING)) or (is_faint and words.overall.fate in GOING)
        # A musing is shown the order, since `is_in_doubt` holds back the write.
        if self._tells_goods_apart or is_unsettled:
            return self.hearing.likeliest(*UNDOING)
        # A button that she no longer wants must stop working, whatever else she says.
        if errand in ("none", "mused", "status") and words.overall.denies:
            return "called_off"
        # In 已签收，请开发票 the order is only the occasion.
        topics = {sign.topic for sign in self._message.signs if sign.name == "faq"}
        asks_more = not topics.isdisjoint(("invoice", "gifts", "offers"))
        is_occasion = errand in _REPORTS and (asks_more or (errand == "received" and self.says("shops")))
        is_said = errand not in _SAID_WITH or _SAID_WITH[errand].search(self._masked)
        return errand if is_said and not (is_occasion or errand in _OF_NO_ORDER) else None

    @property
    def is_clear(self) -> bool:
        """Whether `errand` may overrule what the message was taken for."""
        heard = self.hearing.errand
        is_by_rule = self.errand not in (heard, None)
        alike = next((group for group in _ALIKE if heard in group), (heard,))
        return is_by_rule or self.hearing.is_clearly(*alike)

    @cached_property
    def _tells_goods_apart(self) -> bool:
        """口红退，粉底液不退 calls nothing off: each verb is said of its own goods."""
        if self.hearing.errand != "called_off" or self._masked.count(GOODS) < 2:
            return False
        words = self.order.goods
        return words.has("keep") and words.has(*GOING)

    def may_not_mean(self, write: Write) -> bool:
        if write == "buy" and self.hearing.is_clearly("mused", "called_off"):
            return True
        may_deny = write == "move" and self.hearing.is_clearly("move") and not self.delivery.is_likely
        return is_unmeant(without_clues(self._untitled), write, self._lexicon, may_deny=may_deny)

    @property
    def buys(self) -> bool:
        """Whatever her verb for it: 冲了, 整两瓶."""
        return self.hearing.is_clearly("buy", "recount") and GOODS in self._masked

    @property
    def way_back(self) -> Literal["return", "exchange"] | None:
        """Where her verbs do not settle it: 调一个, 退回去发个新的."""
        if self.hearing.is_clearly("exchange") or (self.errand == "exchange" and "退" not in self._masked):
            return "exchange"
        return "return" if self.hearing.is_clearly("return") and _REFUNDS.search(self._masked) else None

    @cached_property
    def step(self) -> Said | None:
        return step_heard(self.goods, self.hearing)

    def is_in_doubt(self, words: Wording, spans: Sequence[Span], write: Write | None) -> bool:
        """Of a `write` to an order, or of a lesser request. `spans` are where `words` name its goods."""
        if not write:
            return is_mused(words, spans)
        # She may only be saying which order. Otherwise 收到个空盒 complains, and asks for no return yet.
        only_picks = self._context.trading == "order" or self.order.is_specific
        if write == "undo":
            is_heard = only_picks or self.errand in UNDOING or words.has(*GOING)
            return not is_heard or is_in_doubt(words, spans, self._lexicon)
        # A new address or a receipt takes nothing back, and 别寄 or 换 are then no verbs of goods.
        errand: Errand = "move" if write == "move" else "received"
        is_clear = self.hearing.is_clearly(errand)
        is_left_open = is_mused(words, spans, is_clear=is_clear) or self.may_not_mean(write)
        if is_left_open or self.hearing.disputes(errand):
            return True
        if write == "receive":
            return is_receipt_in_doubt(words, spans, is_clear=is_clear)
        is_heard = only_picks or self.errand == "move" or self.may_give_address
        return not is_heard or is_move_in_doubt(self._untitled)

    @property
    def only_cites_address(self) -> bool:
        """别寄到…, 上次寄到…, 发票寄到…: the words that lead up to it send no goods there."""
        leads = [found for found in _WHERE_TO.all(self._full) if found[0][-1] in "到给去往寄"]
        lead = normalise(self._full[: leads[-1].end()]) if leads else ""
        return bool(lead and (_OF_ANOTHER_PARCEL.search(lead) or is_unmeant(lead, "move", self._lexicon)))

    @property
    def may_give_address(self) -> bool:
        """Otherwise `delivery` holds nothing of use, unless she was asked for one."""
        return bool(_PART_OF_AN_ADDRESS.search(self._where_to)) or looks_like_address(self._where_to)

    @cached_property
    def delivery(self) -> Delivery:
        return _delivery(self._where_to, self._context, self._lexicon)

    @cached_property
    def _spots(self) -> Mapping[str, Spot]:
        message, spot_names = self._message, self._context.spot_names
        if message.named or not spot_names:
            return message.named
        return {message.text[spot.start : spot.end]: spot for spot in spot_names(message)}

    @cached_property
    def _untitled(self) -> str:
        text = self._mended(normalise(self._full))
        for name in self._titles:
            text = text.replace(name, BLANK)
        return text

    @cached_property
    def _masked(self) -> str:
        """With `GOODS` for each name, kind, brand and clue to an order."""
        text = with_goods_masked(self._message, () if self._message.named else self.spotted)
        return without_clues(text.replace(self._number.lower(), GOODS) if self._number else text, GOODS)

    @property
    def _titles(self) -> Titles:
        return {name: spot.ids for name, spot in self._spots.items() if spot.is_certain}


def _apart(text: str, number: str, lexicon: Lexicon) -> tuple[str, str]:
    """What is said of goods and orders, and what may be an address. The 1号 of a street is no shade."""
    if looks_like_address(text):
        text = _REDIRECTION.sub("寄到", _REFUSED_PLACE.sub("", text))
    is_likely, new_part = looks_like_address(text.upper().replace(number, "")), _NEW_PART.search(text)
    marker = _WHERE_TO.search(text) if is_likely or new_part else None
    if not (new_part or (is_likely and (marker or phones_in(text) or _CUES["changes"].search(text)))):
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
    is_of_goods = names_goods and not (_BUYS.search(lead) or phones_in(lead))
    return lead + trailing, text[marker.start() :].removeprefix("的") if is_of_goods else text


def _delivery(text: str, context: Context, lexicon: Lexicon) -> Delivery:
    order_no, pick = "", None
    if found := _ORDER_NO.search(text):
        order_no, text = found[1], text.replace(found[0], " ")
    elif cut := _SEND_IT_TO.search(text):
        lead = parse(text[: cut.start()], Context(), lexicon)
        is_buying = choose_intent(lead, gather_needs(lead.tokens, Context()), Context()).intent == "buy"
        if is_buying and not _CUES["asks"].search(lead.text):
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
