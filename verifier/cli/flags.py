"""Flags that several commands share."""

import csv
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from verifier.catalogue import QUESTIONS
from verifier.cli.process import held_to
from verifier.cli.reading_flags import reading_flags
from verifier.questions import declaration
from verifier.runtime.errors import InputError

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Command], Command]


def together(*decorators: Decorator[Any]) -> Decorator[Any]:
    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON and nothing else.")
prove_flag = click.option(
    "--prove/--no-prove",
    default=None,
    help="Check the bound that has no witness. Default: within a budget; for ldim, in full.",
)
convention_flag = click.option(
    "--convention",
    type=click.Choice(["lt", "le", "chain"]),
    default="lt",
    help="x_i in h_j iff i < j (the default), iff i <= j, or the latter with h_0 too.",
)
certificates_flag = click.option(
    "--certificates", metavar="DIR", help="Prove, and write a bundle of the evidence."
)
encoding_flag = click.option("--encoding", metavar="NAME", help="`verifier solvers` lists them.")
threads_flag = click.option(
    "--threads", type=int, metavar="N", help="Cores that an engine may use."
)
dual_flag = click.option("--dual", is_flag=True, help="Ask about the transposed matrix.")
seed_flag = click.option(
    "--seed", type=int, default=0, metavar="N", help="Seed for random choices."
)


def time_limit_flag(default: float | None = None, *, unless: str = "") -> Decorator[Any]:
    """Holds the whole command to the limit. The flag `unless` lifts the default."""

    def hold(command: Callable[..., int]) -> Callable[..., int]:
        @wraps(command)
        def held(time_limit: float | None, **flags: Any) -> int:
            with held_to(default if time_limit is None and not flags.get(unless) else time_limit):
                return command(**flags)

        return held

    return together(
        click.option(
            "--time-limit",
            type=float,
            default=None if unless else default,
            show_default=f"{default}, or none with --{unless}" if unless else True,
            metavar="SECONDS",
            help="Stop then, and print what was reached.",
        ),
        hold,
    )


def _names(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str] | None:
    """A list of names with commas between. A name that holds a comma goes in double quotes."""
    rows = csv.reader((text or "").splitlines(), skipinitialspace=True)
    return None if text is None else [name.strip() for row in rows for name in row]


class WithParameters(click.Command):
    """Takes the flags that a question declares, or those of every question's formulas.

    Declarations load NumPy, so they are read only when this command is the one to run.
    """

    def __init__(self, *arguments: Any, question: str | None = None, **keywords: Any) -> None:
        super().__init__(*arguments, **keywords)
        self._question = question
        self._own = vars(self).pop("params")

    @cached_property
    def params(self) -> list[click.Parameter]:  # type: ignore[override]
        from verifier.checking.reference import rules_of

        alone, options = self._question is not None, {}
        for name in [self._question] if self._question else QUESTIONS:
            for each in (p for p in declaration(name).takes if alone or p.in_formulas):
                options[each.name] = click.Option(
                    [f"--{each.name}"],
                    type=click.Choice(each.choices)
                    if each.choices
                    else int
                    if each.is_count
                    else None,
                    is_flag=each.is_switch,
                    default=None,
                    required=alone and each.required,
                    metavar=each.metavar,
                    help=each.help,
                    callback=_names if each.is_list else None,
                )
                if alone and each.default:
                    options[each.name].default = each.default
        for own in self._own:
            if self._question and own.name == "engine":  # the others parse, and are then refused
                own.metavar = f"[{'|'.join(['auto', *declaration(self._question).engines])}]"
            if self._question and own.name == "at_least" and not rules_of(self._question).is_whole:
                own.type = click.STRING
        arguments = sum(isinstance(each, click.Argument) for each in self._own)
        return [*self._own[:arguments], *options.values(), *self._own[arguments:]]


engine_flags = together(
    click.option("--engine", type=click.Choice(["auto", "search", "sat", "ilp"]), default="auto"),
    click.option("--solver", metavar="NAME", help="The solver behind sat or ilp, or a program."),
    threads_flag,
    seed_flag,
)

runner_flags = together(
    click.option("--jobs", type=int, metavar="N", help="Local processes to run at once."),
    click.option("--cluster", metavar="ADDRESS", help="Run on this Dask scheduler's workers."),
)

question_flags = together(
    click.option("--at-least", type=int, metavar="N", help="Decide if the value is N or more."),
    dual_flag,
    engine_flags,
    click.option("--symmetry/--no-symmetry", default=True, help="Let the search use symmetry."),
    encoding_flag,
    prove_flag,
    click.option(
        "--certificate", metavar="OUT", help="Write the evidence for both bounds; .gz compresses."
    ),
    time_limit_flag(),
    json_flag,
    click.option(
        "--competition", is_flag=True, help="With --at-least: an s line, and exit 10, 20 or 0."
    ),
    reading_flags,
)


def refuse_flags(unused: Callable[[str], bool], case: str) -> None:
    """A flag that would be ignored is an error, as the user expects it to matter."""
    context = click.get_current_context()
    for option in context.command.params:
        name = option.name or ""
        if unused(name) and context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise InputError(f"{option.opts[-1]} does not apply to {case}")
