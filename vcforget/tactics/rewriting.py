"""Normal forms for exp, log, powers, factorials and sums, so that equal atoms look alike."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import sympy

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exp, factorial, function, log, unfold
from vcforget.kernel.solver import MAX_POWER, small_power
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, fresh, term, variable
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import is_atom, parts, replace
from vcforget.syntax.sympy_notation import Expression
from vcforget.tactics import lemmas, polynomials
from vcforget.tactics.context import Context, StuckError
from vcforget.tactics.instances import ROUTINE_TERMS

Rewritten: TypeAlias = tuple[Term, list[Fact]]  # a new form, and facts from which `glue` sees why
_MAX_REWRITES = 80
_MAX_PEELED = 4  # n + 4 is taken down to n, and n + 5 is left alone
_GIVING_UP = (StuckError, RefusedError, MalformedError, sympy_bridge.UntranslatableError)


def rewrite(t: Term, old: Term, new: Term) -> tuple[Term, Fact]:
    """`t` with `new` in place of `old`, and the fact that this changes nothing if old = new."""
    sort = INT if old.sort == new.sort == INT else REAL
    hole = fresh(variable("hole", sort), t, new)
    context = function(hole, replace(t, old, hole))
    return context(new), facts.congruence(context, old, new)


@dataclass(frozen=True)
class Normaliser:
    context: Context
    condition: Callable[[Context, Term], Fact]  # proves a side condition
    split_exp: bool = True  # whether exp(x + y) becomes exp(x)*exp(y)

    def normalise(self, t: Term) -> Rewritten:
        reasons: list[Fact] = []
        for _ in range(_MAX_REWRITES):
            for part in parts(t):
                if (found := self._equation(part)) is not None:
                    try:
                        t, congruence = rewrite(t, part, found[0])
                    except MalformedError:
                        continue
                    reasons += [*found[1], congruence]
                    break
            else:
                break
        return t, reasons

    def identity(self, left: Term, right: Term) -> list[Fact]:
        """An identity of rational functions, with its divisors shown not to be zero."""
        fact = facts.algebra(left, right)
        return [fact, *(self._shown(nonzero) for nonzero in fact.given)]

    def _shown(self, claim: Term) -> Fact:
        return self.condition(self.context, claim)

    def _equation(self, t: Term) -> Rewritten | None:
        key = ("equation", t, self.split_exp)
        if key not in self.context.memo:
            self.context.memo[key] = None  # a side condition may mention `t` itself
            try:
                found = self._first_equation(t)
            finally:
                del self.context.memo[key]
            self.context.memo[key] = found
        result: Rewritten | None = self.context.memo[key]
        return result

    def _first_equation(self, t: Term) -> Rewritten | None:
        for rule in (self._constant, self._argument, self._law) if t.sort != BOOL else ():
            with suppress(*_GIVING_UP):
                if (found := rule(t)) is not None and found[0] != t:
                    return found
        return None

    def _constant(self, t: Term) -> Rewritten | None:
        if t.free or not is_atom(t):
            return None
        if (exact := Evaluator(max_terms=ROUTINE_TERMS).value(t, {}).exact) is None:
            return None
        return term(exact), [facts.evaluate(eq(t, exact))]

    def _argument(self, t: Term) -> Rewritten | None:
        if not is_atom(t):
            return None
        for place, old in enumerate(t.args):
            if old.sort in (REAL, INT) and (new := polynomials.canonical(old)) != old:
                hole = fresh(variable("hole", INT if old.sort == new.sort == INT else REAL), t)
                context = function(hole, Term(t.op, *t.args[:place], hole, *t.args[place + 1 :]))
                return context(new), [*self.identity(old, new), facts.congruence(context, old, new)]
        return None

    def _law(self, t: Term) -> Rewritten | None:
        match t.op, t.args:
            case "e" | "cosh" | "sinh" | "tanh" | "ceiling", [*_]:
                return unfold(t), []
            case "pow", [x, _] if x.op == "sqrt" and small_power(t) == 2:
                radicand = x.args[0]
                return radicand, [
                    lemmas.axiom("square_root", x=radicand),
                    self._shown(radicand >= 0),
                ]
            case "pow", [x, y] if is_atom(t):
                return self._power(x, y)
            case "exp", [x] if x.op == "log":
                return x.args[0], [lemmas.axiom("exp_log", x=x.args[0]), self._shown(x.args[0] > 0)]
            case "exp", [x] if self.split_exp:
                return self._exponential(x)
            case "log", [x]:
                return self._logarithm(x)
            case "factorial", [n] if (m := _one_less(n)) is not None:
                step = lemmas.axiom("factorial_next", n=m)
                return n * factorial(m), self._stepped(t, n, m, step)
            case "sum", [body, low, n] if (m := _one_less(n)) is not None:
                step = lemmas.axiom("sum_next", F=body, m=low, n=m)
                return step.claim.args[1], self._stepped(t, n, m, step)
            case "sum", [body, low, high] if rational(polynomials.canonical(high - low)) in (-1, 0):
                return self._short_sum(body, low, high)
        return None

    def _stepped(self, t: Term, n: Term, m: Term, step: Fact) -> list[Fact]:
        """Facts that lead from `t`, whose last argument is n, through a rule stated for m + 1."""
        hole = fresh(variable("hole", INT), t)
        context = function(hole, Term(t.op, *t.args[:-1], hole))
        reasons = [step, *map(self._shown, step.given), *self.identity(n, m + 1)]
        reasons.append(facts.congruence(context, n, m + 1))
        if t.op == "factorial":
            reasons.append(facts.congruence(function(hole, hole * factorial(m)), n, m + 1))
        return reasons

    def _short_sum(self, body: Term, low: Term, high: Term) -> Rewritten:
        t = Term("sum", body, low, high)
        if rational(polynomials.canonical(high - low)) == -1:
            empty = lemmas.axiom("sum_empty", F=body, m=low, n=high)
            return term(0), [empty, *self.identity(high + 1, low)]
        step = lemmas.axiom("sum_next", F=body, m=low, n=high - 1)
        return step.claim.args[1], self._stepped(t, high, high - 1, step)

    def _power(self, x: Term, y: Term) -> Rewritten | None:
        try:
            return exp(y * log(x)), [
                lemmas.axiom("power_positive_base", x=x, y=y),
                self._shown(x > 0),
            ]
        except StuckError:
            if y.sort != INT or (m := _one_less(y)) is None:
                return None
        return x**m * x, self._stepped(x**y, y, m, lemmas.axiom("power_next", x=x, n=m))

    def _exponential(self, x: Term) -> Rewritten | None:
        bridge = sympy_bridge.Bridge(polynomial=True)
        e = polynomials.cancelled(bridge, x)
        if (split := _split_sum(e)) is not None:
            a, b = map(bridge.to_term, split)
            regrouped, reason = exp(a) * exp(b), lemmas.axiom("exp_sum", x=a, y=b)
            inside = a + b
        else:
            coefficient, _ = sympy.factor_terms(e).as_coeff_Mul()
            k = int(coefficient.p)
            if k == 1 or abs(k) > MAX_POWER // 4:
                return None
            a = bridge.to_term(e / k)
            regrouped, reason, inside = exp(a) ** k, lemmas.exp_power(x=a, y=k), k * a
        return regrouped, [reason, *self.identity(x, inside), _inside(exp, x, inside)]

    def _logarithm(self, x: Term) -> Rewritten | None:
        if x.op == "exp":
            return x.args[0], [lemmas.log_exp(x=x.args[0])]
        if x.op == "sqrt":
            return log(x.args[0]) / 2, [lemmas.log_root(x=x.args[0]), self._shown(x.args[0] > 0)]
        constant, powers = polynomials.factors(x)
        reasons: list[Fact] = []
        positive = []
        for factor, n in powers:
            try:
                reasons.append(self._shown(factor > 0))
            except StuckError:
                factor, constant = polynomials.canonical(-factor), constant * (-1) ** abs(n)
                reasons.append(self._shown(factor > 0))
            positive.append((factor, n))
        if constant <= 0:
            return None
        positive += _prime_powers(constant)
        if not positive or [n for _, n in positive] == [1]:
            return None
        whole, total = term(1), term(0)
        reasons.append(lemmas.log_sign(x=1))
        for factor, n in positive:
            reasons += [lemmas.log_power(x=factor, y=n), lemmas.log_product(x=whole, y=factor**n)]
            whole, total = whole * factor**n, total + n * log(factor)
        return total, [*reasons, *self.identity(x, whole), _inside(log, x, whole)]


def _inside(outer: Callable[[Term], Term], old: Term, new: Term) -> Fact:
    hole = variable("hole")
    return facts.congruence(function(hole, outer(hole)), old, new)


def _one_less(n: Term) -> Term | None:
    """n - 1, if n is something plus a small positive constant."""
    bridge = sympy_bridge.Bridge(polynomial=True)
    e = polynomials.cancelled(bridge, n)
    constant, rest = e.as_coeff_Add()
    return bridge.to_term(e - 1) if rest != 0 and 0 < constant <= _MAX_PEELED else None


def _split_sum(e: Expression) -> tuple[Expression, Expression] | None:
    top, bottom = sympy.fraction(sympy.together(e))
    if bottom.is_Add or any(
        factor.as_base_exp()[0].is_Add for factor in bottom.as_ordered_factors()
    ):
        whole, rest = sympy.div(top, bottom, *sorted(e.free_symbols, key=str))
        return (whole, rest / bottom) if whole != 0 and rest != 0 else None
    first, *others = sympy.expand(e).as_ordered_terms()
    return (first, sympy.Add(*others)) if others else None


def _prime_powers(number: Fraction) -> list[tuple[Term, int]]:
    if max(number.numerator, number.denominator) > 10**9:
        return [(term(number), 1)]
    powers = sympy.factorrat(sympy.Rational(number.numerator, number.denominator))
    return [(term(int(prime)), int(n)) for prime, n in sorted(powers.items())]
