"""CSV that a spreadsheet opens as it was written."""

import csv
import io
from collections.abc import Iterable
from typing import Any


def to_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    # Without the mark, Excel reads it in the system's encoding.
    return text.getvalue().encode("utf-8-sig")


def _guarded(value: Any) -> Any:
    """A spreadsheet would compute such a cell; import takes the apostrophe off again."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "'")) else value
