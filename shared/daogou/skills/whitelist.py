"""Every tool that a turn may call. One with a description is also offered to a model."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from daogou.conversation import taps
from daogou.errors import DaogouError, NotFound, Unavailable
from daogou.language.lexicon.vocabulary import Intent
from daogou.skills.context import Answer, Turn
from miniagent.tools import ErrorCode, Tool, ToolError

_TIMEOUT_S = 10


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    module: str
    """Under `daogou.skills`, with a function of that name. A cold start imports only those that it calls."""
    tap: type[taps.Tap]
    intent: Intent
    """What the reply reports when a tap runs it."""
    description: str = ""
    open_to_model: tuple[str, ...] = ()
    """What she said is in the reading, so any other argument would be a model's invention."""

    @property
    def function(self) -> Callable[[Turn, Any], Awaitable[Answer]]:
        """May raise a `DaogouError`, whose message she then reads."""
        found: Callable[[Turn, Any], Awaitable[Answer]] = getattr(
            import_module(f"daogou.skills.{self.module}"), self.name
        )
        return found

    def as_tool(self) -> Tool[Turn]:
        idempotent = self.tap is not taps.Confirm
        return Tool(
            self.name,
            self.description,
            self.tap,
            self._run,
            idempotent,
            _TIMEOUT_S,
            _describe,
            self.open_to_model,
        )

    async def _run(self, turn: Turn, tap: taps.Tap) -> Answer:
        try:
            return await self.function(turn, tap)
        except Unavailable as error:
            raise ToolError(ErrorCode.UNAVAILABLE, str(error)) from error
        except DaogouError as error:
            code = ErrorCode.NOT_FOUND if isinstance(error, NotFound) else ErrorCode.REFUSED
            raise ToolError(code, str(error)) from error


def _describe(answer: Answer) -> str:
    """For a planning model: what she will see, but nothing of an order or an address."""
    reply = answer.reply
    shown = [f"{len(reply.products)} product cards"] * bool(reply.products) + [b.key for b in reply.blocks]
    outcome = "the shop has no answer" if reply.missed else "nothing matched" if reply.unmet else "answered"
    asks = f"; now asking her about: {answer.state.question.about}" if answer.state.question else ""
    return outcome + (f"; showing {', '.join(shown)}" if shown else "") + asks


# fmt: off
SKILLS = {skill.name: skill for skill in (
    Skill("search_products", "browse.search", taps.Search, "search",
          "Recommend products for her needs so far. page: first, next (others) or cheaper.", ("page",)),
    Skill("show_shelf", "browse.shelf", taps.ShowShelf, "search"),
    Skill("open_shop", "browse.home", taps.Plain, "smalltalk"),
    Skill("resume", "browse.home", taps.Plain, "search"),
    Skill("start_over", "browse.home", taps.Plain, "reset"),
    Skill("small_talk", "browse.home", taps.Plain, "smalltalk"),
    Skill("decline", "browse.home", taps.Plain, "out_of_scope"),
    Skill("ask_meaning", "browse.home", taps.Plain, "out_of_scope"),
    Skill("get_product_detail", "consult.detail", taps.Detail, "detail",
          "Answer her question about one product."),
    Skill("pick_to_compare", "consult.compare", taps.PickToCompare, "compare"),
    Skill("compare_products", "consult.compare", taps.Compare, "compare",
          "Compare the products that she points at."),
    Skill("match_shade", "consult.shades", taps.MatchShade, "shade_match", "Pick her shade."),
    Skill("answer_faq", "consult.answers", taps.Plain, "faq",
          "Shop policy: shipping, invoices, offers, authenticity."),
    Skill("ask_offers", "offers.answers", taps.AskOffers, "faq"),
    Skill("claim_coupon", "offers.coupons", taps.ClaimCoupon, "faq"),
    Skill("give_advice", "consult.advice", taps.Plain, "advice", "How to use beauty products."),
    Skill("check_pairing", "consult.pairs", taps.Plain, "advice"),
    Skill("explain_pick", "consult.reasons", taps.Explain, "detail"),
    Skill("pick_one", "consult.reasons", taps.Plain, "detail"),
    Skill("compare_with_original", "consult.versus", taps.Plain, "compare"),
    Skill("recall_purchase", "buy.again", taps.Plain, "detail"),
    Skill("find_alike", "consult.substitutes", taps.FindAlike, "search"),
    Skill("build_routine", "consult.routine", taps.BuildRoutine, "search"),
    Skill("buy_routine", "consult.routine", taps.Plain, "buy"),
    Skill("buy_again", "buy.again", taps.Plain, "buy"),
    Skill("watch_stock", "consult.restock", taps.Watch, "detail"),
    Skill("mind_health", "consult.health", taps.MindHealth, "human"),
    Skill("start_purchase", "buy.purchase", taps.Purchase, "buy", "Start buying the product that she picks."),
    Skill("set_cart", "buy.cart", taps.SetCart, "buy"),
    Skill("show_cart", "buy.cart", taps.Plain, "buy"),
    Skill("empty_cart", "buy.cart", taps.Plain, "buy"),
    Skill("ask_which_line", "buy.cart", taps.Plain, "buy"),
    Skill("check_out", "buy.cart", taps.CheckOut, "buy"),
    Skill("drop_purchase", "buy.checkout", taps.Plain, "buy"),
    Skill("ask_address_again", "address", taps.AskAddressAgain, "buy"),
    Skill("get_order_status", "after_sales.status", taps.OneOrder, "order_status", "Say where her order is."),
    Skill("list_orders", "after_sales.status", taps.Plain, "order_status"),
    Skill("list_earlier_orders", "after_sales.status", taps.EarlierOrders, "order_status"),
    Skill("change_address", "after_sales.changes", taps.ChangeAddress, "change_address",
          "Change where her order is sent."),
    Skill("cancel_order", "after_sales.changes", taps.OneOrder, "cancel_order", "Cancel her order."),
    Skill("confirm_receipt", "after_sales.changes", taps.OneOrder, "order_status"),
    Skill("leave_order", "after_sales.changes", taps.OneOrder, "order_status"),
    Skill("request_return", "after_sales.returns", taps.Return, "return",
          "Return or exchange what she bought."),
    Skill("urge_order", "after_sales.status", taps.OneOrder, "order_status"),
    Skill("track_parcel", "after_sales.tracking", taps.OneOrder, "order_status"),
    Skill("add_note", "after_sales.paperwork", taps.AddNote, "order_status"),
    Skill("ask_invoice", "after_sales.paperwork", taps.AskInvoice, "order_status"),
    Skill("enter_waybill", "after_sales.paperwork", taps.EnterWaybill, "return"),
    Skill("call_person", "after_sales.person", taps.CallPerson, "human", "Hand her to a member of staff."),
    Skill("tell_staff", "after_sales.person", taps.Plain, "human"),
    Skill("leave_staff", "after_sales.person", taps.Plain, "smalltalk"),
    Skill("show_profile", "account.profile", taps.Plain, "smalltalk"),
    Skill("forget_my_skin", "account.profile", taps.Plain, "smalltalk"),
    Skill("delete_my_data", "account.erasure", taps.Plain, "smalltalk"),
    Skill("confirm", "confirm", taps.Confirm, "smalltalk"),
)}
# fmt: on
