"""Typed answers to the questions of ordering. None goes to a model, and an address leaves no trace."""

import re
import unicodedata
from typing import Any

from daogou.errors import InvalidInput
from daogou.guide.turn import Turn
from daogou.orders.address import looks_like_address, read_address, without_recipient
from daogou.understand.reading import Context, Reading
from daogou.understand.rules import read

ADDRESS_MARK = "[收件信息]"
_COMMANDS = {
    "(?:看看?|看一?下|查看|打开)?(?:我的)?购物车": "show_cart",
    "(?:我要|去)?结算(?:购物车)?": "check_out",
    "(?:我要)?确认收货": "confirm_receipt",
    "(?:我要|去)?付款": "get_order_status",
}
_ASSENT = re.compile("(?:[好是对行嗯]的?|可以|没问题|确[认定](?:下单|修改|取消|提交)?|提交|ok|[,，])+[吧了]?")
_ORDER_NO = re.compile("(?:订?单号?[是为:：]? ?)?(?<![0-9+])([0-9]{14,32})的?")
_ABOUT_IT = ("buy", "detail", "search", "shade_match", "smalltalk", "out_of_scope")


def follow_up(turn: Turn) -> dict[str, Any] | None:
    """The tap that her words amount to, if any. Takes an address out of `turn.text`."""
    following = turn.conversation.following
    about = following.get("about")
    tap: dict[str, Any] = following.get("tap", {})
    text = unicodedata.normalize("NFKC", turn.text).strip(" 。.!~")
    if command := next((do for words, do in _COMMANDS.items() if re.fullmatch(words, text)), None):
        return {"do": command}
    if about == "order" and (nos := [no for no in following["nos"] if len(text) >= 4 and no.endswith(text)]):
        return tap | {"order_no": nos[0]} if len(nos) == 1 else tap
    reading = read(text, Context(shown=("",) * len(following.get("nos", ()))), turn.catalog.lexicon)
    if not reading.cautions and (addressed := _address(turn, text, reading)):
        turn.text = ADDRESS_MARK
        return addressed
    turn.text = without_recipient(turn.text)
    if reading.cautions or not about:
        return None
    if about in ("checkout", "change") and _ASSENT.fullmatch(text.lower()):
        # Words confirm nothing: she is shown the button again.
        return dict(tap)
    if about == "order" and len(reading.positions) == 1 and reading.intent in ("detail", "buy"):
        at, nos = reading.positions[0], following["nos"]
        return tap | {"order_no": nos[at]} if -len(nos) <= at < len(nos) else dict(tap)
    if about == "reason" and reading.intent in (*_ABOUT_IT, "return") and not reading.stated.get("category"):
        return tap | {"reason": " ".join(filter(str.isprintable, turn.text.split()))[:100] or "其他"}
    if about in ("sku", "checkout") and tap["do"] == "start_purchase":
        return _option(turn, text, reading, tap)
    return None


def _address(turn: Turn, text: str, reading: Reading) -> dict[str, Any] | None:
    following = turn.conversation.following
    asked = following.get("about") == "address"
    tap: dict[str, Any] = following.get("tap", {})
    if not (asked or "address" in tap or tap.get("do") in ("start_purchase", "check_out", "change_address")):
        tap = {"do": "change_address"}
    if found := _ORDER_NO.search(text):
        tap, text = {"do": "change_address", "order_no": found[1]}, text.replace(found[0], " ")
    # She may send the name, the phone and the place one at a time.
    draft = f"{following.get('draft', '')} {text}".strip()
    try:
        return tap | {"address": read_address(text).model_dump()}
    except InvalidInput:
        understood = (reading.sure and reading.intent != "out_of_scope") or reading.stated
        if not asked or (understood and not looks_like_address(text)):
            return None
    try:
        return tap | {"address": read_address(draft).model_dump()}
    except InvalidInput as error:
        kept = "" if error.details or len(draft) > 200 else draft
        return {"do": "ask_address_again", "problem": str(error), "draft": kept}


def _option(turn: Turn, text: str, reading: Reading, tap: dict[str, Any]) -> dict[str, Any] | None:
    """Another shade or quantity of the product that she is buying."""
    from daogou.guide.ordering.options import skus_named

    product = turn.catalog.listed(tap["product_id"])
    if not product or reading.intent not in _ABOUT_IT or reading.positions or "category" in reading.stated:
        return None
    if reading.intent in ("detail", "shade_match") and reading.sure:
        return None
    words = reading.shade or (text if reading.quantity is None else "")
    named = skus_named(product, words)
    changes: dict[str, Any] = {"quantity": min(reading.quantity, 99)} if reading.quantity else {}
    if named or reading.shade:
        tap = {name: value for name, value in tap.items() if name != "sku_id"}
        changes["option"] = words[:60]
    return tap | changes if changes else None
