"""What a turn reads before it starts, in one round trip."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from daogou import clock
from daogou.catalog.stock.sold_out import SOLD_OUT
from daogou.catalog.versions.cache import CATALOG_KEYS
from daogou.catalog.versions.catalog import Catalog
from daogou.concurrency import together
from daogou.conversation.profile import profile_key, state_of
from daogou.conversation.record import CONVERSATION, Conversation
from daogou.errors import Unavailable
from daogou.ids import holds_key
from daogou.operations.allowance import Allowance
from daogou.pricing.paid_prices import PaidPrices, paid_prices_key
from daogou.pricing.wallet import Wallet, wallet_key
from daogou.shop.shop import STAFF, Shop
from daogou.store.interface import Document, Key
from daogou.support.line import Line, line_key
from daogou.support.notices import CHANNELS, Channels
from daogou.support.restock import Wish, wishes_in, wishes_key
from miniagent.deadline import Deadline

# Slow imports can use up a first turn's time, and with no catalog there is no answer at all.
_LEAST_S = 0.25
# Her words are read only after this round trip, so a sign must do. 第二个呢 may repeat a question of price.
_OF_A_PRICE = ("钱", "价", "贵", "多少", "几块", "几米", "怎么卖", "咋卖", "呢")


@dataclass(slots=True)
class Loaded:
    catalog: Catalog
    document: Document
    """As stored; at version 0 it is new, or could not be read."""
    conversation: Conversation
    wallet: Wallet
    paid_prices: PaidPrices
    wishes: list[Wish]
    line: Line
    channels: Channels
    ordered: Collection[str]
    """The numbers of her orders that may be unpaid."""
    is_staff: bool = False
    stale: bool = False
    """The catalog is this instance's last copy, and perhaps not the newest."""
    offline: bool = False
    """The store did not answer, so nothing may be saved over what it holds."""
    cache_hit: bool = False


async def load(
    shop: Shop,
    openid: str,
    conversation_id: str,
    deadline: Deadline,
    allowance: Allowance,
    *,
    page_of: str = "",
    text: str = "",
) -> Loaded:
    """With a catalog in hand it gives up on the store halfway to the deadline, and answers from that.

    `page_of` is the product whose page she opens, if any, and `text` what she has typed.
    """
    wallet, paid_prices = wallet_key(openid), paid_prices_key(page_of)
    hers = wallet, wishes_key(openid), line_key(openid), holds_key(openid)
    extras = [*hers, CHANNELS, STAFF, *[paid_prices] * bool(page_of)]
    conversation, profile = (CONVERSATION, conversation_id), profile_key(openid)
    cached = shop.catalogs.latest
    documents: dict[Key, Document] | None = None
    catalog: Catalog | None = None
    is_new, may_see_estimate = False, bool(page_of) or any(sign in text for sign in _OF_A_PRICE)

    async def read() -> None:
        nonlocal documents, catalog
        documents = await shop.store.get_many([*CATALOG_KEYS, conversation, profile, *extras])
        catalog = await shop.catalogs.current(documents)

    async def load_all() -> None:
        nonlocal catalog, is_new
        *_, is_new = await together(
            read(), allowance.claim(cached), _is_new(shop, cached, openid, may_see_estimate)
        )
        if cached is None:
            is_new = await _is_new(shop, catalog, openid, may_see_estimate)
        if catalog is not None:
            await allowance.review(catalog)
        if catalog is not None and catalog.sold_out and documents:
            catalog = await _with_lapsed_stock(shop, catalog, documents[SOLD_OUT])

    patience = deadline.at_least(_LEAST_S) if cached is None else deadline.capped(deadline.remaining_s * 0.55)
    with suppress(TimeoutError, Unavailable), patience.enforce():
        await load_all()
    serving = cached if catalog is None else catalog
    if serving is None:
        raise Unavailable("店铺数据暂时读不到，请再试一次。")
    found = documents or {}
    document = found.get(conversation) or Document(*conversation)
    document.owner = openid
    return Loaded(
        serving.on_sale(),
        document,
        Conversation.of(document, state_of(found.get(profile))),
        replace(Wallet.of(found.get(wallet)), is_new=is_new),
        PaidPrices.of(found.get(paid_prices)),
        wishes_in(found.get(wishes_key(openid))),
        Line.of(found.get(line_key(openid))),
        Channels.of(found.get(CHANNELS)),
        holds.body.get("units", ()) if (holds := found.get(holds_key(openid))) else (),
        shop.is_staff(openid, found.get(STAFF)),
        stale=catalog is None,
        offline=documents is None,
        cache_hit=cached is not None and cached.head == serving.head,
    )


async def _is_new(shop: Shop, catalog: Catalog | None, openid: str, is_wanted: bool) -> bool:
    """Looked into only where it may change an estimate."""
    if not (
        is_wanted and catalog and any(offer.new_shoppers_only for offer in catalog.on_sale().live_offers)
    ):
        return False
    from daogou.orders.standing import is_new_shopper  # Most turns do without orders.

    return await is_new_shopper(shop.store, openid)


async def _with_lapsed_stock(shop: Shop, catalog: Catalog, sold_out: Document) -> Catalog:
    """Units that unpaid orders held come back with no timer: the first turn after they lapse frees them."""
    if not 0 < sold_out.at_ms <= clock.now_ms():
        return catalog
    from daogou.orders.book import recheck_sold_out  # Rare, so a cold start does not pay for it.

    await recheck_sold_out(shop.store, sold_out)
    return await shop.catalog()
