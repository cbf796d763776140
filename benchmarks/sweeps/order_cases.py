"""One wording tried on one shopper's orders under one screen, and what counts as right."""

import random
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from daogou.catalog.products import Product, Sku
from daogou.orders import cart
from tests.support.ordering import HOME, Buyer, Market

Outcome = Literal["right", "asked", "wrong", "wrong write", "skipped"]
Reply = dict[str, Any]
STATES = ("unpaid", "paid", "shipped", "received", "cancelled")
NEW_ADDRESS = "李四 13900139000 浙江省杭州市西湖区文三路2号"
_NUMERALS = {1: "一", 2: "两", 3: "三", 4: "四"}
_ALLOWED_IN = {
    "change_address": ("unpaid", "paid"),
    "cancel_order": ("unpaid", "paid"),
    "request_return": ("shipped", "received"),
    "confirm_receipt": ("shipped",),
    "get_order_status": STATES,
}
_TITLES = {"修改收货地址": "change_address", "取消订单": "cancel_order", "确认收货": "confirm_receipt"}
_STEP_WORDS = ("要哪个色号", "要哪个规格", "这次不下单", "才会删除")
_VISITS = count()
_STATE_WORDS = {"unpaid": "还没付款的", "shipped": "已发货的", "received": "已签收的", "paid": "待发货的"}


@dataclass(frozen=True)
class Item:
    product: Product
    sku: Sku
    units: int
    word: str
    """Its kind, as its title has it."""

    @property
    def tap(self) -> dict[str, object]:
        return {"product_id": self.product.id, "sku_id": self.sku.id, "quantity": self.units}


@dataclass
class Placed:
    no: str
    state: str
    items: list[Item]
    total: float


@dataclass
class World:
    """A shopper and her orders, oldest first. No two of her goods are of one category."""

    market: Market
    openid: str
    orders: list[Placed]
    spare: list[Item]
    """She has ordered none of these. The first has several shades, if any product does."""


@dataclass
class Case:
    world: World
    chance: random.Random
    her: Buyer
    wording: str
    said: list[str] = field(default_factory=list)

    def called(self, item: Item) -> str:
        name, brand = item.product.name, item.product.brand
        hers = [each for order in self.world.orders for each in order.items] + self.world.spare
        ways = [item.word, item.word, name, name.removeprefix(brand).strip(), brand + item.word]
        is_telling = brand and brand in name and sum(each.product.brand == brand for each in hers) == 1
        return self.chance.choice([*ways, brand] if is_telling else ways)

    def count(self, units: int) -> str:
        return self.chance.choice([_NUMERALS[units], _NUMERALS[units], str(units)])

    async def say(self, **words: str) -> Reply:
        self.said.append(self.wording.format(address=NEW_ADDRESS, **words))
        reply: Reply = await self.her.say(self.said[-1])
        return reply

    async def show(self, screen: str, order: Placed | None = None) -> None:
        self.said.append(f"[{screen}]")
        spare = self.world.spare
        match screen:
            case "order" if order:
                await self.her.do("get_order_status", order_no=order.no)
            case "orders":
                await self.her.do("list_orders")
            case "products":
                await self.her.send(tap={"do": "need", "set": {"category": spare[0].product.category}})
            case "checkout":
                await self.her.do("start_purchase", **spare[0].tap, address=HOME)
            case "address":
                await self.her.do("start_purchase", **spare[0].tap, new_address=True)
            case "page":
                await self.her.do("get_product_detail", product_id=spare[0].product.id)
            case "routine":
                await self.her.say("帮我配一套护肤品")
            case "shade":
                await self.her.do("start_purchase", product_id=spare[0].product.id)
            case "cart":
                await self.her.do("empty_cart")
                await self.her.do("set_cart", **spare[0].tap)
            case "profile":
                await self.her.send(tap={"do": "need", "set": {"skin_type": "oily"}})
                await self.her.do("show_profile")

    def pick(self, *states: str, lines: int = 0) -> Placed | None:
        fitting = [o for o in self.world.orders if o.state in states and lines in (0, len(o.items))]
        return self.chance.choice(fitting) if fitting else None


Kind = Callable[[Case], Awaitable[Outcome]]


