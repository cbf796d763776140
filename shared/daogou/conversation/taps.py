"""Everything that a button can do. A tap is also how the rules, or a model, call a skill."""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import Self

from daogou.conversation.fields import MOST_UNITS, Id, OrderNo, Quantity, StatedSlots, Text, WithdrawnSlots
from daogou.inputs import FilledLine, Input, OneLine
from daogou.language.lexicon.vocabulary import Aspect, Intent, Subject
from daogou.language.personal.address import LONGEST_DRAFT, AddressFields, AnyAddress

MOST_COMPARED, MOST_REFUSED = 4, 30
_MOST_LINES = 40
ReturnKind = Literal["return", "exchange"]


class Tap(Input):
    do: str

    def wire(self) -> dict[str, object]:
        return {"do": self.do, **self.model_dump(mode="json", exclude_defaults=True)}

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Need(Tap):
    """States or withdraws needs, then searches. With neither, it skips the question."""

    do: Literal["need"] = "need"
    set: StatedSlots = Field(default_factory=dict)
    drop: WithdrawnSlots = Field(default_factory=dict)
    fresh: bool = False
    """Starts a new search, keeping only what describes her."""
    guided: bool = False
    """She is tapping through questions, so products may wait for another answer."""


class Say(Tap):
    """Words on a button, read by the lexicon alone."""

    do: Literal["say"] = "say"
    text: Text
    intent: Intent | None = None
    """What she picked when the guide asked what these words meant."""


class Plain(Tap):
    """A skill that takes no arguments."""

    do: Literal[
        "open_shop", "resume", "start_over", "small_talk", "decline", "ask_meaning", "answer_faq",
        "give_advice", "check_pairing", "show_profile", "delete_my_data", "show_cart",
        "empty_cart", "drop_purchase", "list_orders",
        "tell_staff", "leave_staff", "ask_which_line", "forget_my_skin",
        "buy_routine", "buy_again", "recall_purchase", "pick_one", "compare_with_original",
    ]  # fmt: skip


class Search(Tap):
    do: Literal["search_products"] = "search_products"
    page: Literal["first", "guided", "next", "cheaper", "dearer", "without", "same"] = "first"


class ShowShelf(Tap):
    """A page of the shelf: by category, in the order that she picks, and perhaps searched."""

    do: Literal["show_shelf"] = "show_shelf"
    category: str = Field("", max_length=30)
    order: Literal["usual", "sales", "new", "cheapest", "dearest"] = "usual"
    query: OneLine = Field("", max_length=60)
    offset: int = Field(0, strict=True, ge=0, le=100_000)


class Detail(Tap):
    do: Literal["get_product_detail"] = "get_product_detail"
    product_id: Id | None = None
    topic: Literal["", Aspect] = ""
    subjects: list[Subject] = Field(default_factory=list, max_length=3)
    """What else she asks of it, answered with what holds for its kind."""
    about: StatedSlots = Field(default_factory=dict)
    option: str = Field("", max_length=60)
    """The shade or size that she asks about, in her own words."""
    beside: list[Id] = Field(default_factory=list, max_length=30)
    """Actives that she would use it with."""


class Explain(Tap):
    """Why a product was recommended to her."""

    do: Literal["explain_pick"] = "explain_pick"
    product_id: Id | None = None


class FindAlike(Tap):
    """The nearest products to this one."""

    do: Literal["find_alike"] = "find_alike"
    product_id: Id | None = None


class BuildRoutine(Tap):
    """Picks a basic routine for her needs, or changes one step of the last."""

    do: Literal["build_routine"] = "build_routine"
    swap: str = Field("", max_length=60)
    drop: str = Field("", max_length=60)
    total: int | None = Field(None, strict=True, ge=1, le=1_000_000)
    """A new budget for all of it, in yuan."""


class Watch(Tap):
    """Asks to be told when something is back in stock, or takes that back."""

    do: Literal["watch_stock"] = "watch_stock"
    product_id: Id | None = None
    sku_id: Id | None = None
    cancel: bool = False


class Compare(Tap):
    do: Literal["compare_products"] = "compare_products"
    product_ids: Annotated[list[Id], Field(min_length=2, max_length=MOST_COMPARED)] | None = None


class PickToCompare(Tap):
    do: Literal["pick_to_compare"] = "pick_to_compare"
    among: list[Id] = Field(min_length=2, max_length=MOST_COMPARED + 1)
    first: Id | None = None


class MatchShade(Tap):
    do: Literal["match_shade"] = "match_shade"
    product_id: Id | None = None
    set: StatedSlots = Field(default_factory=dict)
    """Her answer to the last question."""
    skip: bool = False


class CallPerson(Tap):
    """Hands her to the staff, with the order or product that it is about."""

    do: Literal["call_person"] = "call_person"
    order_no: OrderNo | None = None
    product_id: Id | None = None


class Confirm(Tap):
    do: Literal["confirm"] = "confirm"
    action: Id


class Also(Input):
    """A further line of a purchase, or of a change to her cart."""

    product_id: Id
    sku_id: Id
    quantity: int = Field(strict=True, ge=0, le=MOST_UNITS)

    @property
    def wanted(self) -> tuple[str, str, int]:
        return self.product_id, self.sku_id, self.quantity


