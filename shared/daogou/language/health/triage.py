"""Whether a message tells of harm, or of something that calls for care. It is read whatever else she asks."""

from collections.abc import Iterator
from functools import cache
from math import inf
from pathlib import Path
from typing import Literal, get_args

from daogou.language.health.concerns import Care, Concern, Culprit, Emergency, Health
from daogou.language.health.everyday import NOT_HAPPENING, everyday_trouble
from daogou.language.health.report import NEAR_CHARACTERS, SYMPTOMS, Kind, Report, Word
from daogou.language.intent.features import masked
from daogou.language.linear import Linear
from daogou.language.parser.message import Message
from daogou.language.parser.tokens import tags_in
from daogou.language.pointers import positions

DATA = Path(__file__).with_name("health.bin")
_CONCERNS: tuple[Concern, ...] = get_args(Concern)
# A complaint about a parcel can sound like harm, so the classifier needs one such word to go on.
_OF_HER_BODY: tuple[Kind, ...] = (
    *SYMPTOMS,
    "body",
    "site",
    "concern",
    "child",
    "kin",
    "mole",
    "fever",
    "sight",
)
_GROUNDS: dict[Concern, tuple[Kind, ...]] = {
    "breathing": ("breath", "airway", "faint", "dizzy", "site"),
    "swallowed": ("swallow", "accident", "child", "kin", "site"),
    "reaction": (*SYMPTOMS, "body"),
    "hair": ("hair",),
}
# The other words only qualify these.
_TELLING: tuple[Kind, ...] = (
    *_OF_HER_BODY,
    "breath",
    "airway",
    "faint",
    "dizzy",
    "swallow",
    "accident",
    "into_eye",
    "hair",
)
_OF_HER_SKIN: set[Concern] = {"reaction", "skin"}
_SURELY_HARMLESS = -0.4
# Above this score the classifier is believed, though no word of the lists bears it out.
_PLAIN_HARM = 0.3
_OLDEST_CHILD = 12
# 显老十岁 is no age.
_LOOKS = ("老", "老了", "年轻", "成熟", "减龄")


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
    likeliest = max(_CONCERNS, key=lambda concern: scores.get(concern, -inf))
    lead = scores[likeliest] - scores["none"]
    is_plain = scores[likeliest] > _PLAIN_HARM and lead > 1 and not report.has("figure")
    if is_plain or (lead > classifier().margin and _has_grounds(report, likeliest)):
        found.add(likeliest)
    elif lead < _SURELY_HARMLESS and not complaining:
        # 盖子肿起来了, 孩子睡了才有空逛. It may quiet anything but a call for an ambulance.
        found.intersection_update(get_args(Emergency))
    is_sore = report.has(*SYMPTOMS) or not found.isdisjoint(_OF_HER_SKIN)
    is_skin_deep = is_sore and found <= {*_OF_HER_SKIN, *get_args(Care)} and not complaining
    if trouble := everyday_trouble(report) if is_skin_deep else None:
        found -= _OF_HER_SKIN
        if trouble in NOT_HAPPENING or "disease" in found:  # A sunburn has a caution of its own.
            found.discard("discomfort")
    concerns = tuple(concern for concern in _CONCERNS if concern in found)
    was_hurt = trouble in (None, "recovering") and report.told("airway", *SYMPTOMS) and report.blames
    return Health(concerns, True, _culprit(report)) if "reaction" in found or was_hurt else Health(concerns)


def may_tell_of_health(report: Report) -> bool:
    return report.has(*_TELLING) or report.message.has("age")


def _has_grounds(report: Report, concern: Concern) -> bool:
    symptoms = {report.message.text[word.start : word.end] for word in report.of(*SYMPTOMS)}
    # 过敏 alone is as often her skin's nature or the shop's policy, which the rules tell apart better.
    if report.has("figure") or (concern == "reaction" and symptoms == {"过敏"}):
        return False
    # 脸上涂的是这个色号 and 用完脸有点绷 have a face and a product in them, and no harm.
    is_dry_or_oily = concern == "reaction" and report.message.has("felt") and report.message.has("skin_type")
    if not symptoms and (is_dry_or_oily or report.message.hints_at("shade")):
        return False
    grounds = report.of(*_GROUNDS.get(concern, _OF_HER_BODY))
    # She neither breathes nor swallows with her eyes: 醒眼精华.
    if concern in get_args(Emergency) and all(word.value == "eye" for word in grounds):
        return False
    return bool(grounds) and not (concern == "swallowed" and report.has("food"))


