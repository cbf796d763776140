"""Wrapping, cards and price slips, where the shop has written nothing: only products' own boxes are known."""

from daogou.catalog.search.evidence import quotation
from daogou.display.text import short_name
from daogou.skills.context import Turn

_ASKED = {"卡": "能不能附贺卡", "祝福": "能不能附贺卡", "价": "包裹里放不放价格单"}
_BOXES = ("礼盒", "礼袋", "布袋")


def on_wrapping(turn: Turn) -> str:
    """It ends where she is referred to staff."""
    if asked := next((asked for word, asked in _ASKED.items() if word in turn.reading.text), ""):
        return f"{asked}，店铺没有写明，我不能保证。下单时可以写进备注，能不能照办"
    shown = enumerate(map(turn.catalog.listed, turn.state.shown), 1)
    boxed = [
        f"第{n}款{short_name(product.name)}自带{found.word}"
        for n, product in shown
        if product and (found := quotation(product, _BOXES, ("name", "description")))
    ]
    known = f"按商品资料，{'，'.join(boxed)}。" if boxed else "这几款的资料都没写带礼盒。"
    return f"{known}能不能另外包装，店铺还没有写明"
