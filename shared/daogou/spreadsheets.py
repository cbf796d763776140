"""Files that a spreadsheet opens as they were written."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any


@dataclass(frozen=True, slots=True)
class Sheet:
    name: str
    rows: Iterable[Sequence[Any]]
    """The header first, with no name twice."""
    widths: Sequence[int]
    """Of each column, in characters."""
    typed_as_text: Sequence[str] = ()
    """Columns left for her to fill in, where a long number must keep its digits."""
    frozen_columns: int = 1


def to_xlsx(*sheets: Sheet) -> bytes:
    """Text stays text: it is never made a formula or a link."""
    from rustpy_xlsxwriter import Format, write_worksheets

    file, as_text = io.BytesIO(), Format().set_num_format("@")
    write_worksheets(
        [(sheet.name, _records(sheet)) for sheet in sheets],
        file,
        freeze_panes={sheet.name: {"row": 1, "col": sheet.frozen_columns} for sheet in sheets},
        column_widths={sheet.name: list(sheet.widths) for sheet in sheets},
        column_formats={sheet.name: dict.fromkeys(sheet.typed_as_text, as_text) for sheet in sheets},
    )
    return file.getvalue()


def _records(sheet: Sheet) -> Iterator[dict[str, Any]]:
    """The first record's keys make the header, so a sheet with no rows has a blank one."""
    rows = iter(sheet.rows)
    header = next(rows)
    for row in chain([next(rows, [""] * len(header))], rows):
        yield dict(zip(header, row, strict=True))


def to_csv(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_guarded, row) for row in rows)
    # Without the mark, Excel reads it in the system's encoding.
    return text.getvalue().encode("utf-8-sig")


def _guarded(value: Any) -> Any:
    """A spreadsheet would compute such a cell; import takes the apostrophe off again."""
    return f"'{value}" if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "'")) else value
