"""`verifier learn`. Each command passes its flags to the function of the same name."""

from typing import Any

import click

import verifier
from verifier.cli import flags as shared
from verifier.cli.output import EXIT_FAILED, print_about
from verifier.cli.reading_flags import reading_flags, take_reading_flags
from verifier.runtime.errors import InputError, LimitError

_FILE_FLAGS = ("examples", "distribution", "prior")
_SIMULATION_FLAGS = ("size", "noise", "target", "distribution", "trials", "seed", "plot")
_PLOTS: dict[str, dict[str, Any]] = {
    "soa": {"measure": "count", "linear": True, "steps": True},
    "agnostic": {
        "measure": "expected mistakes beyond the best concept's",
        "linear": True,
        "paired": True,
    },
    "pec": {"measure": "probability"},
    "sample": {"measure": "discrepancy"},
    "pac": {"measure": "probability"},
}

_common = shared.together(
    click.argument("file"),
    shared.time_limit_flag(),
    shared.json_flag,
    reading_flags,
)
_eager = click.option("--eager", is_flag=True, help="Update after every example.")
_randomized = click.option("--randomized", is_flag=True, help="Learners may toss coins.")
_plot = click.option("--plot", metavar="OUT", help="Draw the curve, as .svg, .pdf or .png.")
_distribution = click.option(
    "--distribution", metavar="CSV", help="Lines of point,weight. Default: uniform."
)


def _number(flag: str, help: str, *, required: bool = False) -> shared.Decorator[Any]:
    return click.option(flag, type=int, metavar="N", required=required, help=help)


def _target(default: str) -> shared.Decorator[Any]:
    return click.option(
        "--target", metavar="C", help=f"The concept that gives the labels. Default: {default}."
    )


def _examples(*, required: bool) -> shared.Decorator[Any]:
    return click.option(
        "--examples", metavar="CSV", required=required, help="Lines of point,label."
    )


_private_sizes = shared.together(
    _number("--batches", "Of the private learner. Default: 4 times its threshold."),
    _number("--step", "Fresh examples per step in its batches. Default: a quarter of one."),
    _number("--hold-out", "Examples for its last choice. Default: a tenth."),
)


@click.group()
def learn() -> None:
    """Run the learning algorithms beside their bounds."""


@learn.command()
@shared.together(_examples(required=True), _eager, _randomized, _plot, _common)
def soa(**flags: Any) -> int:
    """The Standard Optimal Algorithm on a stream of examples."""
    return _run("soa", **flags)


@learn.command()
@_examples(required=True)
@click.option("--prune", is_flag=True, help="Drop an expert once no concept fits its flips.")
@shared.together(_plot, _common)
def agnostic(**flags: Any) -> int:
    """The regret of exponential weights on a noisy stream."""
    return _run("agnostic", **flags)


@learn.command()
@click.option("--learner", type=click.Choice(["soa", "halving", "erm"]), help="Default: soa.")
@shared.together(_randomized, _common)
def adversary(**flags: Any) -> int:
    """Force Ldim mistakes with the certified tree."""
    return _run("adversary", **flags)


@learn.command()
@shared.together(_target("a random one per trial"), _distribution, _eager)
@shared.together(_number("--trials", "Default: 200."), shared.seed_flag, _plot, _common)
def pec(**flags: Any) -> int:
    """Mind changes, and the time until the loss is 0."""
    return _run("pec", **flags)


@learn.command()
@click.option("--concept", metavar="C", help="Default: all.")
@_common
def define(**flags: Any) -> int:
    """At most Ldim examples that define each concept."""
    return _run("define", **flags)


@learn.command()
@shared.together(_number("--length", "Of the sequences."), _examples(required=False))
@click.option("--verify/--no-verify", default=None, help="Try every sequence. Default: if quick.")
@click.option("--list", "listed", is_flag=True, help="Name every expert.")
@_common
def cover(**flags: Any) -> int:
    """The experts of the online Sauer-Shelah-Perles lemma."""
    return _run("cover", **flags)


@learn.command()
@_number("--length", "Of the stream. Default: 10000.")
@_number("--size", "Of the sample. Default: 100.")
@click.option("--delta", metavar="D", help="The chance of failure. Default: 0.05.")
@shared.together(_number("--trials", "Default: 1000."), shared.seed_flag, _plot, _common)
def sample(**flags: Any) -> int:
    """A uniform sampler against an adaptive adversary."""
    return _run("sample", **flags)


