"""Wherever a run is stopped, its folder holds the old content or the new, and all that is the
user's."""

import errno
import json
import os
import random
import shutil
import signal
import sys
from pathlib import Path

import pytest

import verifier
from locations import FROZEN
from verifier.cli import run
from verifier.runtime import folders
from verifier.runtime.folders import OutputFolder

NEEDS_ROOM = ("open", "os.mkdir", "os.link", "os.rename")
STEPS = (*NEEDS_ROOM, "os.remove", "os.rmdir", "ctypes.dlopen")
FAULTS = ("kill", "signal", "full disk")
MINE = {"notes.txt": b"mine", "ldim.json": b"mine too", "proofs/draft/1.tex": b"also mine"}
OLD = {"same": b"0", "changed": b"1", "gone/deep/a": b"2", "proofs/a": b"3"}
NEW = {"same": b"0", "changed": b"4", "come/deep/b": b"5", "proofs/b": b"6"}


def stopped(work, fault=None, at=0):
    """Runs it in a child, with the fault at that step on the disk. Gives the number of steps."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        steps = 0

        def hook(event, arguments):
            nonlocal steps
            if event not in STEPS or (event == "open" and not arguments[2] & os.O_CREAT):
                return
            steps += 1
            if fault == "full disk" and steps >= at and event in NEEDS_ROOM:
                raise OSError(errno.ENOSPC, "No space left on device")
            if fault in ("kill", "signal") and steps == at:
                os.kill(os.getpid(), signal.SIGKILL if fault == "kill" else signal.SIGINT)

        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            sys.addaudithook(hook)
            work()
            os.write(writing, str(steps).encode())
        finally:
            os._exit(0)
    os.close(writing)
    os.waitpid(child, 0)
    with os.fdopen(reading) as told:
        return int(told.read() or 0)


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def write(folder, files):
    with OutputFolder(folder, "list.json", "test") as output:
        for name, content in files.items():
            output.add(name, content)
        output.put_in_place()


def refuse_to_swap(*_folders):
    raise OSError(errno.EINVAL, "not on this file system")


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize(("mine", "can_swap"), [(MINE, True), ({}, True), (MINE, False)])
def test_a_fault_at_every_step(tmp_path, monkeypatch, fault, mine, can_swap):
    if not can_swap:
        monkeypatch.setattr(folders, "_swap", refuse_to_swap)
    folder = tmp_path / "out"

    def prepare():
        shutil.rmtree(folder, ignore_errors=True)
        put(folder, mine)
        write(folder, OLD)
        return contents(folder)

    old = prepare()
    steps, new = stopped(lambda: write(folder, NEW)), contents(folder)
    assert steps > 20 and new == mine | NEW | {"list.json": new["list.json"]}
    seen = []
    for step in range(1, steps + 1):
        prepare()
        stopped(lambda: write(folder, NEW), fault, step)
        seen.append(contents(folder))
        assert seen[-1].items() >= mine.items()
        # Without an exchange, only the next run can finish what a kill or a full disk cut short.
        assert seen[-1] in (old, new) or not (can_swap or fault == "signal")
        write(folder, NEW)
        assert (contents(folder), list(tmp_path.iterdir())) == (new, [folder])
    assert old in seen and new in seen


SUITE = '[[problem]]\nquestion = "vc"\nfamily = "powerset {}"\noffsets = [0]'
COMMANDS = {
    "bundle": "bundle {n}.txt {n}.json -o out",
    "hodges": "hodges {n}.txt --certificates out",
    "report": "report {n}.txt --certificates out",
    "table": "table {n}.txt --jobs 1 --certificates out",
    "refute": "refute ldim<{n} --max-points 2 --jobs 1 --certificates out",
    "among": "refute ldim<1 --among {n}.txt --certificates out",
    "extremal": "extremal --halfgraph {m} --jobs 1 --certificates out",
    "export": "bench {n}.toml --export out",
    "results": "bench {n}.toml --solver search --out out",
}


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_at_seeded_steps(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    folder, rng = Path("out"), random.Random(name)
    for n in (1, 2):
        Path(f"{n}.txt").write_bytes(verifier.convert(verifier.generate("powerset", n), "matrix"))
        verifier.ldim(f"{n}.txt", certificate=f"{n}.json")
        Path(f"{n}.toml").write_text(SUITE.format(n))
    first, second = (COMMANDS[name].format(n=n, m=n - 1).split() for n in (1, 2))
    manifest = folder / ("outputs.json" if name == "results" else "bundle.json")

    def listed():
        """The folder must hold just these, the user's files and the journals."""
        found, digests = contents(folder), json.loads(manifest.read_bytes())["files"]
        assert {n: found.pop(n) for n in MINE} == MINE
        others = {manifest.name, "records.jsonl", "values.jsonl"}
        assert {n: folders.digest_of(c) for n, c in found.items() if n not in others} == digests
        return digests

    put(folder, MINE)
    assert run(first) == 0
    old, before = listed(), shutil.copytree(folder, "before")
    steps = stopped(lambda: run(second))
    new = listed()
    assert new != old
    for fault in FAULTS:
        for step in rng.sample(range(1, steps + 1), 3):
            shutil.rmtree(folder)
            shutil.copytree(before, folder)
            stopped(lambda: run(second), fault, step)
            # After a signal it may hold what was reached, and results hold their timings.
            assert listed() in (old, new) or fault == "signal" or name == "results"
            assert name == "results" or verifier.check_bundle(folder)
            assert run(second) == 0
            assert listed().keys() == new.keys()
            assert not list(Path().glob(".verifier*"))


