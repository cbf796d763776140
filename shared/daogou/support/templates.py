"""The shop's subscribe-message templates, and a notice fitted to one within WeChat's limits."""

import re

from daogou import clock
from daogou.errors import Refused
from daogou.inputs import printable
from daogou.money import yuan_text
from daogou.support.notices import Notice, Template, Topic
from daogou.wechat.api import WeChatApi

_FIELD = re.compile(r"([^\n{]*?)[:：\s]*\{\{([a-z_]+[0-9]*)\.DATA\}\}")
_FILLED = ("thing", "character_string", "number", "time", "date", "phrase", "name", "amount")
_WITHOUT_MONEY: tuple[Topic, ...] = ("reply", "ticket")
_OF_PERSON = re.compile("[人者员方]$|客服$|[顾客用][客户](?:名称|昵称)?$|姓名|昵称|店")
_OF_SUBJECT = re.compile("商品|产品|名称|标题|主题|类型|事项")
_OF_STATUS = re.compile("状态|进度")


async def shops_templates(api: WeChatApi) -> list[Template]:
    listed = (await api.call("/wxaapi/newtmpl/gettemplate")).get("data") or ()
    return [
        Template(
            each["priTmplId"], each["title"], {key: label for label, key in _FIELD.findall(each["content"])}
        )
        for each in listed
    ]


def check_fits(template: Template, topic: Topic) -> None:
    """WeChat refuses a message with any field empty, so the shop hears of it now rather than then."""
    for key, label in template.fields.items():
        if _kind(key) not in _FILLED or (_kind(key) == "amount" and topic in _WITHOUT_MONEY):
            raise Refused(f"“{template.title}”里的“{label}”没有内容可填，请换一个不含它的模板。")


def filled(template: Template, notice: Notice) -> dict[str, dict[str, str]]:
    return {key: {"value": _value(_kind(key), label, notice)} for key, label in template.fields.items()}


def _kind(key: str) -> str:
    return key.rstrip("0123456789")


def _value(kind: str, label: str, notice: Notice) -> str:
    match kind:
        case "time" | "date":
            return clock.beijing(notice.at_ms, "%Y-%m-%d %H:%M")
        case "amount":
            return f"{yuan_text(notice.amount_fen)}元"
        case "phrase":
            return notice.status
        case "character_string":
            return re.sub("[^!-~]", "", notice.order_no)[:32] or "-"
        case "number":
            return (re.sub("[^0-9]", "", notice.order_no)[:32] if "号" in label else "") or "1"
        case "name":
            return re.sub("[^一-龥]", "", _words(label, notice))[:10] or notice.status
    # Emoji are reported to be refused, as line breaks are.
    words = " ".join("".join(c for c in printable(_words(label, notice)) if c <= "\uffff").split())
    return (words if len(words) <= 20 else words[:19] + "…") or notice.status


def _words(label: str, notice: Notice) -> str:
    """Templates come from a public library, and only a field's label says what it is for."""
    if _OF_PERSON.search(label):
        return notice.who or "本店"
    if _OF_SUBJECT.search(label):
        return notice.subject
    return notice.status if _OF_STATUS.search(label) else notice.text
