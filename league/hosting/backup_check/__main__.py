"""The sandbox's process. It runs as a laptop would, with the sandbox for its data folder."""

import os
import resource
import sys
from importlib import import_module

import django

_LIMITS = {resource.RLIMIT_CPU: 120, resource.RLIMIT_AS: 1024**3, resource.RLIMIT_FSIZE: 1024**3}  # seconds and bytes

if __name__ == "__main__":
    os.nice(10)
    for limit, most in _LIMITS.items():
        allowed = resource.getrlimit(limit)[1]
        resource.setrlimit(limit, (most, most) if allowed == resource.RLIM_INFINITY else (min(most, allowed),) * 2)
    django.setup()
    import_module("league.hosting.backup_check.rebuilding").main(*sys.argv[1:])
