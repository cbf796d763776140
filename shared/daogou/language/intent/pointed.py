"""Requests that their form settles, once she points at products by name or on her screen."""

import re
from collections.abc import Callable
from functools import partial

from daogou.language import pointers
from daogou.language.intent.choice import Verdict
from daogou.language.intent.choosing import chooses
from daogou.language.intent.features import points_at_goods, wishes
from daogou.language.intent.measures import STEP_DOWN, STEP_UP, TOO_DEAR, measure_in
from daogou.language.intent.questions import asks
from daogou.language.lexicon.vocabulary import Intent
from daogou.language.parser.dismissals import dismisses
from daogou.language.parser.message import Message
from daogou.language.parser.stances import NEEDS
from daogou.language.parser.tags import Hint, Tag
from daogou.language.parser.tokens import Token
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Wants
from daogou.language.wants.needs import has_changed_colour

_OTHER_BUSINESS: tuple[Hint, ...] = (
    "address", "cancel", "defect", "human", "complaint", "medical", "fraud", "order_bot", "received",
)  # fmt: skip
QUALITIES: tuple[Tag, ...] = (
    "ingredient", "avoid", "skin_type", "sensitive", "pregnancy", "benefits", "finish", "coverage", "texture",
)  # fmt: skip
# 查一下 and 买的 hint at an order too, but beside a product they need one of these.
OF_AN_ORDER = re.compile(
    "(?<!下一|下个)(?<![下开个简])单(?![价买独品])|快[递第]|物流|包裹|发[货了出]|到[哪那了啥]|[运能送收]到|不来|退|换货|寄|签收|几天|没影|[个的]件|改"
)
_ARRIVES = re.compile("(?:时候?|天|号|久)能?到(?![货手期])|\ufffc的(?:件|单子|包裹|快递)")
HERS = re.compile("我(?:[买拍订下]?的|那个)\ufffc|(?:[买拍订]|收到|[寄发]来|到手)的\ufffc")
_EITHER_SHADE = re.compile("[选用][0-9]{2}号?还是[0-9]{2}号?[色好呢啊?]*$")
_WONDERS = re.compile("问[问一下]|请教|想(?:知道|晓得|确认)|[^掉了]吧[呀啊哈亲!.~。 ]*(?:$|,)")
_WHICH = re.compile("哪|谁|[个款俩][里中][选挑]|那[个款](?:更|比较)|[左右]边|[前后](?:者|一个)|的是\\??$")
WHICH_SHADE = re.compile("[选买拿用拍挑](?:哪一?个|什么|啥|几)(?:颜?色|号)")
PRICE = re.compile(
    "到手|券后|[问询报开].{0,2}价|[啥么]价|(?:价是?|最低)多少|划算|几[米百十千块个r]?(?:钱|$|[啊呀,?])|[花得要卖]多少|[好几]多钱|多少(?:银|大洋|[米元块])"
)
_HOW_MUCH = re.compile(
    "(?:[花得要卖](?:我|个)?(?:多少|几多)|多少(?:银子?|大洋|[米元块])|几个?[米钱块]|[啥么]价位?|(?:怎么|咋个?)卖)"
    "[啊呀呢?。 ]*$"
)
STOCK = re.compile(
    "[现存]货|库存|还剩|[有没冇缺断补到来无]上?[货或]|[有在]得?的?卖|[卖抢][完光空]"
    "|售罄|[能得]买到|买得到|还有[吗么吧不没]|没了|在不在|下架|现在有|有[无木]|[这家里]有[吗么没不]"
    "|能[发拍][不吗]|[, ]有[吗么不没]\\??$|货源?还?[足够多充]|没[抢买][到着上].*有"
)
_REMOVES = re.compile("[拿去删换划]掉|不太?想要|(?:拿开|不要不要|不喜欢|不会[买要选])(?!.*[吗么?])")
_ASKS_TO_BUY = re.compile(
    "(?:怎么|咋|如何|哪里?)(?:下单|买|拍|付|支付|结)|[能可].{0,6}[给帮]我|[能可].{0,3}直接"
)
_HESITATES = re.compile(
    "如果|(?<![主只])要是|假如|万一|的话|的时候|犹豫|考虑(?![好清])|再说|以后|下次|改天|差点|退|换一|取消|撤|[照常续]发|(?:[不别没]想?|不用|不打算)(?:买|下单|拍)"
)
OPENS = re.compile("看|打开|详|介绍|讲|说[说下]|了解|怎么?样|咋样|好[用不]|评价|口碑")
_ALIKE = re.compile("[跟和与].*[0-9].{0,6}(?:差不多|类似|相近|接近|很像)")
_AGAIN = re.compile("[呢喃咧嘞捏也又]|同[问样]|一样")
# 别比它贵 is a limit, and 贵点没关系 only lifts one.
_NO_STEP_UP = Pattern("(?:别|不[要能想])比.{1,4}贵|贵.{0,3}(?:没关系|没事|无所谓)|低到高", needs="贵低")
_BESIDE_A_STEP = {"price_min", "price_max", "category", "subtype", "gift", "tastes", "distastes"}
_LEFT_UNSAID = re.compile("含[不没]含\\W*$|含[吗么不]\\W*$|[再也那].*有没有?\\W*$")
_IN_THAT_RESPECT = re.compile("方面|[呢咧嘞]\\W*$|^论")
_FROM_AN_ORDER = re.compile("[买用拍][过的]|上[次回]|回购")
_TIMES = re.compile("(?<![a-z])[x×*] ?[1-9一两二三四五](?![0-9a-z])")