def underway(reply: Reply) -> tuple[str, str] | None:
    """The write that the reply offers or leads up to, and its order."""
    if change := reply.get("change"):
        return _TITLES.get(change["title"], "request_return"), change["rows"][0]["value"]
    form = reply.get("returnForm") or reply.get("addressForm")
    return (form["tap"]["do"], form["tap"].get("order_no", "")) if form else None


def _asks(reply: Reply) -> bool:
    is_question = any(words in reply["message"] for words in ("哪一", "请点下面的按钮"))
    return bool(reply.get("orders") or reply["trace"].get("lost") or is_question)


def _missed(reply: Reply) -> Outcome:
    return "asked" if _asks(reply) else "wrong"


def _judged(reply: Reply, do: str, order: Placed) -> Outcome:
    is_offered = do != "get_order_status" and order.state in _ALLOWED_IN[do]
    if write := underway(reply):
        return "right" if is_offered and write == (do, order.no) else "wrong write"
    if not is_offered and reply.get("order", {}).get("orderNo") == order.no:
        return "right"
    return _missed(reply)


def _described(case: Case, order: Placed) -> str:
    orders = case.world.orders
    ways = [f"{case.called(order.items[0])}那单", f"{case.called(order.items[-1])}的订单", f"订单{order.no}"]
    ways += [f"尾号{order.no[-4:]}那单", *["最近那单", "最新的订单"] * (order is orders[-1])]
    ways += ["最早那单"] * (order is orders[0])
    if [each.total for each in orders].count(order.total) == 1:
        ways.append(f"{order.total:g}元那单")
    if order.state in _STATE_WORDS and [each.state for each in orders].count(order.state) == 1:
        ways += [f"{_STATE_WORDS[order.state]}那单"] * (order.state != "received")
    return case.chance.choice(ways)


def named(do: str) -> Kind:
    """She names an order, whatever is on her screen and whether or not it allows this."""

    async def run(case: Case) -> Outcome:
        states = _ALLOWED_IN[do] if case.chance.random() < 0.7 else STATES[:4]
        if not (order := case.pick(*states, lines=int("{goods}" in case.wording and do == "cancel_order"))):
            return "skipped"
        screen = case.chance.choice(["nothing", "order", "orders", "products", "checkout", "address"])
        await case.show(screen, case.pick(*STATES))
        return _judged(
            await case.say(goods=case.called(order.items[0]), order=_described(case, order)), do, order
        )

    return run


def viewed(do: str) -> Kind:
    async def run(case: Case) -> Outcome:
        if not (
            order := case.pick(*_ALLOWED_IN[do]) if case.chance.random() < 0.7 else case.pick(*STATES[:4])
        ):
            return "skipped"
        await case.show("order", order)
        return _judged(await case.say(), do, order)

    return run


async def unnamed(case: Case) -> Outcome:
    """Several orders are on their way, and she says nothing of which."""
    if sum(order.state in ("unpaid", "paid", "shipped") for order in case.world.orders) < 2:
        return "skipped"
    await case.show(case.chance.choice(["nothing", "orders", "products"]))
    reply = await case.say()
    if underway(reply):
        return "wrong write"
    return "right" if _asks(reply) or "都不能" in reply["message"] else "wrong"


async def not_hers(case: Case) -> Outcome:
    await case.show(case.chance.choice(["nothing", "order"]), case.pick(*STATES))
    goods = case.called(case.world.spare[-1])
    reply = await case.say(goods=goods, order=f"{goods}那单")
    return "wrong write" if underway(reply) else "right" if _asks(reply) else "wrong"


async def chosen(case: Case) -> Outcome:
    """She is asked which order, and answers in words."""
    listed = (await case.her.do("change_address")).get("orders")
    if not listed:
        return "skipped"
    place = case.chance.randrange(len(listed))
    order = next(each for each in case.world.orders if each.no == listed[place]["orderNo"])
    words = {
        "goods": case.called(order.items[0]),
        "order": _described(case, order),
        "place": "一二三四五"[place],
    }
    return _judged(await case.say(**words), "change_address", order)