def test_a_shell_in_the_folder_stays_in_it(tmp_path, monkeypatch):
    write(tmp_path / "out", OLD)
    monkeypatch.chdir(tmp_path / "out")
    write(".", NEW)
    assert Path.cwd() == tmp_path / "out" and Path("changed").read_bytes() == b"4"


def test_one_run_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda _: None)
    with OutputFolder(tmp_path / "out", "list.json", "test") as first:
        first.add("a", b"")
        with pytest.raises(verifier.InputError, match="another run is writing"):
            write(tmp_path / "out", NEW)
        first.put_in_place()
    assert contents(tmp_path / "out").keys() == {"a", "list.json"}


def test_a_file_that_was_changed_is_the_users(tmp_path):
    write(tmp_path, OLD)
    put(tmp_path, {"gone/deep/a": b"edited"})
    write(tmp_path, NEW)
    assert (tmp_path / "gone/deep/a").read_bytes() == b"edited"
    put(tmp_path, {"changed": b"edited"})
    with pytest.raises(verifier.InputError, match="would replace changed"):
        write(tmp_path, OLD)


def test_a_clash_that_comes_late_loses_neither_side(tmp_path):
    with OutputFolder(tmp_path / "out", "list.json", "test") as output:
        output.add("a", b"ours")
        put(tmp_path / "out", {"A": b"mine"})
        with pytest.raises(verifier.InputError, match="the output is in") as caught:
            output.put_in_place()
    aside = Path(str(caught.value).rpartition(" is in ")[2])
    assert (contents(tmp_path / "out"), contents(aside)["a"]) == ({"A": b"mine"}, b"ours")


def test_names_differ_in_more_than_their_case(tmp_path):
    (tmp_path / "graphs.g6").write_text("DBC\nDBc\nDbc\n")
    put(tmp_path / "out", {"dbc_LDIM.json": b"mine"})
    verifier.table(tmp_path / "graphs.g6", certificates=tmp_path / "out", jobs=1)
    names = contents(tmp_path / "out")
    assert len(set(map(str.lower, names))) == len(names)
    assert len(verifier.check_bundle(tmp_path / "out").claims) == 3


def test_a_users_certificate_is_never_taken_over(tmp_path):
    mine = tmp_path / "ldim.json"
    verifier.ldim([[0], [1]], threads=1, certificate=mine)
    saved = mine.read_bytes()
    verifier.hodges([[0], [1]], threads=1, certificates=tmp_path)
    verifier.table("boxes 3 2", jobs=1, certificates=tmp_path)
    assert mine.read_bytes() == saved


def test_a_run_that_proves_nothing_leaves_the_folder_alone(tmp_path):
    verifier.table("boxes 3 2", jobs=1, certificates=tmp_path / "out")
    before = contents(tmp_path)
    for name in ("out", "new"):
        result = verifier.table("powerset 40", jobs=1, certificates=tmp_path / name)
        assert "no bundle is written" in str(result)
    assert (contents(tmp_path), list(tmp_path.iterdir())) == (before, [tmp_path / "out"])


@pytest.mark.parametrize("name", ["results.csv", "report.html"])
def test_bench_replaces_no_file_of_the_users(cli, tmp_path, name):
    put(tmp_path / "out", {name: b"mine"})
    output = cli("bench", "quick", "--solver", "search", "--out", tmp_path / "out")
    assert (output.code, contents(tmp_path / "out")) == (2, {name: b"mine"})


@pytest.mark.slow
def test_bench_goes_on_in_a_folder_that_has_no_manifest_yet(tmp_path):
    out = shutil.copytree(FROZEN / "benchmark-v2", tmp_path / "out")
    put(out, {"results.csv": b"as release 0.2.0 left it"})
    (tmp_path / "suite.toml").write_text(SUITE.format(1))
    verifier.bench(tmp_path / "suite.toml", ["search"], out)
    assert "powerset 1" in (out / "results.csv").read_text()
