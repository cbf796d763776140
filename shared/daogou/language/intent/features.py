"""What the intent classifier sees of a message. Training and reading share it."""

import re
from collections.abc import Callable
from itertools import combinations, pairwise, starmap
from operator import add

from daogou.language.parser.message import Message, once, signed_places
from daogou.language.parser.tags import Tag
from daogou.language.parser.tokens import Token, at, tagged
from daogou.language.patterns import Pattern

# Each class of word is masked by a capital, which normalised text never holds, so that what is learnt
# of one brand or product holds for all.
_MASKS: dict[Tag, str] = {
    "goods": "G",
    "category": "C",
    "group": "K",
    "brands": "B",
    "line": "L",
    "trouble": "T",
    "pregnancy": "Y",
    **dict.fromkeys(("skin_type", "sensitive", "undertone", "depth"), "S"),
    **dict.fromkeys(("ingredient", "avoid"), "I"),
    **dict.fromkeys(("benefits", "finish", "coverage", "texture", "domestic"), "Q"),
    "keywords": "W",
    "lip_color": "R",
    "price": "P",
    "position": "O",
    "code": "D",
    "number": "N",
    "break": ",",
}
_TRADE: set[Tag] = {
    "category",
    "group",
    "brands",
    "line",
    "skin_type",
    "sensitive",
    "undertone",
    "depth",
    "beauty",
}
_CUES: tuple[Tag, ...] = (
    "this", "these", "want", "ask", "question", "tier", "beauty", "had", "and", "after", "waive", "shade",
)  # fmt: skip
_SPOKEN = frozenset("我你您亲了吧呢啊呀哦嘛这那咋啥")
_HAVE_YOU = ("有", "有啥", "有什么", "有哪些")
_NOT_IN_A_TITLE: tuple[Tag, ...] = (
    "other_word", "ask", "position", "this", "these", "had", "kept", "spent", "after",
)  # fmt: skip
_ENDINGS = frozenset("我你了吧呢啊呀嘛吗么")
_MAY_BE_IN_A_NAME = ("medical", "body", "world", "talk", "shop", "disease", "defect", "describe", "symptom")
_FIGURE = "[0-9一二两三四五六七八九十百]"
_DEAL = Pattern(
    f"[买拍]{_FIGURE}{{1,4}}[^, ]?[, ]?[送赠发免]{_FIGURE}"
    f"|满{_FIGURE}{{1,4}}.{{0,4}}?[减送]|满{_FIGURE}{{2,4}}[-少]{_FIGURE}|[买拍]{_FIGURE}得{_FIGURE}"
    f"|买{_FIGURE}{{1,4}}(?:k?g|ml|毫升)送"
    f"|第[二三23][件份单瓶盒支][是才就只]?(?:半价|减半|免[单费]|{_FIGURE}折|[0-9][.块]?[0-9]?[元块]|[一零]元)",
    needs="送赠发免满得第",
)
_GIVING = Pattern("(?<![配派运发寄])送(?:N|一|.?个|[只把条])*G")
_QUESTIONS = re.compile("[^?。]+")
# Tried in order; C is a kind of product and N a need. The last noun is what she asks for.
_FORMS = {
    "way": re.compile(
        "^(?!.*哪些.*C[和及与]).*(?:[方办画打手用做说]法|法子|方式|技巧|[诀妙]招?窍|窍门|要领|思路|步骤|建议|注意|讲究|禁忌|误区|谣言|习惯|知识|道理"
        "|[区差]别|差距|原[因理]|缘故|机制|规律|标准|作用|危害|[好坏]处|影响|后果|表现|意[思义味]|体验"
        "|[偏秘]方|秘诀|好招|教程|心得|真相|[啥么]用$|用处|么[功效][效果]$|国家|公司)(?!.*C)"
    ),
    "what": re.compile(
        "^(?!.*(?:推荐|安利|值得|[好能适]用|适合|买|入手|牌|色号|[产单新]品|好物|东西|[款支瓶用]))"
        "(?=.*(?:C|护肤|化妆)).*(?:哪些|有什么)[^CN]{2,}[^CN的]$"
    ),
    "which": re.compile(
        "推荐(?!的)|哪一?[些款种支瓶根几]|哪个(?:牌|C)|[用买送有擦涂选带喷靠](?:什么|啥)(?!.{0,4}都)|(?<!为)什么(?:牌|样的|.?C(?!都)|.{1,2}的C)"
        "|C是哪|最.{1,8}C是(?:什么|啥)|C[里中],?哪|有没有(?!必要|用|效|害|人|科学)|有无"
        "|是否(?:有|存在).*C|C存在吗|N.*(?:怎么|如何|怎样|咋)[挑选]|(?:怎么|如何|怎样|咋)[挑选].*N|分享.*C|C.{0,3}分享"
    ),
    "why": re.compile("为什么|为啥|为何"),
    "how": re.compile("如何|怎样|怎么(?!样)|咋(?!样)|怎么样(?:才|能|可以)|什么时候|什么是|是个?啥"),
    "whether": re.compile(
        "是不是|会不会|[应该]不[应该]|要不要|需不需|(?<!没)必要|是否(?!有)|真的.{0,12}吗|越.{1,8}越"
        "|(?:[需都定]要|必须|应该|正常|对|因为|会|靠|不.{1,12}(?:可以|行))[^,]{0,10}吗"
    ),
    "can": re.compile("^[^有推买要来看我]*(?:能不能|(?:能|可以)[^,]{1,10}吗)[^,有推]*$"),
    "is it so": re.compile("^(?:[^有推买来看我想]|有[必道用效害关]){9,}吗$"),
}
_SPELT_OUT = {"C": "C", "K": "C", "S": "N", "Q": "N", "T": "N", "P": "N"}
_NOVELTY_STEPS = "0122334444"
_MAX_PAIRED = 16
_MAX_NAME_WORDS = 6


