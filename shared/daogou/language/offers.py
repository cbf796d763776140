"""What she asks about offers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from daogou.language.deals import FIGURE, SECOND_HALF, UNIT, deals_in, number, rate_of
from daogou.language.lexicon.normalise import normalise
from daogou.language.patterns import Pattern

_HOW_MUCH = "(?:多少|多钱|几|(?:啥|什么)价)"
_FINAL_PRICE = Pattern(
    f"(?:到手|[券卷折]后)(?:价|的?[是要得]?{_HOW_MUCH})|(?:优惠|打折|减|折|[券卷])(?:完|后|下来)后?还?[是要]?{_HOW_MUCH}"
    f"|(?:实付|实际要?付|算下来|最低(?:能到)?|(?:一起|一块儿?|都|全)[买拍要拿](?:的话)?)[是要]?{_HOW_MUCH}|购物车.{{0,8}}多少钱"
    "|(?:是|算)(?:不是)?(?:[券卷折]|优惠|减完)后|(?:省|减|优惠)(?:了|掉)多少|[省减]多少"
    "|[带加算连含]上?(?:运费|邮费).{0,4}多少|怎么[买拍][最更比较]*(?:省|划算|便宜)"
    "|算下来.{0,4}(?:划算|便宜)",
    needs="多几价后怎算",
)
_TOTAL = Pattern(
    "多少[钱啊呀呢?？]|多少$|多钱|(?:啥|什么)价|(?:一共|总共|合计)[是要]?多少|最低(?:价|多少|能)|[怎咋]么?算"
)
_BILL = Pattern(
    "(?:一共|总共|合计|加起来|要付)[是要得]?(?:多少|几)|总价|(?:价[格钱]?|金额|钱数?).{0,3}(?:不对|算错)"
    "|(?:怎么|咋|为什么|为啥).{0,6}(?:[这那]个价|[这那]么多钱|[付扣收]的?.{0,6}多)|(?:怎么|咋)算(?:的|出)",
    needs="多几对错价钱算",
)
_COUNT = Pattern(f"(?<![第0-9.满这那前后])({FIGURE}){UNIT}(?![月色])|(?<![这那前后它我咱])([俩仨])")
_BUYS_SEVERAL = Pattern(
    f"(?:^|[买拍要来带拿加囤屯入订])(?:{FIGURE}{UNIT}|[俩仨])|多[买拍囤屯]|团购|[买拍]得?多(?![少钱])",
    needs="件个支瓶盒套份罐只袋包片俩仨多团",
)
_LEAVES_OUT = Pattern("[去拿删]掉|不要|不买", needs="掉不")
_ONE_MORE = Pattern(f"[再多][加来买拍拿要带添]?{FIGURE}{UNIT}", needs="再多")
_CHEAPER = Pattern(
    "(?:能|可以|会|有|是不是|给)[^，,。]{0,4}(?:便宜|优惠|折|划算|半价)"
    "|(?:便宜|优惠|打折|划算|半价)[点些一]{0,2}(?:[吗么不嘛没]|多少)|几折"
)
_TOP_UP = Pattern(
    "凑(?:个|一下|一?点|够|到)?(?:单|满|包邮|运费|[券卷]|赠品|多少|啥|什么|[0-9](?!.*套))"
    "|(?:怎么|如何|帮我|什么|啥|咋)(?:来|能|可以)?凑(?![合近齐]|.*套)"
    "|[加买带添]点?个?(?:啥|什么)才?(?:能|可以|就)(?:满?减(?![淡轻少肥])|满[0-9]|够|包邮|用[券卷])",
    needs="凑啥什",
)
_SHORTFALL = Pattern(
    "差(?:多少|几)|[再要]买多少|买多少钱?[才就能有会]|[满够]多少|多少[钱元]?起", needs="多几"
)
_THRESHOLD = Pattern(f"[满减够到]了?((?>{FIGURE}))(?![件个岁天年月周点些下起])")
_COUPON_SUM = Pattern(
    f"(?<![双十0-9])({FIGURE})(?:[元块]钱?|(?<=[0-9十百]))的?(?:无门槛|优惠|店铺)*[券卷劵]", needs="券卷劵"
)
_RATE = Pattern("(?<![0-9第])([1-9一二三四五六七八九](?:\\.?[1-9]|[一二三四五六七八九])?)折", needs="折")
_PLATFORM = Pattern(
    "津贴|跨店|聚划算|淘金币|淘抢购|百亿补贴|88vip|京豆|平台的?(?:券|红包)", needs="贴跨聚淘v豆台"
)
_CLAIMING = Pattern(
    "(?:怎么|咋|如何|哪[里儿]?|去哪)[去能]?领|领取?不[了到]|不能领|没领到|[发给送][我个张一下点些]*(?:优惠)?[券卷劵]",
    needs="领券卷劵",
)
_RISE = Pattern(
    "[涨加提]价了?(?!购)|价[格钱].{0,3}(?:涨|变高)了|(?:又|变|比(?:[之以]前|上[次周回]|上个?月|昨天|前[几两]天|原来)还?)贵了",
    needs="涨价贵",
)
_FOR_WHOM = Pattern(
    "(新人|新客|首单|首次|第一次[买下]|学生|生日|[教老]师|员工).{0,6}(?:优惠|折|券|福利|活动|便宜|减|礼[吗么])",
    needs="惠折券福活便减礼",
)
_FALL = Pattern("[会能候].{0,4}(?:便宜|降(?![温火]))|[更会最]划算", needs="便降划")
_SPLITS = Pattern("(?:[分拆]成?[两二几2]?[单次]|[分拆]开[买拍下]).{0,6}(?:划算|便宜|省|优惠)", needs="分拆")
_WANTS_EXTRA = Pattern("[多再][送赠]|[送赠]我?点|给我.{0,2}[送赠]|[送赠]个.{1,6}[吧呗]", needs="送赠")
_NOT_TAKEN_OFF = Pattern(
    "(?:怎么|咋|为啥|为什么).{0,6}[没不](?:有|给我?|帮我)?(?:减(?![淡轻少肥])|打.{0,3}折|优惠|半价)",
    needs="减折惠半",
)
_FORMER = Pattern(
    "(?:原价|划线价)是?(?:多少|几|呢)|(?:之前|以前|原来|平时|平常|日常)是?(?:卖|的?价)(?:多少|几|格|钱|是)"
    "|(?:之前|以前|原来|前几天)是不是更?便宜",
    needs="价卖便",
)
_UNTIL = Pattern("到(?:啥|什么)时候|到几[号点]|到[月年]底|截止|结束|[多几]久|(?<![等过前])几天|还是这个?价")
_UNDOING = Pattern(
    "(?:退(?!款)|取消).{0,10}(?:[券卷]|赠品|小样|满减|优惠|折扣).{0,4}(?:[退还在返寄扣]|恢复|废|失效|没了|怎么)"
    "|(?:[券卷]|赠品|小样)还?[会能要用]+(?:不[会能要用])?一?起?(?:退|返|寄回|恢复)",
    needs="退消返寄恢",
)
_REFUND_SUM = Pattern("退[我给回来]{0,2}(?:多少(?![天时个])|几块)", needs="退")
_WILL_UNDO = Pattern("(?:我[要想]|帮我|给我|申请|麻烦)(?:退|取消)", needs="退消")
_PLACED = Pattern("[那上]一?单|我的订单|刚才?[买拍下]的|已经[下付拍]|忘[记了]{1,2}[用领]", needs="单刚已忘")
_NO_COUPON = Pattern(
    "(?:不想?|别|不要)(?:给我)?使?用(?:这[张个])?(?:优惠)?[券卷]|[券卷].{0,2}(?:不用|别用|不想用|留着|留到|去掉|取消)",
    needs="券卷",
)
_PICKS_COUPON = Pattern("(?<![不别])[用换][^，,]{0,8}[0-9][^，,]{0,6}[券卷]", needs="券卷")
# The first that fits is the kind that she names.
_KINDS = {
    "second_half": Pattern("半价"),
    "spend": Pattern("满减|[满0-9].{0,4}减|减[0-9]|[能没]减(?![淡轻少肥])|[0-9]-[0-9]", needs="减-"),
    "timed_price": Pattern("特价|限时|秒杀|活动价|降价的"),
    "discount": Pattern("(?<!不)打了?几?折|(?<!打)折扣|[0-9五六七八九]折", needs="折"),
}
_ON_OFFER = Pattern(
    "(?<![不没])(?:打折|特价|半价|促销|降价|秒杀|(?:有|带|送|[搞做]|参[加与])着?(?:活动|优惠|折扣|满减|赠品))"
    "(?:活动)?(?:中?的(?!话)|[款品]|商品|产品)"
    "|哪[些几款个].{0,6}?(?:打折|特价|半价|促销|活动|优惠|折扣|满减|赠品)"
    "|(?:打折|特价|促销|秒杀)(?=[^价吗么不嘛了呀啊到，,。?？ ]{2})",
    needs="折价销杀动惠减赠",
)
_COUPON_TROUBLE = Pattern(
    "[券卷].{0,6}(?:[用领]不[了到上]|不能[用领]|没[有法]?[用减]上|在哪|怎么[用领])|(?:不能|怎么|哪里?)[用领](?:优惠)?券"
    "|能用[这那]张"
)
_ANY_OFFER = Pattern(
    "有(?:没有|什么|啥|别的|其他)?(?:优惠)?(?:券|活动|优惠|折扣|满减|东西送)[吗么没不嘛啊呀?？]*$"
    "|(?:参[加与]|能用|够).{0,4}(?:活动|满减|券)了?[吗么不嘛没]",
    needs="券活优折减送",
)
_COUPON = Pattern("[券劵]|(?:优惠|领|用|张|个)卷|口令|优惠码|兑换码|红包|用[这那]张", needs="券劵卷令码包张")
_CODE_WORDS = ("口令", "暗号", "优惠码", "兑换码", "券码", "折扣码")
_CODE = Pattern(f"(?:{'|'.join(_CODE_WORDS)})" + '[是为]?+[ :：“"]*+([0-9a-z]{2,20}|[0-9a-z一-鿿]{2,20})')
_ASKS = Pattern("[吗么嘛呢哪啥没咋几?？]|多少|怎|不了|不能|如何|不对|不是|不$|(.)不\\1")
_GIFT = Pattern("赠|小样|试用装|礼品|[有送]小?礼物|东西送|送(?:什么|啥|东西|[吗么不嘛吧])")
_STACKING = Pattern("叠|(?:一起|一块儿?|同时)(?:使?用|减|享|参加)|(?:用了?[券卷]|满减|打折)[了后]?还能|冲突")
_LATER = Pattern(
    "明天|后天|下[周次个]|以后|后面|过[几两]天|(?<!到)(?:什么|啥)时候(?!结束|截止)|双(?:十[一二]|1[12])|618"
    "|国庆|五一|中秋|端午|[元双]旦|圣诞|过年|七夕|(?<![季细调环])节(?!省)|三八|年[中底]|[年店]庆|黑五|大促|等[等几两一]|还会|会有|会.{0,6}降"
)
_BARGAINS = (
    "抹个?零|抹掉.{1,2}[块元]|实在价|零头|(?:[砍讲还改][个下]?|改一下)价(?!位|格[区范])|内部价|友情价|批发价|诚心[要买]"
    "|(?:[再就]|直接|给我)(?:便宜|少|让)个?(?:1?[0-9]|[一二两三五八十])[块元]"
    "|(?:便宜|优惠|少)一?[点些][^的]{0,6}(?:就|马上|立马)(?:买|拍|下单)"
    "|(?:别家|人家|别的店|其他店|直播间|淘宝|拼多多|京东|抖音).{0,5}(?:[卖才要]+[0-9]|便宜|的价(?!位))"
    "|[按以照].{0,2}(?:双(?:十[一二]|1[12])|618|之前|上次|活动).{0,3}(?:价(?!位)|优惠|折扣)"
)
_HAGGLING = Pattern(
    f"(?:便宜|优惠|少|让)(?:一?[点些下]|个?[0-9一二两三五十]{{1,3}}[块元])|打[个点]折|老(?:顾客|客户|粉)|不能(?:再)?便宜|最低(?:价|多少|能|什么价)(?!.*[邮券起送])"
    f"|{_BARGAINS}"
)
_ASKS_FOR_LESS = Pattern(
    "(?:能|可以|给我?)再?(?:便宜|优惠|少)一?[点些]儿?(?:[吗么不嘛呗吧啊呀钱，, ?？]|$)", needs="便优少"
)
_BARGAINING = Pattern(_BARGAINS, needs="抹零价诚便少让惠折卖才要")
_TIME_TO_PAY = Pattern(
    "(?:多久|多长时间|几分钟|几个?小时)(?:之?内|以内)?(?:要|得|必须|需要)?(?:不|没|未)?(?:付|支付)"
    "|(?:不|没|未)(?:付款?|支付)的?(?:话|订单)?[，,]?(?:能|会|可以)?(?:保留|留)?(?:多久|多长时间|几)|(?:付款|支付)的?(?:期限|时限|限时)",
    needs="付",
)
_TO_A_PLACE = Pattern(
    "(?:能|可以|支持|能不能|可不可以)?(?:发不发|[发寄送]货?[到往去]?)(?P<to>[一-鿿]{2,8}?)(?:[要得用]?(?:另外?)?[加收补]钱)?[吗么不嘛][?？]?$"
    "|^(?P<from>[一-鿿]{2,8}?)(?:能|可以|能不能|给)?(?:发不发|[发寄送])(?:货|到)?[吗么不嘛]?[?？]?$",
    needs="发寄送",
)


@dataclass(frozen=True, slots=True)
class OfferQuestion:
    quantity: int | None = None
    is_more: bool = False
    """`quantity` comes on top of what she has."""
    is_without: bool = False
    """She asks how it would be without the goods that she names."""
    wants_price: bool = False
    wants_top_up: bool = False
    wants_shortfall: bool = False
    of_shipping: bool = False
    of_coupons: bool = False
    of_gifts: bool = False
    of_stacking: bool = False
    of_later: bool = False
    of_end: bool = False
    of_former: bool = False
    """What it used to cost."""
    of_undoing: bool = False
    """What a return or a cancellation would give back or take away."""
    of_placed: bool = False
    """She speaks of an order that she has placed."""
    of_any: bool = False
    """Whether there are any offers."""
    of_bulk: bool = False
    """Whether several cost less each."""
    of_claiming: bool = False
    of_rise: bool = False
    """She finds that a price has gone up."""
    wants_extra: bool = False
    """A gift beyond what is on offer."""
    names_coupon: bool = False
    """By its sum."""
    of_platform: bool = False
    """A marketplace's scheme, which no mini-program takes part in."""
    of_splitting: bool = False
    """Whether several orders would cost less than one."""
    for_whom: str = ""
    """新客, or her word for another group that she hopes has offers of its own."""
    rate: str = ""
    """As an offer's terms would put it: 8.5折."""
    haggles: bool = False
    declines_coupon: bool = False
    picks_coupon: bool = False
    """She tells the guide to use the one that `figures` name."""
    kind: str = ""
    """The kind of offer that she names, as the `offer` slot has it."""
    figures: tuple[str, ...] = ()
    """The thresholds and savings that she names one by: the 40 of 怎么没减40."""


