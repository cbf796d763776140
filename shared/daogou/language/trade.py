"""Her words about buying, her cart, a delivery or a return. The open question decides their effect."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Literal

from daogou.language.counts import leaves_count_open, step_heard, without_asides
from daogou.language.cues import CUES, Cue
from daogou.language.delivery import (
    Delivery,
    address_apart,
    is_of_another_parcel,
    leads_to_address,
    may_be_an_address,
    read_delivery,
    with_address_masked,
)
from daogou.language.errands import GOODS, UNDOING, Errand, Hearing, hear, with_goods_masked
from daogou.language.goods import GOING, Said, Titles, Wording, number_in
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
from daogou.language.writes import Write, is_asked_for, is_said, masked, may_be_asked_for

Command = Literal["show_cart", "empty_cart", "check_out", "show_profile", "forget_my_skin"]
_COMMANDS: dict[Command, Pattern] = {
    "show_cart": Pattern(
        "(?:看看?|看一?下|查看|打开)?(?:我的)?购物车(?:里?有(?:什么|啥))?|(?:现在)?(?:购物)?车里一?共多少钱?"
    ),
    "empty_cart": Pattern("(?:帮我)?(?:清空(?:我的)?购物车|把?购物车清空)"),
    "check_out": Pattern("(?:我要|去)?结算(?:购物车)?"),
    "show_profile": Pattern(
        "(?:看看?|看一?下|查看|打开)?(?:我的)?肤质档案|你记[住得]了?我的?(?:什么|肤质).{0,3}"
    ),
}
_CARDS = Pattern("这([俩仨两三四])|([俩仨两三四五])[个款样件]?[都全]", needs="这都全")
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
        # In doubt she is shown the button, but not for 能清除黑头的，我肤质偏油.
        is_of_goods = self._message.has("category", "benefits", "trouble")
        forgets = self.hearing.is_clearly("forget") or not (is_of_goods or self.may_not_mean("erase"))
        return "forget_my_skin" if forgets else None

    @cached_property
    def pick(self) -> Pointer:
        """The message taken for a choice among goods, whatever it would be taken for on its own."""
        return pointer_of(self._message, "buy")

    @property
    def swap_to(self) -> str:
        return swap[1] if (swap := _SWAP.fullmatch(self.bare)) else ""

    @property
    def cards_counted(self) -> int | None:
        """The 2 of 这俩 and of 两个都要."""
        counted = _CARDS.search(self._said)
        return number_in(counted[1] or counted[2]) if counted else None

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
        is_mused = errand == "mused" and words.has(*GOING) and not self.says("of_address")
        is_unsettled = is_mused or (is_faint and words.overall.fate in GOING)
        # A musing is shown the order, since `may_not_mean` holds back the write.
        if self._tells_goods_apart or is_unsettled:
            return self.hearing.likeliest(*UNDOING)
        # A button that she no longer wants must stop working, whatever else she says.
        if errand in ("none", "mused", "status") and words.overall.denies:
            return "called_off"
        # In 已签收，请开发票 the order is only the occasion.
        topics = {sign.topic for sign in self._message.signs if sign.name == "faq"}
        asks_more = not topics.isdisjoint(("invoice", "gifts", "offers"))
        is_occasion = errand in _REPORTS and (asks_more or (errand == "received" and self.says("shops")))
        is_plain = is_said(errand, self._masked) or (
            errand != "called_off" and self.hearing.is_clearly(errand)
        )
        return errand if is_plain and not (is_occasion or errand in _OF_NO_ORDER) else None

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

    def may_not_mean(self, write: Write, names: Iterable[str] = ()) -> bool:
        """Then it is not begun. `names` are words for goods that only the resolver knows as such."""
        text, names = self._mended(normalise(self._full)), (*names, *self._spots, self._number.lower())
        if write == "move" and self.may_give_address and self.delivery.is_given:
            said = masked(without_clues(with_address_masked(text), GOODS), names, self._lexicon)
            return bool(leads_to_address(text)) and not may_be_asked_for(write, said)
        said = masked(without_clues(text, GOODS), names, self._lexicon)
        # A line of her cart is goods, by whatever position she calls it.
        hearing = hear(said) if write == "edit" and self._message.has("position") else self.hearing
        return leaves_count_open(self._said) or not is_asked_for(write, said, hearing)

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
        return None if self.may_not_mean("edit") else step_heard(self.goods, self.hearing)

    @property
    def only_cites_address(self) -> bool:
        """别寄到…, 上次寄到…, 发票寄到…: the words that lead up to it send no goods there."""
        lead = leads_to_address(self._full)
        return bool(lead) and (is_of_another_parcel(lead) or self.may_not_mean("move"))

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
    def _masked(self) -> str:
        """With `GOODS` for each name, kind, brand and clue to an order."""
        text = without_asides(with_goods_masked(self._message, () if self._message.named else self.spotted))
        return without_clues(text.replace(self._number.lower(), GOODS) if self._number else text, GOODS)

    @property
    def _titles(self) -> Titles:
        return {name: spot.ids for name, spot in self._spots.items() if spot.is_certain}
