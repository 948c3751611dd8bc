from contextlib import closing

import pytest

from tests.hosts import Host
from tests.servers import Redis


@pytest.fixture(scope="session")
def prepared_on_postgres(tmp_path_factory, postgres):
    """A host's database with no club yet, but with the blueprint of one."""
    url = postgres.new_database()
    with closing(Redis()) as redis:
        Host(tmp_path_factory.mktemp("prepared"), url, redis).python(
            "from league.hosting.schemas import blueprint\nblueprint()"
        )
    return url


@pytest.fixture
def host(tmp_path, postgres, prepared_on_postgres, redis):
    """Call `serve()` and `worker()` to start it."""
    with closing(Host(tmp_path / "host", postgres.new_database(like=prepared_on_postgres), redis)) as host:
        yield host
        assert "Traceback" not in host.logs()


@pytest.fixture(scope="module")
def running_host(tmp_path_factory, postgres, prepared_on_postgres):
    """Shared by a module, whose tests each add their own clubs."""
    database = postgres.new_database(like=prepared_on_postgres)
    with closing(Redis()) as redis, closing(Host(tmp_path_factory.mktemp("host"), database, redis)) as host:
        host.redis = redis
        host.serve()
        host.worker()
        yield host
        assert "Traceback" not in host.logs()