def question_in(typed: str) -> OfferQuestion:
    text = normalise(typed)
    deals = deals_in(text)
    counts = [] if deals else [number(found[1] or found[2]) for found in _COUNT.all(text)]
    several = not deals and bool(_BUYS_SEVERAL.search(text))
    quantity = next((int(count) for count in counts if count >= 1), 2) if several else None
    sums = [f"{number(found[1]):g}" for found in _COUPON_SUM.all(text)]
    rate, whom = _RATE.search(text), _FOR_WHOM.search(text)
    return OfferQuestion(
        quantity,
        is_more=several and bool(_ONE_MORE.search(text)),
        is_without=bool(_LEAVES_OUT.search(text)),
        wants_price=several or asks_price(text) or asks_about_bill(text),
        wants_top_up=bool(_TOP_UP.search(text)),
        wants_shortfall=bool(_SHORTFALL.search(text)),
        of_shipping=speaks_of_shipping(text),
        of_coupons=bool(_COUPON.search(text) or _claims_coupon(text)) and not _FINAL_PRICE.search(text),
        of_gifts=not deals and bool(_GIFT.search(text)),
        of_stacking=bool(_STACKING.search(text)),
        of_later=bool(_LATER.search(text)),
        of_end=bool(_UNTIL.search(text)),
        of_former=bool(_FORMER.search(text) or _RISE.search(text)),
        of_undoing=asks_about_undoing(text, buying=True),
        of_placed=bool(_PLACED.search(text)),
        of_any=bool(_ANY_OFFER.search(text)),
        of_bulk=several and any(word in text for word in ("便宜", "优惠", "折", "划算")),
        of_claiming=_claims_coupon(text),
        of_rise=bool(_RISE.search(text)),
        wants_extra=not deals and bool(_WANTS_EXTRA.search(text)),
        names_coupon=bool(sums),
        of_platform=bool(_PLATFORM.search(text)),
        of_splitting=bool(_SPLITS.search(text)),
        for_whom="" if not whom else "新客" if whom[1][0] in "新首第" else whom[1],
        rate=f"{rate_of(rate[1]):g}折" if rate and not deals else "",
        haggles=bool((_BARGAINING if several else _HAGGLING).search(text)),
        declines_coupon=declines_coupon(text),
        picks_coupon=bool(_PICKS_COUPON.search(text)) and not asks(text),
        kind=_kind_in(text) or "timed_price" * ("这个价" in text and bool(_UNTIL.search(text))),
        figures=(*sums, *(f"{number(found[1]):g}" for found in _THRESHOLD.all(" ".join([text, *deals])))),
    )


