"""Whatever the scores: the moves that her words and her screen allow, and the general readings that stand."""

from typing_extensions import assert_never

from daogou.language.counter.hearing import FINER, Hearing, Move
from daogou.language.counter.terms import LIKENESS
from daogou.language.intent.choice import Verdict
from daogou.language.intent.features import asks_to_know, points_at_goods, question_form
from daogou.language.intent.questions import asks
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint, Tag
from daogou.language.patterns import Pattern
from daogou.language.pointers import owned_shade, points, says_all
from daogou.language.reading import Context, Wants

SEEKING: tuple[Move, ...] = ("seek", "more", "cheaper", "dearer")
ERRANDS: tuple[Move, ...] = ("shop", "order", "human")
_OF_HARM: tuple[Hint, ...] = ("symptom", "medical", "disease", "body", "used")
_OF_BEFORE = Pattern(
    "买|上[一个]?[次回]|[之以]前|原来|去年|[订拍入囤]|回购|老样子|用[完过的]|续|那[瓶罐支盒]|你们?家"
)
_OF_ANYONE = Pattern(
    "^(?!.*(?:我|上一?[个次回]|[之以]前|[在从跟搁]你|你们?[家这那店])).*(?:你(?![好帮给])|大家|^有?(?:什么|哪些))"
)
_OF_ANY_SHOP = Pattern("都(?:没[啥什有]?么?[用效]|不管用|说)|好多|别家|别的店", needs="都多别")
_OF_AN_ORDER = Pattern("退[货款了掉]|[想要请]退|换货|订单|[那这]单|售后")
_WHAT_IT_WAS = Pattern("买过?的?(?:啥|什么)|买的.{0,4}(?:是哪|叫)", needs="买")
_TELL_ME = Pattern("[到有补来]货.{0,8}(?:通知|提醒|告[诉知]|[叫喊戳]|[说吱]一?声)", needs="货")
_WHY_SO = Pattern("[为凭][什啥]|[咋怎]|值|在哪|道理|是不是|划算")
_OF_BEAUTY: tuple[Tag, ...] = ("brands", "line", "benefits", "skin_type", "trouble")
_FAINT, _PAST_FROM, _PLAINLY, _BEYOND_DOUBT = -0.4, 0.05, 0.4, 0.9


def is_of_her_past(message: Message, hearing: Hearing) -> bool:
    """Of something that she bought here, which a famous name is not."""
    is_other = message.has("brands", "line", "code") or bool(_OF_ANY_SHOP.search(message.text))
    is_of_before = bool(_OF_BEFORE.search(message.text)) and not _asks_anyone(message)
    return not is_other and is_of_before and hearing.past > _PAST_FROM


def _asks_anyone(message: Message) -> bool:
    """哪支口红你会回购 is not about her own orders."""
    return question_form(message) == "which" and bool(_OF_ANYONE.search(message.text))


def speaks_of_an_order(message: Message) -> bool:
    return message.hints_at("cancel") or names_an_order(message)


def names_an_order(message: Message) -> bool:
    """不要了 alone may as well be said of a step of a routine."""
    is_hinted = message.hints_at("parcel", "shipped", "address") or "取消" in message.text
    is_hinted = is_hinted and not _WHAT_IT_WAS.search(message.text)
    return is_hinted or bool(_OF_AN_ORDER.search(message.text))


def is_a_question(message: Message) -> bool:
    return bool(question_form(message)) or asks(message.text)


def asks_to_be_told(message: Message) -> bool:
    return bool(_TELL_ME.search(message.text)) and not _OF_AN_ORDER.search(message.text)


def is_possible(move: Move, message: Message, context: Context, hearing: Hearing) -> bool:
    in_view = context.scene != "open" or bool(message.named)
    is_of_other_goods = message.has("goods") and not message.has("category", "line", "group")
    if message.named and move in ("again", "alike", "decide", "shade") and hearing.moves[move] < _PLAINLY:
        return False  # On a faint hearing, the answer stays with what she names.
    match move:
        case "order" | "human" | "other" | "reset":  # It takes more than the move to tell what she wants.
            return False
        case "seek" | "shop" | "learn" | "chat":
            return not message.named
        case "routine":
            is_elsewhere = is_of_other_goods and context.scene == "open"
            return bool(context.routine) or not (message.named or is_elsewhere)
        case "take":  # Whether she buys what she names is settled by the form of her words.
            return in_view and hearing.moves[move] > _FAINT and (bool(context.routine) or not message.named)
        case "more" | "cheaper" | "dearer" | "shade":
            return in_view and not message.has("price")
        case "ask":
            return in_view or (is_of_her_past(message, hearing) and not message.has("question"))
        case "compare":
            return len(context.shown) > 1 or context.scene == "gone"
        case "decide":
            is_settled = len(context.shown) == 1 and points(message) and context.scene != "gone"
            is_of_a_kind = message.has("category") and hearing.moves["decide"] > _PLAINLY
            return (in_view or is_of_a_kind or bool(context.slots)) and not is_settled
        case "recap":
            return bool(context.routine)
        case "versus":
            has_both = context.has_original or (bool(context.shown) and is_of_her_past(message, hearing))
            return context.scene == "gone" or (
                has_both and (context.scene, len(context.shown)) != ("bought", 1)
            )
        case "alike":
            has_model = in_view or message.has("brands", "line") or is_of_her_past(message, hearing)
            is_plain = hearing.moves["alike"] > _PLAINLY
            return (has_model or is_plain) and not (is_of_other_goods or owned_shade(message))
        case "again":
            is_elsewhere = message.has("line") and not message.named
            is_other = is_of_other_goods or is_elsewhere or _asks_anyone(message)
            return not (is_other or message.has("position"))
        case "watch" | "unwatch":
            return in_view or "货" in message.text or "提醒" in message.text
    assert_never(move)


