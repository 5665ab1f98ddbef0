"""Rows into orders. Rows with one order number are one order, adjacent or not; one bad row refuses it whole."""

import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from chassis.http.problems import explain
from orders.request import NewOrder
from workbench.importing.numbers import Ambiguous, Numbers, signs_of, split
from workbench.importing.options import OPTIONAL, Options
from workbench.importing.order_file import OrderFile, Rejected
from workbench.importing.sheets import Cell, Sheet, open_sheet
from workbench.terminal import BadInput


class Row(NamedTuple):
    number: int
    overflows: bool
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
    groups: dict[str, list[Row]] = {}
    for order, row in _rows(sheet, extras):
        if order == "" or isinstance(order, ValueError):
            result.rejected.append(Rejected("", row.number, f"order: {order or 'the row has no order number'}"))
        else:
            groups.setdefault(_text(order), []).append(row)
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


def _rows(sheet: Sheet, extras: list[str]) -> Iterator[tuple[Cell, Row]]:
    places = [sheet.columns[field] for field in ("order", "sku", "quantity", "price", *extras)]
    width = max(at for at, name in enumerate(sheet.header) if name) + 1
    for number, cells in sheet.rows:
        order, sku, quantity, price, *rest = (_shared(cells[at]) if at < len(cells) else "" for at in places)
        yield order, Row(number, any(cell != "" for cell in cells[width:]), sku, quantity, price, tuple(rest))


def _shared(cell: Cell) -> Cell:
    return sys.intern(cell) if isinstance(cell, str) else cell  # Large files repeat themselves.


def _remark_on(signs: set[str], path: Path) -> list[str]:
    if signs <= signs_of(default := NewOrder.model_fields["currency"].default):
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
    if currency := body.get("currency") or options.currency:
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
    if row.overflows:
        raise Refusal(row, "the row has more cells than the header; is a decimal comma or a separator unquoted?")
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
