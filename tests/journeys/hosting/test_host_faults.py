from contextlib import closing

from tests.faults import HostFaultRun
from tests.hosts import Host


def test_a_host_with_two_web_processes_loses_nothing(tmp_path, postgres, prepared_on_postgres, redis):
    with closing(Host(tmp_path, postgres.new_database(like=prepared_on_postgres), redis)) as host:
        assert HostFaultRun(host, 4, postgres, redis).run(9)["rounds"] > 0
