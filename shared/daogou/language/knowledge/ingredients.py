"""What well-known ingredients are commonly there for. The table is model-written."""

from functools import cache

from daogou.language.knowledge.lore import benefits_named, categories_named, rows_of
from daogou.language.lexicon.normalise import normalise


@cache
def _rows() -> list[dict[str, str]]:
    return rows_of("ingredients")


def at_work(ingredients: str, category: str, benefits: list[str]) -> dict[str, str]:
    """Name to use, the weightiest first. An ingredient licenses no claim, so each serves one of these."""
    listed = normalise(ingredients).replace(" ", "")
    return {
        row["名称"]: row["常用来"]
        for row in _rows()
        if any(name in listed for name in row["成分表里写作"].split())
        and (not row["品类"] or category in categories_named(row["品类"]))
        and (not row["功效"] or not set(benefits).isdisjoint(benefits_named(row["功效"])))
    }
