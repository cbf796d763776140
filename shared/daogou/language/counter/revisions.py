"""Changing the routine on her screen, and buying it."""

import re
from dataclasses import replace

from daogou.language.counter.hearing import Move
from daogou.language.counter.kinds import Said
from daogou.language.counter.routines import (
    Fates,
    actives_used,
    as_meant,
    fates_told,
    steps_counted,
    take_allergies,
    take_two_skins,
    units_told,
    wants_one_brand,
)
from daogou.language.health.actives import actives_in
from daogou.language.knowledge.steps import MILD_NIGHT, NIGHT_A, Step
from daogou.language.lexicon.vocabulary import GROUPS
from daogou.language.parser.message import Message
from daogou.language.patterns import Pattern
from daogou.language.reading import Context, Fate, RoutineWish, Wants

UNDOES = Pattern(
    "[加换改放添要变]回|还是(?:要|留着|加上)吧?$|恢复|撤[销回]|还是.{0,3}(?:刚才|原[来先]|之前|上一|开始|头一|前面|第一[次版回])|(?:刚才|原[来先]|之前)那.{0,3}(?:好|吧)"
)
FOR_A_FLIGHT = Pattern("不托运|[带上]飞机|登机|安检|超过?100(?:ml|毫升)")
_ONE_MORE = Pattern("[多加添]个?一[步样件]")
_ONE_FEWER = Pattern("少一[步样件]|精简|简单[一点些]")
_ONLY_ONE = Pattern("[先只就][买来拿要]?一[件样个瓶]")
_WORTH_ADDING = ("serum", "mask", "eye_cream")
_CABIN_ML = 100
_OTHERS = "(?:别的|其[他它余]|剩下|另外|中间)[^,。 ]{0,8}"
# In each, the first that fits.
_OF_THE_REST: dict[Fate, Pattern] = {
    "keep": Pattern(f"{_OTHERS}(?:[别不]用?[动变换]|留着|保留)"),
    "no": Pattern(f"{_OTHERS}(?:不要|去掉|删)"),
    "least": Pattern(f"{_OTHERS}(?:最便宜|最低|随便|凑合)"),
    "less": Pattern(f"{_OTHERS}(?:便宜|压|省|低|平价)"),
}
_OF_THE_POINTED: dict[Fate, Pattern] = {
    "no": Pattern("不要|[去拿删砍划减省]掉|去了|删|免了|别要|省了|除了|算了|不用?买"),
    "keep": Pattern("留[下着]|只留"),
    "less": Pattern("便宜|平价|实惠|太贵|贵了"),
    "better": Pattern("[好贵]一?[点些]|更好|升级"),
    "swap": Pattern("换|不太?喜欢"),
}
# What its own clause says of a step, in words that the classifier is not taught.
_OF_THE_NAMED: dict[Fate, Pattern] = {
    "back": UNDOES,
    "least": Pattern("最便宜"),
    "deeper": Pattern("深[一点些的]|[太偏]浅"),
    "lighter": Pattern("[浅淡][一点些]|[太偏]深"),
    "keep": Pattern("[共合]用|一起用|分开|(?<!不)留[着下]"),
}
_OF_ALL: dict[Move, Fate] = {"cheaper": "less", "dearer": "better", "more": "swap"}
_REPLACES = Pattern("[换改][成为]|换个|改用")
_POINTS = Pattern("[那它]|这[个件样款瓶]|听你的")
_IF_OVER = Pattern("超了?的话|(?:要是|如果)超|超了就|不够的话|不够就")
_ABOVE_ALL = Pattern("先(?!不)|主要|重点|只[管要]")
_OF_THE_TOTAL = Pattern("[总全整共齐]|预算|合计|加起来|[压降砍提]到")
_MILDER = Pattern("温和|不刺激|不耐受")
_ALL = Pattern("[都全]|整套|这套|其[他它余]|别的|剩下|俩|一[起块]|也[加要来]")
_BUYS_ONE = Pattern("[就要买拿加](?:它|这[个瓶款支])(?:[吧了]|$)")


def changed_routine(
    message: Message, wants: Wants, context: Context, said: list[Said], move: Move
) -> RoutineWish:
    """A step swapped, dropped or added, or a new need for all of it."""
    text, held = message.text, list(map(Step.of, context.routine))
    allergens, skins = take_allergies(message, wants), take_two_skins(message, wants)
    said = [replace(each, fate=_own_fate(message, each, said)) for each in said if each.mention.steps]
    fates = _in_place(text, fates_told(said), held)
    fates = [(step if step.is_among(held) else as_meant(step, text, held), f) for step, f in fates]
    # 水还是留着吧, of one that she has dropped.
    fates = [(s, "back" if f == "keep" and not s.is_among(held) else f) for s, f in fates]
    actives = actives_used(message, wants, fates)
    fates = [(step, "want") for step in skins] or _by_active(text, held, actives, fates) or fates
    of_all: Fate | None = None if fates else "back" if UNDOES.search(text) else _OF_ALL.get(move)
    rest = _first_said(_OF_THE_REST, text) or of_all
    pointed = _pointed(message, said) if rest != "back" else None
    rest = None if rest == "no" and not (fates or pointed == "keep") else rest
    if message.has("position", "named") and pointed:
        rest = rest if "keep" in (rest, pointed) else None
    elif pointed and pointed not in ("no", "keep") and not _POINTS.search(text):
        pointed, rest = None, rest or (None if wants.stated else pointed)
    most = 0 if any(fate != "keep" for _, fate in fates) else steps_counted(text)
    if not (most or fates or pointed) and _ONE_FEWER.search(text):
        most = max(len(held) - 1, 1)
    if not fates and _ONE_MORE.search(text):
        fates = [(step, "want") for step in map(Step, _WORTH_ADDING) if not step.is_among(held)][:1]
    if _ABOVE_ALL.search(text) and (aims := wants.stated.get("benefits")):
        wants.withdrawn["benefits"] = [each for each in context.slots.get("benefits", ()) if each not in aims]
    is_of_a_step = len(fates) == 1 and fates[0][1] not in ("no", "has") and not _OF_THE_TOTAL.search(text)
    most_yuan = wants.stated.get("price_max", 0) * is_of_a_step
    for slot in ("price_min", "price_max") * bool(most_yuan):
        wants.unsay(slot)
    usual = 0 if "price_min" in wants.stated else float("inf")  # A first 800左右 is to be spent.
    return RoutineWish(
        False,
        tuple(fates),
        None if most else pointed,
        rest,
        most,
        actives,
        units=units_told(message, said),
        allergens=allergens,
        most_yuan=most_yuan,
        most_ml=_CABIN_ML * bool(FOR_A_FLIGHT.search(text)),
        of_one_brand=wants_one_brand(message, wants),
        if_over=bool(_IF_OVER.search(text)),
        spends_more=not fates and wants.stated.get("price_max", 0) > context.slots.get("price_max", usual),
    )


