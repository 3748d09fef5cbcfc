"""The command line: a thin layer over the API. Commands import it only when they run."""

import gc
import os
import sys

import click

from verifier import __version__
from verifier.cli import (
    bench,
    check,
    classes,
    counterexamples,
    good_sets,
    hodges,
    learn,
    process,
    questions,
    regularity,
    solver_authors,
    tables,
)
from verifier.cli.output import (
    EXIT_FAILED,
    EXIT_INTERRUPTED,
    EXIT_LIMIT,
    EXIT_USAGE,
    complain,
)
from verifier.runtime.errors import (
    EngineError,
    InputError,
    LimitError,
    NotCompiledError,
    PointedError,
    ProgramError,
)

_MAIN_QUESTIONS = ("ldim", "halfgraph", "good", "vc")
_SECTIONS = {
    "More questions": (questions, good_sets, regularity),
    "Checking answers": (check,),
    "Conjectures and theorems": (counterexamples, hodges, tables),
    "Classes and pictures": (classes,),
    "For solver authors": (solver_authors, bench),
    "Learning algorithms": (learn,),
}
# A later command replaces an earlier one of its name.
_COMMANDS = {
    str(command.name): (section, command)
    for section, modules in _SECTIONS.items()
    for module in modules
    for command in module.COMMANDS
}


class _InSections(click.Group):
    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        others = [name for name in _COMMANDS if name not in _MAIN_QUESTIONS]
        sections = {"Main questions": [*_MAIN_QUESTIONS]}
        sections |= {s: [name for name in others if _COMMANDS[name][0] == s] for s in _SECTIONS}
        width = max(map(len, _COMMANDS))
        for section, names in sections.items():
            with formatter.section(section):
                formatter.write_dl(
                    [(n.ljust(width), self.commands[n].get_short_help_str(80)) for n in names]
                )


@click.group(
    cls=_InSections,
    commands={name: command for name, (_, command) in _COMMANDS.items()},
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="verifier")
def cli() -> None:
    """Certified dimensions of finite concept classes.

    A class is a 0/1 matrix whose rows are concepts and whose columns are points,
    or a graph, which stands for its neighbourhoods.
    """


def run(arguments: list[str] | None = None) -> int:
    """Run one command and return its exit code."""
    try:
        return int(cli.main(arguments, "verifier", standalone_mode=False) or 0)
    except click.ClickException as error:
        error.show()
        return EXIT_USAGE
    except PointedError as error:
        complain(error.cause, EXIT_USAGE)
        click.echo(error.pointer, err=True)
        return EXIT_USAGE
    except (InputError, NotCompiledError) as error:
        return complain(str(error), EXIT_USAGE)
    except ProgramError as error:
        return complain(str(error), EXIT_FAILED)
    except EngineError as error:
        return complain(f"{error}. No answer is given; this is a bug in an engine.", EXIT_FAILED)
    except LimitError as error:
        return complain(str(error), EXIT_LIMIT)
    except (MemoryError, RecursionError):
        return complain("memory ran out", EXIT_LIMIT)
    except (click.Abort, KeyboardInterrupt):
        return complain("interrupted", EXIT_INTERRUPTED)
    except OSError as error:
        return complain(str(error), EXIT_USAGE)


def main() -> None:
    # Nothing here multiplies matrices, and starting a BLAS thread pool is slow.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports and evidence make many objects and few cycles, so frequent collection is wasted.
    gc.set_threshold(50_000)
    process.take_over()
    code = run() if sys.stdout else complain("standard output is closed", EXIT_USAGE)
    process.drop_unwritten_output()
    gc.freeze()  # collecting at exit would be a tenth of a short run
    sys.exit(code)
