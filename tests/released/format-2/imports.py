"""Every name that the docs of release 582fead call stable or show in an import, and those that its examples import."""

from chassis.columns import Amount, Choice, Instant, Json
from chassis.db import bulk
from chassis.db.schema import Schema, Store
from chassis.failure import Refused
from chassis.handlers import Handlers
from chassis.inputs import Call, CallQueue, Input, Poll, call_queue_columns, key_safe
from chassis.invariants import AtRest, Instance, ProviderCall, Step, Totals
from chassis.ops.http.server import Body
from chassis.role import Provider, Role, Shared, Timer
from chassis.rows import Rows
from chassis.runtime.node import Node
from chassis.sandbox import Sandbox
from chassis.tables import outbox, service_store
from contracts.envelope import (
    ANNOUNCEMENTS, DEAD_LETTERS, PRINTABLE, ChamadaEstacionada, ChamadaSemResposta, Envelope, Event, Headers, Label,
    MensagemEstacionada, Value, event_id, write_headers,
)
from contracts.events import (
    COMPENSATIONS, EVENTS, INVENTORY, LOGISTICS, ORDERS, PARCELS, PAYMENTS, REFUSALS, TOPICS, Attempt, EntregaAgendada,
    EntregaCancelada, EntregaDespachada, EntregaRecusada, EstoqueIndisponivel, EstoqueLiberado, EstoqueReservado,
    EstornoRecusado, Items, PagamentoAprovado, PagamentoEstornado, PagamentoPendente, PagamentoRecusado, ParcelNumber,
    PedidoCancelado, PedidoConfirmado, PedidoCriado, Picks, VolumeDespachado, VolumeSolicitado,
)
from contracts.values import (
    MAX_AMOUNT, MAX_LINES, MAX_QUANTITY, Count, Currency, Item, Line, Money, Name, Pick, Reason, Token, Units,
    Warehouse, order_of, parcel_id,
)
from inventory.service import INVENTORY as INVENTORY_ROLE
from logistics.provider import Carrier, Handover, Sent
from orders.tables import Order, Status
from payments.provider import (
    Charged, Created, Declined, ForgedWebhook, Movement, PaidLate, PaymentProvider, PaymentState, Pending, Refunded,
    RefundFailed, RefundPending, RefundState, StillProcessing, Voided,
)
from workbench.saga import Bug, Case, Demonstration, Saga, Supply, Workload
from workbench.shop.declaration import SHOP
