"""An offer as the merchant writes it, in yuan and Beijing time, and as she reads it back."""

import re
from datetime import datetime
from itertools import pairwise
from typing import Annotated, Any

from pydantic import AfterValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel
from typing_extensions import Self

from daogou import clock
from daogou.catalog.offers import KINDS, Kind, Offer
from daogou.inputs import FilledLine, Input
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import CATEGORIES, OTHER_CATEGORIES
from daogou.money import to_fen, to_yuan
from daogou.pricing.quote import NO_COUPON

_MINUTE = "%Y-%m-%d %H:%M"
_MOST_NAMED = 1000
SOLD_CATEGORIES = CATEGORIES | {
    key: label for key, label in OTHER_CATEGORIES.items() if key != "not_for_sale"
}
_COMMON = (
    "id",
    "name",
    "kind",
    "starts_at",
    "ends_at",
    "product_ids",
    "categories",
    "brands",
    "except_product_ids",
)
_TERMS: dict[Kind, tuple[str, ...]] = {
    "timed_price": ("price", "percent_off", "sku_ids"),
    "multi_buy": ("tiers",),
    "second_half": (),
    "spend": ("tiers", "repeat", "most_off"),
    "coupon": (
        "from_",
        "off",
        "percent_off",
        "most_off",
        "total",
        "per_shopper",
        "new_shoppers_only",
        "code",
    ),
    "gift": ("from_", "gift_product_id", "gift_sku_id", "quantity", "sample"),
}


def _in_hundredths(figure: float) -> float:
    if round(figure, 2) != figure:
        raise ValueError("最多两位小数")
    return figure


def _ms_of(minute: str) -> int:
    for pattern in (_MINUTE, "%Y-%m-%d"):
        try:
            return clock.ms_of(datetime.strptime(minute, pattern).replace(tzinfo=clock.BEIJING))
        except ValueError:
            continue
    raise ValueError("要写成“2027-11-11 00:00”，用北京时间")


def _minute(text: str) -> str:
    if text and not "2000" <= clock.beijing(_ms_of(text)) < "2100":
        raise ValueError("年份不对")
    return text


def _category(name: str) -> str:
    for key, label in SOLD_CATEGORIES.items():
        if name in (key, label):
            return key
    raise ValueError(f"只能是{'、'.join(SOLD_CATEGORIES.values())}")


def _code(code: str) -> str:
    if code and not re.fullmatch("[0-9a-z一-鿿]{2,20}", normalise(code)):
        raise ValueError("只能是2到20个汉字、字母或数字")
    return code


Yuan = Annotated[float, Field(strict=True, ge=0, le=1_000_000), AfterValidator(_in_hundredths)]
Sum = Annotated[Yuan, Field(ge=0.01)]
Percent = Annotated[float, Field(strict=True, ge=0.01, le=99), AfterValidator(_in_hundredths)]
Minute = Annotated[str, Field(max_length=20), AfterValidator(_minute)]
Names = Annotated[list[Annotated[str, Field(min_length=1, max_length=500)]], Field(max_length=_MOST_NAMED)]
OfferId = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]


class _Form(Input):
    model_config = ConfigDict(alias_generator=lambda name: to_camel(name.rstrip("_")))


class Tier(_Form):
    """A count and a percentage for `multi_buy`; a threshold and a saving for `spend`."""

    count: int | None = Field(None, strict=True, ge=1, le=99, title="件数")
    percent_off: Percent | None = Field(None, title="折扣")
    from_: Sum | None = Field(None, title="门槛")
    off: Sum | None = Field(None, title="减的金额")


