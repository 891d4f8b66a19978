"""A pytest plugin with real servers. Each starts when first asked for, and is shared by the session."""

import shutil
import uuid

import psycopg
import pytest

from deploy.servers import Servers
from fondly.adapters.s3_store import S3Store


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    servers = Servers(tmp_path_factory.mktemp("servers"))
    yield servers
    for daemon in servers.daemons.values():
        daemon.kill()
    shutil.rmtree(servers.folder)


@pytest.fixture
def database_url(servers):
    """An empty PostgreSQL database, not yet migrated."""
    servers.start("postgres")
    name = f"test_{uuid.uuid4().hex}"
    with psycopg.connect(servers.database_url(), autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    yield servers.database_url(name)
    servers.start("postgres")
    with psycopg.connect(servers.database_url(), autocommit=True) as admin:
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def s3_url(servers):
    """An empty bucket in MinIO."""
    servers.start("minio")
    url = servers.s3_url(f"test-{uuid.uuid4().hex}")
    S3Store(url).create_bucket()
    return url


@pytest.fixture
def nats_url(servers):
    """A broker with no streams."""
    servers.daemons["nats"].kill()
    shutil.rmtree(servers.folder / "nats", ignore_errors=True)
    servers.start("nats")
    return servers.nats_url()
