"""What a skill is given and what it returns. Her identity is here, never in a skill's arguments."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from daogou import clock
from daogou.catalog.products import Product
from daogou.catalog.search.matches import Search
from daogou.catalog.versions.catalog import Catalog
from daogou.conversation.question import Question
from daogou.conversation.reply import Button, Reply
from daogou.conversation.state import State
from daogou.conversation.taps import Confirm
from daogou.conversation.traces import Trace
from daogou.conversation.writes import Write
from daogou.ids import digest
from daogou.language.lexicon.vocabulary import Slots
from daogou.language.reading import Reading
from daogou.pricing.paid_prices import PaidPrices
from daogou.pricing.quote import Pricing
from daogou.pricing.wallet import Wallet
from daogou.shop.model import ModelTurn
from daogou.shop.shop import Shop
from daogou.support.line import Line
from daogou.support.restock import Wish
from miniagent.deadline import Deadline


@dataclass(frozen=True, slots=True)
class Answer:
    reply: Reply
    state: State

    def led_by(self, words: str) -> "Answer":
        return Answer(replace(self.reply, message=words + self.reply.message), self.state)

    def with_person(self) -> "Answer":
        return Answer(self.reply.with_person(), self.state)

    def followed_by(self, words: str) -> "Answer":
        return Answer(replace(self.reply, message=self.reply.message + words), self.state)


@dataclass(frozen=True, slots=True)
class Turn:
    shop: Shop
    openid: str = field(repr=False)
    id: str
    """The trace id. A repeated request has the same one, and so has a turn redone after losing a race."""
    deadline: Deadline
    """Leaves time to save."""
    catalog: Catalog
    state: State
    """With her new needs taken in, and no question until a skill asks one."""
    reading: Reading
    asked: Question | None = None
    """What the last reply left open."""
    history: Sequence[Trace] = ()
    model: ModelTurn | None = None
    line: Line = field(default_factory=Line)
    """As it stood before this turn."""
    templates: Mapping[str, str] = field(default_factory=dict)
    """Those of the subscribe messages that the shop can send her, by topic."""
    is_staff: bool = False
    stale: bool = False
    """The catalog is this instance's last copy, and perhaps not the newest."""
    offline: bool = False
    """The store did not answer, so this conversation is a blank one that will not be saved."""
    wallet: Wallet = field(default_factory=Wallet)
    paid_prices: PaidPrices = field(default_factory=PaidPrices)
    """Of the product whose page she has tapped open, if any."""
    wishes: Sequence[Wish] = ()
    """What she has asked to be told of, once it is back in stock."""
    ordered: Collection[str] = ()
    """The numbers of her orders that may be unpaid."""
    confirmed: Confirm | None = None
    """Her tap, if it is a confirming one."""
    reply: Reply = field(default_factory=lambda: Reply(""))
    """What the skills called so far have answered."""

    @property
    def slots(self) -> Slots:
        return self.state.slots

    @property
    def product_in_view(self) -> Product | None:
        """The one being spoken of, or else the one recommended first."""
        return self.catalog.listed(self.state.focus or next(iter(self.state.shown), ""))

    @property
    def pricing(self) -> Pricing:
        """With no round trip: a new shopper's coupon counts only in estimates. `pricing_for` is exact."""
        return Pricing(self.catalog, self.wallet)

    @property
    def takes_wechat_pay(self) -> bool:
        return self.shop.id in self.shop.settings.pay_mchids

    def at(self, state: State) -> "Turn":
        return replace(self, state=state)

    def focused(self, product_id: str) -> "Turn":
        return self.at(self.state.focusing(product_id))

    def answer(self, reply: Reply, asking: Question | None = None) -> Answer:
        return Answer(reply, replace(self.state, question=asking) if asking else self.state)

    def search(self, slots: Slots, preferred: Sequence[int] = ()) -> Search:
        state = self.state
        return Search(self.catalog, state.sought_by(slots), state.hurt_by + state.declined, preferred)

    def confirming(self, label: str, write: Write) -> Button:
        """The same offer again keeps its id, so two buttons for it cannot write twice."""
        same = (id for id, each in self.state.pending.items() if each.write == write and not each.confirmed)
        id = next(same, None) or digest(self.id, str(clock.now_ms()), write.model_dump_json())
        return Button(label, Confirm(action=id), write=write)
