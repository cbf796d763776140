"""Whether she picks the card that she points at, or only remarks on it."""

import re

from daogou.language.parser.message import Message

_CHOOSES = re.compile("[买要拍拿来选定订整冲囤入搞弄挑试上用就]|安排|给我|[吧呗]$|^它?了$")
# Beside a verb of choosing, nothing else may stand in its clause: 第二个整挺好 chooses nothing.
_AROUND_IT = re.compile(
    "[我俺咱你]|[给帮]我?|麻烦|请|谢谢?|直接|还是|决定|打算|算了|回[去家]|试试|一?下|[那这]一?[个款支瓶]?"
    "|[都也俩先想得把是它的了啦咯啊呀哈哦嗯好行走送妈姐妹]|朋友|闺蜜|人|自己"
)


def chooses(message: Message) -> bool:
    words = "".join(
        "," if token.has("break") else token.text for token in message.tokens if not token.has("position")
    )
    clauses = filter(_CHOOSES.search, words.split(","))
    return any(not _CHOOSES.sub("", _AROUND_IT.sub("", clause)) for clause in clauses)
