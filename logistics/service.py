"""Logistics' three roles, wired together. They share one database, and scale apart."""

from chassis import Provider, Role, Shared
from contracts.events import VolumeSolicitado
from logistics.handlers import decomposer, logistics, parcels
from logistics.provider import calls
from logistics.routes import routes
from logistics.sandbox import SandboxCarrier
from logistics.slots import Slots, regions_needed
from logistics.tables import DELIVERY_ROWS, PARCEL_ROWS, REGION_ROWS, STORE

LOGISTICS = Role(
    "logistics",
    STORE,
    logistics,
    DELIVERY_ROWS,
    shared=Shared(REGION_ROWS, regions_needed, Slots),
    routes=routes,
)
# The customer has an answer by now. The pause gathers orders, so every step after the pivot gets batches.
DECOMPOSER = Role("decomposer", STORE, decomposer, pause_seconds=0.25)
PARCELS = Role(
    "parcels",
    STORE,
    parcels,
    PARCEL_ROWS,
    row_key=VolumeSolicitado.key,
    provider=Provider(SandboxCarrier, calls, setting="SAGA_CARRIER"),
)
