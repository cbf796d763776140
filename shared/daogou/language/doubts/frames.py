"""The grammar around a verb that tells of the deed, or puts it off, instead of asking for it."""

from daogou.language.goods import Span, clause_at
from daogou.language.patterns import Pattern

_BEFORE = Pattern(
    "(?:刚刚?|已经|早就|不小心|[它统]自己|自动|被\\w{0,3}|像是?|早知道就)(?:把[^的那]{1,6}|点了?)?$"
    "|(?:上[次回]|昨天|以前)[你她他]们?就?把[^那]{1,6}$|(?:哪[有里儿]|几时|啥时候|什么时候)(?:说过?)?要?$"
    # No 的, 那 or 了 stands between, since 下回要用的口红 says which.
    "|(?:晚[点些]|迟[点些]|稍后|[等待过]一?会儿?|下回|明年)[^的那了]{0,7}$"
    "|(?:[到来]了|[天后完]|用着)我?再$|攒钱$|让(?![你您]|我$|客服|快递|仓库)\\w{1,3}$"
)
_AFTER = Pattern(
    "^(?:完(?![再就])|过(?![来去敏期年节生])|成功|了?它?[还就]得|给\\w{1,3}看)"
    "|^\\w{0,3}?(?:也没用|[好真太很挺](?:烦|快|慢|方便|难)|[的那这](?:事|功能)|是(?:啥|什么)意思|的(?:都是|人)|是不可能"
    "|要\\w{0,2}(?:几天|多久))"
)
_ASKED_FOR = Pattern("[帮给替]我|帮忙|请(?!问)|麻烦|把")


def is_only_spoken_of(text: str, verb: Span) -> bool:
    """我刚改完地址, 晚点确认收货, 取消也没用."""
    start, end = clause_at(text, verb[0])
    if "错" in text[verb[1] : end]:  # 不小心把地址选错了 is her reason.
        return False
    is_remarked_on = _AFTER.search(text[verb[1] : end]) and not _ASKED_FOR.search(text[start:end])
    return bool(is_remarked_on or _BEFORE.search(text[start : verb[0]]))
