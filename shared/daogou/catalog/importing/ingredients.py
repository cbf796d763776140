"""What an ingredient list, or a title, says about the things that shoppers avoid."""

import re

PARTIAL = "主要成分："
"""Marks a list that the merchant gave as only the main ingredients."""

_NAMED = {
    # Cetearyl alcohol and 苯氧乙醇 are not the drying kind, so the name must stand alone.
    "alcohol": r"(?:^|[,、;:(/.*含] ?)(?:alcohol|乙醇)(?= ?(?:$|[,、;.*()/\\]))|alcohol,? \(?denat"
    r"|sd alcohol|denatured alcohol"
    r"|\bethanol|\bethyl alcohol|变性乙醇|酒精",
    "fragrance": r"fragrance|parfum|perfume|香精|香料",
    "silicone": r"methicon|siloxane|silicone|silsesquioxane|siloxysilicate|硅氧烷|硅油|硅酮|硅灵|矽灵"
    r"|甲硅烷氧基",
    "paraben": r"paraben|羟苯(?:甲|乙|丙|异丙|丁|异丁)酯|尼泊金|对羟基苯甲酸",
    "retinol": r"retinol|retinal|retinyl|retinoate|retinoid|视黄|(?<![a-z])a[醇醛酯]|维a[醇酸]",
    "acids": r"(?:salicylic|glycolic|mandelic|azelaic|lactobionic) acid|\b[ab]has?\b"
    r"|水杨酸(?![乙苄辛丁甲])|(?<![苹坚])果酸"
    r"|杏仁酸|扁桃酸|壬二酸|乳糖酸|甘醇酸|乙醇酸|羟基乙酸",
    "niacinamide": r"niacinamide|nicotinamide|烟酰胺",
}
# Short of naming it, these are enough to stop us from calling a product free of it.
_DOUBTFUL = {
    "alcohol": r"isopropyl alcohol|异丙醇|(?<!yl )(?<!lin )alcohol|(?<![氧苯])乙醇(?![胺酸])",
    "fragrance": r"limonene|linalool|citronellol|geraniol|essential oil|aroma|flavou?r|苧烯|柠檬烯|芳樟醇"
    r"|香茅醇|香叶醇|精油",
    "silicone": r"silane|silyl|硅烷",
    "retinol": r"vitamin a\b|维生素a",
    "acids": r"(?:lactic|malic|tartaric) acid|gluconolactone|乳酸(?![杆菌钠])|苹果酸|葡糖酸内酯",
    "niacinamide": r"vitamin b3|维生素b3",
}
_ACTIVES = {name: re.compile(_NAMED[name]) for name in ("retinol", "acids", "niacinamide")}
_DENIED = re.compile(
    r"(?:formulated|made) without.*|\b(?:without|free of|free from|contains? no|does not contain|no added"
    r"|no)\b[^.]*"
    r"|\w+[- ]free\b|(?:不含|不添加|未添加|无添加)[^\s,;。]*|[无零0](?:酒精|香精|香料|硅油?|a醇|果酸)"
)
_INCOMPLETE = re.compile(r"主要|核心|等\W*$|…|\.\.\.|\betc\b|key ingredients|详见|见包装")
_WATER = re.compile(r"\b(?:water|aqua)\b|(?:^|[,、:])水[,、]")


def read_ingredients(normalised: str) -> tuple[list[str], list[str]]:
    """What it contains, and what it is free of. Only a whole list can show that something is absent."""
    listed = _DENIED.sub("", normalised)
    contains = [name for name, pattern in _NAMED.items() if re.search(pattern, listed)]
    items = len(re.findall(r"[,、;]", listed)) + 1
    if items < (6 if _WATER.search(listed) else 12) or _INCOMPLETE.search(normalised):
        return contains, []
    # The whole text, in case a stray "no" hid part of the list.
    doubts = {name: f"{pattern}|{_DOUBTFUL.get(name, pattern)}" for name, pattern in _NAMED.items()}
    return contains, [name for name, pattern in doubts.items() if not re.search(pattern, normalised)]


def featured_in(title: str) -> list[str]:
    """The actives that a normalised title advertises."""
    if not re.search("[酸醇醛酯胺]|视黄|ret|acid|[ab]ha|amide", title):
        return []
    claimed = _DENIED.sub("", title)
    return [name for name, pattern in _ACTIVES.items() if pattern.search(claimed)]
