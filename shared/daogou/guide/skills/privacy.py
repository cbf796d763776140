"""Deleting everything that the shop need not keep about her."""

import re
from typing import Any

from daogou.concurrency import together
from daogou.guide.conversation import CONVERSATION
from daogou.guide.pending import propose
from daogou.guide.remembering import profile_key
from daogou.guide.reply import Reply, button
from daogou.guide.skill import NoArguments, Skill
from daogou.guide.skills.opening import start_buttons
from daogou.guide.turn import Turn
from daogou.operations.missed import MISSED

_ERASE = "(?:删除|删掉|删了|清除|清空|注销)"
_HER_DATA = "(?:我的|个人|所有|全部){1,3}(?:数据|信息|资料|记录|聊天记录|对话记录|账[号户])"
_ASKING = re.compile(f"{_ERASE}(?:一下)?{_HER_DATA}|{_HER_DATA}(?:都|全部?)?{_ERASE}")


def asks_to_erase(text: str) -> bool:
    """A wrong yes costs little: nothing goes until she confirms."""
    return bool(_ASKING.search(text))


def delete_my_data(turn: Turn, _: NoArguments) -> Reply:
    message = "将删除您的全部对话记录、肤质档案、购物车和客服留言，删除后无法恢复。交易记录依法保留。"
    message += "点下面的按钮才会删除。"
    # A typed 确认 then gets this button again, not a 好的 that she could take for done.
    turn.conversation.following = {"about": "change", "tap": {"do": "delete_my_data"}}
    return Reply(
        message, buttons=[propose(turn, "确认删除我的数据", "erase", {}), button("先不删", "open_shop")]
    )


async def erase(turn: Turn, action_id: str, _: dict[str, Any]) -> Reply:
    from daogou.orders.erasing import erase_shopper  # Turns that only pass this module do not pay for it.

    store = turn.shop.store
    kept = await erase_shopper(turn.shop, turn.openid)
    await together(store.delete(*profile_key(turn.openid)), store.delete_owned(MISSED, turn.openid))
    # Last, because this one holds the confirmation: after a failure she can tap it again.
    await store.delete_owned(CONVERSATION, turn.openid)
    turn.conversation.forget_all_but(action_id)
    turn.profile, turn.erased = {}, True
    return Reply(
        "您的数据已删除。" + f"还有{kept}个订单没办完或还能退换，收货信息保留到那之后再删。" * bool(kept),
        buttons=start_buttons(turn),
        blocks={"erased": True},
    )


SKILLS = [Skill("delete_my_data", "smalltalk", NoArguments, delete_my_data)]
WRITES = {"erase": erase}