def _claims_coupon(text: str) -> bool:
    """在哪领, with nothing else named that one collects."""
    is_of_other = _GIFT.search(text) or any(word in text for word in ("快递", "包裹", "寄", "发票", "积分"))
    return bool(_CLAIMING.search(text) and (_COUPON.search(text) or not is_of_other))


def _kind_in(text: str) -> str:
    return next((kind for kind, words in _KINDS.items() if words.search(text)), "")


def offer_sought(text: str) -> str:
    """The `offer` slot of 打折的面膜 or 哪些在搞特价; empty if she seeks no goods by their offer."""
    if not _ON_OFFER.search(text) or _FINAL_PRICE.search(text):
        return ""
    return _kind_in(text) or ("gift" if "赠品" in text else "any")


def asks_for_sums(text: str) -> bool:
    """What it comes to or used to cost, whether several cost less, or what would reach an offer."""
    # 一瓶多少 may ask how much is in it.
    is_total = _TOTAL.search(text) and not re.search(f"^[一1]{UNIT}.{{0,2}}多少$", text)
    of_several = _BUYS_SEVERAL.search(text) and (is_total or _CHEAPER.search(text))
    return bool(of_several or _FINAL_PRICE.search(text) or _TOP_UP.search(text) or _FORMER.search(text))


