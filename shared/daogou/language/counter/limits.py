"""Whatever the scores: the moves that her words and her screen allow, and the general readings that stand."""

from typing_extensions import assert_never

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.routines import names_a_set
from daogou.language.counter.terms import LIKENESS
from daogou.language.intent.choice import Verdict
from daogou.language.intent.features import asks_to_know, points_at_goods, question_form
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.patterns import Pattern
from daogou.language.pointers import owned_shade, points
from daogou.language.reading import Context, Wants

SEEKING: tuple[Move, ...] = ("seek", "more", "cheaper", "dearer")
ERRANDS: tuple[Move, ...] = ("shop", "order", "human")
_UNSEEN_BY_RULES: tuple[Move, ...] = ("routine", "recap", "decide", "versus", "watch", "unwatch")
_OF_AN_AILMENT: tuple[Hint, ...] = ("symptom", "medical", "disease")
_OWN_WORDS: dict[Move, Hint] = {"shop": "faq", "chat": "talk"}
_OF_BEFORE = Pattern(
    "买|上[一个]?[次回]|[之以]前|原来|去年|[订拍入囤]|回购|老样子|用[完过的]|续|那[瓶罐支盒]|你们?家"
)
_OF_ANYONE = Pattern("[你们家][用买]过|你(?![们家好]).{0,6}(?:回购|再[买囤])")
_OF_ANY_SHOP = Pattern("都(?:没[啥什有]?么?[用效]|不管用|说)|好多|别家|别的店", needs="都多别")
_OF_AN_ORDER = Pattern("退[货款了掉]|[想要请]退|换货|订单|[那这]单|售后")
_WHAT_IT_WAS = Pattern("买过?的?(?:啥|什么)|买的.{0,4}(?:是哪|叫)", needs="买")
_TELL_ME = Pattern("[到有补来]货.{0,8}(?:通知|提醒|告[诉知]|[叫喊戳]|[说吱]一?声)", needs="货")
_A_QUESTION = Pattern(
    "[吗么嘛不没咩?]$|[吗么?][ ,]|(.)[不没]\\1(?!.*给我)|多[久少大长]|怎么|咋|凭|为[啥什]"
    "|是.+还是|不会.+吧|真的假的"
)
_PAST_FROM, _PLAINLY = 0.05, 0.4


def is_of_her_past(message: Message, hearing: Hearing) -> bool:
    """Of something that she bought here, which a famous name is not."""
    is_other = message.has("brands", "line", "code") or bool(_OF_ANY_SHOP.search(message.text))
    return not is_other and bool(_OF_BEFORE.search(message.text)) and hearing.past > _PAST_FROM


def speaks_of_an_order(message: Message) -> bool:
    return message.hints_at("cancel") or names_an_order(message)


def names_an_order(message: Message) -> bool:
    """不要了 alone may as well be said of a step of a routine."""
    is_hinted = message.hints_at("parcel", "shipped", "address") or "取消" in message.text
    is_hinted = is_hinted and not _WHAT_IT_WAS.search(message.text)
    return is_hinted or bool(_OF_AN_ORDER.search(message.text))


def is_a_question(message: Message) -> bool:
    return bool(question_form(message) or _A_QUESTION.search(message.text))


def asks_to_be_told(message: Message) -> bool:
    return bool(_TELL_ME.search(message.text)) and not _OF_AN_ORDER.search(message.text)


def is_possible(move: Move, message: Message, context: Context, hearing: Hearing) -> bool:
    in_view = context.scene != "open" or bool(message.named)
    is_of_other_goods = message.has("goods") and not message.has("category", "line", "group")
    match move:
        case "order" | "human":
            return True
        case "other" | "reset":
            return False
        case "seek" | "shop" | "learn" | "chat":
            return not message.named
        case "routine":
            is_elsewhere = is_of_other_goods and context.scene == "open"
            return bool(context.routine) or not (message.named or is_elsewhere)
        case "take":  # Whether she buys what she names is settled by the form of her words.
            return in_view and (bool(context.routine) or not message.named)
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
            is_other = is_of_other_goods or is_elsewhere or _OF_ANYONE.search(message.text)
            return not (is_other or message.has("position"))
        case "watch" | "unwatch":
            return in_view or "货" in message.text or "提醒" in message.text
    assert_never(move)


