"""A stranger's backup is never opened by the host's own processes.

`sandbox.py` starts a process with little time and memory and none of the host's secrets. There `rebuilding.py` copies
the backup's rows into a database made by our own migrations, and `values.py` checks them. Only that is restored.
"""
