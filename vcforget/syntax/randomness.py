"""Statements about random variables that two readers could take in two ways."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from vcforget.errors import InputError
from vcforget.kernel.boundedness import FOLDS
from vcforget.kernel.language import OUTCOME, SPACE, TRUE, all_of, conjuncts, eq, function
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, fresh, subterms, variable
from vcforget.syntax.constructs import excluded
from vcforget.syntax.declarations import kind_of
from vcforget.syntax.dependence import binders, does_not_vary
from vcforget.syntax.matching import parts
from vcforget.syntax.probability import (
    EVERY_SEQUENCE,
    RANDOM,
    RANDOM_SEQUENCE,
    as_written,
    closed,
    head,
    independent_terms,
    is_random,
    with_past,
)
from vcforget.syntax.ranges import guarded

_CONNECTIVES = {"not": "Not(A)", "or": "Or(A, B)", "implies": "Implies(A, B)"}
_CONNECTIVES["exists"] = "Exists(A, ...)"
_CLOSED = ("le", "ge", "eq", "and", "or", "forall", "implies", "lambda", "expect", "sum", "product")
_CONTINUOUS = ("add", "sub", "neg", "mul", "abs", "max", "min", "exp", "cosh", "sinh", "tanh")


def stated(written: Sequence[Term], seen: Sequence[Term]) -> list[Term]:
    """Hypotheses and then a claim, with their relations holding almost surely."""
    *given, claim = written
    if not {OUTCOME, SPACE} & {*all_of(*written).free}:
        return [*written]
    given = [with_past(_closed(p, is_hypothesis=True), seen) for p in given]
    claim = with_past(_closed(claim, is_hypothesis=False), seen)
    _refuse_doubtful(given, claim)
    return [*(_widened(p, given, claim) for p in given), claim]


def _widened(p: Term, given: Sequence[Term], claim: Term) -> Term:
    """The terms from 1 to n are independent. If no others are mentioned they may as well be 0, and
    then all are independent, which is what lemmas ask for."""
    if p.op == "and":
        return Term("and", *(_widened(part, given, claim) for part in p.args))
    match as_written(p):
        case (("Independent range" | "Independent from"), [each, i, low, *high]):
            X, arguments = head(each)
            others = [q for whole in given for q in conjuncts(whole) if q is not p]
            within = function(i, all_of(low <= i, *(i <= end for end in high)))
            if X.op == "variable" and arguments == [i, OUTCOME] and X not in within.free:
                fixed = tuple(q for q in others if X not in q.free)
                if all(_is_only(within, X, q, fixed) for q in (*others, claim)):
                    return independent_terms(X(j := variable("i", INT), OUTCOME), j)
    return p


def _is_only(within: Term, X: Term, t: Term, guards: tuple[Term, ...]) -> bool:
    """Whether each index of X that matters to `t` meets the condition."""
    if X not in t.free or t is X:
        return t is not X
    if t.op == "apply" and t.args[0] is X:
        return X not in t.args[1].free and excluded(~within(t.args[1]), guards)
    if t.op == "implies" and X not in t.args[0].free:
        return _is_only(within, X, t.args[1], (*guards, t.args[0]))
    if t.op in FOLDS and X not in (t.args[1] <= t.args[2]).free:
        f, low, high = t.args
        i = fresh(f.args[0], t, within, *guards)
        return _is_only(within, X, f(i), (*guards, low <= i, i <= high))
    if t.op == "lambda":
        return _is_only(within, X, t(fresh(t.args[0], t, within, *guards)), guards)
    return all(_is_only(within, X, part, guards) for part in t.args)


def _closed(p: Term, *, is_hypothesis: bool) -> Term:
    for part in _at_each_outcome(p):
        # As a hypothesis, Or(X == 0, X == 1) is taken in the usual sense, which is the weaker.
        if part.op in _CONNECTIVES and not (is_hypothesis and part.op in ("or", "exists")):
            usage = _CONNECTIVES[part.op]
            apart = re.sub("[AB]", r"AlmostSurely(\g<0>)", usage)
            raise InputError(
                f"{part} may be one event, or join statements that each hold almost surely. "
                f"Write AlmostSurely({usage}) for the first, and {apart} for the second"
            )
    return closed(p)


def _at_each_outcome(p: Term) -> Iterator[Term]:
    """The parts that `closed` says of every outcome."""
    if is_random(p):
        written = as_written(whole := closed(p))
        if whole.op == "forall" and written is not None:
            yield p
        else:
            for part in p.args[0].args[1:] if p.op == "forall" else p.args:
                yield from _at_each_outcome(part)


def _refuse_doubtful(given: Sequence[Term], claim: Term) -> None:
    for p in (*given, claim):
        for part, guards, bound in guarded(p, tuple(given)):
            match as_written(part):
                case "Independent", arguments:
                    _refuse_overlap(arguments, guards, bound)
                case "a.s.", [event]:
                    for x in (x for x in bound if x.sort == REAL):
                        _require_continuity(event, x)
    for p in given:
        _refuse_fixed_definition(p)
    said = {x for p in given if p.op not in _CONNECTIVES for x in _means(p)}
    for condition in (c for p in given for c in _conditions(p)):
        for x in (x for x in _means(condition) if x not in said):
            raise InputError(
                f"{x} may be infinite where a hypothesis asks whether {condition}. If it is "
                f"finite, say so in a hypothesis of its own: {x} < oo"
            )


def _refuse_fixed_definition(hypothesis: Term) -> None:
    """With S left out of `random`, S == X + Y says that X + Y is constant."""
    for part, _, _ in guarded(hypothesis, ()):
        written = as_written(part) if part.op == "forall" else None
        if written and (p := written[1][0]).op == "eq" and not is_random(p.args[0]):
            v = head(p.args[0])[0]
            if v.op == "variable" and kind_of(v.sort) != "function":
                raise InputError(
                    f"{v} is not random, so {p} makes its right side constant. List {v} in "
                    f"`random`, or if that is meant, put {p.args[0]} on the right"
                )


def refuse_false_copies(written: Sequence[Term]) -> None:
    """A sum over i of X is n·X, and no sum of copies."""
    for binder in binders(*written):
        is_repeated = is_random(binder.body) or binder.op == "forall"
        if binder.is_idle and binder.bound.sort == INT and is_repeated:
            for v in (v for v in binder.body.free if v.sort == RANDOM):
                advice = f"Write {v.value}[{binder.bound.value}] for a sequence of random variables"
                raise does_not_vary(v, binder, advice)


def _means(p: Term) -> list[Term]:
    """Those that a proposition needs to be finite, or says are."""
    written = [(x, *found) for x in parts(p) if (found := as_written(x))]
    return [y[0] if kind == "finite" else x for x, kind, y in written if kind in _FINITE]


_FINITE = ("E", "Var", "finite")


def _conditions(p: Term) -> Iterator[Term]:
    for part, _, _ in guarded(p, ()):
        if part.op in ("not", "implies") and part.args[0].op != "integrable":
            yield part.args[0]


def _refuse_overlap(
    arguments: Sequence[Term], guards: Sequence[Term], bound: Collection[Term]
) -> None:
    """For all i and j, Independent(X[i], X[j]) makes each term constant."""
    for one, other in combinations(arguments, 2):
        (v, these), (w, those) = head(one), head(other)
        if v is w and v.op == "variable" and {*bound} & {*one.free, *other.free}:
            meet = all_of(*map(eq, these[:-1], those[:-1]))
            if meet is TRUE or not excluded(meet, tuple(guards)):
                raise InputError(
                    f"where {meet}, {one} would be independent of itself. For each pair write "
                    f"Implies(Not({meet}), ...), and for all at once Independent({v})"
                )


def _require_continuity(t: Term, x: Term) -> None:
    """Uncountably many null sets may cover everything: each x has X != x almost surely.

    A relation that is closed in x follows from countably many of its instances.
    """
    if x not in t.free or not is_random(t):
        return
    is_fixed_divisor = t.op == "div" and not (x in t.args[1].free and is_random(t.args[1]))
    is_polynomial = (small_power(t) or 0) > 0
    is_safe = t.op in (*_CLOSED, *_CONTINUOUS) or is_fixed_divisor or is_polynomial
    if not is_safe or (t.op == "implies" and x in t.args[0].free and is_random(t.args[0])):
        raise InputError(
            f"{t} may hold almost surely for each {x}, and yet never for all {x} at once. "
            f"For the first write ForAll(Pr(...) == 1, {x})"
        )
    for part in t.args:
        _require_continuity(part, x)


def sequences_seen(parts_of_statement: Sequence[Term], declared: Collection[str]) -> list[Term]:
    """What Past(t) is about: each random sequence, and each random name that is not used."""
    whole = all_of(*parts_of_statement)
    variables = [v for v in whole.free if v is not EVERY_SEQUENCE]
    unused = sorted({*declared} - {v.value for v in variables})
    found = [v for v in variables if v.sort == RANDOM_SEQUENCE]
    found += [variable(name, RANDOM_SEQUENCE) for name in unused]
    if EVERY_SEQUENCE not in whole.free:
        return found
    if not found:
        raise InputError("Past(t) is the terms of the random sequences up to t, and there are none")
    names = ", ".join(v.value for v in found)
    for v in variables:
        is_array = kind_of(v.sort) == "random array"
        if is_array or (v.sort == RANDOM and not _is_forecast(v, whole)):
            raise InputError(
                f"{v} is not a sequence, so Past(t) does not say when it is known. If it is known "
                f"from a time on, make it that term of a sequence. If never, write Past(t, {names})"
            )
    return found


def _is_forecast(v: Term, whole: Term) -> bool:
    """Nobody who took Y to be known would ask for the mean of Y alone, given the past."""
    means = (t for t in subterms(whole) if t.op == "expect" and t.args[0].op == "conditioned")
    bodies = [t.args[1].free for t in means]
    return any(v in free and all(w.sort != RANDOM_SEQUENCE for w in free) for free in bodies)
