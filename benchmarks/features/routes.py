"""Each HTTP route of a running stack."""

from benchmarks import work
from benchmarks.features.filling import LINE, TROUBLED, Filled
from benchmarks.features.stopwatch import REPEATS, STORED, Stopwatch
from shop.declaration import SHOP

PARKED = f"{STORED} and what is parked"
RESOLUTIONS = {
    "payments": {"answer": "PaidByOtherMeans", "fields": {"amount": LINE["unit_price"]}},
    "parcels": {"answer": "Sent", "fields": {"tracking": "BR123"}},
}


async def reading(watch: Stopwatch, filled: Filled) -> None:
    route, shipped, troubled = watch.route, filled.shipped[:REPEATS], TROUBLED * watch.scale
    counts = f'"pending":{troubled},"confirmed":{troubled},"shipped":{len(filled.shipped)},'
    await route("orders", "GET /stats", says=f'{counts}"cancelled":{filled.cancelled + troubled}}}')
    await route("orders", "GET /orders/{id}", says='"status":"shipped"', ids=shipped)
    known = filled.shipped[: 100 * watch.scale]
    await route("orders", "POST /orders/known", says=known[-1], body=lambda _: {"ids": known}, grows="ids")
    await route("payments", "GET /payments/{order}", says='"status":"charged"', ids=shipped)
    await route("inventory", "GET /stock/{sku}", says='"sold":[1-9]', ids=work.SKUS[:REPEATS])
    await route("logistics", "GET /slots/{region}", says='"available":null', ids=["north"] * REPEATS)
    await route("monitor", "GET /rates", says='"PedidoCriado":[1-9]')
    await route("launcher", "GET /processes", says=r"\d")
    for role in watch.urls.keys() - {"launcher"}:
        await route(role, "GET /info", says=f'"role":"{role}"', grows=PARKED)
        await route(role, "GET /health", says="ok", grows=PARKED)
        await route(role, "GET /ready", says="ok", grows=PARKED)
        await route(role, "GET /metrics", says=f'role="{role}"', grows=PARKED)
    for each in SHOP.roles:
        await route(each.name, "GET /dead-letters", says='"value":"junk"', grows=PARKED)
    for role in RESOLUTIONS:
        await route(role, "GET /calls", says='"parked":true', grows=PARKED)
        await route(role, "GET /calls/{id}/runbook", says=r"\w", ids=await parked(watch, role, "/calls"), grows=PARKED)

    def about(id_: str) -> object:
        return {"subject": id_, "events": [f"{id_}/PedidoCriado"], "sources": ["orders"]}

    await route("payments", "POST /pending", says="PedidoCriado", ids=shipped, body=about, grows=PARKED)


async def dashboard(watch: Stopwatch, filled: Filled) -> None:
    route, shipped = watch.route, filled.shipped[:REPEATS]
    await route("observer", "GET /api/flow", says='"event":"EntregaDespachada","count":[1-9]')
    await route("observer", "GET /api/sagas", says='"more":true')
    await route("observer", "GET /api/sagas?search={id}", says='"status":"shipped".*"more":false', ids=shipped)
    await route("observer", "GET /api/saga?id={id}", says='"status":"shipped"', ids=shipped)
    await route("observer", "GET /api/instances", says='"role":"parcels"')
    await route("observer", "GET /api/demonstrations", says="Card declined")
    await route("observer", "GET /api/owed", says=f'"parked_calls":{TROUBLED * watch.scale}', grows=PARKED)
    await route("observer", "GET /api/dead-letters", says='"value":"junk"', grows=PARKED)
    calls = await parked(watch, "payments", "/calls")
    await route("observer", "GET /api/runbook?role=payments&id={id}", says="refused", ids=calls, grows=PARKED)


async def repairing(watch: Stopwatch) -> None:
    """Junk fails again when it is redriven, so 409 is the right answer."""

    async def act(role: str, route: str, status: int, owner: str, listed: str, body: object = None) -> None:
        ids = await parked(watch, owner, listed)
        await watch.route(role, route, status, ids=ids, body=lambda _: body, grows=PARKED)

    for each in SHOP.roles:
        await act(each.name, "POST /dead-letters/{id}/redrive", 409, each.name, "/dead-letters")
        await act(each.name, "DELETE /dead-letters/{id}", 204, each.name, "/dead-letters")
    await act("observer", "POST /api/redrive?role=orders&id={id}", 409, "orders", "/dead-letters")
    await act("observer", "POST /api/discard?role=orders&id={id}", 204, "orders", "/dead-letters")
    for role, resolution in RESOLUTIONS.items():
        await act(role, "POST /calls/{id}/resolve", 204, role, "/calls", resolution)
        await act(role, "POST /calls/{id}/retry", 204, role, "/calls")
    await act("observer", "POST /api/resolve?role=payments&id={id}", 204, "payments", "/calls", RESOLUTIONS["payments"])
    await act("observer", "POST /api/retry?role=payments&id={id}", 204, "payments", "/calls")


async def parked(watch: Stopwatch, role: str, path: str) -> list[str]:
    """The ids of a few dead letters or parked calls."""
    return [each["id"] for each in await watch.get(role, path) if each.get("parked", True)][:REPEATS]


async def writing(watch: Stopwatch) -> None:
    route, unpaid = watch.route, [f"unpaid-{n}" for n in range(TROUBLED)]
    await route("payments", "POST /payments/{order}/check", 202, '"status":"awaiting"', ids=unpaid[:3])
    await route("payments", "POST /payments/{order}/pay", 202, '"reference":"', ids=unpaid[3:6])
    await route("orders", "POST /orders/{id}/cancel", says='"status":"cancelled"', ids=unpaid[6:9])
    await route("observer", "POST /api/cancel?id={id}", says='"status":"cancelled"', ids=unpaid[9:12])
    await route("observer", "POST /api/pay?id={id}", 204, ids=unpaid[12:15])
    await route("observer", "POST /api/place?kind=shipped", says='"status":"pending"')
    await route("observer", "POST /api/stream", says='"status":"pending"')

    new, five = [f"new-{n}" for n in range(REPEATS)], {"available": 5}
    await route("inventory", "PUT /stock/{sku}", says='"available":5', ids=new, body=lambda _: five)
    await route("logistics", "PUT /slots/{region}", says='"available":5', ids=new, body=lambda _: five)
    await route("orders", "POST /orders", 202, '"pending"', ids=new, body=lambda id_: {"id": id_, "lines": [LINE]})

    def stock(name: str) -> object:
        return {"at_least": {f"{name}-{n}": 5 for n in range(500 * watch.scale)}}

    def batch(name: str) -> object:
        return {"orders": list(work.orders(name, 100 * watch.scale))}

    await route("inventory", "POST /restock", 204, ids=new, body=stock, grows="SKUs")
    all_accepted = rf'^(.*?"status":202){{{100 * watch.scale}}}'
    await route("orders", "POST /orders/batch", says=all_accepted, ids=new, body=batch, grows="orders in the request")
    pid = str((await watch.get("decomposer", "/info"))["pid"])
    await route("launcher", "POST /processes/{pid}/kill", 204, ids=[pid])
