"""What must be said first, whatever else the reply says."""

from daogou.guide.reply import Reply, person_button
from daogou.guide.turn import Turn

_WARNINGS = {
    "fraud": "请注意：本店不会让您私下转账，也不会索要密码或验证码，遇到请勿理会。",
    "pregnancy": "孕期和哺乳期用什么，请以医生意见为准。",
    "disease": "皮肤或身体不适请先看医生，化妆品不能代替就医。",
}


def with_cautions(turn: Turn, reply: Reply) -> Reply:
    cautions = turn.reading.cautions
    if not cautions:
        return reply
    if "harm" in cautions:
        cautions -= {"disease"}
    warnings = "".join(text for caution, text in _WARNINGS.items() if caution in cautions)
    if warnings and reply.failed:
        reply.message, reply.failed = "", False
    reply.message = warnings + reply.message
    if "fraud" in cautions and person_button() not in reply.buttons:
        reply.buttons.append(person_button())
    return reply
