"""Whether a message tells of harm, or of something that calls for care. It is read whatever else she asks."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from math import inf
from pathlib import Path
from typing import Literal, get_args

from daogou.language.health.concerns import Care, Concern, Culprit, Emergency, Health
from daogou.language.health.everyday import WORTH_A_CAUTION, everyday_trouble
from daogou.language.health.report import NEAR_CHARACTERS, SYMPTOMS, Kind, Report, Word
from daogou.language.intent.features import masked
from daogou.language.linear import Linear
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import tags_in
from daogou.language.pointers import positions

DATA = Path(__file__).with_name("health.bin")
_CONCERNS: tuple[Concern, ...] = get_args(Concern)
_OF_HER_BODY: tuple[Kind, ...] = (*SYMPTOMS, "body", "site", "mole", "fever", "sight", "worse")
_OF_HER_SKIN: set[Concern] = {"reaction", "skin"}
_STATED = [care for care in get_args(Care) if care != "discomfort"]
# Below this lead the classifier quiets a rule: less readily what she states, and never a call for 120.
_SURELY_HARMLESS = dict.fromkeys(_STATED, -0.7) | dict.fromkeys(get_args(Emergency), -inf)
# Above this score and lead the classifier is believed, though no word of the lists bears it out.
_PLAIN_SCORE, _PLAIN_LEAD = 0.25, 0.5
_BEYOND_A_CAUTION = 0.2
_OLDEST_CHILD, _YOUNGEST_PARENT = 12, 23
# 显老十岁, 比我小五岁 and 奔四 are no child's ages.
_BEFORE_A_GAP = re.compile("(?:[老奔]|年轻|成熟|减龄|(?<![老最])[大小]我?)了?$")
_AFTER_A_DENIAL = ("", "在", "给", "做过", "得过", "打算", "准备")
_HERSELF = re.compile("(?<![和跟])我|自己")
_USING = frozenset("用涂抹擦搽洗敷喷化")


@cache
def classifier() -> Linear[Concern | Literal["none"]]:
    return Linear(DATA.read_bytes())


def read_health(message: Message, *, complaining: bool = False) -> Health:
    """When she is `complaining`, or asking for her money back, a symptom is the product's doing."""
    report = Report(message, complaining)
    if not may_tell_of_health(report):
        return Health()
    found = ruled_concerns(report)
    # Rules know the usual words; the classifier adds the ways of saying it that no list holds.
    scores = classifier().scores(health_features(report, found))
    leads = {concern: scores.get(concern, -inf) - scores["none"] for concern in _CONCERNS}
    ranked = sorted(leads, key=leads.__getitem__, reverse=True)
    # A sore that she blames on nothing has its caution, so stopping the sale takes more.
    is_cautioned = ranked[0] in _OF_HER_SKIN and "discomfort" in found and not report.blames
    needed = _BEYOND_A_CAUTION if is_cautioned else classifier().margin
    for concern in ranked:  # The next stands in for one that no word bears out, unless it is graver.
        is_likely = leads[concern] > needed
        if concern in get_args(Emergency):  # Its own score counts too, either way.
            is_likely = scores[concern] > (-0.5 if is_likely else 0)
        if not is_likely or Health((concern,)).level > Health((ranked[0],)).level:
            continue
        if (leads[concern] > _PLAIN_LEAD and scores[concern] > _PLAIN_SCORE) or _has_grounds(report, concern):
            found.add(concern)
            break
    if not complaining:  # 盖子肿起来了, 孩子睡了才有空逛.
        found = {concern for concern in found if leads[ranked[0]] >= _SURELY_HARMLESS.get(concern, -0.4)}
    is_sore = report.has(*SYMPTOMS) or not found.isdisjoint(_OF_HER_SKIN)
    is_skin_deep = is_sore and found <= {*_OF_HER_SKIN, *get_args(Care)} and not complaining
    if trouble := everyday_trouble(report) if is_skin_deep else None:
        found -= _OF_HER_SKIN
        if trouble not in WORTH_A_CAUTION or "disease" in found:  # A sunburn has a caution of its own.
            found.discard("discomfort")
    concerns = tuple(concern for concern in _CONCERNS if concern in found)
    was_hurt = trouble in (None, "recovering") and report.told("airway", *SYMPTOMS) and report.blames
    return Health(concerns, True, _culprit(report)) if "reaction" in found or was_hurt else Health(concerns)