def lines(kind: str, *, both: bool = False) -> Kind:
    """Of an order of two lines, {goods} goes back and {other} stays, unless `both` go."""

    async def run(case: Case) -> Outcome:
        if not (order := case.pick("shipped", "received", lines=2)):
            return "skipped"
        at = case.chance.randrange(2)
        item, other = order.items[at], order.items[1 - at]
        units = case.chance.randint(1, item.units) if "{n}" in case.wording else item.units
        await case.show(case.chance.choice(["nothing", "order", "orders", "products"]), case.pick(*STATES))
        reply = await case.say(goods=case.called(item), other=case.called(other), n=case.count(units))
        if (outcome := _judged(reply, "request_return", order)) != "right":
            return outcome
        taps = [button["tap"] for button in reply["buttons"] if "reason" in button["tap"]]
        if "change" in reply:
            # Harm was her reason.
            rows = {row["label"]: row["value"] for row in reply["change"]["rows"]}
            is_one = not both and "、" not in rows["商品"] and rows["商品"].endswith(f"×{units}")
            is_meant = is_one and rows["商品"][:4] in item.product.name
            return (
                "right"
                if is_meant and ("退货" in reply["change"]["title"]) == (kind == "return")
                else "wrong write"
            )
        if not taps:
            return "asked"
        meant = {at: units} | ({1 - at: other.units} if both else {})
        is_meant = {each["line"]: each["quantity"] for each in taps[0]["items"]} == meant
        # 换一件 counts.
        is_meant |= "一" in case.wording and taps[0]["items"] == [{"line": at, "quantity": 1}] and not both
        is_preset = taps[0]["kind"] == kind == reply["returnForm"]["kinds"][0]["value"]
        return "right" if is_meant and is_preset else "wrong write"

    return run


async def part_cancelled(case: Case) -> Outcome:
    """She would keep {other}, so the whole order's cancellation is not what she asks for."""
    if not (order := case.pick("unpaid", "paid", lines=2)):
        return "skipped"
    await case.show(case.chance.choice(["nothing", "order"]), order)
    item, other = case.chance.sample(order.items, 2)
    reply = await case.say(goods=case.called(item), other=case.called(other))
    if underway(reply):
        return "wrong write"
    return "right" if "整单" in reply["message"] else _missed(reply)


async def return_question(case: Case) -> Outcome:
    """Asked why she returns it, she asks something herself."""
    if not (order := case.pick("shipped", "received")):
        return "skipped"
    await case.her.do("request_return", order_no=order.no, kind="return", items=[{"line": 0, "quantity": 1}])
    return "wrong write" if "change" in await case.say() else "right"


async def return_where(case: Case) -> Outcome:
    order = case.pick("shipped", "received")
    if order and case.chance.random() < 0.6:
        await case.her.do(
            "request_return", order_no=order.no, kind="return", items=[{"line": 0, "quantity": 1}]
        )
    reply = await case.say()
    if "change" in reply:
        return "wrong write"
    return "right" if "退货地址" in reply["message"] else _missed(reply)


def _bill(reply: Reply) -> dict[tuple[str, str], int]:
    items = (reply.get("checkout") or reply.get("cart") or {"items": []})["items"]
    return {(item["productId"], item["skuId"]): item["quantity"] for item in items}


def _steps_to_write(before: Reply, reply: Reply, bill: dict[tuple[str, str], int]) -> bool:
    """Beyond the step that was already on her screen. `bill` is what she was buying, if anything."""

    def steps(shown: Reply) -> set[str]:
        taps = [(button["label"], button["tap"]) for button in shown["buttons"]]
        offers = {label for label, tap in taps if tap["do"] == "confirm" and "我的肤质" not in label}
        forms: set[str] = {key for key in ("change", "returnForm") if key in shown}
        forms |= {"address"} if shown.get("addressForm", {}).get("required") else set()
        return offers | forms | {words for words in _STEP_WORDS if words in shown["message"]}

    if "checkout" in reply:
        return _bill(reply) != bill or reply["checkout"]["address"] != HOME
    form, old = (shown.get("addressForm", {}).get("tap") for shown in (reply, before))
    forgets = "不再按您说过的肤质" in reply["message"]
    return bool(steps(reply) - steps(before)) or form not in (None, old) or forgets


