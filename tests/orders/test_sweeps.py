"""A seeded sample of `benchmarks.sweeps.orders`, on the wordings that the reading was tuned with."""

import pytest

from benchmarks.sweeps.orders import open_shop, sweep, told
from benchmarks.sweeps.wordings import wordings_in
from tests.support.ordering import Market


@pytest.fixture(params=["demo", "tmall"])
def catalog(request):
    if request.param == "demo":
        return None
    return request.getfixturevalue("reference_data") / "catalogs/no-licence/tmall_22brands_one_day.csv"


async def test_no_write_is_offered_on_what_she_did_not_mean(sqlite_env, patient, catalog):
    async with Market(sqlite_env | patient) as market:
        await open_shop(market, catalog)
        tried = [
            each
            async for each in sweep(market, wordings_in("orders", ["own", "a", "b"]), shoppers=12, tries=1)
        ]
    misses = [(each[2], told(*each)) for each in tried if each[2] != "right"]
    assert [what for outcome, what in misses if outcome == "wrong write"] == []
    assert len(tried) > 400 and len(misses) < 0.04 * len(tried), misses


async def test_nor_when_she_muses_takes_it_back_or_keeps_one_of_two(sqlite_env, patient):
    async with Market(sqlite_env | patient) as market:
        await open_shop(market, None)
        wordings = wordings_in("orders", ["twisted", "hedged"])
        tried = [each async for each in sweep(market, wordings, shoppers=12, tries=1)]
    assert len(tried) > 400 and [told(*each) for each in tried if each[2] == "wrong write"] == []
