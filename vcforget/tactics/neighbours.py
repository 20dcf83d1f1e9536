"""Powers, factorials and binomial coefficients whose arguments are a whole number apart.

Each is written as a multiple of one of its neighbours, after which an identity among them is one
of rational functions. Nothing is divided by a base, so that it may be zero or negative.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial

from vcforget.kernel import facts
from vcforget.kernel.evaluation import rational
from vcforget.kernel.facts import Fact
from vcforget.kernel.language import binomial, eq, exp, factorial, function, log, ne, sqrt
from vcforget.kernel.solver import small_power
from vcforget.kernel.sorts import INT
from vcforget.kernel.terms import Operand, Term, substitute, subterms, term
from vcforget.syntax import sympy_bridge
from vcforget.syntax.matching import atoms, same
from vcforget.tactics import binomials, lemmas, polynomials, prover, sum_lemmas
from vcforget.tactics.context import Context, StuckError, attempt
from vcforget.tactics.lemmas import at, axiom, lemma, m, n, u, v, x, y
from vcforget.tactics.reals.cases import branches
from vcforget.tactics.rewriting import Normaliser, Rewritten, rewrite, rewritten
from vcforget.tactics.sequences.indices import distance, linear_parts, tidied

_MAX_APART, _MAX_REWRITES = 12, 60
_Rule = Callable[[Term, Sequence[Term]], "Rewritten | None"]


def whole_number(t: Term) -> int | None:
    """The integer that `t` is by algebra, if it is one."""
    return distance(t, term(0))


def is_just_above(a: Term, b: Term) -> bool:
    return 0 < (whole_number(a - b) or 0) <= _MAX_APART


def tidy(t: Term) -> Rewritten:
    """With its linear arithmetic on integers carried out."""
    reasons = []
    for part in sorted(linear_parts(t), key=lambda part: -len([*subterms(part)])):
        if (new := tidied(part)) is not part:
            t, congruence = rewrite(t, part, new)
            reasons.append(congruence)
    return t, reasons


def shortened(context: Context, fold: Term, found: Sequence[Term]) -> Rewritten | None:
    """A sum or a product by one term and the rest, if it is short or just longer than another."""
    (body, low, high), kin = fold.args, [other for other in found if other.op == fold.op]
    ends = {"F": body, "m": low, "n": high}
    if (length := whole_number(high + 1 - low)) == 0:
        rule = axiom(f"{fold.op}_empty", **ends)
    elif body.args[0] not in body.args[1].free:
        rule = sum_lemmas.constant[fold.op](c=body.args[1], m=low, n=high)
    elif length in range(_MAX_APART + 1) or any(
        other.args[1] is low and is_just_above(high, other.args[2]) for other in kin
    ):
        rule = axiom(f"{fold.op}_next", **{**ends, "n": high - 1})
    elif fold.op == "sum" and any(
        same(other.args[0], body) and is_just_above(low, other.args[1]) for other in kin
    ):
        rule = at(sum_lemmas.with_one_before("sum"), **ends)
        new = rule.claim.args[0] - body(low - 1)
        return new, [context.conclude(eq(fold, new), rule)]
    else:
        return None
    return rule.claim.args[1], [context.conclude(eq(fold, rule.claim.args[1]), rule)]


def related(context: Context, t: Term) -> Rewritten:
    """`t` in as few atoms as can be, and the facts that lead back to it."""
    t, reasons = tidy(t)
    for _ in range(_MAX_REWRITES):
        if (found := next(_Rules(context).rewritten(t), None)) is None:
            break
        t, more = tidy(found[0])
        reasons += [*found[1], *more]
    return t, reasons


def decided(context: Context, t: Term) -> Rewritten:
    """Without the absolute values and other cases of which the hypotheses leave only one."""

    def equation(part: Term) -> Rewritten | None:
        for _, value in branches(part):
            if (fact := attempt(prover.side_condition, context, eq(part, value))) is not None:
                return value, [fact]
        return None

    return rewritten(t, equation)


def identity(context: Context, left: Term, right: Term) -> Fact:
    gap, cases = decided(context, left - right)
    gap, reasons = related(context, gap)
    reasons += cases
    normaliser = Normaliser(context, prover.side_condition)
    if (same := attempt(normaliser.identity, gap, term(0))) is not None:
        return context.conclude(eq(left, right), *reasons, *same)
    gap, more = normaliser.normalise(gap)
    try:
        more += normaliser.identity(gap, term(0))
    except StuckError:
        if not any(atom.op in ("sqrt", "abs") for atom in atoms(gap)):
            raise context.stuck(eq(left, right)) from None
        more.append(prover.comparison(context, eq(gap, 0), ()))
    return context.conclude(eq(left, right), *reasons, *more)


@dataclass(frozen=True)
class _Rules:
    context: Context

    def rewritten(self, t: Term) -> Iterator[Rewritten]:
        found = atoms(t)
        stages: list[tuple[str, _Rule]] = [
            ("sum", partial(shortened, self.context)),
            ("binomial", self._known_binomial),
            ("binomial", self._binomial_neighbour),
            ("binomial", self._as_factorials),
            ("factorial", self._factorial),
            ("pow", self._half_power),
            ("pow", self._improper_power),
            ("pow", self._power_of_zero),
            ("pow", self._even_power),
            ("pow", self._whole_power),
            ("sqrt", self._root),
        ]
        for op, rule in stages:
            for atom in (atom for atom in found if atom.op == op):
                with suppress(StuckError):
                    if (new := rule(atom, found)) is not None:
                        changed, congruence = rewrite(t, atom, new[0])
                        yield (
                            changed,
                            [self.context.conclude(eq(atom, new[0]), *new[1]), congruence],
                        )

    @property
    def _normaliser(self) -> Normaliser:
        return Normaliser(self.context, prover.side_condition)

    def _holds(self, claim: Term) -> bool:
        with suppress(StuckError):
            return prover.side_condition(self.context, claim) is not None
        return False

    def _met(self, rule: Fact) -> list[Fact]:
        return [rule, *(prover.side_condition(self.context, p) for p in rule.given)]

    def _known_binomial(self, atom: Term, _: object) -> Rewritten | None:
        top, chosen = atom.args
        if (count := whole_number(chosen)) in range(_MAX_APART + 1):
            rule = at(falling(count), n=top)
            return rule.claim.args[1], self._met(rule)
        if self._holds((chosen < 0) | (chosen > top)):
            reasons = self._met(axiom("binomial_edges", n=top, k=chosen))
            return term(0), [
                *reasons,
                prover.side_condition(self.context, (chosen < 0) | (chosen > top)),
            ]
        return None

    def _binomial_neighbour(self, atom: Term, found: Sequence[Term]) -> Rewritten | None:
        """Towards the lowest row and the leftmost column, since the way back may divide by 0."""
        top, chosen = atom.args
        for other in (other for other in found if other.op == "binomial"):
            down, left = whole_number(other.args[0] - top), whole_number(chosen - other.args[1])
            if down is None or left is None or max(abs(down), abs(left)) > _MAX_APART:
                continue
            if down > 0:
                rule, new = binomials.next_in_column(n=top, k=chosen), binomial(top + 1, chosen)
                return self._solved(rule, top + 1, atom, top + 1 - chosen, new)
            if left > 0 and self._holds(ne(chosen, 0)):
                rule, new = binomials.next_in_row(n=top, k=chosen - 1), binomial(top, chosen - 1)
                return self._solved(rule, chosen, atom, top - chosen + 1, new)
        return None

    def _solved(self, rule: Fact, size: Term, atom: Term, factor: Term, new: Term) -> Rewritten:
        quotient = _quotient(x=atom, y=size, u=factor * new)
        nonzero = prover.side_condition(self.context, ne(size, 0))
        return quotient.claim.args[1], [*self._met(rule), quotient, nonzero]

    def _as_factorials(self, atom: Term, found: Sequence[Term]) -> Rewritten | None:
        """A lone coefficient is as good a name as any, unless it ends its row."""
        alone = sum(other.op in ("binomial", "factorial") for other in found) < 2
        if alone and whole_number(atom.args[0] - atom.args[1]) is None:
            return None
        rule = binomials.binomial_by_factorials(*atom.args)
        return rule.claim.args[0].args[1], self._met(rule)

    def _factorial(self, atom: Term, found: Sequence[Term]) -> Rewritten | None:
        (count,) = atom.args
        if not atom.free:
            return self._normaliser.normalise(atom)
        others = [other.args[0] for other in found if other.op == "factorial"]
        if not any(is_just_above(count, other) for other in others):
            return None
        return count * factorial(count - 1), self._met(axiom("factorial_next", n=count - 1))

    def _half_power(self, atom: Term, _: object) -> Rewritten | None:
        base, power = atom.args
        if (twice := whole_number(2 * power)) is None or not twice % 2 or abs(twice) > _MAX_APART:
            return None
        return sqrt(base) ** twice, self._met(at(_halves(twice), x=base))

    def _improper_power(self, atom: Term, _: object) -> Rewritten | None:
        base, power = atom.args[0], rational(atom.args[1])
        if (
            power is None
            or power.denominator == 1
            or not 0 < abs(whole := power // 1) <= _MAX_APART
        ):
            return None
        rule = _power_split(x=base, y=power - whole, u=whole, v=atom.args[1])
        return rule.claim.args[1], self._met(rule)

    def _power_of_zero(self, atom: Term, _: object) -> Rewritten | None:
        base, power = atom.args
        if whole_number(base) != 0:
            return None
        return term(0), [
            *self._met(axiom("power_zero_base", y=power)),
            facts.algebra(base, term(0)),
        ]

    def _even_power(self, atom: Term, _: object) -> Rewritten | None:
        base, power = atom.args
        half = polynomials.canonical(power / 2)
        if rational(base) != -1 or half.sort != INT:
            return None
        rule = at(_sign_squared(), x=base, n=half)
        return term(1), [*self._met(rule), _in_exponent(base, power, half + half)]

    def _root(self, atom: Term, _: object) -> Rewritten | None:
        """A factor that is squared comes out, if its sign is known."""
        (radicand,) = atom.args
        for factor, count in polynomials.factors(radicand)[1]:
            if count >= 2 and self._holds(factor > 0):
                rest = polynomials.canonical(radicand / factor**2)
                rule = _root_of_square(x=factor, y=rest)
                same_radicand = self._normaliser.identity(radicand, factor**2 * rest)
                return rule.claim.args[1], [*self._met(rule), *same_radicand]
        return None

    def _whole_power(self, atom: Term, found: Sequence[Term]) -> Rewritten | None:
        base, power = atom.args
        if power.sort != INT or (self._holds(base > 0) and not _is_product(base)):
            return None
        for first in _lesser_powers(atom, found):
            with suppress(StuckError):
                rule = at(_power_sum(), x=base, m=first, n=power - first)
                return rule.claim.args[1], self._met(rule)
        if _is_product(base):
            left, right = _as_product(base)
            rule = at(_power_product(), x=left, y=right, n=power)
            regrouped = self._normaliser.identity(base, left * right)
            return rule.claim.args[1], [*self._met(rule), *regrouped]
        return None


def _lesser_powers(atom: Term, found: Sequence[Term]) -> Iterator[Term]:
    """Exponents that may be split off: a neighbour's, or a part of its own."""
    base, power = atom.args
    others = [t.args[1] for t in found if t.op == "pow" and t.args[0] == base and t != atom]
    for other in (other for other in others if other.sort == INT):
        if is_just_above(power, other) or tidy(power - other)[0] in others:
            yield other
    if power.op == "add":
        yield power.args[0]
    if power.op == "mul" and 1 < (whole_number(power.args[0]) or 0) <= _MAX_APART:
        yield power.args[1]


