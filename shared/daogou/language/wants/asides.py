"""What she lets fall in words that no list holds: her age, the occasion, what is in the house already."""

import re

from daogou.language.health.actives import actives_in
from daogou.language.knowledge.lore import lore_of, table
from daogou.language.lexicon.vocabulary import OTHER_CATEGORIES, label_of
from daogou.language.parser.tokens import Token, tagged
from daogou.language.reading import Context, Wants

_LEANINGS = {
    "dry": re.compile("混干|[混合性型皮]偏干"),
    "oily": re.compile("混油|[混合性型皮]偏油|外油内干"),
}
_BESTSELLING = re.compile(
    "热[卖销]|畅销|爆款|销量|卖[得的][最好]|买的人最?多|回头客|招牌|人气|最(?:好卖|火|受欢迎|多人买)"
)
_AGE = r"(1[6-9]|[2-6]\d|[二三四五六]十[一二三四五六七八九]?)"
_TOLD_AGE = re.compile(rf"(?:才|今年|过了|快|[ ,](?=..[ ,](?:偏|皮肤))){_AGE}(?:[ ,了啊是]|$)")
_OPENING_AGE = re.compile(
    rf"(?:[我她他]|我?[男女][的生]?[ ,])?{_AGE}"
    r"(?:(?:[ ,了]|以后)(?![\da-z块元以内左上多到倍片的能够]|就[^想是])..|(?<=[男女的生][ ,]..)$)"
)
_IN_A_DECADE = re.compile("(?:我|^)([三四五六])十多[ ,](?:不油|皮肤|偏?[干油]|混)")
_TERSE = 12
_OCCASION = re.compile(
    "周年|纪念日|见.{0,3}(?:家长|妈妈|父母)|(?:老婆|媳妇|女朋?友|对象|我妈|她)说?(?:想要|要个|要一|让我给)"
)
_BOTH_SEXES = re.compile(
    "男[生孩士是的]{0,2}[/还]?是?女|女[生孩士]/男|吸引男|男的?女的|男女[都通皆]|不分男女"
)
_BARE_FACED = re.compile("不(?:让|怎么|太|爱|会)?化妆")
_NO_MAKEUP = re.compile("(?:化妆|彩妆)(?:就算了|不[看要])|不想化妆")
_NO_SHADE = re.compile("不[用要想需]?[挑选]色")
_SOME_SCENT = re.compile("(?:什么|啥|玫瑰|[花果木茶])香(?![精料味])|香调")
_UPSETS = re.compile("避开|避雷|会[刺痒红辣]|不耐受|受不了|用不了")
_BLAMES = re.compile(
    "(?:的|类)?(?:产品|[用洗涂擦][完了]?|我|脸上?)*(?:(?P<would>会|就|容易|老是?|总是?)|(?<=[完了脸]))"
    "[^不没是能可祛去抗治]{0,3}(?:[红刺痒辣疼痘干闷]|[脱起掉]皮|紧绷|过敏)"
)
_ASKS_WHETHER = re.compile("吗|会不会|是不是|为什么|正常")
_SOAP = "皂基"
_SELF_AS_MAN = re.compile("直男|我(?:是|一)?个?大?(?:老爷们|男的|男生|男人)")
_UNSCENTED = re.compile("没有?(?:什么|啥)?味[儿道]?的|别太香")
_USED_TILL_NOW = re.compile(
    "^(?:我|现在|目前|之前|以前|一直|平时|原来|[夏冬]天)*(?:用的|在用)(?!$)(?!.*[想要换])"
)
_HER_HISTORY = re.compile("以前|平时|有了|只有|[用撕试]过")
_HAS_PLENTY = re.compile("(?:有|家里|已经)[^有]{0,3}(?:很多|太多|好多|一堆)|[很太]多了|一堆了|有了|不缺|够了")


def pass_over_qualities_in_use(tokens: list[Token]) -> None:
    """现在用的都是清爽的 tells what no longer serves her."""
    for _, token in tagged(tokens, {"texture", "season", "finish", "keywords"}):
        if token.stance == "wanted" and _USED_TILL_NOW.search(clause_of(tokens, token)):
            token.stance = "passing"


def take_asides(tokens: list[Token], category: str, context: Context, needs: Wants) -> None:
    text, stated = "".join(token.text for token in tokens), needs.stated
    if not (category or stated.keys() & {"avoid", "group"}) and _SOME_SCENT.search(text):
        stated["category"] = "perfume"
    _shun_what_she_blames(tokens, text, category, needs)
    for leaning, words in _LEANINGS.items():
        if stated.get("skin_type") == "combination" and words.search(text):
            stated["leaning"] = leaning
    if category != "perfume" and _UNSCENTED.search(text):
        needs.add("avoid", "fragrance")
    if _BESTSELLING.search(text):
        stated["order"] = "bestselling"
    if "group" in stated:
        _pass_over_plenty(tokens, needs)
    if context.shown and not context.routine:
        _forget_things_in_use(tokens, needs)
    _take_age(tokens, text, context, needs)
    _take_recipient(tokens, text, context, needs)


