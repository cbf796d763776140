"""Asking for several things that go together, and changing them afterwards."""

import re

from daogou.language.counter.hearing import Move
from daogou.language.counter.kinds import Said
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.steps import MORNING_C, NIGHT_A, Step, basic_steps, usages
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.vocabulary import GROUPS
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Fate, RoutineWish, Wants

_OTHERS = "(?:别的|其[他它余]|剩下|另外)[^,。 ]{0,8}"
# The first that fits.
_OF_THE_REST: dict[Fate, Pattern] = {
    "keep": Pattern(f"{_OTHERS}(?:[别不]用?[动变换]|留着|保留)"),
    "least": Pattern(f"{_OTHERS}(?:最便宜|最低|随便|凑合)"),
    "less": Pattern(f"{_OTHERS}(?:便宜|压|省|低|平价)"),
}
_OF_THE_POINTED: dict[Fate, Pattern] = {
    "no": Pattern("不要|[去拿删砍划减省]掉|去了|删|免了|别要|省了|除了"),
    "less": Pattern("便宜|太贵|贵了"),
    "swap": Pattern("换"),
}
_OF_ALL: dict[Move, Fate] = {"cheaper": "less", "dearer": "better", "more": "swap"}
_COUNT = Pattern("(?<![这那第])([两二三四五2-5])(?:[样步]|件(?!套))")
_REPLACES = Pattern("[换改][成为]|换个|改用")
_WHOLE = Pattern("从.{1,6}到|[缺差](?:啥|什么|哪)|补齐|全套|整套|其[他它余]|别的")
_A_SET = Pattern("套(?![装盒])|方案|流程|齐|[合加]起来|[总一]共|几样|清单|步")
_TOTAL = Pattern("[合加]起来|[总一]共|总[数价]|合计")
_AT_NIGHT = Pattern("^(?!.*(?:早|白天)).*(?:晚间|晚上|夜间|睡前)")
_IN_USE = Pattern("在用|在刷|用着|已经?有|有了|[上里头]有|有[一个瓶支]")


def new_routine(message: Message, wants: Wants, context: Context, said: list[Said]) -> RoutineWish:
    fates = _fates(message, said)
    _forget_what_she_has(message, wants, said)
    unwanted = [(step, fate) for step, fate in fates if fate in ("has", "no")]
    wanted = [step for step, fate in fates if fate not in ("has", "no")]
    if "早c晚a" in message.text:
        others = [step for step in wanted if step.category != "serum"]
        wanted = [MORNING_C, NIGHT_A, *(others or [Step("moisturizer"), Step("sunscreen")])]
        wants.stated.pop("keywords", None)
    elif len(wanted) == 1 and context.slots.get("category") in usages() and _TOTAL.search(message.text):
        wanted.append(Step(context.slots["category"], context.slots.get("subtype", "")))
    elif len(wanted) < 2 or _WHOLE.search(message.text):
        wanted += [
            s for s in _basics(message.text, wants, context, fates) if not any(map(s.is_named_by, wanted))
        ]
    most = 0 if len(fates) - len(unwanted) > 1 else steps_counted(message.text)
    steps: list[tuple[Step, Fate]] = [(step, "want") for step in dict.fromkeys(wanted)]
    return RoutineWish(True, (*steps, *unwanted), most=most, actives=_actives_used(message, wants))


def changed_routine(
    message: Message, wants: Wants, context: Context, said: list[Said], move: Move
) -> RoutineWish:
    """Of the one on her screen: a step swapped, dropped or added, or a new need for all of it."""
    text, fates, held = message.text, _fates(message, said), list(map(Step.of, context.routine))
    is_added = any(fate == "want" and not any(map(step.is_named_by, held)) for step, fate in fates)
    if is_added and _REPLACES.search(text):  # 面霜改成乳液
        fates = [(step, "no" if fate == "swap" else fate) for step, fate in fates]
    # A step that she asks for with new needs is to be picked again.
    fates = [
        (s, "swap" if f == "want" and any(map(s.is_named_by, held)) and _REPLACES.search(text) else f)
        for s, f in fates
    ]
    rest = _first_said(_OF_THE_REST, text) or (None if fates else _OF_ALL.get(move))
    pointed = None if fates or rest else _first_said(_OF_THE_POINTED, text)
    if pointed in ("less", "swap") and not (message.has("position", "this", "named") or "那" in text):
        pointed, rest = None, None if wants.stated else pointed
    most = 0 if move == "take" or fates else steps_counted(text)
    return RoutineWish(
        False, tuple(fates), None if most else pointed, rest, most, _actives_used(message, wants)
    )


def _fates(message: Message, said: list[Said]) -> list[tuple[Step, Fate]]:
    least = "最便宜" in message.text and not _OF_THE_REST["least"].search(message.text)
    return [
        (step, "least" if each.fate == "less" and least else each.fate)
        for each in said
        for step in each.mention.steps
    ]


def _forget_what_she_has(message: Message, wants: Wants, said: list[Said]) -> None:
    """The 氨基酸 of 我有氨基酸洁面 is asked of nothing."""
    clauses = {each.mention.token.clause for each in said if each.fate == "has"}
    wants.unsay("keywords", [token.text for token in message.tokens if token.clause in clauses])


def _first_said(patterns: dict[Fate, Pattern], text: str) -> Fate | None:
    return next((fate for fate, words in patterns.items() if words.search(text)), None)


def names_a_set(text: str) -> bool:
    return bool(_A_SET.search(text) or _WHOLE.search(text))


def steps_counted(text: str) -> int:
    found = _COUNT.search(text)
    return "两三四五".find(found[1].translate(str.maketrans("二2345", "两两三四五"))) + 2 if found else 0


def _basics(text: str, wants: Wants, context: Context, fates: list[tuple[Step, Fate]]) -> list[Step]:
    known = context.slots | wants.stated
    kinds = [step.category for step, _ in fates] or [known.get("category", "")]
    is_makeup = known.get("group") in ("makeup", "base") or all(kind in GROUPS["makeup"] for kind in kinds)
    is_makeup |= bool(re.search("(?<!卸)(?<!不化)妆", text))
    basics = basic_steps("化妆" if is_makeup and "护肤" not in text else "护肤")
    needless = {"sunscreen"} if _AT_NIGHT.search(text) else set()
    if {"省事", "少年", "男用"}.intersection(wants.implied) or "men" in known:
        needless |= {"toner", "powder"} | (set() if known.keys() & {"concerns", "benefits"} else {"serum"})
    eyes = [Step("eye_cream")] * (not {"黑眼圈", "眼袋"}.isdisjoint(known.get("concerns", ())))
    return [step for step in basics if step.category not in needless] + eyes


def _actives_used(message: Message, wants: Wants) -> tuple[str, ...]:
    """我在用A醇: what is added must not clash with it, and need not hold it."""
    clauses = [each for each in re.split("[,。;!? ]", message.text) if _IN_USE.search(each)]
    actives = tuple(active for clause in clauses for active in actives_in(clause))
    for word in list(wants.stated.get("keywords", ())):
        if not set(actives).isdisjoint(actives_in(normalise(word))):
            wants.withdraw("keywords", word)
    return actives
