"""WeChat's content screening, which a model's words must pass before a shopper sees them."""

from daogou.errors import DaogouError
from daogou.wechat.api import WeChatApi

_MAX_CHARS = 2500
_SCENE_COMMENT = 2


async def passes(api: WeChatApi, openid: str, text: str) -> bool:
    """True only if WeChat read the whole text and said so."""
    if not 0 < len(text) <= _MAX_CHARS:
        return False
    body = {"content": text, "version": 2, "scene": _SCENE_COMMENT, "openid": openid}
    try:
        result = (await api.call("/wxa/msg_sec_check", body)).get("result")
    except DaogouError:
        return False
    return isinstance(result, dict) and result.get("suggest") == "pass"
