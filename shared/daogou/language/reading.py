"""What a message was understood to mean, and the conversation that it is read against."""

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from daogou.language.health.concerns import Health
from daogou.language.lexicon.vocabulary import Intent, Slots, Subject, Withdrawn
from daogou.language.parser.dismissals import Clause
from daogou.language.parser.tags import Position
from daogou.language.personal.masks import mask

if TYPE_CHECKING:
    from daogou.language.intent.measures import Measure
    from daogou.language.knowledge.steps import Step
    from daogou.language.parser.message import Message, Spot
    from daogou.language.trade import Trade

Trading = Literal["", "goods", "order", "reason"]
Scene = Literal["open", "cards", "routine", "gone", "alike", "bought"]
"""What is before her: nothing yet, cards, a routine, a sold-out product, substitutes, or what she bought."""
Fate = Literal[
    "want",
    "has",
    "no",
    "swap",
    "less",
    "least",
    "better",
    "keep",
    "buy",
    "about",
    "back",
    "deeper",
    "lighter",
]
"""What she says of a kind of product. `less` and `least` ask for a cheaper one and for the cheapest."""
RoutineQuestion = Literal["", "total", "order", "pace", "clash", "first", "spare", "needed", "overlap"]
"""`first` and `spare` ask which step matters most and least, and `needed` whether one can go."""
PriceStep = Literal["", "less", "half", "no_more", "more"]


@dataclass(frozen=True, slots=True)
class Context:
    slots: Slots = field(default_factory=dict)
    asked: str = ""
    """The slot that the last reply asked about ("price" for the budget), if any."""
    shown: tuple[str, ...] = ()
    """Names of the products last shown, in order."""
    last_intent: str = ""
    trading: Trading = ""
    """A purchase or an order is under way. She may have been asked which order, or why she returns it."""
    address_draft: str = ""
    """The parts of an address that she has sent so far."""
    shades: tuple[str, ...] = ()
    """The shades of the product in focus."""
    spot_names: "Callable[[Message], Sequence[Spot]] | None" = None
    """Finds the shop's own products in her words."""
    routine: tuple[str, ...] = ()
    """The keys of the steps of a routine on her screen."""
    apart: Literal["", "gone", "alike", "bought"] = ""
    """The scene, where the cards alone do not tell it."""
    original_kind: str = ""
    """The category of what the cards stand in for, or of the one product before her."""
    has_original: bool = False
    """There is something that the cards stand in for, or that she bought."""
    confiding: bool = False
    shown_yuan: int = 0
    """What the first card of each kind costs, together."""
    ordered: frozenset[str] = frozenset()
    """The categories that she has had from the shop. They are looked up only if she `may_recall` one."""

    @property
    def is_browsing(self) -> bool:
        """Nothing but a search's cards, if anything, is before her."""
        return self.scene in ("open", "cards")

    @property
    def is_consulting(self) -> bool:
        """Rather than merely browsing, from where she may as well turn to an order."""
        return self.confiding or not self.is_browsing

    @property
    def scene(self) -> Scene:
        return self.apart or (
            "routine" if self.routine else "cards" if self.shown or self.original_kind else "open"
        )


@dataclass(frozen=True, slots=True)
class Mark:
    """What tells one product from the others on her screen: 30ml那个, 189的, 还是刚才那个."""

    kind: Literal["size", "price", "earlier"]
    value: str = ""


@dataclass(frozen=True, slots=True)
class Pointer:
    """What she points at, in her words. The resolver finds what that is."""

    positions: tuple[Position, ...] = ()
    refers_back: bool = False
    """这款, 它, 那个: the product in focus."""
    names: tuple[str, ...] = ()
    """Products named, each as its brand (the catalog's spelling) and words, separated by spaces."""
    worn: str = ""
    """The brand, product and shade that she already wears or wants a match for (雅诗兰黛 dw 1w1)."""
    shade: str = ""
    """A shade code or name that she asks for."""
    quantity: int | None = None
    order_no: str = ""
    known: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The products' ids, for each of `names` that was spotted in the catalog."""
    refused: tuple[str, ...] = ()
    """The ids of the products that she names only to turn down."""
    category: str = ""
    """The kind of thing that she calls it: 口红多少钱."""
    mark: "Mark | None" = None
    option: str = ""
    """Her words that may name a shade or a size."""


@dataclass(frozen=True, slots=True)
class Act:
    """One thing that she asks for."""

    intent: Intent
    topic: str = ""
    """For `detail` an `Aspect`; for `faq` one of `FAQ_TOPICS`; for `advice` pairing, if it asks what goes
    together; for `order_status` dispatch, if it asks when goods ship, or urge;
    for `human` complaint; for `out_of_scope` goods, of another trade;
    for `shade_match` lip;
    for `search` dearer, than those shown; for `more` without, those that she points at;
    for `smalltalk` greeting, thanks,
    bye, ok or erase."""
    pointer: Pointer = Pointer()
    mentioned: Slots = field(default_factory=dict)
    """Values that a question is about (含酒精吗: avoid; 防水吗: benefits), which are not needs."""
    measure: "Measure | None" = None
    """For `compare`: what to rank by."""
    repeats: bool = False
    """For `detail`: she asks the last question again, of another product."""
    subjects: tuple[Subject, ...] = ()
    """What she wants to know, beyond the topic."""
    is_guessed: bool = False
    """Its subject is only the likeliest."""
    kinds: "tuple[Step, ...]" = ()
    """The kinds of product that she speaks of."""
    recalls: bool = False
    """It is about something that she bought here before."""
    may_recall: bool = False
    """It may be, if her orders hold such a thing."""
    price_step: PriceStep = ""
    """For a substitute: its price beside the original's."""


