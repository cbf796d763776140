"""Whether she turns down what she points at. There are too many ways to, so any negation counts."""

import re
from typing import NamedTuple

_DISMISSES = re.compile(
    "淘汰|退下|跳过|略过|pass|[划踢去删换拿撤毙扔叉剔砍筛][掉走]|[撤毙]了|下一位"
    "|莫给|排除|剔除|删了|拉黑|否了|丑|难看|土气|无感|免了|算了|[以之除]外|除了"
    "|一般般|差点意思|(?<!会)太[深浅暗艳亮白黑黄粉橘老]"
    "|显[黑老黄脏土]|踩过?[雷坑]|避[开雷]|翻车|腻|[看换]别的"
    "|其他的?(?:颜?色|看看)|换一?个|讨厌|拒绝|嫌|够了|有了|买过|表要|莫要|甭|别(?![的家])"
    "|没(?:啥|什么|有)?(?:兴趣|感觉|看上|[看相]中|眼缘)"
    "|不(?!错|会|过|如|就|然|管|纠结|用[挑选看]了|知道|清楚|懂|[吧呀啊]?(?:$|[,? ]))"
)
_WHETHER = re.compile(r"(?<!不)(.)不\1")
_PAUSE = re.compile("[,;。!?]|(?<![不想需我表莫])(?=就?要|换成|改成|还是)")


class Clause(NamedTuple):
    text: str
    dismisses: bool


def dismisses(text: str) -> bool:
    return bool(_DISMISSES.search(_WHETHER.sub(r"\1", text)))


def clauses_of(text: str) -> tuple[Clause, ...]:
    """不要豆沙要正红 is two."""
    return tuple(Clause(piece, dismisses(piece)) for piece in _PAUSE.split(text) if piece.strip())
