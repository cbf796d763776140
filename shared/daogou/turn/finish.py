"""The post-processing steps, which every reply passes through in the order that `agent.py` lists them."""

from dataclasses import replace

from typing_extensions import assert_never

from daogou import clock
from daogou.conversation import question as asked
from daogou.conversation.blocks import Erased
from daogou.conversation.reply import Reply, home_button, person_button
from daogou.conversation.support_blocks import Support, Templates
from daogou.conversation.taps import Buying, Purchase
from daogou.display.text import polish, short_name
from daogou.ids import order_no
from daogou.language.health.concerns import Concern, Level
from daogou.skills.context import Turn
from daogou.skills.ways_on import meaning_buttons, ways_on

_CAUTIONS: dict[Concern, str] = {
    "pregnancy": "孕期和哺乳期用什么，请以医生意见为准。",
    "retinoid": "用维A酸类药期间请先问医生，别再叠加酸类和视黄醇，做好保湿和防晒。",
    "medicine": "用药期间添什么护肤品，请先问开药的医生。",
    "procedure": "术后恢复期用什么，请以医生的嘱咐为准，伤口没好之前不要化妆。",
    "disease": "皮肤或身体不适请先看医生，化妆品不能代替就医。",
    "child": "12岁及以下请只用带“小金盾”标志的儿童化妆品，在大人看护下用，拿不准请问医生。",
    "discomfort": "皮肤正不舒服时请先停用可疑的产品，不见好请看医生。",
}
_FRAUD = "请注意：本店不会让您私下转账，也不会索要密码或验证码，遇到请勿理会。"
_STALE = "网络不稳，价格和库存可能不是最新的。"
_MOST_CAUTIONS = 2
_FAILURES_FOR_TICKET = 2
_BROWSING = ("search", "more", "cheaper", "detail", "compare")
_OF_GOODS = (*_BROWSING, "shade_match", "buy", "advice")


def apology() -> Reply:
    return Reply(
        "这一步没有得到结果，请稍后再试，或联系人工客服。", [home_button(), person_button()], failed=True
    )


async def apologise_if_silent(turn: Turn) -> Turn:
    return turn if turn.reply.message else replace(turn, reply=apology())


async def keep_confirmation_open(turn: Turn) -> Turn:
    """On a starved instance the turn's deadline can stop the tool before the tool's own does."""
    if not (turn.confirmed and turn.reply.failed):
        return turn
    from daogou.skills.confirm import in_progress  # Browsing does not pay for it.

    answer = in_progress(turn, turn.confirmed)
    return replace(turn, state=answer.state, reply=replace(answer.reply, failed=True)) if answer else turn


async def tell_of_untold_orders(turn: Turn) -> Turn:
    """The store is asked only where it shows such an order, or she has just been told to wait for one."""
    for key, day in turn.state.unreported.items():
        pending = turn.state.pending.get(key)
        is_awaited = pending and pending.confirmed and clock.now_ms() < pending.until_ms
        is_tapped = turn.confirmed and turn.confirmed.action == key
        if not is_tapped and (is_awaited or order_no(turn.openid, key, day) in turn.ordered):
            from daogou.skills.buy.untold import with_news_of  # Few turns pay for it.

            turn = await with_news_of(turn, key)
    return turn


async def offer_runner_up(turn: Turn) -> Turn:
    """Having acted on a guess, the guide leaves her one tap from the next best."""
    reading, reply = turn.reading, turn.reply
    if reading.sure or reply.lost or reading.health.stops_selling:
        return turn
    others = [guess for guess in reading.guesses if guess != reading.intent]
    labels = [button.label for button in reply.buttons]
    offered = [button for button in meaning_buttons(reading, others)[:1] if button.label not in labels]
    reply = replace(reply, buttons=[*reply.buttons, *offered])
    return replace(turn, reply=reply.with_person() if "human" in others[:1] else reply)