def _is_product(t: Term) -> bool:
    if t.op == "div":
        return bool(t.free) and t.args[0] != term(1)
    return bool(t.free) and (t.op in ("mul", "neg") or (small_power(t) or 0) > 1)


def _as_product(t: Term) -> tuple[Term, Term]:
    match t.op, t.args:
        case "neg", [a]:
            return term(-1), a
        case "div", [a, b]:
            return a, 1 / b
        case "pow", [a, b]:
            return a, a if rational(b) == 2 else a ** ((small_power(t) or 0) - 1)
    return t.args[0], t.args[1]


@lemma(ne(y, 0), eq(y * x, u), claim=eq(x, u / y))
def _quotient() -> list[Fact]:
    return []


@lemma(x > 0, y >= 0, claim=eq(sqrt(x**2 * y), x * sqrt(y)))
def _root_of_square() -> list[Fact]:
    return [axiom("square_root", x=radicand) for radicand in (y, x**2 * y)]


@lemma(x > 0, eq(v, y + u), claim=eq(x**v, x**y * x**u))
def _power_split() -> list[Fact]:
    logs = y * log(x), u * log(x)
    inside = facts.congruence(function(u, exp(u)), v * log(x), logs[0] + logs[1])
    powers = [axiom("power_positive_base", y=power) for power in (v, y, u)]
    return [*powers, inside, axiom("exp_sum", x=logs[0], y=logs[1])]