def holds_against_all(
    general: Verdict, usual: Move, message: Message, wants: Wants, context: Context
) -> bool:
    """However plainly the counter hears something else."""
    if context.trading or usual in ("take", "reset", "shade", "order") or message.named:
        return True
    if usual == "other":
        asks_a_doctor = message.hints_at("medical") and message.has("question") and context.scene == "open"
        return asks_a_doctor or _seeks_other_goods(message, wants)
    if usual in ERRANDS:
        return general.sure or (context.scene == "cards" and not context.is_consulting)
    if usual == "seek":
        return bool(wants.stated or wants.withdrawn) and not (is_a_question(message) or "谁" in message.text)
    return context.scene == "open" and (general.is_by_form or usual in ("ask", "compare"))


def _seeks_other_goods(message: Message, wants: Wants) -> bool:
    """The 招牌 of a shop is its best seller."""
    goods = {token.clause for token in message.tokens if token.has("goods")}
    is_wanted = any(token.has("want") and token.clause in goods for token in message.tokens)
    is_sought = points_at_goods(message) or is_wanted or (bool(goods) and message.has("price"))
    return is_sought and "order" not in wants.stated


def stands(
    general: Verdict, usual: Move, move: Move, message: Message, wants: Wants, context: Context
) -> bool:
    """`usual` is the general reading's move, and `move` would take its place."""
    if move in ("order", "human"):  # It takes more than the move to tell what she wants.
        return True
    if context.trading and move in (*SEEKING, "take"):  # Her counts and shades answer the open question.
        return True
    if general.is_by_form and usual not in ("learn", "shop") and move not in _UNSEEN_BY_RULES:
        is_of_a_step = move == "take" and context.routine
        return not (is_of_a_step or (move == "alike" and not context.is_browsing))
    is_worded = usual in _OWN_WORDS and _OWN_WORDS[usual] in message.hints
    if is_worded and move == "seek" and not wants.stated and context.is_browsing:
        return True
    match usual:
        case "reset":
            return True
        case "shade":
            is_of_shades = message.hints_at("shade") or message.has("code", "shade")
            return is_of_shades or (general.sure and move == "ask")
        case "human":  # The triage has its own say on harm.
            return (
                general.sure and move != "ask" and message.hints_at(*_OF_AN_AILMENT, "shop", "body", "used")
            )
        case "other":
            is_an_ailment = message.hints_at(*_OF_AN_AILMENT) and (
                general.sure or message.hints_at("medical")
            )
            return _seeks_other_goods(message, wants) or (is_an_ailment and move != "ask")
        case "shop":  # 你们都有备案吗 is not about the first card.
            if general.is_by_form and general.topic == "offers" and not context.is_consulting:
                return move in ("ask", "compare")
            return general.sure and move == "ask" and "你们" in message.text and not points(message)
        case "order":
            return move == "shop" or (speaks_of_an_order(message) and context.is_browsing)
        case "seek":
            return _search_stands(general, move, message, wants, context)
        case "ask" | "compare":  # Asked about what the shop lacks, these offer its like too.
            # So is a brand that no list holds: 青禾堂面膜怎么样.
            is_of_one = message.has("brands", "line") or (move == "learn" and not question_form(message))
            return move in ("alike", "learn") and context.scene == "open" and is_of_one
        case "learn":
            is_for_a_set = move == "routine" and (message.has("price") or names_a_set(message.text))
            return (general.is_by_form or move == "routine") and not is_for_a_set
        case "take":
            return move in ("chat", "learn") or (move == "seek" and message.hints_at("buy"))
    return False


def _search_stands(general: Verdict, move: Move, message: Message, wants: Wants, context: Context) -> bool:
    """兰蔻也行吧 and 价格随便 ask nothing, and 有乳化快的卸妆油吗 asks for a kind."""
    if move == "learn":
        return context.scene == "open" and (general.sure or bool(wants.stated) or not asks_to_know(message))
    if move == "alike" and context.scene == "open":  # A search offers the nearest to what the shop lacks.
        return message.has("brands", "line") and not (
            message.has("stand_in", "like") or LIKENESS.search(message.text)
        )
    if move == "shop":
        return bool(wants.stated.keys() & {"category", "price_max"} or wants.withdrawn)
    asks_for_more = "brands" in wants.stated or (
        general.sure and "category" in wants.stated and "的" in message.text
    )
    is_stated = bool(wants.stated or wants.withdrawn) and (
        asks_for_more or not wants.stated or not _A_QUESTION.search(message.text)
    )
    return is_stated and move in ("ask", "cheaper", "more", "chat")
