"""What she asks of a consultant rather than of a filter: why, what is like it, the same again, a routine."""

from dataclasses import dataclass, replace

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import fates_of, mentions_in
from daogou.language.counter.limits import (
    ERRANDS,
    SEEKING,
    is_a_question,
    is_of_her_past,
    names_an_order,
    speaks_of_an_order,
)
from daogou.language.counter.moves import move_in
from daogou.language.counter.needs import ASKING, price_step_in, take_needs
from daogou.language.counter.openings import for_want_of_an_aim
from daogou.language.counter.overview import move_on_routine
from daogou.language.counter.returning import may_be_hers
from daogou.language.counter.scenes import in_its_scene, kept_at_the_counter
from daogou.language.counter.sureness import verdict_on
from daogou.language.counter.terms import Terms
from daogou.language.counter.troubles import told_trouble
from daogou.language.intent.choice import Verdict
from daogou.language.intent.topics import topic as topic_of
from daogou.language.knowledge.steps import Step
from daogou.language.lexicon.vocabulary import Subject
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag
from daogou.language.pointers import quantity
from daogou.language.reading import Act, Context, PriceStep, Wants

_NOT_OF_GOODS: tuple[Move, ...] = (*ERRANDS, "other", "chat", "reset", "shade")
_RECALLING: tuple[Move, ...] = (*SEEKING, "ask", "alike", "again", "decide", "versus")
_LOOSE_TOPICS = ("", "reviews", "benefits", "usage", "suitability", "size")
_FINER_THAN: dict[str, tuple[Subject, ...]] = {
    "price": ("unit", "worth", "bias"),
    "stock": ("usage", "spf", "wear"),
    "ingredients": ("strength", "pair"),
    "shades": ("colour",),
    "shelf_life": ("supply", "wear", "wait"),
}
# A message of these alone is what one types into a search box.
_OF_A_QUERY: tuple[Tag, ...] = (
    "word", "price", "break", "want", "de", "one", "with", "lead", "tail", "currency", "person",
    "about", "felt",
)  # fmt: skip
_SAYS_WHAT_SHE_ASKS: dict[Move, str] = {"learn": "concerns", "versus": "benefits"}
_POLITE = ("是", "你好", "您好", "请问", "帮我", "给我", "个", "一下", "吧", "谢谢")
_OVER_ANY_ERRAND = 0.8


@dataclass(frozen=True, slots=True)
class Request:
    verdict: Verdict
    subjects: tuple[Subject, ...] = ()
    kinds: tuple[Step, ...] = ()
    recalls: bool = False
    price_step: PriceStep = ""
    is_no_errand: bool = False
    is_guessed: bool = False
    may_recall: bool = False

    def applied_to(self, act: Act, message: Message) -> Act:
        """A topic that a word of hers settles comes first. The subjects take the place of a looser one."""
        subjects, topic, pointer = self.subjects, act.topic, act.pointer
        if act.intent in ("detail", "compare") and subjects and not self.verdict.topic:
            is_of_her_skin = (
                topic == "suitability" and "skin_type" in act.mentioned and "suits" not in subjects
            )
            if (topic in _LOOSE_TOPICS and not is_of_her_skin) or subjects[0] in _FINER_THAN.get(topic, ()):
                topic = "why" if act.intent == "detail" and subjects == ("why",) else ""
            subjects = tuple(each for each in subjects if each != topic.removeprefix("shelf_"))
        if self.subjects == ("ingredients",) and act.mentioned.keys() <= {"benefits", "concerns"}:
            act = replace(act, mentioned={})  # 靠什么成分修护 asks for the list, and not whether it soothes.
        if act.intent == "detail":
            category = pointer.category or next((step.category for step in self.kinds), "")
            pointer = replace(pointer, category=category, quantity=quantity(message))
        if self.recalls:  # 原来那个 is then the one that she bought, and no earlier card.
            pointer = replace(pointer, mark=None)
        act = replace(act, topic=topic, pointer=pointer, subjects=subjects, kinds=self.kinds)
        act = replace(act, recalls=self.recalls, may_recall=self.may_recall)
        return replace(act, price_step=self.price_step, is_guessed=self.is_guessed)


def request_in(message: Message, wants: Wants, context: Context, general: Verdict) -> Request:
    """It may add to her needs, or take from them what she only mentions."""
    if context.scene == "routine" and (own := move_on_routine(message, context, general)):
        return _of_goods(message, wants, context, general, Hearing(message, context.scene), own)
    if _is_query(message, context, general):
        return Request(told_trouble(message, wants, context) or general)
    hearing = Hearing(message, context.scene)
    request = _as_heard(message, wants, context, general, hearing)
    return replace(request, may_recall=may_be_hers(message, wants, context, hearing))


