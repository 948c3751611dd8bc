_WRITERS = """
import threading, time
from django.db import connection, transaction
from league.project.sqlite.base import _line
order = []

def write(name, times=1):
    for _time in range(times):
        with transaction.atomic():
            order.append(name)

for spoil in (lambda: 1 / 0, connection.close):  # neither keeps the turn
    try:
        with transaction.atomic():
            spoil()
    except ZeroDivisionError:
        pass
threads = [threading.Thread(target=write, args=each) for each in (("worker", 3), ("table 1",), ("table 2",))]
with transaction.atomic():
    for waiting, thread in enumerate(threads, 2):
        thread.start()
        while len(_line) < waiting:
            time.sleep(0.01)
for thread in threads:
    thread.join()
print(*order, sep=", ")
"""


def test_a_worker_that_wants_the_lock_again_goes_behind_the_tables_that_are_waiting(laptop_club):
    assert laptop_club.shell(f"exec({_WRITERS!r}, {{}})") == "worker, table 1, table 2, worker, worker"


_LONE_WRITES = """
import sqlite3
from django.contrib.auth.models import Group
from django.db import connection
from filelock import FileLock, Timeout
from league.project.sqlite.base import _line

def others_must_wait():
    try:
        with FileLock(f"{connection.settings_dict['NAME']}.lock", blocking=False):
            return sqlite3.sqlite_version_info >= (3, 51, 3)
    except Timeout:
        return True

connection.ensure_connection()
connection.connection.set_trace_callback(
    lambda sql: print(sql.split()[0], bool(_line) and others_must_wait(), "RETURNING" in sql)
)
group = Group.objects.create(name="one")
Group.objects.filter(pk=group.pk).update(name="two")
connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
Group.objects.count()
"""


def test_a_write_or_a_checkpoint_outside_a_transaction_takes_its_turn_too_and_a_read_does_not(laptop_club):
    told = laptop_club.shell(f"exec({_LONE_WRITES!r}, {{}})")
    assert told.splitlines() == ["INSERT True False", "UPDATE True False", "PRAGMA True False", "SELECT False False"]