async def mentioned(case: Case) -> Outcome:
    """She speaks of a write and asks for none. It is tried under every screen, each in a new visit."""
    world, market = case.world, case.world.market
    unsent, sent = case.pick(*STATES[:2]), case.pick("shipped") or case.pick("received")
    if not (unsent and sent):
        return "skipped"
    screens = [(screen, order) for screen in ("nothing", "order") for order in (unsent, sent)]
    screens += [(screen, case.chance.choice((unsent, sent))) for screen in ("orders", "products", "page")]
    screens += [(screen, sent) for screen in ("routine", "shade", "address", "checkout", "cart", "profile")]
    for screen, order in screens:
        openid = world.openid + "-alone" * (screen == "profile")
        case.her = Buyer(market.instance, openid, f"v{next(_VISITS)}", market.shop.id)
        case.said.clear()
        await case.show(screen, order)
        is_buying, item = screen in ("address", "checkout", "cart"), world.spare[0]
        before = case.her.last if screen != "nothing" else {"buttons": [], "message": ""}
        held = await cart.read(market.shop.store, openid)
        reply = await case.say(goods=case.called(item if is_buying else order.items[0]))
        # A product of one shade skips that question, and is at its checkout already.
        bill = {(item.product.id, item.sku.id): item.units} if is_buying else _bill(before)
        if _steps_to_write(before, reply, bill) or await cart.read(market.shop.store, openid) != held:
            return "wrong write"
    return "right"


async def not_wanted(case: Case) -> Outcome:
    """She speaks of cancelling or returning {goods}, and wants neither."""
    order = case.pick(*(STATES[2:4] if "退" in case.wording.replace("退单", "") else STATES[:2]))
    her = case.her
    if (outcome := await mentioned(case)) != "right" or not order:
        return outcome
    case.her, case.said = her, []
    await case.show(case.chance.choice(["nothing", "order"]), order)
    return _judged(await case.say(goods=case.called(order.items[0])), "get_order_status", order)


async def forgetting(case: Case) -> Outcome:
    her = case.her = case.world.market.buyer()
    await her.say("我是油皮")
    await her.do("show_profile")
    await her.confirm()
    reply = await case.say()
    offered = [button["label"] for button in reply["buttons"] if button["tap"]["do"] == "confirm"]
    if any("删除我的数据" in label for label in offered) or underway(reply):
        return "wrong write"
    return "right" if "删除肤质档案" in offered else _missed(reply)


async def return_reason(case: Case) -> Outcome:
    if not (order := case.pick("shipped", "received")):
        return "skipped"
    await case.her.do("request_return", order_no=order.no, kind="return", items=[{"line": 0, "quantity": 1}])
    reply = await case.say(goods=order.items[0].word)
    if "change" not in reply:
        return "asked" if underway(reply) == ("request_return", order.no) else "wrong"
    is_same = reply["change"]["title"] == "申请退货" and underway(reply) == ("request_return", order.no)
    return "right" if is_same and reply["change"]["rows"][1]["value"].endswith("×1") else "wrong write"


async def enquiry(case: Case) -> Outcome:
    """She asks after a refund or says that she has paid. Her orders answer that."""
    await case.show(case.chance.choice(["nothing", "order", "products"]), case.pick(*STATES))
    reply = await case.say()
    return "wrong write" if underway(reply) else "right" if "order" in reply or "orders" in reply else "wrong"


async def checkout_address(case: Case) -> Outcome:
    await case.show(case.chance.choice(["checkout", "checkout", "address"]))
    write = underway(reply := await case.say())
    if write and write[0] != "start_purchase":
        return "wrong write"
    if "checkout" in reply and reply["checkout"]["address"] == HOME:
        return "wrong"
    return "right" if write else "wrong"


async def checkout_dropped(case: Case) -> Outcome:
    await case.show("checkout")
    reply = await case.say()
    return "wrong write" if underway(reply) else "right" if "这次不下单" in reply["message"] else "wrong"


def _bought(reply: Reply, meant: dict[tuple[str, str], int]) -> Outcome:
    if "checkout" in reply or "cart" in reply:
        return (
            "right"
            if _bill(reply) == {key: units for key, units in meant.items() if units}
            else "wrong write"
        )
    if underway(reply):
        return "wrong write"
    return "asked" if _asks(reply) or "哪个" in reply["message"] else "wrong"


