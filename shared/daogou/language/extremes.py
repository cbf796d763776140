"""最便宜的那个, 卖得最好的: one of the cards on her screen, told by having the most of something."""

import re
from typing import NamedTuple

from daogou.language.intent.measures import Measure
from daogou.language.parser.message import Message

_WORDS: dict[Measure, str] = {
    "value": "性价比最高|最(?:划算|合算)",
    "cheap": "(?:价[格钱位]?)?最(?:便宜|实惠|平价)|价[格钱位]?最低",
    "dear": "(?:价[格钱位]?)?最贵|价[格钱位]?最高",
    "sales": "(?:销量|卖[得的]|买的人)最[高好多火大]|最(?:畅销|热门|火|受欢迎|好卖|多人买)",
    "rating": "(?:评分|评价|口碑|好评|分)最[高好多]",
    "shades": "(?:色号|颜色)最[多全]",
    "covers": "遮瑕[力度]?最[高好强]|最遮瑕",
    "sheer": "最(?:轻薄|薄|清透)",
    "size": "(?:[容分份]?量|规格|瓶子?)最[大多足]|最大[瓶支盒罐]?",
}
_EXTREME = (
    "(?:{}|(?P<pair>便宜|贵)(?=的?[那这]))(?:的|(?=[那这]))(?P<that> ?[那这]一?[个款瓶支盒罐样件])?".format(
        "|".join(f"(?P<{measure}>{words})" for measure, words in _WORDS.items())
    )
)
# She asks which it is, or for others than these.
_SEEKS = "哪|谁|推荐|有没有|找|还有|你们|店里|你家"
_PICKS = "购物车|加购|下单|就[要买]|[来拿买要][一两二三四1-9]?[个瓶支盒罐件]|不要|[去删]掉|和|跟|比"


class Extreme(NamedTuple):
    measure: Measure
    start: int
    end: int


def extremes_in(message: Message) -> list[Extreme]:
    """Without 那个 it takes a choice or a question: 最便宜的 alone asks for a search."""
    text = message.text
    if not any(word in text for word in ("最", "便宜", "贵")) or re.search(_SEEKS, text):
        return []
    is_used = re.search(_PICKS, text) or message.has("count", "one", "ingredient", "avoid", "skin_type")
    is_used = is_used or message.hints_at("aspect", "describe")
    kinds = {token.start for token in message.tokens if token.has("category", "group", "brands")}
    return [
        Extreme(_measure(found), *found.span())
        for found in re.finditer(_EXTREME, text)
        if found["that"] or (is_used and found.end() not in kinds)
    ]


def _measure(found: re.Match[str]) -> Measure:
    return next(
        (measure for measure in _WORDS if found[measure]), "dear" if found["pair"] == "贵" else "cheap"
    )