class _Said:
    """What the rules ask of a message."""

    def __init__(self, message: Message, wants: Wants, context: Context) -> None:
        self.message, self.text, self.wants, self.context = message, message.text, wants, context
        self.things = pointers.things_in(message)
        self.wanted = [token for token in self.things if token.stance == "wanted"]
        # In A不如B，哪个好 the second is only beside the first, but it is weighed all the same.
        is_weighed = len(message.named) > 1 and message.hints_at("compare") and not message.hints_at("shade")
        self.several = (
            len(self.wanted) > 1 or is_weighed or any("," in t.tags.get("position", "") for t in self.wanted)
        )
        self.is_named = any(spot.is_certain for spot in message.named.values())
        is_new = wants.stated.get("category") not in (None, "concealer", context.slots.get("category"))
        self.of_screen = bool(context.shown) and not (is_new or message.has("brands", "line", "position"))
        """She names nothing, but cards are before her."""
        self.asks_which = bool(_WHICH.search(self.text) or (message.has("these") and "那个" in self.text))
        self.measure = measure_in(self.text) if self.things or self.of_screen else None
        self.mark = (
            pointers.singles_out(message)
            if self.of_screen and not (self.asks_which and self.measure)
            else None
        )
        self.asks = is_a_question(message)
        counts = message.has("count", "one") or (self.things and _TIMES.search(self.text))
        self.buys = message.hints_at("buy") or bool(counts and not (self.mark or "也一样" in self.text))
        self.of_stock = bool(STOCK.search(self.text))
        is_weighed_by_price = self.asks_which and self.measure in ("cheap", "dear")
        of_price = any(sign.topic == "price" for sign in message.signs) and self.is_named
        is_of_it = (
            is_weighed_by_price or of_price or PRICE.search(self.text) or (self.of_stock and self.things)
        )
        self.of_policy = message.hints_at("faq") and not is_of_it


def _seeks_match(said: _Said) -> bool:
    """我用黛缪拉2W1, 黛缪拉420的平替, and then 我晒黑了."""
    message = said.message
    if said.context.last_intent == "shade_match" and has_changed_colour(message.tokens):
        return True
    is_owned = pointers.owned_shade(message)
    if is_owned and not message.named and (message.has("stand_in") or _ALIKE.search(said.text)):
        return True
    if not is_owned or message.hints_at("buy", "aspect") or said.of_stock:
        return False
    if message.has("count") and not message.has("had"):
        return False
    return message.has("had", "stand_in", "like") or message.hints_at("shade")


def _asks_which_shade(said: _Said) -> bool:
    """第一个选哪个号, and 选21还是23 of her cards."""
    if said.of_screen and not said.context.trading and _EITHER_SHADE.search(said.text):
        return True
    return len(said.wanted) == 1 and bool(WHICH_SHADE.search(said.text))


def _insists_on_brand(said: _Said) -> bool:
    """精华我非兰蔻不用."""
    return said.message.has("twisted") and "brands" in said.wants.stated


def _asks_of_shade(said: _Said) -> bool:
    """05自然色有货吗, of the open product."""
    message, context = said.message, said.context
    if (
        said.things
        or (said.buys and not said.of_stock)
        or (dismisses(said.text) and not said.of_stock)
        or not pointers.shade_in_view(message, context.shades)
    ):
        return False
    is_choosing = context.trading or says_buy(message) or context.last_intent == "shade_match"
    is_other = message.hints_at("shade", "faq", "either", "compare") or message.has("category", "person")
    return said.of_stock or (not is_other and (said.asks or not is_choosing))


