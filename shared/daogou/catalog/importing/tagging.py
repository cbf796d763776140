"""Fills what the merchant left unsaid from her titles, ingredient lists, shade names and swatches."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from daogou.catalog.colour import lip_family, skin_tone
from daogou.catalog.importing import categories
from daogou.catalog.importing.attributes import CHOICES, is_denied, suits_any_skin, values_in
from daogou.catalog.importing.ingredients import featured_in, read_ingredients
from daogou.catalog.products import Product, Sku
from daogou.lexicon.normalise import normalise
from daogou.lexicon.scanner import Lexicon, Mention
from daogou.lexicon.vocabulary import BASE_MAKEUP, CATEGORIES, GROUPS

TAGGED_FROM = ("name", "category", "ingredients")
"""The fields whose change calls for tagging again."""
SIZE = re.compile(
    r"(?<![\d.])\d{1,4}(?:\.\d{1,3})? ?(?:ml|毫升|g|克|kg|fl\.? ?oz|oz"
    r"|片)(?![a-z])(?: ?[*x×] ?\d{1,2}(?!\d))?",
    re.I,
)

_SHADE_CODE = re.compile(
    r"(?<![a-z\d.])(?:#([a-z]{0,2}\d{1,4}[a-z]?)(?![\d.]|g|ml)|([a-z]{0,2}\d{1,4}[a-z]?)#)"
)
# 1W1, 240N. MAC's NC and NW mean the opposite of what they spell, and are left to the swatch.
_UNDERTONE_CODE = re.compile(r"(?<![a-z\d])\d{1,3}([wcn])\d?(?![a-z\d])")
_TONE_WORDS = re.compile(r"\b(fair|light|medium|deep|warm|cool|neutral|olive)\b")
_OPPOSITES = {"contains": "free_of", "free_of": "contains", "skin_types": "unsuited_skin_types"}
_UNKNOWN: tuple[object, ...] = ("", [], None)
_PLAIN = Lexicon()


@dataclass(frozen=True, slots=True)
class Hints:
    """What a file says of a product without stating an attribute."""

    brand: str = ""
    """The brand whose own shop lists it."""
    categories: tuple[str, ...] = ()
    """A category cell that could mean any of these."""
    tags: str = ""


def tag_product(product: Product, lexicon: Lexicon, hints: Hints, unsure: Collection[str] = ()) -> None:
    """`unsure` fields were exported as inferred, and stay so if we would guess the same."""
    whole = normalise(product.name)
    title = categories.without_gifts(whole)
    mentions = lexicon.scan(title)
    _fill(product, {"category": _category(whole, title, mentions, lexicon, hints)}, unsure)
    guesses: dict[str, Any] = {
        "brand": hints.brand or next((m.value for m in mentions if m.slot == "brands"), ""),
        "subtype": categories.subtype_of(product.category, title, mentions),
        "size": _only_size(title) if len(product.skus) == 1 else "",
    }
    if not guesses["brand"]:
        del guesses["brand"]
    if hints.tags:
        title = f"{title} , {categories.without_gifts(normalise(hints.tags))}"
        mentions = lexicon.scan(title)
    guesses |= _qualities(product.category, title, mentions)
    contains, free_of = read_ingredients(normalise(product.ingredients))
    guesses["contains"] = list(dict.fromkeys(contains + featured_in(title)))
    claimed = [m.value for m in mentions if m.slot == "avoid"]
    guesses["free_of"] = [
        name for name in dict.fromkeys(free_of + claimed) if name not in guesses["contains"]
    ]
    for name, opposite in _OPPOSITES.items():
        if opposite not in product.inferred:
            guesses[name] = [value for value in guesses[name] if value not in getattr(product, opposite)]
    _fill(product, guesses, unsure)


def tag_sku(sku: Sku, product: Product, unsure: Collection[str] = ()) -> None:
    category = product.category
    shade, said = "", ""
    if category in GROUPS["makeup"] and sku.name:
        shade = _without_size(sku.name)
    elif category == "lip" and len(product.skus) == 1:
        shade, said = _shade_in_title(product.name)
    _fill(sku, {"shade": shade}, unsure)
    depth, undertone, lip_color = _tones(category, said or sku.shade, sku.color)
    _fill(sku, {"depth": depth, "undertone": undertone, "lip_color": lip_color}, unsure)


def _fill(item: Product | Sku, guesses: dict[str, Any], unsure: Collection[str]) -> None:
    for name, guess in guesses.items():
        value = getattr(item, name)
        known = guess not in _UNKNOWN
        if name in item.inferred:
            setattr(item, name, guess)
            if not known:
                item.inferred.remove(name)
        elif (
            known and name not in item.cleared and (value in _UNKNOWN or (name in unsure and value == guess))
        ):
            setattr(item, name, guess)
            item.inferred.append(name)


def _category(whole: str, title: str, mentions: list[Mention], lexicon: Lexicon, hints: Hints) -> str:
    if categories.is_not_for_sale(whole):
        return "not_for_sale"
    category = categories.category_of(title, mentions)[0]
    if not category and title != whole:
        category = categories.category_of(whole, lexicon.scan(whole))[0]
    return category or next(iter(hints.categories), "")


def _qualities(category: str, title: str, mentions: list[Mention]) -> dict[str, Any]:
    if category and category not in CATEGORIES:
        mentions = [m for m in mentions if category == "other" and m.slot in ("benefits", "men", "gift")]
    denied = [m for m in mentions if is_denied(title, m)]
    said = [m for m in mentions if m not in denied]
    makeup = category in GROUPS["makeup"]
    unsuited = values_in("skin_types", denied)
    suited = list(CHOICES["skin_types"]) if suits_any_skin(title) else values_in("skin_types", said)
    for_her_too = re.search(r"女(?![友朋])|women|unisex", title)
    sensitive = [m not in denied for m in mentions if m.slot == "sensitive"]
    return {
        "skin_types": [value for value in suited if value not in unsuited],
        "unsuited_skin_types": unsuited,
        "sensitive": all(sensitive) if sensitive else None,
        "finish": _only(values_in("finish", said)) if makeup else "",
        "coverage": _only(values_in("coverage", said)) if category in BASE_MAKEUP else "",
        "texture": "" if makeup else _only(values_in("texture", said)),
        "benefits": [
            value for value in values_in("benefits", said) if (value, category) != ("spf", "sunscreen")
        ],
        "traits": [value for value in values_in("traits", said) if not (value == "men" and for_her_too)],
    }


def _only(values: list[str]) -> str:
    """A title that says both 哑光 and 水光 is listing the range, not describing this product."""
    return values[0] if len(values) == 1 else ""


def _only_size(title: str) -> str:
    return _only(list({size.replace(" ", "") for size in SIZE.findall(title)}))


@lru_cache(maxsize=4096)
def _without_size(option: str) -> str:
    rest = " ".join(SIZE.sub(" ", option).split()).strip("/,-+()（） ")
    return "" if re.fullmatch(r"正装|替换装|小样|中样|单支|套装|礼盒装?|标准装?", rest) else rest


def _shade_in_title(name: str) -> tuple[str, str]:
    """A marketplace lists each shade as a product, and names it last: … 方管13#正橘色."""
    title = categories.without_gifts(normalise(name)).strip()
    last = title.rpartition(" ")[2]
    for text in (last, title):
        if codes := {first or second for first, second in _SHADE_CODE.findall(text)}:
            break
    names_colour = any(mention.slot == "lip_color" for mention in _PLAIN.scan(last))
    return _only(list(codes)).upper(), last if names_colour else title


@lru_cache(maxsize=4096)
def _tones(category: str, shade: str, color: str) -> tuple[str, str, str]:
    if category != "lip" and category not in BASE_MAKEUP:
        return "", "", ""
    text = normalise(shade)
    mentions = _PLAIN.scan(text)
    if category == "lip":
        return "", "", _only(values_in("lip_color", mentions)) or (color and lip_family(color))
    words = _TONE_WORDS.findall(text)
    if code := _UNDERTONE_CODE.search(text):
        words.append({"w": "warm", "c": "cool", "n": "neutral"}[code[1]])
    # A primer's or a setting powder's tint corrects the skin's colour, and does not match it.
    swatch = skin_tone(color) if color and category != "primer" else ("", "")
    depth, undertone = (
        _only(values_in(name, mentions) or [word for word in words if word in CHOICES[name]]) or seen
        for name, seen in zip(("depth", "undertone"), swatch, strict=True)
    )
    return depth, undertone, ""
