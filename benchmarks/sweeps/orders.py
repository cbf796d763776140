"""Whether the guide acts on the order, line and count that she meant. Run: python -m benchmarks.sweeps.orders

Shoppers get orders of random goods in random states, and each wording is tried on each of them under a
random screen. A wrong write is a confirmation, or a step towards one, for anything that she did not mean.
A line that only mentions a write is tried under every screen, and no cart, checkout or profile may change.
"""

import asyncio
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Sequence
from itertools import count
from pathlib import Path

from benchmarks.common import parser_for, print_table
from benchmarks.sweeps.order_cases import KINDS, STATES, Case, Item, Outcome, Placed, World
from benchmarks.sweeps.wordings import Wording, wordings_in
from daogou.devtools.demo.loader import load_demo
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES
from tests.support.ordering import HOME, Buyer, Market

_OUTCOMES = ("right", "asked", "wrong", "wrong write")
_PLENTY = 20


async def open_shop(market: Market, catalog: Path | None) -> None:
    await (market.load(catalog.read_bytes()) if catalog else load_demo(market.shop))
    await market.do("options.save", section="limits", values={"turnsPerMinute": 10_000})


async def sweep(
    market: Market, wordings: Sequence[Wording], *, shoppers: int, tries: int, seed: int = 0
) -> AsyncIterator[tuple[str, Case, Outcome]]:
    """Each wording on `tries` of the shoppers that it can be said by."""
    chance, sessions, shelf = random.Random(seed), count(), await _shelf(market)
    worlds = [await _world(market, shelf, chance, number) for number in range(shoppers)]
    for kind, text in wordings:
        left = tries
        for world in chance.sample(worlds, len(worlds)):
            case = Case(
                world,
                chance,
                Buyer(market.instance, world.openid, f"s{next(sessions)}", market.shop.id),
                text,
            )
            if (outcome := await KINDS[kind](case)) != "skipped":
                yield kind, case, outcome
                if not (left := left - 1):
                    break


async def _shelf(market: Market) -> dict[str, list[Item]]:
    """By category, the products whose titles say what they are."""
    catalog, shelf = await market.shop.catalog(), defaultdict(list)
    for product in catalog.products():
        name = normalise(product.name)
        words = [
            name[w.start : w.end]
            for w in catalog.lexicon.scan(name)
            if w[:2] == ("category", product.category)
        ]
        skus = [
            sku for sku in product.skus if sku.on_shelf and (sku.quantity is None or sku.quantity >= _PLENTY)
        ]
        if words and skus and product.on_shelf and product.category in CATEGORIES:
            shelf[product.category].append(Item(product, skus[0], 1, words[-1]))
    return shelf


async def _world(market: Market, shelf: dict[str, list[Item]], chance: random.Random, number: int) -> World:
    shaded = chance.choice([kind for kind in ("lip", "foundation") if kind in shelf])
    kinds = [shaded, *chance.sample(sorted(shelf.keys() - {shaded}), 10)]
    items = [chance.choice(shelf[kind]) for kind in kinds]
    items = [Item(each.product, each.sku, chance.randint(1, 3), each.word) for each in items]
    her, orders = market.buyer(f"sweep{number}"), []
    # In turn, so that a few shoppers already cover every state.
    for state in [STATES[number % 2], STATES[2 + number // 2 % 2], *chance.choices(STATES, k=number % 3)][
        :: chance.choice((1, -1))
    ]:
        first, *also = lines = [items.pop() for _ in range(chance.randint(1, 2))]
        await her.do("start_purchase", **first.tap, also=[each.tap for each in also], address=HOME)
        order = (await her.confirm())["order"]
        await bring_to(market, her, order["orderNo"], state)
        orders.append(Placed(order["orderNo"], state, lines, order["total"]))
    return World(market, her.caller.openid, orders, items[:3])


async def bring_to(market: Market, her: Buyer, no: str, state: str) -> None:
    if state in ("paid", "cancelled"):
        await market.do("orders.confirmPayment" if state == "paid" else "orders.cancel", orderNo=no)
    if state in ("shipped", "received"):
        await market.ship(no)
    if state == "received":
        await her.do("confirm_receipt", order_no=no)
        await her.confirm()


def told(kind: str, case: Case, outcome: Outcome) -> str:
    orders = [f"{o.state}:{'+'.join(item.word for item in o.items)}" for o in case.world.orders]
    return f"{kind}, {outcome}: {' '.join(case.said)} => {case.her.last['message'][:60]} {orders}"


async def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--catalog", type=Path, help="a file to import; by default, the demo shop")
    parser.add_argument("--sets", nargs="+", default=["u"], help="which files of wordings")
    parser.add_argument("--kinds", nargs="+", default=KINDS)
    parser.add_argument("--shoppers", type=int, default=24)
    parser.add_argument("--tries", type=int, default=8, help="of each wording")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="print each")
    given = parser.parse_args()
    wordings = [wording for wording in wordings_in("orders", given.sets) if wording[0] in given.kinds]
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        async with Market(
            {"DAOGOU_STORE": f"sqlite:///{folder}/shop.db", "DAOGOU_DEADLINE_MS": "60000"}
        ) as market:
            await open_shop(market, given.catalog)
            async for kind, case, outcome in sweep(
                market, wordings, shoppers=given.shoppers, tries=given.tries, seed=given.seed
            ):
                tallies[kind][outcome] += 1
                if given.misses and outcome != "right":
                    print(told(kind, case, outcome))
    tallies["all"] = sum(tallies.values(), Counter())
    print_table(
        ["kind", "cases", "right", "asked", "wrong", "wrong write offered"],
        ([kind, tally.total(), *(tally[each] for each in _OUTCOMES)] for kind, tally in tallies.items()),
    )


if __name__ == "__main__":
    asyncio.run(main())