def ruled_concerns(report: Report) -> set[Concern]:
    return {*_emergencies(report), *_injuries(report), *_cares(report)} if report.words else set()


def health_features(report: Report, ruled: set[Concern]) -> set[str]:
    line = f"^{masked(report.message)}$"
    found = {line[at : at + size] for size in (1, 2, 3) for at in range(len(line) - size + 1)}
    found.update(f"#ruled {concern}" for concern in ruled or ["none"])
    found.update(f"#{word.kind} {word.value}" for word in report.words)
    found.update(f"#happening {word.kind}" for word in report.happening(*SYMPTOMS, "airway", "swallow"))
    if report.has(*SYMPTOMS) and not report.happening(*SYMPTOMS):
        found.add("#only spoken of")
    return found | {f"#{hint}" for hint in report.message.hints}


def _culprit(report: Report) -> Culprit:
    """From what she says up to the harm: after it she names what she wants instead."""
    tokens = report.message.tokens
    harm = min((word.clause for word in report.of("airway", *SYMPTOMS)), default=len(tokens))
    told = [token for token in tokens if token.clause <= harm]
    told = told if any(token.has("category", "brands", "line") for token in told) else tokens
    wished = next(
        (token.start for token in told if token.has("want", "correct") and token.clause >= harm), None
    )
    told = [token for token in told if wished is None or token.start < wished]
    spoken = {
        place for word in report.words if word.kind != "harmless" for place in range(word.start, word.end)
    }
    name = "".join(
        " "
        if token.has("break", "de", "this", "position", "person", "category") or place in spoken
        else character
        for token in told
        for place, character in enumerate(token.text, token.start)
    )
    brand, category = (
        next((t.tags[tag] for t in told if tag in t.tags), "") for tag in ("brands", "category")
    )
    said = report.message._replace(tokens=told)
    return Culprit(
        tuple(name.split()),
        brand,
        category,
        positions(said, bare_numbers=False),
        "this" in tags_in(told),
        told[-1].start + 1 if told else 0,
    )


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
    eats_food = any(0 <= food.start - swallow.end <= 3 for food in report.of("food"))
    if eats_food or not (things or report.has("bought") or report.message.has("this")):
        return False
    if report.has("child", "kin"):
        return True
    # Lipstick goes down with every meal.
    if products and all(token.tags.get("category") == "lip" for token in products):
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
    if report.blames and (grave or sore or feverish or slight):
        yield "reaction"
    elif grave or feverish:
        yield "skin"
    if report.happening("bald") or (report.has("hair") and report.happening("shedding")):
        yield "hair"


def _cares(report: Report) -> Iterator[Concern]:
    stated = {word.value for word in report.of("concern") if not _is_disowned(report, word)}
    yield from (care for care in get_args(Care) if care in stated)
    text = report.message.text
    ages = [
        t.span[0] for t in report.message.tokens if t.has("age") and not text.endswith(_LOOKS, 0, t.start)
    ]
    names_child = any(child.value != "aside" for child in report.of("child"))
    is_young = any(age <= _OLDEST_CHILD for age in ages) or "个月" in text
    if (names_child and not (ages and min(ages) > _OLDEST_CHILD)) or (
        is_young and (report.has("kin") or ages)
    ):
        yield "child"
    if report.happening("irritation") or (report.blames and report.happening("slight")):
        yield "discomfort"


def _is_disowned(report: Report, word: Word) -> bool:
    """没怀孕 and 不是湿疹, but not 缓解湿疹. What passes, such as a sunburn, counts only while it lasts."""
    if any(each.start == word.start for each in report.of("passing")):
        return all(each.start != word.start for each in report.happening("passing"))
    return any(report.message.text[d.start] in "不没" for d in report.before(word, "denies", within=1))
