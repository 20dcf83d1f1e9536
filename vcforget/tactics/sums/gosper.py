"""Gosper's algorithm, which proposes a G whose steps G(i + 1) - G(i) are the terms of a sum."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import sympy
from sympy.concrete.gosper import gosper_normal

from vcforget.kernel.evaluation import rational
from vcforget.kernel.language import exp, function
from vcforget.kernel.terms import Term, substitute, term
from vcforget.syntax.matching import parts
from vcforget.syntax.sympy_bridge import Bridge, product, quotient
from vcforget.syntax.sympy_notation import Expression
from vcforget.tactics import geometric, polynomials
from vcforget.tactics.neighbours import tidy, whole_number
from vcforget.tactics.polynomials import UnsuitedError

# SymPy cannot be interrupted, and its work grows with these and with the distance between roots.
_MAX_PARTS, _MAX_DEGREE, _MAX_UNKNOWNS, _MAX_SHIFT, _MAX_STEP = 70, 7, 7, 12, 4


@dataclass(frozen=True)
class Addend:
    """A rational function of the index, times powers of atoms that depend on the index."""

    coefficient: Term
    powers: tuple[tuple[Term, int], ...]

    @property
    def atoms(self) -> Term:
        top = [_raised(atom, count) for atom, count in self.powers if count > 0]
        return quotient(top, [_raised(atom, -count) for atom, count in self.powers if count < 0])

    @property
    def whole(self) -> Term:
        return (
            term(0) if rational(self.coefficient) == 0 else product([self.coefficient, self.atoms])
        )

    def at(self, old: Term, new: Term) -> "Addend":
        powers = tuple((substitute(atom, {old: new}), count) for atom, count in self.powers)
        return Addend(substitute(self.coefficient, {old: new}), powers)

    def only(self, *ops: str) -> "Addend":
        """Just its atoms of these kinds."""
        return Addend(term(1), tuple(pair for pair in self.powers if pair[0].op in ops))

    def ratio(self, index: Term) -> Term:
        """What its atoms are multiplied by when the index goes up by 1."""
        return product(_raised(ratio(atom, index), count) for atom, count in self.powers)

    def whole_ratio(self, index: Term) -> Term:
        """The same with its coefficient."""
        after = substitute(self.coefficient, {index: index + 1})
        return after / self.coefficient * self.ratio(index)


def _raised(t: Term, count: int) -> Term:
    return t if count == 1 else t**count


@lru_cache(maxsize=256)
def addends(summand: Term, index: Term) -> tuple[Addend, ...]:
    if len(parts(summand)) > _MAX_PARTS:
        raise UnsuitedError("too large to expand")
    bridge = Bridge(polynomial=True)
    e = polynomials.cancelled(bridge, summand)
    symbols = {s: bridge.to_term(s) for s in sorted(e.free_symbols, key=str)}
    varying = [s for s, t in symbols.items() if index in t.free and t != index]
    if not varying:
        return (Addend(summand, ()),)
    top, bottom = (sympy.Poly(side, *varying) for side in sympy.fraction(e))
    if not bottom.is_monomial:
        raise UnsuitedError("a divisor is a sum of unlike terms")
    ((below, divisor),) = bottom.terms()
    return tuple(
        Addend(
            bridge.to_term(sympy.factor(size / divisor)),
            tuple(
                (symbols[s], a - b) for s, a, b in zip(varying, above, below, strict=True) if a != b
            ),
        )
        for above, size in top.terms()
    )


def _step(t: Term, index: Term) -> Term:
    if index in (step := polynomials.canonical(substitute(t, {index: index + 1}) - t)).free:
        raise UnsuitedError("not linear in the index")
    return step


def _factorial_ratio(count: Term, index: Term) -> Term:
    if (step := whole_number(_step(count, index))) is None or abs(step) > _MAX_STEP:
        raise UnsuitedError("a factorial grows too fast")
    gained = [count + place for place in range(1, step + 1)]
    return quotient(gained, [count - place for place in range(-step)])


def ratio(atom: Term, index: Term) -> Term:
    """The atom at index + 1 over the atom at the index, as a rational function of the index."""
    match atom.op, atom.args:
        case _ if index not in atom.free:
            return term(1)
        case "pow", [base, power] if index not in base.free:
            step = _step(power, index)
            return base if step == term(1) else base**step
        case "exp", [power]:
            return exp(_step(power, index))
        case "factorial", [count]:
            return _factorial_ratio(count, index)
        case "binomial", [n, k]:
            whole, chosen, rest = (_factorial_ratio(count, index) for count in (n, k, n - k))
            return whole / (chosen * rest)
    if (constant := geometric.ratio(function(index, atom))) is None:
        raise UnsuitedError("the ratio of its terms is not rational")
    return constant


def falls(atom: Term, index: Term) -> bool:
    """Whether the last step of a sum could take its argument below 0."""
    falling = atom.op in ("pow", "factorial", "binomial") and index in atom.args[-1].free
    return falling and (whole_number(_step(atom.args[-1], index)) or 0) < 0


@lru_cache(maxsize=256)
def reduced(addend: Addend, index: Term, other: Term | None = None) -> tuple[Term, Addend]:
    """A constant c and a G whose steps are the addend less c * other times the same atoms."""
    bridge, constant = Bridge(polynomial=True), sympy.Dummy()
    k = bridge.to_sympy(index)
    own, spare, growth = (
        polynomials.cancelled(bridge, t)
        for t in (addend.coefficient, term(0) if other is None else other, addend.ratio(index))
    )
    if spare != 0 and not (alike := sympy.factor(own / spare)).has(k):
        return bridge.to_term(alike), Addend(term(0), addend.powers)
    if growth == 0:
        return term(0), Addend(-addend.coefficient, addend.powers)
    divisor = sympy.lcm(*(sympy.fraction(e)[1] for e in (own, spare)))
    wanted = sympy.cancel(own * divisor) - constant * sympy.cancel(spare * divisor)
    top, bottom = sympy.fraction(sympy.cancel(growth * divisor / divisor.subs(k, k + 1)))
    _require_small(k, wanted, top, bottom)
    a, b, c = gosper_normal(top, bottom, k, polys=False)
    b, wanted = b.subs(k, k - 1), wanted * c
    _require_small(k, wanted)
    degree = max(sympy.degree(wanted, k), 0) + 1 - max(sympy.degree(a, k), sympy.degree(b, k))
    unknowns = [sympy.Dummy() for _ in range(max(degree, 0) + 1)]
    trial = sympy.Poly(unknowns, k).as_expr()
    residue = sympy.fraction(sympy.together(a * trial.subs(k, k + 1) - b * trial - wanted))[0]
    unknowns.append(constant)
    for solution in sympy.linsolve(sympy.Poly(residue, k).coeffs(), unknowns):
        free = dict.fromkeys(unknowns, 0)
        values = {u: value.subs(free) for u, value in zip(unknowns, solution, strict=True)}
        multiple = bridge.to_term(sympy.factor(b * trial.subs(values) / (c * divisor)))
        found = _from_before(Addend(multiple, addend.powers), index)
        return bridge.to_term(sympy.factor(values[constant])), found
    raise UnsuitedError("it does not telescope")


def _require_small(k: Expression, *polynomials_in_k: Expression) -> None:
    for e in polynomials_in_k:
        if sympy.degree(e, k) > _MAX_DEGREE or len(e.free_symbols) > _MAX_UNKNOWNS:
            raise UnsuitedError("too large to telescope")
    for e in polynomials_in_k[1:]:
        for factor, _ in sympy.factor_list(e)[1]:
            sizes = sympy.Poly(factor).coeffs() if factor.has(k) else [1]
            if max(map(abs, sizes)) > _MAX_SHIFT * min(map(abs, sizes)):
                raise UnsuitedError("too far to telescope")


def _from_before(addend: Addend, index: Term) -> Addend:
    """The same with each falling atom taken one step back, and so defined one step further."""
    size, powers = addend.coefficient, []
    for atom, count in addend.powers:
        if falls(atom, index):
            moved = size * substitute(ratio(atom, index), {index: index - 1}) ** count
            if _divisor_degree(moved) <= _divisor_degree(size):
                size, atom = moved, tidy(substitute(atom, {index: index - 1}))[0]
        powers.append((atom, count))
    return Addend(polynomials.factored(size), tuple(powers))


def _divisor_degree(t: Term) -> int:
    return polynomials.degree(polynomials.fraction(t)[1])


def antidifference(addend: Addend, index: Term) -> Addend:
    """One that is rational is chosen to tend to 0, if any does."""
    found = reduced(addend, index)[1]
    if not found.powers:
        bridge = Bridge(polynomial=True)
        e, k = polynomials.cancelled(bridge, found.coefficient), bridge.to_sympy(index)
        if not (whole := sympy.div(*sympy.fraction(e), k)[0]).has(k):
            return Addend(bridge.to_term(sympy.factor(e - whole)), ())
    return found


def added(terms: Iterable[Term]) -> Term:
    first, *rest = [*terms] or [term(0)]
    return sum(rest, first)
