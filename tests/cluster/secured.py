"""A Kafka as a managed cluster has it: TLS, SASL and ACLs, on loopback."""

import base64
import json
import os
import subprocess
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from aiokafka.abc import AbstractTokenProvider
from aiokafka.protocol.admin import CreateAclsRequest, DeleteAclsRequest

from chassis.brokers.kafka.broker import KafkaBroker
from chassis.settings import Settings
from workbench.stack import local_kafka
from workbench.stack.child import Child, accepts, free_port

# Kafka's numbers.
RESOURCES = {"topic": 2, "group": 3}
OPERATIONS = {"Read": 3, "Write": 4, "Create": 5, "Describe": 8}
LITERAL, ALLOW = 3, 3


class Acl(NamedTuple):
    user: str
    resource: str
    operation: str
    name: str


class UnsignedTokens(AbstractTokenProvider):
    """Kafka's default validator takes a JWT with no signature, and checks its expiry."""

    seconds = 600

    async def token(self):
        claims = {"sub": os.getenv("TOKEN_USER", "admin"), "exp": time.time() + self.seconds}
        parts = (base64.urlsafe_b64encode(json.dumps(part).encode()) for part in ({"alg": "none"}, claims))
        return "".join(part.decode().rstrip("=") + "." for part in parts)


class ExpiredTokens(UnsignedTokens):
    seconds = -600


class FailingTokens(AbstractTokenProvider):
    async def token(self):
        raise RuntimeError("the issuer is away")


@dataclass
class SecuredKafka:
    """Each user's password is its name. `admin` needs no ACL."""

    child: Child
    port: int
    admin: Settings

    @classmethod
    async def prepare(cls, folder: Path, users):
        key, cert, port, controller = folder / "key.pem", folder / "cert.pem", free_port(), free_port()
        request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=kafka", "-days", "2"]
        subprocess.run([*request, "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", cert], check=True)
        (folder / "both.pem").write_text(key.read_text() + cert.read_text())
        passwords = " ".join(f'user_{user}="{user}"' for user in ("admin", *users))
        plain = 'org.apache.kafka.common.security.plain.PlainLoginModule required username="admin" password="admin"'
        scram = "org.apache.kafka.common.security.scram.ScramLoginModule required;"  # It has no users.
        oauth = "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required"
        overrides = {
            "listeners": f"SASL_SSL://127.0.0.1:{port},CONTROLLER://127.0.0.1:{controller}",
            "controller.quorum.voters": f"1@127.0.0.1:{controller}",
            "listener.security.protocol.map": "SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT",
            "inter.broker.listener.name": "SASL_SSL",
            "sasl.enabled.mechanisms": "PLAIN,SCRAM-SHA-512,OAUTHBEARER",
            "sasl.mechanism.inter.broker.protocol": "PLAIN",
            "listener.name.sasl_ssl.plain.sasl.jaas.config": f"{plain} {passwords};",
            "listener.name.sasl_ssl.scram-sha-512.sasl.jaas.config": scram,
            "listener.name.sasl_ssl.oauthbearer.sasl.jaas.config": f'{oauth} unsecuredLoginStringClaim_sub="admin";',
            "listener.name.sasl_ssl.ssl.client.auth": "required",
            "ssl.keystore.type": "PEM",
            "ssl.keystore.location": folder / "both.pem",
            "ssl.truststore.type": "PEM",
            "ssl.truststore.location": cert,
            "authorizer.class.name": "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
            "super.users": "User:admin;User:ANONYMOUS",  # The second is the controller's listener.
        }
        admin = Settings(
            kafka_servers=f"127.0.0.1:{port}",
            kafka_security_protocol="SASL_SSL",
            kafka_username="admin",
            kafka_password="admin",
            kafka_ca_file=cert,
            kafka_cert_file=cert,
            kafka_key_file=key,
            partitions=1,
        )
        return cls(await local_kafka.prepare(folder, port, overrides), port, admin)

    @asynccontextmanager
    async def running(self):
        self.child.start()
        try:
            await self.child.until(lambda: accepts(self.port))
            yield self
        finally:
            await self.child.stop()

    async def grant(self, prefix, acls):
        for answer in await self._send(CreateAclsRequest, prefix, acls):
            assert [code for code, _ in answer.creation_responses] == [0]

    async def revoke(self, prefix, acls):
        for answer in await self._send(DeleteAclsRequest, prefix, acls):
            assert [(code, len(deleted)) for code, _, deleted in answer.filter_responses] == [(0, 1)]

    async def _send(self, request, prefix, acls):
        requests = [
            request(RESOURCES[resource], prefix + name, LITERAL, f"User:{user}", "*", OPERATIONS[operation], ALLOW)
            for user, resource, operation, name in acls
        ]
        async with connected(self.admin) as broker, broker.inspect(60) as (admin, _):
            return [await admin._send_request(each) for each in requests]


@asynccontextmanager
async def connected(settings):
    broker = KafkaBroker(settings)
    try:
        yield broker
    finally:
        await broker.close()
