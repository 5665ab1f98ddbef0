"""What Payments stores. The payment token is only in the queued charge, and goes when that is answered."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum, auto
from pathlib import Path

from sqlalchemy import Column, MetaData, Table, Text

from chassis.columns import Amount, Choice, Instant, Json
from chassis.inputs import CallQueue, call_queue_columns
from chassis.rows import Rows
from chassis.tables import service_store
from contracts.values import Item


class Status(StrEnum):
    NEW = auto()  # No row yet.
    QUEUED = auto()
    CHARGING = auto()
    CHARGED = auto()
    DECLINED = auto()
    VOID = auto()  # A tombstone: cancelled, and nothing was charged.
    ABORTING = auto()  # Cancelled while the charge's outcome is unknown.
    REFUNDING = auto()
    REFUNDED = auto()


@dataclass(slots=True)
class Payment(CallQueue):
    order_id: str
    status: Status = Status.NEW
    amount: Decimal = Decimal(0)
    currency: str = ""
    deadline: datetime | None = None
    region: str = ""  # This and the lines are only kept to be passed on.
    lines: tuple[Item, ...] = ()


metadata = MetaData()
payments = Table(
    "payments",
    metadata,
    Column("order_id", Text, primary_key=True),
    Column("status", Choice(Status), nullable=False),
    Column("amount", Amount, nullable=False),
    Column("currency", Text, nullable=False),
    Column("deadline", Instant),
    Column("region", Text, nullable=False),
    Column("lines", Json(tuple[Item, ...]), nullable=False),
    *call_queue_columns("payments"),
)

PAYMENT_ROWS = Rows(payments, Payment)
STORE = service_store("payments", metadata, Path(__file__).with_name("migrations"))
