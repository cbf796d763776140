"""How she wants a product picked beside another, beyond what it is to be like."""

from dataclasses import dataclass

from daogou.language.patterns import Pattern

LIKENESS = Pattern(
    "替(?!换)|代(?!言)|[像似仿]|差不多|一样|[相接]近|同[款类色]|那[种样]|调调|对标|低配|不起|dupe"
)
_A_SHADE_ON = Pattern(
    "[深浅]一?[点些]?的?颜?[色号]|[深浅]一[点些]的|色号?再?[深浅]|色太[粉嫩浅深暗]|[换更]个?[深浅]|白一个?号|更白"
)
_LIGHTER = Pattern("(?<!太)[浅白]|太[深暗]")


class _Says:
    """Whether her words hold these. Each is looked for only when it is asked about."""

    def __init__(self, words: str) -> None:
        self._words = Pattern(words)

    def __get__(self, terms: "Terms", _owner: type) -> bool:
        return bool(self._words.search(terms.text))


@dataclass(frozen=True, slots=True)
class Terms:
    text: str

    other_brand = _Says("(?:换一?个?|别的|其[他它])(?:牌子|品牌|家)(?!的?[也都])")
    other_shade = _Says("(?:别的|其[他它]|换个?|再[入收]一?个)的?颜?色")
    minds_size = _Says("[大小](?:瓶|罐|支|包装)|量[大多]")
    into_cart = _Says("加[一两二三1-9][件个瓶支盒罐]|加购|[加放][进入到]?购物车")
    seeks_one = _Says("有.{2,}的.{0,4}[吗么没不]$|有没有.{2,}的")
    """She asks whether the shop has such a one, and not about the one before her."""

    # Of something that she bought.
    bought_here = _Says("[买单购拍]|上一?[次单]|老[样规]")
    ran_out = _Says("没了|[用敷涂][完光]|见底|空[了瓶罐管]")
    its_name = _Says("叫(?:啥|什么)|名字")
    stings = _Says("(?<![不会怕])(?:刺|辣|痒|过敏)")
    bigger = _Says("[换要来拿买][个成]?大[的瓶罐支号包]")
    looks_it_up = _Says("^(?!.*(?:还有|别的|适合)).*(?:查|忘|记得|[啥哪]|什么|几号)")
    the_same = _Says(
        "(?<![不效])一样的|同款|[再还][买来要用]|[回复]购|续|补货|照旧|老[样规]|不想?换|原[来先]的|老的|旧的"
    )
    another = _Says(
        "(?<!不)(?<!不想)换(?!季)|(?<!推)别的(?![都不])|其他|不一样|不撞|重复|不[想敢]?再?[要买]|不回购|想试"
    )
    but = _Says("就是|但|可[我是]|不过|开始")
    one_more = _Says("(?:再|另外).{0,3}(?:推荐?|挑)|也想试|另外有没有|另一.{0,5}(?:别的|不一样)")
    """Another of its kind, as well."""
    to_go_with = _Says(
        "[配搭][个点]?(?:啥|什么)|(?:啥|什么).?[配搭]|[跟和]它[配搭].{0,2}的|配套的|卸它|不换.*办法|系列还有"
    )
    """She wants another kind to go with it, and may leave which to the guide."""
    adds = _Says(
        "[配搭添]|都[补要买]|另外|顺[便带手]|加[个点一]|一[起块]|[再还][想来要缺推带买拿]|也[来带]|同一?个?(?:系列|品?牌)"
    )
    """Whatever other kind she names is wanted beside it."""

    @property
    def shade_step(self) -> int:
        """1 for a deeper shade, and -1 for a lighter one."""
        step = _A_SHADE_ON.search(self.text)
        return (-1 if _LIGHTER.search(step[0]) else 1) if step else 0
