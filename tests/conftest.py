import gc
from random import Random
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.utils import timezone, translation

from tests.support.direct import Clock, guests, new_process
from tests.support.services import Postgres, Redis
from tests.support.site import ROOT, SERVE, Site

SLOW_FOLDERS = [ROOT / "tests" / name for name in ("browser", "faults", "live", "releases")]


def pytest_ignore_collect(collection_path, config):
    """Even importing them takes a while."""
    is_unwanted = config.option.markexpr in ("not slow", "in_process")
    return (is_unwanted and collection_path in SLOW_FOLDERS) or None


def pytest_collection_modifyitems(items):
    """Mark each by what it needs, going by its folder or its fixtures."""
    fixtures = {"cluster", "laptop", "postgres", "redis", "site"}
    for item in items:
        if fixtures & set(item.fixturenames) or any(map(item.path.is_relative_to, SLOW_FOLDERS)):
            item.add_marker(pytest.mark.slow)
        elif {"db", "transactional_db"} & set(item.fixturenames) or "django_db" in item.keywords:
            item.add_marker(pytest.mark.in_process)
    # The longest test goes first, or the other workers would be left waiting for it.
    items.sort(key=lambda item: item.path.name != "test_postgres.py")


def pytest_collection_finish():
    # Every full collection would walk all that has been imported.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _empty_cache():
    """No test meets another's rate limits."""
    cache.clear()


@pytest.fixture(autouse=True)
def _english():
    """The test client leaves its last request's language active."""
    translation.deactivate()


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    """The tables that a test opens in its own process have the same secrets in every run."""
    draw = Random(0).randbytes
    secrets = SimpleNamespace(token_hex=lambda size: draw(size).hex())
    monkeypatch.setattr("games.tables.setup.secrets", secrets)


@pytest.fixture(autouse=True)
def process():
    return new_process()


@pytest.fixture
def clock(db, monkeypatch):
    monkeypatch.setattr(timezone, "now", clock := Clock())
    return clock


@pytest.fixture
def abc(db):
    return guests("Ada", "Ben", "Cleo")


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def redis():
    with Redis() as server:
        yield server


@pytest.fixture(scope="session")
def laptop(tmp_path_factory):
    """The site with no configuration: one process, SQLite, the in-memory layer."""
    with Site(tmp_path_factory.mktemp("laptop"), command=SERVE) as site:
        yield site


@pytest.fixture(scope="session")
def cluster(tmp_path_factory, postgres, redis):
    """Two processes on PostgreSQL and Redis."""
    folder = tmp_path_factory.mktemp("cluster")
    shared = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    with Site(folder, 2, SERVE, **shared) as site:
        yield site


@pytest.fixture(params=["laptop", "cluster"])
def site(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(autouse=True)
def _tidy_sites():
    """Close a test's sockets, and fail it if a server logged a traceback meanwhile."""
    yield
    for site in Site.running:
        site.end_test()