async def put_cautions_first(turn: Turn) -> Turn:
    reading, reply = turn.reading, turn.reply
    concerns = reading.health.concerns if reading.health.level is Level.CAUTION else ()
    # A child is mentioned for many reasons besides her skin.
    due = [concern for concern in concerns if concern != "child" or reading.intent in _OF_GOODS]
    words = _FRAUD * reading.suspects_fraud + "".join(_CAUTIONS[concern] for concern in due[:_MOST_CAUTIONS])
    if words and (reply.lost or reading.intent == "out_of_scope") and not reading.health.stops_selling:
        # The caution is the answer, and 没太听明白 after it would undo it.
        reply = Reply("", [*ways_on(turn), person_button()], missed=reply.missed)
    if hurting := [card for card in reply.products if card.id in turn.state.hurt_by]:
        words += f"您说过用{short_name(hurting[0].name)}后不舒服，不建议再用。"
    reply = replace(reply, message=words + reply.message)
    return replace(turn, reply=reply.with_person() if reading.suspects_fraud else reply)


async def keep_question_open(turn: Turn) -> Turn:
    """A digression does not close the guide's last question."""
    state, question, intent = turn.state, turn.asked, turn.reading.intent
    if question and not state.question and _outlasts(turn, question):
        state = replace(state, question=question)
    # She looks around first. An address is then still for this purchase, not for an earlier order.
    unsent = (
        question.tap
        if isinstance(question, asked.WhereTo) and isinstance(question.tap, Buying)
        else state.paused
    )
    is_paused = (intent in _BROWSING or _is_aside(turn)) and not isinstance(state.question, asked.WhereTo)
    return turn.at(replace(state, paused=unsent if is_paused else None, last_intent=intent))


def _outlasts(turn: Turn, question: asked.Question) -> bool:
    intent = turn.reading.intent
    match question:
        case asked.WhichNeed():
            return intent not in ("search", "cheaper", "more", "reset")
        case asked.WhichTone():
            return intent not in ("search", "cheaper", "more", "reset", "shade_match")
        case asked.WhichSku() | asked.WhereTo() | asked.AtCheckout():
            about_it = isinstance(question.tap, Purchase) and question.tap.product_id == turn.state.focus
            return _is_aside(turn) or (about_it and intent == "detail" and bool(turn.reading.text))
        case asked.AtCart() | asked.WhichOrder() | asked.AtOrder() | asked.AtConfirmation():
            return _is_aside(turn)
        case asked.WhatToReturn() | asked.WhyReturn():
            return _is_aside(turn)
    assert_never(question)


def _is_aside(turn: Turn) -> bool:
    return bool(turn.reading.text) and (turn.reply.failed or turn.reading.intent in ("faq", "advice"))


async def keep_staff_in_touch(turn: Turn) -> Turn:
    """Her words reach the staff whom she has called, and theirs come with any reply."""
    line, reply = turn.line, turn.reply
    blocks = [*[Templates(dict(turn.templates))] * bool(turn.templates), *reply.blocks]
    if (line.ticket or line.unread) and not (reply.has(Support) or reply.has(Erased)):
        blocks.append(Support.of(line))
    if (line.is_live or line.awaits_her) and turn.reading.text:
        from daogou.turn.with_staff import copied_to_staff  # Few turns pay for it.

        turn = await copied_to_staff(turn)
    return replace(turn, reply=replace(turn.reply, blocks=blocks))


async def escalate_failures(turn: Turn) -> Turn:
    turn = turn.at(replace(turn.state, failures=turn.state.failures + 1 if turn.reply.failed else 0))
    if turn.state.failures != _FAILURES_FOR_TICKET:
        return turn
    from daogou.skills.after_sales.person import with_ticket  # Browsing does not pay for it.

    return replace(turn, reply=await with_ticket(turn, "failures", turn.reply))


async def polish_message(turn: Turn) -> Turn:
    message = polish(turn.reply.message + _STALE * turn.stale) or "这个问题请问问人工客服。"
    return replace(turn, reply=replace(turn.reply, message=message))
