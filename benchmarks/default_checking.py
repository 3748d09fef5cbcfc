"""How often each question is checked with no flag, and what that costs beside `--no-prove`.

It runs on the files of DATA and on the classes of ldim_classes.py.
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from classes import write_class
from common import expected_rows, parser_for, print_header, print_row, run_verifier
from ldim_classes import CLASSES

_QUESTIONS = ["vc", "halfgraph", "teaching", "rtd", "star"]


def written_classes(only: list[str]) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as aside:
        for name in (name for name in CLASSES if any(part in name for part in only)):
            aside.submit(write_class, name, Path(folder, "class.txt")).result()
            yield name, f"{folder}/class.txt"


def main() -> int:
    parser = parser_for(__doc__)
    parser.add_argument("--questions", nargs="+", default=_QUESTIONS)
    parser.add_argument("--time-limit", type=float, default=3, help="for `--no-prove`")
    arguments, flags = parser.parse_known_args()
    files = [(row["name"], row["path"]) for row in expected_rows(arguments)]
    exact, checked, slow = Counter[str](), Counter[str](), []
    print_header("Input", "Question", "Value", "`--no-prove`", "No flag", "Assurance")
    for inputs in (files, written_classes(arguments.only)):
        for name, path in inputs:
            for question in arguments.questions:
                asked = [question, path, *flags]
                plain = run_verifier(*asked, "--no-prove", "--time-limit", arguments.time_limit)
                if plain.output.get("value") is None:
                    continue
                run = run_verifier(*asked)
                is_checked = {*run.output["assurance"].values()} == {"checked"}
                exact[question] += 1
                checked[question] += is_checked
                slow += [f"{question} on {name}"] * (run.seconds > 3 * plain.seconds + 1)
                level = "checked" if is_checked else "unchecked"
                print_row(name, question, run.interval, plain.seconds, run.seconds, level)
    print()
    print_header("Question", "Exact", "Checked")
    for question in arguments.questions:
        print_row(question, exact[question], checked[question])
    print(f"\nOver 3 times as long and a second: {', '.join(slow) or 'none'}")
    return bool(slow)


if __name__ == "__main__":
    sys.exit(main())
