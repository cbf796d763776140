"""Plays conversations of the kind held at a beauty counter in the demo shop, and prints them to be judged.

    python -m benchmarks.counter evaluation/counter.jsonl

A line holds her `turns` and what she `came_for`. With `bought`, a kind of product, one of that kind has been
delivered to her; with `sold_out`, she starts on the page of a sold-out product. No model is used.
"""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson

from benchmarks.common import parser_for
from benchmarks.sweeps.orders import bring_to, open_shop
from tests.support.ordering import HOME, Buyer, Market


@dataclass(frozen=True, slots=True)
class Talk:
    turns: list[str]
    kind: str = ""
    came_for: str = ""
    bought: str = ""
    sold_out: bool = False


async def play(market: Market, talk: Talk, number: int) -> AsyncIterator[str]:
    catalog = await market.shop.catalog()
    listed = [product for product in catalog.products() if product.listed]
    yield f"## {number} {talk.came_for}"
    if talk.bought:
        kind = next(word.value for word in catalog.lexicon.scan(talk.bought) if word.slot == "category")
        stocked = [each for each in listed if each.category == kind and catalog.in_stock(each.skus[0])]
        product, earlier = stocked[number % len(stocked)], market.buyer(f"o{number}")
        await earlier.do("start_purchase", product_id=product.id, sku_id=product.skus[0].id, address=HOME)
        await bring_to(market, earlier, (await earlier.confirm())["order"]["orderNo"], "received")
        yield f"(delivered to her earlier: {product.name} {product.skus[0].name})"
    her = Buyer(market.instance, f"o{number}", "counter", market.shop.id)
    if talk.sold_out:
        gone = [product for product in listed if not any(map(catalog.in_stock, product.skus))]
        await her.do("get_product_detail", product_id=(product := gone[number % len(gone)]).id)
        yield f"(on the page of a sold-out product: {product.name})"
    for text in talk.turns:
        yield f"> {text}\n{as_seen(await her.say(text))}"


def as_seen(reply: dict[str, Any]) -> str:
    cards = [f"card: {card['name']} ¥{card['price']} ({card['reason']})" for card in reply["products"]]
    basket = (reply.get("checkout") or reply.get("cart") or {}).get("items", ())
    lines = [f"in the basket: {item['name']} × {item['quantity']}" for item in basket]
    buttons = " / ".join(button["label"] for button in reply["buttons"])
    return "\n    ".join([reply["message"], *cards, *lines, f"buttons: {buttons}"])


async def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("path", type=Path)
    talks = [Talk(**orjson.loads(line)) for line in parser.parse_args().path.read_bytes().splitlines()]
    with TemporaryDirectory() as folder:
        async with Market({"DAOGOU_STORE": f"sqlite:///{folder}/shop.db"}) as market:
            await open_shop(market, None)
            for number, talk in enumerate(talks):
                async for line in play(market, talk, number):
                    print(line)


if __name__ == "__main__":
    asyncio.run(main())
