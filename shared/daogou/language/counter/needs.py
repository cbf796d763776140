"""What her move makes of the needs that the lexicon found: added to, set aside, or turned into a routine."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.implied import take_implied, take_implied_kind
from daogou.language.counter.kinds import Said
from daogou.language.counter.limits import SEEKING
from daogou.language.counter.mentions import set_aside_mentions
from daogou.language.counter.overview import asked_of_routine
from daogou.language.counter.revisions import changed_routine, routine_to_buy
from daogou.language.counter.routines import new_routine
from daogou.language.counter.situations import take_situation
from daogou.language.counter.troubles import told_trouble
from daogou.language.intent.features import is_listing
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, PriceStep, Wants

ASKING: tuple[Move, ...] = ("ask", "compare", "versus", "learn", "again")
# The first that fits.
_PRICE_STEPS: dict[PriceStep, Pattern] = {
    "no_more": Pattern("[别不][^,。 ]{0,5}[贵高超]|同价|一个价|价[格钱位]?(?:跟它|和它)?(?:差不多|别差)"),
    "half": Pattern("一半|半价|三分之"),
    "more": Pattern("比(?:它|这个?|原来).{0,3}[好强]|更好的|升级|高[一个]?[档级]|进阶"),
    "less": Pattern("平替|便宜|[太嫌好]贵|平价|实惠|[买用]不起|低配|穷|手头紧|降级|省|烧钱"),
}
# The scores from which her words carry a consultation on, are talk of goods at all, and are plainly that.
_GOING_ON, _HEARD, _CONFIDED = -0.55, -0.3, 0.2


def take_needs(
    message: Message, wants: Wants, context: Context, hearing: Hearing, move: Move, said: list[Said]
) -> None:
    if move == "recap":
        wants.stated, wants.withdrawn, wants.routine = {}, {}, asked_of_routine(message, wants, context, said)
        return
    if move == "take":
        wants.routine = routine_to_buy(message, wants, context, said)
        return
    score = max(hearing.moves[each] for each in (move, *SEEKING))
    if score > _HEARD and not (move in ASKING and message.has("ingredient", "avoid")):
        take_implied(message, hearing.implied, context, wants)
    if move in ("seek", "decide"):
        set_aside_mentions(message, said, context, wants)
    least = _GOING_ON if context.is_consulting or "age" in wants.stated else _CONFIDED
    wants.is_confided = score > least and not is_listing(message)
    if move in ("seek", "learn"):
        told_trouble(message, wants, context)
    if move in ("seek", "more", "decide") and not is_listing(message):
        take_situation(message, wants, context)
    if move in ("seek", "routine", "learn") and not (context.routine or message.named):
        take_implied_kind(hearing.implied, context, wants)
    if move == "routine":
        _take_routine(message, wants, context, hearing, said)


def _take_routine(
    message: Message, wants: Wants, context: Context, hearing: Hearing, said: list[Said]
) -> None:
    wants.doubts = []
    if not context.routine:
        wants.routine = new_routine(message, wants, context, said)
        wants.stated.pop("subtype", None)
        return
    # The steps are no search of their own, and 便宜点 is relative.
    for slot in (
        "category",
        "subtype",
        "group",
        *(() if message.has("price") else ("price_min", "price_max")),
    ):
        wants.stated.pop(slot, None)
        wants.withdrawn.pop(slot, None)
    sought = max(("routine", *SEEKING), key=hearing.moves.__getitem__)
    wants.routine = changed_routine(message, wants, context, said, sought)


def price_step_in(message: Message) -> PriceStep:
    step: PriceStep = next((step for step, words in _PRICE_STEPS.items() if words.search(message.text)), "")
    return "" if message.has("price") and step == "less" else step
