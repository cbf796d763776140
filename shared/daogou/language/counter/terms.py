"""How she wants a product picked beside another, beyond what it is to be like."""

from dataclasses import dataclass

from daogou.language.patterns import Pattern

_ONE, _TWO = Pattern("[就找挑推选]一[个款]|一[个款]就"), Pattern("[推给找挑看]我?[两俩2][个款]")
_BY_REVIEWS = Pattern("口碑|评[分价]|好评")
_OTHER_BRAND = Pattern("(?:换一?个?|别的|其[他它])(?:牌子|品牌|家)(?!的?[也都])")
_INTO_CART = Pattern("加[一两二三1-9][件个瓶支盒罐]|加购|[加放][进入到]?购物车")
_STINGS = Pattern("(?<![不会怕])(?:刺|辣|痒|过敏)")
_TO_GO_WITH = Pattern("[配搭][个点]?(?:啥|什么)|(?:啥|什么).?[配搭]|卸它")
_BIGGER = Pattern("[换要来拿买][个成]?大[的瓶罐支号包]")
_A_SHADE_ON = Pattern("[深浅]一?[点些]?的?颜?[色号]|色号?再?[深浅]|色太[粉嫩浅深暗]")
LIKENESS = Pattern(
    "替(?!换)|代(?!言)|[像似仿]|差不多|一样|[相接]近|同[款类色]|那[种样]|调调|对标|低配|不起|dupe"
)
_LIGHTER = Pattern("(?<!太)浅|太[深暗]")
_OTHER_SHADE = Pattern("(?:别的|其[他它]|换个?)颜?色")
_OF_SIZE = Pattern("[大小](?:瓶|罐|支|包装)|量[大多]")
_ANY_PRICE = Pattern("贵.{0,3}(?:没关系|没事|也[行可]|无所谓)|(?:价[格钱]|预算).{0,3}(?:无所谓|不限|随便|加)")


@dataclass(frozen=True, slots=True)
class Terms:
    """Each is read only when it is asked for."""

    text: str

    @property
    def count(self) -> int:
        """How many she wants to see, if she says."""
        return 2 if _TWO.search(self.text) else 1 if _ONE.search(self.text) else 0

    @property
    def shade_step(self) -> int:
        """1 for a deeper shade, and -1 for a lighter one."""
        step = _A_SHADE_ON.search(self.text)
        return (-1 if _LIGHTER.search(step[0]) else 1) if step else 0

    @property
    def by_reviews(self) -> bool:
        return bool(_BY_REVIEWS.search(self.text))

    @property
    def other_brand(self) -> bool:
        return bool(_OTHER_BRAND.search(self.text))

    @property
    def other_shade(self) -> bool:
        return bool(_OTHER_SHADE.search(self.text))

    @property
    def minds_size(self) -> bool:
        return bool(_OF_SIZE.search(self.text))

    @property
    def into_cart(self) -> bool:
        return bool(_INTO_CART.search(self.text))

    @property
    def stings(self) -> bool:
        """The original does."""
        return bool(_STINGS.search(self.text))

    @property
    def any_price(self) -> bool:
        return bool(_ANY_PRICE.search(self.text))

    @property
    def bigger(self) -> bool:
        return bool(_BIGGER.search(self.text))

    @property
    def to_go_with(self) -> bool:
        """She wants another kind to go with it, and leaves which to the guide."""
        return bool(_TO_GO_WITH.search(self.text))
