"""Fills what the merchant left unsaid from her titles, ingredient lists, shade names and swatches."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from daogou.catalog.colour import lip_family, skin_tone
from daogou.catalog.products import Product, Sku
from daogou.catalog.tags import categories
from daogou.catalog.tags.attributes import CHOICES, is_denied, may_deny, suits_any_skin, values_in
from daogou.catalog.tags.ingredients import featured_in, read_ingredients
from daogou.language.lexicon.normalise import normalise
from daogou.language.lexicon.scanner import Lexicon, Mention
from daogou.language.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, GROUPS

TAGGED_FROM = ("name", "category", "ingredients")
"""The fields whose change calls for tagging again."""
SIZE = re.compile(
    r"\d(?<![\d.]\d)\d{0,3}(?:\.\d{1,3})? ?(?:ml|毫升|g|克|kg|fl\.? ?oz|oz"
    r"|片)(?![a-z])(?: ?[*x×] ?\d{1,2}(?!\d))?",
    re.I,
)

_SHADE_CODE = re.compile(
    r"(?<![a-z\d.])(?:#([a-z]{0,2}\d{1,4}[a-z]?)(?![\d.]|g|ml)|([a-z]{0,2}\d{1,4}[a-z]?)#)"
)
# 1W1, 240N. MAC's NC and NW mean the opposite of what they spell, and are left to the swatch.
_UNDERTONE_CODE = re.compile(r"(?<![a-z\d])\d{1,3}([wcn])\d?(?![a-z\d])")
_TONE_WORDS = re.compile(r"\b(fair|light|medium|deep|warm|cool|neutral|olive)\b")
_SKIN_LIST = re.compile(r"\b(?:(?:dry|oily|combo|combination|normal)(?:,? (?:to |and |or )?|/)){1,4}skin")
_COMPARED = re.compile("平替|媲美|堪比|替代|同色")
# A word whose last character begins the next: 精萃油 肌肤 names no skin type, and 祛 痘印 treats no acne.
_CUT = r"(?:性(?:价比|能|感|格)|肌(?:底|活|理)|肤(?:感|色))"
_MISREAD = {
    "oily": re.compile(rf"油{_CUT}|(?<=[\u4e00-\u9fff])(?<![合宜对于偏多出易大中的和及皮])油[肌皮]肤"),
    "dry": re.compile(rf"干{_CUT}|(?<=[拔速快冻吸擦风易不])干"),
    "acne": re.compile(r"[祛去除消淡抗净]痘[印疤坑痕斑]|acne[ -](?:scar|mark)|(?<=post[ -])acne"),
}
_SPF = re.compile(r"spf ?\d")
_SCREENS_SUN = re.compile(r"防晒(?<![不非无]防晒)(?![霜乳喷])")
_FOR_HER_TOO = re.compile(r"女(?![友朋])|women|unisex")
_OPPOSITES = {"contains": "free_of", "free_of": "contains", "skin_types": "unsuited_skin_types"}
_UNKNOWN: tuple[object, ...] = ("", [], None)
_TONED = {"lip": ("lip_color",), **dict.fromkeys(BASE_MAKEUP, ("depth", "undertone"))}
_NO_TONES = {"depth": "", "undertone": "", "lip_color": ""}
_PLAIN = Lexicon()


@dataclass(slots=True)
class Hints:
    """What a file says of a product without stating an attribute."""

    brand: str = ""
    """The brand whose own shop lists it."""
    categories: tuple[str, ...] = ()
    """A category cell that could mean any of these."""
    tags: str = ""


def tag_product(product: Product, lexicon: Lexicon, hints: Hints, unsure: Collection[str] = ()) -> None:
    """`unsure` fields were exported as inferred, and stay so if we would guess the same."""
    whole, title = _titles(product.name)
    mentions = lexicon.scan(title)
    words = categories.naming_words(title, mentions)
    category = categories.category_of(title, mentions, words)
    if not category and title != whole:
        thrown_in = lexicon.scan(whole)
        category = categories.category_of(whole, thrown_in, categories.naming_words(whole, thrown_in))
    if categories.is_not_for_sale(whole):
        category = "not_for_sale"
    _fill(product, {"category": category or next(iter(hints.categories), "")}, unsure)
    brand = hints.brand or _brand_in(title, mentions)
    guesses: dict[str, Any] = {
        **({"brand": brand} if brand else {}),
        "subtype": categories.subtype_of(product.category, title, words),
        "size": "" if any(sku.size for sku in product.skus) else _only_size(title),
    }
    if hints.tags:
        title = f"{title} , {categories.without_gifts(normalise(hints.tags))}"
        mentions = lexicon.scan(title)
    guesses |= _qualities(product.category, title, mentions)
    contains, free_of = read_ingredients(normalise(product.ingredients)) if product.ingredients else ([], [])
    contains += [name for name in featured_in(title) if name not in contains]
    free_of += [m.value for m in mentions if m.slot == "avoid"]
    guesses["contains"] = contains
    guesses["free_of"] = free_of and [name for name in dict.fromkeys(free_of) if name not in contains]
    for name, opposite in _OPPOSITES.items():
        if guesses[name] and opposite not in product.inferred:
            guesses[name] = [value for value in guesses[name] if value not in getattr(product, opposite)]
    _fill(product, guesses, unsure)


def tag_sku(sku: Sku, product: Product, unsure: Collection[str] = ()) -> None:
    category = product.category
    shade, said = "", ""
    if category in GROUPS["makeup"] and sku.name:
        shade = _without_size(sku.name)
    elif category == "lip" and len(product.skus) == 1:
        shade, said = _shade_in_title(product.name)
    if shade != sku.shade or unsure:
        _fill(sku, {"shade": shade}, unsure)
    tones = _named_tones(category, said or sku.shade) if category in _TONED else {}
    if sku.color:
        tones = _swatch_tones(category, sku.color) | tones
    if tones or sku.inferred:
        _fill(sku, _NO_TONES | tones if sku.inferred else tones, unsure)


@lru_cache(maxsize=1)
def _titles(name: str) -> tuple[str, str]:
    """Normalised, with and without its gifts. Tagging the product asks, and then tagging its only SKU."""
    whole = normalise(name)
    return whole, categories.without_gifts(whole)


def _fill(item: Product | Sku, guesses: Mapping[str, object], unsure: Collection[str]) -> None:
    inferred = item.inferred
    for name, guess in guesses.items():
        if name in inferred:
            setattr(item, name, guess)
            if not guess and guess is not False:
                inferred.remove(name)
        elif (guess or guess is False) and name not in item.cleared:
            value = getattr(item, name)
            if value in _UNKNOWN or (name in unsure and value == guess):
                setattr(item, name, guess)
                inferred.append(name)


def _brand_in(title: str, mentions: list[Mention]) -> str:
    """The first brand that is not just compared with. In English, Elixir is a brand only if it leads."""
    for slot, brand, start, end in mentions:
        if slot == "brands" and not _COMPARED.search(title, max(start - 2, 0), end + 2):
            return "" if start and not categories.CHINESE.search(title) else brand
    return ""


def _qualities(category: str, title: str, mentions: list[Mention]) -> dict[str, object]:
    if category and category not in CATEGORIES:
        mentions = [m for m in mentions if category == "other" and m.slot in ("benefits", "men", "gift")]
    said: dict[str, list[str]] = {}
    denied: dict[str, list[str]] = {}
    denies = may_deny(title)
    for mention in mentions:
        if (misread := _MISREAD.get(mention.value)) and misread.match(title, mention.start):
            continue
        values = (denied if denies and is_denied(title, mention) else said).setdefault(mention.slot, [])
        if mention.value not in values:
            values.append(mention.value)
    makeup = category in GROUPS["makeup"]
    suited = list(CHOICES["skin_types"]) if suits_any_skin(title) else said.get("skin_type", [])
    if " skin" in title and not denied:
        listed = " ".join(_SKIN_LIST.findall(title)).replace("combo", "combination")
        suited += [value for value in CHOICES["skin_types"] if value in listed and value not in suited]
    if "men" in said and _FOR_HER_TOO.search(title):
        del said["men"]
    unsuited, benefits = denied.get("skin_type", []), said.get("benefits", [])
    screens_sun = _SPF.search(title) or (category in BASE_MAKEUP and _SCREENS_SUN.search(title))
    if screens_sun and "spf" not in benefits:
        benefits.append("spf")
    sizes = said.get("size", ())
    return {
        "skin_types": [value for value in suited if value not in unsuited] if unsuited else suited,
        "unsuited_skin_types": unsuited,
        "sensitive": False if "sensitive" in denied else "sensitive" in said or None,
        "finish": _only(said.get("finish")) if makeup else "",
        "coverage": _only(said.get("coverage")) if category in BASE_MAKEUP else "",
        "texture": "" if makeup else _only(said.get("texture")),
        "benefits": benefits,
        "traits": [trait for trait in CHOICES["traits"] if trait in said or trait in sizes],
    }


def _only(values: list[str] | None) -> str:
    """A title that says both 哑光 and 水光 is listing the range, not describing this product."""
    return values[0] if values and len(values) == 1 else ""


def _only_size(title: str) -> str:
    return _only(list({size.replace(" ", "") for size in SIZE.findall(title)}))


@lru_cache(maxsize=4096)
def _without_size(option: str) -> str:
    rest = " ".join(SIZE.sub(" ", option).split()).strip("/,-+()（） ")
    return "" if re.fullmatch(r"正装|替换装|小样|中样|单支|套装|礼盒装?|标准装?", rest) else rest


def _shade_in_title(name: str) -> tuple[str, str]:
    """A marketplace lists each shade as a product, and names it last: … 方管13#正橘色."""
    title = _titles(name)[1].strip()
    last = title.rpartition(" ")[2]
    codes: set[str] = set()
    for text in (last, title) if "#" in title else ():
        if codes := {first or second for first, second in _SHADE_CODE.findall(text)}:
            break
    names_colour = last != title and any(mention.slot == "lip_color" for mention in _PLAIN.scan(last))
    return _only(list(codes)).upper(), last if names_colour else title


@lru_cache(maxsize=4096)
def _named_tones(category: str, shade: str) -> dict[str, str]:
    text = normalise(shade)
    mentions = _PLAIN.scan(text)
    words = _TONE_WORDS.findall(text)
    if code := _UNDERTONE_CODE.search(text):
        words.append({"w": "warm", "c": "cool", "n": "neutral"}[code[1]])
    tones = {
        name: _only(values_in(name, mentions) or [w for w in words if w in CHOICES[name]])
        for name in _TONED[category]
    }
    return {name: tone for name, tone in tones.items() if tone}


def _swatch_tones(category: str, color: str) -> dict[str, str]:
    if category == "lip":
        # Rounded by about what the eye can just tell, so that a large catalog's swatches share their answers.
        return {"lip_color": lip_family(f"#{int(color[1:], 16) & 0xF8F8F8 | 0x040404:06x}")}
    # A primer's tint corrects the skin's colour, and does not match it.
    if category in BASE_MAKEUP and category != "primer":
        depth, undertone = skin_tone(color)
        return {"depth": depth, "undertone": undertone}
    return {}
