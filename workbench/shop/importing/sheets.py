"""A CSV file or a workbook as rows under a header. The header is the first row that has the columns we need."""

import csv
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from workbench.shop.importing.options import OPTIONAL, REQUIRED, Options
from workbench.terminal import BadInput

Cell = str | Decimal | ValueError  # A workbook's number has no locale, and some cells are no use at all.
Row = tuple[int, Sequence[Cell]]

HEADER_WITHIN_ROWS = 50
MAX_UNPACKED_BYTES = 256 * 2**20


@dataclass
class Sheet:
    header: Sequence[Cell]
    columns: dict[str, int]  # Where each field is.
    rows: Iterator[Row]

    def ignored(self) -> list[str]:
        return [str(name) for at, name in enumerate(self.header) if name and at not in self.columns.values()]


def open_sheet(path: Path, options: Options) -> Sheet:
    named = options.named_columns()
    wanted = {field: field for field in REQUIRED + OPTIONAL} | named
    needed = {_plain(wanted[field]): wanted[field] for field in (*REQUIRED, *named)}
    workbook = path.suffix.lower() in (".xlsx", ".xlsm")
    readings = _sheets(path, options) if workbook else {d: partial(_csv, path, options.encoding, d) for d in ",;\t|"}

    def fit(row: Row) -> tuple[int, int]:
        return len(needed.keys() & set(map(_plain, row[1]))), sum(map(bool, row[1]))

    best = {name: max(_top(read), key=fit, default=(0, ())) for name, read in readings.items()}
    fitting = [name for name, row in best.items() if fit(row)[0] == len(needed)]
    if not fitting:
        raise _no_header(path, needed, max(best.values(), key=fit, default=(0, ()))[1])
    if workbook and len(fitting) > 1:
        raise BadInput(f"{path} has orders on several sheets ({', '.join(fitting)}); choose one with --sheet")
    number, header = next(row for row in _top(readings[fitting[0]]) if fit(row)[0] == len(needed))
    plain = list(map(_plain, header))
    if twice := [name for name in wanted.values() if plain.count(_plain(name)) > 1]:
        raise BadInput(f"{path} has more than one column called {twice[0]}; rename the others")
    columns = {field: plain.index(_plain(name)) for field, name in wanted.items() if _plain(name) in plain}
    rows = (row for row in readings[fitting[0]]() if row[0] > number and any(cell != "" for cell in row[1]))
    return Sheet(header, columns, (row for row in rows if row[1] != header))  # Pasted exports repeat the header.


def _plain(name: Cell) -> str:
    """`Unit Price`, `unit_price` and `UNITPRICE` are one name."""
    return re.sub(r"[\s_\ufeff-]", "", unicodedata.normalize("NFKC", str(name)).casefold())


def _top(read: Callable[..., Iterator[Row]]) -> Iterator[Row]:
    return islice(read(strict=False), HEADER_WITHIN_ROWS)


def _no_header(path: Path, needed: dict[str, str], likeliest: Sequence[Cell]) -> BadInput:
    if not (found := [str(cell)[:40] for cell in likeliest if cell]):
        return BadInput(f"{path} is empty")
    absent = [name for plain, name in needed.items() if plain not in map(_plain, likeliest)]
    return BadInput(
        f"{path} has no column {', '.join(absent)}. Columns found: {', '.join(found[:50])}. "
        "Name yours with --columns order=…,sku=…,quantity=…,price=…; if those look garbled, pass --encoding"
    )


def _csv(path: Path, encoding: str, delimiter: str, strict: bool = True) -> Iterator[Row]:
    """A row's number is that of the line it starts on."""
    with path.open(encoding=encoding, newline="") as file:
        reader, number = csv.reader(file, delimiter=delimiter, skipinitialspace=True, strict=strict), 1
        try:
            for cells in reader:
                yield number, [cell.strip() for cell in cells]
                number = reader.line_num + 1
        except csv.Error as error:
            if strict:
                raise BadInput(f"{path}, row {number}: {error}; look for an unmatched quote") from None


def _sheets(path: Path, options: Options) -> dict[str, Callable[..., Iterator[Row]]]:
    import openpyxl

    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise BadInput(f"{path} unpacks to over {MAX_UNPACKED_BYTES >> 20} MiB; save it as CSV")
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise BadInput(f"{path} is not a readable .xlsx workbook: {error}") from None
    sheets = {sheet.title: sheet for sheet in book.worksheets if options.sheet in (None, sheet.title)}
    if not sheets:
        raise BadInput(f"{path} has no sheet {options.sheet}; it has {', '.join(book.sheetnames)}")
    return {title: partial(_worksheet, path, sheet) for title, sheet in sheets.items()}


def _worksheet(path: Path, sheet: Any, strict: bool = True) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs write wrong ones, which would cut rows off.
    try:
        yield from enumerate(([_cell(cell) for cell in row] for row in sheet.iter_rows()), start=1)
    except (zipfile.BadZipFile, SyntaxError) as error:
        raise BadInput(f"{path} is damaged: {error}") from None


def _cell(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type in ("d", "e", "b"):
        return ValueError(f"the cell holds {value}, which is neither text nor a number")
    if isinstance(value, str):
        return value.strip()
    if set(cell.number_format) == {"0"} and isinstance(value, int):  # Shown with leading zeros, as in 007.
        return f"{value:0{len(cell.number_format)}}"
    return Decimal(value if isinstance(value, int) else f"{value:.15g}")  # The 15 digits that a spreadsheet keeps.
