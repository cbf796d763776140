"""A peer's one tool. It searches three products in memory and saves nothing, which is less than we do."""

_PRODUCTS = (("柔雾粉底液", "oily", 299), ("水光粉底液", "dry", 269), ("持妆粉底液", "oily", 420))


def search_foundation(skin_type: str, price_max: float) -> str:
    """Finds foundations.

    Args:
        skin_type: oily or dry.
        price_max: in yuan.
    """
    return "推荐：" + "、".join(
        name for name, skin, yuan in _PRODUCTS if skin == skin_type and yuan <= price_max
    )
