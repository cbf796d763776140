"""Her confirming tap: the only way to a write. No model is offered it."""

from copy import deepcopy
from dataclasses import asdict

from daogou import clock
from daogou.errors import NotFound, Refused, Unavailable
from daogou.guide.events import Id
from daogou.guide.reply import Reply, button, person_button
from daogou.guide.skill import Skill
from daogou.guide.turn import Turn
from daogou.guide.whitelist import write_named
from daogou.inputs import Input


class Confirmation(Input):
    action: Id


async def confirm(turn: Turn, arguments: Confirmation) -> Reply:
    if turn.offline:
        raise Unavailable("暂时连不上店铺，请稍后再点一次确认。")
    action = turn.conversation.pending.get(arguments.action)
    if action is None or ("confirmed" not in action and clock.now_ms() > action["until_ms"]):
        # It may have lapsed with her conversation after it was carried out, so 再来一次 is not safe advice.
        message = "这个确认已经失效，这次没有办理。如果之前点过，请先看看订单再重新操作。"
        return Reply(message, buttons=[button("我的订单", "list_orders"), button("回到首页", "open_shop")])
    turn.reading.intent = action["intent"] or turn.reading.intent
    if "result" in action:
        return Reply(**deepcopy(action["result"]))
    action["confirmed"] = True
    try:
        reply = await write_named(action["write"])(turn, arguments.action, action["payload"])
    except (Refused, NotFound) as refusal:
        # She was told no and has moved on, so this button must not come good later.
        reply = Reply(str(refusal), buttons=[button("回到首页", "open_shop"), person_button()])
    if not reply.unfinished:
        action["result"] = asdict(reply)
    return reply


SKILLS = [Skill("confirm", "smalltalk", Confirmation, confirm, idempotent=False, timeout_s=10)]
