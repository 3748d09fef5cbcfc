"""Prints the oldest version of each library that pyproject.toml allows, as constraints for pip."""

import tomllib
from pathlib import Path

from packaging.requirements import Requirement

settings = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())
extras = settings["project"]["optional-dependencies"]
needed = [*settings["build-system"]["requires"], *settings["project"]["dependencies"]]
needed += [line for name, lines in extras.items() if name != "dev" for line in lines]
for requirement in map(Requirement, needed):
    (floor,) = requirement.specifier
    print(f"{requirement.name}=={floor.version}")
