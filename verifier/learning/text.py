"""Learning experiments as text: what was measured, beside what theory promises."""

import math
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from functools import singledispatch

from verifier.learning.adversary import AdversaryResult
from verifier.learning.agnostic import AgnosticResult, Regret
from verifier.learning.cover import CoverResult
from verifier.learning.intervals import Figure
from verifier.learning.largeness import AXIOMS, LargenessResult, Violation
from verifier.learning.majority import MajorityResult
from verifier.learning.outcome import Curve, Example, Outcome, Unstarted
from verifier.learning.pac import PacResult
from verifier.learning.pec import PecResult
from verifier.learning.private_runs import PrivateResult
from verifier.learning.randomized import RandomizedResult
from verifier.learning.sampling import SampleResult
from verifier.learning.soa import DefineResult, SoaResult
from verifier.learning.stability import StabilityResult
from verifier.model.concept_class import ConceptClass, concept_name, point_name
from verifier.render.text import table_lines
from verifier.runtime.words import counted, interval, printable

_MOST_SHOWN = 20
_NO_PROMISE = "no bound when eager"
_STOPS = {"time": "at the time limit", "memory": "at a limit of size", "interrupt": "on request"}


def learning_lines(result: Outcome) -> Iterator[str]:
    if result.stopped is not None:
        yield f"Stopped {_STOPS[result.stopped]}. These figures cover only the work that was done."
    if (ldim := getattr(result, "ldim", None)) is not None:
        yield f"Littlestone dimension: {ldim}"
    yield from _lines(result)
    if result._breaks_theory:
        yield "A PROVED BOUND IS VIOLATED. This is a bug in verifier."


@singledispatch
def _lines(result: Outcome) -> Iterator[str]:
    raise TypeError(type(result))


@_lines.register
def _unstarted(result: Unstarted) -> Iterator[str]:
    doubt = "" if result.certified else ", not yet certified"
    yield f"Littlestone dimension: {interval(result.ldim_lower, result.ldim_upper)}{doubt}"
    yield "The experiment has no figures yet."


@_lines.register
def _soa(result: SoaResult) -> Iterator[str]:
    yield f"The {_soa_name(result.eager)} on {counted(result.examples, 'example')}"
    bound = f"at most {result.ldim}"
    yield from _beside_theory(
        ("mistakes", result.mistakes, bound),
        ("mind changes", result.mind_changes, _NO_PROMISE if result.eager else bound),
    )
    yield f"Mistakes at examples: {_listed(map(str, result.mistake_rounds))}"
    yield f"The last hypothesis holds: {_held(result.hypothesis, result._data)}"


@_lines.register
def _adversary(result: AdversaryResult) -> Iterator[str]:
    data = result._data
    most = "" if result.mistake_bound is None else f", and at most {result.mistake_bound}"
    yield f"The shattered tree against {printable(result.learner)}"
    yield from _beside_theory(("mistakes", result.mistakes, f"at least {result.ldim}{most}"))
    yield f"The examples, each predicted wrongly: {_examples(result.examples, data)}"
    if result.concept is not None:
        yield f"Concept {printable(concept_name(data, result.concept))} fits them all."


@_lines.register
def _randomized(result: RandomizedResult) -> Iterator[str]:
    data, is_optimal, bound = result._data, result.learner == "soa", result.randomized
    name = "randomized SOA" if is_optimal else f"learner {printable(result.learner)}"
    foe = (
        "against the tree" if result.adversary else f"on {counted(len(result.chances), 'example')}"
    )
    relation = "at most" if not result.adversary else "exactly" if is_optimal else "at least"
    yield f"Randomized Littlestone dimension: {bound}"
    yield f"The {name} {foe}"
    yield from _beside_theory(
        ("expected mistakes", str(result.expected_mistakes), f"{relation} {bound}")
    )
    if result.adversary:
        yield f"The examples: {_examples(result.examples, data)}"
        yield f"Concept {printable(concept_name(data, result.concept))} fits them all."
    yield f"The chance of a mistake on each example: {_listed(map(str, result.chances))}"


