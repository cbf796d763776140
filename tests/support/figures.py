"""Reading the dashboard, and everything that a store holds."""

import orjson


async def funnel(merchant):
    return {stage["stage"]: stage["count"] for stage in (await merchant.do("dashboard.get"))["funnel"]}


async def health(merchant, key):
    return next(figure for figure in (await merchant.do("dashboard.get"))["health"] if figure["key"] == key)


async def stored_text(store, kind=None):
    return "\n".join([orjson.dumps(document).decode() async for document in store.scan(kind)])
