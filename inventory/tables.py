"""What Inventory stores."""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from sqlalchemy import BigInteger, Column, MetaData, Table, Text

from chassis import Choice, Json, Rows, service_store
from contracts.values import Pick


class Status(StrEnum):
    NEW = auto()  # No row yet.
    RESERVED = auto()
    SOLD = auto()
    RELEASED = auto()
    REFUSED = auto()  # This and the next are tombstones: a late or repeated approval reserves nothing.
    VOID = auto()


@dataclass(slots=True)
class Reservation:
    order_id: str
    status: Status = Status.NEW
    lines: tuple[Pick, ...] = ()


@dataclass(slots=True)
class Shelf:
    """One SKU's units. Always: received = available + reserved + sold."""

    sku: str
    warehouse: str = "main"
    received: int = 0
    available: int = 0
    reserved: int = 0
    sold: int = 0

    def set_available(self, units: int) -> None:
        self.received += units - self.available
        self.available = units


metadata = MetaData()
reservations = Table(
    "reservations",
    metadata,
    Column("order_id", Text, primary_key=True),
    Column("status", Choice(Status), nullable=False),
    Column("lines", Json(tuple[Pick, ...]), nullable=False),
)
stock = Table(
    "stock",
    metadata,
    Column("sku", Text, primary_key=True),
    Column("warehouse", Text, nullable=False),
    *(Column(count, BigInteger, nullable=False) for count in ("received", "available", "reserved", "sold")),
)

RESERVATION_ROWS = Rows(reservations, Reservation)
SHELF_ROWS = Rows(stock, Shelf)
STORE = service_store("inventory", metadata, Path(__file__).with_name("migrations"))
