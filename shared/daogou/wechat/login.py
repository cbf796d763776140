"""Learning who holds a `wx.login` code."""

from daogou.errors import Unauthenticated, Unavailable
from daogou.wechat.api import WeChatApi, WeChatError
from daogou.wechat.identity import Caller

_BAD_CODE = (40029, 40163, 40226)  # Invalid, already used, or a user whom WeChat blocks.


async def caller_with_code(api: WeChatApi, code: str) -> Caller:
    params = {**api.credentials, "js_code": code, "grant_type": "authorization_code"}
    try:
        reply = await api.request("GET", "/sns/jscode2session", params)
    except WeChatError as error:
        if error.errcode in _BAD_CODE:
            raise Unauthenticated("微信登录没有成功，请重新打开小程序。") from None
        raise
    openid = reply.get("openid")
    if not (isinstance(openid, str) and openid):
        raise Unavailable("微信没有给出用户身份，请稍后再试。")
    return Caller(api.credentials["appid"], openid)
