import asyncio
import logging

import pytest

from daogou import clock
from daogou.settings import read_settings
from daogou.wechat.api import WeChatApi
from daogou.wechat.content_check import passes
from tests.support.wechat_api import APPID, OTHER_APPID, SECRETS

TOKEN_PATH = "/cgi-bin/stable_token"


@pytest.fixture
async def api(wechat):
    opened = WeChatApi(read_settings(wechat.env), OTHER_APPID)
    yield opened
    await opened.aclose()


@pytest.mark.parametrize(
    ("text", "expected"),
    [("这款很适合油皮。", True), ("含违禁词", False), ("存疑的话", False), ("", False), ("好" * 2501, False)],
    ids=["pass", "risky", "review", "empty", "too long to check whole"],
)
async def test_only_text_that_wechat_passes_is_let_through(api, text, expected):
    assert await passes(api, "her", text) is expected


@pytest.mark.parametrize("reply", ['{"errcode": -1}', '{"errcode": 0}', '{"result": 1}', "[]", "<html>", ""])
async def test_a_check_that_goes_wrong_fails_closed(api, wechat, reply):
    await api.access_token()
    wechat.faults.append(reply)
    assert not await passes(api, "her", "你好")


async def test_a_wrong_secret_fails_closed(wechat):
    settings = read_settings(wechat.env | {"DAOGOU_APPID": APPID, "DAOGOU_APP_SECRET": "x" * 32})
    assert not await passes(WeChatApi(settings, APPID), "her", "你好")


async def test_one_token_serves_until_shortly_before_it_expires(api, wechat, advance_clock):
    assert all(await asyncio.gather(*(passes(api, "her", "你好") for _ in range(4))))
    assert (wechat.paths.count(TOKEN_PATH), list(wechat.tokens)) == (1, [OTHER_APPID])
    advance_clock(117 * clock.MINUTE_MS)
    assert await passes(api, "her", "你好")
    assert wechat.paths.count(TOKEN_PATH) == 2


async def test_a_token_revoked_elsewhere_is_replaced(api, wechat):
    await api.access_token()
    wechat.tokens.clear()
    assert await passes(api, "her", "你好")


async def test_neither_secret_nor_token_is_logged(api, wechat, caplog):
    caplog.set_level(logging.DEBUG)
    assert await passes(api, "her", "你好")
    assert SECRETS[OTHER_APPID] not in caplog.text
    assert wechat.tokens[OTHER_APPID] not in caplog.text