def may_tell_of_health(report: Report) -> bool:
    return report.has(*_OF_HER_BODY, "concern", "sign", "used") or report.message.has("age")


def _has_grounds(report: Report, concern: Concern) -> bool:
    """A complaint about a parcel can sound like harm, so the classifier needs a word to go on."""
    symptoms = {report.message.text[word.start : word.end] for word in report.of(*SYMPTOMS)}
    # 过敏 alone is as often her skin's nature or the shop's policy, which the rules tell apart better.
    if report.has("figure") or (concern == "reaction" and symptoms == {"过敏"}):
        return False
    if concern in _OF_HER_SKIN:
        return report.has(*_OF_HER_BODY)
    is_of_goods = report.products or report.has("cosmetic", "swallow", "accident", "bought")
    if concern == "swallowed" and (report.has("food") or not is_of_goods):
        return False
    signs = [word for word in report.of("sign", "concern") if word.value == concern]
    return any(concern not in get_args(Care) or not _is_disowned(report, sign) for sign in signs)


def ruled_concerns(report: Report) -> set[Concern]:
    return {*_emergencies(report), *_injuries(report), *_cares(report)}


def health_features(report: Report, ruled: set[Concern]) -> set[str]:
    line = f"^{masked(report.message)}$"
    found = {line[at : at + size] for size in (1, 2, 3) for at in range(len(line) - size + 1)}
    found.update(f"#ruled {concern}" for concern in ruled or ["none"])
    found.update(f"#{word.kind} {word.value}" for word in report.words)
    found.update(f"#happening {word.kind}" for word in report.happening(*SYMPTOMS, "airway", "swallow"))
    for used in report.of("used")[:1]:
        whose = "#since this" if report.is_particular else "#since"
        found.update(f"{whose} {word.kind} {word.value}" for word in report.words if word.start >= used.end)
    if report.has(*SYMPTOMS) and not report.happening(*SYMPTOMS):
        found.add("#only spoken of")
    return found | {f"#{hint}" for hint in report.message.hints}


def _culprit(report: Report) -> Culprit:
    """From what she says up to the harm: after it she names what she wants instead."""
    tokens = report.message.tokens
    harm = min((word.clause for word in report.of("airway", "worse", *SYMPTOMS)), default=len(tokens))
    told = [token for token in tokens if token.clause <= harm]
    told = told if any(token.has("category", "brands", "line") for token in told) else tokens
    told = list(takewhile(lambda token: token.clause < harm or not token.has("want", "correct"), told))
    spoken = {at for w in report.words if w.kind not in ("harmless", "sign") for at in range(w.start, w.end)}
    name = "".join(
        " " if token.has("break", "de", "this", "position", "person", "category") or at in spoken else letter
        for token in told
        for at, letter in enumerate(token.text, token.start)
    )
    brand, kind = (next((t.tags[tag] for t in told if tag in t.tags), "") for tag in ("brands", "category"))
    pointed = positions(report.message._replace(tokens=told), bare_numbers=False)
    end = told[-1].start + 1 if told else 0
    return Culprit(tuple(name.split()), brand, kind, pointed, "this" in tags_in(told), end)


def _emergencies(report: Report) -> Iterator[Concern]:
    collapses = [word for word in report.happening("airway", "faint") if not report.before(word, "figure")]
    closes = any(report.site_of(word) & {"throat", "lips"} for word in report.happening("swelling"))
    tightens = any("throat" in report.site_of(word) for word in report.happening("tight"))
    # Hives with dizziness is how anaphylaxis begins.
    spreads = report.happening("dizzy") and report.happening("rash", "swelling")
    if collapses or closes or tightens or spreads:
        yield "breathing"
    if any(_is_poisoning(report, word) for word in report.happening("swallow")):
        yield "swallowed"


