"""Her move: what the general reading amounts to, unless the conversation makes another far likelier."""

from typing_extensions import assert_never

from daogou.language.counter.hearing import Hearing, Move
from daogou.language.counter.routines import names_a_set
from daogou.language.intent.choice import Verdict
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.intent.features import asks_to_know, points_at_goods, question_form
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint, Tag
from daogou.language.patterns import Pattern
from daogou.language.pointers import owned_shade, points
from daogou.language.reading import Context, Wants

MOVE_OF: dict[Intent, Move] = {
    "search": "seek", "more": "more", "cheaper": "cheaper", "detail": "ask", "compare": "compare",
    "shade_match": "shade", "buy": "take", "faq": "shop", "advice": "learn", "human": "human",
    "reset": "reset", "smalltalk": "chat", "out_of_scope": "other", **dict.fromkeys(AFTER_SALES, "order"),
}  # fmt: skip
FINER: tuple[Move, ...] = ("routine", "recap", "decide", "versus", "alike", "again", "watch", "unwatch")
"""No intent stands for these."""
SEEKING: tuple[Move, ...] = ("seek", "more", "cheaper", "dearer")
ERRANDS: tuple[Move, ...] = ("shop", "order", "human")
_PAST_FROM = 0.05
# The lead that a move needs over the general reading's, by what that is worth.
_OVER_A_DOUBT, _OVER_A_COARSER, _OVER_A_READING, _OVER_AN_ERRAND, _OVER_A_RULE = 0.1, 0.15, 0.4, 0.6, 0.9
# Added to it. Single messages are the general classifier's own ground.
_WITH_NO_CONVERSATION, _TO_BUY = 0.7, 0.4
# The score that it needs besides. Where her words are new to it, every score is low and a lead means little.
_LEAST_PLAUSIBLE, _TELLING, _UNCONFIRMED = -0.4, 0.1, 0.9
_UNSEEN_BY_RULES: tuple[Move, ...] = ("routine", "recap", "decide", "versus", "watch", "unwatch")
_OF_BEFORE = Pattern(
    "买|上[一个]?[次回]|[之以]前|原来|去年|[订拍入囤]|回购|老样子|用[完过的]|续|那[瓶罐支盒]|你们?家"
)
_OF_AN_ORDER = Pattern("退[货款了掉]|[想要请]退|换货|订单|[那这]单|售后")
_TELL_ME = Pattern("[到有补来]货.{0,8}(?:通知|提醒|告[诉知]|[叫喊戳]|[说吱]一?声)", needs="货")
_A_QUESTION = Pattern(
    "[吗么嘛不没咩?]$|[吗么?][ ,]|(.)[不没]\\1(?!.*给我)|多[久少大长]|怎么|咋|凭|为[啥什]|是.+还是"
)
_OF_ANYONE = Pattern("[你们家][用买]过|你(?![们家好]).{0,6}(?:回购|再[买囤])")
_OF_AN_ERRAND: tuple[Hint, ...] = (
    "parcel", "shipped", "address", "cancel", "refund", "faq", "human", "complaint",
)  # fmt: skip
_OF_AN_AILMENT: tuple[Hint, ...] = ("symptom", "medical", "disease", "used")
_OF_GOODS: tuple[Tag, ...] = ("category", "group", "skin_type", "trouble", "ingredient", "position", "beauty")
_OWN_WORDS: dict[Move, Hint] = {"reset": "reset", "shop": "faq", "chat": "talk"}
# Asked of a parcel or a refund as often as of a product.
_OF_ANYTHING = ("price", "unit", "size", "supply", "wait", "stock", "why", "life")


def usual_move(general: Verdict) -> Move:
    return "dearer" if general.topic == "dearer" else MOVE_OF[general.intent]


def move_in(message: Message, wants: Wants, context: Context, general: Verdict, hearing: Hearing) -> Move:
    usual, scores = usual_move(general), hearing.moves
    if (
        _TELL_ME.search(message.text)
        and scores["watch"] > scores["unwatch"]
        and not _OF_AN_ORDER.search(message.text)
    ):
        return "watch"
    if context.scene == "open":  # With nothing to ask about, her question is a general one.
        scores = scores | {"learn": max(scores["learn"], scores["ask"] - _OVER_A_READING)}
    best = max(
        (move for move in scores if move in ERRANDS or _is_possible(move, message, context, hearing)),
        key=scores.__getitem__,
    )
    is_unconfirmed = _is_shop_talk(usual, context, general) and not _is_of_goods(
        best, message, context, hearing
    )
    is_free = usual == "other" or (context.scene not in ("open", "cards") and best != "take")
    least = (
        _UNCONFIRMED if is_unconfirmed else _LEAST_PLAUSIBLE if is_free and not context.trading else _TELLING
    )
    if scores[best] < least or _stands(usual, best, message, wants, context, general):
        return usual
    return best if scores[best] - scores[usual] > _needed(best, usual, message, context, general) else usual


def _is_shop_talk(usual: Move, context: Context, general: Verdict) -> bool:
    """Most of what real shoppers send is, though little of the tagged conversations."""
    return usual in (*ERRANDS, "chat") or (usual == "other" and (general.sure or not context.shown))


