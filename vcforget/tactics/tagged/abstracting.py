"""A claim about means and random variables as one about unknown numbers and sequences."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import all_of, conjuncts, function
from vcforget.kernel.sorts import INT, REAL, Law, Sort
from vcforget.kernel.terms import Term, fresh, shape, subterms, variable
from vcforget.syntax.matching import atoms
from vcforget.tactics.context import Context, StuckError, Tactic

_FOREIGN = ("sup", "growth", "patterns")


def is_foreign(t: Term) -> bool:
    """Whether the rules for numbers and sequences can make nothing of its outermost operation."""
    if t.op == "apply":
        return t.args[1].sort not in (REAL, INT)
    return t.op in _FOREIGN or (bool(t.args) and isinstance(t.args[0].sort, Law))


@lru_cache(maxsize=2**14)
def has_foreign(t: Term) -> bool:
    return is_foreign(t) or any(map(has_foreign, t.args))


@lru_cache(maxsize=2**14)
def is_opaque(t: Term) -> bool:
    """Whether it has no value once its numbers have."""
    return is_foreign(t) or t.op == "apply" or any(map(is_opaque, t.args))


def _indices(t: Term, bound: tuple[Term, ...] = ()) -> Iterator[Term]:
    if t.op == "apply" and t.args[1].sort == INT and not any(v in bound for v in t.args[1].free):
        yield t.args[1]
    for arg in t.args:
        yield from _indices(arg, (*bound, t.args[0]) if t.op == "lambda" else bound)


def _at_index(t: Term, old: Term, new: Term) -> Term:
    if t.op == "apply" and t.args[1] is old:
        return _at_index(t.args[0], old, new)(new)
    if not t.args or (t.op == "lambda" and t.args[0] in old.free):
        return t
    return Term(t.op, *(_at_index(arg, old, new) for arg in t.args))


@dataclass
class _Names:
    """With `families`, X[i] and E[X[i]] are terms of sequences, and sums of them stay sums."""

    families: bool
    meanings: dict[Term, Term] = field(default_factory=dict)
    _by_shape: dict[object, Term] = field(default_factory=dict)

    def _name(self, value: Term) -> Term:
        if (key := shape(value)) not in self._by_shape:
            self._by_shape[key] = variable(f"unknown {len(self.meanings)}", value.sort)
            self.meanings[self._by_shape[key]] = value
        return self._by_shape[key]

    def named(self, t: Term, bound: tuple[Term, ...] = ()) -> Term | None:
        if not (has_foreign if self.families else is_opaque)(t):
            return t
        if t.op == "lambda":
            x = fresh(t.args[0], t, *bound)
            body = (
                self.named(t(x), (*bound, x)) if self.families and x.sort in (REAL, INT) else None
            )
            return None if body is None else function(x, body)
        if not is_foreign(t) and (self.families or t.op != "apply"):
            args = [new for arg in t.args if (new := self.named(arg, bound)) is not None]
            if len(args) == len(t.args):
                return Term(t.op, *args)
        return self._whole(t, bound) if t.sort in (REAL, INT) else None

    def _whole(self, t: Term, bound: tuple[Term, ...]) -> Term | None:
        """A function of its indices, and of whatever else is bound around it."""
        indices = [x for x in dict.fromkeys(_indices(t)) if self.families and not has_foreign(x)]
        places = [variable(f"(index {place})", INT) for place in range(len(indices))]
        for index, place in zip(indices, places, strict=True):
            t = _at_index(t, index, place)
        varying = [v for v in t.free if v in bound]
        for x in reversed([*places, *varying]):
            t = function(x, t)
        return self._name(t)(*indices, *varying) if places or varying else self._name(t)


def _is_numeric(sort: Sort) -> bool:
    return all(map(_is_numeric, sort)) if isinstance(sort, tuple) else sort in (REAL, INT)


def _is_plain(claim: Term) -> bool:
    return all(_is_numeric(t.sort) for t in subterms(claim) if t.op == "variable")


def _bearing(goal: Term, given: Sequence[Term], names: _Names) -> list[Term]:
    """Those with no unknowns, and those that a chain of unknowns ties to the goal."""

    def unknowns(claim: Term) -> set[Term]:
        return {v for v in claim.free if v in names.meanings or isinstance(v.sort, tuple)}

    linked = unknowns(goal)
    for _ in given:
        linked.update(v for p in given if linked & unknowns(p) for v in unknowns(p))
    return [p for p in given if unknowns(p) <= linked]


def _is_loose(goal: Term, context: Context, names: _Names) -> bool:
    """Whether a mean occurs once, and no hypothesis ties it to anything but numbers."""
    tied = {v for p in context.given if len(p.free) > 1 for v in p.free}
    means = (v for v, t in names.meanings.items() if any(x.op == "expect" for x in subterms(t)))
    return any(v not in tied and sum(t is v for t in subterms(goal)) == 1 for v in means)


def abstracted(
    context: Context, goal: Term, told: Sequence[Fact], by: Tactic, *, families: bool = False
) -> Fact:
    """The goal, by a tactic that sees only names for its foreign parts. `told` supposes no more."""
    names = _Names(families)
    if (named := names.named(goal)) is None or not _is_plain(named):
        raise context.stuck(goal)
    said = conjuncts(all_of(*context.given, *(fact.claim for fact in told)))
    given = [x for p in said if (x := names.named(p)) is not None and _is_plain(x)]
    if not families:
        given = [p for p in given if not any(a.op == "forall" for a in atoms(p))]
    inner = Context(budget=context.budget).supposing(*_bearing(named, given, names))
    if families and _is_loose(named, inner, names):
        raise context.stuck(goal)
    try:
        fact = inner.conclude(named, by(inner, named, ()))
    except StuckError as stuck:
        is_readable = names.meanings.keys().isdisjoint(stuck.goal.free)
        raise (stuck if is_readable else context.stuck(goal)) from None
    return context.conclude(goal, facts.instantiate(fact, names.meanings), *told)
