"""From `DAOGOU_STORE` to a backend. Only the chosen backend's library is imported."""

from pathlib import Path

from daogou.errors import Misconfigured
from daogou.settings import Settings
from daogou.store.interface import Backend


def open_backend(settings: Settings) -> Backend:
    scheme, _, place = settings.store_url.partition("://")
    if scheme == "sqlite" and place.startswith("/") and len(place) > 1:
        from daogou.store.sqlite import SqliteBackend

        return SqliteBackend(Path(place[1:]).expanduser())
    # The value is not repeated: it may hold a password.
    raise Misconfigured("DAOGOU_STORE 应是 sqlite:////绝对路径.db、cloudbase://环境ID 或 mongodb://…")
