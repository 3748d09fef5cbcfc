"""Forty small cells on two local processes, and on two Dask workers of this machine."""

import subprocess
import sys
import time

from distributed import LocalCluster

TABLE = ["table", "intervals 3..22", "--of", "ldim,vc"]
RUNS = 3


def seconds(*flags: str) -> float:
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "verifier", *TABLE, *flags], check=True, capture_output=True
    )
    return time.perf_counter() - start


def main() -> None:
    local = [seconds("--jobs", "2") for _ in range(RUNS)]
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        remote = [seconds("--cluster", cluster.scheduler_address) for _ in range(RUNS)]
    for name, times in (("two local processes", local), ("two Dask workers", remote)):
        print(f"{name}: {', '.join(f'{each:.2f} s' for each in times)}")
    print(f"the slowest on Dask over the fastest local run: {max(remote) / min(local):.2f}")


if __name__ == "__main__":
    main()
