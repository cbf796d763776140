"""Turns of phrase that tell what her words about buying or an order are for."""

from typing import Literal

from daogou.language.goods import COUNT
from daogou.language.intent.questions import QUESTION
from daogou.language.patterns import Pattern

Cue = Literal[
    "asks", "assents", "leaves_it", "second_thoughts", "swaps", "counts", "recounts", "buys", "into_cart",
    "on_top", "checks_out", "changes", "wants_choosing", "shops", "has_the_goods", "as_well", "of_her_own",
    "of_address", "all", "of_sending_back",
]  # fmt: skip

_ON_TOP = "[再多](?:[加来要买]|拿)"
CUES: dict[Cue, Pattern] = {
    "asks": Pattern(QUESTION.pattern),
    "assents": Pattern(
        "(?i)^(?:[好是对行嗯]的?|可以|没问题|确[认定](?:下单|修改|取消|提交|申请|删除)?|提交|ok|,)++[吧了]?$"
    ),
    # Of an order, 取消 and 不要了 ask for a change rather than call one off.
    "leaves_it": Pattern(
        "^(?:算了|那|还是|我|先?[不别](?:用?(?:退货?|换货?|改|取消)|用)?了|不用|再想想|[, 吧])++"
        "(?<![那我是])$"
    ),
    "second_thoughts": Pattern(
        "^(?:算了|那|还是|我|[先都]?不想?[要买]了?|先不了|取消|再想想|[, 吧])++(?<![那我是])$"
    ),
    "swaps": Pattern(f"^[换改][成为](?:[0-9A-Za-z]{{1,5}}号?色?|.{{1,3}}色|{COUNT})$"),
    "counts": Pattern(COUNT),
    "recounts": Pattern(
        f"^(?:数量)?(?:[换改][成为]?|[只就]?[要买]|{_ON_TOP})?{COUNT}(?:就?[行好够]了?|吧)?$"
    ),
    "buys": Pattern(f"[买要来拍加]{COUNT}|[加放]?[入进到]购物车"),
    "into_cart": Pattern("购物车|加购|加车|(?:^|也|[那这第].?[个款][^,。]{0,4})先?(?:加[上着]|放进去)吧?$"),
    "on_top": Pattern(_ON_TOP),
    "checks_out": Pattern(
        "^(?:我要|去|那就|就)?(?:下单|结账|买单|都要了?|就?买?这些)[吧了]?$"
        "|(?:[点按]哪|在哪里?[点按]|下一步|接下来|然后)[^,。 ]{0,6}$"
    ),
    "changes": Pattern("改|换(?:[成为]|.{0,2}地址)"),
    "wants_choosing": Pattern("哪|[选挑](?![0-9A-Za-z]|.{1,4}[买来要])"),
    "shops": Pattern("推荐|看看|想买|有没有|[再新][挑选][个一款支瓶]"),
    "has_the_goods": Pattern("[退换]货|退换|寄回|售后"),
    "of_her_own": Pattern("[给帮]我|我(?:的|那|[买拍订收])|[买拍订]的|收到"),
    "of_address": Pattern("地址|收[件货]人"),
    "of_sending_back": Pattern("[退换]货.{0,6}(?:寄|地址|快递|运费)|[寄退邮]回去|回寄|寄[到去]?[哪那]"),
    "all": Pattern(
        "(?:都|一起|全部?)(?:[给帮]我)?[要买加来放拿]"
        "|这(?:[俩仨些]|[两几三][个款样件])[ ,。吧]*(?:$|加|放|下单|[买要]了|结)"
    ),
    "as_well": Pattern("也"),
}