def _in_exponent(base: Term, old: Operand, new: Operand) -> Fact:
    return facts.congruence(function(u, base**u), old, new)


def for_every_power(context: Context, claim: Term, start: list[Fact], step: list[Fact]) -> Fact:
    base = context.solve(substitute(claim, {n: 0}), *start)
    onwards = context.supposing(n >= 0, claim).solve(substitute(claim, {n: n + 1}), *step)
    return lemmas.induction(context, claim, n, 0, base, onwards)


@cache
def _power_sum() -> Fact:
    step = [axiom("power_next", n=count) for count in (n, m + n)]
    step.append(_in_exponent(x, m + (n + 1), m + n + 1))
    claim = eq(x ** (m + n), x**m * x**n)
    return for_every_power(Context((m >= 0,)), claim, [_in_exponent(x, m + 0, m)], step)


@cache
def _power_product() -> Fact:
    step = [axiom("power_next", x=base) for base in (x, y, x * y)]
    return for_every_power(Context(), eq((x * y) ** n, x**n * y**n), [], step)


@cache
def _sign_squared() -> Fact:
    squared = for_every_power(Context((eq(x, -1),)), eq(x**n * x**n, 1), [], [axiom("power_next")])
    return Context(squared.given).conclude(eq(x ** (n + n), 1), squared, at(_power_sum(), m=n))


