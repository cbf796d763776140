"""Health comes before selling: first aid, a ticket, and never again the product that hurt her."""

from contextlib import suppress
from dataclasses import replace

from daogou.conversation.profile import save_profile
from daogou.conversation.reply import Reply
from daogou.conversation.taps import MindHealth, Return
from daogou.errors import DaogouError
from daogou.language.health.concerns import Concern
from daogou.resolver.products import of_category, products_blamed
from daogou.skills.after_sales.desk import look_up
from daogou.skills.after_sales.person import with_ticket
from daogou.skills.context import Answer, Turn

_IF_WORSE = "喘不上气或嘴唇、喉咙肿，要马上叫急救。"
_FIRST_AID: dict[Concern, str] = {
    "breathing": "请立即拨打120，不要等。停用所有产品，让人陪在身边，别自己开车；就医时带上用过的产品。",
    "swallowed": "请立即拨打120或去急诊。吐出嘴里的并漱口，不要催吐，不要灌水或牛奶；就医时带上包装。",
    "eye": "请先停用，摘下隐形眼镜，用流动的清水冲15分钟，不要揉，今天就去眼科就医；看不清就去急诊。",
    "mole": "痣变大、变色或出血要由医生判断，请今天就去皮肤科就医。在那之前这里请停用化妆品，不要抠挤。",
    "reaction": f"请先停用，用清水洗净，今天就带上包装去看医生。{_IF_WORSE}很抱歉让您不舒服。",
    "skin": f"这种情况请先停用化妆品，今天就去看医生。{_IF_WORSE}",
    "hair": "成块或突然大量脱发，洗护产品治不了，请尽快去皮肤科查原因。就医前别染烫，停用新换的产品。",
}
_PATIENCE_S = 0.5


async def mind_health(turn: Turn, tap: MindHealth) -> Answer:
    health = turn.reading.health
    if health.blames_product:
        turn = turn.at(turn.state.barring(await _culprits(turn, tap.returned)))
        if turn.state.profile is not None and not turn.offline:
            # The conversation bars them whatever becomes of this.
            with suppress(TimeoutError, DaogouError), turn.deadline.capped(_PATIENCE_S).less(0.05).enforce():
                await save_profile(turn.shop.store, turn.openid, turn.state.profile, turn.state.hurt_by)
    if not health.stops_selling:
        return turn.answer(Reply(""))
    reply = await with_ticket(turn, "harm", Reply(_FIRST_AID[health.concerns[0]]))
    return Answer(reply, replace(turn.state, paused=None))


async def _culprits(turn: Turn, returned: Return | None) -> list[str]:
    """What she returns or names; else what she has bought of that kind; else what she is looking at."""
    health, state = turn.reading.health, turn.state
    named = products_blamed(turn.catalog, state, health.culprit)
    if not (returned or health.stops_selling):
        return named
    bought = await _bought(turn, returned)
    if returned or named:
        return (bought if returned else [id for id in named if id in bought]) or named
    in_view = [state.focus] if state.focus else state.shown
    category = health.culprit.category
    return of_category(turn.catalog, bought, category) or of_category(turn.catalog, in_view, category)


async def _bought(turn: Turn, returned: Return | None) -> list[str]:
    with suppress(TimeoutError, DaogouError), turn.deadline.capped(_PATIENCE_S).less(0.05).enforce():
        _, orders = await look_up(turn, (returned and returned.order_no) or "")
        sent = [order for order in orders if order.state in ("shipped", "received")]
        chosen = {item.line for item in returned.items} if returned and returned.items else None
        lines = [line for order in sent for at, line in enumerate(order.lines) if not chosen or at in chosen]
        return [line.product_id for line in lines]
    return []