def _steps_down(said: _Said) -> bool:
    """比第三款便宜点的, 宣纸粉底的平替. The classifier knows 便宜点 alone."""
    if said.message.has("stand_in") and len(said.message.named) == 1:
        return True
    return _may_step(said) and bool(said.things and STEP_DOWN.search(said.text))


def _steps_up(said: _Said) -> bool:
    """贵一点的."""
    tiers = [token for token in said.message.tokens if token.tags.get("tier") == "high"]
    if not _may_step(said) or TOO_DEAR.search(said.text) or any(t.stance != "wanted" for t in tiers):
        return False
    if _NO_STEP_UP.search(said.text):
        return False
    # 遮瑕好一点的 is about coverage.
    is_alone = said.wants.stated.keys() <= _BESIDE_A_STEP
    is_step = any(token.has("comparative") for token in tiers) or (
        (is_alone or tiers) and STEP_UP.search(said.text)
    )
    return bool(is_step and (said.things or said.of_screen))


def _may_step(said: _Said) -> bool:
    asks_which = said.asks_which and not re.search("有哪些|哪些比", said.text)
    is_either = said.message.hints_at("either") and not re.search("还是(?:太|有点)?贵", said.text)
    is_choice = said.several or asks_which or said.mark or is_either
    # 升级款有什么区别 asks for no dearer one.
    asks_difference = said.message.hints_at("compare") and re.search("区别|差别|不同|不一样", said.text)
    return not (is_choice or asks_difference or said.of_policy or said.message.has("price"))


def _turns_down(said: _Said) -> bool:
    """不要第一个."""
    is_question = said.message.has("ask") or _wonders(said.text) or "了解" in said.text
    is_stated = not (said.wanted or is_question) or _REMOVES.search(said.text)
    if (
        said.of_stock
        or (said.asks and not is_stated)
        or said.message.has(*QUALITIES, "tier", "shade", "code", "lip_color", "price")
    ):
        return False
    is_refusal = not said.wanted or (
        said.wanted == said.things and dismisses(_onward(said.message, said.things[0]))
    )
    return bool(said.things and is_refusal and said.context.shown and not said.context.trading)


def _weighs_several(said: _Said) -> bool:
    """第一个和宣纸粉底哪个好."""
    message = said.message
    weighs = said.asks or message.hints_at("compare", "either") or "或" in said.text
    return said.several and _is_of_facts(said) and (weighs or not (said.buys or says_buy(message)))


def _weighs_all(said: _Said) -> bool:
    """哪个贵, 都含酒精吗."""
    message = said.message
    is_of_cards = said.of_screen and len(said.context.shown) > 1 and not (said.mark or "牌子" in said.text)
    # 它里面有酒精吗 and 选哪个颜色 are of one product.
    is_of_this = message.has("this") and not message.has("these", "and", "than")
    is_of_one = (is_of_this and not (said.measure and said.asks_which)) or WHICH_SHADE.search(said.text)
    if not is_of_cards or is_of_one or said.of_policy or message.has("price", "indifferent"):
        return False
    goes_on = said.context.last_intent == "compare" and _IN_THAT_RESPECT.search(said.text)
    if said.measure and goes_on and not said.asks_which:
        return not (STEP_DOWN.search(said.text) or STEP_UP.search(said.text) or message.hints_at("more"))
    if said.measure and (said.asks_which or message.hints_at("compare", "either") or "比" in said.text):
        return said.asks_which or message.hints_at("either") or not STEP_DOWN.search(said.text)
    # The 里面 and 几个 of 里面有几个 are about one product.
    counts = any(sign.topic == "size" for sign in message.signs) and not re.search("[都各]|分别", said.text)
    is_of_all = (message.has("these") or (pointers.says_all(message) and not counts)) and (
        said.asks or message.hints_at("either")
    )
    is_of_a_fact = message.has(*QUALITIES) or message.hints_at("aspect")
    seeks_others = message.hints_at("more") or STEP_DOWN.search(said.text)
    return (said.asks_which or is_of_all) and is_of_a_fact and not seeks_others


def _orders_by_name(said: _Said) -> bool:
    """来一瓶宣纸粉底."""
    message = said.message
    if (
        not (said.is_named and said.wanted)
        or said.several
        or asks_for_facts(message)
        or not _is_of_facts(said)
    ):
        return False
    return (message.hints_at("buy") and not hesitates(message)) or (
        (said.buys or says_buy(message)) and not (said.asks or said.of_stock)
    )


