"""How often the observer lets a role ask its real provider."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from observer.history import ObservedEvent
from observer.role_records import RoleRecords
from payments.service import PAYMENTS

START = datetime(2026, 1, 1, tzinfo=UTC)


async def test_a_real_provider_is_asked_after_a_new_event_or_ten_minutes_and_at_most_once_in_two_seconds():
    now = START

    async def attempt(role, method, path, body):
        records = [{"read at": (now - START).seconds}] if path.endswith("True") else None
        return {"handled": {}, "calls": [], "records": records}

    records = RoleRecords(SimpleNamespace(attempt=attempt, known={}), lambda: now)
    for second, order, events, read_at in [
        (0, "A", 1, 0),
        (1, "B", 1, None),
        (2, "B", 1, 2),
        (3, "A", 2, 0),
        (4, "A", 2, 4),
        (600, "A", 2, 4),
        (605, "A", 2, 605),
    ]:
        now = START + timedelta(seconds=second)
        story = [ObservedEvent(order, str(n), "PedidoCriado", "orders", START, None, 0, "{}") for n in range(events)]
        answer = (await records.of([PAYMENTS], story))["payments"]
        assert answer.records == (None if read_at is None else [{"read at": read_at}]), second
