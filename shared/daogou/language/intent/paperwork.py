"""She asks for a note on her order or for its invoice, or has sent goods back, or waits on the shop."""

from daogou.language.intent.choice import Verdict
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants

CARRIERS = "顺丰|[中圆申汇]通|韵达|极兔|邮政|(?i:ems)|京东|德邦|百世|菜鸟|丹鸟"
TOPICS = ("note", "her_invoice", "sent_back", "awaited")

TO_PACKERS = "[跟和给对](?:仓库|打包的?)[^,。]{0,3}说(?:一声|一?下)"
_ASKING = "(?:麻烦|请|帮我|给我|那就?|算了|还是|把|我的|这单的?|刚才的|那[个条]|直接|到了|快递|就|[ ,])*+"
_END = "(?:[就也][行好]|可以|谢谢|[了啦吧哈哦呀啊]|\\W)*+"
LEAVING_IT = Pattern(
    f"{_ASKING}(?:别|不要)?放[在到]?我?家?(?:门口|门卫室?|保安室|前台|物业|快递柜|丰巢柜?|(?:菜鸟)?驿站|代收点){_END}",
    needs="放",
)
"""The whole of such a message is a note, though she does not call it one."""
_DROP = "(?:删[除掉]?|去掉|取消掉?|清[空除掉]|不[要用]写?)"
_WHOSE = "(?:那[个条]|[^,。:]{1,30}?(?:的|那单))?"
DROPS_NOTE = Pattern(
    f"{_ASKING}(?:{_DROP}{_WHOSE}备注|{_WHOSE}备注(?:[帮给]我|都|也)?{_DROP}了?){_END}", needs="注"
)

_NOTES = Pattern(
    f"备注|(?:订单|这单|下单|[卖商店]家).{{0,3}}留个?言|^留个?言[,:].|{TO_PACKERS}",
)
# She tells of a note that she has left, or writes in one what is really a change of address or a return.
_NOT_A_NEW_NOTE = Pattern(
    "(?<!忘记?了?)备注(?:[了过的]|好了|栏|里[没写有])|(?:已经|不是|没有?[看按]).{0,6}备注|备注.{0,4}(?:修?改|换)地址"
    "|[不别]用?要?备注|退[款货]|返现|[送赠].{0,8}备注"
)
_INVOICE = "(?:发票|开[个张]?票|[专普]票)"
_HER_INVOICE = Pattern(
    f"(?:[帮给]我|麻烦|请(?!问)|记得|[我想还也须需]要|申请|补)[^,。?不没]{{0,7}}{_INVOICE}(?!的话|.{{0,6}}(?:还是|税点|加钱))"
    f"|(?:^|[,。 ]|老板|亲|快)[要开][^,。不]{{0,5}}票[^吗么嘛?不]{{0,3}}(?:$|[,。: ])"
    f"|{_INVOICE}.{{0,6}}(?:[开寄发好出]了[吗么嘛没]|没有?收到|还?没[开发寄到]|什么时候|啥时|进度)|没有?收到.{{0,2}}发票"
    "|票[^,。]{0,3}[寄邮][到去往给](?![^,。]{0,3}[哪那吗么])|(?:抬头(?!纹)|税号|识别号)(?![^,。]{0,8}[吗么?]).{2}"
)
_NO_INVOICE = Pattern(f"不[用要需]要?开?{_INVOICE}|不开发?票")
_BACK = "(?:[寄退邮发]回|退[货件]|换货|寄给你)"
_ONLY_A_WAYBILL = Pattern(f"(?:{CARRIERS})(?:快递|单号|[ :,])*+[A-Za-z]{{0,4}}[0-9]{{8,22}}")
_HANDED_OVER = Pattern("我发的|寄的|已经?寄|刚寄|寄[出走]去?了|上门取|取件|(?<!订)单号.?[填写输]错")
_CARRIED = Pattern(f"^(?!.*(?:电话|手机|你们?[寄发]|给我)).*(?:{CARRIERS}|(?<!订)单号)")
_HAS_SENT = Pattern(f"(?:我|货|东西|已经?|刚刚?|[今昨]天|给你们?)*+寄(?:回|过)[去来]?了{_END}", needs="寄")
_AWAITS = Pattern("再不发[货就出要我,]|[寄退]回去?的.{0,8}[收到]到?了?[吗没么]")
_SENT_BACK = Pattern(
    f"(?=.*{_BACK})(?=.*(?<![0-9])[0-9]{{8,15}}(?![0-9]))(?=.*(?:快递|[运物]单|(?<!订)单号|物流|[寄退邮发]回|{CARRIERS}))"
    f"(?!.*(?:电话|手机|[我想]要退))|(?:填|登记|录入|提交|上传|改).{{0,5}}{_BACK}.{{0,4}}(?:[快运物]递?流?单|单号|物流)"
    f"|{_BACK}.{{0,4}}单号.{{0,4}}(?:填|登记|[发给写][到在]?[哪你谁])"
)


def _picks_goods(message: Message, before: int) -> bool:
    """就要第二个，要开发票 is a purchase first. The order will offer the invoice."""
    is_picking = any(token.start < before and token.has("position", "named") for token in message.tokens)
    return is_picking and "单" not in message.text[:before]


def paperwork_request(message: Message, _wants: Wants, context: Context) -> Verdict | None:
    text = message.text
    noting = any(word in text for word in ("注", "留", "仓库", "打包")) and _NOTES.search(text)
    if (
        (noting and not _NOT_A_NEW_NOTE.search(text))
        or LEAVING_IT.fullmatch(text)
        or DROPS_NOTE.fullmatch(text)
    ):
        return Verdict("faq", sure=True, topic="note")
    invoicing = any(word in text for word in ("票", "抬头", "税号", "识别号")) and _HER_INVOICE.search(text)
    if invoicing and not _NO_INVOICE.search(text):
        return (
            None
            if _picks_goods(message, invoicing.start())
            else Verdict("faq", sure=True, topic="her_invoice")
        )
    if context.last_intent == "return" and _ONLY_A_WAYBILL.fullmatch(text):
        return Verdict("return", sure=True, topic="sent_back")
    # Both speak of a return, and neither asks for one.
    if any(word in text for word in ("再不发", "寄回", "退回")) and _AWAITS.search(text):
        return Verdict("order_status", sure=True, topic="awaited")
    return Verdict("return", sure=True, topic="sent_back") if _has_sent_back(text) else None


def _has_sent_back(text: str) -> bool:
    has_number = sum(map(str.isdigit, text)) > 7
    if has_number and _HANDED_OVER.search(text) and _CARRIED.search(text):
        return True
    is_of_parcel = any(word in text for word in "退换回寄") and ("单" in text or has_number)
    return bool(_HAS_SENT.fullmatch(text) or (is_of_parcel and _SENT_BACK.search(text)))