class OfferForm(_Form):
    """An offer. With no scope it covers the shop; with the `id` of another, it replaces that one."""

    id: OfferId | None = Field(None, title="活动编号")
    name: FilledLine = Field(max_length=30, title="活动名称")
    kind: Kind = Field(title="活动类型")
    starts_at: Minute | None = Field(None, title="开始时间")
    ends_at: Minute | None = Field(None, title="结束时间")
    product_ids: Names = Field(default_factory=list, title="参加的商品")
    categories: list[Annotated[str, AfterValidator(_category)]] = Field([], max_length=30, title="品类")
    brands: Names = Field(default_factory=list, title="品牌")
    except_product_ids: Names = Field(default_factory=list, title="不参加的商品")
    sku_ids: Names = Field(default_factory=list, title="参加的规格")
    price: Sum | None = Field(None, title="活动价")
    percent_off: Percent | None = Field(None, title="折扣")
    tiers: list[Tier] = Field(default_factory=list, max_length=5, title="档位")
    repeat: bool = Field(False, strict=True, title="每满")
    from_: Yuan = Field(0, title="门槛")
    off: Sum | None = Field(None, title="减的金额")
    most_off: Sum | None = Field(None, title="最多减")
    total: int | None = Field(None, strict=True, ge=1, le=10_000_000, title="总张数")
    per_shopper: int = Field(1, strict=True, ge=1, le=1000, title="每人限用")
    new_shoppers_only: bool = Field(False, strict=True, title="只限新客")
    code: Annotated[str, Field(max_length=20), AfterValidator(_code)] | None = Field(None, title="口令")
    gift_product_id: str | None = Field(None, max_length=500, title="赠品")
    gift_sku_id: str | None = Field(None, max_length=500, title="赠品的规格")
    quantity: int = Field(1, strict=True, ge=1, le=99, title="赠品件数")
    sample: bool = Field(False, strict=True, title="小样")

    @model_validator(mode="after")
    def _whole(self) -> Self:
        for name, field in type(self).model_fields.items():
            is_stated = getattr(self, name) != field.get_default(call_default_factory=True)
            if is_stated and name not in (*_COMMON, *_TERMS[self.kind]):
                raise ValueError(f"{KINDS[self.kind]}不用填“{field.title}”")
        if self.starts_at and self.ends_at and _ms_of(self.ends_at) <= _ms_of(self.starts_at):
            raise ValueError("结束时间要晚于开始时间")
        if self.id == NO_COUPON:
            raise ValueError(f"活动编号不能是{NO_COUPON}")
        if problem := self._problem():
            raise ValueError(problem)
        return self

    def _problem(self) -> str:
        match self.kind:
            case "timed_price" if (self.price is None) == (self.percent_off is None):
                return "活动价和折扣要填一个，也只能填一个"
            case "multi_buy" | "spend":
                return self._problem_with_tiers()
            case "coupon" if (self.off is None) == (self.percent_off is None):
                return "减的金额和折扣要填一个，也只能填一个"
            case "coupon" if self.percent_off and not self.most_off:
                return "折扣券要填最多减多少"
            case "coupon" if self.new_shoppers_only and self.per_shopper > 1:
                return "新客券每人只能用一次"
            case "gift" if not self.gift_product_id:
                return "请选一件赠品"
        return ""

    def _problem_with_tiers(self) -> str:
        is_spend, tiers = self.kind == "spend", self._tiers()
        needed = {"from_", "off"} if is_spend else {"count", "percent_off"}
        if not tiers or any(tier.model_dump(exclude_none=True).keys() != needed for tier in self.tiers):
            return f"至少要一档，每档填{'门槛和减的金额' if is_spend else '件数和折扣'}"
        if any(a[0] == b[0] or a[1] >= b[1] for a, b in pairwise(tiers)):
            return "档位越高，优惠要越大"
        if is_spend and any(off >= least for least, off in tiers):
            return "减的金额要小于门槛"
        return "每满减只能有一档" if self.repeat and len(tiers) > 1 else ""

    def _tiers(self) -> list[list[int]]:
        return sorted(
            [tier.count or to_fen(tier.from_ or 0), to_fen(tier.off or tier.percent_off or 0)]
            for tier in self.tiers
        )

    def to_offer(self, id: str) -> Offer:
        """A percentage becomes a rate as yuan become fen."""
        return Offer(
            id,
            self.name,
            self.kind,
            _ms_of(self.starts_at) if self.starts_at else 0,
            _ms_of(self.ends_at) if self.ends_at else None,
            product_ids=sorted(set(self.product_ids)),
            categories=sorted(set(self.categories)),
            brands=sorted(set(self.brands)),
            except_product_ids=sorted(set(self.except_product_ids)),
            sku_ids=sorted(set(self.sku_ids)),
            price_fen=to_fen(self.price or 0),
            rate_off=to_fen(self.percent_off or 0),
            tiers=self._tiers(),
            repeat=self.repeat,
            from_fen=to_fen(self.from_),
            off_fen=to_fen(self.off or 0),
            most_off_fen=to_fen(self.most_off) if self.most_off else None,
            total=self.total,
            per_shopper=self.per_shopper,
            new_shoppers_only=self.new_shoppers_only,
            code=self.code or "",
            gift_product_id=self.gift_product_id or "",
            gift_sku_id=self.gift_sku_id or "",
            quantity=self.quantity,
            sample=self.sample,
        )


def form_of(offer: Offer) -> dict[str, Any]:
    """What would save it again as it is."""
    tiers = [
        {"from": to_yuan(least), "off": to_yuan(off)}
        if offer.kind == "spend"
        else {"count": least, "percentOff": to_yuan(off)}
        for least, off in offer.tiers
    ]
    converted: dict[str, object] = {
        "starts_at": clock.beijing(offer.starts_ms, _MINUTE) if offer.starts_ms else None,
        "ends_at": clock.beijing(offer.ends_ms, _MINUTE) if offer.ends_ms else None,
        "price": to_yuan(offer.price_fen) or None,
        "percent_off": to_yuan(offer.rate_off) or None,
        "tiers": tiers,
        "from_": to_yuan(offer.from_fen),
        "off": to_yuan(offer.off_fen) or None,
        "most_off": to_yuan(offer.most_off_fen or 0) or None,
    }
    return {
        to_camel(name.rstrip("_")): converted[name] if name in converted else getattr(offer, name)
        for name in (*_COMMON, *_TERMS[offer.kind])
    }
