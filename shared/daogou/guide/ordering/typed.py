"""Typed answers to the questions of ordering. None goes to a model, and an address leaves no trace."""

import re
import unicodedata
from typing import Any

from daogou.errors import InvalidInput
from daogou.guide.ordering.options import MOST_UNITS, skus_named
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
_SECOND_THOUGHTS = re.compile("(?:算了|先?不[想]?[要买]了?|先不了|取消|再想想|[,，吧])+")
_OTHER_SHADE = re.compile("[换改][成为](?:[0-9A-Za-z]{1,5}号?色?|.{1,3}色)")
_QUESTION = re.compile("[吗么呢?]$|能不能|可不可以")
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
    if tap["do"] in ("start_purchase", "check_out"):
        return _about_purchase(turn, text, reading, tap)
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
        understood = (reading.sure and reading.intent != "out_of_scope") or reading.stated or reading.quantity
        aside = _QUESTION.search(text) or _SECOND_THOUGHTS.fullmatch(text) or _OTHER_SHADE.fullmatch(text)
        if not asked or aside or (understood and not looks_like_address(text)):
            return None
    try:
        return tap | {"address": read_address(draft).model_dump()}
    except InvalidInput as error:
        kept = "" if error.details or len(draft) > 200 else draft
        return {"do": "ask_address_again", "problem": str(error), "draft": kept}


def _about_purchase(turn: Turn, text: str, reading: Reading, tap: dict[str, Any]) -> dict[str, Any] | None:
    """Before the order exists, 不要了 and 换个地址 are about this purchase and not about an earlier one."""
    if _SECOND_THOUGHTS.fullmatch(text):
        return {"do": "drop_purchase"}
    if (
        reading.intent == "change_address"
        and re.search("地址|收[件货]人|电话|手机", text)
        and "单" not in text
    ):
        return {name: value for name, value in tap.items() if name != "address"} | {"new_address": True}
    product = turn.catalog.listed(tap.get("product_id", ""))
    if product is None or "category" in reading.stated or reading.names:
        return None
    offered = turn.conversation.following.get("skus", ())
    if reading.positions:
        at = reading.positions[0]
        bare = reading.intent == "detail" and not reading.topic and -len(offered) <= at < len(offered)
        return tap | {"sku_id": offered[at]} if bare else None
    if offered and "shade_match" in (reading.intent, *reading.guesses) and re.search("[哪选挑]", text):
        return {"do": "match_shade", "product_id": product.id}
    if _QUESTION.search(text) or (reading.sure and reading.intent not in ("buy", "search")):
        return None
    changes: dict[str, Any] = {"quantity": reading.quantity} if reading.quantity else {}
    swap = re.fullmatch("[换改][成为](.{1,12})", text)
    words = reading.shade or ("" if changes else swap[1] if swap else text)
    if reading.shade or (swap and words) or skus_named(turn, product, words):
        tap = {name: value for name, value in tap.items() if name != "sku_id"}
        changes["option"] = words[:60]
    again = reading.sure and reading.intent == "buy" and "购物车" not in text
    return tap | changes if (changes or again) and (reading.quantity or 0) <= MOST_UNITS else None
