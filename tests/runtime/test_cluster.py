"""A Dask cluster on this machine: small jobs, wrong workers, no workers, and a lost scheduler."""

import logging
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import verifier
from verifier.runtime.jobs import cluster
from verifier.runtime.jobs.isolation import Job
from verifier.runtime.jobs.opening import open_runner

pytestmark = pytest.mark.slow

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def dask(tmp_path):
    """Starts a scheduler or a worker. `shadow` is the text of a verifier in place of ours."""
    started = []

    def start(role, shadow=None):
        boot = "import sys; from dask.__main__ import main"
        if shadow is not None:
            boot += f"; sys.modules['verifier'] = {shadow}"
        flags = ["--port", "0"] if role == "scheduler" else ["--nthreads", "1", "--no-nanny"]
        flags += ["--scheduler-file", tmp_path / "scheduler.json", *LOCAL]
        command = [sys.executable, "-c", f"{boot}; main()", role, *flags]
        started.append(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


def address_in(folder, workers):
    from distributed import Client

    with Client(scheduler_file=folder / "scheduler.json", set_as_default=False) as client:
        while len(client.nthreads()) < workers:
            time.sleep(0.05)
        return client.scheduler.address


def test_jobs_share_a_child_and_the_scheduler_needs_no_verifier(dask, tmp_path):
    dask("scheduler", shadow="None")
    dask("worker")
    with open_runner(None, address_in(tmp_path, 1)) as runner:
        reports = runner.run([Job(str(i), os.getpid) for i in range(5)], lambda: None)
        assert len({report.value for report in reports}) == 1


@pytest.mark.parametrize(
    ("shadow", "has"),
    [("None", "no verifier"), ("type('old', (), {'__version__': '0.2.0'})", "verifier 0.2.0")],
)
def test_a_worker_of_another_version_is_refused(dask, tmp_path, cli, shadow, has):
    dask("scheduler")
    dask("worker", shadow)
    output = cli("table", "warmuth", "--cluster", address_in(tmp_path, 1))
    assert (output.code, f"has {has}, and needs" in output.err) == (2, True)


def test_waiting_is_not_silent_and_a_late_worker_is_checked(dask, tmp_path, monkeypatch):
    class Starter(logging.Handler):
        def emit(self, record):
            said.append(record.getMessage())
            dask("worker", shadow="None")

    said = []
    dask("scheduler")
    monkeypatch.setattr(cluster, "_SECONDS_BETWEEN_LOOKS", 0.1)
    monkeypatch.setattr(logging.getLogger("verifier"), "handlers", [Starter()])
    result = verifier.table("warmuth", cluster=address_in(tmp_path, 0))
    assert len(said) == 1 and "which has 0 workers" in said[0]
    assert (result.stopped, "has no verifier" in str(result)) == ("cluster", True)


@pytest.mark.parametrize("command", ["table", "refute", "bench"])
def test_a_lost_scheduler_costs_no_finished_work(dask, tmp_path, command):
    scheduler, _ = dask("scheduler"), dask("worker")
    journal = tmp_path / "records.jsonl"
    Path(tmp_path / "suite.toml").write_text(
        'time_limit = 600\n[[problem]]\nquestion = "ldim"\nfamily = ["warmuth", "boxes 5 2"]'
    )
    arguments, said = {
        "table": (["warmuth", "random 300 300", "--of", "halfgraph"], "warmuth"),
        "refute": (["ldim <= 2 -> dual_ldim <= 7", "--time-limit", "600"], "NO COUNTEREXAMPLE"),
        "bench": ([tmp_path / "suite.toml", "--solver", "minisat22"], "virtual best"),
    }[command]
    arguments += ["--out", tmp_path] if command == "bench" else ["--checkpoint", journal]
    line = [sys.executable, "-m", "verifier", command, "--cluster", address_in(tmp_path, 1)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    process = subprocess.Popen([*line, *arguments], **pipes)
    while process.poll() is None and not (journal.exists() and journal.read_text()):
        time.sleep(0.02)
    scheduler.kill()
    out, err = process.communicate()
    assert (process.returncode, said in out, "was lost" in out) == (3, True, True)
    assert "Traceback" not in err