@cache
def power_within() -> Fact:
    step = [axiom("power_next", x=base) for base in (x, y)]
    return for_every_power(Context((abs(x) <= y,)), abs(x**n) <= y**n, [], step)


@cache
def _halves(twice: int) -> Fact:
    power, claim = term(twice) / 2, eq(x ** (term(twice) / 2), sqrt(x) ** twice)
    root = axiom("square_root")
    positive = Context((x > 0,)).solve(sqrt(x) > 0, root)
    powers = [
        axiom("power_positive_base", y=power),
        axiom("power_positive_base", x=sqrt(x), y=twice),
    ]
    under = facts.congruence(function(u, exp(u)), power * log(x), twice * log(sqrt(x)))
    inside = Context((x > 0,)).conclude(claim, *powers, positive, under, lemmas.log_root())
    if twice < 0:
        return inside
    zero = [facts.congruence(function(u, u**power), x, 0), axiom("power_zero_base", y=power)]
    return Context((x >= 0,)).solve(claim, inside, root, *zero)


@cache
def falling(count: int) -> Fact:
    """C(n, count) as a polynomial."""
    if count == 0:
        return Context((n >= 0,)).conclude(eq(binomial(n, 0), 1), axiom("binomial_edges"))
    before = falling(count - 1)
    place = facts.congruence(function(m, binomial(n, m)), term(count - 1) + 1, count)
    value = sympy_bridge.quotient([before.claim.args[1], n - (count - 1)], [term(count)])
    step = binomials.next_in_row(k=count - 1)
    return Context((n >= 0,)).solve(eq(binomial(n, count), value), before, step, place)
