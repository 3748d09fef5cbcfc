"""The learners and majorities that `verifier.learn` runs, from the options that users give."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from verifier.api.learning_inputs import Number, Setting, below
from verifier.learning.batch_learners import BatchLearner, Erm, ExponentialMechanism, SoaLearner
from verifier.learning.globally_stable import GloballyStable
from verifier.learning.largeness import Majority, OwnRelation, named_majority, own_majority
from verifier.learning.private import Plan, PrivateLearner, make_plan
from verifier.learning.soa import Soa
from verifier.learning.spaces import VersionSpaces
from verifier.runtime.arguments import require_integer
from verifier.runtime.errors import InputError
from verifier.sources import own_function

_NAMES = ("soa", "erm", "exponential", "stable", "private")
_MAX_BATCHES = 10**6


def private_plan(
    epsilon: Number, delta: Number, batches: int | None, step: int | None, hold_out: int | None
) -> Plan:
    plan = make_plan(
        below(100, epsilon, "epsilon"),
        below(1, delta, "delta"),
        None if batches is None else require_integer("batches", batches, 1, _MAX_BATCHES),
        None if step is None else require_integer("the step", step, 1),
        None if hold_out is None else require_integer("the hold-out", hold_out, 0),
    )
    if max(plan.batches, plan.threshold) > _MAX_BATCHES:
        raise InputError(f"epsilon is too small: it calls for over {_MAX_BATCHES:,} batches")
    return plan


def batch_learner(
    setting: Setting,
    name: str,
    size: int,
    *,
    epsilon: Number | None,
    delta: Number,
    batch: int | None,
    batches: int | None,
    step: int | None,
    hold_out: int | None,
) -> BatchLearner:
    if name not in _NAMES:
        raise InputError(f"the learner {name!r} is unknown; choose from {', '.join(_NAMES)}")
    for option, value, *owners in (
        ("epsilon", epsilon, "exponential", "private"),
        ("batch", batch, "stable"),
        ("batches", batches, "private"),
        ("step", step, "private"),
        ("hold-out", hold_out, "private"),
    ):
        if value is not None and name not in owners:
            raise InputError(f"{option} applies only to the learner {' or '.join(owners)}")
    epsilon = 1 if epsilon is None else epsilon
    if name == "erm":
        return Erm(setting.data)
    if name == "exponential":
        return ExponentialMechanism(setting.data, float(below(100, epsilon, "epsilon")))
    if name == "private":
        plan = private_plan(epsilon, delta, batches, step, hold_out)
        return PrivateLearner(Soa(setting.spaces()), plan, size)
    lazy = Soa(setting.spaces())
    if name == "soa":
        return SoaLearner(lazy)
    # The top level needs about 2^(Ldim + 1) batches, and as many again allow for redraws.
    batch = max(1, size >> (lazy.spaces.ldim + 2)) if batch is None else batch
    return GloballyStable(lazy, require_integer("the batch", batch, 1, size))


def chosen_majority(
    majority: str | OwnRelation, max_chain: int | None
) -> tuple[Callable[[VersionSpaces], Majority], AbstractContextManager[None]]:
    """What builds it, and the context in which to use it."""
    name = majority if isinstance(majority, str) else getattr(majority, "__name__", "your own")
    if majority in ("ldim", "counting"):
        if max_chain is not None:
            raise InputError(f"a longest chain is for your own relation; {name} has its bound")
        return lambda spaces: named_majority(spaces, name), nullcontext()
    most = None if max_chain is None else require_integer("the longest chain", max_chain, 0)
    own = (majority, nullcontext()) if callable(majority) else own_function(str(majority))
    if own is None:
        raise InputError(
            f"the majority {majority!r} is unknown; give ldim, counting or FILE.py:function"
        )
    return lambda spaces: own_majority(spaces, name, own[0], most), own[1]
