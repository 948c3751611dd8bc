"""Run the tests marked `postgresql` on a throwaway server: `python -m tests.on_postgresql [PYTEST FLAGS]`."""

import os
import subprocess
import sys
from contextlib import closing

from tests.servers import ROOT, Postgres

if __name__ == "__main__":
    with closing(Postgres("fsync=off", "jit=off")) as postgres:
        command = [sys.executable, "-m", "pytest", "-m", "postgresql", *sys.argv[1:]]
        done = subprocess.run(command, env=os.environ | {"TEST_DATABASE_URL": postgres.new_database()}, cwd=ROOT)
    sys.exit(done.returncode)
