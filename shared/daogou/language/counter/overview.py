"""With a routine on her screen: her questions of it as a whole, and the words that can only be about it."""

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.kinds import Mention, Said, mentions_in
from daogou.language.counter.limits import names_an_order
from daogou.language.counter.revisions import FOR_A_FLIGHT, UNDOES
from daogou.language.counter.routines import ONE_BRAND, WHICH_FIRST, actives_used, fates_told, steps_counted
from daogou.language.intent.choice import Verdict
from daogou.language.intent.questions import asks
from daogou.language.knowledge.steps import Step
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, RoutineQuestion, RoutineWish, Wants

_DOES_WITHOUT = "(?:不[要用买涂擦拍]|[省拿去]掉|省了|跳过)"
# The first that fits.
_QUESTIONS: dict[RoutineQuestion, Pattern] = {
    "first": WHICH_FIRST,
    "spare": Pattern(
        "哪.{0,4}(?:可以|能|最好)(?:先?不|省|去|砍)|[去砍减省删]掉?哪|哪.{0,5}(?:鸡肋|没必要|可有可无)"
    ),
    "overlap": Pattern("重复|重叠|多余"),
    "needed": Pattern(
        f"(?:能不能|可不可以)(?:{_DOES_WITHOUT}|省)|(?:(?:能|可以)(?:{_DOES_WITHOUT}|省)|必须|非得|一定要|必要).{{0,2}}[吗么嘛不吧]"
        f"|{_DOES_WITHOUT}[^ ,]{{0,3}}(?:行不|行吗|可以[吗不]|会|咋样|影响)"
        "|(?:为啥|为什么|怎么|咋)没|个都用[吗么不]|用不[着上]吧|[要用]不[要用]"
    ),
    "clash": Pattern(
        "冲突|打架|相克|犯冲|混[着搭用]|同一天|一[起块]用[吗么不没]|叠加|(?<![尿基])(?:酸|a醇|视黄醇)了?[吧吗么]$"
    ),
    "pace": Pattern("天天|每天(?!怎么|咋)|隔.?天|[几多][天久].{0,2}一[次回]|[周天].{0,2}几[次回]|频率"),
    "order": Pattern(
        "顺序|先后|先[用涂抹擦][啥哪什]|[在放第]哪?[一几]步|早.*晚.*(?:[咋啥哪]|怎么|什么|一样)|(?:咋|怎么)[用排]"
    ),
    "total": Pattern(
        "多少钱|几个?钱|[一总]共多少|总价是?多|合计|超[了没吗].?$|没超|多少了|[剩省]了?多少|算[一下算]"
    ),
}
# Where none does.
_BY_SUBJECT: dict[str, RoutineQuestion] = {
    "price": "total", "sequence": "order", "usage": "order", "pair": "clash", "needed": "spare",
}  # fmt: skip
_SKIPS = Pattern(f"(?<![要用]){_DOES_WITHOUT}|删")
_CUTS = Pattern("[删去拿砍]掉|删了|不要")
_BUYS = Pattern(
    "[加进装放物]车|车里|加购|[加放装][进上入]|下单|结[账算]|付|拍[了下]|买(?:[了吧单]|$)|[都全我]要|要了|拿下|包起来|打包|带走"
)
_NOT_NOW = Pattern(
    "(?:不(?![错贵多])|别(?!的)|没(?!问题|错)|明天|改天|回头|下次|以后|晚点|等会)"
    "[^ ,。]{0,3}?(?:[加放结买付]|下单)[^ ,。]*"
)
_SWAPS = Pattern("换(?![回完了好])")
_HEARD = 0.0


def move_on_routine(message: Message, context: Context, general: Verdict) -> Move | None:
    """Where the routine settles it, whatever these words would mean elsewhere."""
    text, mentions = message.text, [each for each in mentions_in(message) if each.steps]
    is_elsewhere = message.hints_at("fraud", "human", "complaint", "refund") or names_an_order(message)
    if context.trading or is_elsewhere or general.topic in ("erase", "offers", "label", "note"):
        return None
    buys = _BUYS.search(_NOT_NOW.sub("", text)) and not (asks(text) or _SWAPS.search(text))
    if not buys and _asks_of_it(message, mentions):
        return "recap"
    scores = Hearing(message, context.scene).moves
    best = max(scores, key=scores.__getitem__)
    if buys:
        return "take" if best == "take" and scores[best] > _HEARD else None
    is_worded = general.topic == "without" or UNDOES.search(text) or FOR_A_FLIGHT.search(text)
    # 面膜要两盒 and 要一样的 are no words to buy.
    is_a_wish = (mentions and message.has("count") and "买" not in text) or ONE_BRAND.search(text)
    is_heard = (best == "routine" and scores[best] > _HEARD) or 0 < steps_counted(text) < len(context.routine)
    return "routine" if is_worded or is_a_wish or is_heard else None


def _asks_of_it(message: Message, mentions: list[Mention]) -> bool:
    """Any other question of one step is asked as of any product."""
    is_by_place = message.has("position", "named")
    match _question_in(message.text):
        case "":
            return False
        case "first" | "overlap":
            return True
        case "spare":
            return not message.has("price")
        case "pace" if not asks(message.text) and "几" not in message.text:  # 每天带妆
            return False
        case "needed":
            return bool(mentions) or is_by_place
        case "clash":
            return message.has("these") or not message.has("position")
    return not (mentions or is_by_place or message.has("price"))


def asked_of_routine(message: Message, wants: Wants, context: Context, said: list[Said]) -> RoutineWish:
    """要不要再买个防晒 is answered with one added, which she can drop."""
    subjects, held = Hearing(message, context.scene).asked, list(map(Step.of, context.routine))
    question = _question_in(message.text) or _BY_SUBJECT[max(_BY_SUBJECT, key=subjects.__getitem__)]
    steps = [step for step, _ in fates_told(said)]
    adds = question in ("needed", "clash") and not _SKIPS.search(message.text)
    added = [step for step in steps if adds and not step.is_among(held)]
    return RoutineWish(
        False,
        tuple((step, "want" if step in added else "about") for step in steps),
        "about" if message.has("position", "named") else None,
        actives=actives_used(message, wants, []),
        asks=question,
        cuts=question == "overlap" and bool(_CUTS.search(message.text)),
    )


def _question_in(text: str) -> RoutineQuestion:
    return next((question for question, words in _QUESTIONS.items() if words.search(text)), "")