class Picked(Input):
    """A further product of a purchase, whose shade or size may still have to be asked."""

    product_id: Id
    option: str | None = Field(None, max_length=60)
    quantity: Quantity | None = None


class Purchase(Tap):
    do: Literal["start_purchase"] = "start_purchase"
    product_id: Id | None = None
    sku_id: Id | None = None
    option: str | None = Field(None, max_length=60)
    """The shade or size in her own words."""
    without: list[Id] = Field(default_factory=list, max_length=MOST_REFUSED)
    """The SKUs that she has turned down."""
    quantity: Quantity | None = None
    also: list[Also] = Field(default_factory=list, max_length=_MOST_LINES)
    before: list[Also] = Field(default_factory=list, max_length=_MOST_LINES)
    """Of several products, those already settled."""
    after: list[Picked] = Field(default_factory=list, max_length=_MOST_LINES)
    """And those still to settle."""
    into_cart: bool = False
    on_top: bool = False
    """The quantity adds to what her cart already holds."""
    address: AddressFields | None = None
    new_address: bool = False
    coupon: Id | None = None
    """The id of the one to use, or "none". By default it is the best."""


class SetCart(Tap):
    do: Literal["set_cart"] = "set_cart"
    product_id: Id
    sku_id: Id
    quantity: int | None = Field(None, strict=True, ge=0, le=MOST_UNITS)
    also: list[Also] = Field(default_factory=list, max_length=_MOST_LINES)


class CheckOut(Tap):
    do: Literal["check_out"] = "check_out"
    address: AddressFields | None = None
    new_address: bool = False
    coupon: Id | None = None


class AskOffers(Tap):
    """The offers on a product, else on her cart, and what it comes to; `top_up` suggests what to add."""

    do: Literal["ask_offers"] = "ask_offers"
    product_id: Id | None = None
    sku_id: Id | None = None
    quantity: Quantity | None = None
    about: Literal["coupons", "gifts"] | None = None
    top_up: bool = False
    for_shipping: bool = False
    """What is added should make shipping free, though another offer be nearer."""


class ClaimCoupon(Tap):
    """Claims the coupon that has this code."""

    do: Literal["claim_coupon"] = "claim_coupon"
    code: FilledLine = Field(max_length=40)


class OneOrder(Tap):
    do: Literal[
        "get_order_status", "cancel_order", "confirm_receipt", "leave_order", "urge_order", "track_parcel"
    ]
    order_no: OrderNo | None = None


class EarlierOrders(Tap):
    """The next page of her orders, after the newest `skip`."""

    do: Literal["list_earlier_orders"] = "list_earlier_orders"
    skip: int = Field(strict=True, ge=1, le=10_000)


class ChangeAddress(Tap):
    do: Literal["change_address"] = "change_address"
    order_no: OrderNo | None = None
    address: AddressFields | None = None


class AskAddressAgain(Tap):
    do: Literal["ask_address_again"] = "ask_address_again"
    tap: Purchase | CheckOut | ChangeAddress
    current: AnyAddress | None = None
    draft: str = Field("", max_length=LONGEST_DRAFT)
    """What she has typed of an address so far."""

    def wire(self) -> dict[str, object]:
        # Without its `do`, a bare checkout or change of address would be read back as a purchase.
        return super().wire() | {"tap": self.tap.wire()}


class Item(Input):
    line: int = Field(strict=True, ge=0, le=1000)
    quantity: Quantity


class Return(Tap):
    do: Literal["request_return"] = "request_return"
    order_no: OrderNo | None = None
    kind: ReturnKind | None = None
    items: list[Item] | None = Field(None, min_length=1, max_length=50)
    reason: FilledLine | None = Field(None, max_length=100)


class AddNote(Tap):
    """A note for staff on an order, or on the purchase in `buying`; an empty one removes it."""

    do: Literal["add_note"] = "add_note"
    order_no: OrderNo | None = None
    text: OneLine | None = Field(None, max_length=2000, title="备注")
    buying: Purchase | CheckOut | None = None


class AskInvoice(Tap):
    """Asks for an order's invoice; without a title it gives the form."""

    do: Literal["ask_invoice"] = "ask_invoice"
    order_no: OrderNo | None = None
    title: OneLine = Field("", max_length=60, title="抬头")
    tax_no: OneLine = Field("", max_length=40, title="税号")
    email: OneLine = Field("", max_length=330, title="邮箱")
    remark: OneLine = Field("", max_length=100, title="其他要求")


class EnterWaybill(Tap):
    """Gives the waybill of the goods that she has sent back."""

    do: Literal["enter_waybill"] = "enter_waybill"
    order_no: OrderNo | None = None
    carrier: OneLine = Field("", max_length=20)
    waybill_no: OneLine = Field("", max_length=40)


class MindHealth(Tap):
    do: Literal["mind_health"] = "mind_health"
    returned: Return | None = None
    """The return whose reason is the harm."""


Buying = Purchase | CheckOut
OfOrder = OneOrder | ChangeAddress | Return | AddNote | AskInvoice | EnterWaybill
