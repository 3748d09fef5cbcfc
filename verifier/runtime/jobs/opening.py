"""The runner that `--jobs` or `--cluster` asks for."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from verifier.runtime.errors import InputError
from verifier.runtime.jobs.machine import cores
from verifier.runtime.jobs.runner import LocalRunner, Runner


@contextmanager
def open_runner(processes: int | None, cluster: str | None) -> Iterator[Runner]:
    if processes is not None and cluster is not None:
        raise InputError("--jobs counts local processes, so it does not go with --cluster")
    if processes is not None and not 1 <= processes <= 1024:
        raise InputError(f"the number of jobs must be from 1 to 1024, not {processes}")
    with ExitStack() as stack:
        if cluster is None:
            yield LocalRunner(processes or cores(), stack)
        else:
            from verifier.runtime.jobs.cluster import ClusterRunner

            yield ClusterRunner(cluster, stack)
