"""With a routine on her screen: her questions of it as a whole, and the words that can only be about it."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Mention, Said, mentions_in
from daogou.language.counter.limits import speaks_of_an_order
from daogou.language.counter.revisions import FOR_A_FLIGHT, OF_ITS_SHADE, UNDOES
from daogou.language.counter.routines import actives_used, fates_told, steps_counted
from daogou.language.intent.choice import Verdict
from daogou.language.knowledge.steps import Step
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, RoutineQuestion, RoutineWish, Wants

_DOES_WITHOUT = "(?:不[要用买涂擦拍]|[省拿去]掉|省了|跳过)"
# The first that fits.
_QUESTIONS: dict[RoutineQuestion, Pattern] = {
    "first": Pattern(
        "最(?:不能[省少]|重要|关键|要紧|值得|该买)|先[买入](?:哪|啥|什么)|优先|只[能买留要]+一[样件个]|花.+还是"
    ),
    "spare": Pattern(
        "哪.{0,4}(?:可以|能|最好)(?:先?不|省|去|砍)|[去砍减省删]掉?哪|哪.{0,5}(?:鸡肋|没必要|可有可无)"
    ),
    "overlap": Pattern("重复|重叠|多余"),
    "needed": Pattern(
        f"(?:能不能|可不可以)(?:{_DOES_WITHOUT}|省)|(?:(?:能|可以)(?:{_DOES_WITHOUT}|省)|必须|非得|一定要|必要).{{0,2}}[吗么嘛不]"
        f"|{_DOES_WITHOUT}[^ ,]{{0,3}}(?:行不|行吗|可以[吗不]|会|咋样|影响)"
    ),
    "clash": Pattern(
        "冲突|打架|相克|犯冲|同一天|一[起块]用[吗么不没]|叠加|(?<![尿基])(?:酸|a醇|视黄醇)了?[吧吗么]$"
    ),
    "pace": Pattern("天天|每天|隔.?天|[几多][天久].{0,2}一[次回]|[周天].{0,2}几[次回]|频率"),
    "order": Pattern(
        "顺序|先后|先[用涂抹擦][啥哪什]|[在放第]哪?[一几]步|早.*晚.*(?:[咋啥哪]|怎么|什么)|(?:咋|怎么)[用排]"
    ),
    "total": Pattern("多少钱|[一总]共多少|总价是?多|合计|超[了没吗].?$|没超|多少了|[剩省]了?多少|算[一下算]"),
}
_OF_ANY_STEP: tuple[RoutineQuestion, ...] = ("first", "spare", "needed", "clash")
_EDITS = Pattern("[换改](?![完了好])|添|再[加来]|加[个上一]|不要|不用|[去拿删]掉|去了|压到|有了|我有|还有")
_CUTS = Pattern("[删去拿砍]掉|删了|不要")
_NARROWS = Pattern("[只先留减砍]")
_BUYS = Pattern(
    "车|加购|[加放装][进上入]|下单|结[账算]|付|拍[了下]|买[了吧单]|[都全我]要|要了|拿下|包起来|打包|带走"
)
_ASKS = Pattern("[吗么呢?]|多少|能不能")
_KEEPS = Pattern("留|还是[得要]|加上|钱够|够不够")
_FREE_OF = Pattern("(?:有没有|有|要|换成?)都?(?:不含|不带|没有?|无).{1,4}的")
_TO_BUY = 0.1


def move_on_routine(message: Message, context: Context, general: Verdict) -> Move | None:
    """Where the routine settles it, whatever these words would mean elsewhere."""
    text, mentions = message.text, [each for each in mentions_in(message) if each.steps]
    is_elsewhere = message.hints_at("fraud", "human", "complaint", "refund") or speaks_of_an_order(message)
    if context.trading or is_elsewhere or general.topic in ("erase", "offers", "label", "note"):
        return None
    question, buys = _question_in(text), _BUYS.search(text) and not _ASKS.search(text)
    is_pointed = bool(mentions) or message.has("position", "named")
    if question in _OF_ANY_STEP and (is_pointed or question != "needed") and not buys:
        return (
            None if question == "clash" and message.has("position") and not message.has("these") else "recap"
        )
    if question not in ("", "needed") and not (is_pointed or buys or message.has("price")):
        return "recap" if question == "overlap" or not _EDITS.search(text) else None
    is_narrowed = not mentions and _NARROWS.search(text) and 0 < steps_counted(text) < len(context.routine)
    if not buys and (
        is_narrowed or UNDOES.search(text) or FOR_A_FLIGHT.search(text) or general.topic == "without"
    ):
        return "routine"
    if not buys and _is_a_revision(message, context, mentions):
        return "routine"
    scores = Hearing(message, context.scene).moves
    if scores["take"] < max(_TO_BUY, *scores.values()):
        return None
    # 面膜要两盒，别的可以减 is no word to buy.
    return "take" if buys else "routine" if mentions and message.has("count") and "买" not in text else None


def _is_a_revision(message: Message, context: Context, mentions: list[Mention]) -> bool:
    """Though it sounds like a question, a shade to match or a remark."""
    held = list(map(Step.of, context.routine))
    is_gone = any(not any(map(step.is_named_by, held)) for each in mentions for step in each.steps)
    if mentions:
        return bool(_KEEPS.search(message.text) if is_gone else OF_ITS_SHADE.search(message.text))
    return bool(_FREE_OF.search(message.text))


def asked_of_routine(message: Message, wants: Wants, said: list[Said]) -> RoutineWish:
    question = _question_in(message.text) or "total"
    return RoutineWish(
        False,
        tuple((step, "about") for step, _ in fates_told(said)),
        "about" if message.has("position", "named") else None,
        actives=actives_used(message, wants, []),
        asks=question,
        cuts=question == "overlap" and bool(_CUTS.search(message.text)),
    )


def _question_in(text: str) -> RoutineQuestion:
    return next((question for question, words in _QUESTIONS.items() if words.search(text)), "")
