import re
from collections import Counter

import pytest

from daogou.demo.shop import demo_content, demo_products, demo_reference_shades
from daogou.language.knowledge.tips import tip_for, tip_on, tips
from daogou.language.lexicon.vocabulary import CATEGORIES, FAQ_TOPICS, OTHER_CATEGORIES, SLOTS, SUBTYPES

PRODUCTS = demo_products()
SKUS = [sku for product in PRODUCTS for sku in product.skus]
BUYABLE = [product for product in PRODUCTS if any(sku.quantity != 0 for sku in product.skus)]


def luma(color):
    red, green, blue = bytes.fromhex(color[1:])
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def test_attributes_come_from_the_vocabulary():
    for product in PRODUCTS:
        assert product.category in CATEGORIES | OTHER_CATEGORIES
        assert product.subtype in SUBTYPES.get(product.category, [""])
        assert set(product.traits) <= {"men", "gift", "domestic", "pregnancy", "travel", "large"}
        stated = {
            "skin_type": product.skin_types + product.unsuited_skin_types,
            "benefits": product.benefits,
            "avoid": product.contains + product.free_of,
            **{slot: [getattr(product, slot)] for slot in ("finish", "coverage", "texture")},
            **{s: [getattr(sku, s) for sku in product.skus] for s in ("depth", "undertone", "lip_color")},
        }
        for slot, values in stated.items():
            assert set(values) <= {"", *SLOTS[slot].values}, product.name


def test_ids_and_copy_are_unique():
    for field in ("id", "name", "description", "usage", "review_summary"):
        assert len({getattr(product, field) for product in PRODUCTS}) == len(PRODUCTS), field


def test_every_category_and_subtype_offers_a_choice():
    categories = Counter(product.category for product in BUYABLE)
    subtypes = Counter(product.subtype for product in BUYABLE)
    assert [name for name in CATEGORIES if categories[name] < 6] == []
    assert [name for name in SLOTS["subtype"].values if subtypes[name] < 2] == []


@pytest.mark.parametrize("category", [name for name in CATEGORIES if name != "perfume"])
def test_every_skin_has_three_products_in_a_category(category):
    products = [product for product in BUYABLE if product.category == category]
    for skin_type in SLOTS["skin_type"].values:
        assert sum(skin_type in product.skin_types for product in products) >= 3, skin_type
    assert sum(product.sensitive is True for product in products) >= 3


def test_oily_skin_finds_five_warm_foundations_around_300_yuan():
    found = [
        product
        for product in PRODUCTS
        if product.category == "foundation" and "oily" in product.skin_types
        if any(s.undertone == "warm" and s.quantity and 24000 <= s.price_fen <= 36000 for s in product.skus)
    ]
    assert len(found) >= 5


def test_stock_is_counted_sold_out_or_untracked():
    assert {0, None} < {sku.quantity for sku in SKUS}


def test_deeper_shades_have_darker_swatches():
    depths = list(SLOTS["depth"].values)
    for product in PRODUCTS:
        lightest_first = sorted((sku for sku in product.skus if sku.depth), key=lambda sku: -luma(sku.color))
        ranks = [depths.index(sku.depth) for sku in lightest_first]
        assert ranks == sorted(ranks), product.name


def test_every_shade_has_a_swatch():
    for shade in [*(sku for sku in SKUS if sku.shade), *demo_reference_shades()]:
        assert re.fullmatch("#[0-9a-f]{6}", shade.color), shade


@pytest.mark.parametrize(
    ("value", "pattern"),
    [
        ("alcohol", "(^|、)乙醇"),
        ("fragrance", "香精"),
        ("silicone", "硅氧烷|硅烷"),
        ("paraben", "羟苯.酯"),
        ("retinol", "视黄"),
        ("acids", "水杨酸|乳酸|羟基乙酸"),
        ("niacinamide", "烟酰胺"),
    ],
)
def test_contains_and_free_of_follow_the_ingredient_list(value, pattern):
    for product in PRODUCTS:
        listed = bool(re.search(pattern, product.ingredients))
        assert (value in product.contains) == listed, product.name
        assert (value in product.free_of) == (bool(product.ingredients) and not listed), product.name


def test_nothing_for_pregnancy_has_retinol_acids_or_unknown_ingredients():
    for product in PRODUCTS:
        if "pregnancy" in product.traits:
            assert {"retinol", "acids"} <= set(product.free_of), product.name


def test_copy_makes_no_medical_or_absolute_claim():
    copy = repr([PRODUCTS, demo_content(), [tip.answer for tip in tips()]])
    assert (
        re.findall("最|第一|顶级|100%|治疗|消炎|抗炎|杀菌|祛疤|根治|药妆|医美|副作用|美白|祛斑", copy) == []
    )


def test_aliases_name_demo_products():
    assert all(any(p.name.startswith(name) for p in PRODUCTS) for name in demo_content().aliases.values())


def test_some_topics_are_left_to_a_person():
    left = {"membership", "packaging", "freight_insurance", "cashback", "price_protection", "restock"}
    assert set(FAQ_TOPICS) - {faq.topic for faq in demo_content().faqs} == left


def test_tips_are_short():
    assert [tip.question for tip in tips() if len(tip.answer) >= 90] == []


def test_each_tip_is_found_by_its_own_question():
    def found(tip):
        kind = "".join(tip.kinds[:1])
        if tip.subjects is None:
            return tip_for(tip.question, kind)
        return tip_on(tip.question, kind, tip.conditions[:1])

    assert [tip.question for tip in tips() if found(tip) is not tip] == []