def asks_price(text: str) -> bool:
    is_total = _TOTAL.search(text) and not _SHORTFALL.search(text)
    return bool(is_total or _FINAL_PRICE.search(text) or _FORMER.search(text))


def asks_about_bill(text: str) -> bool:
    """Of whatever is on her screen: 一共多少, 怎么是这个价."""
    return bool(_BILL.search(text))


def asks_about_a_deal(text: str) -> bool:
    """One in particular: 300-40是全店的吗, 怎么没给我减, 明天还是这个价吗."""
    is_until = "价" in text and _UNTIL.search(text) and (_kind_in(text) or "这个价" in text)
    # The shop may have written of 买一送一 under gifts.
    is_named = any(not deal.startswith("买") for deal in deals_in(text))
    return bool(is_named or is_until or _NOT_TAKEN_OFF.search(text)) and asks(text)


def asks_about_undoing(text: str, *, buying: bool) -> bool:
    """退了券还在吗; and, with goods or an order on her screen, 退一件能退多少."""
    is_of_it = _UNDOING.search(text) or (buying and _REFUND_SUM.search(text) and not speaks_of_shipping(text))
    return bool(is_of_it and asks(text) and not _WILL_UNDO.search(text))


def bargains(text: str, *, has_chosen: bool) -> bool:
    """Until she has chosen, 能便宜点吗 asks for cheaper goods."""
    return bool(_BARGAINING.search(text) or (has_chosen and _ASKS_FOR_LESS.search(text)))