def _buys_kinds(said: _Said) -> bool:
    """把口红和洗面奶一起买了 points at no card: one of each has still to be picked."""
    kinds = {token.tags["category"] for token in said.message.tokens if token.has("category")}
    is_open = said.context.scene == "cards" and not (said.things or said.context.trading)
    return is_open and len(kinds) > 1 and "一起" in said.text and said.buys and not said.asks


def _goes_back_to_buy(said: _Said) -> bool:
    """算了还是买原来的."""
    is_chosen = said.message.hints_at("buy") or "买" in said.text
    is_back = said.mark and said.mark.kind == "earlier" and only_points(said.message, said.context)
    return bool(is_back and is_chosen and not said.asks)


def _takes_one(said: _Said) -> bool:
    """我还是要第一个吧."""
    message, context = said.message, said.context
    is_alone = len(said.things) == 1 and not (said.several or message.has("break", "named"))
    is_said = is_alone and re.search("[要买拿]", said.text) and chooses(message)
    return bool(is_said and context.scene == "cards" and not context.trading)


def _tells_which(said: _Said, intent: Intent) -> bool:
    """第二个, when she was asked which one to buy or to find a shade of."""
    return said.context.last_intent == intent and not said.context.original_kind and _opens(said)


def _opens(said: _Said) -> bool:
    """第二个, alone. It takes a word of choosing to buy it."""
    return len(said.wanted) == 1 and not said.context.trading and only_points(said.message, said.context)


def _asks_how_much(said: _Said) -> bool:
    """第四款得多少银子, in words that no list of prices holds."""
    is_of_more = any(
        sign.name == "aspect" and sign.start > said.wanted[0].start
        for sign in said.message.signs
        if said.wanted
    )
    is_of_one = len(said.wanted) == 1 and not (said.of_policy or is_of_more)
    return is_of_one and bool(_HOW_MUCH.search(said.text))


def _asks_of_one(said: _Said) -> bool:
    """宣纸粉底多少钱, 第四个呢, 30ml那个, 还是刚才那个."""
    message = said.message
    if (wishes(message) and not said.mark) or said.several or (said.buys and not asks_for_facts(message)):
        return False
    if said.mark:
        return not (said.of_policy or message.hints_at("compare", "shade"))
    if not said.things:
        return said.of_screen and any(sign.topic == "stock" for sign in message.signs)
    if message.hints_at("more") and not (
        asks_for_facts(message) or said.of_stock or said.text.startswith("还有第")
    ):
        return False
    if message.has("ingredient", "avoid"):
        return True
    is_lone = "也一样" in said.text or not (
        message.has("like", "stand_in", "than") or (message.hints_at("compare") and message.has("and"))
    )
    is_question = said.asks or said.of_stock or repeats_question(message, said.context)
    return is_question and is_lone and _is_of_facts(said)


def _is_of_facts(said: _Said) -> bool:
    """Rather than of a policy, a budget, a routine or the shade for her."""
    message = said.message
    is_of_a_fact = any(sign.name == "aspect" and sign.topic != "suitability" for sign in message.signs)
    wants_shade = message.hints_at("shade") and (message.has("person") or not (is_of_a_fact or said.measure))
    has_budget = any(token.tags.get("price", "bare") != "bare" for token in message.tokens)
    # 油皮和它搭不搭 is of her skin.
    seeks_a_mate = message.has("beside") and (message.has("category") or not message.has("skin_type"))
    return not (said.of_policy or wants_shade or has_budget or seeks_a_mate or message.hints_at("howto"))


# The first that holds decides.
_RULES: tuple[tuple[Callable[[_Said], bool], Verdict], ...] = (
    (_seeks_match, Verdict("shade_match", sure=True)),
    (_asks_which_shade, Verdict("shade_match", sure=True)),
    (_insists_on_brand, Verdict("search", sure=False, guesses=("search",))),
    (_asks_of_shade, Verdict("detail", sure=True)),
    (_steps_down, Verdict("cheaper", sure=True)),
    (_steps_up, Verdict("search", sure=True, topic="dearer")),
    (_turns_down, Verdict("more", sure=True, topic="without")),
    (_weighs_several, Verdict("compare", sure=True)),
    (_weighs_all, Verdict("compare", sure=True)),
    (_asks_how_much, Verdict("detail", sure=True, topic="price")),
    (_orders_by_name, Verdict("buy", sure=True)),
    (_buys_kinds, Verdict("search", sure=True)),
    (_goes_back_to_buy, Verdict("buy", sure=True)),
    (_takes_one, Verdict("buy", sure=True)),
    (partial(_tells_which, intent="buy"), Verdict("buy", sure=True)),
    (partial(_tells_which, intent="shade_match"), Verdict("shade_match", sure=True)),
    (_opens, Verdict("detail", sure=True)),
    (_asks_of_one, Verdict("detail", sure=True)),
)


