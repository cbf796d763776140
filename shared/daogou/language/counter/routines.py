"""Asking for several things that go together."""

import re

from daogou.language.counter.kinds import Said
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.steps import AFTER_SUN, MORNING_C, NIGHT_A, Step, basic_steps, has_aim
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import GROUPS, label_of
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Fate, RoutineWish, Wants

Fates = list[tuple[Step, Fate]]

_CALLS_FOR = {"带妆": "remover", "周末": "mask"}
_OF_LIDS = [Step("eye_makeup", kind) for kind in ("eyeshadow", "eyeliner", "mascara")]
# In yuan. Up to this, three things that suit her are better than five that do not.
_FOR_THREE = 250
_COUNT = Pattern("(?<![这那第前后他它余外下的样])([两二三四五2-5])(?:[样步]|件(?!套)|瓶(?=能|就?够|搞))")
_UNITS = Pattern("[要来拿买给我改成算得]{0,3}([两二三四五2-5])[盒瓶支罐份管包片]")
_WHOLE = Pattern("从.{1,6}[到起开]|[缺差添](?:啥|什么|哪)|补[齐全]|全套|整套|其[他它余]|别的|缺的")
_A_SET = Pattern("套(?![装盒])|方案|流程|齐|[合加]起来|[总一]共|几样|清单|步|前后|几层|安排|组合|单子|一条龙")
_AT_NIGHT = Pattern("^(?!.*(?:早|白天|在用)).*(?:晚间|晚上|夜间|睡前|周末)")
_IN_USE = Pattern("在用|在刷|我的|用着|已经?有|[有买]了|[上里头]有|有[一个瓶支]")
WHICH_FIRST = Pattern(
    "[最更](?:不能[省少]|重要|关键|要紧|值得|该买)|先[买入](?:哪|啥|什么)|优先|只[能买留要]+一[样件个]"
    "|(?:花|砸|投资|先[买入]|预算.{0,3}[给放]).+还是"
)
_FULL_FACE = Pattern("全[套妆]|整套|配全|[啥么]都没")
_SHARED = Pattern("[合共]用|一起用|两口子|[我咱]们?俩|夫妻|两个人")
ONE_BRAND = Pattern("(?:同一?|都?[用是要]一|尽量一)个?(?:牌子|品牌|系列)|要一样的")
_THE_LEAST = Pattern("最基础|简单的|是不是都|都[得要需]+[有用买]吗")
_OF_SUN = Pattern("晒[后完]")
_ALLERGY = Pattern("对?([^ ,。对]{1,12}?)会?(?:过敏|不耐受)")


def new_routine(message: Message, wants: Wants, context: Context, said: list[Said]) -> RoutineWish:
    text = message.text
    fates, allergens = fates_told(said), take_allergies(message, wants)
    _forget_what_she_has(message, wants, said)
    unwanted = [(step, fate) for step, fate in fates if fate in ("has", "no")]
    wanted = [step for step, fate in fates if fate not in ("has", "no") and "是不是都" not in text]
    if asks_which_first(message, said):
        return RoutineWish(True, tuple((step, "want") for step, _ in fates), asks="first")
    if wanted and _OF_SUN.search(text):  # 防晒、卸妆、晒后修护 names three things.
        wanted.append(AFTER_SUN)
        wants.unsay("concerns", [AFTER_SUN.aim])
        wants.unsay("benefits", ["soothing"])
    most, skins = 0 if len(wanted) > 1 else steps_counted(text), take_two_skins(message, wants)
    unasked = _unasked(text, wants, context, wanted, fates)
    wanted += [step for step in unasked if not any(step.is_named_by(each) for each, _ in unwanted)]
    wanted = [step for step in wanted if not any(other.narrows(step) for other in wanted)]
    if "早c晚a" in text:
        wants.unsay("keywords")
    if skins and Step("moisturizer").is_among(wanted):
        wanted = [step for step in wanted if step.category != "moisturizer"] + skins
    if (leaning := re.search("(?:岁偏?|有点)([干油])(?![纹净])", text)) and not skins:
        wants.stated.setdefault("skin_type", "dry" if leaning[1] == "干" else "oily")
    wanted = [as_meant(step, text, wanted) for step in wanted]
    if Step("moisturizer") in wanted and len(fates) > 2 and any(s.mention.token.text == "保湿" for s in said):
        wants.unsay("benefits", ["hydrating"])  # It names the step.
    if re.search("最好的|最贵的一?套|顶配|顶级|不差钱", text):
        wants.add("tastes", "大牌")
    steps: Fates = [(step, "want") for step in dict.fromkeys(wanted)]
    unwanted = [(step, fate) for step, fate in unwanted if step not in wanted]  # 底妆老斑驳，粉底给配一个
    return RoutineWish(
        True,
        (*steps, *unwanted),
        most=most and most + bool(skins),
        actives=actives_used(message, wants, fates),
        units=units_told(message, said),
        allergens=allergens,
        at_night=bool(_AT_NIGHT.search(text)) and not unwanted,
        of_one_brand=wants_one_brand(message, wants),
    )


def _unasked(text: str, wants: Wants, context: Context, wanted: list[Step], fates: Fates) -> list[Step]:
    """What a consultant would add to the steps that she names."""
    if "早c晚a" in text:
        has_others = any(step.category != "serum" for step in wanted)
        return [MORNING_C, NIGHT_A, *[Step("moisturizer"), Step("sunscreen")] * (not has_others)]
    if wanted == [Step("eye_makeup")]:
        return _OF_LIDS
    if len(wanted) > 1 and not _WHOLE.search(text):
        return []
    return [step for step in _basics(text, wants, context, fates) if not step.is_among(wanted)]


