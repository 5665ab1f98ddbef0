"""The whole shop on DBOS, from `examples/orchestrated`, under the load that ours gets."""

import tempfile
from pathlib import Path

from benchmarks import peers, work
from benchmarks.load import Shop, loading
from benchmarks.usage import Usage
from benchmarks.versions import ROOT
from benchmarks.work import Figures
from workbench.stack.child import Child, accepts, free_port

SINGLY = 500


async def measure() -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        data, port = Path(folder), free_port()
        async with peers.postgres(data) as (postgres, url):
            command = [peers.PYTHON, "-m", "orchestrated", "--data", folder, "--port", str(port), "--database-url", url]
            source = {"PYTHONPATH": str(ROOT / "examples" / "orchestrated")}
            shop = Child("the orchestrated shop", command, data / "shop.log", source)
            shop.start()
            try:
                await shop.until(lambda: accepts(port))
                return await _drive(f"http://127.0.0.1:{port}", Usage({"postgres": postgres.pid, "shop": shop.pid}))
            finally:
                await shop.stop()


async def _drive(url: str, usage: Usage) -> Figures:
    async with loading(Shop(orders=url, inventory=url, payments=url)) as load:
        figures = Figures()
        await load.singles("warm-single", SINGLY // 5)
        with usage.cost(figures, "singles", SINGLY):
            figures[work.SINGLES] = await load.singles("single", SINGLY)
        figures |= usage.memory()
        with usage.cost(figures, "20/s", 20 * work.LATENCY_SECONDS):
            figures |= work.latency_figures("20/s", await load.latency(20))
        await load.check_payments()
    return figures
