"""Inventory, wired together."""

from chassis import Role, Shared
from inventory.handlers import inventory
from inventory.routes import routes
from inventory.stock import Stock, skus_needed
from inventory.tables import RESERVATION_ROWS, SHELF_ROWS, STORE

INVENTORY = Role(
    "inventory",
    STORE,
    inventory,
    RESERVATION_ROWS,
    shared=Shared(SHELF_ROWS, skus_needed, Stock),
    routes=routes,
)
