"""What she asks of a consultant rather than of a filter: why, what is like it, the same again, a routine."""

import re
from dataclasses import dataclass, replace

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.implied import set_aside_mentions, take_implied, take_implied_kind
from daogou.language.counter.kinds import Said, fates_of
from daogou.language.counter.moves import (
    ERRANDS,
    MOVE_OF,
    SEEKING,
    is_of_her_past,
    move_in,
    speaks_of_an_order,
    usual_move,
)
from daogou.language.counter.routines import changed_routine, new_routine
from daogou.language.counter.scenes import in_its_scene
from daogou.language.counter.troubles import told_trouble
from daogou.language.intent.choice import Verdict
from daogou.language.intent.features import is_listing, question_form
from daogou.language.intent.topics import topic as topic_of
from daogou.language.knowledge.steps import Step
from daogou.language.lexicon.vocabulary import Intent, Subject
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Tag
from daogou.language.pointers import quantity
from daogou.language.reading import Act, Context, PriceStep, RoutineWish, Wants

_REQUESTS: dict[Move, tuple[Intent, str]] = {
    **{move: (intent, "") for intent, move in MOVE_OF.items()},
    "dearer": ("search", "dearer"),
    "routine": ("search", "routine"),
    "recap": ("search", "routine"),
    "decide": ("detail", "decide"),
    "versus": ("compare", "original"),
    "alike": ("search", "alike"),
    "again": ("buy", "again"),
    "watch": ("detail", "watch"),
    "unwatch": ("detail", "unwatch"),
}
_LOOSE_TOPICS = ("", "reviews", "benefits", "usage", "suitability", "size")
_FINER_THAN: dict[str, tuple[Subject, ...]] = {
    "price": ("unit", "worth", "bias"),
    "ingredients": ("strength",),
    "shelf_life": ("supply", "wear", "wait"),
}
_SUBJECT_OF = {"shades": "colour", "shelf_life": "life"}
_COSTLY: tuple[Move, ...] = (*ERRANDS, "other", "reset")
_SAFE_TO_GUESS: tuple[Move, ...] = ("ask", "compare", "learn", "decide", "cheaper", "more", "chat")
_ASKING: tuple[Move, ...] = ("ask", "compare", "versus", "learn", "again")
# A message of these alone is what one types into a search box.
_OF_A_QUERY: tuple[Tag, ...] = (
    "word", "price", "break", "want", "de", "one", "with", "lead", "tail", "currency", "person",
    "about", "felt",
)  # fmt: skip
# The first that fits.
_PRICE_STEPS: dict[PriceStep, re.Pattern[str]] = {
    "no_more": re.compile("[别不][^,。 ]{0,5}[贵高超]|同价|一个价|价[格钱位]?(?:跟它|和它)?(?:差不多|别差)"),
    "half": re.compile("一半|半价|三分之"),
    "more": re.compile("比(?:它|这个?|原来).{0,3}[好强]|更好的|升级|高[一个]?[档级]|进阶"),
    "less": re.compile("平替|便宜|[太嫌好]贵|平价|实惠|[买用]不起|低配|穷|手头紧|降级|省"),
}
_OVER_ANY_ERRAND = 0.8
_TO_AGREE, _TO_AGREE_EARLY = -0.3, 0.6


