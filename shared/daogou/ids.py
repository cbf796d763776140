"""Ids that give away none of their parts. Stored keys are made with these, so none may change."""

from hashlib import blake2b, blake2s

HOLDS = "holds"


def digest(*parts: str, size: int = 12) -> str:
    """`size` bytes as hex. Only the last part may hold a newline."""
    return blake2b("\n".join(parts).encode(), digest_size=size).hexdigest()


def order_digest(*parts: str, size: int = 12) -> str:
    """The same for the records of orders and of the catalog, which were first stored under this hash."""
    return blake2s("\n".join(parts).encode(), digest_size=size).hexdigest()


def order_no(openid: str, key: str, day: str) -> str:
    """Of the order that the confirming button `key` places."""
    return f"{day}{int(order_digest(openid, key, size=8), 16) % 10**12:012}"


def holds_key(openid: str) -> tuple[str, str]:
    """See `orders.holds`. It has no owner and outlives 删除我的数据, which would otherwise lift a block."""
    return HOLDS, order_digest(openid)
