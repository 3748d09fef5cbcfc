"""Posing a question of the catalogue. Its module is loaded only when it is asked."""

import re
from importlib import import_module
from typing import TYPE_CHECKING, Any

from verifier.catalogue import QUESTIONS
from verifier.runtime.errors import InputError

if TYPE_CHECKING:
    from verifier.engines.question import Question
    from verifier.model.concept_class import ConceptClass


def declaration(name: str) -> "type[Question]":
    if name not in QUESTIONS:
        raise InputError(f"the question {name!r} is unknown; choose from {', '.join(QUESTIONS)}")
    declared: type[Question] = import_module(f"{__name__}.{name}").QUESTION
    return declared


def pose(name: str, data: "ConceptClass", dual: bool = False, **given: Any) -> "Question":
    """`name` is a question's, or is as in a claim: `dual_vc`, `good(1/3)` or `ldim(1)`."""
    from verifier.model.labelled import flags_of

    match = re.fullmatch(r"(dual_)?([a-z_-]+)(?:\((.*)\))?", name)
    prefix, spelled, argument = match.groups() if match else (None, name, None)
    variant = spelled.replace("-", "_")
    owners = (each for each in QUESTIONS if variant in declaration(each).variants)
    kind = declaration(variant if variant in QUESTIONS else next(owners, spelled))
    required = [parameter.name for parameter in kind.takes if parameter.required]
    counts = [parameter.name for parameter in kind.takes if parameter.is_count]
    if argument is not None and not (required or (counts and re.fullmatch("[0-9]{1,9}", argument))):
        raise InputError(f"the quantity {name!r} is unknown")
    known = flags_of(data)  # a certificate repeats them among its parameters
    values = {key: value for key, value in given.items() if value is not None and key not in known}
    for key, value in kind.variants.get(variant, {}).items():
        if values.setdefault(key, value) != value:
            raise InputError(f"--{key} does not apply to {name}")
    if argument is not None:
        values |= {required[0]: argument} if required else {counts[0]: int(argument)}
    for key in sorted(values.keys() - {parameter.name for parameter in kind.takes}):
        raise InputError(f"--{key} does not apply to {name}")
    for key in set(required) - values.keys():
        raise InputError(f"{name} needs --{key}")
    return kind.case_of(data, values)(data, bool(dual) != bool(prefix), **values)
