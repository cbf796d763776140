"""Calls to WeChat's server API for one mini-program."""

from typing import Any

import anyio
import httpx
import orjson

from daogou import clock
from daogou.concurrency import cancelled_only_once
from daogou.errors import Misconfigured, Unanswered, Unauthenticated, Unavailable
from daogou.settings import Settings
from daogou.shop.shop import Shop
from daogou.wechat.identity import Caller

_TIMEOUT_S = 2.5
_MAX_CALLS_AT_ONCE = 64
# WeChat hands out a token's successor five minutes before its end.
_TOKEN_MARGIN_MS = 4 * clock.MINUTE_MS
_STALE_TOKEN_CODES = (40001, 40014, 42001)
_BAD_CODE = (40029, 40163, 40226)  # Invalid, already used, or a user whom WeChat blocks.
_SETUP_PROBLEMS = {
    40013: "微信不认识 DAOGOU_APPID，请对照小程序后台核对",
    40125: "微信拒绝了 DAOGOU_APP_SECRET，请对照小程序后台核对",
    40164: "这台服务器的出口 IP 不在小程序后台的 IP 白名单里",
}


class WeChatError(Unavailable):
    def __init__(self, errcode: int) -> None:
        super().__init__(f"微信接口返回错误 {errcode}，请稍后再试。")
        self.errcode = errcode


class WeChatApi:
    """Keep one for the instance's life: it holds the connections and the access token."""

    def __init__(self, settings: Settings, appid: str) -> None:
        if appid not in settings.app_secrets:
            raise Misconfigured("调用微信接口要设置 DAOGOU_APP_SECRET")
        self.credentials = {"appid": appid, "secret": settings.app_secrets[appid]}
        self._url = settings.wechat_url
        # A bare transport, because httpx's client logs each URL, and WeChat wants secrets in the URL.
        self._transport = httpx.AsyncHTTPTransport(verify=self._url.startswith("https:"))
        self._calls = 0
        self._renewing = anyio.Lock()
        self._token = ""
        self._token_until_ms = 0

    @classmethod
    def of(cls, shop: Shop) -> "WeChatApi":
        """For `shop.kept`."""
        return cls(shop.settings, shop.id)

    async def call(self, path: str, body: object = None) -> dict[str, Any]:
        """An API that takes the access token. With no `body` it is a GET."""
        method = "GET" if body is None else "POST"
        try:
            return await self.request(method, path, {"access_token": await self.access_token()}, body)
        except WeChatError as error:
            if error.errcode not in _STALE_TOKEN_CODES:
                raise
        self._token_until_ms = 0
        return await self.request(method, path, {"access_token": await self.access_token()}, body)

    async def caller_with_code(self, code: str) -> Caller:
        """Who holds a `wx.login` code."""
        params = {**self.credentials, "js_code": code, "grant_type": "authorization_code"}
        try:
            reply = await self.request("GET", "/sns/jscode2session", params)
        except WeChatError as error:
            if error.errcode in _BAD_CODE:
                raise Unauthenticated("微信登录没有成功，请重新打开小程序。") from None
            raise
        openid = reply.get("openid")
        if not (isinstance(openid, str) and openid):
            raise Unavailable("微信没有给出用户身份，请稍后再试。")
        return Caller(self.credentials["appid"], openid)

    async def access_token(self) -> str:
        """The stable token, which every instance may fetch without ending another's."""
        async with self._renewing:
            if clock.now_ms() >= self._token_until_ms:
                body = {"grant_type": "client_credential", **self.credentials}
                match await self.request("POST", "/cgi-bin/stable_token", {}, body):
                    case {"access_token": str(token), "expires_in": int(life_s)}:
                        self._token = token
                        self._token_until_ms = clock.now_ms() + life_s * 1000 - _TOKEN_MARGIN_MS
                    case _:
                        raise Unavailable("微信没有给出接口凭证，请稍后再试。")
            return self._token

    async def request(
        self, method: str, path: str, params: dict[str, str], body: object = None
    ) -> dict[str, Any]:
        # orjson writes raw UTF-8; WeChat would check `\u` escapes as the letters they are spelt with.
        content = None if body is None else orjson.dumps(body)
        url, headers = self._url + path, {"Content-Type": "application/json"}
        reply = await self._send(httpx.Request(method, url, params=params, headers=headers, content=content))
        errcode = reply.get("errcode", 0)
        if errcode in _SETUP_PROBLEMS:
            raise Misconfigured(_SETUP_PROBLEMS[errcode])
        if errcode:
            raise WeChatError(errcode)
        return reply

    async def aclose(self) -> None:
        await self._transport.aclose()

    async def _send(self, request: httpx.Request) -> dict[str, Any]:
        # Anyone may ask to log in, so a flood is refused here instead of queueing.
        if self._calls >= _MAX_CALLS_AT_ONCE:
            raise Unavailable("现在人有点多，请稍后再试。")
        self._calls += 1
        # Asking for a token or a login does nothing that a second try would double.
        lost = Unanswered if "access_token" in request.url.params else Unavailable
        try:
            with anyio.fail_after(_TIMEOUT_S):
                response = await cancelled_only_once(self._exchange(request))
            reply = orjson.loads(response.content)
        except httpx.ConnectError:
            raise Unavailable("连不上微信接口，请稍后再试。") from None
        except (httpx.HTTPError, TimeoutError, orjson.JSONDecodeError):
            raise lost("微信接口没有响应，请稍后再试。") from None
        finally:
            self._calls -= 1
        if not (response.is_success and isinstance(reply, dict)):
            raise lost(f"微信接口的回复异常（{response.status_code}），请稍后再试。")
        return reply

    async def _exchange(self, request: httpx.Request) -> httpx.Response:
        response = await self._transport.handle_async_request(request)
        await response.aread()
        return response
