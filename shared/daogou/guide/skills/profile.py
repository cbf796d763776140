"""Seeing, saving and deleting her skin profile."""

from typing import Any

from daogou import clock
from daogou.errors import Unavailable
from daogou.guide.labels import need_tags
from daogou.guide.pending import propose
from daogou.guide.remembering import offer_to_remember, profile_key
from daogou.guide.reply import Reply
from daogou.guide.skill import NoArguments, Skill
from daogou.guide.skills.opening import ways_on
from daogou.guide.turn import Turn
from daogou.store.interface import Document
from daogou.store.updating import update

PROFILE_KEPT_MS = 365 * clock.DAY_MS


def show_profile(turn: Turn, _: NoArguments) -> Reply:
    if turn.offline:
        raise Unavailable("暂时读不到您的档案。")
    buttons = offer_to_remember(turn)
    if turn.profile:
        buttons.append(propose(turn, "删除肤质档案", "forget_profile", {}))
    labels = _labels(turn)
    message = f"您的肤质档案：{'、'.join(labels)}。" if labels else "还没有肤质档案。只有您同意后才会保存。"
    return Reply(message, buttons=buttons, blocks={"profile": {"labels": labels}})


async def remember_profile(turn: Turn, _: str, slots: dict[str, Any]) -> Reply:
    def save(document: Document) -> None:
        document.body, document.owner, document.at_ms = slots, turn.openid, clock.now_ms()
        document.expires_ms = document.at_ms + PROFILE_KEPT_MS

    await update(turn.shop.store, *profile_key(turn.openid), save)
    turn.profile = slots
    message = f"记住了：{'、'.join(_labels(turn))}。下次直接按这个挑，随时可以在“我的”里删除。"
    return Reply(message, buttons=ways_on(turn), blocks={"profile": {"labels": _labels(turn)}})


async def forget_profile(turn: Turn, _: str, __: dict[str, Any]) -> Reply:
    await turn.shop.store.delete(*profile_key(turn.openid))
    kept = {slot: value for slot, value in turn.slots.items() if turn.profile.get(slot) != value}
    turn.conversation.change_slots(kept)
    turn.conversation.lapsed, turn.profile = {}, {}
    return Reply("肤质档案已删除。", buttons=ways_on(turn), blocks={"profile": {"labels": []}})


def _labels(turn: Turn) -> list[str]:
    return [tag["label"] for tag in need_tags(turn.profile)]


SKILLS = [Skill("show_profile", "smalltalk", NoArguments, show_profile)]
WRITES = {"remember_profile": remember_profile, "forget_profile": forget_profile}