@dataclass(frozen=True, slots=True)
class Request:
    verdict: Verdict
    subjects: tuple[Subject, ...] = ()
    kinds: tuple[Step, ...] = ()
    recalls: bool = False
    price_step: PriceStep = ""
    is_no_errand: bool = False

    def applied_to(self, act: Act, message: Message) -> Act:
        """A topic that a word of hers settles comes first. The subjects take the place of a looser one."""
        subjects, topic, pointer = self.subjects, act.topic, act.pointer
        if act.intent in ("detail", "compare") and subjects and not self.verdict.topic:
            is_of_her_skin = (
                topic == "suitability" and "skin_type" in act.mentioned and "suits" not in subjects
            )
            if (topic in _LOOSE_TOPICS and not is_of_her_skin) or subjects[0] in _FINER_THAN.get(topic, ()):
                topic = "why" if act.intent == "detail" and subjects == ("why",) else ""
            subjects = tuple(each for each in subjects if each != _SUBJECT_OF.get(topic, topic))
        if act.intent == "detail":
            category = pointer.category or next((step.category for step in self.kinds), "")
            pointer = replace(pointer, category=category, quantity=quantity(message))
        act = replace(act, topic=topic, pointer=pointer, subjects=subjects, kinds=self.kinds)
        return replace(act, recalls=self.recalls, price_step=self.price_step)


def request_in(message: Message, wants: Wants, context: Context, general: Verdict) -> Request:
    """It may add to her needs, or take from them what she only mentions."""
    if _is_settled(message, context, general):
        return Request(general)
    if _is_query(message, context, general):
        return Request(told_trouble(message, wants, context) or general)
    hearing = Hearing(message, context.scene)
    move = move_in(message, wants, context, general, hearing)
    is_adrift = move in (*ERRANDS, "other", "chat") and not _is_for_staff(message, move)
    if is_adrift and (trouble := told_trouble(message, wants, context)):
        return Request(trouble)
    if move in (*ERRANDS, "other", "chat", "reset", "shade"):
        return Request(_verdict(move, general, context, hearing))
    said = fates_of(message, f"{move} {context.scene}")
    is_unseen = not (context.has_original or context.scene == "gone" or message.named)
    recalls = is_unseen and move in (*SEEKING, "ask", "alike", "decide") and is_of_her_past(message, hearing)
    move = in_its_scene(move, message, hearing, context, said, recalls=recalls)
    verdict = _take_needs(message, wants, context, hearing, move, said) or _verdict(
        move, general, context, hearing
    )
    if context.routine and move == "take":
        verdict = _buying_routine(message, wants, context, said) or verdict
    return Request(
        verdict,
        _subjects(message, hearing, move),
        tuple(step for each in said for step in each.mention.steps),
        recalls,
        _price_step(message, wants, is_first=context.scene == "open" and not recalls)
        if move == "alike"
        else "",
        _is_no_errand(move, message, context, hearing),
    )


def _is_settled(message: Message, context: Context, general: Verdict) -> bool:
    if message.hints_at("fraud", "order_bot") or general.topic in ("erase", "without", "arrivals", "label"):
        return True
    if general.is_by_form and general.intent in ("out_of_scope", "shade_match"):
        return True
    return context.trading in ("order", "reason") or (message.text.isascii() and not message.has("word"))


def _is_query(message: Message, context: Context, general: Verdict) -> bool:
    is_plain = all(token.has(*_OF_A_QUERY) and not token.has("line", "set") for token in message.tokens)
    is_of_one_kind = sum(token.has("category", "short_for") for token in message.tokens) < 2
    is_search = general.sure and general.intent == "search" and context.scene in ("open", "cards")
    return is_plain and is_of_one_kind and is_search


def _is_for_staff(message: Message, move: Move) -> bool:
    return move == "human" and message.hints_at("human", "used", "defect")


def _verdict(move: Move, general: Verdict, context: Context, hearing: Hearing) -> Verdict:
    """Where the two classifiers agree, she need not be asked."""
    intent, topic = _REQUESTS[move]
    if move != (usual := usual_move(general)):
        # Early on it may be shop talk after all, which stays one tap away.
        is_guess = move in _SAFE_TO_GUESS or (move == "take" and hearing.moves[move] < _TO_AGREE_EARLY)
        if usual in (*ERRANDS, "other", "chat") and is_guess and context.scene in ("open", "cards"):
            return Verdict(intent, False, (intent, general.intent), topic)
        return Verdict(intent, sure=True, topic=topic)
    is_agreed = (
        context.scene != "open"
        and not context.trading
        and move not in _COSTLY
        and hearing.moves[move] == max(hearing.moves.values())
    )
    least = _TO_AGREE_EARLY if context.scene == "cards" and move in _SAFE_TO_GUESS else _TO_AGREE
    return general._replace(sure=general.sure or (is_agreed and hearing.moves[move] > least))


