"""How much memory and how many cores this process may use."""

import os
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

_SECONDS_BETWEEN_LOOKS = 0.2  # a look takes longer than a question about a tiny class
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _free_bytes() -> int:
    # Importing psutil takes longer than a small search, so Linux is asked directly.
    with suppress(OSError, IndexError):
        return 1024 * int(Path("/proc/meminfo").read_text().split("MemAvailable:")[1].split()[0])
    import psutil

    return int(psutil.virtual_memory().available)


def available_bytes() -> int:
    return _available_during(int(time.monotonic() / _SECONDS_BETWEEN_LOOKS))


@lru_cache(maxsize=1)
def _available_during(_period: int) -> int:
    limits = [_free_bytes()]
    with suppress(ModuleNotFoundError):  # Windows has no such limit
        import resource

        address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
        if address_space != resource.RLIM_INFINITY:
            limits.append(address_space)
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(path).read_text()))
    return min(limits)
