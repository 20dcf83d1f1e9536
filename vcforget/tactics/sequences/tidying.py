"""Rewriting several terms at once, so that what they have in common looks alike in all of them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import sympy

from vcforget.kernel import facts
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function
from vcforget.kernel.sorts import INT, REAL
from vcforget.kernel.terms import Term, fresh, term, variable
from vcforget.syntax.matching import atoms, replace, same
from vcforget.syntax.sympy_bridge import Bridge
from vcforget.tactics import neighbours, polynomials, prover
from vcforget.tactics.context import Context, StuckError, Tactic, attempt
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.neighbours import is_just_above
from vcforget.tactics.rewriting import Normaliser, rewrite
from vcforget.tactics.sequences import adding
from vcforget.tactics.sequences.indices import (
    FOLDS,
    Span,
    by_span,
    folds,
    is_opaque,
    is_quantified,
    simplest,
    tidied,
)
from vcforget.tactics.sums import normal

_MOST_REWRITES, _MOST_MONOMIALS = 120, 12


@dataclass
class Tidied:
    """Terms, and the facts from which logic sees that each equals what it was."""

    context: Context
    terms: list[Term]
    reasons: list[Fact]

    def _use(self, equation: Fact) -> None:
        old, new = equation.claim.args
        self.reasons.append(equation)
        for place, t in enumerate(self.terms):
            if replace(t, old, new) is not t:
                self.terms[place], congruence = rewrite(t, old, new)
                self.reasons.append(congruence)

    def tidy(self) -> None:
        """Simplify arguments, and take terms off a sum that is short or has shorter kin."""
        settled: set[Term] = set()
        for _ in range(_MOST_REWRITES):
            for place, t in enumerate(self.terms):
                for atom in (atom for atom in atoms(t) if tidied(atom) is not atom):
                    self.terms[place], reasons = rewrite(self.terms[place], atom, tidied(atom))
                    self.reasons += [reasons, *neighbours.tidy(atom)[1]]
            found = atoms(*self.terms)
            for atom in (atom for atom in found if atom not in settled):
                try:
                    if (equation := self._equation(atom, found)) is not None:
                        self._use(equation)
                        break
                except StuckError:
                    settled.add(atom)
            else:
                return

    def _equation(self, atom: Term, found: Sequence[Term]) -> Fact | None:
        kin = [other for other in found if other.op == atom.op and other.args[:1] == atom.args[:1]]
        if atom.op in FOLDS and (shorter := neighbours.shortened(self.context, atom, found)):
            return shorter[1][0]
        if atom.op == "pow" and any(is_just_above(atom.args[1], other.args[1]) for other in kin):
            return self._lower_power(*atom.args)
        is_function = atom.op == "apply" and REAL in (atom.args[1].sort, atom.args[0].sort[0])  # type: ignore[index]
        for other in kin[: kin.index(atom)] if is_function else ():
            if (fact := attempt(self._same_value, atom, other)) is not None:
                return fact
        return None

    def _same_value(self, entry: Term, other: Term) -> Fact:
        x, y, reasons = entry.args[1], other.args[1], []
        if simplest(x) is simplest(y):
            reasons = Normaliser(self.context, prover.side_condition).identity(x, y)
        return self.context.conclude(eq(entry, other), *reasons)

    def _lower_power(self, base: Term, exponent: Term) -> Fact:
        claim = eq(base**exponent, base ** (exponent - 1) * base)
        if exponent.sort == INT:
            at = function(hole := fresh(variable("hole", INT), claim), base**hole)
            same_power = facts.congruence(at, exponent - 1 + 1, exponent)
            with suppress(StuckError):
                rule = axiom("power_next", x=base, n=exponent - 1)
                return self.context.conclude(claim, rule, same_power)
        plain = [p for p in self.context.given if not is_quantified(p)]
        return prover.prove(Context(tuple(plain), self.context.budget).about(base), claim)

    def expand(self, prove: Tactic) -> None:
        """Write each sum as a combination of sums of monomials. `prove` shows divisors not 0."""
        for span, sums in by_span(folds(*self.terms, ops=["sum"])).items():
            inner, i = span.entered(self.context, *self.terms)
            bodies = Tidied(inner, [fold.args[0](i) for fold in sums], [])
            bodies.tidy()
            bodies.expand(prove)
            for fold, body in zip(sums, bodies.terms, strict=True):
                if is_opaque(fold) and (pieces := attempt(monomials, body, i)):
                    attempt(self._expanded, fold, i, body, pieces, bodies, prove)
        self.tidy()

    def recount(self) -> None:
        """Count each sum in its simplest way, after which Σ f(i + 1) is written by Σ f(i)."""
        for place, t in enumerate(self.terms):
            self.terms[place], reasons = normal.counted(self.context, t)
            self.reasons += reasons
        self.tidy()

    def _expanded(
        self,
        fold: Term,
        i: Term,
        body: Term,
        pieces: adding.Combination,
        by: "Tidied",
        prove: Tactic,
    ) -> None:
        span, original = Span.of(fold), fold.args[0](i)
        if len(pieces) == 1 and pieces[0][0] is term(1) and same(pieces[0][1], original):
            return
        identity = facts.algebra(body, adding.combined(pieces))
        nonzero = [prove(by.context, p, ()) for p in identity.given]
        whole = [*pieces, (term(-1), original)]
        each = by.context.conclude(eq(adding.combined(whole), 0), identity, *nonzero, *by.reasons)
        shown = adding.added(self.context, span, i, whole, each)
        sums = adding.combined([(c, span.total(part, i)) for c, part in pieces])
        self._use(self.context.conclude(eq(fold, sums), shown))


@lru_cache(maxsize=2**10)
def monomials(body: Term, i: Term) -> adding.Combination:
    """The body multiplied out, as coefficients without `i` of products with it. Only a proposal."""
    bridge = Bridge(polynomial=True)
    polynomials.cancelled(bridge, body)  # which refuses what is too large to expand
    e = bridge.to_sympy(body)
    varying = [s for s in e.free_symbols if i in bridge.to_term(s).free]
    collected: dict[sympy.Expr, sympy.Expr] = {}
    for addend in _addends(e, varying):
        coefficient, monomial = sympy.factor(addend).as_independent(*varying, as_Add=False)
        collected[monomial] = collected.get(monomial, 0) + coefficient
    kept = [(c, part) for part, each in collected.items() if (c := sympy.factor(each)) != 0]
    if len(kept) > _MOST_MONOMIALS:
        raise polynomials.UnsuitedError("too many terms")
    return [(bridge.to_term(c), bridge.to_term(part)) for c, part in kept or [(e * 0, e**0)]]


def _addends(e: sympy.Expr, varying: Sequence[sympy.Expr]) -> Iterator[sympy.Expr]:
    """Multiplied out, but for divisors and for what does not vary."""
    if e.is_Add and e.has(*varying):
        yield from (addend for part in e.args for addend in _addends(part, varying))
    elif e.has(*varying) and (e.is_Mul or (e.is_Pow and e.exp > 1)):
        first, rest = e.as_two_terms() if e.is_Mul else (e.base, e.base ** (e.exp - 1))
        yield from (a * b for a in _addends(first, varying) for b in _addends(rest, varying))
    else:
        yield e