@_lines.register
def _pec(result: PecResult) -> Iterator[str]:
    bound = result.mean_time_bound
    yield f"The {_soa_name(result.eager)} on {counted(result.trials, 'endless random stream')}"
    yield from _beside_theory(
        (
            "mind changes, most",
            result.most_mind_changes,
            _NO_PROMISE if result.eager else f"at most {result.ldim}",
        ),
        ("mind changes, mean", result.mean_mind_changes, ""),
        (
            "examples until loss 0, mean",
            result.mean_time,
            "" if bound is None else f"at most {_number(bound, ROUND_CEILING)} in expectation",
        ),
        ("examples until loss 0, median", result.median_time, ""),
        ("examples until loss 0, most", result.longest_time, "finite, with probability 1"),
    )


@_lines.register
def _define(result: DefineResult) -> Iterator[str]:
    data = result._data
    yield from _beside_theory(("longest definition", result.longest, f"at most {result.ldim}"))
    yield "The SOA rebuilt each concept from these examples:"
    for definition in result.definitions:
        name = printable(concept_name(data, definition.concept))
        yield f"  {name}: {_examples(definition.examples, data)}"
    if unlisted := result.defined - len(result.definitions):
        yield f"  and {unlisted:,} more"


@_lines.register
def _cover(result: CoverResult) -> Iterator[str]:
    yield (
        f"C({result.length}, <= {result.ldim}) = {counted(result.experts, 'expert')}, each named "
        "by the rounds in which it contradicts the SOA"
    )
    yield from (f"  {_rounds(rounds)}" for rounds in result.listed or ())
    if result.uncovered is not None:
        yield f"No expert follows: {_examples(result.uncovered, result._data)}"
        return
    if result.expert is not None:
        yield f"Expert {_rounds(result.expert)} was run on the examples, and follows them."
    if result.sequences_verified is None:
        yield "The whole cover was not tried; --verify tries every sequence."
    else:
        sequences = counted(result.sequences_verified, "realizable sequence")
        which = "the first" if result.stopped else "all"
        yield f"Tried on {which} {sequences}: some expert follows each."


@_lines.register
def _sample(result: SampleResult) -> Iterator[str]:
    yield (
        f"The largest gap on any concept between a stream of {result.length:,} and a uniform "
        f"sample of {result.size:,}, in {counted(result.trials, 'trial')}"
    )
    streams = {"adaptive": result.adaptive, "oblivious": result.oblivious}
    yield from _table(
        ("stream", "mean", f"{1 - result.delta} quantile", "worst"),
        *((name, gap.mean, gap.quantile, gap.worst) for name, gap in streams.items()),
    )
    if result.delta * result.trials < 1:
        yield "There are too few trials for that quantile, so it is only the worst of them."
    yield (
        f"Theory bounds the quantile by a constant times sqrt((d + ln(1/δ))/n) = "
        f"{_number(result.rate)}."
    )


@_lines.register
def _majority(result: MajorityResult) -> Iterator[str]:
    data, searched = result._data, "longest chain" if result.exhaustive else "one chain"
    yield "A side of a point is large if it keeps the dimension."
    if result.stopped:
        yield f"The first {len(result.large):,} of {counted(data.points, 'point')} were compared."
    yield from _beside_theory(
        ("points whose large side has most concepts", result.agree, ""),
        ("points whose large side has fewest", result.disagree, ""),
        ("points with no large side, or a tied count", result.undecided, ""),
        ("points with two large sides", result.both_large, "0"),
        (f"{searched} of non-large sides", len(result.chain), f"at most {result.ldim}"),
    )
    pairs = enumerate(zip(result.large, result.counting, strict=True))
    opposed = (printable(point_name(data, x)) for x, pair in pairs if set(pair) == {0, 1})
    yield f"The majorities disagree at: {_listed(opposed)}"
    yield f"The chain: {_examples(result.chain, data)}"
    if not (result.exhaustive or result.stopped):
        yield "It follows the shattered tree. The class is too large to try every chain."


