"""What one process keeps between calls: connections and caches, and nothing that it cannot lose."""

from daogou.catalog.cache import CatalogCache
from daogou.catalog.catalog import Catalog
from daogou.errors import Unauthenticated
from daogou.settings import Settings
from daogou.store.interface import Store
from daogou.store.opening import open_backend


class Shop:
    def __init__(self, id: str, settings: Settings, store: Store) -> None:
        self.id, self.settings, self.store = id, settings, store
        self.catalogs = CatalogCache(store)

    async def catalog(self) -> Catalog:
        """The current revision."""
        return await self.catalogs.fetch()


class Instance:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.backend = open_backend(settings)
        self.shops = {id: Shop(id, settings, self.backend.shop(id)) for id in settings.shop_ids}

    def shop(self, appid: str | None = None) -> Shop:
        """The shop of a mini-program; with None, the first."""
        if appid is None or not self.settings.appids:
            return next(iter(self.shops.values()))
        if appid not in self.shops:
            raise Unauthenticated("这个小程序没有接入本导购。")
        return self.shops[appid]

    async def aclose(self) -> None:
        await self.backend.aclose()
