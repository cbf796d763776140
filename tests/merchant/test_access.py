from base64 import b64encode

import pytest

from daogou.entries.merchant import handle
from daogou.merchant.actions import ACTIONS
from daogou.wechat.identity import Caller


async def test_no_action_admits_a_shopper_or_a_caller_without_identity(merchant):
    for action in ACTIONS:
        event = {"action": action, "userInfo": {"openId": merchant.caller.openid}}
        assert (await handle(merchant.instance, event, None))["errorCode"] == "unauthenticated"
        reply = await handle(merchant.instance, event, Caller("local", "shopper"))
        assert (reply["errorCode"], reply["openid"]) == ("forbidden", "shopper")


async def test_removed_staff_are_refused_at_once(merchant):
    clerk, event = Caller("local", "clerk"), {"action": "catalog.status"}
    await merchant.do("staff.add", openid="clerk")
    assert (await handle(merchant.instance, event, clerk))["success"]
    await merchant.do("staff.remove", openid="clerk")
    assert not (await handle(merchant.instance, event, clerk))["success"]


async def test_the_last_member_cannot_lock_the_shop(merchant):
    assert (await merchant.call("staff.remove", openid=merchant.caller.openid))["errorCode"] == "refused"


@pytest.mark.parametrize("event", [None, [], {}, {"action": []}, {"action": "faqs.delete", "id": "1"}])
async def test_a_malformed_event_is_invalid_input(merchant, event):
    assert (await handle(merchant.instance, event, merchant.caller))["errorCode"] == "invalid_input"


async def test_an_oversized_upload_is_refused_at_its_first_chunk(merchant):
    data = b64encode(bytes(60_000)).decode()
    reply = await merchant.call("import.upload", uploadId="u", index=0, count=100, data=data)
    assert reply["errorCode"] == "too_large"


async def test_a_chunk_may_be_sent_again_but_not_changed(merchant):
    chunk = {"uploadId": "u", "index": 0, "count": 2}
    for _ in range(2):
        await merchant.do("import.upload", **chunk, data="YQ==")
    assert (await merchant.call("import.upload", **chunk, data="Yg=="))["errorCode"] == "conflict"
    assert "没有传完" in (await merchant.call("import.preview", uploadId="u"))["message"]
