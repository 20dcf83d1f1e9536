"""Rewriting several terms at once, so that what they have in common looks alike in all of them."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import sympy

from vcforget.kernel import facts
from vcforget.kernel.errors import RefusedError
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, function
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Term, fresh, term, variable
from vcforget.syntax.matching import atoms, parts, replace, same
from vcforget.syntax.sympy_bridge import Bridge, UntranslatableError
from vcforget.tactics import functional_lemmas, polynomials, prover
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.lemmas import axiom
from vcforget.tactics.prover import Tactic
from vcforget.tactics.rewriting import rewrite
from vcforget.tactics.sequences import adding, lemmas
from vcforget.tactics.sequences.indices import (
    FOLDS,
    Span,
    by_span,
    distance,
    folds,
    is_opaque,
    is_quantified,
    outline,
    simplest,
)

_MOST_REWRITES, _MOST_LISTED, _MOST_PEELED, _MOST_MONOMIALS = 120, 8, 3, 12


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
        """Simplify indices, and take the last terms off a sum that is short or has shorter kin."""
        settled: set[Term] = set()
        for _ in range(_MOST_REWRITES):
            found = atoms(*self.terms)
            equations = (
                equation
                for rule in (self._reindexed, self._peeled)
                for atom in found
                if atom not in settled and (equation := rule(atom, found, settled)) is not None
            )
            if (equation := next(equations, None)) is None:
                return
            self._use(equation)

    def _reindexed(self, atom: Term, found: Sequence[Term], settled: set[Term]) -> Fact | None:
        for place, old in enumerate(atom.args if atom.op in ("apply", "pow", *FOLDS) else ()):
            if old.sort == INT and (new := simplest(old)) is not old:
                hole = fresh(variable("hole", INT), atom)
                at = function(
                    hole, Term(atom.op, *atom.args[:place], hole, *atom.args[place + 1 :])
                )
                reasons = facts.algebra(old, new), facts.congruence(at, old, new)
                return self.context.conclude(eq(atom, at(new)), *reasons)
        for old in reversed(parts(atom) if atom.op in ("sqrt", "log", "exp") else ()):
            if old.sort == INT and len(parts(new := simplest(old))) < len(parts(old)):
                simpler, congruence = rewrite(atom, old, new)
                return self.context.conclude(eq(atom, simpler), facts.algebra(old, new), congruence)
        return None

    def _peeled(self, atom: Term, found: Sequence[Term], settled: set[Term]) -> Fact | None:
        try:
            if atom.op in FOLDS:
                return self._shorter(atom, found)
            if atom.op == "pow" and _has_lower_kin(atom, found):
                return self._lower_power(*atom.args)
        except StuckError:
            settled.add(atom)
        return None

    def _shorter(self, fold: Term, found: Sequence[Term]) -> Fact | None:
        body, low, high = fold.args
        if (length := distance(high + 1, low)) == 0:
            rule = axiom(f"{fold.op}_empty", F=body, m=low, n=high)
        elif length in range(_MOST_LISTED + 1) or _has_lower_kin(fold, found):
            rule = axiom(f"{fold.op}_next", F=body, m=low, n=high - 1)
        elif fold.op == "sum" and body.args[0] not in body.args[1].free:
            rule = functional_lemmas.sum_constant(c=body.args[1], m=low, n=high)
        else:
            return None
        return self.context.conclude(eq(fold, rule.claim.args[1]), rule)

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
                with suppress(StuckError, RefusedError, UntranslatableError):
                    if is_opaque(fold) and (pieces := monomials(body, i)):
                        self._expanded(fold, i, body, pieces, bodies, prove)
        self.tidy()

    def align(self, prove: Tactic) -> None:
        """Write Σ f(i + 1) by Σ f(i), where there are both. `prove` shows that two terms agree."""
        for span, sums in by_span(folds(*self.terms, ops=["sum"])).items():
            inner, i = span.entered(self.context, *self.terms)
            for early, late in itertools.permutations(sums, 2):
                f, g = early.args[0], late.args[0]
                if same(outline(f(i + 1)), outline(g(i))):
                    with suppress(StuckError):
                        pieces = [(term(1), f(i + 1)), (term(-1), g(i))]
                        each = prove(inner, eq(adding.combined(pieces), 0), ())
                        rule = lemmas.sum_shifted(F=f, m=span.low, n=span.high)
                        shown = adding.added(self.context, span, i, pieces, each)
                        self._use(self.context.conclude(eq(late, rule.claim.args[1]), rule, shown))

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


def _has_lower_kin(atom: Term, found: Sequence[Term]) -> bool:
    """Whether a power of the same base, or a fold from the same start, ends a little sooner."""
    kin = (other for other in found if other.op == atom.op and other.args[-2] is atom.args[-2])
    return any(distance(atom.args[-1], k.args[-1]) in range(1, _MOST_PEELED + 1) for k in kin)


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
        raise UntranslatableError("too many terms")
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
