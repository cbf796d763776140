"""Handing her to a person."""

from daogou.guide.reply import Reply, person_button
from daogou.guide.skill import NoArguments, Skill
from daogou.guide.turn import Turn


async def call_person(turn: Turn, _: NoArguments) -> Reply:
    if "harm" not in turn.reading.cautions:
        return Reply("好的，点下面的按钮就能联系人工客服。", buttons=[person_button()])
    turn.conversation.start_over(turn.slots)
    message = (
        "请先停用，并用清水洗净；红肿、刺痛不退或加重，请尽快就医。很抱歉让您不舒服，人工客服可以帮您处理。"
    )
    return Reply(message, buttons=[person_button()])


SKILLS = [Skill("call_person", "human", NoArguments, call_person, "Hand her to a member of staff.")]
