import pytest

from tests.support.ordering import Market, counted
from tests.support.wechat_pay import PayStandIn

# These tests are about outcomes, so a busy machine must not turn them into timeouts.
PATIENT = {"DAOGOU_DEADLINE_MS": "60000"}


@pytest.fixture
def patient():
    return PATIENT


@pytest.fixture
async def market(sqlite_env):
    async with Market(sqlite_env | PATIENT) as market:
        await market.sell_goods(counted("a", 5), counted("b", 1, price=59.9))
        yield market


@pytest.fixture
def her(market):
    return market.buyer()


@pytest.fixture
def wechat():
    with PayStandIn() as stand_in:
        yield stand_in
