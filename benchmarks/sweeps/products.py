"""Whether the guide answers about the product that she meant. Run: python -m benchmarks.sweeps.products

Every product is named in each form, in a wording drawn by lot. Other wordings are tried on several screens.
"""

import asyncio
import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Sequence
from itertools import count
from pathlib import Path

from benchmarks.common import parser_for, print_table, shop_of
from benchmarks.sweeps.product_cases import BY_NAME, FORMS, OTHERS, Case, Outcome, Reply, Shelf
from benchmarks.sweeps.wordings import Wording, wordings_in
from daogou.entries.agent import handle
from daogou.entries.instance import Instance
from daogou.wechat.identity import Caller


async def sweep(
    instance: Instance,
    wordings: Sequence[Wording],
    *,
    rounds: int = 1,
    screens: int = 4,
    most_products: int = 10**6,
) -> AsyncIterator[tuple[str, Case, Outcome]]:
    """Each case with its kind."""
    chance, shoppers, catalog = random.Random(0), count(), await instance.shop().catalog()
    shelf = Shelf(catalog, await instance.shop().catalogs.reference_shades(catalog.head))
    products = chance.sample(shelf.products, min(most_products, len(shelf.products)))
    naming = [wording for wording in wordings if wording[0] in BY_NAME]
    plan = [(chance.choice(naming), p, form) for p in products * rounds * bool(naming) for form in FORMS]
    plan += [(wording, products[0], "") for wording in wordings if wording[0] in OTHERS] * screens
    for (kind, text), product, form in plan:
        caller = Caller("wx1", f"o{next(shoppers)}")

        async def send(caller: Caller = caller, **event: object) -> Reply:
            return dict(await handle(instance, {"sessionId": "s", **event}, caller))

        case = Case(shelf, chance, send, text, product, form)
        if (outcome := await (BY_NAME | OTHERS)[kind](case)) != "skipped":
            yield kind, case, outcome


async def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--catalog", type=Path, help="a file to import; by default, the demo shop")
    parser.add_argument("--sets", nargs="+", default=["u"], help="which files of wordings")
    parser.add_argument("--kinds", nargs="*", default=[*BY_NAME, *OTHERS])
    parser.add_argument("--products", type=int, default=10**6, help="at most this many are named")
    parser.add_argument("--rounds", type=int, default=1, help="wordings for each product and form")
    parser.add_argument("--misses", action="store_true", help="print each")
    given = parser.parse_args()
    wordings = wordings_in("products", given.sets)
    wordings = [wording for wording in wordings if wording[0] in given.kinds]
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        instance = shop_of(folder, [given.catalog] if given.catalog else [])
        async for kind, case, outcome in sweep(
            instance, wordings, rounds=given.rounds, most_products=given.products
        ):
            for row in (kind, *((f"（{case.form}）", "（by name）") if case.form else ("（the rest）",))):
                tallies[row][outcome] += 1
            if given.misses and outcome != "right":
                meant = f"[{case.form}: {case.product.name}] " * (case.form not in ("", "whole"))
                print(kind, outcome, meant + " | ".join(case.said), "=>", case.last["message"][:70])
        await instance.aclose()
    print_table(
        ["kind", "cases", "right", "asked", "wrong"],
        (
            [row, tally.total(), f"{tally['right'] / tally.total():.1%}", tally["asked"], tally["wrong"]]
            for row, tally in sorted(tallies.items())
        ),
    )


if __name__ == "__main__":
    asyncio.run(main())
