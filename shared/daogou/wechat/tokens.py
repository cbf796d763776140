"""Signed login tokens, which any instance can check without the store.

The key derives from the mini-program's AppSecret: there is no second secret to keep, and resetting
the AppSecret logs everybody out.
"""

import hmac

from daogou import clock
from daogou.settings import Settings
from daogou.wechat.identity import Caller

LIFE_MS = 12 * clock.HOUR_MS


def issue(settings: Settings, caller: Caller) -> tuple[str, int]:
    """The token, and when it expires."""
    expires_ms = clock.now_ms() + LIFE_MS
    claims = f"{caller.appid}.{caller.openid.encode().hex()}.{expires_ms}"
    return f"{claims}.{_signature(settings.app_secrets[caller.appid], claims)}", expires_ms


def holder(settings: Settings, token: str) -> Caller | None:
    claims, _, signature = token.rpartition(".")
    secret = settings.app_secrets.get(claims.partition(".")[0])
    if not (secret and token.isascii() and hmac.compare_digest(signature, _signature(secret, claims))):
        return None
    appid, openid, expires_ms = claims.split(".")
    return Caller(appid, bytes.fromhex(openid).decode()) if clock.now_ms() < int(expires_ms) else None


def _signature(secret: str, claims: str) -> str:
    key = hmac.digest(secret.encode(), b"daogou login token", "sha256")
    return hmac.digest(key, claims.encode(), "sha256").hex()