def _shun_what_she_blames(tokens: list[Token], text: str, category: str, needs: Wants) -> None:
    """用皂基的洗完脸干. What an ingredient would do to her (用A醇会脱皮) is no trouble that she has."""
    for _, token in tagged(tokens, {"ingredient", "keywords"}):
        clause, lore = clause_of(tokens, token), lore_of("keywords", token.text)
        blame = _BLAMES.match(clause.partition(token.text)[2])
        is_a_substance = token.has("ingredient") or actives_in(token.text) or (lore and lore.name == _SOAP)
        # 维C用过，会刺
        upsets = token.text in needs.stated.get("keywords", ()) and _UPSETS.search(text)
        if not (is_a_substance and (upsets or (blame and not _ASKS_WHETHER.search(clause)))):
            continue
        needs.withdraw("keywords", token.text)
        if not category:
            needs.stated.setdefault("group", "skincare")
        would = blame and blame["would"]
        if token.has("ingredient") and (would or upsets):
            needs.add("avoid", token.tags["ingredient"])
        elif lore:
            needs.withdraw("keywords", lore.name)
            needs.add("distastes", lore.name)
        for concern in filter(None, map(table("concerns").get, needs.stated.get("concerns", ()))):
            if would and any(word in clause for word in concern.heard):
                needs.withdraw("concerns", concern.name)
                needs.withdraw("benefits", concern.benefit)


def _take_age(tokens: list[Token], text: str, context: Context, needs: Wants) -> None:
    """我才28啊, and 55，爱钓鱼. Beside a kind of product, or when asked what it may cost, it is a budget."""
    if decade := _IN_A_DECADE.search(text):
        needs.stated = {slot: value for slot, value in needs.stated.items() if not slot.startswith("price")}
        needs.stated["age"] = 35 + 10 * "三四五六".index(decade[1])
        return
    is_a_budget = context.asked == "price" and "category" in context.slots
    may_open = not is_a_budget and ("category" not in needs.stated or len(text) > _TERSE)
    if not (told := _TOLD_AGE.search(text) or (may_open and _OPENING_AGE.match(text))):
        return
    number = next(token for token in tokens if token.start + len(token.text) > told.start(1))
    if number.tags.get("price", "bare") == "bare" and (age := int(max(number.span))):
        needs.stated["age"] = age
        if needs.stated.get("price_max") == age:
            del needs.stated["price_max"]


def _take_recipient(tokens: list[Token], text: str, context: Context, needs: Wants) -> None:
    if _BOTH_SEXES.search(text) or ("gift" in needs.stated and _SELF_AS_MAN.search(text)):
        needs.stated.pop("men", None)
    known = context.slots | needs.stated
    is_for_anyone = "gift" in known and (_BOTH_SEXES.search(text) or _BARE_FACED.search(text))
    if "category" not in known and (is_for_anyone or _NO_MAKEUP.search(text)):
        needs.stated["group"] = "skincare"
    if _OCCASION.search(text) and "自己" not in text:
        needs.stated["gift"] = True
    if "gift" in context.slots and _NO_SHADE.search(text):
        needs.add("distastes", label_of("category", "lip"))
    if "gift" not in (context.slots | needs.stated) or "category" not in needs.stated:
        return
    head = next((token for token in tokens if token.has("head")), None)
    if head and _HAS_PLENTY.search(clause_of(tokens, head)):  # 她香水已经很多了
        needs.stated.pop("subtype", None)
        del needs.stated["category"]
        for _, token in tagged(tokens, {"category"}):
            if token.clause == head.clause:
                needs.add("distastes", label_of("category", token.tags["category"]))
        needs.withdrawn["category"] = None


def _pass_over_plenty(tokens: list[Token], needs: Wants) -> None:
    """护肤的还有好多 asks for makeup, and the other way round."""
    groups = {t.tags["group"]: _HAS_PLENTY.search(clause_of(tokens, t)) for _, t in tagged(tokens, {"group"})}
    if groups.get(needs.stated["group"]):
        needs.stated["group"] = "makeup" if needs.stated["group"] == "skincare" else "skincare"


def _forget_things_in_use(tokens: list[Token], needs: Wants) -> None:
    """In the middle of a search, 以前老用鼻贴 and 没用过A醇 tell of her, and start no other."""
    for _, token in tagged(tokens, {"head", "ingredient"}):
        is_wished = any(word.has("want", "ask") for word in tokens if word.clause == token.clause)
        if _HER_HISTORY.search(clause_of(tokens, token)) and not is_wished:
            for slot in ("category", "subtype", "keywords") if token.has("head") else ("keywords",):
                needs.stated.pop(slot, None)
            if token.tags.get("category") in OTHER_CATEGORIES:
                needs.withdrawn = {}


def clause_of(tokens: list[Token], word: Token) -> str:
    return "".join(token.text for token in tokens if token.clause == word.clause)
