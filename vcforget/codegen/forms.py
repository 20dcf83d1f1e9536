"""A form of a term, with the rewritings that lead to it, for the kernel to check later."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from vcforget.codegen.operations import Path, is_remainder, operation
from vcforget.kernel.evaluation import rational
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, substitute, variable
from vcforget.syntax.matching import match

CONSTANT = variable("c")  # in a rule, it stands only for a rational number


@dataclass(frozen=True, eq=False)
class Rule:
    """`old` equals `new` wherever `given` holds. The kernel proves that when it is first used."""

    old: Term
    new: Term
    given: tuple[Term, ...] = ()
    needs: tuple[str, ...] = ()  # it is tried only on a term with one of these operations
    via: tuple[Term, ...] = ()  # claims that lead its proof there

    def applied(self, t: Term) -> Rewriting | None:
        if self.old.op != t.op and self.old.op != "variable":
            return None
        if self.needs and operations_in(t).isdisjoint(self.needs):
            return None
        values = match(self.old, t, self.old.free)
        if values is None or (CONSTANT in values and rational(values[CONSTANT]) is None):
            return None
        conditions = tuple(substitute(condition, values) for condition in self.given)
        return Rewriting(t, substitute(self.new, values), self, conditions)


@dataclass(frozen=True)
class Rewriting:
    old: Term
    new: Term
    rule: Rule | None = None  # or else it is an identity of rational functions
    conditions: tuple[Term, ...] = ()
    path: Path = ()  # to `old`


@dataclass(frozen=True)
class Form:
    term: Term
    rewritings: tuple[Rewriting, ...] = ()

    def then(self, inner: Form, path: Path = ()) -> Form:
        """With the part at `path` changed to a form of it."""
        moved = (replace(r, path=path + r.path) if path else r for r in inner.rewritings)
        return Form(with_part(self.term, path, inner.term), (*self.rewritings, *moved))

    def by(self, rewriting: Rewriting) -> Form:
        return Form(rewriting.new, (*self.rewritings, rewriting))

    def by_algebra(self, new: Term) -> Form:
        return self if new is self.term else self.by(Rewriting(self.term, new))


def part_at(t: Term, path: Path) -> Term:
    return part_at(t.args[path[0]], path[1:]) if path else t


def with_part(t: Term, path: Path, new: Term) -> Term:
    if not path:
        return new
    args = list(t.args)
    args[path[0]] = with_part(args[path[0]], path[1:], new)
    return Term(t.op, *args)


def open_parts(t: Term) -> Iterator[Path]:
    """The arguments that may be rewritten. An integer that counts must stay an integer."""
    if t.op not in ("factorial", "binomial", "indicator") and not is_remainder(t):
        yield from ((place,) for place, arg in enumerate(t.args) if arg.sort in (INT, REAL))


@lru_cache(maxsize=2**14)
def operations_in(t: Term) -> frozenset[str]:
    return frozenset([t.op]).union(*map(operations_in, t.args))


@lru_cache(maxsize=2**14)
def size(t: Term) -> int:
    """A remainder counts for much, since its series is slow."""
    return 12 + size(operation(t)[1][0]) if is_remainder(t) else 1 + sum(map(size, t.args))
