import asyncio
import itertools

import pytest

from daogou import clock
from daogou.catalog.history import MAX_ENTRIES, drop_unused
from daogou.errors import Unavailable
from tests.support.merchant import Merchant

FIRST = "id,名称,售价,库存\np1,粉底液,199,10\np2,口红,89,5"
SECOND = "id,名称,售价,库存\np1,哑光粉底液,150,20\np2,口红,50,5\np3,面霜,99,1"


async def prices(merchant):
    return {product.id: product.skus[0].price_fen // 100 for product in await merchant.products()}


@pytest.fixture
async def shop(merchant):
    await merchant.load(FIRST)
    return merchant


async def test_undo_restores_the_catalog_exactly(shop):
    before = await shop.products()
    await shop.load("id,名称,售价,库存\np1,哑光粉底液,150,20\np3,面霜,99,1", replace=True)
    await shop.do("history.undo")
    assert await shop.products() == before


async def test_undo_keeps_later_edits(shop):
    await shop.load(SECOND)
    await shop.do("products.edit", id="p2", skus=[{"id": "default", "price": 60}])
    await shop.do("products.edit", id="p1", set={"pinned": True})
    await shop.do("history.undo", version=2)
    assert await prices(shop) == {"p1": 199, "p2": 60}
    assert (await shop.product("p1"))["pinned"]


async def test_undo_of_content_keeps_later_content(shop):
    await shop.do("faqs.save", question="包邮吗", answer="包邮")
    await shop.do("faqs.save", question="开票吗", answer="开")
    await shop.do("history.undo", version=2)
    assert [faq["question"] for faq in (await shop.do("content.get"))["faqs"]] == ["开票吗"]


async def test_undo_does_not_bring_back_units_sold_under_either_count(shop):
    await shop.sell("p1", 3)
    await shop.load(SECOND)
    await shop.sell("p1", 5)
    await shop.do("history.undo")
    assert await shop.stock("p1") == 2
    await shop.load(FIRST)
    assert await shop.stock("p1") == 2


async def test_repeated_undo_walks_back_and_a_retry_does_not(shop):
    await shop.load(SECOND)
    for _ in range(2):
        await shop.do("history.undo", requestId="once")
    assert [entry["canUndo"] for entry in (await shop.do("history.list"))["entries"]] == [False, False, True]
    await shop.do("history.undo")
    assert await shop.products() == []


async def test_one_of_two_racing_imports_wins_and_every_racing_edit_lands(store_env):
    async with Merchant(store_env) as one, Merchant(store_env) as two:
        uploads = [(one, await one.upload(FIRST)), (two, await two.upload(SECOND))]
        replies = await asyncio.gather(
            *(m.call("import.publish", uploadId=id, version=0) for m, id in uploads)
        )
        assert sorted(reply.get("errorCode", "") for reply in replies) == ["", "conflict"]
        await asyncio.gather(
            *(
                m.do("aliases.save", word=w, means="口红")
                for m, w in zip((one, two) * 2, "甲乙丙丁", strict=True)
            )
        )
        assert len((await one.do("content.get"))["aliases"]) == 4
        assert await one.products() == await two.products()


async def test_a_publish_cut_off_at_any_write_leaves_the_old_version_whole(shop, monkeypatch):
    upload_id, put = await shop.upload(SECOND), type(shop.shop.store).put
    for allowed in itertools.count():
        writes = itertools.count()

        async def failing(store, document, writes=writes, allowed=allowed):
            if next(writes) >= allowed:
                raise Unavailable("断线")
            return await put(store, document)

        monkeypatch.setattr(type(shop.shop.store), "put", failing)
        if (await shop.call("import.publish", uploadId=upload_id, version=1, requestId="once"))["success"]:
            break
        assert await prices(shop) == {"p1": 199, "p2": 89}
    assert allowed > 1
    assert await prices(shop) == {"p1": 150, "p2": 50, "p3": 99}


async def test_housekeeping_keeps_all_that_undo_needs(shop, advance_clock):
    for number in range(MAX_ENTRIES):
        await shop.do("shop.rename", name=f"店{number}")
    await shop.load(SECOND)
    assert await drop_unused(shop.shop.store) == 0
    advance_clock(2 * clock.DAY_MS)
    assert await drop_unused(shop.shop.store) > MAX_ENTRIES
    await shop.do("history.undo")
    assert await prices(shop) == {"p1": 199, "p2": 89}