@dataclass(frozen=True, slots=True)
class RoutineWish:
    """A new routine, or changes to the one on her screen."""

    is_new: bool
    fates: "tuple[tuple[Step, Fate], ...]" = ()
    pointed: Fate | None = None
    """Of the step that she points at without naming it."""
    rest: Fate | None = None
    """Of the steps that she does not name: 别的都换便宜的."""
    most: int = 0
    """How many steps she will have, if she says."""
    actives: tuple[str, ...] = ()
    """Ingredients that she already uses."""
    asks: RoutineQuestion = ""
    cuts: bool = False
    """Whichever step the answer names is to go: 重复的删掉."""
    units: "tuple[tuple[Step, int], ...]" = ()
    allergens: tuple[str, ...] = ()
    most_ml: int = 0
    """In any one bottle, for a flight."""
    most_yuan: float = 0
    """For the one step that she names."""
    if_over: bool = False
    """The changes hold only if it is over her total."""
    spends_more: bool = False
    at_night: bool = False
    of_one_brand: bool = False

    def steps(self, *fates: Fate) -> "list[Step]":
        return [step for step, its in self.fates if its in fates]

    def fate_of(self, step: "Step") -> Fate | None:
        """Whatever else she says of it outweighs wanting it."""
        fates = [fate for named, fate in self.fates if step.is_named_by(named) and fate != "about"]
        return min(fates, key=lambda fate: fate == "want", default=None)


@dataclass(slots=True)
class Wants:
    """What she says of her needs."""

    stated: Slots = field(default_factory=dict)
    withdrawn: Withdrawn = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    """Slots with a sign that could not be settled."""
    new_person: bool = False
    """She now shops for another person, or again for herself: what was said of the skin no longer applies."""
    restarts: bool = False
    """She starts again with these: 重新开始，我想买口红."""
    routine: RoutineWish | None = None
    each: dict[str, Slots] = field(default_factory=dict, compare=False)
    """Where gifts are for several people: each one's skin, by what she calls them."""
    words: tuple[str, ...] = field(default=(), compare=False)
    """Her own words for the qualities, which are finer than their values: 番茄色 is one kind of 橘红."""
    implied: tuple[str, ...] = field(default=(), compare=False)
    """What a consultant would hear in them, by the names of knowledge/implied.tsv."""
    is_confided: bool = field(default=False, compare=False)
    """She tells them as to a person, and not as to a search box."""

    def add(self, slot: str, value: str) -> None:
        if value not in self.stated.setdefault(slot, []):
            self.stated[slot].append(value)

    def unsay(self, slot: str, items: Container[str] | None = None) -> None:
        """As if she had not said it this time. What she said before stands."""
        held = self.stated.pop(slot, ())
        if items is not None and (left := [item for item in held if item not in items]):
            self.stated[slot] = left

    def withdraw(self, slot: str, value: Any) -> None:
        if (values := self.withdrawn.setdefault(slot, [])) is not None:
            values.append(value)
        held = self.stated.get(slot)
        if isinstance(held, list) and value in held:
            held.remove(value)
        if held in (value, []):
            del self.stated[slot]


@dataclass(frozen=True)
class Reading:
    acts: tuple[Act, ...]
    """In her order; at least one."""
    wants: Wants = field(default_factory=Wants)
    """To merge into the conversation. Words about a product in passing are not here."""
    sure: bool = True
    guesses: tuple[Intent, ...] = ()
    """When unsure, the likeliest intents, to offer as buttons."""
    tangled: bool = False
    """Several requests that the rules could not separate: a model should plan them."""
    is_no_errand: bool = False
    """Plainly about goods, whatever words of orders it holds."""
    leftovers: tuple[str, ...] = ()
    """Her words that nothing above accounts for."""
    health: Health = field(default_factory=Health)
    suspects_fraud: bool = False
    actives: tuple[str, ...] = ()
    """The ingredients of a question about pairing."""
    has_code: bool = False
    """A code or a figure follows a brand or an unknown word, as a shade's would."""
    clauses: tuple[Clause, ...] = ()
    """While she is buying, since any of them may turn a shade down."""
    trade: "Trade | None" = None
    """Read when she speaks of buying or of an order, or one is under way."""
    text: str = field(default="", repr=False)
    """As she typed it; empty for a tap. Only `masked` may be stored or sent on."""

    @cached_property
    def masked(self) -> str:
        """Only when asked for: an address is never kept, and masking one compiles the longest patterns."""
        return mask(self.text)

    @property
    def intent(self) -> Intent:
        return self.acts[0].intent

    def act_of(self, intent: Intent) -> Act:
        return next((act for act in self.acts if act.intent == intent), Act(intent))
