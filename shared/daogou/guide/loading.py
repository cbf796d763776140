"""What a turn reads before it starts, in one round trip."""

from contextlib import suppress
from dataclasses import dataclass

from daogou.catalog.cache import CATALOG_KEYS
from daogou.catalog.catalog import Catalog
from daogou.errors import Unavailable
from daogou.guide.conversation import CONVERSATION
from daogou.guide.remembering import profile_key
from daogou.instance import Shop
from daogou.lexicon.vocabulary import Slots
from daogou.store.interface import Document
from miniagent.deadline import Deadline

_STAFF = ("shop", "staff")


@dataclass(slots=True)
class Loaded:
    catalog: Catalog
    document: Document
    """The conversation; at version 0 it is new, or could not be read."""
    profile: Slots
    is_staff: bool = False
    stale: bool = False
    """The catalog is this instance's last copy, and perhaps not the newest."""
    offline: bool = False
    """The store did not answer, so nothing may be saved over what it holds."""


async def load(shop: Shop, openid: str, conversation_id: str, deadline: Deadline, *, opening: bool) -> Loaded:
    """With a catalog in hand it gives up on the store halfway to the deadline, and answers from that."""
    conversation, profile = (CONVERSATION, conversation_id), profile_key(openid)
    cached = shop.catalogs.latest
    documents, catalog = None, None
    patience = deadline if cached is None else deadline.capped(deadline.remaining_s * 0.55)
    with suppress(TimeoutError, Unavailable), patience.enforce():
        documents = await shop.store.get_many([*CATALOG_KEYS, conversation, profile, *[_STAFF] * opening])
        catalog = await shop.catalogs.current(documents)
    serving = cached if catalog is None else catalog
    if serving is None:
        raise Unavailable("店铺数据暂时读不到，请再试一次。")
    found = documents or {}
    return Loaded(
        serving,
        found.get(conversation) or Document(*conversation, owner=openid),
        found[profile].body if profile in found else {},
        _STAFF in found and openid in found[_STAFF].body.get("openids", ()),
        stale=catalog is None,
        offline=documents is None,
    )
