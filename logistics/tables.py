"""What Logistics and its parcel workers store. The decomposer stores nothing of its own."""

from dataclasses import dataclass
from enum import StrEnum, auto
from pathlib import Path

from sqlalchemy import BigInteger, Boolean, Column, Integer, MetaData, Table, Text

from chassis import CallQueue, Choice, Json, Rows, call_queue_columns, service_store


class Status(StrEnum):
    NEW = auto()  # No row yet.
    BOOKED = auto()
    DISPATCHED = auto()
    FREED = auto()
    REFUSED = auto()  # This and the next are tombstones: a late or repeated reservation books nothing.
    VOID = auto()


class ParcelStatus(StrEnum):
    NEW = auto()  # No row yet.
    REQUESTED = auto()
    SENT = auto()


@dataclass(slots=True)
class Delivery:
    order_id: str
    status: Status = Status.NEW
    region: str = ""
    counted: bool = False  # Whether its region had a limit, and so a slot to give back.
    parcels: int = 0
    collected: tuple[int, ...] = ()


@dataclass(slots=True)
class Region:
    name: str
    available: int = 0
    booked: int = 0


@dataclass(slots=True)
class Parcel(CallQueue):
    id: str
    status: ParcelStatus = ParcelStatus.NEW
    number: int = 0
    tracking: str | None = None


metadata = MetaData()
deliveries = Table(
    "deliveries",
    metadata,
    Column("order_id", Text, primary_key=True),
    Column("status", Choice(Status), nullable=False),
    Column("region", Text, nullable=False),
    Column("counted", Boolean, nullable=False),
    Column("parcels", Integer, nullable=False),
    Column("collected", Json(tuple[int, ...]), nullable=False),
)
slots = Table(
    "slots",
    metadata,
    Column("name", Text, primary_key=True),
    Column("available", BigInteger, nullable=False),
    Column("booked", BigInteger, nullable=False),
)
parcels = Table(
    "parcels",
    metadata,
    Column("id", Text, primary_key=True),
    Column("status", Choice(ParcelStatus), nullable=False),
    Column("number", Integer, nullable=False),
    Column("tracking", Text),
    *call_queue_columns("parcels"),
)

DELIVERY_ROWS = Rows(deliveries, Delivery)
REGION_ROWS = Rows(slots, Region)
PARCEL_ROWS = Rows(parcels, Parcel)
STORE = service_store("logistics", metadata, Path(__file__).with_name("migrations"))
