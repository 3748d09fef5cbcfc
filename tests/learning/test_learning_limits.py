"""A `learn` command that is stopped prints the figures that it has."""

import math
from dataclasses import replace
from itertools import count

import pytest

import verifier
from locations import ROOT
from verifier import learn
from verifier.api.learning_inputs import Setting
from verifier.runtime.clock import Deadline
from verifier.runtime.errors import OutOfTimeError, Overtime

THRESHOLDS = verifier.generate("thresholds", 7)
OWN = ROOT / "examples" / "my_majority.py"
STREAM = [(point, int(point < 3)) for point in (6, 0, 5, 1, 4, 2, 3)]


@pytest.fixture
def stop_after(monkeypatch):
    """The limit comes after so many looks at the clock, once Ldim is certified."""
    certify, left = Setting.spaces, [None]

    def tick(_deadline):
        if left[0] is not None:
            left[0] -= 1
            if left[0] < 0:
                raise stop.error

    def remaining(_deadline):
        return 0 if (left[0] or 0) < 0 else math.inf

    def spaces(setting):
        left[0] = None
        found = certify(setting)
        left[0] = stop.ticks
        return found

    def stop(ticks, error=OutOfTimeError, *, at_once=False):
        stop.ticks, stop.error, left[0] = ticks, error, ticks if at_once else None

    monkeypatch.setattr(Deadline, "tick", tick)
    monkeypatch.setattr(Deadline, "remaining", remaining)
    monkeypatch.setattr(Setting, "spaces", spaces)
    return stop


def partial(run):
    with pytest.raises(TimeoutError) as caught:
        run()
    assert caught.value.partial.stopped == "time"
    return caught.value.partial


def figures(result):
    return result.to_json() | {"stopped": None, "holds": None}


@pytest.mark.parametrize(
    "run",
    [
        lambda trials: learn.pec(THRESHOLDS, trials=trials),
        lambda trials: learn.sample(THRESHOLDS, trials=trials),
        lambda trials: learn.pac(THRESHOLDS, 0.1, 0.1, simulate=True, noise=0.3, trials=trials),
        lambda trials: replace(learn.stability(THRESHOLDS, "soa", 9, trials=trials), privacy=None),
    ],
)
def test_a_stopped_simulation_is_a_shorter_one(stop_after, run):
    stop_after(300, at_once=True)
    early = partial(lambda: run(10**6))
    trials = getattr(early, "simulation", early).trials
    early = replace(early, privacy=None) if hasattr(early, "privacy") else early
    stop_after(None)
    assert 1 < trials < 300 and figures(early) == figures(run(trials))


def test_a_stopped_stream_is_a_shorter_one(stop_after):
    seen = set()
    for ticks in count():
        stop_after(ticks)
        try:
            learn.soa(THRESHOLDS, STREAM)
            break
        except TimeoutError as error:
            early = error.partial
        stop_after(None)
        if hasattr(early, "examples"):
            assert figures(early) == figures(learn.soa(THRESHOLDS, STREAM[: early.examples]))
            assert early.holds is None
            seen.add(early.examples)
    assert len(seen) > 4


def test_a_stopped_cover_leaves_the_concepts_whole(stop_after):
    stop_after(None)
    whole = learn.agnostic(THRESHOLDS, STREAM * 9)
    stop_after(250)
    early = partial(lambda: learn.agnostic(THRESHOLDS, STREAM * 9))
    assert early.over_concepts == whole.over_concepts and 0 < early.examples < 63
    assert early.regret == whole.curve["regret, cover"][early.examples]


def test_a_stopped_private_run_shows_nothing_of_the_examples(cli, matrix_file, stop_after):
    file = matrix_file(THRESHOLDS.to_array().astype(int))
    examples, outputs = file.with_name("examples.csv"), []
    for text, ticks, error in (
        ("0,1\n", 12, OutOfTimeError("far")),
        ("3,0\n5,1\n" * 400, 90, Overtime),
    ):
        examples.write_text(text)
        for flags in ([], ["--json"]):
            stop_after(ticks, error)
            outputs.append(
                cli(
                    "learn",
                    "private",
                    file,
                    "--epsilon",
                    1,
                    "--delta",
                    1e-6,
                    "--examples",
                    examples,
                    *flags,
                )
            )
    assert outputs[:2] == outputs[2:] and outputs[0].code == 3
    assert (outputs[1].json["hypothesis"], outputs[1].json["threshold"]) == (None, 28)


def test_a_stopped_audit_keeps_its_lower_bound(stop_after):
    stop_after(None)
    whole = learn.stability(THRESHOLDS, "exponential", 2)
    stop_after(35, at_once=True)
    early = partial(lambda: learn.stability(THRESHOLDS, "exponential", 2))
    assert early.loss == whole.loss and whole.privacy.exact and not early.privacy.exact
    assert 0 < early.privacy.epsilon <= whole.privacy.epsilon


@pytest.mark.parametrize(
    ("arguments", "ticks", "shown"),
    [
        (["adversary"], 2, "each predicted wrongly"),
        (["define"], 30, "longest definition"),
        (["cover", "--length", 3], 300, "Tried on the first"),
        (["majority"], 6, "of 7 points were compared"),
        (["largeness"], 60, "no violation found"),
        (["largeness", "--majority", f"{OWN}:two_thirds"], 60, "no violation found"),
        (
            ["private", "--epsilon", 1, "--delta", 0.1, "--target", 1, "--size", 99],
            20,
            "no hypothesis",
        ),
        (["pec"], 100, "mind changes, most"),
        (["pec"], 0, "Littlestone dimension: 3\nThe experiment has no figures yet"),
    ],
)
@pytest.mark.parametrize(
    ("error", "code", "reason"),
    [(OutOfTimeError, 3, "time"), (Overtime, 3, "time"), (KeyboardInterrupt, 130, "interrupt")],
)
def test_what_is_printed(
    cli, matrix_file, stop_after, arguments, ticks, shown, error, code, reason
):
    command = ("learn", *arguments, matrix_file(THRESHOLDS.to_array().astype(int)))
    stop_after(ticks, error)
    text = cli(*command)
    assert text.code == code and "Stopped" in text.out and shown in text.out
    stop_after(ticks, error)
    printed = cli(*command, "--json").json
    assert printed["stopped"] == reason and printed.get("holds") is None
