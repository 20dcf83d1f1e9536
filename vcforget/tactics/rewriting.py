"""Normal forms for exp, log, powers, factorials and sums, so that equal atoms look alike."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

import sympy

from vcforget.kernel import facts
from vcforget.kernel.errors import MalformedError, RefusedError
from vcforget.kernel.evaluation import Evaluator, rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import eq, exp, factorial, function, log, unfold
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import BOOL, INT, REAL
from vcforget.kernel.terms import Term, fresh, term, variable
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import is_atom, parts, replace
from vcforget.syntax.sympy_notation import Expression
from vcforget.tactics import lemmas, polynomials
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.instances import ROUTINE_TERMS
from vcforget.tactics.polynomials import Powers

Rewritten: TypeAlias = tuple[Term, list[Fact]]  # a new form, and facts from which `glue` sees why
MAX_SPLIT = 16  # exp(16x) becomes a power of exp(x), and exp(17x) is left alone
_MAX_REWRITES = 80
_MAX_PEELED = 4  # n + 4 is taken down to n, and n + 5 is left alone


def rewrite(t: Term, old: Term, new: Term) -> tuple[Term, Fact]:
    """`t` with `new` in place of `old`, and the fact that this changes nothing if old = new."""
    sort = INT if old.sort == new.sort == INT else REAL
    hole = fresh(variable("hole", sort), t, new)
    context = function(hole, replace(t, old, hole))
    return context(new), facts.congruence(context, old, new)


def rewritten(t: Term, equation: Callable[[Term], Rewritten | None]) -> Rewritten:
    """With each part replaced as `equation` says, innermost first, until it changes none."""
    reasons: list[Fact] = []
    for _ in range(_MAX_REWRITES):
        for part in parts(t):
            if (found := equation(part)) is not None:
                try:
                    t, congruence = rewrite(t, part, found[0])
                except MalformedError:  # the place needs an integer
                    continue
                reasons += [*found[1], congruence]
                break
        else:
            break
    return t, reasons


@dataclass(frozen=True)
class Normaliser:
    context: Context
    condition: Callable[[Context, Term], Fact]  # proves a side condition
    split_exp: bool = True  # whether exp(x + y) becomes exp(x)*exp(y)
    eventually: Term | None = None  # a variable, if the conditions hold only where it is large

    def normalise(self, t: Term) -> Rewritten:
        return rewritten(t, self.equation)

    def identity(self, left: Term, right: Term) -> list[Fact]:
        """An identity of rational functions, with its divisors shown not to be zero."""
        with self.context.expecting(eq(left, right), RefusedError):
            fact = facts.algebra(left, right)
        return self._met(fact)

    def logarithm(self, t: Term, powers: Powers) -> Rewritten:
        """The logarithm of `t` as a sum, if `t` is this product and its factors are positive."""
        whole, total, reasons = term(1), term(0), [lemmas.log_sign(x=1)]
        for factor, n in powers:
            reasons += [lemmas.log_power(x=factor, y=n), lemmas.log_product(x=whole, y=factor**n)]
            whole, total = whole * factor**n, total + n * log(factor)
        return total, [*reasons, *self.identity(t, whole), _inside(log, t, whole)]

    def _met(self, rule: Fact) -> list[Fact]:
        return [rule, *(self.condition(self.context, p) for p in rule.given)]

    def equation(self, t: Term) -> Rewritten | None:
        """One step towards the normal form of `t`, whose parts are in theirs."""
        if t.sort == BOOL or not (is_atom(t) or t.op == "pow"):
            return None
        key = ("equation", t, self.split_exp, self.eventually)
        return attempt(self.context.remembered, key, lambda: self._first_equation(t))

    def _first_equation(self, t: Term) -> Rewritten:
        for rule in (self._constant, self._argument, self._law):
            if (found := attempt(rule, t)) is not None and found[0] != t:
                return found
        raise self.context.stuck(eq(t, t))

    def _constant(self, t: Term) -> Rewritten | None:
        if t.free or not is_atom(t):
            return None
        with self.context.expecting(eq(t, t), RefusedError):
            exact = Evaluator(max_terms=ROUTINE_TERMS).value(t, {}).exact
        return None if exact is None else (term(exact), [facts.evaluate(eq(t, exact))])

    def _argument(self, t: Term) -> Rewritten | None:
        if not is_atom(t):
            return None
        for place, old in enumerate(t.args):
            if old.sort in (REAL, INT) and (new := polynomials.canonical(old)) != old:
                hole = fresh(variable("hole", INT if old.sort == new.sort == INT else REAL), t)
                with self.context.expecting(eq(old, new), MalformedError):  # it needs an integer
                    context = function(
                        hole, Term(t.op, *t.args[:place], hole, *t.args[place + 1 :])
                    )
                return context(new), [*self.identity(old, new), facts.congruence(context, old, new)]
        return None

    def _law(self, t: Term) -> Rewritten | None:
        match t.op, t.args:
            case "e" | "cosh" | "sinh" | "tanh" | "ceiling", [*_]:
                return unfold(t), []
            case "pow", [x, _] if x.op == "sqrt" and small_power(t) == 2:
                return x.args[0], self._met(lemmas.axiom("square_root", x=x.args[0]))
            case "pow", [x, y] if is_atom(t):
                return self._power(x, y)
            case "exp", [x] if x.op == "log":
                return x.args[0], self._met(lemmas.axiom("exp_log", x=x.args[0]))
            case "exp", [x] if self.split_exp:
                return self._exponential(x)
            case "log", [x]:
                return self._logarithm(x)
            case "normal_tail", [x] if (sign := polynomials.factors(x)[0]) <= 0:
                value = 1 - Term(t.op, -x) if sign else term(Fraction(1, 2))
                return value, [lemmas.axiom("normal_tail", x=x)]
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
        reasons = [*self._met(step), *self.identity(n, m + 1)]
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
        if (shown := attempt(self._met, lemmas.axiom("power_positive_base", x=x, y=y))) is not None:
            return exp(y * log(x)), shown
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
            if k in (0, 1) or abs(k) > MAX_SPLIT:
                return None
            a = bridge.to_term(e / k)
            regrouped, reason, inside = exp(a) ** k, lemmas.exp_power(x=a, y=k), k * a
        return regrouped, [reason, *self.identity(x, inside), _inside(exp, x, inside)]

    def _logarithm(self, x: Term) -> Rewritten | None:
        if x.op == "exp":
            return x.args[0], [lemmas.log_exp(x=x.args[0])]
        if x.op == "sqrt":
            return log(x.args[0]) / 2, self._met(lemmas.log_root(x=x.args[0]))
        constant, powers = polynomials.factors(x)
        reasons: list[Fact] = []
        positive = []
        for factor, n in powers:
            try:
                reasons.append(self.condition(self.context, factor > 0))
            except StuckError:
                factor, constant = polynomials.canonical(-factor), constant * (-1) ** abs(n)
                reasons.append(self.condition(self.context, factor > 0))
            positive.append((factor, n))
        if constant <= 0:
            return None
        positive += _prime_powers(constant)
        if not positive or [n for _, n in positive] == [1]:
            return None
        total, laws = self.logarithm(x, positive)
        return total, [*reasons, *laws]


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