def masked(message: Message) -> str:
    return "".join(map(_mask, message.tokens))


def _mask(token: Token) -> str:
    if token.text == "护肤":  # What she does, where 护肤品 is what she buys.
        return "V"
    for tag in token.tags:
        if tag in _MASKS and not (tag == "break" and token.text.isalpha()):
            return "T" if "trouble" in token.tags else _MASKS[tag]
    return token.text


@once
def trade_evidence(message: Message) -> str:
    named = [token for _, token in tagged(message.tokens, _TRADE)]
    if not named:
        return "no_trade"
    # 阿玛尼手表
    if message.has("goods") and not message.has("category", "group", "skin_type", "beauty"):
        return "weak_trade"
    return "weak_trade" if all("everyday" in token.tags for token in named) else "trade"


@once
def names_concern(message: Message) -> bool:
    """黑头, 抗初老, 刷酸: of the trade, though no product is named."""
    return (
        any(
            token.has("blemish", "benefits", "ingredient") and not token.has("everyday")
            for token in message.tokens
        )
        or "黑眼圈" in message.text
    )


@once
def ends_on_product(message: Message) -> bool:
    """背包里带什么防晒霜 names other goods only on the way to its own."""
    things = [token for _, token in tagged(message.tokens, {"goods", "category", "group"})]
    return bool(things) and not things[-1].has("goods", "everyday")


@once
def points_at_goods(message: Message) -> bool:
    """这个手机有货吗, but not 这个会蹭到衣服上吗."""
    others = {token.start for _, token in tagged(message.tokens, {"goods"})}
    others.update(s.start for s in message.signs if s.name == "world" and not message.has("these"))
    return any(token.start + len(token.text) in others for _, token in tagged(message.tokens, {"this"}))


@once
def wishes(message: Message) -> bool:
    """Whether some clause asks for a kind of product: 想换个面霜, 有能用的防晒吗."""
    asking = {token.clause for token in message.tokens if "want" in token.tags}
    for token in message.tokens:
        if token.text in _HAVE_YOU:
            asking.add(token.clause)
        elif token.clause in asking and token.stance == "wanted" and token.has("category", "group"):
            return True
    return False


