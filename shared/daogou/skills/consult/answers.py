"""Shop policy. Only a setting or a stored entry answers: the guide invents no policy."""

from dataclasses import replace

from daogou.catalog.content import Faq
from daogou.catalog.search.evidence import quotation
from daogou.conversation.reply import Button, Reply, person_button
from daogou.conversation.taps import AskInvoice, Plain, Search
from daogou.display.text import short_name
from daogou.language.lexicon.vocabulary import FAQ_TOPICS
from daogou.resolver.faqs import shops_fit
from daogou.skills.context import Answer, Turn
from daogou.skills.offers.policy import as_it_holds, enforced_answer
from daogou.skills.ways_on import ways_on

_ASKED = {"卡": "能不能附贺卡", "祝福": "能不能附贺卡", "价": "包裹里放不放价格单"}
_BOXES = ("礼盒", "礼袋", "布袋")


async def answer_faq(turn: Turn, _: Plain) -> Answer:
    answer = await policy_answer(turn)
    is_offered = turn.catalog.content.options.get("support", {}).get("invoices", True)
    is_asked = is_offered and turn.reading.act_of("faq").topic == "invoice"
    asking = [Button("申请发票", AskInvoice())] * is_asked
    return Answer(replace(answer.reply, buttons=[*answer.reply.buttons, *asking]), answer.state)


async def policy_answer(turn: Turn) -> Answer:
    """Staff stay one tap away: a policy may not settle her case."""
    topic, content = turn.reading.act_of("faq").topic, turn.catalog.content
    fit = shops_fit(content, turn.reading.text, topic)
    entry = fit.entry if fit else _mentioning(content.faqs, topic)
    said, turn = await as_it_holds(turn, entry), turn.at(replace(turn.state, last_question=None))
    if enforced := await enforced_answer(turn, topic or (entry.topic if entry else ""), said):
        return enforced
    if said:
        # Whoever haggles may as well be shown something cheaper.
        cheaper = [Button("看便宜些的", Search(page="cheaper"))] * bool(
            topic == "offers" and turn.state.shown
        )
        return turn.answer(Reply(said, [*ways_on(turn), *cheaper]).with_person())
    if topic == "packaging" and "gift" in turn.slots and turn.state.shown:
        return unanswered(turn, _on_wrapping(turn))
    subject = FAQ_TOPICS.get(topic, "这方面")
    return unanswered(turn, f"店铺还没有写明{subject}的规定，我不能乱说")


def _mentioning(entries: list[Faq], topic: str) -> Faq | None:
    """The shop's word on 运费险 may stand in its entry on returns."""
    if topic == "packaging":  # Any entry may send her to look at the package.
        return None
    return next((entry for entry in entries if topic and FAQ_TOPICS[topic] in entry.answer), None)


def _on_wrapping(turn: Turn) -> str:
    """With nothing written by the shop, only its products' boxes are known. A referral follows."""
    shown = enumerate(map(turn.catalog.listed, turn.state.shown), 1)
    boxed = [
        f"第{n}款{short_name(product.name)}自带{found.word}"
        for n, product in shown
        if product and (found := quotation(product, _BOXES, ("name", "description")))
    ]
    known = f"按商品资料，{'，'.join(boxed)}。" if boxed else "这几款的资料都没写带礼盒。"
    if asked := next((asked for word, asked in _ASKED.items() if word in turn.reading.text), ""):
        known *= "盒" in turn.reading.text or "包装" in turn.reading.text
        return f"{known}{asked}，店铺没有写明，我不能保证。下单时可以写进备注，能不能照办"
    return f"{known}能不能另外包装，店铺还没有写明"


def unanswered(turn: Turn, message: str) -> Answer:
    return turn.answer(Reply(referring(turn, message), [person_button(), *ways_on(turn)[:1]], missed=True))


def referring(turn: Turn, words: str) -> str:
    """Staff whom she has called get her question with no more asking."""
    return words + "，请问问人工客服" * (not turn.line.is_live) + "。"
