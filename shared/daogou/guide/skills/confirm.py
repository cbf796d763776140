"""Her confirming tap: the only way to a write. No model is offered it."""

from dataclasses import asdict

from daogou import clock
from daogou.errors import NotFound, Unavailable
from daogou.guide.events import Id
from daogou.guide.reply import Reply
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
        raise NotFound("这个确认已经失效，请重新操作。")
    turn.reading.intent = action["intent"] or turn.reading.intent
    if "result" in action:
        return Reply(**action["result"])
    action["confirmed"] = True
    reply = await write_named(action["write"])(turn, arguments.action, action["payload"])
    if not reply.unfinished:
        action["result"] = asdict(reply)
    return reply


SKILLS = [Skill("confirm", "smalltalk", Confirmation, confirm, idempotent=False, timeout_s=10)]
