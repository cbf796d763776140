"""An order, whether this shop keeps it or its own mall does."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any, Literal

from daogou import clock
from daogou.catalog.products import sku_key
from daogou.errors import NotFound
from daogou.outbox.letters import Letter

State = Literal["placing", "failed", "unpaid", "paid", "shipped", "received", "cancelled"]
"""Nobody is shown an order that is `placing` (taking its stock) or `failed` (found none)."""
ReturnKind = Literal["return", "exchange"]

NOT_PLACED = "这一单没有下成，请重新下单。"
EXTRA_GONE = "优惠券或赠品刚刚没有了，没有下单。"
# She may have begun to pay in the last second.
_PAYING_GRACE_MS = 5 * clock.MINUTE_MS


@dataclass(frozen=True, slots=True)
class Address:
    name: str
    phone: str
    region: str
    detail: str

    @property
    def place(self) -> str:
        return f"{self.region} {self.detail}".strip()

    def __str__(self) -> str:
        return f"{self.name} {self.phone} {self.place}"


@dataclass(slots=True)
class _Stored:
    unknown: dict[str, object] = field(default_factory=dict, kw_only=True)
    """Fields that another release wrote, which are written back as they were."""


@dataclass(slots=True)
class Line(_Stored):
    product_id: str
    sku_id: str
    name: str
    sku_name: str
    price_fen: int
    quantity: int
    image: str = ""
    category: str = ""
    color: str = ""
    supply: int | None = None
    """The SKU's `quantity` when she ordered; None if its stock is untracked."""
    returned: int = 0
    """Units refunded, or awaiting the shop's decision on a return or exchange."""
    gift: bool = False

    @property
    def key(self) -> str:
        return sku_key(self.product_id, self.sku_id)


@dataclass(slots=True)
class Move(_Stored):
    """What the order adds to one SKU's ledger. It is stored with the change that causes it, then applied."""

    sku: str
    taken: int = 0
    shipped: int = 0
    supply: int | None = None
    """The SKU's `quantity`, for a move that may sell it out."""
    generation: int = 0
    """The ledger's, as last seen. The move does not apply to a later one, which may have forgotten it."""
    done: bool = False
    counts: dict[str, int] = field(default_factory=dict)
    """What it adds to the ledger's other counts. If it has any, `supply` limits those (see `benefits`)."""


@dataclass(slots=True)
class Benefit(_Stored):
    """What one offer gave the order, or what staff took off it. It never changes."""

    kind: str
    label: str
    shares: list[list[int]]
    """Pairs of a line's index and fen, for each line that it covers."""
    offer_id: str = ""
    terms: dict[str, Any] = field(default_factory=dict)
    """The offer as it stood."""
    gift_line: int | None = None

    @property
    def off_fen(self) -> int:
        """What it takes off the lines' prices, in which a timed price already is."""
        return 0 if self.kind == "timed_price" else sum(fen for _, fen in self.shares)


@dataclass(slots=True)
class Return(_Stored):
    id: str
    kind: ReturnKind
    items: list[list[int]]
    """Pairs of a line's index and a quantity."""
    reason: str
    state: Literal["requested", "approved", "refused"] = "requested"
    note: str = ""
    restock: bool = False
    refund_fen: int | None = None
    """Fixed on approval."""
    carrier: str = ""
    waybill_no: str = ""
    """Of the parcel that she sent back."""


@dataclass(slots=True)
class Refund(_Stored):
    id: str
    amount_fen: int
    manual: bool
    """Staff must pay it back themselves."""
    done: bool = False
    done_ms: int = 0
    sent_ms: int = 0
    """When it was last submitted to WeChat Pay."""

    @property
    def awaits_wechat(self) -> bool:
        return not (self.done or self.manual)

    @property
    def awaits_staff(self) -> bool:
        return self.manual and not self.done


@dataclass(slots=True)
class Invoice(_Stored):
    title: str
    tax_no: str
    email: str
    remark: str
    issued_fen: int = 0
    """0 until staff have issued it."""
    note: str = ""