def _is_poisoning(report: Report, swallow: Word) -> bool:
    products = report.products
    things = [(token.start, token.start + len(token.text)) for token in products]
    things += [(word.start, word.end) for word in report.of("cosmetic")]
    if any(0 <= food.start - swallow.end <= 3 for food in report.of("food")):
        return False
    is_of_goods = bool(things) or report.has("bought") or report.message.has("this")
    if report.has("child", "kin"):
        return is_of_goods or report.has("accident")  # 孩子误舔了 need not say what.
    is_lipstick = products and all(token.tags.get("category") == "lip" for token in products)
    # Lipstick goes down with every meal; 狗把 is listed among the figures of speech.
    if not is_of_goods or is_lipstick or report.before(swallow, "figure"):
        return False
    is_object = any(0 <= start - swallow.end <= NEAR_CHARACTERS for start, _ in things)
    is_fronted = any(0 <= swallow.start - end <= 4 for _, end in things)
    is_drunk = report.message.text[swallow.start] in "喝吞咽灌当饮一"
    return report.has("accident") or (is_object and is_drunk) or (is_fronted and "把" in report.message.text)


def _injuries(report: Report) -> Iterator[Concern]:
    sore = report.happening("irritation", "swelling")
    blurred, at_a_loss = report.happening("sight"), report.message.hints_at("remedy")
    in_eye = report.happening("into_eye") and (sore or blurred or at_a_loss or report.happening("slight"))
    if in_eye or (blurred and any(site.value == "eye" for site in report.of("site"))):
        yield "eye"
    # Many black dots are blackheads as a rule, so they are left to the classifier.
    if any(mole.value != "many" for mole in report.of("mole")) and (report.told("changing") or sore):
        yield "mole"
    grave = report.happening("severe", "rash", "swelling")
    feverish = report.happening("fever") and (report.has(*SYMPTOMS, "concern") or report.blames)
    slight = report.is_particular and report.has("used") and report.happening("slight", "dizzy")
    if report.is_made_worse or (report.blames and (grave or sore or feverish or slight)):
        yield "reaction"
    elif grave or feverish:
        yield "skin"
    if report.happening("bald") or (report.has("hair") and report.happening("shedding")):
        yield "hair"


def _cares(report: Report) -> Iterator[Concern]:
    stated = {word.value for word in report.of("concern") if not _is_disowned(report, word)}
    yield from (care for care in get_args(Care) if care in stated)
    if _is_for_a_child(report):
        yield "child"
    if report.happening("irritation") or (report.blames and report.happening("slight")):
        yield "discomfort"


def _is_for_a_child(report: Report) -> bool:
    """孩子能用吗, but not 孩子住校了."""
    text, tokens = report.message.text, report.message.tokens
    stated = [t for t in tokens if t.has("age") and not _BEFORE_A_GAP.search(text[: t.start][-4:])]
    ages = [t.span[0] for t in stated if not text.startswith("十几", t.start)]
    if ages and min(ages) < _YOUNGEST_PARENT:
        return min(ages) <= _OLDEST_CHILD
    of_use = [token.start for token in tokens if token.has("category") or _USING & set(token.text)]
    of_use += [word.start for word in report.of("body", *SYMPTOMS)]
    hers = [found.start() for found in _HERSELF.finditer(text)]
    return any(
        child.value == "young"
        or min(of_use, default=inf) < next((place for place in hers if place >= child.end), inf)
        for child in report.of("child")
        if child.value != "aside"
    )


def _is_disowned(report: Report, word: Word) -> bool:
    """没在备孕 and 不是湿疹, but not 缓解湿疹. What passes, such as a sunburn, counts only while it lasts."""
    if any(each.start == word.start for each in report.of("passing")):
        return all(each.start != word.start for each in report.happening("passing"))
    text = report.message.text
    return any(
        text[denial.start] in "不没" and text[denial.end : word.start] in _AFTER_A_DENIAL
        for denial in report.before(word, "denies", within=3)
    )
