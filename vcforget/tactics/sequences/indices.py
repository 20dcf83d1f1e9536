"""Terms of sequences, their indices, and the ranges that sums and hypotheses run over."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import all_of, conjuncts, function, total
from vcforget.kernel.sorts import INT, REAL, SEQUENCE, Sort
from vcforget.kernel.terms import Operand, Term, shape, substitute, subterms, term, variable
from vcforget.syntax.matching import atoms, parts, same
from vcforget.syntax.sympy_bridge import UntranslatableError
from vcforget.tactics import polynomials
from vcforget.tactics.context import Context

FOLDS, EXTREMES = ("sum", "product"), ("largest", "smallest")
_OPAQUE = ("apply", "product", *EXTREMES)
_NOT_OURS = ("expect", "sup", "growth", "patterns", "exists")


def is_about_functions(*claims: Term) -> bool:
    """Whether there is an unknown function, a product or an extreme, and all else is numbers."""
    ops = {op for claim in claims for op in _operations(claim)}
    plain = all(_is_of_numbers(v.sort) for claim in claims for v in claim.free)
    return plain and ops.isdisjoint(_NOT_OURS) and not ops.isdisjoint(_OPAQUE)


def is_about_sequences(*claims: Term) -> bool:
    """The same where each function is a sequence, and there is no extreme."""
    whole = all_of(*claims)
    is_plain = all(v.sort in (REAL, INT, SEQUENCE) for v in whole.free)
    return is_plain and _operations(whole).isdisjoint(EXTREMES) and is_about_functions(*claims)


def _is_of_numbers(sort: Sort) -> bool:
    return all(map(_is_of_numbers, sort)) if isinstance(sort, tuple) else sort in (REAL, INT)


@lru_cache(maxsize=2**12)
def _operations(t: Term) -> frozenset[str]:
    return frozenset({t.op}.union(*map(_operations, t.args)))


def is_opaque(t: Term) -> bool:
    """Whether the search for claims about numbers can make nothing of some part of it."""
    return not _operations(t).isdisjoint(_OPAQUE)


def is_quantified(claim: Term) -> bool:
    return any(atom.op == "forall" for atom in atoms(claim))


def distinct(terms: Iterable[Term]) -> list[Term]:
    return [*{shape(t): t for t in terms}.values()]


def entries(*terms: Term) -> list[Term]:
    """The terms of sequences that are under no binder."""
    return [atom for atom in atoms(*terms) if atom.op == "apply"]


def folds(*terms: Term, ops: Iterable[str] = FOLDS) -> list[Term]:
    """The sums and products that are under no binder."""
    return distinct(atom for atom in atoms(*terms) if atom.op in ops)


def simplest(t: Term) -> Term:
    """The form that `t` shares with equal rational functions, or `t` if it is too large."""
    try:
        new = polynomials.canonical(t)
    except UntranslatableError:
        return t
    return t if t.sort == INT and new.sort != INT else new


def _is_linear(t: Term) -> bool:
    plain = t.op in ("add", "sub", "neg", "variable", "number")
    scaled = t.op == "mul" and not all(arg.free for arg in t.args)
    return t.sort == INT and (plain or scaled) and all(map(_is_linear, t.args))


@lru_cache(maxsize=2**13)
def linear_parts(t: Term) -> tuple[Term, ...]:
    """Its largest parts that are linear arithmetic on integers, and are under no binder."""
    if t.op == "lambda" or _is_linear(t):
        return () if t.op == "lambda" else (t,)
    return tuple(dict.fromkeys(part for arg in t.args for part in linear_parts(arg)))


@lru_cache(maxsize=2**13)
def tidied(t: Term) -> Term:
    """With that arithmetic carried out."""
    if t.op == "lambda" or not t.args:
        return t
    return simplest(t) if _is_linear(t) else Term(t.op, *map(tidied, t.args))


@lru_cache(maxsize=2**13)
def places(t: Term) -> tuple[tuple[Hashable, Term], ...]:
    """Each argument of an unknown function, and each end of a sum, with what it is a place in."""
    inner = [place for arg in t.args for place in places(arg)]
    if t.op == "lambda":
        return tuple(place for place in inner if t.args[0] not in place[1].free)
    if t.op == "apply" and t.args[1].sort in (INT, REAL):
        inner.append(((t.free[0], t.args[0].sort), t.args[1]))
    elif t.op in FOLDS:
        inner.append(((t.op, *map(shape, t.args[:2])), t.args[2]))
    return tuple(dict.fromkeys(inner))


def direction(t: Term, part: Term) -> int:
    """1 if a larger part would help the claim, and −1 if a smaller. A guess from its form."""
    if same(t, part):
        return 1
    turned = {"not": 0, "neg": 0, "le": 0, "lt": 0, "sub": 1, "div": 1, "ge": 1, "gt": 1}.get(t.op)
    for place, arg in enumerate(t.args):
        if any(same(part, each) for each in parts(arg)):
            others = (x for x in t.args if t.op in ("mul", "div") and x is not arg)
            is_negated = any(x.op == "neg" or (rational(x) or 0) < 0 for x in others)
            return direction(arg, part) * (1 if (place == turned) == is_negated else -1)
    return 0


def distance(a: Term, b: Term) -> int | None:
    """a − b, if that is a whole constant."""
    gap = 0 if a is b else rational(simplest(a - b))
    return int(gap) if gap is not None and gap.denominator == 1 else None


def solved(index: Term, i: Term, value: Term) -> Term | None:
    """The i at which an index such as i − 1 or n − i has this value."""
    slope = distance(substitute(index, {i: i + 1}), index)
    if slope not in (1, -1):
        return None
    return simplest(slope * (value - substitute(index, {i: 0})))


@lru_cache(maxsize=2**12)
def outline(t: Term) -> Term:
    """A proposal for a form that equal terms share, with every index and argument simplified."""
    if t.op == "lambda":
        return function(t.args[0], outline(t.args[1]))
    inner = Term(t.op, *map(outline, t.args)) if t.args else t
    return simplest(inner) if inner.sort in (REAL, INT) else inner


def shifted(t: Term, i: Term, by: int) -> Term:
    return outline(substitute(t, {i: i + by}))


def is_recursion(hypothesis: Term) -> list[Term]:
    """The sequences that a hypothesis over a range ties to their own other terms."""
    used = distinct(t for t in subterms(hypothesis) if t.op == "apply")
    varying = [t.args[0] for t in used if not {*t.args[1].free} <= {*hypothesis.free}]
    return [a for a in dict.fromkeys(varying) if varying.count(a) > 1]


@dataclass(frozen=True)
class Span:
    """The integers from `low` to `high`, or from `low` on."""

    low: Term
    high: Term

    @staticmethod
    def of(fold: Term) -> Span:
        return Span(*fold.args[1:])

    @property
    def count(self) -> Term:
        return simplest(self.high - self.low + 1)

    def entered(self, context: Context, *avoid: Term) -> tuple[Context, Term]:
        """An arbitrary index, and the context in which it is in the range."""
        i = context.fresh(variable("i", INT), self.low, self.high, *avoid)
        return context.supposing(self.holding(i)), i

    def holding(self, i: Term) -> Term:
        return (self.low <= i) & (i <= self.high)

    def total(self, body: Operand, i: Term) -> Term:
        return total(term(body), i, self.low, self.high)


def entered(context: Context, fold: Term, *avoid: Term) -> tuple[Context, Term]:
    """An arbitrary index of a sum, a product or a series, and the context in which it is one."""
    body, low, *high = fold.args
    i = context.fresh(body.args[0], fold, *avoid)
    return context.supposing(low <= i, *(i <= end for end in high)), i


def by_span(found: Iterable[Term]) -> dict[Span, list[Term]]:
    groups: dict[Span, list[Term]] = {}
    for fold in found:
        groups.setdefault(Span.of(fold), []).append(fold)
    return groups


def ranged(hypothesis: Term) -> tuple[Term, Term, Term | None, Term] | None:
    """The index, the ends and the body of a claim about each integer of a range."""
    if hypothesis.op != "forall" or hypothesis.args[0].args[1].op != "implies":
        return None
    i, (guard, body) = hypothesis.args[0].args[0], hypothesis.args[0].args[1].args
    low, high = _ends(guard, i, 1), _ends(guard, i, 0)
    first, last = next(low, None), next(high, None)
    is_range = len([*conjuncts(guard)]) == 1 + (last is not None)
    return (i, first, last, body) if i.sort == INT and first is not None and is_range else None


def _ends(guard: Term, i: Term, place: int) -> Iterator[Term]:
    for part in conjuncts(guard):
        sides = {"le": part.args, "ge": part.args[::-1]}.get(part.op)
        if sides and sides[place] is i and (end := sides[1 - place]).sort == INT:
            yield from [end] if i not in end.free else []
