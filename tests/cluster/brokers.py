"""Three KRaft brokers on loopback. Clients reach each through a proxy, which can go silent for one process."""

import asyncio
import base64
import signal
import threading
import uuid
from contextlib import asynccontextmanager, contextmanager, suppress

import psutil
from aiokafka.admin import AIOKafkaAdminClient
from aiokafka.errors import KafkaError

from tests.stack import wait_for
from workbench.stack import local_kafka
from workbench.stack.child import accepts, free_port

NODES = (1, 2, 3)


class Proxy:
    def __init__(self, target):
        self.port, self.target = free_port(), target
        self.silent_for = None  # A process id.
        self.silenced = 0  # How many connections have lost data.

    async def serve(self, client_reader, client_writer):
        port, verdicts = client_writer.get_extra_info("peername")[1], {}

        def is_silent():
            """A connection that has lost bytes stays silent, as its stream would be corrupt."""
            if self.silent_for and self.silent_for not in verdicts:
                verdicts[self.silent_for] = port in _local_ports(self.silent_for)
                self.silenced += verdicts[self.silent_for]
            return any(verdicts.values())

        async def copy(reader, writer):
            with suppress(OSError):
                while data := await reader.read(65536):
                    if not is_silent():
                        writer.write(data)
                        await writer.drain()
            if not (writer is client_writer and is_silent()):
                writer.close()

        try:
            reader, writer = await asyncio.open_connection("127.0.0.1", self.target)
            await asyncio.gather(copy(client_reader, writer), copy(reader, client_writer))
        except (OSError, asyncio.CancelledError):
            pass
        finally:
            client_writer.close()


def _local_ports(pid):
    return {connection.laddr.port for connection in psutil.Process(pid).net_connections("tcp4")}


class Cluster:
    """Its methods block. The proxies and the clients run on `loop`, in another thread."""

    def __init__(self, loop, folder):
        self._loop, self._folder = loop, folder
        self.proxies = {node: Proxy(free_port()) for node in NODES}
        self.servers = ",".join(f"127.0.0.1:{proxy.port}" for proxy in self.proxies.values())
        self.children, self._listening = {}, []

    def run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(180)

    async def open(self):
        id_ = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        controllers = {node: free_port() for node in NODES}

        async def prepare(node, proxy):
            peers = f"PEERS://127.0.0.1:{free_port()}"
            controller = f"CONTROLLER://127.0.0.1:{controllers[node]}"
            overrides = {
                "node.id": node,
                "listeners": f"PLAINTEXT://127.0.0.1:{proxy.target},{peers},{controller}",
                "advertised.listeners": f"PLAINTEXT://127.0.0.1:{proxy.port},{peers}",
                "listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,PEERS:PLAINTEXT,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name": "PEERS",
                "controller.quorum.voters": ",".join(f"{n}@127.0.0.1:{port}" for n, port in controllers.items()),
                "offsets.topic.replication.factor": 3,
                "offsets.topic.num.partitions": 3,
                "min.insync.replicas": 2,
                "broker.heartbeat.interval.ms": 500,
                "broker.session.timeout.ms": 4000,
                "replica.lag.time.max.ms": 5000,
                "log.cleaner.dedupe.buffer.size": 8 * 2**20,
            }
            child = await local_kafka.prepare(self._folder / f"broker-{node}", proxy.target, overrides, id_)
            child.command = ["-Xmx256m" if part.startswith("-Xmx") else part for part in child.command]
            self.children[node] = child
            self._listening.append(await asyncio.start_server(proxy.serve, "127.0.0.1", proxy.port))

        await asyncio.gather(*(prepare(node, proxy) for node, proxy in self.proxies.items()))

    async def close(self):
        await asyncio.gather(*(child.stop(patience_seconds=10) for child in self._killed(*self.children)))
        for server in self._listening:
            server.close()
        for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)

    def _killed(self, *nodes):
        for node in nodes:
            self.children[node].send(signal.SIGKILL)
        return [self.children[node] for node in nodes]

    def kill(self, *nodes):
        for child in self._killed(*nodes):
            self.run(child.stop())

    def stop(self, node):
        self.run(self.children[node].stop(patience_seconds=30))

    def start(self, *nodes):
        for node in nodes:
            self.children[node].start()
        for node in nodes:
            self.run(self.children[node].until(lambda port=self.proxies[node].target: accepts(port)))

    @asynccontextmanager
    async def admin(self):
        client = AIOKafkaAdminClient(bootstrap_servers=self.servers, request_timeout_ms=3000)
        try:
            await client.start()
            yield client
        finally:
            await client.close()

    def _partitions(self, topic=None):
        async def describe():
            with suppress(KafkaError, TimeoutError):
                async with self.admin() as admin:
                    topics = await admin.describe_topics(None)
                    return [p for each in topics if topic in (None, each["topic"]) for p in each["partitions"]]

        return wait_for(lambda: self.run(describe()))

    def leader(self, topic):
        """The broker that leads most of the topic's partitions."""
        return max(NODES, key=[partition["leader"] for partition in self._partitions(topic)].count)

    def wait_until_in_sync(self):
        wait_for(lambda: all(len(p["isr"]) == len(p["replicas"]) for p in self._partitions()))


@contextmanager
def three_brokers(folder):
    loop = asyncio.new_event_loop()
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    cluster = Cluster(loop, folder)
    try:
        cluster.run(cluster.open())
        cluster.start(*NODES)
        yield cluster
    finally:
        cluster.run(cluster.close())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
