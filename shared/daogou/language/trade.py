"""Her words about buying, her cart, a delivery or a return. The open question decides their effect."""

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

from daogou.language.cues import CUES, Cue
from daogou.language.delivery import (
    Delivery,
    address_apart,
    may_be_an_address,
    only_cites_address,
    read_delivery,
)
from daogou.language.doubts.baskets import step_heard
from daogou.language.doubts.evidence import is_mused
from daogou.language.doubts.undoing import is_in_doubt
from daogou.language.doubts.writes import (
    Write,
    ends_with_one_more,
    is_move_in_doubt,
    is_receipt_in_doubt,
    is_unmeant,
    without_asides,
)
from daogou.language.errands import GOODS, UNDOING, Errand, Hearing, hear, is_said, with_goods_masked
from daogou.language.goods import BLANK, GOING, Said, Span, Titles, Wording
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon
from daogou.language.orders import Reference, read_reference, without_clues
from daogou.language.parser.dialects import in_mandarin
from daogou.language.parser.message import MAX_CHARACTERS, Message, Spot
from daogou.language.parser.tokens import tokenise
from daogou.language.parser.typos import respell, without_slips
from daogou.language.patterns import Pattern
from daogou.language.pointers import order_number, pointer_of
from daogou.language.reading import Context, Pointer
from daogou.language.verbs import read_wording

Command = Literal["show_cart", "empty_cart", "check_out", "show_profile", "forget_my_skin"]
_COMMANDS: dict[Command, Pattern] = {
    "show_cart": Pattern("(?:看看?|看一?下|查看|打开)?(?:我的)?购物车(?:里?有(?:什么|啥))?"),
    "empty_cart": Pattern("(?:帮我)?(?:清空(?:我的)?购物车|把?购物车清空)"),
    "check_out": Pattern("(?:我要|去)?结算(?:购物车)?"),
    "show_profile": Pattern(
        "(?:看看?|看一?下|查看|打开)?(?:我的)?肤质档案|你记[住得]了?我的?(?:什么|肤质).{0,3}"
    ),
}
_SWAP = Pattern("[换改][成为](.{1,12})")
_TIMES = Pattern("(?<=[0-9][cnw]?)x(?=[1-9一两二三四五])", needs="x")
_SIZE = Pattern(r"(?ai)(?<![0-9.])[0-9.]{1,8}+(?:ml|g)\b")
_REFUNDS = Pattern("^(?!.*换).*(?:退|无理由|钱)")
_ONLY_UNWANTED = Pattern(
    "^(?!.*(?:[退换消撤关废销砍弃拦]|(?<![这那订的一本整下])单|[发寄]货?了|[不别][发寄])).*不(?:想?[要买]|需要)了",
    needs="不",
)
_ALIKE: tuple[tuple[Errand, ...], ...] = (UNDOING, ("called_off", "mused"))
_REPORTS: tuple[Errand, ...] = ("status", "paid", "received")
_OF_NO_ORDER: tuple[Errand, ...] = ("none", "mused", "forget", "more", "fewer", "recount", "buy")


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
        said, self._where_to = address_apart(self._full, self._number, lexicon)
        self._said = without_asides(self._mended(lexicon.expand_aliases(_TIMES.sub(" x", normalise(said)))))

    def _mended(self, text: str) -> str:
        text = in_mandarin(text[:MAX_CHARACTERS])
        return respell(text, tokenise(text, self._lexicon))

    def says(self, *cues: Cue) -> bool:
        return any(CUES[cue].search(self._spoken) for cue in cues)

    @cached_property
    def command(self) -> Command | None:
        text = self._message.text.strip(" 。.!~")
        if command := next((command for command, words in _COMMANDS.items() if words.fullmatch(text)), None):
            return command
        if self.hearing.errand != "forget" or not is_said("forget", self._masked):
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
        return (
            errand if is_said(errand, self._masked) and not (is_occasion or errand in _OF_NO_ORDER) else None
        )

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
        is_story = ends_with_one_more(self._untitled) and self.hearing.errand == "mused"
        if write == "buy" and self.hearing.is_clearly("mused", "called_off") and not is_story:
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
        return not is_heard or self.only_speaks_of_a_move

    @property
    def only_speaks_of_a_move(self) -> bool:
        is_faint = self.errand == "move" and not self.hearing.is_clearly("move")
        is_borne_out = self.may_give_address or self.order.is_specific or self.order.names_a_kind
        return (is_faint and not is_borne_out) or is_move_in_doubt(self._untitled)

    @property
    def only_cites_address(self) -> bool:
        return only_cites_address(self._full, self._lexicon)

    @property
    def may_give_address(self) -> bool:
        """Otherwise `delivery` holds nothing of use, unless she was asked for one."""
        return may_be_an_address(self._where_to)

    @cached_property
    def delivery(self) -> Delivery:
        return read_delivery(self._where_to, self._context, self._lexicon)

    @cached_property
    def _spots(self) -> Mapping[str, Spot]:
        message, spot_names = self._message, self._context.spot_names
        if message.named or not spot_names:
            return message.named
        return {message.text[spot.start : spot.end]: spot for spot in spot_names(message)}

    @cached_property
    def _untitled(self) -> str:
        text = without_asides(self._mended(normalise(self._full)))
        for name in self._titles:
            text = text.replace(name, BLANK)
        return text

    @cached_property
    def _masked(self) -> str:
        """With `GOODS` for each name, kind, brand and clue to an order."""
        text = without_asides(with_goods_masked(self._message, () if self._message.named else self.spotted))
        return without_clues(text.replace(self._number.lower(), GOODS) if self._number else text, GOODS)

    @property
    def _titles(self) -> Titles:
        return {name: spot.ids for name, spot in self._spots.items() if spot.is_certain}