@_lines.register
def _stability(result: StabilityResult) -> Iterator[str]:
    data, privacy, nominal = result._data, result.privacy, result.nominal_epsilon
    batches = "" if result.batch is None else f" in batches of {result.batch}"
    batches += "" if result.batches is None else f" (batches: {result.batches:,})"
    yield (
        f"The learner {result.learner} on {counted(result.size, 'example')}{batches}, labelled by "
        f"concept {printable(concept_name(data, result.target))}"
    )
    yield (
        "Exact: every sample was enumerated."
        if result.trials is None
        else f"Estimates from {result.trials:,} samples, each with a 95% interval."
    )
    rounding = ROUND_HALF_EVEN if privacy.exact else ROUND_FLOOR
    epsilon = "infinite" if privacy.epsilon == math.inf else _number(privacy.epsilon, rounding)
    yield from _beside_theory(
        ("expected loss", result.loss, ""),
        (f"chance of loss at most {result.max_loss}", result.confidence, ""),
        ("chance of the most frequent output", result.frequency, ""),
        ("loss of that output", result.frequent_output_loss, ""),
        ("mutual information, bits", result.mutual_information, "at most the next line"),
        ("expected KL to the prior, bits", result.kl_to_prior, ""),
        (
            f"least ε of privacy at δ = {result.delta}",
            f"{epsilon} (exact)" if privacy.exact else f"at least {epsilon} (a lower bound)",
            "" if nominal is None else f"at most {_number(nominal)}",
        ),
    )
    yield f"The most frequent output holds: {_held(result.frequent_output, data)}"


@_lines.register
def _agnostic(result: AgnosticResult) -> Iterator[str]:
    plain = result.over_concepts
    pools = {"the cover" + ", pruned" * result.pruned: result} if result.experts else {}
    rows = {
        "experts, N": "experts",
        "examples, T": "examples",
        "expected mistakes": "expected_mistakes",
        "the best concept's mistakes": "best_concept_mistakes",
        "regret": "regret",
    }
    runs: list[AgnosticResult | Regret] = [*pools.values(), plain]
    yield "Exponential weights. The expectation is over the learner's coins, and is exact."
    yield from _table(
        ("over", *pools, "the concepts"),
        *((name, *(getattr(run, key) for run in runs)) for name, key in rows.items()),
        (
            "its bound" if result.stopped else "its bound, sqrt(T ln N / 2)",
            *(_number(run.bound or 0, ROUND_CEILING) for run in runs),
        ),
    )
    if not result.stopped:
        yield f"The best concept: {printable(concept_name(result._data, plain.best_concept))}"


@_lines.register
def _private(result: PrivateResult) -> Iterator[str]:
    data, run, theorem = result._data, result.simulation, result.theorem
    promise = f"ε = {result.epsilon} and δ = {result.delta}"
    yield (
        f"Differentially private at {promise}, against replacing one example. Each run on the "
        "same examples spends as much again."
        if result.private
        else f"A simulation at {promise}. It is not private, as its noise comes from a seed."
    )
    steps = f"2^{theorem.log2_steps_per_batch:,} steps"
    yield from _table(
        ("", "this run", "the theorem's"),
        ("batches", result.batches, f"2^{theorem.log2_batches:,}"),
        ("examples in each", run.batch_size if run else "not shown", steps),
        *([("examples in a step", run.step, ""), ("held out", run.hold_out, "")] if run else []),
        ("noisy count that keeps an output", result.threshold, result.threshold),
    )
    if result.hypothesis is None:
        yield "There is no hypothesis, as the run did not finish."
        return
    yield f"The hypothesis holds: {_held(result.hypothesis, data)}"
    if result.equals_concept is not None:
        yield f"It is concept {printable(concept_name(data, result.equals_concept))}."
    if run is not None:
        yield (
            f"The target {printable(concept_name(data, run.target))} had a count of "
            f"{run.target_count:,}, and {counted(run.kept or 0, 'output')} reached the "
            f"threshold. The loss is {_number(run.loss or 0)}."
        )
    if result.equals_fallback and not (run and run.kept):
        yield "This is also the answer when the examples are too few or too noisy to learn from."


@_lines.register
def _largeness(result: LargenessResult) -> Iterator[str]:
    data, sets = result._data, counted(result.sets_tried, "set")
    yield f"Our axioms of largeness, for the majority {printable(result.majority)}"
    yield (
        f"Exhaustive: all {sets} of concepts, each with all its subsets."
        if result.exhaustive
        else f"Only a sample of {sets} of concepts. It can refute an axiom, but not prove one."
    )
    verdicts = dict.fromkeys(AXIOMS, "holds" if result.exhaustive else "no violation found")
    if result.max_chain is None:
        del verdicts["bounded"]
    verdicts |= {violation.axiom: "FAILS" for violation in result.violations}
    chain = f"{'' if result.exhaustive else 'at least '}{result.chain}"
    bound = "" if result.max_chain is None else f" (at most {result.max_chain} allowed)"
    yield from _table(*verdicts.items(), ("longest chain", chain + bound))
    yield f"The sizes along it: {_listed(f'{len(rows):,}' for rows in result.chain_sets)}"
    for violation in result.violations:
        yield f"Not {violation.axiom}: {_violation(violation, data)}"


