"""Money is whole fen inside and yuan at the edges."""


def to_fen(yuan: float) -> int:
    return round(yuan * 100)


def to_yuan(fen: int) -> float:
    return fen / 100


def yuan_text(fen: int) -> str:
    """299, 43.9 or 0.05: no trailing zeros."""
    return f"{fen / 100:.2f}".rstrip("0").rstrip(".")
