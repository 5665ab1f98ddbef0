"""Rows into orders. Rows with one order number are one order, adjacent or not; one bad row refuses it whole."""

import re
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from chassis.ops.http.problems import explain
from orders.request import NewOrder
from workbench.shop.importing.numbers import Ambiguous, Numbers, signs_of, split
from workbench.shop.importing.options import OPTIONAL, Options
from workbench.shop.importing.order_file import OrderFile, Rejected
from workbench.shop.importing.sheets import Cell, Sheet, open_sheet
from workbench.terminal import BadInput

DEFAULT_CURRENCY = NewOrder.model_fields["currency"].default
ROUNDED = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+")


class Row(NamedTuple):
    number: int
    flaw: str | None
    sku: Cell
    quantity: Cell
    price: Cell
    about_order: tuple[Cell, ...]  # The optional fields that the file has.


class Refusal(Exception):
    def __init__(self, row: Row, why: str) -> None:
        self.row, self.why = row.number, why


def read_table(path: Path, options: Options) -> OrderFile:
    sheet = open_sheet(path, options)
    result, extras = OrderFile(ignored_columns=sheet.ignored()), [f for f in OPTIONAL if f in sheet.columns]
    groups = _group(_rows(sheet, extras), result)
    texts = {cell for rows in groups.values() for row in rows for cell in (row.quantity, row.price)}
    numbers = Numbers((text for text in texts if isinstance(text, str)), options.decimal)
    signs = {sign for text in texts if isinstance(text, str) and (sign := split(text)[1])}
    if signs and not options.currency and "currency" not in extras:
        result.remarks += _remark_on(signs, path)
    for order in list(groups):
        rows = groups.pop(order)
        try:
            result.add(_order(order, rows, extras, numbers, options, bool(signs)), rows[0].number)
        except Refusal as refusal:
            result.rejected.append(Rejected(order, refusal.row, refusal.why))
        except Ambiguous as error:
            raise BadInput(
                f"{path}, {error}, and the file does not settle it; pass --decimal . or --decimal ,"
            ) from None
    return result


def _group(rows: Iterator[tuple[Cell, Row]], result: OrderFile) -> dict[str, list[Row]]:
    groups: dict[str, list[Row]] = {}
    above: list[Row] = []
    for order, row in rows:
        if order != "" and not isinstance(order, ValueError):
            (above := groups.setdefault(_text(order), [])).append(row)
        elif order == "" and above and "" not in (row.sku, row.quantity, row.price):  # As merged cells leave it.
            above.append(row._replace(flaw="order: the row has no order number, and may be a line of this order"))
        else:
            result.rejected.append(Rejected("", row.number, f"order: {order or 'the row has no order number'}"))
    return groups


def _rows(sheet: Sheet, extras: list[str]) -> Iterator[tuple[Cell, Row]]:
    places = [sheet.columns[field] for field in ("order", "sku", "quantity", "price", *extras)]
    width = max(at for at, name in enumerate(sheet.header) if name) + 1
    for number, cells in sheet.rows:
        order, sku, quantity, price, *rest = (_shared(cells[at]) if at < len(cells) else "" for at in places)
        flaw = None
        if any(cell != "" for cell in cells[width:]) or (len(cells) > len(sheet.header) and _split(cells, places[3])):
            flaw = "the row has more cells than the header; is a decimal comma or a separator unquoted?"
        elif ROUNDED.fullmatch(str(order)) or ROUNDED.fullmatch(str(sku)):
            flaw = "a spreadsheet has rounded the order number or SKU, so that different ones look alike"
        yield order, Row(number, flaw, sku, quantity, price, tuple(rest))


def _split(cells: Sequence[Cell], at: int) -> bool:
    """Whether this cell and the next could be the halves of one number."""
    left, right = cells[at : at + 2]
    return isinstance(left, str) and "." not in left and str(right)[:1].isdigit()


def _shared(cell: Cell) -> Cell:
    return sys.intern(cell) if isinstance(cell, str) else cell  # Large files repeat themselves.


def _remark_on(signs: set[str], path: Path) -> list[str]:
    if signs <= signs_of(default := DEFAULT_CURRENCY) - {"$"}:
        return []
    if len(signs) > 1:
        raise BadInput(f"{path} has prices in {' and '.join(sorted(signs))}; add a currency column, or pass --currency")
    return [f"The prices are marked {min(signs)}, but orders are placed in {default} unless --currency says otherwise."]


def _order(id_: str, rows: list[Row], extras: list[str], numbers: Numbers, options: Options, signed: bool) -> NewOrder:
    body: dict[str, object] = {"id": id_, "lines": [_line(row, numbers) for row in rows]}
    for row in rows:
        for field, cell in zip(extras, row.about_order, strict=True):
            if cell != "" and body.setdefault(field, text := _text(_usable(cell, row, field))) != text:
                raise Refusal(row, f"{field}: differs from an earlier row of this order")
    if currency := body.get("currency") or options.currency or ("currency" in extras and DEFAULT_CURRENCY):
        body["currency"] = currency = str(currency).upper()
        for row in rows if signed else ():
            if (sign := split(str(row.price))[1]) and sign not in signs_of(currency):
                raise Refusal(row, f"price {row.price}: not in {currency}")
    try:
        return NewOrder.model_validate(body)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        match error["loc"]:
            case ("lines", int(index), str(field)):
                field = field.removeprefix("unit_")
                raise Refusal(rows[index], _why(rows[index], field, explain(error))) from None
        raise Refusal(rows[0], f"{error['loc'][0]}: {explain(error)}") from None


def _line(row: Row, numbers: Numbers) -> dict[str, object]:
    if row.flaw:
        raise Refusal(row, row.flaw)
    quantity, price = _number(row, "quantity", numbers), _number(row, "price", numbers)
    if quantity != quantity.to_integral_value() or split(str(row.quantity))[1]:
        raise Refusal(row, _why(row, "quantity", "must be a whole number"))
    sku = _text(_usable(row.sku, row, "sku"))
    return {"sku": sku, "quantity": int(quantity), "unit_price": f"{price + 0:f}"}  # Adding 0 makes -0 plain 0.


def _number(row: Row, field: str, numbers: Numbers) -> Decimal:
    cell = _usable(getattr(row, field), row, field)
    try:
        return cell if isinstance(cell, Decimal) else numbers.read(cell)
    except ValueError as error:
        raise Refusal(row, _why(row, field, str(error))) from None
    except Ambiguous as error:
        raise Ambiguous(f"row {row.number}: the {field} {error}") from None


def _usable(cell: Cell, row: Row, field: str) -> str | Decimal:
    if cell == "" or isinstance(cell, ValueError):
        raise Refusal(row, f"{field}: {cell or 'missing'}")
    return cell


def _text(cell: str | Decimal) -> str:
    return cell if isinstance(cell, str) else f"{cell:f}"


def _why(row: Row, field: str, message: str) -> str:
    return f"{field} {str(getattr(row, field))[:70]}: {message}"
