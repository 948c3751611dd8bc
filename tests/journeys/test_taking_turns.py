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