@learn.command()
@_common
def majority(**flags: Any) -> int:
    """The majority by dimension, beside that by counting."""
    return _run("majority", **flags)


@learn.command()
@click.option(
    "--majority", metavar="NAME", help="ldim, counting, or FILE.py:function. Default: ldim."
)
@_number("--max-chain", "The longest chain that your own relation may have.")
@_number("--trials", "Sample so many sets. Default: all if few, or else 1000.")
@shared.together(shared.seed_flag, _common)
def largeness(**flags: Any) -> int:
    """Test the axioms for a notion of largeness."""
    return _run("largeness", **flags)


@learn.command()
@click.option("--epsilon", required=True, metavar="E", help="Of differential privacy.")
@click.option("--delta", required=True, metavar="D", help="Of differential privacy, in (0, 1).")
@_examples(required=False)
@click.option("--target", metavar="C", help="Simulate examples with this concept's labels.")
@shared.together(_number("--size", "Of the simulated sample."), _distribution, _private_sizes)
@_number("--seed", "Draw the noise from this seed, which is NOT private.")
@_common
def private(**flags: Any) -> int:
    """A differentially private hypothesis, by Theorem A."""
    return _run("private", **flags)


@learn.command()
@click.option(
    "--learner",
    required=True,
    type=click.Choice(["soa", "erm", "exponential", "stable", "private"]),
)
@_number("--size", "Of the sample.", required=True)
@shared.together(_target("the first"), _distribution)
@click.option("--prior", metavar="CSV", help="Lines of concept,weight. Default: uniform.")
@click.option("--max-loss", metavar="L", help="The loss that counts as success. Default: 0.1.")
@click.option("--delta", metavar="D", help="Of differential privacy. Default: 0.")
@click.option("--epsilon", metavar="E", help="Of exponential or private. Default: 1.")
@_number("--batch", "The stable learner's fresh examples per step.")
@_private_sizes
@_number("--trials", "Simulate so many samples. Default: enumerate if small, or else 1000.")
@shared.together(shared.seed_flag, _common)
def stability(**flags: Any) -> int:
    """A learner's loss, repetition, information and privacy."""
    return _run("stability", **flags)


@learn.command()
@click.option("--epsilon", required=True, metavar="E", help="The accuracy, in (0, 1).")
@click.option("--delta", required=True, metavar="D", help="The chance of failure, in (0, 1).")
@click.option("--simulate", is_flag=True, help="Measure ERM's failure rate and learning curve.")
@_number("--size", "The largest sample to simulate. Default: ERM's bound.")
@click.option("--noise", metavar="P", help="The chance that a label is flipped. Default: 0.")
@shared.together(_target("a random one per trial"), _distribution)
@shared.together(_number("--trials", "Default: 200."), shared.seed_flag, _plot, _common)
def pac(**flags: Any) -> int:
    """Sample sizes that suffice for PAC learning."""
    if not flags["simulate"]:
        shared.refuse_flags(lambda name: name in _SIMULATION_FLAGS, "pac without --simulate")
    return _run("pac", **flags)


def _run(
    name: str,
    file: str,
    as_json: bool,
    plot: str | None = None,
    **flags: Any,
) -> int:
    from verifier.learning.outcome import partial_of
    from verifier.learning.text import learning_lines
    from verifier.render import plotting
    from verifier.runtime.files import require_writable

    inputs = (file, *(flags[flag] for flag in _FILE_FLAGS if flags.get(flag)))
    if inputs.count("-") > 1:
        raise InputError("only one file can come from standard input")
    if plot is not None:
        plotting.plot_format(plot)
        require_writable(plot, inputs=inputs)
    data = verifier.read(file, **take_reading_flags(flags))
    given = {flag: value for flag, value in flags.items() if value is not None}

    def show(result: Any) -> None:
        print_about(file, data, as_json, result, "\n".join(learning_lines(result)))

    try:
        result = getattr(verifier.learn, name)(data, **given)
    except (LimitError, KeyboardInterrupt) as error:
        if (partial := partial_of(error)) is not None:
            show(partial)
        raise
    show(result)
    if plot is not None:
        plotting.plot_curve(result.curve, plot, **_PLOTS[name])
    return EXIT_FAILED if result._breaks_theory else 0


COMMANDS = [learn]