def declines_coupon(text: str) -> bool:
    return bool(
        _NO_COUPON.search(text) and not any(word in text for word in ("多少", "怎么", "为什么", "为啥"))
    )


def settles_coupon(text: str) -> bool:
    """She names the one to use, or will use none."""
    return declines_coupon(text) or bool(_PICKS_COUPON.search(text))


def is_aside(typed: str) -> bool:
    """Its counts and its 减 edit no cart."""
    return asks(text := normalise(typed)) or settles_coupon(text)


def asks(text: str) -> bool:
    return bool(_ASKS.search(text))


def without_second_half(typed: str) -> str:
    """The 第二件 of 第二件半价 is none of those on her screen."""
    return SECOND_HALF.sub("半价", normalise(typed))


def goods_in(typed: str) -> str:
    """The 口红 of 不要口红还包邮吗 is still what she speaks of."""
    return _LEAVES_OUT.sub("", typed)


def speaks_of_shipping(text: str) -> bool:
    return any(word in text for word in ("包邮", "运费", "邮费", "免邮", "快递费"))


def topic_of_shortfall(text: str) -> str:
    """Of 还差多少包邮; empty for 这两款差多少."""
    question = question_in(text) if _SHORTFALL.search(text) else OfferQuestion()
    is_of_offers = (
        question.of_coupons or question.of_gifts or any(word in text for word in ("减", "优惠", "折"))
    )
    return "shipping_fee" if question.of_shipping else "offers" * (question.wants_shortfall and is_of_offers)


