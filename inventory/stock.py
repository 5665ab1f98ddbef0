"""The shelves that a batch has locked."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from contracts.events import PagamentoAprovado
from contracts.values import Item, Pick
from inventory.tables import Reservation, Shelf


def skus_needed(event: object, reservation: Reservation) -> list[str]:
    return [line.sku for line in (event.lines if isinstance(event, PagamentoAprovado) else reservation.lines)]


@dataclass
class Stock:
    shelves: Mapping[str, Shelf]

    def missing(self, lines: Iterable[Item]) -> tuple[str, ...]:
        """An unknown SKU is out of stock."""
        have = self.shelves
        return tuple(sku for sku, units in _by_sku(lines).items() if sku not in have or have[sku].available < units)

    def take(self, lines: Iterable[Item]) -> tuple[Pick, ...]:
        wanted = _by_sku(lines)
        for sku, units in wanted.items():
            self.shelves[sku].available -= units
            self.shelves[sku].reserved += units
        return tuple(Pick(sku=sku, quantity=n, warehouse=self.shelves[sku].warehouse) for sku, n in wanted.items())

    def put_back(self, picks: Iterable[Pick]) -> None:
        for pick in picks:
            self.shelves[pick.sku].reserved -= pick.quantity
            self.shelves[pick.sku].available += pick.quantity

    def sell(self, picks: Iterable[Pick]) -> None:
        for pick in picks:
            self.shelves[pick.sku].reserved -= pick.quantity
            self.shelves[pick.sku].sold += pick.quantity


def _by_sku(lines: Iterable[Item]) -> dict[str, int]:
    """Two lines of one SKU may each fit the stock while their sum does not."""
    units: dict[str, int] = {}
    for line in lines:
        units[line.sku] = units.get(line.sku, 0) + line.quantity
    return units
