"""Shop policy and how-to questions. Only a stored entry answers one: the guide invents no policy."""

from daogou.catalog.content import Faq
from daogou.guide.faqs import best_entry, starter_advice
from daogou.guide.reply import Reply, person_button
from daogou.guide.skill import NoArguments, Skill
from daogou.guide.skills.opening import ways_on
from daogou.guide.turn import Turn
from daogou.lexicon.vocabulary import FAQ_TOPICS


def answer_faq(turn: Turn, _: NoArguments) -> Reply:
    topic = turn.reading.topic if turn.reading.topic in FAQ_TOPICS else ""
    entry = best_entry(turn.catalog.content.faqs, turn.text, topic)
    return _reply(
        turn, entry, f"店铺还没有写明{FAQ_TOPICS.get(topic, '这方面')}的规定，我不能乱说，请问问人工客服。"
    )


def give_advice(turn: Turn, _: NoArguments) -> Reply:
    entry = best_entry(turn.catalog.content.faqs, turn.text) or best_entry(starter_advice(), turn.text)
    return _reply(turn, entry, "这个问题我还没有可靠的答案，可以问问人工客服。")


def _reply(turn: Turn, entry: Faq | None, otherwise: str) -> Reply:
    if entry:
        return Reply(entry.answer, buttons=ways_on(turn))
    turn.not_understood = True
    return Reply(otherwise, buttons=[person_button(), *ways_on(turn)[:1]])


SKILLS = [
    Skill(
        "answer_faq", "faq", NoArguments, answer_faq, "Shop policy: shipping, invoices, offers, authenticity."
    ),
    Skill("give_advice", "advice", NoArguments, give_advice, "How to use beauty products."),
]
