"""One call to a mall: only the listed values go out, and only the listed fields come back."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import aclosing, suppress
from datetime import datetime
from decimal import Decimal
from typing import Any
from urllib.parse import quote

import httpx
import orjson

from daogou import clock
from daogou.concurrency import cancelled_only_once
from daogou.errors import NotFound, Refused, Unavailable
from daogou.orders.mall.roles import LIST, MONEY, ROLES, TEXT, WHOLE, Values
from daogou.orders.mall.tools import MallTool, Sent
from daogou.shop.shop import Shop
from miniagent.breaker import Breaker
from miniagent.deadline import Deadline

_MOST_BYTES = 1_000_000
_MOST_ITEMS = 50
_LONGEST_TEXT = 200
# The mall understood and said no. After any other failure a write may or may not have happened.
_REFUSALS = (400, 409, 410, 412, 422)


class MallClient:
    def __init__(self, shop: Shop) -> None:
        self._credentials = shop.settings.mall_credentials
        # No redirects and no proxy from the environment: a request goes to the registered host or nowhere.
        self._http = httpx.AsyncClient(timeout=None, trust_env=False, headers={"Accept-Encoding": "identity"})
        self._breakers: dict[str, Breaker] = defaultdict(Breaker)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def call(
        self, role: str, tool: MallTool, values: Values, trace_id: str, deadline: Deadline
    ) -> dict[str, Any]:
        """Raises `NotFound` or `Refused` for the mall's no, and `Unavailable` for no clear answer."""
        request, breaker = self._request(tool, values, trace_id), self._breakers[tool["service"]]
        if deadline.expired or not breaker.allow():
            raise no_answer()
        try:
            with deadline.capped(tool["timeout_s"]).enforce():
                status, body = await cancelled_only_once(self._exchange(request))
            if status not in (403, 404, *_REFUSALS):
                if not 200 <= status < 300:
                    raise ValueError("status")
                fields = _fields(role, tool, orjson.loads(body) if tool["read"] else None)
        except (TimeoutError, httpx.HTTPError, ValueError, TypeError, ArithmeticError):
            breaker.failed()
            raise no_answer() from None
        breaker.succeeded()
        if status in (403, 404):
            raise NotFound("商城里没有找到。")
        if status in _REFUSALS:
            raise Refused(_reason(body))
        return fields

    def _request(self, tool: MallTool, values: Mapping[str, Any], trace_id: str) -> httpx.Request:
        url, query, headers = tool["url"], {}, {"X-Trace-Id": trace_id}
        if "key" in values:
            headers["Idempotency-Key"] = values["key"]
        if auth := tool["auth"]:
            if auth["variable"] not in self._credentials:
                raise no_answer()
            headers[auth["header"]] = auth["prefix"] + self._credentials[auth["variable"]]
        for sent in (sent for sent in tool["send"] if sent["place"] != "body"):
            name, text = sent["path"][0], str(_outgoing(sent, values))
            if sent["place"] == "path":
                # A dot is escaped too, or `..` would climb out of the path.
                url = url.replace(f"{{{name}}}", quote(text, safe="").replace(".", "%2E"))
            elif sent["place"] == "query":
                query[name] = text
            else:
                headers[name] = quote(text)
        body = _object([sent for sent in tool["send"] if sent["place"] == "body"], values)
        return self._http.build_request(tool["method"], url, params=query, headers=headers, json=body or None)

    async def _exchange(self, request: httpx.Request) -> tuple[int, bytes]:
        # One client serves every shopper, so a cookie set for one must not travel with the next.
        request.headers.pop("cookie", None)
        response, body = await self._http.send(request, stream=True), b""
        async with aclosing(response):
            async for chunk in response.aiter_raw():
                if len(body := body + chunk) > _MOST_BYTES:
                    raise ValueError("size")
        return response.status_code, body


def no_answer() -> Unavailable:
    return Unavailable("商城暂时没有应答，请稍后再试。")


def _object(fields: list[Sent], values: Values) -> dict[str, object]:
    body: dict[str, Any] = {}
    for sent in fields:
        holder = body
        for name in sent["path"][:-1]:
            holder = holder.setdefault(name, {})
        holder[sent["path"][-1]] = _outgoing(sent, values)
    return body


def _outgoing(sent: Sent, values: Mapping[str, Any]) -> Any:
    value = values[sent["value"]]
    if "each" in sent:
        return [_object(sent["each"], item) for item in value]
    value = sent["words"][value] if "words" in sent else value
    if "max_length" in sent and len(str(value)) > sent["max_length"]:
        raise Refused(f"有一项超过了商城允许的{sent['max_length']}个字，请写短一些。")
    return str(value) if sent["type"] == "string" else value


def _fields(role: str, tool: MallTool, answer: Any, within: str = "") -> dict[str, Any]:
    """Typed, with money in fen and times in milliseconds. An absent optional field is left out."""
    fields: dict[str, Any] = {}
    for name, path in tool["read"].items():
        parent, _, own_name = name.rpartition(".")
        if parent != within:
            continue
        value = answer
        for step in path:
            value = value.get(step) if isinstance(value, dict) else None
        kind = ROLES[role].fields[name]
        if value is None or value == "":
            if name in ROLES[role].must_read:
                raise ValueError(name)
        elif kind == LIST and isinstance(value, list):
            fields[own_name] = [_fields(role, tool, item, name) for item in value[:_MOST_ITEMS]]
        else:
            fields[own_name] = _incoming(kind, value, tool["money"])
    return fields


def _incoming(kind: str, value: Any, money: str) -> Any:
    if kind == LIST or type(value) not in (str, int, float):
        raise TypeError(kind)
    if kind == TEXT:
        return " ".join(str(value).split())[:_LONGEST_TEXT]
    if kind in (WHOLE, MONEY):
        number = Decimal(str(value)) * (100 if (kind, money) == (MONEY, "yuan") else 1)
        # A fraction of a fen means that the registration has the unit wrong.
        if not 0 <= number < 10**12 or abs(number - round(number)) > Decimal("0.001"):
            raise ValueError(kind)
        return round(number)
    if not isinstance(value, str):
        if not 0 <= value < 10**13:
            raise ValueError(kind)
        return int(value if value > 10**11 else value * 1000)
    return clock.ms_of(datetime.fromisoformat(value.replace("Z", "+00:00")))


def _reason(body: bytes) -> str:
    with suppress(ValueError, TypeError, KeyError):
        if isinstance(message := orjson.loads(body)["message"], str) and message:
            return f"商城没有受理：{message[:80].rstrip('。')}。"
    return "商城没有受理。"
