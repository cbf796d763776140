import pytest

from tests.support.wechat_api import WeChatStandIn


@pytest.fixture
def wechat():
    with WeChatStandIn() as stand_in:
        yield stand_in
