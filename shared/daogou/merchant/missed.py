"""Actions on the messages that the guide did not understand."""

from typing import Any

from pydantic import Field, model_validator

from daogou.catalog.content import Filed
from daogou.catalog.edits import content as editing
from daogou.catalog.versions.publisher import Published
from daogou.errors import InvalidInput
from daogou.language.lexicon.vocabulary import INTENTS, Intent
from daogou.merchant.arguments import Arguments, Write
from daogou.merchant.content import SaveAlias, SaveFaq, save_alias, save_faq
from daogou.merchant.previews import Previewed
from daogou.operations.missed import MAX_CHARACTERS, mark_handled, open_messages, text_of
from daogou.resolver.likeness import gist
from daogou.shop.shop import Shop
from daogou.wechat.identity import Caller

_MESSAGE_ID = r"^[0-9a-f]{16}$"


class Listing(Arguments):
    limit: int = Field(50, ge=1, le=200)


class Message(Arguments):
    id: str = Field(pattern=_MESSAGE_ID)


class AsAlias(Message, SaveAlias):
    pass


class AsFaq(Message, SaveFaq):
    """Its `id` is the message's: the FAQ is a new one, unless the shop has that question."""


class Filing(Write, Message):
    text: editing.Words | None = Field(None, max_length=MAX_CHARACTERS)
    """The part of the message to remember, if not all of it."""
    intent: Intent | None = None
    faq_id: str = Field("", max_length=64)

    @model_validator(mode="after")
    def _one_place(self) -> "Filing":
        if self.intent not in (None, "faq") if self.faq_id else not self.intent:
            raise ValueError("intent 和 faqId 要填一个，也只能填一个")
        return self


async def list_messages(shop: Shop, caller: Caller, listing: Listing) -> dict[str, Any]:
    messages = await open_messages(shop.store)
    intents = [{"value": intent, "label": label} for intent, label in INTENTS.items()]
    return {"total": len(messages), "messages": messages[: listing.limit], "intents": intents}


async def make_alias(shop: Shop, caller: Caller, alias: AsAlias) -> Previewed:
    saved = await save_alias(shop, caller, alias)
    await mark_handled(shop.store, alias.id)
    return saved


async def make_faq(shop: Shop, caller: Caller, faq: AsFaq) -> Previewed:
    saved = await save_faq(shop, caller, faq.model_copy(update={"id": ""}))
    await mark_handled(shop.store, faq.id)
    return saved


async def file(shop: Shop, caller: Caller, filing: Filing) -> Published:
    text = filing.text or await text_of(shop.store, filing.id)
    if not gist(text):
        raise InvalidInput("这句话里没有可以用来辨认的词。")
    filed = Filed(text, filing.intent or "faq", filing.faq_id)
    saved = await editing.file_message(shop.catalogs, filing.author(caller), filed)
    await mark_handled(shop.store, filing.id)
    return saved


async def dismiss(shop: Shop, caller: Caller, message: Message) -> dict[str, Any]:
    await mark_handled(shop.store, message.id)
    return {}
