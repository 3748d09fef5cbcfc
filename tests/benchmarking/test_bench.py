import csv
import json
import shlex
import shutil
import subprocess
import sys
import threading
import time
from html.parser import HTMLParser
from xml.etree import ElementTree

import psutil
import pytest

import verifier
from locations import FROZEN
from verifier.benchmarking.plots import cactus
from verifier.benchmarking.scores import scores
from verifier.benchmarking.suite import load_suite

SUITE = 'time_limit = 60\n[[problem]]\nquestion = "vc"\nfamily = "warmuth"\n'


@pytest.fixture
def suite(tmp_path):
    (tmp_path / "suite.toml").write_text(SUITE)
    return tmp_path / "suite.toml"


def mock(body):
    return shlex.join([sys.executable, "-c", body])


def lines_of(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(path.read_text())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name.endswith(("href", "src"))]

    def handle_data(self, text):
        self.texts.append(text)


def wait_for(condition):
    while not condition():
        time.sleep(0.02)


@pytest.mark.slow
def test_honest_solvers_get_full_records_and_all_outputs(cli, suite, tmp_path):
    out = tmp_path / "out"
    output = cli(
        "bench", suite, "--solver", "search", "--solver", "glucose4", "--out", out, "--jobs", 2
    )
    assert (output.code, "virtual best" in output.out) == (0, True)
    records = [r for r in lines_of(out / "records.jsonl") if r["solver"] == "glucose4"]
    assert sorted((r["at_least"], r["answer"], r["correct"]) for r in records) == [
        (2, True, True),
        (3, False, True),
    ]
    measured = (
        "encoding_seconds",
        "solving_seconds",
        "cpu_seconds",
        "peak_megabytes",
        "variables",
        "constraints",
    )
    assert all(records[0][name] > 0 for name in measured)
    assert len(list(csv.DictReader((out / "results.csv").read_text().splitlines()))) == 4
    for plot in ("cactus", "scatter"):
        assert "glucose4" in "".join(ElementTree.parse(out / f"{plot}.svg").getroot().itertext())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "expected", "code"),
    [
        ("print('s UNSATISFIABLE')", [("finished", False), ("finished", True)], 1),
        ("print('s SATISFIABLE\\nv 1 0')", [("finished", False)] * 2, 1),
        ("print('s SATISFIABLE')", [("garbled", None), ("garbled", False)], 1),
        ("print('s UNKNOWN')", [("gave up", None)] * 2, 0),
        ("print('s UNSATISFIABLE'); exit(10)", [("garbled", None)] * 2, 0),
        ("import sys; sys.stdout.buffer.write(bytes(range(256)))", [("garbled", None)] * 2, 0),
        ("import os; os.abort()", [("crash", None)] * 2, 0),
        ("import time; hog = b'x' * 2**29; time.sleep(600)", [("memory", None)] * 2, 0),
    ],
    ids=[
        "says no",
        "says yes",
        "no model",
        "gives up",
        "contradicts",
        "rubbish",
        "crashes",
        "hogs",
    ],
)
def test_misbehaving_solvers_are_classified(cli, suite, tmp_path, body, expected, code):
    output = cli(
        "bench", suite, "--solver", mock(body), "--out", tmp_path / "out", "--memory-limit", 400
    )
    assert [
        (r["stopped"], r["correct"]) for r in lines_of(tmp_path / "out" / "records.jsonl")
    ] == expected
    assert (output.code, "WRONG ANSWER" in output.err) == (code, code == 1)


@pytest.mark.slow
def test_a_hanging_solver_is_killed(suite, tmp_path):
    result = verifier.bench(
        suite,
        [mock(f"import time; time.sleep(600) # {tmp_path}")],
        tmp_path / "out",
        time_limit=1.5,
    )
    assert [record["stopped"] for record in result.records] == ["time", "time"]
    assert result.scores[0].par2 == 3
    assert not [
        p
        for p in psutil.process_iter(["cmdline"])
        if f"# {tmp_path}" in " ".join(p.info["cmdline"] or ())
    ]


def test_a_lying_solver_is_caught_outside_benchmarks_too(cli, matrix_file):
    file = matrix_file([[0, 0], [0, 1], [1, 0], [1, 1]])
    for lie in ("print('s UNSATISFIABLE')", "print('s SATISFIABLE\\nv 1 0')"):
        assert cli("ldim", file, "--solver", mock(lie)).code == 1


def test_no_shell_sees_the_solver(cli, matrix_file, tmp_path):
    assert cli("ldim", matrix_file([[0], [1]]), "--solver", f"true ; touch {tmp_path}/x").code == 1
    assert not (tmp_path / "x").exists()