@once
def question_form(message: Message) -> str:
    """Of her last question that has one: `which` asks for goods, and the others for knowledge."""
    for question in reversed(_QUESTIONS.findall(_spelt_out(message))):
        if found := next((form for form, words in _FORMS.items() if words.search(question)), ""):
            return found
    return ""


def _spelt_out(message: Message) -> str:
    """Its text, with only the kinds of product and her needs masked."""
    return "".join(_SPELT_OUT.get(_mask(token), token.text) for token in message.tokens)


def _frame(message: Message) -> list[str]:
    """What is left of a long question without its story: 哪些 C 推荐."""
    return [
        mask
        for token in message.tokens
        if (mask := _mask(token)) in "CKVBLG" or token.has("ask", "want") or token.text in "?是"
    ]


def asks_to_know(message: Message) -> bool:
    return question_form(message) not in ("", "which")


@once
def is_of_her_skin(message: Message) -> bool:
    is_of_skin = any(token.tags.get("about") == "skin" for _, token in tagged(message.tokens, {"about"}))
    return is_of_skin or names_concern(message) or "V" in masked(message)


@once
def is_of_looks(message: Message) -> bool:
    """Of beauty goods or her skin, and not of an ailment. The world at large may be only her story."""
    is_ours = trade_evidence(message) == "trade" or (message.has("finish") and not message.has("goods"))
    is_in_a_story = is_of_her_skin(message) and asks_to_know(message) and not is_news(message)
    is_of_the_world = "world" in message.hints and not is_in_a_story
    is_elsewhere = is_of_the_world or message.hints_at("medical", "disease", "body", "order_bot")
    return (is_ours or is_of_her_skin(message)) and not is_elsewhere


def is_news(message: Message) -> bool:
    """A headline about the trade, which names brands and products and seeks none."""
    is_to_the_shop = any(sign.name == "shop" and not sign.topic for sign in message.signs)
    is_hers = "我" in message.text or message.has("this", "position", "named") or is_to_the_shop
    is_reported = any(sign.topic == "news" for sign in message.signs) and "哪些" not in message.text[:3]
    return is_reported and not is_hers and trade_evidence(message) == "trade"


def reports_reaction(message: Message) -> bool:
    """A symptom, and a product that may have caused it."""
    blames = message.has("category", "group", "brands", "line", "this") or message.hints_at("used", "shop")
    return blames and message.hints_at("symptom") and not message.hints_at("prone", "futile")


def opens_with_name(message: Message) -> bool:
    """婵真银杏洗面奶: a product that unknown words lead up to, most likely its brand."""
    unknown = 0
    for token in message.tokens[:_MAX_NAME_WORDS]:
        if token.has("category", "group"):
            return unknown > 1 and all(sign.start >= token.start for sign in message.signs)
        if token.has("break", "ask", "want", "person", "not", "brands"):
            return False
        unknown += len(token.text) * token.has("unknown", "number")
    return False


def names_a_product(message: Message) -> bool:
    """Rather than a kind: 青禾堂面膜怎么用, 这种面膜好不好."""
    is_of_one = message.has("this") or any(sign.topic == "reviews" for sign in message.signs)
    return opens_with_name(message) or (is_of_one and message.has("category", "group"))


@once
def is_listing(message: Message) -> bool:
    """Typed as into a search box, like a listing's title: 青禾堂气垫官方旗舰店, 珂润洗面奶150ml."""
    heads = [token for _, token in tagged(message.tokens, {"category", "group"})]
    if not heads or message.has(*_NOT_IN_A_TITLE) or not _ENDINGS.isdisjoint(message.text):
        return False
    onward = message.text[heads[-1].start + len(heads[-1].text) :]
    is_of_its_use = onward and (onward[0] == "的" or heads[-1].text == "护肤" or asks_to_know(message))
    if is_of_its_use or (message.has("goods") and not ends_on_product(message)):  # 眼霜的用量
        return False
    if any(token.has("break") and not token.has("space") for token in message.tokens):
        return False
    known = {p for t in message.tokens if "word" in t.tags for p in range(t.start, t.start + len(t.text))}
    usual = {sign.start for sign in message.signs if sign.topic == "listing"}
    # A name may hold any word (水大夫面膜), but a word after the product says something of it (面膜漏液).
    return all(
        sign.start in usual
        or known.issuperset(range(sign.start, sign.end))
        or (sign.end <= heads[0].start and sign.name in _MAY_BE_IN_A_NAME)
        for sign in message.signs
    )