def _basics(text: str, wants: Wants, context: Context, fates: Fates) -> list[Step]:
    known = context.slots | wants.stated
    kinds = [step.category for step, _ in fates] or [known.get("category", "") * ("concerns" not in known)]
    is_makeup = known.get("group") in ("makeup", "base") or all(kind in GROUPS["makeup"] for kind in kinds)
    is_makeup |= bool(re.search("(?<![卸带])(?<!不化)妆|伪素颜", text))
    is_brief = not {"省事", "少年", "男用", "屏障受损", "小瓶"}.isdisjoint(wants.implied) or "men" in known
    is_brief |= known.get("price_max", _FOR_THREE + 1) <= _FOR_THREE or bool(_THE_LEAST.search(text))
    is_brief &= steps_counted(text) < 4
    if is_makeup and "护肤" not in text:
        rest = [Step("eye_makeup", "eyeshadow"), Step("blush", "blusher"), Step("remover")]
        basics = basic_steps("化妆") + rest * bool(_FULL_FACE.search(text) and not is_brief)
    else:
        basics = basic_steps("护肤") + [Step(kind) for word, kind in _CALLS_FOR.items() if word in text]
        basics += [Step("eye_cream")] * (not {"黑眼圈", "眼袋"}.isdisjoint(known.get("concerns", ())))
    needless = {"sunscreen"} if _AT_NIGHT.search(text) else set()
    if is_brief or "pregnancy" in known:
        needless |= {"toner"} | (set() if has_aim(known) else {"serum"})
    return [step for step in basics if step.category not in needless | ({"powder"} if is_brief else set())]


def as_meant(step: Step, text: str, others: list[Step]) -> Step:
    """Among skin care, 唇膏 is a balm."""
    is_makeup = any(each.category in GROUPS["makeup"] and each.category != "lip" for each in others)
    is_balm = step.category == "lip" and not (is_makeup or re.search("妆|口红|色|唇[釉泥彩蜜]", text))
    return Step("lip", "lip_balm") if is_balm else step


def fates_told(said: list[Said]) -> Fates:
    """眼妆不要了 spares her brows."""
    fates = [(step, each.fate) for each in said for step in each.mention.steps]
    lids: Fates = [(step, "no") for step in _OF_LIDS]
    return [each for fate in fates for each in (lids if fate == (Step("eye_makeup"), "no") else [fate])]


def units_told(message: Message, said: list[Said]) -> tuple[tuple[Step, int], ...]:
    """面膜要两盒, and 两盒面膜."""
    counts = [(found, _number(found[1])) for found in _UNITS.all(message.text)]
    return tuple(
        (step, count)
        for found, count in counts
        for each in said
        if each.fate not in ("has", "no")
        and (each.mention.end == found.start() or each.mention.start == found.end())
        for step in each.mention.steps
    )


def take_allergies(message: Message, wants: Wants) -> tuple[str, ...]:
    """我对芦荟过敏 rules out one ingredient, and says nothing else of her skin."""
    blamed = " ".join(found[1] for found in _ALLERGY.all(message.text))
    words = tuple(word for word in wants.stated.get("keywords", ()) if word in blamed)
    wants.unsay("keywords", words)
    for word in words:
        wants.add("distastes", word)
    if words and "敏感" not in message.text:
        wants.unsay("sensitive")
        wants.unsay("tastes")
    return words


def take_two_skins(message: Message, wants: Wants) -> list[Step]:
    """两口子共用，他油我干: each gets a moisturiser, and what they share must suit both."""
    skins = dict.fromkeys(token.tags["skin_type"] for token in message.tokens if token.has("skin_type"))
    if len(skins) != 2 or not _SHARED.search(message.text):
        return []
    for slot in ("skin_type", "leaning", "men", "gift"):
        wants.unsay(slot)
    return [Step("moisturizer", aim=label_of("skin_type", skin)) for skin in skins]


def actives_used(message: Message, wants: Wants, fates: Fates) -> tuple[str, ...]:
    """我在用A醇: what is added must not clash with it, and need not hold it."""
    clauses = [each for each in re.split("[,。;!? ]", message.text) if _IN_USE.search(each)]
    actives = [active for clause in clauses for active in actives_in(clause)]
    actives += [step.active for step, fate in fates if fate == "has" and step.active]
    for word in list(wants.stated.get("keywords", ())):
        if not set(actives).isdisjoint(actives_in(normalise(word))):
            wants.withdraw("keywords", word)
    return tuple(dict.fromkeys(actives))


def _forget_what_she_has(message: Message, wants: Wants, said: list[Said]) -> None:
    """The 氨基酸 of 我有氨基酸洁面 is asked of nothing."""
    clauses = {each.mention.token.clause for each in said if each.fate == "has"}
    tokens = [token for token in message.tokens if token.clause in clauses]
    wants.unsay("keywords", [token.text for token in tokens])
    wants.unsay("brands", [token.tags["brands"] for token in tokens if token.has("brands")])


def wants_one_brand(message: Message, wants: Wants) -> bool:
    return "同品牌" in wants.implied or bool(ONE_BRAND.search(message.text))


def asks_which_first(message: Message, said: list[Said]) -> bool:
    """钱花在精华上还是面霜上."""
    kinds = {step.category for each in said for step in each.mention.steps}
    return len(kinds) == 2 and bool(WHICH_FIRST.search(message.text))


def names_a_set(text: str) -> bool:
    return bool(_A_SET.search(text) or _WHOLE.search(text))


def steps_counted(text: str) -> int:
    found = _COUNT.all(text)
    return _number(found[-1][1]) if found else 0


def _number(digit: str) -> int:
    return int(digit.translate(str.maketrans("两二三四五", "22345")))