@pytest.mark.slow
def test_a_killed_benchmark_resumes_with_no_record_lost_or_doubled(suite, tmp_path):
    records, solvers = tmp_path / "out" / "records.jsonl", ["search", "glucose4", "minisat22"]
    command = [sys.executable, "-m", "verifier", "bench", suite, "--out", records.parent]
    with subprocess.Popen([*command, *(f"--solver={name}" for name in solvers)]) as process:
        wait_for(lambda: records.exists() and records.read_text().count("\n") >= 2)
        process.kill()
    before = records.read_text()
    result = verifier.bench(suite, solvers, records.parent)
    assert records.read_text().startswith(before)
    assert result.resumed == before.count("\n") < 6
    assert len({record["key"] for record in lines_of(records)}) == len(lines_of(records)) == 6


@pytest.mark.slow
def test_cluster_survives_a_killed_worker(suite, tmp_path):
    from distributed import LocalCluster

    started = tmp_path / "started"
    stalls_once = mock(
        f"import pathlib, time; mark = pathlib.Path({str(started)!r})\n"
        "if not mark.exists(): mark.touch(); time.sleep(600)\nprint('s UNKNOWN')"
    )
    options = {
        "host": "127.0.0.1",
        "dashboard_address": None,
        "worker_dashboard_address": "127.0.0.1:0",
    }
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(
        n_workers=1, threads_per_worker=1, scheduler_kwargs=scheduler, **options
    ) as cluster:
        victim = cluster.workers[0].pid

        def kill_worker():
            wait_for(started.exists)
            psutil.Process(victim).kill()

        threading.Thread(target=kill_worker, daemon=True).start()
        result = verifier.bench(
            suite, ["search", stalls_once], tmp_path / "out", cluster=cluster.scheduler_address
        )
        assert cluster.workers[0].pid != victim
        assert verifier.refute("ldim <= 0", cluster=cluster.scheduler_address).minimal
        (row,) = verifier.table("warmuth", cluster=cluster.scheduler_address).rows
        assert row.values["ldim"].value == 3
    assert (
        sorted(record["stopped"] for record in result.records) == ["finished"] * 2 + ["gave up"] * 2
    )
    assert len(lines_of(tmp_path / "out" / "records.jsonl")) == 4


@pytest.mark.slow
def test_a_folder_is_a_suite_and_its_names_stay_text(tmp_path):
    (tmp_path / "classes").mkdir()
    (tmp_path / "classes" / "=$x$<b>.txt").write_text("0 1\n1 0\n1 1\n")
    result = verifier.bench(
        tmp_path / "classes", ["glucose4"], tmp_path / "out", encodings=["tree", "tree-plain"]
    )
    assert {record["entrant"] for record in result.records} == {
        "glucose4 / tree",
        "glucose4 / tree-plain",
    }
    cells = [
        cell
        for row in csv.reader((tmp_path / "out" / "results.csv").read_text().splitlines())
        for cell in row
    ]
    assert "ldim >= 1: =$x$<b>.txt" in cells
    assert not any(cell.startswith("=") for cell in cells)
    page = Page(tmp_path / "out" / "report.html")
    assert "ldim >= 1: =$x$<b>.txt" in page.texts
    assert "b" not in page.tags


@pytest.mark.slow
def test_the_page_stands_alone_and_a_solver_gets_shuffled_formulas(cli, suite, tmp_path):
    suite.write_text(SUITE + "offsets = [0]")
    copy = f"{str(tmp_path)!r} + '/%d.cnf' % os.getpid()"
    keeper = mock(f"import os, shutil, sys; shutil.copy(sys.argv[1], {copy}) # <script>")
    solvers, out = ["--solver", "glucose4", "--solver", keeper], tmp_path / "out"
    output = cli("bench", suite, *solvers, "--seed", 0, "--seed", 1, "--shuffle", "--out", out)
    assert (output.code, "no clear difference" in output.out) == (0, True)
    assert [(r["seed"], r["shuffled"], r["correct"]) for r in lines_of(out / "records.jsonl")] == [
        (seed, True, correct) for seed in (0, 1) for correct in (True, None)
    ]
    plain = verifier.encode("vc", verifier.generate("warmuth"), 2)
    texts = [plain, *(path.read_text() for path in tmp_path.glob("*.cnf"))]
    assert len({text.partition("p cnf")[2] for text in texts}) == 3
    page = Page(out / "report.html")
    assert (page.tags.count("svg"), "script" in page.tags) == (2, False)
    assert {keeper, "PAR-2", "no clear difference", "garbled, garbled"} <= {*page.texts}
    assert page.links and all(link.startswith("#") for link in page.links)


@pytest.mark.parametrize("name", ["quick", "standard"])
def test_built_in_suites_cover_every_question(name):
    assert {problem.question.name for problem in load_suite(name).problems} == {
        "ldim",
        "vc",
        "halfgraph",
        "good",
    }


