"""A document's body as stored JSON, with the limits that every backend applies."""

from typing import Any

import orjson

from daogou.errors import Misconfigured, TooLarge
from daogou.store.interface import FORMAT, MAX_BODY_BYTES


def encode_body(body: dict[str, Any]) -> bytes:
    encoded = orjson.dumps(body)
    if len(encoded) > MAX_BODY_BYTES:
        raise TooLarge(f"一条记录最多 {MAX_BODY_BYTES // 1000} KB，这条有 {len(encoded) // 1000 + 1} KB")
    return encoded


def decode_body(text: str | bytes, stored_format: int) -> dict[str, Any]:
    check_format(stored_format)
    body: dict[str, Any] = orjson.loads(text)
    return body


def check_format(stored_format: int) -> None:
    if stored_format > FORMAT:
        raise Misconfigured(
            f"数据由更新的 daogou 写入（格式 {stored_format}，本程序只认 {FORMAT}），请先升级"
        )
