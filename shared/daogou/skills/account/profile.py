"""Seeing, saving and deleting her skin profile. It is kept only if she agrees, and is never a gift's."""

from dataclasses import replace

from daogou.conversation.blocks import ProfileLabels
from daogou.conversation.profile import REMEMBERED, profile_key, save_profile
from daogou.conversation.question import AtConfirmation
from daogou.conversation.reply import Button, Reply, home_button
from daogou.conversation.state import State
from daogou.conversation.taps import Plain
from daogou.conversation.writes import Forget, SaveProfile
from daogou.display.labels import need_tags
from daogou.errors import Unavailable
from daogou.language.lexicon.vocabulary import Slots, without
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import ways_on

_OF_HER_SKIN = ("skin_type", "sensitive", "undertone", "depth")


def offer_to_remember(turn: Turn) -> list[Button]:
    state = turn.state
    slots = state.remembered | {slot: turn.slots[slot] for slot in REMEMBERED if slot in turn.slots}
    has_news = slots != state.remembered or (state.hurt_by and state.profile is None)
    if "gift" in turn.slots or not has_news:
        return []
    return [
        turn.confirming(
            "同意记住我的肤质" if state.profile is None else "更新我的肤质档案", SaveProfile(slots=slots)
        )
    ]


async def show_profile(turn: Turn, _: Plain) -> Answer:
    if turn.offline:
        raise Unavailable("暂时读不到您的档案。")
    buttons, labels = offer_to_remember(turn), _labels(turn.state)
    if turn.state.profile is not None:
        buttons.append(turn.confirming("删除肤质档案", Forget(write="forget_profile")))
    message = f"您的肤质档案：{'、'.join(labels)}。" if labels else "还没有肤质档案。只有您同意后才会保存。"
    return turn.answer(Reply(message, buttons, blocks=[ProfileLabels(labels)]))


async def forget_my_skin(turn: Turn, tap: Plain) -> Answer:
    """This visit's needs go at once. A stored profile goes on her tap, like any write."""
    if turn.offline:
        raise Unavailable("暂时读不到您的档案。")
    if only_mentions_erasing(turn):
        message = "没有改动您的肤质档案。想让我忘掉您的肤质，请点下面的按钮。"
        return turn.answer(Reply(message, [Button("忘掉我的肤质", tap), *ways_on(turn)[:1]]))
    kept = without(turn.slots, *_OF_HER_SKIN)
    turn = turn.at(replace(turn.state.needing(kept), lapsed={}))
    if turn.state.profile is None:
        return turn.answer(Reply("好的，不再按您说过的肤质挑了。本店也没有保存您的肤质档案。", ways_on(turn)))
    message = f"您的肤质档案：{'、'.join(_labels(turn.state)) or '空'}。点下面的按钮才会删除。"
    buttons = [turn.confirming("删除肤质档案", Forget(write="forget_profile")), home_button("先不删")]
    return turn.answer(Reply(message, buttons), AtConfirmation(tap=tap))


async def remember_profile(turn: Turn, slots: Slots) -> Answer:
    await save_profile(turn.shop.store, turn.openid, slots, turn.state.hurt_by)
    state = replace(turn.state, profile=slots)
    message = f"记住了：{'、'.join(_labels(state))}。下次直接按这个挑，随时可以在“我的”里删除。"
    return Answer(Reply(message, ways_on(turn), blocks=[ProfileLabels(_labels(state))]), state)


async def forget_profile(turn: Turn) -> Answer:
    await turn.shop.store.delete(*profile_key(turn.openid))
    kept = {slot: value for slot, value in turn.slots.items() if turn.state.remembered.get(slot) != value}
    turn = turn.at(replace(turn.state.needing(kept), lapsed={}, profile=None))
    return turn.answer(Reply("肤质档案已删除。", ways_on(turn), blocks=[ProfileLabels([])]))


def only_mentions_erasing(turn: Turn) -> bool:
    """确认, over the button, only asks to see it again."""
    trade = turn.reading.trade
    return bool(trade and not trade.says("assents") and trade.may_not_mean("erase"))


def _labels(state: State) -> list[str]:
    barred = state.profile is not None and state.hurt_by
    return [tag.label for tag in need_tags(state.remembered)] + [
        f"避开{len(state.hurt_by)}款用后不适的"
    ] * bool(barred)