def _violation(violation: Violation, data: ConceptClass) -> str:
    sets = [
        "{" + _listed(printable(concept_name(data, row)) for row in rows) + "}"
        for rows in violation.sets
    ]
    point = "" if violation.point is None else printable(point_name(data, violation.point))
    return {
        "reflexive": "{0} is not large in itself",
        "upward": "{2} is large in {0}, but {1} is not",
        "downward": "{2} is large in {0}, but not in {1}",
        "exclusive": "{1} and {2}, the sides of the point {point}, are both large in {0}",
        "bounded": "no set is large in the one before in {all}",
    }[violation.axiom].format(*sets, point=point, all=_listed(sets))


@_lines.register
def _pac(result: PacResult) -> Iterator[str]:
    concepts = counted(result.concepts, "distinct concept")
    yield f"Examples that suffice for M = {concepts}, ε = {result.epsilon} and δ = {result.delta}"
    yield from _table(
        ("Chebyshev", result.chebyshev, "M/(δε²)", "every concept's risk is known within ε"),
        ("Hoeffding", result.hoeffding, "ln(2M/δ)/(2ε²)", "the same"),
        ("ERM", result.erm, "2 ln(2M/δ)/ε²", "ERM's risk is within ε of the least"),
    )
    if (run := result.simulation) is not None and result.curve is not None:
        yield (
            f"ERM on {counted(run.size, 'example')} with label noise {run.noise}: estimates from "
            f"{counted(run.trials, 'trial')}, each with a 95% interval"
        )
        promise = f"at most {result.delta}" if run.size >= result.erm else "no bound at this size"
        yield from _beside_theory(
            ("failure rate", run.failure_rate, promise), ("mean excess risk", run.excess_risk, "")
        )
        yield "The learning curve:"
        yield from _curve(result.curve)


def _soa_name(eager: bool) -> str:
    return "eager SOA" if eager else "SOA"


def _number(value: float, rounding: str = ROUND_HALF_EVEN) -> str:
    """Four digits, or all before the point. A bound is rounded so that it stays true."""
    digits = len(str(int(value))) if 1000 <= value < 1e15 else 4
    shown = Context(digits, rounding).create_decimal(repr(round(float(value), 12)))
    return f"{float(shown):,.{digits + 1}g}"


def _cell(value: str | float | Figure) -> str:
    if isinstance(value, Figure):
        ends = f"{_number(value.lower, ROUND_FLOOR)} to {_number(value.upper, ROUND_CEILING)}"
        if value.value is None:
            return ends
        return _number(value.value) + ("" if value.exact else f" ({ends})")
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else _number(value)


def _table(*rows: Sequence[str | float | Figure]) -> Iterator[str]:
    return (f"  {line}" for line in table_lines([list(map(_cell, row)) for row in rows]))


def _beside_theory(*rows: tuple[str, str | float | Figure, str]) -> Iterator[str]:
    return _table(("", "measured", "theory"), *rows)


def _curve(curve: Curve) -> Iterator[str]:
    return _table(list(curve), *zip(*curve.values(), strict=True))


def _listed(items: Iterable[str]) -> str:
    names = list(items)
    more = f" and {len(names) - _MOST_SHOWN:,} more" if len(names) > _MOST_SHOWN else ""
    return (", ".join(names[:_MOST_SHOWN]) or "(none)") + more


def _held(hypothesis: Sequence[int], data: ConceptClass) -> str:
    return _listed(printable(point_name(data, x)) for x, label in enumerate(hypothesis) if label)


def _examples(examples: Sequence[Example], data: ConceptClass) -> str:
    named = (f"{printable(point_name(data, point))} → {label}" for point, label in examples)
    return ", ".join(named) or "(none)"


def _rounds(rounds: Sequence[int]) -> str:
    return "{" + ", ".join(map(str, rounds)) + "}"
