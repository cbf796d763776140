from daogou.devtools.demo.loader import load_demo
from tests.support.offers import fifty_offers


class Counting:
    def __init__(self, store):
        self._store, self.calls = store, []

    def __getattr__(self, name):
        self.calls.append(name)
        return getattr(self._store, name)


async def calls_in_browsing(sale):
    her, real = sale.buyer(), sale.shop.store
    await her.open()
    sale.shop.store = counting = Counting(real)
    cards = (await her.say("油皮300以内的粉底液"))["products"]
    await her.say("换一批", "第一个和第二个哪个好", "第一个多少钱")
    await her.do("get_product_detail", product_id=cards[0]["id"])
    sale.shop.store = real
    # Counters are sent by the clock, whatever is on offer.
    return [call for call in counting.calls if call != "increment"]


async def test_fifty_offers_add_no_wait_for_the_store_while_she_browses(sale):
    await load_demo(sale.shop)
    for offer in (await sale.do("offers.list"))["offers"]:
        await sale.do("offers.end", id=offer["id"])
    without = await calls_in_browsing(sale)
    await sale.run(*fifty_offers(await sale.shop.catalog()))
    assert len((await sale.shop.catalog()).on_sale().live_offers) == 50
    calls = await calls_in_browsing(sale)
    # Beside their one read, the price and the page look whether she is new: a coupon is for those who are.
    calls.remove("find")
    calls.remove("find")
    assert calls == without == ["get_many", "put"] * 5
