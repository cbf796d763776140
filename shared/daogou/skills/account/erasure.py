"""Deleting everything that the shop need not keep about her."""

from daogou.concurrency import together
from daogou.conversation.blocks import Erased
from daogou.conversation.profile import profile_key
from daogou.conversation.question import AtConfirmation
from daogou.conversation.reply import Button, Reply, home_button
from daogou.conversation.state import State
from daogou.conversation.taps import Plain
from daogou.conversation.traces import CONVERSATION
from daogou.conversation.writes import Forget
from daogou.operations.missed import MISSED
from daogou.orders.erasure import erase_shopper
from daogou.skills.account.profile import only_mentions_erasing
from daogou.skills.context import Answer, Turn
from daogou.skills.ways_on import start_buttons
from daogou.support.restock import wishes_key


async def delete_my_data(turn: Turn, tap: Plain) -> Answer:
    if only_mentions_erasing(turn):
        message = "没有删除任何数据。想删除对话记录、肤质档案、购物车和客服留言，请点下面的按钮。"
        return turn.answer(Reply(message, [Button("删除我的数据", tap), home_button("先不删")]))
    message = "将删除您的全部对话记录、肤质档案、购物车和客服留言，删除后无法恢复。"
    message += "交易记录依法保留。点下面的按钮才会删除。"
    buttons = [turn.confirming("确认删除我的数据", Forget(write="erase")), home_button("先不删")]
    # A typed 确认 then gets this button again, not a 好的 that she could take for done.
    return turn.answer(Reply(message, buttons), AtConfirmation(tap=tap))


async def erase(turn: Turn) -> Answer:
    store = turn.shop.store
    kept = await erase_shopper(turn.shop, turn.openid)
    await together(
        store.delete(*profile_key(turn.openid)),
        store.delete(*wishes_key(turn.openid)),
        store.delete_owned(MISSED, turn.openid),
    )
    # Last, because this one holds the confirmation: after a failure she can tap it again.
    await store.delete_owned(CONVERSATION, turn.openid)
    turn = turn.at(State())
    message = "您的数据已删除。" + f"还有{kept}个订单没办完或还能退换，收货信息保留到那之后再删。" * bool(
        kept
    )
    return turn.answer(Reply(message, start_buttons(turn), blocks=[Erased()]))