def asks_after_offers(text: str) -> bool:
    """Whether there are any, how to come by a coupon or what is the matter with it, or why a price rose."""
    is_of_coupon = (_COUPON.search(text) and _COUPON_TROUBLE.search(text)) or _claims_coupon(text)
    is_of_bulk = _BUYS_SEVERAL.search(text) and _ASKS_FOR_LESS.search(text)
    is_of_a_deal = any(each.search(text) for each in (_PLATFORM, _RISE, _SPLITS, SECOND_HALF))
    is_of_a_deal |= bool(_FALL.search(text) and _LATER.search(text))
    return bool(_ANY_OFFER.search(text) or is_of_coupon or is_of_bulk or is_of_a_deal)


def speaks_of_paying_less(text: str) -> bool:
    return any(word in text for word in ("价", "减", "折", "省", "便宜", "划算", "实惠"))


def speaks_of_code(text: str) -> bool:
    return any(word in text for word in _CODE_WORDS)


def code_in(typed: str, codes: Sequence[str]) -> str:
    """One of these that she sends alone or calls a code; else whatever she gives as a code."""
    text, known = normalise(typed).strip(" 。.!！"), sorted(map(normalise, filter(None, codes)), key=len)
    if text in known:
        return text
    if not speaks_of_code(text):
        return ""
    # One that is only part of a longer run of letters and digits is another.
    inside = [code for code in known if re.search(f"(?<![0-9a-z]){re.escape(code)}(?![0-9a-z])", text)]
    given = None if asks(text) else _CODE.search(text)
    return inside[-1] if inside else given[1] if given else ""


def asks_time_to_pay(text: str) -> bool:
    return bool(_TIME_TO_PAY.search(text))


def asks_about_delivery_to_a_place(text: str) -> bool:
    """发西藏吗, 新疆能发货吗; not 是杭州发货吗, which asks where from."""
    if len(text) > 20 or not (found := _TO_A_PLACE.search(text)):
        return False
    from daogou.language.personal.divisions import is_city

    asks_origin = found["from"] and not any(word in text for word in ("能", "可以", "发不发", "给"))
    return is_city(found["to"] or found["from"]) and not (asks_origin and "发货" in text)