def stands(
    general: Verdict, usual: Move, move: Move, score: float, message: Message, wants: Wants, context: Context
) -> bool:
    """`usual` is the general reading's move, and `move`, heard with this score, would take its place."""
    is_plain = score > _BEYOND_DOUBT
    if context.trading and move in (*SEEKING, "take"):  # Her counts and shades answer the open question.
        return True
    if general.is_by_form and context.scene == "open" and (move not in FINER or move == "decide"):
        return True
    is_of_a_brand = context.scene == "open" and message.has("brands", "line")
    if is_of_a_brand and move == "alike" and usual in ("seek", "ask", "compare"):
        # These offer the nearest to what the shop lacks too.
        return not (message.has("stand_in", "like") or LIKENESS.search(message.text))
    match usual:
        case "reset":
            return general.sure
        case "shade":
            is_of_shades = message.hints_at("shade") or message.has("code", "shade")
            return move != "take" and (is_of_shades or (general.sure and move == "ask"))
        case "human":  # The triage has its own say on harm.
            return general.sure and move != "ask" and message.hints_at(*_OF_HARM) and message.has("unknown")
        case "other" if move == "again" and score < 0:  # Her orders are looked at all the same.
            return context.scene == "open"
        case "other" if move == "chat":  # Words that mean nothing are no small talk.
            return score < _PLAINLY and not context.is_consulting
        case "other":
            asks_a_doctor = message.hints_at("medical") and context.scene == "open"
            is_of_the_world = general.sure and message.hints_at("world") and is_a_question(message)
            is_elsewhere = is_of_the_world or _seeks_other_goods(message, wants)
            return asks_a_doctor or (is_elsewhere and not (is_plain and message.has(*_OF_BEAUTY)))
        case "order":
            is_of_an_order = (
                _OF_AN_ORDER.search(message.text)
                if context.confiding or (context.shown and move == "ask" and score > 0 and not general.sure)
                else speaks_of_an_order(message)
            )
            return (move == "shop" and not (is_plain and context.is_consulting)) or (
                bool(is_of_an_order) and context.is_browsing
            )
        case "seek" if move == "learn":  # 有SPF50的防晒吗 asks for one, and not what SPF is.
            is_sought = general.sure and "category" in wants.stated and "有" in message.text
            is_sought = is_sought and context.scene == "open" and not asks_to_know(message)
            return is_sought or (is_of_a_brand and score < 0)
        case "seek" if move == "shop":
            return bool(wants.stated.keys() & {"category", "price_max"} or wants.withdrawn)
        case "seek" if move in ("ask", "compare", "versus"):  # 有兰蔻的没, 迪奥呢, 啥牌子都成
            changed = wants.withdrawn.keys() & context.slots.keys()
            is_new_brand = wants.stated.get("brands") not in (None, context.slots.get("brands"))
            is_undone = "brands" in changed or bool(changed and general.is_by_form)
            return general.sure and (is_new_brand or is_undone)
        case "seek":  # 兰蔻也行吧 and 价格随便 ask nothing.
            is_told = wants.withdrawn or wants.stated.keys() - {"price_max"} or message.has("price")
            return move in ("chat", "cheaper", "more") and bool(is_told)
        case "compare" if move == "ask":  # 都含酒精吗
            return general.is_by_form and says_all(message)
        case "ask" | "compare":
            return move == "learn" and is_of_a_brand
        case "take":
            return move in ("chat", "learn")
        case "cheaper":  # 这是金子做的吗这么贵 wants no answer.
            return move == "ask" and message.hints_at("dear") and not _WHY_SO.search(message.text)
        case "learn":  # 水乳霜加防晒，早上咋排队
            is_asked_for = message.has("price", "want", "set") or "配" in message.text
            is_weighing = general.is_by_form and message.hints_at("either")
            return move == "routine" and not context.shown and (is_weighing or not is_asked_for)
    return False


def _seeks_other_goods(message: Message, wants: Wants) -> bool:
    """The 招牌 of a shop is its best seller."""
    goods = {token.clause for token in message.tokens if token.has("goods")}
    is_wanted = any(token.has("want") and token.clause in goods for token in message.tokens)
    is_sought = points_at_goods(message) or is_wanted or (bool(goods) and message.has("price"))
    return is_sought and "order" not in wants.stated
