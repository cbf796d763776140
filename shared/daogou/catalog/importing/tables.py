"""A file's bytes as rows of text, whatever its format."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from daogou.catalog.importing.limits import HEADER_WITHIN_ROWS, MAX_ROWS, TooManyRows
from daogou.catalog.importing.nested import json_rows
from daogou.errors import InvalidInput, TooLarge

MAX_FILE_BYTES = 50 * 2**20
MAX_UNZIPPED_BYTES = 300 * 2**20
# calamine holds a sheet as one dense rectangle, so a stray cell far away costs as much as a full sheet.
MAX_SHEET_CELLS = 12_000_000

Row = tuple[int, list[str]]
"""The number that the merchant's spreadsheet shows for the row, and its cells."""

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNREADABLE = (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError)
_ENCODINGS = ["utf_8", "gb18030", "utf_16", "utf_16_le"]
# How exports, ours included, stop a spreadsheet from computing a cell or dropping its zeros.
_GUARDED = re.compile(r"""'([=+\-@'].*)|="(.*)\"""", re.DOTALL)
_WIDE_CELL = re.compile(rb'<c r="([A-Z]{2,3})\d+"[^>/]*>')
_CELL_ROW = re.compile(rb'<c r="[A-Z]+(\d{1,9})"')

csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(slots=True)
class Table:
    sheet: str
    rows: Iterator[Row]
    """Stripped, with empty rows left out."""


def check_size(size_bytes: int) -> None:
    if size_bytes > MAX_FILE_BYTES:
        raise TooLarge(f"文件超过 {MAX_FILE_BYTES >> 20} MB，请删去用不到的列，或分成几个文件导入。")


def read_tables(data: bytes, sheet: str = "") -> Iterator[Table]:
    """The visible sheets of a workbook, or the one table of a text file. The file's name plays no part."""
    check_size(len(data))
    if data.startswith((_ZIP, _OLE)):
        yield from _sheets(data, sheet)
        return
    text = _decoded(data)
    opening = text[:200].lstrip()
    if opening.startswith("<"):
        raise InvalidInput("这个文件其实是网页或 XML。请用 Excel 或 WPS 打开，另存为 xlsx 再导入。")
    is_json = re.match(r"\{|\[\s*[\[\]{]", opening)
    rows = json_rows(text, _json_text) if is_json else _delimited(text)
    yield Table("", _filled(rows))


def cell_text(value: Any) -> str:
    if type(value) is str:
        return value.strip()
    # Past 15 digits a spreadsheet has already rounded the number; its exponent form then shows that.
    if type(value) is float and value.is_integer():
        return str(int(value)) if abs(value) < 1e15 else f"{value:E}"
    return "" if value is None else str(value)


def _json_text(value: Any) -> str:
    # An escape may name half a character, which nothing can store.
    return cell_text(value).encode(errors="ignore").decode()


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    return (row for row in rows if any(row[1]))


def _decoded(data: bytes) -> str:
    best = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    if best is None or "\0" in (text := str(best)):
        raise InvalidInput(
            "读不出这个文件：它不是工作簿，也不是 UTF-8、GBK 或 UTF-16 的文本。请另存为 xlsx。"
        )
    return text.lstrip("\ufeff").rstrip("\x1a")


def _delimited(text: str) -> Iterator[Row]:
    delimiter = max(",\t;|，", key=lambda candidate: _regularity(text[:200_000], candidate))
    most = MAX_ROWS + HEADER_WITHIN_ROWS
    # Splitting is far quicker than reading the cells, so an over-long file is refused before that begins.
    if text.count("\n") > most and any(islice(filter(None, map(any, _records(text, delimiter))), most, None)):
        raise TooManyRows
    guarded = "'" in text or '="' in text
    number = 0
    try:
        for number, raw in enumerate(_records(text, delimiter, strict=True), 1):
            cells = list(map(str.strip, raw))
            yield number, [_unguarded(c) if c[:1] in "'=" else c for c in cells] if guarded else cells
    except csv.Error:
        raise InvalidInput(f"第{number + 1}行的英文引号没有成对，分不清各列。请改正后再导入。") from None


def _records(text: str, delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    # StringIO would hold four bytes a character.
    lines = map(re.Match.group, re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _unguarded(cell: str) -> str:
    match = _GUARDED.fullmatch(cell)
    return match[1] or match[2] if match else cell


def _regularity(sample: str, delimiter: str) -> tuple[int, int]:
    """How many of the first rows this delimiter splits into the same number of cells, and that number."""
    widths = Counter(len(row) for row in islice(_records(sample, delimiter), 60) if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _sheets(data: bytes, wanted: str) -> Iterator[Table]:
    try:
        if data.startswith(_ZIP):
            _check_archive(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if wanted and wanted not in book.sheet_names:
            raise InvalidInput(f"没有叫“{wanted}”的工作表，只有：{'、'.join(book.sheet_names)}")
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        for name in [wanted] if wanted else visible:
            yield Table(name, _filled(_sheet_rows(book.get_sheet_by_name(name))))
    except BaseException as error:
        # calamine panics on a truncated xls, and a panic is no `Exception`.
        if not isinstance(error, _UNREADABLE) and type(error).__name__ != "PanicException":
            raise
        raise InvalidInput("打不开这个工作簿：它可能不完整、设了密码，或者不是 Excel 文件。") from error


def _check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise TooLarge(f"工作簿解压后超过 {MAX_UNZIPPED_BYTES >> 20} MB，请另存为 csv 再导入。")
        for name in archive.namelist():
            if "worksheets/" in name and name.endswith(".xml"):
                _check_extent(archive, name)


def _check_extent(archive: zipfile.ZipFile, name: str) -> None:
    """Measure by the cells that hold something: the dimensions that a workbook states may be wrong."""
    width, height = 26, 0
    with archive.open(name) as member:
        while xml := member.read(2**22):
            for letters in set(_WIDE_CELL.findall(xml)):
                width = max(width, sum((code - 64) * 26**i for i, code in enumerate(reversed(letters))))
            last_filled = xml.rfind(b'<c r="', 0, max(xml.rfind(b"</c>"), 0))
            if last_filled >= 0 and (cell := _CELL_ROW.match(xml, last_filled)):
                height = max(height, int(cell[1]))
    if width * height > MAX_SHEET_CELLS:
        raise TooLarge(f"工作表的内容一直到第{height}行、第{width}列，太大了。请删去远处多余的单元格。")


def _sheet_rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    # iter_rows starts at the sheet's first row, but at the first column in use.
    margin = [""] * sheet.start[1]
    merges: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        merges.setdefault(top, []).append((left, bottom))
    spanning: dict[int, tuple[int, str]] = {}
    for index, values in enumerate(sheet.iter_rows()):
        cells = margin + [cell_text(value) for value in values]
        if any(cells):
            for column, (bottom, text) in spanning.items():
                if index <= bottom:
                    cells[column] = text
        for column, bottom in merges.get(index, ()):
            if column < len(cells):
                spanning[column] = bottom, cells[column]
        yield index + 1, cells