def pointed_request(message: Message, wants: Wants, context: Context) -> Verdict | None:
    is_hers = HERS.search(message.text) and not asks_for_facts(message)
    is_elsewhere = points_at_goods(message) and not (
        context.last_intent == "compare" and measure_in(message.text)
    )
    if is_hers or is_other_business(message) or is_elsewhere:
        return None
    said = _Said(message, wants, context)
    if not (rule := next((rule for rule in _RULES if rule[0](said)), None)):
        return None
    holds, verdict = rule
    # Any other question about one product may be a consultant's: 第一个凭什么排前面.
    is_of_a_fact = (
        said.mark
        or said.of_stock
        or message.has("avoid")
        or ((said.is_named or message.has("position")) and message.has("skin_type"))
        or asks_for_facts(message)
        or repeats_question(message, context)
    )
    return verdict._replace(is_by_form=holds is not _asks_of_one or bool(is_of_a_fact))


def _onward(message: Message, thing: Token) -> str:
    """From its clause on. What she said before that is not of it: 先不买，问问这款的价."""
    return message.text[next(token.start for token in message.tokens if token.clause == thing.clause) :]


def hesitates(message: Message) -> bool:
    """A purchase is not begun on a question, a condition or a refusal, wherever a word of buying stands."""
    onward = _onward(message, next(token for token in message.tokens if "named" in token.tags))
    is_question = (_wonders(onward) or PRICE.search(onward)) and not _ASKS_TO_BUY.search(onward)
    return bool(is_question or _HESITATES.search(onward))


def only_points(message: Message, context: Context) -> bool:
    """At a card, or back at an earlier one, with no word of what she wants to know."""
    mark = pointers.singles_out(message) if context.shown else None
    if mark and mark.kind == "earlier":
        is_of_more = message.has(*NEEDS, "position", "named", "count") or message.hints_at(
            "aspect", "compare", "dear"
        )
        is_back = bool(mark.value) or not message.has("ask")
        return is_back and not (is_of_more or _FROM_AN_ORDER.search(message.text))
    if mark:
        asks_more = message.has(*QUALITIES) or (message.has("ask") and "是哪" not in message.text)
        return bool(OPENS.search(message.text) or "是哪" in message.text) and not asks_more
    words = [token for token in message.tokens if not token.has("break")]
    return len(words) == 1 and "position" in words[0].tags and bool(context.shown)


def repeats_question(message: Message, context: Context) -> bool:
    """第四个呢, after a question about another. 第四个 and 看看第四个 open it."""
    if context.last_intent not in ("detail", "faq") or len(message.tokens) == 1:
        return False
    if _LEFT_UNSAID.search(message.text) and not message.has(*QUALITIES):
        return True
    words = [token for token in message.tokens if not token.has("position", "named", "filler", "break")]
    is_of_its_own = message.has(*QUALITIES) or any(
        sign.name == "aspect" and sign.topic != "reviews" for sign in message.signs
    )
    is_again = _AGAIN.search(message.text) or not OPENS.search(message.text)
    return len(words) < (5 if _AGAIN.search(message.text) else 3) and bool(is_again) and not is_of_its_own


def asks_for_facts(message: Message) -> bool:
    names_ingredient = any(t.has("ingredient") and t.stance == "wanted" for t in message.tokens)
    is_told = message.hints_at("aspect", "describe") or "介绍" in message.text or PRICE.search(message.text)
    return bool(is_told) or names_ingredient


def is_other_business(message: Message) -> bool:
    is_of_order = message.hints_at(
        "order", "refund", "parcel", "shipped", "urge", "edit"
    ) and OF_AN_ORDER.search(message.text)
    # 刚才说的都不算 starts again, where 回到最开始那个 points.
    restarts = message.hints_at("reset") and not (message.has("this", "position") or message.named)
    return (
        message.hints_at(*_OTHER_BUSINESS) or bool(is_of_order or _ARRIVES.search(message.text)) or restarts
    )


def is_a_question(message: Message) -> bool:
    is_question = _wonders(message.text) or message.has("ask")
    return is_question or asks_for_facts(message) or message.hints_at("howto")


def _wonders(text: str) -> bool:
    return asks(text) or bool(_WONDERS.search(text))


def says_buy(message: Message) -> bool:
    verbs = (token.text for token in message.tokens if token.has("want"))
    return any(verb[-1] in "买要入手囤冲" for verb in verbs) and not message.has("had")
