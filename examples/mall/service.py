"""A small mall that follows openapi.yaml and keeps everything in memory.

Run it with `DAOGOU_MALL_KEY=secret python examples/mall/service.py`. Every buyer starts with two orders.
"""

import hmac
import json
import os
import re
import threading
from collections.abc import Callable
from datetime import datetime, timedelta, timezone
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

Record = dict[str, Any]
Answer = tuple[int, Record | None]


class Mall:
    def __init__(self) -> None:
        self.orders: dict[str, Record] = {}
        self.waybills: dict[str, Record] = {}
        self.claims: list[Record] = []
        self.messages: list[Record] = []
        self.policy = {"addressUntil": "SENT", "returnDays": 7}
        self._answered: dict[str, Answer] = {}
        self._lock = threading.Lock()

    def answer(self, method: str, path: str, buyer: str, body: Record, key: str) -> Answer:
        """A write that comes again with the same key gets its first answer and changes nothing."""
        with self._lock:
            if method == "GET":
                return self._route(method, path, buyer, body)
            if not key:
                return 400, {"message": "缺少 Idempotency-Key"}
            if key not in self._answered:
                self._answered[key] = self._route(method, path, buyer, body)
            return self._answered[key]

    def orders_of(self, buyer: str) -> list[Record]:
        if not any(order["buyer"] == buyer for order in self.orders.values()):
            self._add_order(buyer, "水润保湿精华", days_ago=2, sent=True)
            self._add_order(buyer, "丝绒唇釉", days_ago=0, sent=False)
        return [order for order in self.orders.values() if order["buyer"] == buyer]

    def _route(self, method: str, path: str, buyer: str, body: Record) -> Answer:
        found = re.fullmatch(r"/(\w+)(?:/([^/]+)(?:/(\w+))?)?", path)
        kind, id, part = (unquote(group) for group in found.groups("")) if found else ("", "", "")
        order, waybill = self.orders.get(id, {}), self.waybills.get(id, {})
        if id and not (order.get("buyer") == buyer if kind == "orders" else waybill):
            return 404, {"message": "没有找到"}
        routes: dict[tuple[str, str, str], Callable[[], Answer]] = {
            ("GET", "orders", ""): lambda: (200, order or {"list": self.orders_of(buyer)}),
            ("PUT", "orders", "receiver"): lambda: self._set_receiver(order, body),
            ("POST", "orders", "cancel"): lambda: self._cancel(order),
            ("POST", "orders", "claims"): lambda: self._claim(order, body),
            ("GET", "policy", ""): lambda: (200, self.policy),
            ("GET", "waybills", ""): lambda: (200, waybill),
            ("PUT", "waybills", "receiver"): lambda: self._set_receiver(waybill, body),
            ("POST", "sms", ""): lambda: self._send(body),
        }
        return routes.get((method, kind, part), lambda: (404, None))()

    def _set_receiver(self, record: Record, receiver: Record) -> Answer:
        if record.get("status") in ("SIGNED", "CLOSED"):
            return 409, {"message": "订单已经结束"}
        record["receiver"] = receiver
        return 204, None

    def _cancel(self, order: Record) -> Answer:
        if order["status"] not in ("WAIT_PAY", "WAIT_SEND"):
            return 409, {"message": "订单已经发货"}
        order["status"] = "CLOSED"
        return 204, None

    def _claim(self, order: Record, claim: Record) -> Answer:
        counts = {goods["sku"]: goods["count"] for goods in claim["goods"]}
        if any(goods["claimed"] + counts.get(goods["sku"], 0) > goods["count"] for goods in order["goods"]):
            return 409, {"message": "超过了购买的件数"}
        for goods in order["goods"]:
            goods["claimed"] += counts.get(goods["sku"], 0)
        self.claims.append(claim | {"order": order["id"]})
        return 204, None

    def _send(self, message: Record) -> Answer:
        self.messages.append(message)
        return 204, None

    def _add_order(self, buyer: str, title: str, *, days_ago: int, sent: bool) -> None:
        id = f"M{20270001 + len(self.orders)}"
        created = (datetime.now(timezone.utc) - timedelta(days=days_ago)).isoformat(timespec="seconds")
        receiver = {"name": "示例买家", "mobile": "13800000000", "address": "浙江省杭州市西湖区示例路1号"}
        self.orders[id] = {
            "id": id,
            "buyer": buyer,
            "status": "SENT" if sent else "WAIT_SEND",
            "amount": 259.8,
            "cost": 77.7,
            "created": created,
            "signed": None,
            "receiver": receiver,
            "express": {"company": "示例快递", "number": f"W{id}"} if sent else None,
            "goods": [{"sku": "s1", "title": title, "price": 129.9, "count": 2, "claimed": 0}],
        }
        if sent:
            traces = [{"time": created, "desc": "快件已到达杭州转运中心"}]
            self.waybills[f"W{id}"] = {"receiver": receiver, "traces": traces}


class Server(ThreadingHTTPServer):
    def __init__(self, port: int, key: str, handler: type["Handler"]) -> None:
        super().__init__(("127.0.0.1", port), handler)
        self.mall, self.key = Mall(), key


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        self.reply(
            *self.answer(json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "{}"))
        )

    do_POST = do_PUT = do_GET

    def answer(self, body: Record) -> Answer:
        if not hmac.compare_digest(
            str(self.headers["Authorization"]).encode(), f"Bearer {self.server.key}".encode()
        ):
            return 401, {"message": "密钥不对"}
        url = urlsplit(self.path)
        buyer = dict(parse_qsl(url.query)).get("buyer", "")
        return self.server.mall.answer(
            self.command, url.path, buyer, body, self.headers.get("Idempotency-Key", "")
        )

    def reply(self, status: int, record: Record | None) -> None:
        body = b"" if record is None else json.dumps(record, ensure_ascii=False).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    print("示例商城：http://127.0.0.1:8900", flush=True)
    Server(8900, os.environ["DAOGOU_MALL_KEY"], Handler).serve_forever()