def routine_to_buy(message: Message, wants: Wants, context: Context, said: list[Said]) -> RoutineWish | None:
    """One that she picks by its place or its name is bought as any product is."""
    if not context.routine:
        return None
    wish = changed_routine(message, wants, context, said, "take")
    is_by_place, text = message.has("position", "named"), message.text
    is_of_it = (
        not (said or is_by_place) and _BUYS_ONE.search(text) and (context.original_kind or "先" in text)
    )
    if is_of_it and "加" in text:
        return replace(wish, pointed="buy")
    is_of_both = len(context.routine) == 2 and _ALL.search(text)
    if (is_by_place or is_of_it) and wish.pointed != "no" and not is_of_both:
        return None
    # 这个面霜不错，先买它 buys what she speaks of, unless she asks for all.
    idle = ("no", "has", "back", *("keep", "about") * bool(_ALL.search(text) or wish.steps("buy")))
    fates: Fates = [(step, fate if fate in idle else "buy") for step, fate in wish.fates]
    wish = replace(wish, most=1) if _ONLY_ONE.search(text) and not said else wish
    return replace(wish, fates=tuple(fates), pointed=wish.pointed if wish.pointed == "no" else None)


def _own_fate(message: Message, each: Said, said: list[Said]) -> Fate:
    words, is_makeup = _words_on(message, each, said), each.mention.steps[0].category in GROUPS["makeup"]
    if (fate := _first_said(_OF_THE_NAMED, words)) and (is_makeup or fate in ("back", "least", "keep")):
        return fate
    if each.fate in ("about", "want") and (fate := _first_said(_OF_THE_POINTED, words)) == "no":
        return fate if len(said) == 1 else each.fate
    return "want" if each.fate == "about" and (message.has("price") or "加" in words) else each.fate


def _words_on(message: Message, each: Said, said: list[Said]) -> str:
    """Its clause, and those that follow it and speak of nothing else."""
    own, *others = (max(map(message.text[: s.mention.start].rfind, " ,。;!?")) + 1 for s in (each, *said))
    words = message.text[own : min((start for start in others if start > own), default=None)]
    return re.split(_OTHERS, words)[0]


def _in_place(text: str, fates: Fates, held: list[Step]) -> Fates:
    """面霜改成乳液 drops the one for the other. A step that she has and asks for anew is picked again."""
    if not _REPLACES.search(text):
        return fates
    new = [step for step, fate in fates if fate == "want" and step not in held]
    if any(not step.is_among(held) for step in new):
        return [(step, "no" if fate == "swap" else fate) for step, fate in fates]
    if len(fates) > 1 and any(step.narrows(each) for step in new for each in held):
        return [(step, fate) for step, fate in fates if step in new or fate not in ("swap", "no")]
    return [(step, "swap" if fate == "want" else fate) for step, fate in fates]


def _by_active(text: str, held: list[Step], hers: tuple[str, ...], told: Fates) -> Fates:
    """Of 早C晚A: 晚上那个, and A醇 for the serum that holds it."""
    times = {"早": "早上" in text or "白天" in text, "晚": "晚上" in text}
    meant = [
        step for step in held if step.active and (step.active in actives_in(text) or times.get(step.when))
    ]
    if len(meant) != 1 or any(step != Step("serum") for step, _ in told):
        return []
    if meant == [NIGHT_A] and _MILDER.search(text):
        return [(NIGHT_A, "no"), (MILD_NIGHT, "want")]
    return [(meant[0], told[0][1] if told else "has" if meant[0].active in hers else "swap")]


def _pointed(message: Message, said: list[Said]) -> Fate | None:
    """What she says in the clauses that name no step: 那去掉，钱加到精华上."""
    if not said:
        return _first_said(_OF_THE_POINTED, re.sub(_OTHERS, "", message.text))
    opening = re.split("[ ,。]", message.text)[0]
    is_apart = len(opening) < said[0].mention.start and (_POINTS.search(opening) or message.has("position"))
    return _first_said(_OF_THE_POINTED, opening) if is_apart else None


def _first_said(patterns: dict[Fate, Pattern], text: str) -> Fate | None:
    return next((fate for fate, words in patterns.items() if words.search(text)), None)
