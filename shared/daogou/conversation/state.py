"""Where a conversation stands. It is never changed: each step returns the next one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from daogou import clock
from daogou.conversation.question import Question
from daogou.conversation.reply import Button
from daogou.conversation.taps import AskOffers, Buying, Confirm, Detail
from daogou.conversation.writes import Pending, PlaceOrder, Write
from daogou.language.knowledge.lore import lore_of
from daogou.language.lexicon.vocabulary import SLOTS, Slots
from daogou.language.reading import Wants
from daogou.language.wants.merge import merge

_SEEN_KEPT, _PICKS_KEPT, _PENDING_KEPT, _HURT_KEPT = 200, 8, 12, 100
_CONFIRMABLE_MS = 15 * clock.MINUTE_MS


@dataclass(frozen=True, slots=True)
class State:
    slots: Slots = field(default_factory=dict)
    shown: list[str] = field(default_factory=list)
    """Ids of the products on her screen, in order."""
    seen: list[str] = field(default_factory=list)
    """Ids shown for these needs so far, which 换一批 passes over."""
    focus: str = ""
    """The product that 这款 means."""
    left: str = ""
    """The one before it, which 还是刚才那个 means."""
    last_question: Detail | AskOffers | None = None
    """What she last asked of a product."""
    declined: list[str] = field(default_factory=list)
    """Ids of the products that she has said she does not want, this time."""
    stand_in: Slots = field(default_factory=dict)
    """What describes a product that she cannot have. Searches go by it, in place of her words for it."""
    stood_for: str = ""
    """The name of that product, if it has one."""
    original: str = ""
    """Its id, if it is the shop's own; or that of the one which she bought before and has asked about."""
    routine_steps: list[list[str]] = field(default_factory=list)
    """While one is on her screen: each step's key, product id and SKU id."""
    former_steps: list[list[str]] = field(default_factory=list)
    """The same, before her last change, which 换回来 takes back."""
    routine_units: dict[str, int] = field(default_factory=dict)
    """By a step's key, where she has said how many."""
    owned_actives: list[str] = field(default_factory=list)
    """The ingredients that she already uses."""
    owned_steps: list[str] = field(default_factory=list)
    """The keys of the steps that she has something for."""
    picks: dict[str, str] = field(default_factory=dict)
    """Product id to the SKU last matched for her, so that buying need not ask again."""
    worn: str = ""
    """A shade that she said she wears, in her words."""
    hurt_by: list[str] = field(default_factory=list)
    """Ids of the products that she has reacted to. Nothing recommends them again."""
    asked: list[str] = field(default_factory=list)
    """The slots that she has been asked about."""
    held_back: int = 0
    """Questions asked in a row with no products shown."""
    confiding: bool = False
    """She has been talking as to a consultant, so her next words most likely carry that on."""
    weighing: bool = False
    """The cards stand for kinds that she asked to have told apart, so what she adds chooses among them."""
    last_intent: str = ""
    failures: int = 0
    """Failed turns in a row."""
    lapsed: Slots = field(default_factory=dict)
    """The slots that 继续上次 brings back."""
    lapsed_until_ms: int = 0
    question: Question | None = None
    paused: Buying | None = None
    """A purchase that lacked only her address when she went to look around."""
    note: str = ""
    """For the order that she has yet to place."""
    pending: Mapping[str, Pending] = field(default_factory=dict)
    unreported: Mapping[str, str] = field(default_factory=dict)
    """The buttons that place an order and whose outcome she has not been told, each with its `day`."""
    profile: Slots | None = None
    """What she agreed to have remembered, which is stored apart. None if she has not."""

    @property
    def remembered(self) -> Slots:
        return dict(self.profile or {})

    @property
    def resumable(self) -> Slots:
        return self.lapsed if clock.now_ms() < self.lapsed_until_ms else {}

    @property
    def about_her(self) -> Slots:
        """What a new search starts from. A gift's slots describe someone else."""
        if "gift" in self.slots:
            return self.remembered
        return {slot: value for slot, value in self.slots.items() if SLOTS[slot].about_shopper}

    def sought_by(self, slots: Slots) -> Slots:
        """Her needs, over what describes the product that she cannot have."""
        if not self.stand_in:
            return slots
        features = [word for word in slots.get("keywords", ()) if lore_of("keywords", word)]
        hers = {
            slot: value
            for slot, value in (slots | {"keywords": features}).items()
            if value and slot != "brands"
        }
        return merge(self.stand_in, Wants(hers))

    def taking(self, wants: Wants) -> "State":
        slots = merge(self.slots, wants, self.remembered)
        repriced = wants.stated.keys() & {"price_min", "price_max"} or "price_max" in wants.withdrawn
        if repriced and "cheaper_than" not in wants.stated:
            slots.pop("cheaper_than", None)
        # The shade that she used to wear says nothing of her new colouring, or of anyone else's.
        is_recoloured = wants.new_person or wants.stated.keys() & {"depth", "undertone", "lip_color", "gift"}
        is_recoloured = is_recoloured or wants.withdrawn.keys() & {"depth", "gift"}
        state = replace(self, worn="", picks={}) if is_recoloured else self
        # After a bare 推荐几款粉底液, most of what real shoppers say next is of orders and the shop.
        tells_more = bool(wants.stated.keys() - {"category", "subtype"}) or "category" not in wants.stated
        state = replace(state, confiding=True) if wants.is_confided and tells_more else state
        return replace(state.needing(slots), stand_in={} if self._moves_on(wants) else self.stand_in)

    def _moves_on(self, wants: Wants) -> bool:
        """Whether she now looks for something other than a substitute."""
        stated = wants.stated
        return bool(
            stated.get("category") not in (None, self.stand_in.get("category"))
            or wants.restarts
            or stated.keys() & {"brands", "group"}
            or wants.withdrawn.keys() & {"keywords", "category"}
            or not all(lore_of("keywords", word) for word in stated.get("keywords", ()))
        )

    def needing(self, slots: Slots) -> "State":
        if slots == self.slots:
            return self
        same_kind = slots.get("category") == self.slots.get("category")
        asked = [slot for slot in self.asked if same_kind or (slot in SLOTS and SLOTS[slot].about_shopper)]
        return replace(self, slots=slots, seen=[], asked=asked)

    def restarted(self, slots: Slots) -> "State":
        blank = replace(self, seen=[], shown=[], asked=[], held_back=0, focus="", left="", declined=[])
        blank = replace(
            blank, stand_in={}, stood_for="", original="", routine_steps=[], owned_steps=[], confiding=False
        )
        return replace(blank, slots=slots, worn="", picks={}, weighing=False)

    def showing(self, ids: list[str]) -> "State":
        seen = list(dict.fromkeys(self.seen + ids))[-_SEEN_KEPT:]
        weighing = self.weighing and set(ids) <= set(self.shown)
        steps = self.routine_steps if ids == self.shown else []  # Comparing its steps ends no routine.
        state = replace(self, shown=ids, seen=seen, held_back=0, routine_steps=steps, weighing=weighing)
        return state.focusing(ids[0] if len(ids) == 1 else "")

    def focusing(self, id: str) -> "State":
        return replace(self, focus=id, left=self.left if self.focus in ("", id) else self.focus)

    def declining(self, ids: Iterable[str]) -> "State":
        return replace(self, declined=list(dict.fromkeys([*self.declined, *ids]))[-_HURT_KEPT:])

    def picking(self, picks: Mapping[str, str]) -> "State":
        return replace(self, picks=dict([*self.picks.items(), *picks.items()][-_PICKS_KEPT:]))

    def barring(self, ids: Iterable[str]) -> "State":
        return replace(self, hurt_by=list(dict.fromkeys([*self.hurt_by, *ids]))[-_HURT_KEPT:])

    def offering(self, buttons: Iterable[Button]) -> "State":
        """With the writes that these buttons confirm."""
        until_ms = clock.now_ms() + _CONFIRMABLE_MS
        new = {
            b.tap.action: Pending(b.write, until_ms)
            for b in buttons
            if b.write and isinstance(b.tap, Confirm)
        }
        if not new:
            return self
        earlier = [(id, pending) for id, pending in self.pending.items() if id not in new]
        days = [(id, each.write.day) for id, each in new.items() if isinstance(each.write, PlaceOrder)]
        return replace(
            self,
            pending=dict([*earlier, *new.items()][-_PENDING_KEPT:]),
            unreported=dict([*self.unreported.items(), *days][-_PENDING_KEPT:]),
        )

    def noting(self, id: str, pending: Pending) -> "State":
        state = self.having_reported(id) if pending.outcome else self
        return replace(state, pending={**self.pending, id: pending})

    def having_reported(self, id: str) -> "State":
        return replace(self, unreported={key: day for key, day in self.unreported.items() if key != id})

    def withdrawing(self, unwanted: Callable[[Write], object]) -> "State":
        """Their buttons stay on her screen, and must no longer work."""
        kept = {id: p for id, p in self.pending.items() if p.confirmed or not unwanted(p.write)}
        return replace(self, pending=kept)