@dataclass(slots=True)
class Order(_Stored):
    no: str
    owner: str
    state: State
    lines: list[Line]
    address: Address | None
    total_fen: int
    placed_ms: int
    shipping_fen: int = 0
    online: bool = False
    """Paid through WeChat Pay, rather than confirmed by staff."""
    pay_by_ms: int = 0
    payment_open: bool = False
    """WeChat Pay may take money for it, or have taken some that is not yet recorded."""
    paid_fen: int = 0
    paid_ms: int = 0
    """By WeChat Pay's clock, or when staff confirmed it. Earlier releases left it 0."""
    transaction_id: str = ""
    carrier: str = ""
    waybill_no: str = ""
    uploads: int = 0
    """How many of its waybills WeChat has counted. Once it has one, receipt is confirmed there."""
    unreported: bool = False
    """WeChat has yet to acknowledge its present waybill."""
    received_ms: int = 0
    """While it is `shipped`, when it will count as received if she says nothing."""
    returns: list[Return] = field(default_factory=list)
    refunds: list[Refund] = field(default_factory=list)
    events: list[dict[str, str]] = field(default_factory=list)
    """Each has `at` and `text`; oldest first."""
    keys: list[str] = field(default_factory=list)
    """The idempotency keys of the writes applied, starting with the one that placed it."""
    from_cart: bool = False
    """Its goods are still to be taken out of her cart."""
    moves: list[Move] = field(default_factory=list)
    benefits: list[Benefit] = field(default_factory=list)
    shipping_refunded: bool = False
    prices_due: bool = False
    """What she paid for each unit is still to be noted."""
    revision: int = 0
    """Of the catalog that it was placed from."""
    most_orders: int = 0
    most_units: int = 0
    """What her unpaid orders could hold at that revision."""
    shopper_note: str = ""
    invoice: Invoice | None = None
    announced: bool = False
    """The shop sent notices when it was placed. Other orders post none, and so cost no more writes."""
    failure: str = ""
    version: int = 0
    stale: bool = False
    """The mall did not answer, and this is what it last said."""
    letters: list[str] = field(default_factory=list)
    """The ids of what it has posted to the outbox."""
    outgoing: list[Letter] = field(default_factory=list)
    """To be posted with the change being made. It is never stored."""

    @property
    def moving(self) -> bool:
        return not all(move.done for move in self.moves)

    @property
    def shown(self) -> bool:
        return self.state not in ("placing", "failed")

    @property
    def is_unshipped(self) -> bool:
        return self.state in ("unpaid", "paid")

    @property
    def units(self) -> int:
        return sum(line.quantity for line in self.lines if not line.gift)

    @property
    def goods_fen(self) -> int:
        """At the lines' prices, before what offers took off."""
        return sum(line.price_fen * line.quantity for line in self.lines)

    @property
    def is_undone(self) -> bool:
        """Nothing that she bought stays with her."""
        returned = self.sent_back("approved")
        all_back = all(line.gift or returned[at] >= line.quantity for at, line in enumerate(self.lines))
        return self.state in ("failed", "cancelled") or all_back

    @property
    def lapsed(self) -> bool:
        """Its time to pay is up, and no payment can be on its way."""
        return clock.now_ms() >= self.pay_by_ms and not self.payment_open

    @property
    def awaits_payment(self) -> bool:
        return self.state in ("placing", "unpaid") and not self.lapsed

    @property
    def refundable_fen(self) -> int:
        return self.paid_fen - sum(refund.amount_fen for refund in self.refunds)

    @property
    def late_ms(self) -> int:
        """A payment made at this time or after is too late, whenever it is heard of."""
        return self.pay_by_ms + _PAYING_GRACE_MS

    @property
    def awaits_wechat(self) -> bool:
        """Only the pay function, which holds the keys, can move it on."""
        return self.payment_open or any(refund.awaits_wechat for refund in self.refunds)

    @property
    def awaits_decision(self) -> bool:
        """On a return or an exchange."""
        return any(request.state == "requested" for request in self.returns)

    def paid_for(self, line: int) -> int:
        shares = (fen for each in self.benefits if each.off_fen for at, fen in each.shares if at == line)
        return self.lines[line].price_fen * self.lines[line].quantity - sum(shares)

    def sent_back(self, *states: str, before: Return | None = None) -> Counter[int]:
        """Units by line, in the requests for a refund that are in these states."""
        requests = self.returns[: self.returns.index(before)] if before else self.returns
        counted = (each for each in requests if each.kind == "return" and each.state in states)
        return sum((units_by_line(each.items) for each in counted), Counter())

    def refund_for(self, items: list[list[int]], earlier: Counter[int] | None = None) -> int:
        """These units' share of what she paid. The shares of a line's units, in any order, sum to all of it.

        `earlier` are the units that go back first; by default, all that she has asked to return.
        """
        gone = self.sent_back("requested", "approved") if earlier is None else earlier

        def paid_for_first(units: int, line: int) -> int:
            return self.paid_for(line) * units // self.lines[line].quantity

        return sum(paid_for_first(gone[at] + units, at) - paid_for_first(gone[at], at) for at, units in items)

    def refund_of(self, request: Return) -> int:
        """What it was refunded, or would be if those before it were approved first."""
        if request.kind != "return" or request.state == "refused":
            return 0
        earlier = self.sent_back("approved") + self.sent_back("requested", before=request)
        return self.refund_for(request.items, earlier) if request.refund_fen is None else request.refund_fen

    def move(
        self,
        sku: str,
        *,
        taken: int = 0,
        shipped: int = 0,
        supply: int | None = None,
        counts: dict[str, int] | None = None,
    ) -> None:
        generation = max((move.generation for move in self.moves if move.sku == sku), default=0)
        self.moves.append(Move(sku, taken, shipped, supply, generation, counts=counts or {}))

    def log(self, text: str) -> None:
        self.events.append({"at": minute_text(clock.now_ms()), "text": text})


def units_by_line(items: list[list[int]]) -> Counter[int]:
    return Counter({item[0]: item[1] for item in items})


def minute_text(at_ms: int) -> str:
    return clock.beijing(at_ms, "%Y-%m-%d %H:%M")


def no_such_order() -> NotFound:
    """The one answer both for an order that does not exist and for another shopper's."""
    return NotFound("没有找到这个订单，请核对单号，或从您的订单里选。")