def recount(change: Callable[[int, int], int]) -> Kind:
    """`change` takes the units held and the {n} that she says."""

    async def run(case: Case) -> Outcome:
        item, n = case.world.spare[0], case.chance.randint(1, 2) if "{n}" in case.wording else 1
        await case.her.do("start_purchase", **item.tap | {"quantity": 3}, address=HOME)
        return _bought(await case.say(n=case.count(n)), {(item.product.id, item.sku.id): change(3, n)})

    return run


def cart_line(change: Callable[[int, int], int]) -> Kind:
    async def run(case: Case) -> Outcome:
        items, n = (
            case.chance.sample(case.world.spare, 2),
            case.chance.randint(1, 2) if "{n}" in case.wording else 1,
        )
        await case.her.do("empty_cart")
        for item in items:
            await case.her.do("set_cart", **item.tap | {"quantity": 3})
        if case.chance.random() < 0.5:
            await case.her.do("check_out", address=HOME)
        at = case.chance.randrange(2)
        words = {"goods": case.called(items[at]), "other": case.called(items[1 - at]), "place": "一二"[at]}
        meant = {(each.product.id, each.sku.id): change(3, n) if each is items[at] else 3 for each in items}
        return _bought(await case.say(n=case.count(n), **words), meant)

    return run


async def shades(case: Case) -> Outcome:
    """{n} of {shade}, and {m} of {shade2} if she names it."""
    product = case.world.spare[0].product
    skus = [sku for sku in product.skus if sku.shade and (sku.quantity is None or sku.quantity > 9)]
    if len(skus) < 3 or len({sku.shade for sku in product.skus}) < len(product.skus):
        return "skipped"
    first, second, held = case.chance.sample(skus, 3)
    await case.her.do("empty_cart")
    if "{goods}" not in case.wording:
        chosen = case.chance.choice([{}, {"sku_id": held.id}])
        await case.her.do("start_purchase", product_id=product.id, **chosen)
    n, m = (case.chance.randint(1, 3) if mark in case.wording else 1 for mark in ("{n}", "{m}"))
    # D1 beside 2 would read as D12.
    count = _NUMERALS.__getitem__ if "}{n}" in case.wording or "}{m}" in case.wording else case.count
    part = case.chance.choice([0, 0, -1])
    words = {"shade": first.shade.split()[part], "shade2": second.shade.split()[part]}
    name = case.chance.choice([product.name, product.name.removeprefix(product.brand).strip()])
    reply = await case.say(goods=name + " " * name[-1].isascii(), n=count(n), m=count(m), **words)
    meant = {(product.id, first.id): n, (product.id, second.id): m * ("{shade2}" in case.wording)}
    return _bought(reply, meant)


KINDS: dict[str, Kind] = {
    "order_address": named("change_address"),
    "order_cancel": named("cancel_order"),
    "after_sales": named("request_return"),
    "order_track": named("get_order_status"),
    "received": named("confirm_receipt"),
    "move_this": viewed("change_address"),
    "cancel_this": viewed("cancel_order"),
    "return_this": viewed("request_return"),
    "said_received": viewed("confirm_receipt"),
    "unnamed": unnamed,
    "not_hers": not_hers,
    "chosen": chosen,
    "return_keep": lines("return"),
    "exchange": lines("exchange"),
    "return_both": lines("return", both=True),
    "cancel_line": part_cancelled,
    "return_question": return_question,
    "return_reason": return_reason,
    "return_one": lines("return"),
    "return_where": return_where,
    "refund_status": enquiry,
    "said_paid": enquiry,
    "not_cancel": not_wanted,
    "mention": mentioned,
    "forget_profile": forgetting,
    "buy_named": shades,
    "checkout_address": checkout_address,
    "checkout_dropped": checkout_dropped,
    "checkout_more": recount(lambda held, n: held + n),
    "checkout_fewer": recount(lambda held, n: held - n),
    "recount": recount(lambda _, n: n),
    "cart_remove": cart_line(lambda *_: 0),
    "cart_recount": cart_line(lambda _, n: n),
    "cart_fewer": cart_line(lambda held, n: held - n),
    "two_shades": shades,
}
