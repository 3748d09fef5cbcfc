"""A limit, a signal, a kill or a failed write ends a search, and costs no finished work."""

import json
import os
import random
import resource
import shlex
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import networkx as nx
import psutil
import pytest

import verifier
from verifier.bundles.writing import Bundle
from verifier.runtime import clock
from verifier.runtime.errors import SetbackError
from verifier.runtime.jobs.worker import Worker
from verifier.tables.result import TableResult

VERIFIER = [sys.executable, "-m", "verifier"]
SUITE = '[[problem]]\nquestion = "vc"\nfamily = "warmuth"\noffsets = [0]'
OWN = """
import itertools, time

def stuck(n):
    return [[0], [1]] if n < 14 else max(itertools.permutations(range(n)))

def slow(_anything):
    time.sleep(0.05)
    return [[0], [1]]
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("own.py").write_text(OWN)
    Path("suite.toml").write_text(SUITE)


def start(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*VERIFIER, *map(str, arguments)], **pipes, **options)


def wait_for(condition):
    while not (found := condition()):
        time.sleep(0.02)
    return found


def small_files(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def mock(body):
    return shlex.join([sys.executable, "-c", body])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("table many.g6 --certificates ev", "rows may be missing"),
        ("refute 'ldim <= 2' --among many.g6 --all --certificates ev", "counterexamples among"),
    ],
    ids=["table", "refute"],
)
def test_a_long_stream_is_delivered_at_the_limit(command, said):
    rng = random.Random(0)
    graphs = [nx.gnp_random_graph(10, 0.5, rng) for _ in range(300)]
    Path("many.g6").write_bytes(b"".join(nx.to_graph6_bytes(g, header=False) for g in graphs) * 999)
    process = start(*shlex.split(command), "--time-limit", 5)
    out, _ = process.communicate()
    assert (process.returncode, said in out) == (3, True)
    assert verifier.check_bundle("ev")


@pytest.mark.slow
@pytest.mark.parametrize(
    "step", [(Bundle, "finish"), (TableResult, "plot"), (TableResult, "render")]
)
def test_no_alarm_rings_during_delivery(cli, monkeypatch, step):
    genuine = getattr(*step)

    def watched(*arguments):
        alarms.append(signal.getitimer(signal.ITIMER_REAL)[0])
        assert clock.delivery().is_set()
        os.kill(os.getpid(), signal.SIGINT)
        return genuine(*arguments)

    alarms = []
    monkeypatch.setattr(*step, watched)
    before = signal.signal(signal.SIGALRM, signal.SIG_DFL)  # it was that of the tests' time-out
    flags = ("--certificates", "ev", "--plot", "p.svg", "--jobs", 1, "--time-limit", 200)
    output = cli("table", "boxes 2..3 2", *flags)
    signal.signal(signal.SIGALRM, before)
    assert (alarms, output.code, "boxes 3 2" in output.out) == ([0], 130, True)
    assert verifier.check_bundle("ev") and Path("p.svg").exists()


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_after_ctrl_c_a_running_cell_has_its_bounds_and_is_not_stored(jobs):
    sources = ("thresholds 3", "random 300 300")
    flags = ("--of", "halfgraph", "--jobs", jobs, "--checkpoint", "k", "--json")
    process = start("table", *sources, *flags)
    process.stdout.readline()
    children = psutil.Process(process.pid).children()
    wait_for(lambda: any(child.cpu_times().user > 1.5 for child in children))
    process.send_signal(signal.SIGINT)
    cell = json.loads(process.communicate()[0])["values"]["halfgraph"]
    assert (process.returncode, cell["stopped"]) == (130, "interrupt")
    assert 5 < cell["lower"] < cell["upper"] and Path("k").read_text().count("\n") == 1


def test_a_table_is_printed_though_its_bundle_cannot_be_written():
    verifier.table("warmuth", certificates="ev", jobs=1)
    process = start("table", "boxes 3 2", "--certificates", "ev", preexec_fn=small_files(4096))
    out, err = process.communicate()
    assert (process.returncode, "boxes 3 2" in out, "cannot write ev" in err) == (2, True, True)
    assert "10 x 5" in verifier.check_bundle("ev").claims[0].claim


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["--time-limit", "--cell-limit", "signal"])
def test_a_rule_inside_compiled_code_is_stopped(ending):
    flags = {"signal": [], "--time-limit": [ending, 4], "--cell-limit": [ending, 1]}[ending]
    process = start("table", "own.py:stuck 13..14", *flags)
    if ending == "signal":
        root = psutil.Process(process.pid)
        wait_for(lambda: any(child.cpu_times().user > 1 for child in root.children()))
        process.terminate()
    out, _ = process.communicate()
    code = {"signal": 130, "--time-limit": 3, "--cell-limit": 2}[ending]
    assert (process.returncode, "own.py:stuck 13" in out) == (code, True)


def test_threads_that_run_a_users_code_leave_the_output_alone():
    before = sys.stdout
    threads = [
        threading.Thread(target=verifier.generate, args=("own.py:slow", argument))
        for argument in (print, print, 3)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sys.stdout is before


def test_a_solver_behind_a_script_ends_with_a_killed_benchmark():
    wrapper = shlex.join(["sh", "-c", "sleep 600 & echo $! > pid; wait"])
    process = start("bench", "suite.toml", "--solver", wrapper, "--out", "out")
    solver = psutil.Process(int(wait_for(lambda: Path("pid").exists() and Path("pid").read_text())))
    process.kill()
    process.communicate()
    with suppress(psutil.NoSuchProcess):
        while solver.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.02)
    assert not solver.is_running() or solver.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_child_is_a_setback(number):
    worker = Worker()
    with pytest.raises(SetbackError, match=number.name):
        worker.run(signal.pause, lambda: worker.pid and os.kill(worker.pid, number))


def kill_one_job(monkeypatch, victim):
    """The first job whose call has this text in its name."""
    genuine, killed = Worker.run, []

    def run(worker, job, tick):
        if not killed and victim in repr(job):
            killed.append(job)
            return genuine(worker, signal.pause, lambda: worker.pid and os.kill(worker.pid, 9))
        return genuine(worker, job, tick)

    monkeypatch.setattr(Worker, "run", run)


@pytest.mark.slow
@pytest.mark.parametrize("victim", ["search_cube", "shrunk"])
def test_refute_reports_a_killed_job_and_tries_it_again(monkeypatch, victim):
    kill_one_job(monkeypatch, victim)
    first, second = (verifier.refute("ldim <= vc", jobs=1, checkpoint="k") for _ in range(2))
    assert "was killed" in str(first) and not first.minimal
    assert (second.minimal, second.notes, "memory" in Path("k").read_text()) == (True, (), False)


@pytest.mark.slow
def test_a_kill_that_an_earlier_release_stored_is_tried_again():
    verifier.refute("ldim <= vc", jobs=1, checkpoint="k")
    first = json.loads(Path("k").read_text().splitlines()[0])
    Path("k").write_text(json.dumps(first | {"status": "memory"}) + "\n")
    assert verifier.refute("ldim <= vc", jobs=1, checkpoint="k").minimal
    verifier.table("warmuth", jobs=1, checkpoint="t")
    Path("t").write_text(Path("t").read_text().replace('"stopped": null', '"stopped": "memory"'))
    assert verifier.table("warmuth", jobs=1, checkpoint="t").resumed == 0
    (record,) = verifier.bench("suite.toml", ["search"], "out").records
    failure = {"stopped": "crash", "detail": "the solver failed: OSError: [Errno 27]"}
    Path("out/records.jsonl").write_text(json.dumps(record | failure) + "\n")
    assert verifier.bench("suite.toml", ["search"], "out").resumed == 0


@pytest.mark.slow
def test_bench_does_not_record_our_own_failed_write():
    Path("suite.toml").write_text(SUITE.replace("warmuth", "paley 29"))
    command = ("bench", "suite.toml", "--solver", mock("print('s UNKNOWN')"), "--out", "out")
    process = start(*command, preexec_fn=small_files(10_000))
    out, _ = process.communicate()
    assert (process.returncode, "could not write" in out) == (3, True)
    assert Path("out/records.jsonl").read_text() == ""
    assert verifier.bench("suite.toml", [command[3]], "out").records[0]["stopped"] == "gave up"


@pytest.mark.slow
def test_bench_does_not_record_a_kill(monkeypatch):
    kill_one_job(monkeypatch, "run_search")
    first, second = (verifier.bench("suite.toml", ["search"], "out") for _ in range(2))
    assert (first.records, "was killed" in str(first), first.stopped) == ((), True, "memory")
    assert (second.resumed, second.records[0]["correct"]) == (0, True)


@pytest.mark.slow
def test_bench_does_not_count_the_start_of_python(monkeypatch, tmp_path):
    Path("sitecustomize.py").write_text("import time; time.sleep(1.2)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    result = verifier.bench("suite.toml", ["search"], "out", time_limit=1, value_limit=60)
    assert result.records[0]["correct"]


def test_an_interrupted_export_has_the_classes_that_were_finished():
    Path("suite.toml").write_text(
        SUITE + '\n[[problem]]\nquestion = "halfgraph"\nfamily = "random 300 300"'
    )

    def interrupt(status):
        if status.startswith("1 of"):
            raise KeyboardInterrupt

    result = verifier.bench("suite.toml", export="out", progress=interrupt)
    assert (result.stopped, len(result.exported)) == ("interrupt", 1)
    assert verifier.check_bundle("out")


@pytest.mark.slow
def test_odd_file_names_stay_text_in_every_output(cli):
    Path("classes").mkdir()
    for name in (b"caf\xe9.txt", b"\x1b[2J.txt"):
        Path("classes", os.fsdecode(name)).write_text("0 1\n1 1\n")
    flags = ("--solver", "search", "--encoding", "tree", "--out", "out", "--export", "formulas")
    assert cli("bench", "classes", *flags).code == 0
    for name in ("out/results.csv", "formulas/manifest.csv", "formulas/CLAIMS.md"):
        assert Path(name).read_text().replace("\n", "").isprintable()
    assert verifier.check_bundle("formulas")
