"""The regions' delivery slots that a batch has locked. A region that was never set has no limit."""

from collections.abc import Mapping
from dataclasses import dataclass

from contracts.events import EstoqueReservado
from logistics.tables import Delivery, Region


def regions_needed(event: object, delivery: Delivery) -> list[str]:
    if isinstance(event, EstoqueReservado):
        return [event.region]
    return [delivery.region] if delivery.counted else []


@dataclass
class Slots:
    regions: Mapping[str, Region]

    def full(self, region: str) -> bool:
        return region in self.regions and self.regions[region].available < 1

    def take(self, delivery: Delivery, name: str) -> None:
        delivery.region, delivery.counted = name, name in self.regions
        if delivery.counted:
            self.regions[name].available -= 1
            self.regions[name].booked += 1

    def give_back(self, delivery: Delivery) -> None:
        if delivery.counted:
            self.regions[delivery.region].available += 1
            self.regions[delivery.region].booked -= 1
