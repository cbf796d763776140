"""What one process keeps between calls: connections and caches, and nothing that it cannot lose."""

from collections.abc import Callable
from typing import Any, TypeVar

from daogou.catalog.cache import CatalogCache
from daogou.catalog.catalog import Catalog
from daogou.errors import Unauthenticated
from daogou.model.access import ModelAccess, ModelConnection
from daogou.settings import Settings
from daogou.store.interface import Document, Store
from daogou.store.opening import open_backend

STAFF = ("shop", "staff")
"""The key of the document that lists a shop's staff."""

_Part = TypeVar("_Part")


class Shop:
    def __init__(self, id: str, settings: Settings, store: Store, model: ModelConnection) -> None:
        self.id, self.settings, self.store = id, settings, store
        self.catalogs = CatalogCache(store)
        self.model = ModelAccess(settings, store, model)
        self.stand_in_staff: tuple[str, ...] = ()
        """Set by `daogou dev` alone, so that its merchant is in no store."""
        self._parts: dict[Callable[..., Any], Any] = {}

    async def catalog(self) -> Catalog:
        """The current revision."""
        return await self.catalogs.fetch()

    def is_staff(self, openid: str, staff: Document | None) -> bool:
        return openid in self.stand_in_staff or (staff is not None and openid in staff.body["openids"])

    def kept(self, make: Callable[["Shop"], _Part]) -> _Part:
        """A client or cache of a higher layer: made on first use, and closed with the instance."""
        if make not in self._parts:
            self._parts[make] = make(self)
        part: _Part = self._parts[make]
        return part

    async def aclose(self) -> None:
        for part in self._parts.values():
            if hasattr(part, "aclose"):
                await part.aclose()


class Instance:
    def __init__(self, settings: Settings, *, logs_turns: bool = False) -> None:
        self.settings, self.logs_turns = settings, logs_turns
        self.backend = open_backend(settings)
        self.model = ModelConnection(settings)
        self.shops = {id: Shop(id, settings, self.backend.shop(id), self.model) for id in settings.shop_ids}
        self.startup_s = 0.0
        """Time that a cold start's first caller has already waited, and which her turn is charged."""

    def shop(self, appid: str | None = None) -> Shop:
        """The shop of a mini-program; with None, the first."""
        if appid is None or not self.settings.appids:
            return next(iter(self.shops.values()))
        if appid not in self.shops:
            raise Unauthenticated("这个小程序没有接入本导购。")
        return self.shops[appid]

    async def aclose(self) -> None:
        for shop in self.shops.values():
            await shop.aclose()
        await self.model.aclose()
        await self.backend.aclose()