@once
def names_deal(message: Message) -> bool:
    """买3袋送1袋, 满400减50, 送杯子吗: the words are common ones, and only their order makes an offer."""
    if (
        "送" in message.text
        and message.has("goods")
        and not (message.has("person") or message.hints_at("seek"))
    ):
        return _GIVING.search(masked(message)) is not None
    return _DEAL.search(message.text) is not None


@once
def haggles(message: Message) -> bool:
    """便宜5块: a sum to take off, where 便宜的，50块 is a budget."""
    return any(
        at(message.tokens, index - 1).text in ("便宜", "再便宜")
        and token.tags["price"] == "bare"
        and token.span[1] < 50
        for index, token in tagged(message.tokens, {"price"})
    )


def bigrams(message: Message) -> set[str]:
    return {message.text[start : start + 2] for start in range(len(message.text) - 1)}


def novelty(message: Message, is_familiar: Callable[[str], bool]) -> int:
    """How many of its characters belong to no word of the lexicon, nor to a pair that shoppers write."""
    text = message.text
    signed = signed_places(message.signs)
    return sum(
        place not in signed
        and not (is_familiar(text[place : place + 2]) or is_familiar(text[place - 1 : place + 1]))
        for token in message.tokens
        if "unknown" in token.tags
        for place in range(token.start, token.start + (1 if "latin" in token.tags else len(token.text)))
    )


def features(message: Message, novel: int) -> set[str]:
    shape = masked(message)
    line = f"^{shape.strip(',')}$"
    found = {*line, *map(add, line, line[1:])}

    traits = {letter for letter in shape if "A" <= letter <= "Z"}
    named = len(re.findall("[BL]+", shape))
    traits.add(trade_evidence(message))
    if form := question_form(message):
        traits.add("asks " + form)
    if wishes(message):
        traits.add("wish")
    if reports_reaction(message):
        traits.add("reaction")
    if opens_with_name(message):
        traits.add("titled")
    if names_deal(message) or haggles(message):
        traits.add("deal")
    if names_concern(message):
        traits.add("concern")
    if message.has("goods") and ends_on_product(message):
        traits.add("past goods")
    if is_news(message):
        traits.add("news")
    if is_listing(message):
        traits.add("listing")
    traits.add("novel" + _NOVELTY_STEPS[min(novel, len(_NOVELTY_STEPS) - 1)])
    traits.update(message.hints, message.tags.intersection(_CUES))
    if (
        named > 1
        or shape.count("O") > 1
        or any("," in token.tags["position"] for _, token in tagged(message.tokens, {"position"}))
    ):
        traits.add("several")
    # People talk to a shop; they type bare phrases at a search engine.
    traits.add("spoken" if _SPOKEN.intersection(message.text) else "bare")
    if len(shape) <= 4:
        traits.add("short")
    for index, token in enumerate(message.tokens):
        if "word" in token.tags:
            if token.has("trouble", "beauty", "benefits", "keywords", "everyday"):
                found.add("=" + token.text)
            if token.has("category", "brands") and "unknown" in at(message.tokens, index + 1).tags:
                found.add("#glued")
        elif token.tags.get("about") == "skin":
            traits.add("face")
    if message.has("ask") and trade_evidence(message) == "trade":
        found.update(starmap("~{} {}".format, pairwise(["^", *_frame(message), "$"])))
    found.update(f"#{sign.name}={sign.topic}" for sign in message.signs if sign.topic)
    found.update("=" + message.text[sign.start : sign.end] for sign in message.signs)
    found.update("#last " + sign.name for sign in message.signs[-1:])
    found.update(map("#".__add__, traits))
    found.update(starmap("&{} {}".format, combinations(sorted(traits)[:_MAX_PAIRED], 2)))
    return found