def _as_heard(
    message: Message, wants: Wants, context: Context, general: Verdict, hearing: Hearing
) -> Request:
    move = move_in(message, wants, context, general, hearing)
    is_for_staff = move == "human" and general.sure and message.hints_at("human", "used", "defect")
    is_adrift = move in (*ERRANDS, "other", "chat") or (move == "ask" and context.scene == "open")
    if is_adrift and not is_for_staff and (trouble := told_trouble(message, wants, context)):
        return Request(trouble)
    move = for_want_of_an_aim(move, message, context, hearing)
    move = kept_at_the_counter(move, message, hearing, context, sure=general.sure)
    if move in _NOT_OF_GOODS:
        return Request(verdict_on(move, message, wants, context, general, hearing))
    return _of_goods(message, wants, context, general, hearing, move)


def _of_goods(
    message: Message, wants: Wants, context: Context, general: Verdict, hearing: Hearing, move: Move
) -> Request:
    said = fates_of(message, f"{move} {context.scene}")
    is_in_view = context.has_original or context.scene == "gone" or message.named
    is_pointed = message.has("position") and move != "versus"
    recalls = move in _RECALLING and not (is_in_view or is_pointed)
    if recalls and not context.ordered:  # 用完了，想看看爽肤水 stays a search, unless her orders bear it out.
        recalls = is_of_her_past(message, hearing) and (move != "seek" or Terms(message.text).bought_here)
    asks_order = move == "routine" and "先" in message.text and hearing.asked["sequence"] > 0
    is_weighing = move == "decide" and len(said) > 1  # 精华水、精华乳、肌底液，我需要哪个
    if context.scene == "open" and (asks_order or is_weighing):
        move = "learn"
    elif (
        move == "learn"
        and hearing.moves[move] < 0
        and wants.stated
        and not (general.sure or is_a_question(message))
    ):
        move = "seek"
    is_thrifty = move == "cheaper"
    move = in_its_scene(move, message, hearing, context, said, recalls=recalls)
    take_needs(message, wants, context, hearing, move, said)
    if move == "alike" and (recalls or context.scene != "open") and not message.has("price"):
        wants.unsay("price_min")  # Beside an original, 便宜点 is relative.
        wants.unsay("price_max")
    is_open = (
        move not in ("again", "compare", "versus")
        and topic_of(message, "detail") in ("", "reviews", "benefits")
        and not message.named
    ) and _SAYS_WHAT_SHE_ASKS.get(move) not in wants.stated
    verdict = verdict_on(move, message, wants, context, general, hearing)
    if move == "take" and wants.routine:
        verdict = Verdict("buy", True, topic="routine")
    return Request(
        verdict._replace(intent="cheaper") if is_thrifty and move == "alike" else verdict,
        hearing.subjects(needs_one=is_open) if move in ASKING else (),
        tuple(step for each in said for step in each.mention.steps),
        recalls and move != "again",
        price_step_in(message) if move == "alike" else "",
        _is_no_errand(move, message, context, hearing),
        move in ASKING and not hearing.subjects(needs_one=False),
    )


def _is_query(message: Message, context: Context, general: Verdict) -> bool:
    polite = _POLITE + ("吗",) * ("推荐" in message.text)
    is_plain = all(
        (token.has(*_OF_A_QUERY) and not token.has("line", "set")) or token.text in polite
        for token in message.tokens
    )
    is_of_one_kind = sum(token.has("category", "short_for") for token in message.tokens) < 2
    is_of_one_kind &= "洗脸" not in message.text or len(mentions_in(message)) < 3  # 洗脸 保湿 防晒
    is_search = general.sure and general.intent == "search" and context.is_browsing
    return is_plain and is_of_one_kind and is_search


def _is_no_errand(move: Move, message: Message, context: Context, hearing: Hearing) -> bool:
    """Her move is so plainly about goods that no word of it asks for more: 花超了，少一样也行."""
    scores = hearing.moves
    lead = max(scores[each] for each in (move, *SEEKING)) - max(scores[each] for each in ERRANDS)
    is_telling = move in ("routine", "alike", "again") or max(hearing.implied.values()) > _OVER_ANY_ERRAND
    is_consulting = move != "take" and (context.scene != "open" or is_telling)
    if context.scene in ("routine", "bought") and move in ("routine", "recap", "take", "again"):
        return not names_an_order(message)
    return move == "watch" or (is_consulting and lead > _OVER_ANY_ERRAND and not speaks_of_an_order(message))