def _is_no_errand(move: Move, message: Message, context: Context, hearing: Hearing) -> bool:
    """Her move is so plainly about goods that no word of it asks for more: 花超了，少一样也行."""
    lead = max(hearing.moves[each] for each in (move, *SEEKING)) - max(
        hearing.moves[each] for each in ERRANDS
    )
    is_consulting = context.scene != "open" or move in ("routine", "alike", "watch")
    return (
        is_consulting
        and move not in ("take", "again")
        and (lead > _OVER_ANY_ERRAND or move == "watch")
        and not speaks_of_an_order(message)
    )


def _subjects(message: Message, hearing: Hearing, move: Move) -> tuple[Subject, ...]:
    is_open = (
        move != "again" and topic_of(message, "detail") in ("", "reviews", "benefits") and not message.named
    )
    return hearing.subjects(needs_one=is_open) if move in _ASKING else ()


def _take_needs(
    message: Message, wants: Wants, context: Context, hearing: Hearing, move: Move, said: list[Said]
) -> Verdict | None:
    """A verdict, if her trouble settles one."""
    if move == "recap":
        wants.stated, wants.withdrawn, wants.routine = {}, {}, RoutineWish(False)
        return None
    is_heard = max(hearing.moves[each] for each in (move, *SEEKING)) > _TO_AGREE
    if is_heard and move != "take" and not (move in _ASKING and message.has("ingredient", "avoid")):
        take_implied(message, hearing.implied, context, wants)
    is_asked_for = (
        len(said) == 1 and question_form(message) == "which" and "head" in said[0].mention.token.tags
    )
    if move in ("seek", "decide") and not (is_asked_for and said[0].fate == "about"):
        set_aside_mentions(said, context, wants)
    trouble = told_trouble(message, wants, context) if move in ("seek", "learn") else None
    wants.is_confided = not is_listing(message)
    if move in ("seek", "routine", "learn") and not (context.routine or message.named):
        take_implied_kind(hearing.implied, context, wants)
    if move == "routine":
        wants.doubts = []
        if not message.has("price"):  # 便宜点 is relative, and sets no total.
            for slot in ("price_min", "price_max") if context.routine else ():
                wants.stated.pop(slot, None)
        wants.routine = (
            changed_routine(message, wants, context, said, _sought(hearing))
            if context.routine
            else new_routine(message, wants, context, said)
        )
        for slot in ("category", "subtype", "group") if context.routine else ("subtype",):
            wants.stated.pop(slot, None)
            wants.withdrawn.pop(slot, None)
    return trouble if move == "seek" else None


def _sought(hearing: Hearing) -> Move:
    return max(("routine", *SEEKING), key=hearing.moves.__getitem__)


def _buying_routine(message: Message, wants: Wants, context: Context, said: list[Said]) -> Verdict | None:
    """One that she points at is bought as any product is."""
    if message.has("position") and "除" not in message.text:
        return None
    wish = changed_routine(message, wants, context, said, "take")
    wants.routine = replace(wish, fates=tuple((s, "buy" if f == "want" else f) for s, f in wish.fates))
    return Verdict("buy", sure=True, topic="routine")


def _price_step(message: Message, wants: Wants, *, is_first: bool) -> PriceStep:
    step: PriceStep = next((step for step, words in _PRICE_STEPS.items() if words.search(message.text)), "")
    if not (message.has("price") or is_first):  # Beside an original, 便宜点 is relative.
        wants.stated.pop("price_min", None)
        wants.stated.pop("price_max", None)
    elif step == "no_more":
        wants.stated.pop("price_min", None)
    return "" if message.has("price") and step == "less" else step