def test_the_hard_suite_is_certified_by_the_search_and_has_both_answers():
    problems = load_suite("hard").problems
    asked = {(p.question.name, p.name, offset) for p in problems for offset in p.offsets}
    assert len(asked) == len(problems) >= 60
    assert all(next(iter(p.question.engines)) == p.question.prover == "search" for p in problems)
    assert {(p.offsets == (0,)) != p.question.minimises for p in problems} == {True, False}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[", "not TOML"),
        ("", "no [[problem]]"),
        (SUITE + "colour = 1", "unknown"),
        (SUITE + "offsets = 1", "cannot be"),
        (SUITE + 'epsilon = "1/4"', "does not apply"),
    ],
    ids=range(5),
)
def test_bad_suites_are_explained(cli, suite, tmp_path, text, cause):
    suite.write_text(text)
    output = cli("bench", suite, "--solver", "search", "--out", tmp_path / "out")
    assert (output.code, cause in output.err) == (2, True)


def test_par2_and_virtual_best():
    def record(entrant, instance, seconds):
        timing = {"encoding_seconds": 0, "solving_seconds": seconds, "correct": seconds and True}
        return {"question": "vc", "entrant": entrant, "instance": instance, **timing}

    table = scores(
        [record("a", 1, 1), record("a", 2, None), record("b", 1, 3), record("b", 2, 5)], 10
    )
    assert [(s.entrant, s.solved, s.par2) for s in table] == [
        ("b", 2, 4),
        ("a", 1, 10.5),
        ("virtual best", 2, 3),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("version", "options"), [(1, {}), (2, {"seed": 3, "shuffle": True, "prove": True})]
)
def test_frozen_records_are_resumed_whole(suite, tmp_path, version, options):
    out = shutil.copytree(FROZEN / f"benchmark-v{version}", tmp_path / "out")
    result = verifier.bench(suite, ["search", "glucose4"], out, **options)
    assert result.resumed == 4
    assert list(result.records) == lines_of(FROZEN / f"benchmark-v{version}" / "records.jsonl")


@pytest.mark.slow
def test_a_campaign_of_version_1_goes_on_in_version_2_with_a_proof(suite, tmp_path):
    records = shutil.copytree(FROZEN / "benchmark-v1", tmp_path / "out") / "records.jsonl"
    whole = records.read_text()
    records.write_text(whole + whole[:70])  # as a kill leaves it
    result = verifier.bench(suite, ["search", "glucose4"], records.parent, prove=True)
    assert records.read_text().startswith(whole)
    assert [record["version"] for record in lines_of(records)] == [1, 1, 1, 1, 2, 2]
    yes, no = result.records[1::2]
    assert (yes["proof_status"], no["proof_status"]) == (None, "proved")
    assert no["proof_bytes"] > 0 < no["checking_seconds"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("proof", "verdict", "code"),
    [("0", "bad", 1), ("pseudo-Boolean proof", "not checked", 0)],
)
def test_only_a_bad_proof_is_held_against_a_solver(cli, suite, tmp_path, proof, verdict, code):
    suite.write_text(SUITE + "offsets = [1]")
    body = f"import sys; print({proof!r}, file=open(sys.argv[1], 'w')); print('s UNSATISFIABLE')"
    output = cli("bench", suite, "--solver", mock(body) + " {proof}", "--out", tmp_path, "--json")
    (record,) = lines_of(tmp_path / "records.jsonl")
    assert (record["correct"], record["proof_status"]) == (True, verdict)
    assert record["proof_bytes"] == len(proof) + 1
    assert (output.code, "BAD PROOF" in output.err) == (code, code == 1)
    assert (len(output.json["bad_proofs"]), output.json["scores"][0]["solved"]) == (code, 1 - code)


def test_a_check_that_runs_out_of_time_leaves_the_answer_standing(suite, tmp_path, monkeypatch):
    # The run's process imports this module first, and so gets a checker that never ends.
    (tmp_path / "sitecustomize.py").write_text(
        f"import sys, time; sys.path[:] = {sys.path!r}\n"
        "from verifier.solvers import proofs; proofs.judge_proof = lambda *_: time.sleep(600)"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    suite.write_text(SUITE + "offsets = [1]")
    result = verifier.bench(suite, ["glucose4"], tmp_path, prove=True, check_limit=0.2)
    (record,) = result.records
    assert (record["stopped"], record["proof_status"]) == ("finished", "not checked")
    assert (record["proof_detail"], result.scores[0].solved) == ("the check ran out of time", 1)


def test_plots_tell_two_builds_apart():
    builds = {f"/a/long/way/down/to/the/builds/{age}/solver": {"i": 1.0} for age in ("old", "new")}
    legend = [text.get_text() for text in cactus(builds, 10).legends[0].get_texts()]
    assert "old/solver (1/1)" in legend[0] and "new/solver (1/1)" in legend[1]
