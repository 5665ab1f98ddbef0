"""What the workflow and its steps pass to each other."""

from decimal import Decimal
from enum import StrEnum, auto

from pydantic import BaseModel


class Order(BaseModel, frozen=True):
    id: str
    customer: str | None
    region: str
    payment_token: str
    total: Decimal
    currency: str
    units: dict[str, int]  # By SKU. Two lines of one SKU are added up.
    deadline: float  # Unix time.


class Reason(StrEnum):
    """Why an order was cancelled."""

    PAYMENT_DECLINED = auto()
    OUT_OF_STOCK = auto()
    NO_DELIVERY_SLOT = auto()
    TIMEOUT = auto()
    CUSTOMER = auto()


class Payment(StrEnum):
    QUEUED = auto()
    CHARGING = auto()  # The provider may have been called, and its answer is unknown.
    AWAITING = auto()  # The payer has yet to pay.
    CHARGED = auto()
    DECLINED = auto()
    VOID = auto()
    REFUNDING = auto()
    REFUNDED = auto()
    REFUND_FAILED = auto()
    DISPUTED = auto()
    CHARGED_BACK = auto()


class Answer(StrEnum):
    """What an operator says about a parked call."""

    RETRY = auto()
    PAID_BY_OTHER_MEANS = auto()
    CHARGED_BACK = auto()
