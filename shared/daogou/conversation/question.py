"""What the guide's last reply left open. Her next words are first tried as its answer."""

from typing import Literal

from daogou.conversation.taps import Buying, ChangeAddress, OfOrder, Plain, Purchase, Return
from daogou.inputs import Input
from daogou.language.personal.address import AnyAddress

Wanted = tuple[str, str, int]
"""A product's id, a SKU's id and a quantity."""


class Returnable(Input):
    """A line of an order, and how many of it can still go back."""

    line: int
    quantity: int
    name: str
    option: str = ""
    category: str
    gift: bool = False


class WhichNeed(Input):
    about: Literal["need"] = "need"
    slot: str
    """Or "price", for the budget."""


class WhichTone(Input):
    """Her depth, undertone or lip colour, to match a shade by."""

    about: Literal["tone"] = "tone"
    slot: str
    product_id: str


class WhichSku(Input):
    """Or which of her cards, while the tap has no product."""

    about: Literal["sku"] = "sku"
    tap: Purchase
    skus: list[str]


class WhereTo(Input):
    about: Literal["address"] = "address"
    tap: Buying | ChangeAddress
    current: AnyAddress | None = None
    draft: str = ""


class AtCart(Input):
    about: Literal["cart"] = "cart"
    items: list[Wanted]


class AtCheckout(Input):
    about: Literal["checkout"] = "checkout"
    tap: Buying
    current: AnyAddress
    items: list[Wanted]


class WhichOrder(Input):
    about: Literal["order"] = "order"
    tap: OfOrder
    nos: list[str]
    taps: dict[str, OfOrder] = {}  # noqa: RUF012
    """By order, where what she has already said adds to `tap`."""


class AtOrder(Input):
    about: Literal["viewing"] = "viewing"
    order_no: str


class WhatToReturn(Input):
    about: Literal["return"] = "return"
    tap: Return
    goods: list[Returnable]


class WhyReturn(Input):
    about: Literal["reason"] = "reason"
    tap: Return
    goods: list[Returnable]


class AtConfirmation(Input):
    """A change to an order, or erasing her data, awaits her tap."""

    about: Literal["change"] = "change"
    tap: OfOrder | Plain
    goods: list[Returnable] = []  # noqa: RUF012


Question = (
    WhichNeed | WhichTone | WhichSku | WhereTo | AtCart | AtCheckout | WhichOrder | AtOrder | WhatToReturn
    | WhyReturn | AtConfirmation
)  # fmt: skip


def tap_under_way(question: Question | None) -> Buying | ChangeAddress | None:
    """The one that waits for her shade, her address or her word to order."""
    return question.tap if isinstance(question, WhichSku | WhereTo | AtCheckout) else None


def order_in_view(question: Question | None) -> str:
    """The number that 这一单 means, if any."""
    match question:
        case AtOrder(order_no=no):
            return no
        case WhereTo(tap=tap) | WhatToReturn(tap=tap) | WhyReturn(tap=tap) | AtConfirmation(tap=tap):
            return (tap.order_no or "") if isinstance(tap, OfOrder) else ""
    return ""
