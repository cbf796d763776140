"""In the middle of a search, a remark that changes one of her needs carries the search on."""

from daogou.language.intent.choice import Verdict
from daogou.language.intent.questions import asks
from daogou.language.lexicon.vocabulary import SLOTS
from daogou.language.parser.message import Message
from daogou.language.parser.tags import Hint
from daogou.language.pointers import points
from daogou.language.reading import Context, Wants

_TELLING = ("skin_type", "sensitive", "undertone", "depth", "avoid", "brands", "exclude_brands")
_OTHER_BUSINESS: tuple[Hint, ...] = (
    "order", "parcel", "shipped", "address", "refund", "received", "faq", "human", "shade", "buy", "used",
    "compare",
)  # fmt: skip


def amendment(message: Message, wants: Wants, context: Context) -> Verdict | None:
    """刚拿首饰比了下，我该是冷皮, and 迪奥那个当我没说."""
    if context.last_intent != "search" or context.trading or context.scene not in ("cards", "alike"):
        return None
    undoes = any(SLOTS[slot].core for slot in wants.withdrawn.keys() & context.slots.keys() - {"category"})
    tells = any(wants.stated.get(slot) not in (None, context.slots.get(slot)) for slot in _TELLING)
    wanted = [token.tags for token in message.tokens if token.stance == "wanted"]
    has_budget = any(tags.get("price", "bare") != "bare" or tags.get("tier") == "mid" for tags in wanted)
    if not (undoes or tells or has_budget) or message.named or message.has("code", "shade", "line", "label"):
        return None
    is_asked = asks(message.text) and not message.has("fine")
    is_of_a_card = message.has("position") or (points(message) and not (undoes or has_budget))
    is_other = message.hints_at(*_OTHER_BUSINESS) or {"reset", "conditions"} <= message.hints
    return None if is_asked or is_of_a_card or is_other else Verdict("search", sure=True)
