"""Her move: the one that the counter's classifiers, the general reading and the setting support most."""

from typing import NamedTuple

from daogou.language.counter.hearing import FINER, Hearing, Move
from daogou.language.counter.limits import ERRANDS, asks_to_be_told, is_a_question, is_possible, stands
from daogou.language.intent.choice import Verdict, intent_scores
from daogou.language.intent.evidence import AFTER_SALES
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.message import Message
from daogou.language.reading import Context, Wants

MOVE_OF: dict[Intent, Move] = {
    "search": "seek", "more": "more", "cheaper": "cheaper", "detail": "ask", "compare": "compare",
    "shade_match": "shade", "buy": "take", "faq": "shop", "advice": "learn", "human": "human",
    "reset": "reset", "smalltalk": "chat", "out_of_scope": "other", **dict.fromkeys(AFTER_SALES, "order"),
}  # fmt: skip
REQUESTS: dict[Move, tuple[Intent, str]] = {
    **{move: (intent, "") for intent, move in MOVE_OF.items()},
    "dearer": ("search", "dearer"),
    **FINER,
}


class Setting(NamedTuple):
    """What is added to a move's score, where 1 is as much as the counter's classifier's firm yes."""

    intent_score: float
    """Times the general classifier's score for the move's intent."""
    by_form: float
    sure: float
    unsure: float
    """These three go to the general reading, by how it was reached."""
    shop_talk: float
    other: float
    learn: float
    finer: float


# Chosen with benchmarks/real_text.py and conversations kept aside. A first message is the general
# classifier's own ground, and after a bare search most of what real shoppers send is of orders and the shop.
_FIRST = Setting(1.5, by_form=1.0, sure=0.2, unsure=0.1, shop_talk=-0.3, other=-0.3, learn=-0.8, finer=-0.6)
_BROWSING = Setting(0.5, by_form=1.5, sure=1.0, unsure=0.3, shop_talk=0.8, other=-1.7, learn=-0.4, finer=-0.8)
_CONSULTING = Setting(
    0.4, by_form=0.6, sure=-0.3, unsure=-0.6, shop_talk=-0.5, other=-1.4, learn=-0.2, finer=0.3
)
_FOR_A_NEED, _FOR_A_SUBJECT, _FOR_A_QUESTION, _UNHEARD = 1.0, 1.3, 0.3, -0.3
# Where her words are new to the classifier every score is low, and a lead means little.
_CONCEIVABLE, _FAINT, _FOR_A_FAINT = -0.85, -0.3, -0.65
_ASKED_OF_NOTHING = -0.4
# Asked of a parcel or a refund as often as of a product.
_OF_ANYTHING = ("price", "size", "supply", "wait", "stock", "why", "life")


def usual_move(general: Verdict) -> Move:
    return "dearer" if general.topic == "dearer" else MOVE_OF[general.intent]


def move_in(message: Message, wants: Wants, context: Context, general: Verdict, hearing: Hearing) -> Move:
    usual, scores = usual_move(general), hearing.moves
    if asks_to_be_told(message) and scores["watch"] > scores["unwatch"]:
        return "watch"
    if context.scene == "open":  # With nothing to ask about, her question is a general one.
        scores = scores | {"learn": max(scores["learn"], scores["ask"] + _ASKED_OF_NOTHING)}
    rivals = [
        move
        for move, score in scores.items()
        if score > _CONCEIVABLE
        and move != usual
        and is_possible(move, message, context, hearing)
        and not stands(general, usual, move, score, message, wants, context)
    ]
    if not rivals:
        return usual
    setting = _CONSULTING if context.is_consulting else _FIRST if context.scene == "open" else _BROWSING
    of_intents = {} if general.is_by_form else intent_scores(message, wants, context)
    trust = setting.by_form if general.is_by_form else setting.sure if general.sure else setting.unsure

    def support(move: Move) -> float:
        intent = general.intent if move == usual else REQUESTS[move][0]
        is_borne_out = move == usual or (move in FINER and intent == general.intent)
        return (
            scores[move]
            + setting.intent_score * min(max(of_intents.get(intent, 0), -1), 1)
            + trust * is_borne_out
            + _FOR_A_FAINT * (move != usual and scores[move] < _FAINT)
            + _usualness(move, setting)
            + _evidence(move, message, hearing)
        )

    return max((usual, *rivals), key=support)


def _usualness(move: Move, setting: Setting) -> float:
    if move in (*ERRANDS, "chat"):
        return setting.shop_talk
    return setting.finer if move in FINER else {"other": setting.other, "learn": setting.learn}.get(move, 0)


def _evidence(move: Move, message: Message, hearing: Hearing) -> float:
    """Of the other classifiers: a need that her words imply, or a subject that they ask about."""
    if move in ("seek", "routine", "alike"):
        return _FOR_A_NEED * max(_UNHEARD, *hearing.implied.values())
    if move in ("ask", "learn", "compare", "versus"):
        asked = (score for subject, score in hearing.asked.items() if subject not in _OF_ANYTHING)
        return _FOR_A_SUBJECT * max(_UNHEARD, *asked) + _FOR_A_QUESTION * is_a_question(message)
    return 0