def _stands(
    usual: Move, move: Move, message: Message, wants: Wants, context: Context, general: Verdict
) -> bool:
    """Where the general reading knows better, whatever the scores."""
    if move in ("order", "human") or (
        move == "shop" and message.named
    ):  # It takes more than the move to tell what she wants.
        return True
    if context.trading and move in (*SEEKING, "take"):  # Her counts and shades answer the open question.
        return True
    if general.is_by_form and usual != "learn" and move not in _UNSEEN_BY_RULES:
        return move != "alike" or context.scene in ("open", "cards")
    is_worded = usual in _OWN_WORDS and _OWN_WORDS[usual] in message.hints
    if is_worded and move == "seek" and not wants.stated and context.scene in ("open", "cards"):
        return True
    match usual:
        case "reset":
            return general.sure
        case "shade":
            return (
                (general.sure and move == "ask") or message.hints_at("shade") or message.has("code", "shade")
            )
        case "human" | "other":
            seeks_other_goods = usual == "other" and (
                points_at_goods(message) or (message.has("goods") and message.has("want", "price"))
            )
            blames_shop = usual == "human" and general.sure and "shop" in message.hints
            return seeks_other_goods or blames_shop or (message.hints_at(*_OF_AN_AILMENT) and move != "ask")
        case "order":
            return move == "shop" or (speaks_of_an_order(message) and context.scene in ("open", "cards"))
        case "seek":  # 兰蔻也行吧 and 价格随便 ask nothing.
            is_stated = (wants.stated or wants.withdrawn) and (
                not _A_QUESTION.search(message.text) or "brands" in wants.stated or not wants.stated
            )
            is_general = (
                move == "learn" and context.scene == "open" and (general.sure or not asks_to_know(message))
            )
            is_general |= move == "shop" and not wants.stated.keys().isdisjoint(("category", "price_max"))
            return is_general or (bool(is_stated) and move in ("ask", "cheaper", "more", "chat"))
        case "ask" | "compare":  # Asked about what the shop lacks, these offer its like too.
            # So is a brand that no list holds: 青禾堂面膜怎么样.
            is_of_one = message.has("brands", "line") or (move == "learn" and not question_form(message))
            return move in ("alike", "learn") and context.scene == "open" and is_of_one
        case "learn":
            is_for_a_set = move == "routine" and (message.has("price") or names_a_set(message.text))
            return (general.is_by_form or move == "routine") and not is_for_a_set
        case "take":
            return move in ("chat", "learn")
    return False


def _is_of_goods(move: Move, message: Message, context: Context, hearing: Hearing) -> bool:
    """Whether a word of hers, her screen or another classifier bears the move out."""
    if move in ("shop", "chat") or context.scene not in ("open", "cards"):
        return True
    if move in ("ask", "compare", "learn"):
        is_telling = any(
            score > _TELLING for name, score in hearing.asked.items() if name not in _OF_ANYTHING
        )
    else:
        is_telling = move != "take" and max(hearing.implied.values()) > _TELLING and not message.has("goods")
    return is_telling or (message.has(*_OF_GOODS) and not message.has("goods"))


def is_of_her_past(message: Message, hearing: Hearing) -> bool:
    """Of something that she bought here, which a famous name is not."""
    is_other = message.has("brands", "line", "position", "code")
    return not is_other and bool(_OF_BEFORE.search(message.text)) and hearing.past > _PAST_FROM


def speaks_of_an_order(message: Message) -> bool:
    return bool(_OF_AN_ORDER.search(message.text)) or message.hints_at(
        "parcel", "shipped", "address", "cancel"
    )


def _needed(move: Move, usual: Move, message: Message, context: Context, general: Verdict) -> float:
    is_finer = move in FINER
    if general.is_by_form:
        needed = _OVER_A_RULE if usual in ERRANDS else _OVER_A_READING
    elif not general.sure or _is_out_of_place(usual, message, context):
        needed = _OVER_A_DOUBT
    elif usual in ERRANDS:
        needed = _OVER_AN_ERRAND
    else:
        needed = _OVER_A_COARSER if is_finer else _OVER_A_READING
    is_alone = context.scene == "open" and not is_finer and general.sure and usual not in ("other", "human")
    return needed + _WITH_NO_CONVERSATION * is_alone + _TO_BUY * (move == "take")


def _is_out_of_place(usual: Move, message: Message, context: Context) -> bool:
    """In the middle of a consultation, an errand takes some word of orders, of the shop or of staff."""
    if usual in ERRANDS:
        return context.scene not in ("open", "cards") and not message.hints_at(*_OF_AN_ERRAND)
    return usual == "other" and context.scene != "open"


def _is_possible(move: Move, message: Message, context: Context, hearing: Hearing) -> bool:
    in_view = context.scene != "open" or bool(message.named)
    is_of_other_goods = message.has("goods") and not message.has("category", "line", "group")
    match move:
        case "order" | "human" | "other" | "reset":
            return False
        case "seek":
            return not message.named
        case "routine":
            is_elsewhere = is_of_other_goods and context.scene == "open"
            return bool(context.routine) or not (message.named or is_elsewhere)
        case "shop" | "learn" | "chat":
            return not message.named
        case "more" | "cheaper" | "dearer" | "take" | "shade":
            # Whether she buys what she names is settled by the form of her words.
            return in_view and not (message.named if move == "take" else message.has("price"))
        case "ask":
            return in_view or is_of_her_past(message, hearing)
        case "compare":
            return len(context.shown) > 1
        case "decide":
            return (in_view or bool(context.slots)) and not (
                len(context.shown) == 1 and points(message) and context.scene != "gone"
            )
        case "recap":
            return bool(context.routine)
        case "versus":
            return context.has_original or context.scene == "gone"
        case "alike":
            has_model = in_view or message.has("brands", "line") or is_of_her_past(message, hearing)
            has_model |= hearing.moves["alike"] > _OVER_A_READING
            return has_model and not (is_of_other_goods or owned_shade(message))
        case "again":
            is_elsewhere = message.has("line") and not message.named
            return not (
                is_of_other_goods
                or message.has("position")
                or is_elsewhere
                or _OF_ANYONE.search(message.text)
            )
        case "watch" | "unwatch":
            return in_view or "货" in message.text or "提醒" in message.text
    assert_never(move)
